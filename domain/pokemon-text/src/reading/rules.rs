//! Says rules.

use super::amounts::so_many;
use super::english::{a, aside, list, s};
use super::filters::Noun;
use super::steps::{being, more_prizes, unaffected};
use super::voice::{Voice, into_pile};
use crate::program::{AbilityKind, AttackName, Change, CostChange, Framework, Provides, Rule};

impl Voice {
    pub fn rule(self, rule: &Rule) -> String {
        let Rule { on, when, change, unstacked } = rule;
        let single = Self { those: false, ..self };
        let change = single.change(&self.each(on), &self.any(on), change);
        let instead =
            aside(when.is_some() && matches!(rule.change, Change::Provides(_)), "instead");
        let change = change + &instead;
        let stacking = aside(*unstacked, "(this doesn't stack)");
        match when.as_ref().map(|test| single.test(test, true)) {
            None => format!("{change}{stacking}"),
            // "That Pokémon" must come after the Pokémon that it means.
            Some(test) if test.contains("that Pokémon") => {
                format!("{change}, if {test}{stacking}")
            }
            Some(test) => format!("as long as {test}, {change}{stacking}"),
        }
    }

    /// `on` and `any` name the same Pokémon, with "each" and with "any".
    fn change(self, on: &str, any: &str, change: &Change) -> String {
        let used = |attack: &AttackName| match attack {
            AttackName::Any => {
                format!("any attack used by {any}")
            }
            _ => format!("{} used by {on}", attack_name(attack)),
        };
        let weakness = |before| {
            format!(
                "({} applying Weakness and Resistance)",
                if before { "before" } else { "after" }
            )
        };
        let card_names = |filter| self.cards_like(filter);
        match change {
            Change::Hp(amount) => {
                let (size, more) = amount.more_or_less();
                format!("{on} has {}", self.quantity(&size, &|_| format!("{more} HP")))
            }
            Change::RetreatCost(amount) => {
                let (size, more) = amount.more_or_less();
                let change = self.quantity(&size, &|_| format!("Colorless {more}"));
                format!("the Retreat Cost of {on} is {change}")
            }
            Change::NoRetreatCost => format!("{on} has no Retreat Cost"),
            Change::AttackCost(attack, cost) => format!("{} {}", used(attack), self.cost(cost)),
            Change::DamageDealt { attack, amount, to } => {
                let to = self.noun(to, Noun::Pokemon, true);
                let damage = self.more_damage(amount, &format!(" to its opponent's {to}"));
                format!("{} does {damage} {}", used(attack), weakness(true))
            }
            Change::BaseDamage(attack, damage) => {
                format!("{} has a base damage of {damage} instead", used(attack))
            }
            Change::Ignores(ignored) => {
                format!("damage from {} {}", used(&AttackName::Any), unaffected(*ignored))
            }
            Change::DamageTaken { amount, from, before } => {
                let from = format!(" from {}", self.attack_from(from, true));
                format!("{on} takes {} {}", self.more_damage(amount, &from), weakness(*before))
            }
            Change::PreventDamage { from, size } => {
                let size = size.map_or_else(String::new, |(comparison, size)| {
                    let size = so_many(comparison, size.into(), &|_| "damage".to_owned());
                    format!(", if it is {size}")
                });
                format!("prevent all damage done to {on} by {}{size}", self.attack_from(from, true))
            }
            Change::PreventEffects(from) => {
                format!("prevent all effects done to {on} by {}", self.attack_from(from, true))
            }
            Change::PreventCounters { from, abilities } => {
                let by = self.attack_from(from, true) + &aside(*abilities, "or by their Abilities");
                format!("prevent all damage counters from being put on {on} by {by}")
            }
            Change::PreventPlays(cards) => {
                let plays = cards.as_ref().map_or_else(|| "Abilities".to_owned(), card_names);
                format!("prevent all effects done to {on} by its opponent's {plays}")
            }
            Change::NoWeakness => format!("{on} has no Weakness"),
            Change::NoResistance => format!("{on} has no Resistance"),
            Change::Weakness(energy) => format!("the Weakness of {on} is now {energy}"),
            Change::Types(types) => format!("{on} is {} type", list(types, "and")),
            Change::NoAbilities { kind, except } => {
                let kind = match kind {
                    None => "Abilities",
                    Some(AbilityKind::Power) => "Poké-Powers",
                    Some(AbilityKind::Body) => "Poké-Bodies",
                };
                let except = except.as_ref().map(|name| format!(", except for {name}"));
                format!("{on} has no {kind}{}", except.unwrap_or_default())
            }
            Change::Silences(cards) => {
                let cards = card_names(cards);
                let energy = aside(cards.contains("Energy"), "but to provide 1 Colorless Energy");
                format!("{cards} attached to {any} have no effect{energy}")
            }
            Change::Provides(energy) => format!("this card provides {}", provided(energy)),
            Change::EnergyProvides(card, energy) => {
                let card = self.noun(card, Noun::Card, false);
                format!("each {card} attached to {any} provides {} instead", provided(energy))
            }
            Change::CannotAttack(AttackName::Any) => format!("{on} can't attack"),
            Change::CannotAttack(attack) => format!("{on} can't use {}", attack_name(attack)),
            Change::OnlyAttack(attack) => format!("{on} can use only {}", attack_name(attack)),
            Change::CannotRetreat => format!("{on} can't retreat"),
            Change::CannotBeHealed => format!("{on} can't be healed"),
            Change::CannotReceive(cards) => {
                format!("{} can't be played from the hand onto {any}", card_names(cards))
            }
            Change::Immune(conditions) => {
                format!("{on} recovers from, and can't be affected by, {}", being(conditions))
            }
            Change::Poison(more) => {
                let counters = format!("{more} more damage counter{}", s(*more != 1));
                format!("during Pokémon Checkup, put {counters} on {on} if it is Poisoned")
            }
            Change::EvolvesEarly { first_turn } => {
                let first = aside(*first_turn, "or during its owner's first turn");
                format!("{on} can evolve during the turn that it is played{first}")
            }
            Change::EvolvesInto(card) => format!("{on} can evolve into {}", self.a_card(card)),
            Change::AttacksTwice => format!("{on} may attack twice each turn"),
            Change::AttacksOnFirstTurn => format!("{on} can attack even during the first turn"),
            Change::Lends(attacks) => format!("{on} can also use {}", self.attacks(attacks)),
            Change::Tools(most) => {
                format!("{on} may have up to {most} Pokémon Tool{} attached", s(*most != 1))
            }
            Change::Prizes { change, by, once_a_game } => {
                let prizes = change.map_or_else(|| "no Prize cards".to_owned(), more_prizes);
                let once = aside(*once_a_game, "(not more than once in a game)");
                let knocked_out = self.knocked_out(by.as_ref());
                format!("if {any} {knocked_out}, its opponent takes {prizes} for it{once}")
            }
            Change::KnockedOutTo(pile) => {
                let pile = into_pile(*pile);
                format!("if {any} is Knocked Out, it goes {pile} instead of the discard pile")
            }
            Change::Starts => {
                "you may put this card from your hand into play when you are setting up".to_owned()
            }
            Change::AttachesOnlyTo(pokemon) => {
                let pokemon = a(&self.noun(pokemon, Noun::Pokemon, false));
                format!("this card can be attached only to {pokemon}")
            }
            Change::AsPrinted(framework) => as_printed(*framework),
            Change::CannotPlay(owner, cards) => {
                let (player, own) = (self.player(*owner), self.own(*owner));
                format!("{player} can't play any {} from {own} hand", card_names(cards))
            }
            Change::BenchSize(owner, size) => {
                format!("{} Bench holds up to {size} Pokémon", self.whose(*owner))
            }
        }
    }

    fn cost(self, cost: &CostChange) -> String {
        match cost {
            CostChange::Colorless(amount) => {
                let (size, more) = amount.more_or_less();
                format!("costs {}", self.quantity(&size, &|_| format!("Colorless {more}")))
            }
            CostChange::AnyLess(fewer) => format!("costs {fewer} Energy less, of any type"),
            CostChange::NoColorless => "costs no Colorless Energy".to_owned(),
            CostChange::Instead(types) if types.is_empty() => {
                "can be used for no Energy instead".to_owned()
            }
            CostChange::Instead(types) => format!("can be used for {} instead", list(types, "and")),
        }
    }
}

fn attack_name(attack: &AttackName) -> &str {
    match attack {
        AttackName::Any => "any attack",
        AttackName::Named(name) => name,
        AttackName::Chosen => "the chosen attack",
    }
}

fn provided(energy: &Provides) -> String {
    let Provides { units, types } = energy;
    match &types[..] {
        [] => format!("{units} Energy that can be any type"),
        [only] => format!("{units} {only} Energy"),
        _ => format!("{units} Energy that can be {}", list(types, "or")),
    }
}

fn as_printed(framework: Framework) -> String {
    match framework {
        Framework::PlaysAsPokemon(hp) => {
            let hp = hp.map(|hp| format!(" with {hp} HP")).unwrap_or_default();
            format!("play this card as if it were a Basic Colorless Pokémon{hp}")
        }
        Framework::Attaches => "attach this card to 1 of your Pokémon".to_owned(),
        Framework::LevelsUp => "put this card onto your Active Pokémon to level it up".to_owned(),
        Framework::LendsItsText => {
            "the Pokémon that this card is attached to can use what is printed on it".to_owned()
        }
    }
}
