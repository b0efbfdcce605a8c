use matchbook_core::{AnyOptions, Digest, MAX_SEATS, Refusal, Verdict};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::{Division, MAX_ROUNDS, Stage, Structure};

const MAX_CUT: u16 = 256;

/// What a tournament is played under.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = TournamentSettings)]
pub struct Settings {
    pub ruleset: String,
    /// For every match.
    #[schema(value_type = Option<AnyOptions>)]
    pub options: Value,
    /// The hash of the card catalogue that every match pins.
    pub catalogue: Digest,
    pub format: Format,
    /// The most seats at a table.
    pub table_size: u8,
    /// The side that each seat plays. Empty when the game has none.
    pub sides: Vec<String>,
    pub best_of: u8,
    pub cut_best_of: u8,
    pub round_minutes: u16,
    pub cut_minutes: u16,
    /// The stages whose minutes were set. The others' minutes follow the number of games.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub minutes_set: Vec<Stage>,
    pub points: Points,
    pub structure: Structure,
    /// Swiss rounds. Null for those that `structure` suggests.
    pub rounds: Option<u8>,
    /// The size of each division's cut, or 0 for none. Null for what `structure` suggests.
    pub cut: Option<u16>,
    /// Which divisions are paired together. Null to join one of under six players to the next.
    pub pods: Option<Vec<Vec<Division>>>,
}

/// Who makes the pairings, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TournamentFormat)]
pub enum Format {
    #[default]
    Swiss,
    RoundRobin,
    /// Paired by Pokémon's Tournament Operations Manager, and imported from its file.
    Tom,
}

/// Match points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Points {
    pub win: u8,
    pub draw: u8,
    pub loss: u8,
    pub bye: u8,
}

impl Default for Points {
    fn default() -> Self {
        Self { win: 3, draw: 1, loss: 0, bye: 3 }
    }
}

impl Settings {
    /// Swiss at tables of two, with Pokémon's points and times for single games.
    pub fn new(ruleset: &str, catalogue: Digest) -> Self {
        Self {
            ruleset: ruleset.into(),
            options: Value::Null,
            catalogue,
            format: Format::Swiss,
            table_size: 2,
            sides: Vec::new(),
            best_of: 1,
            cut_best_of: 1,
            round_minutes: 30,
            cut_minutes: 30,
            minutes_set: Vec::new(),
            points: Points::default(),
            structure: Structure::Cup,
            rounds: None,
            cut: None,
            pods: None,
        }
    }

    pub fn best_of(&self, stage: Stage) -> u8 {
        if stage == Stage::Cut { self.cut_best_of } else { self.best_of }
    }

    pub fn minutes(&self, stage: Stage) -> u16 {
        if stage == Stage::Cut { self.cut_minutes } else { self.round_minutes }
    }

    /// Changes what is given. Minutes that nobody has set follow the number of games.
    pub fn set_length(&mut self, stage: Stage, best_of: Option<u8>, minutes: Option<u16>) {
        let usual = |best_of: u8| if best_of == 1 { 30 } else { 50 };
        if minutes.is_some() && !self.minutes_set.contains(&stage) {
            self.minutes_set.push(stage);
        }
        let (games, length) = match stage {
            Stage::Swiss => (&mut self.best_of, &mut self.round_minutes),
            Stage::Cut => (&mut self.cut_best_of, &mut self.cut_minutes),
        };
        // Release 0.1 kept no `minutes_set`, so an unusual length also counts as set.
        let is_set = self.minutes_set.contains(&stage) || *length != usual(*games);
        *games = best_of.unwrap_or(*games);
        *length = minutes.unwrap_or(if is_set { *length } else { usual(*games) });
    }

    pub(super) fn check(&self) -> Verdict {
        let Points { win, draw, loss, .. } = self.points;
        let most_rounds = MAX_ROUNDS - MAX_CUT.ilog2() as u8;
        let is_round_robin = self.format == Format::RoundRobin;
        let fault = if !(2..=MAX_SEATS).contains(&self.table_size) {
            format!("`table_size` is from 2 to {MAX_SEATS}.")
        } else if is_round_robin && (self.table_size > 2 || self.rounds.is_some()) {
            "A round robin has a `table_size` of 2, and its players decide its `rounds`.".into()
        } else if let Some(side) = self.sides.iter().find(|side| self.options.get(side).is_some()) {
            format!("In `options`: the pairings decide who is `{side}`.")
        } else if self.rounds.is_some_and(|rounds| !(1..=most_rounds).contains(&rounds)) {
            format!("`rounds` is from 1 to {most_rounds}.")
        } else if self.cut.is_some_and(|cut| cut == 1 || cut > MAX_CUT) {
            format!("`cut` is 0, or from 2 to {MAX_CUT}.")
        } else if self.round_minutes == 0 || self.cut_minutes == 0 {
            "`round_minutes` and `cut_minutes` are at least 1.".into()
        } else if win <= loss || !(loss..=win).contains(&draw) {
            "In `points`: a win is worth more than a loss, and a draw lies between them.".into()
        } else if self.pods.as_deref().is_some_and(|pods| !hold_each_division_once(pods)) {
            "`pods` holds each of junior, senior and masters once, and no empty pod.".into()
        } else {
            return Ok(());
        };
        Err(Refusal::malformed(fault))
    }
}

fn hold_each_division_once(pods: &[Vec<Division>]) -> bool {
    let mut divisions = pods.concat();
    divisions.sort();
    divisions == Division::ALL && pods.iter().all(|pod| !pod.is_empty())
}
