//! Says amounts.

use std::collections::BTreeSet;

use super::english::{a, s};
use super::filters::Noun;
use super::voice::{Voice, pile_name};
use crate::Type;
use crate::program::{Amount, Comparison, Count, Deed, Filter, Owner, Pile, Stat};

/// The words for one thing or, given `true`, for several.
pub type Unit<'a> = &'a dyn Fn(bool) -> String;

impl Amount {
    /// The amount without its sign, and the word that says the sign.
    pub(super) fn more_or_less(&self) -> (Self, &'static str) {
        self.negated().map_or_else(|| (self.clone(), "more"), |size| (size, "less"))
    }

    /// The size of an amount that is written with a minus.
    pub(super) fn negated(&self) -> Option<Self> {
        match self {
            Self::Number(number @ ..0) => Some(Self::Number(number.saturating_neg())),
            Self::Product(factors) => {
                let mut factors = factors.clone();
                let (index, size) =
                    factors.iter().enumerate().find_map(|(i, f)| Some((i, f.negated()?)))?;
                factors[index] = size;
                factors.retain(|factor| *factor != Self::Number(1));
                Some(if factors.len() == 1 { factors.remove(0) } else { Self::Product(factors) })
            }
            _ => None,
        }
    }
}

impl Voice {
    /// The amount as a noun: "the number of cards in your hand".
    pub fn amount(self, amount: &Amount) -> String {
        match self.measure(amount, true) {
            Ok(things) => format!("the number of {things}"),
            Err(value) => value,
        }
    }

    /// The things that the amount counts, or its value in words if it counts none.
    fn measure(self, amount: &Amount, plural: bool) -> Result<String, String> {
        let cards = |filter| self.noun(filter, Noun::Card, plural);
        let term = |term: &Amount| match term {
            Amount::Sum(_) | Amount::Least(_, _) => format!("[{}]", self.amount(term)),
            _ => self.amount(term),
        };
        Ok(match amount {
            Amount::Heads => "heads".to_owned(),
            Amount::Tails => "tails".to_owned(),
            Amount::Pokemon(pokemon) if plural => self.group(pokemon),
            Amount::Pokemon(pokemon) => format!("of {}", self.group(pokemon)),
            Amount::Stat(stat, pokemon) => {
                let (unit, of) = (self.stat(stat, plural), self.quantified("all", pokemon));
                match stat {
                    Stat::Hp | Stat::RemainingHp => return Err(format!("the {unit} of {of}")),
                    Stat::Counters | Stat::Conditions => format!("{unit} on {of}"),
                    Stat::RetreatCost => format!("{unit} of {of}"),
                    Stat::Energy(_) | Stat::Attached(_) => format!("{unit} to {of}"),
                }
            }
            Amount::Cards(owner, Pile::Prizes, Filter::Any) => {
                format!("Prize card{} that {}", s(plural), self.total(*owner, "have remaining"))
            }
            Amount::Cards(Owner::Both, pile, filter) => {
                format!("{} in both players' {} together", cards(filter), pile_name(*pile))
            }
            Amount::Cards(owner, pile, filter) => {
                format!("{} in {}", cards(filter), self.pile(*owner, *pile))
            }
            Amount::PrizesTaken(owner) => {
                format!("Prize card{} that {}", s(plural), self.total(*owner, "have taken"))
            }
            Amount::Moved(filter) => format!("{} moved in this way", cards(filter)),
            Amount::Seen(filter) => format!("{} seen there", cards(filter)),
            Amount::AttackCost => "Energy in this attack's cost".to_owned(),
            Amount::Times(owner, filter, deed, when) => {
                let noun = match deed {
                    Deed::Played | Deed::TookPrize => Noun::Card,
                    _ => Noun::Pokemon,
                };
                let whose = match owner {
                    Owner::Both => "either player's".to_owned(),
                    Owner::You | Owner::Opponent => self.whose(*owner),
                };
                let noun = self.noun(filter, noun, true);
                let deed = self.deed(deed, *when, false, true);
                format!("time{} that one of {whose} {noun} {deed}", s(plural))
            }
            Amount::Number(number) => return Err(number.to_string()),
            Amount::Done => return Err("that many".to_owned()),
            Amount::DamageDone => return Err("the damage done".to_owned()),
            Amount::Sum(terms) => match self.typed(terms) {
                Some(things) => format!("different type{} among {things}", s(plural)),
                None => return Err(signed(terms, term)),
            },
            Amount::Product(factors) => {
                return Err(factors.iter().map(term).collect::<Vec<_>>().join(" times "));
            }
            Amount::Least(one, other) => {
                return Err(format!("the lesser of {} and {}", term(one), term(other)));
            }
            Amount::InCounters(damage) => {
                format!(
                    "damage counter{} worth of {}",
                    if plural { "s'" } else { "'s" },
                    term(damage)
                )
            }
        })
    }

    /// The things whose types a sum counts, if it has a term of 0 or 1 for each type.
    fn typed(self, terms: &[Amount]) -> Option<String> {
        let mut types = BTreeSet::new();
        let mut things = BTreeSet::new();
        for term in terms {
            let Amount::Least(one, counted) = term else { return None };
            let words = self.measure(counted, true).ok().filter(|_| **one == Amount::Number(1))?;
            let name = Type::ALL.iter().map(|it| format!("{it} ")).find(|it| words.contains(it))?;
            things.insert(words.replacen(&name, "", 1));
            types.insert(name);
        }
        things.pop_first().filter(|_| things.is_empty() && types.len() == Type::ALL.len())
    }

    fn total(self, owner: Owner, phrase: &str) -> String {
        match owner {
            Owner::Both => format!("both players {phrase}"),
            Owner::You | Owner::Opponent => self.player_does(owner, phrase, true),
        }
    }

    /// So many of a unit: "2 cards", "20 damage for each heads".
    pub fn quantity(self, amount: &Amount, unit: Unit) -> String {
        let (number, counted) = match amount {
            Amount::Number(number) => return format!("{number} {}", unit(*number != 1)),
            Amount::Done => return format!("that many {}", unit(true)),
            Amount::Sum(terms) if self.counted(amount).is_none() => {
                return signed(terms, |term| self.quantity(term, unit));
            }
            Amount::Least(one, other) => {
                let (amount, most) =
                    if matches!(**one, Amount::Number(_)) { (other, one) } else { (one, other) };
                return format!(
                    "{} (at most {} in all)",
                    self.quantity(amount, unit),
                    self.amount(most)
                );
            }
            Amount::Product(factors) => match &factors[..] {
                [Amount::Number(number), counted] | [counted, Amount::Number(number)] => {
                    (*number, counted)
                }
                _ => (1, amount),
            },
            _ => (1, amount),
        };
        match self.counted(counted) {
            Some(thing) => format!("{number} {} for each {thing}", unit(number != 1)),
            None => format!("{} equal to {}", unit(true), self.amount(amount)),
        }
    }

    /// What follows "for each", if the amount counts things.
    pub fn counted(self, amount: &Amount) -> Option<String> {
        match amount {
            Amount::Done => Some("one of those".to_owned()),
            Amount::Sum(terms) if self.typed(terms).is_none() => {
                if let [all, less] = &terms[..]
                    && let Some(less) = less.negated()
                {
                    return Some(format!("{} beyond {}", self.counted(all)?, self.amount(&less)));
                }
                let things: Option<Vec<_>> = terms.iter().map(|term| self.counted(term)).collect();
                Some(things?.join(" and each "))
            }
            _ => self.measure(amount, false).ok(),
        }
    }

    pub fn count(self, count: &Count, unit: Unit) -> String {
        match count {
            Count::Exactly(Amount::Number(1)) => a(&unit(false)),
            Count::Exactly(amount) => self.quantity(amount, unit),
            Count::UpTo(amount) => format!("up to {}", self.quantity(amount, unit)),
            Count::AnyNumber => format!("any number of {}", unit(true)),
            Count::All => format!("all {}", unit(true)),
        }
    }

    /// The unit of a stat.
    fn stat(self, stat: &Stat, plural: bool) -> String {
        match stat {
            Stat::Hp => "HP".to_owned(),
            Stat::RemainingHp => "remaining HP".to_owned(),
            Stat::Counters => format!("damage counter{}", s(plural)),
            Stat::RetreatCost => "Colorless Energy in the Retreat Cost".to_owned(),
            Stat::Conditions => format!("Special Condition{}", s(plural)),
            Stat::Energy(card) => format!("{} attached", self.noun(card, Noun::Energy, plural)),
            Stat::Attached(card) => format!("{} attached", self.noun(card, Noun::Card, plural)),
        }
    }

    /// What a Pokémon has: "70 HP or less".
    pub fn stat_of_size(self, stat: &Stat, comparison: Comparison, size: &Amount) -> String {
        let unit = |plural| self.stat(stat, plural);
        match (stat, comparison, size) {
            (Stat::Hp | Stat::RemainingHp, Comparison::AtMost, Amount::Number(number)) => {
                format!("{number} {} or less", unit(true))
            }
            (_, _, Amount::Number(number)) => so_many(comparison, *number, &unit),
            _ => format!("{} {} {}", unit(true), relation(comparison), self.amount(size)),
        }
    }
}

/// The terms of a sum, with "plus" or "minus" between them.
fn signed(terms: &[Amount], say: impl Fn(&Amount) -> String) -> String {
    let terms = terms.iter().enumerate().map(|(index, term)| match term.negated() {
        _ if index == 0 => say(term),
        Some(size) => format!(", minus {}", say(&size)),
        None => format!(", plus {}", say(term)),
    });
    terms.collect()
}

pub fn so_many(comparison: Comparison, number: i32, unit: Unit) -> String {
    let words = match comparison {
        Comparison::Exactly | Comparison::AtMost if number == 0 => {
            return format!("no {}", unit(true));
        }
        Comparison::Less if number == 1 => return format!("no {}", unit(true)),
        Comparison::Exactly => "exactly",
        _ => relation(comparison),
    };
    format!("{words} {number} {}", unit(number != 1))
}

pub fn relation(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Less => "less than",
        Comparison::AtMost => "at most",
        Comparison::Exactly => "equal to",
        Comparison::AtLeast => "at least",
        Comparison::More => "more than",
    }
}
