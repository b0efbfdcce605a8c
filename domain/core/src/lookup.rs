//! Finds the card that an action means by an id, a name or a description.

use super::json::parse;
use super::series::rules;
use super::{
    Card, CardDescription, CardFacts, CardId, CardRef, Decision, Game, HiddenZone, Refusal, Seat,
    Verdict,
};
use crate::name_key;

const MAX_NAME: usize = 120;

impl<G: Game> Decision<'_, G> {
    /// The card of `owner` that is meant. A name that nothing knows gives a card with no facts.
    pub fn card(&mut self, owner: Seat, card: &CardRef) -> Verdict<Card<G::Facts>> {
        let card = match card {
            CardRef::Named(text) => self.by_text(owner, checked(text)?),
            CardRef::Described(description) => self.described(owner, description)?,
        };
        Ok(self.keep(card))
    }

    /// Like [`Self::card`], but a name means the printing that is known to be in `zone`.
    pub fn card_in(
        &mut self,
        owner: Seat,
        zone: &HiddenZone,
        card: &CardRef,
    ) -> Verdict<Card<G::Facts>> {
        if let CardRef::Named(text) = card
            && let Some(known) =
                self.only(zone.known().filter_map(|id| self.cards().find(id)), text)
        {
            return Ok(known);
        }
        self.card(owner, card)
    }

    /// For a refusal about a card with no facts: the catalogue's names that a typo may have meant.
    pub fn did_you_mean(&self, card: &Card<G::Facts>) -> String {
        let nearest = self.catalogue().nearest(card.name());
        if card.facts().is_some() || nearest.is_empty() {
            return String::new();
        }
        format!(" No card of that name is known: did you mean {}?", nearest.join(" or "))
    }

    /// Makes a card's facts enter the log with the first event that names it.
    pub fn keep(&mut self, card: Card<G::Facts>) -> Card<G::Facts> {
        self.named.insert(card.id().clone(), card.clone());
        card
    }

    fn by_text(&self, owner: Seat, text: &str) -> Card<G::Facts> {
        let listed = self.deck(owner).into_iter().flat_map(|deck| &deck.entries);
        self.only(listed.map(|entry| &entry.card), text)
            .or_else(|| self.met(&CardId::new(text)).cloned())
            .or_else(|| self.catalogue().get(text).cloned())
            .or_else(|| {
                let key = name_key(text);
                let met = self.named.values().chain(self.cards().iter());
                let met = met.filter(|card| *card.key() == key && !self.tells_apart(text, card));
                self.only(
                    met.filter(|card| self.catalogue().get(card.id().as_str()).is_none()),
                    text,
                )
            })
            .or_else(|| {
                if self.reads_names_as_the_game_does() {
                    self.catalogue().by_written_name(text)
                } else {
                    self.catalogue().by_name(text)
                }
            })
            .unwrap_or_else(|| Card::named(text))
    }

    /// Under version 1 a name is only folded, and such a match must keep its card ids.
    fn reads_names_as_the_game_does(&self) -> bool {
        self.setup().series_version >= 2
    }

    fn tells_apart(&self, name: &str, card: &Card<G::Facts>) -> bool {
        self.reads_names_as_the_game_does() && G::Facts::tells_apart(name, card.name())
    }

    /// The card with this name, if `cards` has exactly one printing of it. They are a player's own
    /// few cards, so a name that only folds alike will do where none is nearer.
    fn only<'a>(
        &self,
        cards: impl Iterator<Item = &'a Card<G::Facts>>,
        name: &str,
    ) -> Option<Card<G::Facts>> {
        let key = name_key(name);
        let (alike, same): (Vec<_>, Vec<_>) =
            cards.filter(|card| *card.key() == key).partition(|card| self.tells_apart(name, card));
        let (first, rest) = same.split_first().or(alike.split_first())?;
        rest.iter().all(|other| other.id() == first.id()).then(|| (*first).clone())
    }

    fn described(&self, owner: Seat, description: &CardDescription) -> Verdict<Card<G::Facts>> {
        let name = checked(&description.name)?;
        let id = description.id.as_deref().map(checked).transpose()?.map(CardId::new);
        let known = |id: &CardId| self.met(id).or_else(|| self.catalogue().get(id.as_str()));
        let Some(facts) = &description.facts else {
            return Ok(match id {
                Some(id) => known(&id).cloned().unwrap_or_else(|| Card::new(id, name, None)),
                None => self.by_text(owner, name),
            });
        };
        let facts = parse(facts)
            .map_err(|cause| Refusal::malformed(format!("In the facts of {name}: {cause}.")))?;
        let card = Card::new(id.unwrap_or_else(|| CardId::new(name)), name, Some(facts));
        if known(card.id()).is_some_and(|known| known.facts().is_some() && *known != card) {
            let fault = format!("`{}` has other facts; give this card its own `id`.", card.id());
            return Err(Refusal::impossible(rules::CARD, fault));
        }
        Ok(card)
    }

    fn met(&self, id: &CardId) -> Option<&Card<G::Facts>> {
        self.named.get(id).or_else(|| self.cards().find(id))
    }
}

fn checked(name: &str) -> Verdict<&str> {
    let name = name.trim();
    if name.is_empty() || name.chars().count() > MAX_NAME || name.contains(char::is_control) {
        let fault = format!("A card's name or id is one line of 1 to {MAX_NAME} characters.");
        return Err(Refusal::impossible(rules::CARD, fault));
    }
    Ok(name)
}
