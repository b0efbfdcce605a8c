//! Turns TOM's file into a tournament, or brings one up to date with it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use matchbook_domain::tournament::tdf::{TableOutcome, Tdf};
use matchbook_domain::tournament::{
    EntrantId, FileChanges, Format, Mirrored, PlaceDifference, Settings,
};
use matchbook_domain::{Amendment, Head, Mending, Role};
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;
use uuid::Uuid;

use super::transaction::TournamentTransaction;
use crate::access::{Caller, Scope, Visibility};
use crate::problem::{FILE_CONFLICT, Result, UNAUTHENTICATED};
use crate::service::{Service, apart, blocking, ruleset};
use crate::store::tournaments::{self, Listing};
use crate::store::{self, bindings, entrants, imports, players};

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
        let grant = caller.needs(Role::Organiser, Scope { r#match: None, tournament: known })?;
        let mut transaction = match known {
            Some(id) => TournamentTransaction::open(self, grant, id).await?,
            None => {
                let (listing, settings) = self.plan_import(file).await?;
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

    async fn plan_import(&self, file: &Tdf) -> Result<(Listing, Settings)> {
        let (id, ruleset) = (Uuid::now_v7(), ruleset("pokemon-standard")?);
        let listing = Listing {
            id,
            name: file.name.clone(),
            date: file.date,
            ruleset,
            other_game: file.other_game.clone(),
            visibility: Visibility::AfterEvent,
            is_finished: false,
            tom_id: file.id.clone(),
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
        let (players, known) = self.identify(file).await?;
        if !self.draft.rounds.is_empty() && known.iter().all(Option::is_none) {
            let cause =
                format!("Tournament {tournament} has this file's id, but none of its players.");
            return Err(FILE_CONFLICT.because(cause));
        }
        tournaments::set_imported(&mut self.db, tournament, file.id.as_deref(), file.keys())
            .await?;
        let settings = timed(self.draft.settings.clone(), file);
        let mut bound = Vec::new();
        for (&player, _) in players.iter().zip(&known).filter(|(_, known)| known.is_none()) {
            bound.push(bindings::bind_entrant(&mut self.db, player).await?);
        }
        let Mirrored { entrants, results, changes } =
            self.draft.mirror(file, settings, &known, &bound);
        for ((&entrant, player), known) in entrants.iter().zip(players).zip(known) {
            if known.is_none() {
                entrants::add(&mut self.db, tournament, entrant, player).await?;
            }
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
        Ok(TdfImport { tournament, changes, differences, ..TdfImport::default() })
    }

    /// For each of the file's players: who they are, and their number if they have entered.
    async fn identify(&mut self, file: &Tdf) -> Result<(Vec<Uuid>, Vec<Option<EntrantId>>)> {
        let (tournament, kind) = (self.listing.id, self.listing.ruleset.game());
        let (mut players, mut known, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for person in &file.players {
            let player =
                players::by_alias(&mut self.db, kind, &person.id, &person.name, person.birth_year);
            let player = player.await?;
            if !seen.insert(player) {
                let cause = format!("The file has two players who were merged here as {player}.");
                return Err(FILE_CONFLICT.because(cause));
            }
            known.push(entrants::number_of(&mut *self.db, tournament, player).await?);
            players.push(player);
        }
        Ok((players, known))
    }
}
