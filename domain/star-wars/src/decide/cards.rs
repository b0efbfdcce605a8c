//! Finds the cards that an action names, and checks that they can be where it says.

use matchbook_core::{Card, CardId, CardRef, Claim, Refusal, Seat, Verdict, name_key};

use super::{Decision, impossible, is_early, side, who};
use crate::deck_rules::COPIES;
use crate::event::DrawCause;
use crate::facts::{Facts, Kind};
use crate::stats::count;
use crate::table::FaceDown;
use crate::{Arena, Event, InPlay, Origin, Secret, UnitId, Zone, rules};

/// The card in play with this id or name. Of several with the name, that of `seat` is meant.
pub(super) fn find(d: &Decision, seat: Option<Seat>, text: &UnitId) -> Verdict<InPlay> {
    if let Some(found) = d.table().get(text) {
        return Ok(found.clone());
    }
    let key = name_key(&text.0);
    // A unique's version letter may be left out.
    let fits =
        |name: &str| [name, name.split(" (").next().unwrap_or(name)].map(name_key).contains(&key);
    let is_named = |it: &&InPlay| it.cards().any(|id| fits(d.cards().name(id)));
    let mut named: Vec<_> = d.table().in_play.iter().filter(is_named).collect();
    if named.iter().any(|it| Some(it.controller) == seat) {
        named.retain(|it| Some(it.controller) == seat);
    }
    match named[..] {
        [one] => Ok(one.clone()),
        [] => impossible(rules::UNIT, format!("Nothing in play is called `{text:.120}`.")),
        _ => {
            let ids: Vec<_> = named.iter().map(|it| it.id.to_string()).collect();
            impossible(rules::UNIT, format!("Say which is meant: {}.", ids.join(" or ")))
        }
    }
}

/// A card in play that the player should control.
pub(super) fn own(d: &mut Decision, seat: Seat, text: &UnitId) -> Verdict<InPlay> {
    let found = find(d, Some(seat), text)?;
    if found.controller != seat {
        let fault = format!("The {} does not control {}.", who(d, seat), name(d, &found));
        d.irregular(rules::CONTROL, fault)?;
    }
    Ok(found)
}

pub(super) fn name(d: &Decision, it: &InPlay) -> String {
    d.cards().name(&it.card).to_owned()
}

/// An id that depends only on the card and the earlier cards of its name, so that it still means
/// the same after a correction elsewhere.
pub(super) fn new_id(given: &[UnitId], card: &Card<Facts>) -> UnitId {
    let words: Vec<_> = card.name().split([' ', '-']).map(name_key).collect();
    let stem: String =
        words.iter().filter(|it| !it.is_empty()).map(|it| format!("{it}-")).collect();
    let mut ids = (1..).map(|number: u32| UnitId(format!("{stem}{number}").into()));
    ids.find(|id| !given.contains(id)).expect("there are more numbers than cards")
}

pub(super) fn slot(d: &Decision, seat: Seat, slot: u16) -> Verdict<FaceDown> {
    side(d, seat).slot(slot).cloned().ok_or_else(|| {
        let fault = format!("The {} has no face-down card in slot {slot}.", who(d, seat));
        Refusal::impossible(rules::CARD_NOT_THERE, fault)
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
    let pile = side(d, seat).pile(zone).clone();
    let wanted = total.max(count(named.len()));
    if wanted > pile.count().min(total) {
        let has = pile.count().min(total);
        return impossible(
            rules::CARD_COUNT,
            format!("{wanted} cannot come from {zone}: only {has} can."),
        );
    }
    let Claim { cards, is_possible, unseen } = d.claim(seat, &pile, named)?;
    if !is_possible {
        let names: Vec<_> = cards.iter().map(Card::name).collect();
        let fault = format!("The {} cannot have {} in {zone}.", who(d, seat), names.join(" and "));
        d.irregular_in_secret(rules::CARD_NOT_THERE, fault)?;
        return Ok(cards);
    }
    for (card, more) in unseen {
        // Each copy too many is a violation of its own.
        (1..=more).try_for_each(|more| check_copies(d, seat, &card, more))?;
    }
    Ok(cards)
}

/// The card that leaves a pile or a slot, for all to see.
pub(super) fn shown(
    d: &mut Decision,
    seat: Seat,
    from: Origin,
    card: &CardRef,
) -> Verdict<Card<Facts>> {
    let card = match from {
        Origin::Pile(zone) => in_pile(d, seat, zone, 1, std::slice::from_ref(card))?.remove(0),
        Origin::Slot(number) => {
            let (known, card) = (slot(d, seat, number)?.card, d.card(seat, card)?);
            match known.map(|id| d.cards().get(&id)) {
                Some(known) if known.key() != card.key() => {
                    let fault =
                        format!("Slot {number} holds {}, not {}.", known.name(), card.name());
                    d.irregular_in_secret(rules::CARD_NOT_THERE, fault)?;
                }
                Some(_) => {}
                None => check_copies(d, seat, &card, 1)?,
            }
            card
        }
    };
    check_side(d, seat, &card)?;
    Ok(card)
}

pub(super) fn check_side(d: &mut Decision, seat: Seat, card: &Card<Facts>) -> Verdict {
    match card.facts().and_then(|facts| facts.side) {
        Some(printed) if printed != d.table().allegiance(seat) => {
            let fault =
                format!("{} is a {printed} card, and {seat} is the {}.", card.name(), who(d, seat));
            d.irregular(rules::CARD_SIDE, fault)
        }
        _ => Ok(()),
    }
}

/// Checks that the deck can hold `more` copies than those whose place is known.
fn check_copies(d: &mut Decision, seat: Seat, card: &Card<Facts>, more: usize) -> Verdict {
    let most = d.deck(seat).map_or(COPIES, |deck| deck.copies_of(card)) as usize;
    let side = side(d, seat);
    let laid_out = d.table().owned_by(seat).flat_map(InPlay::cards);
    let laid_out = laid_out.chain(side.face_down.iter().filter_map(|it| it.card.as_ref()));
    let copies = d.known_copies(card, laid_out, Zone::ALL.map(|zone| side.pile(zone))) + more;
    d.limit_copies(rules::CARD_NOT_LISTED, seat, card, copies, most)
}

/// What a card that is built or put into play is, by its facts or as stated.
pub(super) fn kind(d: &mut Decision, card: &Card<Facts>, stated: Option<Kind>) -> Verdict<Kind> {
    let printed = card.facts().map(|facts| facts.kind);
    let kind = stated.or(printed).unwrap_or(Kind::Unit);
    let fault = match kind {
        _ if printed.is_some_and(|printed| printed != kind) => format!("is not a {kind}"),
        Kind::Battle => "is a Battle card, which is never built".to_owned(),
        Kind::Other => "is of a type that these rules lack".to_owned(),
        Kind::Location | Kind::Equipment if is_early(d) => format!("is a {kind}, which 2002 lacks"),
        _ => return Ok(kind),
    };
    d.irregular(rules::CARD_TYPE, format!("{} {fault}.", card.name()))?;
    Ok(kind)
}

/// The arena that a unit or Location goes to.
pub(super) fn arena(d: &mut Decision, card: &Card<Facts>, stated: Option<Arena>) -> Verdict<Arena> {
    match (stated, card.facts().map_or(&[][..], |facts| &facts.arenas)) {
        (None, &[only]) => Ok(only),
        (None, _) => impossible(
            rules::ARENA,
            format!("Give the `arena` of {}.{}", card.name(), d.did_you_mean(card)),
        ),
        (Some(arena), printed) => {
            if !printed.is_empty() && !printed.contains(&arena) {
                let fault = format!("{} does not belong in the {arena} arena.", card.name());
                d.irregular(rules::ARENA, fault)?;
            }
            Ok(arena)
        }
    }
}

/// Draws cards, or as many as the deck has left.
pub(super) fn draw(
    d: &mut Decision,
    seat: Seat,
    count: u16,
    named: &[CardRef],
    cause: DrawCause,
) -> Verdict {
    let count = count.min(side(d, seat).pile(Zone::Deck).count());
    let cards = in_pile(d, seat, Zone::Deck, count, named)?;
    emit_hidden(d, Event::Drew { seat, count, cause }, seat, &cards);
    Ok(())
}

/// Puts a card from a pile face down, in the player's next slot.
pub(super) fn put_face_down(
    d: &mut Decision,
    seat: Seat,
    from: Zone,
    counters: u16,
    card: Option<&CardRef>,
) -> Verdict {
    let cards = in_pile(d, seat, from, 1, card.map_or(&[], std::slice::from_ref))?;
    let slot = next_slot(d, seat);
    emit_hidden(d, Event::Built { seat, from, slot, counters, shown: None }, seat, &cards);
    Ok(())
}

pub(super) fn next_slot(d: &Decision, seat: Seat) -> u16 {
    side(d, seat).slots_used.saturating_add(1)
}

/// Puts a shown card on the discard pile without its entering play.
pub(super) fn discard(d: &mut Decision, seat: Seat, from: Origin, card: &Card<Facts>) {
    let (to, card) = (Zone::Discard, card.id().clone());
    d.emit(match from {
        Origin::Slot(slot) => Event::FaceDownLeft { seat, slot, to, card: Some(card) },
        Origin::Pile(from) => Event::CardsMoved { seat, from, to, count: 1, cards: vec![card] },
    });
}

/// Emits an event whose cards only `seat` sees.
pub(super) fn emit_hidden(d: &mut Decision, event: Event, seat: Seat, cards: &[Card<Facts>]) {
    if cards.is_empty() {
        d.emit(event);
    } else {
        d.emit_secret(event, &[seat], Secret { cards: ids(cards), numbers: Vec::new() });
    }
}

pub(super) fn ids(cards: &[Card<Facts>]) -> Vec<CardId> {
    cards.iter().map(|card| card.id().clone()).collect()
}

pub(super) fn cost(card: &Card<Facts>) -> Option<i32> {
    card.facts()?.cost.map(i32::from)
}
