//! The few things that are read from a card's rules text, because no field of the data gives them.

use crate::facts::Turn;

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
