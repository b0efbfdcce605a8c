//! Single words: numbers, subtypes and keywords.

use winnow::Result;
use winnow::combinator::{alt, eof, opt, peek, preceded, terminated};
use winnow::error::ContextError;
use winnow::prelude::*;
use winnow::token::take_until;

use crate::Arena;
use crate::facts::{Keyword, KeywordName};
use crate::text::program::{Amount, Resource};

/// The list is closed so that a misspelt subtype leaves its text unread, and does not match nothing.
const SUBTYPES: &str = "agent|aquatic|artillery|assassin|assault|asteroid|astromech|\
    battle station|bespin|black sun|bounty hunter|capital ship|clone|commerce guild|coruscant|\
    council member|creature|cruiser|cyborg|dagobah|dark jedi|diplomat|droid|endor|entertainer|ewok|\
    farmer|force sensitive|fortification|geonosian|gungan|gunship|hoth|hutt|imperial|independent|\
    jawa|jedi|kaminoan|knight|lord|master|medical|musician|naboo|officer|padawan|patrol ship|\
    pirate|protocol|rebel|republic|sandcrawler|separatist|sith|apprentice|smuggler|soldier|speeder|\
    spirit|spy|squad|squadron|starfighter|stormtrooper|tank|tatooine|techno union|trade federation|\
    transport|tusken|vehicle|walker|warrior|wookiee";

/// The first of the phrases between bars that comes next, as whole words.
pub fn w<'a>(phrases: &'static str) -> impl Parser<&'a str, (), ContextError> {
    move |i: &mut &'a str| {
        let text = *i;
        let rest = phrases.split('|').find_map(|it| text.strip_prefix(it)?.strip_prefix(' '));
        *i = rest.ok_or_else(ContextError::new)?;
        Ok(())
    }
}

/// Takes one of the phrases if it comes next.
pub fn has(i: &mut &str, phrases: &'static str) -> bool {
    w(phrases).parse_next(i).is_ok()
}

/// The meaning of the first row whose phrases come next.
pub fn among<T: Clone>(i: &mut &str, rows: &[(&'static str, T)]) -> Result<T> {
    let row = rows.iter().find(|(phrases, _)| has(i, phrases));
    row.map(|(_, meaning)| meaning.clone()).ok_or_else(ContextError::new)
}

pub fn require(holds: bool) -> Result<()> {
    if holds { Ok(()) } else { Err(ContextError::new()) }
}

pub fn word<'a>(i: &mut &'a str) -> Result<&'a str> {
    terminated(take_until(1.., ' '), ' ').parse_next(i)
}

/// The end of a sentence. The last one of a text, a quotation or a bullet may lack its full stop.
pub fn stop(i: &mut &str) -> Result<()> {
    alt((w(".|;"), peek(w("\"|*")), eof.void())).parse_next(i)
}

pub fn and(i: &mut &str) -> Result<()> {
    w(", and|and|,").parse_next(i)
}

pub fn or(i: &mut &str) -> Result<()> {
    w(", or|or|,").parse_next(i)
}

pub fn number(i: &mut &str) -> Result<u8> {
    word.parse_to().parse_next(i)
}

/// A number of things, which may be spelt out.
pub fn how_many(i: &mut &str) -> Result<u8> {
    alt((number, w("a|an|one").value(1), w("two").value(2), w("three").value(3))).parse_next(i)
}

pub fn signed(i: &mut &str) -> Result<i16> {
    word.verify(|it: &str| it.starts_with(['+', '-'])).parse_to::<i8>().map(i16::from).parse_next(i)
}

pub fn amount(i: &mut &str) -> Result<Amount> {
    alt((
        preceded(w("up to"), number).map(Amount::UpTo),
        how_many.map(Amount::Exactly),
        w("all").value(Amount::All),
        w("x|that many").value(Amount::X),
    ))
    .parse_next(i)
}

pub fn resource(i: &mut &str) -> Result<Resource> {
    among(i, &[("force", Resource::Force), ("build points|build point", Resource::BuildPoints)])
}

pub fn arena(i: &mut &str) -> Result<Arena> {
    among(i, &[("space", Arena::Space), ("ground", Arena::Ground), ("character", Arena::Character)])
}

pub fn the_arena(i: &mut &str) -> Result<Arena> {
    preceded(w("the"), terminated(arena, w("arena"))).parse_next(i)
}

/// The subtype that these words are.
pub fn subtype(words: &str) -> Option<&'static str> {
    SUBTYPES.split('|').find(|it| *it == words)
}

/// A subtype, in the singular or the plural.
pub fn a_subtype(i: &mut &str) -> Result<&'static str> {
    let text = *i;
    let (found, rest) = (SUBTYPES.split('|'))
        .find_map(|it| {
            let rest = text.strip_prefix(it)?;
            Some((it, rest.strip_prefix("s ").or_else(|| rest.strip_prefix(' '))?))
        })
        .ok_or_else(ContextError::new)?;
    *i = rest;
    Ok(found)
}

pub fn keyword(i: &mut &str) -> Result<Keyword> {
    alt((static_keyword, paid_keyword, equip)).parse_next(i)
}

fn static_keyword(i: &mut &str) -> Result<Keyword> {
    use KeywordName::*;
    let names = [
        ("accuracy", Accuracy),
        ("armor", Armor),
        ("bombard", Bombard),
        ("critical hit", CriticalHit),
        ("hidden cost", HiddenCost),
        ("ion cannon", IonCannon),
        ("lucky", Lucky),
        ("overkill", Overkill),
        ("shields", Shields),
        ("stun", Stun),
    ];
    let name = among(i, &names)?;
    let value = if matches!(name, Armor | Overkill) { 0 } else { word.parse_to().parse_next(i)? };
    Ok(Keyword { name, value, force: None })
}

fn paid_keyword(i: &mut &str) -> Result<Keyword> {
    use KeywordName::*;
    let plain = preceded(w("pay"), terminated(number, opt(w("force"))));
    let force =
        terminated(alt((plain, terminated(number, w("force pay")))), w("->")).parse_next(i)?;
    let names = [
        ("evade", Evade),
        ("deflect", Deflect),
        ("retaliate", Retaliate),
        ("intercept", Intercept),
    ];
    let name = among(i, &names)?;
    let value = if name == Intercept { 0 } else { word.parse_to().parse_next(i)? };
    Ok(Keyword { name, value, force: Some(force) })
}

fn equip(i: &mut &str) -> Result<Keyword> {
    w("pay").parse_next(i)?;
    let points = opt(terminated(word.parse_to(), w("build points|build point"))).parse_next(i)?;
    let force = opt(preceded(opt(and), terminated(number, w("force")))).parse_next(i)?;
    w("-> equip").parse_next(i)?;
    Ok(Keyword { name: KeywordName::Equip, value: points.unwrap_or(0), force })
}
