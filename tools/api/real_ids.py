"""Points most generated requests at things that exist, so that they get past the lookups."""

import gc
import json
import os
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import httpx
import schemathesis

# At the usual threshold, a tenth of the run goes on collecting garbage.
gc.set_threshold(100_000)

api = httpx.Client(
    base_url=f"{os.environ['MATCHBOOK_URL']}/v1",
    headers={"Authorization": f"Bearer {os.environ['MATCHBOOK_TOKEN']}"},
    timeout=60,
)
chance = random.Random(os.environ.get("MATCHBOOK_SEED", "1"))


def items(path: str, field: str = "id") -> list[Any]:
    return [item[field] for item in api.get(path).raise_for_status().json()["items"]]


def post(path: str, **body: object) -> Any:  # noqa: ANN401
    return api.post(path, json=body).raise_for_status().json()


def rewind_halfway(match: str) -> str:
    starts = items(f"matches/{match}/events?limit=1000", "action_seq")
    post(f"matches/{match}/rulings", reason="To play on.", rewind_to=starts[len(starts) // 2] - 1)
    return match


ACTIONS = "/v1/matches/{id}/actions"
DOCUMENT = json.loads(Path("openapi.json").read_bytes())
DISPUTED = [it for it in items("matches") if items(f"matches/{it}/events?type=ruled", "seq")]
IN_PLAY = [rewind_halfway(match) for match in os.environ["SIMULATED"].split()]

# By the name of a field or parameter.
REAL: dict[str, Sequence[Any]] = {
    "ruleset": items("rulesets"),
    "match": DISPUTED + IN_PLAY,
    "tournament": items("tournaments"),
    "league": items("leagues"),
    **dict.fromkeys(["player", "opponent", "duplicate"], items("players")),
    **dict.fromkeys(["seat", "winner"], (0, 1)),
    **dict.fromkeys(["round", "entrant"], (1, 2)),
    "token": [post("tokens", role="judge", match=match)["id"] for match in IN_PLAY],
}
# No generated value of these would be accepted.
LEFT_OUT = {"expected_seq", "catalogue", "hash"}


def examples(match: str) -> list[dict[str, Any]]:
    """The document's example requests for that match's game. Few random actions are playable."""
    route = DOCUMENT["paths"][ACTIONS]["post"]["requestBody"]["content"]["application/json"]
    game = api.get(f"matches/{match}").raise_for_status().json()["game"]
    return [it["value"] for name, it in route["examples"].items() if name.startswith(game)]


def fit(value: object) -> None:
    for inner in value if isinstance(value, list) else ():
        fit(inner)
    if isinstance(value, dict):
        for name, inner in list(value.items()):
            if name in LEFT_OUT:
                del value[name]
            elif name in REAL and isinstance(inner, str | int):
                value[name] = chance.choice(REAL[name])
            else:
                fit(inner)


def real_path(route: str, method: str) -> dict[str, Any]:
    resource = route.split("/")[2]
    path = {"game": chance.choice(items("rulesets", "game"))} if "{game}" in route else {}
    for name, event in [("dispute", "dispute_opened"), ("ruling", "ruled")]:
        if f"{{{name}}}" in route:
            match = chance.choice(DISPUTED)
            return {"id": match, name: items(f"matches/{match}/events?type={event}", "seq")[0]}
    if method == "DELETE" and resource == "players":
        return {"id": post("players", name="Passer-by")["id"]}
    if method == "DELETE" and resource == "leagues":
        return {"id": post("leagues", name="Passing", tournaments=[])["id"]}
    if "{id}" in route:
        path["id"] = chance.choice(REAL["match" if resource == "matches" else resource[:-1]])
    return path


@schemathesis.hook
def before_call(
    _: schemathesis.HookContext, case: "schemathesis.Case[Any]", kwargs: object
) -> None:
    if chance.random() < 0.1 or not case.path.startswith("/v1/"):
        return
    for part in (case.path_parameters, case.query, case.body):
        fit(part)
    case.path_parameters.update(real_path(case.path, case.method.upper()))
    if case.path == ACTIONS and chance.random() < 0.5:
        case.path_parameters["id"] = match = chance.choice(IN_PLAY)
        if playable := examples(match):
            case.body = {**chance.choice(playable), "on_violation": "flag"}
