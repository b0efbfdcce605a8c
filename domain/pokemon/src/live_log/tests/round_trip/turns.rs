//! The lines for each event of a turn.

use matchbook_core::{CardId, Coin, Seat};

use super::writer::{Moment, Writer, seen, who};
use crate::event::{DrawReason, Movement, Trigger};
use crate::{Condition, Event, InPlay, PokemonId, Step, Table, TrainerKind, Zone};

impl Writer<'_> {
    /// Writes the events that share a line, and says how many they were.
    pub fn together(&mut self, moments: &[Moment]) -> Option<usize> {
        let table = &moments[0].table;
        let name = |seat, id: &PokemonId| self.card(&find(table, seat, id).card);
        match (&moments[0].event, &moments.get(1).unwrap_or(&moments[0]).event) {
            (&Event::Attacked { .. }, _) => Some(self.attack(moments)),
            (
                &Event::Healed { seat, ref pokemon, amount },
                &Event::CountersPut { seat: other, pokemon: ref onto, count, condition: None },
            ) if amount == count * 10 => {
                let (from, to, number) =
                    (name(seat, pokemon), name(other, onto), count.to_string());
                let (actor, ends) = (who(self.actor), [who(seat), &from, self.named(other), &to]);
                match count {
                    1 => self.sub("player_moved_single_dc", &[&[actor][..], &ends].concat()),
                    _ => self.sub("player_moved_dc", &[&[actor, &number][..], &ends].concat()),
                }
                Some(2)
            }
            _ => None,
        }
    }

    fn attack(&mut self, moments: &[Moment]) -> usize {
        let Moment { event: Event::Attacked { seat, pokemon, name }, table, .. } = &moments[0]
        else {
            unreachable!()
        };
        let (seat, attacker) = (*seat, find(table, *seat, pokemon));
        self.actor = seat;
        let mut effects = &moments[1..];
        if let Some(&Event::Flipped { result, condition: Some(Condition::Confused), .. }) =
            effects.first().map(|it| &it.event)
        {
            self.main("coin_flip_single", &[who(seat), &self.coin(result)]);
            if result == Coin::Tails {
                return 2;
            }
            effects = &effects[1..];
        }
        let is_over = |it: &Moment| {
            matches!(
                it.event,
                Event::Triggered(_)
                    | Event::PrizesTaken { .. }
                    | Event::Moved(Movement { from: Zone::Discard, to: Zone::LostZone, .. })
                    | Event::TurnEnded { .. }
                    | Event::Attacked { .. }
                    | Event::Promoted { .. }
            )
        };
        let used = moments.len() - effects.len();
        let effects = &effects[..effects.iter().position(is_over).unwrap_or(effects.len())];
        let is_hit = |it: &Moment| {
            matches!(&it.event, Event::Damaged { seat: whose, pokemon, amount: 1.., .. }
                if *whose != seat && table.sides[*whose].is_active(pokemon))
        };
        let (user, attack) = (self.card(&attacker.card), self.text_name(name));
        let hit = effects.iter().position(is_hit);
        match hit.map(|at| &effects[at].event) {
            Some(Event::Damaged { seat: other, pokemon, amount, .. }) => {
                let target = self.card(&find(table, *other, pokemon).card);
                self.main(
                    "applied_damage",
                    &[who(seat), &user, &attack, who(*other), &target, &amount.to_string()],
                );
            }
            _ => self.main("used_attack", &[who(seat), &user, &attack]),
        }
        // The client tells of Knock Outs when the attack is over.
        let rest =
            effects.iter().enumerate().filter(|(at, _)| Some(*at) != hit).map(|(_, it)| it.clone());
        let mut rest: Vec<_> = rest.collect();
        rest.sort_by_key(|it| matches!(it.event, Event::KnockedOut { .. }));
        self.write(&rest);
        used + effects.len()
    }

    /// An attack or Ability may be printed on another card than its user.
    fn text_name(&self, name: &str) -> String {
        let mut each = self.cards.iter().map(|card| self.language.name(card.name(), name));
        each.find(|it| it != name).unwrap_or_else(|| name.to_owned())
    }

    fn trigger(&mut self, Trigger { seat, card, name, .. }: &Trigger) {
        self.actor = *seat;
        let is_ability =
            |name: &&String| self.cards.facts(card).is_some_and(|it| it.ability(name).is_some());
        self.pending.retain(|it| it.starts_with('\n'));
        match name.as_ref().filter(is_ability) {
            Some(name) => self.pending.push(
                self.say("used_attack", &[who(*seat), &self.card(card), &self.text_name(name)]),
            ),
            // The discards from a Bench that has shrunk come under the play that shrank it.
            None if name.as_deref() == Some("Bench") => {}
            None => self.pending.push(self.say("card_activated", &[&self.card(card)])),
        }
    }

    fn attach(&mut self, is_sub: bool, table: &Table, seat: Seat, onto: &PokemonId, card: &CardId) {
        let key = format!("attach_card_{}", spot(table, seat, onto));
        self.line(
            is_sub,
            &key,
            &[who(seat), &self.card(card), &self.card(&find(table, seat, onto).card)],
        );
    }

    pub fn event(&mut self, Moment { event, hidden, table }: &Moment) {
        let name = |seat, id: &PokemonId| self.card(&find(table, seat, id).card);
        let active = |seat: Seat| self.card(&table.sides[seat].active.as_ref().unwrap().card);
        let is_checkup = matches!(table.step, Step::Checkup | Step::BetweenTurns);
        match *event {
            Event::TurnBegan { seat, turn } => {
                (self.actor, self.pending) = (seat, Vec::new());
                let number = if self.is_later_client {
                    String::new()
                } else {
                    format!("Turn # {} - ", turn.div_ceil(2))
                };
                self.lines.push(format!("\n{number}{}", self.say("phase_turn", &[who(seat)])));
            }
            Event::TurnEnded { .. } => {
                self.pending = vec![format!("\n{}", self.say("phase_checkup", &[]))]
            }
            Event::Passed { seat } => self.main("manual_end", &[who(seat)]),
            Event::TiebreakBegan { .. } => self.main("sudden_death", &[]),
            Event::Drew { seat, count, reason } => {
                let named = if reason == DrawReason::Turn { who(seat) } else { self.named(seat) };
                self.lot(
                    reason != DrawReason::Turn,
                    "drew_card",
                    &[named],
                    count,
                    seen(seat, hidden),
                );
            }
            Event::Benched { seat, ref card, from, .. } => {
                let key = if from.is_none_or(|it| it == Zone::Hand) {
                    "played_to_bench"
                } else {
                    "drew_then_play_bench"
                };
                self.line(from.is_some(), key, &[who(seat), &self.card(card)]);
            }
            Event::EnergyAttached { seat, ref pokemon, ref card }
            | Event::ToolAttached { seat, ref pokemon, ref card } => {
                self.attach(false, table, seat, pokemon, card);
            }
            Event::Evolved { seat, ref pokemon, ref card, from } => {
                let key = format!("evolved_{}", spot(table, seat, pokemon));
                self.line(
                    from.is_some(),
                    &key,
                    &[who(seat), &name(seat, pokemon), &self.card(card)],
                );
            }
            Event::Devolved { seat, ref pokemon, to } => {
                let (key, it) = (
                    format!("devolved_{}", spot(table, seat, pokemon)),
                    find(table, seat, pokemon),
                );
                let (top, lower) = (self.card(&it.card), self.card(it.beneath.last().unwrap()));
                self.sub(&key, &[who(self.actor), who(seat), &top, &lower]);
                self.put_away(seat, to, 1, std::slice::from_ref(&it.card));
            }
            Event::Exchanged { seat, ref pokemon, ref card, to, .. } => {
                self.sub(
                    &format!("move_to_{}", spot(table, seat, pokemon)),
                    &[who(seat), who(seat), &self.card(card)],
                );
                self.put_away(seat, to, 1, std::slice::from_ref(&find(table, seat, pokemon).card));
            }
            Event::TrainerPlayed { seat, ref card, kind: Some(TrainerKind::Stadium), .. } => {
                self.main("played_to_stadium", &[who(seat), &self.card(card)]);
                if let Some((owner, old)) = table.stadium() {
                    self.sub("discarded_from_board", &[who(owner), &self.card(old)]);
                }
            }
            Event::TrainerPlayed { seat, ref card, .. }
            | Event::StadiumUsed { seat, ref card }
            | Event::AbilityUsed { seat, ref card, name: None, .. } => {
                self.actor = seat;
                self.main("played_card", &[who(seat), &self.card(card)]);
            }
            Event::AbilityUsed { seat, ref card, name: Some(ref name), .. } => {
                self.actor = seat;
                self.main("used_attack", &[who(seat), &self.card(card), &self.text_name(name)]);
            }
            Event::Triggered(ref trigger) => self.trigger(trigger),
            Event::Chose { seat, choice: Some(ref choice), .. }
                if choice.starts_with(char::is_uppercase) =>
            {
                self.sub("selected_option", &[who(seat), &self.text_name(choice)]);
            }
            Event::Retreated { seat, ref to, ref discarded } => {
                let (old, new) = (active(seat), name(seat, to));
                self.main("retreated", &[who(seat), &old]);
                self.shed(true, seat, &old, discarded);
                self.main("promote_to_active", &[who(seat), &new]);
            }
            Event::Switched { seat, ref pokemon } => {
                self.sub(
                    "switched_active",
                    &[who(seat), &name(seat, pokemon), who(seat), &active(seat)],
                );
            }
            Event::Promoted { seat, ref pokemon } => {
                self.main("promote_to_active", &[who(seat), &name(seat, pokemon)])
            }
            Event::Flipped { seat, result, condition } => {
                self.line(
                    condition.is_none(),
                    "coin_flip_single",
                    &[who(seat), &self.coin(result)],
                );
            }
            Event::Damaged { seat, ref pokemon, amount: 0, .. } => {
                self.sub("damage_blocked", &[&name(seat, pokemon)])
            }
            Event::Damaged { seat, ref pokemon, amount, .. } => {
                self.sub(
                    "secondary_damage",
                    &[who(seat), &name(seat, pokemon), &amount.to_string()],
                );
            }
            Event::CountersPut { seat, ref pokemon, count, condition } => {
                let (on, number) = (name(seat, pokemon), count.to_string());
                match (condition.map(|it| self.condition(it)), count) {
                    (Some(it), 1) => self.main("condition_damage_single", &[who(seat), &on, &it]),
                    (Some(it), _) => {
                        self.main("condition_damage_many", &[&number, who(seat), &on, &it])
                    }
                    (None, 1) => self
                        .sub("player_placed_single_dc", &[who(self.actor), self.named(seat), &on]),
                    (None, _) => self.sub(
                        "player_placed_dc",
                        &[who(self.actor), &number, self.named(seat), &on],
                    ),
                }
            }
            Event::Healed { seat, ref pokemon, amount } => {
                self.sub("healed", &[who(seat), &name(seat, pokemon), &amount.to_string()])
            }
            Event::ConditionGiven { seat, condition, .. } => {
                self.sub(
                    "special_condition",
                    &[who(seat), &active(seat), &self.condition(condition)],
                );
            }
            Event::Recovered { seat, condition: Some(condition) } => {
                self.line(
                    !is_checkup,
                    "remove_condition",
                    &[who(seat), &active(seat), &self.condition(condition)],
                );
            }
            Event::KnockedOut { seat, ref pokemon, .. } => {
                let (it, fallen) = (find(table, seat, pokemon), name(seat, pokemon));
                self.main("knockout", &[who(seat), &fallen]);
                self.shed(
                    false,
                    seat,
                    &fallen,
                    &Vec::from_iter(it.attached().chain(&it.beneath).cloned()),
                );
            }
            Event::PrizesTaken { seat, count } => {
                match count {
                    1 => self.main("took_single_prize_card", &[who(seat)]),
                    _ => self.main("took_prize_cards", &[who(seat), &count.to_string()]),
                }
                for at in 0..usize::from(count) {
                    let card = seen(seat, hidden)
                        .get(at)
                        .map_or_else(|| self.say("a_card", &[]), |it| self.card(it));
                    self.main("added_prize", &[&card, who(seat)]);
                }
            }
            Event::Shuffled { seat, zone } => {
                let pile =
                    zone.map_or("deck", |it| if it == Zone::Hand { "hand" } else { "prizes" });
                self.sub(&format!("shuffled_{pile}"), &[who(seat)]);
            }
            Event::Returned { seat, ref pokemon, to, attached_to } => {
                let it = find(table, seat, pokemon);
                let (top, rest) = (
                    name(seat, pokemon),
                    Vec::from_iter(it.beneath.iter().chain(it.attached()).cloned()),
                );
                if to == Zone::Discard {
                    self.sub("discarded_from_board", &[who(seat), &top]);
                    return self.shed(true, seat, &top, &rest);
                }
                let (with_it, shed) = rest.split_at(if attached_to == to.pile() {
                    rest.len()
                } else {
                    it.beneath.len()
                });
                let cards = [std::slice::from_ref(&it.card), with_it].concat();
                self.put_away(seat, to, crate::table::count(cards.len()), &cards);
                self.shed(true, seat, &top, shed);
            }
            Event::Moved(ref movement) => self.movement(movement, hidden, table),
            Event::Revealed { seat, ref cards, .. } if cards.len() > 1 => {
                self.sub("reveal_multi", &[who(seat), &cards.len().to_string()]);
                self.list(cards);
            }
            _ => {}
        }
    }

    fn movement(&mut self, it: &Movement, hidden: &[CardId], table: &Table) {
        let cards = if it.cards.is_empty() { seen(it.seat, hidden) } else { &it.cards };
        match (it.from, it.to, &it.from_pokemon, &it.to_pokemon) {
            (_, _, _, Some(onto)) => self.attach(true, table, it.seat, onto, &cards[0]),
            (_, Zone::Discard, Some(giver), _) => {
                if table.resolving.as_ref().is_none_or(|play| play.start.step != table.step)
                    && table.turn_is_over()
                {
                    self.main("card_activated", &[&self.card(&cards[0])]);
                }
                self.shed(true, it.seat, &self.card(&find(table, it.seat, giver).card), cards);
            }
            (Zone::Discard, Zone::LostZone, ..)
                if table.sides[it.seat.opponent()].prizes_due() > 0 =>
            {
                self.main(
                    "card_activated",
                    &[&self.card(table.stadium().map_or(&cards[0], |it| it.1))],
                );
                self.put_away(it.seat, it.to, it.count, cards);
            }
            (Zone::Stadium, Zone::Discard, ..) => {
                self.lot(true, "discarded_from_board", &[who(it.seat)], 1, cards)
            }
            (Zone::Hand, Zone::Discard, ..) => {
                self.lot(true, "discarded_from_hand", &[self.named(it.seat)], it.count, cards)
            }
            (from, Zone::Hand, ..) if from.pile() == Zone::Deck => {
                self.lot(true, "drew_card", &[who(it.seat)], it.count, cards)
            }
            (from, to, ..) if from.pile() == to.pile() => {}
            (_, to, ..) => self.put_away(it.seat, to, it.count, cards),
        }
    }

    fn put_away(&mut self, seat: Seat, to: Zone, count: u16, cards: &[CardId]) {
        let (own, both) = ([who(seat)], [self.named(seat); 2]);
        let (key, players): (_, &[&str]) = match to {
            Zone::DeckTop => ("move_on_top_deck", &own),
            Zone::DeckBottom => ("move_to_bottom_deck", &own),
            Zone::Deck if seat == self.actor => ("shuffled_card_into_deck", &own),
            Zone::Deck => ("move_to_deck", &both),
            Zone::Hand => ("move_to_hand", &both),
            Zone::Prizes => ("move_to_prizes", &both),
            Zone::LostZone => ("move_to_lostzone", &both),
            _ => ("move_to_discard", &both),
        };
        self.lot(true, key, players, count, cards);
    }
}

fn find<'t>(table: &'t Table, seat: Seat, id: &PokemonId) -> &'t InPlay {
    table.sides[seat].pokemon(id).unwrap()
}

fn spot(table: &Table, seat: Seat, id: &PokemonId) -> &'static str {
    if table.sides[seat].is_active(id) { "active" } else { "bench" }
}
