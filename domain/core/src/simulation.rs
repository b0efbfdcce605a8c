//! Seeded matches between bots, for load, demos and property tests.

use std::collections::VecDeque;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use uuid::Uuid;

use super::envelope::Source;
use super::series::rules;
use super::state::State;
use super::{
    Action, AnyCatalogue, DeckList, EventView, Game, Opening, Prompt, Refusal, Rules, Ruleset,
    Sender, Sight, Verdict,
};

/// Plays every seat of one game. It stands in for the physical table, so it holds the shuffled
/// decks and throws the dice.
///
/// A bot names every card that the players would show, even if it named it before in secret, so
/// that its actions are also legal from a scorer who saw no hand.
pub trait Bot<G: Game>: Send {
    /// Seats the match. `decks` are all that were offered.
    fn plan(
        _edition: G::Edition,
        decks: &[DeckList<G::Facts>],
        rng: &mut ChaCha8Rng,
    ) -> Result<Plan<G>, String> {
        let seats = rng.random_range(G::SEATS);
        let first = rng.random_range(0..decks.len().max(1));
        let decks = (0..decks.len()).cycle().skip(first).take(seats.into()).collect();
        Ok(Plan { seats, options: G::Options::default(), decks, register_decks: true })
    }

    /// Starts a game, with one deck for each seat in a game that has decks.
    fn new(sight: &Sight<G>, decks: &[DeckList<G::Facts>], rng: &mut ChaCha8Rng) -> Self;

    /// A legal action among the prompt's choices. It is applied before the next call.
    fn next(&mut self, sight: &Sight<G>, prompt: &Prompt, rng: &mut ChaCha8Rng) -> Action<G>;

    /// Shows it what its action led to, as a judge sees that. `sight` is the table afterwards.
    fn observe(&mut self, _sight: &Sight<G>, _events: &[EventView], _rng: &mut ChaCha8Rng) {}
}

pub struct Plan<G: Game> {
    pub seats: u8,
    pub options: G::Options,
    /// For each seat, which of the offered decks it plays.
    pub decks: Vec<usize>,
    pub register_decks: bool,
}

/// A match between bots, one action at a time.
pub trait Simulation: Send {
    fn opening(&self) -> &Opening;

    /// Apart from `card_text`, which bots choose for every match.
    fn has_default_options(&self) -> bool;

    /// Has the bots play with another `card_text`. It must come before the first action.
    fn set_card_text(&mut self, card_text: &str) -> Verdict;
    /// The prompt after the actions so far, for running without a server.
    fn prompt(&self) -> Prompt;

    /// The answer to a prompt, or `None` once the match has ended.
    fn next(&mut self, prompt: &Prompt) -> Verdict<Option<Value>>;
}

pub(super) struct Simulated<G: Game> {
    opening: Opening,
    catalogue: Arc<dyn AnyCatalogue>,
    decks: Vec<DeckList<G::Facts>>,
    registrations: VecDeque<Value>,
    /// The bots' own copy of the match.
    state: State<G>,
    bot: Option<G::Bot>,
    rng: ChaCha8Rng,
}

impl<G: Game> Simulated<G> {
    pub fn new(
        ruleset: &'static Rules<G>,
        catalogue: Arc<dyn AnyCatalogue>,
        texts: &[Vec<u8>],
        best_of: u8,
        seed: u64,
    ) -> Verdict<Self> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let offered = read_decks(ruleset, &*catalogue, texts)?;
        let plan = G::Bot::plan(ruleset.edition, &offered, &mut rng).map_err(Refusal::malformed)?;
        let decks: Vec<_> = plan.decks.iter().filter_map(|&i| offered.get(i).cloned()).collect();
        let registered = if plan.register_decks { &decks[..] } else { &[] };
        let registrations = registered.iter().enumerate().map(|(seat, deck)| {
            let lines = deck.entries.iter().map(|e| json!({"card": e.card.id(), "count": e.count}));
            json!({"type": "register_deck", "seat": seat, "cards": lines.collect::<Vec<_>>()})
        });
        let registrations = registrations.collect();
        let opening = Opening {
            seats: plan.seats,
            best_of,
            options: json!(plan.options),
            higher_seed: None,
            binding: None,
        };
        let state = open(ruleset, &opening, &*catalogue, &mut rng)?;
        Ok(Self { opening, catalogue, decks, registrations, state, bot: None, rng })
    }
}

fn open<G: Game>(
    ruleset: &'static Rules<G>,
    opening: &Opening,
    catalogue: &dyn AnyCatalogue,
    rng: &mut ChaCha8Rng,
) -> Verdict<State<G>> {
    let opened = ruleset.open(Uuid::nil(), opening, &mut Sender::offline(catalogue, rng))?;
    Ok(opened.after.typed().cloned().expect("a ruleset opens a match of its own game"))
}

impl<G: Game> Simulation for Simulated<G> {
    fn opening(&self) -> &Opening {
        &self.opening
    }

    fn has_default_options(&self) -> bool {
        let usual = json!(G::Options::default());
        let mut chosen = self.opening.options.as_object().into_iter().flatten();
        chosen.all(|(name, value)| name == "card_text" || usual[name] == *value)
    }

    fn set_card_text(&mut self, card_text: &str) -> Verdict {
        if let Some(option) = self.opening.options.get_mut("card_text") {
            *option = card_text.into();
            self.state = open(self.state.rules, &self.opening, &*self.catalogue, &mut self.rng)?;
        }
        Ok(())
    }

    fn prompt(&self) -> Prompt {
        self.state.prompt()
    }

    fn next(&mut self, prompt: &Prompt) -> Verdict<Option<Value>> {
        let Self { state, bot, decks, rng, .. } = self;
        if state.play.series.result.is_some() {
            return Ok(None);
        }
        let action = self.registrations.pop_front().unwrap_or_else(|| {
            state.looking_ahead(|sight| {
                let bot = bot.get_or_insert_with(|| G::Bot::new(sight, decks, rng));
                json!(bot.next(sight, prompt, rng))
            })
        });
        let mut sender = Sender::offline(&*self.catalogue, rng);
        let events = state
            .act_on_json(&action, Source::default(), &mut sender)
            .map_err(|it| Refusal { message: format!("{} In: {action}", it.message), ..it })?;
        match bot {
            Some(bot) if state.play.series.playing => {
                let events: Vec<_> = events.into_iter().map(|(_, event)| event).collect();
                state.looking_ahead(|sight| bot.observe(sight, &events, rng));
            }
            _ => *bot = None,
        }
        Ok(Some(action))
    }
}

fn read_decks<G: Game>(
    ruleset: &Rules<G>,
    catalogue: &dyn AnyCatalogue,
    texts: &[Vec<u8>],
) -> Verdict<Vec<DeckList<G::Facts>>> {
    let demo: Vec<_> = G::demo_decks(ruleset.edition).into_iter().map(Vec::from).collect();
    let read = |(index, text): (usize, &Vec<u8>)| {
        let fault = |cause: String| {
            Refusal::impossible(rules::DECK_UNREADABLE, format!("Deck {}: {cause}", index + 1))
        };
        let (deck, mut problems) = G::read_deck(text, Rules::<G>::typed(catalogue)?)
            .map_err(|cause| fault(cause.to_string()))?;
        problems.extend(G::check_deck(ruleset.edition, &G::Options::default(), &deck));
        problems.into_iter().next().map_or(Ok(deck), |problem| Err(fault(problem.message)))
    };
    (if texts.is_empty() { &demo } else { texts }).iter().enumerate().map(read).collect()
}
