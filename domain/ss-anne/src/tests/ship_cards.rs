use super::*;

fn roller(roller: u8) -> Value {
    json!({"type": "name_roller", "seat": 0, "roller": roller})
}

fn on_the_rail() -> Game {
    let mut game = drawn("On the Rail", [0, 0]);
    game.play(roller(2));
    game
}

#[test]
fn sentence_16_there_are_encounters_teleports_and_bonuses() {
    let next =
        ["Boiler Room", "Service Hatch", "Lost Luggage"].map(|it| drawn(it, [2, 0]).offers());
    assert_eq!(next.map(|offers| offers[0].clone()), ["name_roller", "teleport", "draw_trainers"]);
    let mut game = placed([0; 3]);
    game.play(go(0, 5));
    let card = |name| json!({"type": "draw_ss_anne", "seat": 0, "card": name, "kind": "teleport"});
    game.irregular(card("Trapdoor"), "ss_anne.cards.components");
    game.impossible(card("Boiler Room"), "ss_anne.cards.components");
}

#[test]
fn sentence_17_wild_pokemon_are_fought_from_the_top() {
    let mut game = on_the_rail();
    let mut up = Vec::new();
    for winner in [LOST, WON, WON] {
        up.push(game.board()["battle"]["defender"]["pokemon"].take());
        game.round(winner);
    }
    assert_eq!(up, ["Gullet", "Gullet", "Kelpip"]);
}

#[test]
fn sentence_18_another_player_throws_for_them() {
    let unnamed = drawn("On the Rail", [0, 0]);
    unnamed.irregular(roller(0), "ss_anne.encounter.roller");
    unnamed.irregular(send_out(0, "Gullet"), "ss_anne.encounter.roller");
    let mut game = on_the_rail();
    game.play(send_out(0, "Bilgerat"));
    game.irregular(throw(1, &[0, 0]), "ss_anne.encounter.roller");
    let thrown = game.send(Viewer::Seat(Seat(2)), false, &throw(2, &[0, 2])).unwrap();
    let expected = json!({"type": "thrown", "seat": 2, "side": "defender", "owner": null,
        "pokemon": "Gullet", "balls": [0, 2]});
    assert_eq!(data(&thrown[0]), expected);
}

#[test]
fn sentence_19_winning_earns_the_printed_trainer_cards() {
    let mut game = on_the_rail();
    game.rounds(&[LOST, WON, WON]);
    game.play(draw(0, &[]));
    assert_eq!((game.hand(0), game.space(0), game.fainted(0)), (2, 5, vec!["Bilgerat"]));
}

#[test]
fn sentence_20_losing_sends_the_pawn_to_start_to_heal() {
    let mut game = on_the_rail();
    game.rounds(&[WON, LOST, LOST]);
    assert_eq!((game.space(0), game.fainted(0)), (0, vec![]));
    assert_eq!(game.prompt().text, "Seat 1 rolls to move.");
}

#[test]
fn sentence_21_a_teleport_jumps_to_a_battle_where_one_is_allowed() {
    let jump = |opponent| json!({"type": "teleport", "seat": 0, "opponent": opponent});
    let mut game = drawn("Service Hatch", [28, 10]);
    game.irregular(jump(2), "ss_anne.battle.safe_space");
    game.irregular(roll(1, 1, 1), "ss_anne.encounter.teleport");
    assert_eq!(data(&game.clone().play(pass(0))[0])["on"], "teleport");
    assert_eq!(kinds(&game.play(jump(1))), ["teleported", "battle_started"]);
    assert_eq!(game.space(0), 28);
    assert_eq!(drawn("Service Hatch", [0, 10]).offers(), ["roll"]);
}

#[test]
fn sentence_22_a_bonus_gives_what_its_text_says() {
    let mut game = drawn("Lost Luggage", [0, 0]);
    game.play(draw(0, &[]));
    assert_eq!(game.hand(0), 1);

    let heal = |card| json!({"type": "draw_ss_anne", "seat": 1, "card": card, "effects": [{"type": "heal", "seat": 1}]});
    game.play(json!({"type": "resync", "sides": [{"seat": 1, "fainted": ["Gullet"]}]}));
    game.play(go(1, 8));
    game.irregular(heal("Lost Luggage"), "ss_anne.effect");
    assert_eq!(game.play(heal("Captain's Table"))[1].basis, Basis::Declared);
    assert_eq!(game.fainted(1), [""; 0]);
}

#[test]
fn a_card_comes_up_no_more_often_than_it_is_in_the_deck() {
    let shipmate = |seat| json!({"type": "draw_ss_anne", "seat": seat, "card": "New Shipmate"});
    let mut game = dealt(json!({}));
    game.play(go(0, 5));
    game.play(json!([shipmate(0), {"type": "draw_minis", "seat": 0, "cards": ["Galleyon"]}]));
    game.play(go(1, 5));
    let again = game.irregular(shipmate(1), "ss_anne.cards.components");
    let mini = json!({"type": "draw_minis", "seat": 1, "cards": ["Galleyon"]});
    again.irregular(mini, "ss_anne.cards.components");
}
