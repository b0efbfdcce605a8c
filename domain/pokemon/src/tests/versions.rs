//! A match keeps the rules that it was opened under.

use matchbook_core::{Correction, CorrectionKind, Log, Mending, Reader, Ruleset};
use matchbook_testkit::sender_as;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use uuid::Uuid;

use super::*;
use crate::Edition;

pub(super) static STANDARD_1: Rules<Pokemon> =
    Rules::new("pokemon-standard", "Version 1", 1, Edition::Standard);

fn toss(first: u8) -> Value {
    act!(0, toss, call: "heads", result: "heads", first: first)
}

fn three_pile_recut(seat: u8) -> [Value; 3] {
    [act!(seat, shuffle), act!(1 - seat, cut, piles: 4), act!(seat, recut, piles: 3)]
}

#[test]
fn a_version_1_match_plays_on_and_is_corrected_and_audited_as_before() {
    let mut new = open(&STANDARD);
    new.play(toss(0));
    new.irregular(json!(three_pile_recut(0)), "pokemon.setup.recut");

    let mut old = open(&STANDARD_1);
    let tossed = old.play(toss(0)).pop().unwrap().seq;
    old.play(json!(three_pile_recut(0)));

    let (stream, catalogue, mut events) = (Uuid::nil(), STANDARD.demo_catalogue(), old.log);
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let judge = &mut sender_as(Viewer::Judge, false, &*catalogue, &mut rng);
    let replayed = STANDARD.replay(stream, Viewer::Judge, &events).unwrap();
    let played = replayed.decide(&three_pile_recut(1).map(Into::into), judge).unwrap();
    events.extend(played.stored);

    // Replacing the toss decides both cuts again.
    let (kind, actions) = (CorrectionKind::Replace, vec![toss(1)]);
    let correction = Mending::Correction(Correction { kind, seq: Some(tossed), to: None, actions });
    let log = Log { ruleset: &STANDARD, stream, events: &events };
    let corrected = played.after.mend(log, &correction, None, judge).unwrap();
    assert_eq!(kinds(&corrected.events).iter().filter(|&&kind| kind == "recut").count(), 2);
    assert!(corrected.events.iter().all(|event| event.violations.is_empty()));
    assert_eq!(json!(corrected.after.state())["table"]["first"], 1);
    events.extend(corrected.stored);

    let log = Log { ruleset: &STANDARD, stream, events: &events };
    let audit = log.audit(&Reader::new(Viewer::Judge), &*catalogue).unwrap();
    assert_eq!(json!(audit)["violations"], json!([]));
}

#[test]
fn version_1_flips_a_coin_in_a_cut() {
    let game = tournament::in_the_cut(&STANDARD_1);
    game.irregular(act!(1, choose_first, first: 1), "pokemon.setup.toss");
}
