//! Where a text takes cards from. A log says only where they go, so the program supplies the rest.

use matchbook_pokemon_text::program::{
    Change, Destination, Owner, Pile, Place, Play, Pokemon, Step,
};

use super::glossary::Worded;
use crate::Zone;
use crate::text::{Text, any_step, sentences};

/// Where an effect found a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Deck,
    Hand,
    Discard,
    LostZone,
    Prizes,
    Attached,
    /// It was a Pokémon in play.
    Pokemon,
    Stadium,
}

impl Origin {
    pub fn is_in_play(self) -> bool {
        matches!(self, Self::Attached | Self::Pokemon | Self::Stadium)
    }

    fn of(zone: Zone) -> Self {
        match zone {
            Zone::Deck | Zone::DeckTop | Zone::DeckBottom => Self::Deck,
            Zone::Hand => Self::Hand,
            Zone::Prizes => Self::Prizes,
            Zone::Discard => Self::Discard,
            Zone::LostZone => Self::LostZone,
            Zone::Attached => Self::Attached,
            Zone::Bench => Self::Pokemon,
            Zone::Stadium => Self::Stadium,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Route {
    owner: Owner,
    from: Origin,
    to: Zone,
    shown: bool,
}

/// All the ways in which a play can move cards, in the order of its text.
#[derive(Clone, Debug, Default)]
pub(super) struct Routes {
    routes: Vec<Route>,
    /// Every text that the play may have is read, so it has no other routes.
    pub is_read: bool,
    /// It takes attached cards from other Pokémon than its own.
    pub reaches_others: bool,
}

impl Routes {
    pub fn of(texts: &[Worded]) -> Self {
        let mut routes = Vec::new();
        // An unread text still tells of its cards in the sentences that can be read alone.
        let unread = texts.iter().filter(|(text, _)| !text.is_read()).filter_map(|it| it.1);
        let sentences: Vec<_> = unread.flat_map(sentences).collect();
        let all = texts.iter().map(|(text, _)| *text).chain(&sentences);
        for program in all.filter_map(Text::program) {
            program.plays.iter().for_each(|play| Walk::new(&mut routes).play(play));
            routes.extend(program.rules.iter().filter_map(|rule| {
                let (from, to) = match rule.says.change {
                    Change::BenchSize(..) => (Origin::Pokemon, Zone::Discard),
                    Change::KnockedOutTo(pile) => (Origin::Discard, pile.into()),
                    _ => return None,
                };
                Some(Route { owner: Owner::Both, from, to, shown: false })
            }));
        }
        let takes_from_others = |step: &Step| {
            matches!(step, Step::Move { cards, .. } | Step::Find(cards)
                if matches!(&cards.from, Place::Attached(which) if *which != Pokemon::This))
        };
        let mut plays =
            texts.iter().filter_map(|(text, _)| text.program()).flat_map(|it| &it.plays);
        let reaches_others = plays.any(|play| any_step(play, takes_from_others));
        Self {
            routes,
            reaches_others,
            is_read: !texts.is_empty() && texts.iter().all(|(text, _)| text.is_read()),
        }
    }

    /// Where the cards that go to this zone can come from.
    pub fn origins(&self, to: Zone) -> Vec<Origin> {
        let mut origins = Vec::new();
        for Route { from, .. } in self.leading(to) {
            origins.extend((!origins.contains(from)).then_some(*from));
        }
        origins
    }

    /// Whose cards go to this zone, if any do.
    pub fn owner(&self, to: Zone) -> Option<Owner> {
        self.leading(to).map(|it| it.owner).reduce(|a, b| if a == b { a } else { Owner::Both })
    }

    /// Whether every card that goes from the deck to the hand is revealed.
    pub fn shows_its_finds(&self) -> bool {
        let mut finds = self.leading(Zone::Hand).filter(|it| it.from == Origin::Deck).peekable();
        self.is_read && finds.peek().is_some() && finds.all(|it| it.shown)
    }

    fn leading(&self, to: Zone) -> impl Iterator<Item = &Route> {
        self.routes.iter().filter(move |it| it.to == to.pile())
    }
}

type Spot = (Owner, Origin);

/// Follows the steps of one play. Its owners are as the player who makes the play sees them.
struct Walk<'r> {
    routes: &'r mut Vec<Route>,
    you: Owner,
    /// The owner of "that Pokémon".
    that: Owner,
    found: Option<Spot>,
    seen: Option<Spot>,
    moved: Option<Spot>,
    shown: bool,
}

impl<'r> Walk<'r> {
    fn new(routes: &'r mut Vec<Route>) -> Self {
        let (you, that) = (Owner::You, Owner::Both);
        Self { routes, you, that, found: None, seen: None, moved: None, shown: false }
    }

    fn play(&mut self, play: &Play) {
        play.steps.iter().for_each(|step| self.step(&step.says));
    }

    fn steps<'s>(&mut self, steps: impl IntoIterator<Item = &'s Step>) {
        steps.into_iter().for_each(|step| self.step(step));
    }

    fn step(&mut self, step: &Step) {
        match step {
            Step::If(_, yes, no) => self.steps(yes.iter().chain(no)),
            Step::OneOf(options) => self.steps(options.iter().flatten()),
            Step::May(steps) | Step::Repeat(_, steps) | Step::Pay(steps) => self.steps(steps),
            Step::ForEach(which, steps) => {
                self.that = self.owner_of(which);
                self.steps(steps);
            }
            Step::As(who, steps) => {
                let you = self.you;
                self.you = self.seen_by_player(*who);
                self.steps(steps);
                self.you = you;
            }
            Step::Lasting(lasting) => lasting.triggers.iter().for_each(|play| self.play(play)),
            Step::Choose(which) | Step::Switch(which) => self.that = self.owner_of(which),
            Step::Draw(_) => self.add((self.you, Origin::Deck), Zone::Hand, false),
            Step::Look { cards, shown } => {
                (self.seen, self.shown) = (self.spot(&cards.from), *shown)
            }
            Step::Find(cards) => self.found = self.spot(&cards.from),
            Step::Show => self.shown = true,
            Step::Move { cards, to } => {
                let shown = self.shown && matches!(cards.from, Place::Found | Place::Seen);
                self.spot(&cards.from).into_iter().for_each(|it| self.add(it, zone(to), shown));
            }
            Step::Return { pokemon, to, .. } => {
                self.add((self.owner_of(pokemon), Origin::Pokemon), zone(to), false);
            }
            Step::Exchange { with, .. } => {
                self.spot(&with.from).into_iter().for_each(|it| self.add(it, Zone::Bench, false));
            }
            Step::Devolve(pokemon, to) => {
                self.add((self.owner_of(pokemon), Origin::Pokemon), (*to).into(), false);
            }
            _ => {}
        }
    }

    fn add(&mut self, (owner, from): Spot, to: Zone, shown: bool) {
        self.routes.push(Route { owner, from, to, shown });
        self.moved = Some((owner, Origin::of(to)));
    }

    fn spot(&self, place: &Place) -> Option<Spot> {
        let pile =
            |owner: &Owner, pile: Pile| (self.seen_by_player(*owner), Origin::of(pile.into()));
        Some(match place {
            Place::Pile(owner, which) => pile(owner, *which),
            Place::DeckTop(owner) | Place::DeckBottom(owner) => pile(owner, Pile::Deck),
            Place::Attached(which) => (self.owner_of(which), Origin::Attached),
            Place::Stadium => (Owner::Both, Origin::Stadium),
            // Where the card that has the text lies depends on its kind, so the table decides.
            Place::ThisCard => return None,
            Place::Found => self.found?,
            Place::Seen => self.seen?,
            Place::Moved => self.moved?,
        })
    }

    fn owner_of(&self, which: &Pokemon) -> Owner {
        match which {
            Pokemon::This => Owner::You,
            Pokemon::That => self.that,
            Pokemon::Attacking | Pokemon::SwitchedOut => Owner::Both,
            Pokemon::All(owner, _) | Pokemon::Chosen(_, owner, _) => self.seen_by_player(*owner),
        }
    }

    fn seen_by_player(&self, owner: Owner) -> Owner {
        match (self.you, owner) {
            (Owner::Both, _) | (_, Owner::Both) => Owner::Both,
            (you, owner) if you == owner => Owner::You,
            _ => Owner::Opponent,
        }
    }
}

fn zone(destination: &Destination) -> Zone {
    match destination {
        Destination::Pile(pile) => (*pile).into(),
        Destination::DeckTop | Destination::DeckBottom => Zone::Deck,
        Destination::Bench => Zone::Bench,
        Destination::Attach(_) | Destination::Evolve(_) => Zone::Attached,
    }
}
