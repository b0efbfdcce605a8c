use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::sync::Arc;

use chrono::NaiveDate;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use strum::VariantNames;
use utoipa::ToSchema;

use super::{
    Bot, Card, CardFacts, CardId, CardText, Cards, CardsRead, Catalogue, Choice, Decision,
    DeckList, DeckProblem, GameRecord, Legality, Mentions, PerSeat, Profile, Prompt, Refusal, Rule,
    Seat, Sighting, Tally, Verdict, series,
};
use crate::{File, ReadError};

/// A type that is stored or sent as JSON and described in the OpenAPI document.
pub trait Data:
    Clone + Debug + Serialize + DeserializeOwned + ToSchema + Send + Sync + 'static
{
}

impl<T> Data for T where
    T: Clone + Debug + Serialize + DeserializeOwned + ToSchema + Send + Sync + 'static
{
}

/// An enum of actions or events, whose variants are told apart in JSON by `type`. Strum's
/// `VariantNames` lists the values of `type`, and its `AsRefStr` gives that of one value.
pub trait Tagged: Data + Mentions + VariantNames + AsRef<str> {}

impl<T: Data + Mentions + VariantNames + AsRef<str>> Tagged for T {}

/// One game, in all its editions.
pub trait Game: Sized + 'static {
    /// Names the game across editions, for catalogues and ratings.
    const NAME: &'static str;
    const SEATS: RangeInclusive<u8>;
    /// The side that each seat starts with, if the game has sides. A tournament balances them.
    const SIDES: &'static [&'static str] = &[];
    /// Whether players bring deck lists, which [`Self::read_deck`] then reads.
    const DECK_LISTS: bool = false;
    const RULES: &'static [Rule];
    /// The reasons for which the game itself ends.
    const ENDINGS: &'static [&'static str];

    type Edition: Copy + Debug + PartialEq + Send + Sync + 'static;
    type Options: Data + Default + PartialEq;
    type Facts: CardFacts;
    type Action: Tagged;
    /// A primitive of declared card text, and of a judge's repair.
    type Effect: Data + Mentions;
    /// The public part of an event. Every viewer gets all of it.
    type Event: Tagged;
    /// The hidden part of an event.
    type Secret: Data + Mentions;
    /// The state of play, as one viewer knows it. It can hold irregular states.
    type Table: Clone + Debug + PartialEq + Send + Sync;
    type View: Serialize + ToSchema;
    type Bot: Bot<Self>;

    /// Checks a new match's options and fills in the defaults, so that a later change of a default
    /// does not affect the match.
    fn settle(
        _edition: Self::Edition,
        _seats: u8,
        options: Self::Options,
    ) -> Result<Self::Options, String> {
        Ok(options)
    }

    /// Copies data from the catalogue into a new match's options. A game needs this if its table
    /// depends on more than the cards that events name, such as a board.
    fn pin(
        options: Self::Options,
        _seats: u8,
        _catalogue: &Catalogue<Self::Facts>,
    ) -> Result<Self::Options, String> {
        Ok(options)
    }

    /// The table before anything has happened. `earlier` holds the match's finished games.
    fn new_table(
        setup: &Setup<Self>,
        deck_sizes: &PerSeat<Option<u16>>,
        earlier: &[GameRecord],
    ) -> Self::Table;

    /// The seat that may enter this action itself. `None` leaves it to staff.
    fn actor(table: &Self::Table, action: &Self::Action) -> Option<Seat>;

    /// Judges an action, and emits what happened with all its consequences.
    fn decide(decision: &mut Decision<Self>, action: &Self::Action) -> Verdict;

    /// Applies a judge's repair, which needs no source card and no open window.
    fn repair(decision: &mut Decision<Self>, effect: &Self::Effect) -> Verdict;

    /// Takes a seat out of a game that the others play on.
    fn withdraw(_decision: &mut Decision<Self>, _seat: Seat) -> Verdict {
        Ok(())
    }

    /// Lowers the Prizes that each offender's opponent needs, or raises them for a negative count.
    /// Only then does it look for a winner, so that the order of the seats decides nothing.
    fn prize_penalty(_decision: &mut Decision<Self>, _offenders: &[Seat], _prizes: i8) -> Verdict {
        Err(Refusal::impossible(series::rules::PRIZE_PENALTY, "This game has no Prizes."))
    }

    /// Applies an event. It never judges or fails, and the table's public part must come out the
    /// same whether or not the secret is open.
    fn evolve(
        table: &mut Self::Table,
        event: &Self::Event,
        secret: Option<&Self::Secret>,
        cards: &Cards<Self::Facts>,
    );

    fn prompt(sight: &Sight<Self>) -> Prompt;

    /// The plays that can be made at this table, legal or not, so that one which the prompt leaves
    /// out can be entered as easily. A card input suggests every card of its kind in `sight.cards`.
    fn any_plays(_sight: &Sight<Self>) -> Vec<Choice> {
        Vec::new()
    }

    /// The action as an onlooker would enter it, who saw these events and none of their secrets.
    fn as_seen(action: Self::Action, _events: &[Self::Event]) -> Vec<Self::Action> {
        vec![action]
    }

    fn view(sight: &Sight<Self>) -> Self::View;

    /// The event as a plain sentence, given the table just before it.
    fn describe(
        table: &Self::Table,
        event: &Self::Event,
        secret: Option<&Self::Secret>,
        narrator: &Narrator<Self::Facts>,
    ) -> String;

    fn progress(table: &Self::Table) -> Progress;

    /// Counts the event's flips, dice and mulligans for whoever threw or took them.
    fn tally(event: &Self::Event, tallies: &mut PerSeat<Tally>);

    /// The cards that an event shows of anyone's deck, given the table just before it.
    fn sightings(_table: &Self::Table, _event: &Self::Event) -> Vec<Sighting> {
        Vec::new()
    }

    fn profile(_card: &Card<Self::Facts>) -> Profile {
        Profile::default()
    }

    /// The built-in rules that give decks their archetypes, as JSON.
    fn archetypes(_edition: Self::Edition) -> &'static str {
        "{}"
    }

    fn hand_size(table: &Self::Table, seat: Seat) -> u16;

    /// How near a seat is to winning, from 0 to 100, going by public facts.
    fn lead(table: &Self::Table, seat: Seat) -> u8;

    /// The Prizes that a seat still needs, penalties counted, if the game has Prizes and they are
    /// set out. The fewest win a match of a cut that ends on time.
    fn prizes_left(_table: &Self::Table, _seat: Seat) -> Option<u16> {
        None
    }

    /// The side that a seat plays, in a game that has sides.
    fn side(_table: &Self::Table, _seat: Seat) -> Option<&'static str> {
        None
    }

    /// Card counts that must never change, such as each seat's total over all zones. The tests use
    /// them to find a card that appears or vanishes.
    fn census(table: &Self::Table) -> Vec<u32>;

    /// Reads a deck list, with the lines and cards that it could not make out.
    fn read_deck(
        _bytes: &[u8],
        _catalogue: &Catalogue<Self::Facts>,
    ) -> Result<(DeckList<Self::Facts>, Vec<DeckProblem>), ReadError> {
        Err(ReadError::new("this game is played without deck lists"))
    }

    /// The deck rules that a list breaks whatever its unknown cards are.
    fn check_deck(
        _edition: Self::Edition,
        _options: &Self::Options,
        _deck: &DeckList<Self::Facts>,
    ) -> Vec<DeckProblem> {
        Vec::new()
    }

    /// The cards of a list that are known not to be legal on a day. It takes the list's text,
    /// which may name printings that the catalogue lacks.
    fn check_legality(
        _edition: Self::Edition,
        _options: &Self::Options,
        _list: &[u8],
        _catalogue: &Catalogue<Self::Facts>,
        _on: NaiveDate,
    ) -> Legality {
        Legality::default()
    }

    /// The texts on a card, each with what the game makes of it.
    fn texts(_card: &Card<Self::Facts>) -> Vec<CardText> {
        Vec::new()
    }

    /// The set under which a card's texts are counted.
    fn set_of(_card: &Card<Self::Facts>) -> Option<String> {
        None
    }

    /// Reads those of the files that are this game's card data, and ignores the rest.
    fn read_cards(_files: &[File]) -> Result<CardsRead<Self::Facts>, ReadError> {
        Ok(CardsRead { cards: Vec::new(), decks: Vec::new(), skipped: Vec::new() })
    }

    /// The invented cards that every catalogue starts from.
    fn demo_cards() -> Vec<Card<Self::Facts>> {
        Vec::new()
    }

    /// Legal deck lists of the demo cards, as text.
    fn demo_decks(_edition: Self::Edition) -> Vec<&'static str> {
        Vec::new()
    }

    /// A few actions for the OpenAPI document.
    fn examples() -> Vec<Value>;
}

/// What a match's first event pins.
#[derive(Debug)]
pub struct Setup<G: Game> {
    pub edition: G::Edition,
    /// The version of the rules that the match opened under. It is played, corrected and audited
    /// under that version to its end, so a rule that changes must ask for it.
    pub version: u32,
    /// The same for the rules on series and penalties, which all games share.
    pub series_version: u32,
    pub options: G::Options,
    pub seats: u8,
    pub best_of: u8,
    /// Present in a match of a tournament's cut, which must have a winner.
    pub higher_seed: Option<Seat>,
}

impl<G: Game> Setup<G> {
    pub(super) fn check_seats(&self, seats: &[Seat]) -> Verdict {
        let Some(Seat(seat)) = seats.iter().find(|seat| seat.0 >= self.seats) else {
            return Ok(());
        };
        let fault = format!("There is no seat {seat}: seats count from 0.");
        Err(Refusal::impossible(series::rules::SEAT, fault))
    }
}

/// All that one viewer knows of the game in progress.
pub struct Sight<'a, G: Game> {
    pub setup: &'a Setup<G>,
    pub table: &'a G::Table,
    pub cards: &'a Cards<G::Facts>,
    /// The deck lists that were registered and are open to this viewer.
    pub decks: &'a PerSeat<Option<Arc<DeckList<G::Facts>>>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// Who took the first turn, once that is settled.
    pub first: Option<Seat>,
    /// Every turn begun.
    pub turns: u32,
}

/// Puts names to seats and cards. Names of people never enter the log, so sentences are made
/// when they are asked for.
pub struct Narrator<'a, F> {
    pub(super) names: &'a [String],
    pub cards: &'a Cards<F>,
}

impl<F: CardFacts> Narrator<'_, F> {
    pub fn seat(&self, seat: Seat) -> String {
        self.names.get(seat.index()).cloned().unwrap_or_else(|| seat.to_string())
    }

    pub fn card<'a>(&'a self, card: &'a CardId) -> &'a str {
        self.cards.name(card)
    }

    /// The cards' names, with commas between them.
    pub fn list<'a>(&self, cards: impl IntoIterator<Item = &'a CardId>) -> String {
        cards.into_iter().map(|card| self.card(card).to_owned()).collect::<Vec<_>>().join(", ")
    }
}
