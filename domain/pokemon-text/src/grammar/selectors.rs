//! Which Pokémon in play a phrase means.

use super::amounts::amount;
use super::nouns::{noun, other, plain};
use super::prelude::*;
use super::qualities::{exception, relative_clause};

const BOTH_SIDES: &str = "{ [both|either] yours (and|or) your opponent 's }";

pub fn pokemon(i: &mut Input) -> Parsed<Pokemon> {
    i.first(&[this_pokemon, holder, by_role, pronoun, chosen, all])
}

/// A Pokémon that a step acts on, and so what "it" means afterward.
pub fn target(i: &mut Input) -> Parsed<Pokemon> {
    let target = pokemon(i)?;
    i.mention(&target);
    Ok(target)
}

/// Pokémon that nobody chooses, as a rule or a condition needs them.
pub fn subject(i: &mut Input) -> Parsed<Pokemon> {
    let subject = pokemon(i)?;
    ensure(!matches!(subject, Pokemon::Chosen(..))).map(|()| subject)
}

/// Where something is moved to. "Other" then means other than where it comes from.
pub fn receiver(i: &mut Input, from: &Pokemon) -> Parsed<Pokemon> {
    let side = i.turned(i.side_of(from));
    let before = i.scope.other_than;
    i.scope.other_than = match from {
        Pokemon::This => Meant::This,
        Pokemon::All(_, filter) if **filter == Filter::Active => Meant::Active(side),
        Pokemon::All(..) => Meant::AnyOf(side),
        _ => Meant::That(side),
    };
    let to = target(i)?;
    i.scope.other_than = before;
    i.takes("in any way (you|they) like");
    // No node says which of several Pokémon got something.
    if matches!(&to, Pokemon::All(_, filter) if !implies(filter, &Filter::Active)) {
        i.scope.pokemon = None;
    }
    Ok(to)
}

pub fn this_pokemon(i: &mut Input) -> Parsed<Pokemon> {
    ensure(i.scope.has_this)?;
    // A Fossil calls itself "this card", but on a Tool those words are not its Pokémon.
    let is_pokemon = i.text.kind != TextKind::Attached;
    if !(i.takes("this pokémon") || i.text.kind == TextKind::Trainer && i.takes("this card")) {
        i.takes("this");
        ensure(is_pokemon)?;
        own_name(i)?;
    }
    Ok(Pokemon::This)
}

pub fn this_card(i: &mut Input) -> Parsed<()> {
    if i.takes("this card") {
        return Ok(());
    }
    ensure(!matches!(i.text.kind, TextKind::Attack { .. } | TextKind::Ability))?;
    i.takes("this");
    own_name(i)
}

/// "The Basic Pokémon this card is attached to".
fn holder(i: &mut Input) -> Parsed<Pokemon> {
    let kind = i.read(delimited("the", plain, ("[that]", this_card, "is attached to")))?;
    ensure(i.scope.has_this)?;
    Ok(match kind.in_play()? {
        Filter::Any => Pokemon::This,
        kind => Pokemon::all(Owner::You, all_of([Filter::Among(Pokemon::This), kind])),
    })
}

/// Turns the Pokémon that a card is attached to into `This`, and gives the kind that it must be.
pub fn holder_kind(on: &mut Pokemon) -> Option<Filter> {
    let Pokemon::All(_, filter) = on else { return None };
    let Filter::And(all) = &**filter else { return None };
    let [Filter::Among(Pokemon::This), kind @ ..] = &all[..] else { return None };
    let kind = all_of(kind.to_vec());
    *on = Pokemon::This;
    Some(kind)
}

fn by_role(i: &mut Input) -> Parsed<Pokemon> {
    let defending = Pokemon::active(i.turned(Owner::Opponent));
    if i.takes("the new active pokémon") {
        // Whose it is follows from the switch.
        let owner = required(i.scope.switched)?;
        i.scope.links.pokemon.refer();
        return Ok(Pokemon::active(i.turned(owner)));
    }
    if i.takes("(the|their) new (defending|active) pokémon") {
        i.scope.links.pokemon.refer();
        return Ok(defending);
    }
    i.pick(&[
        ("[1 of] (the|their) defending pokémon", defending),
        ("the attacking pokémon", Pokemon::Attacking),
        ("both active pokémon", Pokemon::active(Owner::Both)),
        ("the pokémon you moved to your bench", Pokemon::SwitchedOut),
    ])
}

fn pronoun(i: &mut Input) -> Parsed<Pokemon> {
    let meant = required(i.scope.pokemon)?;
    if !i.takes("it|itself|[each of] them") {
        let phrases = "[each of] (that|those|the chosen) pokémon|the new benched pokémon|\
            the pokémon [you chose|you evolved in this way]";
        ensure(i.takes(phrases) || i.maybe(("that", name)).is_some())?;
        // A Pokémon never says "that Pokémon" of itself.
        ensure(meant != Meant::This || i.text.kind == TextKind::Attached)?;
    }
    ensure(meant != Meant::This || i.scope.has_this)?;
    i.scope.links.pokemon.refer();
    Ok(i.resolve(meant))
}

fn chosen(i: &mut Input) -> Parsed<Pokemon> {
    if i.takes("another of") {
        let (owner, filter) = group(i)?;
        return Ok(Pokemon::chosen(Count::ONE, required(owner)?, all_of([filter, other(i)?])));
    }
    if i.takes("a number of") {
        let ((owner, filter), most) = (group(i)?, i.read(preceded("up to", amount))?);
        return Ok(Pokemon::chosen(Count::UpTo(most), required(owner)?, filter));
    }
    let is_any = i.sees("any");
    let count = if i.takes("up to") {
        Count::UpTo(fixed(number(i)?))
    } else if i.takes("any number") {
        Count::AnyNumber
    } else {
        i.takes("each of|any");
        Count::Exactly(fixed(how_many(i)?))
    };
    i.takes("of");
    let (mut owner, filter) = group(i)?;
    owner = owner.or((is_any && filter == Filter::Benched).then_some(Owner::Both));
    // "1 of your Active Pokémon" is from the days of two-on-two games.
    if filter == Filter::Active && count == Count::ONE && owner != Some(Owner::Both) {
        return Ok(Pokemon::active(required(owner)?));
    }
    Ok(Pokemon::chosen(count, required(owner)?, filter))
}

fn all(i: &mut Input) -> Parsed<Pokemon> {
    let is_quantified = !i.sees("each player") && i.takes("(each|all|any) [of]");
    let is_name = name(&mut { *i }).is_ok();
    let is_both = i.sees("both active") && i.takes("both");
    let (owner, filter) = group(i)?;
    // What is forbidden to Pokémon of no side is forbidden to all.
    let is_general = is_quantified || is_both || i.sees("can't");
    ensure(owner.is_some() || is_general && !is_name || i.is_stadium())?;
    // A Stadium's triggers count for each player in turn.
    let everyone = if i.is_stadium() && i.scope.is_triggered { Owner::You } else { Owner::Both };
    Ok(Pokemon::all(owner.filter(|&it| it != Owner::Both).unwrap_or(everyone), filter))
}

/// "Your Benched Pokémon that have an Ability". It has no owner if the text gives none.
pub fn group(i: &mut Input) -> Parsed<(Option<Owner>, Filter)> {
    let mut owner = i.maybe(whose);
    let is_other = i.sees("other|benched other");
    let mut filter = noun(i)?.in_play()?;
    ensure(!is_other || i.scope.other_than != Meant::This || owner != Some(Owner::Opponent))?;
    loop {
        let mut side = None;
        if i.takes(BOTH_SIDES) {
            side = Some(Owner::Both);
        } else if let Some(player) = i.maybe(terminated(player, "have in play")) {
            side = Some(player);
        } else if let Some(player) = i.maybe(delimited("on", whose, "bench")) {
            side = Some(player);
            narrow(&mut filter, Filter::Benched);
        } else if let Some(clause) = i.maybe(alt((relative_clause, aside))) {
            narrow(&mut filter, clause);
        } else if !i.takes("in play") {
            return Ok((owner, filter));
        }
        ensure(side.is_none() || owner.is_none() || side == owner)?;
        owner = owner.or(side);
    }
}

/// ", except any A,". The closing comma belongs to it only before the subject's verb.
pub fn aside(i: &mut Input) -> Parsed<Filter> {
    let filter = i.read(preceded(",", exception))?;
    if i.sees(", (do|have|take|get|can't|with)") {
        i.takes(",");
    }
    Ok(filter)
}

/// "Its", or a Pokémon with "'s".
pub fn possessor(i: &mut Input) -> Parsed<Pokemon> {
    if i.takes("its") {
        i.scope.links.pokemon.refer();
        return required(i.scope.pokemon).map(|it| i.resolve(it));
    }
    i.read(terminated(pokemon, "'s"))
}
