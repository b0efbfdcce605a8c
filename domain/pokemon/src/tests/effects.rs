use matchbook_core::Basis;

use super::*;

fn table() -> Game {
    facing(with("Kilnox", &[FIRE], 30), with("Drizzlet", &[WATER], 0))
}

fn modify(seat: u8, modifier: Value, lasts: &str) -> Value {
    act!(seat, modify, modifier: modifier, lasts: lasts)
}

#[test]
fn the_play_is_checked_and_its_text_is_declared() {
    let mut game = table();
    let events =
        game.play(act!(0, play_trainer, card: "Camp Cook", effects: [act!(0, draw, count: 2)]));
    let bases: Vec<_> = events.iter().map(|event| (event.kind.as_str(), event.basis)).collect();
    assert_eq!(bases, [("trainer_played", Basis::Checked), ("drew", Basis::Declared)]);
    assert_eq!(game.count(0, "hand"), 8);
}

#[test]
fn an_effect_needs_a_source_that_can_act() {
    let mut game = at_turn(&DP, 3);
    let draw = [act!(0, draw)];
    game.irregular(act!(0, effects, source: "Field Kit", effects: draw), "pokemon.effect.window");
    game.play(json!([act!(0, play_trainer, card: "Field Kit"), act!(0, effects, effects: draw)]));
    game.play(act!(0, effects, source: "Fluffin", effects: draw));
    game.next_turn(0);
    game.irregular(act!(0, effects, source: "Field Kit", effects: draw), "pokemon.effect.window");
}

#[test]
fn a_search_is_secret_unless_the_card_is_shown() {
    for (shown, known) in [(true, json!(["demo-3"])), (false, json!([]))] {
        let mut game = table();
        game.item(json!([
            act!(0, move, from: "deck", to: "hand", cards: ["Pyrelord"], shown: shown),
            act!(0, shuffle),
        ]));
        assert_eq!(game.view(Viewer::Seat(Seat(1)))["table"]["sides"][0]["hand"]["known"], known);
    }
}

#[test]
fn no_card_comes_from_nowhere() {
    let game = table();
    let item = |effect: Value| act!(0, play_trainer, card: "Field Kit", effects: [effect]);
    let moved = act!(1, move, from: "hand", to: "discard", count: 8);
    game.impossible(item(moved), "pokemon.card.count");
    let unnamed = act!(0, move, from: "deck", to: "bench", count: 1);
    game.impossible(item(unnamed), "pokemon.card.unnamed");
    let absent = act!(1, move, from: "attached", to: "discard", cards: [FIRE]);
    game.impossible(item(absent), "pokemon.card.not_there");
    game.impossible(item(act!(1, devolve)), "pokemon.effect.invalid");
}

#[test]
fn energy_and_switches_by_card_text_use_up_no_limit() {
    let mut game = table();
    game.item(json!([
        act!(0, move, from: "deck", to: "attached", to_pokemon: "Fluffin", cards: [FIRE]),
        act!(0, switch, pokemon: "Fluffin"),
    ]));
    game.play(json!([act!(0, attach_energy, card: FIRE), act!(0, retreat, to: "Kilnox")]));
    assert_eq!(game.side(0)["bench"][0]["energy"], json!(["demo-33"]));
}

#[test]
fn damage_is_healed_moved_and_put() {
    let mut game = table();
    game.item(json!([
        act!(0, move_counters, count: 2, to_seat: 1, to_pokemon: "active"),
        act!(0, heal, amount: 50),
        act!(1, counters, pokemon: "Fluffin", count: 6),
    ]));
    assert_eq!([game.active(0)["damage"].take(), game.active(1)["damage"].take()], [0, 20]);
    assert_eq!((game.side(1)["bench"].take(), game.asks("take_prizes")), (json!([]), vec![0]));
}

#[test]
fn a_pokemon_evolves_devolves_and_leaves_play_by_card_text() {
    let mut game = at_turn(&STANDARD, 1);
    game.item(json!([act!(0, evolve, card: "Pyrelord")]));
    assert_eq!(game.active(0)["name"], "Pyrelord");
    game.item(json!([act!(0, devolve), act!(0, return, pokemon: "Fluffin", to: "hand")]));
    assert_eq!(game.active(0)["name"], "Cindrel");
    assert_eq!(game.side(0)["hand"]["known"], json!(["demo-3", "demo-5"]));
    assert_eq!(game.side(1)["prizes_owed"], 0);
}

#[test]
fn a_modifier_lifts_a_limit_by_one_for_one_turn() {
    let mut game = table();
    let attach = act!(0, attach_energy, card: FIRE);
    game.item(json!([modify(0, json!("extra_energy"), "this_turn")]));
    game.play(json!([attach, attach]));
    game.irregular(attach.clone(), "pokemon.energy.once_per_turn");
    game.next_turn(0);
    game.next_turn(1);
    game.irregular(json!([attach, attach]), "pokemon.energy.once_per_turn");
}

#[test]
fn a_card_can_lift_the_limit_that_would_stop_it() {
    let mut game = at_turn(&STANDARD, 1);
    let effects = [modify(0, json!("first_turn_trainer"), "this_turn")];
    game.play(act!(0, play_trainer, card: "Camp Cook", effects: effects));
    assert_eq!(game.side(0)["supporter_played"], true);
}

#[test]
fn a_ban_holds_through_the_next_turn() {
    let mut game = table();
    let bans = [json!("cannot_attack"), json!("cannot_retreat"), json!({"cannot_play": "item"})];
    game.item(bans.into_iter().map(|ban| modify(1, ban, "next_turn")).collect());
    game.next_turn(0);
    let banned = [
        act!(1, attack, name: "Splash"),
        act!(1, retreat, to: "Fluffin"),
        act!(1, play_trainer, card: "Field Kit"),
    ];
    for action in banned.clone() {
        game.irregular(action, "pokemon.effect.forbids");
    }
    game.next_turn(1);
    game.next_turn(0);
    for action in banned {
        game.clone().play(action);
    }
}

#[test]
fn damage_dealt_counts_before_weakness_and_damage_taken_after() {
    let mut game = facing(with("Kilnox", &[FIRE], 0), bare("Bramblet"));
    game.item(json!([
        modify(0, json!({"damage_dealt": 10}), "this_turn"),
        modify(1, json!({"damage_taken": -30}), "this_turn"),
    ]));
    game.play(act!(0, attack, name: "Ember Toss"));
    assert_eq!(game.active(1)["damage"], 50);
}

#[test]
fn a_pokemon_falls_when_the_tool_that_kept_it_standing_goes() {
    let mut game = table();
    let more_hp = act!(0, modify, pokemon: "active", modifier: {"hp": 20}, lasts: "in_play");
    game.play(act!(0, attach_tool, card: "Padded Vest", effects: [more_hp]));
    game.item(json!([act!(0, counters, count: 5)]));
    assert_eq!(game.active(0)["hp_left"], 20);
    game.item(json!([act!(0, move, from: "attached", to: "discard", cards: ["Padded Vest"])]));
    assert_eq!((game.active(0), game.asks("take_prizes")), (Value::Null, vec![1]));
}

#[test]
fn a_stadium_changes_the_bench_while_it_stays() {
    let mut game = table();
    let effects = [modify(0, json!({"bench_size": 1}), "in_play")];
    game.play(act!(0, play_trainer, card: "Old Quarry", effects: effects));
    game.irregular(act!(0, bench, card: "Ashwing"), "pokemon.bench.full");
    game.item(json!([act!(0, move, from: "stadium", to: "discard")]));
    game.play(act!(0, bench, card: "Ashwing"));
}

#[test]
fn card_text_ends_a_turn_or_gives_another() {
    let mut game = table();
    game.item(json!([modify(0, json!("extra_turn"), "this_turn"), {"type": "end_turn"}]));
    game.irregular(act!(1, draw), "pokemon.turn.order");
    game.play(act!(0, draw));
    game.next_turn(0);
    assert_eq!((game.shown()["turn"].take(), game.shown()["current"].take()), (json!(5), json!(1)));
}

#[test]
fn card_text_knocks_out_and_changes_the_prizes() {
    let mut game = table();
    game.item(json!([act!(1, knock_out), act!(0, prizes, change: 1)]));
    game.play(act!(0, take_prizes));
    assert_eq!(game.count(0, "prizes"), 4);
}

#[test]
fn a_look_at_a_hand_shows_it_to_that_player_alone() {
    let mut game = table();
    game.item(json!([act!(1, reveal, zone: "hand", cards: ["Brookjaw"], only_to: 0)]));
    let known = |viewer| game.view(viewer)["table"]["sides"][1]["hand"]["known"].take();
    assert_eq!(known(Viewer::Seat(Seat(0))), json!(["demo-9"]));
    assert_eq!(known(Viewer::Seat(Seat(1))), json!([]));
}

#[test]
fn a_condition_and_a_modifier_can_be_ended_early() {
    let mut game = table();
    let ban = modify(0, json!("cannot_attack"), "game");
    game.item(json!([act!(0, condition, condition: "asleep"), ban]));
    game.item(json!([act!(0, recover), act!(0, lift, source: "Some Item")]));
    game.play(act!(0, attack, name: "Ember Toss"));
    assert_eq!(game.active(1)["damage"], 30);
}

#[test]
fn an_exchange_keeps_what_is_on_the_pokemon() {
    let mut game = table();
    game.item(json!([act!(0, exchange, card: "Fluffalo", from: "deck", to: "discard")]));
    assert_eq!(game.active(0)["hp_left"], 60);
    assert_eq!(game.side(0)["discard"]["known"], json!(["Some Item", "demo-2"]));
}
