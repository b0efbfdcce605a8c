//! S.S. Anne cards and the Captain's Cabin.

use matchbook_core::{CardId, Refusal, Rule, Seat, Verdict, name_key};

use super::{Decision, basis, battle, cards, earn, effects, name, reach_step, still_playing, turn};
use crate::action::ShipDraw;
use crate::battle::{Foe, Side};
use crate::components::{MAX_DRAW, MAX_WILD, ShipCard, ShipCardKind, Wild, find};
use crate::event::Event;
use crate::rules;
use crate::table::{Deck, Step, card};

pub(super) fn draw(d: &mut Decision, draw: &ShipDraw) -> Verdict {
    let seat = draw.seat;
    reach_step(d, seat, Step::DrawSsAnne, rules::SS_ANNE_DRAW, "has no S.S. Anne card to draw")?;
    cards::prepare_deck(d, Deck::SsAnne, 1)?;
    let typed = draw.card.as_deref().map(name).transpose()?;
    let listed = d.table().set().zip(typed.as_ref());
    let listed = listed.and_then(|(set, typed)| find(&set.ss_anne, typed.as_str())).cloned();
    let (id, is_known) =
        (listed.as_ref().map(|it| CardId::new(&it.name)).or(typed), listed.is_some());
    let drawn = match listed {
        Some(listed) => as_listed(d, draw, listed)?,
        None => as_declared(d, draw)?,
    };
    if !draw.effects.is_empty() && drawn.text.is_none() {
        d.irregular(rules::EFFECT, "This card has no text to declare.")?;
    }

    let may_jump = d.table().teleport_targets(seat).next().is_some();
    let kind = drawn.kind;
    let next = if kind == ShipCardKind::Teleport && may_jump { Step::Teleport } else { Step::Done };
    d.emit_as(basis(is_known), Event::SsAnneDrawn { seat, card: id.clone(), kind, next });
    if kind == ShipCardKind::Encounter {
        let foe = Foe::Wild { team: drawn.wild, reward: drawn.reward };
        d.emit_as(basis(is_known), Event::BattleStarted { seat, foe });
    }
    let source = id.unwrap_or_else(|| CardId::new("the S.S. Anne card"));
    earn(d, seat, Deck::Minis, drawn.draw_minis, Some(&source));
    earn(d, seat, Deck::Trainers, drawn.draw_trainers, Some(&source));
    effects::declare(d, &draw.effects, &source)
}

fn as_listed(d: &mut Decision, draw: &ShipDraw, listed: ShipCard) -> Verdict<ShipCard> {
    let agrees = draw.kind.is_none_or(|kind| kind == listed.kind)
        && draw.reward.is_none_or(|reward| reward == listed.reward)
        && (draw.wild.is_empty() || is_same_team(&listed.wild, &draw.wild));
    if !agrees {
        let fault = format!("The component set describes {} otherwise.", listed.name);
        return Err(Refusal::impossible(rules::COMPONENTS, fault));
    }
    let discarded = d.table().ss_anne.discard.known_copies(&card(&CardId::new(&listed.name)));
    if discarded >= listed.copies.into() {
        d.irregular(rules::COMPONENTS, format!("Every {} is in the discard pile.", listed.name))?;
    }
    Ok(listed)
}

fn as_declared(d: &mut Decision, draw: &ShipDraw) -> Verdict<ShipCard> {
    let impossible = |fault: &str| Refusal::impossible(rules::SS_ANNE_DRAW, fault);
    let has_set = d.table().set().is_some();
    if has_set {
        d.irregular(rules::COMPONENTS, "`card` names no S.S. Anne card of the component set.")?;
    }
    let kind = draw.kind.ok_or_else(|| impossible("Say what `kind` of card it is."))?;
    let (wild, reward) = match (kind, draw.reward) {
        (ShipCardKind::Encounter, Some(reward @ 0..=MAX_DRAW)) => {
            (team(&draw.wild, "wild", rules::SS_ANNE_DRAW)?, reward)
        }
        (ShipCardKind::Encounter, _) => {
            return Err(impossible("Give the encounter's `reward`: 0 to 20 Trainer cards."));
        }
        (_, None) if draw.wild.is_empty() => (Vec::new(), 0),
        _ => return Err(impossible("Only an encounter has `wild` or `reward`.")),
    };
    let text = (kind == ShipCardKind::Bonus).then(String::new);
    let (name, copies, draw_minis, draw_trainers) = (String::new(), 1, 0, 0);
    Ok(ShipCard { name, copies, kind, wild, reward, draw_minis, draw_trainers, text })
}

/// Pokémon that are known by their names alone.
fn team(names: &[String], field: &str, rule: Rule) -> Verdict<Vec<Wild>> {
    if !(1..=MAX_WILD.into()).contains(&names.len()) {
        let fault = format!("List the card's Pokémon in `{field}`, from the top: 1 to {MAX_WILD}.");
        return Err(Refusal::impossible(rule, fault));
    }
    let wild = |typed: &String| Ok(Wild { name: name(typed)?.to_string(), dice: Vec::new() });
    names.iter().map(wild).collect()
}

fn is_same_team(team: &[Wild], names: &[String]) -> bool {
    team.iter().map(|wild| name_key(&wild.name)).eq(names.iter().map(|name| name_key(name)))
}

pub(super) fn teleport(d: &mut Decision, seat: Seat, opponent: Seat) -> Verdict {
    turn::may_battle(d, seat, opponent)?;
    reach_step(d, seat, Step::Teleport, rules::TELEPORT, "has no teleport card to use")?;
    let [from, to] = [seat, opponent].map(|seat| d.table().players[seat].space);
    d.emit(Event::Teleported { seat, from, to });
    turn::start_battle(d, seat, opponent);
    Ok(())
}

pub(super) fn name_roller(d: &mut Decision, seat: Seat, roller: Seat) -> Verdict {
    still_playing(d, roller)?;
    let battle = battle::in_progress(d, rules::ROLLER)?;
    if battle.fighter(Side::Defender).is_some() {
        return Err(Refusal::impossible(rules::ROLLER, "Both sides have a player to throw."));
    }
    if seat != battle.challenger {
        d.irregular(rules::ROLLER, format!("It is {} who names the roller.", battle.challenger))?;
    }
    if roller == battle.challenger {
        d.irregular(rules::ROLLER, format!("{roller} cannot throw for both sides."))?;
    }
    if let Some(named) = battle.roller {
        d.irregular(rules::ROLLER, format!("{named} has been named already."))?;
    }
    d.emit(Event::RollerNamed { seat, roller });
    Ok(())
}

pub(super) fn hand_gary(d: &mut Decision, seat: Seat, roller: Seat, names: &[String]) -> Verdict {
    reach_step(d, seat, Step::Cabin, rules::GARY, "has not reached the Captain's Cabin")?;
    let (known, has_set) = (d.table().gary.clone(), d.table().set().is_some());
    let team = if !known.is_empty() && (names.is_empty() || is_same_team(&known, names)) {
        known
    } else {
        if !known.is_empty() {
            let listed: Vec<_> = known.iter().map(|wild| wild.name.as_str()).collect();
            let fault = format!("Gary's card lists {}.", listed.join(", "));
            if has_set {
                return Err(Refusal::impossible(rules::COMPONENTS, fault));
            }
            d.irregular(rules::GARY, fault)?;
        }
        team(names, "team", rules::GARY)?
    };
    d.emit_as(basis(has_set), Event::BattleStarted { seat, foe: Foe::Gary { team } });
    name_roller(d, seat, roller)
}
