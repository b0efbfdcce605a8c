//! The phrases that every verb shares: units, players, conditions, counts and durations.

use winnow::Result;
use winnow::combinator::{alt, delimited, opt, preceded, repeat, separated, terminated};
use winnow::prelude::*;

use super::words::*;
use crate::Arena;
use crate::effect::{Lasts, Modifier};
use crate::facts::{Allegiance, KeywordName};
use crate::text::program::{Condition, Count, Place, Player, Trait, Units, Who};

pub fn one_trait(i: &mut &str) -> Result<Trait> {
    if let Some(rest) = i.strip_prefix("non-") {
        *i = rest;
        return plain_trait.map(|it| Trait::Not(it.into())).parse_next(i);
    }
    plain_trait(i)
}

fn plain_trait(i: &mut &str) -> Result<Trait> {
    let rows = [
        ("dark side", Trait::Side(Some(Allegiance::Dark))),
        ("light side", Trait::Side(Some(Allegiance::Light))),
        ("neutral", Trait::Side(None)),
        ("unique", Trait::Unique),
        ("tapped", Trait::Tapped),
        ("untapped", Trait::Not(Trait::Tapped.into())),
        ("damaged", Trait::Damaged),
        ("attacking", Trait::Attacking),
        ("characters", Trait::Type(Arena::Character)),
        ("~", Trait::Namesake),
    ];
    among(i, &rows)
        .or_else(|_| alt((arena.map(Trait::Type), a_subtype.map(Trait::Subtype))).parse_next(i))
}

/// "Rebel Space unit", "Droids" or "units".
fn sort(i: &mut &str) -> Result<Vec<Trait>> {
    let traits: Vec<_> = repeat(0.., one_trait).parse_next(i)?;
    require(has(i, "units|unit") || !traits.is_empty())?;
    Ok(traits)
}

fn place(i: &mut &str) -> Result<Place> {
    let anywhere = "any arena or his or her build zone|any arena or your build zone";
    let rows = [
        (anywhere, Place::Anywhere),
        ("any arena|each arena|all arenas", Place::AnyArena),
        ("that arena", Place::ChosenArena),
    ];
    among(i, &rows).or_else(|_| the_arena.map(Place::Arena).parse_next(i))
}

/// "other Space or Ground units in any arena".
pub fn units(i: &mut &str) -> Result<Units> {
    let is_other = has(i, "other");
    let mut sorts = vec![sort(i)?];
    // A card's own name after "and" starts a new clause.
    let further = sort.verify(|it: &Vec<Trait>| !it.contains(&Trait::Namesake));
    sorts.extend(repeat::<_, _, Vec<_>, _, _>(0.., preceded(w("or|and"), further)).parse_next(i)?);
    // In "Rebel Space or Ground unit" it is unclear how far "Rebel" reaches.
    require(sorts.iter().all(|it| it.len() == sorts[0].len()))?;
    let whose = has(i, "you have|you control").then_some(Player::You);
    let either_side = "( yours and your opponent's )";
    has(i, either_side);
    let place = opt(preceded(w("in|from"), place)).parse_next(i)?;
    has(i, either_side);
    if has(i, "with a pilot on it") {
        sorts.iter_mut().for_each(|it| it.push(Trait::Piloted));
    }
    sorts.retain(|it| !it.is_empty());
    Ok(Units { whose, is_other, sorts, place })
}

fn owned(i: &mut &str) -> Result<Units> {
    let whose = among(
        i,
        &[("your opponent's|your opponents", Player::Opponent), ("your|you", Player::You)],
    )?;
    Ok(Units { whose: Some(whose), ..units(i)? })
}

/// "one of your Droids", "a Character" or "another unit".
pub fn one(i: &mut &str) -> Result<Units> {
    alt((
        preceded(w("one of|any one of"), owned),
        preceded(w("another"), units).map(|it| Units { is_other: true, ..it }),
        preceded(w("a|an|any one|one"), units),
    ))
    .parse_next(i)
}

pub fn each(i: &mut &str) -> Result<Units> {
    preceded(w("each"), alt((preceded(w("of"), owned), units))).parse_next(i)
}

/// A noun that only points back, as in "that Speeder".
pub fn noun(i: &mut &str) -> Result<()> {
    alt((w("unit|character|space unit|ground unit"), a_subtype.void())).parse_next(i)
}

pub fn this(i: &mut &str) -> Result<()> {
    alt((w("~"), preceded(w("this"), noun))).parse_next(i)
}

pub fn who(i: &mut &str) -> Result<Who> {
    alt((
        this.value(Who::This),
        w("it|he|she|him|her").value(Who::It),
        preceded(w("that"), noun).value(Who::Chosen),
        w("the attacking unit").value(Who::Attacker),
        one.map(Who::One),
        each.map(Who::Each),
    ))
    .parse_next(i)
}

pub fn player(i: &mut &str) -> Result<Player> {
    let rows = [
        ("your opponent|you opponent", Player::Opponent),
        ("you", Player::You),
        ("that player", Player::Chosen),
        ("its controller", Player::Disrupted),
        ("the dark side", Player::Side(Allegiance::Dark)),
        ("the light side", Player::Side(Allegiance::Light)),
    ];
    among(i, &rows)
}

pub fn conditions(i: &mut &str) -> Result<Vec<Condition>> {
    let lists: Vec<Vec<_>> =
        separated(1.., alt((about_a_unit, presence)), w("and")).parse_next(i)?;
    Ok(lists.concat())
}

/// "it's attacking a Droid", or "~ is in the Ground arena and has a Pilot on it".
fn about_a_unit(i: &mut &str) -> Result<Vec<Condition>> {
    let subject =
        |i: &mut &str| alt((this.value(Who::This), w("it|he|she").value(Who::It))).parse_next(i);
    if has(i, "there are no damage counters on") {
        return Ok(vec![Condition::Is(subject(i)?, having(Trait::Not(Trait::Damaged.into())))]);
    }
    if has(i, "it's|its|he's|she's") {
        return Ok(vec![state(i, &Who::It)?]);
    }
    let who = subject(i)?;
    let predicate = |i: &mut &str| {
        if has(i, "has a pilot on it|has a pilot") {
            return Ok(Condition::Is(who.clone(), having(Trait::Piloted)));
        }
        w("is").parse_next(i)?;
        state(i, &who)
    };
    separated(1.., predicate, w("and")).parse_next(i)
}

fn state(i: &mut &str, who: &Who) -> Result<Condition> {
    let target = alt((this.value(Who::This), one.map(Who::One)));
    let is_state = |it: &Trait| !matches!(it, Trait::Namesake | Trait::Type(_) | Trait::Subtype(_));
    alt((
        preceded(w("attacking"), target).map(|it| Condition::Attacks(who.clone(), it)),
        preceded(w("in"), place)
            .map(|it| Condition::Is(who.clone(), Units { place: Some(it), ..Units::default() })),
        plain_trait.verify(is_state).map(|it| Condition::Is(who.clone(), having(it))),
    ))
    .parse_next(i)
}

fn having(it: Trait) -> Units {
    Units { sorts: vec![vec![it]], place: Some(Place::Anywhere), ..Units::default() }
}

/// "you have another Starfighter", or "Mace Windu is in the Character arena".
fn presence(i: &mut &str) -> Result<Vec<Condition>> {
    let whose =
        among(i, &[("you have", Player::You), ("your opponent has", Player::Opponent)]).ok();
    let found = if whose.is_none() && has(i, "there is") {
        Condition::Any(one(i)?)
    } else if whose.is_none() {
        let name = (name_part, name_part).map(|(first, last)| format!("{first} {last}"));
        let (name, place) = (name, preceded(w("is in"), place)).parse_next(i)?;
        Condition::Any(Units { place: Some(place), ..having(Trait::Named(name)) })
    } else if has(i, "no") {
        Condition::No(Units { whose, ..units(i)? })
    } else {
        Condition::Any(Units {
            whose,
            ..alt((preceded(w("one or more"), units), one)).parse_next(i)?
        })
    };
    Ok(vec![found])
}

fn name_part<'a>(i: &mut &'a str) -> Result<&'a str> {
    let is_name = |it: &str| {
        it.chars().all(|c| c.is_alphabetic() || c == '-')
            && subtype(it).is_none()
            && !"a an another any no one that the this your".split(' ').any(|word| word == it)
    };
    word.verify(is_name).parse_next(i)
}

pub fn for_each(i: &mut &str) -> Result<Count> {
    let counters = preceded(w("each damage counter on"), who);
    let counters = counters.verify(|it: &Who| matches!(it, Who::This | Who::It));
    preceded(w("for"), alt((counters.map(Count::DamageOn), each.map(Count::Units)))).parse_next(i)
}

pub fn duration(i: &mut &str) -> Result<Lasts> {
    let rows = [
        ("for this attack|for that attack", Lasts::Attack),
        ("until end of battle|until the end of battle", Lasts::Battle),
        (
            "until end of turn|until the end of turn|until the end of the turn|this turn",
            Lasts::Turn,
        ),
    ];
    among(i, &rows)
}

pub fn stat(i: &mut &str, amount: i16) -> Result<Modifier> {
    let rows = [
        ("speed", Modifier::Speed(amount)),
        ("power", Modifier::Power(amount)),
        ("health", Modifier::Health(amount)),
    ];
    among(i, &rows)
}

/// "+2 power", "Armor" or a keyword in quotes.
pub fn modifier(i: &mut &str) -> Result<Modifier> {
    if let Some(amount) = opt(signed).parse_next(i)? {
        return stat(i, amount);
    }
    let quoted = delimited(w("\""), terminated(keyword, stop), w("\""));
    let found = alt((keyword, quoted)).parse_next(i)?;
    // These two are read from the card that has them, so they cannot be given.
    require(!matches!(found.name, KeywordName::HiddenCost | KeywordName::Equip))?;
    Ok(Modifier::Keyword(found))
}

pub fn is_stat(modifier: &Modifier) -> bool {
    matches!(modifier, Modifier::Speed(_) | Modifier::Power(_) | Modifier::Health(_))
}
