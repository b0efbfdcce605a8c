//! The bot's set-up and build step.

use matchbook_core::{Card, InputKind, Prompt, Seat};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::{Piles, is};
use crate::facts::{Facts, KeywordName, Kind, identity};
use crate::stats::Stats;
use crate::{Arena, Edition, Joining};

/// How a card could be deployed now.
struct Way {
    cost: u16,
    arena: Option<Arena>,
    unique: Option<Joining>,
}

fn way(s: Stats, seat: Seat, card: &Card<Facts>) -> Option<Way> {
    let facts = card.facts()?;
    let (cost, arena) = (u16::from(facts.cost?), facts.arenas.first().copied());
    match (facts.kind, s.table.unique(seat, identity(card.name()))) {
        (Kind::Unit, Some(stack)) => {
            let is_new = stack.cards().all(|id| s.cards.get(id).key() != card.key());
            let way = Way { cost: 1, arena, unique: Some(Joining::Beneath) };
            (is_new && stack.cards().count() < s.stack_limit(stack)).then_some(way)
        }
        (Kind::Location, _) => {
            let old = s.table.location_in(arena?).and_then(|old| s.facts(old)?.cost);
            Some(Way { cost: cost.max(old.unwrap_or(0).into()), arena, unique: None })
        }
        (Kind::Unit | Kind::Mission | Kind::Equipment, _) => {
            Some(Way { cost, arena, unique: None })
        }
        _ => None,
    }
}

impl Way {
    /// The arena, where a player would have to say it.
    fn stated_arena(&self, card: &Card<Facts>) -> Option<Arena> {
        let has_several = card.facts().is_some_and(|facts| facts.arenas.len() > 1);
        self.arena.filter(|_| has_several && self.unique.is_none())
    }
}

/// Units come first, and among them the dearest for the arena where the side is nearest to winning.
fn appeal(s: Stats, seat: Seat, card: &Card<Facts>, way: &Way) -> (bool, bool, u16) {
    let is_open =
        way.arena.is_some_and(|arena| s.table.turn > 0 && s.controller(arena) != Some(seat));
    (is(card, Kind::Unit), is_open, way.cost)
}

impl Piles {
    /// The best card in hand among those that `fit`.
    fn best(
        &self,
        s: Stats,
        seat: Seat,
        fits: impl Fn(&Card<Facts>, &Way) -> bool,
    ) -> Option<(usize, Way)> {
        let ways =
            self.hand.iter().enumerate().filter_map(|(at, card)| Some((at, way(s, seat, card)?)));
        let ways = ways.filter(|(at, way)| fits(&self.hand[*at], way));
        ways.max_by_key(|(at, way)| appeal(s, seat, &self.hand[*at], way))
    }

    pub(super) fn set_up(&mut self, s: Stats, seat: Seat) -> Value {
        let side = &s.table.sides[seat];
        let left = u16::from(side.setup.limit).saturating_sub(side.setup.total);
        if let Some((at, way)) =
            self.best(s, seat, |card, way| is(card, Kind::Unit) && way.cost <= left)
        {
            let card = self.hand.remove(at);
            return json!({"type": "place", "seat": seat, "card": card.id(), "arena": way.stated_arena(&card),
                "unique": way.unique, "drawn": self.draw(1).pop()});
        }
        let Some((at, _)) = self.best(s, seat, |card, _| is(card, Kind::Unit)) else {
            return json!({"type": "end_set_up", "seat": seat});
        };
        let card = self.hand.remove(at);
        self.face_down.push((side.slots_used + 1, card.clone()));
        json!({"type": "place_unfinished", "seat": seat, "card": card.id(), "drawn": self.draw(1).pop()})
    }

    pub(super) fn build(
        &mut self,
        s: Stats,
        seat: Seat,
        prompt: &Prompt,
        rng: &mut ChaCha8Rng,
    ) -> Value {
        let side = &s.table.sides[seat];
        let points = side.build_points.unwrap_or(0);
        if let Some(choice) = prompt.offers("return").next() {
            return json!(choice.action);
        }
        let deploy = |card: &Card<Facts>, way: Way, slot: Option<u16>, counters: u16| {
            json!({"type": "deploy", "seat": seat, "card": card.id(), "slot": slot,
                "counters": slot.and(Some(counters)), "arena": way.stated_arena(card), "unique": way.unique})
        };
        for (at, (slot, card)) in self.face_down.clone().into_iter().enumerate() {
            let (Some(way), Some(built)) = (way(s, seat, &card), side.slot(slot)) else { continue };
            let missing = way.cost.saturating_sub(built.counters);
            if missing <= points {
                self.face_down.remove(at);
                return deploy(&card, way, Some(slot), missing);
            } else if points > 0 {
                return json!({"type": "add_counters", "seat": seat, "slot": slot, "counters": points});
            }
        }
        if let Some(action) = attach(s, seat, points, prompt).filter(|_| rng.random_ratio(1, 5)) {
            return action;
        }
        let Some((at, way)) = self.best(s, seat, |_, _| points > 0) else {
            return json!({"type": "end_build", "seat": seat});
        };
        let card = self.hand.remove(at);
        let cost = way.cost.max((s.table.edition == Edition::Early).into());
        if cost <= points {
            return deploy(&card, way, None, cost);
        }
        self.face_down.push((side.slots_used + 1, card.clone()));
        let named = rng.random_bool(0.5).then(|| card.id());
        json!({"type": "build", "seat": seat, "counters": points, "card": named})
    }
}

/// Boards a Pilot, or attaches Equipment that the side can pay for.
fn attach(s: Stats, seat: Seat, points: u16, prompt: &Prompt) -> Option<Value> {
    prompt.offers("attach").find_map(|choice| {
        let InputKind::OneOf { options } = &choice.inputs.first()?.takes else { return None };
        let find = |id: &Value| s.table.in_play.iter().find(|it| *id == it.id.0.as_str());
        let it = find(&choice.action["unit"]).filter(|it| it.on.is_none())?;
        let facts = s.facts(it)?;
        let host = find(&options.first()?.value)?;
        let can_pay = facts.keyword(KeywordName::Equip).is_none_or(|cost| {
            i32::from(cost.value) <= points.into()
                && u16::from(cost.force.unwrap_or(0)) <= s.table.sides[seat].force
        });
        can_pay.then(|| json!({"type": "attach", "seat": seat, "unit": it.id, "onto": host.id}))
    })
}
