//! The kinds of sentence: one that opens a play, goes on with it, limits it, or states a rule.

use super::amendments::{Amendment, amendment};
use super::clauses::steps;
use super::conditions::condition;
use super::framework::framework;
use super::moments::{Trigger, time, trigger};
use super::nouns::noun;
use super::prelude::*;
use super::selectors::this_pokemon;
use super::sequence::is_of_a_run;
use super::statements::statements;

pub enum Said {
    /// The steps of an `optional` play are all one "you may".
    Opens {
        cause: Cause,
        gates: Vec<Gate>,
        optional: bool,
    },
    Steps(Timing, Steps),
    /// If the test holds, these replace the last step.
    Instead(Test, Steps),
    /// These run if the last condition did not hold.
    Otherwise(Steps),
    Gate(Gate),
    Cost(Steps),
    Rules(Vec<Rule>),
    Amends(Amendment),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Timing {
    InOrder,
    /// "Then" goes on from the sentence before, also when that one has a condition.
    Then,
    BeforeDamage,
    /// The condition is asked before the damage, and its effects follow the damage.
    Already,
}

pub fn sentence(i: &mut Input) -> Parsed<Vec<Said>> {
    // A held item's name, as in "Honey: ", is only a label.
    if i.text.kind == TextKind::Ability {
        i.takes("_ :");
    }
    i.first(&[
        |i| whole(i, framework),
        |i| whole(i, |i| amendment(i).map(|it| vec![Said::Amends(it)])),
        |i| whole(i, limit),
        |i| whole(i, attack_rule),
        |i| whole(i, standing),
        |i| whole(i, opening),
        |i| whole(i, timed_last),
        |i| whole(i, instead),
        |i| whole(i, otherwise),
        |i| whole(i, plain),
    ])
}

fn whole(i: &mut Input, parser: fn(&mut Input) -> Parsed<Vec<Said>>) -> Parsed<Vec<Said>> {
    let said = parser(i)?;
    i.end().map(|()| said)
}

fn plain(i: &mut Input) -> Parsed<Vec<Said>> {
    let timings = [
        ("(then|instead) ,", Timing::Then),
        ("before doing damage ,", Timing::BeforeDamage),
        ("after (doing damage|your attack) ,", Timing::InOrder),
    ];
    // What a Pokémon "already" has is what it had before the damage.
    let is_early = i.is_attack() && i.sees("if") && i.tokens.iter().any(|it| it.word == "already");
    let is_instead = i.sees("instead");
    let timing =
        i.pick(&timings).unwrap_or(if is_early { Timing::Already } else { Timing::InOrder });
    // "Instead" only goes on from damage that was called off.
    ensure(!is_instead || i.scope.does_no_damage)?;
    if let Some((steps, test)) =
        i.maybe(("this attack does nothing if".map(|_| vec![Step::DoNothing]), condition))
    {
        return Ok(vec![Said::Steps(timing, vec![only_if(test, steps)])]);
    }
    let first = steps(i)?;
    if i.text.kind == TextKind::Trainer && i.takes("in order to") {
        return Ok(vec![Said::Cost(first), Said::Steps(timing, steps(i)?)]);
    }
    Ok(vec![Said::Steps(timing, first)])
}

/// "Or, if ..., ...".
fn otherwise(i: &mut Input) -> Parsed<Vec<Said>> {
    let steps = i.read(preceded("or ,", steps))?;
    ensure(matches!(steps[..], [Step::If(..)])).map(|()| vec![Said::Otherwise(steps)])
}

fn instead(i: &mut Input) -> Parsed<Vec<Said>> {
    ensure(i.tokens.last().is_some_and(|it| it.word == "instead"))?;
    let (test, steps) = i.read((delimited("if", condition, ","), terminated(steps, "instead")))?;
    Ok(vec![Said::Instead(test, steps)])
}

const THIS_PLAY: &str = "this (card|attack|ability|power)";

fn limit(i: &mut Input) -> Parsed<Vec<Said>> {
    let only = |test| Ok(vec![Said::Gate(Gate::Only(test))]);
    if let Some(cost) = i.maybe(delimited("you must", steps, ("in order to use", THIS_PLAY))) {
        return Ok(vec![Said::Cost(cost)]);
    }
    if i.maybe(("you can (use|play)", THIS_PLAY, "only (if|when)")).is_some() {
        if i.takes("it is the last card in your hand") {
            return only(Test::Compare(
                size(Owner::You, Pile::Hand),
                Comparison::Exactly,
                fixed(0),
            ));
        }
        return if i.sees("you (discard|put)") {
            Ok(vec![Said::Cost(steps(i)?)])
        } else {
            only(condition(i)?)
        };
    }
    if i.takes("(this|the) (power|attack) can't be used if") {
        let tests: Vec<_> = i.read(separated(1..=3, condition, "or if"))?;
        return Ok(tests.into_iter().map(|it| Said::Gate(Gate::Only(unless(it)))).collect());
    }
    if let Some(test) = i.maybe(delimited("if", condition, ",")) {
        if test == Test::YouWentFirst
            && i.maybe(("you (may|can) (use|play)", THIS_PLAY, "during your first turn")).is_some()
        {
            return Ok(vec![Said::Gate(Gate::EvenOnFirstTurn)]);
        }
        i.read(alt((
            ("you can't (use|play)", THIS_PLAY).void(),
            "this attack can't be used".void(),
        )))?;

        let on_first_turn = i.takes("during your first turn").then_some(Test::YourFirstTurn);
        return only(unless(every([test].into_iter().chain(on_first_turn).collect())));
    }
    if i.takes("you can't use more than 1") {
        if i.takes("vstar power in a game") {
            return Ok(vec![Said::Gate(Gate::VstarPower)]);
        }
        i.read(alt((
            terminated(title, "ability|poké-power|poké-body"),
            delimited("ability that has \"", title, "\" in its name"),
        )))?;
        let gate = i.pick(&[
            ("each turn|during your turn|between turns", Gate::OnceATurnByName),
            ("each game|in a game", Gate::OnceAGameByName),
        ])?;
        return Ok(vec![Said::Gate(gate)]);
    }
    if i.takes("you can't use this (card|ability) during your first turn") {
        let mut said = vec![Said::Gate(Gate::Only(unless(Test::YourFirstTurn)))];
        if let Some(kind) = i.maybe(preceded("or on a", noun)) {
            said.push(Said::Amends(Amendment::NotOn(kind.in_play()?)));
        }
        return Ok(said);
    }
    if i.takes("players can't evolve a basic pokémon during their first turn or a") {
        let gate = Said::Gate(Gate::Only(unless(Test::YourFirstTurn)));
        return Ok(vec![gate, Said::Amends(Amendment::NotOn(noun(i)?.in_play()?))]);
    }
    i.say("this attack can be used even if this pokémon is on the bench")?;
    Ok(vec![Said::Gate(Gate::EvenFromBench)])
}

fn attack_rule(i: &mut Input) -> Parsed<Vec<Said>> {
    ensure(i.is_attack())?;
    let test = i.read(delimited("if", condition, ","))?;
    let cost = if i.takes("ignore all energy in this attack 's cost") {
        Vec::new()
    } else {
        i.read(preceded("this attack can be used for", symbols))?
    };
    let change = Change::AttackCost(AttackName::Any, CostChange::Instead(cost));
    Ok(vec![Said::Rules(vec![Rule { when: Some(test), ..Rule::new(Pokemon::This, change) }])])
}

/// "As long as ...," or "if ...,".
fn premise(i: &mut Input) -> Parsed<Test> {
    i.read(delimited("if|as long as", condition, ","))
}

fn standing(i: &mut Input) -> Parsed<Vec<Said>> {
    ensure(!i.is_attack())?;
    let (mut tests, mut rules) = match i.maybe(statements) {
        Some(rules) => (Vec::new(), rules),
        None => (vec![premise(i)?], statements(i)?),
    };
    tests.extend(i.maybe(preceded("unless|until", condition)).map(unless));
    // An attached card is always attached to a Pokémon.
    tests.retain(|it| *it != this_is(Filter::Any));
    for rule in &mut rules {
        // In a rule, `That` is the Pokémon that it is tested on, so it cannot be its subject.
        ensure(rule.on != Pokemon::That && !tests.iter().any(is_of_a_run))?;
        tests.iter().for_each(|test| hold_while(rule, test.clone()));
    }
    Ok(vec![Said::Rules(rules)])
}

fn frequency(i: &mut Input) -> Parsed<Vec<Gate>> {
    let once = |test| vec![Gate::OnceATurn, Gate::Only(test)];
    i.pick(&[
        ("once during (your|each player 's) turn", once(Test::YourTurn)),
        (
            "once during your first turn",
            [once(Test::YourTurn), vec![Gate::Only(Test::YourFirstTurn)]].concat(),
        ),
        ("once during your opponent 's turn", once(unless(Test::YourTurn))),
        (
            "[as often as you like|at any time] during your turn [before your attack]",
            vec![Gate::Only(Test::YourTurn)],
        ),
        ("during your opponent 's turn", vec![Gate::Only(unless(Test::YourTurn))]),
    ])
}

fn from_pile(i: &mut Input) -> Parsed<Vec<Gate>> {
    let (owner, pile) = i.read(preceded(("if", this_pokemon, "is in"), pile))?;
    ensure(owner == Owner::You)?;
    i.mention_cards(CardsMeant::ThisCard, Owner::You);
    i.scope.is_in_pile = true;
    let more = i.maybe(preceded("and", condition)).map(Gate::Only);
    Ok([Gate::FromPile(pile)].into_iter().chain(more).collect())
}

/// How often, when and on what conditions, in any order, and then the first steps.
fn opening(i: &mut Input) -> Parsed<Vec<Said>> {
    ensure(!i.is_attack())?;
    let mut gates = i.maybe(terminated(frequency, ",")).unwrap_or_default();
    let is_usable = gates.contains(&Gate::Only(Test::YourTurn));
    let mut moment = None;
    for _ in 0..3 {
        if let Some(more) = i.maybe(terminated(from_pile, ",")) {
            gates.extend(more);
        } else if moment.is_none()
            && let Some(Trigger { moment: when, gates: more }) =
                i.maybe(terminated(trigger, ",|and"))
        {
            moment = Some(when);
            gates.extend(more);
        } else if let Some(test) = i.maybe(premise) {
            gates.push(Gate::Only(test));
        }
    }
    i.scope.is_triggered = moment.is_some();
    let cause = match moment {
        Some(moment) => Cause::Triggered(moment),
        None => {
            gates.retain(|it| *it != Gate::Only(Test::YourTurn));
            ensure(is_usable).map(|()| Cause::Used)?
        }
    };
    let may = i.takes("you may") || i.is_stadium() && i.takes("(that player|the player|they) may");
    let mut said = vec![Said::Opens { optional: may && cause != Cause::Used, cause, gates }];
    if !i.takes("use this (ability|power)") {
        let first = steps(i)?;
        if i.takes("in order to") {
            said.push(Said::Cost(first));
            if !i.takes("use this (ability|power)") {
                said.push(Said::Steps(Timing::InOrder, steps(i)?));
            }
        } else {
            said.push(Said::Steps(Timing::InOrder, first));
        }
    }
    Ok(said)
}

/// "Remove 1 damage counter from ... between turns".
fn timed_last(i: &mut Input) -> Parsed<Vec<Said>> {
    ensure(!i.is_attack() && i.tokens.iter().any(|it| it.word == "between" || it.word == "end"))?;
    let mut moment = None;
    let test = i.maybe(|i: &mut Input| {
        let test = i.read(preceded("if|as long as", condition))?;
        let when = i.maybe(time);
        i.say(",").map(|()| (test, when))
    });
    let gates = test.map(|(test, when)| {
        moment = when;
        Gate::Only(test)
    });
    i.scope.is_triggered = true;
    let steps = steps(i)?;
    let cause = Cause::Triggered(moment.map_or_else(|| time(i), Ok)?);
    let opens = Said::Opens { cause, gates: gates.into_iter().collect(), optional: false };
    Ok(vec![opens, Said::Steps(Timing::InOrder, steps)])
}
