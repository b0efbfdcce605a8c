//! What staff can do to a tournament.

use matchbook_domain::tournament::{Division, EntrantId, Seating, Stage, Table};
use matchbook_domain::{Role, Seat};
use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::ToSchema;
use uuid::Uuid;

use super::correction::EntryChange;
use super::decks::DeckRegistration;
use super::registration::{Details, Registration};
use super::transaction::TournamentTransaction;
use crate::problem::Result;
use crate::store::entrants;

/// Which cards are legal, in the shape that the ruleset's options give it.
// It has a name because a client generator fails on a nameless object inside a union.
#[derive(Debug, Deserialize, ToSchema)]
#[schema(value_type = Object)]
pub struct LegalityOption(Value);

/// Without a `pod`, an action applies to every pod that it can.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum TournamentAction {
    /// Enters a player. A latecomer takes a loss for each round already paired.
    Register(Registration),
    /// Gives an entrant's deck list. It can be replaced only until they are first paired.
    RegisterDeck(DeckRegistration),
    /// Corrects what is given.
    ChangeEntry {
        entrant: EntrantId,
        name: Option<String>,
        /// The division follows it, unless `division` is given.
        birth_year: Option<i16>,
        /// The entry and its matches go to the history of the person with this id.
        external_id: Option<String>,
        division: Option<Division>,
        late: Option<bool>,
        earned_byes: Option<u8>,
    },
    /// They stay in the standings. Their table in the current round still needs a result.
    Drop {
        entrant: EntrantId,
        /// They leave during their match, and so concede it.
        #[serde(default)]
        forfeit: bool,
    },
    /// They leave the standings, and lose the match that they are in.
    Disqualify {
        entrant: EntrantId,
    },
    /// They take a loss for each round that was paired without them.
    Reinstate {
        entrant: EntrantId,
    },
    /// Pairs the next round and opens its matches. After the last Swiss round, that is the cut.
    PairRound {
        pod: Option<u8>,
        /// Drawn at random when left out.
        seed: Option<u32>,
    },
    /// Pairs the current round again. Tables with recorded moves or a result stay as they are.
    PairAgain {
        pod: Option<u8>,
        seed: Option<u32>,
    },
    /// Gives latecomers a place in the current round, and moves as few others as possible. It is
    /// refused once the clock is running, or any table has recorded moves or a result.
    SeatLatecomers {
        pod: Option<u8>,
        seed: Option<u32>,
    },
    /// Pairs the cut again from the first round that the results no longer give. The tables that
    /// change become void whatever they hold, and so do all later rounds of the pod.
    RedrawBracket {
        pod: Option<u8>,
    },
    /// Lets the cut stand as it was paired, although a result has changed since.
    KeepBracket {
        pod: Option<u8>,
    },
    /// Takes back the current round, if none of its tables has recorded moves or a result.
    UnpairRound {
        pod: Option<u8>,
    },
    /// Changes pairings by hand.
    Seat(Seating),
    /// Gives a table whose match is damaged a new, empty one. The damaged match becomes void.
    ReplaceMatch {
        r#match: Uuid,
    },
    StartClock {
        pod: Option<u8>,
        /// The tournament's round length when left out.
        minutes: Option<u16>,
    },
    /// Starts the three extra turns: at one table, or else at all that are still playing and
    /// have no extension left to run.
    CallTime {
        r#match: Option<Uuid>,
        pod: Option<u8>,
    },
    /// Gives a match the result that the rules on time give it.
    EndOnTime {
        r#match: Uuid,
        /// For each seat. When left out, the games that the record holds.
        games_won: Option<Vec<u8>>,
        /// In the cut, who leads the unfinished game: in Pokémon, who has fewer Prizes left.
        /// Where the record has the Prizes they decide, and a `leader` must agree with them.
        leader: Option<Seat>,
        /// The one player who came late or left without permission, and so loses.
        absent: Option<Seat>,
    },
    /// Changes what is given, for the rounds to come. Minutes that were never set follow the
    /// number of games.
    Configure {
        rounds: Option<u8>,
        cut: Option<u16>,
        best_of: Option<u8>,
        cut_best_of: Option<u8>,
        round_minutes: Option<u16>,
        cut_minutes: Option<u16>,
        /// Those that attendance is to decide again, unless they are given too.
        #[serde(default)]
        by_attendance: Vec<PlanPart>,
        /// Replaces the ruleset's option `legality`, for the lists that are registered from now on.
        legality: Option<LegalityOption>,
    },
    /// Opens the registered deck lists to the public.
    ReleaseDecks {},
    /// Ends the tournament, which makes moves public that were to be so `after_event`.
    Finish {},
    Reopen {},
}

/// A setting that attendance can decide.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum PlanPart {
    Rounds,
    Cut,
}

impl TournamentAction {
    /// The lowest role that may send it.
    pub(super) fn role(&self) -> Role {
        match self {
            Self::Drop { .. }
            | Self::StartClock { .. }
            | Self::CallTime { .. }
            | Self::EndOnTime { .. } => Role::Scorer,
            Self::RegisterDeck(_) | Self::Disqualify { .. } | Self::Reinstate { .. } => Role::Judge,
            _ => Role::Organiser,
        }
    }
}

fn concession(seat: usize) -> Value {
    json!({"type": "concede", "seat": seat, "scope": "match"})
}

impl TournamentTransaction<'_> {
    pub async fn act(&mut self, action: TournamentAction) -> Result<()> {
        use TournamentAction::*;
        let drawn = |seed: Option<u32>| seed.unwrap_or_else(rand::random);
        if matches!(action, PairRound { .. } | PairAgain { .. } | RedrawBracket { .. } | Finish {})
        {
            let penalised = entrants::disqualified_by_ruling(&mut *self.db, self.listing.id);
            self.draft.all_disqualified(&penalised.await?)?;
            self.draft.all_sound(&self.damaged)?;
        }
        match action {
            Register(registration) => self.register(registration).await?,
            RegisterDeck(registration) => self.register_deck(registration).await?,
            ChangeEntry { entrant, name, birth_year, external_id, division, late, earned_byes } => {
                let details = Details { name, birth_year, external_id };
                self.change_entry(entrant, EntryChange { details, division, late, earned_byes })
                    .await?;
            }
            Drop { entrant, forfeit } => {
                self.draft.drop_entrant(entrant)?;
                if forfeit {
                    self.forfeit(entrant, |seat, _| concession(seat)).await?;
                }
            }
            Disqualify { entrant } => self.disqualify(entrant).await?,
            Reinstate { entrant } => self.draft.reinstate(entrant)?,
            PairRound { pod, seed } => self.draft.pair_round(pod, drawn(seed))?,
            PairAgain { pod, seed } => {
                let in_play = self.in_play(self.current_matches(pod)?).await?;
                self.draft.pair_again(pod, drawn(seed), &in_play)?;
            }
            SeatLatecomers { pod, seed } => {
                let in_play = self.in_play(self.current_matches(pod)?).await?;
                self.draft.seat_latecomers(pod, drawn(seed), &in_play)?;
            }
            RedrawBracket { pod } => {
                let rounds = self.draft.conflicting_rounds();
                let in_play = self.in_play_in(rounds.iter().map(|round| &**round)).await?;
                self.draft.redraw_bracket(pod, &in_play)?;
            }
            KeepBracket { pod } => self.draft.keep_bracket(pod)?,
            UnpairRound { pod } => {
                let in_play = self.in_play(self.current_matches(pod)?).await?;
                self.draft.unpair_round(pod, &in_play)?;
            }
            Seat(seating) => {
                let tables = self.draft.round_of(&seating)?.pairings.tables.iter();
                let moved =
                    tables.filter(|table| seating.everyone().any(|id| table.seats.contains(&id)));
                let in_play = self.in_play(moved.map(|table| table.r#match).collect()).await?;
                self.draft.seat(seating, &in_play)?;
            }
            ReplaceMatch { r#match: id } => {
                // Only this tournament's own matches are looked at.
                let is_here = self.draft.table_of(id).is_some();
                let is_damaged = is_here && self.hold_if_sound(id).await?.is_none();
                self.draft.replace_match(id, is_damaged)?;
            }
            StartClock { pod, minutes } => self.draft.start_clock(pod, minutes)?,
            CallTime { r#match, pod } => self.call_time(r#match, pod).await?,
            EndOnTime { r#match, games_won, leader, absent } => {
                self.end_on_time(r#match, games_won, leader, absent).await?;
            }
            Configure {
                rounds,
                cut,
                best_of,
                cut_best_of,
                round_minutes,
                cut_minutes,
                by_attendance,
                legality,
            } => {
                self.draft.configure(|settings| {
                    let is_kept = |part| !by_attendance.contains(&part);
                    settings.rounds =
                        rounds.or(settings.rounds.filter(|_| is_kept(PlanPart::Rounds)));
                    settings.cut = cut.or(settings.cut.filter(|_| is_kept(PlanPart::Cut)));
                    settings.set_length(Stage::Swiss, best_of, round_minutes);
                    settings.set_length(Stage::Cut, cut_best_of, cut_minutes);
                    if let Some(LegalityOption(legality)) = legality {
                        let mut options = settings.options.as_object().cloned().unwrap_or_default();
                        options.insert("legality".into(), legality);
                        settings.options = options.into();
                    }
                })?;
                self.check_settings()?;
            }
            ReleaseDecks {} => self.draft.release_decks(),
            Finish {} => self.draft.finish()?,
            Reopen {} => self.draft.reopen()?,
        }
        self.settle_tables(&mut Default::default()).await
    }

    pub fn current_matches(&self, pod: Option<u8>) -> Result<Vec<Uuid>> {
        let rounds = self.draft.current_rounds(pod)?;
        Ok(rounds.iter().flat_map(|round| &round.pairings.tables).map(|t| t.r#match).collect())
    }

    async fn disqualify(&mut self, entrant: EntrantId) -> Result<()> {
        self.draft.disqualify(entrant)?;
        let loss = |seat: usize, seats| match seats {
            2 => json!({"type": "report_result", "winner": 1 - seat, "reason": "penalty"}),
            _ => concession(seat),
        };
        self.forfeit(entrant, loss).await
    }

    /// Takes an entrant out of the match that they are in, if any. `loss` gives the action for
    /// their seat and the size of their table.
    async fn forfeit(
        &mut self,
        entrant: EntrantId,
        loss: impl FnOnce(usize, usize) -> Value,
    ) -> Result<()> {
        let is_theirs = |t: &&Table| t.seats.contains(&entrant) && self.draft.result(t).is_none();
        let playing = self.draft.tables().map(|(_, table)| table).find(is_theirs).cloned();
        let Some(table) = playing else { return Ok(()) };
        let seat = table.seats.iter().position(|&id| id == entrant).unwrap_or(0);
        let state = self.hold_match(table.r#match).await?;
        if state.summary().result.is_none() {
            self.play(table.r#match, &*state, loss(seat, table.seats.len())).await?;
        }
        self.record_results().await
    }
}
