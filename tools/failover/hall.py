"""An organiser, a judge and four players who hold one tournament after another."""

import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ledger import Ledger, require

PLAYERS = 4
ROUNDS = 2


@dataclass
class Table:
    """What was acknowledged at one table. `events` are the types of its match's events."""

    match: str
    entrants: list[int]
    winner: int
    events: list[str] = field(default_factory=lambda: ["match_opened"])
    penalties: int = 0


@dataclass
class Tournament:
    """What was acknowledged in one tournament."""

    id: str
    events: list[str] = field(default_factory=lambda: ["tournament_opened"])
    tables: list[Table] = field(default_factory=list)
    organiser: str = ""
    judge: str = ""
    players: dict[int, str] = field(default_factory=dict)

    def at(self, rest: str) -> str:
        return f"/v1/tournaments/{self.id}{rest}"


def types(events: list[dict[str, Any]]) -> list[str]:
    """Leaves out the results that a tournament notes by itself."""
    return [event["type"] for event in events if event["type"] != "match_recorded"]


def require_equal(subject: str, stored: object, told: object) -> None:
    require(stored == told, f"{subject}: stored {stored}, but acknowledged {told}")


class Hall:
    def __init__(self, port: int, admin_token: str) -> None:
        self.port, self.ledger = port, Ledger(admin_token)
        self.held: list[Tournament] = []
        self.receipts: list[dict[str, Any]] = []
        self.writes = 0

    def run(self, is_over: threading.Event) -> None:
        while not is_over.is_set():
            self.held.append(self.hold())

    def post(self, token: str, path: str, body: object) -> dict[str, Any]:
        answer: dict[str, Any] = self.ledger.post(self.port, path, body, token)
        self.writes += 1
        if "receipt" in answer:
            self.receipts.append(answer["receipt"])
        return answer

    def hold(self) -> Tournament:
        opening = {"name": "Cup", "ruleset": "pokemon-dp", "rounds": ROUNDS, "cut": 0}
        event = Tournament(self.post(self.ledger.token, "/v1/tournaments", opening)["id"])

        def issue(issuer: str, **grant: object) -> str:
            return str(self.post(issuer, "/v1/tokens", {"tournament": event.id, **grant})["token"])

        def act(**action: object) -> None:
            answer = self.post(event.organiser, event.at("/actions"), {"actions": [action]})
            event.events += types(answer["events"])

        event.organiser = issue(self.ledger.token, role="organiser")
        event.judge = issue(event.organiser, role="judge")
        for entrant in range(1, PLAYERS + 1):
            act(type="register", name=f"Player {entrant}")
            event.players[entrant] = issue(event.organiser, role="entrant", entrant=entrant)
        for number in range(1, ROUNDS + 1):
            act(type="pair_round")
            act(type="start_clock")
            pod = self.ledger.get(self.port, event.at(f"/rounds/{number}"))["pods"][0]
            for paired in pod["tables"]:
                entrants = [seat["entrant"] for seat in paired["seats"]]
                event.tables.append(Table(paired["match"], entrants, winner=len(self.held) % 2))
                self.settle(event, event.tables[-1], story=len(event.tables) % 4)
            self.check_standings(event)
        act(type="finish")
        return event

    def settle(self, event: Tournament, table: Table, story: int) -> None:
        """Brings a match to its winner in one of four ways."""
        winner, loser = table.winner, 1 - table.winner

        def report(seat: int, says: int) -> None:
            body = {"type": "report_result", "match": table.match, "winner": says}
            self.post(event.players[table.entrants[seat]], event.at("/me/actions"), body)

        def agree(seats: list[int], says: int) -> None:
            for seat in seats:
                report(seat, says)
            table.events += ["match_ended", "result_confirmed", "result_confirmed"]

        def judge(route: str, **body: object) -> int:
            path = f"/v1/matches/{table.match}{route}"
            answer = self.post(event.judge, path, {"reason": "As the guidelines say.", **body})
            table.events += types(answer["events"])
            return int(answer["id"])

        def rule(seat: int, penalty: str, **more: object) -> int:
            given = {"seat": seat, "category": "tardiness", "severity": "major", "penalty": penalty}
            table.penalties += 1
            return judge("/rulings", penalties=[given], **more)

        if story == 0:
            judge(f"/rulings/{rule(winner, 'match_loss')}/review", outcome="overturned")
            agree([0, 1], winner)
        elif story == 1:
            report(winner, winner)
            report(loser, loser)
            rule(loser, "warning", extension_minutes=3)
            agree([loser], winner)
        elif story == 2:
            agree([0, 1], loser)
            judge("/corrections", type="undo")
            rule(loser, "game_loss")
        else:
            agree([0, 1], winner)
            rule(winner, "caution", rewind_to=1)
            agree([0, 1], loser)
            judge("/amendments", result={"winner": winner})

    def check_standings(self, event: Tournament) -> None:
        wins = Counter(table.entrants[table.winner] for table in event.tables)
        standings = self.ledger.get(self.port, event.at("/standings"))["items"]
        points = {standing["entrant"]: standing["points"] for standing in standings}
        require_equal(f"points in {event.id}", points, {it: 3 * wins[it] for it in event.players})

    def audit(self, sql: Callable[[str], list[str]]) -> None:
        """Requires exactly one effect of each write that was acknowledged, and no other."""

        def events(path: str) -> list[str]:
            return types(self.ledger.get(self.port, f"{path}/events?limit=1000")["items"])

        for event in self.held:
            require_equal(f"tournament {event.id}", events(event.at("")), event.events)
            self.check_standings(event)
            for table in event.tables:
                stored = events(f"/v1/matches/{table.match}")
                require_equal(f"match {table.match}", stored, table.events)
            own = f"WHERE tournament = '{event.id}'"
            rows = {
                "matches": len(event.tables),
                "penalties JOIN matches ON id = match": sum(it.penalties for it in event.tables),
                "reports JOIN matches ON id = match": 0,
                "tokens": len(event.players) + 2,
            }
            counts = ", ".join(f"(SELECT count(*) FROM {table} {own})" for table in rows)
            told = "|".join(map(str, rows.values()))
            require_equal(f"rows of {event.id}", sql(f"SELECT {counts}"), [told])
