//! A log does not say when card text gives another turn or a Prize. Where a play needs that and a
//! text at hand is unread, the import declares that the text allows it.

use matchbook_core::{CardRef, Decided};

use super::Importer;
use crate::{Action, Effect, Event, Lasts, Modifier};

/// A card whose text has acted in this turn, and is unread.
pub(super) struct Unread {
    pub card: CardRef,
    /// Absent when the card data does not give it.
    pub wording: Option<String>,
    pub is_attack: bool,
}

impl Importer<'_, '_> {
    /// The card text that may allow what an action was found at fault for.
    pub(super) fn excuse(&self, trial: &Decided) -> Option<Action> {
        let mut faults =
            trial.events.iter().flat_map(|it| it.violations.iter().map(move |fault| (it, fault)));
        let (source, effect) = faults.find_map(|(event, fault)| {
            self.allowance(&fault.code, &serde_json::from_str(event.data.get()).ok()?)
        })?;
        let (seat, effects) = (self.table().current, vec![effect]);
        Some(Action::Effects { seat, source: Some(source), effects, inferred: true })
    }

    fn allowance(&self, code: &str, event: &Event) -> Option<(CardRef, Effect)> {
        match (code.strip_prefix("pokemon.")?, event) {
            ("turn.order", &Event::TurnBegan { seat, .. }) => {
                let (modifier, lasts) = (Modifier::ExtraTurn, Lasts::ThisTurn);
                let effect = Effect::Modify { seat, pokemon: None, modifier, lasts };
                Some((self.unread_with("another turn")?, effect))
            }
            ("prize.count", &Event::PrizesTaken { seat, count }) => {
                let more = count.saturating_sub(self.side(seat).prizes_at_most());
                Some((
                    self.unread_with("Prize")?,
                    Effect::Prizes { seat, change: more.try_into().ok()? },
                ))
            }
            _ => None,
        }
    }

    /// With no wording to go by, only an attack is a likely cause.
    fn unread_with(&self, words: &str) -> Option<CardRef> {
        let may_say =
            |it: &&Unread| it.wording.as_ref().map_or(it.is_attack, |it| it.contains(words));
        Some(self.unread.iter().find(may_say)?.card.clone())
    }
}
