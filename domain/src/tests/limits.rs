//! No role can use up what another needs.

use matchbook_core::{Mending, Opening, Seat, Viewer};
use matchbook_pokemon::{DP, Pokemon};
use matchbook_testkit::sender_as;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::run::Run;

const SEAT: Viewer = Viewer::Seat(Seat(0));

/// Seat 0's turn, with a Trainer played whose text may do anything.
fn in_play() -> Run {
    let opening =
        Opening { seats: 2, best_of: 1, options: Value::Null, higher_seed: None, binding: None };
    let mut run = Run::open(&DP, &opening);
    let side =
        |seat| json!({"seat": seat, "hand": 5, "prizes": 6, "active": {"cards": ["Cindrel"]}});
    let resync = json!({"type": "resync", "turn": 5, "current": 0, "sides": [side(0), side(1)]});
    run.play(Viewer::Scorer, &resync).unwrap();
    run.play(SEAT, &json!({"type": "play_trainer", "seat": 0, "card": "Lucky Coin"})).unwrap();
    run
}

fn effects(effects: Value) -> Value {
    json!({"type": "effects", "seat": 0, "effects": effects})
}

fn staff_go_on(mut run: Run) {
    let energy = json!({"type": "attach_energy", "seat": 0, "card": "Water Energy"});
    run.play(Viewer::Scorer, &energy).unwrap();
    run.play(Viewer::Scorer, &json!({"type": "report_result", "winner": 1})).unwrap();
}

#[test]
fn a_seat_cannot_fill_its_match() {
    let mut run = in_play();
    run.live.retain(|state| state.viewer() == SEAT);
    let flips = json!({"type": "flip", "seat": 0, "results": vec!["heads"; 50]});
    let flips = effects(json!(vec![flips; 40]));
    let refusal = (0..100).find_map(|_| run.play(SEAT, &flips).err()).unwrap();
    assert_eq!(refusal.code, "match.length", "{refusal}");
    assert!((20_000..26_000).contains(&run.seq()), "{}", run.seq());
    // The seat can still call a judge, who is not held up either.
    run.mend(SEAT, &Mending::Dispute { from: 1, to: 1 });
    run.live = vec![run.log().at(Viewer::Scorer, run.seq()).unwrap()];
    staff_go_on(run);
}

#[test]
fn a_seat_cannot_use_up_the_cards() {
    let mut run = in_play();
    let show = |round: usize| {
        let cards: Vec<_> = (0..30).map(|n| format!("Made Up {round}-{n}")).collect();
        effects(json!([
            {"type": "move", "seat": 0, "from": "deck", "to": "hand", "cards": cards, "shown": true},
            {"type": "move", "seat": 0, "from": "hand", "to": "deck", "count": 34},
            {"type": "draw", "seat": 0, "count": 4},
        ]))
    };
    let refusal = (0..100).find_map(|round| run.play(SEAT, &show(round)).err()).unwrap();
    assert_eq!(refusal.code, "match.length", "{refusal}");
    // The share must not depend on whether the match was cached or replayed.
    run.live[3] = run.log().at(SEAT, run.seq()).unwrap();
    assert_eq!(run.play(SEAT, &show(100)).unwrap_err().code, "match.length");
    assert!(run.live[0].state().cards.len() <= 510);
    staff_go_on(run);
}

#[test]
fn a_seat_cannot_use_up_the_disputes() {
    let (mut run, dispute) = (in_play(), Mending::Dispute { from: 1, to: 1 });
    let opened = (0..30).take_while(|_| run.try_mend(SEAT, &dispute).is_ok()).count();
    assert_eq!(opened, 20);
    run.live.push(run.log().at(Viewer::Seat(Seat(1)), run.seq()).unwrap());
    for by in [Viewer::Seat(Seat(1)), Viewer::Scorer, Viewer::Judge] {
        run.mend(by, &dispute);
    }
}

#[test]
fn a_full_match_still_takes_a_result_from_staff() {
    let run = in_play();
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let full = run.live[1].as_if_at::<Pokemon>(100_000).unwrap();
    let scorer = &mut sender_as(Viewer::Scorer, false, &*run.catalogue, rng);
    let pass = full.decide(&[json!({"type": "pass", "seat": 0}).into()], scorer);
    assert_eq!(pass.err().unwrap().code, "match.length");
    full.decide(&[json!({"type": "report_result", "winner": 1}).into()], scorer).unwrap();

    let fuller = run.live[0].as_if_at::<Pokemon>(110_000).unwrap();
    let judge = &mut sender_as(Viewer::Judge, false, &*run.catalogue, rng);
    fuller.decide(&[json!({"type": "concede", "seat": 0}).into()], judge).unwrap();
}
