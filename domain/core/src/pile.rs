//! Checks that the cards which an action names can come from a pile. Each game gives its own rule
//! codes and sentences to what is found.

use super::{Card, CardId, CardRef, Decision, Game, HiddenZone, Rule, Seat, Verdict};

/// The cards that an action says are in a pile.
pub struct Claim<F> {
    pub cards: Vec<Card<F>>,
    /// Whether some assignment of the pile's unknown cards would make it true.
    pub is_possible: bool,
    /// For each name, how many more copies are claimed than are known to be there.
    pub unseen: Vec<(Card<F>, usize)>,
}

impl<G: Game> Decision<'_, G> {
    pub fn claim(
        &mut self,
        owner: Seat,
        pile: &HiddenZone,
        named: &[CardRef],
    ) -> Verdict<Claim<G::Facts>> {
        let cards: Vec<_> =
            named.iter().map(|card| self.card_in(owner, pile, card)).collect::<Verdict<_>>()?;
        let mut unseen: Vec<(Card<G::Facts>, usize)> = Vec::new();
        for card in &cards {
            let claimed = cards.iter().filter(|other| other.key() == card.key()).count();
            let more = claimed.saturating_sub(pile.known_copies(card));
            if more > 0 && unseen.iter().all(|(other, _)| other.key() != card.key()) {
                unseen.push((card.clone(), more));
            }
        }
        Ok(Claim { is_possible: pile.may_hold(&cards), cards, unseen })
    }

    /// The copies of a card's name whose place is known: on the table, or in one of `piles`.
    pub fn known_copies<'a>(
        &self,
        card: &Card<G::Facts>,
        on_table: impl Iterator<Item = &'a CardId>,
        piles: impl IntoIterator<Item = &'a HiddenZone>,
    ) -> usize {
        let is_copy = |id: &&CardId| *id == card.id() || self.cards().get(id).key() == card.key();
        let in_piles: usize = piles.into_iter().map(|pile| pile.known_copies(card)).sum();
        on_table.filter(is_copy).count() + in_piles
    }

    /// Finds a breach of `rule` if a seat has shown more copies of a card than it can have.
    pub fn limit_copies(
        &mut self,
        rule: Rule,
        seat: Seat,
        card: &Card<G::Facts>,
        copies: usize,
        most: usize,
    ) -> Verdict {
        if copies <= most {
            return Ok(());
        }
        let fault = format!("That makes {copies} {}, and {seat} can have {most}.", card.name());
        self.irregular_in_secret(rule, fault)
    }
}
