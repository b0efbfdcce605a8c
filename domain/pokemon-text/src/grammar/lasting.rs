//! Rules and triggers that last for a time, and steps that wait for a later moment.

use super::clauses::steps;
use super::moments::{Trigger, trigger};
use super::prelude::*;
use super::statements::{predicates, statements};

pub fn duration(i: &mut Input) -> Parsed<Duration> {
    ensure(i.scope.actor == Owner::You && !i.is_stadium())?;
    i.pick(&[
        ("during (your opponent 's|their) next turn", Duration::OpponentsNextTurn),
        ("during your next turn", Duration::YourNextTurn),
        ("during this turn|until the end of (your|this) turn", Duration::ThisTurn),
        ("until the end of your opponent 's next turn", Duration::UntilEndOfOpponentsNextTurn),
        ("until the end of your next turn", Duration::UntilEndOfYourNextTurn),
        ("again until it leaves the active spot", Duration::Indefinitely),
    ])
}

pub fn lasting(i: &mut Input) -> Parsed<Steps> {
    const DURATIONS: [&str; 2] = ["during", "until"];
    ensure(i.tokens.iter().any(|it| DURATIONS.contains(&&*it.word)))?;
    let first = i.maybe(terminated(duration, ","));
    if let Some(rules) = i.maybe(statements) {
        let during = first.map_or_else(|| duration(i), Ok)?;
        return group(i, during, rules);
    }
    let mut trigger = trigger(i)?;
    let during = first.map_or_else(|| duration(i), Ok)?;
    i.say(",")?;
    let on = match &mut trigger.moment {
        Moment::WouldAttack(who)
        | Moment::WouldBeDamaged(who, _)
        | Moment::Damaged(who, _)
        | Moment::KnockedOut(who, _)
        | Moment::Attached { to: who, .. } => anchor(i, who),
        _ => None,
    };
    // The effect's "this Pokémon" is the one that it is on.
    if on.as_ref().is_some_and(|it| *it != Pokemon::This) {
        ensure(trigger.gates.is_empty())?;
        i.scope.has_this = false;
    }
    i.scope.is_triggered = true;
    let steps = steps(i)?;
    Ok(vec![waiting(i, during, on, trigger, steps)])
}

fn waiting(
    i: &Input,
    during: Duration,
    on: Option<Pokemon>,
    trigger: Trigger,
    steps: Steps,
) -> Step {
    let triggers = vec![trigger.play(steps, &i.text.sentence())];
    Step::Lasting(Lasting { during, on, rules: Vec::new(), triggers, names_an_attack: false })
}

/// "... and can't retreat during your opponent's next turn".
pub fn lasting_on(i: &mut Input, on: &Pokemon) -> Parsed<Steps> {
    let (rules, during) = (predicates(i, on)?, duration(i)?);
    group(i, during, rules)
}

/// If the effect is put on that very Pokémon, takes it out and leaves `This` in its place.
fn anchor(i: &Input, who: &mut Pokemon) -> Option<Pokemon> {
    let is_one = match &*who {
        // An attack marks the Defending Pokémon, but a Trainer means whichever is Active.
        Pokemon::All(Owner::Opponent, filter) => {
            **filter == Filter::Active && (i.is_attack() || i.scope.links.pokemon.refers_back)
        }
        Pokemon::All(..) => false,
        _ => true,
    };
    is_one.then(|| std::mem::replace(who, Pokemon::This))
}

/// One effect for each Pokémon that the rules are on, and one for the rest.
fn group(i: &Input, during: Duration, rules: Vec<Rule>) -> Parsed<Steps> {
    let mut effects: Vec<Lasting> = Vec::new();
    for mut rule in rules {
        let is_on_player = matches!(rule.change, Change::CannotPlay(..) | Change::BenchSize(..));
        let on = if is_on_player { None } else { anchor(i, &mut rule.on) };
        ensure(rule.when.is_none() || on.as_ref().is_none_or(|it| *it == Pokemon::This))?;
        ensure(on.is_some() || during != Duration::Indefinitely)?;
        let names_an_attack = matches!(
            rule.change,
            Change::CannotAttack(AttackName::Chosen) | Change::OnlyAttack(AttackName::Chosen)
        );
        match effects.iter_mut().find(|it| it.on == on && it.names_an_attack == names_an_attack) {
            Some(effect) => effect.rules.push(rule),
            None => effects.push(Lasting {
                during,
                on,
                rules: vec![rule],
                triggers: Vec::new(),
                names_an_attack,
            }),
        }
    }
    Ok(effects.into_iter().map(Step::Lasting).collect())
}

/// "At the end of your opponent's next turn, ...", which may also come last.
pub fn delayed(i: &mut Input) -> Parsed<Steps> {
    const ENDS: [(&str, (Duration, Owner)); 2] = [
        (
            "at the end of your opponent 's next turn",
            (Duration::OpponentsNextTurn, Owner::Opponent),
        ),
        ("at the end of this turn", (Duration::ThisTurn, Owner::You)),
    ];
    ensure(!i.scope.is_triggered && i.tokens.iter().any(|it| it.word == "end"))?;
    let is_on_defending = i.tokens.iter().any(|it| it.word == "defending");
    let first = i.maybe(terminated(|i: &mut Input| i.pick(&ENDS), ","));
    (i.scope.is_triggered, i.scope.has_this) = (true, false);
    let steps = steps(i)?;
    let (during, whose) = first.map_or_else(|| i.pick(&ENDS), Ok)?;
    ensure(is_on_defending == i.is_attack())?;
    let on = is_on_defending.then(|| Pokemon::active(Owner::Opponent));
    Ok(vec![waiting(i, during, on, Trigger::at(Moment::TurnEnds(whose)), steps)])
}
