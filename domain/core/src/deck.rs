use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Card, Refusal, RefusalKind, Rule, Verdict};

/// The cards of one deck.
#[derive(Clone, Debug, PartialEq)]
pub struct DeckList<F> {
    pub entries: Vec<DeckEntry<F>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DeckEntry<F> {
    pub card: Card<F>,
    pub count: u16,
    /// Where the entry stood, when the list was read from text.
    pub line: Option<u32>,
}

impl<F> DeckList<F> {
    pub fn size(&self) -> u32 {
        self.entries.iter().fold(0, |sum, entry| sum.saturating_add(entry.count.into()))
    }

    /// Copies with this card's name, over all printings.
    pub fn copies_of(&self, card: &Card<F>) -> u32 {
        let same = self.entries.iter().filter(|entry| entry.card.key() == card.key());
        same.fold(0, |sum, entry| sum.saturating_add(entry.count.into()))
    }

    /// Every physical card.
    pub fn cards(&self) -> impl Iterator<Item = &Card<F>> {
        self.entries.iter().flat_map(|entry| std::iter::repeat_n(&entry.card, entry.count.into()))
    }
}

/// A deck list that is known by a name, such as a theme deck.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NamedDeck {
    pub name: String,
    /// The list, as people type it.
    pub list: String,
}

/// Something wrong with a deck list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct DeckProblem {
    pub code: &'static str,
    pub message: String,
    pub line: Option<u32>,
}

impl DeckProblem {
    pub const UNKNOWN_CARD: Rule = Rule::new(
        "deck.unknown_card",
        "A card that the catalogue lacks is counted, and the rules that need its facts go unchecked.",
    );
    pub const UNREAD_LINE: Rule =
        Rule::new("deck.unread_line", "Each line of a deck list is a card, a heading or a total.");

    pub fn new(rule: Rule, message: impl Into<String>, line: Option<u32>) -> Self {
        Self { code: rule.code, message: message.into(), line }
    }
}

/// Which of a list's cards may not be played on some day.
#[derive(Clone, Debug, Default)]
pub struct Legality {
    pub problems: Vec<DeckProblem>,
    /// Whether the options ask a tournament to refuse such a list. Otherwise it only reports them.
    pub is_enforced: bool,
}

impl Legality {
    /// Refuses the list for its first problem, if the options ask for that.
    pub fn enforce(self) -> Verdict {
        match self.problems.into_iter().next().filter(|_| self.is_enforced) {
            Some(DeckProblem { code, message, .. }) => {
                Err(Refusal::new(RefusalKind::Irregular, code, message))
            }
            None => Ok(()),
        }
    }
}

/// The outcome of checking a deck list.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct DeckReport {
    /// How many cards the list holds.
    pub size: u32,
    /// Empty for a legal deck of known cards.
    pub problems: Vec<DeckProblem>,
}
