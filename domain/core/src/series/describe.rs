//! The events that any game can have, as sentences.

use super::{MatchEvent, MatchResult, MatchSecret, ResultKind, Scope, penalties};
use crate::{
    CardFacts, CorrectionKind, Enforcement, Narrator, ReviewOutcome, Seat, TakeBackOutcome, Viewer,
};

impl MatchEvent {
    pub(crate) fn describe(
        &self,
        secret: Option<&MatchSecret>,
        ruleset: &str,
        viewer: Viewer,
        narrator: &Narrator<impl CardFacts>,
    ) -> String {
        let part = |scope: &Scope| if *scope == Scope::Game { "game" } else { "match" };
        let penalty = |Enforcement { seats, sanction, .. }: &Enforcement| {
            let seats: Vec<_> = seats.iter().map(|&seat| narrator.seat(seat)).collect();
            format!("{sanction} against {}", seats.join(" and "))
        };
        // Penalties are given discreetly, and many players are children.
        let is_told = |enforced: &Enforcement| match viewer {
            Viewer::Judge | Viewer::Scorer => true,
            Viewer::Seat(seat) => enforced.seats.contains(&seat),
            Viewer::Public | Viewer::Released => false,
        };
        let is_staff = matches!(viewer, Viewer::Judge | Viewer::Scorer);
        let why = |reason: &str| match reason {
            penalties::REASON if !is_staff => String::new(),
            _ => format!(" ({})", reason.replace('_', " ")),
        };
        match self {
            Self::MatchOpened { seats, best_of, .. } => {
                format!("The match opens: {ruleset}, {seats} seats, best of {best_of}.")
            }
            Self::DeckRegistered { seat, size } => {
                format!("{} registers a deck of {size} cards.", narrator.seat(*seat))
            }
            Self::GameStarted { game } => format!("Game {game} starts."),
            Self::Conceded { seat, scope } => {
                format!("{} concedes the {}.", narrator.seat(*seat), part(scope))
            }
            Self::DrawAgreed { scope } => format!("The players agree to draw the {}.", part(scope)),
            Self::GameEnded { winner: Some(seat), reason } => {
                format!("{} wins the game{}.", narrator.seat(*seat), why(reason))
            }
            Self::GameEnded { winner: None, reason } => {
                format!("The game ends with no winner{}.", why(reason))
            }
            Self::MatchEnded { result } => describe_result(result, |seat| narrator.seat(seat)),
            Self::SecretsReleased {} => "Hidden cards and deck lists are released.".into(),
            Self::Rewound { to } => format!("The table goes back to how it was after event {to}."),
            Self::Corrected { correction, target, to: Some(to), .. } => {
                let what = match correction {
                    CorrectionKind::Undo => "did not happen",
                    _ => "were entered wrongly",
                };
                format!("The record is corrected: the plays at events {target} to {to} {what}.")
            }
            Self::Corrected { correction, target, .. } => {
                let what = match correction {
                    CorrectionKind::Undo => "did not happen",
                    CorrectionKind::Replace => "was entered wrongly",
                    CorrectionKind::Insert => "followed one that was missed",
                };
                format!("The record is corrected: the action at event {target} {what}.")
            }
            Self::GapNoted { .. } => "The record has missed some play.".into(),
            Self::DisputeOpened { from, to, .. } if from == to => {
                format!("A judge is called about event {from}.")
            }
            Self::DisputeOpened { from, to, .. } => {
                format!("A judge is called about events {from} to {to}.")
            }
            Self::Ruled { dispute, extension_minutes, .. } => {
                let on = dispute.map(|seq| format!(" on the dispute at event {seq}"));
                let mut text = format!("A judge rules{}.", on.unwrap_or_default());
                if let Some(MatchSecret::Penalties { penalties }) = secret {
                    for given in penalties {
                        text += &format!(" {}: {given}.", narrator.seat(given.seat));
                    }
                }
                text + &extension(*extension_minutes)
            }
            Self::Repaired { .. } => "The judge repairs the table.".into(),
            Self::PenaltyEnforced(it) if !is_told(it) => "The ruling takes effect.".into(),
            Self::PenaltyLifted(it) if !is_told(it) => "The ruling no longer has effect.".into(),
            Self::ScoreRestated(score) if score.playing => {
                format!(
                    "The score is worked out again, and game {} is open.",
                    score.games.len() + 1
                )
            }
            Self::ScoreRestated(_) => "The score is worked out again.".into(),
            Self::PenaltyEnforced(enforced) => format!("A {} takes effect.", penalty(enforced)),
            Self::PenaltyLifted(lifted) => format!("The {} is lifted.", penalty(lifted)),
            Self::Appealed { ruling, .. } => format!("The ruling at event {ruling} is appealed."),
            Self::Reviewed { ruling, outcome, extension_minutes, .. } => {
                let fate =
                    if *outcome == ReviewOutcome::Upheld { "stands" } else { "is overturned" };
                format!("The ruling at event {ruling} {fate}.{}", extension(*extension_minutes))
            }
            Self::ResultConfirmed { seat, .. } => {
                format!("{} confirms the result.", narrator.seat(*seat))
            }
            Self::TakeBackAsked { seat, from, .. } => {
                format!("{} asks to take back the play at event {from}.", narrator.seat(*seat))
            }
            Self::TakeBackAnswered { seat, outcome, .. } => {
                let who = seat.map_or("A member of staff".into(), |seat| narrator.seat(seat));
                let what = match outcome {
                    TakeBackOutcome::Agreed => "agrees to the take-back",
                    TakeBackOutcome::Granted => "agrees, and the play is taken back",
                    TakeBackOutcome::Declined => "declines the take-back",
                    TakeBackOutcome::Withdrawn => "withdraws the request",
                };
                format!("{who} {what}.")
            }
            Self::ResultAmended { result, .. } => {
                format!(
                    "The official result is amended. {}",
                    describe_result(result, |seat| narrator.seat(seat))
                )
            }
        }
    }
}

pub(crate) fn describe_result(result: &MatchResult, name: impl Fn(Seat) -> String) -> String {
    match (result.winner, result.outcome) {
        (Some(seat), _) => format!("{} wins the match.", name(seat)),
        (None, ResultKind::DoubleLoss) => "The match is a loss for every seat.".into(),
        (None, _) if result.reason == "unfinished" => "The match is left unfinished.".into(),
        (None, _) => "The match is drawn.".into(),
    }
}

fn extension(minutes: u8) -> String {
    match minutes {
        0 => String::new(),
        1 => " The match gets 1 more minute.".into(),
        _ => format!(" The match gets {minutes} more minutes."),
    }
}
