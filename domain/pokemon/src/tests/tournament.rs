//! What the Tournament Handbook adds to the game.

use matchbook_core::{Game as _, Opening, PerSeat, Ruleset, Setup};
use uuid::Uuid;

use super::*;
use crate::{Edition, Options};

/// A best of three in a cut, in which seat 1 is the higher seed.
pub(super) fn in_the_cut(rules: &'static Rules<Pokemon>) -> Game {
    let opening = Opening {
        seats: 2,
        best_of: 3,
        options: Value::Null,
        higher_seed: Some(Seat(1)),
        binding: None,
    };
    Game::open_with(rules, &opening, rules.demo_catalogue())
}

/// Both players' last Pokémon fall to Poison together.
fn tied(rules: &'static Rules<Pokemon>, options: Value) -> Game {
    let poisoned = json!({"cards": ["Cindrel"], "damage": 40, "conditions": ["poisoned"]});
    let mut game = facing_under(rules, options, poisoned.clone(), poisoned);
    game.restate(json!({"seat": 0, "bench": []}));
    game.restate(json!({"seat": 1, "bench": []}));
    game.play(act!(0, pass));
    game
}

#[test]
fn the_tiebreaker_game_has_six_prizes_in_standard_only() {
    let by_lead = "6 Prizes each, which the first lead in Prizes wins.";
    for (rules, options, ending) in [
        (&STANDARD, Value::Null, by_lead),
        (&STANDARD, json!({"knock_out": "at_hp"}), by_lead),
        (&STANDARD, json!({"tiebreak": "sudden_death"}), "1 Prize each."),
        (&DP, Value::Null, "1 Prize each."),
    ] {
        let text = tied(rules, options).events(Viewer::Judge).pop().unwrap().text;
        assert!(text.ends_with(ending), "{text}");
    }
    assert_eq!(STANDARD.view().options["tiebreak"], "prize_lead");
}

#[test]
fn in_standard_a_third_pile_is_a_shuffle() {
    let mut first_game = open(&STANDARD);
    for game in [&mut first_game, &mut tied(&STANDARD, Value::Null)] {
        game.play(json!([
            act!(0, toss, call: "heads", result: "heads", first: 0),
            act!(0, shuffle)
        ]));
        game.irregular(
            json!([act!(1, cut, piles: 2), act!(0, recut, piles: 2)]),
            "pokemon.setup.recut",
        );
        for cut in [act!(1, cut, piles: 3), act!(1, cut, piles: 1, shuffled: true)] {
            let mut game = game.clone();
            game.play(cut);
            let offer = json!(game.prompt().offers("recut").next());
            assert!(offer.to_string().contains(r#""max":2"#), "{offer}");
            game.irregular(act!(0, recut, piles: 3), "pokemon.setup.recut");
            game.play(json!([act!(0, recut, piles: 2), act!(0, draw_hand)]));
        }
    }
}

#[test]
fn the_higher_seed_chooses_who_starts_game_1_of_a_cut() {
    let mut game = in_the_cut(&STANDARD);
    assert_eq!((game.asks("choose_first"), game.asks("toss")), (vec![1], vec![]));
    game.irregular(act!(0, choose_first, first: 0), "pokemon.setup.first_player");
    game.play(json!([act!(1, choose_first, first: 0), deal(0)]));
    assert_eq!(game.shown()["first"], 0);

    game.play(act!(0, concede));
    assert_eq!(game.asks("choose_first"), [0]);
    in_the_cut(&DP).play(act!(1, choose_first, first: 1));
}

#[test]
fn a_toss_is_still_accepted_in_a_cut() {
    let mut game = in_the_cut(&STANDARD);
    game.play(json!([
        act!(0, toss, call: "heads", result: "heads"),
        act!(0, choose_first, first: 0)
    ]));
    assert_eq!(game.shown()["first"], 0);
    set_up(&mut in_the_cut(&DP), true);
}

#[test]
fn a_game_beyond_the_series_is_a_tiebreaker_game() {
    let mut game = in_the_cut(&STANDARD);
    game.play(json!([act!(0, concede), act!(1, concede)]));
    let earlier = STANDARD.replay(Uuid::nil(), Viewer::Judge, &game.log).unwrap().summary().games;
    let table = |best_of| {
        let setup = Setup {
            edition: Edition::Standard,
            version: STANDARD.view().version,
            series_version: 2,
            options: Options::default(),
            seats: 2,
            best_of,
            higher_seed: Some(Seat(1)),
        };
        let table = Pokemon::new_table(&setup, &PerSeat::new(2, |_| None), &earlier);
        (table.tiebreak, table.by_lead, table.prize_count, table.chooser)
    };
    assert_eq!(table(3), (false, false, 6, Some(Seat(1))));
    assert_eq!(table(2), (true, true, 6, None));
}
