//! A Pokémon's HP, and whether its damage is a Knock Out.

use matchbook_core::{Seat, Sight};
use matchbook_pokemon_text::program::Step;

use super::facts::HpRange;
use super::options::KnockOutRule;
use super::text::{Board, Placed, Span};
use super::{InPlay, Modifier, Pokemon, Table, version};

impl Table {
    fn modified_hp(&self, seat: Seat, pokemon: &InPlay, printed: u16) -> u16 {
        let changes = self.modifiers(seat, Some(&pokemon.id)).filter_map(|it| match it {
            Modifier::Hp(change) => Some(change),
            _ => None,
        });
        printed.saturating_add_signed(changes.fold(0, i16::saturating_add))
    }
}

/// The HP with its modifiers, if it is known exactly.
pub fn exact(sight: &Sight<Pokemon>, seat: Seat, pokemon: &InPlay) -> Option<u16> {
    range(sight, seat, pokemon).filter(|hp| hp.least == hp.most).map(|hp| hp.most)
}

/// The least and the most HP that the Pokémon can have, with its modifiers.
pub fn range(sight: &Sight<Pokemon>, seat: Seat, pokemon: &InPlay) -> Option<HpRange> {
    if let Some(board) = Board::of(sight) {
        let hp = Some(board.hp(Placed { seat, it: pokemon }))
            .filter(|hp| hp.most < Span::UNKNOWN.most)?;
        return Some(HpRange { least: hp.least.try_into().ok()?, most: hp.most.try_into().ok()? });
    }
    let facts = sight.cards.facts(&pokemon.card)?;
    let is_judged = facts.hp.is_some() || version::judges_hp_ranges(sight.setup);
    let printed = facts.possible_hp().filter(|_| is_judged)?;
    let modified = |hp| sight.table.modified_hp(seat, pokemon, hp);
    Some(HpRange { least: modified(printed.least), most: modified(printed.most) })
}

/// Whether its damage is a Knock Out. With `None`, only the sender can say.
pub fn is_knocked_out(sight: &Sight<Pokemon>, seat: Seat, pokemon: &InPlay) -> Option<bool> {
    let options = &sight.setup.options;
    if let Some(board) = Board::of(sight) {
        let placed = Placed { seat, it: pokemon };
        // A log tells of text that causes or prevents a Knock Out at no fixed place.
        let is_open = |fallen: bool| match fallen {
            true => board.acts_on_knock_out(placed, |step| matches!(step, Step::Survive(_))),
            false => board.text_may_knock_out(),
        };
        return board.has_fallen(placed).filter(|&fallen| options.derives() || !is_open(fallen));
    }
    if !options.derives() || pokemon.guessed {
        return None;
    }
    let falls_with = |hp| match options.knock_out {
        KnockOutRule::AtHp => pokemon.damage >= hp,
        KnockOutRule::AboveHp => pokemon.damage > hp,
    };
    let HpRange { least, most } = range(sight, seat, pokemon)?;
    (falls_with(least) == falls_with(most)).then(|| falls_with(most))
}
