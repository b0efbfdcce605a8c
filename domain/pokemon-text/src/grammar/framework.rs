//! Sentences that say how a card is played, or that spell out what another rule already implies.

use super::nouns::{noun, plain};
use super::prelude::*;
use super::selectors::{this_card, this_pokemon};
use super::sentences::{Said, Timing};

/// These add nothing to the node that the sentence before them makes.
const IMPLIED: &[&str] = &[
    "if (a player|they) have # or more benched pokémon , they discard benched pokémon until they have # pokémon on the bench",
    "if a player no longer has any _ in play , that player discards pokémon from their bench until they have 5",
    "when this card leaves play , both players discard pokémon from their bench until they have 5 , and the player who played this card discards first",
    "(the player who played this card|your opponent) discards first",
    "if more than one effect changes the number of benched pokémon allowed , use the smaller number",
    "if the first attack knocks out your opponent 's active pokémon , you may attack again after your opponent chooses a new active pokémon",
    "if it loses this ability , discard pokémon tools from it until only 1 remains",
    "_ performs that attack",
    "your opponent does this first",
    "doesn't count as a basic energy card",
    "you can use this card on a pokémon you put down when you were setting up to play or on a pokémon that was put into play this turn",
    "if this ability goes away , discard pokémon tools from those pokémon until only 1 remains on each",
];

pub fn framework(i: &mut Input) -> Parsed<Vec<Said>> {
    if IMPLIED.iter().any(|it| i.takes(it)) {
        return Ok(Vec::new());
    }
    // An attached card always goes with a Pokémon that is Knocked Out.
    if i.text.kind == TextKind::Attached
        && i.takes("if that pokémon is knocked out , discard this card")
    {
        return Ok(Vec::new());
    }
    if let Some(pile) = i.scope.exchanged
        && i.maybe(|i: &mut Input| after_exchange(i, pile)).is_some()
    {
        let is_shuffled = i.text.sentence().starts_with("Shuffle");
        let shuffle = is_shuffled.then_some(Step::Shuffle(Owner::You, Pile::Deck));
        return Ok(vec![Said::Steps(Timing::InOrder, shuffle.into_iter().collect())]);
    }
    let changes = i.first(&[as_pokemon, attaches, levels_up, starts])?;
    Ok(vec![Said::Rules(changes.into_iter().map(|it| Rule::new(Pokemon::This, it)).collect())])
}

fn as_pokemon(i: &mut Input) -> Parsed<Vec<Change>> {
    i.read(("play", this_card, "as if it were a"))?;
    let hp = i.maybe(terminated(number, "hp"));
    i.say("(basic colorless|colorless basic) pokémon")?;
    i.scope.has_this = true;
    Ok(vec![Change::AsPrinted(Framework::PlaysAsPokemon(hp))])
}

fn attaches(i: &mut Input) -> Parsed<Vec<Change>> {
    ensure(i.text.kind == TextKind::Attached)?;
    if let Some(kind) = i.maybe(preceded((this_card, "can only be attached to a"), noun)) {
        return Ok(vec![Change::AttachesOnlyTo(kind.in_play()?)]);
    }
    let kind = i.read(preceded(("attach", this_card, "to 1 of your"), plain))?.in_play()?;
    i.takes("in play|that doesn't already have a pokémon tool attached to it");
    i.mention(&Pokemon::This);
    let only = (kind != Filter::Any).then_some(Change::AttachesOnlyTo(kind));
    Ok([Change::AsPrinted(Framework::Attaches)].into_iter().chain(only).collect())
}

fn levels_up(i: &mut Input) -> Parsed<Vec<Change>> {
    if i.maybe(("put this card onto your active", name)).is_none() {
        i.read((name, "can use any attack , poké-power , or poké-body from its previous level"))?;
        return Ok(Vec::new());
    }
    Ok(vec![Change::AsPrinted(Framework::LevelsUp)])
}

fn starts(i: &mut Input) -> Parsed<Vec<Change>> {
    i.read((
        "if",
        this_pokemon,
        "is in your hand when you are setting up to play , you may put it face down",
    ))?;
    i.say("as your active pokémon|in the active spot").map(|()| vec![Change::Starts])
}

/// What stays on a Pokémon whose card is exchanged, and where its old card goes.
fn after_exchange(i: &mut Input, old: Pile) -> Parsed<()> {
    const STAYS: &str = "any (attached cards|cards attached to _) , damage counters , special conditions , \
 (turns in play , and any other effects remain|and effects on it are now) on the new pokémon";
    if i.takes(STAYS) {
        return Ok(());
    }
    ensure(old == Pile::Deck)?;
    i.say("[if you (do|switched a pokémon in this way) ,] (put|shuffle) (this card|_) ([back] into|on top of) your deck")
}
