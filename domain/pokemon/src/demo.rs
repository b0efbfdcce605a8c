//! A small invented card set, so that matches can be played before any card data is imported.

use matchbook_core::Card;

use super::facts::Facts;

pub(super) const DP_DECKS: [&str; 2] =
    [include_str!("demo/dp-kiln.txt"), include_str!("demo/dp-tidepool.txt")];

pub(super) const STANDARD_DECKS: [&str; 2] =
    [include_str!("demo/standard-thicket.txt"), include_str!("demo/standard-squall.txt")];

pub(super) fn cards() -> Vec<Card<Facts>> {
    serde_json::from_str(include_str!("demo/cards.json")).expect("the demo cards are valid")
}

#[cfg(test)]
mod tests {
    use matchbook_core::Catalogue;

    use super::super::deck_rules::check_deck;
    use super::*;
    use crate::Kind;
    use crate::deck_list::read_deck;
    use crate::text::printed;

    #[test]
    fn the_demo_decks_are_legal_and_can_evolve_all_their_pokemon() {
        let catalogue = Catalogue::new(cards());
        for list in DP_DECKS.into_iter().chain(STANDARD_DECKS) {
            let (deck, unread) = read_deck(list.as_bytes(), &catalogue).unwrap();
            assert_eq!((unread, check_deck(&deck)), (vec![], vec![]), "{list}");
            for lower in deck.cards().filter_map(|card| card.facts()?.evolves_from.as_ref()) {
                assert!(deck.cards().any(|card| card.name() == lower), "{lower}");
            }
        }
    }

    #[test]
    fn every_demo_card_that_does_something_has_a_text_that_is_read() {
        let mut unread = Vec::new();
        for card in cards() {
            let facts = card.facts().unwrap();
            let is_plain = matches!(facts.kind, Some(Kind::Pokemon | Kind::BasicEnergy));
            let attacks = facts.attacks.iter().flatten().filter(|it| it.text).count();
            let expected =
                usize::from(!is_plain) + attacks + facts.abilities.iter().flatten().count();
            let texts = printed(&card);
            assert_eq!(texts.len(), expected, "{}", card.name());
            unread
                .extend(texts.iter().filter(|it| it.program.is_err()).map(|it| it.text.to_owned()));
        }
        assert_eq!(unread, [""; 0]);
    }
}
