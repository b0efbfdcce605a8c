//! Rules about players, Prizes, the Bench, and cards that are attached.

use super::conditions::condition;
use super::moments::{Trigger, happens};
use super::nouns::{noun, plain};
use super::prelude::*;
use super::qualities::one_among;
use super::selectors::{aside, subject, this_card};

pub fn table_rule(i: &mut Input) -> Parsed<Vec<Rule>> {
    let rule = i.first(&[
        cannot_receive,
        cannot_play,
        bench_size,
        prizes,
        knocked_out_to,
        provides,
        attached_cards,
        more_poison,
        older_bonus,
        cheaper_attack,
    ])?;
    Ok(vec![rule])
}

fn on_player(change: Change) -> Rule {
    Rule::new(Pokemon::This, change)
}

fn players(i: &mut Input) -> Parsed<Owner> {
    if i.takes("each player") {
        // A Stadium's rules count for each player in turn.
        return Ok(if i.is_stadium() { Owner::You } else { Owner::Both });
    }
    player(i)
}

fn cannot_play(i: &mut Input) -> Parsed<Rule> {
    let who = players(i)?;
    if let Some(kind) = i.maybe(preceded("can't use any", |i: &mut Input| {
        i.pick(&[("poké-powers on their pokémon", AbilityKind::Power)])
    })) {
        return Ok(Rule::new(
            Pokemon::all(who, Filter::Any),
            Change::NoAbilities { kind: Some(kind), except: None },
        ));
    }
    let cards = i.read(delimited("can't play any", noun, "from (your|their) hand"))?;
    let filter = all_of([cards.filter].into_iter().chain(i.maybe(aside)));
    Ok(on_player(Change::CannotPlay(who, filter)))
}

fn cannot_receive(i: &mut Input) -> Parsed<Rule> {
    let active = delimited((players, "can't (attach|play) any"), noun, "from their hand");
    let passive = terminated(noun, "can't be (attached|played) from your opponent 's hand");
    let cards = i.read(alt((active, passive)))?;
    i.say("to evolve [or to level-up]|to")?;
    let on =
        if i.takes("the active pokémon") { Pokemon::active(Owner::Opponent) } else { subject(i)? };
    ensure(i.side_of(&on) == Owner::Opponent)?;
    Ok(Rule::new(on, Change::CannotReceive(cards.filter)))
}

fn bench_size(i: &mut Input) -> Parsed<Rule> {
    let who = players(i)?;
    let when = i.maybe(|i: &mut Input| {
        let kind = i.read(delimited("who has any", plain, "in play"))?.in_play()?;
        ensure(i.is_stadium()).map(|()| at_least(Amount::Pokemon(Pokemon::all(who, kind)), 1))
    });
    let size = i.read(alt((
        delimited("can't have more than", small_number, "benched pokémon"),
        delimited("can have up to", small_number, "pokémon on their bench"),
    )))?;
    Ok(Rule { when, ..on_player(Change::BenchSize(who, size)) })
}

fn knock_out(i: &mut Input) -> Parsed<(Pokemon, Option<Attacker>, Vec<Test>)> {
    let Trigger { moment: Moment::KnockedOut(who, by), gates } =
        i.read(preceded("if|when|whenever", happens))?
    else {
        return refuse();
    };
    let tests = gates
        .into_iter()
        .filter_map(|it| if let Gate::Only(test) = it { Some(test) } else { None });
    let tests: Vec<_> = tests.collect();
    // A rule does not know the damage that was done.
    ensure(!tests.iter().any(|it| matches!(it, Test::Every(Pokemon::That, _))))?;
    let more = i.maybe(preceded(", and if", condition));
    i.say(",")?;
    Ok((who, by, tests.into_iter().chain(more).collect()))
}

fn prizes(i: &mut Input) -> Parsed<Rule> {
    let (on, by, tests) = knock_out(i)?;
    let is_yours = i.side_of(&on) == Owner::You;
    ensure(is_yours == i.takes("that player|your opponent"))?;
    let change = if i.takes("can't take (any|a) prize card [for it]") {
        None
    } else {
        let (count, sign) = i.read(delimited("take", (small_number, sign), "prize card"))?;
        Some(required(i8::try_from(i32::from(count) * sign).ok())?)
    };
    let when = (!tests.is_empty()).then(|| every(tests));
    Ok(Rule { when, ..Rule::new(on, Change::Prizes { change, by, once_a_game: false }) })
}

fn knocked_out_to(i: &mut Input) -> Parsed<Rule> {
    let (on, by, tests) = knock_out(i)?;
    ensure(by.is_none() && tests.is_empty())?;
    i.say("put that pokémon in the lost zone instead of the discard pile")?;
    Ok(Rule::new(on, Change::KnockedOutTo(Pile::LostZone)))
}

fn provided(i: &mut Input) -> Parsed<Provides> {
    if i.takes("every type of energy but provides only") {
        let units = i.read(terminated(small_number, "energy at a time"))?;
        return Ok(Provides { units, types: Vec::new() });
    }
    if let Some(units) = i.maybe(terminated(small_number, "in any combination of")) {
        let (types, _) = list(i, |i| i.read(terminated(energy_type, "energy")))?;
        return Ok(Provides { units, types });
    }
    let mut types = i.read(terminated(symbols, "[energy]"))?;
    let units = types.len() as u8;
    types.dedup();
    ensure(types.len() == 1).map(|()| Provides { units, types })
}

fn provides(i: &mut Input) -> Parsed<Rule> {
    ensure(i.text.kind == TextKind::Attached)?;
    i.takes("while in play ,");
    ensure(i.sees("provides") || i.takes("it") || this_card(i).is_ok())?;
    let provides = i.read(delimited("provides", provided, "[instead]"))?;
    // This card is itself one of the Special Energy cards.
    let two = stat(
        Stat::Attached(Box::new(Filter::Kind(CardKind::SpecialEnergy))),
        Comparison::AtLeast,
        2,
    );
    let when = i
        .takes("when attached to a pokémon that already has special energy cards attached to it")
        .then(|| this_is(two));
    Ok(Rule { when, ..Rule::new(Pokemon::This, Change::Provides(provides)) })
}

/// "Each Basic Grass Energy attached to your Pokémon provides ...".
fn attached_cards(i: &mut Input) -> Parsed<Rule> {
    let (cards, on) = i.read((delimited("[each|all]", noun, "attached to"), one_among))?;
    if i.takes("have no effect") {
        return Ok(Rule::new(on, Change::Silences(cards.filter)));
    }
    if i.takes("provide colorless energy and have no other effect") {
        return Ok(Rule::new(on, Change::Silences(cards.filter)));
    }
    let provides = i.read(delimited("provides", provided, "[instead]"))?;
    Ok(Rule::new(on, Change::EnergyProvides(cards.filter, provides)))
}

fn more_poison(i: &mut Input) -> Parsed<Rule> {
    let is_first = i.takes("during pokémon checkup ,");
    let (more, on) =
        i.read((delimited("put|place", small_number, "more damage counter on"), subject))?;
    ensure(is_first || i.takes("during pokémon checkup|between turns"))?;
    let poisoned = Filter::Affected(Some(Condition::Poisoned));
    ensure(matches!(&on, Pokemon::All(_, filter) if implies(filter, &poisoned)))?;
    Ok(Rule::new(on, Change::Poison(more)))
}

/// "If X attacks, the attack does 10 more damage", and "if an attack does damage to X".
fn older_bonus(i: &mut Input) -> Parsed<Rule> {
    if let Some(on) = i.maybe(preceded("if an attack does damage to", subject)) {
        i.say("{ after applying weakness and resistance } , that attack does")?;
        let amount = fixed(i.read(terminated(number, "more damage [to that pokémon]"))?);
        let from = Attacker { opposing: false, filter: Filter::Any };
        return Ok(Rule::new(on, Change::DamageTaken { amount, from, before: false }));
    }
    let (on, more) =
        i.read((delimited("if", subject, "attacks , (the|that) attack does"), number))?;
    i.say("more damage to the active pokémon { before applying weakness and resistance }")?;
    let change =
        Change::DamageDealt { attack: AttackName::Any, amount: fixed(more), to: Filter::Active };
    Ok(Rule::new(on, change))
}

fn cheaper_attack(i: &mut Input) -> Parsed<Rule> {
    let on = i.read(delimited("when", subject, "uses an attack , that attack costs"))?;
    let less = i.read(terminated(small_number, "energy less"))?;
    Ok(Rule::new(on, Change::AttackCost(AttackName::Any, CostChange::AnyLess(less))))
}
