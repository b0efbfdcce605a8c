//! The Pokémon Trading Card Game, under the Diamond & Pearl rules and under today's.
//!
//! This crate is a part of the `matchbook` program. Its items are public for that program alone,
//! and are no API.

#![doc(hidden)]

mod action;
mod as_seen;
mod bot;
#[cfg(test)]
mod corpus;
mod decide;
mod deck_list;
mod deck_rules;
mod demo;
mod describe;
mod effect;
mod energy;
mod event;
mod evolution_lines;
mod evolve;
pub mod facts;
mod history;
mod hp;
mod in_force;
mod legality;
pub mod live_log;
mod names;
mod options;
mod printed;
mod prompt;
mod rules;
mod sightings;
mod table;
mod tcg_data;
mod terms;
#[cfg(test)]
mod tests;
pub mod text;
mod version;
mod view;

use std::ops::RangeInclusive;

use chrono::NaiveDate;
use serde_json::{Value, json};

pub use action::{Action, Answer, PokemonResync, Resync, SideResync, Strike};
pub use effect::{Effect, Lasts, Modifier};
pub use event::{Event, Secret};
pub use facts::{Facts, Kind};
pub use options::{Edition, Options};
pub use table::{InPlay, Side, Table};
pub use terms::{Attachment, Condition, PokemonId, PokemonRef, Step, Target, TrainerKind, Zone};

use matchbook_core::{
    Card, CardText, Cards, CardsRead, Catalogue, Choice, Decision, DeckList, DeckProblem, File,
    Game, GameRecord, Legality, Narrator, PerSeat, Profile, Progress, Prompt, ReadError, Rule,
    Rules, Ruleset, Seat, Setup, Sight, Sighting, Tally, Verdict,
};

pub static RULESETS: [&dyn Ruleset; 2] = [&DP, &STANDARD];

pub static DP: Rules<Pokemon> =
    Rules::new("pokemon-dp", "Pokémon TCG, Diamond & Pearl", version::CURRENT, Edition::Dp);

pub static STANDARD: Rules<Pokemon> =
    Rules::new("pokemon-standard", "Pokémon TCG, Standard", version::CURRENT, Edition::Standard);

#[derive(Debug)]
pub struct Pokemon;

impl From<Action> for matchbook_core::Action<Pokemon> {
    fn from(action: Action) -> Self {
        Self::Play(action)
    }
}

impl Game for Pokemon {
    const NAME: &'static str = "pokemon";
    const SEATS: RangeInclusive<u8> = 2..=2;
    const DECK_LISTS: bool = true;
    const RULES: &'static [Rule] = rules::ALL;
    const ENDINGS: &'static [&'static str] = &["prizes", "no_pokemon", "deck_out"];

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

    fn settle(edition: Edition, _seats: u8, options: Options) -> Result<Options, String> {
        if !(1..=6).contains(&options.prizes) {
            return Err("`prizes` is a number from 1 to 6".to_owned());
        }
        options.legality.as_ref().map_or(Ok(()), legality::Overrides::check)?;
        Ok(Options {
            fossils_at_setup: Some(options.fossils_start(edition)),
            tiebreak: Some(options.tiebreak(edition)),
            ..options
        })
    }

    fn new_table(
        setup: &Setup<Self>,
        deck_sizes: &PerSeat<Option<u16>>,
        earlier: &[GameRecord],
    ) -> Table {
        let deck_size = |seat: Seat| deck_sizes[seat].unwrap_or(table::DECK_SIZE);
        let table =
            Table::new(deck_size, setup.options.prizes, version::most_piles_in_a_cut(setup));
        let table = Table { reads_text: setup.options.reads_text(), ..table };
        let is_extra = earlier.len() >= setup.best_of.into();
        match earlier.last() {
            _ if is_extra && version::extra_game_is_a_tiebreaker(setup) => {
                Table { tiebreak: true, by_lead: true, ..table }
            }
            Some(last) => Table { chooser: last.winner.map(Seat::opponent), ..table },
            None => {
                let chooser = version::seed_that_chooses(setup);
                Table { chooser, seed_chooses: chooser.is_some(), ..table }
            }
        }
    }

    fn actor(_table: &Table, action: &Action) -> Option<Seat> {
        action.seat()
    }

    fn decide(decision: &mut Decision<Self>, action: &Action) -> Verdict {
        decide::decide(decision, action)
    }

    fn repair(decision: &mut Decision<Self>, effect: &Effect) -> Verdict {
        decide::repair(decision, effect)
    }

    fn prize_penalty(decision: &mut Decision<Self>, offenders: &[Seat], prizes: i8) -> Verdict {
        decide::prize_penalty(decision, offenders, prizes);
        Ok(())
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
        let turns = table.earlier_turns.saturating_add(table.turn.into());
        Progress { first: table.first_of_all.or(table.first), turns }
    }

    fn tally(event: &Event, tallies: &mut PerSeat<Tally>) {
        match *event {
            Event::Mulligan { seat, .. } => tallies[seat].mulligans += 1,
            Event::Tossed { seat, result, .. } => tallies[seat.opponent()].flip(result),
            Event::Flipped { seat, result, .. } => tallies[seat].flip(result),
            _ => {}
        }
    }

    fn sightings(table: &Table, event: &Event) -> Vec<Sighting> {
        sightings::sightings(table, event)
    }

    fn profile(card: &Card<Facts>) -> Profile {
        sightings::profile(card)
    }

    fn archetypes(edition: Edition) -> &'static str {
        match edition {
            Edition::Dp => include_str!("archetypes/dp.json"),
            Edition::Standard => include_str!("archetypes/standard.json"),
        }
    }

    fn hand_size(table: &Table, seat: Seat) -> u16 {
        table.sides[seat].hand.count()
    }

    fn lead(table: &Table, seat: Seat) -> u8 {
        if table.step == Step::SetUp {
            return 0;
        }
        let all = u16::from(table.prize_count.max(1));
        let taken = all.saturating_sub(table.sides[seat].prizes_needed());
        u8::try_from(taken * 100 / all).unwrap_or(100)
    }

    fn prizes_left(table: &Table, seat: Seat) -> Option<u16> {
        let side = &table.sides[seat];
        (table.step != Step::SetUp).then(|| side.prizes_needed().saturating_sub(side.prizes_due()))
    }

    fn census(table: &Table) -> Vec<u32> {
        table.sides.iter().map(|side| side.total().into()).collect()
    }

    fn read_deck(
        bytes: &[u8],
        catalogue: &Catalogue<Facts>,
    ) -> Result<(DeckList<Facts>, Vec<DeckProblem>), ReadError> {
        deck_list::read_deck(bytes, catalogue)
    }

    fn check_deck(_: Edition, _: &Options, deck: &DeckList<Facts>) -> Vec<DeckProblem> {
        deck_rules::check_deck(deck)
    }

    fn check_legality(
        edition: Edition,
        options: &Options,
        list: &[u8],
        catalogue: &Catalogue<Facts>,
        on: NaiveDate,
    ) -> Legality {
        legality::check(edition, options, list, catalogue, on)
    }

    fn texts(card: &Card<Facts>) -> Vec<CardText> {
        let texts = text::printed(card).into_iter().map(|it| CardText {
            name: it.name.to_owned(),
            text: it.text.to_owned(),
            reading: (*it.program).as_ref().ok().map(|program| text::reading(card, program)),
        });
        texts.collect()
    }

    fn set_of(card: &Card<Facts>) -> Option<String> {
        card.id().as_str().rsplit_once('-').map(|(set, _)| set.to_owned())
    }

    fn read_cards(files: &[File]) -> Result<CardsRead<Facts>, ReadError> {
        Ok(tcg_data::read_cards(files))
    }

    fn demo_cards() -> Vec<Card<Facts>> {
        demo::cards()
    }

    fn demo_decks(edition: Edition) -> Vec<&'static str> {
        match edition {
            Edition::Dp => demo::DP_DECKS.into(),
            Edition::Standard => demo::STANDARD_DECKS.into(),
        }
    }

    fn examples() -> Vec<Value> {
        vec![
            json!({"type": "draw_hand", "seat": 0, "cut": 2}),
            json!({"type": "place", "seat": 0, "active": "Cindrel", "bench": ["Fluffin"]}),
            json!({"type": "toss", "seat": 0, "call": "heads", "result": "heads"}),
            json!({"type": "draw", "seat": 0}),
            json!({"type": "attach_energy", "seat": 0, "card": "Fire Energy"}),
            json!({"type": "attack", "seat": 0, "name": "Singe", "flips": ["heads"],
                "effects": [{"type": "condition", "seat": 1, "condition": "burned"}]}),
        ]
    }
}
