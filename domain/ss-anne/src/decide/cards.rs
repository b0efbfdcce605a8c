//! Drawing mini and Trainer cards, and playing and discarding the latter.

use matchbook_core::{Basis, CardId, Refusal, Seat, Verdict};

use super::{Decision, basis, earn, effects, member, name, turn};
use crate::action::{Play, Trainers};
use crate::battle::Stage;
use crate::components::{Trainer, TrainerKind, find};
use crate::event::{Event, Secret};
use crate::rules;
use crate::table::{Deck, HAND_LIMIT, Step, card, count};

/// Limits a team or hand in a match with no component set. No real one comes near it.
pub(super) const MAX_HELD: u16 = 100;

/// Checks that the deck has this many cards, and reshuffles the discards into it if needed.
pub(super) fn prepare_deck(d: &mut Decision, deck: Deck, wanted: u16) -> Verdict {
    let table = d.table();
    let left = table.available(deck);
    if wanted > left {
        return Err(Refusal::impossible(rules::DRAW, format!("Only {} left.", deck.cards(left))));
    }
    if table.tracks_discards && wanted > table.pile(deck).deck {
        d.emit(Event::Reshuffled { deck });
    }
    Ok(())
}

fn check_draw(d: &mut Decision, seat: Seat, deck: Deck, drawn: u16, held: u16) -> Verdict {
    if drawn == 0 || drawn.saturating_add(held) > MAX_HELD {
        let fault = format!("A draw is one card or more, and nobody holds over {MAX_HELD}.");
        return Err(Refusal::impossible(rules::DRAW, fault));
    }
    let due = d.table().takes(seat, deck);
    if drawn != due && drawn <= d.table().available(deck) {
        d.irregular(rules::DRAW, format!("{seat} is due {}, not {drawn}.", deck.cards(due)))?;
    }
    prepare_deck(d, deck, drawn)
}

pub(super) fn draw_minis(d: &mut Decision, seat: Seat, names: &[String]) -> Verdict {
    let held = count(d.table().players[seat].team.len());
    check_draw(d, seat, Deck::Minis, count(names.len()), held)?;
    let (mut cards, mut is_known) = (Vec::<CardId>::new(), true);
    for typed in names {
        let (id, copies) = mini(d, seat, typed, &cards)?;
        let out =
            d.table().minis_in_teams(id.as_str()) + cards.iter().filter(|it| **it == id).count();
        match copies {
            Some(copies) if out >= copies.into() => {
                d.irregular(rules::COMPONENTS, format!("Every {id} is in a team already."))?;
            }
            None if d.table().set().is_some() => {
                d.irregular(rules::COMPONENTS, format!("The component set has no {id}."))?;
            }
            _ => {}
        }
        is_known &= copies.is_some();
        cards.push(id);
    }
    d.emit_as(basis(is_known), Event::MinisDrawn { seat, cards });
    Ok(())
}

/// A mini card's name as the set or the team spells it, and the set's number of copies.
pub(super) fn mini(
    d: &Decision,
    seat: Seat,
    typed: &str,
    beside: &[CardId],
) -> Verdict<(CardId, Option<u8>)> {
    let (typed, table) = (name(typed)?, d.table());
    if let Some(mini) = table.set().and_then(|set| find(&set.minis, typed.as_str())) {
        return Ok((CardId::new(&mini.name), Some(mini.copies)));
    }
    let twin = beside.iter().find(|other| card(other).key() == card(&typed).key());
    Ok((table.players[seat].member(typed.as_str()).or(twin).unwrap_or(&typed).clone(), None))
}

fn trainer(d: &Decision, typed: &str) -> Verdict<(CardId, Option<Trainer>)> {
    let typed = name(typed)?;
    let listed = d.table().set().and_then(|set| find(&set.trainers, typed.as_str()));
    Ok((listed.map_or(typed, |it| CardId::new(&it.name)), listed.cloned()))
}

/// The number of cards that the action is about, and those that it names.
fn some_trainers(d: &Decision, given: &Trainers, usual: u16) -> Verdict<(u8, Vec<CardId>)> {
    let named = count(given.cards.len());
    let total = given.count.map_or(usual.max(named).max(1), u16::from);
    match u8::try_from(total) {
        Ok(total) if named <= total.into() => {
            let ids = given.cards.iter().map(|typed| Ok(trainer(d, typed)?.0));
            Ok((total, ids.collect::<Verdict<_>>()?))
        }
        _ => Err(Refusal::malformed("`cards` names more cards than `count`, or than 255.")),
    }
}

/// Says why the set has too few copies of these cards, given those that the sender knows to be
/// elsewhere. The hand of `own` is not counted.
fn shortage(d: &Decision, cards: &[CardId], own: Option<Seat>) -> Option<String> {
    let (table, set) = (d.table(), d.table().set()?);
    cards.iter().find_map(|id| {
        let Some(listed) = find(&set.trainers, id.as_str()) else {
            return Some(format!("The component set has no {id}."));
        };
        let (card, wanted) = (card(id), cards.iter().filter(|other| *other == id).count());
        let held = own.map_or(0, |seat| table.players[seat].hand.known_copies(&card));
        let is_short = table.trainers_seen(&card) - held + wanted > listed.copies.into();
        (wanted > held && is_short).then(|| format!("Every {id} is accounted for elsewhere."))
    })
}

pub(super) fn draw_trainers(d: &mut Decision, draw: &Trainers) -> Verdict {
    let seat = draw.seat;
    let (count, cards) = some_trainers(d, draw, d.table().takes(seat, Deck::Trainers))?;
    check_draw(d, seat, Deck::Trainers, count.into(), d.table().players[seat].hand.count())?;
    if let Some(fault) = shortage(d, &cards, None) {
        d.irregular_in_secret(rules::COMPONENTS, fault)?;
    }
    let event = Event::TrainersDrawn { seat, count };
    if cards.is_empty() {
        d.emit(event);
    } else {
        d.emit_secret(event, &[seat], Secret::Trainers { cards });
    }
    Ok(())
}

/// Checks that this many cards, the named ones among them, can leave the hand.
pub(super) fn check_held(d: &mut Decision, seat: Seat, total: u8, named: &[CardId]) -> Verdict {
    let hand = &d.table().players[seat].hand;
    if total == 0 || hand.count() < total.into() {
        let fault =
            format!("{seat} holds {}, so {total} cannot go.", Deck::Trainers.cards(hand.count()));
        return Err(Refusal::impossible(rules::HAND, fault));
    }
    let is_held = hand.may_hold(&named.iter().map(card).collect::<Vec<_>>());
    let set = d.table().set();
    match named.iter().find(|id| set.is_some_and(|set| find(&set.trainers, id.as_str()).is_none()))
    {
        Some(id) => d.irregular(rules::COMPONENTS, format!("The component set has no {id}.")),
        None if !is_held => d.irregular_in_secret(rules::HAND, format!("{seat} drew other cards.")),
        None => shortage(d, named, Some(seat))
            .map_or(Ok(()), |fault| d.irregular_in_secret(rules::COMPONENTS, fault)),
    }
}

pub(super) fn discard(d: &mut Decision, discard: &Trainers) -> Verdict {
    let seat = discard.seat;
    let excess = d.table().players[seat].hand.count().saturating_sub(HAND_LIMIT);
    let (count, cards) = some_trainers(d, discard, excess)?;
    check_held(d, seat, count, &cards)?;
    if u16::from(count) > excess {
        d.irregular(rules::HAND_LIMIT, format!("{seat} has {excess} to discard, not {count}."))?;
    }
    d.emit(Event::TrainersDiscarded { seat, count, cards, source: None });
    Ok(())
}

pub(super) fn play(d: &mut Decision, play: &Play) -> Verdict {
    let seat = play.seat;
    let (id, listed) = trainer(d, &play.card)?;
    check_held(d, seat, 1, std::slice::from_ref(&id))?;
    let kind = listed.as_ref().map(|it| it.kind).or(play.kind);
    if play.kind.is_some_and(|declared| Some(declared) != kind) {
        let fault = format!("The component set has {id} as the other kind.");
        return Err(Refusal::impossible(rules::COMPONENTS, fault));
    }
    check_timing(d, seat, &id, kind)?;
    let (revives, has_text) =
        listed.as_ref().map_or((false, true), |it| (it.revive, it.text.is_some()));
    let declares = !play.effects.is_empty() || play.pokemon.is_some() && !revives;
    if declares && !has_text {
        d.irregular(rules::EFFECT, format!("{id} has no text to declare."))?;
    }
    d.emit_as(basis(listed.is_some()), Event::TrainerPlayed { seat, card: id.clone(), kind });

    let revived = match (&play.pokemon, &d.table().players[seat].pokemon(true)[..]) {
        (Some(typed), _) => Some(member(d, seat, typed, rules::EFFECT)?),
        (None, &[only]) if revives => Some(only.clone()),
        (None, [_, _, ..]) if revives => {
            return Err(Refusal::impossible(rules::EFFECT, "Say which `pokemon` is revived."));
        }
        (None, _) => None,
    };
    if let Some(pokemon) = revived {
        effects::check_state(d, seat, &pokemon, true)?;
        let basis = if revives { Basis::Checked } else { Basis::Declared };
        d.emit_as(basis, Event::Revived { seat, pokemon, source: Some(id.clone()) });
    }
    if let Some(listed) = listed {
        earn(d, seat, Deck::Minis, listed.draw_minis, Some(&id));
        earn(d, seat, Deck::Trainers, listed.draw_trainers, Some(&id));
    }
    effects::declare(d, &play.effects, &id)
}

/// A card of unknown kind is taken to be of the kind that fits.
fn check_timing(d: &mut Decision, seat: Seat, id: &CardId, kind: Option<TrainerKind>) -> Verdict {
    let table = d.table();
    let is_next =
        table.step == Step::SetUp || table.step == Step::Done && table.after(table.current) == seat;
    let fault = match (table.stage(), kind) {
        (Some(_), Some(TrainerKind::Special)) => format!("{id} is not played in a battle."),
        (Some(Stage::Card(asked, _)), _) if asked == seat => return Ok(()),
        (Some(Stage::SendOut(_)), _) => "Battle cards wait until both Pokémon are out.".to_owned(),
        (Some(_), _) => format!("It is not for {seat} to play a battle card now."),
        (None, Some(TrainerKind::Battle)) => format!("{id} is played only in a battle."),
        (None, _) if is_next => return turn::begin(d, seat),
        (None, _) if table.current == seat => return Ok(()),
        (None, _) => format!("It is not the turn of {seat}."),
    };
    d.irregular(rules::TIMING, fault)
}
