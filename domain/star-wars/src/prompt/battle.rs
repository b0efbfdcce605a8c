//! The choices in attacks, windows and contests.

use matchbook_core::{Choice, InputKind, Pick, Seat};

use super::{faces, from_hand, label, number, one_of, own, text, yes_or_no};
use crate::effect::Prohibition;
use crate::facts::{KeywordName, Kind};
use crate::pending::{Awaiting, Purpose};
use crate::stats::{Stats, amount, count};
use crate::{Edition, InPlay, Step, WindowKind};

pub(super) fn choices(s: Stats, awaiting: &Awaiting) -> Vec<Choice> {
    let resolve = |seat, what: &str| {
        Choice::new("resolve", format!("Resolve {what}")).by(seat).accepts(
            "effects",
            "Effects",
            InputKind::Effects {},
        )
    };
    let roll =
        |seat, due| vec![Choice::new("roll", "Roll").by(seat).needs("dice", "Dice", dice(due))];
    match awaiting {
        Awaiting::Window(kind, holder) => window(s, *kind, *holder),
        Awaiting::Resolution(play) => {
            let what = s.cards.name(&play.card);
            text::resolutions(s, what, play.seat, play.unit.as_ref(), play.text.as_ref())
                .unwrap_or_else(|| vec![resolve(play.seat, what)])
        }
        Awaiting::Trigger(_) => (s.table.next_triggers().into_iter())
            .flat_map(|it| {
                let what = format!(
                    "{} of {}",
                    it.name.as_deref().unwrap_or("the trigger"),
                    s.cards.name(&it.card)
                );
                let read = text::resolutions(s, &what, it.seat, it.unit.as_ref(), it.text.as_ref());
                let choices = read.unwrap_or_else(|| vec![resolve(it.seat, &what)]);
                choices.into_iter().map(|choice| choice.with("trigger", it.number))
            })
            .collect(),
        Awaiting::Damage(damage) => roll(damage.seat, Some(damage.amount.into())),
        Awaiting::Attack(attack) => roll(attack.seat, s.dice(attack)),
        Awaiting::Overkill(attack) => {
            let defender = s.table.get(&attack.target);
            let arena = defender.and_then(InPlay::fights_in);
            let beside = own(s, defender.map_or(attack.seat.opponent(), |it| it.controller))
                .filter(|it| it.fights_in() == arena && it.id != attack.target);
            let choice = |label| Choice::new("overkill", label).by(attack.seat);
            let moved = choice("Move excess hits").needs("target", "To", one_of(s, beside));
            vec![
                moved.accepts("hits", "Hits", number(1, attack.excess)),
                choice("Leave all on the defender"),
            ]
        }
        Awaiting::Contest(contest) if contest.unraised >= 2 => {
            let lose = |seat| {
                Choice::new("lose_contest", format!("{} lost", s.table.allegiance(seat))).by(seat)
            };
            s.table.seats().map(lose).into()
        }
        Awaiting::Contest(contest) => {
            let (seat, last) = (contest.holder, contest.bids[contest.holder.index()]);
            let force = s.table.sides[seat].force;
            let raise = Choice::new("bid", "Raise").by(seat).needs(
                "force",
                "Bid",
                number(i32::from(last) + 1, force),
            );
            let stand = Choice::new("bid", format!("Stay at {last}")).by(seat).with("force", last);
            let due = s.table.contests();
            let units = due.iter().filter_map(|it| s.table.get(&it.units[seat.index()]));
            let which = (s.table.contest.is_none() && due.len() > 1).then(|| one_of(s, units));
            let for_which = |choice: Choice| match &which {
                Some(which) => choice.accepts("unit", "For", which.clone()),
                None => choice,
            };
            [stand].into_iter().chain((force > last).then_some(raise)).map(for_which).collect()
        }
        Awaiting::Step => Vec::new(),
    }
}

fn dice(due: Option<i32>) -> InputKind {
    let (min, max) = due.map_or((0, 30), |due| (amount(due), amount(due)));
    InputKind::Dice { min, max, faces: faces() }
}

pub(super) fn turn_of(s: Stats, unit: &InPlay) -> Vec<Choice> {
    let (name, targets) = (label(s, unit), s.targets(unit));
    let choice =
        |kind, label: String| Choice::new(kind, label).by(unit.controller).with("unit", &unit.id);
    let plain = |target: &&InPlay| {
        let attack = choice("attack", format!("{name} attacks {}, and all pass", label(s, target)));
        Choice { seat: None, ..attack }.with("target", &target.id).needs(
            "dice",
            "Dice",
            dice(s.dice_against(unit, target)),
        )
    };
    let mut choices: Vec<_> =
        targets.iter().filter(|it| !s.triggers_on_attack(unit, it)).map(plain).collect();
    if !targets.is_empty() {
        choices.push(choice("attack", format!("{name} attacks")).needs(
            "target",
            "Target",
            one_of(s, targets),
        ));
    }
    choices.extend(text::of_unit(s, unit, true));
    choices.push(choice("hold", format!("{name} does not attack")));
    choices
}

fn window(s: Stats, kind: WindowKind, seat: Seat) -> Vec<Choice> {
    let mut choices = vec![
        Choice::new("pass_on", "All pass until the next roll or choice"),
        Choice::new("both_pass", "Both pass"),
        Choice::new("pass", format!("{} passes", s.table.allegiance(seat))).by(seat),
    ];
    choices.extend(own(s, seat).flat_map(|unit| keywords(s, unit, kind)));
    choices.extend(text::abilities(s, seat));
    choices.extend(lucky(s, seat).filter(|_| kind == WindowKind::Reroll));
    let card = Choice::new("play_battle", "Play a Battle card").by(seat).needs(
        "card",
        "Card",
        from_hand(s, seat),
    );
    let card = card.accepts("force", "Force, if the card is unknown", force(s, seat));
    choices.push(with_effects(s, card.accepts("enhance", "With its Enhance", yes_or_no())));
    choices.extend(ability(s, seat));
    if !kind.is_restricted() && s.table.step == Step::Battle {
        choices.extend(s.table.sides[seat].face_down.iter().map(|it| {
            let card = InputKind::Card { suggestions: it.card.iter().cloned().collect() };
            let deploy = Choice::new("deploy", format!("Hidden Cost from slot {}", it.slot));
            deploy.by(seat).with("slot", it.slot).needs("card", "Unit", card)
        }));
    }
    choices
}

fn was_used(s: Stats, unit: &InPlay, name: &str) -> bool {
    s.table
        .window()
        .is_some_and(|it| it.used.iter().any(|(by, what)| *by == unit.id && what == name))
}

fn keywords(s: Stats, unit: &InPlay, kind: WindowKind) -> Vec<Choice> {
    let (seat, prevents) = (unit.controller, kind == WindowKind::Prevention);
    let is_placed = |&name: &KeywordName| match prevents {
        true => {
            s.table.threat(&unit.id).is_some_and(|it| it > 0)
                && !s.cant(unit, Prohibition::BeProtected)
        }
        false => s.is_placed_for(unit, name),
    };
    let works =
        unit.is_unit() && (!unit.in_build_zone || prevents && s.table.edition == Edition::Early);
    let names =
        [KeywordName::Evade, KeywordName::Deflect, KeywordName::Intercept, KeywordName::Retaliate];
    let names =
        names.into_iter().filter(|name| works && name.window() == Some(kind)).filter(is_placed);
    let mut choices = Vec::new();
    for name in names.filter(|_| !s.cant(unit, Prohibition::UseAbilities)) {
        let choice = |what: &str| {
            let choice = Choice::new("use_keyword", format!("{}: {what}", label(s, unit))).by(seat);
            let choice = choice.with("unit", &unit.id).with("keyword", name);
            let beside = own(s, seat.opponent())
                .filter(|it| it.fights_in().is_some() && it.fights_in() == unit.fights_in());
            if name == KeywordName::Deflect {
                choice.accepts("target", "Onto", one_of(s, beside))
            } else {
                choice
            }
        };
        for (what, it) in s.instances(unit, name) {
            if !was_used(s, unit, &what)
                && u16::from(it.force.unwrap_or(0)) <= s.table.sides[seat].force
            {
                choices.push(choice(&what).with("value", it.value));
            }
        }
        if !s.is_known(unit) {
            choices.push(choice(&name.to_string()).needs("value", "X", number(0, 20)).needs(
                "force",
                "Force",
                force(s, seat),
            ));
        }
    }
    choices
}

fn lucky(s: Stats, seat: Seat) -> Option<Choice> {
    let roll = s.table.roll.as_ref().filter(|roll| roll.purpose == Purpose::Attack)?;
    let unit = s.in_the_attack(seat).filter(|unit| !was_used(s, unit, "Lucky"))?;
    let most =
        if s.is_known(unit) { amount(s.keyword(unit, KeywordName::Lucky)?) } else { u16::MAX };
    let max = most.min(count(roll.dice.len()));
    let options =
        roll.dice.iter().enumerate().map(|(die, face)| Pick::new(die, face.to_string())).collect();
    let choice = Choice::new("reroll", format!("{}: Lucky", label(s, unit))).by(seat);
    let choice = choice.needs("dice", "Dice to reroll", InputKind::ManyOf { min: 1, max, options });
    (max > 0).then(|| {
        choice.needs("faces", "New faces", InputKind::Dice { min: 1, max, faces: faces() })
    })
}

pub(super) fn ability(s: Stats, seat: Seat) -> Option<Choice> {
    let cards: Vec<_> = s
        .table
        .in_play
        .iter()
        .filter(|it| it.controller == seat && (it.kind == Kind::Unit || !it.in_build_zone))
        .filter(|it| !s.reads() || s.may_have_more(it))
        .collect();
    cards.first()?;
    let points = s.table.sides[seat].build_points.unwrap_or(u8::MAX.into());
    let choice = (Choice::new("use_ability", "Use an ability").by(seat))
        .needs("unit", "Card", one_of(s, cards))
        .needs("name", "Which ability", InputKind::Name {})
        .accepts("force", "Force", force(s, seat))
        .accepts("tap", "It taps", yes_or_no())
        .accepts("repeatable", "Its text allows more uses", yes_or_no());
    let choice = match points {
        0 => choice,
        _ => choice.accepts("build_points", "Build points", number(0, points)),
    };
    Some(with_effects(s, choice))
}

fn force(s: Stats, seat: Seat) -> InputKind {
    number(0, s.table.sides[seat].force)
}

/// In 2005 the effects come with `resolve`, after the disrupt window.
fn with_effects(s: Stats, choice: Choice) -> Choice {
    match s.table.edition {
        Edition::Early => choice.accepts("effects", "Effects", InputKind::Effects {}),
        Edition::Last => choice,
    }
}
