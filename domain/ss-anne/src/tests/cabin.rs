use super::*;

fn hand_gary(roller: u8) -> Value {
    json!({"type": "hand_gary", "seat": 0, "roller": roller})
}

fn at_the_cabin() -> Game {
    let mut game = placed([28, 0, 0]);
    game.play(go(0, 2));
    game
}

fn against_gary() -> Game {
    let mut game = at_the_cabin();
    game.play(hand_gary(2));
    game
}

#[test]
fn sentence_28_garys_card_is_handed_to_another_player() {
    placed([29, 0, 0]).irregular(hand_gary(1), "ss_anne.cabin.gary");
    let mut game = at_the_cabin();
    game.irregular(roll(1, 1, 1), "ss_anne.cabin.gary");
    game.irregular(hand_gary(0), "ss_anne.encounter.roller");
    assert_eq!(game.play(hand_gary(2))[1].text, "Seat 0 hands Gary's card to Seat 2.");
}

#[test]
fn sentence_29_his_pokemon_are_fought_like_an_encounter() {
    let mut game = against_gary();
    let events = [WON, LOST, WON].map(|winner| game.round(winner));
    let throws = events.iter().flatten().map(data).filter(|it| it["seat"] == 2);
    let thrown_for: Vec<_> = throws.map(|mut it| it["pokemon"].take()).collect();
    assert_eq!(thrown_for, ["Riggle", "Galleyon", "Galleyon"]);
}

#[test]
fn sentence_30_beating_gary_wins_the_game() {
    let mut game = against_gary();
    game.rounds(&[WON, WON, WON]);
    assert_eq!(game.ending(), Some((Some(Seat(0)), "gary_beaten".into())));
    game.impossible(roll(1, 1, 1), "match.finished");
}

#[test]
fn sentence_31_losing_returns_to_start_and_the_holder_draws_three() {
    let mut game = against_gary();
    game.rounds(&[WON, LOST, LOST]);
    game.play(draw(2, &[]));
    assert_eq!((game.space(0), game.fainted(0), game.hand(2)), (0, vec![], 3));

    game.play(json!({"type": "resync", "current": 0, "step": "cabin", "sides": [{"seat": 0, "space": 30}]}));
    game.play(hand_gary(1));
    assert_eq!(game.board()["battle"]["defender"]["pokemon"], "Riggle");
}
