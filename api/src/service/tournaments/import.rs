//! Turns TOM's file into a tournament, or brings one up to date with it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use matchbook_domain::tournament::tdf::{self, TableOutcome, Tdf};
use matchbook_domain::tournament::{
    EntrantId, FileChanges, Format, Mirrored, PlaceDifference, Settings,
};
use matchbook_domain::{Amendment, Head, Mending, Role};
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;
use uuid::Uuid;

use super::transaction::TournamentTransaction;
use crate::access::{Caller, Visibility};
use crate::problem::{FILE_CONFLICT, Result, UNAUTHENTICATED};
use crate::service::people::{self, Newcomer};
use crate::service::{Service, apart, blocking, ruleset};
use crate::store::entrants::{self, EnteredAs};
use crate::store::players::{self, Player};
use crate::store::tournaments::{self, Listing};
use crate::store::{self, aliases, bindings, imports};

/// A round of at least this many minutes is taken to be best of three.
const BEST_OF_THREE_MINUTES: u16 = 50;

/// What became of a TOM file.
#[derive(Debug, Default, Serialize, ToSchema)]
pub struct TdfImport {
    pub tournament: Uuid,
    pub created: bool,
    /// Whether the file is an earlier save than one imported before, and so changed nothing.
    pub outdated: bool,
    #[serde(flatten)]
    pub changes: FileChanges,
    /// Where the file's own standings differ from the computed ones.
    pub differences: Vec<PlaceDifference>,
    /// The entrants whose id in the file belongs here to someone of another name. A new entrant is
    /// then added as a separate person.
    pub id_mismatches: Vec<EntrantId>,
}

/// Who one of a file's players is.
struct Identified {
    player: Player,
    /// Their number, if they have entered.
    entrant: Option<EntrantId>,
    is_mismatch: bool,
}

impl Service {
    pub async fn import_tdf(self: Arc<Self>, caller: Caller, source: Vec<u8>) -> Result<TdfImport> {
        let file = blocking(move || Ok(Tdf::parse(&source)?)).await?;
        apart(move || async move {
            // If another request creates the same tournament meanwhile, the next try updates that
            // one.
            loop {
                if let Some(import) = self.try_import(caller, &file).await? {
                    return Ok(import);
                }
            }
        })
        .await
    }

    async fn try_import(&self, caller: Caller, file: &Tdf) -> Result<Option<TdfImport>> {
        let known = tournaments::imported(&self.pool, file.keys()).await?;
        let grant = match known {
            Some(id) => caller.needs(Role::Organiser, self.scope_of(id).await?)?,
            None => caller.needs_host()?,
        };
        let mut transaction = match known {
            Some(id) => TournamentTransaction::open(self, grant, id).await?,
            None => {
                let (listing, settings) = self.plan_import(file, grant.host).await?;
                let mut transaction =
                    TournamentTransaction::create(self, grant, listing, settings).await?;
                imports::lock(&mut transaction.db).await?;
                if tournaments::imported(&mut *transaction.db, file.keys()).await?.is_some() {
                    return Ok(None);
                }
                transaction
            }
        };
        let import = TdfImport { created: known.is_none(), ..transaction.import(file).await? };
        let committed = transaction.commit(None).await?;
        committed.ok_or_else(|| UNAUTHENTICATED.because("The token has been revoked."))?;
        Ok(Some(import))
    }

    async fn plan_import(&self, file: &Tdf, host: Option<Uuid>) -> Result<(Listing, Settings)> {
        let (id, ruleset) = (Uuid::now_v7(), ruleset("pokemon-standard")?);
        let listing = Listing {
            id,
            name: file.name.clone(),
            date: file.date,
            ruleset,
            other_game: file.other_game.clone(),
            visibility: Visibility::AfterEvent,
            is_finished: false,
            is_unlisted: false,
            is_test: false,
            tom_id: file.id.clone(),
            host,
            head: Head::genesis(id),
        };
        let usual = Settings::new(ruleset.id(), self.catalogue(ruleset, None).await?.hash());
        Ok((listing, timed(Settings { format: Format::Tom, ..usual }, file)))
    }
}

/// The file does not say how many games a match has, so the round's length decides.
fn timed(settings: Settings, file: &Tdf) -> Settings {
    let round_minutes = file.round_minutes.unwrap_or(settings.round_minutes);
    let cut_minutes = file.cut_minutes.unwrap_or(round_minutes);
    let [best_of, cut_best_of] = [round_minutes, cut_minutes]
        .map(|minutes| if minutes < BEST_OF_THREE_MINUTES { 1 } else { 3 });
    let structure = file.structure;
    Settings { round_minutes, cut_minutes, best_of, cut_best_of, structure, ..settings }
}

impl TournamentTransaction<'_> {
    async fn import(&mut self, file: &Tdf) -> Result<TdfImport> {
        let tournament = self.listing.id;
        if self.draft.is_ahead_of(file) {
            return Ok(TdfImport { tournament, outdated: true, ..TdfImport::default() });
        }
        store::expect_growth(&mut self.db).await?;
        let people = self.identify_all(file).await?;
        let known: Vec<_> = people.iter().map(|person| person.entrant).collect();
        if !self.draft.rounds.is_empty() && known.iter().all(Option::is_none) {
            let cause =
                format!("Tournament {tournament} has this file's id, but none of its players.");
            return Err(FILE_CONFLICT.because(cause));
        }
        tournaments::set_imported(&mut self.db, tournament, file.id.as_deref(), file.keys())
            .await?;
        let settings = timed(self.draft.settings.clone(), file);
        let mut bound = Vec::new();
        for person in people.iter().filter(|person| person.entrant.is_none()) {
            bound.push(bindings::bind_entrant(&mut self.db, person.player.id).await?);
        }
        let Mirrored { entrants, results, changes } =
            self.draft.mirror(file, settings, &known, &bound);
        let mut id_mismatches = Vec::new();
        for ((&entrant, person), listed) in entrants.iter().zip(people).zip(&file.players) {
            if person.entrant.is_none() {
                let given = EnteredAs {
                    name: Some(listed.name.clone()),
                    external_id: Some(listed.id.clone()),
                };
                entrants::add(&mut self.db, tournament, entrant, &person.player, &given).await?;
            }
            id_mismatches.extend(person.is_mismatch.then_some(entrant));
        }

        let report = |(&id, &TableOutcome { outcome, winner })| {
            (id, json!({"type": "report_result", "outcome": outcome, "winner": winner}))
        };
        let mut reports: HashMap<_, _> = results.iter().map(report).collect();
        self.settle_tables(&mut reports).await?;
        for (id, report) in reports {
            let state = self.hold_match(id).await?;
            match state.summary().result.as_ref().map(TableOutcome::from) {
                None => self.play(id, &*state, report).await?,
                Some(outcome) if outcome == results[&id] => {}
                Some(_) => {
                    let TableOutcome { outcome, winner } = results[&id];
                    let to =
                        Amendment { outcome: Some(outcome), winner, games_won: None, reason: None };
                    self.mend(
                        id,
                        &*state,
                        Mending::Amendment(to),
                        "The result was changed in TOM.",
                    )
                    .await?;
                }
            }
        }
        self.record_results().await?;
        self.draft.mirror_end(file);
        let differences = self.draft.differences(file, &entrants);
        Ok(TdfImport { tournament, changes, differences, id_mismatches, ..TdfImport::default() })
    }

    async fn identify_all(&mut self, file: &Tdf) -> Result<Vec<Identified>> {
        let (mut people, mut seen) = (Vec::new(), HashSet::new());
        for listed in &file.players {
            let person = self.identify(listed).await?;
            let player = person.player.id;
            if !seen.insert(player) {
                let cause = format!("The file has two players who were merged here as {player}.");
                return Err(FILE_CONFLICT.because(cause));
            }
            people.push(person);
        }
        Ok(people)
    }

    /// One wrong id must not stop an event's import. So a player whose id is someone else's becomes
    /// a separate person, whom that id names only in this tournament.
    async fn identify(&mut self, listed: &tdf::Player) -> Result<Identified> {
        let tdf::Player { id, name, birth_year, .. } = listed;
        let (tournament, game) = (self.listing.id, self.listing.ruleset.game());
        let (db, here) = (&mut *self.db, format!("tournament {tournament}"));
        let owner = aliases::find(db, game, id).await?;
        let is_mismatch = owner.as_ref().is_some_and(|owner| !owner.could_be(name));
        let newcomer = Newcomer { name, birth_year: *birth_year, added_by: Some(tournament) };
        let player = match (aliases::find(db, &here, id).await?, owner) {
            (Some(player), _) => player,
            (None, None) => people::by_id(db, game, id, newcomer).await?,
            (None, Some(owner)) => match entrants::number_of(&mut *db, tournament, owner.id).await?
            {
                None if is_mismatch => people::by_id(db, &here, id, newcomer).await?,
                _ => owner,
            },
        };
        if player.could_be(name) {
            players::raise_birth_year(db, player.id, *birth_year).await?;
        }
        let entrant = entrants::number_of(db, tournament, player.id).await?;
        Ok(Identified { player, entrant, is_mismatch })
    }
}
