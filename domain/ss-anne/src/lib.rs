//! The Pokémon S.S. Anne board game, for two to six seats.
//!
//! This crate is a part of the `matchbook` program. Its items are public for that program alone,
//! and are no API.

#![doc(hidden)]

mod action;
mod battle;
mod bot;
mod components;
mod decide;
mod describe;
mod effect;
mod event;
mod evolve;
mod options;
mod prompt;
mod rules;
mod table;
#[cfg(test)]
mod tests;
mod view;

use std::ops::RangeInclusive;

use matchbook_core::{
    Card, Cards, CardsRead, Catalogue, Choice, Decision, File, Game, GameRecord, Manner, Narrator,
    PerSeat, Progress, Prompt, ReadError, Rule, Rules, Ruleset, Seat, Setup, Sight, Sighting,
    Tally, Verdict,
};
use serde_json::{Value, json};

use self::action::Action;
use self::components::ComponentSet;
use self::effect::Effect;
use self::event::{Event, Secret};
use self::options::Options;
use self::table::Table;

pub static RULESETS: [&dyn Ruleset; 1] = [&SS_ANNE];

pub static SS_ANNE: Rules<SsAnne> = Rules::new("ss-anne", "Pokémon S.S. Anne board game", 1, ());

const GARY_BEATEN: &str = "gary_beaten";

#[derive(Debug)]
pub struct SsAnne;

impl Game for SsAnne {
    const NAME: &'static str = "ss-anne";
    const SEATS: RangeInclusive<u8> = 2..=6;
    const RULES: &'static [Rule] = rules::ALL;
    const ENDINGS: &'static [&'static str] = &[GARY_BEATEN];

    type Edition = ();
    type Options = Options;
    /// Each entry in this game's catalogue is a whole component set, not one card.
    type Facts = ComponentSet;
    type Action = Action;
    type Effect = Effect;
    type Event = Event;
    type Secret = Secret;
    type Table = Table;
    type View = view::View;
    type Bot = bot::Bot;

    fn pin(options: Options, seats: u8, sets: &Catalogue<ComponentSet>) -> Result<Options, String> {
        options.pinned(seats, sets)
    }

    fn new_table(setup: &Setup<Self>, _: &PerSeat<Option<u16>>, _: &[GameRecord]) -> Table {
        Table::new(setup.seats, &setup.options)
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

    fn withdraw(decision: &mut Decision<Self>, seat: Seat) -> Verdict {
        decide::withdraw(decision, seat);
        Ok(())
    }

    fn evolve(table: &mut Table, event: &Event, secret: Option<&Secret>, _: &Cards<ComponentSet>) {
        evolve::evolve(table, event, secret);
    }

    fn prompt(sight: &Sight<Self>) -> Prompt {
        prompt::prompt(sight.table)
    }

    fn as_seen(mut action: Action, events: &[Event]) -> Vec<Action> {
        for event in events {
            if let (Action::DrawTrainers(draw), Event::TrainersDrawn { count, .. }) =
                (&mut action, event)
            {
                (draw.count, draw.cards) = (Some(*count), Vec::new());
            }
        }
        vec![action]
    }

    fn any_plays(sight: &Sight<Self>) -> Vec<Choice> {
        prompt::any_plays(sight.table)
    }

    fn view(sight: &Sight<Self>) -> view::View {
        view::view(sight.table)
    }

    fn describe(
        table: &Table,
        event: &Event,
        secret: Option<&Secret>,
        narrator: &Narrator<ComponentSet>,
    ) -> String {
        describe::describe(table, event, secret, narrator)
    }

    fn progress(table: &Table) -> Progress {
        Progress { first: table.first, turns: table.turn.into() }
    }

    fn tally(event: &Event, tallies: &mut PerSeat<Tally>) {
        if let Event::Rolled { seat, red, white, ordinary: true } = *event {
            tallies[seat].roll(red);
            tallies[seat].roll(white);
        }
    }

    fn sightings(table: &Table, event: &Event) -> Vec<Sighting> {
        let Event::TrainerPlayed { seat, card, .. } = event else { return Vec::new() };
        // A battle card can be played in another's turn, so the turn is the round of the table.
        let turn = table.turn.div_ceil(table::count(table.players.len())).into();
        vec![Sighting { seat: *seat, card: card.clone(), manner: Manner::Played, turn }]
    }

    fn hand_size(table: &Table, seat: Seat) -> u16 {
        table.players[seat].hand.count()
    }

    fn lead(table: &Table, seat: Seat) -> u8 {
        let player = &table.players[seat];
        match table.cabin() {
            Some(cabin) if !player.withdrawn => {
                let share = u32::from(player.space) * 100 / u32::from(cabin.max(1));
                u8::try_from(share.min(100)).unwrap_or(100)
            }
            _ => 0,
        }
    }

    fn census(table: &Table) -> Vec<u32> {
        table.census()
    }

    fn read_cards(files: &[File]) -> Result<CardsRead<ComponentSet>, ReadError> {
        components::read_sets(files)
    }

    fn demo_cards() -> Vec<Card<ComponentSet>> {
        vec![ComponentSet::demo().clone().into_entry()]
    }

    fn examples() -> Vec<Value> {
        vec![
            json!({"type": "draw_minis", "seat": 0, "cards": ["Bilgerat", "Gullet", "Anchorn"]}),
            json!({"type": "roll", "seat": 0, "red": 4, "white": 2}),
            json!({"type": "move", "seat": 0, "spaces": 5}),
            json!({"type": "send_out", "seat": 0, "pokemon": "Anchorn"}),
            json!({"type": "throw", "seat": 0, "balls": [2, 0, 1]}),
        ]
    }
}
