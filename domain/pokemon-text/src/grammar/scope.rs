//! What "it", "them" and "their" mean at a point in a text. A pronoun with no meaning is not read.

use super::prelude::*;

/// Owners here are as the card's player sees them, whoever is acting.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    /// Who is "you" in the steps that are being made.
    pub actor: Owner,
    /// "They" are the actor, and not the opponent.
    pub they_act: bool,
    pub pokemon: Option<Meant>,
    pub cards: Option<(CardsMeant, Owner)>,
    /// Whose cards were looked at.
    pub seen: Option<(Owner, Pile)>,
    /// What "other" is other than.
    pub other_than: Meant,
    /// Most Trainers have no "this Pokémon", and nor has an effect that lasts on another one.
    pub has_this: bool,
    /// The coins of the last flip, where the text gives their number.
    pub coins: Option<u16>,
    /// An attack was chosen, for "that attack".
    pub named_attack: bool,
    /// Whose Pokémon were last switched.
    pub switched: Option<Owner>,
    /// The pile that was searched, and the one that a Pokémon's old card went to.
    pub searched: Option<Pile>,
    pub exchanged: Option<Pile>,
    pub counted: Option<usize>,
    /// The text has counted some cards of a pile, and moved none since.
    pub counted_cards: Option<usize>,
    /// Whether the first of two alternatives is being read, or the second.
    pub is_first: Option<bool>,
    /// The steps belong to a trigger.
    pub is_triggered: bool,
    /// The Pokémon that has the text is in a hand or a discard pile.
    pub is_in_pile: bool,
    /// The attack's damage was called off, so that "instead" may follow.
    pub does_no_damage: bool,
    pub links: Links,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meant {
    This,
    Active(Owner),
    That(Owner),
    /// Any of several, as in "a card that evolves from 1 of your Pokémon".
    AnyOf(Owner),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CardsMeant {
    Found,
    Seen,
    Moved,
    Stadium,
    ThisCard,
}

/// How a sentence hangs on those before it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Links {
    pub pokemon: Link,
    pub cards: Link,
    pub seen: Link,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Link {
    pub introduces: bool,
    pub refers_back: bool,
}

impl Link {
    pub fn refer(&mut self) {
        self.refers_back |= !self.introduces;
    }
}

impl Links {
    /// Two sentences taken as one.
    pub fn and(mut self, later: Self) -> Self {
        self.pokemon.introduces |= later.pokemon.introduces;
        self.cards.introduces |= later.cards.introduces;
        self.seen.introduces |= later.seen.introduces;
        self
    }

    /// Whether this sentence speaks of something that the earlier one brought in.
    pub fn depend_on(self, earlier: Self) -> bool {
        [(self.pokemon, earlier.pokemon), (self.cards, earlier.cards), (self.seen, earlier.seen)]
            .iter()
            .any(|(later, earlier)| later.refers_back && earlier.introduces)
    }
}

impl Scope {
    pub fn new(kind: TextKind) -> Self {
        Self {
            actor: Owner::You,
            they_act: kind == TextKind::Stadium,
            pokemon: None,
            cards: None,
            seen: None,
            other_than: Meant::This,
            has_this: !matches!(kind, TextKind::Stadium | TextKind::Trainer),
            coins: None,
            named_attack: false,
            switched: None,
            searched: None,
            exchanged: None,
            counted: None,
            counted_cards: None,
            is_first: None,
            is_triggered: false,
            is_in_pile: false,
            does_no_damage: false,
            links: Links::default(),
        }
    }

    pub fn next_sentence(self) -> Self {
        Self { links: Links::default(), ..self }
    }
}

impl Input<'_> {
    /// Turns an owner as the card's player sees it into one as the actor does, or back.
    pub fn turned(&self, owner: Owner) -> Owner {
        if self.scope.actor == Owner::Opponent { opposite(owner) } else { owner }
    }

    /// Parses with that player as "you".
    pub fn acting<T>(&mut self, actor: Owner, parser: fn(&mut Input) -> Parsed<T>) -> Parsed<T> {
        let Scope { actor: before, they_act, .. } = self.scope;
        (self.scope.actor, self.scope.they_act) = (actor, true);
        let parsed = parser(self);
        (self.scope.actor, self.scope.they_act) = (before, they_act);
        parsed
    }

    pub fn side_of(&self, pokemon: &Pokemon) -> Owner {
        match (pokemon, self.scope.pokemon) {
            (Pokemon::All(owner, _) | Pokemon::Chosen(_, owner, _), _) => *owner,
            (Pokemon::This, _) => self.turned(Owner::You),
            (Pokemon::Attacking, _) => self.turned(Owner::Opponent),
            (_, Some(Meant::That(owner))) => self.turned(owner),
            _ => Owner::Both,
        }
    }

    /// Makes these Pokémon what "it" means.
    pub fn mention(&mut self, pokemon: &Pokemon) {
        let side = self.turned(self.side_of(pokemon));
        let meant = match pokemon {
            Pokemon::That => return,
            Pokemon::This => Meant::This,
            Pokemon::All(_, filter) if **filter == Filter::Active => Meant::Active(side),
            _ => Meant::That(side),
        };
        let link = &mut self.scope.links.pokemon;
        link.introduces |= !link.refers_back || self.scope.pokemon != Some(meant);
        self.scope.pokemon = Some(meant);
    }

    pub fn mention_cards(&mut self, meant: CardsMeant, owner: Owner) {
        self.scope.cards = Some((meant, self.turned(owner)));
        self.scope.links.cards.introduces = true;
        self.scope.counted_cards = None;
    }

    /// Counts such cards of a pile, which makes them "those cards".
    pub fn count_cards(&mut self, owner: Owner, pile: Pile, filter: Filter) -> Amount {
        let absolute = Amount::Cards(self.turned(owner), pile, filter.clone());
        self.scope.counted_cards = Some(self.keep(&absolute));
        Amount::Cards(owner, pile, filter)
    }

    pub fn resolve(&self, meant: Meant) -> Pokemon {
        match meant {
            Meant::This => Pokemon::This,
            Meant::Active(owner) => Pokemon::active(self.turned(owner)),
            Meant::That(_) => Pokemon::That,
            Meant::AnyOf(owner) => Pokemon::all(self.turned(owner), Filter::Any),
        }
    }

    /// The place of the cards that were last spoken of.
    pub fn cards_meant(&mut self) -> Parsed<Place> {
        self.scope.links.cards.refer();
        ensure(self.scope.counted_cards.is_none())?;
        Ok(match required(self.scope.cards)?.0 {
            CardsMeant::Found => Place::Found,
            CardsMeant::Seen => Place::Seen,
            CardsMeant::Moved => Place::Moved,
            CardsMeant::Stadium => Place::Stadium,
            CardsMeant::ThisCard => Place::ThisCard,
        })
    }

    pub fn seen(&mut self) -> Parsed<Place> {
        self.scope.links.seen.refer();
        required(self.scope.seen).map(|_| Place::Seen)
    }

    pub fn owner_of(&self, place: &Place) -> Owner {
        let known = |owner: Option<Owner>| self.turned(owner.unwrap_or(Owner::Both));
        match place {
            Place::Pile(owner, _) | Place::DeckTop(owner) | Place::DeckBottom(owner) => *owner,
            Place::Attached(pokemon) => self.side_of(pokemon),
            Place::Stadium => Owner::Both,
            Place::ThisCard => self.turned(Owner::You),
            Place::Found | Place::Moved => known(self.scope.cards.map(|(_, owner)| owner)),
            Place::Seen => known(self.scope.seen.map(|(owner, _)| owner)),
        }
    }
}
