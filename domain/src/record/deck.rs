use serde::Serialize;
use utoipa::ToSchema;

use super::{Card, Catalogue, Game, Rule};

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

/// The list with its title and comments blanked, provided that it then reads the same. They often
/// name the player, and an action that is in the log can never be erased.
pub(super) fn without_remarks<G: Game>(
    text: &str,
    catalogue: &Catalogue<G::Facts>,
) -> Option<String> {
    let read = |text: &str| {
        let (deck, problems) = G::read_deck(text.as_bytes(), catalogue).ok()?;
        let entries = deck.entries.iter().map(|it| (it.line, it.card.id().clone(), it.count));
        Some((entries.collect::<Vec<_>>(), problems))
    };
    let found = read(text)?;
    let entries = found.0.iter().map(|(line, ..)| *line);
    let used: Vec<_> = entries.chain(found.1.iter().map(|problem| problem.line)).collect();
    let lines =
        (1..).zip(text.lines()).map(|(n, line)| if used.contains(&Some(n)) { line } else { "" });
    let bare = lines.collect::<Vec<_>>().join("\n");
    (read(&bare)? == found).then_some(bare)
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

/// The outcome of checking a deck list.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct DeckReport {
    /// How many cards the list holds.
    pub size: u32,
    /// Empty for a legal deck of known cards.
    pub problems: Vec<DeckProblem>,
}
