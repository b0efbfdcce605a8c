"""Records a match with the client that check-api.sh has just generated, and reads the demo."""

# mypy: disable-error-code="import-not-found"

import os
from typing import Any

from matchbook_client import AuthenticatedClient, models
from matchbook_client.api.cards import check_deck
from matchbook_client.api.judging import get_audit
from matchbook_client.api.matches import (
    get_match,
    list_events,
    list_matches,
    open_match,
    record_actions,
)
from matchbook_client.api.proof import export_match
from matchbook_client.types import File

client = AuthenticatedClient(
    os.environ["MATCHBOOK_URL"], os.environ["MATCHBOOK_TOKEN"], raise_on_unexpected_status=True
)


def action(kind: str, union: str = "PokemonAction", **fields: object) -> Any:  # noqa: ANN401
    name = union + kind.title().replace("_", "")
    return getattr(models, name)(type_=getattr(models, f"{name}Type")(kind), **fields)


def record() -> None:
    seats = [models.SeatRequest(name="Ash"), models.SeatRequest(name="Gary")]
    match = open_match.sync(client=client, body=models.NewMatch(ruleset="pokemon-dp", seats=seats))

    def send(*actions: object) -> Any:  # noqa: ANN401
        return record_actions.sync(match.id, client=client, body=models.NewActions(list(actions)))

    energy = action("attach_energy", seat=0, card="Fire Energy")
    send(
        action("draw_hand", seat=0),
        action("draw_hand", seat=1),
        action("place", seat=0, active="Cindrel"),
        action("place", seat=1, active="Drizzlet"),
        action("toss", seat=0, call=models.Coin.HEADS, result=models.Coin.HEADS),
        action("reveal"),
        action("draw", seat=0),
        energy,
    )
    refused = send(energy)
    assert isinstance(refused, models.Problem) and refused.verdict == "irregular", refused
    last = send(
        action("pass", seat=0),
        action("draw", seat=1),
        action("concede", union="MatchAction", seat=1),
    )
    assert isinstance(last, models.Appended), last
    assert isinstance(last.events[-1].data, models.MatchEventMatchEnded), last.events[-1]

    ended = get_match.sync(match.id, client=client)
    assert (ended.status, ended.result.winner, ended.games[0].turns) == ("finished", 0, 2), ended
    assert ended.receipt.hash_ == last.receipt.hash_
    assert len(export_match.sync(match.id, client=client).splitlines()) == last.seq + 2
    print(f"Recorded a match of {last.seq} events.")


def read_demo() -> None:
    events = 0
    for match in list_matches.sync(client=client).items:
        assert isinstance(get_match.sync(match.id, client=client), models.Match)
        assert isinstance(get_audit.sync(match.id, client=client), models.Audit)
        events += len(list_events.sync(match.id, client=client, limit=1000).items)
    assert events > 300, events
    print(f"Read {events} events.")


record()
read_demo()
report = check_deck.sync(client=client, ruleset="pokemon-dp", body=File(b"4 Cindrel"))
assert report.size == 4, report
