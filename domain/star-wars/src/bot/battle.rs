//! The bot in battle. It knows an unread Battle card by a few words, and declares a plain effect.

use matchbook_core::{Choice, InputKind, Prompt, Seat};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::{Bot, dice, text};
use crate::effect::{Modifier, Prohibition};
use crate::facts::Kind;
use crate::pending::{Awaiting, Open, PlayKind, Trigger};
use crate::stats::Stats;
use crate::{Edition, InPlay, WindowKind};

pub(super) fn retreat(s: Stats, seat: Seat, rng: &mut ChaCha8Rng) -> Value {
    let is_hurt = |it: &&InPlay| it.controller == seat && it.damage > 0 && !it.tapped;
    let is_pressed =
        |it: &&InPlay| it.fights_in().is_some_and(|arena| s.controller(arena).is_none());
    let may_go =
        |it: &&InPlay| s.table.is_ready_to_retreat(it) && !s.cant(it, Prohibition::Retreat);
    let hurt = s.table.in_play.iter().filter(is_hurt).filter(may_go).find(is_pressed);
    let units = hurt.filter(|_| rng.random_ratio(1, 4)).map(|it| &it.id);
    json!({"type": "retreat", "seat": seat, "units": units.as_slice()})
}

/// While an unread text might alter a unit's health, the players say when it falls.
pub(super) fn discard(s: Stats) -> Option<Value> {
    let has_fallen = |it: &&InPlay| {
        it.damage > 0 && s.trusting().health(it).is_some_and(|health| health <= it.damage.into())
    };
    let unit = s.table.in_play.iter().find(has_fallen).filter(|it| s.health(it).is_none())?;
    Some(json!({"type": "discard_unit", "seat": unit.controller, "unit": unit.id}))
}

pub(super) fn act(s: Stats, rng: &mut ChaCha8Rng) -> Value {
    let unit = s.next_to_act()[0];
    let left = |it: &&InPlay| s.health(it).unwrap_or(i32::MAX) - i32::from(it.damage);
    let Some(target) = s.targets(unit).into_iter().min_by_key(left) else {
        return json!({"type": "hold", "seat": unit.controller, "unit": unit.id});
    };
    let is_plain =
        rng.random_ratio(1, 3) && !Stats::new(s.table, s.cards).triggers_on_attack(unit, target);
    let plain = s.dice_against(unit, target).filter(|_| is_plain);
    json!({"type": "attack", "seat": unit.controller, "unit": unit.id, "target": target.id,
        "dice": plain.map(|count| dice(count, rng))})
}

impl Bot {
    pub(super) fn answer(
        &mut self,
        s: Stats,
        awaiting: &Awaiting,
        prompt: &Prompt,
        rng: &mut ChaCha8Rng,
    ) -> Value {
        let roll = |seat, count, rng: &mut _| json!({"type": "roll", "seat": seat, "dice": dice(count, rng)});
        match awaiting {
            Awaiting::Window(kind, seat) => self.window(s, *kind, *seat, prompt, rng),
            Awaiting::Attack(attack) => {
                roll(attack.seat, s.trusting().dice(attack).unwrap_or(3), rng)
            }
            Awaiting::Damage(damage) => roll(damage.seat, damage.amount.into(), rng),
            Awaiting::Resolution(play) if let Some(text) = &play.text => {
                self.resolve(s, play.seat, play.unit.as_ref(), text, rng)
            }
            Awaiting::Trigger(_)
                if let Some(Trigger { text: Some(text), seat, unit, number, .. }) =
                    s.table.next_triggers().first() =>
            {
                let mut action = self.resolve(s, *seat, unit.as_ref(), text, rng);
                action["trigger"] = json!(number);
                action
            }
            Awaiting::Resolution(play) if play.kind == PlayKind::Battle => {
                let depth = battle_cards(s);
                json!({"type": "resolve", "seat": play.seat, "effects": [self.intents[depth - 1]]})
            }
            Awaiting::Contest(contest) if contest.unraised < 2 => {
                let (seat, last) = (contest.holder, contest.bids[contest.holder.index()]);
                let raise = u16::from(last < s.table.sides[seat].force && rng.random_ratio(1, 3));
                json!({"type": "bid", "seat": seat, "force": last + raise})
            }
            _ => with_first_picks(&prompt.choices[0]),
        }
    }

    fn window(
        &mut self,
        s: Stats,
        kind: WindowKind,
        seat: Seat,
        prompt: &Prompt,
        rng: &mut ChaCha8Rng,
    ) -> Value {
        let keywords: Vec<_> = prompt.offers("use_keyword").collect();
        if let Some(choice) = keywords.choose(rng).filter(|_| rng.random_bool(0.5)) {
            return with_first_picks(choice);
        }
        if let Some(action) = text::ability(prompt, rng) {
            return action;
        }
        let may_play = !s.applies_to(seat, Modifier::Cant(Prohibition::PlayBattleCards));
        if may_play && let Some(action) = self.read_card(s, seat, rng) {
            return action;
        }
        let worst = s.table.roll.as_ref().and_then(|roll| {
            let dice = roll.dice.iter().enumerate();
            if roll.seat == seat { dice.min_by_key(|it| it.1) } else { dice.max_by_key(|it| it.1) }
        });
        if let (Some(_), Some((die, _))) = (prompt.offers("reroll").next(), worst) {
            return json!({"type": "reroll", "seat": seat, "dice": [die], "faces": dice(1, rng)});
        }
        let own = s.in_the_attack(seat).map(|unit| &unit.id);
        let intent = match (kind, own, worst) {
            (WindowKind::Attack, Some(unit), _)
                if s.table.attack.as_ref().is_some_and(|it| it.seat == seat) =>
            {
                Some((
                    "+2 power for this attack",
                    json!({"type": "modify", "unit": unit, "modifier": {"power": 2}, "lasts": "attack"}),
                ))
            }
            (WindowKind::Reroll, Some(_), Some((die, _))) => {
                Some(("reroll", json!({"type": "reroll", "dice": [die], "faces": dice(1, rng)})))
            }
            (WindowKind::Prevention, Some(unit), _)
                if s.table.threat(unit).is_some_and(|it| it > 0) =>
            {
                Some(("prevent", json!({"type": "prevent", "unit": unit, "amount": 2})))
            }
            (WindowKind::Disrupt, ..) if rng.random_ratio(1, 3) => {
                Some(("disrupt", json!({"type": "disrupt"})))
            }
            _ => None,
        };
        if let Some(action) = intent
            .filter(|_| may_play)
            .and_then(|(words, effect)| self.battle_card(s, seat, words, effect))
        {
            return action;
        }
        match kind {
            WindowKind::General => json!({"type": "pass_on"}),
            WindowKind::Disrupt if rng.random_bool(0.5) => json!({"type": "both_pass"}),
            _ => json!({"type": "pass", "seat": seat}),
        }
    }

    /// Plays an unread card with these words, if the side has one and can pay for it.
    fn battle_card(&mut self, s: Stats, seat: Seat, words: &str, effect: Value) -> Option<Value> {
        let hand = &mut self.piles[seat].hand;
        let at = hand.iter().position(|card| {
            card.facts().is_some_and(|facts| {
                facts.kind == Kind::Battle
                    && !text::is_read(card)
                    && facts
                        .force
                        .is_some_and(|force| u16::from(force) <= s.table.sides[seat].force)
                    && facts.text.to_lowercase().contains(words)
            })
        })?;
        let effects = (s.table.edition == Edition::Early).then(|| [effect.clone()]);
        self.intents.resize(battle_cards(s), Value::Null);
        self.intents.push(effect);
        Some(
            json!({"type": "play_battle", "seat": seat, "card": hand.remove(at).id(), "effects": effects}),
        )
    }
}

/// How many are waiting to be resolved.
fn battle_cards(s: Stats) -> usize {
    s.table
        .open
        .iter()
        .filter(|it| matches!(it, Open::Play(play) if play.kind == PlayKind::Battle))
        .count()
}

fn with_first_picks(choice: &Choice) -> Value {
    let mut action = choice.action.clone();
    for input in &choice.inputs {
        if let InputKind::OneOf { options } = &input.takes {
            action
                .extend(options.first().map(|pick| (input.field.to_string(), pick.value.clone())));
        }
    }
    action.into()
}
