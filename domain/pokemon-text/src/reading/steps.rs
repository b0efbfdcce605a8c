//! Says steps.

use super::english::{Clause, aside, list, s};
use super::voice::{Voice, into_pile, pile_name};
use crate::Condition;
use crate::program::{Amount, Count, Ignored, Owner, Place, Pokemon, Stat, Step};

impl Voice {
    /// The steps in order. The voice is left as it is after them.
    pub fn clauses<'a>(&mut self, steps: impl IntoIterator<Item = &'a Step>) -> Vec<Clause> {
        steps.into_iter().flat_map(|step| self.step(step)).collect()
    }

    /// The steps as words that can follow "may".
    pub fn infinitive(&mut self, steps: &[Step]) -> String {
        let subject = self.subject();
        let mut clauses = self.clauses(steps);
        let own = |clause: &Clause| matches!(clause, Clause::Act(who, _) if *who == subject);
        let plain = clauses.first().is_none_or(own);
        for clause in clauses.iter_mut().take_while(|clause| own(clause)) {
            if let Clause::Act(who, _) = clause {
                *who = None;
            }
        }
        format!("{}{}", if plain { "" } else { "have this happen: " }, Clause::join(&clauses))
    }

    fn subject(self) -> Option<&'static str> {
        match self.you {
            Owner::You => None,
            Owner::Opponent => Some("your opponent"),
            Owner::Both => Some("each player"),
        }
    }

    /// A step is said in the voice from before it, and changes the voice for those after it.
    fn step(&mut self, step: &Step) -> Vec<Clause> {
        let clause = self.clause(step);
        self.just_shuffled = matches!(step, Step::Shuffle(_, _));
        self.just_found = matches!(step, Step::Find(_) | Step::Show);
        match step {
            Step::Flip(coins) => self.one_coin = *coins == Amount::Number(1),
            Step::FlipUntilTails => self.one_coin = false,
            Step::Look { cards, shown: _ } => {
                self.picked = false;
                self.holder = self.holder_of(&cards.from);
            }
            Step::Find(cards) | Step::Move { cards, to: _ } => {
                self.picked |= cards.from == Place::Seen;
                self.holder = self.holder_of(&cards.from);
                if matches!(step, Step::Find(_)) {
                    self.several_found = !cards.is_one();
                }
            }
            Step::Choose(pokemon)
            | Step::Damage(pokemon, _)
            | Step::Counters(pokemon, _)
            | Step::Heal(pokemon, _)
            | Step::Recover(pokemon, _)
            | Step::Switch(pokemon) => self.those = !self.is_one(pokemon),
            _ => {}
        }
        clause
    }

    fn clause(&mut self, step: &Step) -> Vec<Clause> {
        let voice = *self;
        // What is worked out for each of several Pokémon speaks of one at a time.
        let single = Self { those: false, ..voice };
        let open = |words| vec![Clause::Open(words)];
        let fact = |words| vec![Clause::Fact(words)];
        let counters = |plural| format!("damage counter{}", s(plural));
        let act = match step {
            Step::If(test, yes, no) => {
                let test = voice.test(test, !yes.is_empty());
                let test = if voice.one_coin { test.replace("the coin is ", "") } else { test };
                let (yes, no) = (self.clauses(yes), { voice }.clauses(no));
                return open(match (&yes[..], &no[..]) {
                    (only, []) | ([], only) => format!("if {test}, {}", Clause::join(only)),
                    _ => {
                        let (yes, no) = (Clause::closed(&yes), Clause::join(&no));
                        format!("if {test}, {yes}; otherwise, {no}")
                    }
                });
            }
            Step::May(steps) => {
                let who = voice.subject().unwrap_or("you");
                return open(format!("{who} may {}", self.infinitive(steps)));
            }
            Step::OneOf(options) => {
                let mut holders = Vec::new();
                let options = options.iter().map(|steps| {
                    *self = voice;
                    let clauses = self.clauses(steps);
                    // A bare order would seem to be to the player who chooses.
                    let is_yours = matches!(clauses.first(), Some(Clause::Act(None, _)));
                    let you = if is_yours && voice.you != Owner::You { "you " } else { "" };
                    let option = Clause::join(&clauses);
                    holders.push(self.holder);
                    format!("[{you}{option}]")
                });
                let options = list(options, "or");
                self.holder =
                    self.holder.filter(|last| holders.iter().all(|it| *it == Some(*last)));
                format!("choose 1: {options}")
            }
            Step::Repeat(times, steps) => {
                let steps = Clause::join(&self.clauses(steps));
                return open(match voice.counted(times) {
                    Some(thing) => format!("for each {thing}, {steps}"),
                    None => format!("{} times over, {steps}", voice.amount(times)),
                });
            }
            Step::ForEach(pokemon, steps) => {
                let steps = Clause::join(&{ single }.clauses(steps));
                return open(format!("for {}, {steps}", voice.each(pokemon)));
            }
            Step::As(owner, steps) => {
                *self = voice.of(*owner);
                let clauses = self.clauses(steps);
                *self = Self { you: voice.you, ..self.of(*owner) };
                return clauses;
            }
            Step::Pay(steps) => match &self.clauses(steps)[..] {
                [Clause::Act(who, act)] if *who == voice.subject() => format!("{act} as a cost"),
                clauses => return open(format!("as a cost, {}", Clause::join(clauses))),
            },

            Step::Flip(coins) => {
                let coins = Count::Exactly(coins.clone());
                format!("flip {}", voice.count(&coins, &|plural| format!("coin{}", s(plural))))
            }
            Step::FlipUntilTails => "flip a coin until it is tails".to_owned(),
            Step::Choose(pokemon) => format!("choose {}", voice.group(pokemon)),

            Step::Draw(count) => voice.draw(count),
            Step::Look { cards, shown } => {
                format!("{} {}", if *shown { "reveal" } else { "look at" }, voice.cards(cards))
            }
            Step::Find(cards) => voice.find(cards),
            Step::Show => format!("reveal {}", voice.found()),
            Step::Move { cards, to } => voice.move_cards(cards, to),
            Step::Shuffle(owner, pile) => format!("shuffle {}", voice.pile(*owner, *pile)),

            Step::Strike => "do the attack's damage".to_owned(),
            Step::BaseDamage(amount) => {
                let damage = voice.quantity(amount, &|_| "damage".to_owned());
                format!("count {damage} instead of the printed damage")
            }
            Step::MoreDamage(amount) => format!("count {}", voice.more_damage(amount, "")),
            Step::Ignore(ignored) => {
                return fact(format!("the attack's damage {}", unaffected(*ignored)));
            }
            Step::ApplyWeaknessOnBench => {
                return fact("Weakness and Resistance apply to Benched Pokémon too".to_owned());
            }
            Step::DoNothing => return fact("the attack does nothing".to_owned()),
            Step::Damage(pokemon, amount) => {
                let unit = |_| format!("damage to {}", voice.each(pokemon));
                format!("do {}", single.quantity(amount, &unit))
            }
            Step::Borrow(attacks) => {
                format!("use one of {} as this attack", voice.attacks(attacks))
            }
            Step::Soften(None) => "prevent all of that damage".to_owned(),
            Step::Soften(Some(amount)) => {
                let damage = voice.quantity(amount, &|_| "of that damage".to_owned());
                format!("prevent {damage} (after applying Weakness and Resistance)")
            }
            Step::Survive(hp) => {
                return fact(format!("it stays in play instead, with {hp} remaining HP"));
            }

            Step::Counters(pokemon, count) if left_with(count).is_some() => {
                let hp = left_with(count).unwrap_or_default();
                format!(
                    "put damage counters on {} until its remaining HP is {hp}",
                    voice.each(pokemon)
                )
            }
            Step::Counters(pokemon, count) => {
                let unit = |plural| format!("{} on {}", counters(plural), voice.each(pokemon));
                format!("put {}", single.count(count, &unit))
            }
            Step::SpreadCounters(pokemon, amount) => {
                let on = format!("on {} {}", voice.group(pokemon), voice.as_liked());
                let unit = |plural| format!("{} {on}", counters(plural));
                format!("put {}", voice.quantity(amount, &unit))
            }
            Step::MoveCounters { from, to, count } => {
                let liked = aside(voice.freely(from) || voice.freely(to), voice.as_liked());
                let (from, to) = (voice.group(from), voice.group(to));
                format!("move {} from {from} to {to}{liked}", voice.count(count, &counters))
            }
            Step::Heal(pokemon, amount) => {
                let unit = |_| format!("damage from {}", voice.each(pokemon));
                match amount {
                    Some(amount) => format!("heal {}", single.quantity(amount, &unit)),
                    None => format!("heal all {}", unit(true)),
                }
            }
            Step::Afflict { on, conditions, poison } => {
                let poison = poison.map_or_else(String::new, |number| {
                    let counters = counters(number != 1);
                    format!(" (Poison puts {number} {counters} on it between turns instead of 1)")
                });
                format!("make {} {}{poison}", voice.each(on), list(conditions, "and"))
            }
            Step::Recover(pokemon, conditions) => {
                format!("have {} recover from {}", voice.each(pokemon), being(conditions))
            }

            Step::Switch(pokemon) => {
                format!("switch {} into the Active Spot", voice.group(pokemon))
            }
            Step::Devolve(pokemon, pile) => {
                let (pokemon, pile) = (voice.each(pokemon), into_pile(*pile));
                format!("devolve {pokemon} by putting its highest Stage card {pile}")
            }
            Step::Return { pokemon, to, attached } => {
                let to = voice.destination(to, voice.owner_of(pokemon));
                let (pokemon, pile) = (voice.each(pokemon), pile_name(*attached));
                format!("put {pokemon} {to} (its attached cards go to the {pile})")
            }
            Step::Exchange { pokemon, with, old } => {
                let (pokemon, with, old) =
                    (voice.each(pokemon), voice.cards(with), into_pile(*old));
                let rest = "attached cards, damage counters, Special Conditions and effects remain";
                format!(
                    "swap the top card of {pokemon} for {with} (the old card goes {old}, and {rest})"
                )
            }
            Step::KnockOut(pokemon) => format!("Knock Out {}", voice.each(pokemon)),
            Step::Prizes(change) => format!("take {}", more_prizes(*change)),
            Step::EndTurn => "end the turn".to_owned(),
            Step::Lasting(lasting) => return open(voice.lasting(lasting)),
        };
        vec![Clause::Act(voice.subject(), act)]
    }

    /// "20 more damage", with words that go before any "for each".
    pub fn more_damage(self, amount: &Amount, rest: &str) -> String {
        let (size, more) = amount.more_or_less();
        self.quantity(&size, &|_| format!("{more} damage{rest}"))
    }
}

/// The HP that so many counters leave on a Pokémon, if they are counted that way.
fn left_with(count: &Count) -> Option<u32> {
    let Count::Exactly(Amount::InCounters(damage)) = count else { return None };
    let Amount::Sum(terms) = &**damage else { return None };
    match terms[..] {
        [Amount::Stat(Stat::RemainingHp, Pokemon::That), Amount::Number(left @ ..0)] => {
            Some(left.unsigned_abs())
        }
        _ => None,
    }
}

pub fn more_prizes(change: i8) -> String {
    let (size, more) = (change.unsigned_abs(), if change < 0 { "fewer" } else { "more" });
    format!("{size} {more} Prize card{}", s(size != 1))
}

pub fn unaffected(ignored: Ignored) -> String {
    let Ignored { weakness, resistance, effects } = ignored;
    let ignored = [
        weakness.then_some("Weakness"),
        resistance.then_some("Resistance"),
        effects.then_some("any effects on the Pokémon that it hits"),
    ];
    format!("isn't affected by {}", list(ignored.into_iter().flatten(), "or"))
}

pub fn being(conditions: &[Condition]) -> String {
    if Condition::ALL.iter().all(|condition| conditions.contains(condition)) {
        return "all Special Conditions".to_owned();
    }
    format!("being {}", list(conditions, "or"))
}
