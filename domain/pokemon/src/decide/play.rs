//! Playing cards from the hand, and using those in play.

use matchbook_core::{Card, CardRef, Refusal, Seat, Verdict, name_key};
use matchbook_pokemon_text::program::Gate;

use super::cards::{attaches, kind, one_in};
use super::target::{self, is_used_up, modifiers};
use super::{Decision, checked_if, checked_name, derives, side, text, turn};
use crate::facts::Stage;
use crate::{
    Edition, Effect, Event, Facts, InPlay, Kind, Modifier, Target, TrainerKind, Zone, in_force,
    rules,
};

pub(super) fn bench(d: &mut Decision, seat: Seat, card: &CardRef, stated: &[Effect]) -> Verdict {
    let card = from_hand(d, seat, card, None)?;
    let stated = &*text::stated(d, &card, stated);
    let is_basic = card.facts().and_then(|facts| facts.is_playable_alone(true));
    if is_basic == Some(false) {
        d.irregular(rules::BENCH_BASIC, format!("{} is not a Basic Pokémon.", card.name()))?;
    }
    if kind(&card) == Some(Kind::Fossil) {
        check_trainer_allowed(d, seat, Some(TrainerKind::Item), stated)?;
    }
    check_bench_room(d, seat, stated)?;
    let pokemon = target::new_id(&mut side(d, seat).ids.clone(), &card);
    let event = Event::Benched { seat, pokemon, card: card.id().clone(), from: None };
    d.emit_as(checked_if(is_basic.is_some()), event);
    text::resolve_arrival(d, seat, card.id(), stated)
}

pub(super) fn check_bench_room(d: &mut Decision, seat: Seat, stated: &[Effect]) -> Verdict {
    let sizes =
        modifiers(d, seat, None, stated).into_iter().filter_map(|modifier| match modifier {
            Modifier::BenchSize(size) => Some(size),
            _ => None,
        });
    let size = sizes.min().filter(|_| !d.table().reads_text || !stated.is_empty()).map(usize::from);
    let size = size.unwrap_or_else(|| in_force::bench_size(&d.sight(), seat));
    if side(d, seat).bench.len() >= size {
        d.irregular(rules::BENCH_FULL, format!("The Bench of {seat} is full: it holds {size}."))?;
    }
    Ok(())
}

pub(super) fn attach_energy(
    d: &mut Decision,
    seat: Seat,
    card: &CardRef,
    pokemon: &Target,
    stated: &[Effect],
) -> Verdict {
    let pokemon = target::find(d, seat, pokemon)?;
    let card = from_hand(d, seat, card, Some(&pokemon))?;
    let (pokemon, stated) = (pokemon.id, &*text::stated(d, &card, stated));
    let known = check_kind(d, &card, Kind::is_energy, "an Energy")?;
    let in_force = modifiers(d, seat, None, stated);
    if is_used_up(side(d, seat).used.energy, &in_force, Modifier::ExtraEnergy) {
        d.irregular(rules::ENERGY_ONCE, format!("{seat} has attached an Energy this turn."))?;
    }
    d.emit_as(checked_if(known), Event::EnergyAttached { seat, pokemon, card: card.id().clone() });
    text::resolve_arrival(d, seat, card.id(), stated)
}

pub(super) fn attach_tool(
    d: &mut Decision,
    seat: Seat,
    card: &CardRef,
    pokemon: &Target,
    stated: &[Effect],
) -> Verdict {
    let pokemon = target::find(d, seat, pokemon)?;
    let card = from_hand(d, seat, card, Some(&pokemon))?;
    let stated = &*text::stated(d, &card, stated);
    let is_item = attaches(&card);
    let known = check_kind(d, &card, |kind| is_item || kind == Kind::Tool, "a Tool")?;
    // Tools were plain Trainers until they became a kind of their own.
    let played_as = (is_item || d.setup().edition == Edition::Dp).then_some(TrainerKind::Item);
    check_trainer_allowed(d, seat, played_as, stated)?;
    let in_force = modifiers(d, seat, Some(&pokemon), stated);
    let is_full = is_used_up(pokemon.tool_count(d.cards()), &in_force, Modifier::ExtraTool);
    if is_full && !is_item && !pokemon.guessed {
        let fault = format!("{} holds a Tool already.", target::name(d, &pokemon));
        d.irregular(rules::TOOL_LIMIT, fault)?;
    }
    let event = Event::ToolAttached { seat, pokemon: pokemon.id, card: card.id().clone() };
    d.emit_as(checked_if(known), event);
    text::resolve_arrival(d, seat, card.id(), stated)
}

pub(super) fn evolve(
    d: &mut Decision,
    seat: Seat,
    card: &CardRef,
    pokemon: &Target,
    stated: &[Effect],
) -> Verdict {
    let pokemon = target::find(d, seat, pokemon)?;
    let card = from_hand(d, seat, card, Some(&pokemon))?;
    let stated = &*text::stated(d, &card, stated);
    let known = check_lineage(d, seat, &card, &pokemon)?;
    if !modifiers(d, seat, Some(&pokemon), stated).contains(&Modifier::EarlyEvolution) {
        if d.table().turn <= 2 {
            d.irregular(rules::EVOLVE_FIRST_TURN, format!("It is the first turn of {seat}."))?;
        } else if is_surely_new(d, seat, &pokemon) {
            let name = target::name(d, &pokemon);
            let fault = format!("{name} came into play or evolved in this turn.");
            d.irregular(rules::EVOLVE_SAME_TURN, fault)?;
        }
    }
    let event = Event::Evolved { seat, pokemon: pokemon.id, card: card.id().clone(), from: None };
    d.emit_as(checked_if(known), event);
    text::resolve_arrival(d, seat, card.id(), stated)
}

/// Whether it came into play or evolved this turn. If an import guessed which Pokémon was meant,
/// that must be true of every Pokémon with its name.
fn is_surely_new(d: &Decision, seat: Seat, pokemon: &InPlay) -> bool {
    let card = d.cards().get(&pokemon.card);
    let may_be_meant = |it: &&InPlay| {
        it.id == pokemon.id || pokemon.guessed && target::is_named(d, &it.card, &card)
    };
    side(d, seat).in_play().filter(may_be_meant).all(|it| it.since == d.table().turn)
}

/// Checks that the card goes on this Pokémon, and says whether the facts were there to tell.
fn check_lineage(d: &mut Decision, seat: Seat, card: &Card<Facts>, onto: &InPlay) -> Verdict<bool> {
    let Some(facts) = card.facts() else { return Ok(false) };
    let (name, lower) = (card.name(), d.cards().get(&onto.card));
    let levels_up = facts.stage == Some(Stage::LevelUp);
    if facts.stage == Some(Stage::Basic) || facts.kind.is_some_and(|kind| kind != Kind::Pokemon) {
        d.irregular(rules::EVOLVE_FROM, format!("{name} is not an Evolution card."))?;
    } else if levels_up && lower.facts().is_some_and(|it| it.stage == Some(Stage::LevelUp)) {
        d.irregular(rules::LEVEL_UP, format!("{} has levelled up already.", lower.name()))?;
    } else if let Some(from) = facts.evolves_from.as_ref().filter(|it| name_key(it) != *lower.key())
        && !text::may_evolve(d, seat, onto, card)
    {
        d.irregular(rules::EVOLVE_FROM, format!("{name} goes on {from}, not {}.", lower.name()))?;
    } else if levels_up && !side(d, seat).is_active(&onto.id) {
        d.irregular(rules::LEVEL_UP, format!("{} is on the Bench.", lower.name()))?;
    }
    Ok(facts.evolves_from.is_some())
}

pub(super) fn trainer(
    d: &mut Decision,
    seat: Seat,
    card: &CardRef,
    kind_given: Option<TrainerKind>,
    stated: &[Effect],
) -> Verdict {
    let card = from_hand(d, seat, card, None)?;
    let stated = &*text::stated(d, &card, stated);
    let printed = kind(&card).and_then(TrainerKind::of);
    let what = kind_given.map_or("an Item, Supporter or Stadium", TrainerKind::in_words);
    let fits = |_| printed.is_some() && kind_given.is_none_or(|given| printed == Some(given));
    let known = check_kind(d, &card, fits, what)?;
    let kind = kind_given.or(printed);
    let is_supporter = kind == Some(TrainerKind::Supporter);
    let stays = is_supporter && d.setup().edition == Edition::Dp;
    let heading = Event::TrainerPlayed { seat, card: card.id().clone(), kind, stays };
    if d.table().turn > 1 || !text::permits(d, &card, &heading, &Gate::EvenOnFirstTurn) {
        check_trainer_allowed(d, seat, kind, stated)?;
    }
    let (used, in_force) = (side(d, seat).used, modifiers(d, seat, None, stated));
    if is_supporter && is_used_up(used.supporters, &in_force, Modifier::ExtraSupporter) {
        d.irregular(rules::SUPPORTER_ONCE, format!("{seat} has played a Supporter this turn."))?;
    }
    if kind == Some(TrainerKind::Stadium) {
        if is_used_up(used.stadiums, &in_force, Modifier::ExtraStadium) {
            d.irregular(rules::STADIUM_ONCE, format!("{seat} has played a Stadium this turn."))?;
        }
        if d.table().stadium().is_some_and(|(_, old)| target::is_named(d, old, &card)) {
            d.irregular(rules::STADIUM_SAME, format!("{} is in play already.", card.name()))?;
        }
    }
    text::check_allowed(d, &card, &heading)?;
    d.emit_as(checked_if(known), heading);
    text::resolve(d, card.id(), stated)
}

fn check_trainer_allowed(
    d: &mut Decision,
    seat: Seat,
    kind: Option<TrainerKind>,
    stated: &[Effect],
) -> Verdict {
    let what = kind.map_or("a Trainer", TrainerKind::in_words);
    if d.table().turn == 1
        && d.setup().edition.bars_on_first_turn(kind)
        && !modifiers(d, seat, None, stated).contains(&Modifier::FirstTurnTrainer)
    {
        let what = if kind == Some(TrainerKind::Item) { "a Trainer" } else { what };
        let fault = format!("The starting player may not play {what} in the first turn.");
        d.irregular(rules::FIRST_TURN_TRAINER, fault)?;
    }
    if kind.is_some_and(|kind| d.table().has(seat, None, Modifier::CannotPlay(kind))) {
        d.irregular(rules::EFFECT_FORBIDS, format!("Card text stops {seat} from playing {what}."))?;
    }
    Ok(())
}

pub(super) fn use_stadium(d: &mut Decision, seat: Seat, stated: &[Effect]) -> Verdict {
    let Some(card) = d.table().stadium().map(|(_, card)| card.clone()) else {
        return Err(Refusal::impossible(rules::STADIUM_NONE, "No Stadium is in play."));
    };
    turn::check_may_play(d, seat)?;
    let (card, heading) = (d.cards().get(&card), Event::StadiumUsed { seat, card });
    let stated = &*text::stated(d, &card, stated);
    let known = text::check_allowed(d, &card, &heading)?;
    d.emit_as(checked_if(known), heading);
    text::resolve(d, card.id(), stated)
}

pub(super) fn use_ability(
    d: &mut Decision,
    seat: Seat,
    name: Option<&str>,
    pokemon: &Target,
    card: Option<&CardRef>,
    stated: &[Effect],
) -> Verdict {
    let name = name.map(checked_name).transpose()?;
    let (card, pokemon, has_it) = if let Some(card) = card {
        let card = d.card(seat, card)?;
        let has_it = card.facts().and_then(|facts| {
            let any = !facts.abilities.as_ref()?.is_empty();
            Some(name.map_or(any, |name| facts.ability(name).is_some()))
        });
        (card, None, has_it)
    } else {
        let pokemon = target::find(d, seat, pokemon)?;
        let abilities = pokemon.abilities(d.cards());
        let found = name.map_or(!abilities.known.is_empty(), |name| abilities.has(name));
        let has_it = (found || abilities.complete && !pokemon.guessed).then_some(found);
        (d.cards().get(&pokemon.card), Some(pokemon.id), has_it)
    };
    let (id, name) = (card.id().clone(), name.map(str::to_owned));
    let called = name.as_ref().map(|name| format!(" called {name}")).unwrap_or_default();
    let heading = Event::AbilityUsed { seat, card: id, pokemon, name, or_attack: false };
    let found = text::about(d, &card, |board| {
        crate::text::scripts(board, &heading).map(|(all, _)| all.len())
    });
    let has_it = has_it.map(|has_it| has_it || found.flatten().is_some_and(|scripts| scripts > 0));
    if has_it == Some(false) && derives(d) {
        d.irregular(rules::ABILITY_UNKNOWN, format!("{} has no Ability{called}.", card.name()))?;
    }
    let stated = &*text::stated(d, &card, stated);
    let known = text::check_allowed(d, &card, &heading)?;
    check_own_turn(d, seat, &card, &heading)?;
    d.emit_as(checked_if(has_it == Some(true) && known), heading);
    text::resolve(d, card.id(), stated)
}

/// An Ability that a player chooses to use is a play of their own turn. One that acts by itself, or
/// whose text is unknown, can come at any time.
fn check_own_turn(d: &mut Decision, seat: Seat, card: &Card<Facts>, heading: &Event) -> Verdict {
    let is_chosen = text::about(d, card, |board| crate::text::is_chosen(board, heading));
    if is_chosen == Some(true) { turn::check_may_play(d, seat) } else { Ok(()) }
}

fn from_hand(
    d: &mut Decision,
    seat: Seat,
    card: &CardRef,
    onto: Option<&InPlay>,
) -> Verdict<Card<Facts>> {
    turn::check_may_play(d, seat)?;
    let card = one_in(d, seat, Zone::Hand, card)?;
    text::check_unlocked(d, seat, &card, onto)?;
    Ok(card)
}

/// Says whether the card's kind is known.
fn check_kind(
    d: &mut Decision,
    card: &Card<Facts>,
    fits: impl Fn(Kind) -> bool,
    what: &str,
) -> Verdict<bool> {
    if kind(card).is_some_and(|kind| !fits(kind)) {
        d.irregular(rules::CARD_KIND, format!("{} is not {what}.", card.name()))?;
    }
    Ok(kind(card).is_some())
}
