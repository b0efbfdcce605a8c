//! What a table remembers for card text: recent happenings, lasting effects and the play in hand.
//! Only a match under `card_text: read` keeps any of it.

use std::sync::Arc;

use matchbook_core::{CardId, Seat};
use smol_str::SmolStr;

use crate::event::LastingText;
use crate::{Event, PokemonId, PokemonRef, Table};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    /// Those of this turn and the two before it, in order.
    pub recent: Vec<Happening>,
    /// The happenings from this index on came with the latest play.
    pub fresh: usize,
    /// Those before this index have had their chance to set text off, on the table as it was then.
    pub settled: usize,
    /// Each attack and Ability that a Pokémon has used in this game, once.
    pub used: Vec<Use>,
    /// The cards that were attached to a player's Pokémon when those were Knocked Out.
    pub lost_in_knock_outs: Vec<(Seat, CardId)>,
    pub lasting: Vec<LastingText>,
    /// The latest turn that a resync restated. What happened until then may be missing.
    pub restated_in: u16,
}

/// Something that happened to a player's card, or to the Pokémon that has it on top.
#[derive(Clone, Debug, PartialEq)]
pub struct Happening {
    pub turn: u16,
    pub seat: Seat,
    pub pokemon: Option<PokemonId>,
    pub card: Option<CardId>,
    pub what: What,
}

/// Names are folded.
#[derive(Clone, Debug, PartialEq)]
pub enum What {
    TrainerPlayed,
    Benched {
        from_hand: bool,
    },
    Evolved {
        from: CardId,
        from_hand: bool,
    },
    /// Only a card from the hand counts.
    Attached(CardId),
    Attacked(SmolStr),
    /// The attack that the latest attack used in its place, or named.
    Borrowed(SmolStr),
    /// An Ability, or with no name the card's own text.
    Used(Option<SmolStr>),
    Triggered {
        name: Option<SmolStr>,
        sentence: SmolStr,
        on: Option<PokemonRef>,
    },
    Damaged {
        amount: u16,
        by: Option<PokemonRef>,
    },
    Countered,
    Healed,
    MovedToActive,
    MovedToBench,
    KnockedOut {
        by_attack: Option<bool>,
    },
    TookPrizes(u16),
    TurnEnded,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Use {
    pub seat: Seat,
    pub pokemon: Option<PokemonId>,
    pub card: CardId,
    pub name: SmolStr,
}

/// The latest play that can have text. The interpreter runs it again from its start to find out
/// what comes next, so that no half-run program has to be stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Resolving {
    /// The event that began it.
    pub heading: Event,
    /// The table just after the heading.
    pub start: Arc<Table>,
    pub events: Vec<Event>,
    /// A player has been asked for a choice.
    pub waiting: bool,
}

impl History {
    /// What has happened to this Pokémon in this turn, the latest first.
    pub fn of<'a>(
        &'a self,
        seat: Seat,
        id: &'a PokemonId,
        turn: u16,
    ) -> impl Iterator<Item = &'a What> + Clone {
        let this_turn = self.recent.iter().rev().take_while(move |it| it.turn == turn);
        let own = this_turn.filter(move |it| it.seat == seat && it.pokemon.as_ref() == Some(id));
        own.map(|it| &it.what)
    }

    /// The attacker whose damage it took in this turn, and whether nothing else has hurt it since.
    pub fn hit_by(&self, seat: Seat, id: &PokemonId, turn: u16) -> Option<(PokemonRef, bool)> {
        let mut is_last = true;
        for what in self.of(seat, id, turn) {
            match what {
                What::Damaged { by: Some(by), .. } => return Some((by.clone(), is_last)),
                What::Damaged { .. } | What::Countered => is_last = false,
                _ => {}
            }
        }
        None
    }
}

impl Table {
    /// Whether a play is half done, and waits for a choice.
    pub(crate) fn is_waiting(&self) -> bool {
        self.resolving.as_ref().is_some_and(|play| play.waiting)
    }
}
