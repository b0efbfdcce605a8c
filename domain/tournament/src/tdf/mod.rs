//! The `.tdf` file of Pokémon's Tournament Operations Manager (TOM), at any stage of an event.

mod players;
mod rounds;
#[cfg(test)]
mod tests;
mod xml;

use std::ops::RangeInclusive;

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::players::Player;
use self::players::Roster;
pub use self::rounds::{Pod, Round, Table, TableOutcome};
use matchbook_core::{Digest, ReadError, text};

use self::xml::Element;
use crate::{Division, Structure};

const FINALISED: u8 = 5;
const TIME: &str = "%m/%d/%Y %H:%M:%S";
const YEARS: RangeInclusive<i32> = 1900..=2200;
const MAX_NAME: usize = 120;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tdf {
    /// The sanctioning id, which a casual event lacks.
    pub id: Option<String>,
    pub name: String,
    pub date: NaiveDate,
    /// Such as `pokemon-video-game`. `None` for the card game.
    pub other_game: Option<String>,
    pub structure: Structure,
    pub round_minutes: Option<u16>,
    pub cut_minutes: Option<u16>,
    pub is_finalised: bool,
    /// Once play has begun, only those who are in a pod. Tables name them by index.
    pub players: Vec<Player>,
    pub pods: Vec<Pod>,
    pub save: Save,
    organiser: String,
}

/// How far an event had come when TOM saved it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = TomSave)]
pub struct Save {
    /// The time of its last pairing, result or drop. TOM gives no zone, so UTC stands in.
    pub latest: Option<DateTime<Utc>>,
    /// How many tables have a result.
    pub results: usize,
}

impl Save {
    fn read(root: &Element, pods: &[Pod]) -> Self {
        let dated = ["pods/pod/rounds/round/matches/match", "players/player/dropped"];
        let times = dated.iter().flat_map(|path| root.all(path)).filter_map(|element| {
            let time = NaiveDateTime::parse_from_str(element.field("timestamp")?, TIME).ok();
            time.filter(|time| YEARS.contains(&time.year()))
        });
        let tables = pods.iter().flat_map(|pod| &pod.rounds).flat_map(|round| &round.tables);
        Self {
            latest: times.max().map(|time| time.and_utc()),
            results: tables.filter(|table| table.outcome.is_some()).count(),
        }
    }

    /// Compares two saves of the same round: by their times if those differ, or else by results.
    pub(crate) fn is_before(self, other: Self) -> bool {
        match self.latest.zip(other.latest) {
            Some((own, others)) if own != others => own < others,
            _ => self.results < other.results,
        }
    }
}

impl Tdf {
    pub fn parse(bytes: &[u8]) -> Result<Self, ReadError> {
        let root = xml::parse(&text::decode(bytes)?)?;
        if root.name != "tournament" {
            return Err(root.fault("is not the <tournament> that a TOM file starts with"));
        }
        let data = root.child("data").ok_or_else(|| root.fault("has no <data>"))?;
        let date = day(data, "startdate")?.ok_or_else(|| data.fault("has no startdate"))?;
        if date.year() < 1996 {
            return Err(data.unreadable("startdate", "a date since the game's release"));
        }
        let mut roster = Roster::read(&root, date)?;
        let pods = rounds::read(&root, &mut roster)?;
        let minutes = |name| Ok(data.number(name)?.filter(|&minutes| minutes > 0));
        let organiser = data.child("organizer").and_then(|organiser| organiser.field("@popid"));
        let has_cut = root.number::<u8>("@type")? == Some(3);
        Ok(Self {
            id: data.field("id").map(tidy),
            name: data.field("name").map(tidy).unwrap_or_else(|| format!("Tournament of {date}")),
            date,
            other_game: other_game(&root)?,
            structure: if has_cut { Structure::Cup } else { Structure::Challenge },
            round_minutes: minutes("roundtime")?,
            cut_minutes: minutes("finalsroundtime")?,
            is_finalised: root.required_number::<u8>("@stage")? == FINALISED,
            players: roster.finish(&root, date)?,
            save: Save::read(&root, &pods),
            pods,
            organiser: organiser.unwrap_or_default().to_owned(),
        })
    }

    /// Two hashes that identify the event: of its sanctioning id, if it has one, and of its name,
    /// date and organiser.
    pub fn keys(&self) -> (Option<Digest>, Digest) {
        let Self { id, name, date, other_game, organiser, .. } = self;
        let key = |parts: serde_json::Value| Digest::of(parts.to_string().as_bytes());
        let sanctioned = id.as_ref().map(|id| key(serde_json::json!([id, other_game])));
        (sanctioned, key(serde_json::json!([name, date, organiser, other_game])))
    }
}

fn other_game(root: &Element) -> Result<Option<String>, ReadError> {
    let is_plain = |kind: &str| {
        kind.len() <= 40 && kind.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    match root.field("@gametype") {
        None | Some("TRADING_CARD_GAME") => Ok(None),
        Some(kind) if is_plain(kind) => {
            let kind = kind.to_ascii_lowercase().replace('_', "-");
            Ok(Some(format!("pokemon-{}", kind.trim_start_matches("pokemon-"))))
        }
        Some(_) => Err(root.unreadable("@gametype", "a game type")),
    }
}

/// The divisions of a pod, or of a table of standings.
fn divisions(pod: &Element) -> Result<&'static [Division], ReadError> {
    Ok(match pod.required_number::<u8>("@category")? {
        0 => &Division::ALL[..1],
        1 => &Division::ALL[1..2],
        2 => &Division::ALL[2..],
        8 => &Division::ALL[..2],
        9 => &Division::ALL[1..],
        10 => &Division::ALL,
        _ => return Err(pod.unreadable("@category", "one of 0, 1, 2, 8, 9 and 10")),
    })
}

/// TOM writes the month first in every locale.
fn day(element: &Element, name: &str) -> Result<Option<NaiveDate>, ReadError> {
    let Some(text) = element.field(name) else { return Ok(None) };
    let text = text.split_whitespace().next().unwrap_or_default();
    let read = |format| NaiveDate::parse_from_str(text, format).ok();
    let day = read("%m/%d/%Y").or_else(|| read("%Y-%m-%d"));
    let day = day.filter(|day| YEARS.contains(&day.year()));
    day.map(Some).ok_or_else(|| element.unreadable(name, "a date as MM/DD/YYYY"))
}

/// Puts the text on one line, and shortens it to the longest name that the service takes.
fn tidy(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    line.chars().take(MAX_NAME).collect()
}
