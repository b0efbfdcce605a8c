//! Rules about Pokémon: their HP, costs, attacks, types and what they cannot do.

use super::amounts::factor;
use super::damage::{attacks_of, unaffected};
use super::nouns::noun;
use super::prelude::*;
use super::protection::*;
use super::selectors::{aside, holder_kind, possessor, subject};
use super::table_rules::table_rule;

pub fn statements(i: &mut Input) -> Parsed<Vec<Rule>> {
    let all: Vec<Vec<Rule>> = i.read(separated(1..=4, statement, "[,] and"))?;
    let mut rules = all.concat();
    // "The Basic Pokémon this card is attached to" is a condition on all that is said of it.
    let kinds: Vec<_> = rules.iter_mut().filter_map(|it| holder_kind(&mut it.on)).take(1).collect();
    for rule in &mut rules {
        holder_kind(&mut rule.on);
        if let Some(kind) = kinds.first() {
            hold_while(rule, this_is(kind.clone()));
        }
        // A Stadium's rules count for each player in turn.
        if let Pokemon::All(owner @ Owner::Both, _) = &mut rule.on
            && i.is_stadium()
        {
            *owner = Owner::You;
        }
    }
    Ok(rules)
}

fn statement(i: &mut Input) -> Parsed<Vec<Rule>> {
    i.first(&[
        table_rule,
        prevention,
        prevention_by_size,
        prevention_of_counters,
        prevention_of_plays,
        damage_changed,
        about_attacks,
        free_attacks,
        unaffected_damage,
        property,
        |i| {
            let on = subject(i)?;
            speak_of(i, &on);
            predicates(i, &on)
        },
    ])
}

fn speak_of(i: &mut Input, on: &Pokemon) {
    let mut on = on.clone();
    holder_kind(&mut on);
    i.mention(&on);
}

/// What is said of one subject: "gets +60 HP, ... and can't retreat".
pub fn predicates(i: &mut Input, on: &Pokemon) -> Parsed<Vec<Rule>> {
    let one = |i: &mut Input| {
        i.read(alt((|i: &mut Input| takes_damage(i, on).map(|it| vec![it]), predicate)))
    };
    let changes: Vec<Vec<Change>> = i.read(separated(1..=4, one, "[,] and|,"))?;
    let mut on = on.clone();
    if let Some(except) = i.maybe(aside) {
        let Pokemon::All(_, filter) = &mut on else { return refuse() };
        narrow(filter, except);
    }
    Ok(changes.concat().into_iter().map(|it| Rule::new(on.clone(), it)).collect())
}

fn predicate(i: &mut Input) -> Parsed<Vec<Change>> {
    if i.takes("can't") {
        return list_without(i, Joined::And, forbidden);
    }
    let change = i.first(&[
        |i| {
            let sign = i.pick(&[("get +", 1), ("get -", -1)])?;
            let hp = i.read(terminated(number, "hp"))?;
            Ok(Change::Hp(times(fixed(sign * i32::from(hp)), factor(i))))
        },
        no_abilities,
        recovers,
        evolves_into,
        |i| i.read(delimited("is", |i: &mut Input| list_without(i, Joined::Or, energy_type), "type")).map(Change::Types),
        |i| {
            let (attack, cost) = i.read((preceded("can use the", title), preceded("attack for", symbols)))?;
            Ok(Change::AttackCost(AttackName::Named(attack), CostChange::Instead(cost)))
        },
        |i| i.read(delimited("can use (the attacks of|any attack from)", attacks_of, "[as its own]")).map(Change::Lends),
        |i| i.read(delimited("may have up to", small_number, "pokémon tool [cards] attached [to it]")).map(Change::Tools),
        |i| {
            ensure(i.scope.named_attack)?;
            i.say("can use only that attack").map(|()| Change::OnlyAttack(AttackName::Chosen))
        },
        |i| {
            i.pick(&[
                ("have no retreat cost", Change::NoRetreatCost),
                ("have no weakness", Change::NoWeakness),
                ("have no resistance", Change::NoResistance),
                ("can evolve during your first turn or the turn you play it", Change::EvolvesEarly { first_turn: true }),
                ("can evolve during the turn you play it", Change::EvolvesEarly { first_turn: false }),
                ("may use an attack it has twice", Change::AttacksTwice),
                ("can use attacks during your first turn", Change::AttacksOnFirstTurn),
                (
                    "can use any attack from its (previous evolutions|basic pokémon or its stage 1 evolution card)",
                    Change::Lends(Attacks::Beneath),
                ),
                (
                    "can use the (attack|vstar power) on this card|may use this card 's attack instead of its own",
                    Change::AsPrinted(Framework::LendsItsText),
                ),
            ])
        },
    ])?;
    Ok(vec![change])
}

/// What follows "can't".
fn forbidden(i: &mut Input) -> Parsed<Change> {
    if i.scope.named_attack && i.takes("use that attack") {
        return Ok(Change::CannotAttack(AttackName::Chosen));
    }
    if let Some(conditions) =
        i.maybe(preceded("be", |i: &mut Input| list_without(i, Joined::And, special_condition)))
    {
        return Ok(Change::Immune(conditions));
    }
    if let Some(attack) = i.maybe(preceded("use", title)) {
        return Ok(Change::CannotAttack(AttackName::Named(attack)));
    }
    let silenced = |kind| Change::NoAbilities { kind, except: None };
    i.pick(&[
        ("attack|use attacks", Change::CannotAttack(AttackName::Any)),
        ("retreat", Change::CannotRetreat),
        ("be healed", Change::CannotBeHealed),
        ("be affected by any special conditions", Change::Immune(Condition::ALL.into())),
        ("use any poké-powers or poké-bodies", silenced(None)),
        ("use any poké-power", silenced(Some(AbilityKind::Power))),
        ("use any poké-body", silenced(Some(AbilityKind::Body))),
    ])
}

fn evolves_into(i: &mut Input) -> Parsed<Change> {
    let card = i.read(preceded("can evolve into any", noun))?;
    i.say("if you play it from your hand onto this pokémon")?;
    Ok(Change::EvolvesInto(card.filter))
}

fn no_abilities(i: &mut Input) -> Parsed<Change> {
    i.say("have no abilities")?;
    let except = i.maybe(|i: &mut Input| {
        let name = i.read(preceded(", except for", title))?;
        i.end().map(|()| name)
    });
    Ok(Change::NoAbilities { kind: None, except })
}

fn recovers(i: &mut Input) -> Parsed<Change> {
    i.say("recover from")?;
    let conditions = if i.takes("all special conditions") {
        Condition::ALL.into()
    } else {
        i.read(preceded("being", |i: &mut Input| list(i, special_condition)))?.0
    };
    i.say("[,] and can't be affected by (any|those) special conditions")?;
    Ok(Change::Immune(conditions))
}

/// "Attacks used by X", "X's attacks", "X's Slash attack".
fn whose_attacks(i: &mut Input) -> Parsed<(Pokemon, AttackName)> {
    let any = alt((
        preceded("[the] attacks (used by|of)", subject),
        delimited("[the] attacks [that]", subject, "uses"),
        delimited("[each of]", possessor, "attacks|attack"),
    ));
    let (mut on, attack) = if let Some(on) = i.maybe(any) {
        (on, AttackName::Any)
    } else if let Some((on, name)) = i.maybe((possessor, terminated(title, "attack"))) {
        (on, AttackName::Named(name))
    } else {
        let (name, on) = i.read((title, preceded("used by", subject)))?;
        (on, AttackName::Named(name))
    };
    ensure(!matches!(on, Pokemon::Chosen(..)))?;
    if let (Pokemon::All(_, filter), Some(except)) = (&mut on, i.maybe(aside)) {
        narrow(filter, except);
    }
    speak_of(i, &on);
    Ok((on, attack))
}

/// "Colorless less for each ...".
fn colorless_change(i: &mut Input) -> Parsed<Amount> {
    let (units, sign) = i.read((colorless, sign))?;
    Ok(times(fixed(units * sign), factor(i)))
}

fn about_attacks(i: &mut Input) -> Parsed<Vec<Rule>> {
    let is_cost = i.takes("the attack cost of");
    let (on, attack) = whose_attacks(i)?;
    let change = |i: &mut Input| attack_change(i, attack.clone(), is_cost);
    let changes: Vec<_> = i.read(separated(1..=2, change, "and"))?;
    Ok(changes.into_iter().map(|it| Rule::new(on.clone(), it)).collect())
}

fn attack_change(i: &mut Input, attack: AttackName, is_cost: bool) -> Parsed<Change> {
    Ok(if i.takes(if is_cost { "is" } else { "cost" }) {
        Change::AttackCost(attack, CostChange::Colorless(colorless_change(i)?))
    } else if let Some(damage) = i.maybe(preceded("'s base damage is", number)) {
        Change::BaseDamage(attack, damage)
    } else if attack == AttackName::Any && i.takes("'s damage") {
        Change::Ignores(unaffected(i)?)
    } else {
        let (number, sign) = i.read(delimited("do", (number, sign), "damage"))?;
        let amount = times(fixed(sign * i32::from(number)), factor(i));
        let to = i.maybe(preceded("to", hit)).unwrap_or(Filter::Any);
        let amount = times(amount, factor(i));
        ensure(is_before(i)?)?;
        Change::DamageDealt { attack, amount, to }
    })
}

/// Which of the other side's Pokémon a change to damage counts for.
fn hit(i: &mut Input) -> Parsed<Filter> {
    if i.takes("the active pokémon") {
        return Ok(Filter::Active);
    }
    let Pokemon::All(Owner::Opponent, filter) = subject(i)? else { return refuse() };
    Ok(*filter)
}

fn free_attacks(i: &mut Input) -> Parsed<Vec<Rule>> {
    let change = i.pick(&[
        ("ignore all colorless energy", CostChange::NoColorless),
        ("ignore all energy", CostChange::Instead(Vec::new())),
    ])?;
    let (on, attack) =
        i.read(delimited("in [the cost of]|necessary to use", whose_attacks, "[costs]"))?;
    Ok(vec![Rule::new(on, Change::AttackCost(attack, change))])
}

fn unaffected_damage(i: &mut Input) -> Parsed<Vec<Rule>> {
    let older = delimited("[any] damage done by attacks from", subject, "to the defending pokémon");
    if let Some(on) = i.maybe(older) {
        // Weakness and Resistance count only for that Pokémon anyway, but effects do not.
        let ignored = unaffected(i)?;
        return ensure(!ignored.effects).map(|()| vec![Rule::new(on, Change::Ignores(ignored))]);
    }
    let (on, attack) = i.read(preceded("damage from", whose_attacks))?;
    ensure(attack == AttackName::Any)?;
    Ok(vec![Rule::new(on, Change::Ignores(unaffected(i)?))])
}

/// "The Retreat Cost of X is ...", "X's Weakness is now ...".
fn property(i: &mut Input) -> Parsed<Vec<Rule>> {
    #[derive(Clone)]
    enum Property {
        RetreatCost,
        Weakness,
        Type,
    }
    let property = |i: &mut Input| {
        i.pick(&[
            ("retreat cost", Property::RetreatCost),
            ("weakness", Property::Weakness),
            ("type", Property::Type),
        ])
    };
    let (property, on) = match i.maybe((preceded("the", property), preceded("of|for", subject))) {
        Some(both) => both,
        None => i.read((possessor, property)).map(|(on, property)| (property, on))?,
    };
    ensure(!matches!(on, Pokemon::Chosen(..)))?;
    speak_of(i, &on);
    i.say("is [now]")?;
    let change = match property {
        Property::RetreatCost if i.takes("0") => Change::NoRetreatCost,
        Property::RetreatCost => Change::RetreatCost(colorless_change(i)?),
        Property::Weakness => Change::Weakness(energy_type(i)?),
        Property::Type => Change::Types(symbols(i)?),
    };
    Ok(vec![Rule::new(on, change)])
}
