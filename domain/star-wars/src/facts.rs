//! What is printed on a card.

use std::ops::Not;

use matchbook_core::{CardFacts, Mentions, name_key};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use utoipa::ToSchema;

use super::terms::words;
use super::text::Compiled;
use super::{Arena, WindowKind};

words! {
    Kind as StarWarsCardKind {
        Unit = "unit",
        Battle = "Battle card",
        Mission = "Mission",
        Location = "Location",
        Equipment = "Equipment",
        /// A type of the fan sets that no Wizards rulebook has, such as Event.
        Other = "card of a fan type",
    }
}

impl Kind {
    /// Whether such a card is carried out and discarded.
    pub fn is_played(self) -> bool {
        matches!(self, Self::Battle | Self::Mission)
    }
}

words! {
    Allegiance as StarWarsAllegiance {
        Dark = "Dark Side",
        Light = "Light Side",
    }
}

words! {
    /// A pool of cards with a ban list of its own.
    Format as StarWarsFormat {
        Wizards = "Wizards-only",
        Vintage = "Vintage",
    }
}

words! {
    KeywordName as StarWarsKeywordName {
        Accuracy = "Accuracy",
        Armor = "Armor",
        Bombard = "Bombard",
        Bounty = "Bounty",
        CriticalHit = "Critical Hit",
        Deflect = "Deflect",
        Enhance = "Enhance",
        Equip = "Equip",
        Evade = "Evade",
        HiddenCost = "Hidden Cost",
        Intercept = "Intercept",
        IonCannon = "Ion Cannon",
        Lucky = "Lucky",
        Overkill = "Overkill",
        Reserves = "Reserves",
        Retaliate = "Retaliate",
        Shields = "Shields",
        Stun = "Stun",
        Upkeep = "Upkeep",
    }
}

impl KeywordName {
    /// The window in which it is activated, if it is.
    pub fn window(self) -> Option<WindowKind> {
        match self {
            Self::Evade | Self::Deflect => Some(WindowKind::Prevention),
            Self::Intercept | Self::Retaliate => Some(WindowKind::Attack),
            _ => None,
        }
    }

    pub fn works_in_build_zone(self) -> bool {
        matches!(self, Self::Reserves | Self::Upkeep | Self::HiddenCost)
    }
}

/// One instance of a keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
#[schema(as = StarWarsKeyword)]
pub struct Keyword {
    pub name: KeywordName,
    /// Its X. For Equip, the build points that it costs.
    #[serde(default)]
    pub value: i8,
    /// The Force that it costs, where that is plain. For Enhance, the card's whole cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub force: Option<u8>,
}

/// What a Pilot or Equipment gives its unit without any condition.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[schema(as = StarWarsBonus)]
pub struct Bonus {
    pub speed: i16,
    pub power: i16,
    pub health: i16,
    pub keywords: Vec<Keyword>,
}

/// A number that is left out is unknown, or printed as `*` or `X`. Rules that need it go unchecked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = StarWarsFacts)]
pub struct Facts {
    pub kind: Kind,
    /// Left out for a neutral card.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<Allegiance>,
    /// Where a unit or Location can be, or whose units Equipment fits.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arenas: Vec<Arena>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub subtype: String,
    /// A further subtype, from "Treat … as" text.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub treated_as: String,
    /// In build points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<u8>,
    /// What a Battle card costs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub force: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub power: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<u8>,
    /// Those that the card itself has, without any condition.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keywords: Vec<Keyword>,
    /// The subtypes that it can pilot.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pilots: Vec<String>,
    /// The subtypes that Equipment fits, where it does not fit every unit of its arenas.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub equips: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gives: Option<Bonus>,
    /// It does not count toward controlling its arena.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub holds_no_arena: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub banned_in: Vec<Format>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub restricted_in: Vec<Format>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
    /// The code of the set that it was printed in.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub set: String,
    #[serde(skip)]
    pub(crate) compiled: Compiled,
}

impl Facts {
    pub fn keyword(&self, name: KeywordName) -> Option<Keyword> {
        self.keywords.iter().copied().find(|keyword| keyword.name == name)
    }

    /// Whether each of these words stands in its subtype, or names its arena.
    pub fn is_a(&self, subtype: &str) -> bool {
        let own = self.subtype.split_whitespace().chain(self.treated_as.split_whitespace());
        subtype.split_whitespace().all(|word| {
            own.clone().any(|it| it.eq_ignore_ascii_case(word))
                || self.arenas.iter().any(|arena| arena.to_string().eq_ignore_ascii_case(word))
        })
    }
}

impl CardFacts for Facts {
    fn plain_name(written: &str) -> std::borrow::Cow<'_, str> {
        crate::lackey::printed_name(written).into()
    }

    /// Cards of one name and version play alike, however a promo words its text.
    fn shared_by(printings: &[&Self]) -> Option<Self> {
        printings.first().map(|&facts| facts.clone())
    }
}

/// Names that count as the first of their row for uniqueness.
const ALIASES: [&[&str]; 4] = [
    &["anakinskywalker", "darthvader"],
    &["berulars", "beruwhitesun"],
    &["padmeamidala", "queenamidala"],
    &["darthsidious", "chancellorpalpatine", "emperorpalpatine"],
];

/// Who or what a unique unit is. A version letter in the name makes it unique, so this needs no
/// card data.
pub fn identity(name: &str) -> Option<SmolStr> {
    let is_version = |at: &usize| {
        let version = name[at + 1..].split_once(')').map_or("", |(version, _)| version);
        let mut rest = version.chars();
        rest.next().is_some_and(|c| c.is_ascii_alphabetic()) && rest.all(|c| c.is_ascii_digit())
    };
    let key = name_key(&name[..name.match_indices('(').map(|(at, _)| at).find(is_version)?]);
    let row = ALIASES.iter().find(|row| row.contains(&key.as_str()));
    Some(row.map_or(key, |row| row[0].into()))
}

#[cfg(test)]
mod tests {
    use super::identity;

    #[test]
    fn a_version_letter_makes_a_unique_and_some_names_count_as_one() {
        assert_eq!(identity("Darth Vader (K)"), identity("Anakin Skywalker (A) (Promo)"));
        assert_eq!(identity("Padmé Amidala (b)").as_deref(), Some("padmeamidala"));
        assert_ne!(identity("Luke Skywalker (A)"), identity("Anakin Skywalker (A)"));
        assert_eq!(identity("Citadel (Starter)"), None);
    }
}
