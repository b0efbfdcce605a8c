//! The steps of one play. A sentence that hangs on a conditional one goes inside it.

use std::mem::{discriminant, replace};
use std::sync::Arc;

use super::attack_order::is_about_damage;
use super::prelude::*;
use super::scope::Links;
use super::sentences::Timing;

#[derive(Default)]
pub struct Sequence {
    pub steps: Vec<Quoted<Step>>,
    /// So many steps come before the attack's damage.
    pub early: usize,
    /// Of the last of those, only the condition must come before the damage.
    pub is_only_asked_early: bool,
    /// Where the last sentence's steps end.
    cursor: usize,
    /// Those of the last sentence, and of the one before it.
    links: Links,
    earlier_links: Links,
}

fn first_test(steps: &[Step]) -> Option<&Test> {
    if let Some(Step::If(test, ..)) = steps.first() { Some(test) } else { None }
}

fn is_flip(step: &Step) -> bool {
    matches!(step, Step::Flip(_) | Step::FlipUntilTails)
}

pub fn is_coin(test: &Test) -> bool {
    match test {
        Test::Not(test) => is_coin(test),
        test => {
            matches!(test, Test::CoinIsHeads(_) | Test::Compare(Amount::Heads | Amount::Tails, ..))
        }
    }
}

/// Whether it asks what the last step did.
pub fn is_outcome(test: &Test) -> bool {
    match test {
        Test::Not(test) => is_outcome(test),
        Test::And(all) => all.iter().any(is_outcome),
        test => matches!(
            test,
            Test::Did | Test::Compare(Amount::Done | Amount::Moved(_) | Amount::Seen(_), ..)
        ),
    }
}

impl Sequence {
    pub fn add(
        &mut self,
        timing: Timing,
        mut steps: Steps,
        sentence: &Arc<str>,
        links: Links,
    ) -> Parsed<()> {
        // After "you may use this power", "if you do" is always so.
        if let (true, [Step::If(Test::Did, yes, _)]) = (self.steps.is_empty(), &steps[..]) {
            steps = yes.clone();
        }
        let is_early = matches!(timing, Timing::BeforeDamage | Timing::Already);
        if is_early {
            self.is_only_asked_early = timing == Timing::Already;
        }
        if matches!(steps[..], [Step::Shuffle(_, Pile::Deck)])
            && self.joins_search(&steps, sentence)
        {
            return Ok(());
        }
        let test = first_test(&steps);
        ensure(!self.steps.is_empty() || !test.is_some_and(is_of_a_run))?;
        let is_plain_shuffle = matches!(&steps[..], [Step::Shuffle(..)]);
        let after_coin = test.is_some_and(is_coin);
        let after_deed = test.is_some_and(|it| {
            is_outcome(it) && !matches!(it, Test::Compare(Amount::Moved(_) | Amount::Seen(_), ..))
        });
        let depends = links.depend_on(self.links);
        if is_early {
            self.cursor = self
                .steps
                .iter()
                .position(|it| is_about_damage(&it.says))
                .unwrap_or(self.steps.len());
        } else if !(after_coin || after_deed || depends) {
            self.cursor = self.steps.len();
        }
        if after_deed {
            self.aim_at_move(&mut steps)?;
            if links.pokemon.refers_back {
                self.keep_to_the_healed();
            }
        }
        let is_pair = self.ends_with_both_sides();
        let before =
            self.steps[..self.cursor].iter_mut().rfind(|it| !matches!(it.says, Step::Shuffle(..)));
        if let Some(before) = before.filter(|_| !is_early && !is_plain_shuffle) {
            let has_flip = contains(&before.says, &is_flip);
            if let Some(Step::Lasting(Lasting { triggers, .. })) = innermost(&mut before.says)
                && let Some(play) = triggers.last_mut()
            {
                // Whether any other sentence belongs to the trigger is not said.
                ensure(after_coin && play.steps.iter().any(|it| contains(&it.says, &is_flip)))?;
                play.steps.extend(quoted(steps, sentence));
                return Ok(());
            }
            // Cards that were looked at before a "may" are put back whatever is chosen.
            let mut brought_in = self.links;
            brought_in.seen.introduces &=
                contains(&before.says, &|it| matches!(it, Step::Look { .. }));
            let depends = links.depend_on(brought_in);
            let is_conditional = matches!(before.says, Step::If(..) | Step::May(_));
            let follows = timing == Timing::Then && is_conditional && !is_pair;
            // Elsewhere it is not clear whether "then" is under the condition too.
            let is_one_effect = matches!(&before.says, Step::If(test, ..) if is_coin(test))
                || is_about_damage(&before.says);
            ensure(
                !follows
                    || depends
                    || is_one_effect
                    || matches!(&before.says, Step::If(_, _, no) if !no.is_empty()),
            )?;
            let is_of_both = is_pair && links.depend_on(self.earlier_links);
            let goes_on = depends && !is_of_both || after_coin && has_flip || follows;
            let is_about_each = matches!(first_test(&steps), Some(Test::And(_))) && after_deed;
            ensure(
                !is_about_each
                    || links.pokemon.refers_back == matches!(before.says, Step::ForEach(..)),
            )?;
            let inside = match &mut before.says {
                Step::If(_, yes, no) if no.is_empty() => (goes_on || after_deed).then_some(yes),
                Step::May(inside) => goes_on.then_some(inside),
                Step::Repeat(_, inside) => depends.then_some(inside),
                Step::ForEach(_, inside) => is_about_each.then_some(inside),
                _ => None,
            };
            if let Some(inside) = inside {
                ensure(
                    !(is_pair && steps.iter().any(|it| contains(it, &|it| *it == Step::DoNothing))),
                )?;
                inside.extend(steps);
                before.sentence = joined([&before.sentence, sentence]);
                self.links = self.links.and(links);
                return Ok(());
            }
        }
        let count = steps.len();
        self.steps.splice(self.cursor..self.cursor, quoted(steps, sentence));
        if self.cursor < self.early {
            self.early += count;
        }
        self.cursor += count;
        if is_early {
            self.early = self.early.max(self.cursor);
        }
        if !is_plain_shuffle {
            self.earlier_links = replace(&mut self.links, links);
        }
        Ok(())
    }

    /// A deck is shuffled only if the search before it was made.
    fn joins_search(&mut self, shuffle: &[Step], sentence: &Arc<str>) -> bool {
        let Some((last, earlier)) = self.steps.split_last_mut() else { return false };
        let handles_cards = |it: &Step| {
            use Step::{Exchange, Find, Look, Move, Return};
            matches!(it, Find(_) | Look { .. } | Move { .. } | Return { .. } | Exchange { .. })
        };
        let inside = around_search(&mut last.says)
            .filter(|_| !earlier.iter().any(|it| contains(&it.says, &handles_cards)));
        let Some(inside) = inside else { return false };
        inside.extend_from_slice(shuffle);
        last.sentence = joined([&last.sentence, sentence]);
        true
    }

    /// After "if you healed any damage in this way", "those Pokémon" are the ones that had some.
    fn keep_to_the_healed(&mut self) {
        if let Some(Step::Heal(Pokemon::All(_, filter), _)) =
            self.steps.last_mut().and_then(|it| innermost(&mut it.says))
            && **filter != Filter::Active
        {
            narrow(filter, stat(Stat::Counters, Comparison::AtLeast, 1));
        }
    }

    pub fn otherwise(&mut self, steps: Steps, sentence: &Arc<str>) -> Parsed<()> {
        let last = required(self.steps.last_mut())?;
        let Step::If(_, _, no) = &mut last.says else { return refuse() };
        ensure(no.is_empty())?;
        *no = steps;
        last.sentence = joined([&last.sentence, sentence]);
        Ok(())
    }

    /// "If heads, ... If tails, ...".
    fn ends_with_both_sides(&self) -> bool {
        let tests_coin =
            |it: &Quoted<Step>| matches!(&it.says, Step::If(test, ..) if is_coin(test));
        self.steps[..self.cursor].last_chunk::<2>().is_some_and(|it| it.iter().all(tests_coin))
    }

    /// "If you can't, this attack does nothing" asks whether the discard was made in full.
    fn aim_at_move(&mut self, steps: &mut [Step]) -> Parsed<()> {
        let [Step::If(test, yes, _)] = steps else { return Ok(()) };
        if yes[..] != [Step::DoNothing] {
            return Ok(());
        }
        let has_move =
            |it: &Quoted<Step>| contains(&it.says, &|it| matches!(it, Step::Move { .. }));
        self.cursor = required(self.steps.iter().rposition(has_move))? + 1;
        if let Some(Step::Move { cards, .. }) = innermost(&mut self.steps[self.cursor - 1].says)
            && let [(Count::Exactly(needed), _)] = &cards.wanted[..]
            && *needed != fixed(1)
        {
            *test = Test::Compare(Amount::Done, Comparison::Less, needed.clone());
        }
        Ok(())
    }

    /// "If ..., draw 8 cards instead".
    pub fn replace(&mut self, test: Test, mut steps: Steps, sentence: &Arc<str>) -> Parsed<()> {
        if let [Step::BaseDamage(_)] = steps[..] {
            return self.add(
                Timing::InOrder,
                vec![only_if(test, steps)],
                sentence,
                Links::default(),
            );
        }
        let Quoted { sentence: earlier, says: mut usual } = required(self.steps.pop())?;
        let [other] = &mut steps[..] else { return refuse() };
        ensure(discriminant(other) == discriminant(&usual))?;
        if let (Some(first), Some(second)) = (target(&mut usual), target(other)) {
            ensure(*second == Pokemon::That || second == first)?;
            // The test may ask about the Pokémon, so it is chosen first.
            if *second == Pokemon::That && *first != Pokemon::That {
                self.steps.extend(quoted([Step::Choose(replace(first, Pokemon::That))], &earlier));
            }
        }
        self.steps
            .extend(quoted([Step::If(test, steps, vec![usual])], &joined([&earlier, sentence])));
        self.cursor = self.steps.len();
        Ok(())
    }
}

/// The steps of the innermost "if" or "may" that holds a search of a deck.
fn around_search(step: &mut Step) -> Option<&mut Steps> {
    let is_search =
        |it: &Step| matches!(it, Step::Find(Cards { from: Place::Pile(_, Pile::Deck), .. }));
    let steps = match step {
        Step::If(_, yes, no) if no.is_empty() => yes,
        Step::May(steps) => steps,
        _ => return None,
    };
    if steps.iter().any(is_search) {
        return Some(steps);
    }
    let [only] = &mut steps[..] else { return None };
    around_search(only)
}

fn target(step: &mut Step) -> Option<&mut Pokemon> {
    match step {
        Step::Damage(on, _) | Step::Counters(on, _) | Step::Heal(on, _) => Some(on),
        _ => None,
    }
}

/// Whether it has a meaning only while a play's steps run.
pub fn is_of_a_run(test: &Test) -> bool {
    is_coin(test) || is_outcome(test)
}
