//! An action as an onlooker would enter it: hidden cards are counted, and not named.

use matchbook_core::CardRef;

use crate::action::{AbilityUse, Deployment, Placement};
use crate::stats::count;
use crate::{Action, Effect, Event};

pub(crate) fn as_seen(mut action: Action, events: &[Event]) -> Vec<Action> {
    match &mut action {
        Action::DrawHand { cards: drawn, .. } | Action::Exchange { drawn, .. } => drawn.clear(),
        Action::Place(Placement { drawn: card, .. })
        | Action::PlaceUnfinished { drawn: card, .. }
        | Action::Draw { card, .. }
        | Action::Build { card, .. } => *card = None,
        Action::Resolve { effects, drawn, cards, .. } => {
            let is_unseen =
                |it: &Event| matches!(it, Event::CardsMoved { cards, .. } if cards.is_empty());
            if events.iter().any(is_unseen) {
                cards.clear();
            }
            drawn.clear();
            effects.iter_mut().for_each(hide);
        }
        Action::StaticAbility { effects, .. } => effects.iter_mut().for_each(hide),
        Action::Deploy(Deployment { effects, .. })
        | Action::PlayBattle { effects, .. }
        | Action::UseAbility(AbilityUse { effects, .. })
        | Action::Trigger { effects, .. } => effects.iter_mut().flatten().for_each(hide),
        _ => {}
    }
    vec![action]
}

fn hide(effect: &mut Effect) {
    match effect {
        Effect::Draw { count, cards, .. } => only_count(count, cards),
        Effect::Move { from, to, count, cards, shown: false, .. }
            if from.is_hidden() && to.is_hidden() =>
        {
            only_count(count, cards);
        }
        Effect::PutFaceDown { card, .. } => *card = None,
        Effect::SecretNumbers { numbers, .. } => numbers.clear(),
        _ => {}
    }
}

fn only_count(total: &mut Option<u16>, cards: &mut Vec<CardRef>) {
    *total = total.or((!cards.is_empty()).then(|| count(cards.len())));
    cards.clear();
}
