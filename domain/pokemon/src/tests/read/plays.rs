//! What a play's own text asks, derives and refuses.

use super::*;

fn barter() -> Value {
    let text =
        "You can use this card only if you discard 2 other cards from your hand. Draw 3 cards.";
    trainer("Barter", "item", text)
}

fn discard(count: u8) -> Value {
    act!(0, move, from: "hand", to: "discard", count: count)
}

#[test]
fn a_text_that_leaves_no_choice_is_derived_and_checked() {
    let mut game = reading(plain(), plain());
    let card = trainer("Tip", "supporter", "Draw 3 cards.");
    game.irregular(
        act!(0, play_trainer, card: card, effects: [act!(0, draw, count: 4)]),
        "pokemon.text.count",
    );
    let events = game.play(act!(0, play_trainer, card: card));
    assert_eq!(kinds(&events), ["trainer_played", "drew"]);
    assert_eq!(bases(&events), ["checked"; 2]);
    assert_eq!(game.count(0, "hand"), 9);
}

#[test]
fn a_cost_is_asked_for_before_what_it_buys() {
    let mut game = reading(plain(), plain());
    let events = game.play(act!(0, play_trainer, card: (barter())));
    assert_eq!((kinds(&events), game.asks("answer")), (vec!["trainer_played", "asked"], vec![0]));
    game.irregular(act!(0, pass), "pokemon.text.cost");
    assert_eq!(kinds(&game.clone().play(act!(0, answer, cards: [FIRE]))), ["moved", "asked"]);
    game.impossible(act!(1, answer), "pokemon.text.answer");
    assert_eq!(kinds(&game.play(act!(0, answer, cards: [FIRE, WATER]))), ["moved", "drew"]);
    assert_eq!((game.count(0, "hand"), game.count(0, "discard")), (7, 3));
}

#[test]
fn a_cost_is_paid_in_full_or_the_card_is_not_played() {
    let mut game = reading(plain(), plain());
    let play = |paid| act!(0, play_trainer, card: (barter()), effects: [discard(paid), act!(0, draw, count: 3)]);
    game.irregular(play(1), "pokemon.text.cost");
    game.clone().play(play(2));
    game.restate(json!({"seat": 0, "hand": 2}));
    game.irregular(act!(0, play_trainer, card: (barter())), "pokemon.text.cost");
}

#[test]
fn a_search_takes_only_its_kind_of_card_and_may_fail() {
    let mut game = reading(plain(), plain());
    game.play(act!(0, play_trainer, card: "Trail Map"));
    let flagged = game.irregular(act!(0, answer, cards: ["Fluffin"]), "pokemon.text.kind");
    let events = flagged.events(Viewer::Public);
    let violation = events.iter().flat_map(|event| &event.violations).next().unwrap();
    assert!(violation.message.contains("Search your deck for a Basic Energy"), "{violation:?}");
    game.irregular(act!(0, answer, cards: [TWIN]), "pokemon.text.kind");
    game.irregular(act!(0, answer, cards: [FIRE, FIRE]), "pokemon.text.count");
    assert_eq!(kinds(&game.clone().play(act!(0, answer))), ["chose", "shuffled"]);
    assert_eq!(kinds(&game.play(act!(0, answer, cards: [FIRE]))), ["moved", "shuffled"]);
    assert_eq!(game.view(Viewer::Public)["table"]["sides"][0]["hand"]["known"], json!(["demo-33"]));
}

#[test]
fn an_attack_asks_for_its_flips_and_derives_the_damage() {
    let mut game = reading(with("Voltound", &[LIGHTNING; 2], 0), bare("Oakenhorn ex"));
    game.irregular(
        act!(0, attack, name: "Chain Spark", flips: ["heads", "tails"], damage: 120),
        "pokemon.attack.damage",
    );
    game.play(act!(0, attack, name: "Chain Spark"));
    game.irregular(act!(0, answer, flips: ["heads", "heads", "heads"]), "pokemon.text.effect");
    game.play(act!(0, answer, flips: ["heads", "heads"]));
    assert_eq!(game.active(1)["damage"], 120);
}

#[test]
fn the_opponent_answers_where_the_text_gives_them_the_choice() {
    let text = "Switch out your opponent's Active Pokémon to the Bench. (Your opponent chooses the new Active Pokémon.)";
    let mut game = reading(tricky(10, text), plain());
    game.restate(json!({"seat": 1, "bench": [bare("Pipwit"), bare("Zappup")]}));
    game.play(act!(0, attack, name: "Trick"));
    assert_eq!(game.asks("answer"), [1]);
    let last = game.prompt().choices.pop().unwrap();
    game.send(Viewer::Seat(Seat(1)), false, &json!(last.action)).unwrap();
    assert_eq!(game.active(1)["card"], "demo-20");
}

#[test]
fn an_ability_is_used_once_in_a_turn() {
    let mut game = reading(able("Once during your turn, you may draw a card."), plain());
    game.play(act!(0, use_ability, name: "Knack"));
    assert_eq!(labels(&game, "use_ability"), [""; 0]);
    game.irregular(act!(0, use_ability, name: "Knack"), "pokemon.text.limit");
    game.next_turn(0);
    game.next_turn(1);
    assert_eq!(labels(&game, "use_ability"), ["Adept: Knack"]);
    assert_eq!(kinds(&game.play(act!(0, use_ability, name: "Knack"))), ["ability_used", "drew"]);
}

#[test]
fn a_power_for_once_in_a_game_stays_used_for_its_player_alone() {
    let text = "During your turn, you may draw 2 cards. (You can't use more than 1 VSTAR Power in a game.)";
    let mut game = reading(able(text), able(text));
    game.play(act!(0, use_ability, name: "Knack"));
    game.next_turn(0);
    game.play(act!(1, use_ability, name: "Knack"));
    game.next_turn(1);
    game.irregular(act!(0, use_ability, name: "Knack"), "pokemon.text.limit");
}

#[test]
fn an_unread_text_is_declared() {
    let mut game = reading(plain(), plain());
    let card = trainer("Riddle", "item", "Whistle a tune, and draw a card for each note.");
    let events = game.play(act!(0, play_trainer, card: card, effects: [act!(0, draw, count: 5)]));
    assert_eq!(bases(&events), ["checked", "declared"]);
    assert_eq!(game.count(0, "hand"), 11);
}

#[test]
fn a_deck_list_says_which_printing_a_name_means() {
    let printing = |id: &str, text| {
        let mut card = trainer("Tip", "item", text);
        card["id"] = id.into();
        serde_json::from_value(card).unwrap()
    };
    let printings = [printing("tip-1", "Draw a card."), printing("tip-2", "Draw 2 cards.")];
    let cards = crate::demo::cards().into_iter().chain(printings);
    let catalogue = std::sync::Arc::new(matchbook_core::Catalogue::new(cards));
    let begin = |registration: Option<Value>| {
        let mut game = Game::open_with(&STANDARD, &bots::opening("read"), catalogue.clone());
        registration.into_iter().for_each(|it| drop(game.play(it)));
        set_up(&mut game, false);
        game.play(act!(0, draw));
        game
    };
    let tip =
        |count: u8| act!(0, play_trainer, card: "Tip", effects: [act!(0, draw, count: count)]);

    let unlisted = begin(None);
    unlisted.irregular(tip(3), "pokemon.text.count");
    unlisted.clone().play(tip(2));
    unlisted.clone().play(tip(1));

    let lines = [("Cindrel", 4), ("Fluffin", 4), ("tip-1", 4), (FIRE, 48)];
    let lines = lines.map(|(card, count)| json!({"card": card, "count": count}));
    let mut listed = begin(Some(act!(0, register_deck, cards: lines)));
    listed.irregular(tip(2), "pokemon.text.count");
    assert_eq!(kinds(&listed.play(act!(0, play_trainer, card: "Tip"))), ["trainer_played", "drew"]);
}

#[test]
fn a_card_whose_text_lets_it_start_is_offered_at_set_up() {
    let text = "If this Pokémon is in your hand when you are setting up to play, you may put it face down in the Active Spot.";
    let ability = json!([{"name": "Knack", "kind": "ability", "wording": text}]);
    let facts = json!({"stage": "stage_1", "evolves_from": "Dummy", "abilities": ability});
    let mut hand = vec![json!(FIRE); 6];
    hand.push(creature("Early Bird", facts));
    for (card_text, placing) in [("read", vec![0]), ("declared", vec![])] {
        let mut game = Game::open(&STANDARD, 2, json!({"card_text": card_text}));
        game.play(act!(0, toss, call: "heads", result: "heads", first: 0));
        game.play(act!(0, draw_hand, cut: 1, cards: hand));
        assert_eq!((game.asks("place"), game.asks("mulligan")), (placing, vec![0]));
    }
}

#[test]
fn energy_is_not_moved_to_the_pokemon_that_has_it() {
    let mut magnet = able(
        "Once during your turn, you may move an Energy from 1 of your Pokémon to this Pokémon.",
    );
    magnet["energy"] = json!([FIRE]);
    let mut game = reading(magnet, plain());
    game.irregular(act!(0, use_ability, name: "Knack"), "pokemon.text.no_effect");
    game.restate(json!({"seat": 0, "bench": [with("Pipwit", &[WATER], 0)]}));
    game.play(act!(0, use_ability, name: "Knack"));
    assert_eq!(game.active(0)["energy"], json!(["demo-33", "demo-34"]));
}

#[test]
fn each_pokemon_that_can_give_a_card_is_offered_with_its_own_cards() {
    let mut game = reading(with("Zappup", &[FIRE], 0), plain());
    game.restate(json!({"seat": 0, "bench": [with("Pipwit", &[WATER], 0)]}));
    let text = "Move a Basic Energy from 1 of your Pokémon to another of your Pokémon.";
    game.play(act!(0, play_trainer, card: (trainer("Cable", "item", text))));
    let offered = game.prompt().choices.into_iter().map(|choice| {
        json!([choice.action["to"]["id"], json!(choice.inputs[0].takes)["suggestions"]])
    });
    assert_eq!(
        Value::from_iter(offered),
        json!([["pipwit#1", ["demo-33"]], ["zappup#1", ["demo-34"]]])
    );
}

#[test]
fn an_option_whose_cost_is_not_there_is_not_offered() {
    let text = "You may discard 2 Energy from this Pokémon to have this attack do 50 more damage.";
    for (energy, offered) in [(&[FIRE][..], &[][..]), (&[FIRE, FIRE], &["Yes", "No"])] {
        let mut attacker = tricky(20, text);
        attacker["energy"] = json!(energy);
        let mut game = reading(attacker, plain());
        game.play(act!(0, attack, name: "Trick"));
        assert_eq!(labels(&game, "answer"), offered);
        assert_eq!(game.active(1)["damage"], if offered.is_empty() { 20 } else { 0 });
    }
}

#[test]
fn one_card_of_two_listed_kinds_is_all_that_is_owed() {
    let text = "As long as this card is attached to a Pokémon, it provides every type of Energy but provides only 1 Energy at a time.";
    let mut attacker = tricky(20, "Discard a Fire Energy and a Water Energy from this Pokémon.");
    attacker["energy"] = json!([trainer("Opal Energy", "special_energy", text)]);
    let events = reading(attacker, plain()).play(act!(0, attack, name: "Trick"));
    assert_eq!(kinds(&events), ["attacked", "damaged", "moved"]);
}

#[test]
fn an_attack_gives_no_special_condition_to_a_fossil_whose_text_is_unknown() {
    let fossil = json!({"name": "Old Bone", "facts": {"kind": "fossil", "hp": 60}});
    let attacker = tricky(0, "Your opponent's Active Pokémon is now Confused.");
    let events = reading(attacker, in_play(fossil)).play(act!(0, attack, name: "Trick"));
    assert_eq!(kinds(&events), ["attacked"]);
}

#[test]
fn any_number_of_cards_that_are_only_shown_is_at_most_the_hand() {
    let text = "Reveal any number of Basic Energy cards from your hand. This attack does 10 damage for each card you revealed in this way.";
    let mut game = reading(tricky(10, text), plain());
    game.irregular(act!(0, attack, name: "Trick", damage: 80), "pokemon.attack.damage");
    game.play(json!([act!(0, attack, name: "Trick"), act!(0, answer, count: 30)]));
    assert_eq!(game.active(1)["damage"], 30);
}

#[test]
fn an_answer_to_another_question_is_refused_and_does_not_decline() {
    let mut game = reading(plain(), plain());
    game.play(act!(0, play_trainer, card: "Trail Map"));
    game.impossible(act!(0, answer, choice: "yes"), "pokemon.text.answer");
    game.play(act!(0, answer, cards: [LIGHTNING]));
    assert_eq!(game.count(0, "hand"), 7);
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn in_standard_an_energy_that_was_once_special_is_the_basic_one() {
    let card = crate::corpus::catalogue().by_name("Darkness Energy").unwrap();
    let all = Vec::from_iter(card.facts().unwrap().each_printing());
    assert!(all.iter().any(|it| it.kind == Some(crate::Kind::SpecialEnergy)));
    let meant = crate::text::in_format(all, crate::Edition::Standard);
    assert!(!meant.is_empty() && meant.iter().all(|it| it.kind == Some(crate::Kind::BasicEnergy)));
}

#[test]
fn the_only_attack_to_borrow_leaves_the_next_answer_to_its_own_text() {
    let mimic = "Choose 1 of your opponent's Active Pokémon's attacks and use it as this attack.";
    let mut game = reading(tricky(0, mimic), {
        let tug = json!({"name": "Tug", "cost": [], "damage": 10, "text": true, "wording": "You may draw a card."});
        in_play(creature("Tugger", json!({"attacks": [tug]})))
    });
    game.play(json!([act!(0, attack, name: "Trick"), act!(0, answer, choice: "yes")]));
    assert_eq!(game.count(0, "hand"), 8);
}
