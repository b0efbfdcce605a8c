//! Whether cards can be where an action says that they were.

use matchbook_core::{Card, CardId, CardRef, Claim, HiddenZone, Refusal, Seat, Verdict};

use super::target::{is_named, name};
use super::{Decision, side};
use crate::facts::Limit;
use crate::table::count;
use crate::{Event, Facts, InPlay, Kind, Secret, Zone, rules};

const COPIES: usize = 4;

pub(super) fn pile<'d>(d: &'d Decision, seat: Seat, zone: Zone) -> Verdict<&'d HiddenZone> {
    side(d, seat).pile(zone).ok_or_else(|| {
        let fault = format!("This needs a pile of cards, and {zone} is not one.");
        Refusal::impossible(rules::EFFECT_INVALID, fault)
    })
}

/// Checks that `total` cards can be in a pile, and finds those of them that are `named`.
pub(super) fn in_pile(
    d: &mut Decision,
    seat: Seat,
    zone: Zone,
    total: u16,
    named: &[CardRef],
) -> Verdict<Vec<Card<Facts>>> {
    let pile = pile(d, seat, zone)?.clone();
    if total > pile.count() {
        let fault = format!("This takes {total} from {zone}, where {seat} has {}.", pile.count());
        return Err(Refusal::impossible(rules::CARD_COUNT, fault));
    }
    if named.len() > total.into() {
        let fault = format!("More cards are named ({}) than the {total} concerned.", named.len());
        return Err(Refusal::impossible(rules::CARD_COUNT, fault));
    }
    let Claim { cards, is_possible, unseen } = d.claim(seat, &pile, named)?;
    if side(d, seat).guessed {
        return Ok(cards);
    }
    if !is_possible {
        let names: Vec<_> = unseen.iter().map(|(card, _)| card.name()).collect();
        let fault = format!("{seat} cannot have {} in {zone}.", names.join(" and "));
        if !zone.is_hidden() {
            return Err(Refusal::impossible(rules::CARD_NOT_THERE, fault));
        }
        d.irregular_in_secret(rules::CARD_NOT_THERE, fault)?;
        return Ok(cards);
    }
    for (card, more) in unseen {
        check_copies(d, seat, &card, more)?;
    }
    Ok(cards)
}

pub(super) fn one_in(
    d: &mut Decision,
    seat: Seat,
    zone: Zone,
    card: &CardRef,
) -> Verdict<Card<Facts>> {
    Ok(in_pile(d, seat, zone, 1, std::slice::from_ref(card))?.remove(0))
}

/// Checks that the deck can hold `more` copies than those whose place is known.
pub(super) fn check_copies(
    d: &mut Decision,
    seat: Seat,
    card: &Card<Facts>,
    more: usize,
) -> Verdict {
    let name = card.name();
    let most = match d.deck(seat).map(|deck| deck.copies_of(card) as usize) {
        Some(0) => {
            let fault = format!("{name} is not on the deck list of {seat}.");
            return d.irregular_in_secret(rules::CARD_NOT_LISTED, fault);
        }
        Some(listed) => listed,
        None if card.facts().is_some_and(is_limited) => COPIES,
        None => return Ok(()),
    };
    let side = side(d, seat);
    let laid_out = side.cards_in_play().chain(side.face_down.iter().flatten());
    let copies = d.known_copies(card, laid_out, side.piles()) + more;
    d.limit_copies(rules::CARD_COPIES, seat, card, copies, most)
}

fn is_limited(facts: &Facts) -> bool {
    facts.kind.is_some_and(|kind| kind != Kind::BasicEnergy)
        && facts.limit != Some(Limit::Unlimited)
}

/// The cards `among` those attached to a Pokémon that are `named`.
pub(super) fn attached(
    d: &mut Decision,
    seat: Seat,
    holder: &InPlay,
    mut among: Vec<CardId>,
    named: &[CardRef],
) -> Verdict<Vec<CardId>> {
    let mut found = Vec::new();
    for card in named {
        let card = d.card(seat, card)?;
        let printing = among.iter().position(|id| id == card.id());
        let Some(at) = printing.or_else(|| among.iter().position(|id| is_named(d, id, &card)))
        else {
            let fault = format!("{} has no such {} attached.", name(d, holder), card.name());
            return Err(Refusal::impossible(rules::CARD_NOT_THERE, fault));
        };
        found.push(among.remove(at));
    }
    Ok(found)
}

pub(super) fn ids(cards: &[Card<Facts>]) -> Vec<CardId> {
    cards.iter().map(|card| card.id().clone()).collect()
}

/// How many cards are meant when the sender may have given a number, their names, or neither.
pub(super) fn how_many(stated: Option<u16>, named: &[CardRef]) -> u16 {
    stated.unwrap_or(count(named.len()).max(1))
}

/// Emits an event whose cards only `seat` sees.
pub(super) fn emit_hidden(d: &mut Decision, event: Event, seat: Seat, cards: &[Card<Facts>]) {
    if cards.is_empty() {
        d.emit(event);
    } else {
        d.emit_secret(event, &[seat], Secret { cards: ids(cards) });
    }
}

/// Whether it is an Item that its text attaches to a Pokémon.
pub(super) fn attaches(card: &Card<Facts>) -> bool {
    card.facts().is_some_and(|facts| facts.attaches)
}

pub(super) fn kind(card: &Card<Facts>) -> Option<Kind> {
    card.facts()?.kind
}
