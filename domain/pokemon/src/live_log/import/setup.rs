//! The set-up, which the client logs in another order than the rules have it.

use matchbook_core::{Coin, Seat};

use super::Importer;
use crate::Action;
use crate::live_log::statement::{LogLine, Name, Spot, Statement as S, blocks};

/// No real game has more mulligans than this.
const MAX_MULLIGANS: u16 = 60;

impl Importer<'_, '_> {
    /// Enters all up to the first turn, and says how many entries that was.
    pub(super) fn set_up(&mut self) -> usize {
        let all = self.rest;
        let is_over = |entry: &LogLine| matches!(entry.said, S::Turn { .. } | S::End { .. });
        let entries = &all[..all.iter().position(is_over).unwrap_or(all.len())];
        let blocks: Vec<_> = blocks(entries).collect();
        self.toss(entries);
        if let Some(&S::Turn { who: Some(first), .. }) = all.get(entries.len()).map(|it| &it.said)
            && self.table().first.is_none()
        {
            self.send(Action::ChooseFirst { seat: self.table().chooser.unwrap_or(first), first });
        }
        Seat::all(2).for_each(|seat| self.hands(seat, &blocks));
        Seat::all(2).for_each(|seat| self.place(seat, Spot::Active, entries));
        if Seat::all(2).all(|seat| !self.side(seat).face_down.is_empty()) {
            Seat::all(2).for_each(|seat| self.bonus(seat, &blocks));
            Seat::all(2).for_each(|seat| self.place(seat, Spot::Bench, entries));
            self.send(Action::Reveal { seat: None, active: None, bench: Vec::new() });
        }
        for head in blocks.iter().filter_map(|block| block.first()).filter(|it| !belongs(&it.said))
        {
            self.line = head.line;
            self.gap("This cannot happen before the first turn.", Default::default());
        }
        entries.len()
    }

    fn toss(&mut self, entries: &[LogLine]) {
        let mut called = None;
        for entry in entries {
            self.line = entry.line;
            match (&entry.said, called) {
                (&S::Call { who, coin }, _) => called = Some((who, coin)),
                (&S::Toss { who }, Some((seat, call))) => {
                    let other = if call == Coin::Heads { Coin::Tails } else { Coin::Heads };
                    let result = if who == seat { call } else { other };
                    self.send(Action::Toss { seat, call, result, first: None });
                }
                (&S::Order { who, first }, _) => {
                    let first = if first { who } else { who.opponent() };
                    // When the winner of the toss goes first, the client may say that the other
                    // player decided to go second.
                    let seat = self.table().chooser.unwrap_or(who);
                    self.send(Action::ChooseFirst { seat, first });
                }
                _ => {}
            }
        }
    }

    fn hands(&mut self, seat: Seat, blocks: &[&[LogLine]]) {
        let (mut opening, mut shown, mut total) = (None, Vec::new(), 0);
        for block in blocks {
            let [head, rest @ ..] = block else { continue };
            let mut hands = rest.iter().filter_map(|entry| match &entry.said {
                S::Hand { cards } => Some((entry.line, cards.names.as_slice())),
                _ => None,
            });
            match head.said {
                S::OpeningHand { who } if who == seat => {
                    opening = Some((head.line, hands.next().map_or(&[][..], |(_, names)| names)));
                }
                S::Mulligans { who, count } if who == seat => {
                    shown.extend(hands);
                    total = usize::from(count.min(MAX_MULLIGANS)).max(shown.len());
                    shown.resize(total, (head.line, &[]));
                }
                _ => {}
            }
        }
        // Some logs lack the opponent's hand. A player who places a Pokémon has drawn one.
        let places = blocks
            .iter()
            .map(|it| &it[0])
            .find(|it| matches!(it.said, S::Place { who, .. } if who == seat));
        let Some((line, listed)) = opening.or(places.map(|it| (it.line, &[][..]))) else { return };
        // The listed hand is the first one drawn in some logs, and the one kept in others.
        let same = |a: &[Name], b: &[Name]| a.iter().all(|name| b.contains(name));
        let kept = shown.first().is_none_or(|(_, first)| !same(listed, first));
        self.line = line;
        for (index, (line, hand)) in shown.into_iter().enumerate().take(total) {
            let cards = if index == 0 && !kept { self.cards(listed) } else { Vec::new() };
            self.send(Action::DrawHand { seat, cut: None, cards });
            self.line = line;
            self.send(Action::Mulligan { seat, cards: self.cards(hand) });
        }
        let cards = if kept { self.cards(listed) } else { Vec::new() };
        self.send(Action::DrawHand { seat, cut: None, cards });
    }

    fn place(&mut self, seat: Seat, place: Spot, entries: &[LogLine]) {
        for entry in entries {
            if let S::Place { who, card, spot, .. } = &entry.said
                && (*who, *spot) == (seat, place)
            {
                self.line = entry.line;
                let (active, bench) = match spot {
                    Spot::Active => (Some(self.card(card)), Vec::new()),
                    Spot::Bench | Spot::Anywhere => (None, vec![self.card(card)]),
                };
                self.send(Action::Place { seat, active, bench, benched: None });
            }
        }
    }

    fn bonus(&mut self, seat: Seat, blocks: &[&[LogLine]]) {
        let mut drew = false;
        for block in blocks {
            let [LogLine { line, said: S::Bonus { who, count }, .. }, rest @ ..] = block else {
                continue;
            };
            if *who == seat {
                let names = rest.iter().flat_map(|entry| match &entry.said {
                    S::Draw { cards, .. } => cards.names.as_slice(),
                    _ => &[],
                });
                let cards = names.map(|name| self.card(name)).collect();
                let count = u8::try_from(*count).unwrap_or(u8::MAX);
                self.line = *line;
                self.send(Action::BonusDraw { seat, count, cards });
                drew = true;
            }
        }
        if !drew && self.table().bonus_left(seat) > 0 {
            self.send(Action::BonusDraw { seat, count: 0, cards: Vec::new() });
        }
    }
}

fn belongs(said: &S) -> bool {
    matches!(
        said,
        S::Setup
            | S::Call { .. }
            | S::Toss { .. }
            | S::Order { .. }
            | S::OpeningHand { .. }
            | S::Mulligans { .. }
            | S::Bonus { .. }
            | S::Place { .. }
            | S::Unnamed
            | S::Detail
    )
}
