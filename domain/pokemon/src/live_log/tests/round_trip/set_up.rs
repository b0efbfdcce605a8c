//! The lines of the set-up, which the client writes in an order of its own.

use matchbook_core::Seat;

use super::writer::{Moment, Writer, seen, who};
use crate::Event;
use crate::event::DrawReason;

impl Writer<'_> {
    pub fn set_up(&mut self, moments: &[Moment]) -> usize {
        let length = moments.iter().position(|it| matches!(it.event, Event::TurnBegan { .. }));
        let all = &moments[..length.unwrap_or(moments.len())];
        self.main("phase_setup", &[]);
        for Moment { event, table, .. } in all {
            match *event {
                Event::Tossed { seat, call, result } => {
                    self.main("selected_coinface", &[who(seat), &self.coin(call)]);
                    self.main(
                        "won_coin_toss",
                        &[who(if call == result { seat } else { seat.opponent() })],
                    );
                }
                Event::FirstChosen { seat } => {
                    let chooser = table.chooser.unwrap();
                    self.main(
                        if seat == chooser { "going_first" } else { "going_second" },
                        &[who(chooser)],
                    );
                }
                _ => {}
            }
        }
        for seat in Seat::all(2) {
            self.main("draw_opening_hand", &[who(seat), "7"]);
            self.sub("drawn_cards_grid_header", &["7"]);
            let is_hand = |it: &&Moment| {
                it.event == Event::Drew { seat, count: 7, reason: DrawReason::OpeningHand }
            };
            self.list(seen(seat, &all.iter().rfind(is_hand).unwrap().hidden));
        }
        for seat in Seat::all(2) {
            let shown = all.iter().filter_map(|it| match &it.event {
                Event::Mulligan { seat: whose, cards } if *whose == seat => Some(cards),
                _ => None,
            });
            match shown.clone().count() {
                0 => {}
                1 => self.main("took_mulligan_single", &[who(seat)]),
                count => self.main("took_mulligan_multi", &[who(seat), &count.to_string()]),
            }
            for (number, cards) in (1..).zip(shown) {
                self.sub("mulligan_revealed", &[&u8::to_string(&number)]);
                self.list(cards);
            }
        }
        for Moment { event, hidden, .. } in all {
            let Event::Drew { seat, count: count @ 1.., reason: DrawReason::Bonus } = *event else {
                continue;
            };
            match count {
                1 => self.main("mulligan_draw_single", &[who(seat), who(seat.opponent())]),
                _ => self.main(
                    "mulligan_draw_multi",
                    &[who(seat), &count.to_string(), who(seat.opponent())],
                ),
            }
            self.lot(true, "drew_card", &[who(seat)], count, seen(seat, hidden));
        }
        for Moment { event, .. } in all {
            let Event::TurnedUp { seat, pokemon } = event else { continue };
            for (at, arrival) in pokemon.iter().enumerate() {
                let key = if at == 0 { "played_to_active" } else { "played_to_bench" };
                self.main(key, &[who(*seat), &self.card(&arrival.card)]);
            }
        }
        all.len()
    }
}
