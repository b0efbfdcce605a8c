//! Joins what two sources of card data say of one card.

use matchbook_core::name_key;

use super::{Ability, Attack, Facts, Source};

/// The facts of a card that is imported over an `earlier` version of itself.
pub(super) fn inherited(later: Facts, earlier: &Facts) -> Facts {
    match (later.source, earlier.source) {
        (None, Some(_)) => merged(later, earlier.clone()),
        (Some(Source::Tcgdex), None | Some(Source::Both)) => merged(earlier.clone(), later),
        // A source replaces its own card. Its list of sets may have come in another import.
        _ => Facts {
            print: later.print.or_else(|| earlier.print.clone()),
            released: later.released.or(earlier.released),
            ..later
        },
    }
}

/// Where both know a fact, `first` is believed, because TCGdex has more mistakes. The mark and the
/// release date are those under which the card is legal for longest.
fn merged(first: Facts, tcgdex: Facts) -> Facts {
    let (tags, possible_tags) = match first.tags {
        Some(tags) => (Some(tags), first.possible_tags),
        None => (tcgdex.tags, tcgdex.possible_tags),
    };
    Facts {
        kind: first.kind.or(tcgdex.kind),
        stage: first.stage.or(tcgdex.stage),
        evolves_from: first.evolves_from.or(tcgdex.evolves_from),
        evolves_from_basic: first.evolves_from_basic.or(tcgdex.evolves_from_basic),
        hp: first.hp.or(tcgdex.hp),
        types: first.types.or(tcgdex.types),
        weakness: first.weakness.or(tcgdex.weakness),
        resistance: first.resistance.or(tcgdex.resistance),
        retreat: first.retreat.or(tcgdex.retreat),
        prizes: first.prizes.or(tcgdex.prizes),
        attacks: merged_list(first.attacks, tcgdex.attacks, |it| &it.name, fill_attack),
        abilities: merged_list(first.abilities, tcgdex.abilities, |it| &it.name, fill_ability),
        provides: first.provides.or(tcgdex.provides),
        attaches: first.attaches || tcgdex.attaches,
        discarded_after: first.discarded_after.or(tcgdex.discarded_after),
        takes_conditions: first.takes_conditions || tcgdex.takes_conditions,
        counts_as: first.counts_as.or(tcgdex.counts_as),
        limit: first.limit.or(tcgdex.limit),
        print: first.print.or(tcgdex.print),
        wording: first.wording.or(tcgdex.wording),
        tags,
        possible_tags,
        regulation_mark: first.regulation_mark.max(tcgdex.regulation_mark),
        released: first.released.into_iter().chain(tcgdex.released).min(),
        source: Some(Source::Both),
        ..first
    }
}

fn merged_list<T>(
    first: Option<Vec<T>>,
    second: Option<Vec<T>>,
    name: fn(&T) -> &String,
    fill: fn(&mut T, T),
) -> Option<Vec<T>> {
    let Some(mut first) = first else { return second };
    for other in second.into_iter().flatten() {
        let key = name_key(name(&other));
        if let Some(item) = first.iter_mut().find(|item| name_key(name(item)) == key) {
            fill(item, other);
        }
    }
    Some(first)
}

fn fill_attack(attack: &mut Attack, other: Attack) {
    attack.cost = attack.cost.take().or(other.cost);
    if attack.damage.is_none() {
        (attack.damage, attack.mark) = (other.damage, other.mark);
    }
    if attack.wording.is_none() && other.text {
        (attack.text, attack.wording, attack.inflicts) = (true, other.wording, other.inflicts);
    }
}

fn fill_ability(ability: &mut Ability, other: Ability) {
    ability.kind = ability.kind.or(other.kind);
    ability.wording = ability.wording.take().or(other.wording);
}
