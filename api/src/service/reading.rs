//! What a caller may read of a match: whose knowledge, and up to which event.

use std::ops::RangeInclusive;

use chrono::TimeDelta;
use matchbook_domain::{EventView, Log, Match, Reader, ReplayError, Role, Viewer};
use uuid::Uuid;

use super::looks::Manner;
use super::{Service, blocking, blocking_for, now};
use crate::access::{Caller, Grant, Visibility};
use crate::problem::{FORBIDDEN, INVALID_REQUEST, Result};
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
        Ok(Reading { header, viewer, horizon })
    }

    async fn viewer(
        &self,
        caller: Caller,
        grant: Option<Grant>,
        header: &MatchHeader,
        asked: Option<Viewer>,
    ) -> Result<Viewer> {
        let own = grant.map_or(Viewer::Public, |grant| grant.viewer());
        let is_released =
            async || Ok(self.load(header, Viewer::Public, header.head.seq).await?.is_released());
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

    /// The events in `shown`, and the match at the horizon. The replay goes on to the horizon to
    /// find out which events were undone later.
    pub async fn narrate(
        &self,
        reading: &Reading,
        shown: RangeInclusive<u32>,
    ) -> Result<(Box<dyn Match>, Vec<EventView>)> {
        let Reading { header, viewer, horizon } = reading;
        let stored = streams::events(&self.pool, header.id, 1..=*horizon).await?;
        let (ruleset, id, viewer, names) = (header.ruleset, header.id, *viewer, reading.names());
        let narrate = move || Ok(ruleset.narrate(id, viewer, &stored, shown, &names)?);
        let (state, mut events) = blocking_for(*horizon as usize, narrate).await?;
        self.add_reasons(reading, &mut events).await?;
        Ok((state, events))
    }

    /// Runs `look` on the match's log up to the horizon, off the threads that serve requests.
    pub async fn study<T: Send + 'static>(
        &self,
        reading: &Reading,
        look: impl FnOnce(Log, &Reader) -> Result<T, ReplayError> + Send + 'static,
    ) -> Result<T> {
        let (ruleset, stream) = (reading.header.ruleset, reading.header.id);
        let events = streams::events(&self.pool, stream, 1..=reading.horizon).await?;
        let reader = self.reader(reading).await?;
        blocking(move || Ok(look(Log { ruleset, stream, events: &events }, &reader)?)).await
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
