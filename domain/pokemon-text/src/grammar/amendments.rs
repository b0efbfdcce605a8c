//! Sentences that change what an earlier one said.

use std::sync::Arc;

use super::conditions::condition;
use super::prelude::*;
use super::selectors::pokemon;

pub enum Amendment {
    Unstacked,
    OnceAGame,
    /// The counters that the Poison puts.
    Poison(u8),
    /// The Pokémon that is chosen must not be such a one.
    NotOn(Filter),
    NotToKnockOut,
    Unless(Test),
    /// The most that the last amount may be.
    AtMost(u16),
    /// The last move must be made in full.
    IsCost,
    /// The last move takes none of the cards that paid for it.
    NotThePayment,
    /// The attack that was chosen is used.
    Copied,
    WeaknessOnBench,
    /// The last move is made again, for so many cards, if the test holds.
    More(Test, u16),
    /// The lasting effect ends when that Pokémon leaves the Active Spot.
    WhileActive(Pokemon),
}

pub fn amendment(i: &mut Input) -> Parsed<Amendment> {
    i.first(&[
        |i| i.read(("the effect of", title, "doesn't stack")).map(|_| Amendment::Unstacked),
        |i| {
            i.read(("you can't apply more than 1", title, "ability at a time"))
                .map(|_| Amendment::Unstacked)
        },
        |i| {
            i.read(("this effect of your", own_name, "can't be applied more than once per game"))
                .map(|_| Amendment::OnceAGame)
        },
        poison,
        |i| {
            i.say("you can't choose a card you discarded with the effect of this card")
                .map(|()| Amendment::NotThePayment)
        },
        |i| {
            let more = delimited(", [your opponent] discard", number, "more card [in this way]");
            let (test, more) = i.read((preceded("if", condition), more))?;
            Ok(Amendment::More(test, more))
        },
        |i| {
            i.read(delimited(
                "if",
                pokemon,
                "is no longer your [opponent 's] active pokémon , this effect ends",
            ))
            .map(Amendment::WhileActive)
        },
        |i| i.read(preceded("ignore this effect if", condition)).map(Amendment::Unless),
        |i| {
            i.read(delimited(
                "you can't (add|reduce|put) more than",
                number,
                "damage [counter] in this way",
            ))
            .map(Amendment::AtMost)
        },
        |i| {
            ensure(i.scope.named_attack)?;
            i.read((title, "copies that attack except for its energy cost"))
                .map(|_| Amendment::Copied)
        },
        |i| {
            i.say("this effect can't be applied more than once at a time to the same pokémon")
                .map(|()| Amendment::Unstacked)
        },
        |i| {
            i.say("you can't use this ability on a pokémon that would be knocked out")
                .map(|()| Amendment::NotToKnockOut)
        },
        |i| {
            i.say("[also] apply weakness and resistance [for benched pokémon]")
                .map(|()| Amendment::WeaknessOnBench)
        },
        |i| {
            i.say(
                "if (you can't (put|discard) # cards from your hand [on the bottom of your deck]|\
                 this is the only card in your hand|you have no other cards in your hand) \
                 , you can't (use|play) this card",
            )
            .map(|()| Amendment::IsCost)
        },
    ])
}

fn poison(i: &mut Input) -> Parsed<Amendment> {
    let is_first = i.takes("during pokémon checkup ,");
    let counters = i.read(delimited("put|place", small_number, "damage counters"))?;
    let is_early = i.takes("instead of 1");
    i.read(("on", pokemon))?;
    ensure((is_early || i.takes("instead of 1")) && (is_first || i.takes("between turns")))?;
    Ok(Amendment::Poison(counters))
}

impl Amendment {
    /// Changes the rules of the sentence before.
    pub fn of_rules(self, rules: &mut [Quoted<Rule>]) -> Parsed<()> {
        ensure(!rules.is_empty())?;
        for Quoted { says: rule, .. } in rules {
            match (&self, &mut rule.change) {
                (Self::Unstacked, _) => rule.unstacked = true,
                (Self::OnceAGame, Change::Prizes { once_a_game, .. }) => *once_a_game = true,
                (Self::Unless(test), _) => hold_while(rule, unless(test.clone())),
                (&Self::AtMost(most), Change::DamageTaken { amount, .. }) => limit(amount, most)?,
                _ => return refuse(),
            }
        }
        Ok(())
    }

    pub fn of_steps(self, steps: &mut Vec<Quoted<Step>>, sentence: &Arc<str>) -> Parsed<()> {
        if let Self::More(test, more) = self {
            let again = discard_again(required(steps.last())?.says.clone(), more)?;
            steps.extend(quoted([only_if(test, vec![again])], sentence));
            return Ok(());
        }
        if let Self::NotOn(kind) = &self
            && let Some(filter) = steps.iter_mut().find_map(|it| evolved(&mut it.says))
        {
            narrow(filter, not(kind.clone()));
            return Ok(());
        }
        let counters = steps.iter_mut().find_map(|it| match innermost(&mut it.says) {
            Some(Step::Counters(Pokemon::That, Count::Exactly(Amount::Number(counters)))) => {
                Some(*counters)
            }
            _ => None,
        });
        let is_only = steps.len() == 1;
        let is_whole = matches!(self, Self::NotOn(_) | Self::NotToKnockOut | Self::IsCost);
        let step = &mut required(if is_whole { steps.first_mut() } else { steps.last_mut() })?.says;
        match self {
            Self::Unless(test) => *step = only_if(unless(test), vec![step.clone()]),
            Self::IsCost => {
                ensure(matches!(step, Step::Move { .. } | Step::Find(_)))?;
                *step = Step::Pay(vec![step.clone()]);
            }
            Self::NotOn(kind) => narrow(choice(step)?, not(kind)),
            Self::NotToKnockOut => {
                narrow(
                    choice(step)?,
                    stat(Stat::RemainingHp, Comparison::More, required(counters)? * 10),
                );
            }
            amendment => match (amendment, required(innermost(step))?) {
                (Self::Poison(counters), Step::Afflict { conditions, poison, .. }) => {
                    ensure(conditions.contains(&Condition::Poisoned))?;
                    *poison = Some(counters);
                }
                (
                    Self::AtMost(most),
                    Step::MoreDamage(amount) | Step::Counters(_, Count::Exactly(amount)),
                ) => {
                    limit(amount, most)?;
                }
                (Self::WhileActive(which), Step::Lasting(lasting)) => {
                    ensure(lasting.on.is_some() || which == Pokemon::This)?;
                    lasting.on.get_or_insert(which);
                }
                (Self::NotThePayment, Step::Move { cards, .. }) => {
                    ensure(is_only && cards.from == Place::Pile(Owner::You, Pile::Discard))?;
                    cards.except_moved = true;
                }
                (Self::Copied, step) => {
                    let Step::Choose(of) = step else { return refuse() };
                    *step = Step::Borrow(Attacks::Of(of.clone()));
                }
                _ => return refuse(),
            },
        }
        Ok(())
    }
}

/// The filter of the Pokémon that the step has the player choose.
fn choice(step: &mut Step) -> Parsed<&mut Filter> {
    match step {
        Step::Choose(Pokemon::Chosen(_, _, filter))
        | Step::Move { to: Destination::Attach(Pokemon::Chosen(_, _, filter)), .. } => Ok(filter),
        _ => refuse(),
    }
}

/// The filter of the Pokémon that a card which was searched for may evolve.
fn evolved(step: &mut Step) -> Option<&mut Filter> {
    match step {
        Step::Move { to: Destination::Evolve(Pokemon::All(_, filter)), .. } => Some(filter),
        _ => None,
    }
}

/// Bounds the size of an amount, which is negative where damage is reduced.
fn limit(amount: &mut Amount, most: u16) -> Parsed<()> {
    let least = |amount| Amount::Least(Box::new(amount), Box::new(fixed(most)));
    *amount = match amount.clone() {
        Amount::Product(factors) => match &factors[..] {
            [Amount::Number(each), counted] if *each < 0 => {
                times(fixed(-1), least(times(fixed(-each), counted.clone())))
            }
            _ => least(Amount::Product(factors)),
        },
        // A fixed amount that is bounded speaks of several copies of the card.
        Amount::Number(_) => return refuse(),
        amount => least(amount),
    };
    Ok(())
}

fn discard_again(step: Step, count: u16) -> Parsed<Step> {
    match step {
        Step::As(actor, mut steps) if steps.len() == 1 => {
            Ok(Step::As(actor, vec![discard_again(steps.remove(0), count)?]))
        }
        Step::Move { mut cards, to: to @ Destination::Pile(Pile::Discard) } => {
            let [(wanted, Filter::Any)] = &mut cards.wanted[..] else { return refuse() };
            *wanted = Count::Exactly(fixed(count));
            Ok(Step::Move { cards, to })
        }
        _ => refuse(),
    }
}
