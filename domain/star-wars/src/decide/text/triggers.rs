//! Fires the triggers that are read. Like Upkeep and Bounty, they then wait for `resolve`.

use matchbook_core::{CardId, name_key};

use crate::decide::{Decision, stats, triggers};
use crate::facts::KeywordName;
use crate::interpret::{Held, Scene};
use crate::pending::Citation;
use crate::stats::Stats;
use crate::text::program::Occasion;
use crate::{InPlay, UnitId};

/// Fires, for every card in play, the abilities that wait for this.
pub fn fire_for_all(d: &mut Decision, is_now: impl Fn(&InPlay, &Occasion) -> bool) {
    let due = due(stats(d), is_now);
    fire(d, due);
}

/// Each holder, with the name and the place of its ability.
type Due = Vec<(InPlay, String, Citation)>;

fn due<'a>(s: Stats<'a>, is_now: impl Fn(&'a InPlay, &Occasion) -> bool) -> Due {
    let mut due = Vec::new();
    for holder in s.table.in_play.iter().filter(|_| s.reads()) {
        let firing = s.firing(holder, |occasion| is_now(holder, occasion));
        due.extend(firing.into_iter().map(|it| (holder.clone(), it.name(), it.citation)));
    }
    due
}

fn fire(d: &mut Decision, due: Due) {
    for (holder, name, citation) in due {
        triggers::fire(
            d,
            holder.controller,
            holder.card,
            Some(holder.id),
            Some(name),
            Some(citation),
        );
    }
}

pub fn on_attack(d: &mut Decision, unit: &UnitId) {
    fire_for_all(d, |it, occasion| it.id == *unit && matches!(occasion, Occasion::Attacks(_)));
}

/// This comes just after a card has been finished and has entered play.
pub fn on_deploy(d: &mut Decision) {
    let s = stats(d);
    let Some(new) = s.table.in_play.last() else { return };
    let due = due(s, |it, occasion| {
        let scene = Scene::new(s, it.controller, Some(it));
        it.controller == new.controller
            && matches!(occasion, Occasion::Deployed(who) if scene.covers(who, new) == Some(true))
    });
    fire(d, due);
}

/// This comes just before the unit leaves, while it still has what others give it.
pub fn on_discard(d: &mut Decision, unit: &UnitId) {
    fire_for_all(d, |it, occasion| {
        it.id == *unit
            && it.fights_in().is_some_and(|arena| *occasion == Occasion::Discarded(arena))
    });
}

/// The card's text for Upkeep or Bounty, if it has just one and that is read.
pub fn cite_labelled(
    d: &Decision,
    card: &CardId,
    unit: Option<&InPlay>,
    label: KeywordName,
) -> Option<Citation> {
    let s = stats(d);
    let own = s.own_abilities(card).into_iter().find(|it| label_of(it) == Some(label))?;
    let keywords = unit.map_or(s.cards.facts(card)?.keywords.clone(), |it| s.keywords(it));
    (keywords.iter().filter(|it| it.name == label).count() == 1).then_some(own.citation)
}

/// The text of a trigger that a sender declares, where only one can be meant.
pub fn cite_declared(
    d: &Decision,
    card: &CardId,
    unit: Option<&UnitId>,
    name: Option<&str>,
) -> Option<Citation> {
    let s = stats(d);
    let holder = unit.and_then(|id| s.table.get(id));
    let mut all = holder.map_or_else(|| s.own_abilities(card), |it| s.abilities(it));
    all.retain(|it| it.triggered().is_some());
    let is_named = |it: &&Held| {
        let own = label_of(it).map_or_else(|| it.name(), |label| label.to_string());
        name.is_some_and(|name| name_key(name) == name_key(&own))
    };
    let is_all_known = holder.is_some_and(|it| !s.may_have_more(it));
    let only = all.first().filter(|_| all.len() == 1 && is_all_known);
    all.iter().find(is_named).or(only).map(|it| it.citation.clone())
}

fn label_of(held: &Held) -> Option<KeywordName> {
    match held.triggered()?.occasion {
        Occasion::Upkeep => Some(KeywordName::Upkeep),
        Occasion::Bounty => Some(KeywordName::Bounty),
        _ => None,
    }
}
