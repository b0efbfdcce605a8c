use super::*;

fn holding(cards: &[&str]) -> Game {
    let mut game = Game::open(&EARLY, 2, json!({}));
    game.play(json!([{"type": "draw_hand", "seat": 0, "cards": cards}, by(1, "draw_hand")]));
    game
}

fn exchange(cards: &[&str]) -> Value {
    json!({"type": "exchange", "seat": 0, "cards": cards})
}

#[test]
fn a_hand_gives_only_the_cards_that_it_holds() {
    let eight = [["Brace"; 4], ["Supply Run"; 4]].concat();
    holding(&[]).impossible(exchange(&eight), "star_wars.card.count");
    let game = holding(&eight[..7]);
    breach(&game, exchange(&["Supply Run"; 4]), "card.not_there");
    assert_eq!(side(&after(&game, exchange(&["Supply Run"; 3])), 0)["discard"]["count"], 3);
}

#[test]
fn a_slot_gives_only_the_card_that_was_built_in_it() {
    let deploy = |slot, card| json!({"type": "deploy", "seat": 0, "slot": slot, "card": card});
    let mut game = at(&EARLY, "build", &[], &[]);
    game.play(json!({"type": "build", "seat": 0, "counters": 6, "card": "Ash Trooper"}));
    game.impossible(deploy(2, "Ash Trooper"), "star_wars.card.not_there");
    breach(&game, deploy(1, "Dusk Fighter"), "card.not_there");
    game.play(deploy(1, "Ash Trooper"));
}

#[test]
fn a_player_has_their_listed_cards_or_four_of_each() {
    breach(&holding(&[]), exchange(&["Brace"; 5]), "card.not_listed");
    let full = at(&EARLY, "build", &["Ash Trooper"; 4], &[]);
    breach(&full, with_card(0, "deploy", "Ash Trooper"), "card.not_listed");

    let list = include_str!("../demo/dark.txt").replace("4 Brace", "1 Brace\n3 Unheard Of");
    let mut game = Game::open(&EARLY, 2, json!({}));
    game.play(json!([
        {"type": "register_deck", "seat": 0, "deck": list},
        by(0, "draw_hand"),
        by(1, "draw_hand")
    ]));
    breach(&game, exchange(&["Brace"; 2]), "card.not_listed");
    game.play(exchange(&["Brace"]));
}
