use std::any::Any;
use std::ops::RangeInclusive;
use std::sync::Arc;

use chrono::NaiveDate;
use serde::Serialize;
use serde_json::{Value, json};
use strum::VariantNames;
use utoipa::ToSchema;
use uuid::Uuid;

use super::envelope::Source;
use super::json::parse;
use super::series::{self, rules};
use super::simulation::Simulated;
use super::state::State;
use super::{
    AnyCatalogue, AnyOptions, Card, CardFacts, CardImport, Catalogue, Decided, DeckProblem,
    DeckReport, Digest, EventView, Exposure, Game, Head, Legality, Match, MatchEvent, Refusal,
    ReplayError, Rule, Schemas, Seat, Sender, SetTexts, Setup, Simulation, Stored, Verdict, Viewer,
    card_text, json, replay, sightings,
};
use crate::{File, ReadError};

const MAX_BEST_OF: u8 = 9;

/// What a new match is played under.
#[derive(Clone, Debug)]
pub struct Opening {
    pub seats: u8,
    pub best_of: u8,
    /// Null for the ruleset's defaults.
    pub options: Value,
    /// Given for a match of a tournament's cut.
    pub higher_seed: Option<Seat>,
    /// A commitment to what the service keeps about the match outside its chain.
    pub binding: Option<Digest>,
}

/// A game and edition.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Ruleset)]
pub struct RulesetView {
    pub id: &'static str,
    pub name: &'static str,
    /// The same for all editions of one game.
    pub game: &'static str,
    pub version: u32,
    pub min_seats: u8,
    pub max_seats: u8,
    /// The options, each with its default.
    #[schema(value_type = AnyOptions)]
    pub options: Value,
    pub rules: Vec<Rule>,
    /// The name of the schema that its effects have in the OpenAPI document.
    pub effect_schema: String,
    /// Whether players bring deck lists.
    pub deck_lists: bool,
    /// The reasons that `end_game` and `report_result` take.
    pub endings: Vec<&'static str>,
}

/// A game and edition, as the service handles it.
pub trait Ruleset: Sync {
    fn id(&self) -> &'static str;
    fn name(&self) -> &'static str;
    fn game(&self) -> &'static str;
    fn sides(&self) -> &'static [&'static str];
    fn view(&self) -> RulesetView;
    fn add_schemas(&self, schemas: &mut Schemas);
    fn examples(&self) -> Vec<Value>;
    fn event_types(&self) -> Vec<&'static str>;

    fn open(
        &'static self,
        stream: Uuid,
        opening: &Opening,
        sender: &mut Sender,
    ) -> Verdict<Decided>;

    /// Rebuilds a match from its first events.
    fn replay(
        &'static self,
        stream: Uuid,
        viewer: Viewer,
        events: &[Stored],
    ) -> Result<Box<dyn Match>, ReplayError>;

    /// Replays, and narrates the events in `shown` with the seats' names.
    fn narrate(
        &'static self,
        stream: Uuid,
        viewer: Viewer,
        events: &[Stored],
        shown: RangeInclusive<u32>,
        names: &[String],
    ) -> Result<(Box<dyn Match>, Vec<EventView>), ReplayError>;

    /// A replay that stands before the first of `events`.
    fn start_replay(
        &'static self,
        stream: Uuid,
        viewer: Viewer,
        events: &[Stored],
    ) -> Result<Box<dyn replay::Replay>, ReplayError>;

    /// Replays, and shows `visit` the match after each event.
    fn walk(
        &'static self,
        stream: Uuid,
        viewer: Viewer,
        events: &[Stored],
        visit: &mut dyn FnMut(&dyn Match),
    ) -> Result<(), ReplayError>;

    /// What the public may know of each seat's deck.
    fn exposures(
        &'static self,
        stream: Uuid,
        events: &[Stored],
    ) -> Result<Vec<Exposure>, ReplayError>;
    /// The built-in rules that give decks their archetypes, as JSON.
    fn archetypes(&self) -> &'static str;

    fn demo_catalogue(&self) -> Arc<dyn AnyCatalogue>;
    fn load_catalogue(&self, json: &str) -> Result<Arc<dyn AnyCatalogue>, ReadError>;
    /// A new catalogue in which `cards` join or replace those of `base`.
    fn extend_catalogue(
        &self,
        base: &dyn AnyCatalogue,
        cards: &[Value],
    ) -> Verdict<Arc<dyn AnyCatalogue>>;
    fn read_cards(&self, files: &[File]) -> Result<CardImport, ReadError>;
    /// Cards whose name holds `text`, with their texts, in order of id from after the id `after`.
    fn search_cards(
        &self,
        catalogue: &dyn AnyCatalogue,
        text: &str,
        after: &str,
        limit: usize,
    ) -> Verdict<Vec<(String, Value)>>;
    fn texts_by_set(&self, catalogue: &dyn AnyCatalogue) -> Verdict<Vec<SetTexts>>;

    fn check_deck(
        &self,
        text: &[u8],
        options: &Value,
        catalogue: &dyn AnyCatalogue,
    ) -> Verdict<DeckReport>;
    fn check_legality(
        &self,
        text: &[u8],
        options: &Value,
        catalogue: &dyn AnyCatalogue,
        on: NaiveDate,
    ) -> Verdict<Legality>;

    /// A seeded match between bots. With no `decks`, they play the demo decks.
    fn simulate(
        &'static self,
        catalogue: Arc<dyn AnyCatalogue>,
        decks: &[Vec<u8>],
        best_of: u8,
        seed: u64,
    ) -> Verdict<Box<dyn Simulation>>;
}

/// One edition of the game `G`.
pub struct Rules<G: Game> {
    id: &'static str,
    name: &'static str,
    pub(super) version: u32,
    pub(super) edition: G::Edition,
}

impl<G: Game> Rules<G> {
    pub const fn new(
        id: &'static str,
        name: &'static str,
        version: u32,
        edition: G::Edition,
    ) -> Self {
        Self { id, name, version, edition }
    }

    /// The typed form of a catalogue of this game.
    pub fn typed(catalogue: &dyn AnyCatalogue) -> Verdict<&Catalogue<G::Facts>> {
        let typed = (catalogue as &dyn Any).downcast_ref();
        typed.ok_or_else(|| Refusal::malformed("The catalogue holds another game's cards."))
    }

    fn options(&self, seats: u8, given: &Value) -> Verdict<G::Options> {
        let options = if given.is_null() { Ok(G::Options::default()) } else { parse(given) };
        (options.and_then(|options| G::settle(self.edition, seats, options))).map_err(|cause| {
            Refusal::malformed(format!("In `options`: {}.", cause.trim_end_matches('.')))
        })
    }
}

impl<G: Game> Ruleset for Rules<G> {
    fn id(&self) -> &'static str {
        self.id
    }

    fn name(&self) -> &'static str {
        self.name
    }

    fn game(&self) -> &'static str {
        G::NAME
    }

    fn sides(&self) -> &'static [&'static str] {
        G::SIDES
    }

    fn view(&self) -> RulesetView {
        let lists = [DeckProblem::UNKNOWN_CARD, DeckProblem::UNREAD_LINE];
        RulesetView {
            id: self.id,
            name: self.name,
            game: G::NAME,
            version: self.version,
            min_seats: *G::SEATS.start(),
            max_seats: *G::SEATS.end(),
            options: json!(self.options(*G::SEATS.start(), &Value::Null).unwrap_or_default()),
            rules: [G::RULES, rules::ALL, &lists].concat(),
            effect_schema: G::Effect::name().into_owned(),
            deck_lists: G::DECK_LISTS,
            endings: [G::ENDINGS, series::ENDINGS].concat(),
        }
    }

    fn add_schemas(&self, schemas: &mut Schemas) {
        schemas.add_game::<G>();
    }

    fn examples(&self) -> Vec<Value> {
        G::examples()
    }

    fn event_types(&self) -> Vec<&'static str> {
        [G::Event::VARIANTS, MatchEvent::VARIANTS].concat()
    }

    fn open(
        &'static self,
        stream: Uuid,
        opening: &Opening,
        sender: &mut Sender,
    ) -> Verdict<Decided> {
        let Opening { seats, best_of, higher_seed, .. } = *opening;
        if !G::SEATS.contains(&seats) {
            let (least, most) = G::SEATS.into_inner();
            let range =
                if least == most { least.to_string() } else { format!("{least} to {most}") };
            return Err(Refusal::malformed(format!("`seats`: {} takes {range} seats.", self.id)));
        }
        if !(1..=MAX_BEST_OF).contains(&best_of) {
            return Err(Refusal::malformed(format!("`best_of` is from 1 to {MAX_BEST_OF}.")));
        }
        let options = self.options(seats, &opening.options)?;
        let options = G::pin(options, seats, Self::typed(sender.catalogue)?)
            .map_err(|cause| Refusal::malformed(format!("In `options`: {cause}.")))?;
        let catalogue = sender.catalogue.hash();
        let event = MatchEvent::MatchOpened {
            ruleset: self.id.into(),
            version: self.version,
            options: json!(options),
            catalogue,
            seats,
            best_of,
            series_version: Some(series::VERSION),
            higher_seed,
            binding: opening.binding,
        };
        let setup = Setup {
            edition: self.edition,
            version: self.version,
            series_version: series::VERSION,
            options,
            seats,
            best_of,
            higher_seed,
        };
        let mut state = State::new(self, setup, catalogue, sender.viewer(), Head::genesis(stream));
        let action = json::raw(&json!({"type": "open_match"}));
        let events = state.deciding(&action, Source::default(), sender, |decision| {
            decision.emit_match_event(event);
            Ok(())
        })?;
        Ok(Decided::new(state, events))
    }

    fn replay(
        &'static self,
        stream: Uuid,
        viewer: Viewer,
        events: &[Stored],
    ) -> Result<Box<dyn Match>, ReplayError> {
        Ok(Box::new(replay::replay(self, stream, viewer, events, None, &mut |_| {})?.0))
    }

    fn narrate(
        &'static self,
        stream: Uuid,
        viewer: Viewer,
        events: &[Stored],
        shown: RangeInclusive<u32>,
        names: &[String],
    ) -> Result<(Box<dyn Match>, Vec<EventView>), ReplayError> {
        let shown = Some((shown, names));
        let (state, views) = replay::replay(self, stream, viewer, events, shown, &mut |_| {})?;
        Ok((Box::new(state), views))
    }

    fn walk(
        &'static self,
        stream: Uuid,
        viewer: Viewer,
        events: &[Stored],
        visit: &mut dyn FnMut(&dyn Match),
    ) -> Result<(), ReplayError> {
        replay::replay(self, stream, viewer, events, None, visit).map(drop)
    }

    fn start_replay(
        &'static self,
        stream: Uuid,
        viewer: Viewer,
        events: &[Stored],
    ) -> Result<Box<dyn replay::Replay>, ReplayError> {
        Ok(Box::new(replay::Replaying::start(self, stream, viewer, events)?))
    }

    fn exposures(
        &'static self,
        stream: Uuid,
        events: &[Stored],
    ) -> Result<Vec<Exposure>, ReplayError> {
        sightings::exposures(self, stream, events)
    }

    fn archetypes(&self) -> &'static str {
        G::archetypes(self.edition)
    }

    fn demo_catalogue(&self) -> Arc<dyn AnyCatalogue> {
        Arc::new(Catalogue::new(G::demo_cards()))
    }

    fn load_catalogue(&self, json: &str) -> Result<Arc<dyn AnyCatalogue>, ReadError> {
        let catalogue = Catalogue::<G::Facts>::from_json(json);
        Ok(Arc::new(catalogue.map_err(|cause| ReadError::new(cause.to_string()))?))
    }

    fn extend_catalogue(
        &self,
        base: &dyn AnyCatalogue,
        cards: &[Value],
    ) -> Verdict<Arc<dyn AnyCatalogue>> {
        let base = Self::typed(base)?;
        let mut all: Vec<Card<G::Facts>> = base.iter().cloned().collect();
        for (index, card) in cards.iter().enumerate() {
            let fault = |cause| Refusal::malformed(format!("In `cards[{index}]`: {cause}."));
            let card: Card<G::Facts> = parse(card).map_err(fault)?;
            card.facts().map_or(Ok(()), CardFacts::check).map_err(fault)?;
            all.push(match base.get(card.id().as_str()) {
                Some(earlier) => card.inheriting(earlier),
                None => card,
            });
        }
        Ok(Arc::new(Catalogue::new(all)))
    }

    fn read_cards(&self, files: &[File]) -> Result<CardImport, ReadError> {
        let read = G::read_cards(files)?;
        let cards = read.cards.iter().map(|card| json!(card.in_full())).collect();
        Ok(CardImport { cards, decks: read.decks, skipped: read.skipped })
    }

    fn search_cards(
        &self,
        catalogue: &dyn AnyCatalogue,
        text: &str,
        after: &str,
        limit: usize,
    ) -> Verdict<Vec<(String, Value)>> {
        let found = Self::typed(catalogue)?.search(text).filter(|card| card.id().as_str() > after);
        let item = |card: &Card<G::Facts>| {
            let mut item = json!(card.in_full());
            item["texts"] = json!(G::texts(card));
            (card.id().to_string(), item)
        };
        Ok(found.take(limit).map(item).collect())
    }

    fn texts_by_set(&self, catalogue: &dyn AnyCatalogue) -> Verdict<Vec<SetTexts>> {
        let catalogue = Self::typed(catalogue)?;
        Ok(catalogue.texts_by_set.get_or_init(|| card_text::by_set::<G>(catalogue)).clone())
    }

    fn check_deck(
        &self,
        text: &[u8],
        options: &Value,
        catalogue: &dyn AnyCatalogue,
    ) -> Verdict<DeckReport> {
        let options = self.options(*G::SEATS.start(), options)?;
        let (deck, mut problems) =
            G::read_deck(text, Self::typed(catalogue)?).map_err(|cause| {
                let fault = format!("The deck list cannot be read: {cause}.");
                Refusal::impossible(rules::DECK_UNREADABLE, fault)
            })?;
        problems.extend(G::check_deck(self.edition, &options, &deck));
        Ok(DeckReport { size: deck.size(), problems })
    }

    fn check_legality(
        &self,
        text: &[u8],
        options: &Value,
        catalogue: &dyn AnyCatalogue,
        on: NaiveDate,
    ) -> Verdict<Legality> {
        let options = self.options(*G::SEATS.start(), options)?;
        Ok(G::check_legality(self.edition, &options, text, Self::typed(catalogue)?, on))
    }

    fn simulate(
        &'static self,
        catalogue: Arc<dyn AnyCatalogue>,
        decks: &[Vec<u8>],
        best_of: u8,
        seed: u64,
    ) -> Verdict<Box<dyn Simulation>> {
        Ok(Box::new(Simulated::new(self, catalogue, decks, best_of, seed)?))
    }
}
