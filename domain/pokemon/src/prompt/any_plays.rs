//! Every play that can be made at the table, legal or not.

use matchbook_core::{CardId, Choice, InputKind, Seat};

use super::abilities::{Which, abilities};
use super::attacks::any_attacks;
use super::evolve::is_evolution;
use super::question::{end, name, options_of, picks, question};
use super::turn::{retreating, with_text};
use super::{MOST_DAMAGE, MOST_FLIPS, Sight, candidates, distinct, number, one_of, unplaced};
use crate::table::DECK_SIZE;
use crate::text::{Ask, Question};
use crate::{Facts, Kind, PokemonRef, Step, TrainerKind, Zone};

/// The answers to an open question come first, and then the plays of the player who is to play.
pub(crate) fn any_plays(sight: &Sight) -> Vec<Choice> {
    let table = sight.table;
    if !table.is_set_up() {
        return Vec::new();
    }
    let is_between = matches!(table.step, Step::SetUp | Step::BetweenTurns);
    let first = if is_between { table.next() } else { table.current };
    let answers = question(sight).into_iter().flat_map(|question| answers(sight, question));
    answers.chain(plays(sight, first)).chain(plays(sight, first.opponent())).collect()
}

fn plays(sight: &Sight, seat: Seat) -> Vec<Choice> {
    let side = &sight.table.sides[seat];
    let play = |kind, label: &'static str| Choice::new(kind, label).by(seat);
    let from_hand = |kind, label, fits: fn(&Facts) -> bool| {
        let suggestions = every_card(sight, seat, Zone::Hand, fits);
        play(kind, label).needs("card", "Card", InputKind::Card { suggestions })
    };
    let is_trainer = |it: &Facts| it.kind.is_none_or(|kind| TrainerKind::of(kind).is_some());
    let mut choices = vec![
        from_hand("play_trainer", "Play a Trainer", is_trainer),
        from_hand("bench", "Bench a Pokémon", |it| it.is_playable_alone(true) != Some(false)),
    ];
    let is_tool = |it: &Facts| it.attaches || it.kind.is_none_or(|kind| kind == Kind::Tool);
    let onto = [
        from_hand("attach_energy", "Attach Energy", |it| it.kind.is_none_or(Kind::is_energy)),
        from_hand("evolve", "Evolve", is_evolution),
        from_hand("attach_tool", "Attach a Tool", is_tool),
    ];
    if side.in_play().next().is_some() {
        choices
            .extend(onto.map(|it| it.needs("pokemon", "Pokémon", one_of(sight, side.in_play()))));
    }
    if let Some((_, card)) = sight.table.stadium() {
        choices
            .push(Choice::new("use_stadium", format!("Use {}", sight.cards.name(card))).by(seat));
    }
    let mut choices: Vec<_> = choices.into_iter().map(with_text).collect();
    choices.extend(abilities(sight, seat, Which::All));
    choices.extend(any_attacks(sight, seat));
    if !side.bench.is_empty() {
        choices.push(match &side.active {
            Some(active) => retreating(sight, seat, active),
            None => {
                play("promote", "Promote").needs("pokemon", "Pokémon", one_of(sight, &side.bench))
            }
        });
    }
    if side.prizes.count() > 0 {
        let count = number(1, side.prizes.count());
        choices.push(play("take_prizes", "Take Prizes").needs("count", "How many", count));
    }
    let card = InputKind::Card { suggestions: Vec::new() };
    choices
        .extend([play("draw", "Draw").accepts("card", "Card drawn", card), play("pass", "Pass")]);
    choices
}

/// The cards of a kind that the match has met. Those that may be in the pile come first.
fn every_card(sight: &Sight, seat: Seat, zone: Zone, fits: fn(&Facts) -> bool) -> Vec<CardId> {
    let likely = candidates(sight, seat, zone, fits).unwrap_or_default();
    let met =
        unplaced(sight, seat, |_| true).into_iter().chain(sight.cards.iter().map(|card| card.id()));
    let met = met.filter(|id| sight.cards.find(id).is_some());
    let all = likely.iter().filter(|id| sight.cards.find(id).is_some()).chain(met);
    distinct(all.filter(|id| sight.cards.facts(id).is_none_or(fits)))
}

/// The answers without the limits that the text sets.
fn answers(sight: &Sight, Question { seat, ask, .. }: Question) -> Vec<Choice> {
    let answer = |label: &str| Choice::new("answer", label.to_owned()).by(seat);
    let in_play =
        |seat: Seat| sight.table.sides[seat].in_play().map(move |it| PokemonRef::new(seat, &it.id));
    let everyone: Vec<_> = in_play(seat).chain(in_play(seat.opponent())).collect();
    let any_cards = |owner, zone, min, max| InputKind::Cards {
        min,
        max,
        suggestions: every_card(sight, owner, zone, |_| true),
    };
    let (mut choices, nothing) = match ask {
        Ask::Choice { options, may_decline, .. } => return options_of(seat, &options, may_decline),
        Ask::Number { label, .. } => {
            return vec![answer(label).needs("count", label, number(0, MOST_DAMAGE))];
        }
        Ask::Shown { seat: owner, zone, .. } => {
            let cards = any_cards(owner, zone, 0, DECK_SIZE);
            return vec![answer("Show").accepts("cards", "Cards shown", cards)];
        }
        Ask::Flips(_) => {
            let coins = InputKind::Coins { min: 1, max: MOST_FLIPS };
            (vec![answer("Flip").needs("flips", "Flips", coins)], "No flip")
        }
        Ask::Pokemon { .. } => {
            let each = everyone.iter().map(|it| answer(&name(sight, it)).with("pokemon", [it]));
            let (max, options) = (crate::table::count(everyone.len()), picks(sight, &everyone));
            let several = InputKind::ManyOf { min: 1, max, options };
            (each.chain([answer("Choose").needs("pokemon", "Pokémon", several)]).collect(), "None")
        }
        Ask::Exchange { pokemon, from, .. } => {
            let card = any_cards(pokemon.seat, from, 1, 1);
            (vec![answer("Exchange").needs("cards", "Card", card)], "No card")
        }
        Ask::Counters { from, .. } => {
            let choice = answer("Damage counters");
            let choice = choice.needs("count", "How many", number(1, MOST_DAMAGE / 10));
            let choice =
                if from.is_empty() { choice } else { end(sight, choice, "from", &everyone) };
            let none = answer("No more").with("count", 0).declining();
            return vec![end(sight, choice, "to", &everyone), none];
        }
        Ask::Cards(asked) => {
            let ends = |mut choice| {
                for (field, zone) in [("from", asked.from), ("to", asked.to)] {
                    if zone == Zone::Attached {
                        choice = end(sight, choice, field, &everyone);
                    }
                }
                choice
            };
            let cards = any_cards(asked.seat, asked.from, 1, DECK_SIZE);
            let named = answer(&format!("To {}", asked.to)).needs("cards", "Cards", cards);
            let unseen = answer("Unseen cards").needs("count", "How many", number(1, DECK_SIZE));
            let is_piles =
                [asked.from, asked.to].map(|it| sight.table.sides[seat].pile(it).is_some());
            let mut choices = vec![ends(named)];
            choices.extend((is_piles == [true; 2]).then_some(unseen));
            choices.push(answer("No card").with("count", 0).declining());
            return choices;
        }
    };
    choices.push(answer(nothing).declining());
    choices
}
