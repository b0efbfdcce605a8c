//! One TCGdex card. It is restated as a row of pokemon-tcg-data, so that one reader makes the facts.

use std::collections::BTreeMap;

use chrono::{Datelike, NaiveDate};
use matchbook_core::{Card, Translations};
use serde::Deserialize;
use serde_json::{Value, json};
use smol_str::SmolStr;

use crate::energy;
use crate::facts::{Facts, Kind, Source, Tag, Type};
use crate::tcg_data::row::Row;

/// Scarlet & Violet began in this year. It brought new tags, and "Basic" in the names of Energy.
const SCARLET_AND_VIOLET: i32 = 2023;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CardFile {
    name: Words,
    category: String,
    rarity: Option<String>,
    regulation_mark: Option<String>,
    hp: Option<u16>,
    types: Option<Vec<String>>,
    stage: Option<String>,
    suffix: Option<String>,
    evolve_from: Option<Words>,
    retreat: Option<u8>,
    weaknesses: Option<Vec<Value>>,
    resistances: Option<Vec<Value>>,
    abilities: Option<Vec<Move>>,
    attacks: Option<Vec<Move>>,
    effect: Option<Words>,
    trainer_type: Option<String>,
    energy_type: Option<String>,
}

/// An attack or an Ability.
#[derive(Deserialize)]
struct Move {
    #[serde(default)]
    name: Words,
    effect: Option<Words>,
    #[serde(rename = "type")]
    kind: Option<String>,
    cost: Option<Vec<String>>,
    damage: Option<Value>,
}

/// A name or a text, by language.
#[derive(Default, Deserialize)]
struct Words(BTreeMap<SmolStr, Option<String>>);

impl Words {
    fn english(&self) -> Option<&str> {
        Some(self.0.get("en")?.as_deref()?.trim()).filter(|words| !words.is_empty())
    }

    /// In English, with each Energy symbol as its type's name.
    fn text(&self) -> Option<String> {
        self.english().map(energy::spell_out_text)
    }
}

impl Move {
    fn row(&self) -> Option<Value> {
        let kind = self.kind.as_deref().map(|kind| match kind {
            "Poke-POWER" | "Pokemon Power" => "Poké-Power",
            "Poke-BODY" => "Poké-Body",
            other => other,
        });
        let (name, text) = (self.name.english()?, self.effect.as_ref().and_then(Words::text));
        Some(
            json!({"name": name, "text": text, "type": kind, "cost": self.cost, "damage": self.damage}),
        )
    }
}

/// `None` unless all have an English name.
fn rows(moves: &Option<Vec<Move>>) -> Option<Vec<Value>> {
    moves.as_ref()?.iter().map(Move::row).collect()
}

impl CardFile {
    pub fn is_in_english(&self) -> bool {
        self.name.english().is_some()
    }

    pub fn row(&self, id: &str, released: Option<NaiveDate>) -> Result<Row, String> {
        let name = self.name(released);
        let evolves_from = match self.stage.as_deref() {
            Some("LEVEL-UP") => name.strip_suffix(" LV.X"),
            // Some cards name the Pokémon ex where the plain one is printed.
            _ => {
                self.evolve_from.as_ref().and_then(Words::english).filter(|it| !it.ends_with(" ex"))
            }
        };
        let row = json!({
            "id": id,
            "name": name,
            "supertype": self.category,
            "subtypes": self.subtypes(&name),
            "hp": self.hp,
            "types": self.types,
            "evolvesFrom": evolves_from,
            "rules": self.effect.as_ref().and_then(Words::text).map(|text| [text]),
            "attacks": rows(&self.attacks),
            "abilities": rows(&self.abilities),
            "weaknesses": self.weaknesses,
            "resistances": self.resistances,
            "retreatCost": vec!["Colorless"; self.retreat.unwrap_or(0).into()],
            "regulationMark": self.regulation_mark.as_deref().map(str::to_uppercase),
        });
        serde_path_to_error::deserialize(row).map_err(|error| error.to_string())
    }

    fn name(&self, released: Option<NaiveDate>) -> String {
        let name = self.name.english().unwrap_or_default();
        let is_modern = released.is_some_and(|day| day.year() >= SCARLET_AND_VIOLET);
        if self.stage.as_deref() == Some("LEVEL-UP") && !name.ends_with(" LV.X") {
            format!("{name} LV.X")
        } else if is_modern && self.is_basic_energy() && !name.starts_with("Basic ") {
            format!("Basic {name}")
        } else {
            name.to_owned()
        }
    }

    /// Some Special Energy is called `Normal`, but it has a text.
    fn is_basic_energy(&self) -> bool {
        let name = energy::spell_out(self.name.english().unwrap_or_default());
        self.category == "Energy"
            && self.energy_type.as_deref() != Some("Special")
            && self.effect.as_ref().and_then(Words::english).is_none()
            && energy::basic_type(&name).is_some()
    }

    /// There are no rule boxes and `suffix` is unreliable, so most subtypes follow from the name.
    fn subtypes(&self, name: &str) -> Vec<&str> {
        let stage = self.stage.as_deref().map(|stage| match stage {
            "Stage1" => "Stage 1",
            "Stage2" => "Stage 2",
            "LEVEL-UP" => "Level-Up",
            "RESTORED" => "Restored",
            other => other,
        });
        let ends = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
        let is_ace_spec = self.rarity.as_deref().is_some_and(|it| it.contains("ACE SPEC"));
        let of_any = [("ACE SPEC", is_ace_spec), ("Prism Star", ends(&["◇"]))];
        let of_pokemon = [
            ("ex", ends(&[" ex", " ex δ"])),
            ("MEGA", name.starts_with("Mega ") && ends(&[" ex"])),
            ("EX", ends(&[" EX", "-EX"])),
            ("GX", ends(&[" GX", "-GX"])),
            ("TAG TEAM", ends(&["GX"]) && name.contains(" & ")),
            ("V", ends(&[" V"])),
            ("VMAX", ends(&[" VMAX"])),
            ("VSTAR", ends(&[" VSTAR"])),
            ("V-UNION", ends(&[" V-UNION"])),
            ("LEGEND", ends(&[" LEGEND"])),
            ("Radiant", name.starts_with("Radiant ")),
            ("Star", name.contains(['☆', '★'])),
            ("SP", self.suffix.as_deref() == Some("SP")),
        ];
        let is_pokemon = self.category == "Pokemon";
        let shown = of_any.into_iter().chain(of_pokemon.into_iter().filter(|_| is_pokemon));
        (shown.filter_map(|(subtype, applies)| applies.then_some(subtype)))
            .chain(stage.filter(|_| is_pokemon))
            .chain(self.trainer_type.as_deref())
            .chain(self.is_basic_energy().then_some("Basic Energy"))
            .collect()
    }

    /// The card that its row gave. A row's gaps say that the card has none, and here they do not.
    pub fn finish(&self, card: &Card<Facts>) -> Card<Facts> {
        let mut facts = card.facts().cloned().unwrap_or_default();
        if facts.kind == Some(Kind::Pokemon) {
            // Only a Dragon is commonly without a Weakness. Some sets give no matchups at all.
            let is_dragon = facts.types.as_deref() == Some(&[Type::Dragon]);
            if !is_dragon && facts.weakness.as_ref().is_some_and(Vec::is_empty) {
                facts.weakness = None;
                facts.resistance.take_if(|all| all.is_empty());
            }
            facts.retreat.take_if(|_| self.retreat.is_none());
            facts.attacks.take_if(|all| all.is_empty());
        }
        facts.abilities.take_if(|_| self.abilities.is_some() && rows(&self.abilities).is_none());
        for (attack, file) in facts.attacks.iter_mut().flatten().zip(self.attacks.iter().flatten())
        {
            attack.text |= file.effect.as_ref().is_some_and(|effect| !effect.0.is_empty());
        }
        facts.possible_tags = possible_tags(&facts);
        facts.source = Some(Source::Tcgdex);
        Card::translated(
            card.id().clone(),
            card.name(),
            Some(facts),
            self.translations(card.name()),
        )
    }

    /// A name that is the same as in English is left out.
    fn translations(&self, name: &str) -> Translations {
        let moves = self.abilities.iter().chain(&self.attacks).flatten();
        let moves = moves.filter_map(|it| Some((it.name.english()?, &it.name)));
        let mut languages = BTreeMap::<SmolStr, BTreeMap<SmolStr, SmolStr>>::new();
        for (original, words) in [(name, &self.name)].into_iter().chain(moves) {
            for (language, translated) in &words.0 {
                let translated = translated.as_deref().unwrap_or_default().trim();
                if !translated.is_empty() && Some(translated) != words.english() {
                    let names = languages.entry(language.clone()).or_default();
                    names.insert(original.into(), translated.into());
                }
            }
        }
        languages.into()
    }
}

/// The tags that TCGdex does not give, and that cards of the set's years were printed with.
fn possible_tags(facts: &Facts) -> Vec<Tag> {
    let has = |tag| facts.tags.iter().flatten().any(|it| *it == tag);
    let (kind, year) = (facts.kind, facts.released.map(|day| day.year()));
    let may_be_from = |first, last| year.is_none_or(|year| (first..=last).contains(&year));
    let is_modern = may_be_from(SCARLET_AND_VIOLET, i32::MAX);
    let is_paradox = is_modern && !kind.is_some_and(Kind::is_energy);
    let has_style = may_be_from(2019, SCARLET_AND_VIOLET - 1) && kind != Some(Kind::BasicEnergy);
    [
        (Tag::Tera, is_modern && has(Tag::Ex) && !has(Tag::Mega)),
        (Tag::Ancient, is_paradox),
        (Tag::Future, is_paradox),
        (Tag::Sp, may_be_from(2009, 2009) && kind == Some(Kind::Pokemon)),
        (Tag::SingleStrike, has_style),
        (Tag::RapidStrike, has_style),
        (Tag::FusionStrike, has_style),
    ]
    .into_iter()
    .filter_map(|(tag, is_possible)| (is_possible && !has(tag)).then_some(tag))
    .collect()
}
