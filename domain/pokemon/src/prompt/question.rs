//! What a card's text asks of a player.

use matchbook_core::{CardId, Choice, InputKind, Pick, Prompt, Seat, name_key};
use matchbook_pokemon_text::program::Filter;

use super::{MOST_DAMAGE, MOST_FLIPS, Sight, candidates, distinct, label, number};
use crate::text::{self, Ask, Board, CardsAsked, Mode, Question, Scope, Span, Waiting};
use crate::{Event, Facts, PokemonRef, Zone};

/// What the card text that is waiting asks.
pub(super) fn question(sight: &Sight) -> Option<Question> {
    let play = sight.table.resolving.as_deref().filter(|play| play.waiting)?;
    text::run(play, sight.cards, sight.setup, Mode::Open).question
}

pub(super) fn prompt(sight: &Sight) -> Option<Prompt> {
    let Question { seat, title, sentence, ask } = question(sight)?;
    let play = sight.table.resolving.as_deref()?;
    let waiting = Waiting { play, cards: sight.cards, setup: sight.setup, seat };
    let answer = |label: &str| Choice::new("answer", label.to_owned()).by(seat);
    let decline = |count: Span, label| (count.least == 0).then(|| answer(label).declining());
    let (asked, mut choices) = match &ask {
        Ask::Choice { label, options, may_decline } => {
            let mut choices = options_of(seat, options, *may_decline);
            choices.retain(|it| it.action["choice"].as_str().is_some_and(|it| waiting.is_open(it)));
            let mut letters = label.chars();
            (
                letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect(),
                choices,
            )
        }
        Ask::Number { label, within, likely } => {
            let likely = likely.map(|it| answer(&format!("{label}: {it}")).with("count", it));
            let any = answer(label).needs("count", *label, amount(*within));
            (format!("{label}?"), likely.into_iter().chain([any]).collect())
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
                    let mut open = among.clone();
                    open.retain(|it| !is_dead_end(sight, waiting, it));
                    let open = if open.is_empty() { among } else { &open };
                    open.iter().map(|it| answer(&name(sight, it)).with("pokemon", [it])).collect()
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
            let choices = moves(sight, seat, asked).into_iter();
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
            ("Which card?".to_owned(), vec![card, answer("No card").declining()])
        }
        Ask::Shown { seat: owner, zone, count } => {
            let takes = super::hidden(sight, *owner, *zone, limits(*count).1);
            (
                "Which cards are shown?".to_owned(),
                vec![answer("Show").accepts("cards", "Cards shown", takes)],
            )
        }
        Ask::Counters { from, to, count } => {
            let choices = counters(sight, seat, (from, to), at_least_one(*count)).into_iter();
            (
                "Where do the damage counters go?".to_owned(),
                choices.chain(decline(*count, "No more")).collect(),
            )
        }
    };
    if choices.iter().any(|it| !it.declines) && waiting.is_idle_if_declined() {
        choices.retain(|it| !it.declines);
    }
    let quote = if sentence.is_empty() { String::new() } else { format!(" “{sentence}”") };
    Some(Prompt::new(format!("{seat} answers for {title}. {asked}{quote}"), choices).continuing())
}

/// A choice for each option. "No" is listed first for the interpreter, but is the less likely answer.
pub(super) fn options_of(
    seat: Seat,
    options: &[(String, String)],
    may_decline: bool,
) -> Vec<Choice> {
    let offer = |(value, label): &(String, String)| Choice {
        declines: may_decline && value == text::NO,
        ..Choice::new("answer", label.clone()).by(seat).with("choice", value)
    };
    let mut choices: Vec<_> = options.iter().map(offer).collect();
    choices.sort_by_key(|choice| choice.action["choice"] == text::NO);
    choices
}

/// Whether the text is to evolve this Pokémon, and no card that the player may have goes on it.
fn is_dead_end(sight: &Sight, waiting: Waiting, pokemon: &PokemonRef) -> bool {
    matches!(
        waiting.question_after(pokemon).map(|question| question.ask),
        Some(Ask::Cards(asked)) if asked.evolves && moves(sight, waiting.seat, &asked).is_empty()
    )
}

/// Which cards can move depends on the Pokémon that gives them, or that they evolve. So each such
/// Pokémon has a choice of its own.
fn moves(sight: &Sight, seat: Seat, asked: &CardsAsked) -> Vec<Choice> {
    let offer = |label: String, asked: &CardsAsked| {
        cards(sight, Choice::new("answer", label).by(seat), asked)
    };
    let board = Board::new(sight.table, sight.cards, sight.setup);
    let from = |giver: &PokemonRef| {
        let holder = board.get(giver)?;
        let fits = |card: &&CardId| {
            asked.options.as_ref().is_none_or(|all| all.contains(card))
                && board.attached_fits(holder, card, &asked.filter, &asked.scope) != Some(false)
        };
        let options: Vec<_> = holder.it.attached().filter(fits).cloned().collect();
        let receivers = others(&asked.receivers, giver);
        let most = asked.count.most.min(Span::of(options.len()).most);
        let has_a_way = most > 0 && (asked.to != Zone::Attached || !receivers.is_empty());
        let (givers, options) = (vec![giver.clone()], Some(options));
        let count = Span::new(asked.count.least.min(most), most);
        let narrowed = CardsAsked { givers, receivers, options, count, ..asked.clone() };
        has_a_way.then(|| offer(format!("From {} to {}", name(sight, giver), asked.to), &narrowed))
    };
    let onto = |lower: &PokemonRef| {
        let scope = asked.scope.about(lower.clone());
        let key = sight.cards.get(&board.get(lower)?.it.card).key().clone();
        let is_in_line = |facts: &Facts| {
            let mut line = facts.evolves_from.iter().chain(&facts.evolves_from_basic);
            line.any(|name| name_key(name) == key) || facts.evolves_from.is_none()
        };
        let mut options = candidates(sight, asked.seat, asked.from, is_in_line)?;
        let is_open = options.is_empty();
        options.retain(|card| board.card_fits(card, &asked.filter, &scope) != Some(false));
        let is_listed = !is_open && sight.decks[asked.seat].is_some();
        let has_a_card = !is_listed || !options.is_empty();
        let (receivers, options, count) = (vec![lower.clone()], Some(options), Span::of(1));
        let narrowed = CardsAsked { receivers, options, count, ..asked.clone() };
        has_a_card.then(|| offer(format!("Evolve {}", name(sight, lower)), &narrowed))
    };
    match &asked.givers[..] {
        [] if asked.evolves => asked.receivers.iter().filter_map(onto).collect(),
        [] if finds_nothing(sight, asked) => Vec::new(),
        [] => vec![offer(format!("To {}", asked.to), asked)],
        givers => givers.iter().filter_map(from).collect(),
    }
}

/// Whether the player may take no card, and their deck list leaves none that they could take.
fn finds_nothing(sight: &Sight, asked: &CardsAsked) -> bool {
    asked.count.least == 0
        && asked.options.is_none()
        && sight.decks[asked.seat].is_some()
        && fitting(sight, asked.seat, asked.from, &asked.filter, &asked.scope).is_empty()
}

/// A choice for each Pokémon that they can come from, or one for counters that are new.
fn counters(
    sight: &Sight,
    seat: Seat,
    (from, to): (&[PokemonRef], &[PokemonRef]),
    count: Span,
) -> Vec<Choice> {
    let offer = |label: String, count, to: &[PokemonRef]| {
        let choice = Choice::new("answer", label).by(seat);
        end(sight, choice.needs("count", "How many", amount(count)), "to", to)
    };
    let of = |giver: &PokemonRef| {
        let there = Span::of(sight.table.sides[giver.seat].pokemon(&giver.id)?.damage / 10);
        let (label, to) = (format!("From {}", name(sight, giver)), others(to, giver));
        let is_a_move = there.most > 0 && !to.is_empty();
        is_a_move.then(|| offer(label, count.capped(there), &to).with("from", giver))
    };
    match from {
        [] => vec![offer("Damage counters".to_owned(), count, to)],
        _ => from.iter().filter_map(of).collect(),
    }
}

fn others(among: &[PokemonRef], one: &PokemonRef) -> Vec<PokemonRef> {
    among.iter().filter(|it| *it != one).cloned().collect()
}

fn cards(sight: &Sight, choice: Choice, asked: &CardsAsked) -> Choice {
    let (min, max) = limits(at_least_one(asked.count));
    let suggestions = match &asked.options {
        Some(options) => distinct(options.iter()),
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
    let mut cards = candidates(sight, seat, zone, |_| true).unwrap_or_default();
    cards.retain(|card| board.card_fits(card, filter, scope) != Some(false));
    cards
}

/// Fills in the Pokémon at one end of a move, or asks for it if there are several.
pub(super) fn end(
    sight: &Sight,
    choice: Choice,
    field: &'static str,
    among: &[PokemonRef],
) -> Choice {
    match among {
        [] => choice,
        [only] => choice.with(field, only),
        _ => {
            let label = if field == "to" { "Onto" } else { "From" };
            choice.needs(field, label, InputKind::OneOf { options: picks(sight, among) })
        }
    }
}

pub(super) fn picks(sight: &Sight, among: &[PokemonRef]) -> Vec<Pick> {
    among.iter().map(|it| Pick::new(it, name(sight, it))).collect()
}

pub(super) fn name(sight: &Sight, pokemon: &PokemonRef) -> String {
    let it = sight.table.sides[pokemon.seat].pokemon(&pokemon.id);
    let name = it.map_or_else(|| pokemon.id.to_string(), |it| label(sight, it));
    let last = sight.table.resolving.as_ref().and_then(|play| play.events.last());
    let is_own = last == Some(&Event::Asked { seat: pokemon.seat });
    if is_own { name } else { format!("Opposing {name}") }
}

fn at_least_one(count: Span) -> Span {
    Span::new(count.least.max(1), count.most)
}

fn limits(count: Span) -> (u16, u16) {
    let limit = |number: i32| number.clamp(0, MOST_DAMAGE.into()).try_into().unwrap_or(0);
    (limit(count.least), limit(count.most))
}

fn amount(within: Span) -> InputKind {
    let (min, max) = limits(within);
    number(min, max)
}
