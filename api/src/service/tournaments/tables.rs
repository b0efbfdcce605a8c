//! The matches behind a tournament's tables.

use std::collections::{HashMap, HashSet};

use matchbook_domain::tournament::{Deck, Round, Table};
use matchbook_domain::{Decided, Digest, Log, Match, Mending, Seat};
use serde_json::{Value, json};
use uuid::Uuid;

use super::transaction::TournamentTransaction;
use super::{SaltedList, results};
use crate::problem::{Problem, Result, UNAUTHENTICATED};
use crate::service::open::{Opened, store_matches};
use crate::store::bindings::Binding;
use crate::store::entrants::{self, Person};
use crate::store::matches::{self, NewMatch};
use crate::store::notes::{self, Note};
use crate::store::streams::{self, Append};
use crate::store::{self, histories, penalties_and_calls};

/// How many new matches are held in memory, and then stored together.
const OPENED_AT_ONCE: usize = 100;

fn revoked() -> Problem {
    UNAUTHENTICATED.because("The token has been revoked.")
}

impl TournamentTransaction<'_> {
    /// Opens and voids matches to fit the changed pairings. If `reports` has a result for a new
    /// match, that is removed from `reports` and stored with the match.
    pub async fn settle_tables(&mut self, reports: &mut HashMap<Uuid, Value>) -> Result<()> {
        let changes = self.draft.take_changes();
        for id in changes.set_aside {
            // The match is ended too, so that a scorer who missed the change cannot go on recording
            // in it.
            if let Some(state) = self.hold_if_sound(id).await?
                && state.summary().result.is_none()
            {
                let end =
                    json!({"type": "report_result", "outcome": "draw", "reason": "unfinished"});
                self.play(id, &*state, end).await?;
            }
            matches::set_void(&mut self.db, id, true).await?;
        }
        if changes.opened.is_empty() {
            return Ok(());
        }
        store::expect_growth(&mut self.db).await?;
        let people = entrants::people(&mut *self.db, self.listing.id, None).await?;
        let notes = self.draft.entrants.iter().flat_map(|entrant| &entrant.decks);
        let notes: Vec<_> = notes.map(|deck| deck.note).collect();
        let lists = entrants::deck_lists(&mut *self.db, &notes).await?;
        let rounds = self.draft.rounds.clone();
        let tables = rounds.iter().flat_map(|it| it.pairings.tables.iter().map(move |t| (it, t)));
        let tables: Vec<_> =
            tables.filter(|(_, it)| changes.opened.contains(&it.r#match)).collect();
        for batch in tables.chunks(OPENED_AT_ONCE) {
            let mut opened = Vec::new();
            for (round, table) in batch {
                let mut actions = self.deck_actions(table, &lists)?;
                actions.extend(reports.remove(&table.r#match));
                let seated: Vec<_> = table.seats.iter().map(|id| people.get(id)).collect();
                opened.push(self.open_match(round, table.r#match, &seated, actions)?);
            }
            if !store_matches(&mut self.db, opened, self.grant).await? {
                return Err(revoked());
            }
        }
        Ok(())
    }

    fn deck_actions(&self, table: &Table, lists: &HashMap<Uuid, String>) -> Result<Vec<Value>> {
        let seats = (0..).map(Seat).zip(&table.seats);
        let notes = seats.filter_map(|(seat, &id)| {
            let deck = self.draft.entrant(id)?.deck(seat)?;
            Some((seat, deck, lists.get(&deck.note)?))
        });
        let action = |(seat, deck, note): (Seat, &Deck, &String)| {
            if Digest::of(note.as_bytes()) != deck.commitment {
                return Err(Problem::internal(format!("deck list {} was altered", deck.note)));
            }
            let SaltedList { text, .. } = serde_json::from_str(note).map_err(Problem::internal)?;
            Ok(json!({"type": "register_deck", "seat": seat, "deck": text}))
        };
        notes.map(action).collect()
    }

    fn open_match(
        &mut self,
        round: &Round,
        id: Uuid,
        seated: &[Option<&Person>],
        actions: Vec<Value>,
    ) -> Result<Opened> {
        let seats = u8::try_from(seated.len()).unwrap_or(u8::MAX);
        let new = NewMatch {
            id,
            ruleset: self.listing.ruleset.id(),
            opened_at: self.draft.match_date(self.listing.date, round.number, self.at),
            tournament: Some(self.listing.id),
            visibility: self.listing.visibility,
            players: seated.iter().map(|person| person.map(|p| p.player.id)).collect(),
            decks: seated.iter().map(|person| (*person)?.deck_name.clone()).collect(),
            other_game: self.listing.other_game.clone(),
        };
        let binding = Binding::of_match(&new)?;
        let mut outcome = self.opening(id, seats, round.pairings.stage, Some(binding.digest))?;
        for action in actions {
            self.sending(true, |sender| outcome.then(&[action.into()], sender))?;
        }
        Ok(Opened { new, binding, outcome, key: None })
    }

    /// Locks these matches, and gives those in which moves have been recorded. A damaged match
    /// may have some.
    pub async fn in_play(&mut self, matches: Vec<Uuid>) -> Result<HashSet<Uuid>> {
        let mut in_play = HashSet::new();
        for (id, seq) in streams::lock_all(&mut self.db, &matches).await? {
            let has_moves = |state: Box<dyn Match>| !state.state().games.is_empty();
            if seq > 1 && self.hold_if_sound(id).await?.is_none_or(has_moves) {
                in_play.insert(id);
            }
        }
        self.record_results().await?;
        Ok(in_play)
    }

    /// Locks and loads one of the tournament's matches. Nobody else can append to it until the
    /// commit.
    pub async fn hold_match(&mut self, id: Uuid) -> Result<Box<dyn Match>> {
        let damaged = || Problem::internal(format!("match {id} is damaged"));
        self.hold_if_sound(id).await?.ok_or_else(damaged)
    }

    /// As [`Self::hold_match`], for work that must go on without a match that is damaged.
    pub async fn hold_if_sound(&mut self, id: Uuid) -> Result<Option<Box<dyn Match>>> {
        let head = streams::locked_head(&mut self.db, id).await?;
        let events = results::readable_logs(&mut self.db, &[id]).await?.remove(&id);
        let replay =
            |events: Vec<_>| self.listing.ruleset.replay(id, self.grant.viewer(), &events).ok();
        Ok(events.and_then(replay).filter(|state| Some(state.head()) == head))
    }

    /// Appends an action to a held match.
    pub async fn play(&mut self, id: Uuid, state: &dyn Match, action: Value) -> Result<()> {
        super::closing::check_open(self.grant, &self.draft, id)?;
        let outcome = self.sending(false, |sender| state.decide(&[action.into()], sender));
        // The prompt can depend on hidden cards, and no look is logged here.
        let outcome = outcome.map_err(|refusal| Problem { expected: None, ..refusal.into() })?;
        self.append(id, state, outcome).await
    }

    /// Amends or corrects a held match.
    pub async fn mend(
        &mut self,
        id: Uuid,
        state: &dyn Match,
        mending: Mending,
        why: &str,
    ) -> Result<()> {
        let note = Note::new(why.into());
        let events = streams::events(&mut *self.db, id, 1..=state.head().seq).await?;
        let log = Log { ruleset: state.ruleset(), stream: id, events: &events };
        let outcome =
            self.sending(false, |sender| state.mend(log, &mending, Some(note.id), sender))?;
        notes::insert(&mut *self.db, id, &note).await?;
        self.append(id, state, outcome).await?;
        Ok(penalties_and_calls::project(&mut self.db, self.listing.ruleset, id).await?)
    }

    pub async fn append(&mut self, id: Uuid, state: &dyn Match, outcome: Decided) -> Result<()> {
        let Decided { after, stored: events, .. } = outcome;
        let (from, at, token) = (state.head(), self.at, self.grant.id);
        let append = Append { stream: id, from, events, at, token, key: None };
        if !streams::append_one(&mut *self.db, &append).await? {
            return Err(revoked());
        }
        self.moved.push((id, after.head().seq));
        Ok(histories::project(&mut self.db, id, after.head().seq, &after.summary()).await?)
    }
}
