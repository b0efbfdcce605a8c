//! Turns a text's words into abilities. Each file builds on the phrases of the one before:
//! `words`, `phrases`, `clauses`, `sentences`, and then this one.

mod clauses;
mod phrases;
mod sentences;
mod words;

use winnow::Result;
use winnow::combinator::{alt, delimited, opt, preceded, repeat, separated, terminated};
use winnow::prelude::*;

pub(super) use self::words::subtype;

use self::phrases::*;
use self::sentences::{options, sentences};
use self::words::*;
use super::program::*;
use crate::effect::{Modifier, Prohibition};
use crate::facts::Kind;

/// The abilities of a text, if every word of it is understood.
pub(super) fn parse(words: &str, kind: Kind) -> Option<Vec<Ability>> {
    match kind {
        Kind::Battle | Kind::Mission => played.map(|it| vec![it]).parse(words).ok(),
        Kind::Other => None,
        _ => alt((pilot, in_play)).parse(words).ok(),
    }
}

fn played(i: &mut &str) -> Result<Ability> {
    let (costs, instructions, limits) = (opt(costs), sentences, limits).parse_next(i)?;
    let costs = costs.unwrap_or_default();
    Ok(Ability::Activated(Activated { is_reserves: false, costs, instructions, limits }))
}

/// Only keywords may follow an activated or triggered ability. Any other sentence may belong to it.
fn in_play(i: &mut &str) -> Result<Vec<Ability>> {
    let plain_keyword = || terminated(keyword, stop).map(Ability::Keyword);
    let always = alt((plain_keyword(), terminated(alt((fact, standing)), stop)));
    let mut all: Vec<_> = repeat(0.., always).parse_next(i)?;
    all.extend(opt(alt((labelled, activated, triggered))).parse_next(i)?);
    all.extend(repeat::<_, _, Vec<_>, _, _>(0.., plain_keyword()).parse_next(i)?);
    require(!all.is_empty())?;
    Ok(all)
}

fn fact(i: &mut &str) -> Result<Ability> {
    let subtypes = repeat::<_, _, (), _, _>(1.., a_subtype.void()).take();
    let controlling =
        (w("doesn't count|does not count"), w("toward|towards"), w("controlling"), the_arena);
    alt((
        preceded((w("treat"), this, w("as a|as an")), subtypes)
            .map(|it: &str| Ability::TreatedAs(it.trim_end().to_owned())),
        (this, controlling).value(Ability::HoldsNoArena),
    ))
    .parse_next(i)
}

fn standing(i: &mut &str) -> Result<Ability> {
    let as_long_as = || preceded(w("as long as"), conditions);
    let mut conditions = opt(terminated(as_long_as(), w(","))).parse_next(i)?.unwrap_or_default();
    let is_about_this = matches!(
        conditions.first(),
        Some(Condition::Is(Who::This, _) | Condition::Attacks(Who::This, _))
    );
    let (who, boons) =
        alt((protection, (terminated(subject, opt(w("also"))), predicate))).parse_next(i)?;
    require(who != Who::It || is_about_this)?;
    let who = if who == Who::It { Who::This } else { who };
    let per = opt(for_each).parse_next(i)?;
    require(per.is_none() || matches!(&boons[..], [Boon::Modifier(it)] if is_stat(it)))?;
    conditions.extend(opt(as_long_as()).parse_next(i)?.unwrap_or_default());
    Ok(Ability::Standing(Standing { who, boons, per, conditions }))
}

fn subject(i: &mut &str) -> Result<Who> {
    let is_definite = |it: &Who| matches!(it, Who::This | Who::It | Who::Each(_));
    alt((preceded(w("equipped"), units).map(Who::Host), who.verify(is_definite))).parse_next(i)
}

fn predicate(i: &mut &str) -> Result<Vec<Boon>> {
    let cant = |it| Boon::Modifier(Modifier::Cant(it));
    let rows = [
        ("can have an extra pilot on it|can have an extra pilot", Boon::ExtraPilot),
        ("can't retreat", cant(Prohibition::Retreat)),
        ("can't attack", cant(Prohibition::Attack)),
        ("can't be attacked", cant(Prohibition::BeAttacked)),
    ];
    among(i, &rows).map(|it| vec![it]).or_else(|_| preceded(w("gets|get"), boons).parse_next(i))
}

fn protection(i: &mut &str) -> Result<(Who, Vec<Boon>)> {
    (w("when|whenever"), this, w("would be damaged , prevent")).parse_next(i)?;
    let amount = terminated(number, w("of that damage")).parse_next(i)?;
    Ok((Who::This, vec![Boon::Protection(amount)]))
}

fn boons(i: &mut &str) -> Result<Vec<Boon>> {
    let quoted = delimited(w("\""), given_ability, w("\""));
    separated(1.., alt((modifier.map(Boon::Modifier), quoted)), and).parse_next(i)
}

/// In it "this unit" is the one that gets it, so the giver's name would be a second unit.
fn given_ability(i: &mut &str) -> Result<Boon> {
    let (ability, taken) = alt((activated, triggered)).with_taken().parse_next(i)?;
    require(!taken.contains('~'))?;
    Ok(Boon::Ability(ability.into()))
}

/// "[Pilot] Starfighter Pilot. The Starfighter gets: * +20 speed. * Armor."
fn pilot(i: &mut &str) -> Result<Vec<Ability>> {
    let crafts = || separated::<_, _, Vec<_>, _, _, _, _>(1.., a_subtype, alt((w(", or|or"), and)));
    let subtypes = delimited(w("[pilot]"), crafts(), w("pilot .")).parse_next(i)?;
    require(!i.contains('~'))?;
    let all = crafts().verify(|it: &Vec<&str>| it.len() == subtypes.len()).void();
    let any = w("unit|space unit|ground unit");
    (w("the"), alt((all, any)), w("gets"), opt(w(":"))).parse_next(i)?;
    let plain = || terminated(boons, stop);
    let bullet = alt((
        plain(),
        terminated(protection, stop).map(|(_, boons)| boons),
        given_ability.map(|it| vec![it]),
    ));
    let bullets = repeat(1.., preceded(w("*"), bullet)).map(|it: Vec<Vec<Boon>>| it.concat());
    let boons = alt((bullets, plain())).parse_next(i)?;
    let who = Who::Host(Units::default());
    Ok(vec![
        Ability::Pilot(subtypes.into_iter().map(str::to_owned).collect()),
        Ability::Standing(Standing { who, boons, per: None, conditions: Vec::new() }),
    ])
}

fn activated(i: &mut &str) -> Result<Ability> {
    let is_reserves = has(i, "reserves :");
    let (costs, instructions, limits) = (costs, sentences, limits).parse_next(i)?;
    Ok(Ability::Activated(Activated { is_reserves, costs, instructions, limits }))
}

fn costs(i: &mut &str) -> Result<Vec<Cost>> {
    let counters = (w("damage counters on|damage counter on"), this);
    let cost = alt((
        w("[tap]|tap").value(Cost::Tap),
        preceded(w("pay x|pay any number of"), resource).map(Cost::PayX),
        preceded(w("pay"), (number, resource)).map(|(amount, it)| Cost::Pay(it, amount)),
        preceded((w("discard"), this, w("from")), the_arena).map(Cost::Discard),
        delimited(w("put"), number, counters).map(Cost::DamageCounters),
    ));
    terminated(separated(1.., cost, and), w("->")).parse_next(i)
}

fn limits(i: &mut &str) -> Result<Vec<Limit>> {
    let limit = alt((
        w("during your build step|during you build step").value(Limit::OwnBuildStep),
        (w("when"), this, w("would attack")).value(Limit::WouldAttack),
        (w("when|if"), w("no unit is attacking")).value(Limit::NoAttack),
        w("once per turn").value(Limit::OncePerTurn),
    ));
    let lead = w("play only|play this ability only|use this ability only");
    let limits = delimited(lead, separated(1.., limit, w("and only")), stop);
    opt(limits).map(Option::unwrap_or_default).parse_next(i)
}

fn labelled(i: &mut &str) -> Result<Ability> {
    let upkeep = terminated(options, stop).map(|it| vec![Instruction::Either(it)]);
    let (occasion, instructions) = alt((
        (w("upkeep :").value(Occasion::Upkeep), upkeep),
        (w("bounty :").value(Occasion::Bounty), sentences),
    ))
    .parse_next(i)?;
    Ok(Ability::Triggered(Triggered { occasion, conditions: Vec::new(), instructions }))
}

fn triggered(i: &mut &str) -> Result<Ability> {
    let occasion = terminated(occasion, opt(w(","))).parse_next(i)?;
    let conditions = opt(delimited(w("if"), conditions, w(","))).parse_next(i)?.unwrap_or_default();
    Ok(Ability::Triggered(Triggered { occasion, conditions, instructions: sentences(i)? }))
}

fn occasion(i: &mut &str) -> Result<Occasion> {
    let battle = || {
        let step = terminated(arena, w("battle step|battle")).map(Some);
        preceded(w("the"), alt((w("battle phase").value(None), step)))
    };
    let when = alt((
        w("the roll for build points is made").value(Occasion::BuildRoll),
        w("your build step starts").value(Occasion::OwnBuildStep),
        terminated(battle(), w("starts")).map(Occasion::BattleStarts),
        terminated(battle(), w("ends")).map(Occasion::BattleEnds),
        preceded((this, w("attacks")), opt(one)).map(Occasion::Attacks),
        preceded((this, w("is discarded from")), the_arena).map(Occasion::Discarded),
        preceded(
            w("you deploy|you finish building"),
            alt((this.value(Who::This), one.map(Who::One))),
        )
        .map(Occasion::Deployed),
        w("the turn ends").value(Occasion::TurnEnds),
    ));
    let end = preceded(w("at the end of"), battle()).map(Occasion::BattleEnds);
    let start = preceded(w("at the start of"), battle()).map(Occasion::BattleStarts);
    alt((preceded(w("when|whenever"), when), start, end)).parse_next(i)
}
