//! The smallest phrases: numbers, types, players, piles and names.

use smol_str::SmolStr;
use winnow::combinator::repeat;
use winnow::stream::Stream;
use winnow::token::any;

use super::prelude::*;
use super::tokens::Token;

pub const TYPES: [(&str, Type); 11] = [
    ("grass", Type::Grass),
    ("fire", Type::Fire),
    ("water", Type::Water),
    ("lightning", Type::Lightning),
    ("psychic", Type::Psychic),
    ("fighting", Type::Fighting),
    ("darkness", Type::Darkness),
    ("metal", Type::Metal),
    ("fairy", Type::Fairy),
    ("dragon", Type::Dragon),
    ("colorless", Type::Colorless),
];

/// Capitalised words of the rules, which begin no card's name.
const TERMS: &str = "pokémon|basic|stage|evolution|evolved|active|bench|benched|defending|\
    attacking|energy|special|trainer|item|supporter|stadium|prize|knock|knocked|retreat|weakness|\
    resistance|ability|poké-power|poké-body|hp|lost zone|rule|asleep|burned|confused|paralyzed|\
    poisoned|the|this|that|your|you|each|all|any|if|a|it|its|both|attacks|damage|during|when|\
    ultra beast|tag team|baby|restored|legend|break|prism|team (plasma|aqua|magma|flare)|level-up";

pub fn number(i: &mut Input) -> Parsed<u16> {
    if i.takes("one") { Ok(1) } else { i.read(any.verify_map(Token::number)) }
}

/// A number, or "a".
pub fn how_many(i: &mut Input) -> Parsed<u16> {
    if i.takes("a") { Ok(1) } else { number(i) }
}

pub fn small_number(i: &mut Input) -> Parsed<u8> {
    required(how_many(i)?.try_into().ok())
}

/// 1 for "more", and -1 for "less".
pub fn sign(i: &mut Input) -> Parsed<i32> {
    i.pick(&[("more", 1), ("less|fewer", -1)])
}

pub fn or_more(i: &mut Input) -> Parsed<Comparison> {
    i.pick(&[("or more", Comparison::AtLeast), ("or (less|fewer)", Comparison::AtMost)])
}

/// "Any", "no", "3 or more", "exactly 2".
pub fn bound(i: &mut Input) -> Parsed<(Comparison, u16)> {
    use Comparison::{AtLeast, Exactly, Less, More};
    if let Ok(bound) = i.pick(&[("any|a", (AtLeast, 1)), ("no", (Exactly, 0))]) {
        return Ok(bound);
    }
    let words = [
        ("at least", AtLeast),
        ("exactly|only", Exactly),
        ("more than", More),
        ("(less|fewer) than", Less),
    ];
    let (before, number) = (i.pick(&words), number(i)?);
    Ok((before.or_else(|_| or_more(i)).unwrap_or(Exactly), number))
}

pub fn energy_type(i: &mut Input) -> Parsed<Type> {
    let typed = |token: &Token| TYPES.iter().find(|(name, _)| token.word == *name).map(|it| it.1);
    required(i.maybe(any.verify_map(typed)))
}

pub fn symbols(i: &mut Input) -> Parsed<Vec<Type>> {
    i.read(repeat(1..=12, energy_type))
}

/// So many Colorless symbols.
pub fn colorless(i: &mut Input) -> Parsed<i32> {
    let symbols = symbols(i)?;
    ensure(symbols.iter().all(|&it| it == Type::Colorless))?;
    i.takes("energy");
    Ok(symbols.len() as i32)
}

pub fn special_condition(i: &mut Input) -> Parsed<Condition> {
    i.pick(&[
        ("asleep", Condition::Asleep),
        ("burned", Condition::Burned),
        ("confused", Condition::Confused),
        ("paralyzed", Condition::Paralyzed),
        ("poisoned", Condition::Poisoned),
    ])
}

#[derive(Clone, Copy, PartialEq)]
pub enum Joined {
    Alone,
    And,
    Or,
}

/// "A", "A or B", "A, B, and C". Commas with no "and" or "or" after them are no list.
pub fn list<T>(i: &mut Input, item: fn(&mut Input) -> Parsed<T>) -> Parsed<(Vec<T>, Joined)> {
    let mut items = vec![item(i)?];
    let rest = i.maybe(|i: &mut Input| {
        let mut rest: Vec<T> = i.read(repeat(0..8, preceded(",", item)))?;
        let joined = i.pick(&[("[,] and", Joined::And), ("[,] or", Joined::Or)])?;
        rest.push(item(i)?);
        Ok((rest, joined))
    });
    let (rest, joined) = rest.unwrap_or((Vec::new(), Joined::Alone));
    items.extend(rest);
    Ok((items, joined))
}

/// A list that is not joined in this way.
pub fn list_without<T>(
    i: &mut Input,
    banned: Joined,
    item: fn(&mut Input) -> Parsed<T>,
) -> Parsed<Vec<T>> {
    let (items, joined) = list(i, item)?;
    ensure(joined != banned).map(|()| items)
}

fn they(i: &Input) -> Owner {
    if i.scope.they_act { Owner::You } else { Owner::Opponent }
}

/// While each player acts in turn, no node names the card's own player.
fn named_side(i: &Input, owner: Owner) -> Parsed<Owner> {
    ensure(i.scope.actor != Owner::Both).map(|()| i.turned(owner))
}

pub fn player(i: &mut Input) -> Parsed<Owner> {
    if i.takes("they") || i.scope.they_act && i.takes("that player") {
        return Ok(they(i));
    }
    let owner = i.pick(&[("your opponent", Owner::Opponent), ("you", Owner::You)])?;
    ensure(!i.sees("'s"))?;
    named_side(i, owner)
}

pub fn whose(i: &mut Input) -> Parsed<Owner> {
    if let Some(is_first) = i.scope.is_first
        && i.takes("(either|that) player 's")
    {
        return Ok(if is_first { Owner::You } else { Owner::Opponent });
    }
    if i.takes("their opponent 's") {
        return Ok(opposite(they(i)));
    }
    if i.takes("their") {
        return Ok(they(i));
    }
    let owner = i.pick(&[
        ("(your|the) opponent 's", Owner::Opponent),
        ("your", Owner::You),
        ("each player 's", Owner::Both),
    ])?;
    named_side(i, owner)
}

pub fn pile(i: &mut Input) -> Parsed<(Owner, Pile)> {
    if i.takes("the lost zone") {
        return Ok((Owner::You, Pile::LostZone));
    }
    let piles = [("deck", Pile::Deck), ("hand", Pile::Hand), ("discard [pile]", Pile::Discard)];
    Ok((whose(i)?, i.pick(&piles)?))
}

/// That pile, and whose it is.
pub fn pile_of(i: &mut Input, wanted: Pile) -> Parsed<Owner> {
    let (owner, pile) = pile(i)?;
    ensure(pile == wanted).map(|()| owner)
}

pub fn past_turn(i: &mut Input) -> Parsed<When> {
    ensure(i.scope.actor == Owner::You)?;
    i.pick(&[
        ("[during] this turn", When::ThisTurn),
        ("during (your opponent 's|their) last turn", When::OpponentsLastTurn),
        ("during your last turn", When::YourLastTurn),
    ])
}

/// The card's own name, where it is not the start of a longer one.
pub fn own_name(i: &mut Input) -> Parsed<()> {
    let name = &i.text.card;
    let same = |(a, b): (&Token, &Token)| a.printed == b.printed;
    ensure(
        !name.is_empty() && i.tokens.len() >= name.len() && i.tokens.iter().zip(name).all(same),
    )?;
    i.next_slice(name.len());
    i.takes("lv.x");
    ensure(!i.tokens.first().is_some_and(|it| it.is_capitalised() || it.word == "ex"))
}

/// The name of an attack or an Ability: capitalised words, and small ones between them.
pub fn title(i: &mut Input) -> Parsed<SmolStr> {
    let start = *i;
    let is_capital = |it: &Token| it.is_capitalised() && !is_label(it);
    ensure(i.tokens.first().is_some_and(is_capital))?;
    loop {
        let mut ahead = *i;
        ahead.takes("'s|'n'|and|of the|of|the|to|in|for|&");
        if !ahead.next_token().is_some_and(is_capital) {
            return Ok(spelled(&start, i));
        }
        *i = ahead;
    }
}

fn is_label(token: &Token) -> bool {
    matches!(&*token.base, "ability" | "poké-power" | "poké-body" | "pokémon" | "card")
}

/// A card's name. It stops before the "'s" of "N's Pokémon".
pub fn name(i: &mut Input) -> Parsed<SmolStr> {
    ensure(i.tokens.first().is_some_and(Token::is_capitalised) && !i.sees(TERMS))?;
    ensure(energy_type(&mut { *i }).is_err())?;
    let start = *i;
    loop {
        let mut ahead = *i;
        let owns = ahead.takes("'s");
        let is_over = owns && ahead.sees("retreat|weakness|_ attack");
        let goes_on = |it: &Token| {
            // Some card data spells an Energy symbol as its type in small letters.
            let is_symbol = TYPES.iter().any(|(name, _)| it.word == *name);
            it.is_capitalised() && !is_label(it)
                || is_symbol
                || matches!(&*it.word, "ex" | "♂" | "♀")
        };
        if is_over || !ahead.next_token().is_some_and(goes_on) {
            ensure(i.tokens.len() < start.tokens.len())?;
            return Ok(spelled(&start, i));
        }
        *i = ahead;
    }
}

/// The printed words between two points.
pub fn spelled(start: &Input, end: &Input) -> SmolStr {
    let words = &start.tokens[..start.tokens.len() - end.tokens.len()];
    words.iter().map(|it| &*it.printed).collect::<Vec<_>>().join(" ").replace(" 's", "'s").into()
}
