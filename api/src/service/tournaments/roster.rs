//! Enters a roster. A preview does the same work, and does not commit it.

use std::collections::BTreeMap;
use std::sync::Arc;

use matchbook_domain::tournament::roster::{Listed, Remark, Roster};
use matchbook_domain::tournament::{Division, EntrantId};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::decks::DeckRegistration;
use super::recognition::{Familiarity, objection, recognise};
use super::registration::Details;
use super::transaction::TournamentTransaction;
use crate::access::Grant;
use crate::names;
use crate::problem::{ALREADY_ENTERED, Result, UNAUTHENTICATED};
use crate::service::{Key, Service, apart, blocking, now};
use crate::store::{self, players};

/// What a roster gave, or would give.
#[derive(Serialize, ToSchema)]
pub struct RosterReport {
    entrants: Vec<RosterEntrant>,
    /// The lines that entered nobody, and those whose deck list was refused.
    problems: Vec<Remark>,
    /// What was skipped or assumed, such as a title or the order of unnamed columns.
    notes: Vec<Remark>,
}

/// Someone as their line gives them.
#[derive(Serialize, ToSchema)]
struct RosterEntrant {
    line: u32,
    name: String,
    external_id: Option<String>,
    birth_year: Option<i16>,
    deck_name: Option<String>,
    has_deck_list: bool,
    /// As it was before this request.
    status: Familiarity,
    division: Division,
    /// Their number. In a dry run, only those who are entered already have one.
    entrant: Option<EntrantId>,
}

/// What became of the lines. It holds no name, so it can be kept with an idempotency key.
#[derive(Default, Serialize, Deserialize)]
struct Outcome {
    entered: BTreeMap<u32, (Familiarity, EntrantId, Division)>,
    problems: Vec<Remark>,
}

impl Service {
    /// Enters the lines that have no problem. Whoever is entered already is left as they are, so
    /// the roster can be sent again.
    pub async fn enter_roster(
        self: Arc<Self>,
        grant: Grant,
        id: Uuid,
        source: Vec<u8>,
        dry_run: bool,
        key: Option<Key>,
    ) -> Result<RosterReport> {
        let roster = blocking(move || Ok(Roster::read(&source, now().date_naive())?)).await?;
        let (service, people) = (self.clone(), roster.people.clone());
        let enter = apart(move || async move {
            let mut transaction = TournamentTransaction::open(&service, grant, id).await?;
            let outcome = transaction.enter_all(people).await?;
            if !dry_run && transaction.commit(None).await?.is_none() {
                return Err(UNAUTHENTICATED.because("The token has been revoked."));
            }
            Ok(outcome)
        });
        let outcome = self.write_once(grant, key.filter(|_| !dry_run), enter).await?;

        let Roster { people, mut problems, notes, .. } = roster;
        problems.extend(outcome.problems);
        problems.sort_by_key(|problem| problem.line);
        let report =
            |Listed { line, name, external_id, birth_year, deck_name, deck_list, .. }| {
                let &(status, entrant, division) = outcome.entered.get(&line)?;
                Some(RosterEntrant {
                    line,
                    name,
                    external_id,
                    birth_year,
                    deck_name,
                    has_deck_list: deck_list.is_some(),
                    status,
                    division,
                    entrant: (!dry_run || status == Familiarity::Entered).then_some(entrant),
                })
            };
        Ok(RosterReport {
            entrants: people.into_iter().filter_map(report).collect(),
            problems,
            notes,
        })
    }
}

impl TournamentTransaction<'_> {
    async fn enter_all(&mut self, people: Vec<Listed>) -> Result<Outcome> {
        self.draft.run_here()?;
        players::lock(&mut self.db).await?;
        store::expect_growth(&mut self.db).await?;
        let mut outcome = Outcome::default();
        for listed in people {
            let line = listed.line;
            if let Err(problem) = self.enter_listed(listed, &mut outcome).await {
                let mut message = objection(problem)?;
                if outcome.entered.contains_key(&line) {
                    message.insert_str(0, "The player is taken without their deck list. ");
                }
                outcome.problems.push(Remark { line, message });
            }
        }
        Ok(outcome)
    }

    async fn enter_listed(&mut self, listed: Listed, outcome: &mut Outcome) -> Result<()> {
        let Listed { line, name, external_id, birth_year, division, deck_name, deck_list } = listed;
        let details = Details { name: Some(name), birth_year, external_id }.checked()?;
        let deck_name =
            deck_name.map(|name| names::clean_as("A deck's name", &name)).transpose()?;
        let who = recognise(&mut self.db, &self.listing, self.grant, &details).await?;
        let entrant = self.enter_recognised(who, details, division).await?;
        if let Some((earlier, _)) = outcome.entered.iter().find(|(_, it)| it.1 == entrant) {
            return Err(ALREADY_ENTERED.because(format!("Line {earlier} is the same player.")));
        }
        let (status, entered) = (who.familiarity(), self.draft.known(entrant)?);
        outcome.entered.insert(line, (status, entrant, entered.entry.division));

        // A list that was refused can be mended and sent again.
        let deck = deck_list.filter(|_| entered.decks.is_empty());
        let deck_name = deck_name.filter(|_| status != Familiarity::Entered);
        for (deck, deck_name) in [(None, deck_name), (deck, None)] {
            let (decks, allow_illegal_deck) = (BTreeMap::new(), false);
            self.keep_decks(DeckRegistration {
                entrant,
                deck,
                decks,
                deck_name,
                allow_illegal_deck,
            })
            .await?;
        }
        Ok(())
    }
}
