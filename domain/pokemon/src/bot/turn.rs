//! The choices of a turn: build up the board, then attack.

use matchbook_core::{CardId, Choice};
use matchbook_pokemon_text::program::{Gate, Owner, Pile, Pokemon, Step};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::answer::can_answer;
use super::attack::attack;
use super::board::{Board, is, is_basic, kind};
use super::offer::{is_declared, settled};
use crate::facts::Kind;
use crate::options::Edition;
use crate::{Action, Event, Target, TrainerKind, text};

/// Some cards can be played and fetched back for ever.
const MOST_PLAYS: u8 = 40;
/// Some cards keep a deck from running out. After this turn the bots only draw, so that one does.
const MOST_TURNS: u16 = 150;
/// With so few cards in the deck, the bot draws no more than it must.
const THIN_DECK: u16 = 8;

/// What the bot remembers of the turn in progress.
#[derive(Default)]
pub(super) struct Turn {
    number: u16,
    plays: u8,
    /// The Abilities and the Stadium that it has used or passed over.
    weighed: Vec<serde_json::Map<String, serde_json::Value>>,
}

impl Turn {
    pub fn play(&mut self, board: Board, rng: &mut ChaCha8Rng) -> Action {
        if self.number != board.table().turn {
            *self = Self { number: board.table().turn, ..Self::default() };
        }
        if self.number > MOST_TURNS {
            return Action::Pass { seat: board.seat };
        }
        self.plays = self.plays.saturating_add(1);
        let build_up = (self.plays <= MOST_PLAYS).then(|| {
            (bench(board))
                .or_else(|| evolve(board))
                .or_else(|| attach_tool(board))
                .or_else(|| attach_energy(board))
                .or_else(|| self.use_text_in_play(board, rng))
                .or_else(|| play_trainer(board, rng))
                .or_else(|| retreat(board))
        });
        (build_up.flatten())
            .or_else(|| attack(board, rng))
            .unwrap_or(Action::Pass { seat: board.seat })
    }

    fn use_text_in_play(&mut self, board: Board, rng: &mut ChaCha8Rng) -> Option<Action> {
        let offers = board.offers("use_ability").chain(board.offers("use_stadium"));
        offers.filter(|offer| !is_declared(offer)).find_map(|offer| {
            if self.weighed.contains(&offer.action) {
                return None;
            }
            self.weighed.push(offer.action.clone());
            let (action, heading) = used(board, offer)?;
            is_worth_playing(board, &heading, rng).then_some(action)
        })
    }
}

/// The action for an offered Ability or Stadium, and the event that it begins with.
fn used(board: Board, offer: &Choice) -> Option<(Action, Event)> {
    let (seat, effects) = (board.seat, Vec::new());
    if offer.kind() == "use_stadium" {
        let card = board.table().stadium()?.1.clone();
        return Some((Action::UseStadium { seat, effects }, Event::StadiumUsed { seat, card }));
    }
    let name = settled(offer, "name").map(str::to_owned);
    let heading = |card: &CardId, pokemon| {
        let (card, name) = (card.clone(), name.clone());
        Event::AbilityUsed { seat, card, pokemon, name, or_attack: false }
    };
    let (card, user) = match settled(offer, "card").map(CardId::new) {
        Some(card) => {
            let from_the_hand = Gate::FromPile(Pile::Hand);
            let is_held = match text::permits(board.text, &heading(&card, None), &from_the_hand) {
                true => board.hand().iter().any(|it| *it.id() == card),
                false => board.own().discard.known().any(|it| *it == card),
            };
            (is_held.then_some(card)?, None)
        }
        None => {
            let is_user = |id| offer.action.get("pokemon") == Some(&serde_json::json!(id));
            let user = board.own().in_play().find(|it| is_user(&it.id))?;
            (user.card.clone(), Some(user.id.clone()))
        }
    };
    let action = Action::UseAbility {
        seat,
        name: name.clone(),
        pokemon: user.as_ref().map_or_else(Target::default, Target::from),
        card: user.is_none().then(|| (&card).into()),
        effects,
    };
    Some((action, heading(&card, user)))
}

/// Judges a Trainer, an Ability or a Stadium by the steps of its text.
fn is_worth_playing(board: Board, heading: &Event, rng: &mut ChaCha8Rng) -> bool {
    let has = |test: fn(&Step) -> bool| board.has_step(heading, test);
    let side = board.own();
    let is_drastic =
        has(|it| matches!(it, Step::EndTurn | Step::Return { .. } | Step::KnockOut(_)));
    let is_wasted = has(|it| matches!(it, Step::Draw(_))) && side.deck.count() <= THIN_DECK
        || has(|it| matches!(it, Step::Heal(..))) && side.in_play().all(|it| it.damage == 0)
        || has(|it| matches!(it, Step::Switch(Pokemon::Chosen(_, Owner::You, _))))
            && !board.wants_relief()
        || is_drastic && (side.bench.is_empty() || rng.random_ratio(3, 4));
    !is_wasted && can_answer(board, heading)
}

fn bench(board: Board) -> Option<Action> {
    let room = board.text.bench_size(board.seat).least;
    let mut cards = board.offered_cards("bench");
    let card = cards.find(|card| is_basic(card) || is(card, Kind::Fossil))?;
    // The prompt also offers the room that only an unread text might give.
    (board.own().bench.len() < usize::try_from(room).unwrap_or(0).max(3)).then(|| Action::Bench {
        seat: board.seat,
        card: card.id().into(),
        effects: Vec::new(),
    })
}

fn evolve(board: Board) -> Option<Action> {
    let (card, onto) =
        board.offered_cards("evolve").find_map(|it| Some((it, board.evolves(it)?)))?;
    let (card, pokemon) = (card.id().into(), (&onto.id).into());
    Some(Action::Evolve { seat: board.seat, card, pokemon, effects: Vec::new() })
}

fn play_trainer(board: Board, rng: &mut ChaCha8Rng) -> Option<Action> {
    let (seat, table) = (board.seat, board.table());
    let edition = board.sight.setup.edition;
    let mut cards: Vec<_> = board.offered_cards("play_trainer").collect();
    // A Supporter may throw the hand away, so it comes last.
    cards.sort_by_key(|card| is(card, Kind::Supporter));
    let card = cards.into_iter().find(|card| {
        let kind = kind(card).and_then(TrainerKind::of);
        let stays = kind == Some(TrainerKind::Supporter) && edition == Edition::Dp;
        let heading = Event::TrainerPlayed { seat, card: card.id().clone(), kind, stays };
        let is_early = table.turn == 1 && edition.bars_on_first_turn(kind);
        let is_laid = |(_, old)| board.sight.cards.get(old).key() == card.key();
        kind.is_some()
            && !card.facts().is_some_and(|facts| facts.attaches)
            && !is(card, Kind::Fossil)
            && (!is_early || table.reads_text && board.text.is_read(card.id()))
            && !table.stadium().is_some_and(is_laid)
            && is_worth_playing(board, &heading, rng)
    })?;
    Some(Action::PlayTrainer { seat, card: card.id().into(), kind: None, effects: Vec::new() })
}

fn attach_tool(board: Board) -> Option<Action> {
    let (card, holder) = board.offered_cards("attach_tool").find_map(|card| {
        kind(card)?;
        let mut holders = board.offered_pokemon("attach_tool");
        Some((card, holders.find(|it| it.tools.is_empty() && board.may_put(card, it))?))
    })?;
    let (card, pokemon) = (card.id().into(), (&holder.id).into());
    Some(Action::AttachTool { seat: board.seat, card, pokemon, effects: Vec::new() })
}

fn attach_energy(board: Board) -> Option<Action> {
    let cards = board.offered_cards("attach_energy").filter(|card| kind(card).is_some());
    let pokemon = board.offered_pokemon("attach_energy");
    let pairs = pokemon.flat_map(|it| cards.clone().map(move |card| (it, card)));
    let mut pairs = pairs.filter(|(it, card)| board.may_put(card, it));
    let needed = pairs.clone().find(|(it, card)| board.needs(it, card));
    // Spare Energy pays for a retreat, or for the next stage's attacks.
    let (pokemon, card) = needed.or_else(|| pairs.find(|(it, _)| it.energy.len() < 3))?;
    let (card, pokemon) = (card.id().into(), (&pokemon.id).into());
    Some(Action::AttachEnergy { seat: board.seat, card, pokemon, effects: Vec::new() })
}

fn retreat(board: Board) -> Option<Action> {
    board.offers("retreat").next()?;
    let (seat, side) = (board.seat, board.own());
    let (active, relief) = (side.active.as_ref()?, board.best_benched()?);
    if active.held_by(&[]).is_some() || !board.wants_relief() {
        return None;
    }
    let discard = Some(board.fare(active)?);
    Some(Action::Retreat { seat, to: (&relief.id).into(), discard, cost: None, inferred: false })
}
