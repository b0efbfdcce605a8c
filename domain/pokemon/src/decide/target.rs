//! Finds the Pokémon that an action means, and the modifiers that count for it.

use matchbook_core::{Card, CardId, Refusal, Seat, Verdict, name_key};
use smol_str::format_smolstr;

use super::{Decision, infer, side};
use crate::{Effect, Event, Facts, InPlay, Lasts, Modifier, PokemonId, Target, in_force, rules};

/// Finds the Pokémon. If the target is an import's guess, that is recorded first, so that a wrong
/// guess causes no violation.
pub(super) fn find(d: &mut Decision, seat: Seat, target: &Target) -> Verdict<InPlay> {
    let mut found = look_up(d, seat, target.text())?.clone();
    if let Target::Inferred { .. } = target {
        infer(d)?;
        let name = d.cards().get(&found.card);
        let alike = side(d, seat).in_play().filter(|it| is_named(d, &it.card, &name));
        if alike.clone().any(|it| !it.guessed) {
            let pokemon = alike.map(|it| it.id.clone()).collect();
            d.emit(Event::Guessed { seat, pokemon, count: None });
        }
        found.guessed = true;
    }
    Ok(found)
}

pub(super) fn active(d: &Decision, seat: Seat) -> Verdict<InPlay> {
    look_up(d, seat, "active").cloned()
}

pub(super) fn benched(d: &mut Decision, seat: Seat, target: &Target) -> Verdict<InPlay> {
    // A name that the Active Pokémon shares can still mean just one on the Bench.
    let key = name_key(target.text());
    let mut named = side(d, seat).bench.iter().filter(|it| *d.cards().get(&it.card).key() == key);
    if let (Target::Stated(_), Some(only), None) = (target, named.next(), named.next()) {
        return Ok(only.clone());
    }
    let pokemon = find(d, seat, target)?;
    if side(d, seat).is_active(&pokemon.id) {
        let fault = format!("{} is the Active Pokémon, not a Benched one.", name(d, &pokemon));
        return Err(Refusal::impossible(rules::TARGET, fault));
    }
    Ok(pokemon)
}

fn look_up<'d>(d: &'d Decision, seat: Seat, text: &str) -> Verdict<&'d InPlay> {
    let (side, text) = (side(d, seat), text.trim());
    let refuse = |fault| Refusal::impossible(rules::TARGET, fault);
    if text.eq_ignore_ascii_case("active") {
        return side
            .active
            .as_ref()
            .ok_or_else(|| refuse(format!("{seat} has no Active Pokémon.")));
    }
    if let Some(pokemon) = side.in_play().find(|it| it.id.as_str().eq_ignore_ascii_case(text)) {
        return Ok(pokemon);
    }
    let key = name_key(text);
    let is_meant = |it: &&InPlay| it.card.as_str() == text || *d.cards().get(&it.card).key() == key;
    let ids = |all: &[&InPlay]| all.iter().map(|it| it.id.as_str()).collect::<Vec<_>>().join(", ");
    match &side.in_play().filter(is_meant).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => {
            let all = ids(&side.in_play().collect::<Vec<_>>());
            Err(refuse(format!("{seat} has no such Pokémon in play, only: {all}.")))
        }
        several => Err(refuse(format!("{seat} has several {text}; name one of {}.", ids(several)))),
    }
}

pub(super) fn name(d: &Decision, pokemon: &InPlay) -> String {
    d.cards().name(&pokemon.card).to_owned()
}

pub(super) fn is_named(d: &Decision, id: &CardId, card: &Card<Facts>) -> bool {
    id == card.id() || d.cards().get(id).key() == card.key()
}

/// The id of a card that comes into play, which is added to those `given`.
pub(crate) fn new_id(given: &mut Vec<PokemonId>, card: &Card<Facts>) -> PokemonId {
    let stem = card.key().replace(' ', "-");
    let same = given.iter().filter(|id| id.0.rsplit_once('#').is_some_and(|it| it.0 == stem));
    let id = PokemonId(format_smolstr!("{stem}#{}", same.count() + 1));
    given.push(id.clone());
    id
}

/// The modifiers in force, with those of the action's own `effects` that start at once.
pub(super) fn modifiers(
    d: &Decision,
    seat: Seat,
    pokemon: Option<&InPlay>,
    effects: &[Effect],
) -> Vec<Modifier> {
    let id = pokemon.map(|it| &it.id);
    let is_meant = |target: &Target| {
        id.is_none_or(|id| look_up(d, seat, target.text()).is_ok_and(|it| it.id == *id))
    };
    let own = effects.iter().filter_map(|effect| match effect {
        Effect::Modify { seat: whose, pokemon, modifier, lasts } => {
            let starts = *lasts == Lasts::ThisTurn || lifts_a_limit(*modifier);
            (*whose == seat && starts && pokemon.as_ref().is_none_or(is_meant)).then_some(*modifier)
        }
        _ => None,
    });
    in_force::modifiers(&d.sight(), seat, pokemon).into_iter().chain(own).collect()
}

/// Whether a limit has been reached. The limit is one, plus one for each `extra` modifier.
pub(super) fn is_used_up(times: impl Into<usize>, modifiers: &[Modifier], extra: Modifier) -> bool {
    times.into() > modifiers.iter().filter(|&&it| it == extra).count()
}

fn lifts_a_limit(modifier: Modifier) -> bool {
    use Modifier::*;
    matches!(
        modifier,
        ExtraEnergy
            | ExtraSupporter
            | ExtraStadium
            | ExtraRetreat
            | ExtraAttack
            | ExtraTool
            | FirstTurnTrainer
            | FirstTurnAttack
            | EarlyEvolution
            | AnyAttack
            | DespiteConditions
            | BenchSize(_)
    )
}
