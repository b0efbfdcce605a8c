//! The choices in the main part of a turn.

use matchbook_core::{Choice, InputKind, Pick, Prompt, Seat, name_key};

use super::{Sight, candidates, distinct, number, one_of};
use crate::facts::{AbilityKind, Attack, Mark, Stage};
use crate::printed::units;
use crate::table::count;
use crate::{Condition, Edition, Facts, InPlay, Kind, Modifier, Step, TrainerKind, Zone};

const MOST_DAMAGE: u16 = 9990;
const MOST_FLIPS: u16 = 60;

pub(super) fn prompt(sight: &Sight) -> Prompt {
    let seat = sight.table.current;
    let plays = [energy, trainer, bench, evolve, tool].into_iter().filter_map(|it| it(sight, seat));
    let mut choices: Vec<_> = plays.chain(abilities(sight, seat)).collect();
    if let Some((_, stadium)) = sight.table.stadium() {
        let label = format!("Use {}", sight.cards.name(stadium));
        choices.push(with_text(Choice::new("use_stadium", label).by(seat)));
    }
    choices.extend(retreat(sight, seat));
    // Once the Energy is down, the attack is usually next.
    let attacks = attacks(sight, seat);
    let text =
        if attacks.is_empty() { "plays cards or passes" } else { "plays cards, attacks or passes" };
    let at = if sight.table.sides[seat].used.energy > 0 { 0 } else { choices.len() };
    choices.splice(at..at, attacks);
    choices.push(Choice::new("pass", "Pass").by(seat));
    Prompt::new(format!("{seat} {text}."), choices)
}

fn from_hand(
    sight: &Sight,
    seat: Seat,
    (action, label): (&'static str, &'static str),
    fits: impl Fn(&Facts) -> bool,
) -> Option<Choice> {
    let card = InputKind::Card { suggestions: candidates(sight, seat, Zone::Hand, fits)? };
    Some(Choice::new(action, label).by(seat).needs("card", "Card", card))
}

fn with_text(choice: Choice) -> Choice {
    choice.accepts("effects", "Card text", InputKind::Effects {})
}

fn onto(sight: &Sight, choice: Choice, pokemon: Vec<&InPlay>) -> Option<Choice> {
    (!pokemon.is_empty())
        .then(|| with_text(choice.needs("pokemon", "Pokémon", one_of(sight, pokemon))))
}

fn has_left(sight: &Sight, seat: Seat, used: u8, extra: Modifier) -> bool {
    usize::from(used) < sight.table.limit(seat, None, extra)
}

fn energy(sight: &Sight, seat: Seat) -> Option<Choice> {
    let side = &sight.table.sides[seat];
    has_left(sight, seat, side.used.energy, Modifier::ExtraEnergy).then_some(())?;
    let fits = |facts: &Facts| facts.kind.is_none_or(Kind::is_energy);
    let choice = from_hand(sight, seat, ("attach_energy", "Attach Energy"), fits)?;
    onto(sight, choice, side.in_play().collect())
}

fn is_barred(sight: &Sight, seat: Seat, kind: Option<TrainerKind>) -> bool {
    let table = sight.table;
    let too_early = table.turn == 1 && !table.has(seat, None, Modifier::FirstTurnTrainer);
    too_early && sight.setup.edition.bars_on_first_turn(kind)
        || kind.is_some_and(|kind| table.has(seat, None, Modifier::CannotPlay(kind)))
}

fn trainer(sight: &Sight, seat: Seat) -> Option<Choice> {
    let used = sight.table.sides[seat].used;
    let kinds = [
        (TrainerKind::Item, true),
        (TrainerKind::Supporter, has_left(sight, seat, used.supporters, Modifier::ExtraSupporter)),
        (TrainerKind::Stadium, has_left(sight, seat, used.stadiums, Modifier::ExtraStadium)),
    ];
    let open =
        kinds.into_iter().filter(|&(kind, left)| left && !is_barred(sight, seat, Some(kind)));
    let open: Vec<_> = open.map(|(kind, _)| kind).collect();
    open.first()?;
    let is_open = |kind| TrainerKind::of(kind).is_some_and(|kind| open.contains(&kind));
    let fits = |facts: &Facts| facts.kind.is_none_or(is_open);
    let options = open.iter().map(|kind| Pick::new(kind, format!("{kind:?}"))).collect();
    let choice = from_hand(sight, seat, ("play_trainer", "Play a Trainer"), fits)?;
    Some(with_text(choice.accepts("kind", "Kind", InputKind::OneOf { options })))
}

fn bench(sight: &Sight, seat: Seat) -> Option<Choice> {
    (sight.table.sides[seat].bench.len() < sight.table.bench_size(seat)).then_some(())?;
    let fossils = !is_barred(sight, seat, Some(TrainerKind::Item));
    let fits = |facts: &Facts| facts.is_playable_alone(fossils) != Some(false);
    from_hand(sight, seat, ("bench", "Bench a Pokémon"), fits).map(with_text)
}

fn evolve(sight: &Sight, seat: Seat) -> Option<Choice> {
    let (table, side) = (sight.table, &sight.table.sides[seat]);
    let is_ready = |it: &&InPlay| {
        table.turn > 2 && it.since != table.turn
            || table.has(seat, Some(&it.id), Modifier::EarlyEvolution)
    };
    let ready: Vec<_> = side.in_play().filter(is_ready).collect();
    let goes_on = |facts: &Facts, it: &InPlay| {
        let lower = sight.cards.get(&it.card);
        facts.evolves_from.as_ref().is_none_or(|from| name_key(from) == *lower.key())
            && (facts.stage != Some(Stage::LevelUp) || side.is_active(&it.id))
    };
    let fits = |facts: &Facts| {
        facts.kind.is_none_or(|kind| kind == Kind::Pokemon)
            && facts.stage != Some(Stage::Basic)
            && ready.iter().any(|it| goes_on(facts, it))
    };
    let choice = from_hand(sight, seat, ("evolve", "Evolve"), fits)?;
    onto(sight, choice, ready)
}

fn tool(sight: &Sight, seat: Seat) -> Option<Choice> {
    let played_as = (sight.setup.edition == Edition::Dp).then_some(TrainerKind::Item);
    (!is_barred(sight, seat, played_as)).then_some(())?;
    let items = !is_barred(sight, seat, Some(TrainerKind::Item));
    let is_item = |facts: &Facts| items && facts.attaches;
    // An Item that attaches also goes on a Pokémon that holds a Tool.
    let held = candidates(sight, seat, Zone::Hand, is_item).unwrap_or_default();
    let holds_item = held.iter().any(|card| sight.cards.facts(card).is_some_and(is_item));
    let has_room = |it: &&InPlay| {
        let limit = sight.table.limit(seat, Some(&it.id), Modifier::ExtraTool);
        holds_item || it.tool_count(sight.cards) < limit
    };
    let fits = |facts: &Facts| is_item(facts) || facts.kind.is_none_or(|kind| kind == Kind::Tool);
    let choice = from_hand(sight, seat, ("attach_tool", "Attach a Tool"), fits)?;
    onto(sight, choice, sight.table.sides[seat].in_play().filter(has_room).collect())
}

fn abilities(sight: &Sight, seat: Seat) -> Vec<Choice> {
    let (mut choices, mut unknown) = (Vec::new(), Vec::new());
    for pokemon in sight.table.sides[seat].in_play() {
        let abilities = pokemon.abilities(sight.cards);
        // A Poké-Body is not activated, so it is not a choice.
        for ability in abilities.known.iter().filter(|it| it.kind != Some(AbilityKind::Body)) {
            let label = format!("{}: {}", sight.cards.name(&pokemon.card), ability.name);
            let choice = Choice::new("use_ability", label).by(seat).with("pokemon", &pokemon.id);
            choices.push(with_text(choice.with("name", &ability.name)));
        }
        if !abilities.complete {
            unknown.push(pokemon);
        }
    }
    let other = Choice::new("use_ability", "Use an Ability").by(seat);
    choices.extend(onto(sight, other.accepts("name", "Ability", InputKind::Name {}), unknown));
    choices
}

/// The Active Pokémon and the modifiers on it, if nothing holds it back.
fn free_active<'a>(
    sight: &Sight<'a>,
    seat: Seat,
    (used, extra): (u8, Modifier),
    forbidden: Modifier,
) -> Option<(&'a InPlay, Vec<Modifier>)> {
    let active = sight.table.sides[seat].active.as_ref()?;
    let in_force: Vec<_> = sight.table.modifiers(seat, Some(&active.id)).collect();
    let has_left = usize::from(used) < sight.table.limit(seat, Some(&active.id), extra);
    (has_left && active.held_by(&in_force).is_none() && !in_force.contains(&forbidden))
        .then_some((active, in_force))
}

fn retreat(sight: &Sight, seat: Seat) -> Option<Choice> {
    let side = &sight.table.sides[seat];
    let limit = (side.used.retreats, Modifier::ExtraRetreat);
    let (active, in_force) = free_active(sight, seat, limit, Modifier::CannotRetreat)?;
    let cost = active.retreat_cost(None, &in_force, sight.cards);
    let energy: Option<usize> = active.energy.iter().map(|card| units(card, sight.cards)).sum();
    let is_short = cost.zip(energy).is_some_and(|(cost, energy)| energy < cost);
    if side.bench.is_empty() || active.is_fossil(sight.cards) || is_short {
        return None;
    }
    let choice = Choice::new("retreat", "Retreat").by(seat);
    let choice = choice.needs("to", "New Active Pokémon", one_of(sight, &side.bench));
    let suggestions = distinct(active.energy.iter());
    let max = count(active.energy.len().min(cost.unwrap_or(usize::MAX)));
    let is_a_choice = cost.is_some() && suggestions.len() > 1;
    let paid = InputKind::Cards { min: is_a_choice.into(), max, suggestions };
    Some(match max {
        0 => choice,
        _ if is_a_choice => choice.needs("discard", "Energy paid", paid),
        _ => choice.accepts("discard", "Energy paid", paid),
    })
}

pub(super) fn attacks(sight: &Sight, seat: Seat) -> Vec<Choice> {
    let table = sight.table;
    let made = table.sides[seat].used.attacks.max((table.step == Step::Attacked).into());
    let Some((active, in_force)) =
        free_active(sight, seat, (made, Modifier::ExtraAttack), Modifier::CannotAttack)
    else {
        return Vec::new();
    };
    let too_early = table.turn == 1 && sight.setup.edition == Edition::Standard;
    if too_early && !in_force.contains(&Modifier::FirstTurnAttack) {
        return Vec::new();
    }
    let attacks = active.attacks(sight.cards);
    let paid = |it: &&Attack| active.can_pay(it, &in_force, sight.cards) != Some(false);
    // The dearest attack is printed last, and is the likeliest once it can be paid for.
    let known = attacks.known.into_iter().rev().filter(paid).map(Some);
    let other = (!attacks.complete || in_force.contains(&Modifier::AnyAttack)).then_some(None);
    known.chain(other).map(|printed| attack(sight, seat, active, printed)).collect()
}

fn attack(sight: &Sight, seat: Seat, active: &InPlay, printed: Option<&Attack>) -> Choice {
    let mut choice = match printed {
        Some(it) => Choice::new("attack", format!("Attack: {}", it.name)).with("name", &it.name),
        None => Choice::new("attack", "Attack").needs("name", "Attack", InputKind::Name {}),
    }
    .by(seat);
    if active.is(Condition::Confused) {
        choice = choice.needs("confusion_flip", "Confusion flip", InputKind::Coin {});
    }
    let mark = printed.and_then(|it| it.mark);
    let has_text = mark.is_some() || printed.is_none_or(|it| it.text);
    if has_text {
        choice = choice.accepts("flips", "Flips", InputKind::Coins { min: 0, max: MOST_FLIPS });
    }
    let defender = sight.table.sides[seat.opponent()].active.as_ref();
    let can_work_out = printed.is_some_and(|it| it.damage.is_some())
        && defender
            .is_none_or(|it| active.damage_to(&[], (it, &[], true), 10, sight.cards).certain);
    let (label, damage) = ("Damage before Weakness and Resistance", number(0, MOST_DAMAGE));
    choice = match mark {
        Some(Mark::Times) => choice.needs("base_damage", label, damage),
        _ if !can_work_out => choice.needs("damage", "Damage done", damage),
        _ if has_text => choice.accepts("base_damage", label, damage),
        _ => choice,
    };
    if defender.is_some_and(|it| sight.table.hp(seat.opponent(), it, sight.cards).is_none()) {
        let options = vec![Pick::new(true, "Knocked Out"), Pick::new(false, "Still in play")];
        choice = choice.accepts("knock_out", "Defending Pokémon", InputKind::OneOf { options });
    }
    if has_text { with_text(choice) } else { choice }
}
