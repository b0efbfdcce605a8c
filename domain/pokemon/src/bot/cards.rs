//! Picks the cards that a text moves, from where they really are.

use std::cmp::Reverse;

use matchbook_core::{Seat, name_key};
use matchbook_pokemon_text::program::Filter;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::Card;
use super::answer::length;
use super::board::Board;
use super::piles::refs;
use crate::history::Resolving;
use crate::text::CardsAsked;
use crate::{Answer, Event, PokemonRef, Zone};

/// The Pokémon at the two ends of a move, where it has them.
#[derive(Clone, Copy)]
struct Route<'a> {
    from: Option<&'a PokemonRef>,
    to: Option<&'a PokemonRef>,
}

pub(super) fn choose(
    board: Board,
    play: &Resolving,
    asked: &CardsAsked,
    rng: &mut ChaCha8Rng,
) -> Answer {
    let is_gain = matches!(asked.to, Zone::Hand | Zone::Bench | Zone::Attached);
    let (least, most) = (length(asked.count.least).max(1), length(asked.count.most));
    let wanted = match asked.from {
        _ if asked.evolves => 1,
        // It stops before it has moved the same cards round and round.
        Zone::Attached if asked.count.least == 0 && rng.random_ratio(1, 5) => 0,
        _ if is_gain || asked.seat != board.seat => most,
        _ => rng.random_range(least..=most.max(least)),
    };
    let mut routes = routes(asked);
    routes.shuffle(rng);
    let found = routes.into_iter().find_map(|route| {
        let mut cards = candidates(board, play, asked, route);
        cards.shuffle(rng);
        // A player sees neither their Prizes nor the opponent's hidden cards to choose among.
        if asked.seat == board.seat && asked.from != Zone::Prizes {
            cards.sort_by_cached_key(|card| Reverse(board.worth(card)));
            if !is_gain {
                cards.reverse();
            }
        }
        let cards = selection(board, asked, route, cards, wanted);
        (cards.len() >= least).then_some((route, cards))
    });
    let none = Answer { count: Some(0), ..Answer::declining(board.seat) };
    let Some((route, cards)) = found else { return none };
    Answer {
        cards: refs(&cards),
        count: None,
        from: route.from.cloned(),
        to: route.to.cloned(),
        ..none
    }
}

/// Whether the hidden cards can meet a question that has not been asked yet.
pub(super) fn has_enough(board: Board, play: &Resolving, asked: &CardsAsked) -> bool {
    let is_own_hand = (asked.seat, asked.from) == (board.seat, Zone::Hand);
    // To put a card from the hand into play is the point of such a text.
    let is_the_point = is_own_hand
        && matches!(asked.to, Zone::Attached | Zone::Bench)
        && !matches!(play.heading, Event::Attacked { .. })
        && play.events.is_empty();
    let least = length(asked.count.least).max(is_the_point.into());
    let suffices = |route| {
        let mut cards = candidates(board, play, asked, route);
        // A Trainer cannot pay for itself, and has yet to leave the bot's hand.
        if let Event::TrainerPlayed { card, .. } = &play.heading
            && let Some(at) = cards.iter().position(|it| it.id() == card)
            && is_own_hand
            && play.events.is_empty()
        {
            cards.remove(at);
        }
        selection(board, asked, route, cards, least).len() == least
    };
    least == 0 || !asked.from.is_hidden() || routes(asked).into_iter().any(suffices)
}

pub(super) fn in_pile(board: Board, seat: Seat, zone: Zone) -> Vec<Card> {
    match board.table().sides[seat].pile(zone) {
        Some(pile) if !zone.is_hidden() => {
            pile.known().map(|it| board.sight.cards.get(it)).collect()
        }
        _ => board.piles.of(seat, zone).to_vec(),
    }
}

fn routes<'a>(asked: &'a CardsAsked) -> Vec<Route<'a>> {
    let ends = |all: &'a [PokemonRef]| all.iter().map(Some).chain(all.is_empty().then_some(None));
    let all = ends(&asked.givers).flat_map(|from| ends(&asked.receivers).map(move |to| (from, to)));
    let is_a_move = |(from, to): &(Option<&PokemonRef>, Option<&PokemonRef>)| {
        from.zip(*to).is_none_or(|(from, to)| from != to && from.seat == to.seat)
    };
    all.filter(is_a_move).map(|(from, to)| Route { from, to }).collect()
}

/// The cards that the move can reach, whether or not they fit.
fn candidates(board: Board, play: &Resolving, asked: &CardsAsked, route: Route) -> Vec<Card> {
    let (seat, get) = (asked.seat, |card| board.sight.cards.get(card));
    if let Some(giver) = route.from.and_then(|it| board.text.get(it)) {
        let is_open = |card: &&_| asked.options.as_ref().is_none_or(|all| all.contains(card));
        return giver.it.attached().filter(is_open).map(get).collect();
    }
    match (&asked.options, asked.from, looked_at(play, asked)) {
        (Some(options), ..) => options.iter().map(get).collect(),
        (_, Zone::DeckTop | Zone::DeckBottom, _) => {
            board.piles.first(seat, asked.from, length(asked.count.most)).to_vec()
        }
        (_, Zone::Deck, Some((end, left))) => board.piles.first(seat, end, left).to_vec(),
        _ => in_pile(board, seat, asked.from),
    }
}

/// The end of the deck that the play has looked at, and how many of those cards are still there.
fn looked_at(play: &Resolving, asked: &CardsAsked) -> Option<(Zone, usize)> {
    let mut left = asked.scope.seen.count;
    for event in play.events.iter().rev() {
        match *event {
            Event::Revealed { zone: end @ (Zone::DeckTop | Zone::DeckBottom), .. } => {
                return Some((end, length(left.max(asked.count.least))));
            }
            Event::Shuffled { .. } => break,
            Event::Moved(ref it) if it.from == Zone::Deck => left -= i32::from(it.count),
            Event::Benched { .. } | Event::Evolved { .. } => left -= 1,
            _ => {}
        }
    }
    None
}

/// The first of the cards that the text allows together, up to `wanted`.
fn selection(
    board: Board,
    asked: &CardsAsked,
    route: Route,
    cards: Vec<Card>,
    wanted: usize,
) -> Vec<Card> {
    let types = |card: &Card| card.facts().and_then(|it| it.provides.clone().or(it.types.clone()));
    let (mut room, mut taken) = (asked.kinds.clone(), Vec::new());
    for card in cards {
        let is_twin = asked.different_types && taken.iter().any(|it| types(it) == types(&card));
        let fits = |filter: &Filter| fits(board, asked, route, &card, filter);
        if taken.len() == wanted || is_twin || !fits(&asked.filter) {
            continue;
        }
        if let Some((_, left)) = room.iter_mut().find(|(kind, left)| *left > 0 && fits(kind)) {
            *left -= 1;
            taken.push(card);
        }
    }
    taken
}

fn fits(board: Board, asked: &CardsAsked, route: Route, card: &Card, filter: &Filter) -> bool {
    let (text, scope) = (board.text, &asked.scope);
    let truth = match (route.from.and_then(|it| text.get(it)), route.to.filter(|_| asked.evolves)) {
        (Some(giver), _) => text.attached_fits(giver, card.id(), filter, scope),
        (None, Some(onto)) => {
            let lower = text.get(onto).map(|it| board.sight.cards.get(&it.it.card));
            let line =
                card.facts().into_iter().flat_map(|it| [&it.evolves_from, &it.evolves_from_basic]);
            let is_in_line =
                line.flatten().any(|name| lower.iter().any(|it| name_key(name) == *it.key()));
            let fits = text.card_fits(card.id(), filter, &scope.about(onto.clone()));
            fits.map(|fits| fits && is_in_line).or(Some(false))
        }
        (None, None) => text.card_fits(card.id(), filter, scope),
    };
    truth != Some(false)
}
