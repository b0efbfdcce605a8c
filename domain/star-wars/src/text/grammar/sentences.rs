//! Clauses joined into instructions: sequences, conditions, offers and searches.

use winnow::Result;
use winnow::combinator::{alt, delimited, opt, preceded, repeat, separated, terminated};
use winnow::prelude::*;

use super::clauses::{clause, pay};
use super::phrases::*;
use super::words::*;
use crate::facts::Kind;
use crate::text::program::{Instruction, Player, Trait, Wanted, Who};

/// As many whole sentences as come next.
pub fn sentences(i: &mut &str) -> Result<Vec<Instruction>> {
    let mut all = terminated(sentence, stop).parse_next(i)?;
    loop {
        let replaced = opt(|i: &mut &str| instead(i, &all)).parse_next(i)?;
        if let Some(replaced) = replaced {
            all = replaced;
        } else if let Some(next) = opt(delimited(opt(w("then")), sentence, stop)).parse_next(i)? {
            all.extend(next);
        } else {
            return Ok(all);
        }
    }
}

fn sentence(i: &mut &str) -> Result<Vec<Instruction>> {
    alt((search, alt((conditional, offer, choose_one)).map(|it| vec![it]), unless)).parse_next(i)
}

fn clauses(i: &mut &str) -> Result<Vec<Instruction>> {
    let mut all = vec![clause(i, Player::You)?];
    loop {
        let before = all.last().and_then(Instruction::player).unwrap_or(Player::You);
        let next = preceded(w(", then|, and|and|,"), |i: &mut &str| clause(i, before));
        match opt(next).parse_next(i)? {
            Some(next) => all.push(next),
            None => return Ok(all),
        }
    }
}

fn conditional(i: &mut &str) -> Result<Instruction> {
    let (conditions, then) = (delimited(w("if"), conditions, w(",")), clauses).parse_next(i)?;
    Ok(Instruction::If { conditions, then, otherwise: Vec::new() })
}

/// "If …, prevent 2 damage to that unit instead." Both branches are about one chosen unit.
fn instead(i: &mut &str, before: &[Instruction]) -> Result<Vec<Instruction>> {
    let found = terminated(conditional, (w("instead"), stop)).parse_next(i)?;
    match (before, found) {
        (
            [Instruction::Prevent(Who::One(units), amount)],
            Instruction::If { conditions, then, .. },
        ) => {
            let otherwise = vec![Instruction::Prevent(Who::Chosen, *amount)];
            Ok(vec![
                Instruction::Choose(units.clone()),
                Instruction::If { conditions, then, otherwise },
            ])
        }
        _ => require(false).map(|()| Vec::new()),
    }
}

/// "You may …. If you do, …."
fn offer(i: &mut &str) -> Result<Instruction> {
    let player = terminated(player, w("may")).parse_next(i)?;
    let (offer, if_so) = match player {
        Player::You => (clauses(i)?, ". if you do ,"),
        _ => (vec![pay(i, player)?], ". if he or she does ,"),
    };
    let then = opt(preceded(w(if_so), clauses)).parse_next(i)?.unwrap_or_default();
    Ok(Instruction::May { player, offer, then, otherwise: Vec::new() })
}

fn unless(i: &mut &str) -> Result<Vec<Instruction>> {
    let otherwise = clauses(i)?;
    if !has(i, "unless|, unless") {
        return Ok(otherwise);
    }
    // With several clauses it is unclear how many of them the payment stops.
    require(otherwise.len() == 1)?;
    let player = alt((player, w("he or she").value(Player::Opponent))).parse_next(i)?;
    Ok(vec![Instruction::May { player, offer: vec![pay(i, player)?], then: Vec::new(), otherwise }])
}

fn choose_one(i: &mut &str) -> Result<Instruction> {
    preceded(w("choose one :"), options).map(Instruction::Either).parse_next(i)
}

/// "Pay 1 Force, discard a card from your hand, or tap this unit".
pub fn options(i: &mut &str) -> Result<Vec<Instruction>> {
    let (options, taken): (Vec<_>, &str) =
        separated(1.., |i: &mut &str| clause(i, Player::You), or).with_taken().parse_next(i)?;
    require(options.len() == 1 || taken.contains(" or "))?;
    Ok(options)
}

/// A search may always find nothing, since nobody else sees the deck.
fn search(i: &mut &str) -> Result<Vec<Instruction>> {
    w("search your deck . you may take|search your deck for").parse_next(i)?;
    let is_printed = |it: &Trait| matches!(it, Trait::Type(_) | Trait::Subtype(_) | Trait::Side(_));
    let traits = preceded(w("a|an"), repeat(0.., one_trait.verify(is_printed))).parse_next(i)?;
    let kinds = [
        ("battle", Kind::Battle),
        ("mission", Kind::Mission),
        ("location", Kind::Location),
        ("equipment", Kind::Equipment),
        ("unit", Kind::Unit),
    ];
    let kind = among(i, &kinds).ok();
    (w("card"), opt(w("from your deck")), w(",|."), w("show it to your opponent")).parse_next(i)?;
    (and, w("put it into your hand")).parse_next(i)?;
    let offer = vec![Instruction::Search(Wanted { kind, traits })];
    Ok(vec![Instruction::May {
        player: Player::You,
        offer,
        then: Vec::new(),
        otherwise: Vec::new(),
    }])
}
