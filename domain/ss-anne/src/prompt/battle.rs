use matchbook_core::{Choice, InputKind, Prompt};

use super::{cards, distinct, pass, pokemon, seats};
use crate::battle::{Battle, Side, Stage, Window};
use crate::components::{MAX_DICE, TrainerKind};
use crate::options::ChoosesFirst;
use crate::table::{Table, count};

pub(super) fn prompt(table: &Table, battle: &Battle) -> Prompt {
    match battle.stage(table) {
        Stage::Roller => {
            let seat = battle.challenger;
            let choice = Choice::new("name_roller", "Name the roller").by(seat);
            let choice = choice.needs("roller", "Roller", seats(table.others(seat)));
            Prompt::new(format!("{seat} names a player to throw for the other side."), vec![choice])
                .continuing()
        }
        Stage::SendOut(first) => {
            let either = table.options.chooses_first == ChoosesFirst::Either;
            let sides = Side::BOTH.into_iter();
            let sides = sides.filter(|&it| it == first || either && battle.pokemon(it).is_none());
            each(
                "sends out a Pokémon",
                sides.filter_map(|side| {
                    let seat = battle.fighter(side)?;
                    let standing = pokemon(table.players[seat].pokemon(false));
                    Some(
                        Choice::new("send_out", "Send out")
                            .by(seat)
                            .needs("pokemon", "Pokémon", standing),
                    )
                }),
            )
        }
        Stage::Card(seat, window) => {
            let when = match window {
                Window::BeforeThrows => "before the throws",
                Window::AfterThrows => "before the throws are compared",
                Window::BeforeDefeat => "or else loses the battle",
            };
            let mut choices = vec![pass(seat)];
            choices.extend(cards::plays(table, seat, TrainerKind::Battle));
            Prompt::new(format!("{seat} may play a battle card, {when}."), choices).continuing()
        }
        Stage::Throws | Stage::Compare | Stage::Lost(_) => {
            let sides = Side::BOTH.into_iter().filter(|&side| battle[side].balls.is_none());
            each("throws battle dice", sides.filter_map(|side| throw(table, battle, side)))
        }
    }
}

fn each(duty: &str, choices: impl Iterator<Item = Choice>) -> Prompt {
    let choices: Vec<_> = choices.collect();
    let owing = choices.iter().filter_map(|choice| choice.seat);
    Prompt::new(owing.map(|seat| format!("{seat} {duty}.")).collect::<Vec<_>>().join(" "), choices)
}

fn throw(table: &Table, battle: &Battle, side: Side) -> Option<Choice> {
    let (listed, extra) = (battle.dice(table, side), battle[side].extra_dice);
    let (label, dice) = match table.set().filter(|_| !listed.is_empty()) {
        Some(set) => {
            let all = || set.battle_dice.values().map(Vec::as_slice).collect();
            let faces = distinct(if extra > 0 { all() } else { set.faces(listed) }.concat());
            let number = count(listed.len()).saturating_add_signed(extra);
            let label = format!("Poké Balls on each die ({})", listed.join(", "));
            (label, InputKind::Dice { min: number, max: number, faces })
        }
        None => {
            let dice = InputKind::Dice { min: 1, max: MAX_DICE.into(), faces: (0..=6).collect() };
            ("Poké Balls on each die".to_owned(), dice)
        }
    };
    let name = battle.pokemon(side)?;
    let which = match side {
        _ if battle.pokemon(side.other()).as_ref() != Some(&name) => "",
        Side::Challenger => ", challenger",
        Side::Defender => ", defender",
    };
    let choice = Choice::new("throw", format!("Throw for {name}{which}"));
    Some(choice.by(battle.thrower(side)?).with("side", side).needs("balls", label, dice))
}
