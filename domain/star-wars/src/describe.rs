//! Events as sentences.

use std::fmt::Display;

use matchbook_core::{CardId, Narrator, Seat};

use super::effect::Modifier;
use super::event::SideState;
use super::facts::Facts;
use super::pending::Open;
use super::{Arena, Event, InPlay, Secret, Table, UnitId, Zone};

pub(super) fn describe(
    t: &Table,
    event: &Event,
    secret: Option<&Secret>,
    n: &Narrator<Facts>,
) -> String {
    let who = |seat: &Seat| n.seat(*seat);
    let name =
        |id: &UnitId| t.get(id).map_or_else(|| id.to_string(), |it| n.card(&it.card).to_owned());
    let aside = |cards: &[CardId]| match secret.map_or(cards, |secret| &secret.cards) {
        [] => String::new(),
        cards => format!(" ({})", n.list(cards)),
    };
    let play = || match t.open.iter().rfind(|open| matches!(open, Open::Play(_))) {
        Some(Open::Play(play)) if play.disrupted => {
            format!("The disrupted play of {}", n.card(&play.card))
        }
        Some(Open::Play(play)) => format!("The play of {}", n.card(&play.card)),
        _ => "The play".to_owned(),
    };
    let sentence = match event {
        Event::SidesChosen { dark, .. } => format!("{} plays the Dark Side", who(dark)),
        Event::Shuffled { seat } => format!("{} shuffles", who(seat)),
        Event::Drew { seat, count, cause } => {
            format!("{} draws {} {cause}{}", who(seat), some(*count, "card"), aside(&[]))
        }
        Event::Exchanged { seat, cards } if cards.is_empty() => {
            format!("{} keeps the hand", who(seat))
        }
        Event::Exchanged { seat, cards } => format!("{} exchanges {}", who(seat), n.list(cards)),
        Event::SetUpCounted { seat, total, exact, done, .. } => {
            let (verb, least) = (
                if *done { "ends the set-up with" } else { "has set up" },
                if *exact { "" } else { "at least " },
            );
            format!("{} {verb} {least}{}", who(seat), some(*total, "point"))
        }
        Event::TurnBegan { turn } => format!("Turn {turn} begins"),
        Event::StepBegan { step, arena: Some(arena), .. } => format!("The {arena} {step} begins"),
        Event::StepBegan { step, seat: Some(seat), .. } => format!("{}'s {step} begins", who(seat)),
        Event::StepBegan { step, .. } => format!("The {step} begins"),
        Event::BuildPaused { seat } => format!("{}'s build step stops", who(seat)),
        Event::BuildResumed { seat } => format!("{}'s build step goes on", who(seat)),
        Event::Skipped { what, seat: Some(seat) } => {
            format!("{} goes on without {what}", who(seat))
        }
        Event::Skipped { what, .. } => format!("Play goes on without {what}"),
        Event::Untapped { units } if units.is_empty() => "Nothing untaps".to_owned(),
        Event::Untapped { units } => format!("Untapped: {}", list(units.iter().map(name))),
        Event::Tapped { unit } => format!("{} taps", name(unit)),
        Event::ForceChanged { seat, amount } => format!("{} gets {amount:+} Force", who(seat)),
        Event::BuildPointsChanged { seat, amount } => {
            format!("{} gets {amount:+} build points", who(seat))
        }
        Event::Built { seat, slot, counters, shown, .. } => {
            format!(
                "{} builds a card{} in slot {slot} with {}",
                who(seat),
                aside(shown.as_slice()),
                some(*counters, "counter")
            )
        }
        Event::CountersAdded { seat, slot, counters } => {
            format!("{}'s slot {slot} gets {counters:+} counters", who(seat))
        }
        Event::FaceDownLeft { seat, slot, to, card } => format!(
            "The card in {}'s slot {slot}{} goes to {to}",
            who(seat),
            aside(card.as_slice())
        ),
        Event::Deployed { seat, card, arena, in_build_zone, .. } => {
            format!(
                "{} deploys {} to {}",
                who(seat),
                n.card(card),
                place(arena.filter(|_| !in_build_zone))
            )
        }
        Event::Stacked { seat, card, unit, on_top, .. } => {
            format!(
                "{} stacks {} {} {}",
                who(seat),
                n.card(card),
                if *on_top { "on" } else { "beneath" },
                name(unit)
            )
        }
        Event::Reordered { unit, top } => format!("{} goes on top of {}", n.card(top), name(unit)),
        Event::Attached { unit, onto: Some(onto) } => {
            format!("{} goes on {}", name(unit), name(onto))
        }
        Event::Attached { unit, .. } => format!("{} leaves its unit", name(unit)),
        Event::Retreated { unit, .. } => format!("{} retreats", name(unit)),
        Event::UnitMoved { unit, arena } => format!("{} goes to {}", name(unit), place(*arena)),
        Event::LeftPlay { unit, to } => format!("{} goes to {to}", name(unit)),
        Event::ControlChanged { unit, seat } => {
            format!("{} takes control of {}", who(seat), name(unit))
        }
        Event::CardsMoved { seat, from, to, count, cards } => format!(
            "{} moves {}{} from {from} to {to}",
            who(seat),
            some(*count, "card"),
            aside(cards)
        ),
        Event::Revealed { seat, zone, cards } => {
            format!("{} shows {} in {zone}", who(seat), n.list(cards))
        }
        Event::Bid { seat, force, units } => {
            format!("{} bids {force} Force for {}", who(seat), name(&units[seat.index().min(1)]))
        }
        Event::ContestWon { seat, unit } => {
            format!("{} wins the contest with {}", who(seat), name(unit))
        }
        Event::Held { seat, unit } => {
            format!("{} taps {} without attacking", who(seat), name(unit))
        }
        Event::Attacked { seat, unit, target } => {
            format!("{} attacks {} with {}", who(seat), name(target), name(unit))
        }
        Event::Redirected { unit } => format!("{} becomes the defender", name(unit)),
        Event::RetaliationReadied(it) => format!(
            "{} {}damage will strike {} after the attack",
            it.amount,
            if it.dice { "dice of " } else { "" },
            name(&it.target)
        ),
        Event::Rolled(roll) => {
            format!("{} rolls {} {}", who(&roll.seat), list(&roll.dice), roll.purpose)
        }
        Event::Rerolled { seat, dice, faces } => {
            let old = dice.iter().filter_map(|&die| t.roll.as_ref()?.dice.get(usize::from(die)));
            format!("{} rerolls {} into {}", who(seat), list(old), list(faces))
        }
        Event::HitsCounted { hits, damage, .. } => {
            format!("That is {} and {damage} damage", some(*hits, "hit"))
        }
        Event::AttackEnded {} => "The attack ends".to_owned(),
        Event::WindowOpened { window, .. } => format!("The {window} window opens"),
        Event::Passed { seat, window, bulk } => {
            format!(
                "{} passes in the {window} window{}",
                who(seat),
                if *bulk { " (entered in bulk)" } else { "" }
            )
        }
        Event::WindowClosed { window } => format!("The {window} window closes"),
        Event::DamageQueued(it) => format!(
            "{} faces {}{} damage",
            name(&it.target),
            it.amount,
            if it.dice { " dice of" } else { "" }
        ),
        Event::Prevented { unit, amount } => {
            format!("{amount} damage to {} is prevented", name(unit))
        }
        Event::DamageChanged { unit, amount } => {
            format!("The damage to {} changes by {amount:+}", name(unit))
        }
        Event::Damaged { unit, amount: amount @ 0.. } => {
            format!("{} takes {amount} damage", name(unit))
        }
        Event::Damaged { unit, amount } => {
            format!("{} damage comes off {}", amount.unsigned_abs(), name(unit))
        }
        Event::Played(it) => match &it.name {
            Some(ability) => format!("{} uses {ability} of {}", who(&it.seat), n.card(&it.card)),
            None => format!("{} plays the {} {}", who(&it.seat), it.kind, n.card(&it.card)),
        },
        Event::Disrupted {} => format!("{} is disrupted", play()),
        Event::Resolved {} => format!("{} is settled", play()),
        Event::Triggered(it) => format!(
            "Trigger {} fires: {} of {}",
            it.number,
            it.name.as_deref().unwrap_or("an ability"),
            n.card(&it.card)
        ),
        Event::TriggerResolved { number } => format!("Trigger {number} is resolved"),
        Event::BountyEarned { seat, card } => {
            format!("{} earns the Bounty of {}", who(seat), n.card(card))
        }
        Event::DiceThrown { seat, dice } => format!("{} rolls {}", who(seat), list(dice)),
        Event::NumbersHidden { seat } => match secret {
            Some(secret) => {
                format!("{} rolls or bids in secret ({})", who(seat), list(&secret.numbers))
            }
            None => format!("{} rolls or bids in secret", who(seat)),
        },
        Event::CountersChanged { unit, name: kind, amount } => {
            format!("{} gets {amount:+} {kind} counters", name(unit))
        }
        Event::Modified(it) => {
            let subject =
                it.unit.as_ref().map_or_else(|| format!("{}'s side", who(&it.seat)), name);
            format!("{subject} {} {}", change(it.modifier), it.lasts)
        }
        Event::ModifiersEnded { source } => format!("The modifiers of {} end", name(source)),
        Event::BattleStepsSet { arenas } => {
            format!("The battle steps to come are: {}", list(arenas))
        }
        Event::TextApplied { seat, card, .. } => {
            format!("{} applies the text of {}", who(seat), n.card(card))
        }
        Event::TurnRestated { turn, step, .. } => format!(
            "Play is restated from the {} of turn {} to the {step} of turn {turn}",
            t.step, t.turn
        ),
        Event::SideRestated(side) => {
            format!("{}'s side is restated: {}", who(&side.seat), difference(t, side, n))
        }
    };
    sentence + "."
}

/// What a resync changes.
fn difference(t: &Table, new: &SideState, n: &Narrator<Facts>) -> String {
    let old = &t.sides[new.seat];
    let numbers = [
        ("hand", old.pile(Zone::Hand).count(), new.hand),
        ("deck", old.pile(Zone::Deck).count(), new.deck),
        ("discard pile", old.pile(Zone::Discard).count(), new.discard),
        ("Force", old.force, new.force),
        ("build points", old.build_points.unwrap_or(0), new.build_points.unwrap_or(0)),
    ];
    let changed = numbers.into_iter().filter(|(_, was, is)| was != is);
    let mut changes: Vec<_> =
        changed.map(|(what, was, is)| format!("{what} {was} → {is}")).collect();
    let state = |it: &InPlay| {
        let at = place(it.arena.filter(|_| !it.in_build_zone));
        format!(
            "{} in {at}{} with {} damage",
            n.list(it.cards()),
            if it.tapped { ", tapped," } else { "" },
            it.damage
        )
    };
    for it in &new.in_play {
        match t.get(&it.id) {
            Some(was) if was == it => {}
            Some(was) => changes.push(format!("{} → {}", state(was), state(it))),
            None => changes.push(format!("added {}", state(it))),
        }
    }
    let gone = t.owned_by(new.seat).filter(|was| new.in_play.iter().all(|it| it.id != was.id));
    changes.extend(gone.map(|was| format!("removed {}", state(was))));
    changes.extend(
        new.face_down
            .as_ref()
            .map(|all| format!("face-down cards {} → {}", old.face_down.len(), all.len())),
    );
    if changes.is_empty() { "no change".to_owned() } else { changes.join("; ") }
}

fn change(modifier: Modifier) -> String {
    match modifier {
        Modifier::Speed(amount) => format!("gets {amount:+} speed"),
        Modifier::Power(amount) => format!("gets {amount:+} power"),
        Modifier::Health(amount) => format!("gets {amount:+} health"),
        Modifier::Keyword(it) if it.value == 0 => format!("gets {}", it.name),
        Modifier::Keyword(it) => format!("gets {} {}", it.name, it.value),
        Modifier::Dice(dice) => format!("attacks with {dice} dice"),
        Modifier::StackLimit(cards) => format!("may stack {cards} cards"),
        Modifier::Can(permission) => format!("may {permission}"),
        Modifier::Cant(prohibition) => format!("can't {prohibition}"),
    }
}

fn place(arena: Option<Arena>) -> String {
    arena.map_or_else(|| "the build zone".to_owned(), |arena| format!("the {arena} arena"))
}

fn some(count: u16, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
