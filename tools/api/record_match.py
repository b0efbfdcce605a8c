"""Records a game by following its prompts, with the client that check-api.sh has just generated."""

import os

from matchbook_client import AuthenticatedClient, models
from matchbook_client.api.matches import get_match, list_events, open_match, record_actions
from matchbook_client.types import UNSET

client = AuthenticatedClient(
    os.environ["MATCHBOOK_URL"], os.environ["MATCHBOOK_TOKEN"], raise_on_unexpected_status=True
)


def filled(choice: models.Choice, **inputs: object) -> models.NewActions:
    """Works for any choice of any game."""
    return models.NewActions.from_dict({"actions": [choice.action.to_dict() | inputs]})


def answer(choice: models.Choice) -> models.NewActions | None:
    """Each player has a lone Ashwing, gives it an Energy, and attacks with Peck."""
    match action := choice.action:
        case (
            models.CommonActionDrawHand()
            | models.CommonActionDraw()
            | models.PokemonActionTakePrizes()
            | models.PokemonActionCheckup()
        ):
            return models.NewActions([action])
        case models.PokemonActionReveal() if not choice.inputs:
            return models.NewActions([action])
        case models.CommonDraftPlace(seat=seat) if "active" in (it.field for it in choice.inputs):
            place = models.PokemonActionPlaceType.PLACE
            return models.NewActions([models.PokemonActionPlace(seat, place, active="Ashwing")])
        case models.PokemonDraftToss():
            return filled(choice, call="heads", result="heads")
        case models.PokemonDraftAttachEnergy():
            return filled(choice, card="Fire Energy")
        case models.CommonDraftAttack(name="Peck"):
            return filled(choice)
    return None


def record() -> models.Match:
    seats = [models.SeatRequest(name="Ash"), models.SeatRequest(name="Gary")]
    new = models.NewMatch("pokemon-dp", seats, options=models.PokemonOptions(prizes=4))
    opened = open_match.sync(client=client, body=new)
    assert isinstance(opened, models.Match), opened
    prompt = opened.prompt
    while prompt.choices:
        body = next(filter(None, map(answer, prompt.choices)), None)
        assert body, prompt
        appended = record_actions.sync(opened.id, client=client, body=body)
        assert isinstance(appended, models.Appended), appended
        prompt = appended.prompt
    ended = get_match.sync(opened.id, client=client)
    assert isinstance(ended, models.Match), ended
    return ended


def check(ended: models.Match) -> None:
    page = list_events.sync(ended.id, client=client, limit=1000)
    assert isinstance(page, models.PageEvent), page
    damage, attacks, winners = [0, 0], set[str](), list[object]()
    for event in page.items:
        if isinstance(event.data, models.PokemonEventDamaged):
            damage[event.data.seat] += event.data.amount
        elif isinstance(event.data, models.PokemonEventAttacked):
            attacks.add(event.data.name)
        elif isinstance(event.data, models.MatchEventMatchEnded):
            winners.append(event.data.result.winner)
    assert (damage, attacks, winners) == ([60, 80], {"Peck"}, [0]), (damage, attacks, winners)
    assert isinstance(ended.table, models.PokemonTable) and ended.table.turn == 7, ended.table
    assert (ended.options.prizes, ended.options.dark) == (4, UNSET), ended.options
    print(f"Python recorded a game of {len(page.items)} events.")


check(record())
