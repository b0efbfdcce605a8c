//! What the table is waiting for. A choice is offered unless the viewer knows it to be illegal.

mod abilities;
mod any_plays;
mod attacks;
mod evolve;
mod question;
mod set_up;
#[cfg(test)]
mod tests;
mod turn;

use std::cmp::Reverse;

use matchbook_core::{CardId, Choice, InputKind, Pick, Prompt, Seat};

pub(super) use self::any_plays::any_plays;
use super::text::Board;
use super::{Condition, Facts, InPlay, Step, Zone, hp};

type Sight<'a> = matchbook_core::Sight<'a, super::Pokemon>;

/// No real play flips more coins than a deck has cards.
const MOST_FLIPS: u16 = super::table::DECK_SIZE;
const MOST_DAMAGE: u16 = 9990;

pub(super) fn prompt(sight: &Sight) -> Prompt {
    let table = sight.table;
    if !table.is_set_up() || table.first.is_none() {
        return set_up::prompt(sight);
    }
    if let Some(question) = question::prompt(sight) {
        return question;
    }
    let mut prompt = owed(sight).unwrap_or_else(|| match table.step {
        Step::Main if table.may_have_attacked => {
            let mut prompt = turn::prompt(sight);
            prompt.choices.push(end_turn(sight));
            prompt
        }
        Step::Main => turn::prompt(sight),
        Step::Draw => opening_draw(sight, table.current),
        Step::SetUp | Step::BetweenTurns => opening_draw(sight, table.next()),
        Step::Attacked => after_attack(sight),
        Step::Checkup => flips(sight),
    });
    if table.step != Step::SetUp {
        prompt.choices.splice(0..0, abilities::perhaps_due(sight));
        prompt.choices.extend(knock_outs(sight).chain(card_text(sight)));
    }
    prompt
}

/// Prizes and promotions, which come before anything else.
fn owed(sight: &Sight) -> Option<Prompt> {
    let table = sight.table;
    let (mut duties, mut choices) = (Vec::new(), Vec::new());
    for seat in [table.current, table.current.opponent()] {
        let side = &table.sides[seat];
        let take = |label| Choice::new("take_prizes", label).by(seat);
        let (due, most) = (side.prizes_due(), side.prizes_at_most());
        let (duty, choice) = match due {
            _ if side.awaits_unpriced() => {
                let count = number(due, most);
                (
                    "their Prizes".to_owned(),
                    take("Take Prizes".to_owned()).accepts("count", "How many", count),
                )
            }
            0 => continue,
            1 => ("a Prize".to_owned(), take("Take a Prize".to_owned())),
            _ => (format!("{due} Prizes"), take(format!("Take {due} Prizes"))),
        };
        duties.push(format!("{seat} takes {duty}."));
        choices.push(choice.accepts(
            "cards",
            "Cards taken",
            hidden(sight, seat, Zone::Prizes, most),
        ));
    }
    let next = table.next();
    let promoting = [next, next.opponent()].into_iter().find(|&it| table.sides[it].must_promote());
    if let Some(seat) = promoting {
        duties.push(format!("{seat} promotes a Benched Pokémon."));
        let bench = one_of(sight, &table.sides[seat].bench);
        choices.push(Choice::new("promote", "Promote").by(seat).needs("pokemon", "Pokémon", bench));
    }
    (!choices.is_empty()).then(|| Prompt::new(duties.join(" "), choices))
}

fn opening_draw(sight: &Sight, seat: Seat) -> Prompt {
    if sight.table.sides[seat].deck.count() == 0 {
        let choice = Choice::new("draw", "Fail to draw").by(seat);
        return Prompt::new(format!("{seat} has no card to draw, and loses."), vec![choice]);
    }
    let card = InputKind::Card { suggestions: Vec::new() };
    let choice = Choice::new("draw", "Draw").by(seat).accepts("card", "Card drawn", card);
    Prompt::new(format!("{seat} draws a card to begin their turn."), vec![choice])
}

fn after_attack(sight: &Sight) -> Prompt {
    let (table, seat) = (sight.table, sight.table.current);
    let mut active = table.sides.iter().flat_map(|side| &side.active);
    let is_eventful = active.any(|it| {
        [Condition::Poisoned, Condition::Burned, Condition::Asleep].into_iter().any(|c| it.is(c))
    });
    let is_eventful = is_eventful || Board::of(sight).is_some_and(|board| board.has_checkup_text());
    // A card that is discarded after the turn can take with it the HP that kept a Pokémon standing.
    let mut attached = table.cards_in_play().filter_map(|card| sight.cards.facts(card));
    let is_eventful =
        is_eventful || table.reads_text && attached.any(|it| it.discarded_after.is_some());
    let checkup = end_turn(sight);
    let mut prompt = if is_eventful {
        Prompt::new(
            "The checkup is owed, with a flip for each Burned or Asleep Pokémon.",
            vec![checkup],
        )
    } else {
        let mut prompt = opening_draw(sight, table.next());
        prompt.choices.push(checkup);
        prompt
    };
    prompt.choices.splice(0..0, attacks::attacks(sight, seat));
    prompt
}

fn end_turn(sight: &Sight) -> Choice {
    Choice::new("checkup", "End the turn").by(sight.table.current)
}

fn flips(sight: &Sight) -> Prompt {
    let mut prompt = Prompt::default();
    for flip in &sight.table.flips_owed {
        let (seat, condition) = (flip.seat, flip.condition);
        if prompt.choices.is_empty() {
            prompt.text = format!("{seat} flips for their {condition} Pokémon.").into();
        }
        if prompt.choices.iter().all(|choice| choice.seat != Some(seat)) {
            let choice = Choice::new("checkup_flip", format!("Flip for {condition}")).by(seat);
            prompt.choices.push(choice.needs("result", "Result", InputKind::Coin {}));
        }
    }
    prompt
}

/// The Knock Outs that the service could not derive.
fn knock_outs<'a>(sight: &'a Sight) -> impl Iterator<Item = Choice> + 'a {
    let table = sight.table;
    [table.current.opponent(), table.current].into_iter().filter_map(move |seat| {
        let may_fall =
            |it: &&InPlay| it.damage > 0 && hp::is_knocked_out(sight, seat, it).is_none();
        let damaged: Vec<_> = table.sides[seat].in_play().filter(may_fall).collect();
        (!damaged.is_empty()).then(|| {
            (Choice::new("knock_out", "Knocked Out").by(seat))
                .needs("pokemon", "Pokémon", one_of(sight, damaged))
                .accepts("prizes", "Prizes that it gives", number(0, super::table::MOST_PRIZES))
        })
    })
}

fn card_text(sight: &Sight) -> Option<Choice> {
    let table = sight.table;
    let open = table.window.iter().chain(&table.lingering).chain(table.cards_in_play());
    let source = InputKind::Card { suggestions: distinct(open) };
    let choice = Choice::new("effects", "Card text").by(table.current);
    let choice = match table.window {
        Some(_) => choice.accepts("source", "Card", source),
        None => choice.needs("source", "Card", source),
    };
    (table.step != Step::Draw).then(|| choice.needs("effects", "Effects", InputKind::Effects {}))
}

/// The cards that may be in a pile and may be of the kind that `fits`: those known to be there, and
/// then the listed ones by how many copies can be. It is `None` when the pile cannot hold one.
fn candidates(
    sight: &Sight,
    seat: Seat,
    zone: Zone,
    fits: impl Fn(&Facts) -> bool,
) -> Option<Vec<CardId>> {
    let pile = sight.table.sides[seat].pile(zone)?;
    let is_open = pile.unknown() > 0;
    let may_fit = |id: &CardId| sight.cards.facts(id).is_none_or(&fits);
    let listed = if is_open { unplaced(sight, seat, may_fit) } else { Vec::new() };
    let found = distinct(pile.known().filter(|id| may_fit(id)).chain(listed));
    (!found.is_empty() || is_open && sight.decks[seat].is_none()).then_some(found)
}

/// The listed cards that have a copy whose place is unknown, those with the most such copies first.
fn unplaced<'a>(
    sight: &Sight<'a>,
    seat: Seat,
    is_wanted: impl Fn(&CardId) -> bool,
) -> Vec<&'a CardId> {
    let (side, Some(deck)) = (&sight.table.sides[seat], &sight.decks[seat]) else {
        return Vec::new();
    };
    let laid_out = side.cards_in_play().chain(side.face_down.iter().flatten());
    let laid_out: Vec<_> = laid_out.map(|id| sight.cards.get(id)).collect();
    let mut left = Vec::new();
    for card in deck.entries.iter().map(|entry| &entry.card).filter(|card| is_wanted(card.id())) {
        let in_piles: usize = side.piles().iter().map(|pile| pile.known_copies(card)).sum();
        let placed = in_piles + laid_out.iter().filter(|it| it.key() == card.key()).count();
        let copies = (deck.copies_of(card) as usize).saturating_sub(placed);
        // Once an import has guessed where a card came from, no place is known for certain.
        if copies > 0 || side.guessed {
            left.push((copies, card.id()));
        }
    }
    left.sort_by_key(|&(copies, _)| Reverse(copies));
    left.into_iter().map(|(_, card)| card).collect()
}

/// Up to `max` cards from a hidden zone.
fn hidden(sight: &Sight, seat: Seat, zone: Zone, max: u16) -> InputKind {
    let suggestions = candidates(sight, seat, zone, |_| true).unwrap_or_default();
    InputKind::Cards { min: 0, max, suggestions }
}

fn distinct<'a>(cards: impl Iterator<Item = &'a CardId>) -> Vec<CardId> {
    let mut found = Vec::new();
    for card in cards {
        if !found.contains(card) {
            found.push(card.clone());
        }
    }
    found
}

fn one_of<'a>(sight: &Sight, pokemon: impl IntoIterator<Item = &'a InPlay>) -> InputKind {
    let pick = |it: &InPlay| Pick::new(&it.id, label(sight, it));
    InputKind::OneOf { options: pokemon.into_iter().map(pick).collect() }
}

/// A Pokémon's card and place. It holds no damage or Energy, so that it stays the same to type.
fn label(sight: &Sight, it: &InPlay) -> String {
    let name = sight.cards.name(&it.card);
    let mut benches = sight.table.sides.iter().map(|side| &side.bench);
    match benches.find_map(|bench| bench.iter().position(|other| std::ptr::eq(other, it))) {
        Some(at) => format!("{name}, Bench {}", at + 1),
        None => format!("{name}, Active"),
    }
}

fn number(min: u16, max: u16) -> InputKind {
    InputKind::Number { min: min.into(), max: max.into() }
}
