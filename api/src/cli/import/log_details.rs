//! What `matchbook import log` is told about the games, for all its files alike.

use std::collections::BTreeMap;

use chrono::{DateTime, NaiveDate, Utc};
use clap::Args;
use serde_json::{Value, json};
use uuid::Uuid;

#[derive(Args)]
pub struct Details {
    /// When the games were played: a day such as 2026-05-01, or a time such as 2026-05-01T19:30:00Z
    #[arg(long, value_parser = date)]
    date: Option<DateTime<Utc>>,
    /// The id of the player who has a handle; may be repeated
    #[arg(long, value_name = "HANDLE=ID", value_parser = player)]
    player: Vec<(String, Uuid)>,
    /// What a handle's deck is called; may be repeated
    #[arg(long, value_name = "HANDLE=NAME", value_parser = pair)]
    deck_name: Vec<(String, String)>,
    /// Pass over a log that was imported before with other details, instead of failing
    #[arg(long)]
    skip_known: bool,
}

impl Details {
    /// What is told of each handle, in lower case.
    pub fn players(&self) -> BTreeMap<String, Value> {
        let mut players = BTreeMap::<_, Value>::new();
        for (handle, id) in &self.player {
            players.entry(handle.to_lowercase()).or_default()["player"] = json!(id);
        }
        for (handle, name) in &self.deck_name {
            players.entry(handle.to_lowercase()).or_default()["deck_name"] = json!(name);
        }
        players
    }

    /// The request's query with its `?`, or nothing.
    pub fn query(&self) -> String {
        let players = Some(self.players()).filter(|players| !players.is_empty());
        let query = form_urlencoded::Serializer::new(String::new())
            .extend_pairs(self.date.map(|date| ("opened_at", date.to_rfc3339())))
            .extend_pairs(players.map(|players| ("players", json!(players).to_string())))
            .extend_pairs(self.skip_known.then_some(("skip_known", "true")))
            .finish();
        if query.is_empty() { query } else { format!("?{query}") }
    }
}

fn date(typed: &str) -> Result<DateTime<Utc>, &'static str> {
    let Ok(day) = typed.parse::<NaiveDate>() else {
        return typed.parse().map_err(|_| "write it as 2026-05-01 or 2026-05-01T19:30:00Z");
    };
    Ok(matchbook_domain::tournament::opening_time(day, Utc::now()))
}

fn pair(typed: &str) -> Result<(String, String), &'static str> {
    let (handle, value) = typed.split_once('=').ok_or("write the handle and `=` first")?;
    Ok((handle.trim().to_owned(), value.trim().to_owned()))
}

fn player(typed: &str) -> Result<(String, Uuid), &'static str> {
    let (handle, id) = pair(typed)?;
    Ok((handle, id.parse().map_err(|_| "GET /v1/players?name=NAME gives a player's id")?))
}
