//! Finds a card's texts, and compiles each on first use.

use std::sync::{Arc, LazyLock, OnceLock};

use matchbook_core::{Card, name_key};
use matchbook_pokemon_text::program::Cause;
use matchbook_pokemon_text::{Aspect, Printed, Program, TextKind, Unread, compile};
use quick_cache::Equivalent;
use quick_cache::sync::Cache;
use smol_str::SmolStr;

use crate::facts::{Ability, Attack};
use crate::{Facts, Kind};

pub type Compiled = Arc<Result<Program, Unread>>;

/// Senders can describe cards of their own, so the cache is bounded. It holds every real text.
static PROGRAMS: LazyLock<Cache<Key, Compiled>> = LazyLock::new(|| Cache::new(40_000));

/// The fields are those of [`Printed`], in its order, so that both hash alike.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    text: String,
    card: String,
    kind: TextKind,
}

#[derive(Hash)]
struct Wanted<'a>(Printed<'a>);

impl Equivalent<Key> for Wanted<'_> {
    fn equivalent(&self, key: &Key) -> bool {
        self.0 == Printed { text: &key.text, card: &key.card, kind: key.kind }
    }
}

fn compiled(printed: Printed) -> Compiled {
    PROGRAMS.get(&Wanted(printed)).unwrap_or_else(|| {
        let program = Arc::new(compile(printed));
        let Printed { text, card, kind } = printed;
        PROGRAMS.insert(Key { text: text.into(), card: card.into(), kind }, program.clone());
        program
    })
}

fn of_attack(card: &str, attack: &Attack) -> Option<Compiled> {
    let kind = TextKind::Attack { damage: attack.damage.unwrap_or(0) };
    Some(compiled(Printed { text: attack.wording.as_deref()?, card, kind }))
}

fn of_ability(card: &str, ability: &Ability) -> Option<Compiled> {
    Some(compiled(Printed { text: ability.wording.as_deref()?, card, kind: TextKind::Ability }))
}

/// The text of a Trainer or an Energy, or a Pokémon's own rule.
fn of_card(card: &str, facts: &Facts) -> Option<Compiled> {
    let kind = match facts.kind? {
        Kind::Pokemon => TextKind::Ability,
        Kind::Stadium => TextKind::Stadium,
        Kind::Item if facts.attaches => TextKind::Attached,
        Kind::Tool | Kind::BasicEnergy | Kind::SpecialEnergy => TextKind::Attached,
        Kind::Item | Kind::Supporter | Kind::Fossil => TextKind::Trainer,
    };
    Some(compiled(Printed { text: facts.wording.as_deref()?, card, kind }))
}

/// The program in plain words, with what the kind of card makes of "you" and "this Pokémon".
pub fn reading(card: &Card<Facts>, program: &Program) -> String {
    let words = program.to_string();
    let Some(facts) = card.facts() else { return words };
    let is_attached =
        facts.attaches || matches!(facts.kind, Some(Kind::Tool | Kind::SpecialEnergy));
    if facts.kind == Some(Kind::Stadium) {
        format!("This holds for both players. {words}")
    } else if is_attached && words.to_lowercase().contains("this pokémon") {
        format!("{words} (\"This Pokémon\" is the one that this card is attached to.)")
    } else {
        words
    }
}

/// Each sentence of a text as an attack of its own, which may do anything that another text does.
pub fn sentences(text: &str) -> impl Iterator<Item = Text> {
    let kind = TextKind::Attack { damage: 0 };
    text.split_inclusive(". ")
        .map(move |it| Text::Compiled(compiled(Printed { text: it.trim(), card: "", kind })))
}

/// One text of a card. It has the name of its attack or Ability, or else the card's.
pub struct PrintedText<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub program: Compiled,
}

pub fn printed(card: &Card<Facts>) -> Vec<PrintedText<'_>> {
    let Some(facts) = card.facts() else { return Vec::new() };
    let own = (card.name(), &facts.wording, of_card(card.name(), facts));
    let abilities = facts.abilities.iter().flatten();
    let abilities = abilities.map(|it| (&*it.name, &it.wording, of_ability(card.name(), it)));
    let attacks = facts.attacks.iter().flatten();
    let attacks = attacks.map(|it| (&*it.name, &it.wording, of_attack(card.name(), it)));
    let all = [own].into_iter().chain(abilities).chain(attacks);
    all.filter_map(|(name, text, program)| {
        Some(PrintedText { name, text: text.as_deref()?, program: program? })
    })
    .collect()
}

/// What is known of the text of one attack, Ability or card.
#[derive(Debug)]
pub enum Text {
    Blank,
    /// The card data does not give it.
    Missing,
    Compiled(Compiled),
}

impl Text {
    pub fn program(&self) -> Option<&Program> {
        match self {
            Self::Compiled(compiled) => compiled.as_ref().as_ref().ok(),
            Self::Blank | Self::Missing => None,
        }
    }

    /// Whether all that it does is known.
    pub fn is_read(&self) -> bool {
        matches!(self, Self::Blank) || self.program().is_some()
    }

    /// Whether it is unread, and might alter this.
    pub fn casts_doubt_on(&self, aspect: Aspect) -> bool {
        match self {
            Self::Blank => false,
            Self::Missing => true,
            Self::Compiled(compiled) => {
                compiled.as_ref().as_ref().is_err_and(|unread| unread.may_alter(aspect))
            }
        }
    }

    /// Whether it is unread, and its own play might touch this.
    pub fn may_touch(&self, aspect: Aspect) -> bool {
        match self {
            Self::Blank => false,
            Self::Missing => true,
            Self::Compiled(compiled) => {
                compiled.as_ref().as_ref().is_err_and(|it| it.mentions(aspect))
            }
        }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Compiled(a), Self::Compiled(b)) => Arc::ptr_eq(a, b) || a == b,
            (Self::Blank, Self::Blank) | (Self::Missing, Self::Missing) => true,
            _ => false,
        }
    }
}

/// The texts of one printing. The lists follow those of its facts, and add the folded names.
#[derive(Debug)]
pub struct Texts {
    pub own: Text,
    pub abilities: Vec<(SmolStr, Text)>,
    pub attacks: Vec<(SmolStr, Text)>,
}

/// What is true of all the printings that a card may be. Most cards need no closer look.
#[derive(Debug)]
pub struct Overview {
    /// Some text may act by being in play.
    pub stands: bool,
    pub is_read: bool,
    /// The folded names of the attacks and Abilities.
    pub names: Vec<SmolStr>,
}

/// Holds a printing's texts beside its facts, so that a play need not look them up. It is no part
/// of those facts: it is not stored, compared or copied.
#[derive(Debug, Default)]
pub struct TextCache(OnceLock<Box<Texts>>, OnceLock<Box<Overview>>);

impl Clone for TextCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for TextCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for TextCache {}

impl Facts {
    pub(crate) fn overview(&self, card: &str) -> &Overview {
        self.cache.1.get_or_init(|| {
            let each = || self.each_printing().iter().map(|facts| facts.texts(card));
            let standing =
                || each().flat_map(|it| it.abilities.iter().map(|it| &it.1).chain([&it.own]));
            let acts = |it: &Program| {
                !it.rules.is_empty()
                    || it.plays.iter().any(|it| matches!(it.cause, Cause::Triggered(_)))
            };
            let named = each().flat_map(|it| it.attacks.iter().chain(&it.abilities));
            Box::new(Overview {
                stands: standing().any(|it| !it.is_read() || it.program().is_some_and(acts)),
                is_read: standing().chain(named.clone().map(|it| &it.1)).all(Text::is_read),
                names: named.map(|it| it.0.clone()).collect(),
            })
        })
    }

    /// `card` is the name of the card that these are the facts of.
    pub(crate) fn texts(&self, card: &str) -> &Texts {
        self.cache.0.get_or_init(|| {
            let text = |compiled: Option<Compiled>, is_blank: bool| match compiled {
                Some(compiled) => Text::Compiled(compiled),
                None if is_blank => Text::Blank,
                None => Text::Missing,
            };
            let is_plain = self.kind == Some(Kind::BasicEnergy)
                || self.kind == Some(Kind::Pokemon) && self.abilities.is_some();
            let ability = |it: &Ability| (name_key(&it.name), text(of_ability(card, it), false));
            let attack = |it: &Attack| {
                let is_blank = !it.text && it.mark.is_none() && it.damage.is_some();
                (name_key(&it.name), text(of_attack(card, it), is_blank))
            };
            Box::new(Texts {
                own: text(of_card(card, self), is_plain),
                abilities: self.abilities.iter().flatten().map(ability).collect(),
                attacks: self.attacks.iter().flatten().map(attack).collect(),
            })
        })
    }
}
