//! What follows "if", "as long as" and "only if".

use super::holdings::{card_somewhere, compared_players, possession};
use super::nouns::noun;
use super::prelude::*;
use super::qualities::{deed, one_among, quality, retreat_bound};
use super::selectors::{holder_kind, possessor, subject, this_card};

pub fn condition(i: &mut Input) -> Parsed<Test> {
    i.read(separated(1..=4, single, "[,] and [if|only]")).map(every)
}

fn single(i: &mut Input) -> Parsed<Test> {
    i.first(&[
        coins,
        outcome,
        turn,
        stadium,
        played,
        compared_players,
        possession,
        knock_out,
        compared_pokemon,
        pokemon_number,
        attached_to,
        card_somewhere,
        remembered,
        pokemon_is,
        card_is,
    ])
}

fn side_of_coin(i: &mut Input) -> Parsed<Amount> {
    i.pick(&[("heads", Amount::Heads), ("tails", Amount::Tails)])
}

pub fn coins(i: &mut Input) -> Parsed<Test> {
    let ordinals =
        [("the first (coin|flip) is", 0), ("the second coin is", 1), ("the third coin is", 2)];
    if let Ok(index) = i.pick(&ordinals) {
        let is_heads = Test::CoinIsHeads(index);
        return i.pick(&[("heads", is_heads.clone()), ("tails", unless(is_heads))]);
    }
    let (comparison, number) = if i.takes("(both|all) [of them] is") {
        (Comparison::AtLeast, required(i.scope.coins)?)
    } else if i.takes("(either|any) of them is") {
        (Comparison::AtLeast, 1)
    } else if let Some(bound) =
        i.maybe(alt((terminated(bound, "of them is"), preceded("you get", bound))))
    {
        bound
    } else {
        ensure(i.scope.coins == Some(1)).map(|()| (Comparison::AtLeast, 1))?
    };
    Ok(Test::Compare(side_of_coin(i)?, comparison, fixed(number)))
}

/// "If you do", and the longer ways to say it.
fn outcome(i: &mut Input) -> Parsed<Test> {
    if let Some(who) = i.maybe(terminated(subject, "(is knocked out|was evolved) in this way")) {
        return ensure(i.scope.pokemon.map(|it| i.resolve(it)) == Some(who)).map(|()| Test::Did);
    }
    if let Some(kind) = i.maybe(delimited("you moved a", noun, "to your bench in this way")) {
        ensure(i.scope.switched == Some(Owner::You))?;
        return holds(i, Pokemon::SwitchedOut, kind.in_play()?);
    }
    if i.takes(
        "you did any damage with this attack|this attack does any damage to the defending pokémon \
         { after applying weakness and resistance }",
    ) {
        return Ok(at_least(Amount::DamageDone, 1));
    }
    // This is asked of each Pokémon in turn.
    if i.takes("you attached energy to your active pokémon in this way") {
        i.scope.links.pokemon.refer();
        i.scope.pokemon = Some(Meant::That(Owner::You));
        return Ok(Test::And(vec![Test::Did, Test::Every(Pokemon::That, Filter::Active)]));
    }
    i.say("you|they|your opponent|(a|that|the|either) player")?;
    if i.sees("(do|don't|can't) ,|do and") {
        return i.pick(&[("do", Test::Did), ("don't|can't", unless(Test::Did))]);
    }
    if let Some(needed) = i.maybe(preceded("can't (discard|put)", (how_many, noun))) {
        i.takes("from your hand|in this way");
        return Ok(Test::Compare(Amount::Done, Comparison::Less, fixed(needed.0)));
    }
    if i.takes("can't discard (any|cards)") {
        return Ok(unless(Test::Did));
    }
    if let Some((number, _)) =
        i.maybe(delimited("put", (number, "card"), "on the bottom of your deck in this way"))
    {
        return Ok(at_least(Amount::Done, number));
    }
    let deeds = "attached [any] energy [to a pokémon]|drew any cards|healed any damage|\
        (placed|put) any damage counters|shuffled any cards into your deck|\
        put (any|a) card on the bottom of (your opponent 's|your|their) deck|\
        put (a|any) pokémon onto (your|their) bench|switched a pokémon";
    if i.maybe((deeds, "in this way")).is_some() {
        return Ok(Test::Did);
    }
    let (comparison, number) = i.read(preceded("discarded|discard", bound))?;
    ensure(matches!(i.scope.cards, Some((CardsMeant::Moved, _))))?;
    let kind = noun(i)?;
    i.takes("in this way");
    Ok(Test::Compare(Amount::Moved(kind.filter), comparison, fixed(number)))
}

fn turn(i: &mut Input) -> Parsed<Test> {
    i.pick(&[
        ("you go first", Test::YouWentFirst),
        ("you go second", unless(Test::YouWentFirst)),
        ("(it is|during) your first turn", Test::YourFirstTurn),
    ])
}

fn stadium(i: &mut Input) -> Parsed<Test> {
    let any = |owner| Test::Stadium(owner, Filter::Any);
    let test = if let Some(owner) =
        i.maybe(terminated(player, "have (a|any) stadium [card] in play"))
    {
        any(owner)
    } else if i.takes("there is no stadium [card] in play") {
        unless(any(Owner::Both))
    } else if i.takes("there is (a|any) stadium [card] in play|(a|any) stadium [card] is in play") {
        any(Owner::Both)
    } else {
        // The name may be a Stadium's or a Pokémon's.
        ensure(own_name(&mut { *i }).is_err())?;
        let named = Filter::Named(i.read(terminated(name, "is in play"))?);
        let pokemon = at_least(Amount::Pokemon(Pokemon::all(Owner::Both, named.clone())), 1);
        return Ok(Test::Or(vec![Test::Stadium(Owner::Both, named), pokemon]));
    };
    i.mention_cards(CardsMeant::Stadium, Owner::Both);
    Ok(test)
}

fn played(i: &mut Input) -> Parsed<Test> {
    let who = player(i)?;
    if i.takes("attached|attach") {
        let (card, to) = i.read((delimited("a", noun, "from your hand to"), subject))?;
        let did = Filter::Did(Box::new(Deed::Attached(card.filter)), past_turn(i)?);
        return Ok(Test::Any(to, did));
    }
    let did = i.pick(&[("played", true), ("didn't play", false)])?;
    let test = if i.maybe(super::selectors::this_pokemon).is_some() {
        i.say("from your hand")?;
        this_is(Filter::Did(Box::new(Deed::Played), past_turn(i)?))
    } else {
        let card = i.read(delimited("[a|any]", noun, "from (your|their) hand"))?;
        at_least(Amount::Times(who, card.filter, Deed::Played, past_turn(i)?), 1)
    };
    Ok(if did { test } else { unless(test) })
}

fn knock_out(i: &mut Input) -> Parsed<Test> {
    i.say("([1 of] your opponent 's|the defending) pokémon (is|would be) knocked out by [damage from] this attack")?;
    Ok(Test::KnocksOut)
}

fn measure(i: &mut Input) -> Parsed<Stat> {
    if i.takes("remaining hp") {
        return Ok(Stat::RemainingHp);
    }
    i.read(terminated(noun, "attached [to (it|them)]"))?.attached()
}

fn compared_pokemon(i: &mut Input) -> Parsed<Test> {
    let one = subject(i)?;
    let (comparison, stat, other) = if let Some(other) = i.maybe(preceded("and", subject)) {
        (Comparison::Exactly, i.read(preceded("have the same amount of", measure))?, other)
    } else {
        let comparison = i.pick(&[
            ("have more", Comparison::More),
            ("have (less|fewer)", Comparison::Less),
            ("have the same", Comparison::Exactly),
        ])?;
        (comparison, measure(i)?, i.read(preceded("than|as", subject))?)
    };
    Ok(Test::Compare(Amount::Stat(stat.clone(), one), comparison, Amount::Stat(stat, other)))
}

/// "Its remaining HP is 30 or less".
fn pokemon_number(i: &mut Input) -> Parsed<Test> {
    let (of, measured) = if let Some(of) = i.maybe(preceded("the retreat cost of", subject)) {
        (of, Stat::RetreatCost)
    } else {
        (
            possessor(i)?,
            i.pick(&[("remaining hp", Stat::RemainingHp), ("retreat cost", Stat::RetreatCost)])?,
        )
    };
    let (comparison, number) = i.read(preceded("is", retreat_bound))?;
    holds(i, of, stat(measured, comparison, number))
}

fn holds(i: &mut Input, mut of: Pokemon, filter: Filter) -> Parsed<Test> {
    ensure(!matches!(of, Pokemon::Chosen(..)))?;
    let filter = all_of(holder_kind(&mut of).into_iter().chain([filter]));
    i.mention(&of);
    Ok(if of == Pokemon::That { Test::Every(of, filter) } else { Test::Any(of, filter) })
}

fn attached_to(i: &mut Input) -> Parsed<Test> {
    i.read((this_card, "is attached to"))?;
    let filter = if i.takes("1 of your pokémon") {
        Filter::Any
    } else if i.takes("anything other than a") {
        not(noun(i)?.in_play()?)
    } else {
        i.read(preceded("a", noun))?.in_play()?
    };
    i.mention_cards(CardsMeant::ThisCard, Owner::You);
    holds(i, Pokemon::This, filter)
}

/// These Pokémon may have left play since.
fn remembered(i: &mut Input) -> Parsed<Test> {
    ensure(i.sees("any|1 of"))?;
    let Pokemon::All(owner, filter) = one_among(i)? else { return refuse() };
    let (deed, when) = (deed(i)?, past_turn(i)?);
    Ok(at_least(Amount::Times(owner, *filter, deed, when), 1))
}

fn pokemon_is(i: &mut Input) -> Parsed<Test> {
    let (is_every, is_none) = (i.sees("all|each"), i.takes("none of"));
    let of = one_among(i)?;
    let filter = all_of(list_without(i, Joined::Or, quality)?);
    i.takes("before this attack does damage");
    if is_every {
        Ok(Test::Every(of, filter))
    } else if is_none {
        Ok(unless(Test::Any(of, filter)))
    } else {
        holds(i, of, filter)
    }
}

/// "If that card is a Supporter card".
fn card_is(i: &mut Input) -> Parsed<Test> {
    i.say("that card|it")?;
    let is_so = i.pick(&[("isn't|is not", false), ("is", true)])?;
    let kind = i.read(preceded("a", noun))?.filter;
    let count = |filter| match i.scope.cards {
        Some((CardsMeant::Moved, _)) => Ok(at_least(Amount::Moved(filter), 1)),
        Some((CardsMeant::Seen, _)) => Ok(at_least(Amount::Seen(filter), 1)),
        _ => refuse(),
    };
    count(if is_so { kind } else { not(kind) })
}
