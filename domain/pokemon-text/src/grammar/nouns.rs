//! Kinds of card and of Pokémon: "Basic Fire Energy card", "Benched Pokémon ex".

use super::prelude::*;
use super::qualities::relative_clause;

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Pokemon,
    /// "Energy" without "card", which counts in units while it is attached.
    Energy,
    Card,
    /// A name, which may be that of any kind of card.
    Name,
}

#[derive(Clone)]
pub struct Noun {
    pub filter: Filter,
    pub class: Class,
}

impl Noun {
    /// How many of these a Pokémon has attached.
    pub fn attached(self) -> Parsed<Stat> {
        match self.class {
            Class::Energy => Ok(Stat::Energy(Box::new(self.filter))),
            Class::Card | Class::Name => Ok(Stat::Attached(Box::new(self.filter))),
            Class::Pokemon => refuse(),
        }
    }

    /// As a test of a Pokémon in play, where a Fossil is a Pokémon too.
    pub fn in_play(self) -> Parsed<Filter> {
        ensure(matches!(self.class, Class::Pokemon | Class::Name)).map(|()| any_kind(self.filter))
    }
}

fn any_kind(filter: Filter) -> Filter {
    match filter {
        Filter::Kind(CardKind::Pokemon) => Filter::Any,
        Filter::And(all) => all_of(all.into_iter().map(any_kind)),
        Filter::Or(any) => any_of(any.into_iter().map(any_kind).collect()),
        filter => filter,
    }
}

/// One kind or a list of them, of which a card may be any.
pub fn noun(i: &mut Input) -> Parsed<Noun> {
    let (nouns, _) = list(i, described)?;
    either(nouns)
}

pub fn either(nouns: Vec<Noun>) -> Parsed<Noun> {
    // In "Benched A and B" it is not said whether B is Benched.
    for spot in [Filter::Active, Filter::Benched] {
        let there = nouns.iter().filter(|it| implies(&it.filter, &spot)).count();
        ensure(there == 0 || there == nouns.len())?;
    }
    let first = required(nouns.first())?.class;
    let class = if nouns.iter().all(|it| it.class == first) { first } else { Class::Card };
    Ok(Noun { filter: any_of(nouns.into_iter().map(|it| it.filter).collect()), class })
}

/// A kind with what is said of it.
pub fn described(i: &mut Input) -> Parsed<Noun> {
    let mut noun = plain(i)?;
    while let Some(clause) = i.maybe(relative_clause) {
        narrow(&mut noun.filter, clause);
    }
    Ok(noun)
}

pub fn plain(i: &mut Input) -> Parsed<Noun> {
    let mut filters = Vec::new();
    while let Some(adjective) = i.maybe(adjectives) {
        filters.push(adjective);
    }
    let Noun { mut filter, class } = i.first(&[trainer, pokemon, energy, card, named])?;
    let basic = Filter::Stage(Stage::Basic);
    if filter == Filter::Kind(CardKind::Energy) && filters.contains(&basic) {
        filters.retain(|it| *it != basic);
        filter = Filter::Kind(CardKind::BasicEnergy);
    }
    // A "Fire card" could be an Energy or a Pokémon.
    ensure(filter != Filter::Any || !filters.iter().any(|it| matches!(it, Filter::Type(_))))?;
    Ok(Noun { filter: all_of([filter].into_iter().chain(filters)), class })
}

/// "Fire", or "Fire or Water".
fn adjectives(i: &mut Input) -> Parsed<Filter> {
    list(i, adjective).map(|(adjectives, _)| any_of(adjectives))
}

fn adjective(i: &mut Input) -> Parsed<Filter> {
    if i.takes("non") {
        return energy_type(i).map(|it| not(Filter::Type(it)));
    }
    if let Ok(it) = energy_type(i) {
        return Ok(Filter::Type(it));
    }
    if let Ok(it) = special_condition(i) {
        return Ok(Filter::Affected(Some(it)));
    }
    if let Some(owner) = i.maybe(terminated(name, "'s")) {
        return ensure(i.sees("pokémon")).map(|()| Filter::NameHas(format!("{owner}'s").into()));
    }
    if i.takes("other") {
        return other(i);
    }
    // These words also begin names, such as that of a Capsule.
    ensure(!i.sees("(ancient|future|tera|radiant) _") || i.sees(TAGGED))?;
    i.pick(&[
        ("basic", Filter::Stage(Stage::Basic)),
        ("stage 1", Filter::Stage(Stage::One)),
        ("stage 2", Filter::Stage(Stage::Two)),
        ("evolution", Filter::Stage(Stage::Evolution)),
        ("evolved", Filter::Evolved),
        ("unevolved", not(Filter::Evolved)),
        ("active", Filter::Active),
        ("benched", Filter::Benched),
        ("mega evolution", Filter::Tag(Tag::Mega)),
        ("tera", Filter::Tag(Tag::Tera)),
        ("ancient", Filter::Tag(Tag::Ancient)),
        ("future", Filter::Tag(Tag::Future)),
        ("radiant", Filter::Tag(Tag::Radiant)),
        ("ace spec", Filter::Tag(Tag::AceSpec)),
        ("single strike", Filter::Tag(Tag::SingleStrike)),
        ("rapid strike", Filter::Tag(Tag::RapidStrike)),
        ("fusion strike", Filter::Tag(Tag::FusionStrike)),
    ])
    .and_then(|it| ensure(!matches!(it, Filter::Tag(_)) || !i.sees("energy")).map(|()| it))
}

const TAGGED: &str = "(ancient|future|tera|radiant) (pokémon|supporter|item|trainer|card)";

pub fn other(i: &mut Input) -> Parsed<Filter> {
    match i.scope.other_than {
        // Nothing is ever moved to where it came from.
        Meant::AnyOf(_) => Ok(Filter::Any),
        Meant::This if !i.scope.has_this => refuse(),
        meant => Ok(not(Filter::Among(i.resolve(meant)))),
    }
}

fn trainer(i: &mut Input) -> Parsed<Noun> {
    let filter = i.pick(&[
        ("pokémon tool", Filter::Kind(CardKind::Tool)),
        ("item", Filter::Kind(CardKind::Item)),
        ("supporter", Filter::Kind(CardKind::Supporter)),
        ("stadium", Filter::Kind(CardKind::Stadium)),
        ("trainer", Filter::Kind(CardKind::Trainer)),
        ("fossil", Filter::Kind(CardKind::Fossil)),
        ("technical machine", Filter::NameHas("Technical Machine".into())),
    ])?;
    i.takes("card");
    Ok(Noun { filter, class: Class::Card })
}

fn pokemon(i: &mut Input) -> Parsed<Noun> {
    i.say("pokémon")?;
    let is_capital = i.tokens.first().is_some_and(|it| it.is_capitalised());
    let label = i.pick(&[
        ("ex", Filter::Tag(if is_capital { Tag::CapitalEx } else { Tag::Ex })),
        ("gx", Filter::Tag(Tag::Gx)),
        ("v", Filter::Tag(Tag::V)),
        ("vmax", Filter::Tag(Tag::Vmax)),
        ("vstar", Filter::Tag(Tag::Vstar)),
        ("sp", Filter::Tag(Tag::Sp)),
        ("lv.x", Filter::Stage(Stage::LevelUp)),
    ]);
    i.takes("card");
    let filter = all_of([Filter::Kind(CardKind::Pokemon)].into_iter().chain(label));
    Ok(Noun { filter, class: Class::Pokemon })
}

fn energy(i: &mut Input) -> Parsed<Noun> {
    let kind =
        i.pick(&[("special energy", CardKind::SpecialEnergy), ("energy", CardKind::Energy)])?;
    let class = if i.takes("card") { Class::Card } else { Class::Energy };
    Ok(Noun { filter: Filter::Kind(kind), class })
}

fn card(i: &mut Input) -> Parsed<Noun> {
    i.say("card").map(|()| Noun { filter: Filter::Any, class: Class::Card })
}

fn named(i: &mut Input) -> Parsed<Noun> {
    let name = name(i)?;
    // Here it is the subject of the next clause.
    ensure(!i.sees("is now|does|can't"))?;
    // A plural cannot be told from a name that ends in "s", so it is left unread.
    ensure(!(name.contains(' ') && name.ends_with("les")))?;
    let class = if i.takes("card") || name.ends_with("Energy") { Class::Card } else { Class::Name };
    let filter = match name.strip_suffix(" LV.X") {
        Some(name) => all_of([Filter::NameHas(name.into()), Filter::Stage(Stage::LevelUp)]),
        None => Filter::Named(name),
    };
    Ok(Noun { filter, class })
}
