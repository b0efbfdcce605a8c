use std::collections::{HashMap, HashSet};

use chrono::{Datelike, NaiveDate};
use matchbook_core::ReadError;

use super::xml::Element;
use super::{day, divisions, tidy};
use crate::people::full_name;
use crate::{Division, MAX_ENTRANTS, Participation};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    /// The Play! Pokémon id.
    pub id: String,
    pub name: String,
    pub birth_year: Option<i16>,
    pub division: Division,
    pub is_late: bool,
    pub participation: Participation,
    /// Their rank going into the cut.
    pub seed: Option<u32>,
    /// In the file's own standings.
    pub place: Option<u32>,
}

/// The file's players, in its order, which is the last tiebreak.
pub(super) struct Roster {
    players: Vec<Player>,
    by_id: HashMap<String, usize>,
}

impl Roster {
    pub fn read(root: &Element, date: NaiveDate) -> Result<Self, ReadError> {
        let named = [
            "pods/pod/subgroups/subgroup/players/player",
            "pods/pod/rounds/round/matches/match/player",
            "pods/pod/rounds/round/matches/match/player1",
            "pods/pod/rounds/round/matches/match/player2",
            "standings/pod/player",
        ];
        let playing: HashSet<_> = named.iter().flat_map(|path| root.all(path)).map(id_of).collect();
        let has_begun = !root.all("pods/pod/rounds/round/matches/match").is_empty();
        let mut roster = Self { players: Vec::new(), by_id: HashMap::new() };
        for element in root.all("players/player") {
            if has_begun && !playing.contains(&id_of(element)) {
                continue;
            }
            let player = player(element, date)?;
            if roster.by_id.insert(player.id.clone(), roster.players.len()).is_some() {
                return Err(element.fault(&format!("repeats the id {}", player.id)));
            }
            if roster.players.len() == MAX_ENTRANTS {
                return Err(element.fault(&format!("is past the limit of {MAX_ENTRANTS} players")));
            }
            roster.players.push(player);
        }
        Ok(roster)
    }

    pub fn find(&self, element: &Element) -> Result<usize, ReadError> {
        let id = id_of(element).ok_or_else(|| element.fault("has no id"))?;
        let unknown =
            || element.fault(&format!("names {}, who is not among the players", tidy(id)));
        self.by_id.get(id).copied().ok_or_else(unknown)
    }

    /// Moves a player into the nearest of these divisions, if their birth year gave another.
    pub fn join(&mut self, player: usize, divisions: &[Division]) {
        let division = &mut self.players[player].division;
        if let (Some(&youngest), Some(&oldest)) = (divisions.first(), divisions.last()) {
            *division = (*division).clamp(youngest, oldest);
        }
    }

    /// Reads the places. Where the standings give a player's division, it replaces any other.
    pub fn finish(mut self, root: &Element, date: NaiveDate) -> Result<Vec<Player>, ReadError> {
        for table in root.all("standings/pod") {
            for row in table.all("player") {
                let player = self.find(row)?;
                self.join(player, divisions(table)?);
                if table.field("@type") != Some("dnf") {
                    self.players[player].place = row.number("@place")?;
                }
            }
        }
        // The birth year is what masks a child's name, and a file may lack it or hold a placeholder.
        for player in &mut self.players {
            let earliest = player.division.earliest_birth_year(date);
            player.birth_year = player.birth_year.max(earliest.and_then(|it| it.try_into().ok()));
        }
        Ok(self.players)
    }
}

/// Standings say `id`, and everything else `userid`.
fn id_of(element: &Element) -> Option<&str> {
    element.field("@userid").or(element.field("@id"))
}

fn player(element: &Element, date: NaiveDate) -> Result<Player, ReadError> {
    let id = element.required("@userid")?;
    if id != tidy(id) {
        return Err(element.unreadable("@userid", "an id"));
    }
    let [given, surname] =
        ["firstname", "lastname"].map(|name| element.field(name).unwrap_or_default());
    let name = tidy(&full_name(given, surname));
    if name.is_empty() {
        return Err(element.fault("has no name"));
    }
    let born = day(element, "birthdate")?.map(|day| day.year());
    let participation = match element.child("dropped") {
        None => Participation::Active,
        Some(dropped) => {
            let after_round = dropped.number::<i8>("round")?.unwrap_or(0).max(0).cast_unsigned();
            match dropped.number::<u8>("status")? {
                Some(0) => Participation::Active,
                Some(2) => Participation::Disqualified { after_round },
                _ => Participation::Dropped { after_round },
            }
        }
    };
    Ok(Player {
        id: id.to_owned(),
        name,
        birth_year: born.and_then(|year| year.try_into().ok()),
        division: born.map_or(Division::Masters, |year| Division::of(year, date)),
        is_late: element.child("late").is_some() && element.field("late") != Some("false"),
        participation,
        seed: element.number("seed")?,
        place: None,
    })
}
