//! Every play that can be made at the table, legal or not.

use matchbook_core::{CardId, Choice, InputKind, Pick, Seat};

use super::{cards, distinct, kinds_of_space, pokemon, roll, seats, ship_cards, wild};
use crate::battle::Side;
use crate::components::{MAX_DICE, MAX_DRAW, Printed};
use crate::table::Table;

pub fn any_plays(table: &Table) -> Vec<Choice> {
    let of_seat =
        |seat| [on_the_board(table, seat), with_cards(table, seat), in_battle(table, seat)];
    table.playing().flat_map(of_seat).flatten().collect()
}

fn on_the_board(table: &Table, seat: Seat) -> Vec<Choice> {
    let choice = |kind, label| Choice::new(kind, label).by(seat);
    let others = || seats(table.others(seat));
    let from = i32::from(table.players[seat].space);
    let max = i32::from(table.cabin().unwrap_or(table.last_space())) - from;
    let spaces = InputKind::Number { min: -from, max: max.max(0) };
    let mut moves = choice("move", "Move").needs("spaces", "Spaces", spaces);
    let mut gary = choice("hand_gary", "Gary").needs("roller", "Who throws for Gary", others());
    if table.set().is_none() {
        moves = moves.accepts("onto", "Stops on", kinds_of_space());
        gary = gary.accepts("team", "Gary's Pokémon, from the top", wild());
    }
    vec![
        roll(table, seat),
        moves,
        choice("challenge", "Battle").needs("opponent", "Opponent", others()),
        choice("teleport", "Teleport to").needs("opponent", "Opponent", others()),
        gary,
    ]
}

fn names(cards: Option<&[impl Printed]>) -> Vec<CardId> {
    cards.into_iter().flatten().map(|it| CardId::new(it.name())).collect()
}

fn with_cards(table: &Table, seat: Seat) -> Vec<Choice> {
    let choice = |kind, label| Choice::new(kind, label).by(seat);
    let set = table.set();
    let trainers = || names(set.map(|set| &set.trainers[..]));
    let some = |kind, label| {
        let cards = InputKind::Cards { min: 0, max: MAX_DRAW.into(), suggestions: trainers() };
        (choice(kind, label).needs(
            "count",
            "How many",
            InputKind::Number { min: 1, max: MAX_DRAW.into() },
        ))
        .accepts("cards", "Cards", cards)
    };
    let suggestions = names(set.map(|set| &set.minis[..]));
    let minis = InputKind::Cards { min: 1, max: MAX_DRAW.into(), suggestions };
    let play = choice("play_trainer", "Play a Trainer card");
    let play = play.needs("card", "Card", InputKind::Card { suggestions: trainers() });
    let mut choices = vec![
        cards::with_revival(cards::with_effects(play, table, seat), table, seat),
        choice("draw_minis", "Draw mini cards").needs("cards", "Pokémon", minis),
        some("draw_trainers", "Draw Trainer cards"),
        some("discard", "Discard"),
    ];
    match set {
        None => choices.extend(ship_cards(table, seat)),
        Some(set) => {
            let card = InputKind::Card { suggestions: names(Some(&set.ss_anne[..])) };
            let draw = choice("draw_ss_anne", "Draw an S.S. Anne card").needs("card", "Card", card);
            choices.push(cards::with_effects(draw, table, seat));
        }
    }
    choices
}

fn in_battle(table: &Table, seat: Seat) -> Vec<Choice> {
    let Some(battle) = &table.battle else { return Vec::new() };
    let choice = |kind, label| Choice::new(kind, label).by(seat);
    let faces = match table.set() {
        Some(set) => distinct(set.battle_dice.values().flatten().copied().collect()),
        None => (0..=6).collect(),
    };
    let sides = [Pick::new(Side::Challenger, "Challenger"), Pick::new(Side::Defender, "Defender")];
    let dice = InputKind::Dice { min: 1, max: (2 * MAX_DICE).into(), faces };
    let throw = choice("throw", "Throw").needs("balls", "Poké Balls on each die", dice);
    let mut choices = vec![
        throw.accepts("side", "For the", InputKind::OneOf { options: sides.into() }),
        choice("name_roller", "Name the roller").needs(
            "roller",
            "Roller",
            seats(table.others(seat)),
        ),
    ];
    let mut team: Vec<_> = table.players[seat].team.iter().map(|it| &it.card).collect();
    team.sort();
    team.dedup();
    if battle.side_of(seat).is_some() && !team.is_empty() {
        choices.push(choice("send_out", "Send out").needs("pokemon", "Pokémon", pokemon(team)));
        choices.push(choice("pass", "Pass"));
    }
    choices
}
