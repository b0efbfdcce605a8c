//! Finds violations that the sender of an action could not have known of. Each action is judged
//! again with every hidden card that anyone had entered, and with deck lists registered later.

use std::collections::BTreeMap;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use super::{Result, Story};
use crate::envelope::Source;
use crate::log::{Fate, Kind};
use crate::state::State;
use crate::{Action, AnyCatalogue, EventView, Game, Match, RefusalKind, Sender, Viewer, Violation};

impl Story<'_> {
    /// The violations that the log does not have, each with the first event of its action.
    pub(super) fn hindsight(
        &self,
        catalogue: &dyn AnyCatalogue,
    ) -> Result<Vec<(&EventView, Violation)>> {
        let mut plays = BTreeMap::new();
        for entry in self.history.entries() {
            if entry.kind == Kind::Play && entry.fate != Fate::Struck {
                plays.insert(entry.first, (entry.origin.viewer(), self.log.action(entry)?));
            }
        }
        // Nothing that is decided here is stored, so its salts need not be secret.
        let entropy = &mut ChaCha8Rng::seed_from_u64(0);
        let judge = &mut Sender { flag: true, ..Sender::offline(catalogue, entropy) };
        let (lists, mut found) = (self.now.gauges().has_list, Vec::new());
        self.log.walk(Viewer::Judge, |state| {
            let seq = state.head().seq + 1;
            let Some((viewer, action)) = plays.get(&seq) else { return };
            if *viewer == Viewer::Judge && state.gauges().has_list == lists {
                return;
            }
            let events = self.action(seq);
            let recorded = events.iter().flat_map(|event| &event.violations);
            for violation in state.reconsider(action, &*self.now, judge) {
                if recorded.clone().all(|known| known.code != violation.code) {
                    found.extend(events.first().map(|event| (event, violation)));
                }
            }
        })?;
        Ok(found)
    }
}

pub(crate) fn reconsider<G: Game>(
    state: &State<G>,
    action: &Value,
    later: &dyn Match,
    sender: &mut Sender,
) -> Vec<Violation> {
    let (Ok(Action::<G>::Play(_)), Some(later)) = (Action::parse(action), later.typed::<G>())
    else {
        return Vec::new();
    };
    let mut state = state.clone();
    for (list, later) in state.play.decks.iter_mut().zip(later.play.decks.iter()) {
        *list = list.take().or_else(|| later.clone());
    }
    match state.act_on_json(action, Source::default(), sender) {
        Ok(events) => events.into_iter().flat_map(|(_, event)| event.violations).collect(),
        Err(refusal) if refusal.kind == RefusalKind::Impossible => {
            vec![Violation { code: refusal.code.into(), message: refusal.message }]
        }
        Err(_) => Vec::new(),
    }
}
