//! The bots declare only sensible effects, so these are arbitrary ones.

use std::collections::BTreeSet;

use matchbook_core::{Game, RefusalKind, Viewer};
use matchbook_testkit::Scenario;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::{DP, Pokemon};

#[test]
fn arbitrary_effects_and_resyncs_conserve_cards_for_every_viewer() {
    let mut seen = BTreeSet::new();
    for seed in 0..20 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let consequences = if seed % 2 == 0 { "stated" } else { "derived" };
        let mut game = Scenario::open(&DP, 2, json!({"consequences": consequences}));
        let side = |seat| {
            let active = json!({"cards": ["Cindrel", "Kilnox"], "energy": ["Fire Energy"]});
            json!({"seat": seat, "hand": 7, "active": active, "bench": [{"cards": ["Fluffin"]}]})
        };
        game.play(json!({"type": "resync", "turn": 3, "current": 0, "sides": [side(0), side(1)]}));
        for _ in 0..150 {
            let action = arbitrary(&mut rng);
            match game.send(Viewer::Judge, true, &action) {
                Ok(events) => seen.extend(events.into_iter().map(|event| event.kind)),
                Err(refusal) => assert_eq!(refusal.kind, RefusalKind::Impossible, "{action}"),
            }
            assert_eq!(Pokemon::census(game.table()), [60, 60], "seed {seed}: {action}");
        }
        let [public, judge] =
            [Viewer::Public, Viewer::Judge].map(|it| game.view(it)["table"].take());
        assert_eq!(without_known(public), without_known(judge), "seed {seed}");
    }
    for kind in ["moved", "benched", "devolved", "exchanged", "returned", "side_restated"] {
        assert!(seen.contains(kind), "{kind}");
    }
}

fn arbitrary(rng: &mut ChaCha8Rng) -> Value {
    let (seat, count) = (rng.random_range(0..2), rng.random_range(0..9));
    let zones = "deck deck_top hand prizes discard lost_zone attached bench stadium";
    let zones: Vec<_> = zones.split(' ').collect();
    let (from, to) = (zones.choose(rng), zones.choose(rng));
    let card = ["Cindrel", "Kilnox", "Fluffin", "Fire Energy", "Unheard Of"].choose(rng);
    let pokemon = ["active", "Fluffin", "cindrel#2"].choose(rng);
    let effects = [
        json!({"type": "move", "from": from, "to": to, "cards": [card]}),
        json!({"type": "move", "from": from, "to": to, "cards": [card], "count": count}),
        json!({"type": "move", "from": from, "to": to, "all": true}),
        json!({"type": "draw", "count": count, "cards": [card]}),
        json!({"type": "reveal", "zone": from, "cards": [card], "only_to": 0}),
        json!({"type": "evolve", "pokemon": pokemon, "card": card, "from": from}),
        json!({"type": "devolve", "pokemon": pokemon, "to": to}),
        json!({"type": "exchange", "pokemon": pokemon, "card": card, "from": from, "to": to}),
        json!({"type": "return", "pokemon": pokemon, "to": to, "attached_to": from}),
        json!({"type": "switch", "pokemon": pokemon}),
    ];
    if rng.random_ratio(1, 8) {
        let active = json!({"pokemon": pokemon, "tools": [card]});
        let side = json!({"seat": seat, "hand": count, "discard_cards": [card], "active": active});
        return json!({"type": "resync", "sides": [side]});
    }
    let mut effect = effects.choose(rng).unwrap().clone();
    effect["seat"] = json!(seat);
    json!({"type": "effects", "seat": 0, "effects": [effect]})
}

fn without_known(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(without_known).collect(),
        Value::Object(fields) => {
            let public = fields.into_iter().filter(|(name, _)| name != "known");
            public.map(|(name, value)| (name, without_known(value))).collect()
        }
        other => other,
    }
}
