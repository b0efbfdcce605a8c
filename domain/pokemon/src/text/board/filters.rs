//! Whether a card or a Pokémon is one that a text means.

use matchbook_core::{CardId, Seat, name_key};
use matchbook_pokemon_text::Aspect;
use matchbook_pokemon_text::program::{
    Attacker, CardKind, Change, Filter, Owner, Pokemon, Stage, Stat,
};

use super::standing::is_of_kind;
use super::{Board, Placed};
use crate::facts::{self, Matchup, Tag, Type};
use crate::text::Scope;
use crate::text::span::{self, Span, Truth};
use crate::{Edition, Facts, Kind, PokemonRef};

/// The players that a text means, its own first.
pub fn seats(owner: Owner, you: Seat) -> impl Iterator<Item = Seat> + Clone {
    let own = (owner != Owner::Opponent).then_some(you);
    own.into_iter().chain((owner != Owner::You).then_some(you.opponent()))
}

impl<'t, 'c: 't> Board<'t, 'c> {
    /// Those that are meant or may be, each with whether that is sure. A choice is not made here:
    /// it gives all that could be chosen.
    pub fn select(&self, which: &Pokemon, scope: &Scope) -> Vec<(Placed<'t>, bool)> {
        let known =
            |all: &[PokemonRef]| all.iter().filter_map(|it| Some((self.get(it)?, true))).collect();
        match which {
            Pokemon::This => known(scope.this.as_slice()),
            Pokemon::That => known(&scope.that),
            Pokemon::Attacking => known(scope.attacking.as_slice()),
            Pokemon::SwitchedOut => known(scope.switched_out.as_slice()),
            Pokemon::All(owner, filter) | Pokemon::Chosen(_, owner, filter) => {
                let all = seats(*owner, scope.you).flat_map(|seat| self.side(seat));
                let fitting = all.map(|it| (it, self.fits(it, filter, scope)));
                fitting
                    .filter(|it| it.1 != Some(false))
                    .map(|(it, fits)| (it, fits.is_some()))
                    .collect()
            }
        }
    }

    pub fn is_among(&self, which: &Pokemon, pokemon: Placed<'t>, scope: &Scope) -> Truth {
        let is_one = |all: &[PokemonRef]| Some(all.iter().any(|it| pokemon.is(it)));
        match which {
            Pokemon::This if scope.this_is_guessed => {
                let is_own = scope.this.as_ref().is_some_and(|this| this.seat == pokemon.seat);
                (!(is_own && pokemon.it.guessed)).then_some(false)
            }
            Pokemon::This => is_one(scope.this.as_slice()),
            Pokemon::That => is_one(&scope.that),
            Pokemon::Attacking => is_one(scope.attacking.as_slice()),
            Pokemon::SwitchedOut => is_one(scope.switched_out.as_slice()),
            Pokemon::All(owner, filter) | Pokemon::Chosen(_, owner, filter) => {
                if seats(*owner, scope.you).all(|seat| seat != pokemon.seat) {
                    return Some(false);
                }
                self.fits(pokemon, filter, scope)
            }
        }
    }

    /// Whether an attack of `attacker` on `target` is one that the text means.
    pub fn is_attacker(
        &self,
        from: &Attacker,
        attacker: Placed<'t>,
        target: Seat,
        scope: &Scope,
    ) -> Truth {
        if from.opposing && attacker.seat == target {
            return Some(false);
        }
        self.fits(attacker, &from.filter, scope)
    }

    pub fn fits(&self, pokemon: Placed<'t>, filter: &Filter, scope: &Scope) -> Truth {
        let it = pokemon.it;
        match filter {
            Filter::Any | Filter::Kind(CardKind::Pokemon) => Some(true),
            Filter::And(all) => span::all(all.iter().map(|one| self.fits(pokemon, one, scope))),
            Filter::Or(all) => span::any(all.iter().map(|one| self.fits(pokemon, one, scope))),
            Filter::Not(filter) => span::not(self.fits(pokemon, filter, scope)),
            Filter::Active => Some(self.is_active(pokemon)),
            Filter::Benched => Some(!self.is_active(pokemon)),
            Filter::Among(which) => self.is_among(which, pokemon, scope),
            Filter::Evolved => self
                .fits(pokemon, &Filter::Stage(Stage::Evolution), scope)
                .map(|is| is && !it.beneath.is_empty()),
            Filter::Beneath(filter) => {
                let found =
                    span::any(it.beneath.iter().map(|card| self.card_fits(card, filter, scope)));
                found.filter(|_| !it.guessed)
            }
            Filter::Affected(condition) => {
                Some(condition.map_or(!it.conditions.is_empty(), |c| it.is(c)))
            }
            Filter::Did(deed, when) => self.has_done(pokemon, deed, *when, scope),
            Filter::Stat(stat, comparison, amount) => {
                self.stat(stat, pokemon, scope).is(*comparison, self.amount(amount, scope))
            }
            Filter::Type(wanted) => self.types(pokemon).map(|types| types.contains(wanted)),
            Filter::SameType(others) => {
                let own = self.types(pokemon)?;
                self.shares_a_type(&own, others, scope)
            }
            Filter::HasAbility(_) | Filter::HasAbilityKind(_) => {
                let printed =
                    self.printed_fits(&it.card, &self.printings_of(pokemon), filter, scope);
                if printed == Some(false) && self.inherited(pokemon).is_none() {
                    return printed;
                }
                let lower = self.inherited(pokemon).map(|card| self.card_fits(card, filter, scope));
                span::all([
                    span::any(lower.into_iter().chain([printed])),
                    self.has_its_abilities(pokemon),
                ])
            }
            // A Fossil in play is a Basic Pokémon, and a LV.X has the stage of the card beneath it.
            Filter::Stage(stage) if it.is_fossil(self.cards) => Some(*stage == Stage::Basic),
            Filter::Stage(stage) if *stage != Stage::LevelUp => match self.inherited(pokemon) {
                Some(lower) => self.card_fits(lower, filter, scope),
                None => self.printed_fits(&it.card, &self.printings_of(pokemon), filter, scope),
            },
            _ => self.printed_fits(&it.card, &self.printings_of(pokemon), filter, scope),
        }
    }

    /// The same for a card that is not a Pokémon in play.
    pub fn card_fits(&self, card: &CardId, filter: &Filter, scope: &Scope) -> Truth {
        match filter {
            Filter::Any => Some(true),
            _ => self.printed_fits(card, &self.printings(card), filter, scope),
        }
    }

    /// For an attached card, a type is one that it provides there.
    pub fn attached_fits(
        &self,
        holder: Placed<'t>,
        card: &CardId,
        filter: &Filter,
        scope: &Scope,
    ) -> Truth {
        let fits = |filter| self.attached_fits(holder, card, filter, scope);
        match filter {
            Filter::And(all) => span::all(all.iter().map(fits)),
            Filter::Or(all) => span::any(all.iter().map(fits)),
            Filter::Not(filter) => span::not(fits(filter)),
            Filter::Type(wanted) if holder.it.energy.contains(card) => {
                self.provided(holder, card).provides(*wanted)
            }
            _ => self.card_fits(card, filter, scope),
        }
    }

    fn printed_fits(
        &self,
        card: &CardId,
        printings: &[&'c Facts],
        filter: &Filter,
        scope: &Scope,
    ) -> Truth {
        if printings.is_empty() {
            return self.facts_fit(card, &Facts::default(), filter, scope);
        }
        span::agreed(printings.iter().map(|facts| self.facts_fit(card, facts, filter, scope)))
    }

    fn facts_fit(&self, card: &CardId, facts: &Facts, filter: &Filter, scope: &Scope) -> Truth {
        let fits = |filter| self.facts_fit(card, facts, filter, scope);
        let is_pokemon = facts.kind.map(|kind| matches!(kind, Kind::Pokemon | Kind::Fossil));
        let of_pokemon = |truth: Truth| span::all([is_pokemon, truth]);
        let matchup = |list: &Option<Vec<Matchup>>, wanted: &Type| {
            of_pokemon(list.as_ref().map(|list| list.iter().any(|it| it.against == *wanted)))
        };
        // A card with no facts may have a translated name.
        let name = || {
            facts
                .kind
                .map(|_| name_key(facts.counts_as.as_deref().unwrap_or(self.cards.name(card))))
        };
        match filter {
            Filter::Any => Some(true),
            Filter::And(all) => span::all(all.iter().map(fits)),
            Filter::Or(all) => span::any(all.iter().map(fits)),
            Filter::Not(filter) => span::not(fits(filter)),
            Filter::Kind(wanted) => facts.kind.map(|kind| self.is_kind(kind, *wanted)),
            Filter::Stage(wanted) => span::all([
                facts.kind.map(|kind| kind == Kind::Pokemon),
                facts.stage.map(|stage| is_stage(stage, *wanted)),
            ]),
            Filter::Type(wanted) => match facts.kind? {
                Kind::Pokemon | Kind::Fossil => Some(facts.types.as_ref()?.contains(wanted)),
                Kind::BasicEnergy => Some(facts.provides.as_ref()?.contains(wanted)),
                // Most Special Energy has a type only while it is attached.
                Kind::SpecialEnergy => Some(facts.provides.iter().flatten().any(|it| it == wanted)),
                Kind::Item | Kind::Supporter | Kind::Stadium | Kind::Tool => Some(false),
            },
            Filter::Tag(tag) => has_tag(facts, |it| it == *tag),
            Filter::RuleBox => has_tag(facts, Tag::has_rule_box),
            Filter::Named(wanted) => {
                let wanted = name_key(wanted);
                Some(name()? == wanted || *self.cards.get(card).key() == wanted)
            }
            Filter::NameHas(part) => name().map(|_| has_words(self.cards.name(card), part)),
            Filter::HasAbility(wanted) => of_pokemon(facts.abilities.as_ref().map(|all| {
                wanted.as_ref().map_or(!all.is_empty(), |name| facts.ability(name).is_some())
            })),
            Filter::HasAbilityKind(kind) => of_pokemon(facts.abilities.as_ref().and_then(|all| {
                span::any(all.iter().map(|ability| is_of_kind(ability.kind, Some(*kind))))
            })),
            Filter::HasAttack(name) => {
                of_pokemon(facts.attacks.as_ref().map(|_| facts.attack(name).is_some()))
            }
            Filter::EvolvesFrom { pokemon, skipping } => {
                let lower = if *skipping && facts.stage == Some(facts::Stage::Two) {
                    &facts.evolves_from_basic
                } else {
                    &facts.evolves_from
                };
                let is_lower = |(it, sure): (Placed, bool)| {
                    let is_named = name_key(lower.as_ref()?) == *self.cards.get(&it.it.card).key();
                    span::unless_unsure(Some(is_named), sure)
                };
                let is_evolution = fits(&Filter::Stage(Stage::Evolution));
                span::all([
                    is_evolution,
                    span::any(self.select(pokemon, scope).into_iter().map(is_lower)),
                ])
            }
            Filter::EvolvesFromCard(lower) => {
                let is_evolution = fits(&Filter::Stage(Stage::Evolution));
                let by_name = |name: &String| {
                    let kind = name.contains("Fossil").then_some(Kind::Fossil);
                    self.facts_fit(
                        &CardId::new(name),
                        &Facts { kind, ..Facts::default() },
                        lower,
                        scope,
                    )
                };
                let line = [&facts.evolves_from, &facts.evolves_from_basic];
                let is_lower = span::any(line.into_iter().flatten().map(by_name));
                span::all([is_evolution, is_lower.filter(|&is| is)])
            }
            Filter::SameType(others) => of_pokemon(
                facts.types.as_ref().and_then(|own| self.shares_a_type(own, others, scope)),
            ),
            Filter::SameName(others) => {
                span::any(self.select(others, scope).iter().map(|(it, sure)| {
                    span::unless_unsure(Some(name()? == *self.cards.get(&it.it.card).key()), *sure)
                }))
            }
            Filter::Weakness(wanted) => matchup(&facts.weakness, wanted),
            Filter::Resistance(wanted) => matchup(&facts.resistance, wanted),
            Filter::Stat(stat, comparison, amount) => {
                of_pokemon(printed_stat(stat, facts).is(*comparison, self.amount(amount, scope)))
            }
            Filter::Active
            | Filter::Benched
            | Filter::Among(_)
            | Filter::Evolved
            | Filter::Beneath(_)
            | Filter::Affected(_)
            | Filter::Did(..) => Some(false),
        }
    }

    fn shares_a_type(&self, own: &[Type], others: &Pokemon, scope: &Scope) -> Truth {
        span::any(self.select(others, scope).into_iter().map(|(other, sure)| {
            let shares = self.types(other).map(|types| types.iter().any(|it| own.contains(it)));
            span::unless_unsure(shares, sure)
        }))
    }

    /// Whether no lock takes its Abilities away.
    fn has_its_abilities(&self, pokemon: Placed<'t>) -> Truth {
        let locks = self.rules_on(pokemon, |it| matches!(it, Change::NoAbilities { .. }));
        // A lock that spares one Ability may spare this one.
        let is_locked = span::any(locks.iter().map(|lock| match lock.change {
            Change::NoAbilities { kind: None, except: None } => lock.holds(),
            _ => None,
        }));
        span::unless_unsure(span::not(is_locked), !self.doubts(Aspect::Abilities))
    }

    fn is_kind(&self, kind: Kind, wanted: CardKind) -> bool {
        let is_dp = self.setup.edition == Edition::Dp;
        match wanted {
            CardKind::Pokemon => kind == Kind::Pokemon,
            CardKind::Trainer if is_dp => matches!(kind, Kind::Item | Kind::Tool | Kind::Fossil),
            CardKind::Trainer => kind != Kind::Pokemon && !kind.is_energy(),
            CardKind::Item => matches!(kind, Kind::Item | Kind::Fossil),
            CardKind::Supporter => kind == Kind::Supporter,
            CardKind::Stadium => kind == Kind::Stadium,
            CardKind::Tool => kind == Kind::Tool,
            CardKind::Fossil => kind == Kind::Fossil,
            CardKind::Energy => kind.is_energy(),
            CardKind::BasicEnergy => kind == Kind::BasicEnergy,
            CardKind::SpecialEnergy => kind == Kind::SpecialEnergy,
        }
    }
}

fn is_stage(stage: facts::Stage, wanted: Stage) -> bool {
    use facts::Stage::{Basic, Evolution, LevelUp, One, Two};
    match wanted {
        Stage::Basic => stage == Basic,
        Stage::One => stage == One,
        Stage::Two => stage == Two,
        Stage::Evolution => matches!(stage, One | Two | Evolution),
        Stage::LevelUp => stage == LevelUp,
    }
}

fn has_tag(facts: &Facts, wanted: impl Fn(Tag) -> bool) -> Truth {
    let has = facts.tags.as_ref()?.iter().any(|&tag| wanted(tag));
    (has || !facts.possible_tags.iter().any(|&tag| wanted(tag))).then_some(has)
}

/// Whole words are compared, so that "N's" is not found in "Steven's".
fn has_words(name: &str, part: &str) -> bool {
    let words = |text: &str| text.split_whitespace().map(name_key).collect::<Vec<_>>();
    let (name, part) = (words(name), words(part));
    let Some((last, rest)) = part.split_last() else { return true };
    // "Team Rocket" is in the name "Team Rocket's Archer".
    name.windows(part.len()).any(|it| {
        it.starts_with(rest)
            && it[rest.len()].strip_prefix(last.as_str()).is_some_and(|end| matches!(end, "" | "s"))
    })
}

fn printed_stat(stat: &Stat, facts: &Facts) -> Span {
    match stat {
        Stat::Hp | Stat::RemainingHp => facts.hp.map_or(Span::UNKNOWN, Span::of),
        Stat::RetreatCost => facts.retreat.map_or(Span::UNKNOWN, Span::of),
        Stat::Counters | Stat::Conditions | Stat::Energy(_) | Stat::Attached(_) => Span::ZERO,
    }
}
