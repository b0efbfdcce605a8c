//! Tells Pokémon of one name apart by what later lines say of them.
//!
//! Each way of reading the lines so far gives a board. Later lines contradict some of the boards,
//! as when a Knock Out discards an Energy that the Pokémon would not have had, or when
//! its damage falls short of its HP.

mod damage;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::RangeInclusive;

use matchbook_core::Seat;
use smol_str::SmolStr;

use super::routes::Origin;
use super::statement::{LogLine, Name, Spot, Statement as S};
use crate::Zone;

/// The most boards that are followed at once, and the most entries that they are followed for.
const WIDTH: usize = 64;
pub(super) const DEPTH: usize = 400;
/// A board with more Pokémon is not real, and following it would take too long.
const CROWD: usize = 12;

/// What later lines can show of a Pokémon.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sketch {
    pub name: SmolStr,
    pub active: bool,
    /// It came into play or evolved this turn.
    pub new: bool,
    pub beneath: Vec<SmolStr>,
    /// In order of name.
    pub attached: Vec<SmolStr>,
    pub damage: u16,
    /// It is the candidate that is being tested.
    pub marked: bool,
}

type Board = Vec<Sketch>;

/// What the card data says of the log's names.
#[derive(Default)]
pub(super) struct Printed {
    /// For each name, the HP that its printings have.
    pub hp: HashMap<SmolStr, RangeInclusive<u16>>,
    pub tools: HashSet<SmolStr>,
}

pub(super) struct Likeliest {
    pub candidates: Vec<usize>,
    /// Nothing contradicts them, and every way of reading the others was tried and contradicted.
    pub are_proved: bool,
}

/// Of the boards that `candidates` give, those that the entries contradict least. The first entry
/// is the one in question, and it is read as being about the marked Pokémon.
pub(super) fn likeliest(
    seat: Seat,
    board: &[Sketch],
    candidates: &[usize],
    entries: &[LogLine],
    printed: &Printed,
) -> Likeliest {
    // For each board, its contradictions and the candidates that lead to it, as bits.
    let mut readings = BTreeMap::<Board, (usize, u64)>::new();
    for (bit, &candidate) in candidates.iter().enumerate().take(64) {
        let mut board = board.to_vec();
        board.iter_mut().enumerate().for_each(|(at, it)| it.marked = at == candidate);
        keep(&mut readings, board, 0, 1 << bit);
    }
    let mut is_thorough = true;
    for entry in entries.iter().take(DEPTH) {
        if readings.keys().any(|board| board.len() > CROWD) {
            break;
        }
        let mut next = BTreeMap::new();
        let mut concerns_seat = false;
        for (board, &(faults, bits)) in &readings {
            let Some(outcomes) = follow(seat, board, entry, printed)
                .or_else(|| damage::follow(seat, board, entry, printed))
            else {
                break;
            };
            concerns_seat = true;
            for (mut board, more) in outcomes {
                board.iter_mut().for_each(|pokemon| pokemon.marked = false);
                keep(&mut next, board, faults + more, bits);
            }
        }
        if concerns_seat {
            let mut best: Vec<_> = next.into_iter().collect();
            best.sort_by_key(|(_, (faults, _))| *faults);
            let least = best.first().map_or(0, |(_, (faults, _))| *faults);
            is_thorough &= best.get(WIDTH).is_none_or(|(_, (faults, _))| *faults > 0);
            let close = best.into_iter().take_while(|(_, (faults, _))| *faults <= least + 2);
            readings = close.take(WIDTH).collect();
        }
        let mut sources = readings.values().map(|(_, bits)| bits);
        if sources.next().is_none_or(|first| sources.all(|bits| bits == first)) {
            break;
        }
    }
    let least = readings.values().map(|(faults, _)| *faults).min();
    let best = readings.values().filter(|(faults, _)| Some(*faults) == least);
    let bits = best.fold(0, |all, (_, bits)| all | bits);
    let kept = candidates.iter().enumerate().take(64).filter(|(bit, _)| bits >> bit & 1 == 1);
    let candidates = kept.map(|(_, &candidate)| candidate).collect();
    Likeliest { candidates, are_proved: is_thorough && least == Some(0) }
}

fn keep(readings: &mut BTreeMap<Board, (usize, u64)>, mut board: Board, faults: usize, bits: u64) {
    board.sort();
    let known = readings.entry(board).or_insert((faults, bits));
    if faults < known.0 {
        *known = (faults, bits);
    } else if faults == known.0 {
        known.1 |= bits;
    }
}

/// The boards that an entry can lead to, each with its contradictions, if it concerns the seat.
fn follow(
    seat: Seat,
    board: &Board,
    entry: &LogLine,
    printed: &Printed,
) -> Option<Vec<(Board, usize)>> {
    let changed = |change: &dyn Fn(&mut Board)| {
        let mut board = board.clone();
        change(&mut board);
        vec![(board, 0)]
    };
    Some(match &entry.said {
        S::Turn { .. } => {
            let settled = board.iter().map(|it| Sketch { new: false, ..it.clone() });
            vec![(
                settled.collect(),
                usize::from(!has_active(board))
                    + board.iter().filter(|it| it.should_have_fallen(printed)).count(),
            )]
        }
        S::Place { who, card, .. } if *who == seat => changed(&|board| board.push(benched(card))),
        S::DrawToBench { who, cards } if *who == seat => {
            changed(&|board| board.extend(cards.names.iter().map(benched)))
        }
        S::Attach { who, card, pokemon, spot, from } if *who == seat => {
            let attach = |board: &mut Board, at: usize| {
                let is_tool = |key: &SmolStr| printed.tools.contains(key);
                let is_second_tool = is_tool(&card.key) && board[at].attached.iter().any(is_tool);
                board[at].attached.push(card.key.clone());
                board[at].attached.sort();
                usize::from(is_second_tool)
            };
            if from.first() != Some(&Origin::Attached) {
                return Some(each(board, pokemon, Some(*spot), attach));
            }
            // The card comes from another Pokémon than the one that gets it.
            let receivers = each(board, pokemon, Some(*spot), |board, at| {
                board.iter_mut().enumerate().for_each(|(other, it)| it.marked = other == at);
                attach(board, at)
            });
            then(receivers, |board| {
                let gives = |it: &Sketch| !it.marked && it.attached.contains(&card.key);
                branch(board, gives, |board, at| {
                    take(&mut board[at].attached, std::slice::from_ref(card))
                })
            })
        }
        S::Evolve { who, card, pokemon, spot, .. } if *who == seat => {
            each(board, pokemon, Some(*spot), |board, at| {
                let it = &mut board[at];
                it.beneath.push(std::mem::replace(&mut it.name, card.key.clone()));
                usize::from(std::mem::replace(&mut it.new, true))
            })
        }
        S::Devolve { owner, pokemon, spot, .. } if *owner == seat => {
            each(board, pokemon, Some(*spot), |board, at| {
                let lower = board[at].beneath.pop();
                usize::from(lower.map(|lower| board[at].name = lower).is_none())
            })
        }
        S::Retreat { who, paid, to: Some(to) } if *who == seat => {
            each(board, to, Some(Spot::Bench), |board, at| {
                let active = board.iter_mut().find(|it| it.active);
                active.map_or(0, |it| take(&mut it.attached, paid)) + promote(board, at)
            })
        }
        S::Switch { owner, pokemon } if *owner == seat => {
            each(board, pokemon, Some(Spot::Bench), |board, at| {
                usize::from(!has_active(board)) + promote(board, at)
            })
        }
        S::NowActive { owner, pokemon } if *owner == seat => {
            each(board, pokemon, Some(Spot::Bench), |board, at| {
                usize::from(has_active(board)) + promote(board, at)
            })
        }
        S::Hit { owner, pokemon, other, .. } if *owner == seat || printed.hp.is_empty() => {
            let name = if *owner == seat { pokemon } else { other };
            vec![(board.clone(), usize::from(!board.iter().any(|it| it.name == name.key)))]
        }
        S::DiscardFrom { owner, cards, loose: true, .. } if *owner == seat => {
            detach(board, &cards.names)
        }
        S::DiscardFrom { owner, pokemon, cards, .. } if *owner == seat => {
            each(board, pokemon, None, |board, at| take(&mut board[at].attached, &cards.names))
        }
        S::KnockOut { owner, pokemon, shed, .. } if *owner == seat => {
            each(board, pokemon, None, |board, at| {
                let Sketch { name, beneath, attached, damage, .. } = board.remove(at);
                let mut cards = [beneath, attached].concat();
                let unhurt = printed.hp.get(&name).is_some_and(|hp| damage < *hp.start());
                take(&mut cards, shed) + cards.len() + usize::from(unhurt)
            })
        }
        S::Move { owner, cards, from, to, shed, .. } if *owner == seat => {
            match (from.first()?, cards.names.first()?) {
                (Origin::Attached, _) => detach(board, &cards.names),
                (Origin::Pokemon, name) => each(board, name, None, |board, at| {
                    let Sketch { beneath, attached, .. } = board.remove(at);
                    let mut with_it = [beneath, attached].concat();
                    // One line lists a single Pokémon with all that leaves beside it.
                    let lacking = take(&mut with_it, shed) + take(&mut with_it, &cards.names[1..]);
                    // When one Pokémon is discarded, the client lists every card that goes with it.
                    let is_alone = *to == Zone::Discard && cards.names.len() == 1;
                    lacking + if is_alone { with_it.len() } else { 0 }
                }),
                _ => return None,
            }
        }
        _ => return None,
    })
}

fn benched(card: &Name) -> Sketch {
    let (beneath, attached) = (Vec::new(), Vec::new());
    Sketch {
        name: card.key.clone(),
        active: false,
        new: true,
        beneath,
        attached,
        damage: 0,
        marked: false,
    }
}

/// A board for each Pokémon that `name` can mean. `change` returns its contradictions.
fn each(
    board: &Board,
    name: &Name,
    spot: Option<Spot>,
    change: impl Fn(&mut Board, usize) -> usize,
) -> Vec<(Board, usize)> {
    let fits = |it: &Sketch| it.name == name.key && spot.is_none_or(|spot| spot.holds(it.active));
    branch(board, fits, change)
}

/// Takes each card off any Pokémon that has it. Only the first must come from the marked one.
fn detach(board: &Board, cards: &[Name]) -> Vec<(Board, usize)> {
    cards.chunks(1).fold(vec![(board.clone(), 0)], |boards, card| {
        let holds = |it: &Sketch| it.attached.contains(&card[0].key);
        let mut boards = then(boards, |board| {
            branch(board, holds, |board, at| {
                board[at].marked = false;
                take(&mut board[at].attached, card)
            })
        });
        boards.sort();
        boards.dedup();
        boards
    })
}

fn branch(
    board: &Board,
    fits: impl Fn(&Sketch) -> bool,
    change: impl Fn(&mut Board, usize) -> usize,
) -> Vec<(Board, usize)> {
    let settled = board.iter().any(|it| it.marked && fits(it));
    let meant = board.iter().enumerate().filter(|(_, it)| fits(it) && (it.marked || !settled));
    let outcome = |(at, _)| {
        let mut board = board.clone();
        let faults = change(&mut board, at);
        (board, faults)
    };
    let outcomes: Vec<_> = meant.map(outcome).collect();
    if outcomes.is_empty() { vec![(board.clone(), 1)] } else { outcomes }
}

fn then(
    boards: Vec<(Board, usize)>,
    step: impl Fn(&Board) -> Vec<(Board, usize)>,
) -> Vec<(Board, usize)> {
    let onward = |(board, faults): (Board, usize)| {
        step(&board).into_iter().map(move |(board, more)| (board, faults + more))
    };
    boards.into_iter().flat_map(onward).take(WIDTH).collect()
}

fn has_active(board: &Board) -> bool {
    board.iter().any(|it| it.active)
}

fn promote(board: &mut Board, at: usize) -> usize {
    board.iter_mut().enumerate().for_each(|(other, it)| it.active = other == at);
    0
}

/// Removes the cards, and counts those that were not there.
pub(super) fn take(from: &mut Vec<SmolStr>, cards: &[Name]) -> usize {
    let mut remove = |card: &Name| Some(from.remove(from.iter().position(|it| *it == card.key)?));
    cards.iter().filter(|card| remove(card).is_none()).count()
}
