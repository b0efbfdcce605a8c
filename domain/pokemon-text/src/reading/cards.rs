//! Says how cards are drawn, found and moved. Each phrase starts with a bare verb.

use super::english::{aside, list, s};
use super::filters::Noun;
use super::voice::{Voice, pile_name};
use crate::program::{Amount, Attacks, Cards, Count, Destination, Filter, Owner, Pile, Place};

impl Cards {
    fn is_everything(&self) -> bool {
        self.wanted == [(Count::All, Filter::Any)]
            && !self.different_types
            && !self.random
            && !self.except_moved
    }

    /// How many stay in the pile, if the cards are counted that way.
    fn leaves(&self, owner: Owner, pile: Pile) -> Option<u32> {
        let [(Count::Exactly(Amount::Sum(terms)), Filter::Any)] = &self.wanted[..] else {
            return None;
        };
        let [held, Amount::Number(left @ ..0)] = &terms[..] else { return None };
        let is_plain = !self.different_types && !self.random;
        (is_plain && *held == Amount::Cards(owner, pile, Filter::Any)).then(|| left.unsigned_abs())
    }

    pub(super) fn is_one(&self) -> bool {
        matches!(&self.wanted[..], [(count, _)] if count.is_one())
    }
}

impl Voice {
    pub fn draw(self, count: &Count) -> String {
        if let Count::Exactly(Amount::Sum(terms)) | Count::UpTo(Amount::Sum(terms)) = count
            && let [size, held] = &terms[..]
            && held.negated() == Some(Amount::Cards(Owner::You, Pile::Hand, Filter::Any))
        {
            let have = if self.you == Owner::You { "you have" } else { "they have" };
            let up_to = aside(matches!(count, Count::UpTo(_)), "up to");
            let size = self.quantity(size, &|plural| format!("card{}", s(plural)));
            return format!("draw cards until {have}{up_to} {size} in hand");
        }
        format!("draw {}", self.count(count, &|plural| format!("card{}", s(plural))))
    }

    pub fn find(self, cards: &Cards) -> String {
        match cards.from {
            Place::Pile(owner, Pile::Deck) => {
                format!("search {} for {}", self.pile(owner, Pile::Deck), self.wanted(cards))
            }
            _ => format!("choose {}", self.cards(cards)),
        }
    }

    /// The cards, without their place.
    fn wanted(self, cards: &Cards) -> String {
        let Cards { from, wanted, whole_cards, different_types, random, except_moved } = cards;
        let in_units = matches!(from, Place::Attached(_)) && !whole_cards;
        let wanted = wanted.iter().map(|(count, filter)| {
            let noun = if in_units && *filter != Filter::Any { Noun::Energy } else { Noun::Card };
            self.count(count, &|plural| self.noun(filter, noun, plural))
        });
        let different = aside(*different_types, "of different types");
        let except = aside(*except_moved, "(but none that was just moved)");
        format!("{}{different}{except}{}", list(wanted, "and"), aside(*random, "at random"))
    }

    /// The cards, and where they are.
    pub fn cards(self, cards: &Cards) -> String {
        let (all, wanted) = (cards.is_everything(), self.wanted(cards));
        let among =
            |them: &str| if all { them.to_owned() } else { format!("{wanted} from among {them}") };
        let only = |it: &str| {
            let plain = all || cards.wanted == [(Count::ONE, Filter::Any)];
            if plain { it.to_owned() } else { format!("{it} ({wanted})") }
        };
        let end = |end: &str, owner| {
            let deck = self.pile(owner, Pile::Deck);
            match wanted.strip_prefix("a ").unwrap_or(&wanted) {
                plain if matches!(cards.wanted[..], [(Count::Exactly(Amount::Number(_)), _)]) => {
                    format!("the {end} {plain} of {deck}")
                }
                _ => format!("{wanted} from the {end} of {deck}"),
            }
        };
        match &cards.from {
            Place::Pile(owner, pile) if all => self.pile(*owner, *pile),
            Place::Pile(owner, pile) => {
                match (self.pile(*owner, *pile), cards.leaves(*owner, *pile)) {
                    (pile, Some(left)) => format!("cards from {pile} until it has {left}"),
                    (pile, None) => format!("{wanted} from {pile}"),
                }
            }
            Place::DeckTop(owner) => end("top", *owner),
            Place::DeckBottom(owner) => end("bottom", *owner),
            Place::Attached(pokemon) => format!("{wanted} from {}", self.group(pokemon)),
            Place::Stadium => only("the Stadium in play"),
            Place::ThisCard => only("this card"),
            Place::Found if all => self.found().to_owned(),
            Place::Found => among("those found"),
            Place::Seen if self.picked => among("the other cards seen"),
            Place::Seen => among("the cards seen"),
            Place::Moved => among("the cards just moved"),
        }
    }

    pub fn found(self) -> &'static str {
        match (self.just_found, self.several_found) {
            (true, false) => "it",
            (true, true) => "them",
            (false, false) => "that card",
            (false, true) => "those cards",
        }
    }

    /// Whose cards are there, if that is known.
    pub fn holder_of(self, place: &Place) -> Option<Owner> {
        match place {
            Place::Pile(owner, _) | Place::DeckTop(owner) | Place::DeckBottom(owner) => {
                Some(*owner)
            }
            Place::Found | Place::Seen | Place::Moved => self.holder,
            Place::Attached(pokemon) => self.owner_of(pokemon),
            Place::Stadium | Place::ThisCard => None,
        }
    }

    pub fn move_cards(self, cards: &Cards, to: &Destination) -> String {
        let owner = self.holder_of(&cards.from);
        let what = self.cards(cards);
        match (&cards.from, to) {
            (_, Destination::Pile(Pile::Discard)) => format!("discard {what}"),
            (Place::Attached(_), Destination::Attach(_)) => {
                format!("move {what} {}", self.destination(to, owner))
            }
            (_, Destination::Attach(_)) => format!("attach {what} {}", self.destination(to, owner)),
            _ => format!("put {what} {}", self.destination(to, owner)),
        }
    }

    /// Where cards go. They stay on the side of their owner, who is named if that is known.
    pub fn destination(self, to: &Destination, owner: Option<Owner>) -> String {
        let whose = match owner {
            Some(Owner::Both) | None => "the owner's".to_owned(),
            Some(owner) => self.whose(owner),
        };
        match to {
            Destination::Pile(pile) => format!("into {whose} {}", pile_name(*pile)),
            Destination::DeckTop => format!("on top of {whose} deck"),
            Destination::DeckBottom => format!("on the bottom of {whose} deck"),
            Destination::Bench => format!("onto {whose} Bench"),
            Destination::Attach(pokemon) => {
                format!(
                    "to {}{}",
                    self.group(pokemon),
                    aside(self.freely(pokemon), self.as_liked())
                )
            }
            Destination::Evolve(pokemon) => format!("onto {} to evolve it", self.any(pokemon)),
        }
    }

    pub fn attacks(self, attacks: &Attacks) -> String {
        let of = match attacks {
            Attacks::Of(pokemon) => self.any(pokemon),
            Attacks::In(owner, pile, card) => {
                format!("{} in {}", self.a_card(card), self.pile(*owner, *pile))
            }
            Attacks::Moved(card) => format!("{} moved in this way", self.a_card(card)),
            Attacks::Beneath => "its previous Evolutions".to_owned(),
        };
        format!("the attacks of {of}")
    }
}
