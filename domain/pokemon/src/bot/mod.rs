//! Two players of modest skill, for simulated matches.

mod board;
mod piles;
mod set_up;
mod text;
mod turn;

use matchbook_core::{Coin, DeckList, PerSeat, Plan, Prompt, Seat, Sight};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use self::board::Board;
use self::piles::{Piles, refs};
use super::options::{Edition, Options};
use super::{Action, Facts, Pokemon, Step};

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
    "checkup_flip",
    "take_prizes",
    "promote",
    "checkup",
    "draw",
];

pub struct Bot {
    piles: PerSeat<Piles>,
    /// The last turn in which an Ability was used.
    ability_turn: u16,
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
        Ok(Plan { seats: 2, options: Options::default(), decks, register_decks: true })
    }

    fn new(_sight: &Sight<Pokemon>, decks: &[DeckList<Facts>], _rng: &mut ChaCha8Rng) -> Self {
        let cards = |seat: Seat| decks.get(seat.index()).into_iter().flat_map(DeckList::cards);
        let piles = PerSeat::new(2, |seat| Piles::new(cards(seat).cloned().collect()));
        Self { piles, ability_turn: 0 }
    }

    fn next(
        &mut self,
        sight: &Sight<Pokemon>,
        prompt: &Prompt,
        rng: &mut ChaCha8Rng,
    ) -> matchbook_core::Action<Pokemon> {
        let current = sight.table.current;
        let owed = STEPS.iter().flat_map(|step| prompt.offers(step)).find_map(|choice| {
            let board = Board::new(sight, choice.seat.unwrap_or(current));
            match sight.table.step {
                Step::SetUp if choice.kind() != "draw" => self.set_up(choice.kind(), board, rng),
                _ => self.duty(choice.kind(), board, rng),
            }
        });
        matchbook_core::Action::Play(
            owed.unwrap_or_else(|| self.play(Board::new(sight, current), rng)),
        )
    }
}

impl Bot {
    fn duty(&mut self, step: &str, board: Board, rng: &mut ChaCha8Rng) -> Option<Action> {
        let (seat, piles) = (board.seat, &mut self.piles[board.seat]);
        Some(match step {
            "checkup_flip" => Action::CheckupFlip { seat, result: flip(rng) },
            "take_prizes" => {
                let cards = refs(&piles.take_prizes(board.own().prizes_due().max(1)));
                Action::TakePrizes { seat, count: u8::try_from(cards.len()).ok(), cards }
            }
            "promote" => Action::Promote { seat, pokemon: (&board.best_benched()?.id).into() },
            "checkup" => Action::Checkup { seat, effects: Vec::new() },
            "draw" => Action::Draw { seat, card: refs(&piles.draw(1)).pop() },
            _ => return None,
        })
    }
}

fn flip(rng: &mut ChaCha8Rng) -> Coin {
    if rng.random() { Coin::Heads } else { Coin::Tails }
}
