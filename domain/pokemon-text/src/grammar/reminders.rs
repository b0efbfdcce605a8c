//! The brackets that only repeat a rule of the game. Any other bracket must be parsed.

use super::pattern::matched;
use super::tokens::Token;

const REMINDERS: &[&str] = &[
    "don't apply weakness (and|or) resistance (for|to) benched pokémon",
    "(before|after) your attack",
    "pokémon (ex|v) , pokémon (v|gx) , etc. have rule boxes",
    "[existing effects are not removed .] damage is not an effect",
    "existing effects are not removed",
    "discard all (attached cards|cards attached to (that|this) pokémon)",
    "your opponent chooses the new active pokémon",
    "you still (need the necessary energy to use (each|this|that) attack|have to pay for that attack 's energy cost)",
    "you must still do anything else (in order to use|required for) that attack",
    "even if (it|this [_ 's] pokémon|that pokémon|your _|_) is knocked out",
    "after applying effects to the [the] retreat cost",
    "this includes [new] pokémon that come into play [during this turn or during your opponent 's next turn|this turn|during that turn]",
    "this includes newly poisoned pokémon",
    "apply weakness as ×2",
    "if you don't reveal a _ , put this card in the discard pile",
    "remove any special conditions affecting (those|that|this) pokémon",
    "this counts as (evolving|leveling up) (that pokémon|those pokémon|_)",
    "this doesn't count as a knocked out pokémon",
    "_ counts as a trainer card as well , but if _ is knocked out , this counts as a knocked out pokémon",
    "doesn't count as a basic energy card",
    "the amount of weakness doesn't change",
    "the energy can be of any type",
    "you must discard at least 1 card",
    "remove (1 damage counter|all) if ((that|a) pokémon has only 1|there is only 1|there are less than #)",
    "all if there (is only 1|are less than #)",
    "if (you|a player) have # or fewer cards in (your|their) hand , (you|they) do not discard",
    "ignore this effect if you don't have any benched pokémon",
    "this pokémon can't evolve during your first turn or the turn you play it",
    "you (choose a new active pokémon|draw your card) first",
    "has no effect other than providing energy",
    "damage from attacks is still taken",
    "your opponent (puts a basic pokémon onto their bench|draws [their cards]) first",
];

pub fn without(mut tokens: Vec<Token>) -> Vec<Token> {
    let mut from = 0;
    while let Some(open) = (from..tokens.len()).find(|&at| tokens[at].printed == "(") {
        let Some(close) = (open..tokens.len()).find(|&at| tokens[at].printed == ")") else { break };
        let inside = match &tokens[open + 1..close] {
            [words @ .., stop] if stop.word == "." => words,
            words => words,
        };
        if REMINDERS.iter().any(|it| matched(it, inside, &mut 0) == Some(inside.len())) {
            tokens.drain(open..=close);
        } else {
            from = close;
        }
    }
    tokens
}
