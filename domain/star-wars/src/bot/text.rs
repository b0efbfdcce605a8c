//! The bot plays the cards that are read by their text.

use matchbook_core::{Card, Prompt, Seat};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::{Bot, is};
use crate::facts::{Facts, Kind};
use crate::interpret::{Held, Run, Scene, offered};
use crate::pending::Citation;
use crate::stats::Stats;
use crate::text::program::{Ability, Resource};
use crate::{Effect, UnitId, Zone, prompt, text};

/// One of the read abilities that the prompt offers, now and then.
pub(super) fn ability(prompt: &Prompt, rng: &mut ChaCha8Rng) -> Option<Value> {
    let is_read = |name: &Value| name.as_str().is_some_and(|it| !it.starts_with(prompt::UNREAD));
    let read: Vec<_> = prompt
        .offers("use_ability")
        .filter(|it| it.action.get("name").is_some_and(is_read))
        .collect();
    let choice = read.choose(rng).filter(|_| rng.random_ratio(1, 3))?;
    let mut action = choice.action.clone();
    action.extend(choice.inputs.iter().map(|x| (x.field.to_string(), 1.into())));
    Some(action.into())
}

/// Whether the text of a Battle card in hand is read.
pub(super) fn is_read(card: &Card<Facts>) -> bool {
    card.facts().is_some_and(|it| text::of(card.name(), it).iter().any(|it| it.program.is_ok()))
}

impl Bot {
    /// Plays a read Battle card that the side can pay for, and that does something now.
    pub(super) fn read_card(
        &mut self,
        s: Stats,
        seat: Seat,
        rng: &mut ChaCha8Rng,
    ) -> Option<Value> {
        if !s.table.reads_text {
            return None;
        }
        let (hand, force) = (&mut self.piles[seat].hand, s.table.sides[seat].force);
        let price = |card: &Card<Facts>| {
            let text =
                text::of(card.name(), card.facts().filter(|_| is(card, Kind::Battle))?).first()?;
            let [ability @ Ability::Activated(it)] = text.abilities() else { return None };
            let price = it.price(Resource::Force).unwrap_or(2);
            if u16::from(price) > force || !s.is_timely(seat, None, it) {
                return None;
            }
            let stated = it.price(Resource::Force).is_none().then_some(price);
            let citation = Citation { card: card.id().clone(), text: 1, part: 1, x: 0 };
            let held = Held { ability, printed: &text.printed, citation, giver: None };
            Scene::new(s, seat, None).runs(&held)?.iter().any(|run| !run.is_idle).then_some(stated)
        };
        let (at, force) =
            hand.iter().enumerate().find_map(|(at, card)| Some((at, price(card)?)))?;
        rng.random_bool(0.5).then(|| {
            json!({"type": "play_battle", "seat": seat, "card": hand.remove(at).id(), "force": force})
        })
    }

    /// Takes one of the runs, and moves its own cards as that run does.
    pub(super) fn resolve(
        &mut self,
        s: Stats,
        seat: Seat,
        unit: Option<&UnitId>,
        citation: &Citation,
        rng: &mut ChaCha8Rng,
    ) -> Value {
        let mut runs = offered(s.runs(seat, unit, citation).unwrap_or_default());
        let deck = &self.piles[seat].deck;
        runs.retain(|run| run.wanted.is_none() || deck.iter().any(|card| is_wanted(run, card)));
        let Some(run) = runs.choose(rng) else { return json!({"type": "resolve", "seat": seat}) };
        let (mut drawn, mut moved) = (Vec::new(), Vec::new());
        for effect in run.effects() {
            match *effect {
                Effect::Draw { seat: by, count: Some(count), .. } => {
                    let cards = self.piles[by].draw(count.into());
                    drawn.extend(cards.into_iter().filter(|_| by == seat));
                }
                Effect::Move { seat, from, to, count: Some(count), .. } => {
                    let piles = &mut self.piles[seat];
                    for _ in 0..count {
                        let card = match (from, to) {
                            (Zone::Deck, Zone::Hand) => {
                                let at = piles.deck.iter().position(|card| is_wanted(run, card));
                                let card = at.map(|at| piles.deck.remove(at));
                                piles.hand.extend(card.clone());
                                card
                            }
                            (Zone::Deck, _) => piles.deck.pop(),
                            (Zone::Hand, _) => piles.hand.pop(),
                            _ => s.table.sides[seat]
                                .pile(from)
                                .known()
                                .nth(moved.len())
                                .map(|it| s.cards.get(it)),
                        };
                        moved.extend(card.map(|card| card.id().clone()));
                    }
                }
                Effect::LeavePlay { ref unit, to: Some(Zone::Hand) } => {
                    for it in s.table.get(unit).into_iter().chain(s.table.attached_to(unit)) {
                        let cards =
                            it.cards().map(|id| s.cards.get(id)).filter(|it| is(it, Kind::Unit));
                        self.piles[it.owner].hand.extend(cards);
                    }
                }
                _ => {}
            }
        }
        let choices: Vec<_> = run.answers.iter().map(|it| prompt::word(s, it)).collect();
        json!({"type": "resolve", "seat": seat, "choices": choices, "drawn": drawn, "cards": moved})
    }
}

fn is_wanted(run: &Run, card: &Card<Facts>) -> bool {
    run.wanted.zip(card.facts()).is_some_and(|(wanted, facts)| wanted.admits(facts))
}
