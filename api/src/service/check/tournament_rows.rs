//! Holds a tournament's rows, its deck lists and its matches to its log.

use std::collections::{HashMap, HashSet};

use matchbook_domain::export::{self, CheckedChain, Flaw};
use matchbook_domain::tournament::{Envelope, Event, Recorded, Table, Tournament};
use matchbook_domain::{Digest, Stored, Viewer};
use uuid::Uuid;

use super::{Check, Stop, require};
use crate::store::bindings::{self, EntrantFacts};
use crate::store::matches::{self, MatchHeader};
use crate::store::snapshot::EntrantRow;
use crate::store::tournaments::{self, Listing};
use crate::store::{entrants, streams};

/// What a tournament's events said, and its state does not keep.
#[derive(Default)]
struct Claims {
    /// Each entrant's latest, in order.
    bindings: Vec<Option<Digest>>,
    /// Every result that was recorded for each match, oldest first.
    results: HashMap<Uuid, Vec<Recorded>>,
}

impl Claims {
    fn read(events: &[Stored]) -> Result<Self, Flaw> {
        let mut claims = Self::default();
        for event in events {
            let Envelope { data, .. } = serde_json::from_str(&event.body).map_err(Flaw::new)?;
            match data {
                Event::Registered { binding, .. } => claims.bindings.push(binding),
                Event::EntryReassigned { entrant, binding } => {
                    if let Some(latest) = claims.bindings.get_mut(entrant.index()) {
                        *latest = Some(binding);
                    }
                }
                Event::MatchRecorded(it) => claims.results.entry(it.r#match).or_default().push(it),
                _ => {}
            }
        }
        Ok(claims)
    }
}

impl Check<'_> {
    pub(super) async fn tournament_rows(
        &mut self,
        id: Uuid,
        events: &[Stored],
    ) -> Result<(), Stop> {
        let listing = tournaments::find(&mut self.snapshot.db, id).await?;
        let listing = listing.ok_or_else(|| Flaw::new("it belongs to no match or tournament"))?;
        let (tournament, claims) = (export::replay_tournament(id, events)?, Claims::read(events)?);
        require(tournament.is_finished == listing.is_finished, || {
            "the tournament's row and its log differ on its end".into()
        })?;
        require(tournament.settings.ruleset == listing.ruleset.id(), || {
            "the tournament's row and its log differ on its ruleset".into()
        })?;
        let people = self.snapshot.entrants(id).await?;
        self.entrants(&people, &claims.bindings).await?;
        self.deck_lists(&tournament, &people).await?;

        let paired: HashSet<_> = tournament.matches().collect();
        for id in self.snapshot.matches_of(id).await? {
            require(paired.contains(&id), || format!("match {id} is at none of its tables"))?;
        }
        let standing = tournament.tables().map(|(_, table)| (table, false));
        let set_aside = tournament.set_aside.iter().map(|aside| (&aside.table, true));
        for (table, is_set_aside) in standing.chain(set_aside) {
            let id = table.r#match;
            let header = matches::header(&mut self.snapshot.db, id).await?;
            let header = header.ok_or_else(|| Flaw::new(format!("its match {id} is missing")))?;
            require(header.void == is_set_aside, || match is_set_aside {
                true => format!("match {id} is not void, but its table was set aside"),
                false => format!("match {id} is void, but its table stands"),
            })?;
            self.table(&listing, table, &header, &people)?;
            self.results(&header, claims.results.get(&id).map_or(&[], Vec::as_slice)).await?;
        }
        Ok(())
    }

    async fn entrants(
        &mut self,
        rows: &[EntrantRow],
        bound: &[Option<Digest>],
    ) -> Result<(), Stop> {
        let numbers = rows.iter().map(|row| row.number);
        require(numbers.eq((1..).take(bound.len())), || {
            format!("its entrants' rows are not those of the {} who registered", bound.len())
        })?;
        for (EntrantRow { number, player, .. }, binding) in rows.iter().zip(bound) {
            let Some(binding) = *binding else {
                self.report.unbound.entrants += 1;
                continue;
            };
            let facts = bindings::facts::<EntrantFacts>(&mut self.snapshot.db, binding).await?;
            let lost =
                || Flaw::new(format!("the binding of entrant {number} is missing or altered"));
            let due = self.merges.follow_signed(facts.ok_or_else(lost)?.player)?;
            require(*player == due, || {
                format!("entrant {number} is player {player}, but was registered as player {due}")
            })?;
        }
        Ok(())
    }

    async fn deck_lists(
        &mut self,
        tournament: &Tournament,
        rows: &[EntrantRow],
    ) -> Result<(), Stop> {
        let decks = tournament.entrants.iter().flat_map(|entrant| &entrant.decks);
        let notes: Vec<_> = decks.map(|deck| deck.note).collect();
        let lists = entrants::deck_lists(&mut self.snapshot.db, &notes).await?;
        for (entrant, row) in tournament.entrants.iter().zip(rows) {
            for deck in &entrant.decks {
                let (is_sound, fault) = match lists.get(&deck.note) {
                    Some(list) => (
                        Digest::of(list.as_bytes()) == deck.commitment,
                        "is not the registered one",
                    ),
                    None => (row.erased, "is missing, though they have not been erased"),
                };
                require(is_sound, || format!("the deck list of entrant {} {fault}", row.number))?;
            }
        }
        Ok(())
    }

    fn table(
        &self,
        listing: &Listing,
        table: &Table,
        header: &MatchHeader,
        people: &[EntrantRow],
    ) -> Result<(), Stop> {
        let id = header.id;
        require(header.tournament == Some(listing.id), || {
            format!("match {id} is at one of its tables, but that match's row has left it")
        })?;
        require(header.game == listing.game(), || {
            format!("its row and that of match {id} differ on the game")
        })?;
        for (seat, (row, entrant)) in header.seats.iter().zip(&table.seats).enumerate() {
            let seated = row.as_ref().map(|player| self.merges.follow(player.id));
            let due = people.get(entrant.index()).map(|row| self.merges.follow(row.player));
            require(seated == due, || {
                format!("seat {seat} of match {id} does not have entrant {}'s player", entrant.0)
            })?;
        }
        Ok(())
    }

    async fn results(&mut self, header: &MatchHeader, recorded: &[Recorded]) -> Result<(), Stop> {
        let id = header.id;
        let in_match = |flaw| Flaw::new(format!("match {id}: {flaw}"));
        let events = streams::events(&mut self.snapshot.db, id, 1..=u32::MAX).await?;
        let log = CheckedChain { stream: id, events: &events, epoch: self.epoch };
        for result in recorded {
            export::check_recorded(log, Viewer::Public, result).map_err(in_match)?;
        }
        let last = recorded.last();
        let is_current = last.is_some_and(|last| last.seq == header.head.seq);
        if is_current || header.void || self.unrecorded.contains(&id) {
            return Ok(());
        }
        let replayed = export::replay_match(id, Viewer::Public, &events).map_err(in_match)?;
        if replayed.summary().result.as_ref() != last.and_then(|last| last.result.as_ref()) {
            self.report.stale.push(format!("match {id}: its tournament lacks its latest result"));
        }
        Ok(())
    }
}
