//! A log does not say when card text lifts a limit. So where a play breaks one, the import looks
//! among the cards at hand for text that allows it, and declares that text first.

use matchbook_core::{CardId, CardRef, Decided, Seat};
use smol_str::SmolStr;

use super::Importer;
use crate::live_log::card_text::{Clause, clauses};
use crate::{Action, Effect, Event, Lasts, Modifier, PokemonId, Target};

/// A card whose text may be acting.
#[derive(Clone)]
pub(super) struct Source {
    pub card: CardRef,
    /// The folded English name of the card, or of its attack or Ability.
    pub text: SmolStr,
}

/// The most that any Stadium lets the Bench hold.
const LARGE_BENCH: Modifier = Modifier::BenchSize(8);
/// How much card text lowers a cost depends on the table, so the whole cost is waived.
const FREE_ATTACK: Modifier = Modifier::AttackCost(-5);

impl Importer<'_, '_> {
    /// The card text that allows what an action was found at fault for.
    pub(super) fn excuse(&self, trial: &Decided) -> Option<Action> {
        let mut faults =
            trial.events.iter().flat_map(|it| it.violations.iter().map(move |fault| (it, fault)));
        let (source, effect) = faults.find_map(|(event, fault)| {
            self.allowance(&fault.code, &serde_json::from_str(event.data.get()).ok()?)
        })?;
        let (seat, effects) = (self.table().current, vec![effect]);
        Some(Action::Effects { seat, source: Some(source), effects, inferred: true })
    }

    fn allowance(&self, code: &str, event: &Event) -> Option<(CardRef, Effect)> {
        match (code.strip_prefix("pokemon.")?, event) {
            ("first_turn.trainer", &Event::TrainerPlayed { seat, .. }) => {
                self.by_own_text(seat, None, Modifier::FirstTurnTrainer)
            }
            ("first_turn.attack", Event::Attacked { seat, pokemon, .. }) => {
                self.by_own_text(*seat, Some(pokemon), Modifier::FirstTurnAttack)
            }
            ("attack.once_per_turn", Event::Attacked { seat, pokemon, .. }) => {
                self.by_own_text(*seat, Some(pokemon), Modifier::ExtraAttack)
            }
            ("attack.condition", Event::Attacked { seat, pokemon, .. }) => {
                self.by_own_text(*seat, Some(pokemon), Modifier::DespiteConditions)
            }
            ("stadium.once_per_turn", &Event::TrainerPlayed { seat, .. }) => {
                self.by_own_text(seat, None, Modifier::ExtraStadium)
            }
            ("attack.cost", Event::Attacked { seat, pokemon, .. }) => {
                self.by_any_text(*seat, Some(pokemon), FREE_ATTACK)
            }
            ("evolve.first_turn", Event::Evolved { seat, pokemon, .. }) => {
                self.by_own_text(*seat, Some(pokemon), Modifier::EarlyEvolution)
            }
            ("evolve.same_turn", Event::Evolved { seat, pokemon, .. }) => {
                self.by_any_text(*seat, Some(pokemon), Modifier::EarlyEvolution)
            }
            ("tool.one_per_pokemon", Event::ToolAttached { seat, pokemon, .. }) => {
                self.by_any_text(*seat, Some(pokemon), Modifier::ExtraTool)
            }
            ("bench.full", &Event::Benched { seat, .. }) => {
                self.by_any_text(seat, None, LARGE_BENCH)
            }
            ("turn.order", &Event::TurnBegan { seat, .. }) => {
                let lifts = Clause::Lifts(Modifier::ExtraTurn);
                let source = self.this_turn.iter().find(|it| clauses(&it.text).contains(&lifts))?;
                Some((source.card.clone(), modify(seat, None, Modifier::ExtraTurn)))
            }
            ("prize.count", &Event::PrizesTaken { seat, count }) => {
                let (side, owed) = (self.side(seat), self.side(seat).owed);
                let more = count.saturating_sub(side.prizes_at_most());
                let knocked_out = owed.prizes > 0 || owed.unpriced > 0 && !owed.answered;
                let source = self.prize_text(seat, |clause| match *clause {
                    Clause::MorePrizes(most) => knocked_out && more <= most.into(),
                    Clause::TakesPrizes(most) => more <= most.into(),
                    _ => false,
                })?;
                Some((source, Effect::Prizes { seat, change: more.try_into().ok()? }))
            }
            ("prize.owed", &Event::Skipped { seat, .. }) => {
                let source = self.prize_text(seat.opponent(), |it| *it == Clause::FewerPrizes)?;
                let owed = i8::try_from(self.side(seat).owed.prizes).ok()?;
                Some((source, Effect::Prizes { seat, change: -owed }))
            }
            _ => None,
        }
    }

    /// The text of the card or attack last played, or of the Pokémon concerned or its Tools.
    fn by_own_text(
        &self,
        seat: Seat,
        pokemon: Option<&PokemonId>,
        modifier: Modifier,
    ) -> Option<(CardRef, Effect)> {
        let pokemon_cards = pokemon
            .and_then(|id| self.side(seat).pokemon(id))
            .into_iter()
            .flat_map(|it| it.tools.iter().chain([&it.card]));
        let own = pokemon_cards.map(|card| self.source(card));
        let mut sources = self.this_turn.last().cloned().into_iter().chain(own);
        let source = sources.find(|it| clauses(&it.text).contains(&Clause::Lifts(modifier)))?;
        Some((source.card, modify(seat, pokemon, modifier)))
    }

    /// Also searches the text of the Stadium and of the player's other Pokémon.
    fn by_any_text(
        &self,
        seat: Seat,
        pokemon: Option<&PokemonId>,
        modifier: Modifier,
    ) -> Option<(CardRef, Effect)> {
        self.by_own_text(seat, pokemon, modifier).or_else(|| {
            let stadium = self.table().stadium().map(|(_, card)| card);
            let mut cards = stadium.into_iter().chain(self.side(seat).in_play().map(|it| &it.card));
            let lifts = |card: &&CardId| {
                clauses(&self.source(card).text).contains(&Clause::LiftsForOthers(modifier))
            };
            // A Stadium that is known only by a translated name may be any Stadium.
            let opaque = stadium
                .filter(|card| modifier != Modifier::ExtraTool && self.glossary.is_opaque(card));
            Some((cards.find(lifts).or(opaque)?.into(), modify(seat, pokemon, modifier)))
        })
    }

    /// A card with such a clause that the player has in play, or that was just played or left play.
    fn prize_text(&self, seat: Seat, wanted: impl Fn(&Clause) -> bool) -> Option<CardRef> {
        let in_play = self.side(seat).in_play().flat_map(|it| it.cards());
        let near = in_play.chain(&self.table().lingering).map(|card| self.source(card));
        let mut sources = self.this_turn.iter().cloned().chain(near);
        Some(sources.find(|it| clauses(&it.text).iter().any(&wanted))?.card)
    }

    fn source(&self, card: &CardId) -> Source {
        let text =
            self.glossary.original(card).map_or_else(|| self.key(card), |it| it.key().clone());
        Source { card: card.into(), text }
    }
}

fn modify(seat: Seat, pokemon: Option<&PokemonId>, modifier: Modifier) -> Effect {
    let lasts = if modifier == LARGE_BENCH { Lasts::InPlay } else { Lasts::ThisTurn };
    Effect::Modify { seat, pokemon: pokemon.map(Target::from), modifier, lasts }
}
