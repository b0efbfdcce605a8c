//! Every play that can be made at the table, legal or not.

use matchbook_core::{Choice, InputKind, Pick, Seat, Sight};

use super::{battle, building, faces, number, one_of, own, picks, steps, triggers};
use crate::facts::{KeywordName, Kind};
use crate::stats::{Stats, count};
use crate::{InPlay, StarWars};

/// Wider than any real cost or count.
const MOST: u16 = 30;

pub fn any_plays(sight: &Sight<StarWars>) -> Vec<Choice> {
    let s = Stats::new(sight.table, sight.cards);
    let of_seat = |seat| [with_cards(s, seat), with_units(s, seat), with_nothing(s, seat)].concat();
    s.table.seats().into_iter().flat_map(of_seat).collect()
}

fn cards(s: Stats, fits: impl Fn(Kind) -> bool) -> InputKind {
    let met = s.cards.iter().filter(|card| card.facts().is_none_or(|facts| fits(facts.kind)));
    let mut suggestions: Vec<_> = met.map(|card| card.id().clone()).collect();
    suggestions.sort();
    InputKind::Card { suggestions }
}

fn with_cards(s: Stats, seat: Seat) -> Vec<Choice> {
    let built = || cards(s, |kind| kind != Kind::Battle);
    let mut choices =
        vec![battle::battle_card(s, seat, cards(s, |kind| kind == Kind::Battle), MOST)];
    if s.table.turn == 0 {
        choices.push(steps::place(s, seat, built()));
        let unfinished = Choice::new("place_unfinished", "Leave unfinished").by(seat);
        let unfinished = unfinished.needs("counters", "Counters", number(1, MOST));
        choices.push(unfinished.needs("card", "Unit", built()));
        return choices;
    }
    let deploy = Choice::new("deploy", "Deploy").by(seat).needs("card", "Card", built());
    choices.push(building::with_details(s, deploy, MOST));
    choices.extend(building::counters(s, seat, MOST));
    choices.extend(building::finish(s, seat, built(), MOST));
    choices
}

fn with_units(s: Stats, seat: Seat) -> Vec<Choice> {
    let units = |seat| own(s, seat).filter(|it| it.kind == Kind::Unit).collect::<Vec<&InPlay>>();
    let (ours, theirs) = (units(seat), units(seat.opponent()));
    let mut choices = triggers(s, seat, |_| true, |_| true);
    choices.extend(battle::declared_ability(s, seat, own(s, seat).collect(), MOST, MOST));
    if ours.is_empty() {
        return choices;
    }
    let unit = || one_of(s, ours.iter().copied());
    let choice = |kind, label| Choice::new(kind, label).by(seat).needs("unit", "Unit", unit());
    let enemy = || one_of(s, theirs.iter().copied());
    let keywords = battle::ACTIVATED.map(|name: KeywordName| Pick::new(name, name.to_string()));
    let keyword = choice("use_keyword", "Keyword")
        .needs("keyword", "Keyword", InputKind::OneOf { options: keywords.into() })
        .accepts("value", "X", number(0, MOST))
        .accepts("force", "Force", number(0, MOST));
    if theirs.is_empty() {
        choices.push(keyword);
    } else {
        choices.push(choice("attack", "Attack").needs("target", "Target", enemy()));
        choices.push(keyword.accepts("target", "Deflected onto", enemy()));
    }
    let options = picks(s, ours.iter().copied());
    let several = InputKind::ManyOf { min: 1, max: count(options.len()), options };
    let attach =
        Choice::new("attach", "Attach").by(seat).needs("unit", "Card", one_of(s, own(s, seat)));
    choices.extend([
        choice("hold", "Hold"),
        choice("return", "Return"),
        choice("discard_unit", "Discard"),
        attach.accepts("onto", "Unit", unit()),
        Choice::new("retreat", "Retreat").by(seat).needs("units", "Units", several),
    ]);
    choices
}

fn with_nothing(s: Stats, seat: Seat) -> Vec<Choice> {
    let choice = |kind, label| Choice::new(kind, label).by(seat);
    if s.table.turn == 0 {
        return vec![choice("end_set_up", "Stop")];
    }
    let mut choices = vec![
        choice("draw", "Draw"),
        choice("roll", "Roll").needs("dice", "Dice", battle::dice(None)),
        choice("build_roll", "Die for build points").needs(
            "face",
            "Die",
            InputKind::Die { faces: faces() },
        ),
        choice("end_build", "End the build step"),
        choice("retreat", "No retreat"),
        choice("end_turn", "End the turn"),
    ];
    choices.extend(s.table.window().map(|_| choice("pass", "Pass")));
    let reroll = |roll: &crate::pending::Roll| {
        battle::reroll(choice("reroll", "Reroll"), roll, count(roll.dice.len()))
    };
    choices.extend(s.table.roll.as_ref().and_then(reroll));
    choices
}
