//! The facts of a card that is known only by its name.

use super::{Ability, Attack, Facts, HpRange, Limit};

pub(super) fn shared_by(printings: &[&Facts]) -> Facts {
    let unlimited = printings.iter().any(|facts| facts.limit == Some(Limit::Unlimited));
    Facts {
        kind: agreed(printings, |facts| &facts.kind),
        stage: agreed(printings, |facts| &facts.stage),
        evolves_from: agreed(printings, |facts| &facts.evolves_from),
        hp: agreed(printings, |facts| &facts.hp),
        hp_range: hp_range(printings).filter(|range| range.least != range.most),
        types: agreed(printings, |facts| &facts.types),
        weakness: agreed(printings, |facts| &facts.weakness),
        resistance: agreed(printings, |facts| &facts.resistance),
        retreat: agreed(printings, |facts| &facts.retreat),
        prizes: agreed(printings, |facts| &facts.prizes),
        attacks: union(printings, |facts| &facts.attacks, |attack| &attack.name, shared_attack),
        abilities: union(printings, |facts| &facts.abilities, |it| &it.name, shared_ability),
        provides: agreed(printings, |facts| &facts.provides),
        // Any printing may be the one that is played, so what one of them allows is allowed.
        attaches: printings.iter().any(|facts| facts.attaches),
        takes_conditions: printings.iter().any(|facts| facts.takes_conditions),
        discarded_after: agreed(printings, |facts| &facts.discarded_after),
        counts_as: agreed(printings, |facts| &facts.counts_as),
        // A deck may hold the printing that has no limit.
        limit: unlimited.then_some(Limit::Unlimited).or(agreed(printings, |it| &it.limit)),
        print: None,
        wording: None,
        tags: agreed(printings, |facts| &facts.tags),
        possible_tags: Vec::new(),
        regulation_mark: None,
        released: None,
        source: None,
        printings: distinct_in_play(printings),
        evolves_from_basic: agreed(printings, |facts| &facts.evolves_from_basic),
        cache: Default::default(),
    }
}

/// One of each printing that plays differently, with the latest of their regulation marks.
fn distinct_in_play(printings: &[&Facts]) -> Vec<Facts> {
    let mut distinct: Vec<(Facts, Option<char>)> = Vec::new();
    for facts in printings.iter().flat_map(|facts| facts.each_printing()) {
        let plain = Facts {
            print: None,
            regulation_mark: None,
            released: None,
            source: None,
            ..facts.clone()
        };
        // A text with no mark belongs to another format than the same text with one.
        let is_twin = |(other, mark): &&mut (Facts, Option<char>)| {
            *other == plain && mark.is_some() == facts.regulation_mark.is_some()
        };
        match distinct.iter_mut().find(is_twin) {
            Some((_, mark)) => *mark = facts.regulation_mark.max(*mark),
            None => distinct.push((plain, facts.regulation_mark)),
        }
    }
    distinct
        .into_iter()
        .map(|(facts, regulation_mark)| Facts { regulation_mark, ..facts })
        .collect()
}

fn hp_range(printings: &[&Facts]) -> Option<HpRange> {
    let all: Vec<_> = printings.iter().map(|facts| facts.possible_hp()).collect::<Option<_>>()?;
    let (least, most) = (all.iter().map(|it| it.least).min()?, all.iter().map(|it| it.most).max()?);
    Some(HpRange { least, most })
}

fn shared_attack(name: String, versions: &[&Attack]) -> Attack {
    let mark = agreed(versions, |attack| &attack.mark);
    let same_mark = versions.iter().all(|attack| attack.mark == mark);
    Attack {
        name,
        cost: agreed(versions, |attack| &attack.cost),
        damage: agreed(versions, |attack| &attack.damage).filter(|_| same_mark),
        mark,
        text: versions.iter().any(|attack| attack.text),
        inflicts: (versions.iter().take(1).flat_map(|attack| attack.inflicts.clone()))
            .filter(|it| versions.iter().all(|attack| attack.inflicts.contains(it)))
            .collect(),
        wording: None,
    }
}

fn shared_ability(name: String, versions: &[&Ability]) -> Ability {
    Ability { name, kind: agreed(versions, |ability| &ability.kind), wording: None }
}

/// The field's value, if it is the same in all.
fn agreed<S, T: Clone + PartialEq>(all: &[&S], field: fn(&S) -> &Option<T>) -> Option<T> {
    let first = field(all.first()?);
    first.clone().filter(|_| all.iter().all(|other| field(other) == first))
}

/// One merged item for each name in the printings' lists, if all those lists are known.
fn union<T>(
    printings: &[&Facts],
    list: fn(&Facts) -> &Option<Vec<T>>,
    name: fn(&T) -> &String,
    merge: fn(String, &[&T]) -> T,
) -> Option<Vec<T>> {
    let mut by_name = std::collections::BTreeMap::<_, Vec<&T>>::new();
    for facts in printings {
        for item in list(facts).as_ref()? {
            by_name.entry(name(item)).or_default().push(item);
        }
    }
    Some(by_name.into_iter().map(|(name, versions)| merge(name.clone(), &versions)).collect())
}

#[cfg(test)]
mod tests {
    use matchbook_core::CardFacts;
    use serde_json::{Value, from_value, json};

    use super::*;

    fn shared(a: Value, b: Value) -> Value {
        let shared = Facts::shared_by(&[&from_value(a).unwrap(), &from_value(b).unwrap()]).unwrap();
        assert_eq!(shared.printings.len(), 2);
        json!(Facts { printings: Vec::new(), ..shared })
    }

    #[test]
    fn printings_share_only_what_they_agree_on() {
        let a = json!({"kind": "pokemon", "hp": 60, "resistance": [], "retreat": 1});
        let b = json!({"kind": "pokemon", "hp": 70, "resistance": []});
        let hp_range = json!({"least": 60, "most": 70});
        assert_eq!(
            shared(a, b),
            json!({"kind": "pokemon", "hp_range": hp_range, "resistance": []})
        );
    }

    #[test]
    fn a_name_may_have_the_attacks_of_any_printing() {
        let a = json!({"attacks": [{"name": "Nip", "cost": ["fire"], "damage": 10}]});
        let b = json!({"attacks": [
            {"name": "Nip", "cost": ["fire"], "damage": 10, "mark": "+", "text": true},
            {"name": "Ram", "damage": 30},
        ]});
        let both = json!({"attacks": [
            {"name": "Nip", "cost": ["fire"], "text": true},
            {"name": "Ram", "damage": 30},
        ]});
        assert_eq!(shared(a, b), both);
    }
}
