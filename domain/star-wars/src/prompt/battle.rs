//! The choices in attacks, windows and contests.

use matchbook_core::{Choice, InputKind, Pick, Seat, Sight};

use super::hand::Hand;
use super::{faces, label, number, one_of, own, text, yes_or_no};
use crate::effect::Prohibition;
use crate::facts::{Facts, KeywordName, Kind};
use crate::pending::{Awaiting, Purpose, Roll};
use crate::stats::{Stats, amount, count};
use crate::text::Aspect;
use crate::{Edition, InPlay, StarWars, Step, WindowKind};

pub(super) const ACTIVATED: [KeywordName; 4] =
    [KeywordName::Evade, KeywordName::Deflect, KeywordName::Intercept, KeywordName::Retaliate];

pub(super) fn choices(sight: &Sight<StarWars>, s: Stats, awaiting: &Awaiting) -> Vec<Choice> {
    let roll =
        |seat, due| vec![Choice::new("roll", "Roll").by(seat).needs("dice", "Dice", dice(due))];
    match awaiting {
        Awaiting::Window(kind, holder) => window(sight, s, *kind, *holder),
        Awaiting::Resolution(play) => {
            let what = s.cards.name(&play.card);
            text::resolutions(sight, s, what, play.seat, play.unit.as_ref(), play.text.as_ref())
                .unwrap_or_else(|| vec![resolve(play.seat, what)])
        }
        Awaiting::Trigger(_) => waiting(sight, s),
        Awaiting::Damage(damage) => roll(damage.seat, Some(damage.amount.into())),
        Awaiting::Attack(attack) => roll(attack.seat, s.dice(attack)),
        Awaiting::Overkill(attack) => {
            let defender = s.table.get(&attack.target);
            let arena = defender.and_then(InPlay::fights_in);
            let beside = own(s, defender.map_or(attack.seat.opponent(), |it| it.controller))
                .filter(|it| it.fights_in() == arena && it.id != attack.target);
            let choice = |label| Choice::new("overkill", label).by(attack.seat);
            let moved = choice("Overkill").needs("target", "To", one_of(s, beside));
            vec![
                moved.accepts("hits", "Hits", number(1, attack.excess)),
                choice("Leave all on the defender").declining(),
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
            let stand = Choice::new("bid", "Stay").by(seat).with("force", last);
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

fn resolve(seat: Seat, what: &str) -> Choice {
    let choice = Choice::new("resolve", format!("{what}: Resolve")).by(seat);
    choice.accepts("effects", "Effects", InputKind::Effects {})
}

fn waiting(sight: &Sight<StarWars>, s: Stats) -> Vec<Choice> {
    let (next, mut choices) = (s.table.next_triggers(), Vec::new());
    for it in &next {
        let mut what = s.cards.name(&it.card).to_owned();
        what.extend(it.name.iter().map(|name| format!(", {name}")));
        if next.iter().filter(|other| other.card == it.card && other.name == it.name).count() > 1 {
            what += &format!(", trigger {}", it.number);
        }
        let read = text::resolutions(sight, s, &what, it.seat, it.unit.as_ref(), it.text.as_ref());
        for choice in read.unwrap_or_else(|| vec![resolve(it.seat, &what)]) {
            // Of several triggers, none is declined unasked, since their order matters.
            let declines = choice.declines && next.len() == 1;
            choices.push(Choice { declines, ..choice }.with("trigger", it.number));
        }
    }
    choices
}

pub(super) fn dice(due: Option<i32>) -> InputKind {
    let (min, max) = due.map_or((0, 30), |due| (amount(due), amount(due)));
    InputKind::Dice { min, max, faces: faces() }
}

pub(super) fn turn_of(s: Stats, unit: &InPlay) -> Vec<Choice> {
    let (name, targets) = (label(s, unit), s.targets(unit));
    let choice =
        |kind, label: String| Choice::new(kind, label).by(unit.controller).with("unit", &unit.id);
    let plain = |target: &&InPlay| {
        let attack = choice("attack", format!("{name} v {}: Roll", label(s, target)));
        let attack = Choice { seat: None, ..attack }.with("target", &target.id);
        match s.dice_against(unit, target) {
            Some(..=0) => attack.with("dice", [0_u8; 0]),
            due => attack.needs("dice", "Dice", dice(due)),
        }
    };
    let mut choices: Vec<_> =
        targets.iter().filter(|it| !s.triggers_on_attack(unit, it)).map(plain).collect();
    if !targets.is_empty() {
        choices.push(choice("attack", format!("{name}: Attack")).needs(
            "target",
            "Target",
            one_of(s, targets),
        ));
    }
    choices.extend(text::of_unit(s, unit, true));
    choices.push(choice("hold", format!("{name}: Hold")));
    choices
}

/// Only the holder's own pass declines, since the other side may play after it.
fn window(sight: &Sight<StarWars>, s: Stats, kind: WindowKind, seat: Seat) -> Vec<Choice> {
    let mut choices = vec![
        Choice::new("pass_on", "All pass"),
        Choice::new("both_pass", "Close the window"),
        Choice::new("pass", "Pass").by(seat).declining(),
    ];
    choices.extend(own(s, seat).flat_map(|unit| keywords(s, unit, kind)));
    choices.extend(text::abilities(s, seat));
    choices.extend(lucky(s, seat).filter(|_| kind == WindowKind::Reroll));
    choices.extend(battle_cards(s, seat, &Hand::of(sight, seat)));
    choices.extend(unread_abilities(s, seat));
    let slots = &s.table.sides[seat].face_down;
    if !kind.is_restricted()
        && s.table.step == Step::Battle
        && !slots.is_empty()
        && let Some(card) =
            Hand::face_down(sight, seat).one(|_, it| it.keyword(KeywordName::HiddenCost).is_some())
    {
        choices.extend(slots.iter().map(|it| {
            let deploy = Choice::new("deploy", format!("Slot {}: Hidden Cost", it.slot));
            deploy.by(seat).with("slot", it.slot).needs("card", "Unit", card.clone())
        }));
    }
    choices
}

fn battle_cards(s: Stats, seat: Seat, hand: &Hand) -> impl Iterator<Item = Choice> {
    let has = s.table.sides[seat].force;
    let may_suffice = s.is_in_doubt(Aspect::Costs) || s.is_in_doubt(Aspect::Means);
    let fits = |card: &_, facts: &Facts, takes_x| {
        facts.kind == Kind::Battle
            && (may_suffice || facts.force.is_none_or(|force| u16::from(force) <= has))
            && text::timing(s, seat, card) == (true, takes_x)
    };
    let plain = hand.one(|card, facts| fits(card, facts, false));
    let for_x = hand.surely(|card, facts| fits(card, facts, true)).map(|card| {
        let choice = Choice::new("play_battle", "Pay X for a card").by(seat);
        choice.needs("card", "Card", card).needs("force", "X", number(0, has))
    });
    plain.map(|card| battle_card(s, seat, card, has)).into_iter().chain(for_x)
}

pub(super) fn battle_card(s: Stats, seat: Seat, card: InputKind, force: u16) -> Choice {
    let choice = (Choice::new("play_battle", "Battle card").by(seat).needs("card", "Card", card))
        .accepts("force", "Force, if the card is unknown", number(0, force))
        .accepts("enhance", "With its Enhance", yes_or_no());
    with_effects(s, choice)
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
        ACTIVATED.into_iter().filter(|name| works && name.window() == Some(kind)).filter(is_placed);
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
    let choice = Choice::new("reroll", format!("{}: Lucky", label(s, unit))).by(seat);
    reroll(choice, roll, most.min(count(roll.dice.len())))
}

pub(super) fn reroll(choice: Choice, roll: &Roll, max: u16) -> Option<Choice> {
    let dice = 0..roll.dice.len();
    let options = dice.map(|die| Pick::new(die, format!("{} die", ordinal(die + 1)))).collect();
    let choice = choice.needs("dice", "Dice to reroll", InputKind::ManyOf { min: 1, max, options });
    let faces = InputKind::Dice { min: 1, max, faces: faces() };
    (max > 0).then(|| choice.needs("faces", "New faces", faces))
}

fn ordinal(number: usize) -> String {
    let ending = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

/// The abilities whose text is not read. Those of a card without facts are named by the sender.
pub(super) fn unread_abilities(s: Stats, seat: Seat) -> Vec<Choice> {
    let works = |it: &&InPlay| {
        (it.kind == Kind::Unit || !it.in_build_zone)
            && !s.is_idle_in_build_zone(it, true)
            && !s.cant(it, Prohibition::UseAbilities)
    };
    let (known, unknown): (Vec<_>, Vec<_>) =
        own(s, seat).filter(works).partition(|it| s.facts(it).is_some());
    let side = &s.table.sides[seat];
    let points = side.build_points.unwrap_or(u8::MAX.into());
    let printed = known.into_iter().flat_map(|it| text::unread(s, it, points));
    let printed = printed.map(|choice| with_effects(s, choice));
    printed.chain(declared_ability(s, seat, unknown, side.force, points)).collect()
}

pub(super) fn declared_ability(
    s: Stats,
    seat: Seat,
    cards: Vec<&InPlay>,
    force: u16,
    points: u16,
) -> Option<Choice> {
    cards.first()?;
    let choice = (Choice::new("use_ability", "Declare an ability").by(seat))
        .needs("unit", "Card", one_of(s, cards))
        .needs("name", "Which ability", InputKind::Name {})
        .accepts("force", "Force", number(0, force))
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
