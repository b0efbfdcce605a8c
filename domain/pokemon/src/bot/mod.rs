//! Two players of modest skill, for simulated matches. They choose among the prompt's offers, and
//! know of a card only its facts and the program that its text compiles to.

mod answer;
mod attack;
mod board;
mod cards;
mod offer;
mod piles;
mod set_up;
mod turn;

use matchbook_core::{Coin, DeckList, EventView, Plan, Prompt, Seat, Sight};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use self::board::Board;
use self::piles::{Piles, refs};
use self::turn::Turn;
use super::options::{CardText, Edition, Options};
use super::{Action, Facts, Pokemon, Step, Zone};

type Card = matchbook_core::Card<Facts>;

/// The steps that a prompt can ask for. Where it offers several, the bot takes the earliest here,
/// so that it leaves out no optional one.
const STEPS: &[&str] = &[
    "choose_first",
    "toss",
    "recut",
    "cut",
    "shuffle",
    "draw_hand",
    "place",
    "mulligan",
    "bonus_draw",
    "reveal",
    "answer",
    "checkup_flip",
    "knock_out",
    "take_prizes",
    "promote",
    "checkup",
    "draw",
];

pub struct Bot {
    piles: Piles,
    turn: Turn,
}

impl matchbook_core::Bot<Pokemon> for Bot {
    fn plan(
        _edition: Edition,
        decks: &[DeckList<Facts>],
        rng: &mut ChaCha8Rng,
    ) -> Result<Plan<Pokemon>, String> {
        // A deck with no Basic Pokémon would take mulligans for ever.
        if let Some(index) = decks.iter().position(|deck| !deck.cards().any(board::is_basic)) {
            return Err(format!("Deck {} has no card known to be a Basic Pokémon.", index + 1));
        }
        let first = rng.random_range(0..decks.len().max(1));
        let decks = (0..decks.len()).cycle().skip(first).take(2).collect();
        let options = Options { card_text: CardText::Read, ..Options::default() };
        Ok(Plan { seats: 2, options, decks, register_decks: true })
    }

    fn new(sight: &Sight<Pokemon>, decks: &[DeckList<Facts>], rng: &mut ChaCha8Rng) -> Self {
        let cards = |seat: Seat| decks.get(seat.index()).into_iter().flat_map(DeckList::cards);
        let piles = Piles::new(sight.table, |seat| cards(seat).cloned().collect(), rng);
        Self { piles, turn: Turn::default() }
    }

    fn next(
        &mut self,
        sight: &Sight<Pokemon>,
        prompt: &Prompt,
        rng: &mut ChaCha8Rng,
    ) -> matchbook_core::Action<Pokemon> {
        let text = crate::text::Board::new(sight.table, sight.cards, sight.setup);
        let board = |seat| Board { sight, text: &text, piles: &self.piles, prompt, seat };
        let current = sight.table.current;
        let owed = STEPS.iter().flat_map(|step| prompt.offers(step)).find_map(|choice| {
            let board = board(choice.seat.unwrap_or(current));
            match sight.table.step {
                Step::SetUp if choice.kind() != "draw" => set_up::step(choice.kind(), board, rng),
                _ => duty(choice.kind(), board, rng),
            }
        });
        owed.unwrap_or_else(|| self.turn.play(board(current), rng)).into()
    }

    fn observe(&mut self, sight: &Sight<Pokemon>, events: &[EventView], rng: &mut ChaCha8Rng) {
        for view in events {
            // The events that every game has, such as the start of one, move no card.
            let Ok(event) = serde_json::from_str(view.data.get()) else { continue };
            let secret = view.secret.as_ref().and_then(|it| serde_json::from_str(it.get()).ok());
            self.piles.follow(&event, secret.as_ref(), sight.cards, rng);
        }
    }
}

#[cfg(test)]
impl Bot {
    pub(crate) fn pile(&self, seat: Seat, zone: Zone) -> &[Card] {
        self.piles.of(seat, zone)
    }
}

fn duty(step: &str, board: Board, rng: &mut ChaCha8Rng) -> Option<Action> {
    let (seat, piles) = (board.seat, board.piles);
    Some(match step {
        "answer" => Action::Answer(answer::answer(board, rng)?),
        "checkup_flip" => Action::CheckupFlip { seat, result: flip(rng) },
        "knock_out" => attack::knock_out(board)?,
        "take_prizes" => {
            let cards =
                refs(piles.first(seat, Zone::Prizes, board.own().prizes_due().max(1).into()));
            Action::TakePrizes { seat, count: u8::try_from(cards.len()).ok(), cards }
        }
        "promote" => Action::Promote { seat, pokemon: (&board.best_benched()?.id).into() },
        "checkup" => {
            attack::again(board, rng).unwrap_or(Action::Checkup { seat, effects: Vec::new() })
        }
        "draw" => Action::Draw { seat, card: refs(piles.first(seat, Zone::Deck, 1)).pop() },
        _ => return None,
    })
}

fn flip(rng: &mut ChaCha8Rng) -> Coin {
    if rng.random() { Coin::Heads } else { Coin::Tails }
}
