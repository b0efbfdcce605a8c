//! From the shuffle to turning the Pokémon up.

use matchbook_core::{Card, CardRef, Refusal, Seat, Verdict};
use matchbook_pokemon_text::program::Change;

use super::cards::{check_copies, emit_hidden, ids, in_pile};
use super::{Decision, checked_if, side, target, toss};
use crate::event::{Arrival, DrawReason, Duty};
use crate::table::{HAND_SIZE, Preparation, count};
use crate::{Edition, Event, Facts, Zone, rules};

pub(super) fn shuffle(d: &mut Decision, seat: Seat) -> Verdict {
    before_hand(d, seat)?;
    d.emit(Event::Shuffled { seat, zone: None });
    Ok(())
}

pub(super) fn cut(d: &mut Decision, seat: Seat, piles: u8, shuffled: bool) -> Verdict {
    let owner = seat.opponent();
    check_piles(d, owner, piles)?;
    match before_hand(d, owner)? {
        Preparation::Shuffled => {}
        Preparation::Unshuffled => {
            d.irregular(rules::SETUP_ORDER, format!("{owner} has not shuffled yet."))?;
        }
        _ => d.irregular(rules::CUT, format!("The deck of {owner} has been cut already."))?,
    }
    d.emit(Event::Cut { seat, piles, shuffled });
    Ok(())
}

pub(super) fn recut(d: &mut Decision, seat: Seat, piles: u8) -> Verdict {
    check_piles(d, seat, piles)?;
    let most = d.table().most_piles;
    if before_hand(d, seat)? != Preparation::MayRecut {
        let fault =
            format!("The opponent has neither shuffled this deck nor made more than {most} piles.");
        d.irregular(rules::RECUT, fault)?;
    } else if piles > most {
        d.irregular(rules::RECUT, format!("The owner may cut into {most} piles, not {piles}."))?;
    }
    d.emit(Event::Recut { seat, piles });
    Ok(())
}

pub(super) fn draw_hand(
    d: &mut Decision,
    seat: Seat,
    piles: Option<u8>,
    named: &[CardRef],
) -> Verdict {
    let reached = before_hand(d, seat)?;
    if reached == Preparation::Unshuffled {
        shuffle(d, seat)?;
    }
    if let Some(piles) = piles {
        cut(d, seat.opponent(), piles, false)?;
    } else if reached == Preparation::Shuffled {
        d.irregular(rules::CUT, format!("{} has not been offered the cut.", seat.opponent()))?;
        d.emit(Event::Skipped { seat: seat.opponent(), step: Duty::Cut });
    }
    let is_first_hand = (d.table().sides.iter())
        .all(|side| side.mulligans == 0 && side.preparation < Preparation::HandDrawn);
    if is_first_hand && d.setup().edition == Edition::Standard {
        toss::check_settled(d, "hands are drawn")?;
    }
    let cards = in_pile(d, seat, Zone::Deck, HAND_SIZE, named)?;
    let drew = Event::Drew { seat, count: HAND_SIZE, reason: DrawReason::OpeningHand };
    emit_hidden(d, drew, seat, &cards);
    Ok(())
}

pub(super) fn mulligan(d: &mut Decision, seat: Seat, named: &[CardRef]) -> Verdict {
    match side(d, seat).preparation {
        Preparation::HandDrawn => {}
        Preparation::Placed | Preparation::TurnedUp => {
            return Err(out_of_order(format!("{seat} has kept the hand and placed a Pokémon.")));
        }
        _ => return Err(out_of_order(format!("{seat} has no hand to show."))),
    }
    let size = side(d, seat).hand.count();
    let shown = in_pile(d, seat, Zone::Hand, size, named)?;
    let fault = |card: &Card<Facts>| format!("The hand holds {}, which can start.", card.name());
    let starter = |card: &Card<Facts>| can_start(d, card) == Some(true);
    let held = side(d, seat).hand.known().map(|id| d.cards().get(id)).find(starter);
    match (shown.iter().find(|card| starter(card)), held) {
        (Some(card), _) => d.irregular(rules::MULLIGAN, fault(card))?,
        (None, Some(card)) => d.irregular_in_secret(rules::MULLIGAN, fault(&card))?,
        (None, None) => {}
    }
    let known =
        shown.len() == usize::from(size) && shown.iter().all(|it| can_start(d, it).is_some());
    d.emit_as(checked_if(known), Event::Mulligan { seat, cards: ids(&shown) });
    Ok(())
}

pub(super) fn place(
    d: &mut Decision,
    seat: Seat,
    active: Option<&CardRef>,
    bench: &[CardRef],
    benched: Option<u8>,
) -> Verdict {
    let benched = benched.unwrap_or(u8::try_from(bench.len()).unwrap_or(u8::MAX));
    let is_first = match side(d, seat).preparation {
        Preparation::HandDrawn => true,
        Preparation::Placed if active.is_none() && benched > 0 => false,
        Preparation::Placed | Preparation::TurnedUp => {
            return Err(out_of_order(format!("{seat} has placed an Active Pokémon already.")));
        }
        _ => return Err(out_of_order(format!("{seat} has not drawn a hand."))),
    };
    if is_first && active.is_none() && !bench.is_empty() {
        let fault = "Name the Active Pokémon too, or give only the number `benched`.";
        return Err(Refusal::impossible(rules::CARD_UNNAMED, fault));
    }
    let total = u16::from(is_first) + u16::from(benched);
    let named: Vec<_> = active.into_iter().chain(bench).cloned().collect();
    let cards = in_pile(d, seat, Zone::Hand, total, &named)?;

    let hand = &side(d, seat).hand;
    let unfit = hand.known().filter(|id| can_start(d, &d.cards().get(id)) == Some(false)).count();
    if let Some(fault) = cards.iter().find_map(|card| non_starter(d, card)) {
        d.irregular_in_secret(rules::SETUP_BASIC, fault)?;
    } else if hand.count() - count(unfit) < total {
        let fault = format!("The hand of {seat} holds too few Pokémon that can start.");
        d.irregular_in_secret(rules::SETUP_BASIC, fault)?;
    }
    let size = d.table().bench_size(seat);
    if side(d, seat).face_down.len() + usize::from(total) > size + 1 {
        d.irregular(rules::BENCH_FULL, format!("The Bench holds {size} Pokémon."))?;
    }
    emit_hidden(d, Event::Placed { seat, active: is_first, benched }, seat, &cards);
    if is_first {
        let count = d.table().prize_count.into();
        in_pile(d, seat, Zone::Deck, count, &[])?;
        d.emit(Event::PrizesSet { seat, count });
    }
    Ok(())
}

pub(super) fn bonus_draw(d: &mut Decision, seat: Seat, count: u8, named: &[CardRef]) -> Verdict {
    let (count, left) = (u16::from(count), d.table().bonus_left(seat));
    if side(d, seat).preparation < Preparation::HandDrawn {
        return Err(out_of_order(format!("{seat} has not drawn a hand.")));
    }
    if count > left {
        d.irregular(rules::BONUS_DRAW, format!("{seat} may draw {left}, not {count}."))?;
    } else if !d.table().both_are(Preparation::Placed) {
        let fault = "The cards for mulligans are drawn once both players have set Prizes aside.";
        d.irregular(rules::BONUS_DRAW, fault)?;
    }
    let cards = in_pile(d, seat, Zone::Deck, count, named)?;
    emit_hidden(d, Event::Drew { seat, count, reason: DrawReason::Bonus }, seat, &cards);
    Ok(())
}

pub(super) fn reveal(
    d: &mut Decision,
    seat: Option<Seat>,
    active: Option<&CardRef>,
    bench: &[CardRef],
) -> Verdict {
    if let Some(seat) = seat {
        return turn_up(d, seat, active, bench);
    }
    if active.is_some() || !bench.is_empty() {
        return Err(Refusal::malformed("Give the `seat` whose cards these are."));
    }
    if d.table().is_set_up() {
        return Err(out_of_order("Both players have turned their Pokémon up.".to_owned()));
    }
    for seat in Seat::all(2) {
        if side(d, seat).preparation != Preparation::TurnedUp {
            turn_up(d, seat, None, &[])?;
        }
    }
    Ok(())
}

fn turn_up(d: &mut Decision, seat: Seat, active: Option<&CardRef>, bench: &[CardRef]) -> Verdict {
    if side(d, seat).preparation != Preparation::Placed {
        return Err(out_of_order(format!("{seat} has no Pokémon face down.")));
    }
    if !d.table().both_are(Preparation::Placed) {
        d.irregular(rules::SETUP_ORDER, format!("{} has not placed Pokémon.", seat.opponent()))?;
    } else if side(d, seat.opponent()).preparation != Preparation::TurnedUp {
        toss::check_settled(d, "the Pokémon are turned up")?;
    }
    let cards = face_down(d, seat, active, bench)?;
    for card in &cards {
        if let Some(fault) = non_starter(d, card) {
            d.irregular(rules::SETUP_BASIC, fault)?;
        }
    }
    let known = cards.iter().all(|card| can_start(d, card).is_some());
    let mut given = side(d, seat).ids.clone();
    let arrival = |card| Arrival { id: target::new_id(&mut given, card), card: card.id().clone() };
    let pokemon = cards.iter().map(arrival).collect();
    d.emit_as(checked_if(known), Event::TurnedUp { seat, pokemon });
    Ok(())
}

/// The face-down cards, as the sender names them now or knew them before.
fn face_down(
    d: &mut Decision,
    seat: Seat,
    active: Option<&CardRef>,
    bench: &[CardRef],
) -> Verdict<Vec<Card<Facts>>> {
    let placed = side(d, seat).face_down.iter();
    let placed: Vec<_> = placed.map(|id| id.as_ref().map(|id| d.cards().get(id))).collect();
    let benched = placed.len().saturating_sub(1);
    let names_all = bench.len() == benched;
    let unknown = placed.iter().skip(1).filter(|card| card.is_none()).count();
    if !(names_all || bench.is_empty() || bench.len() == unknown) {
        let fault = format!("{seat} has {benched} on the Bench, not {}.", bench.len());
        return Err(Refusal::impossible(rules::CARD_COUNT, fault));
    }
    let (mut cards, mut bench) = (Vec::new(), bench.iter());
    // The Bench has no order, so its cards are matched by name.
    let mut unmatched = placed.clone();
    for (at, known) in placed.iter().enumerate() {
        let named = match at {
            0 => active,
            _ if names_all || known.is_none() => bench.next(),
            _ => None,
        };
        let card = match (named, known) {
            (Some(named), _) => d.card(seat, named)?,
            (None, Some(known)) => known.clone(),
            (None, None) => {
                let fault =
                    format!("Name the face-down Pokémon of {seat} in `active` and `bench`.");
                return Err(Refusal::impossible(rules::CARD_UNNAMED, fault));
            }
        };
        let among = &unmatched[..if at == 0 { 1 } else { unmatched.len() }];
        let same = among.iter().position(|it| it.as_ref().is_some_and(|it| it.key() == card.key()));
        match same.or_else(|| among.iter().position(Option::is_none)) {
            Some(found) if unmatched.remove(found).is_none() => check_copies(d, seat, &card, 1)?,
            Some(_) => {}
            None => {
                unmatched.drain(..usize::from(at == 0));
                let fault = format!("{} is not the card that {seat} placed.", card.name());
                d.irregular_in_secret(rules::CARD_NOT_THERE, fault)?;
            }
        }
        cards.push(card);
    }
    Ok(cards)
}

fn can_start(d: &Decision, card: &Card<Facts>) -> Option<bool> {
    // Such a card may start but need not, so both a mulligan and placing it are legal.
    let starts = |it: &Change| *it == Change::Starts;
    if super::text::about(d, card, |it| it.own_rule(card.id(), starts).is_some()) == Some(true) {
        return None;
    }
    card.facts()?.is_playable_alone(d.setup().options.fossils_start(d.setup().edition))
}

fn non_starter(d: &Decision, card: &Card<Facts>) -> Option<String> {
    (can_start(d, card) == Some(false)).then(|| format!("{} is not a Basic Pokémon.", card.name()))
}

fn before_hand(d: &Decision, seat: Seat) -> Verdict<Preparation> {
    match side(d, seat).preparation {
        reached if reached < Preparation::HandDrawn => Ok(reached),
        _ => Err(out_of_order(format!("{seat} has drawn a hand already."))),
    }
}

fn check_piles(d: &Decision, owner: Seat, piles: u8) -> Verdict {
    if piles == 0 || u16::from(piles) > side(d, owner).deck.count() {
        let fault = format!("The deck cannot be cut into {piles} piles; 1 declines the cut.");
        return Err(Refusal::impossible(rules::CUT, fault));
    }
    Ok(())
}

fn out_of_order(fault: String) -> Refusal {
    Refusal::impossible(rules::SETUP_ORDER, fault)
}
