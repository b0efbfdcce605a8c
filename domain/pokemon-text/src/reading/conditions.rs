//! Says tests.

use super::amounts::{Unit, relation, so_many};
use super::english::{agree, aside, list, s};
use super::filters::Noun;
use super::voice::{Voice, pile_name};
use crate::program::{Amount, CardKind, Comparison, Filter, Owner, Pile, Pokemon, Test};

impl Voice {
    /// The test as a clause, or with `holds` false, its opposite.
    pub fn test(self, test: &Test, holds: bool) -> String {
        let each = |tests: &[Test], all: bool| {
            let tests = tests.iter().map(|test| match test {
                Test::And(_) | Test::Or(_) => format!("[{}]", self.test(test, holds)),
                _ => self.test(test, holds),
            });
            list(tests, if all { "and" } else { "or" })
        };
        let fits = |filter, holds| self.predicate(filter, Noun::Pokemon, false, holds);
        let is = agree("be", false, holds);
        match test {
            Test::And(tests) => each(tests, holds),
            Test::Or(tests) => each(tests, !holds),
            Test::Not(test) => self.test(test, !holds),
            Test::Compare(one, comparison, other) => self.compare(one, *comparison, other, holds),
            Test::Any(pokemon, filter) | Test::Every(pokemon, filter) if self.is_one(pokemon) => {
                format!("{} {}", self.group(pokemon), fits(filter, holds))
            }
            Test::Any(pokemon, filter) => {
                let word = if holds { "any" } else { "none" };
                format!("{} {}", self.quantified(word, pokemon), fits(filter, true))
            }
            Test::Every(pokemon, filter) => {
                let word = if holds { "every one" } else { "not every one" };
                format!("{} {}", self.quantified(word, pokemon), fits(filter, true))
            }
            Test::Did => {
                let shuffle = aside(self.just_shuffled, "(the shuffle aside)");
                format!("that{shuffle} {} done", agree("was", false, holds))
            }
            Test::CoinIsHeads(index) => format!("coin {} {is} heads", u16::from(*index) + 1),
            Test::Stadium(owner, filter) => {
                let stadium = Filter::Kind(CardKind::Stadium);
                let rest = filter.parts().into_iter().filter(|part| **part != stadium).cloned();
                let card = self.a_card(&Filter::And(rest.chain([stadium.clone()]).collect()));
                match owner {
                    Owner::Both => format!("{card} {is} in play"),
                    _ => self.player_does(*owner, &format!("have {card} in play"), holds),
                }
            }
            Test::YourTurn => format!("it {is} {} turn", self.whose(Owner::You)),
            Test::YourFirstTurn => format!("it {is} {} first turn", self.whose(Owner::You)),
            Test::YouWentFirst => {
                let place = if holds { "first" } else { "second" };
                format!("{} went {place}", self.player(Owner::You))
            }
            Test::KnocksOut => {
                let (knocks, whose) = (agree("Knock", false, holds), self.whose(Owner::Opponent));
                format!("this attack's damage {knocks} Out one of {whose} Pokémon")
            }
        }
    }

    fn compare(self, one: &Amount, comparison: Comparison, other: &Amount, holds: bool) -> String {
        let is_coin = self.one_coin && matches!(one, Amount::Heads | Amount::Tails);
        if let Some(opposite) = opposite(comparison).filter(|_| !holds && !is_coin) {
            return self.compare(one, opposite, other, true);
        }
        let is = agree("be", false, holds);
        let in_full =
            || format!("{} {is} {} {}", self.amount(one), relation(comparison), self.amount(other));
        let Amount::Number(number) = *other else { return in_full() };
        let some = (comparison, number) == (Comparison::AtLeast, 1);
        let none = (comparison, number) == (Comparison::Less, 1);
        let so_many = |unit: Unit| so_many(comparison, number, unit);
        let have = |owner, what: String| self.player_does(owner, &format!("have {what}"), holds);
        let prizes = |plural| format!("Prize card{}", s(plural));
        match *one {
            Amount::Heads | Amount::Tails => {
                let side = |_| self.counted(one).unwrap_or_default();
                if self.one_coin && some {
                    return format!("the coin {is} {}", side(false));
                }
                format!("the flips {} {}", agree("give", true, holds), so_many(&side))
            }
            Amount::Stat(ref stat, ref pokemon) if self.is_one(pokemon) => {
                let (has, pokemon) = (agree("have", false, holds), self.group(pokemon));
                format!("{pokemon} {has} {}", self.stat_of_size(stat, comparison, other))
            }
            Amount::Cards(Owner::Both, _, _) | Amount::PrizesTaken(Owner::Both) => in_full(),
            Amount::Cards(owner, Pile::Prizes, Filter::Any) => {
                have(owner, format!("{} remaining", so_many(&prizes)))
            }
            Amount::Cards(owner, pile, ref filter) => {
                let cards = so_many(&|plural| self.noun(filter, Noun::Card, plural));
                have(owner, format!("{cards} in {} {}", self.own(owner), pile_name(pile)))
            }
            Amount::PrizesTaken(owner) => {
                let not = if holds { "" } else { "not " };
                self.player_does(owner, &format!("have {not}taken {}", so_many(&prizes)), true)
            }
            Amount::Done if some || none => self.test(&Test::Did, some == holds),
            Amount::Done => format!(
                "that {} to {}",
                if holds { "came" } else { "didn't come" },
                so_many(&|_| "in all".to_owned())
            ),
            Amount::Pokemon(Pokemon::All(owner, ref filter)) => {
                let pokemon = so_many(&|plural| self.noun(filter, Noun::Pokemon, plural));
                match owner {
                    Owner::Both => {
                        format!("there {} {pokemon} in play", agree("be", number != 1, holds))
                    }
                    Owner::You | Owner::Opponent => have(owner, format!("{pokemon} in play")),
                }
            }
            Amount::Times(_, _, _, _) if (some || none) && holds => {
                let time = self.counted(one).unwrap_or_default();
                time.replacen("time that one", if some { "one" } else { "none" }, 1)
            }
            _ => in_full(),
        }
    }
}

fn opposite(comparison: Comparison) -> Option<Comparison> {
    match comparison {
        Comparison::Less => Some(Comparison::AtLeast),
        Comparison::AtMost => Some(Comparison::More),
        Comparison::Exactly => None,
        Comparison::AtLeast => Some(Comparison::Less),
        Comparison::More => Some(Comparison::AtMost),
    }
}
