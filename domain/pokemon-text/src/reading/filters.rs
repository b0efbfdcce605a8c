//! Says filters, as nouns ("Basic Pokémon with 70 HP or less") and as what is said of one.

use super::english::{a, agree, list, s};
use super::voice::Voice;
use crate::Tag;
use crate::program::{AbilityKind, CardKind, Deed, Filter, Stage, When};

/// What is named when the filter gives no kind.
#[derive(Clone, Copy, PartialEq)]
pub enum Noun {
    Card,
    Pokemon,
    /// Units of Energy, which are not cards.
    Energy,
}

impl Filter {
    /// The filters that must all hold.
    pub(super) fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Any => Vec::new(),
            Self::And(parts) => parts.iter().flat_map(Self::parts).collect(),
            part => vec![part],
        }
    }

    /// A word that goes before the noun, with its rank among such words.
    fn adjective(&self) -> Option<(u8, String)> {
        Some(match self {
            Self::Active => (0, "Active".to_owned()),
            Self::Benched => (0, "Benched".to_owned()),
            Self::Affected(Some(condition)) => (1, condition.to_string()),
            Self::Evolved => (1, "evolved".to_owned()),
            Self::Stage(stage) => (2, stage_name(*stage).to_owned()),
            Self::Type(energy) => (3, energy.to_string()),
            Self::Tag(tag) if !follows_noun(*tag) => (4, tag_name(*tag).to_owned()),
            Self::Or(options) => {
                let words: Vec<_> = options.iter().map(Self::adjective).collect::<Option<_>>()?;
                (words.first()?.0, list(words.iter().map(|(_, word)| word), "or"))
            }
            _ => return None,
        })
    }

    /// The names of which it asks for one, if it asks for nothing else.
    fn names(&self) -> Option<String> {
        match self {
            Self::Named(name) => Some(name.to_string()),
            Self::Or(options) => {
                Some(list(options.iter().map(Self::names).collect::<Option<Vec<_>>>()?, "or"))
            }
            _ => None,
        }
    }

    /// It is said by the noun or before it, and needs no clause of its own.
    fn is_nominal(&self) -> bool {
        matches!(self, Self::Kind(_) | Self::Tag(_)) || self.adjective().is_some()
    }
}

impl Voice {
    pub fn a_card(self, filter: &Filter) -> String {
        match filter {
            Filter::Or(options) => list(options.iter().map(|option| self.a_card(option)), "or"),
            _ => a(&self.noun(filter, Noun::Card, false)),
        }
    }

    pub fn cards_like(self, filter: &Filter) -> String {
        self.noun(filter, Noun::Card, true)
    }

    /// The noun with no article.
    pub fn noun(self, filter: &Filter, mut noun: Noun, plural: bool) -> String {
        let parts = filter.parts();
        if let [either @ Filter::Or(options)] = parts[..]
            && either.adjective().is_none()
            && options.iter().all(|option| option.parts().iter().any(|part| part.is_nominal()))
        {
            // An adjective in the first option would seem to cover the others.
            let mut options: Vec<_> = options.iter().collect();
            options.sort_by_key(|option| option.parts().iter().any(|it| it.adjective().is_some()));
            return list(options.iter().map(|option| self.noun(option, noun, plural)), "or");
        }
        let (mut before, mut kind, mut suffix) = (Vec::new(), None, String::new());
        let (mut after, mut clauses) = (Vec::new(), Vec::new());
        for part in parts {
            if matches!(part, Filter::Stage(_) | Filter::Active | Filter::Benched) {
                noun = Noun::Pokemon;
            }
            if *part == Filter::Stage(Stage::LevelUp) {
                suffix += " LV.X";
                continue;
            }
            if let Some(names) = part.names() {
                after.insert(0, format!("named {names}"));
                continue;
            }
            if let Some(adjective) = part.adjective() {
                before.push(adjective);
                continue;
            }
            if let Filter::Not(not) = part
                && let Filter::Among(others) = &**not
            {
                after.push(format!("other than {}", self.group(others)));
                continue;
            }
            match part {
                Filter::Kind(first) if kind.is_none() => kind = Some(*first),
                Filter::Tag(tag) => {
                    noun = Noun::Pokemon;
                    suffix += tag_name(*tag);
                }

                _ => match self.predicate(part, noun, true, true).strip_prefix("have ") {
                    Some(had) if !matches!(part, Filter::Or(_)) => {
                        let and = after.last().is_some_and(|last| last.contains("with "));
                        after.push(format!("{}with {had}", if and { "and " } else { "" }));
                    }
                    _ => clauses.push(part),
                },
            }
        }
        let (adjective, head) = head(kind, noun, plural);
        before.extend(adjective.map(|word| (2, word.to_owned())));
        before.sort_by_key(|(rank, _)| *rank);
        let mut words: Vec<_> = before.into_iter().map(|(_, word)| word).collect();
        words.push(head + &suffix);
        words.extend(after);
        if !clauses.is_empty() {
            let noun = if kind == Some(CardKind::Pokemon) { Noun::Pokemon } else { noun };
            let clauses = clauses.iter().map(|part| self.predicate(part, noun, plural, true));
            words.push(format!("that {}", list(clauses, "and")));
        }
        words.join(" ")
    }

    /// What is said of something that fits the filter, or with `holds` false, that does not.
    pub fn predicate(self, filter: &Filter, noun: Noun, plural: bool, holds: bool) -> String {
        let be_one = || {
            let noun = self.noun(filter, noun, plural);
            format!("be {}", if plural { noun } else { a(&noun) })
        };
        let each = |parts: &[Filter], all: bool| {
            let parts = parts.iter().map(|part| self.predicate(part, noun, plural, holds));
            if all { list(parts, "and") } else { format!("either {}", list(parts, "or")) }
        };
        let phrase = match filter {
            Filter::And(parts) if !parts.iter().any(Filter::is_nominal) => {
                return each(parts, holds);
            }
            Filter::Or(_) if filter.names().is_some() => {
                format!("be named {}", filter.names().unwrap_or_default())
            }
            Filter::Or(parts) if !parts.iter().all(Filter::is_nominal) => {
                return each(parts, !holds);
            }
            Filter::Not(not) => return self.predicate(not, noun, plural, !holds),
            Filter::Did(deed, when) => return self.deed(deed, *when, plural, holds),
            Filter::Any => "be in play".to_owned(),
            Filter::And(_)
            | Filter::Or(_)
            | Filter::Kind(_)
            | Filter::Stage(_)
            | Filter::Type(_)
            | Filter::Tag(_) => be_one(),
            Filter::RuleBox => "have a Rule Box".to_owned(),
            Filter::Named(name) => format!("be named {name}"),
            Filter::NameHas(words) => format!("have \"{words}\" in the name"),
            Filter::HasAbility(None) => "have an Ability".to_owned(),
            Filter::HasAbility(Some(name)) => format!("have the {name} Ability"),
            Filter::HasAbilityKind(AbilityKind::Power) => "have a Poké-Power".to_owned(),
            Filter::HasAbilityKind(AbilityKind::Body) => "have a Poké-Body".to_owned(),
            Filter::HasAttack(name) => format!("have the {name} attack"),
            Filter::EvolvesFrom { pokemon, skipping } => {
                let skipping = if *skipping { " (skipping the Stage 1)" } else { "" };
                format!("evolve from {}{skipping}", self.any(pokemon))
            }
            Filter::EvolvesFromCard(card) => format!("evolve from {}", self.a_card(card)),
            Filter::SameType(pokemon) => format!("have the same type as {}", self.any(pokemon)),
            Filter::SameName(pokemon) => format!("have the same name as {}", self.any(pokemon)),
            Filter::Weakness(energy) => format!("have {energy} Weakness"),
            Filter::Resistance(energy) => format!("have {energy} Resistance"),
            Filter::Stat(stat, comparison, amount) => {
                format!("have {}", self.stat_of_size(stat, *comparison, amount))
            }
            Filter::Active => "be in the Active Spot".to_owned(),
            Filter::Benched => "be on the Bench".to_owned(),
            Filter::Among(pokemon) => format!("be {}", self.quantified("one", pokemon)),
            Filter::Evolved => "be evolved".to_owned(),
            Filter::Beneath(card) => format!("have {} underneath", self.a_card(card)),
            Filter::Affected(Some(condition)) => format!("be {condition}"),
            Filter::Affected(None) => "be affected by a Special Condition".to_owned(),
        };
        agree(&phrase, plural, holds)
    }

    /// What happened to a Pokémon or a card.
    pub fn deed(self, deed: &Deed, when: When, plural: bool, holds: bool) -> String {
        let did = |past: &str, bare: &str| {
            if holds { past.to_owned() } else { format!("didn't {bare}") }
        };
        let was = |what: &str| agree(&format!("was {what}"), plural, holds);
        let deed = match deed {
            Deed::Played => was("played from the hand"),
            Deed::CameIntoPlay => was("put into play"),
            Deed::Evolved(Filter::Any) => did("evolved", "evolve"),
            Deed::Evolved(card) => {
                format!("{} from {}", did("evolved", "evolve"), self.a_card(card))
            }
            Deed::Attached(card) => {
                format!("{} {} attached from the hand", did("had", "have"), self.a_card(card))
            }
            Deed::Attacked(None) => did("attacked", "attack"),
            Deed::Attacked(Some(attack)) => format!("{} {attack}", did("used", "use")),
            Deed::DamagedByAttack => was("damaged by an attack"),
            Deed::Healed => was("healed"),
            Deed::MovedToActive => was("moved from the Bench to the Active Spot"),
            Deed::KnockedOut => was("Knocked Out"),
            Deed::KnockedOutByAttack => was("Knocked Out by damage from an attack"),
            Deed::TookPrize => was("taken as a Prize"),
        };
        format!("{deed} {}", self.during(when))
    }
}

/// The noun for a kind, and a word that goes before its type: "Basic" in "Basic Fire Energy".
fn head(kind: Option<CardKind>, noun: Noun, plural: bool) -> (Option<&'static str>, String) {
    let card = format!("card{}", s(plural));
    let energy = if noun == Noun::Energy { "Energy".to_owned() } else { format!("Energy {card}") };
    let head = match (kind, noun) {
        (None, Noun::Card) => card,
        (None, Noun::Pokemon) | (Some(CardKind::Pokemon), _) => "Pokémon".to_owned(),
        (None, Noun::Energy) | (Some(CardKind::Energy), _) => energy,
        (Some(CardKind::BasicEnergy), _) => return (Some("Basic"), energy),
        (Some(CardKind::SpecialEnergy), _) => return (Some("Special"), energy),
        (Some(CardKind::Trainer), _) => format!("Trainer {card}"),
        (Some(CardKind::Item), _) => format!("Item {card}"),
        (Some(CardKind::Supporter), _) => format!("Supporter {card}"),
        (Some(CardKind::Stadium), _) => format!("Stadium {card}"),
        (Some(CardKind::Tool), _) => format!("Pokémon Tool {card}"),
        (Some(CardKind::Fossil), _) => format!("Fossil {card}"),
    };
    (None, head)
}

fn stage_name(stage: Stage) -> &'static str {
    match stage {
        Stage::Basic => "Basic",
        Stage::One => "Stage 1",
        Stage::Two => "Stage 2",
        Stage::Evolution => "Evolution",
        Stage::LevelUp => "LV.X",
    }
}

fn follows_noun(tag: Tag) -> bool {
    tag_name(tag).starts_with([' ', '-'])
}

/// A tag that is printed after "Pokémon" starts with what joins them.
fn tag_name(tag: Tag) -> &'static str {
    match tag {
        Tag::Ex => " ex",
        Tag::CapitalEx => "-EX",
        Tag::Gx => "-GX",
        Tag::V => " V",
        Tag::Vmax => " VMAX",
        Tag::Vstar => " VSTAR",
        Tag::Sp => " SP",
        Tag::Mega => "Mega Evolution",
        Tag::Radiant => "Radiant",
        Tag::Tera => "Tera",
        Tag::Ancient => "Ancient",
        Tag::Future => "Future",
        Tag::AceSpec => "ACE SPEC",
        Tag::SingleStrike => "Single Strike",
        Tag::RapidStrike => "Rapid Strike",
        Tag::FusionStrike => "Fusion Strike",
    }
}
