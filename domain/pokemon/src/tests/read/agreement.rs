//! Prompting and checking agree: what the prompts led to is legal when it is stated at once.

use matchbook_testkit::sample;

use super::bots::{Watched, demo_games};
use super::*;

/// States each play of the game at once, and gives how many had effects to state.
pub fn check(game: &Watched) -> usize {
    let mut stated = 0;
    for (at, (before, action, _)) in game.steps.iter().enumerate() {
        let plays = ["play_trainer", "use_ability", "use_stadium", "attack"];
        if !plays.iter().any(|it| action["type"] == *it) || action["confusion_flip"] == "tails" {
            continue;
        }
        let answers = game.steps[at + 1..].iter().take_while(|step| step.1["type"] == "answer");
        let events = [&game.steps[at]].into_iter().chain(answers).flat_map(|step| &step.2);
        let is_over =
            |it: &EventView| matches!(&*it.kind, "triggered" | "knocked_out" | "turn_ended");
        let events: Vec<_> = events.take_while(|it| !is_over(it)).collect();
        // What follows the attack's own damage cannot be told from it, where the text is unread.
        if action.get("damage").or(action.get("base_damage")).is_some_and(|it| !it.is_null()) {
            continue;
        }
        let effects: Vec<_> = events.iter().filter_map(|it| effect(it)).collect();
        let is_read = before.sight::<Pokemon>().is_some_and(|sight| {
            let heading = serde_json::from_str(events[0].data.get()).unwrap();
            crate::text::is_read(&crate::text::Board::of(&sight).unwrap(), &heading)
        });
        if effects.is_empty() || !is_read {
            continue;
        }
        let mut whole = action.clone();
        whole["effects"] = effects.into();
        if let Err(refusal) = game.send(&**before, &whole) {
            let story: Vec<_> = events.iter().map(|it| it.text.as_str()).collect();
            panic!(
                "stated at once, a play is refused: {}\n{whole}\n{}",
                refusal.message,
                story.join(" ")
            );
        }
        stated += 1;
    }
    stated
}

/// The effect that states this event. A choice has none, and nor has an effect that lasts.
fn effect(event: &EventView) -> Option<Value> {
    let mut data: Value = serde_json::from_str(event.data.get()).unwrap();
    let fields = data.as_object_mut().unwrap();
    let kind = match &*event.kind {
        "flipped" if fields.get("condition").is_none_or(Value::is_null) => {
            return Some(act!(fields["seat"], flip, results: [fields["result"]]));
        }
        "benched" => {
            let (from, card) = (&fields["from"], &fields["card"]);
            return Some(act!(fields["seat"], move, from: from, to: "bench", cards: [card]));
        }
        "moved" => {
            fields.insert("shown".to_owned(), true.into());
            "move"
        }
        "drew" => "draw",
        "evolved" => "evolve",
        "devolved" => "devolve",
        "exchanged" => "exchange",
        "shuffled" => "shuffle",
        "revealed" => "reveal",
        "damaged" => "damage",
        "counters_put" => "counters",
        "healed" => "heal",
        "condition_given" => "condition",
        "recovered" => "recover",
        "switched" => "switch",
        "returned" => "return",
        _ => return None,
    };
    fields.retain(|field, _| !["reason", "weakness", "resistance", "sum"].contains(&&**field));
    fields.insert("type".to_owned(), kind.into());
    Some(data)
}

#[test]
fn a_prompted_play_of_a_demo_card_is_legal_when_stated_at_once() {
    for game in demo_games("read", sample(2, 50)) {
        assert!(check(&game) > 0);
    }
}
