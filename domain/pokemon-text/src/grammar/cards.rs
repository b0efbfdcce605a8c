//! Which cards a phrase means, where they are, and where they go.

use super::amounts::amount;
use super::nouns::{Class, Noun, described, either, noun};
use super::prelude::*;
use super::qualities::relative_clause;
use super::selectors::{pokemon, this_card};

/// Cards to take. With `each`, so many are taken from each of those Pokémon.
pub struct Taken {
    pub cards: Cards,
    pub each: Option<Pokemon>,
}

pub fn taken(i: &mut Input) -> Parsed<Taken> {
    let mut taken = one_lot(i)?;
    // A count is worked out where it is used, so no card may move between the two.
    ensure(i.scope.counted.is_none())?;
    if let Some(second) = i.maybe(preceded(", or", one_lot))
        && !required(i.scope.is_first)?
    {
        taken = second;
    }
    Ok(taken)
}

fn one_lot(i: &mut Input) -> Parsed<Taken> {
    if let Ok(cards) = i.first(&[deck_end, whole_hand, stadium, referred]) {
        return Ok(Taken { cards, each: None });
    }
    if let Some(cards) = i.maybe(all_attached) {
        return Ok(Taken { cards, each: None });
    }
    let mut cards = wanted(i)?;
    let each = source(i, &mut cards)?;
    if i.takes("as you like") {
        ensure(matches!(cards.wanted[..], [(Count::AnyNumber, _)]))?;
    }
    if let [(count @ Count::All, _)] = &mut cards.wanted[..]
        && let Some(most) = i.maybe(preceded("up to", amount))
    {
        *count = Count::UpTo(most);
    }
    cards.random |= i.takes("without looking");
    Ok(Taken { cards, each })
}

fn deck_end(i: &mut Input) -> Parsed<Cards> {
    let end = |i: &mut Input| i.pick(&[("the top", true), ("the bottom", false)]);
    let (is_top, count) = match end(i) {
        Ok(is_top) => {
            let number = i.read(terminated(winnow::combinator::opt(number), "card"))?;
            (is_top, Count::Exactly(fixed(number.unwrap_or(1))))
        }
        Err(_) => {
            let count = i.read(delimited("[the]", count, "card from"))?;
            (end(i)?, count)
        }
    };
    i.say("of|from|in")?;
    let owner = pile_of(i, Pile::Deck)?;
    let from = if is_top { Place::DeckTop(owner) } else { Place::DeckBottom(owner) };
    Ok(Cards::new(from, count, Filter::Any))
}

/// "All of your opponent's Special Energy cards in play".
fn all_attached(i: &mut Input) -> Parsed<Cards> {
    let (owner, kind) = i.read(delimited("all of", (whose, described), "in play"))?;
    let is_attached = |it| implies(&kind.filter, &Filter::Kind(it));
    ensure([CardKind::Tool, CardKind::SpecialEnergy].into_iter().any(is_attached))?;
    Ok(Cards::new(Place::Attached(Pokemon::all(owner, Filter::Any)), Count::All, kind.filter))
}

fn whole_hand(i: &mut Input) -> Parsed<Cards> {
    pile_of(i, Pile::Hand).map(|owner| Cards::all(Place::Pile(owner, Pile::Hand)))
}

fn stadium(i: &mut Input) -> Parsed<Cards> {
    i.say("(a|any) stadium [card] in play|that stadium [card]")?;
    Ok(Cards::all(Place::Stadium))
}

/// Cards that the text has already spoken of.
pub fn referred(i: &mut Input) -> Parsed<Cards> {
    if i.maybe(this_card).is_some() || i.scope.is_in_pile && i.takes("this pokémon") {
        return Ok(Cards::all(Place::ThisCard));
    }
    if i.takes("[the] (other [revealed|#]|remaining|revealed) card|the other") {
        let is_found = i.scope.seen.is_none() && i.scope.cards.is_some();
        return Ok(Cards::all(if is_found { Place::Found } else { i.seen()? }));
    }
    if let Some(Amount::Cards(owner, pile, filter)) = i.kept(i.scope.counted_cards)
        && i.takes("those [energy] cards|them")
    {
        // Once they have moved, "that many" is how many did.
        i.scope.counted = None;
        return Ok(Cards::new(Place::Pile(i.turned(owner), pile), Count::All, filter));
    }
    if let Some(count) = i.maybe(terminated(count, "of (them|those cards)")) {
        return Ok(Cards::new(i.cards_meant()?, count, Filter::Any));
    }
    if i.takes("it|them|(that|those|the [chosen]) card [you chose]") {
        return i.cards_meant().map(Cards::all);
    }
    let kind = i.read(preceded("that|[all of] those", noun))?;
    let from = i.cards_meant()?;
    ensure(from == Place::Found || kind.class == Class::Card)?;
    // What was found is all of that kind, but what was seen or discarded need not be.
    Ok(if from == Place::Found {
        Cards::all(from)
    } else {
        Cards::new(from, Count::All, kind.filter)
    })
}

pub fn count(i: &mut Input) -> Parsed<Count> {
    if i.takes("up to") {
        i.takes("any");
        return exact(i).map(Count::UpTo);
    }
    if i.takes("any (number|amount)|as many") {
        return Ok(Count::AnyNumber);
    }
    if i.takes("all") {
        return Ok(Count::All);
    }
    if i.sees("any card and") {
        return i.say("any").map(|()| Count::ONE);
    }
    i.takes("any");
    exact(i).map(Count::Exactly)
}

fn exact(i: &mut Input) -> Parsed<Amount> {
    if i.takes("that many") {
        // What was counted, or else what the last step did.
        return Ok(i.kept(i.scope.counted).unwrap_or(Amount::Done));
    }
    if i.takes("another") { Ok(fixed(1)) } else { how_many(i).map(fixed) }
}

/// How many of which kinds, with no place yet.
pub fn wanted(i: &mut Input) -> Parsed<Cards> {
    let mut cards = Cards::all(Place::Found);
    let mut kinds = Vec::new();
    if let Some((a, b)) =
        i.maybe((preceded("a", described), delimited(", a", described, ", or 1 of each")))
    {
        kinds.extend([(Count::UpTo(fixed(1)), a), (Count::UpTo(fixed(1)), b)]);
    } else if i.takes("a (number|amount) of") {
        let (kind, most) = i.read((noun, preceded("up to", amount)))?;
        kinds.push((Count::UpTo(most), kind));
    } else if let Some((count, kind)) = i.maybe((count, preceded("random", noun))) {
        cards.random = true;
        kinds.push((count, kind));
    } else if let Some((count, kind)) = i.maybe((count, preceded("different types of", noun))) {
        cards.different_types = true;
        kinds.push((count, kind));
    } else {
        let (all, joined) = list(i, some)?;
        kinds = all;
        if joined == Joined::Or && kinds.iter().any(|(count, _)| *count != Count::ONE) {
            ensure(kinds.len() == 2)?;
            kinds.remove(usize::from(required(i.scope.is_first)?));
        } else if joined == Joined::Or {
            kinds = vec![(Count::ONE, either(kinds.into_iter().map(|it| it.1).collect())?)];
        }
    }
    cards.different_types |= i.takes("of different types");
    if i.takes("as you like") {
        ensure(matches!(kinds[..], [(Count::AnyNumber, _)]))?;
    }
    cards.whole_cards = kinds.iter().all(|(_, kind)| kind.class != Class::Energy);
    cards.wanted = kinds.into_iter().map(|(count, kind)| (count, kind.filter)).collect();
    Ok(cards)
}

fn some(i: &mut Input) -> Parsed<(Count, Noun)> {
    let count = match i.maybe(count) {
        Some(count) => count,
        None if i.sees("any") && i.tokens.iter().take(5).any(|it| it.word == "cards") => {
            i.say("any").map(|()| Count::All)?
        }
        None if name(&mut { *i }).is_ok() => Count::ONE,
        // "Choose Energy cards from your discard pile up to ..." gives its count later.
        None => ensure(i.tokens.windows(3).any(|it| it[0].word == "up" && it[2].word == "the"))
            .map(|()| Count::All)?,
    };
    // The card that is being played is no longer in the hand, so all cards there are other ones.
    i.takes("in any combination of|of|more");
    if i.sees("[the] other card (from|in) your hand") {
        i.takes("[the] other");
    }
    Ok((count, noun(i)?))
}

fn source(i: &mut Input, cards: &mut Cards) -> Parsed<Option<Pokemon>> {
    let mut each = None;
    cards.from = if i.takes("[that] you find there|there") {
        i.seen()?
    } else if i.takes("you discarded in this way") {
        i.cards_meant().and_then(|it| ensure(it == Place::Moved).map(|()| it))?
    } else if let Some((owner, pile)) = i.maybe(preceded("from|in", pile)) {
        if let ([(_, filter)], Some(clause)) = (&mut cards.wanted[..], i.maybe(relative_clause)) {
            narrow(filter, clause);
        }
        Place::Pile(owner, pile)
    } else {
        i.say("from [among]|[, if any ,] attached to")?;
        let is_each = i.sees("each") && cards.wanted.iter().any(|it| it.0 != Count::All);
        let holder = pokemon(i)?;
        i.mention(&holder);
        if is_each {
            each = Some(holder);
            Place::Attached(Pokemon::That)
        } else {
            Place::Attached(holder)
        }
    };
    // Only Energy that is attached counts in units.
    cards.whole_cards &= matches!(cards.from, Place::Attached(_));
    Ok(each)
}

/// Where cards of that owner go. No node sends a card to the other side.
pub fn destination(i: &mut Input, owner: Owner) -> Parsed<Destination> {
    i.takes("back");
    let (side, to) = if i.takes("in the lost zone") {
        (owner, Destination::Pile(Pile::LostZone))
    } else if i.takes("face down as your prize cards|in its place as a face-down prize card") {
        (Owner::You, Destination::Pile(Pile::Prizes))
    } else if owner == Owner::Both && i.takes("into their deck") {
        (owner, Destination::Pile(Pile::Deck))
    } else if i.takes("on top of it") {
        (owner, Destination::DeckTop)
    } else if let Ok(end) = i
        .pick(&[("on top of", Destination::DeckTop), ("on the bottom of", Destination::DeckBottom)])
    {
        (pile_of(i, Pile::Deck)?, end)
    } else if let Some(side) = i.maybe(delimited("onto|on", whose, "bench")) {
        (side, Destination::Bench)
    } else {
        let (side, pile) = i.read(preceded("into|in|to", pile))?;
        (side, Destination::Pile(pile))
    };
    i.takes("in any order [you like]");
    ensure(side == owner).map(|()| to)
}
