//! The state of play, as one viewer knows it.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use matchbook_core::{Card, CardId, HiddenZone, Mentions, PerSeat, Seat, name_key};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::battle::Battle;
use super::components::{ComponentSet, MAX_SPACE, Space, Wild, size};
use super::options::{FullHand, Options};

pub const HAND_LIMIT: u16 = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub options: Arc<Options>,
    pub players: PerSeat<Player>,
    pub first: Option<Seat>,
    pub turn: u16,
    pub current: Seat,
    pub step: Step,
    /// This turn's red and white die.
    pub roll: Option<(u8, u8)>,
    pub extra_spaces: i16,
    pub battle: Option<Battle>,
    /// Cards that must be taken before anything else happens.
    pub due: Vec<Due>,
    pub minis: Pile,
    pub trainers: Pile,
    pub ss_anne: Pile,
    /// Whether the record knows which cards are in a deck and which in its discard pile. It does
    /// not without a component set, nor after a gap, which may have hidden a reshuffle.
    pub tracks_discards: bool,
    /// The spaces that the players have declared, in a match with no component set.
    pub declared: BTreeMap<u16, Space>,
    /// Empty until it is known.
    pub gary: Vec<Wild>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Player {
    pub space: u16,
    pub team: Vec<Pokemon>,
    pub hand: HiddenZone,
    /// A forgotten discard was recorded, so the hand may stay above the limit.
    pub is_excused: bool,
    pub withdrawn: bool,
}

/// A mini card in a team. Copies are alike, so a name is enough to tell which is meant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
#[schema(as = SsAnnePokemon)]
pub struct Pokemon {
    pub card: CardId,
    pub fainted: bool,
}

/// What the turn is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(rename_all = "snake_case")]
#[schema(as = SsAnneStep)]
pub enum Step {
    SetUp,
    Roll,
    Move,
    /// The player may battle someone on the same space.
    Challenge,
    DrawSsAnne,
    Teleport,
    /// The player hands Gary's card over.
    Cabin,
    Battle,
    /// Only special cards are left to play, until the next player begins.
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(rename_all = "snake_case")]
#[schema(as = SsAnneDeck)]
pub enum Deck {
    Minis,
    Trainers,
    SsAnne,
}

impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Minis => "mini",
            Self::Trainers => "Trainer",
            Self::SsAnne => "S.S. Anne",
        })
    }
}

impl Deck {
    /// Such as "2 Trainer cards".
    pub fn cards(self, count: impl Into<u16>) -> String {
        match count.into() {
            1 => format!("1 {self} card"),
            count => format!("{count} {self} cards"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = SsAnneDue)]
pub struct Due {
    pub seat: Seat,
    pub deck: Deck,
    pub count: u8,
}

/// A deck and its discard pile. The numbers mean nothing without a component set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pile {
    pub deck: u16,
    pub discard: HiddenZone,
}

impl Pile {
    fn total(&self) -> u16 {
        self.deck.saturating_add(self.discard.count())
    }
}

/// A Trainer card by name only, for hidden zones. Its effect is in the component set.
pub fn card(id: &CardId) -> Card<()> {
    Card::named(id.as_str())
}

pub fn count(items: usize) -> u16 {
    u16::try_from(items).unwrap_or(u16::MAX)
}

impl Player {
    /// The names of the Pokémon that have fainted, or of those that have not, once each.
    pub fn pokemon(&self, fainted: bool) -> Vec<&CardId> {
        let mut names = Vec::new();
        for pokemon in self.team.iter().filter(|it| it.fainted == fainted) {
            if !names.contains(&&pokemon.card) {
                names.push(&pokemon.card);
            }
        }
        names
    }

    /// The team's own spelling of a name.
    pub fn member(&self, name: &str) -> Option<&CardId> {
        let mut cards = self.team.iter().map(|it| &it.card);
        let exact = cards.clone().find(|card| card.as_str() == name);
        exact.or_else(|| cards.find(|card| name_key(card.as_str()) == name_key(name)))
    }

    pub fn has(&self, card: &CardId, fainted: bool) -> bool {
        self.team.iter().any(|it| it.card == *card && it.fainted == fainted)
    }

    /// The Trainer cards that must be discarded.
    pub fn excess(&self) -> u16 {
        if self.is_excused { 0 } else { self.hand.count().saturating_sub(HAND_LIMIT) }
    }
}

impl Table {
    pub fn new(seats: u8, options: &Options) -> Self {
        let set = options.set();
        let pile = |deck: Option<u16>| Pile { deck: deck.unwrap_or(0), ..Pile::default() };
        let team = |seat| Due { seat, deck: Deck::Minis, count: options.team_size };
        Self {
            options: Arc::new(options.clone()),
            players: PerSeat::new(seats, |_| Player::default()),
            first: None,
            turn: 0,
            current: Seat(0),
            step: Step::SetUp,
            roll: None,
            extra_spaces: 0,
            battle: None,
            due: Seat::all(seats).map(team).collect(),
            minis: pile(set.map(|set| size(&set.minis))),
            trainers: pile(set.map(|set| size(&set.trainers))),
            ss_anne: pile(set.map(|set| size(&set.ss_anne))),
            tracks_discards: set.is_some(),
            declared: BTreeMap::from([(0, Space::Start)]),
            gary: set.map(|set| set.gary.clone()).unwrap_or_default(),
        }
    }

    pub fn set(&self) -> Option<&ComponentSet> {
        self.options.set()
    }

    /// The seats that have not conceded.
    pub fn playing(&self) -> impl Iterator<Item = Seat> {
        self.players.each().filter(|(_, player)| !player.withdrawn).map(|(seat, _)| seat)
    }

    pub fn others(&self, seat: Seat) -> impl Iterator<Item = Seat> {
        self.playing().filter(move |&other| other != seat)
    }

    pub fn after(&self, seat: Seat) -> Seat {
        let later = self.playing().find(|&other| other > seat);
        later.or_else(|| self.playing().next()).unwrap_or(seat)
    }

    pub fn space(&self, index: u16) -> Option<Space> {
        match self.set() {
            Some(set) => set.board.get(usize::from(index)).copied(),
            None => self.declared.get(&index).copied(),
        }
    }

    pub fn cabin(&self) -> Option<u16> {
        match self.set() {
            Some(set) => Some(count(set.board.len()).saturating_sub(1)),
            None => {
                self.declared.iter().find(|(_, kind)| **kind == Space::Cabin).map(|(at, _)| *at)
            }
        }
    }

    /// The furthest space that can exist.
    pub fn last_space(&self) -> u16 {
        self.set().and(self.cabin()).unwrap_or(MAX_SPACE)
    }

    /// How far the current player may move, if the roll is known.
    pub fn reach(&self) -> Option<u16> {
        let (red, white) = self.roll?;
        let dice = (u16::from(red) + u16::from(white)).saturating_add_signed(self.extra_spaces);
        let space = self.players[self.current].space;
        Some(dice.min(self.cabin().unwrap_or(MAX_SPACE).saturating_sub(space)))
    }

    /// Whether players may battle here, as far as the record knows.
    pub fn allows_battle(&self, index: u16) -> bool {
        match self.space(index) {
            Some(Space::Plain) | None => true,
            Some(Space::Start) => self.options.battles_on_start,
            Some(Space::SsAnne | Space::DrawTwo | Space::Cabin) => false,
        }
    }

    /// The other players who stand on this space.
    pub fn met_at(&self, seat: Seat, index: u16) -> impl Iterator<Item = Seat> {
        self.others(seat).filter(move |&other| self.players[other].space == index)
    }

    pub fn teleport_targets(&self, seat: Seat) -> impl Iterator<Item = Seat> {
        self.others(seat).filter(|&other| self.allows_battle(self.players[other].space))
    }

    pub fn pile(&self, deck: Deck) -> &Pile {
        match deck {
            Deck::Minis => &self.minis,
            Deck::Trainers => &self.trainers,
            Deck::SsAnne => &self.ss_anne,
        }
    }

    /// The cards that could be drawn, counting a reshuffle.
    pub fn available(&self, deck: Deck) -> u16 {
        self.set().map_or(u16::MAX, |_| self.pile(deck).total())
    }

    /// How many of the cards that are due to a player they can take.
    pub fn takes(&self, seat: Seat, deck: Deck) -> u16 {
        let due = self.due.iter().filter(|due| (due.seat, due.deck) == (seat, deck));
        let due = due.fold(0, |sum: u16, due| sum.saturating_add(due.count.into()));
        let room = match (deck, self.options.full_hand) {
            (Deck::Trainers, FullHand::StopDrawing) => {
                HAND_LIMIT.saturating_sub(self.players[seat].hand.count())
            }
            _ => u8::MAX.into(),
        };
        due.min(room).min(self.available(deck))
    }

    pub fn discarder(&self) -> Option<Seat> {
        self.playing().find(|&seat| self.players[seat].excess() > 0)
    }

    /// The copies of a Trainer card that are known to be in a hand or discarded.
    pub fn trainers_seen(&self, card: &Card<()>) -> usize {
        let hands = self.players.iter().map(|player| &player.hand);
        hands.chain([&self.trainers.discard]).map(|zone| zone.known_copies(card)).sum()
    }

    pub fn minis_in_teams(&self, name: &str) -> usize {
        let all = self.players.iter().flat_map(|player| &player.team);
        all.filter(|pokemon| pokemon.card.as_str() == name).count()
    }

    pub fn census(&self) -> Vec<u32> {
        if self.set().is_none() {
            return Vec::new();
        }
        let held = |of: fn(&Player) -> u16| self.players.iter().map(of).map(u32::from).sum::<u32>();
        vec![
            u32::from(self.minis.total()) + held(|player| count(player.team.len())),
            u32::from(self.trainers.total()) + held(|player| player.hand.count()),
            self.ss_anne.total().into(),
        ]
    }
}
