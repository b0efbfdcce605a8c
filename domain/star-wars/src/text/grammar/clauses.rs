//! One verb with its objects.

use winnow::Result;
use winnow::combinator::{alt, delimited, opt, peek, preceded, separated, terminated};
use winnow::prelude::*;

use super::phrases::*;
use super::words::*;
use crate::effect::{Lasts, Modifier, Prohibition};
use crate::pending::PlayKind;
use crate::text::program::{Amount, Count, Handling, Instruction, Player, Who};

/// `before` is the subject of the clause before, which "then draws a card" carries on.
pub fn clause(i: &mut &str, before: Player) -> Result<Instruction> {
    let of_player = |i: &mut &str| by_a_player(i, before);
    alt((of_player, choose, gets, prevent, overload, damage, counters, handle, disrupt))
        .parse_next(i)
}

fn by_a_player(i: &mut &str, before: Player) -> Result<Instruction> {
    let carries_on = peek(w("draws|gains|loses|discards")).parse_next(i).is_ok();
    let player =
        opt(player).parse_next(i)?.unwrap_or(if carries_on { before } else { Player::You });
    let cards =
        |i: &mut &str| terminated(how_many, (opt(w("extra")), w("cards|card"))).parse_next(i);
    let top = |i: &mut &str| {
        delimited(
            w("the top"),
            alt((cards, w("card").value(1))),
            w("of your deck|of his or her deck"),
        )
        .parse_next(i)
    };
    let is_you = |_: &Instruction| player == Player::You;
    alt((
        |i: &mut &str| gain(i, player),
        |i: &mut &str| pay(i, player),
        preceded(w("draw|draws"), cards).map(|it| Instruction::Draw(player, it)),
        delimited(
            w("discard|discards|chooses and discards"),
            cards,
            w("from your hand|from his or her hand|from hand"),
        )
        .map(|it| Instruction::DiscardFromHand(player, it)),
        alt((
            preceded(w("discard|discards"), top),
            delimited(w("put|puts"), top, w("into your discard pile|into his or her discard pile")),
        ))
        .map(|it| Instruction::DiscardFromDeck(player, it)),
        delimited(w("remove"), cards, w("in your discard pile from the game"))
            .map(Instruction::RemoveFromGame)
            .verify(is_you),
        w("shuffle your deck").value(Instruction::Shuffle).verify(is_you),
        w("can't play battle cards this turn").value(Instruction::ForbidBattleCards(player)),
        preceded(w("discards"), who)
            .verify(|it: &Who| *it == Who::Chosen)
            .map(|it| Instruction::Handle(Handling::Discard, it)),
    ))
    .parse_next(i)
}

fn gain(i: &mut &str, player: Player) -> Result<Instruction> {
    let sign = among(i, &[("gain|gains|get|gets", 1), ("lose|loses", -1)])?;
    has(i, "an extra");
    let amount = alt((signed, number.map(i16::from))).parse_next(i)?;
    require(sign > 0 || amount > 0)?;
    has(i, "extra");
    let resource = terminated(resource, opt(w("this turn"))).parse_next(i)?;
    let per = opt(for_each).parse_next(i)?;
    Ok(Instruction::Gain { player, resource, amount: sign * amount, per })
}

pub fn pay(i: &mut &str, player: Player) -> Result<Instruction> {
    let (amount, resource) = preceded(w("pay|pays"), (number, resource)).parse_next(i)?;
    Ok(Instruction::Pay(player, resource, amount))
}

fn choose(i: &mut &str) -> Result<Instruction> {
    w("choose").parse_next(i)?;
    among(i, &[("a player", Instruction::ChoosePlayer), ("an arena", Instruction::ChooseArena)])
        .or_else(|_| one.map(Instruction::Choose).parse_next(i))
}

fn gets(i: &mut &str) -> Result<Instruction> {
    let leading = opt(terminated(duration, w(","))).parse_next(i)?;
    let is_gift = has(i, "give");
    let who = who(i)?;
    require(is_gift || has(i, "gets|get"))?;
    let (modifiers, per) = if has(i, "+x") {
        (vec![stat(i, 1)?], Some(Count::X))
    } else {
        (separated(1.., modifier, and).parse_next(i)?, None)
    };
    let lasts = match leading {
        Some(lasts) => lasts,
        // A gift whose price is paid as the attack ends is for that attack.
        None if is_gift && i.contains("when the attack ends") => {
            opt(duration).parse_next(i)?.unwrap_or(Lasts::Attack)
        }
        None => duration(i)?,
    };
    Ok(Instruction::Give { who, modifiers, per, lasts })
}

fn prevent(i: &mut &str) -> Result<Instruction> {
    let (amount, who) =
        (preceded(w("prevent"), amount), preceded(w("damage to"), who)).parse_next(i)?;
    let Some(lasts) = opt(duration).parse_next(i)? else {
        return Ok(Instruction::Prevent(who, amount));
    };
    require(amount == Amount::All && lasts != Lasts::Attack && !matches!(who, Who::Each(_)))?;
    let modifiers = vec![Modifier::Cant(Prohibition::BeDamaged)];
    Ok(Instruction::Give { who, modifiers, per: None, lasts })
}

fn overload(i: &mut &str) -> Result<Instruction> {
    let is_led = has(i, "when the attack ends ,|when the attack ends");
    let itself = w("damage to itself|damage to himself|damage to herself");
    let (who, amount) = (who, delimited(w("does"), number, itself)).parse_next(i)?;
    require(is_led || has(i, "when the attack ends"))?;
    Ok(Instruction::Overload(who, amount))
}

fn damage(i: &mut &str) -> Result<Instruction> {
    let amount = preceded(alt(((this, w("does")).void(), w("do"))), number).parse_next(i)?;
    let is_dice = has(i, "dice of|die of");
    let who = preceded(w("damage to"), who).parse_next(i)?;
    Ok(if is_dice {
        Instruction::DiceOfDamage(who, amount)
    } else {
        Instruction::Damage(who, amount)
    })
}

fn counters(i: &mut &str) -> Result<Instruction> {
    let counters = || w("damage counters|damage counter");
    alt((
        (delimited(w("put"), how_many, counters()), preceded(w("on"), who))
            .map(|(amount, who)| Instruction::PutCounters(who, amount)),
        (delimited(w("remove"), amount, counters()), preceded(w("from"), who))
            .map(|(amount, who)| Instruction::RemoveCounters(who, amount)),
    ))
    .parse_next(i)
}

fn handle(i: &mut &str) -> Result<Instruction> {
    let rows = [
        ("tap", Handling::Tap),
        ("untap", Handling::Untap),
        ("retreat", Handling::Retreat),
        ("discard", Handling::Discard),
        ("return", Handling::ReturnToHand),
    ];
    let (handling, who) = (among(i, &rows)?, who(i)?);
    let hand = "to your hand|to your opponent's hand|to its owner's hand";
    require(handling != Handling::ReturnToHand || has(i, hand))?;
    Ok(Instruction::Handle(handling, who))
}

fn disrupt(i: &mut &str) -> Result<Instruction> {
    let rows = [
        ("battle card", PlayKind::Battle),
        ("mission card|mission", PlayKind::Mission),
        ("activated ability", PlayKind::Ability),
    ];
    let kinds = separated(1.., |i: &mut &str| among(i, &rows), or);
    preceded(w("disrupt a|disrupt an"), kinds).map(Instruction::Disrupt).parse_next(i)
}
