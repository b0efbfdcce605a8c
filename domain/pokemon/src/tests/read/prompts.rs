//! The prompt asks only what a person must tell, and `any_plays` has what it leaves out.

use matchbook_core::{Choice, Game as _, Ruleset};

use super::bots::demo_games;
use super::*;

const CANDY: &str = "Choose 1 of your Basic Pokémon in play. If you have a Stage 2 card in your hand that evolves from that Pokémon, put that card onto the Basic Pokémon to evolve it, skipping the Stage 1.";

/// As [`reading`], but seat 0 has this list, Zappup in the Active Spot, and this Bench.
fn listed(list: &str, bench: &[&str]) -> Game {
    let mut game = Game::open(&STANDARD, 2, json!({"card_text": "read"}));
    game.play(act!(0, register_deck, deck: list));
    let bench = Value::from_iter(bench.iter().map(|card| bare(card)));
    let own = json!({"seat": 0, "hand": 7, "prizes": 6, "active": bare("Zappup"), "bench": bench});
    let other = json!({"seat": 1, "hand": 7, "prizes": 6, "active": bare("Fluffin")});
    game.play(json!({"type": "resync", "turn": 3, "current": 0, "sides": [own, other]}));
    game
}

/// What each input of a choice offers: card ids, or the labels of its options.
fn offered(choice: &Choice) -> Value {
    let each = choice.inputs.iter().filter(|input| !input.optional).map(|input| {
        let takes = json!(input.takes);
        let options = takes["options"].as_array();
        options.map_or(takes["suggestions"].clone(), |all| {
            all.iter().map(|it| it["label"].clone()).collect()
        })
    });
    each.collect()
}

fn any_plays(game: &Game) -> Vec<Choice> {
    let judge = STANDARD.replay(Default::default(), Viewer::Judge, &game.log).unwrap();
    Pokemon::any_plays(&judge.sight().unwrap())
}

const LIST: &str = "4 Zappup\n2 Voltound\n3 Pipwit\n3 Galewit\n1 Fluffin\n47 Lightning Energy";

#[test]
fn each_evolution_is_offered_the_pokemon_that_it_goes_on() {
    let game = listed(LIST, &["Pipwit", "Zappup"]);
    let offers = Value::from_iter(game.prompt().offers("evolve").map(offered));
    let voltound = json!([["demo-21"], ["Zappup, Active", "Zappup, Bench 2"]]);
    assert_eq!(offers, json!([[["demo-19"], ["Pipwit, Bench 1"]], voltound]));
    assert_eq!(labels(&game, "evolve"), ["Evolve Pipwit", "Evolve Zappup"]);
}

#[test]
fn cards_are_suggested_by_the_copies_that_can_still_be_in_the_hand() {
    let game = listed(LIST, &["Fluffin", "Zappup", "Zappup"]);
    let offers = Value::from_iter(game.prompt().offers("bench").map(offered));
    assert_eq!(offers, json!([[["demo-18", "demo-20"]]]));
}

#[test]
fn twins_are_told_apart_by_their_place() {
    let adept = able("Once during your turn, you may draw a card.");
    let mut game = reading(adept.clone(), plain());
    game.restate(json!({"seat": 0, "bench": [adept]}));
    assert_eq!(labels(&game, "use_ability"), ["Adept, Active: Knack", "Adept, Bench 1: Knack"]);
}

#[test]
fn a_trainer_cannot_be_declined_into_doing_nothing_but_a_search_can_fail() {
    let declines = |text| {
        let mut game = reading(bare("Zappup"), plain());
        game.restate(json!({"seat": 0, "bench": []}));
        game.play(act!(0, play_trainer, card: (trainer("Gadget", "item", text))));
        assert!(game.prompt().continues);
        game.prompt().choices.iter().any(|choice| choice.declines)
    };
    assert!(!declines(CANDY));
    assert!(declines(
        "Search your deck for a Basic Pokémon and put it onto your Bench. Then, shuffle your deck."
    ));
}

#[test]
fn what_the_prompt_leaves_out_is_among_any_plays() {
    let mut game = listed(LIST, &["Fluffin"]);
    game.play(act!(0, attach_energy, card: LIGHTNING));
    assert_eq!(labels(&game, "attach_energy"), [""; 0]);
    let plays = any_plays(&game);
    let seats =
        |kind| Vec::from_iter(plays.iter().filter(|it| it.kind() == kind).map(|it| it.seat));
    assert_eq!(seats("attach_energy"), [Some(Seat(0)), Some(Seat(1))]);
    let bench = plays.iter().find(|it| it.kind() == "bench").unwrap();
    assert_eq!(offered(bench)[0].as_array().unwrap().len(), 3);
}

#[test]
fn a_question_can_be_answered_beyond_its_limits() {
    let mut game = reading(plain(), plain());
    game.restate(json!({"seat": 1, "bench": [bare("Pipwit"), bare("Zappup")]}));
    let text = "Switch in 1 of your opponent's Benched Pokémon to the Active Spot.";
    game.play(act!(0, play_trainer, card: (trainer("Hook", "item", text))));
    assert_eq!(labels(&game, "answer"), ["Opposing Pipwit, Bench 1", "Opposing Zappup, Bench 2"]);
    let own = any_plays(&game).into_iter().find(|it| it.label == "Fluffin, Bench 1").unwrap();
    game.irregular(json!(own.action), "pokemon.text.target");
}

#[test]
fn every_play_of_a_turn_that_the_prompt_offers_is_among_any_plays() {
    for game in demo_games("read", 1) {
        for (before, ..) in game.steps.iter().step_by(3) {
            let Some(sight) = before.sight::<Pokemon>().filter(|it| it.table.turn > 0) else {
                continue;
            };
            let plays = Pokemon::any_plays(&sight);
            let is_bookkeeping = ["effects", "checkup", "checkup_flip", "knock_out"];
            for choice in Pokemon::prompt(&sight).choices {
                let is_it = |it: &Choice| (it.kind(), it.seat) == (choice.kind(), choice.seat);
                assert!(
                    is_bookkeeping.contains(&choice.kind()) || plays.iter().any(is_it),
                    "{choice:?}"
                );
            }
        }
    }
}

#[test]
fn an_ability_that_only_some_printings_have_is_offered_when_its_moment_comes() {
    let text = "When you play this Pokémon from your hand onto your Bench during your turn, you may draw a card.";
    let abilities = json!({"abilities": [{"name": "Knack", "kind": "ability", "wording": text}]});
    let mut card = creature("Adept", abilities);
    card["facts"]["printings"] = json!([card["facts"], creature("Adept", json!({}))["facts"]]);
    let mut game = reading(plain(), plain());
    game.play(act!(0, bench, card: card));
    assert_eq!(labels(&game, "use_ability"), ["Adept: Knack"]);
    let offer = game.prompt().choices.remove(0);
    assert_eq!(kinds(&game.play(json!(offer.action))).last(), Some(&"drew"));
    assert_eq!(labels(&game, "use_ability"), [""; 0]);
}
