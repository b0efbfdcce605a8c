"""Plants one change at a time in the real document."""

import json
import unittest
from pathlib import Path
from typing import Any

from breaking import breaks

TEXT = (Path(__file__).parents[2] / "openapi/openapi.json").read_bytes()
DOCUMENT = json.loads(TEXT)
GONE = object()
MATCHES = "paths|/v1/matches"
PARAMETERS = [it["name"] for it in DOCUMENT["paths"]["/v1/matches"]["get"]["parameters"]]
LIMIT = f"{MATCHES}|get|parameters|{PARAMETERS.index('limit')}"
SCHEMAS = "components|schemas"


def ref(name: str) -> dict[str, str]:
    return {"$ref": f"#/components/schemas/{name}"}


BREAKING: list[tuple[str, object, str]] = [
    ("paths|/v1/me", GONE, "GET /v1/me: is gone"),
    (f"{MATCHES}|get|operationId", "matches", "operationId has changed"),
    (f"{MATCHES}|get|security", [{"token": []}], "now needs a token"),
    (LIMIT, GONE, "query.limit: is gone"),
    (f"{LIMIT}|required", True, "query.limit: is now required"),
    (f"{LIMIT}|schema|maximum", 500, "maximum is tighter"),
    (f"{LIMIT}|schema|default", 50, "default has changed"),
    (f"{MATCHES}|post|responses|201", GONE, "no longer answers 201"),
    (f"{MATCHES}|post|responses|401|description", "`who`: Who?", "unauthenticated is gone"),
    (f"{MATCHES}|post|requestBody|content", {}, "no longer be application/json"),
    (f"{SCHEMAS}|NewMatch|properties|best_of", GONE, "NewMatch.best_of: is gone"),
    (f"{SCHEMAS}|NewMatch|required", ["ruleset", "seats", "best_of"], "best_of: is now required"),
    (f"{SCHEMAS}|NewActions|properties|expected_seq|type", "integer", "no longer be null"),
    (f"{SCHEMAS}|Visibility|enum|0", GONE, "no longer be live"),
    (f"{SCHEMAS}|AnyAction|oneOf|0", GONE, "no longer be MatchAction register_deck"),
    (f"{SCHEMAS}|StarWarsEffectDraw|properties|count", GONE, "draw.count: is gone"),
    (f"{SCHEMAS}|PokemonEvent", GONE, "PokemonEvent: the name is gone"),
    (f"{SCHEMAS}|AnyEventDrew|oneOf|1", GONE, "no longer be StarWarsEvent drew"),
    (f"{SCHEMAS}|CommonActionDraw|else", ref("PokemonActionDraw"), "be StarWarsAction draw"),
    (f"{SCHEMAS}|CommonActionDraw|then", {"required": ["card"]}, "be PokemonAction draw"),
    (f"{SCHEMAS}|CommonActionDraw|required", ["card"], "Draw.card: is now required"),
    (f"{SCHEMAS}|CommonActionResync|properties|arena", GONE, "Resync.arena: is gone"),
    (f"{SCHEMAS}|CommonActionResync|properties|turn", {"type": "integer"}, "no longer be null"),
    (f"{SCHEMAS}|CommonEffectReveal|properties|zone|enum", ["deck"], "no longer be hand"),
    (f"{SCHEMAS}|AnyOptions|oneOf|1|not", ref("StarWarsOptions"), "excludes more"),
    (f"{SCHEMAS}|NewMatch|not", {"required": ["best_of"]}, "has a new not"),
    (f"{SCHEMAS}|PokemonEventPassed|dependentSchemas|seat", False, "passed.seat: is gone"),
    (f"{SCHEMAS}|Receipt|properties|epoch", GONE, "Receipt.epoch: is gone"),
    (f"{SCHEMAS}|Receipt|required", [], "Receipt.seq: may now be missing"),
    (f"{SCHEMAS}|Receipt|properties|seq|type", ["integer", "null"], "may now be null"),
    (f"{SCHEMAS}|GameRecord|properties|turns|type", "string", "may now be string"),
]

HARMLESS: list[tuple[str, object]] = [
    ("paths|/v1/new", {"get": {"operationId": "new", "responses": {}}}),
    (f"{LIMIT}|schema|maximum", 2000),
    (f"{SCHEMAS}|NewMatch|properties|note", {"type": "string"}),
    (f"{SCHEMAS}|NewMatch|required", ["seats"]),
    (f"{SCHEMAS}|Receipt|properties|note", {"type": "string"}),
    (f"{SCHEMAS}|Status|enum", ["open", "finished", "adjourned"]),
    (f"{SCHEMAS}|CommonActionDraw|properties|note", {"type": "string"}),
    (f"{SCHEMAS}|CommonSecret", {"anyOf": [ref("PokemonSecret"), ref("StarWarsSecret")]}),
]


def found(path: str, value: object) -> str:
    changed: Any = json.loads(TEXT)
    *steps, last = path.split("|")
    parent = changed
    for step in steps:
        parent = parent[int(step) if isinstance(parent, list) else step]
    key: Any = int(last) if isinstance(parent, list) else last
    if value is GONE:
        del parent[key]
    else:
        parent[key] = value
    return "\n".join(breaks(DOCUMENT, changed))


class Planted(unittest.TestCase):
    def test_each_break_is_named(self) -> None:
        for path, value, report in BREAKING:
            with self.subTest(path):
                self.assertIn(report, found(path, value))

    def test_additions_pass(self) -> None:
        for path, value in HARMLESS:
            with self.subTest(path):
                self.assertEqual(found(path, value), "")


if __name__ == "__main__":
    unittest.main()
