//! Card text that moves cards between zones.

use matchbook_core::{Card, CardId, CardRef, Refusal, Seat, Verdict};

use super::cards::{self, emit_hidden, how_many, ids, in_pile, pile};
use super::effects::invalid;
use super::{Decision, play, side, target};
use crate::event::Movement;
use crate::table::count;
use crate::{Attachment, Effect, Event, Facts, InPlay, Kind, Target, Zone, rules};

pub(super) fn apply(d: &mut Decision, effect: &Effect) -> Verdict {
    let &Effect::Move {
        seat,
        from,
        to,
        count: stated,
        all,
        cards: ref named,
        shown,
        ref from_pokemon,
        ref to_pokemon,
        attach_as,
    } = effect
    else {
        return Ok(());
    };
    let giver = holder(d, seat, from, from_pokemon.as_ref())?;
    let receiver = holder(d, seat, to, to_pokemon.as_ref())?;
    let wanted = (!all).then(|| how_many(stated, named));
    let (total, cards) = match (&giver, from) {
        (Some(giver), _) => in_play(attached(d, seat, giver, wanted, named)?, d),
        (None, Zone::Stadium) => in_play(vec![stadium(d, seat, named)?], d),
        (None, Zone::Bench) => return Err(invalid("Use `return` to take a Pokémon out of play.")),
        (None, _) => {
            let total = wanted.unwrap_or(pile(d, seat, from)?.count());
            (total, in_pile(d, seat, from, total, named)?)
        }
    };
    if matches!(from_pokemon, Some(Target::Inferred { .. })) && d.table().reads_text {
        doubt_holders(d, seat, &cards);
    }
    let mut movement = Movement {
        seat,
        from,
        to,
        count: total,
        cards: Vec::new(),
        from_pokemon: giver.as_ref().map(|it| it.id.clone()),
        to_pokemon: receiver.map(|it| it.id),
        attach_as: None,
    };
    if side(d, seat).pile(to).is_some() {
        if from.is_hidden() && to.is_hidden() && !shown {
            emit_hidden(d, Event::Moved(movement), seat, &cards);
        } else {
            d.emit(Event::Moved(Movement { cards: ids(&cards), ..movement }));
        }
        return Ok(());
    }

    if cards.len() != usize::from(total) {
        return Err(Refusal::impossible(
            rules::CARD_UNNAMED,
            "Name each card that goes into play.",
        ));
    }
    if to == Zone::Stadium && total != 1 {
        return Err(invalid("The Stadium spot holds one card."));
    }
    for card in &cards {
        if to == Zone::Bench {
            pile(d, seat, from)?;
            play::check_bench_room(d, seat, &[])?;
            let pokemon = target::new_id(&mut side(d, seat).ids.clone(), card);
            d.emit(Event::Benched { seat, pokemon, card: card.id().clone(), from: Some(from) });
            continue;
        }
        let is_tool = cards::kind(card) == Some(Kind::Tool)
            || cards::attaches(card)
            || giver.as_ref().is_some_and(|it| it.tools.contains(card.id()));
        let usual = if is_tool { Attachment::Tool } else { Attachment::Energy };
        movement.attach_as = (to == Zone::Attached).then_some(attach_as.unwrap_or(usual));
        let cards = vec![card.id().clone()];
        d.emit(Event::Moved(Movement { count: 1, cards, ..movement.clone() }));
    }
    Ok(())
}

/// An import guessed whose cards these were, so they may have come off any Pokémon that has one.
fn doubt_holders(d: &mut Decision, seat: Seat, cards: &[Card<Facts>]) {
    let is_taken = |id: &CardId| cards.iter().any(|card| target::is_named(d, id, card));
    let holders = side(d, seat).in_play().filter(|it| !it.guessed && it.attached().any(is_taken));
    let pokemon: Vec<_> = holders.map(|it| it.id.clone()).collect();
    if !pokemon.is_empty() {
        d.emit(Event::Guessed { seat, pokemon, count: None });
    }
}

fn in_play(ids: Vec<CardId>, d: &Decision) -> (u16, Vec<Card<Facts>>) {
    (count(ids.len()), ids.iter().map(|id| d.cards().get(id)).collect())
}

/// The Pokémon at one end of the move, if that end is `attached`.
fn holder(
    d: &mut Decision,
    seat: Seat,
    zone: Zone,
    pokemon: Option<&Target>,
) -> Verdict<Option<InPlay>> {
    match (zone, pokemon) {
        (Zone::Attached, Some(pokemon)) => target::find(d, seat, pokemon).map(Some),
        (Zone::Attached, None) => target::active(d, seat).map(Some),
        (_, Some(_)) => Err(invalid(format!("A Pokémon goes with `attached`, not with {zone}."))),
        (_, None) => Ok(None),
    }
}

/// `wanted` of the cards on a Pokémon, or all of them.
fn attached(
    d: &mut Decision,
    seat: Seat,
    giver: &InPlay,
    wanted: Option<u16>,
    named: &[CardRef],
) -> Verdict<Vec<CardId>> {
    let mut there: Vec<_> = giver.attached().cloned().collect();
    let wanted = wanted.map_or(there.len(), usize::from);
    if named.len() == wanted {
        return cards::attached(d, seat, giver, there, named);
    }
    if wanted > there.len() || named.len() > wanted {
        let name = target::name(d, giver);
        let fault = format!("This takes {wanted} from {name}, which has {}.", there.len());
        return Err(Refusal::impossible(rules::CARD_COUNT, fault));
    }
    if wanted < there.len() && there.iter().any(|card| *card != there[0]) {
        return Err(Refusal::impossible(rules::CARD_UNNAMED, "Name each card that leaves play."));
    }
    cards::attached(d, seat, giver, there.clone(), named)?;
    there.truncate(wanted);
    Ok(there)
}

fn stadium(d: &mut Decision, seat: Seat, named: &[CardRef]) -> Verdict<CardId> {
    let Some(stadium) = side(d, seat).stadium.clone() else {
        return Err(Refusal::impossible(
            rules::STADIUM_NONE,
            format!("{seat} has no Stadium in play."),
        ));
    };
    for card in named {
        let card = d.card(seat, card)?;
        if !target::is_named(d, &stadium, &card) {
            let fault = format!("{} is not the Stadium in play.", card.name());
            return Err(Refusal::impossible(rules::CARD_NOT_THERE, fault));
        }
    }
    Ok(stadium)
}
