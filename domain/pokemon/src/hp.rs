//! A Pokémon's HP, and whether its damage is a Knock Out.

use matchbook_core::{Cards, Seat, Sight};

use super::facts::HpRange;
use super::options::KnockOutRule;
use super::{Facts, InPlay, Modifier, Pokemon, Table, version};

impl Table {
    /// The HP with its modifiers, if it is known exactly.
    pub(crate) fn hp(&self, seat: Seat, pokemon: &InPlay, cards: &Cards<Facts>) -> Option<u16> {
        Some(self.modified_hp(seat, pokemon, cards.facts(&pokemon.card)?.hp?))
    }

    fn modified_hp(&self, seat: Seat, pokemon: &InPlay, printed: u16) -> u16 {
        let changes = self.modifiers(seat, Some(&pokemon.id)).filter_map(|it| match it {
            Modifier::Hp(change) => Some(change),
            _ => None,
        });
        printed.saturating_add_signed(changes.fold(0, i16::saturating_add))
    }
}

/// The least and the most HP that the Pokémon can have, with its modifiers.
pub fn range(sight: &Sight<Pokemon>, seat: Seat, pokemon: &InPlay) -> Option<HpRange> {
    let facts = sight.cards.facts(&pokemon.card)?;
    let is_judged = facts.hp.is_some() || version::judges_hp_ranges(sight.setup);
    let printed = facts.possible_hp().filter(|_| is_judged)?;
    let modified = |hp| sight.table.modified_hp(seat, pokemon, hp);
    Some(HpRange { least: modified(printed.least), most: modified(printed.most) })
}

/// Whether its damage is a Knock Out. With `None`, only the sender can say.
pub fn is_knocked_out(sight: &Sight<Pokemon>, seat: Seat, pokemon: &InPlay) -> Option<bool> {
    let options = &sight.setup.options;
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
