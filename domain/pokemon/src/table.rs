use std::sync::Arc;

use matchbook_core::{CardId, HiddenZone, PerSeat, Seat};

use super::event::OwedFlip;
use super::history::{History, Resolving};
use super::{Condition, Modifier, PokemonId, Step, Zone};

pub const DECK_SIZE: u16 = 60;
pub const HAND_SIZE: u16 = 7;
pub const BENCH_SIZE: u8 = 5;
/// The most Prizes that any Pokémon gives.
pub const MOST_PRIZES: u16 = 3;

/// The state of play, as one viewer knows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub(crate) sides: PerSeat<Side>,
    pub(crate) step: Step,
    /// Counts both players' turns from 1. A tiebreak game counts from 1 again.
    pub(crate) turn: u16,
    /// The turns of the games that ended in a tie.
    pub(crate) earlier_turns: u32,
    /// Whose turn it is or last was.
    pub(crate) current: Seat,
    /// Who says who goes first: the winner of the toss, the loser of the last game, or the
    /// higher seed.
    pub(crate) chooser: Option<Seat>,
    /// This is game 1 of a match in a cut, so no flip is owed.
    pub(crate) seed_chooses: bool,
    pub(crate) tossed: bool,
    pub(crate) first: Option<Seat>,
    /// Who went first before any tiebreak game.
    pub(crate) first_of_all: Option<Seat>,
    /// The Prizes that each player sets aside.
    pub(crate) prize_count: u8,
    /// The most piles that a cut can have. More count as a shuffle.
    pub(crate) most_piles: u8,
    pub(crate) tiebreak: bool,
    /// The first lead in Prizes wins.
    pub(crate) by_lead: bool,
    pub(crate) flips_owed: Vec<OwedFlip>,
    /// The card last played or used.
    pub(crate) window: Option<CardId>,
    /// The last `use` action may have been an attack, in which case the turn is over.
    pub(crate) may_have_attacked: bool,
    /// Cards out of play whose text can still act this turn: Supporters, and what has left play.
    pub(crate) lingering: Vec<CardId>,
    pub(crate) modifiers: Vec<InForce>,
    /// The match reads card text, and so keeps `history` and `resolving`.
    pub(crate) reads_text: bool,
    pub(crate) history: Arc<History>,
    pub(crate) resolving: Option<Box<Resolving>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Side {
    pub(crate) deck: HiddenZone,
    pub(crate) hand: HiddenZone,
    pub(crate) prizes: HiddenZone,
    /// Public, but a sender may not have named every card. So is the Lost Zone.
    pub(crate) discard: HiddenZone,
    pub(crate) lost_zone: HiddenZone,
    pub(crate) active: Option<InPlay>,
    pub(crate) bench: Vec<InPlay>,
    pub(crate) stadium: Option<CardId>,
    /// Supporters that lie beside the Active Pokémon until the turn ends.
    pub(crate) supporters: Vec<CardId>,
    pub(crate) preparation: Preparation,
    /// The Active Pokémon, then the Benched ones, each if the viewer knows it.
    pub(crate) face_down: Vec<Option<CardId>>,
    pub(crate) mulligans: u16,
    /// The cards drawn for the opponent's mulligans, once the player has chosen.
    pub(crate) bonus_drawn: Option<u16>,
    pub(crate) used: Used,
    pub(crate) owed: Owed,
    /// The Prizes that penalties on the opponent have waived.
    pub(crate) waived: i16,
    /// Every id given out in this game.
    pub(crate) ids: Vec<PokemonId>,
    /// An import guessed where a card came from, so the hidden zones are no longer checked.
    pub(crate) guessed: bool,
    /// The cards that it guessed at. Each pile may be larger or smaller by so many.
    pub(crate) miscounted: u16,
    /// The damage that left play on Pokémon that an import may have mixed up with others.
    pub(crate) stray_damage: u16,
}

/// How far a player has got with setting up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Preparation {
    #[default]
    Unshuffled,
    Shuffled,
    /// The opponent shuffled or made too many piles, so the owner may cut again.
    MayRecut,
    Cut,
    HandDrawn,
    Placed,
    TurnedUp,
}

/// What a player has done this turn, of the things that a turn limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Used {
    pub(crate) energy: u8,
    pub(crate) supporters: u8,
    pub(crate) stadiums: u8,
    pub(crate) retreats: u8,
    pub(crate) attacks: u8,
}

/// The Prizes that a player has yet to take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Owed {
    pub(crate) prizes: u16,
    /// The number of Knock Outs that give an unknown number of Prizes.
    pub(crate) unpriced: u16,
    /// The Prizes already taken for the `unpriced` Knock Outs.
    pub(crate) taken: u16,
    /// Prizes were taken after the latest `unpriced` Knock Out, so nothing more may be owed.
    pub(crate) answered: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct InPlay {
    pub(crate) id: PokemonId,
    /// The top card.
    pub(crate) card: CardId,
    /// The lower stages, the Basic first.
    pub(crate) beneath: Vec<CardId>,
    pub(crate) energy: Vec<CardId>,
    /// Its Tools, and the other Trainers that are attached to it.
    pub(crate) tools: Vec<CardId>,
    pub(crate) damage: u16,
    pub(crate) conditions: Vec<Condition>,
    /// The counters that Poison puts between turns.
    pub(crate) poison: u8,
    /// The turn in which it was Paralyzed, while it is.
    pub(crate) paralyzed_in: u16,
    /// The turn in which it came into play or last evolved.
    pub(crate) since: u16,
    /// An import may have mixed it up with another, so its damage and cards are no longer checked.
    pub(crate) guessed: bool,
}

/// A modifier that has not ended yet.
#[derive(Clone, Debug, PartialEq)]
pub struct InForce {
    pub(crate) seat: Seat,
    pub(crate) pokemon: Option<PokemonId>,
    pub(crate) modifier: Modifier,
    pub(crate) source: Option<CardId>,
    pub(crate) until: Until,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    EndOfTurn(u16),
    SourceLeavesPlay,
    /// It ends when the source card leaves the modified Pokémon, even if another copy is in play.
    SourceLeavesPokemon,
    GameEnds,
}

impl Table {
    pub(super) fn new(deck_size: impl Fn(Seat) -> u16, prize_count: u8, most_piles: u8) -> Self {
        let side = |seat| Side { deck: HiddenZone::of_unknown(deck_size(seat)), ..Side::default() };
        Self {
            sides: PerSeat::new(2, side),
            step: Step::SetUp,
            turn: 0,
            earlier_turns: 0,
            current: Seat(0),
            chooser: None,
            seed_chooses: false,
            tossed: false,
            first: None,
            first_of_all: None,
            prize_count,
            most_piles,
            tiebreak: false,
            by_lead: false,
            flips_owed: Vec::new(),
            window: None,
            may_have_attacked: false,
            lingering: Vec::new(),
            modifiers: Vec::new(),
            reads_text: false,
            history: Arc::default(),
            resolving: None,
        }
    }

    /// Whose turn comes next.
    pub(crate) fn next(&self) -> Seat {
        match self.first {
            Some(first) if self.turn == 0 => first,
            _ if self.has(self.current, None, Modifier::ExtraTurn) => self.current,
            _ => self.current.opponent(),
        }
    }

    /// Whether the current player has attacked or passed.
    pub(crate) fn turn_is_over(&self) -> bool {
        matches!(self.step, Step::Attacked | Step::Checkup | Step::BetweenTurns)
    }

    /// Whether both players have turned their Pokémon up, so that turns can be taken.
    pub(crate) fn is_set_up(&self) -> bool {
        self.step != Step::SetUp || self.both_are(Preparation::TurnedUp)
    }

    /// Whether both players have got at least this far with setting up.
    pub(super) fn both_are(&self, preparation: Preparation) -> bool {
        self.sides.iter().all(|side| side.preparation >= preparation)
    }

    /// The Stadium in play, and who played it.
    pub(crate) fn stadium(&self) -> Option<(Seat, &CardId)> {
        self.sides.each().find_map(|(seat, side)| Some((seat, side.stadium.as_ref()?)))
    }

    /// The modifiers on a player, or on one of their Pokémon, which includes those on the player.
    pub(crate) fn modifiers<'a>(
        &'a self,
        seat: Seat,
        pokemon: Option<&'a PokemonId>,
    ) -> impl Iterator<Item = Modifier> + 'a {
        let applies = move |it: &&InForce| {
            it.seat == seat && pokemon.zip(it.pokemon.as_ref()).is_none_or(|(a, b)| a == b)
        };
        self.modifiers.iter().filter(applies).map(|it| it.modifier)
    }

    pub(crate) fn has(&self, seat: Seat, pokemon: Option<&PokemonId>, wanted: Modifier) -> bool {
        self.modifiers(seat, pokemon).any(|modifier| modifier == wanted)
    }

    /// How many times a thing may be done that is allowed once, and once more for each `extra`.
    pub(crate) fn limit(&self, seat: Seat, pokemon: Option<&PokemonId>, extra: Modifier) -> usize {
        1 + self.modifiers(seat, pokemon).filter(|&modifier| modifier == extra).count()
    }

    pub(crate) fn bench_size(&self, seat: Seat) -> usize {
        let sizes = self.modifiers(seat, None).filter_map(|modifier| match modifier {
            Modifier::BenchSize(size) => Some(size),
            _ => None,
        });
        sizes.min().unwrap_or(BENCH_SIZE).into()
    }

    /// The cards that a player may still draw for the opponent's mulligans.
    pub(crate) fn bonus_left(&self, seat: Seat) -> u16 {
        let (own, other) = (&self.sides[seat], &self.sides[seat.opponent()]);
        other.mulligans.saturating_sub(own.mulligans).saturating_sub(own.bonus_drawn.unwrap_or(0))
    }

    /// Every card that lies face up in play.
    pub(super) fn cards_in_play(&self) -> impl Iterator<Item = &CardId> {
        self.sides.iter().flat_map(Side::cards_in_play)
    }
}

impl Side {
    /// The Active Pokémon, then the Benched ones.
    pub(crate) fn in_play(&self) -> impl Iterator<Item = &InPlay> + Clone {
        self.active.iter().chain(&self.bench)
    }

    pub(crate) fn pokemon(&self, id: &PokemonId) -> Option<&InPlay> {
        self.in_play().find(|pokemon| pokemon.id == *id)
    }

    pub(super) fn pokemon_mut(&mut self, id: &PokemonId) -> Option<&mut InPlay> {
        self.active.iter_mut().chain(&mut self.bench).find(|pokemon| pokemon.id == *id)
    }

    pub(crate) fn is_active(&self, id: &PokemonId) -> bool {
        self.active.as_ref().is_some_and(|active| active.id == *id)
    }

    pub(crate) fn must_promote(&self) -> bool {
        self.active.is_none() && !self.bench.is_empty()
    }

    /// The zone, if it is a pile of cards and not a place in play.
    pub(crate) fn pile(&self, zone: Zone) -> Option<&HiddenZone> {
        match zone {
            Zone::Deck | Zone::DeckTop | Zone::DeckBottom => Some(&self.deck),
            Zone::Hand => Some(&self.hand),
            Zone::Prizes => Some(&self.prizes),
            Zone::Discard => Some(&self.discard),
            Zone::LostZone => Some(&self.lost_zone),
            Zone::Attached | Zone::Bench | Zone::Stadium => None,
        }
    }

    /// The pile of a zone. No event names a place in play as a pile, but a forged one could.
    pub(super) fn pile_mut(&mut self, zone: Zone) -> &mut HiddenZone {
        match zone {
            Zone::Deck | Zone::DeckTop | Zone::DeckBottom => &mut self.deck,
            Zone::Hand => &mut self.hand,
            Zone::Prizes => &mut self.prizes,
            Zone::LostZone => &mut self.lost_zone,
            Zone::Discard | Zone::Attached | Zone::Bench | Zone::Stadium => &mut self.discard,
        }
    }

    pub(super) fn piles(&self) -> [&HiddenZone; 5] {
        [&self.deck, &self.hand, &self.prizes, &self.discard, &self.lost_zone]
    }

    pub(super) fn cards_in_play(&self) -> impl Iterator<Item = &CardId> {
        self.in_play().flat_map(InPlay::cards).chain(&self.stadium).chain(&self.supporters)
    }

    /// All of the player's cards, wherever they are.
    pub(crate) fn total(&self) -> u16 {
        let laid_out = count(self.cards_in_play().count() + self.face_down.len());
        self.piles().into_iter().map(HiddenZone::count).fold(laid_out, u16::saturating_add)
    }

    /// The Prizes that the player must still take to win.
    pub(crate) fn prizes_needed(&self) -> u16 {
        self.prizes.count().saturating_sub(self.waived.max(0).unsigned_abs())
    }

    /// The Prizes that the player is sure to be owed and that are there to take.
    pub(crate) fn prizes_due(&self) -> u16 {
        self.owed.prizes.min(self.prizes.count())
    }

    /// The most Prizes that the player may be owed.
    pub(crate) fn prizes_at_most(&self) -> u16 {
        let unpriced = self.owed.unpriced.saturating_mul(MOST_PRIZES);
        let most = self.owed.prizes.saturating_add(unpriced.saturating_sub(self.owed.taken));
        most.min(self.prizes.count())
    }

    /// Whether the player has yet to take Prizes for a Knock Out of unknown worth.
    pub(super) fn awaits_unpriced(&self) -> bool {
        self.owed.unpriced > 0 && !self.owed.answered && self.prizes.count() > 0
    }
}

impl InPlay {
    pub(super) fn new(id: PokemonId, card: CardId, since: u16) -> Self {
        Self {
            id,
            card,
            beneath: Vec::new(),
            energy: Vec::new(),
            tools: Vec::new(),
            damage: 0,
            conditions: Vec::new(),
            poison: 1,
            paralyzed_in: 0,
            since,
            guessed: false,
        }
    }

    pub(crate) fn is(&self, condition: Condition) -> bool {
        self.conditions.contains(&condition)
    }

    /// The Special Condition that stops it from attacking and retreating, if it has one.
    pub(crate) fn held_by(&self, in_force: &[Modifier]) -> Option<Condition> {
        let held = [Condition::Asleep, Condition::Paralyzed].into_iter().find(|&it| self.is(it));
        held.filter(|_| !in_force.contains(&Modifier::DespiteConditions))
    }

    /// Its Pokémon cards, the Basic first.
    pub(crate) fn stages(&self) -> impl Iterator<Item = &CardId> {
        self.beneath.iter().chain([&self.card])
    }

    pub(crate) fn attached(&self) -> impl Iterator<Item = &CardId> {
        self.energy.iter().chain(&self.tools)
    }

    pub(crate) fn cards(&self) -> impl Iterator<Item = &CardId> {
        self.stages().chain(self.attached())
    }
}

/// A length as a number of cards.
pub(super) fn count(length: usize) -> u16 {
    u16::try_from(length).unwrap_or(u16::MAX)
}
