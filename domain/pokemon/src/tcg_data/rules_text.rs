//! The few things that are read from a card's rules text, because no field of the data gives them.

use std::sync::LazyLock;

use regex::Regex;

use crate::facts::{Kind, Turn};

/// The rules that are printed on every card of a kind, and the deck limits. Other facts hold them.
static STANDARD_RULES: LazyLock<Regex> = LazyLock::new(|| {
    let rules = [
        r"You may play (any number of|as many) Item cards[^.]*\.",
        r"You may play only 1 (Supporter|Stadium) card during your turn[^.]*\.",
        r"Put it (next to|into) the Active Spot, and discard it if another Stadium[^.]*\.",
        r"A Stadium with the same name can.t be played\.",
        r"You may attach any number of Pokémon Tools to your Pokémon during your turn\.",
        r"You may attach only 1 Pokémon Tool to each Pokémon, and it stays attached\.",
        r"Attach a Pokémon Tool to 1 of your Pokémon that doesn.t already have a Pokémon Tool[^.]*\.",
        r"You can play only (one|1) Supporter card each turn\.",
        r"When you play this card, put it next to your Active Pokémon\.",
        r"When your turn ends, discard this card\.",
        r"This (Stadium|card) stays in play when you play it\.",
        r"Discard (it|this card) if another Stadium (card )?comes into play\.",
        r"If (another card|a Stadium) with the same name is in play, you can.t play this card\.",
        r"([\w -]+ [Rr]ule: )?When (your |an? )?[\w -]+ (is|has been) Knocked Out, your opponent takes \d Prize cards\.",
        r"(ACE SPEC: |[\w ]+ Rule: )?You can.t have more than 1 [^.]+ in your deck\.",
        r"You may have as many of this card in your deck as you like\.",
        r"\(This card cannot be used at official tournaments\.\)",
        r"^Tera: ",
    ];
    Regex::new(&format!("(?m){}", rules.join("|"))).expect("the patterns are valid")
});

/// A text without the tags with which some data sets its reminders in italics.
pub(super) fn plain(text: &str) -> String {
    text.replace("<i>", "").replace("</i>", "").trim().to_owned()
}

/// What is left of a card's rules without the standard ones. A Trainer or Special Energy that has
/// no rules at all comes from a source that does not give them, so its text is unknown.
pub(crate) fn own_text(rules: Option<&[String]>, kind: Kind) -> Option<String> {
    let rules = plain(&rules?.join("\n"));
    let own = STANDARD_RULES.replace_all(&rules, "");
    let own = own.split_whitespace().collect::<Vec<_>>().join(" ");
    (!own.is_empty() && kind != Kind::BasicEnergy).then_some(own)
}

/// The sentences of a card's rules, in lower case and with "this card" for its own name.
pub(super) struct RulesText(Vec<String>);

impl RulesText {
    pub fn new(name: &str, rules: &[String]) -> Self {
        let text = rules.join(" ").replace(name.trim(), "this card").replace('’', "'");
        // A reminder in brackets has its full stop before the closing bracket.
        let sentences = text.split('.').map(|sentence| sentence.trim_start_matches(')').trim());
        Self(sentences.map(str::to_lowercase).collect())
    }

    /// The HP in "Play this card as if it were a 60-HP Basic Pokémon".
    pub fn hp_as_pokemon(&self) -> Option<u16> {
        self.0.iter().find_map(|sentence| {
            let (hp, _) =
                sentence.strip_prefix("play this card as if it were a")?.split_once("hp")?;
            hp.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok()
        })
    }

    /// Whether it plays as a Pokémon, and nothing in its text protects it from Special Conditions.
    pub fn takes_conditions(&self) -> bool {
        let says = |words| self.0.iter().any(|sentence| sentence.contains(words));
        says("as if it were") && !says("special condition") && !says("can't be asleep")
    }

    pub fn attaches(&self) -> bool {
        self.0.iter().any(|sentence| sentence.starts_with("attach this card to"))
    }

    /// Only whole sentences count, because a longer one puts a condition on the discard.
    pub fn discarded_after(&self) -> Option<Turn> {
        self.0.iter().find_map(|sentence| match sentence.as_str() {
            "at the end of your turn, discard this card"
            | "discard this card at the end of your turn"
            | "if this card is attached to 1 of your pokémon, discard it at the end of your turn" => {
                Some(Turn::OwnTurn)
            }
            "at the end of your opponent's next turn, discard this card"
            | "at the end of your opponent's turn after you played this card, discard this card" => {
                Some(Turn::OpponentsTurn)
            }
            _ => None,
        })
    }
}
