//! Names players, piles and Pokémon from the side of the card's owner.

use super::english::agree;
use super::filters::Noun;
use crate::program::{Amount, Count, Filter, Owner, Pile, Pokemon, When};

/// What the words so far have settled.
#[derive(Clone, Copy)]
pub struct Voice {
    /// The player that the program's "you" stands for here.
    pub you: Owner,
    /// The name of [`Pokemon::This`].
    pub this: &'static str,
    /// [`Pokemon::That`] may be more than one.
    pub those: bool,
    /// More than one card may have been found.
    pub several_found: bool,
    /// The step before spoke of the cards that were found.
    pub just_found: bool,
    pub just_shuffled: bool,
    /// Some of the cards that were seen have been taken.
    pub picked: bool,
    /// Whose cards were last found or seen, if that is known.
    pub holder: Option<Owner>,
    /// The last flip was of a single coin.
    pub one_coin: bool,
}

impl Default for Voice {
    fn default() -> Self {
        Self {
            you: Owner::You,
            this: "this Pokémon",
            those: false,
            several_found: true,
            just_found: false,
            just_shuffled: false,
            picked: false,
            holder: None,
            one_coin: false,
        }
    }
}

impl Voice {
    /// The voice in which that player is "you".
    pub fn of(self, owner: Owner) -> Self {
        let you = match (self.you, owner) {
            (you, Owner::You) => you,
            (Owner::You, Owner::Opponent) => Owner::Opponent,
            (Owner::Opponent, Owner::Opponent) => Owner::You,
            (Owner::Both, Owner::Opponent) | (_, Owner::Both) => Owner::Both,
        };
        let holder = match (owner, self.holder) {
            (Owner::You, holder) => holder,
            (Owner::Opponent, Some(Owner::You)) => Some(Owner::Opponent),
            (Owner::Opponent, Some(Owner::Opponent)) => Some(Owner::You),
            _ => None,
        };
        Self { you, holder, ..self }
    }

    pub fn player(self, owner: Owner) -> &'static str {
        match (self.you, owner, self.of(owner).you) {
            (Owner::Both, Owner::You, _) => "that player",
            (Owner::Both, Owner::Opponent, _) => "the other player",
            (_, _, Owner::You) => "you",
            (_, _, Owner::Opponent) => "your opponent",
            (_, _, Owner::Both) => "each player",
        }
    }

    /// The player with a phrase that starts with a bare verb.
    pub fn player_does(self, owner: Owner, phrase: &str, holds: bool) -> String {
        let player = self.player(owner);
        format!("{player} {}", agree(phrase, player == "you", holds))
    }

    pub fn whose(self, owner: Owner) -> String {
        match self.player(owner) {
            "you" => "your".to_owned(),
            _ if owner == Owner::You => "their".to_owned(),
            player => format!("{player}'s"),
        }
    }

    /// For a player who is the subject of the clause.
    pub fn own(self, owner: Owner) -> &'static str {
        if self.player(owner) == "you" { "your" } else { "their" }
    }

    pub fn pile(self, owner: Owner, pile: Pile) -> String {
        format!("{} {}", self.whose(owner), pile_name(pile))
    }

    pub fn during(self, when: When) -> String {
        match when {
            When::ThisTurn => "during this turn".to_owned(),
            When::OpponentsLastTurn => format!("during {} last turn", self.whose(Owner::Opponent)),
            When::YourLastTurn => format!("during {} last turn", self.whose(Owner::You)),
        }
    }

    pub fn is_one(self, pokemon: &Pokemon) -> bool {
        match pokemon {
            Pokemon::This | Pokemon::Attacking | Pokemon::SwitchedOut => true,
            Pokemon::That => !self.those,
            Pokemon::All(owner, filter) => {
                let parts = filter.parts();
                parts.contains(&&Filter::Among(Pokemon::This))
                    || *owner != Owner::Both && parts.contains(&&Filter::Active)
            }
            Pokemon::Chosen(count, _, _) => count.is_one(),
        }
    }

    pub fn owner_of(self, pokemon: &Pokemon) -> Option<Owner> {
        match pokemon {
            Pokemon::All(owner, _) | Pokemon::Chosen(_, owner, _) => Some(*owner),
            Pokemon::This | Pokemon::That | Pokemon::Attacking | Pokemon::SwitchedOut => None,
        }
    }

    /// All of them together: "your Benched Pokémon".
    pub fn group(self, pokemon: &Pokemon) -> String {
        match pokemon {
            Pokemon::This => self.this.to_owned(),
            Pokemon::That if self.those => "those Pokémon".to_owned(),
            Pokemon::That => "that Pokémon".to_owned(),
            Pokemon::Attacking => "the Attacking Pokémon".to_owned(),
            Pokemon::SwitchedOut => "the Pokémon that was switched out".to_owned(),
            Pokemon::All(Owner::You | Owner::Both, filter)
                if filter.parts().contains(&&Filter::Among(Pokemon::This)) =>
            {
                let rest =
                    filter.parts().into_iter().filter(|it| **it != Filter::Among(Pokemon::This));
                let rest = self.predicate(
                    &Filter::And(rest.cloned().collect()),
                    Noun::Pokemon,
                    false,
                    true,
                );
                format!("{} (if it {rest})", self.this)
            }
            Pokemon::All(owner, filter) => self.owned(*owner, filter, !self.is_one(pokemon)),
            Pokemon::Chosen(count, owner, filter) => {
                let among = format!("of {}", self.owned(*owner, filter, true));
                match &**count {
                    Count::Exactly(Amount::Number(number)) => format!("{number} {among}"),
                    Count::Exactly(amount) => format!("some {among} ({})", self.amount(amount)),
                    Count::UpTo(amount) => format!("up to {} {among}", self.amount(amount)),
                    Count::AnyNumber => format!("any number {among}"),
                    Count::All => format!("all {among}"),
                }
            }
        }
    }

    fn owned(self, owner: Owner, filter: &Filter, plural: bool) -> String {
        let noun = self.noun(filter, Noun::Pokemon, plural);
        match owner {
            Owner::Both => format!("both players' {noun}"),
            Owner::You | Owner::Opponent => format!("{} {noun}", self.whose(owner)),
        }
    }

    /// "Each of your Benched Pokémon". It takes a singular verb.
    pub fn each(self, pokemon: &Pokemon) -> String {
        self.quantified("each", pokemon)
    }

    pub fn any(self, pokemon: &Pokemon) -> String {
        self.quantified("any", pokemon)
    }

    pub fn quantified(self, word: &str, pokemon: &Pokemon) -> String {
        let group = self.group(pokemon);
        if self.is_one(pokemon) { group } else { format!("{word} of {group}") }
    }

    /// Where the player shares something out among them, unless they are chosen first.
    pub fn freely(self, pokemon: &Pokemon) -> bool {
        matches!(pokemon, Pokemon::All(_, _)) && !self.is_one(pokemon)
    }

    pub fn as_liked(self) -> &'static str {
        if self.you == Owner::You { "in any way you like" } else { "in any way they like" }
    }
}

pub fn pile_name(pile: Pile) -> &'static str {
    match pile {
        Pile::Deck => "deck",
        Pile::Hand => "hand",
        Pile::Prizes => "Prize cards",
        Pile::Discard => "discard pile",
        Pile::LostZone => "Lost Zone",
    }
}

/// Where a card goes. It always stays on its owner's side.
pub fn into_pile(pile: Pile) -> String {
    format!("into its owner's {}", pile_name(pile))
}

impl Count {
    pub(super) fn is_one(&self) -> bool {
        matches!(self, Self::Exactly(Amount::Number(1)) | Self::UpTo(Amount::Number(1)))
    }
}
