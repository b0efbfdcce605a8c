//! Faults against the rules of play, whatever the cards say, to plant in the real logs.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use matchbook_core::CardId;

use super::figures::RealLog;
use super::planting::{Plant, measure};
use super::*;
use crate::corpus;
use crate::facts::Stage;
use crate::text::in_format;
use crate::{Edition, InPlay, Step, TrainerKind};

/// What has been done so far in a turn.
#[derive(Clone, Default)]
struct Turn {
    energy: Option<CardId>,
    supporter: Option<CardId>,
    retreated: bool,
}

/// Every fault that can be planted in a log, going by the table before each main line.
fn plants(real: &RealLog) -> Vec<Plant> {
    let (mut after_line, mut turn) = (BTreeMap::new(), Turn::default());
    let mut prizes = Vec::new();
    walk(&real.imports[0], |line, event, table| {
        match event {
            Event::TurnBegan { .. } => turn = Turn::default(),
            Event::EnergyAttached { card, .. } => turn.energy = Some(card.clone()),
            Event::TrainerPlayed { card, kind: Some(TrainerKind::Supporter), .. } => {
                turn.supporter = Some(card.clone())
            }
            Event::Retreated { .. } => turn.retreated = true,
            Event::PrizesTaken { seat, count } if table.sides[*seat].prizes.count() > 0 => {
                prizes.push((line as usize, *seat, *count));
            }
            _ => {}
        }
        after_line.insert(line as usize, (table.clone(), turn.clone()));
    });

    let lines: Vec<_> = real.text.lines().collect();
    let mut plants = Vec::new();
    for (at, text) in lines.iter().enumerate() {
        let Some((_, (table, turn))) = after_line.range(..=at).next_back() else { continue };
        let who = &real.log.handles[table.current.index()];
        let begins_play =
            [" played ", " attached ", " evolved ", " retreated ", " ended their", " used "]
                .iter()
                .any(|verb| text.contains(verb));
        let settled =
            table.sides.iter().all(|side| side.active.is_some() && side.prizes_due() == 0);
        if table.step == Step::Main && settled && begins_play && text.starts_with(who) {
            let found = faults_in_turn(real, table, turn, text).into_iter();
            plants.extend(found.map(|(fault, code, text)| Plant {
                fault,
                code,
                line: at + 1,
                text,
                replaces: usize::from(fault == "first-turn attack"),
                flagged_at: at + 1,
            }));
        }
    }
    for (line, seat, count) in prizes {
        let text = format!("{} took {} Prize cards.", real.log.handles[seat.index()], count + 1);
        plants.push(Plant {
            fault: "one Prize too many",
            code: "pokemon.prize.count",
            line,
            text,
            replaces: 1,
            flagged_at: line,
        });
    }
    plants
}

/// Each fault that the current player could commit now, with its code and its lines.
fn faults_in_turn(
    real: &RealLog,
    table: &Table,
    turn: &Turn,
    next_line: &str,
) -> Vec<(&'static str, &'static str, String)> {
    let cards = real.imports[0].outcome.after.cards::<Pokemon>().unwrap();
    let (seat, other) = (table.current, table.current.opponent());
    let (who, opponent) = (&real.log.handles[seat.index()], &real.log.handles[other.index()]);
    let name = |pokemon: &InPlay| cards.name(&pokemon.card).to_owned();
    let side = &table.sides[seat];
    let [active, defender] = [seat, other].map(|seat| table.sides[seat].active.as_ref().unwrap());
    let stadium = table.stadium().map_or("", |(_, card)| cards.name(card));

    let mut faults = vec![
        ("extra draw", "pokemon.draw.once_per_turn", format!("{who} drew a card.")),
        ("Prize without a Knock Out", "pokemon.prize.count", format!("{who} took a Prize card.")),
    ];
    if let Some(card) = &turn.energy {
        let text =
            format!("{who} attached {} to {} in the Active Spot.", cards.name(card), name(active));
        faults.push(("second Energy", "pokemon.energy.once_per_turn", text));
    }
    if let Some(card) = &turn.supporter {
        let text = format!("{who} played {}.", cards.name(card));
        faults.push(("second Supporter", "pokemon.supporter.once_per_turn", text));
    }
    if let Some(next) = side.bench.first().filter(|_| turn.retreated) {
        let (from, to) = (name(active), name(next));
        let text = format!(
            "{who} retreated {from} to the Bench.\n{who}'s {to} is now in the Active Spot."
        );
        faults.push(("second retreat", "pokemon.retreat.once_per_turn", text));
    }
    if side.bench.len() == 5 && stadium != "Area Zero Underdepths" {
        let basic = cards.name(side.bench[0].stages().next().unwrap());
        faults.push((
            "sixth Benched Pokémon",
            "pokemon.bench.full",
            format!("{who} played {basic} to the Bench."),
        ));
    }
    for new in &side.bench {
        let all_new = side.bench.iter().all(|it| name(it) != name(new) || it.since == table.turn);
        let may_be_legal = stadium == "Forest of Vitality" || name(new) == "Eevee";
        if let Some(next) =
            evolution(&name(new)).filter(|_| (all_new || table.turn <= 2) && !may_be_legal)
        {
            let text = format!("{who} evolved {} to {next} on the Bench.", name(new));
            faults.push(("early evolution", "pokemon.evolve.", text));
        }
    }
    let printings = cards.facts(&active.card).into_iter().flat_map(Facts::each_printing);
    let printings = in_format(printings.collect(), Edition::Standard);
    let attacks = printings.first().and_then(|facts| facts.attacks.as_deref());
    if let Some(attack) = attacks.and_then(<[_]>::last)
        && table.turn == 1
        && next_line.ends_with("ended their turn.")
    {
        let (attacker, target) = (name(active), name(defender));
        let text = format!(
            "{who}'s {attacker} used {} on {opponent}'s {target} for 10 damage.",
            attack.name
        );
        faults.push(("first-turn attack", "pokemon.first_turn.attack", text));
    }
    faults
}

fn evolution(name: &str) -> Option<&'static str> {
    static NEXT: LazyLock<BTreeMap<&str, &str>> = LazyLock::new(|| {
        let staged = corpus::catalogue().iter().filter_map(|card| {
            let facts =
                card.facts().filter(|it| matches!(it.stage, Some(Stage::One | Stage::Two)))?;
            Some((facts.evolves_from.as_deref()?, card.name()))
        });
        staged.collect()
    });
    NEXT.get(name).copied()
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn figures_of_planted_faults() {
    let (share, kinds) = measure("Planted faults in the rules of play", plants, 5);
    assert!(share >= 98.0 && kinds == 9);
}
