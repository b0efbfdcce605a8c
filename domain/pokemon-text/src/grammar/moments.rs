//! When a triggered play happens.

use std::sync::Arc;

use super::nouns::{noun, plain};
use super::prelude::*;
use super::protection::attacker;
use super::qualities::{one_among, quality};
use super::selectors::{this_card, this_pokemon};

pub struct Trigger {
    pub moment: Moment,
    pub gates: Vec<Gate>,
}

impl Trigger {
    pub fn at(moment: Moment) -> Self {
        Self { moment, gates: Vec::new() }
    }

    pub fn play(self, steps: Steps, sentence: &Arc<str>) -> Play {
        let cause = Cause::Triggered(self.moment);
        Play { cause, gates: quoted(self.gates, sentence), steps: quoted(steps, sentence) }
    }
}

pub fn trigger(i: &mut Input) -> Parsed<Trigger> {
    if let Some(moment) = i.maybe(time) {
        return Ok(Trigger::at(moment));
    }
    i.say("when|whenever|if|any time|after")?;
    let mut trigger =
        i.first(&[|i| from_hand(i).map(Trigger::at), |i| by_player(i).map(Trigger::at), happens])?;
    if i.takes("during your turn") {
        trigger.gates.push(Gate::Only(Test::YourTurn));
    } else if !i.is_stadium() && i.takes("during their turn") {
        trigger.gates.push(Gate::Only(unless(Test::YourTurn)));
    } else if i.takes("during their turn") {
        trigger.gates.push(Gate::Only(Test::YourTurn));
    }
    Ok(trigger)
}

pub fn time(i: &mut Input) -> Parsed<Moment> {
    i.pick(&[
        ("during pokémon checkup|[at any (time|times)] between turns", Moment::Checkup),
        ("[once] at the end of your turn", Moment::TurnEnds(Owner::You)),
        ("at the end of your opponent 's turn", Moment::TurnEnds(Owner::Opponent)),
        ("at the end of each [player 's] turn", Moment::TurnEnds(Owner::Both)),
    ])
}

/// The Pokémon that it happens to, which the steps then call "it".
fn happens_to(i: &mut Input) -> Parsed<Pokemon> {
    let mut who = one_among(i)?;
    // A Stadium's text counts for each player in turn.
    if let Pokemon::All(owner @ Owner::Both, _) = &mut who
        && i.is_stadium()
    {
        *owner = Owner::You;
    }
    i.mention(&who);
    if let Pokemon::All(owner, _) = who {
        i.scope.pokemon = Some(Meant::That(owner));
    }
    Ok(who)
}

/// The card that has the text is played.
fn from_hand(i: &mut Input) -> Parsed<Moment> {
    if i.maybe(("you attach", this_card, "from your hand to")).is_some() {
        let to = if let Some(kind) = i.maybe(preceded("a", plain)) {
            kind.in_play()?
        } else {
            let Pokemon::All(Owner::You, filter) = one_among(i)? else { return refuse() };
            *filter
        };
        i.mention(&Pokemon::This);
        i.mention_cards(CardsMeant::ThisCard, Owner::You);
        return Ok(Moment::ThisAttached(Pokemon::all(Owner::You, to)));
    }
    i.read(("you (play|put)", this_pokemon, "from your hand"))?;
    i.mention(&Pokemon::This);
    if i.takes("onto your bench") {
        return Ok(Moment::Benched { who: Pokemon::This, from_hand: true });
    }
    if i.maybe(("onto your active", own_name)).is_some() || i.takes("to evolve 1 of your pokémon")
    {
        return Ok(Moment::Evolved(Pokemon::This));
    }
    let spot = i
        .read(delimited("to evolve 1 of your", plain, winnow::combinator::peek(",")))?
        .in_play()?;
    ensure(matches!(spot, Filter::Active | Filter::Benched))?;
    Ok(Moment::Evolved(Pokemon::all(Owner::You, all_of([Filter::Among(Pokemon::This), spot]))))
}

fn by_player(i: &mut Input) -> Parsed<Moment> {
    const FROM_HAND: &str = "from (your|their) hand";
    let who =
        if i.is_stadium() && i.takes("(any|either) player") { Owner::You } else { player(i)? };
    if let Some(card) = i.maybe(delimited("attach a", noun, (FROM_HAND, "to"))) {
        let to = happens_to(i)?;
        return ensure(i.side_of(&to) == who).map(|()| Moment::Attached { card: card.filter, to });
    }
    if i.takes("play (a|any) pokémon from (your|their) hand to evolve") {
        return happens_to(i).map(Moment::Evolved);
    }
    if let Some(kind) = i.maybe(preceded("put a", noun)) {
        let from_hand = i.takes(FROM_HAND);
        i.say("onto (your|their) bench")?;
        i.scope.pokemon = Some(Meant::That(who));
        return Ok(Moment::Benched { who: Pokemon::all(who, kind.in_play()?), from_hand });
    }
    let card = i.read(delimited("play a", noun, FROM_HAND))?;
    ensure(card.class == super::nouns::Class::Card)
        .map(|()| Moment::TrainerPlayed(who, card.filter))
}

/// "This Pokémon is in the Active Spot and is damaged by an attack".
pub fn happens(i: &mut Input) -> Parsed<Trigger> {
    if let Some(who) = i.maybe(delimited("any damage is done to", happens_to, "by attacks")) {
        return Ok(Trigger::at(Moment::Damaged(
            who,
            Attacker { opposing: false, filter: Filter::Any },
        )));
    }
    let mut who = happens_to(i)?;
    let mut gates = Vec::new();
    while let Some(quality) = i.maybe(terminated(quality, ", and|and|,")) {
        match &mut who {
            // It had full HP if all its damage is from this attack.
            _ if quality == stat(Stat::Counters, Comparison::Exactly, 0)
                && !i.sees("would be damaged") =>
            {
                let done = Box::new(Amount::InCounters(Box::new(Amount::DamageDone)));
                let was_whole = Filter::Stat(Stat::Counters, Comparison::AtMost, done);
                gates.push(Gate::Only(Test::Every(Pokemon::That, was_whole)));
            }
            Pokemon::All(_, filter) => narrow(filter, quality),
            who => gates.push(Gate::Only(Test::Any(who.clone(), quality))),
        }
    }
    let side = i.side_of(&who);
    let by = |i: &mut Input| attacker(i, side);
    let moment = if i.takes("(is|would be) knocked out") {
        Moment::KnockedOut(who, i.maybe(preceded("by damage from", by)))
    } else if i.takes("is damaged by") {
        Moment::Damaged(who, by(i)?)
    } else if let Some((comparison, damage)) = i.maybe(delimited("take", bound, "damage from")) {
        gates.push(Gate::Only(Test::Compare(Amount::DamageDone, comparison, fixed(damage))));
        Moment::Damaged(who, by(i)?)
    } else if i.takes("would be damaged by") {
        Moment::WouldBeDamaged(who, by(i)?)
    } else {
        let moments = [
            ("tries to (attack|use an attack)", Moment::WouldAttack(who.clone())),
            ("move from (your|the) bench to the active spot", Moment::MovedToActive(who.clone())),
            ("move [from the active spot] to (your|the) bench", Moment::MovedToBench(who)),
        ];
        match i.pick(&moments)? {
            // It is no longer Active by then.
            Moment::MovedToBench(Pokemon::All(owner, filter)) => {
                let rest = parts(*filter).into_iter().filter(|it| *it != Filter::Active);
                Moment::MovedToBench(Pokemon::all(owner, all_of(rest)))
            }
            moment => moment,
        }
    };
    Ok(Trigger { moment, gates })
}
