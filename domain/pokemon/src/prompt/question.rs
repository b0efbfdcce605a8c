//! What a card's text asks of a player.

use matchbook_core::{CardId, Choice, InputKind, Pick, Prompt, Seat};
use matchbook_pokemon_text::program::Filter;

use super::{Sight, distinct, label, number};
use crate::text::{self, Ask, Board, CardsAsked, Mode, Question, Scope, Span};
use crate::{PokemonRef, Zone};

const MOST_FLIPS: u16 = 60;

pub(super) fn prompt(sight: &Sight) -> Option<Prompt> {
    let play = sight.table.resolving.as_deref().filter(|play| play.waiting)?;
    let Question { seat, title, sentence, ask } =
        text::run(play, sight.cards, sight.setup, Mode::Open).question?;
    let answer = |label: &str| Choice::new("answer", label.to_owned()).by(seat);
    let decline = |count: Span, label| (count.least == 0).then(|| answer(label));
    let (asked, choices) = match &ask {
        Ask::Choice { label, options } => {
            // Declining is listed first for the interpreter, but is the less likely answer.
            let mut choices: Vec<_> =
                options.iter().map(|(value, label)| answer(label).with("choice", value)).collect();
            choices.sort_by_key(|choice| choice.label == "No");
            (label.clone(), choices)
        }
        Ask::Number { label, within } => {
            (format!("{label}?"), vec![answer(label).needs("count", *label, amount(*within))])
        }
        Ask::Flips(count) => {
            let (min, max) = count.map_or((1, MOST_FLIPS), limits);
            let flip = answer("Flip").needs(
                "flips",
                "Flips",
                InputKind::Coins { min: min.max(1), max: max.min(MOST_FLIPS) },
            );
            let none = count.and_then(|count| decline(count, "No flip"));
            ("How do the coins fall?".to_owned(), [flip].into_iter().chain(none).collect())
        }
        Ask::Pokemon { among, count } => {
            let mut choices: Vec<_> = match limits(*count) {
                (_, 1) => {
                    among.iter().map(|it| answer(&name(sight, it)).with("pokemon", [it])).collect()
                }
                (min, max) => {
                    let takes =
                        InputKind::ManyOf { min: min.max(1), max, options: picks(sight, among) };
                    vec![answer("Choose").needs("pokemon", "Pokémon", takes)]
                }
            };
            choices.extend(decline(*count, "None"));
            ("Which Pokémon?".to_owned(), choices)
        }
        Ask::Cards(asked) => {
            let choices = [cards(sight, answer(&format!("To {}", asked.to)), asked)].into_iter();
            ("Which cards?".to_owned(), choices.chain(decline(asked.count, "No card")).collect())
        }
        Ask::Exchange { pokemon, from, filter, .. } => {
            let scope = Scope::new(seat, &CardId::new(&title), None);
            let suggestions = fitting(sight, pokemon.seat, *from, filter, &scope);
            let card = answer("Exchange").needs(
                "cards",
                "Card",
                InputKind::Cards { min: 1, max: 1, suggestions },
            );
            ("Which card?".to_owned(), vec![card, answer("No card")])
        }
        Ask::Shown { seat: owner, zone, count } => {
            let takes = super::hidden(sight, *owner, *zone, limits(*count).1);
            (
                "Which cards are shown?".to_owned(),
                vec![answer("Show").accepts("cards", "Cards shown", takes)],
            )
        }
        Ask::Counters { from, to, count } => {
            let counters =
                answer("Damage counters").needs("count", "How many", amount(at_least_one(*count)));
            let counters = end(sight, end(sight, counters, "from", from), "to", to);
            (
                "Where do the damage counters go?".to_owned(),
                [counters].into_iter().chain(decline(*count, "No more")).collect(),
            )
        }
    };
    let quote = if sentence.is_empty() { String::new() } else { format!(" “{sentence}”") };
    Some(Prompt::new(format!("{seat} answers for {title}. {asked}{quote}"), choices))
}

fn cards(sight: &Sight, choice: Choice, asked: &CardsAsked) -> Choice {
    let (min, max) = limits(at_least_one(asked.count));
    let suggestions = match &asked.options {
        Some(options) => distinct(options.iter()),
        None if asked.from == Zone::Attached => Vec::new(),
        None => fitting(sight, asked.seat, asked.from, &asked.filter, &asked.scope),
    };
    let label = match &asked.filter {
        Filter::Any => "Cards".to_owned(),
        filter => format!("Cards, each {}", filter.as_card()),
    };
    let is_in_play = |zone| matches!(zone, Zone::Attached | Zone::Bench | Zone::Stadium);
    let is_seen = asked.shown || !asked.from.is_hidden() || !asked.to.is_hidden();
    // A scorekeeper need not name cards that are only counted, such as a whole discarded hand.
    let needs_names =
        is_in_play(asked.to) || !asked.from.is_hidden() || is_seen && asked.count.exact().is_none();
    let choice = match asked.count.exact() {
        _ if needs_names => {
            choice.needs("cards", label, InputKind::Cards { min, max, suggestions })
        }
        Some(count) => choice.with("count", count).accepts(
            "cards",
            label,
            InputKind::Cards { min: 0, max, suggestions },
        ),
        None => {
            let choice = choice.needs("count", "How many", number(min, max));
            choice.accepts("cards", label, InputKind::Cards { min: 0, max, suggestions })
        }
    };
    end(sight, end(sight, choice, "from", &asked.givers), "to", &asked.receivers)
}

/// The cards that the viewer knows may be in the pile, and that may fit.
fn fitting(sight: &Sight, seat: Seat, zone: Zone, filter: &Filter, scope: &Scope) -> Vec<CardId> {
    let board = Board::new(sight.table, sight.cards, sight.setup);
    let mut cards = super::candidates(sight, seat, zone, |_| true).unwrap_or_default();
    // What a card evolves is chosen with it, so any Pokémon in play may be "that Pokémon".
    let everyone = || board.side(seat).map(|it| it.as_ref()).collect();
    let scope = Scope {
        that: if scope.that.is_empty() { everyone() } else { scope.that.clone() },
        ..scope.clone()
    };
    cards.retain(|card| board.card_fits(card, filter, &scope) != Some(false));
    cards
}

/// Fills in the Pokémon at one end of a move, or asks for it if there are several.
fn end(sight: &Sight, choice: Choice, field: &'static str, among: &[PokemonRef]) -> Choice {
    match among {
        [] => choice,
        [only] => choice.with(field, only),
        _ => {
            let label = if field == "to" { "Onto" } else { "From" };
            choice.needs(field, label, InputKind::OneOf { options: picks(sight, among) })
        }
    }
}

fn picks(sight: &Sight, among: &[PokemonRef]) -> Vec<Pick> {
    among.iter().map(|it| Pick::new(it, name(sight, it))).collect()
}

fn name(sight: &Sight, pokemon: &PokemonRef) -> String {
    let it = sight.table.sides[pokemon.seat].pokemon(&pokemon.id);
    let name = it.map_or_else(|| pokemon.id.to_string(), |it| label(sight, it));
    if pokemon.seat == sight.table.current { name } else { format!("Opposing {name}") }
}

fn at_least_one(count: Span) -> Span {
    Span::new(count.least.max(1), count.most)
}

fn limits(count: Span) -> (u16, u16) {
    let limit = |number: i32| number.clamp(0, 9990).try_into().unwrap_or(0);
    (limit(count.least), limit(count.most))
}

fn amount(within: Span) -> InputKind {
    let (min, max) = limits(within);
    number(min, max)
}
