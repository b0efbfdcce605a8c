//! What the table is waiting for. A choice is offered unless the viewer knows it to be illegal.

mod any;
mod battle;
mod cards;

use matchbook_core::{CardId, Choice, InputKind, Pick, Prompt, Seat};

pub(super) use self::any::any_plays;
use super::components::{MAX_DRAW, MAX_WILD, MovementDice, ShipCardKind, Space, TrainerKind};
use super::table::{Step, Table, card};

pub(super) fn prompt(table: &Table) -> Prompt {
    if let Some(prompt) = cards::owed(table) {
        return prompt;
    }
    if let Some(battle) = &table.battle {
        return battle::prompt(table, battle);
    }
    let (seat, next) = (table.current, table.after(table.current));
    let mut prompt = match table.step {
        Step::SetUp => {
            let rolls = table.playing().map(|seat| roll(table, seat));
            return Prompt::new("Whoever starts rolls to move.", rolls.collect());
        }
        Step::Roll => Prompt::new(format!("{seat} rolls to move."), vec![roll(table, seat)]),
        Step::Move => Prompt::new(format!("{seat} moves."), moves(table, seat)).continuing(),
        Step::Challenge => {
            let space = table.players[seat].space;
            let met = table.met_at(seat, space).filter(|_| table.allows_battle(space));
            or_pass(seat, "challenge", "Battle", met, format!("{seat} may battle."))
        }
        Step::Teleport => {
            let (targets, text) = (table.teleport_targets(seat), format!("{seat} may teleport."));
            or_pass(seat, "teleport", "Teleport to", targets, text)
        }
        Step::DrawSsAnne => {
            Prompt::new(format!("{seat} draws an S.S. Anne card."), ship_cards(table, seat))
        }
        Step::Cabin => {
            let mut choice = Choice::new("hand_gary", "Gary").by(seat);
            choice = choice.needs("roller", "Who throws for Gary", seats(table.others(seat)));
            if table.gary.is_empty() {
                choice = choice.needs("team", "Gary's Pokémon, from the top", wild());
            }
            Prompt::new(format!("{seat} hands Gary's card to another player."), vec![choice])
        }
        Step::Battle | Step::Done => {
            let mut choices = vec![roll(table, next)];
            choices.extend(cards::plays(table, next, TrainerKind::Special));
            Prompt::new(format!("{next} rolls to move."), choices)
        }
    };
    prompt.choices.extend(cards::plays(table, seat, TrainerKind::Special));
    prompt
}

fn roll(table: &Table, seat: Seat) -> Choice {
    let MovementDice { red, white } = table.options.movement_dice.clone().unwrap_or_default();
    let die = |faces| InputKind::Die { faces: distinct(faces) };
    let choice = Choice::new("roll", "Roll").by(seat);
    choice.needs("red", "Red die", die(red)).needs("white", "White die", die(white))
}

/// Where some space in reach is new to the record, each distance is a choice of its own, so that
/// only a new space is asked about.
fn moves(table: &Table, seat: Seat) -> Vec<Choice> {
    let from = table.players[seat].space;
    let room = table.cabin().unwrap_or(table.last_space()).saturating_sub(from);
    let reach = table.reach().unwrap_or(room.min(12));
    let least = u16::from(!table.options.zero_move).min(reach);
    let is_known = |spaces| table.space(from + spaces).is_some();
    let label = |spaces| format!("{spaces} {}", if spaces == 1 { "space" } else { "spaces" });
    let distances = (least..=reach).rev();
    if distances.clone().all(is_known) {
        let options = distances.map(|spaces| Pick::new(spaces, label(spaces))).collect();
        let choice = Choice::new("move", "Move").by(seat);
        return vec![choice.needs("spaces", "How far", InputKind::OneOf { options })];
    }
    let choice = |spaces| {
        let choice = Choice::new("move", label(spaces)).by(seat).with("spaces", spaces);
        match is_known(spaces) {
            true => choice,
            false => choice.needs("onto", format!("Space {} is", from + spaces), kinds_of_space()),
        }
    };
    distances.map(choice).collect()
}

fn kinds_of_space() -> InputKind {
    let kinds = [
        (Space::Plain, "Plain"),
        (Space::SsAnne, "S.S. Anne"),
        (Space::DrawTwo, "Draw 2"),
        (Space::Cabin, "Cabin"),
    ];
    InputKind::OneOf { options: kinds.map(|(kind, label)| Pick::new(kind, label)).into() }
}

fn or_pass(
    seat: Seat,
    kind: &'static str,
    verb: &str,
    opponents: impl Iterator<Item = Seat>,
    text: String,
) -> Prompt {
    let battles = opponents
        .map(|other| Choice::new(kind, format!("{verb} {other}")).by(seat).with("opponent", other));
    Prompt::new(text, battles.chain([pass(seat)]).collect()).continuing()
}

fn pass(seat: Seat) -> Choice {
    Choice::new("pass", "Pass").by(seat).declining()
}

fn ship_cards(table: &Table, seat: Seat) -> Vec<Choice> {
    let draw = |label: &str| Choice::new("draw_ss_anne", label.to_owned()).by(seat);
    let Some(set) = table.set() else {
        let reward = InputKind::Number { min: 0, max: MAX_DRAW.into() };
        let encounter = draw("Encounter").with("kind", ShipCardKind::Encounter);
        return vec![
            (encounter.needs("wild", "Wild Pokémon, from the top", wild())).needs(
                "reward",
                "Trainer cards for winning",
                reward,
            ),
            draw("Teleport").with("kind", ShipCardKind::Teleport),
            cards::with_effects(draw("Bonus").with("kind", ShipCardKind::Bonus), table, seat),
        ];
    };
    let pile = &table.ss_anne;
    let discarded = |name: &str| match pile.deck {
        0 => 0,
        _ => pile.discard.known_copies(&card(&CardId::new(name))),
    };
    let left = set
        .ss_anne
        .iter()
        .map(|it| (usize::from(it.copies).saturating_sub(discarded(&it.name)), it));
    let choices = likeliest(left).into_iter().map(|listed| {
        let choice = draw(&listed.name).with("card", &listed.name);
        if listed.text.is_some() { cards::with_effects(choice, table, seat) } else { choice }
    });
    choices.collect()
}

/// The items of which any are left, those with the most first.
fn likeliest<T>(left: impl Iterator<Item = (usize, T)>) -> Vec<T> {
    let mut left: Vec<_> = left.filter(|(copies, _)| *copies > 0).collect();
    left.sort_by_key(|(copies, _)| std::cmp::Reverse(*copies));
    left.into_iter().map(|(_, item)| item).collect()
}

fn wild() -> InputKind {
    InputKind::Cards { min: 1, max: MAX_WILD.into(), suggestions: Vec::new() }
}

fn seats(seats: impl Iterator<Item = Seat>) -> InputKind {
    InputKind::OneOf { options: seats.map(|seat| Pick::new(seat, seat.to_string())).collect() }
}

fn pokemon(names: Vec<&CardId>) -> InputKind {
    let options = names.into_iter().map(|name| Pick::new(name, name.to_string()));
    InputKind::OneOf { options: options.collect() }
}

fn distinct(mut faces: Vec<u8>) -> Vec<u8> {
    faces.sort_unstable();
    faces.dedup();
    faces
}
