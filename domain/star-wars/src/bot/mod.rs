//! Plays both sides legally, and well enough for games to end in the arenas.

mod battle;
mod build;
mod text;

use matchbook_core::{Card, DeckList, PerSeat, Plan, Prompt, Seat, Sight};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::facts::{Allegiance, Facts, Kind};
use super::pending::Awaiting;
use super::stats::Stats;
use super::{Edition, Options, StarWars, Step, TextUse};

/// Empty decks can lead to a stalemate, so the bots stop as a tournament's clock would.
const LAST_TURN: u16 = 40;

pub struct Bot {
    piles: PerSeat<Piles>,
    /// What the plays that are waiting will do, the latest last.
    intents: Vec<Value>,
}

struct Piles {
    deck: Vec<Card<Facts>>,
    hand: Vec<Card<Facts>>,
    face_down: Vec<(u16, Card<Facts>)>,
}

impl Piles {
    fn draw(&mut self, count: usize) -> Vec<String> {
        let drawn = self.deck.split_off(self.deck.len().saturating_sub(count));
        self.hand.extend_from_slice(&drawn);
        drawn.iter().map(|card| card.id().to_string()).collect()
    }
}

impl matchbook_core::Bot<StarWars> for Bot {
    fn plan(
        _: Edition,
        decks: &[DeckList<Facts>],
        rng: &mut ChaCha8Rng,
    ) -> Result<Plan<StarWars>, String> {
        let mut pick = |side, other| {
            let is_other =
                |card: &Card<Facts>| card.facts().is_some_and(|facts| facts.side == Some(other));
            let fitting: Vec<_> =
                (0..decks.len()).filter(|&index| !decks[index].cards().any(is_other)).collect();
            fitting.choose(rng).copied().ok_or_else(|| format!("A match needs a {side} deck too."))
        };
        let (dark, light) = (Allegiance::Dark, Allegiance::Light);
        let mut decks = vec![pick(dark, light)?, pick(light, dark)?];
        let dark = Seat(rng.random_range(0..2));
        decks.rotate_left(dark.index());
        Ok(Plan {
            seats: 2,
            options: Options { dark, card_text: TextUse::Read, ..Options::default() },
            decks,
            register_decks: true,
        })
    }

    fn new(_: &Sight<StarWars>, decks: &[DeckList<Facts>], rng: &mut ChaCha8Rng) -> Self {
        let piles = PerSeat::new(2, |seat| {
            let mut deck: Vec<_> = decks[seat.index()].cards().cloned().collect();
            deck.shuffle(rng);
            Piles { deck, hand: Vec::new(), face_down: Vec::new() }
        });
        Self { piles, intents: Vec::new() }
    }

    fn next(
        &mut self,
        sight: &Sight<StarWars>,
        prompt: &Prompt,
        rng: &mut ChaCha8Rng,
    ) -> matchbook_core::Action<StarWars> {
        let s = Stats::new(sight.table, sight.cards);
        if s.table.turn > LAST_TURN {
            return matchbook_core::Action::Match(matchbook_core::MatchAction::EndGame {
                winner: None,
                reason: "time".to_owned(),
            });
        }
        let action = match s.table.awaiting() {
            _ if let Some(discard) = battle::discard(s) => discard,
            Awaiting::Step => self.step(s, prompt, rng),
            awaiting => self.answer(s, &awaiting, prompt, rng),
        };
        matchbook_core::Action::Play(
            serde_json::from_value(action).expect("the bot writes valid actions"),
        )
    }
}

impl Bot {
    fn step(&mut self, s: Stats, prompt: &Prompt, rng: &mut ChaCha8Rng) -> Value {
        let table = s.table;
        let owing = table.seats().into_iter().find(|&seat| table.sides[seat].draw_owed);
        let seat = owing.unwrap_or(table.current);
        let piles = &mut self.piles[seat];
        match table.step {
            Step::Hands => json!({"type": "draw_hand", "seat": seat, "cards": piles.draw(7)}),
            Step::Exchange => {
                let spare = piles.hand.extract_if(.., |card| !is(card, Kind::Unit));
                let cards: Vec<_> = spare.map(|card| card.id().clone()).collect();
                json!({"type": "exchange", "seat": seat, "cards": cards, "drawn": piles.draw(cards.len())})
            }
            Step::SetUp => piles.set_up(s, seat),
            _ if owing.is_some() => {
                let card = piles.draw(1).pop().filter(|_| rng.random_ratio(3, 4));
                json!({"type": "draw", "seat": seat, "card": card})
            }
            Step::Draw | Step::BuildRoll => {
                json!({"type": "build_roll", "seat": table.light(), "face": dice(1, rng)[0]})
            }
            Step::Build => {
                text::ability(prompt, rng).unwrap_or_else(|| piles.build(s, seat, prompt, rng))
            }
            Step::Retreat => battle::retreat(s, seat, rng),
            Step::Battle => {
                text::ability(prompt, rng).unwrap_or_else(|| battle::act(s.trusting(), rng))
            }
            Step::EndOfTurn => json!({"type": "end_turn", "seat": seat}),
        }
    }
}

fn is(card: &Card<Facts>, kind: Kind) -> bool {
    card.facts().is_some_and(|facts| facts.kind == kind)
}

fn dice(count: i32, rng: &mut ChaCha8Rng) -> Vec<u8> {
    (0..count).map(|_| rng.random_range(1..=6)).collect()
}
