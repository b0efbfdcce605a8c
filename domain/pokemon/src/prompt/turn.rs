//! The choices in the main part of a turn.

use matchbook_core::{CardId, Choice, InputKind, Pick, Prompt, Seat};
use matchbook_pokemon_text::program::Gate;

use super::abilities::{Which, abilities};
use super::attacks::attacks;
use super::evolve::evolutions;
use super::{Sight, candidates, distinct, one_of};
use crate::table::count;
use crate::text::{self, Board, Placed};
use crate::{Edition, Event, Facts, InPlay, Kind, Modifier, TrainerKind, Zone, in_force};

pub(super) fn prompt(sight: &Sight) -> Prompt {
    let seat = sight.table.current;
    let mut choices =
        Vec::from_iter([energy, trainer, bench].iter().flat_map(|it| it(sight, seat)));
    choices.extend(evolutions(sight, seat));
    choices.extend(tool(sight, seat));
    choices.extend(abilities(sight, seat, Which::Usable));
    choices.extend(stadium(sight, seat));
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

/// Plays a card of this kind from the hand. `allowed` is asked only where card text is read.
fn from_hand(
    sight: &Sight,
    seat: Seat,
    (action, label): (&'static str, &'static str),
    fits: impl Fn(&Facts) -> bool,
    allowed: impl for<'a> Fn(&Board<'a, 'a>, &CardId) -> bool,
) -> Option<(Choice, bool)> {
    let mut suggestions = candidates(sight, seat, Zone::Hand, fits)?;
    let mut is_read = false;
    if let Some(board) = Board::of(sight) {
        let is_complete =
            sight.decks[seat].is_some() || sight.table.sides[seat].hand.unknown() == 0;
        suggestions.retain(|it| board.bars_card(seat, it, None).is_none() && allowed(&board, it));
        if is_complete && suggestions.is_empty() {
            return None;
        }
        is_read = is_complete && suggestions.iter().all(|card| board.is_read(card));
    }
    let card = InputKind::Card { suggestions };
    Some((Choice::new(action, label).by(seat).needs("card", "Card", card), is_read))
}

pub(super) fn with_text(choice: Choice) -> Choice {
    choice.accepts("effects", "Card text", InputKind::Effects {})
}

/// Text that is read asks its own questions, so only other text is entered as effects.
fn unless_read((choice, is_read): (Choice, bool)) -> Choice {
    if is_read { choice } else { with_text(choice) }
}

fn onto(sight: &Sight, (choice, is_read): (Choice, bool), pokemon: Vec<&InPlay>) -> Option<Choice> {
    (!pokemon.is_empty())
        .then(|| unless_read((choice.needs("pokemon", "Pokémon", one_of(sight, pokemon)), is_read)))
}

fn has_left(sight: &Sight, seat: Seat, used: u8, extra: Modifier) -> bool {
    usize::from(used) < sight.table.limit(seat, None, extra)
}

fn energy(sight: &Sight, seat: Seat) -> Option<Choice> {
    let side = &sight.table.sides[seat];
    has_left(sight, seat, side.used.energy, Modifier::ExtraEnergy).then_some(())?;
    let fits = |facts: &Facts| facts.kind.is_none_or(Kind::is_energy);
    let choice = from_hand(sight, seat, ("attach_energy", "Attach Energy"), fits, |_, _| true)?;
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
    let left: Vec<_> = kinds.into_iter().filter(|it| it.1).map(|it| it.0).collect();
    let open: Vec<_> = left.iter().filter(|&&kind| !is_barred(sight, seat, Some(kind))).collect();
    // A card's own text may let it be played in the first turn.
    let offered: Vec<_> = if sight.table.reads_text { left.iter().collect() } else { open.clone() };
    offered.first()?;
    let is_offered = |kind| TrainerKind::of(kind).is_some_and(|kind| offered.contains(&&kind));
    let fits = |facts: &Facts| facts.kind.is_none_or(is_offered);
    let play = ("play_trainer", "Play a Trainer");
    let (choice, is_read) = from_hand(sight, seat, play, fits, |board, card| {
        let kind = board.cards.facts(card).and_then(|it| TrainerKind::of(it.kind?));
        let stays = kind == Some(TrainerKind::Supporter) && board.setup.edition == Edition::Dp;
        let heading = Event::TrainerPlayed { seat, card: card.clone(), kind, stays };
        let is_in_play = |(_, old)| board.cards.get(old).key() == board.cards.get(card).key();
        let is_open = kind.is_none_or(|kind| open.contains(&&kind))
            || board.table.turn == 1 && text::permits(board, &heading, &Gate::EvenOnFirstTurn);
        is_open
            && !board.table.stadium().is_some_and(is_in_play)
            && text::is_playable(board, &heading)
    })?;
    if is_read {
        return Some(choice);
    }
    let options = open.iter().map(|kind| Pick::new(kind, format!("{kind:?}"))).collect();
    Some(with_text(choice.accepts("kind", "Kind", InputKind::OneOf { options })))
}

fn stadium(sight: &Sight, seat: Seat) -> Option<Choice> {
    let (_, card) = sight.table.stadium()?;
    let choice = Choice::new("use_stadium", format!("Use {}", sight.cards.name(card))).by(seat);
    match Board::of(sight).filter(|board| board.is_read(card)) {
        Some(board) => {
            let heading = Event::StadiumUsed { seat, card: card.clone() };
            (text::is_chosen(&board, &heading) && text::is_playable(&board, &heading))
                .then_some(choice)
        }
        None => Some(with_text(choice)),
    }
}

fn bench(sight: &Sight, seat: Seat) -> Option<Choice> {
    (sight.table.sides[seat].bench.len() < in_force::bench_size(sight, seat)).then_some(())?;
    let fossils = !is_barred(sight, seat, Some(TrainerKind::Item));
    let fits = |facts: &Facts| facts.is_playable_alone(fossils) != Some(false);
    from_hand(sight, seat, ("bench", "Bench a Pokémon"), fits, |_, _| true).map(unless_read)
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
        let limit =
            in_force::limit(&in_force::modifiers(sight, seat, Some(it)), Modifier::ExtraTool);
        holds_item || it.tool_count(sight.cards) < limit
    };
    let fits = |facts: &Facts| is_item(facts) || facts.kind.is_none_or(|kind| kind == Kind::Tool);
    let choice = from_hand(sight, seat, ("attach_tool", "Attach a Tool"), fits, |_, _| true)?;
    onto(sight, choice, sight.table.sides[seat].in_play().filter(has_room).collect())
}

/// The Active Pokémon and the modifiers on it, if nothing holds it back.
pub(super) fn free_active<'a>(
    sight: &Sight<'a>,
    seat: Seat,
    (used, extra): (u8, Modifier),
    forbidden: Modifier,
) -> Option<(&'a InPlay, Vec<Modifier>)> {
    let active = sight.table.sides[seat].active.as_ref()?;
    let in_force = in_force::modifiers(sight, seat, Some(active));
    let has_left = usize::from(used) < in_force::limit(&in_force, extra);
    (has_left && active.held_by(&in_force).is_none() && !in_force.contains(&forbidden))
        .then_some((active, in_force))
}

fn retreat(sight: &Sight, seat: Seat) -> Option<Choice> {
    let side = &sight.table.sides[seat];
    let limit = (side.used.retreats, Modifier::ExtraRetreat);
    let (active, _) = free_active(sight, seat, limit, Modifier::CannotRetreat)?;
    let span = in_force::retreat_cost(sight, seat, active, None);
    let cost = span.exact().and_then(|cost| usize::try_from(cost).ok());
    let units = |card| in_force::energy_units(sight, seat, active, card);
    let energy: Option<usize> = active.energy.iter().map(units).sum();
    let is_short = cost.zip(energy).is_some_and(|(cost, energy)| energy < cost);
    let lock = Board::of(sight).and_then(|board| board.bars_retreat(Placed { seat, it: active }));
    if side.bench.is_empty() || active.is_fossil(sight.cards) || is_short || lock.is_some() {
        return None;
    }
    Some(retreating(sight, seat, active))
}

/// The retreat, which asks for the Energy only if the cost or the way to pay it is open.
pub(super) fn retreating(sight: &Sight, seat: Seat, active: &InPlay) -> Choice {
    let choice = Choice::new("retreat", "Retreat").by(seat);
    let bench = one_of(sight, &sight.table.sides[seat].bench);
    let choice = choice.needs("to", "New Active Pokémon", bench);
    let span = in_force::retreat_cost(sight, seat, active, None);
    let [least, most] = [span.least, span.most].map(|it| usize::try_from(it).unwrap_or(0));
    let units = |card| in_force::energy_units(sight, seat, active, card).unwrap_or(1).max(1);
    let each: Vec<_> = active.energy.iter().map(units).collect();
    let suggestions = distinct(active.energy.iter());
    let max = count(each.len().min(most));
    let has_spare = each.iter().sum::<usize>() > least;
    let is_a_choice = has_spare && (least < most || suggestions.len() > 1);
    let fewest = least.div_ceil(each.iter().copied().max().unwrap_or(1));
    let min = if is_a_choice { count(fewest) } else { 0 };
    let paid = InputKind::Cards { min, max, suggestions };
    match max {
        0 => choice,
        _ if is_a_choice => choice.needs("discard", "Energy paid", paid),
        _ => choice.accepts("discard", "Energy paid", paid),
    }
}
