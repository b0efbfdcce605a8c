//! The choices from the shuffle to turning the Pokémon up.

use matchbook_core::{CardId, Choice, InputKind, Prompt, Seat};
use matchbook_pokemon_text::program::Change;

use super::{Sight, candidates, hidden, number, unplaced};
use crate::table::{HAND_SIZE, Preparation, count};
use crate::text::Board;
use crate::{Edition, Facts, Zone};

const MOST_PILES: u16 = 10;

pub(super) fn prompt(sight: &Sight) -> Prompt {
    let table = sight.table;
    let is_unsettled = table.first.is_none();
    if is_unsettled && sight.setup.edition == Edition::Standard {
        return toss(sight);
    }
    if !table.both_are(Preparation::Placed) {
        return for_each_seat(|seat| opening_hand(sight, seat));
    }
    let mut prompt = for_each_seat(|seat| bonus_draw(sight, seat));
    if prompt.choices.is_empty() {
        prompt = if is_unsettled { toss(sight) } else { reveal(sight) };
    }
    prompt.choices.extend(Seat::all(2).filter_map(|seat| bench_more(sight, seat)));
    prompt
}

fn for_each_seat(owes: impl Fn(Seat) -> Option<(String, Vec<Choice>)>) -> Prompt {
    let (texts, choices): (Vec<_>, Vec<_>) = Seat::all(2).filter_map(owes).unzip();
    Prompt::new(texts.join(" "), choices.concat())
}

fn toss(sight: &Sight) -> Prompt {
    let table = sight.table;
    let call = |seat| {
        (Choice::new("toss", "Call the coin flip").by(seat))
            .needs("call", "Call", InputKind::Coin {})
            .needs("result", "Result", InputKind::Coin {})
    };
    let calls = Seat::all(2).filter(|_| !table.tossed && !table.seed_chooses).map(call);
    let Some(seat) = table.chooser else {
        return Prompt::new(
            "One player calls the coin flip, and the other flips.",
            calls.collect(),
        );
    };
    let choose = |(first, label)| Choice::new("choose_first", label).by(seat).with("first", first);
    let choices = [(seat, "Go first"), (seat.opponent(), "Go second")].map(choose);
    Prompt::new(
        format!("{seat} chooses who goes first."),
        choices.into_iter().chain(calls).collect(),
    )
}

fn opening_hand(sight: &Sight, seat: Seat) -> Option<(String, Vec<Choice>)> {
    let other = seat.opponent();
    let draw = |label| {
        let cards = hidden(sight, seat, Zone::Deck, HAND_SIZE);
        Choice::new("draw_hand", label).by(seat).accepts("cards", "Cards drawn", cards)
    };
    let piles = "Piles (1 declines the cut)";
    Some(match sight.table.sides[seat].preparation {
        Preparation::Unshuffled => {
            let at_once =
                draw("Shuffle and draw seven").accepts("cut", piles, number(1, MOST_PILES));
            let shuffle = Choice::new("shuffle", "Shuffle").by(seat);
            (format!("{seat} shuffles and draws seven cards."), vec![at_once, shuffle])
        }
        Preparation::Shuffled => {
            let cut =
                Choice::new("cut", "Cut").by(other).needs("piles", piles, number(1, MOST_PILES));
            let shuffle = Choice::new("cut", "Shuffle the opponent's deck").by(other);
            let shuffle = shuffle.with("piles", 1).with("shuffled", true);
            (format!("{other} cuts the opponent's deck, or declines."), vec![cut, shuffle])
        }
        Preparation::MayRecut => {
            let allowed = number(1, sight.table.most_piles.into());
            let recut = Choice::new("recut", "Cut again").by(seat).needs("piles", piles, allowed);
            (
                format!("{seat} may cut again, and draws seven cards."),
                vec![draw("Draw seven"), recut],
            )
        }
        Preparation::Cut => (format!("{seat} draws seven cards."), vec![draw("Draw seven")]),
        Preparation::HandDrawn => {
            let choices = place(sight, seat).into_iter().chain(mulligan(sight, seat)).collect();
            (format!("{seat} places Pokémon face down, or shows a mulligan."), choices)
        }
        Preparation::Placed | Preparation::TurnedUp => return None,
    })
}

fn can_start(sight: &Sight, facts: &Facts) -> Option<bool> {
    facts.is_playable_alone(sight.setup.options.fossils_start(sight.setup.edition))
}

/// A card whose text lets it start need not do so, and so does not rule out a mulligan.
fn may_start(sight: &Sight, card: &CardId) -> bool {
    let starts = |it: &Change| *it == Change::Starts;
    sight.cards.facts(card).is_none_or(|facts| can_start(sight, facts) != Some(false))
        || Board::of(sight).is_some_and(|board| board.own_rule(card, starts).is_some())
}

fn starters(sight: &Sight, seat: Seat) -> Option<Vec<CardId>> {
    let mut cards = candidates(sight, seat, Zone::Hand, |_| true)?;
    cards.retain(|card| may_start(sight, card));
    let is_open = sight.table.sides[seat].hand.unknown() > 0 && sight.decks[seat].is_none();
    (is_open || !cards.is_empty()).then_some(cards)
}

fn place(sight: &Sight, seat: Seat) -> Option<Choice> {
    let (suggestions, max) = (starters(sight, seat)?, count(sight.table.bench_size(seat)));
    let active = InputKind::Card { suggestions: suggestions.clone() };
    let named = |choice: Choice| {
        let bench = InputKind::Cards { min: 0, max, suggestions };
        choice.accepts("active", "Active Pokémon", active).accepts(
            "bench",
            "Benched Pokémon",
            bench,
        )
    };
    let choice = Choice::new("place", "Place Pokémon").by(seat);
    // Someone who has seen none of the hand can only count the cards that go down.
    Some(match sight.table.sides[seat].hand.known().next() {
        None => named(choice.needs("benched", "How many on the Bench", number(0, max))),
        Some(_) => {
            named(choice).accepts("benched", "Cards on the Bench, if unseen", number(0, max))
        }
    })
}

fn mulligan(sight: &Sight, seat: Seat) -> Option<Choice> {
    let hand = &sight.table.sides[seat].hand;
    let mut facts = hand.known().filter_map(|card| sight.cards.facts(card));
    facts.all(|facts| can_start(sight, facts) != Some(true)).then(|| {
        let cards = hidden(sight, seat, Zone::Hand, hand.count());
        Choice::new("mulligan", "Mulligan").by(seat).accepts("cards", "Cards shown", cards)
    })
}

fn bonus_draw(sight: &Sight, seat: Seat) -> Option<(String, Vec<Choice>)> {
    let side = &sight.table.sides[seat];
    let most = sight.table.bonus_left(seat).min(side.deck.count());
    let is_open = side.bonus_drawn.is_none() && side.preparation == Preparation::Placed;
    (is_open && most > 0).then(|| {
        let choice = (Choice::new("bonus_draw", "Draw for mulligans").by(seat))
            .needs("count", "How many", number(0, most))
            .accepts("cards", "Cards drawn", hidden(sight, seat, Zone::Deck, most));
        (format!("{seat} may draw up to {most} for the opponent's mulligans."), vec![choice])
    })
}

/// A bonus card may be a Basic Pokémon.
fn bench_more(sight: &Sight, seat: Seat) -> Option<Choice> {
    let side = &sight.table.sides[seat];
    let room = count((sight.table.bench_size(seat) + 1).saturating_sub(side.face_down.len()));
    if side.preparation != Preparation::Placed || side.bonus_drawn.unwrap_or(0) == 0 || room == 0 {
        return None;
    }
    let bench = InputKind::Cards { min: 1, max: room, suggestions: starters(sight, seat)? };
    Some(Choice::new("place", "Bench more Pokémon").by(seat).needs("bench", "Pokémon", bench))
}

fn reveal(sight: &Sight) -> Prompt {
    let sides = &sight.table.sides;
    let mut choices = Vec::new();
    if sides.iter().all(|side| side.face_down.iter().all(Option::is_some)) {
        choices.push(Choice::new("reveal", "Turn all Pokémon up"));
    }
    for (seat, side) in sides.each() {
        let Some((active, bench)) = side.face_down.split_first() else { continue };
        let fit = unplaced(sight, seat, |card| may_start(sight, card)).into_iter();
        let suggestions: Vec<_> = fit.cloned().collect();
        let mut choice = Choice::new("reveal", "Turn Pokémon up").by(seat);
        if active.is_none() {
            let card = InputKind::Card { suggestions: suggestions.clone() };
            choice = choice.needs("active", "Active Pokémon", card);
        }
        let size = count(bench.iter().filter(|card| card.is_none()).count());
        if size > 0 {
            let cards = InputKind::Cards { min: size, max: size, suggestions };
            choice = choice.needs("bench", "Benched Pokémon not yet named", cards);
        }
        choices.push(choice);
    }
    let owing = sides.each().filter(|(_, side)| !side.face_down.is_empty());
    let duties: Vec<_> = owing.map(|(seat, _)| format!("{seat} turns their Pokémon up.")).collect();
    Prompt::new(duties.join(" "), choices)
}
