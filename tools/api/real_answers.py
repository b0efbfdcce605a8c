"""Checks what the server says of simulated matches against the document and the generated client.

Each answer must be valid, and the client must read it into its own game's classes and lose nothing.
"""

import json
import os
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import httpx
import jsonschema_rs
from matchbook_client import models

api = httpx.Client(
    base_url=f"{os.environ['MATCHBOOK_URL']}/v1",
    headers={"Authorization": f"Bearer {os.environ['MATCHBOOK_TOKEN']}"},
    timeout=60,
)
COMPONENTS = json.loads(Path("openapi.json").read_bytes())["components"]
VALIDATORS = {
    name: jsonschema_rs.Draft202012Validator(
        {"$ref": f"#/components/schemas/{name}", "components": COMPONENTS}
    )
    for name in ("Event", "Match")
}
checked = Counter[str]()


def get(path: str) -> Any:  # noqa: ANN401
    return api.get(path).raise_for_status().json()


def check(read: Any, given: object, *prefixes: str) -> None:  # noqa: ANN401
    name = type(read).__name__
    assert name.startswith((*prefixes, "Match", "Common")), f"{name} was read from {given}"
    assert read.to_dict() == given, f"{name} changes {given}"
    checked[name] += 1


def check_table(match: str, seq: int, game: str) -> None:
    answer = get(f"matches/{match}?at={seq}&ahead=true")
    VALIDATORS["Match"].validate(answer)
    read = models.Match.from_dict(answer)
    check(read.options, answer["options"])
    if answer.get("table"):
        check(read.table, answer["table"], game)
    for card, description in answer["cards"].items():
        if facts := description.get("facts"):
            check(read.cards[card].facts, facts, game)
    for choice, given in zip(read.prompt.choices, answer["prompt"]["choices"], strict=True):
        check(choice.action, given["action"], game)


def check_match(match: str) -> None:
    ruleset = get(f"rulesets/{get(f'matches/{match}')['ruleset']}")
    game = ruleset["effect_schema"].removesuffix("Effect")
    events: list[Any] = []
    while page := get(f"matches/{match}/events?limit=1000&after={len(events)}")["items"]:
        events += page
    for event in events:
        VALIDATORS["Event"].validate(event)
        read = models.Event.from_dict(event)
        check(read.data, event["data"], game)
        if "secret" in event:
            check(read.secret, event["secret"], game)
    # Each kind of action, known by its first and last events, is followed to the prompt after it.
    last = {event["action_seq"]: event for event in events}
    kinds = {(events[start - 1]["type"], end["type"]): end["seq"] for start, end in last.items()}
    for seq in kinds.values():
        check_table(match, seq, game)


for simulated in sys.argv[1:]:
    check_match(simulated)
assert {"PokemonTable", "StarWarsTable", "SsAnneTable"} <= checked.keys(), checked
print(f"Checked {checked.total()} real values of {len(checked)} classes.")
