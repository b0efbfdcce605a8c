use super::*;

fn with(card: &str, effects: Value) -> Value {
    json!({"type": "play_trainer", "seat": 0, "card": card, "effects": effects})
}

fn facing(hands: [u8; 3], options: Value) -> Game {
    let mut game = battling(hands, options);
    game.play(json!([send_out(0, "Bilgerat"), send_out(1, "Gullet")]));
    game
}

#[test]
fn sentence_23_a_trainer_card_can_turn_a_round() {
    let mut game = facing([1, 0, 0], json!({}));
    game.play(json!([pass(0), throw(0, &[1, 0]), throw(1, &[1, 1])]));
    let cry = with("Rallying Cry", json!([{"type": "extra_balls", "side": WON, "count": 2}]));
    let events = game.play(cry);
    assert_eq!(kinds(&events), ["trainer_played", "throw_changed", "round_won", "fainted"]);
    assert_eq!((events[1].basis, events[2].basis), (Basis::Declared, Basis::Checked));
    assert_eq!(game.fainted(1), ["Gullet"]);
}

#[test]
fn sentence_24_a_card_is_special_or_for_battle() {
    let game = placed_with([0; 3], [1, 0, 0], json!({}));
    game.irregular(play(0, "Second Wind"), "ss_anne.trainer.timing");
    game.irregular(play(0, "Master Ball"), "ss_anne.cards.components");
    facing([1, 0, 0], json!({})).irregular(play(0, "Stowaway"), "ss_anne.trainer.timing");
}

#[test]
fn sentence_25_a_special_card_acts_in_its_holders_turn() {
    let mut game = placed_with([0; 3], [3, 1, 1], json!({}));
    game.irregular(play(1, "Stowaway"), "ss_anne.trainer.timing");
    game.play(play(0, "Stowaway"));
    game.play(json!({"type": "draw_minis", "seat": 0, "cards": ["Anchorn"]}));
    assert_eq!(game.board()["sides"][0]["team"][2], json!({"card": "Anchorn", "fainted": false}));
    game.play(json!([
        roll(0, 1, 1),
        with("Fair Wind", json!([{"type": "extra_spaces", "count": 2}]))
    ]));
    game.play(json!([step(0, 4), play(0, "Purser's Key"), draw(0, &[])]));
    game.irregular(play(2, "Stowaway"), "ss_anne.trainer.timing");
    assert_eq!(kinds(&game.play(play(1, "Fair Wind"))), ["turn_started", "trainer_played"]);
}

#[test]
fn sentence_26_a_battle_card_revives_even_the_last_pokemon() {
    let mut game = facing([1, 0, 0], json!({}));
    game.rounds(&[LOST, LOST]);
    assert_eq!(game.prompt().text, "Seat 0 may play a battle card, or else loses the battle.");
    assert_eq!(kinds(&game.clone().play(pass(0)))[1..3], ["battle_ended", "sent_to_start"]);
    game.impossible(play(0, "Smelling Salts"), "ss_anne.effect");
    game.play(
        json!({"type": "play_trainer", "seat": 0, "card": "Smelling Salts", "pokemon": "Gullet"}),
    );
    assert_eq!((game.fainted(0), game.offers()), (vec!["Bilgerat"], vec!["send_out".into()]));
}

#[test]
fn sentence_27_eight_are_held_at_most_and_each_is_used_once() {
    let mut game = placed_with([0; 3], [7, 0, 0], json!({}));
    game.play(go(0, 3));
    game.play(draw(0, &[]));
    assert_eq!(game.irregular(roll(1, 1, 1), "ss_anne.trainer.limit").offers()[0], "move");
    game.irregular(json!({"type": "discard", "seat": 0, "count": 2}), "ss_anne.trainer.limit");
    game.play(json!({"type": "discard", "seat": 0}));
    assert_eq!(game.hand(0), 8);

    game.impossible(play(1, "Fair Wind"), "ss_anne.trainer.hand");
    game.play(go(1, 3));
    game.play(json!([draw(1, &["Fair Wind", "Sick Bay"]), play(1, "Fair Wind")]));
    game.irregular(play(1, "Fair Wind"), "ss_anne.trainer.hand");
}

#[test]
fn declining_is_a_recorded_pass_and_a_card_can_be_answered() {
    let mut game = facing([1, 2, 5], json!({}));
    game.irregular(pass(1), "ss_anne.battle.pass");
    game.irregular(play(2, "Rallying Cry"), "ss_anne.trainer.timing");
    game.irregular(send_out(0, "Gullet"), "ss_anne.battle.switch");
    let skipped = game.irregular(throw(0, &[1, 1]), "ss_anne.battle.pass");
    assert_eq!(skipped.prompt().text, "Seat 1 throws battle dice.");
    assert_eq!(data(&game.play(pass(0))[0])["on"], "battle_card");
    game.play(play(1, "Rallying Cry"));
    assert_eq!(game.prompt().choices[0].seat, Some(Seat(0)));
}

#[test]
fn options_narrow_the_windows_and_stop_a_draw_at_eight() {
    let throws = json!([throw(0, &[1, 1]), throw(1, &[0, 0])]);
    let mut after = facing([1, 0, 0], json!({"battle_cards": "after_throws"}));
    assert_eq!(kinds(&after.play(throws.clone())), ["thrown", "thrown"]);
    let mut before = facing([1, 0, 0], json!({"battle_cards": "before_throws"}));
    before.play(pass(0));
    assert!(kinds(&before.play(throws)).contains(&"round_won"));

    let mut game = placed_with([0; 3], [7, 8, 0], json!({"full_hand": "stop_drawing"}));
    game.play(go(0, 3));
    game.play(draw(0, &[]));
    assert_eq!(kinds(&game.play(go(1, 3))).last(), Some(&"draw_lapsed"));
    assert_eq!([game.hand(0), game.hand(1)], [8, 8]);
}

#[test]
fn a_hand_is_secret_and_is_judged_on_what_the_sender_knows() {
    let mut game = dealt(json!({}));
    game.play(go(0, 3));
    game.play(draw(0, &["Second Wind", "Second Wind"]));
    let known = |viewer| game.view(viewer)["table"]["sides"][0]["hand"]["known"].take();
    assert_eq!(known(Viewer::Seat(Seat(0))), json!(["Second Wind", "Second Wind"]));
    assert_eq!([known(Viewer::Seat(Seat(1))), known(Viewer::Scorer)], [json!([]), json!([])]);
    assert!(!json!(game.events(Viewer::Public)[1..]).to_string().contains("Second Wind"));
    game.clone().send(Viewer::Scorer, false, &play(0, "Fair Wind")).unwrap();

    game.play(go(1, 3));
    let two_more = draw(1, &["Second Wind", "Second Wind"]);
    game.irregular(two_more.clone(), "ss_anne.cards.components");
    game.send(Viewer::Seat(Seat(1)), false, &two_more).unwrap();
}

#[test]
fn an_empty_deck_is_reshuffled_and_with_no_discards_gives_nothing() {
    let mut set = json!(crate::components::ComponentSet::demo());
    set["trainers"] = json!([{"name": "Map", "copies": 2, "kind": "special", "text": "Look."}]);
    let mut game = dealt(json!({"components": set}));
    game.play(go(0, 3));
    game.play(draw(0, &[]));
    assert_eq!(kinds(&game.play(go(1, 3))).last(), Some(&"draw_lapsed"));
    game.play(json!([roll(2, 1, 1), step(2, 1), play(0, "Map"), roll(0, 6, 1), step(0, 7)]));
    game.impossible(draw(0, &["Map", "Map"]), "ss_anne.cards.draw");
    assert_eq!(kinds(&game.play(draw(0, &["Map"]))), ["reshuffled", "trainers_drawn"]);
}

#[test]
fn every_declared_effect_applies_and_conserves_cards() {
    let mut game = drawn("Boiler Room", [0, 0]);
    game.play(json!({"type": "resync", "sides": [{"seat": 0, "hand": 6}]}));
    game.play(json!([{"type": "name_roller", "seat": 0, "roller": 1}, send_out(0, "Gullet")]));
    game.play(json!([pass(0), throw(0, &[0, 0]), throw(1, &[3, 2])]));
    let census = game.table().census();
    game.play(with(
        "Rallying Cry",
        json!([
            {"type": "faint_wild"},
            {"type": "rethrow", "side": WON},
            {"type": "extra_dice", "side": WON, "count": 1},
            {"type": "faint", "seat": 1, "pokemon": "Gullet"},
            {"type": "revive", "seat": 1, "pokemon": "Gullet"},
            {"type": "return_mini", "seat": 2, "pokemon": "Gullet"},
            {"type": "return_trainers", "seat": 0, "count": 1},
            {"type": "discard_trainers", "seat": 0, "count": 1},
            {"type": "give_trainers", "seat": 0, "to": 2, "count": 3},
            {"type": "place_pawn", "seat": 2, "space": 9},
        ]),
    ));
    assert_eq!(game.table().census(), census);
    assert_eq!((game.hand(0), game.hand(2), game.space(2)), (0, 3, 9));
    assert_eq!(game.board()["battle"]["defender"]["pokemon"], "Foghorse");
    game.irregular(throw(0, &[1, 1]), "ss_anne.battle.dice");
    assert_eq!(game.play(throw(0, &[1, 1, 3]))[0].basis, Basis::Unchecked);
}
