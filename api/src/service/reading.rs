//! What a caller may read of a match: whose knowledge, and up to which event.

use std::ops::RangeInclusive;

use chrono::TimeDelta;
use matchbook_domain::{EventView, Log, Reader, ReplayError, Role, Stored, Viewer};
use uuid::Uuid;

use super::looks::Manner;
use super::{Service, apart, give_way, now};
use crate::access::{Caller, Grant, Visibility};
use crate::problem::{FORBIDDEN, INVALID_REQUEST, Problem, Result};
use crate::store::matches::MatchHeader;
use crate::store::{notes, streams};

/// The view `public_decks` waits equally long.
const DELAY: TimeDelta = TimeDelta::minutes(15);

/// Permission to read a match as one viewer. Every route that shows moves starts from one.
pub struct Reading {
    pub header: MatchHeader,
    pub viewer: Viewer,
    /// The last event that may be shown. The opening event always may.
    pub horizon: u32,
    /// Whether the reader has no part in the match, so that play comes before them.
    pub is_onlooker: bool,
}

impl Reading {
    /// What sentences call each seat.
    pub fn names(&self) -> Vec<String> {
        self.header.names()
    }
}

impl Service {
    /// With no `asked` viewer, the caller sees the most that they may.
    pub async fn reading(
        &self,
        caller: Caller,
        id: Uuid,
        asked: Option<Viewer>,
    ) -> Result<Reading> {
        self.read(caller, id, asked, Manner::Once).await
    }

    /// The same for a live stream, which asks again whenever it wakes.
    pub(super) async fn following(
        &self,
        caller: Caller,
        id: Uuid,
        asked: Option<Viewer>,
    ) -> Result<Reading> {
        self.read(caller, id, asked, Manner::Following).await
    }

    async fn read(
        &self,
        caller: Caller,
        id: Uuid,
        asked: Option<Viewer>,
        manner: Manner,
    ) -> Result<Reading> {
        let header = self.match_header(id).await?.shown_to(caller);
        let grant = caller.within(header.scope());
        let horizon = match caller.sees_moves(header.scope()) {
            true => header.head.seq,
            false => self.public_horizon(&header).await?,
        };
        let viewer = self.viewer(caller, grant, &header, asked).await?;
        self.log_look(grant, &header, viewer, manner).await?;
        Ok(Reading { header, viewer, horizon, is_onlooker: grant.is_none() })
    }

    async fn viewer(
        &self,
        caller: Caller,
        grant: Option<Grant>,
        header: &MatchHeader,
        asked: Option<Viewer>,
    ) -> Result<Viewer> {
        let own = grant.map_or(Viewer::Public, |grant| grant.viewer());
        let is_released = async || Ok(self.load(header, Viewer::Public).await?.is_released());
        let is_released: Result<bool> = match asked {
            None if own == Viewer::Public => is_released().await,
            Some(Viewer::Released) => is_released().await,
            _ => Ok(false),
        };
        match asked {
            _ if is_released? => Ok(Viewer::Released),
            None => Ok(own),
            Some(Viewer::Seat(seat)) if seat.index() >= header.seats.len() => {
                Err(INVALID_REQUEST.because(format!("`viewer`: there is no seat {}.", seat.0)))
            }
            Some(asked) if asked == own || asked == Viewer::Public => Ok(asked),
            Some(asked) if grant.is_some_and(|grant| grant.role >= Role::Judge) => Ok(asked),
            Some(asked) => {
                caller.grant()?;
                Err(FORBIDDEN.because(format!("This token may not see the match as {asked}.")))
            }
        }
    }

    async fn public_horizon(&self, header: &MatchHeader) -> Result<u32> {
        let is_over = async || match header.tournament {
            Some(id) => self.listing(id).await.map(|listing| listing.is_finished),
            None => Ok(header.summary.as_ref().is_some_and(|summary| summary.result.is_some())),
        };
        Ok(match header.visibility {
            Visibility::Live => header.head.seq,
            Visibility::AfterEvent if is_over().await? => header.head.seq,
            Visibility::AfterEvent | Visibility::Never => 1,
            Visibility::Delayed => {
                let fresh = streams::first_after(&self.pool, header.id, now() - DELAY).await?;
                fresh.map_or(header.head.seq, |seq| (seq - 1).clamp(1, header.head.seq))
            }
        })
    }

    /// Runs `look` on the match's log up to the horizon.
    pub async fn study<T: Send + 'static>(
        &self,
        reading: &Reading,
        look: impl FnOnce(Log, &Reader) -> Result<T, ReplayError> + Send + 'static,
    ) -> Result<T> {
        let reader = self.reader(reading).await?;
        self.with_log(reading, reading.horizon, move |log| look(log, &reader)).await
    }

    /// As [`Self::with_events`], for the log up to `last`.
    pub(super) async fn with_log<T: Send + 'static>(
        &self,
        reading: &Reading,
        last: u32,
        work: impl FnOnce(Log) -> Result<T, ReplayError> + Send + 'static,
    ) -> Result<T> {
        let (ruleset, stream) = (reading.header.ruleset, reading.header.id);
        let work = move |events: Vec<_>| Ok(work(Log { ruleset, stream, events: &events })?);
        self.with_events(reading, 1..=last, work).await
    }

    /// Reads events and works on them, both off the threads that serve requests. Onlookers take
    /// turns, so that however many ask, they leave a core to play.
    pub(super) async fn with_events<T: Send + 'static>(
        &self,
        reading: &Reading,
        range: RangeInclusive<u32>,
        work: impl FnOnce(Vec<Stored>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let mut turn = None;
        if reading.is_onlooker && *range.end() > 1 {
            turn = Some(self.onlookers.clone().acquire_owned().await.map_err(Problem::internal)?);
            give_way().await;
        }
        let (pool, stream) = (self.pool.clone(), reading.header.id);
        apart(move || async move {
            let (events, _turn) = (streams::events(&pool, stream, range).await?, turn);
            work(events)
        })
        .await
    }

    async fn reader(&self, reading: &Reading) -> Result<Reader> {
        let notes = notes::of(&self.pool, reading.header.id).await?;
        Ok(Reader { viewer: reading.viewer, names: reading.names(), notes })
    }

    pub(super) async fn add_reasons(
        &self,
        reading: &Reading,
        events: &mut [EventView],
    ) -> Result<()> {
        if events.iter().any(|event| event.note().is_some()) {
            self.reader(reading).await?.add_reasons(events);
        }
        Ok(())
    }
}
