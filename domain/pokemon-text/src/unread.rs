//! What is known of a text that could not be read.

/// A text that the grammar does not read whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unread {
    /// The words from which no rule could go on.
    pub at: String,
    aspects: Vec<Aspect>,
    /// It can act after its own play is over.
    lasts: bool,
}

/// A part of the rules that a text can alter for other plays than its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Damage,
    Hp,
    /// What attacks cost, and what Energy provides.
    Cost,
    Retreat,
    /// Which attacks a Pokémon has, and when it may use them.
    Attacks,
    Abilities,
    /// Whether other cards' effects happen as printed.
    Effects,
    /// Whether something more happens with other cards' plays.
    Reactions,
    Bench,
    Evolution,
    Prizes,
    Tools,
}

/// A text that alters an aspect has one of its words. Too many words only cost a check.
const WORDS: [(Aspect, &[&str]); 12] = [
    (Aspect::Damage, &["damage", "weakness", "resistance", "type", "no effect", "other effect"]),
    (Aspect::Hp, &["hp", "knock", "no effect"]),
    (Aspect::Cost, &["cost", "provide", "less", "energy"]),
    (Aspect::Retreat, &["retreat", "provide"]),
    (
        Aspect::Attacks,
        &[
            "can use",
            "may use",
            "can also use",
            "can attack",
            "may attack",
            "twice",
            "again",
            "as its own",
        ],
    ),
    (Aspect::Abilities, &["abilities", "any ability", "poké-powers", "poké-bod", "any poké-power"]),
    (Aspect::Effects, &["prevent", "can't be", "instead", "effect", "whenever", "would"]),
    (Aspect::Reactions, &["when", "instead", "would", "is damaged", "knocked out", "each time"]),
    (Aspect::Bench, &["have up to", "have more than", "bench holds"]),
    (Aspect::Evolution, &["evolv", "level"]),
    (Aspect::Prizes, &["prize"]),
    (Aspect::Tools, &["tool"]),
];

/// A text that is played or used goes on acting only if it has one of these.
const LASTING: [&str; 6] =
    ["next turn", "this turn", "until", "rest of", "as long as", "for the turn"];

impl Unread {
    /// `stands` says that the text can act by being in play.
    pub(crate) fn new(text: &str, at: String, stands: bool) -> Self {
        let text = text.to_lowercase().replace('’', "'");
        let has_any = |words: &[&str]| words.iter().any(|word| text.contains(word));
        let is_used = has_any(&["during your turn", "during each player's turn"])
            && has_any(&["once during", "as often as"]);
        let acts = stands && !is_used || has_any(&LASTING);
        let aspects = WORDS.iter().filter(|(_, words)| has_any(words));
        Self { at, aspects: aspects.map(|&(aspect, _)| aspect).collect(), lasts: acts }
    }

    pub fn may_alter(&self, aspect: Aspect) -> bool {
        self.lasts && self.mentions(aspect)
    }

    /// Whether its own play may touch this, even if nothing of it lasts.
    pub fn mentions(&self, aspect: Aspect) -> bool {
        self.aspects.contains(&aspect)
    }
}
