//! The parts of a text that need no node, because they repeat a rule of the game or the text.
//!
//! These lists are kept apart from the grammar's, so that a test fails when it skips anything new.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::regex;

/// How the brackets with reminders begin.
const REMINDERS: &[&str] = &[
    "don.t apply weakness",
    "(before|after) your attack",
    "[^()]* have rule boxes",
    "existing effects are not removed",
    "damage is not an effect",
    "discard all (attached cards|cards attached)",
    "your opponent chooses the new active",
    "you (must )?still ",
    "even if [^()]* is knocked out",
    "after applying effects to",
    "this includes ",
    "this (counts|doesn.t count) as",
    "[^()]* counts as a trainer card as well",
    "doesn.t count as a basic energy",
    "the amount of weakness doesn.t change",
    "apply weakness as ×2",
    "if you don.t reveal [^()]* in the discard pile",
    "remove any special conditions affecting",
    "the energy can be of any type",
    "you must discard at least 1",
    "(remove [^()]*|all) if ",
    "if [^()]* or fewer cards in [^()]* not discard",
    "ignore this effect if you don.t have any benched",
    "this pokémon can.t evolve during your first turn",
    "(you|your opponent) (choose|draw|put)[^()]* first",
];

const REPEATS: &[&str] = &[
    "</?i>",
    // Rules of the game.
    r"(\S+ ){1,3}LV\.X can use any attack, poké-power, or poké-body from its previous level",
    "that doesn.t already have a pokémon tool attached to it",
    "if that pokémon is knocked out, discard this card",
    r"\w+ copies that attack except for its energy cost|\w+ performs that attack",
    ", and don.t apply weakness and resistance to this damage",
    "if the first attack knocks out [^.]* you may attack again [^.]*",
    "if it loses this ability, discard pokémon tools from it until only 1 remains",
    "(if|when) [^.]* discards? (benched pokémon|pokémon from their bench) until [^.]*",
    "if more than one effect changes the number of benched pokémon allowed, [^.]*",
    // No program says who of two players acts first.
    "(your opponent|the player who played this card) (discards|does this) first",
    // What the text or the attack's printed damage has already said.
    "instead of [0-9]+0",
    "other [0-9]+ cards",
    "you can.t (discard|put) [0-9]+",
    "if you put [^.,]* deck in this way",
    "more than 1 [^.]* (ability|poké-power|poké-body) (each turn|between turns|at a time)",
];

/// Sentences that change a part of the program which quotes the sentence beside them.
pub static AMENDS: LazyLock<Regex> = LazyLock::new(|| {
    let sentences = [
        "doesn't stack|can't (be applied|apply|use|add|reduce|put) more than",
        "damage counters (on that Pokémon )?instead of 1",
        "^Ignore this effect if|^Count the number of|you may use this Ability.$",
        r"^\(If .* you can't (use|play) this card|^You can't use this Ability on",
        "^If .*(that attack (does nothing|doesn't happen)|is not Knocked Out)",
    ];
    regex(&sentences.join("|"))
});

/// The text with spaces in place of what it repeats, so that all else keeps its position.
pub fn blanked(text: &str) -> String {
    static REPEATED: LazyLock<Regex> = LazyLock::new(|| {
        regex(&format!(r"(?i)\(({})[^()]*\)|{}", REMINDERS.join("|"), REPEATS.join("|")))
    });
    REPEATED.replace_all(text, |found: &Captures| " ".repeat(found[0].len())).into_owned()
}

/// The sentences that say something new.
pub fn sentences(text: &str) -> Vec<&str> {
    static SENTENCE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"((?-u:\b)(LV|Mr|Jr|Lt|etc)\.|\([^()]*[^.]\)|[^.])+(\.\)?|$)"));
    let blanked = blanked(text);
    let all = SENTENCE.find_iter(text);
    all.filter(|it| blanked[it.range()].contains(char::is_alphabetic))
        .map(|it| it.as_str().trim())
        .collect()
}
