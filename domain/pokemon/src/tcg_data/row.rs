//! One card of a set file. Unofficial set files spell several fields differently.

use std::collections::HashSet;

use matchbook_core::{Card, CardId, name_key};
use serde::Deserialize;

use super::rules_text::{self, RulesText};
use super::{Known, Set};
use crate::facts::{
    Ability, AbilityKind, Adjustment, Attack, Facts, Kind, Limit, Mark, Matchup, Stage, Tag, Type,
};
use crate::{Condition, energy, names};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Row {
    pub id: String,
    pub name: String,
    supertype: String,
    subtypes: Option<Vec<String>>,
    hp: Option<Printed>,
    types: Option<Vec<String>>,
    evolves_from: Option<String>,
    /// Unofficial: the Basic Pokémon at the foot of the line, at times in another language.
    base_evolution: Option<String>,
    rules: Option<Vec<String>>,
    attacks: Option<Vec<AttackRow>>,
    abilities: Option<Vec<AbilityRow>>,
    weaknesses: Option<Vec<MatchupRow>>,
    resistances: Option<Vec<MatchupRow>>,
    retreat_cost: Option<Vec<String>>,
    regulation_mark: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a whole number with no decimal point, or text")]
enum Printed {
    Number(u16),
    Text(String),
}

#[derive(Deserialize)]
struct AttackRow {
    name: String,
    cost: Option<Cost>,
    damage: Option<Printed>,
    text: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of types, or their letters")]
enum Cost {
    Types(Vec<String>),
    Letters(String),
}

#[derive(Deserialize)]
struct AbilityRow {
    name: String,
    #[serde(rename = "type")]
    kind: Option<String>,
    text: Option<String>,
}

#[derive(Deserialize)]
struct MatchupRow {
    #[serde(rename = "type")]
    against: String,
    value: Option<String>,
}

impl Row {
    pub fn card(&self, set: &Set, known: &Known) -> Result<Card<Facts>, String> {
        let kind = self.kind()?;
        let name = self.name(kind);
        if self.id.trim().is_empty() || name.is_empty() {
            return Err("a card needs an id and a name".into());
        }
        let attacks = self.attacks.iter().flatten().map(|it| &it.name);
        let abilities = self.abilities.iter().flatten().map(|it| &it.name);
        let mut names = [&self.id, &self.name]
            .into_iter()
            .chain(&self.evolves_from)
            .chain(attacks.chain(abilities));
        if let Some(name) = names.find(|name| name.trim().contains(char::is_control)) {
            return Err(format!("{name:?} holds a control character"));
        }
        if kind == Kind::Pokemon && self.hp.as_ref().is_some_and(|hp| hp.split().0.is_none()) {
            return Err("`hp` is no number".into());
        }
        let text = self.text();
        let attaches = kind == Kind::Item && text.attaches();
        let in_play = match kind {
            Kind::Pokemon | Kind::Fossil => self.in_play(kind, &known.basics),
            // A Technical Machine lends its attack, and a Seal Stone its Ability.
            _ if attaches || kind == Kind::Tool => Facts {
                attacks: self
                    .attacks
                    .as_ref()
                    .map(|all| all.iter().map(AttackRow::attack).collect()),
                abilities: self
                    .abilities
                    .as_ref()
                    .map(|all| all.iter().map(AbilityRow::ability).collect()),
                ..Facts::default()
            },
            _ => Facts::default(),
        };
        let print = (self.id.rsplit_once('-'))
            .and_then(|(_, number)| Some(format!("{} {number}", set.code.as_ref()?)));
        let facts = Facts {
            kind: Some(kind),
            // A name that no card has may be misspelt, and must not refuse an evolution.
            evolves_from: in_play.evolves_from.filter(|name| known.names.contains(&name_key(name))),
            attaches,
            discarded_after: text.discarded_after(),
            takes_conditions: kind == Kind::Fossil && text.takes_conditions(),
            provides: provides(kind, &name),
            counts_as: counts_as(&name),
            limit: self.limit(),
            print,
            released: set.released,
            wording: rules_text::own_text(self.rules.as_deref(), kind),
            tags: self.tags(kind),
            regulation_mark: self.regulation_mark.as_deref().and_then(|it| it.trim().parse().ok()),
            ..in_play
        };
        Ok(Card::new(CardId::new(self.id.trim()), &name, Some(facts)))
    }

    pub fn name_if_basic(&self) -> Option<&str> {
        (self.stage() == Some(Stage::Basic) || self.kind() == Ok(Kind::Fossil))
            .then_some(&self.name)
    }

    fn name(&self, kind: Kind) -> String {
        // The character in "Boss's Orders (Ghetsis)" is no part of the name.
        let plain = self.name.split_once(" (").filter(|_| kind == Kind::Supporter);
        energy::spell_out(plain.map_or(self.name.as_str(), |(name, _)| name).trim())
    }

    fn is(&self, subtypes: &[&str]) -> bool {
        self.subtypes.iter().flatten().any(|subtype| subtypes.contains(&subtype.as_str()))
    }

    fn says(&self, words: &str) -> bool {
        self.rules.iter().flatten().any(|rule| rule.contains(words))
    }

    fn text(&self) -> RulesText {
        RulesText::new(&self.name, self.rules.as_deref().unwrap_or_default())
    }

    fn hp(&self) -> Option<u16> {
        let printed = self.hp.as_ref().and_then(|hp| hp.split().0).filter(|&hp| hp > 0);
        printed.or_else(|| self.text().hp_as_pokemon())
    }

    fn kind(&self) -> Result<Kind, String> {
        Ok(match self.supertype.as_str() {
            _ if self.is(&["Item-Pokemon"]) => Kind::Fossil,
            "Pokémon" | "Pokemon" => Kind::Pokemon,
            "Energy" if self.is(&["Basic", "Basic Energy"]) => Kind::BasicEnergy,
            "Energy" => Kind::SpecialEnergy,
            "Trainer" if self.is(&["Supporter"]) => Kind::Supporter,
            "Trainer" if self.is(&["Stadium"]) => Kind::Stadium,
            "Trainer" if self.is(&["Pokémon Tool", "Pokémon Tool F", "Tool"]) => Kind::Tool,
            "Trainer" if self.hp().is_some() => Kind::Fossil,
            "Trainer" => Kind::Item,
            other => return Err(format!("`{other}` is not Pokémon, Trainer or Energy")),
        })
    }

    fn stage(&self) -> Option<Stage> {
        [
            (Stage::Basic, &["Basic", "Basic Stage", "Baby"][..]),
            (Stage::One, &["Stage 1"]),
            (Stage::Two, &["Stage 2"]),
            (Stage::LevelUp, &["Level-Up"]),
            (Stage::Evolution, &["VMAX", "VSTAR", "BREAK", "MEGA"]),
            (Stage::Special, &["V-UNION", "LEGEND", "Restored"]),
        ]
        .into_iter()
        .find_map(|(stage, subtypes)| self.is(subtypes).then_some(stage))
    }

    fn in_play(&self, kind: Kind, basics: &HashSet<&str>) -> Facts {
        let stage = self.stage().filter(|_| kind == Kind::Pokemon);
        let base = (self.base_evolution.clone())
            .filter(|base| stage == Some(Stage::One) && basics.contains(base.as_str()));
        let retreat = self.retreat_cost.iter().flatten().filter(|cost| *cost != "Free").count();
        let types = self.types.as_deref().filter(|types| !types.is_empty());
        Facts {
            stage,
            evolves_from: self.evolves_from.clone().or(base),
            hp: self.hp(),
            types: match kind {
                Kind::Fossil => Some(vec![Type::Colorless]),
                _ => types.and_then(named_types),
            },
            weakness: matchups(&self.weaknesses, Adjustment::Times(2)),
            resistance: matchups(&self.resistances, Adjustment::Minus(30)),
            retreat: u8::try_from(retreat).ok(),
            prizes: Some(self.prizes()),
            attacks: Some(self.attacks.iter().flatten().map(AttackRow::attack).collect()),
            abilities: Some(self.abilities.iter().flatten().map(AbilityRow::ability).collect()),
            ..Facts::default()
        }
    }

    fn prizes(&self) -> u8 {
        let mega_ex = self.is(&["Mega Evolution ex"]) || self.is(&["MEGA"]) && self.is(&["ex"]);
        if self.says("Knocked Out, it doesn't count as")
            || self.says("can't take any Prize cards for it")
        {
            0
        } else if mega_ex || self.is(&["VMAX", "V-UNION", "TAG TEAM"]) || self.says("takes 3 Prize")
        {
            3
        } else if self.is(&["ex", "EX", "GX", "V", "VSTAR"]) || self.says("takes 2 Prize") {
            2
        } else {
            1
        }
    }

    fn tags(&self, kind: Kind) -> Option<Vec<Tag>> {
        self.subtypes.as_ref()?;
        let subtypes: [(Tag, &[&str]); 16] = [
            (Tag::Ex, &["ex", "Mega Evolution ex"]),
            (Tag::CapitalEx, &["EX"]),
            (Tag::Gx, &["GX"]),
            (Tag::V, &["V", "VMAX", "VSTAR", "V-UNION"]),
            (Tag::Vmax, &["VMAX"]),
            (Tag::Vstar, &["VSTAR"]),
            (Tag::Mega, &["MEGA", "Mega Evolution ex"]),
            (Tag::Radiant, &["Radiant"]),
            (Tag::Tera, &["Tera"]),
            (Tag::Ancient, &["Ancient"]),
            (Tag::Future, &["Future"]),
            (Tag::AceSpec, &["ACE SPEC"]),
            (Tag::Sp, &["SP"]),
            (Tag::SingleStrike, &["Single Strike"]),
            (Tag::RapidStrike, &["Rapid Strike"]),
            (Tag::FusionStrike, &["Fusion Strike"]),
        ];
        // Some printings have the rule of a tag without its subtype.
        let by_rule = |tag| match tag {
            Tag::AceSpec => self.limit() == Some(Limit::AceSpec),
            Tag::Tera => self.says("Tera:"),
            _ => false,
        };
        let tags = subtypes.into_iter().filter(|&(tag, names)| self.is(names) || by_rule(tag));
        // The data gives a few Trainers a subtype that only a Pokémon can have.
        let fits = |tag: &Tag| kind == Kind::Pokemon || !(tag.has_rule_box() || *tag == Tag::Mega);
        Some(tags.map(|(tag, _)| tag).filter(fits).collect())
    }

    fn limit(&self) -> Option<Limit> {
        if self.is(&["ACE SPEC"]) || self.says("more than 1 ACE SPEC") {
            Some(Limit::AceSpec)
        } else if self.is(&["Radiant"]) {
            Some(Limit::Radiant)
        } else if self.is(&["Star"]) || self.says("more than 1 Pokémon Star") {
            Some(Limit::Star)
        } else if self.is(&["Prism Star"]) || self.says(&format!("more than 1 {} in", self.name)) {
            Some(Limit::OneOfName)
        } else {
            self.says("as many of this card in your deck").then_some(Limit::Unlimited)
        }
    }
}

impl Printed {
    /// The number, which is 0 where nothing is printed, and the sign after it.
    fn split(&self) -> (Option<u16>, Option<Mark>) {
        let text = match self {
            Self::Number(number) => return (Some(*number), None),
            Self::Text(text) => text.trim(),
        };
        let mark = match text.chars().last() {
            None => return (Some(0), None),
            Some('+' | '＋') => Some(Mark::Plus),
            Some('×' | 'x') => Some(Mark::Times),
            Some('-' | '－') => Some(Mark::Minus),
            Some(_) => None,
        };
        (text.trim_end_matches(|c: char| !c.is_ascii_digit()).parse().ok(), mark)
    }
}

impl AttackRow {
    fn attack(&self) -> Attack {
        let (damage, mark) = self.damage.as_ref().map_or((Some(0), None), Printed::split);
        let cost = self.cost.as_ref().and_then(|cost| match cost {
            Cost::Types(types) => named_types(types),
            Cost::Letters(letters) => letters.chars().map(energy::type_lettered).collect(),
        });
        let printed = &rules_text::plain(self.text.as_deref().unwrap_or_default());
        let (text, inflicts) = (!printed.is_empty(), inflicted(printed));
        let wording = text.then(|| printed.to_owned());
        Attack { name: self.name.trim().to_owned(), cost, damage, mark, text, inflicts, wording }
    }
}

/// Reads "the Defending Pokémon is now Asleep", and today's wording of it.
fn inflicted(text: &str) -> Vec<Condition> {
    use Condition::{Asleep, Burned, Confused, Paralyzed, Poisoned};
    let sentences: Vec<_> = text.split('.').map(name_key).collect();
    let given = |condition: &Condition| {
        let parts = sentences.iter().filter_map(|sentence| sentence.split_once("pokemonisnow"));
        let mut theirs =
            parts.filter(|(who, _)| who.ends_with("defending") || who.ends_with("opponentsactive"));
        theirs.any(|(_, what)| what.contains(name_key(&condition.to_string()).as_str()))
    };
    [Poisoned, Burned, Asleep, Paralyzed, Confused].into_iter().filter(given).collect()
}

impl AbilityRow {
    fn ability(&self) -> Ability {
        // Unofficial files write "[Ability] Name".
        let tagged = self.name.strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let kind = match tagged.map(|(tag, _)| tag).or(self.kind.as_deref()) {
            Some("Ability") => Some(AbilityKind::Ability),
            Some("Poké-Power" | "Pokémon Power") => Some(AbilityKind::Power),
            Some("Poké-Body") => Some(AbilityKind::Body),
            _ => None,
        };
        let name = tagged.map_or(self.name.as_str(), |(_, name)| name).trim().into();
        Ability { name, kind, wording: self.text.as_deref().map(rules_text::plain) }
    }
}

fn named_types(names: &[String]) -> Option<Vec<Type>> {
    names.iter().filter(|name| *name != "Free").map(|name| energy::type_named(name)).collect()
}

/// `unprinted` is the value on old cards, which show only a type.
fn matchups(rows: &Option<Vec<MatchupRow>>, unprinted: Adjustment) -> Option<Vec<Matchup>> {
    let matchup = |row: &MatchupRow| {
        let value = match row.value.as_deref() {
            None | Some("") => unprinted,
            Some(value) => value.to_owned().try_into().ok()?,
        };
        Some(Matchup { against: energy::type_named(&row.against)?, value })
    };
    rows.iter().flatten().filter(|row| !row.against.is_empty()).map(matchup).collect()
}

fn counts_as(name: &str) -> Option<String> {
    let counted = names::without_additions(name.strip_suffix(" LV.X").unwrap_or(name));
    (counted != name).then(|| counted.to_owned())
}

fn provides(kind: Kind, name: &str) -> Option<Vec<Type>> {
    match kind {
        Kind::SpecialEnergy if name == "Double Colorless Energy" => Some(vec![Type::Colorless; 2]),
        // Special Metal and Darkness Energy provide what their names say, too.
        Kind::BasicEnergy | Kind::SpecialEnergy => energy::basic_type(name).map(|one| vec![one]),
        _ => None,
    }
}
