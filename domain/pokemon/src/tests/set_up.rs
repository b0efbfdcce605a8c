use super::*;
use crate::demo::DP_DECKS;

fn shuffled() -> Game {
    let mut game = open(&DP);
    game.play(act!(0, shuffle));
    game
}

fn dealt() -> Game {
    let mut game = open(&DP);
    game.play(json!([deal(0), deal(1)]));
    game
}

fn placed() -> Game {
    let mut game = dealt();
    game.play(json!([act!(0, place, active: "Cindrel"), act!(1, place, active: "Drizzlet")]));
    game
}

/// Seat 0 holds this card and six Energy.
fn holding(card: &str, options: Value) -> Game {
    let mut game = Game::open(&DP, 2, options);
    game.play(act!(0, draw_hand, cut: 1, cards: [card, FIRE, FIRE, FIRE, FIRE, FIRE, FIRE]));
    game
}

fn after_mulligans(own: usize, other: usize) -> Game {
    let mut game = dealt();
    for seat in [vec![0; own], vec![1; other]].concat() {
        game.play(json!([act!(seat, mulligan), deal(seat)]));
    }
    game.play(json!([act!(0, place, active: "Cindrel"), act!(1, place, active: "Drizzlet")]));
    game
}

#[test]
fn step_1_a_deck_has_sixty_cards_a_basic_and_four_of_a_name() {
    let mut game = open(&DP);
    for (text, code) in [
        ("4 Cindrel\n55 Fire Energy", "pokemon.deck.size"),
        ("4 Kilnox\n56 Fire Energy", "pokemon.deck.basic"),
        ("5 Cindrel\n55 Fire Energy", "pokemon.deck.copies"),
    ] {
        game.irregular(act!(0, register_deck, deck: text), code);
    }
    game.play(act!(0, register_deck, deck: "4 Cindrel\n56 Fire Energy"));
    assert_eq!(game.view(Viewer::Judge)["decks"][0], json!({"demo-1": 4, "demo-33": 56}));
}

#[test]
fn step_1_a_player_has_only_the_cards_of_their_list() {
    let mut game = open(&DP);
    game.play(act!(0, register_deck, deck: (DP_DECKS[0])));
    game.irregular(act!(0, draw_hand, cut: 1, cards: ["Drizzlet"]), "pokemon.card.not_listed");
    let twice = ["Pyrelord LV.X"; 2];
    game.irregular(act!(0, draw_hand, cut: 1, cards: twice), "pokemon.card.copies");
}

#[test]
fn step_2_the_deck_is_shuffled_before_anything_else() {
    let game = open(&DP);
    assert_eq!(game.asks("shuffle"), [0, 1]);
    game.irregular(act!(1, cut, piles: 2), "pokemon.setup.order");
    assert_eq!(shuffled().asks("cut"), [1]);
}

#[test]
fn step_4_the_opponent_is_offered_a_cut() {
    shuffled().irregular(act!(0, draw_hand), "pokemon.setup.cut");
    for piles in 1..=3 {
        let mut game = shuffled();
        game.play(act!(1, cut, piles: piles));
        game.irregular(act!(0, recut, piles: 2), "pokemon.setup.recut");
        game.play(act!(0, draw_hand));
    }
}

#[test]
fn step_4_the_owner_may_cut_again_after_a_fourth_pile_or_a_shuffle() {
    for cut in [act!(1, cut, piles: 4), act!(1, cut, piles: 1, shuffled: true)] {
        let mut game = shuffled();
        game.play(cut);
        assert_eq!(game.asks("recut"), [0]);
        game.irregular(act!(0, recut, piles: 4), "pokemon.setup.recut");
        game.clone().play(act!(0, draw_hand));
        game.play(json!([act!(0, recut, piles: 3), act!(0, draw_hand)]));
    }
}

#[test]
fn step_5_seven_cards_are_drawn_once() {
    let game = dealt();
    assert_eq!((game.count(0, "hand"), game.count(0, "deck")), (7, 53));
    game.impossible(deal(0), "pokemon.setup.order");
    open(&DP).impossible(act!(0, draw_hand, cut: 1, cards: ([FIRE; 8])), "pokemon.card.count");
}

#[test]
fn step_5_a_hand_is_known_to_its_owner_alone() {
    let game = holding("Cindrel", Value::Null);
    let hand = |viewer| game.view(viewer)["table"]["sides"][0]["hand"].take();
    assert_eq!(hand(Viewer::Seat(Seat(0)))["known"][0], "demo-1");
    assert_eq!(hand(Viewer::Seat(Seat(1))), json!({"count": 7, "known": []}));
}

#[test]
fn step_6_a_hand_with_a_basic_or_a_fossil_is_no_mulligan() {
    for card in ["Cindrel", "Fern Fossil"] {
        let mut game = holding(card, Value::Null);
        game.irregular(act!(0, mulligan, cards: [card]), "pokemon.setup.mulligan");
        game.play(act!(0, place, active: card));
    }
}

#[test]
fn step_6_an_option_keeps_fossils_from_starting() {
    let mut game = holding("Fern Fossil", json!({"fossils_at_setup": false}));
    game.irregular(act!(0, place, active: "Fern Fossil"), "pokemon.setup.basic");
    game.play(act!(0, mulligan, cards: ["Fern Fossil"]));
}

#[test]
fn step_7_a_mulligan_is_shown_shuffled_back_and_cut_again() {
    open(&DP).impossible(act!(0, mulligan), "pokemon.setup.order");
    let mut game = holding("Kilnox", Value::Null);
    game.play(act!(0, mulligan, cards: ["Kilnox"]));
    assert_eq!((game.count(0, "hand"), game.count(0, "deck")), (0, 60));
    assert!(game.events(Viewer::Seat(Seat(1))).iter().any(|event| event.text.contains("Kilnox")));
    game.irregular(json!([act!(0, shuffle), act!(0, draw_hand)]), "pokemon.setup.cut");
    game.play(deal(0));
    assert_eq!(game.side(0)["mulligans"], 1);
}

#[test]
fn step_8_the_active_pokemon_is_a_basic_from_the_hand_placed_face_down() {
    open(&DP).impossible(act!(0, place, active: "Cindrel"), "pokemon.setup.order");
    dealt().irregular(act!(0, place, active: "Kilnox"), "pokemon.setup.basic");
    let mut game = holding("Cindrel", Value::Null);
    game.irregular(act!(0, place, active: "Fluffin"), "pokemon.card.not_there");
    game.play(act!(0, place, active: "Cindrel"));
    let face_down = |viewer| game.view(viewer)["table"]["sides"][0]["face_down"].take();
    assert_eq!(face_down(Viewer::Seat(Seat(0))), json!(["demo-1"]));
    assert_eq!(face_down(Viewer::Seat(Seat(1))), json!([null]));
}

#[test]
fn step_9_up_to_five_more_go_on_the_bench() {
    let mut game = dealt();
    game.irregular(act!(0, place, active: "Cindrel", bench: [FIRE]), "pokemon.setup.basic");
    let five = ["Fluffin", "Fluffin", "Ashwing", "Ashwing", "Fern Fossil"];
    game.play(act!(0, place, active: "Cindrel", bench: five));
    assert_eq!(game.count(0, "hand"), 1);
    game.irregular(act!(0, place, bench: ["Cindrel"]), "pokemon.bench.full");
}

#[test]
fn step_10_six_prizes_are_set_aside_once() {
    let mut game = placed();
    game.play(act!(0, place, bench: ["Fluffin"]));
    assert_eq!((game.count(0, "prizes"), game.count(0, "deck")), (6, 47));
    game.impossible(act!(0, take_prizes, count: 1), "pokemon.setup.order");
}

#[test]
fn step_10_an_option_sets_fewer_prizes() {
    let mut game = Game::open(&DP, 2, json!({"prizes": 3}));
    set_up(&mut game, true);
    assert_eq!((game.count(0, "prizes"), game.count(0, "deck")), (3, 50));
}

#[test]
fn step_11_only_a_mulligan_of_the_opponent_leads_to_a_bonus_draw() {
    assert_eq!(after_mulligans(0, 1).asks("bonus_draw"), [0]);
    assert_eq!(placed().asks("bonus_draw"), [0; 0]);
    placed().irregular(act!(0, bonus_draw, count: 1), "pokemon.setup.bonus_draw");
}

#[test]
fn step_12_the_bonus_leaves_out_the_mulligans_that_both_took() {
    let mut game = after_mulligans(1, 3);
    game.irregular(act!(0, bonus_draw, count: 3), "pokemon.setup.bonus_draw");
    game.irregular(act!(1, bonus_draw, count: 1), "pokemon.setup.bonus_draw");
    game.clone().play(act!(0, bonus_draw, count: 0));
    game.play(act!(0, bonus_draw, count: 2));
    assert_eq!(game.count(0, "hand"), 8);
}

#[test]
fn step_13_one_flip_follows_the_placing_and_either_player_may_make_it() {
    let toss = |caller: u8| act!(caller, toss, call: "heads", result: "tails");
    dealt().irregular(toss(0), "pokemon.setup.toss");
    let mut game = placed();
    assert_eq!(game.asks("toss"), [0, 1]);
    assert_eq!(game.play(toss(1))[0].text, "Seat 1 calls heads, and Seat 0 flips tails.");
    game.irregular(toss(0), "pokemon.setup.toss");
}

#[test]
fn step_14_the_caller_starts_on_a_right_call_and_the_flipper_on_a_wrong_one() {
    for (result, first) in [("tails", 1), ("heads", 0)] {
        let mut game = placed();
        let other = act!(1, toss, call: "tails", result: result, first: (1 - first));
        game.irregular(other, "pokemon.setup.first_player");
        game.play(act!(1, toss, call: "tails", result: result));
        assert_eq!(game.shown()["first"], first);
    }
}

#[test]
fn step_15_the_pokemon_are_turned_up_before_the_first_turn() {
    dealt().impossible(act!(0, reveal, active: "Cindrel"), "pokemon.setup.order");
    let mut game = placed();
    game.play(act!(0, toss, call: "heads", result: "heads"));
    game.impossible(act!(0, draw), "pokemon.setup.order");
    game.play(json!({"type": "reveal"}));
    let side = game.view(Viewer::Seat(Seat(1)))["table"]["sides"][0].take();
    assert_eq!((&side["active"]["name"], &side["face_down"]), (&json!("Cindrel"), &json!([])));
    assert_eq!(game.asks("draw"), [0]);
}

#[test]
fn in_standard_the_flip_comes_first_and_its_winner_chooses() {
    let mut game = open(&STANDARD);
    game.irregular(deal(0), "pokemon.setup.toss");
    game.play(act!(0, toss, call: "heads", result: "tails"));
    game.irregular(act!(0, choose_first, first: 0), "pokemon.setup.first_player");
    game.play(json!([act!(1, choose_first, first: 0), deal(0)]));
    assert_eq!(game.shown()["first"], 0);
    game.irregular(act!(0, place, active: "Fern Fossil"), "pokemon.setup.basic");
}
