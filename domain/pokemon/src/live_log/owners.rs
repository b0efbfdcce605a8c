//! Later clients name the acting player in lines about the opponent's cards.

use matchbook_core::Seat;
use matchbook_pokemon_text::program::Owner;

use super::routes::{Origin, Routes};
use super::statement::{LogLine, Role, Statement as S, blocks};
use crate::Zone;

/// What a whole log shows of the client that wrote it.
#[derive(Clone, Copy)]
pub(super) struct Client {
    /// The player whose hidden cards are listed.
    exporter: Option<Seat>,
    /// It numbers each player's turns apart (1, 1, 2, 2), and names the owners of counters rightly.
    older: bool,
}

impl Client {
    pub fn of(entries: &[LogLine]) -> Self {
        let numbers = entries.iter().filter_map(|entry| match entry.said {
            S::Turn { number, .. } => Some(number),
            _ => None,
        });
        let exporter = blocks(entries).find_map(|it| match (&it.first()?.said, &it.get(1)?.said) {
            (S::OpeningHand { who }, S::Hand { cards }) if !cards.names.is_empty() => Some(*who),
            _ => None,
        });
        Self { exporter, older: numbers.take(2).all(|number| number == Some(1)) }
    }

    /// Gives each effect of a play to its true owner. Some clients with the older headers have
    /// the later ones' faults, so what the lines themselves show counts in every dialect.
    pub fn correct(self, block: &mut [LogLine], routes: &Routes, current: Option<Seat>) {
        if let (Some(S::Play { role: Role::Stadium, .. }), Some(user)) =
            (block.first().map(|it| &it.said), current)
        {
            // These lines may name whoever put the Stadium into play.
            return block.iter_mut().for_each(|entry| give(&mut entry.said, user));
        }
        if let Some(S::Activate { .. }) = block.first().map(|it| &it.said) {
            for entry in block.iter_mut() {
                if let S::Counters { who, owner, doubted, .. } = &mut entry.said {
                    *doubted = !self.older && who == owner;
                }
            }
        }
        let Some(
            &(S::Play { who: actor, .. }
            | S::Use { owner: actor, .. }
            | S::Hit { owner: actor, .. }),
        ) = block.first().map(|entry| &entry.said)
        else {
            return;
        };
        let both_draw = routes.owner(Zone::Hand) == Some(Owner::Both)
            && routes.origins(Zone::Hand) == [Origin::Deck]
            && !routes.shows_its_finds();
        // The log lists the exporter's hidden cards, and only counts the opponent's.
        let seer = self.exporter.filter(|_| touches_other_hand(block, actor) || both_draw);
        // Counters that come with attaching an Energy go on the player's own Pokémon.
        let attaches = block.iter().any(|entry| matches!(entry.said, S::Attach { .. }));
        for LogLine { said, .. } in block {
            let forced = destination(said).and_then(|to| routes.owner(to)) == Some(Owner::Opponent);
            match said {
                S::Counters { who, owner, doubted, .. } => {
                    *doubted = !self.older && who == owner && !attaches;
                }
                S::MoveCounters { other_owner, doubted, .. } => {
                    *doubted = !self.older && *other_owner == actor;
                }
                S::Discard { who, .. }
                | S::Return { who, .. }
                | S::Move { owner: who, .. }
                | S::Draw { who, .. }
                | S::DrawToBench { who, .. }
                | S::Place { who, .. }
                | S::Devolve { owner: who, .. }
                    if forced =>
                {
                    *who = actor.opponent();
                }
                S::Draw { who, cards }
                | S::Return { who, cards, .. }
                | S::Move { owner: who, cards, to: Zone::Deck, .. } => {
                    if let Some(seer) = seer {
                        *who = if cards.names.is_empty() { seer.opponent() } else { seer };
                    }
                }
                _ => {}
            }
        }
    }
}

fn destination(said: &S) -> Option<Zone> {
    match said {
        S::Discard { .. } => Some(Zone::Discard),
        S::Return { .. } => Some(Zone::Deck),
        S::Move { to, .. } => Some(*to),
        S::Draw { .. } | S::Devolve { .. } => Some(Zone::Hand),
        S::DrawToBench { .. } | S::Place { .. } => Some(Zone::Bench),
        _ => None,
    }
}

fn give(said: &mut S, user: Seat) {
    if let S::Play { who, .. }
    | S::Draw { who, .. }
    | S::DrawToBench { who, .. }
    | S::Place { who, .. }
    | S::Attach { who, .. }
    | S::Evolve { who, .. }
    | S::Discard { who, .. }
    | S::Return { who, .. }
    | S::Shuffle { who, .. }
    | S::Flip { who, .. }
    | S::Move { owner: who, .. }
    | S::Counters { owner: who, .. } = said
    {
        *who = user;
    }
}

fn touches_other_hand(block: &[LogLine], actor: Seat) -> bool {
    let any = |test: &dyn Fn(&S) -> bool| block.iter().any(|entry| test(&entry.said));
    let draws =
        |listed| any(&|it| matches!(it, S::Draw { cards, .. } if cards.names.is_empty() != listed));
    let returns = any(&|said| matches!(said, S::Return { .. } | S::Move { to: Zone::Deck, .. }));
    any(&|said| *said == S::Shuffle { who: actor.opponent(), zone: Some(Zone::Hand) })
        || returns && draws(true) && draws(false)
}
