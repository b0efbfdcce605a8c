//! The Star Wars Trading Card Game, under the rules of 2002 and of 2005.
//!
//! This crate is a part of the `matchbook` program. Its items are public for that program alone,
//! and are no API.

#![doc(hidden)]

mod action;
mod as_seen;
mod bot;
mod decide;
mod deck_rules;
mod describe;
mod effect;
mod event;
mod evolve;
pub mod facts;
mod interpret;
mod lackey;
mod options;
mod pending;
mod prompt;
mod resync;
mod rules;
mod sightings;
mod stats;
mod table;
mod terms;
#[cfg(test)]
mod tests;
mod text;
mod view;

use std::ops::RangeInclusive;

use serde_json::{Value, json};

pub use action::Action;
pub use effect::Effect;
pub use event::{Event, Secret};
pub use options::{Edition, Options, TextUse};
pub use resync::Resync;
pub use table::{InPlay, Table};
pub use terms::{Arena, Joining, Origin, Step, UnitId, WindowKind, Zone};

use matchbook_core::{
    Card, CardText, Cards, CardsRead, Catalogue, Choice, Decision, DeckList, DeckProblem, File,
    Game, GameRecord, Narrator, PerSeat, Profile, Progress, Prompt, ReadError, Rule, Rules,
    Ruleset, Seat, Setup, Sight, Sighting, Tally, Verdict,
};

use self::facts::Facts;

pub static RULESETS: [&dyn Ruleset; 2] = [&EARLY, &LAST];

pub static EARLY: Rules<StarWars> =
    Rules::new("star-wars-2002", "Star Wars TCG, 2002", 1, Edition::Early);

pub static LAST: Rules<StarWars> =
    Rules::new("star-wars-2005", "Star Wars TCG, 2005", 1, Edition::Last);

/// Invented cards, in the layout of a real set file.
pub(crate) const DEMO_SET: &str = include_str!("demo/set.txt");

#[derive(Debug)]
pub struct StarWars;

impl Game for StarWars {
    const NAME: &'static str = "star-wars";
    const SEATS: RangeInclusive<u8> = 2..=2;
    const SIDES: &'static [&'static str] = &["dark", "light"];
    const DECK_LISTS: bool = true;
    const RULES: &'static [Rule] = rules::ALL;
    const ENDINGS: &'static [&'static str] = &["arenas"];

    type Edition = Edition;
    type Options = Options;
    type Facts = Facts;
    type Action = Action;
    type Effect = Effect;
    type Event = Event;
    type Secret = Secret;
    type Table = Table;
    type View = view::View;
    type Bot = bot::Bot;

    fn settle(_edition: Edition, seats: u8, options: Options) -> Result<Options, String> {
        let names = || options.banned.iter().chain(&options.restricted);
        if options.dark.0 >= seats {
            Err("`dark` is seat 0 or 1.".to_owned())
        } else if options.setup_points.contains(&0) {
            Err("`setup_points` are at least 1 for each seat.".to_owned())
        } else if names().count() > 500 || names().any(|name| name.len() > 120) {
            Err("`banned` and `restricted` hold at most 500 names of 120 bytes.".to_owned())
        } else {
            Ok(options)
        }
    }

    fn new_table(
        setup: &Setup<Self>,
        deck_sizes: &PerSeat<Option<u16>>,
        _earlier: &[GameRecord],
    ) -> Table {
        Table::new(setup.edition, &setup.options, |seat| {
            deck_sizes[seat].unwrap_or(table::DECK_SIZE)
        })
    }

    fn actor(table: &Table, action: &Action) -> Option<Seat> {
        action.seat(table.edition)
    }

    fn decide(decision: &mut Decision<Self>, action: &Action) -> Verdict {
        decide::decide(decision, action)
    }

    fn repair(decision: &mut Decision<Self>, effect: &Effect) -> Verdict {
        decide::repair(decision, effect)
    }

    fn evolve(table: &mut Table, event: &Event, secret: Option<&Secret>, cards: &Cards<Facts>) {
        evolve::evolve(table, event, secret, cards);
    }

    fn prompt(sight: &Sight<Self>) -> Prompt {
        prompt::prompt(sight)
    }

    fn as_seen(action: Action, events: &[Event]) -> Vec<Action> {
        as_seen::as_seen(action, events)
    }

    fn any_plays(sight: &Sight<Self>) -> Vec<Choice> {
        prompt::any_plays(sight)
    }

    fn view(sight: &Sight<Self>) -> view::View {
        view::view(sight)
    }

    fn describe(
        table: &Table,
        event: &Event,
        secret: Option<&Secret>,
        narrator: &Narrator<Facts>,
    ) -> String {
        describe::describe(table, event, secret, narrator)
    }

    fn progress(table: &Table) -> Progress {
        Progress { first: (table.turn > 0).then_some(table.dark), turns: table.turn.into() }
    }

    fn tally(event: &Event, tallies: &mut PerSeat<Tally>) {
        match event {
            Event::Exchanged { seat, cards } if !cards.is_empty() => tallies[*seat].mulligans += 1,
            Event::Rolled(pending::Roll { seat, dice, .. })
            | Event::Rerolled { seat, faces: dice, .. }
            | Event::DiceThrown { seat, dice } => {
                dice.iter().for_each(|&face| tallies[*seat].roll(face))
            }
            _ => {}
        }
    }

    fn sightings(table: &Table, event: &Event) -> Vec<Sighting> {
        sightings::sightings(table, event)
    }

    fn profile(card: &Card<Facts>) -> Profile {
        sightings::profile(card)
    }

    fn archetypes(_edition: Edition) -> &'static str {
        include_str!("archetypes.json")
    }

    fn hand_size(table: &Table, seat: Seat) -> u16 {
        table.sides[seat].pile(Zone::Hand).count()
    }

    fn lead(table: &Table, seat: Seat) -> u8 {
        let is_held = |&arena: &Arena| {
            table.turn > 0
                && table.has_unit_in(seat, arena)
                && !table.has_unit_in(seat.opponent(), arena)
        };
        Arena::ALL.into_iter().filter(is_held).take(2).map(|_| 50).sum()
    }

    fn side(table: &Table, seat: Seat) -> Option<&'static str> {
        Some(if seat == table.dark { "dark" } else { "light" })
    }

    fn census(table: &Table) -> Vec<u32> {
        Seat::all(2).map(|seat| stats::count(table.total(seat)).into()).collect()
    }

    fn read_deck(
        bytes: &[u8],
        catalogue: &Catalogue<Facts>,
    ) -> Result<(DeckList<Facts>, Vec<DeckProblem>), ReadError> {
        lackey::read_deck(bytes, catalogue)
    }

    fn check_deck(edition: Edition, options: &Options, deck: &DeckList<Facts>) -> Vec<DeckProblem> {
        deck_rules::check_deck(edition, options, deck)
    }

    fn read_cards(files: &[File]) -> Result<CardsRead<Facts>, ReadError> {
        Ok(lackey::read_cards(files))
    }

    fn texts(card: &Card<Facts>) -> Vec<CardText> {
        let texts = card.facts().map_or(&[][..], |facts| text::of(card.name(), facts));
        let listed = |text: &text::Text| CardText {
            name: card.name().to_owned(),
            text: text.printed.clone(),
            reading: text.reading(),
        };
        texts.iter().map(listed).collect()
    }

    fn set_of(card: &Card<Facts>) -> Option<String> {
        Some(card.facts()?.set.clone()).filter(|set| !set.is_empty())
    }

    fn demo_cards() -> Vec<Card<Facts>> {
        lackey::read_cards(&[("demo.txt".to_owned(), DEMO_SET.into())]).cards
    }

    fn demo_decks(edition: Edition) -> Vec<&'static str> {
        match edition {
            Edition::Early => vec![include_str!("demo/dark.txt"), include_str!("demo/light.txt")],
            Edition::Last => vec![
                concat!(include_str!("demo/dark.txt"), include_str!("demo/2005.txt")),
                concat!(include_str!("demo/light.txt"), include_str!("demo/2005.txt")),
            ],
        }
    }

    fn examples() -> Vec<Value> {
        vec![
            json!({"type": "place", "seat": 0, "card": "Dusk Fighter"}),
            json!({"type": "build_roll", "seat": 1, "face": 4}),
            json!({"type": "attack", "seat": 0, "unit": "Dusk Fighter", "target": "Dawn Fighter", "dice": [6, 4, 1]}),
            json!({"type": "pass_on"}),
        ]
    }
}
