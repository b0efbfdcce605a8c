//! An action as an onlooker would enter it: hidden cards are counted, and not named.

use matchbook_core::CardRef;

use crate::table::count;
use crate::{Action, Effect, Event};

pub(crate) fn as_seen(mut action: Action, events: &[Event]) -> Vec<Action> {
    match &mut action {
        Action::Reveal { .. } => return events.iter().filter_map(turning_up).collect(),
        Action::DrawHand { cards, .. }
        | Action::BonusDraw { cards, .. }
        | Action::TakePrizes { cards, .. } => cards.clear(),
        Action::Draw { card, .. } => *card = None,
        Action::Place { active, bench, benched, .. } => {
            *benched = benched.or(u8::try_from(bench.len()).ok());
            (*active, *bench) = (None, Vec::new());
        }
        Action::Answer(answer) => match events.first() {
            Some(Event::Revealed { cards, .. }) if cards.is_empty() => answer.cards.clear(),
            Some(Event::Moved(moved)) if !moved.cards.is_empty() => {}
            Some(Event::Moved(_) | Event::Drew { .. }) => {
                only_count(&mut answer.count, &mut answer.cards)
            }
            _ => {}
        },
        Action::Attack(strike) => strike.effects.iter_mut().for_each(hide),
        Action::Bench { effects, .. }
        | Action::AttachEnergy { effects, .. }
        | Action::AttachTool { effects, .. }
        | Action::Evolve { effects, .. }
        | Action::PlayTrainer { effects, .. }
        | Action::UseStadium { effects, .. }
        | Action::UseAbility { effects, .. }
        | Action::Use { effects, .. }
        | Action::Checkup { effects, .. }
        | Action::Effects { effects, .. } => effects.iter_mut().for_each(hide),
        _ => {}
    }
    vec![action]
}

/// The sender may have left out cards that they had named face down.
fn turning_up(event: &Event) -> Option<Action> {
    let Event::TurnedUp { seat, pokemon } = event else { return None };
    let mut cards = pokemon.iter().map(|it| CardRef::from(&it.card));
    Some(Action::Reveal { seat: Some(*seat), active: cards.next(), bench: cards.collect() })
}

fn hide(effect: &mut Effect) {
    match effect {
        Effect::Draw { count, cards, .. } => only_count(count, cards),
        Effect::Move { from, to, count, cards, shown: false, .. }
            if from.is_hidden() && to.is_hidden() =>
        {
            only_count(count, cards);
        }
        Effect::Reveal { cards, only_to: Some(_), .. } => cards.clear(),
        _ => {}
    }
}

fn only_count(total: &mut Option<u16>, cards: &mut Vec<CardRef>) {
    *total = total.or((!cards.is_empty()).then(|| count(cards.len())));
    cards.clear();
}
