//! Runs programs against a table. Nothing here knows English, and nothing here emits an event.

mod abilities;
mod ledger;
mod outcomes;
mod run;
mod scene;
mod standing;

pub use abilities::Held;
pub use run::{Answer, Run, offered};
pub use scene::Scene;

use matchbook_core::{Card, CardId};

use crate::facts::Facts;
use crate::stats::Stats;
use crate::text::{self, Aspect, Text};

/// True, false, or `None` for unknown.
pub type Truth = Option<bool>;

fn all(truths: impl IntoIterator<Item = Truth>) -> Truth {
    any(truths.into_iter().map(not)).map(|it| !it)
}

fn any(truths: impl IntoIterator<Item = Truth>) -> Truth {
    let mut found = Some(false);
    for truth in truths {
        match truth {
            Some(true) => return truth,
            None => found = None,
            Some(false) => {}
        }
    }
    found
}

fn not(truth: Truth) -> Truth {
    truth.map(|it| !it)
}

impl<'a> Stats<'a> {
    /// Whether the match reads card text, and the set-up is over.
    pub fn reads(self) -> bool {
        self.table.reads_text && self.table.turn > 0
    }

    /// None of them while text is not being read.
    pub fn texts(self, card: &'a CardId) -> &'a [Text] {
        let facts = self.reads().then(|| self.cards.facts(card)).flatten();
        facts.map_or(&[], |facts| text::of(self.cards.name(card), facts))
    }

    pub fn is_read_whole(self, card: &'a CardId) -> bool {
        self.reads()
            && self.cards.facts(card).is_some()
            && self.texts(card).iter().all(|text| text.program.is_ok())
    }

    /// Whether an unread text might alter this: one in play, or one that was played for this turn.
    pub fn is_in_doubt(self, aspect: Aspect) -> bool {
        let is_unknown = |card| self.cards.facts(card).is_none();
        let lasts = |text: &Text| text.program.as_ref().is_err_and(|it| it.lasts_for(aspect));
        let (mut in_play, mut played) = (self.table.in_play.iter(), self.table.played.iter());
        self.reads()
            && !self.is_trusting
            && (in_play.any(|it| is_unknown(&it.card) || self.might_alter(&it.card, aspect))
                || played.any(|card| is_unknown(card) || self.texts(card).iter().any(lasts)))
    }

    /// Whether an unread text of a card that is being built might alter its own cost.
    pub fn might_discount(self, card: &Card<Facts>) -> bool {
        let facts = card.facts().filter(|_| self.reads());
        facts.is_some_and(|it| reaches(text::of(card.name(), it), Aspect::Costs))
    }

    fn might_alter(self, card: &'a CardId, aspect: Aspect) -> bool {
        reaches(self.texts(card), aspect)
    }
}

fn reaches(texts: &[Text], aspect: Aspect) -> bool {
    texts.iter().any(|text| text.program.as_ref().is_err_and(|it| it.includes(aspect)))
}
