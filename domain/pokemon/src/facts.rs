//! What the rules need to know of a card.

use std::fmt;
use std::ops::Not;

use matchbook_core::{CardFacts, Mentions, name_key};
pub use matchbook_pokemon_text::{Tag, Type};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Condition;

/// What is printed on a Pokémon card. A field that is left out is unknown, and
/// the checks that need it are skipped. An empty list says that the card has none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[schema(as = PokemonFacts)]
pub struct Facts {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<Stage>,
    /// The name of the card that it evolves or levels up from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evolves_from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hp: Option<u16>,
    /// Stands in for `hp` on a card known only by name, when its printings differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hp_range: Option<HpRange>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub types: Option<Vec<Type>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weakness: Option<Vec<Matchup>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resistance: Option<Vec<Matchup>>,
    /// The retreat cost, in Energy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retreat: Option<u8>,
    /// The Prizes that the opponent takes when it is Knocked Out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prizes: Option<u8>,
    /// For a card known only by name, the attacks of all its printings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attacks: Option<Vec<Attack>>,
    /// For a card known only by name, the Abilities of all its printings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub abilities: Option<Vec<Ability>>,
    /// The Energy that it provides, one entry a unit. Unknown where that depends on card text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provides: Option<Vec<Type>>,
    /// It is an Item whose text attaches it to a Pokémon. It does not count as a Tool there.
    #[serde(skip_serializing_if = "Not::not")]
    pub attaches: bool,
    /// When its text discards it from the Pokémon that it is attached to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub discarded_after: Option<Turn>,
    /// It is a Fossil whose text does not protect it from Special Conditions.
    #[serde(skip_serializing_if = "Not::not")]
    pub takes_conditions: bool,
    /// The name that counts for the four-copy rule, where it is not the card's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counts_as: Option<String>,
    /// A deck limit printed on the card.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Limit>,
    /// The set code and number by which deck lists name this printing, such as `SVI 196`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub print: Option<String>,
    /// The text of a Trainer or an Energy, or a Pokémon's own rule such as the Tera rule. It
    /// leaves out the rules that every card of its kind has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wording: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tags: Option<Vec<Tag>>,
    /// The tags that it may also have, because its source does not give them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub possible_tags: Vec<Tag>,
    /// The letter that decides in which seasons it is legal in Standard.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub regulation_mark: Option<char>,
    /// For a card known only by name, its printings that differ in play.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(no_recursion)]
    pub printings: Vec<Facts>,
}

/// The least and the most HP among the printings of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PokemonHpRange)]
pub struct HpRange {
    pub least: u16,
    pub most: u16,
}

impl fmt::Display for HpRange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { least, most } = self;
        if least == most { write!(f, "{most}") } else { write!(f, "{least} to {most}") }
    }
}

/// A turn, as the owner of a card sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonTurn)]
pub enum Turn {
    OwnTurn,
    OpponentsTurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonCardKind)]
pub enum Kind {
    Pokemon,
    /// An Item, or a plain Trainer of the editions before Items.
    #[serde(alias = "trainer")]
    Item,
    Supporter,
    Stadium,
    Tool,
    /// A Trainer that is played as if it were a Basic Pokémon.
    Fossil,
    BasicEnergy,
    SpecialEnergy,
}

impl Kind {
    pub fn is_energy(self) -> bool {
        matches!(self, Self::BasicEnergy | Self::SpecialEnergy)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonStage)]
pub enum Stage {
    Basic,
    #[serde(rename = "stage_1")]
    One,
    #[serde(rename = "stage_2")]
    Two,
    /// A Pokémon LV.X.
    LevelUp,
    /// Any other evolution, such as a VMAX, VSTAR, BREAK or Mega Evolution Pokémon-EX.
    Evolution,
    /// Put into play only by card text, such as a V-UNION, LEGEND or Restored Pokémon.
    Special,
}

/// A Weakness or Resistance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PokemonMatchup)]
pub struct Matchup {
    #[serde(rename = "type")]
    pub against: Type,
    /// As printed: `×2`, `+20` or `-30`.
    #[schema(value_type = String, example = "+20")]
    pub value: Adjustment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Mentions)]
#[serde(try_from = "String", into = "String")]
pub enum Adjustment {
    Times(u16),
    Plus(u16),
    Minus(u16),
}

impl Adjustment {
    pub fn apply(self, damage: u16) -> u16 {
        match self {
            Self::Times(factor) => damage.saturating_mul(factor),
            Self::Plus(more) => damage.saturating_add(more),
            Self::Minus(less) => damage.saturating_sub(less),
        }
    }
}

impl TryFrom<String> for Adjustment {
    type Error = String;

    fn try_from(printed: String) -> Result<Self, String> {
        let mut chars = printed.trim().chars();
        match (chars.next(), chars.as_str().trim().parse()) {
            (Some('×' | 'x' | 'X' | '*'), Ok(factor)) => Ok(Self::Times(factor)),
            (Some('+'), Ok(more)) => Ok(Self::Plus(more)),
            (Some('-' | '−' | '–'), Ok(less)) => Ok(Self::Minus(less)),
            _ => Err(format!("`{printed}` is not a value such as ×2, +20 or -30")),
        }
    }
}

impl fmt::Display for Adjustment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Times(factor) => write!(f, "×{factor}"),
            Self::Plus(more) => write!(f, "+{more}"),
            Self::Minus(less) => write!(f, "-{less}"),
        }
    }
}

impl From<Adjustment> for String {
    fn from(adjustment: Adjustment) -> Self {
        adjustment.to_string()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PokemonAttack)]
pub struct Attack {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Vec<Type>>,
    /// The printed number, or 0 for an attack that has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<u16>,
    /// The sign after the number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<Mark>,
    /// Whether the attack has text, which may change its damage or do more.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub text: bool,
    /// The Special Conditions that its text can give the Defending Pokémon.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inflicts: Vec<Condition>,
    /// Its text, as printed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wording: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = PokemonDamageMark)]
pub enum Mark {
    #[serde(rename = "+")]
    Plus,
    #[serde(rename = "×", alias = "x")]
    Times,
    #[serde(rename = "-")]
    Minus,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PokemonAbility)]
pub struct Ability {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<AbilityKind>,
    /// Its text, as printed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wording: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonAbilityKind)]
pub enum AbilityKind {
    Ability,
    /// A Poké-Power or Pokémon Power.
    Power,
    /// A Poké-Body.
    Body,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonDeckLimit)]
pub enum Limit {
    /// One ACE SPEC card in a deck.
    AceSpec,
    /// One Radiant Pokémon in a deck.
    Radiant,
    /// One Pokémon ☆ in a deck.
    Star,
    /// One card of this name, as for a Prism Star.
    OneOfName,
    /// Any number, as for some Arceus.
    Unlimited,
}

impl Facts {
    /// Whether it is a Basic Pokémon, if that is known. A Fossil is not one.
    pub fn is_basic(&self) -> Option<bool> {
        match (self.kind, self.stage) {
            (Some(kind), _) if kind != Kind::Pokemon => Some(false),
            (_, stage) => stage.map(|stage| stage == Stage::Basic),
        }
    }

    /// The printings that the card may be.
    pub fn each_printing(&self) -> &[Self] {
        if self.printings.is_empty() { std::slice::from_ref(self) } else { &self.printings }
    }

    pub(crate) fn possible_hp(&self) -> Option<HpRange> {
        self.hp.map(|hp| HpRange { least: hp, most: hp }).or(self.hp_range)
    }

    pub fn attack(&self, name: &str) -> Option<&Attack> {
        let key = name_key(name);
        self.attacks.iter().flatten().find(|attack| name_key(&attack.name) == key)
    }

    pub fn ability(&self, name: &str) -> Option<&Ability> {
        let key = name_key(name);
        self.abilities.iter().flatten().find(|ability| name_key(&ability.name) == key)
    }
}

impl CardFacts for Facts {
    fn inherit(&mut self, earlier: &Self) {
        self.print = self.print.take().or_else(|| earlier.print.clone());
    }

    fn shared_by(printings: &[&Self]) -> Option<Self> {
        let unlimited = printings.iter().any(|facts| facts.limit == Some(Limit::Unlimited));
        Some(Self {
            kind: agreed(printings, |facts| &facts.kind),
            stage: agreed(printings, |facts| &facts.stage),
            evolves_from: agreed(printings, |facts| &facts.evolves_from),
            hp: agreed(printings, |facts| &facts.hp),
            hp_range: hp_range(printings).filter(|range| range.least != range.most),
            types: agreed(printings, |facts| &facts.types),
            weakness: agreed(printings, |facts| &facts.weakness),
            resistance: agreed(printings, |facts| &facts.resistance),
            retreat: agreed(printings, |facts| &facts.retreat),
            prizes: agreed(printings, |facts| &facts.prizes),
            attacks: union(printings, |facts| &facts.attacks, |attack| &attack.name, shared_attack),
            abilities: union(printings, |facts| &facts.abilities, |it| &it.name, shared_ability),
            provides: agreed(printings, |facts| &facts.provides),
            // Any printing may be the one that is played, so what one of them allows is allowed.
            attaches: printings.iter().any(|facts| facts.attaches),
            takes_conditions: printings.iter().any(|facts| facts.takes_conditions),
            discarded_after: agreed(printings, |facts| &facts.discarded_after),
            counts_as: agreed(printings, |facts| &facts.counts_as),
            // A deck may hold the printing that has no limit.
            limit: unlimited.then_some(Limit::Unlimited).or(agreed(printings, |it| &it.limit)),
            print: None,
            wording: None,
            tags: agreed(printings, |facts| &facts.tags),
            possible_tags: Vec::new(),
            regulation_mark: None,
            printings: distinct_in_play(printings),
        })
    }
}

/// One of each printing that plays differently, with the latest of their regulation marks.
fn distinct_in_play(printings: &[&Facts]) -> Vec<Facts> {
    let mut distinct: Vec<(Facts, Option<char>)> = Vec::new();
    for facts in printings.iter().flat_map(|facts| facts.each_printing()) {
        let plain = Facts { print: None, regulation_mark: None, ..facts.clone() };
        // A text with no mark belongs to another format than the same text with one.
        let is_twin = |(other, mark): &&mut (Facts, Option<char>)| {
            *other == plain && mark.is_some() == facts.regulation_mark.is_some()
        };
        match distinct.iter_mut().find(is_twin) {
            Some((_, mark)) => *mark = facts.regulation_mark.max(*mark),
            None => distinct.push((plain, facts.regulation_mark)),
        }
    }
    distinct
        .into_iter()
        .map(|(facts, regulation_mark)| Facts { regulation_mark, ..facts })
        .collect()
}

fn hp_range(printings: &[&Facts]) -> Option<HpRange> {
    let all: Vec<_> = printings.iter().map(|facts| facts.possible_hp()).collect::<Option<_>>()?;
    let (least, most) = (all.iter().map(|it| it.least).min()?, all.iter().map(|it| it.most).max()?);
    Some(HpRange { least, most })
}

fn shared_attack(name: String, versions: &[&Attack]) -> Attack {
    let mark = agreed(versions, |attack| &attack.mark);
    let same_mark = versions.iter().all(|attack| attack.mark == mark);
    Attack {
        name,
        cost: agreed(versions, |attack| &attack.cost),
        damage: agreed(versions, |attack| &attack.damage).filter(|_| same_mark),
        mark,
        text: versions.iter().any(|attack| attack.text),
        inflicts: (versions.iter().take(1).flat_map(|attack| attack.inflicts.clone()))
            .filter(|it| versions.iter().all(|attack| attack.inflicts.contains(it)))
            .collect(),
        wording: None,
    }
}

fn shared_ability(name: String, versions: &[&Ability]) -> Ability {
    Ability { name, kind: agreed(versions, |ability| &ability.kind), wording: None }
}

/// The field's value, if it is the same in all.
fn agreed<S, T: Clone + PartialEq>(all: &[&S], field: fn(&S) -> &Option<T>) -> Option<T> {
    let first = field(all.first()?);
    first.clone().filter(|_| all.iter().all(|other| field(other) == first))
}

/// One merged item for each name in the printings' lists, if all those lists are known.
fn union<T>(
    printings: &[&Facts],
    list: fn(&Facts) -> &Option<Vec<T>>,
    name: fn(&T) -> &String,
    merge: fn(String, &[&T]) -> T,
) -> Option<Vec<T>> {
    let mut by_name = std::collections::BTreeMap::<_, Vec<&T>>::new();
    for facts in printings {
        for item in list(facts).as_ref()? {
            by_name.entry(name(item)).or_default().push(item);
        }
    }
    Some(by_name.into_iter().map(|(name, versions)| merge(name.clone(), &versions)).collect())
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, from_value, json};

    use super::*;

    fn shared(a: Value, b: Value) -> Value {
        let shared = Facts::shared_by(&[&from_value(a).unwrap(), &from_value(b).unwrap()]).unwrap();
        assert_eq!(shared.printings.len(), 2);
        json!(Facts { printings: Vec::new(), ..shared })
    }

    #[test]
    fn printings_share_only_what_they_agree_on() {
        let a = json!({"kind": "pokemon", "hp": 60, "resistance": [], "retreat": 1});
        let b = json!({"kind": "pokemon", "hp": 70, "resistance": []});
        let hp_range = json!({"least": 60, "most": 70});
        assert_eq!(
            shared(a, b),
            json!({"kind": "pokemon", "hp_range": hp_range, "resistance": []})
        );
    }

    #[test]
    fn a_name_may_have_the_attacks_of_any_printing() {
        let a = json!({"attacks": [{"name": "Nip", "cost": ["fire"], "damage": 10}]});
        let b = json!({"attacks": [
            {"name": "Nip", "cost": ["fire"], "damage": 10, "mark": "+", "text": true},
            {"name": "Ram", "damage": 30},
        ]});
        let both = json!({"attacks": [
            {"name": "Nip", "cost": ["fire"], "text": true},
            {"name": "Ram", "damage": 30},
        ]});
        assert_eq!(shared(a, b), both);
    }

    #[test]
    fn weakness_and_resistance_apply_as_printed() {
        let after = |printed: &str| Adjustment::try_from(printed.to_owned()).map(|it| it.apply(20));
        assert_eq!([after("x2"), after("+10"), after("-30")], [Ok(40), Ok(30), Ok(0)]);
        assert!(after("20").is_err());
    }
}
