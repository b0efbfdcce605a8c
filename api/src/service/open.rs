//! Opens matches.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use matchbook_domain::notation::{self, Heading};
use matchbook_domain::{Decided, Digest, Head, Opening, Ruleset};
use sqlx::PgConnection;
use uuid::Uuid;

use super::{Service, blocking, now, outliving, sender};
use crate::access::{Grant, Visibility};
use crate::problem::{INVALID_REQUEST, Result, UNAUTHENTICATED, UNKNOWN_REFERENCE};
use crate::store::bindings::{self, Binding};
use crate::store::idempotency::Key;
use crate::store::matches::{self, NewMatch};
use crate::store::streams::{self, Append};
use crate::store::{self, histories, penalties_and_calls, players};

pub enum NewSeat {
    /// A new player. Names are not unique, so none is looked up.
    Named(String),
    Player(Uuid),
}

/// A request to open a match outside any tournament.
pub struct MatchRequest {
    pub ruleset: &'static dyn Ruleset,
    pub opening: Opening,
    pub seats: Vec<NewSeat>,
    pub decks: Vec<Option<String>>,
    pub opened_at: Option<DateTime<Utc>>,
    pub catalogue: Option<Digest>,
    pub visibility: Visibility,
    /// Plays in notation, which are stored with the opening or not at all.
    pub plays: Option<String>,
    pub key: Option<Key>,
}

impl Service {
    /// Opens a match, and gives its id.
    pub async fn open(self: Arc<Self>, grant: Grant, sent: MatchRequest) -> Result<Uuid> {
        outliving(async move {
            if let Some(used) = self.earlier(grant, sent.key.as_ref()).await? {
                return Ok(used.stream);
            }
            if let Some(id) = self.try_open(grant, &sent).await? {
                return Ok(id);
            }
            let used = self.earlier(grant, sent.key.as_ref()).await?;
            Ok(used.ok_or_else(|| UNAUTHENTICATED.because("The token has been revoked."))?.stream)
        })
        .await
    }

    async fn try_open(&self, grant: Grant, sent: &MatchRequest) -> Result<Option<Uuid>> {
        let (id, at) = (Uuid::now_v7(), now());
        let catalogue = self.catalogue(sent.ruleset, sent.catalogue).await?;
        let entropy = &mut rand::rng();
        let mut open = |binding| {
            let opening = Opening { binding, ..sent.opening.clone() };
            sent.ruleset.open(id, &opening, &mut sender(grant, at, &*catalogue, entropy))
        };
        // A trial, so that bad settings are refused before any player is added.
        open(None)?;

        let mut transaction = store::begin(&self.pool).await?;
        let new = NewMatch {
            id,
            ruleset: sent.ruleset.id(),
            opened_at: sent.opened_at.unwrap_or(at),
            tournament: None,
            visibility: sent.visibility,
            players: seat_players(&mut transaction, &sent.seats).await?,
            decks: sent.decks.clone(),
            other_game: None,
        };
        let binding = Binding::of_match(&new)?;
        let mut outcome = open(Some(binding.digest))?;
        if let Some(plays) = sent.plays.clone() {
            let players = Heading::read(&plays)?.players.into_iter().map(|it| it.name);
            let players: Vec<_> = players.collect();
            outcome = blocking(move || {
                let entropy = &mut rand::rng();
                let sender = &mut sender(grant, at, &*catalogue, entropy);
                let mut played = notation::record(&*outcome.after, &plays, &players, sender)?;
                played.stored.splice(0..0, outcome.stored);
                Ok(played)
            })
            .await?;
        }
        let opened = Opened { new, binding, outcome, key: sent.key.clone() };
        if !store_matches(&mut transaction, vec![opened], grant).await? {
            return Ok(None);
        }
        store::commit(transaction).await?;
        Ok(Some(id))
    }
}

/// A new match with its first events, before it is stored.
pub(super) struct Opened {
    pub new: NewMatch,
    pub binding: Binding,
    pub outcome: Decided,
    pub key: Option<Key>,
}

/// False if the token is revoked or a key used.
pub(super) async fn store_matches(
    db: &mut PgConnection,
    opened: Vec<Opened>,
    grant: Grant,
) -> Result<bool> {
    bindings::insert(db, &Vec::from_iter(opened.iter().map(|it| &it.binding))).await?;
    matches::create(db, &Vec::from_iter(opened.iter().map(|it| &it.new))).await?;
    let (mut appends, mut summaries, mut for_judges) = (Vec::new(), Vec::new(), Vec::new());
    for Opened { new: NewMatch { id, .. }, outcome, key, .. } in opened {
        let (Decided { after, stored, events }, from) = (outcome, Head::genesis(id));
        appends.push(Append { stream: id, from, events: stored, at: now(), token: grant.id, key });
        summaries.push((id, after.head().seq, after.summary()));
        if penalties_and_calls::is_changed_by(&events) {
            for_judges.push((after.ruleset(), id));
        }
    }
    if !streams::append_all(&mut *db, &Vec::from_iter(&appends)).await? {
        return Ok(false);
    }
    histories::project_new(db, &summaries).await?;
    for (ruleset, id) in for_judges {
        penalties_and_calls::project(db, ruleset, id).await?;
    }
    Ok(true)
}

async fn seat_players(db: &mut PgConnection, seats: &[NewSeat]) -> Result<Vec<Option<Uuid>>> {
    let known = seats.iter().filter_map(|seat| match seat {
        NewSeat::Named(_) => None,
        NewSeat::Player(id) => Some(*id),
    });
    let known: Vec<_> = known.collect();
    players::hold(db, &known).await?;
    let mut seated = Vec::new();
    for seat in seats {
        let player = match seat {
            NewSeat::Named(name) => players::create(&mut *db, name, None, None).await?,
            NewSeat::Player(id) => (players::find(&mut *db, *id).await?)
                .ok_or_else(|| UNKNOWN_REFERENCE.because(format!("There is no player {id}.")))?,
        };
        if seated.contains(&Some(player.id)) {
            return Err(INVALID_REQUEST.because("`seats`: one player cannot take two seats."));
        }
        seated.push(Some(player.id));
    }
    Ok(seated)
}
