//! Card text under the option `read`. Under `declared` no card has a text here, so all of this
//! leaves an action as it was sent.

mod plays;
mod resolution;
mod triggers;

use matchbook_core::{Basis, CardId, Rule, Verdict};

pub(super) use plays::{ability, played_card};
pub(super) use resolution::{Told, resolve_unasked, run};
pub(super) use triggers::{
    cite_declared, cite_labelled, fire_for_all, on_attack, on_deploy, on_discard,
};

use super::{Decision, stats, weaken};
use crate::text::{Aspect, listed};
use crate::{Effect, UnitId, rules};

/// Whether an unread card in play might alter this. If so, the events from here on are unchecked.
pub(super) fn doubts(d: &mut Decision, aspect: Aspect) -> bool {
    let is_in_doubt = stats(d).is_in_doubt(aspect);
    if is_in_doubt {
        weaken(d, Basis::Unchecked);
    }
    is_in_doubt
}

/// Whether a player who seems unable to pay may owe less, or have more.
pub(super) fn doubts_shortfall(d: &mut Decision) -> bool {
    doubts(d, Aspect::Costs) || doubts(d, Aspect::Means)
}

fn breach(d: &mut Decision, rule: Rule, fault: &str, card: &CardId, printed: &str) -> Verdict {
    let name = d.cards().name(card);
    let says = match printed {
        "" => format!("{name} has no text."),
        _ => format!("{name} says: \"{printed:.600}\""),
    };
    d.irregular(rule, format!("{fault} {says}"))
}

fn whole_text(d: &Decision, card: &CardId) -> String {
    listed(stats(d).texts(card).iter().map(|text| &text.printed), " | ")
}

/// The effects that are declared for a card's static text or trigger, less those that its read text
/// already brings about.
pub(super) fn not_computed(
    d: &mut Decision,
    card: &CardId,
    unit: Option<&UnitId>,
    effects: &[Effect],
) -> Verdict<Vec<Effect>> {
    let s = stats(d);
    let rest: Vec<_> = effects.iter().filter(|it| !s.accounts_for(card, it)).cloned().collect();
    let holder = unit.and_then(|id| s.table.get(id));
    let is_all_known = match holder {
        Some(holder) => !s.may_have_more(holder),
        // A unit that has left may have had abilities that others gave it.
        None => s.is_played(card) && s.is_read_whole(card),
    };
    let mut abilities =
        s.printed_on(card).into_iter().chain(holder.into_iter().flat_map(|it| s.abilities(it)));
    let does_something = |it: &Effect| !matches!(it, Effect::EndModifiers { .. });
    if is_all_known
        && abilities.all(|it| it.triggered().is_none())
        && rest.iter().any(does_something)
    {
        let printed = whole_text(d, card);
        breach(d, rules::TEXT_EFFECT, "No static text or trigger does this.", card, &printed)?;
    }
    Ok(rest)
}
