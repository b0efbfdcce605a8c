//! Applies events to the table. Nothing here judges, fails or reads a card's facts.

mod history;
mod side;
mod table;

use matchbook_core::{CardId, Cards};

use super::event::{DrawReason, Duty};
use super::table::{InForce, Owed, Preparation, Until};
use super::{Attachment, Condition, Event, Facts, InPlay, Lasts, Secret, Step, Table, Zone};

pub(crate) fn evolve(
    table: &mut Table,
    event: &Event,
    secret: Option<&Secret>,
    cards: &Cards<Facts>,
) {
    let hidden = secret.map_or(&[][..], |secret| &secret.cards);
    if table.reads_text {
        table.remember(event);
    }
    let before = table.what_modifiers_rest_on();
    set_up(table, event, hidden, cards);
    play(table, event, cards);
    flow(table, event, hidden, cards);
    text(table, event, hidden, cards);
    table.drop_what_has_ended(before);
    if table.reads_text {
        table.follow_play(event);
    }
}

fn set_up(table: &mut Table, event: &Event, hidden: &[CardId], cards: &Cards<Facts>) {
    match *event {
        Event::Shuffled { seat, zone: None } => table.sides[seat].prepare(Preparation::Shuffled),
        Event::Cut { seat, piles, shuffled } => {
            let is_shuffle = shuffled || piles > table.most_piles;
            let next = if is_shuffle { Preparation::MayRecut } else { Preparation::Cut };
            table.sides[seat.opponent()].prepare(next);
        }
        Event::Recut { seat, .. } => table.sides[seat].prepare(Preparation::Cut),
        Event::Mulligan { seat, cards: ref shown } => {
            let side = &mut table.sides[seat];
            side.shift(Zone::Hand, Zone::Deck, side.hand.count(), shown, cards);
            side.mulligans = side.mulligans.saturating_add(1);
            side.preparation = Preparation::Unshuffled;
        }
        Event::Placed { seat, active, benched } => {
            table.sides[seat].place(u16::from(active) + u16::from(benched), hidden, cards);
        }
        Event::PrizesSet { seat, count } => {
            table.sides[seat].shift(Zone::Deck, Zone::Prizes, count, &[], cards);
        }
        Event::Tossed { seat, call, result } => {
            table.tossed = true;
            table.chooser = Some(if call == result { seat } else { seat.opponent() });
        }
        Event::FirstChosen { seat } => table.first = Some(seat),
        Event::TurnedUp { seat, ref pokemon } => table.sides[seat].turn_up(pokemon),
        Event::TiebreakBegan { prizes, by_lead } => {
            *table = Table {
                earlier_turns: table.earlier_turns.saturating_add(table.turn.into()),
                first_of_all: table.first_of_all.or(table.first),
                tiebreak: true,
                by_lead,
                reads_text: table.reads_text,
                ..Table::new(|seat| table.sides[seat].total(), prizes, table.most_piles)
            };
        }
        _ => {}
    }
}

/// What a player does in a turn.
fn play(table: &mut Table, event: &Event, cards: &Cards<Facts>) {
    let turn = table.turn;
    match *event {
        Event::Benched { seat, ref pokemon, ref card, from } => {
            let side = &mut table.sides[seat];
            side.pile_mut(from.unwrap_or(Zone::Hand)).remove(&cards.get(card));
            side.ids.push(pokemon.clone());
            side.bench.push(InPlay::new(pokemon.clone(), card.clone(), turn));
            if from.is_none() {
                table.open_window(Some(card));
            }
        }
        Event::EnergyAttached { seat, ref pokemon, ref card } => {
            let side = &mut table.sides[seat];
            side.hand.remove(&cards.get(card));
            side.attach(Some(pokemon), Attachment::Energy, card, cards);
            once_more(&mut side.used.energy);
            table.open_window(Some(card));
        }
        Event::ToolAttached { seat, ref pokemon, ref card } => {
            table.sides[seat].hand.remove(&cards.get(card));
            table.sides[seat].attach(Some(pokemon), Attachment::Tool, card, cards);
            table.open_window(Some(card));
        }
        Event::Evolved { seat, ref pokemon, ref card, from } => {
            let side = &mut table.sides[seat];
            let Some(evolving) = side.pokemon_mut(pokemon) else { return };
            let lower = std::mem::replace(&mut evolving.card, card.clone());
            evolving.beneath.push(lower);
            evolving.since = turn;
            side.pile_mut(from.unwrap_or(Zone::Hand)).remove(&cards.get(card));
            table.refresh(seat, pokemon);
            if from.is_none() {
                table.open_window(Some(card));
            }
        }
        Event::TrainerPlayed { seat, ref card, kind, stays } => {
            table.play_trainer(seat, card, kind, stays, cards);
        }
        Event::StadiumUsed { ref card, .. } => table.open_window(Some(card)),
        Event::AbilityUsed { ref card, or_attack, .. } => {
            let earlier = table.may_have_attacked;
            table.open_window(Some(card));
            // An attack can set off an Ability.
            table.may_have_attacked = or_attack || earlier;
        }
        Event::Retreated { seat, ref to, ref discarded } => {
            let side = &mut table.sides[seat];
            let active = side.active.as_ref().map(|active| active.id.clone());
            for card in discarded {
                if side.detach(active.as_ref(), card) {
                    side.discard.add(&cards.get(card));
                }
            }
            once_more(&mut side.used.retreats);
            table.switch(seat, to);
            table.open_window(None);
        }
        Event::Attacked { seat, ref pokemon, .. } => {
            once_more(&mut table.sides[seat].used.attacks);
            let card = table.sides[seat].pokemon(pokemon).map(|it| it.card.clone());
            table.open_window(card.as_ref());
            if seat == table.current && table.step == Step::Main {
                table.step = Step::Attacked;
            }
        }
        Event::Passed { .. } => table.open_window(None),
        _ => {}
    }
}

/// Turns, Knock Outs and Prizes.
fn flow(table: &mut Table, event: &Event, hidden: &[CardId], cards: &Cards<Facts>) {
    match *event {
        Event::TurnBegan { seat, turn } => table.begin_turn(seat, turn, Step::Draw, cards),
        Event::Drew { seat, count, reason } => {
            let side = &mut table.sides[seat];
            side.shift(Zone::Deck, Zone::Hand, count, hidden, cards);
            match reason {
                DrawReason::OpeningHand => side.preparation = Preparation::HandDrawn,
                DrawReason::Bonus => {
                    side.bonus_drawn = Some(side.bonus_drawn.unwrap_or(0).saturating_add(count));
                }
                DrawReason::Turn => table.step = Step::Main,
                DrawReason::Extra | DrawReason::Effect => {}
            }
        }
        Event::TurnEnded { ref flips, .. } => {
            table.sides.iter_mut().for_each(|side| side.discard_supporters(cards));
            table.flips_owed.clone_from(flips);
            table.step = Step::Checkup;
        }
        Event::Flipped { seat, condition: Some(condition), .. } => {
            table.flips_owed.retain(|flip| (flip.seat, flip.condition) != (seat, condition));
        }
        Event::KnockedOut { seat, ref pokemon, prizes } => {
            table.take_out(seat, pokemon, Zone::Discard, Zone::Discard, cards);
            let owed = &mut table.sides[seat.opponent()].owed;
            match prizes {
                Some(prizes) => owed.prizes = owed.prizes.saturating_add(prizes.into()),
                None => (owed.unpriced, owed.answered) = (owed.unpriced.saturating_add(1), false),
            }
        }
        Event::PrizesOwed { seat, change } => {
            let owed = &mut table.sides[seat].owed;
            owed.prizes = owed.prizes.saturating_add_signed(change.into());
        }
        Event::PrizesTaken { seat, count } => {
            let side = &mut table.sides[seat];
            side.shift(Zone::Prizes, Zone::Hand, count, hidden, cards);
            let beyond = count.saturating_sub(side.owed.prizes);
            side.owed.answered |= beyond > 0 || count == 0;
            side.owed.taken = side.owed.taken.saturating_add(beyond);
            side.owed.prizes = side.owed.prizes.saturating_sub(count);
            if side.owed.unpriced == 0 {
                side.owed.taken = 0;
            }
        }
        Event::PrizesWaived { seat, count } => {
            let side = &mut table.sides[seat];
            side.waived = side.waived.saturating_add(count.into());
        }
        Event::Promoted { seat, ref pokemon } | Event::Switched { seat, ref pokemon } => {
            table.switch(seat, pokemon);
        }
        Event::Skipped { seat, step } => match step {
            Duty::Draw => table.step = Step::Main,
            Duty::CheckupFlip => table.flips_owed.retain(|flip| flip.seat != seat),
            Duty::Prizes => table.sides[seat].owed = Owed::default(),
            Duty::Cut | Duty::ConfusionFlip | Duty::Text => {}
        },
        Event::TurnRestated { seat, turn, step } => {
            if (seat, turn) != (table.current, table.turn) {
                table.begin_turn(seat, turn, step, cards);
            }
            table.step = step;
        }
        Event::SideRestated(ref state) => {
            let in_play = table.step != Step::SetUp || state.active.is_some();
            table.sides[state.seat].restate(state, in_play, cards);
        }
        _ => {}
    }
}

/// What card text does.
fn text(table: &mut Table, event: &Event, hidden: &[CardId], cards: &Cards<Facts>) {
    let turn = table.turn;
    match *event {
        Event::Damaged { seat, ref pokemon, amount, .. } => {
            table.change_damage(seat, pokemon, |damage| damage.saturating_add(amount));
        }
        Event::CountersPut { seat, ref pokemon, count, .. } => {
            table.change_damage(seat, pokemon, |it| it.saturating_add(count.saturating_mul(10)));
        }
        Event::Healed { seat, ref pokemon, amount } => {
            table.change_damage(seat, pokemon, |damage| damage.saturating_sub(amount));
        }
        Event::ConditionGiven { seat, condition, counters } => {
            let Some(active) = &mut table.sides[seat].active else { return };
            active.afflict(condition);
            match condition {
                Condition::Poisoned => active.poison = counters.unwrap_or(1),
                Condition::Paralyzed => active.paralyzed_in = turn,
                _ => {}
            }
        }
        Event::Recovered { seat, condition } => {
            table.sides[seat].active.iter_mut().for_each(|active| active.recover(condition));
        }
        Event::Devolved { seat, ref pokemon, to } => {
            let side = &mut table.sides[seat];
            let Some(devolving) = side.pokemon_mut(pokemon) else { return };
            let Some(lower) = devolving.beneath.pop() else { return };
            let top = std::mem::replace(&mut devolving.card, lower);
            devolving.since = turn;
            side.guessed |= devolving.guessed;
            side.pile_mut(to).add(&cards.get(&top));
            table.lingering.push(top);
            table.refresh(seat, pokemon);
        }
        Event::Exchanged { seat, ref pokemon, ref card, from, to } => {
            let side = &mut table.sides[seat];
            let Some(changing) = side.pokemon_mut(pokemon) else { return };
            let old = std::mem::replace(&mut changing.card, card.clone());
            side.pile_mut(from).remove(&cards.get(card));
            side.pile_mut(to).add(&cards.get(&old));
            table.lingering.push(old);
        }
        Event::Moved(ref movement) => table.apply_movement(movement, hidden, cards),
        Event::Returned { seat, ref pokemon, to, attached_to } => {
            table.take_out(seat, pokemon, to, attached_to, cards);
        }
        Event::Revealed { seat, zone, cards: ref shown, .. } => {
            let seen: Vec<_> = shown.iter().chain(hidden).map(|card| cards.get(card)).collect();
            table.sides[seat].pile_mut(zone).reveal(&seen);
        }
        Event::Modified { seat, ref pokemon, modifier, lasts, ref source } => {
            let holder = pokemon.as_ref().and_then(|id| table.sides[seat].pokemon(id));
            let until = match (lasts, source) {
                (Lasts::ThisTurn, _) => Until::EndOfTurn(turn),
                (Lasts::NextTurn, _) => Until::EndOfTurn(turn.saturating_add(1)),
                (Lasts::OwnNextTurn, _) => Until::EndOfTurn(turn.saturating_add(2)),
                (Lasts::InPlay, Some(card)) if holder.is_some_and(|it| it.holds(card)) => {
                    Until::SourceLeavesPokemon
                }
                (Lasts::InPlay, Some(_)) => Until::SourceLeavesPlay,
                (Lasts::InPlay, None) | (Lasts::Game, _) => Until::GameEnds,
            };
            let (pokemon, source) = (pokemon.clone(), source.clone());
            table.modifiers.push(InForce { seat, pokemon, modifier, source, until });
        }
        Event::Lifted { seat, ref source } => {
            table
                .modifiers
                .retain(|it| it.seat != seat || source.is_some() && it.source != *source);
        }
        Event::Guessed { seat, ref pokemon, count } => {
            let side = &mut table.sides[seat];
            side.guessed |= pokemon.is_empty();
            side.miscounted = side.miscounted.saturating_add(count.unwrap_or(0));
            for it in side.active.iter_mut().chain(&mut side.bench) {
                it.guessed |= pokemon.contains(&it.id);
            }
        }
        _ => {}
    }
}

fn once_more(times: &mut u8) {
    *times = times.saturating_add(1);
}
