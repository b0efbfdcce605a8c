//! Compiles a card's printed text. Nothing here knows a table.

mod grammar;
pub mod program;
mod reach;
mod reading;
mod sense;
mod split;

use std::sync::{Arc, OnceLock};

pub use reach::{Aspect, Reach};
pub use reading::listed;
#[cfg(test)]
pub use split::words;

use self::program::{Ability, Boon, Who};
use crate::facts::{Facts, Kind};

/// The grammar backtracks, and a sender can describe any card. No printed text comes near these.
const MAX_BYTES: usize = 600;
const MAX_TEXTS: usize = 16;

/// One paragraph of a card, which is one ability as a rule.
#[derive(Debug)]
pub struct Text {
    pub printed: String,
    /// Its abilities if it is read whole, and otherwise what it might alter.
    pub program: Result<Vec<Ability>, Reach>,
}

/// A card's texts, compiled when they are first needed. They are never stored or compared.
#[derive(Clone, Debug, Default)]
pub struct Compiled(OnceLock<Arc<[Text]>>);

impl PartialEq for Compiled {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Compiled {}

/// The texts of the card with this name.
pub fn of<'a>(name: &str, facts: &'a Facts) -> &'a [Text] {
    facts.compiled.0.get_or_init(|| compile(name, facts).into())
}

fn compile(name: &str, facts: &Facts) -> Vec<Text> {
    let printed = split::texts(&facts.text);
    let read = |printed: &&str| {
        let words = split::words(printed, name, facts);
        let program = (printed.len() <= MAX_BYTES)
            .then(|| grammar::parse(&words, facts.kind))
            .flatten()
            .filter(|abilities| abilities.iter().all(|it| sense::is_sound(it, facts)));
        Text { printed: (*printed).to_owned(), program: program.ok_or_else(|| Reach::of(&words)) }
    };
    if printed.len() > MAX_TEXTS {
        return vec![Text { printed: facts.text.clone(), program: Err(Reach::ALL) }];
    }
    let mut texts: Vec<_> = printed.iter().map(read).collect();
    // The paragraphs of these cards work together, so none is run without the others.
    let is_torn = match facts.kind {
        Kind::Battle | Kind::Mission => texts.iter().filter(|it| !it.is_enhance()).count() > 1,
        Kind::Equipment => texts.iter().any(|it| it.program.is_err()),
        _ => false,
    };
    for text in texts.iter_mut().filter(|it| is_torn && !it.is_only_keywords()) {
        text.program = Err(Reach::of(&split::words(&text.printed, name, facts)));
    }
    texts
}

impl Text {
    pub fn abilities(&self) -> &[Ability] {
        self.program.as_deref().unwrap_or_default()
    }

    /// Its activated and triggered abilities, with those that it gives to units.
    pub fn parts(&self) -> Vec<&Ability> {
        let mut parts = Vec::new();
        for ability in self.abilities() {
            match ability {
                Ability::Activated(_) | Ability::Triggered(_) => parts.push(ability),
                Ability::Standing(standing) => {
                    parts.extend(standing.boons.iter().filter_map(|boon| match boon {
                        Boon::Ability(given) => Some(&**given),
                        _ => None,
                    }));
                }
                _ => {}
            }
        }
        parts
    }

    /// Whether it says what the unit gets that the card pilots or equips.
    pub fn is_for_host(&self) -> bool {
        let is_for_host = |who: &Who| matches!(who, Who::Host(_));
        self.abilities()
            .iter()
            .any(|it| matches!(it, Ability::Standing(it) if is_for_host(&it.who)))
    }

    pub fn is_only_keywords(&self) -> bool {
        self.program.is_ok() && self.abilities().iter().all(|it| matches!(it, Ability::Keyword(_)))
    }

    /// The program in plain words.
    pub fn reading(&self) -> Option<String> {
        self.program.as_deref().ok().map(reading::say)
    }

    fn is_enhance(&self) -> bool {
        self.printed.to_lowercase().starts_with("enhance")
    }
}
