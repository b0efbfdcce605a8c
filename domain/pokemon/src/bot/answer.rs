//! Answers what a card's text asks.

use matchbook_core::Coin;
use matchbook_pokemon_text::program::Step;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::board::Board;
use super::offer::settled;
use super::piles::refs;
use super::{cards, flip};
use crate::history::Resolving;
use crate::text::{self, Ask, Mode, Scope, Span};
use crate::{Answer, Event, PokemonRef, evolve};

/// A number up to this counts cards or counters. A larger one is damage, which comes in tens.
const MOST_GUESSED: i32 = 9;

pub(super) fn answer(board: Board, rng: &mut ChaCha8Rng) -> Option<Answer> {
    let (sight, play) = (board.sight, board.table().resolving.as_deref()?);
    let question = text::run(play, sight.cards, sight.setup, Mode::Open).question?;
    let none = Answer::declining(board.seat);
    Some(match question.ask {
        Ask::Choice { .. } => {
            // The prompt puts "Yes" first.
            let mut options =
                Vec::from_iter(board.offers("answer").map(|it| settled(it, "choice")));
            if options.len() > 2 || rng.random() {
                options.shuffle(rng);
            }
            let mut values = options.into_iter().map(|value| value.map(str::to_owned));
            let chose = |choice| Event::Chose { seat: board.seat, choice, pokemon: Vec::new() };
            Answer { choice: values.find(|it| can_answer(board, &chose(it.clone())))?, ..none }
        }
        Ask::Number { within, likely, .. } => {
            let is_small = within.most <= MOST_GUESSED;
            let guess =
                if is_small { rng.random_range(within.least..=within.most) } else { within.least };
            Answer { count: likely.unwrap_or(guess).try_into().ok(), ..none }
        }
        Ask::Flips(Some(count)) => {
            Answer { flips: (0..count.least.max(1)).map(|_| flip(rng)).collect(), ..none }
        }
        Ask::Flips(None) => {
            let heads = std::iter::repeat_with(|| flip(rng)).take_while(|&it| it == Coin::Heads);
            Answer { flips: heads.chain([Coin::Tails]).collect(), ..none }
        }
        Ask::Pokemon { mut among, count } => {
            rank(board, play, &mut among, rng);
            among.truncate(length(count.most));
            Answer { pokemon: among, ..none }
        }
        Ask::Cards(asked) => cards::choose(board, play, &asked, rng),
        Ask::Exchange { pokemon, from, filter, .. } => {
            let scope = Scope::new(board.seat, &board.text.get(&pokemon)?.it.card, None);
            let mut pile = cards::in_pile(board, pokemon.seat, from).into_iter();
            let found =
                pile.find(|it| board.text.card_fits(it.id(), &filter, &scope) == Some(true));
            Answer { cards: refs(&found), ..none }
        }
        Ask::Shown { seat, zone, count } => {
            Answer { cards: refs(board.piles.first(seat, zone, length(count.most))), ..none }
        }
        Ask::Counters { from, to, count } => {
            counters(board, &from, &to, count, rng).unwrap_or(none)
        }
    })
}

/// Whether the hidden cards are enough for what would be asked after this event. The prompt cannot
/// know that, and offers a play whose cost the hand may not hold.
pub(super) fn can_answer(board: Board, event: &Event) -> bool {
    let (sight, mut table) = (board.sight, board.table().clone());
    evolve::evolve(&mut table, event, None, sight.cards);
    let Some(play) = table.resolving else { return true };
    match text::run(&play, sight.cards, sight.setup, Mode::Open).question.map(|it| it.ask) {
        Some(Ask::Cards(asked)) => cards::has_enough(board, &play, &asked),
        _ => true,
    }
}

/// Puts first the most damaged for healing or for the opponent's, and otherwise the strongest.
fn rank(board: Board, play: &Resolving, among: &mut [PokemonRef], rng: &mut ChaCha8Rng) {
    let heals = board.has_step(&play.heading, |it| matches!(it, Step::Heal(..)));
    among.shuffle(rng);
    among.sort_by_cached_key(|pokemon| {
        let merit = board.text.get(pokemon).map(|it| match heals || it.seat != board.seat {
            true => it.it.damage,
            false => board.strength(it.it),
        });
        std::cmp::Reverse(merit)
    });
}

fn counters(
    board: Board,
    from: &[PokemonRef],
    to: &[PokemonRef],
    count: Span,
    rng: &mut ChaCha8Rng,
) -> Option<Answer> {
    let on = |it: &PokemonRef| board.text.get(it).map_or(0, |it| i32::from(it.it.damage / 10));
    let has_a_way = |giver: &&PokemonRef| to.iter().any(|it| it != *giver);
    let giver = from.iter().filter(has_a_way).max_by_key(|it| on(it));
    let others: Vec<_> = to.iter().filter(|it| Some(*it) != giver).collect();
    let count = match giver {
        // Where any number may move, the bot stops before it moves them all back.
        Some(_) if count.least == 0 && rng.random_ratio(1, 4) => return None,
        Some(giver) => on(giver).min(count.most),
        None if from.is_empty() => rng.random_range(1..=count.most.max(1)).max(count.least),
        None => return None,
    };
    Some(Answer {
        count: count.try_into().ok(),
        from: giver.cloned(),
        to: Some((*others.choose(rng)?).clone()),
        ..Answer::declining(board.seat)
    })
}

pub(super) fn length(count: i32) -> usize {
    count.try_into().unwrap_or(0)
}

impl Answer {
    pub(super) fn declining(seat: matchbook_core::Seat) -> Self {
        let (flips, pokemon, cards) = (Vec::new(), Vec::new(), Vec::new());
        Self { seat, choice: None, flips, pokemon, cards, count: None, from: None, to: None }
    }
}
