//! Cards that are played as their text says, whatever the data's fields say.

use std::sync::Arc;

use matchbook_core::{AnyCatalogue, Catalogue, Opening, Ruleset};

use super::versions::STANDARD_1;
use super::*;
use crate::corpus;

/// The demo cards, and invented rows with the flaws of the real data.
fn catalogue() -> Arc<dyn AnyCatalogue> {
    let trainer = |name, subtype, text| json!({"id": name, "name": name, "supertype": "Trainer", "subtypes": [subtype], "rules": [text]});
    let machine = |name, subtype, text| {
        let mut row = trainer(name, subtype, text);
        row["attacks"] = json!([{"name": "Whirr", "cost": [], "damage": "10"}]);
        row
    };
    let basic = |id, hp| json!({"id": id, "name": "Tadlet", "supertype": "Pokémon", "subtypes": ["Basic"], "hp": hp});
    let evolution = |name, from| json!({"id": name, "name": name, "supertype": "Pokémon", "subtypes": ["Stage 1"], "evolvesFrom": from});
    let rows = json!([
        trainer(
            "Old Shell",
            "Item",
            "Play this card as if it were a 60-HP Basic Colorless Pokémon."
        ),
        trainer(
            "Old Tooth",
            "Item",
            "Play this card as if it were a 70-HP Basic Colorless Pokémon. This card can't be affected by any Special Conditions."
        ),
        trainer(
            "Tonic",
            "Item",
            "Attach Tonic to 1 of your Pokémon. Discard this card at the end of your turn."
        ),
        trainer(
            "Guard",
            "Item",
            "Attach Guard to 1 of your Pokémon. At the end of your opponent's next turn, discard Guard."
        ),
        trainer(
            "Charm",
            "Pokémon Tool",
            "At the end of your turn in which this happens, discard Charm."
        ),
        trainer("Charger", "Item", "Attach a basic Energy card to 1 of your Pokémon."),
        machine("Gadget", "Technical Machine", "Attach this card to 1 of your Pokémon in play."),
        machine(
            "Disc",
            "Pokémon Tool",
            "(It costs Energy.) If this card is attached to 1 of your Pokémon, discard it at the end of your turn."
        ),
        basic("x-1", 60),
        basic("x-2", 70),
        evolution("Shellwing", "Odl Shell"),
        evolution("Toadlord", "Tadlet"),
    ]);
    let cards = DP.read_cards(&[("x.json".into(), rows.to_string().into())]).unwrap().cards;
    DP.extend_catalogue(&*DP.demo_catalogue(), &cards).unwrap()
}

/// Seat 0 has drawn for turn 3, and both players have this Active Pokémon.
fn mirror(rules: &'static Rules<Pokemon>, cards: Arc<dyn AnyCatalogue>, active: &str) -> Game {
    let opening =
        Opening { seats: 2, best_of: 1, options: Value::Null, higher_seed: None, binding: None };
    let mut game = Game::open_with(rules, &opening, cards);
    let side =
        |seat| json!({"seat": seat, "hand": 9, "active": bare(active), "bench": [bare("Fluffin")]});
    game.play(json!({"type": "resync", "turn": 3, "current": 0, "sides": [side(0), side(1)]}));
    game
}

#[test]
fn a_fossil_has_the_hp_and_the_immunity_that_its_text_gives() {
    let mut game = mirror(&STANDARD, catalogue(), "Old Shell");
    game.play(act!(0, bench, card: "Old Tooth"));
    assert_eq!((&game.active(0)["hp"], &game.side(0)["bench"][1]["hp"]), (&json!(60), &json!(70)));
    let poison = act!(0, play_trainer, card: "Field Kit", effects: [act!(1, condition, condition: "poisoned")]);
    game.play(poison.clone());
    mirror(&STANDARD, catalogue(), "Old Tooth").irregular(poison, "pokemon.condition.fossil");
}

#[test]
fn a_lower_stage_that_matches_no_card_refuses_nothing() {
    let mut game = mirror(&STANDARD, catalogue(), "Old Shell");
    game.irregular(act!(0, evolve, card: "Toadlord"), "pokemon.evolve.from");
    game.play(act!(0, evolve, card: "Shellwing"));
}

#[test]
fn an_item_that_attaches_lends_its_attack_and_is_no_tool() {
    let mut game = mirror(&DP, catalogue(), "Cindrel");
    game.irregular(act!(0, attach_tool, card: "Charger"), "pokemon.card.kind");
    game.clone().play(act!(0, play_trainer, card: "Tonic"));
    for card in ["Gadget", "Padded Vest", "Tonic"] {
        game.play(act!(0, attach_tool, card: card));
    }
    game.irregular(act!(0, attach_tool, card: "Charm"), "pokemon.tool.one_per_pokemon");
    game.play(act!(0, attack, name: "Whirr"));
    assert_eq!(game.active(1)["damage"], 10);
}

#[test]
fn an_attached_card_is_discarded_when_its_text_says() {
    let mut game = mirror(&DP, catalogue(), "Cindrel");
    for card in ["Gadget", "Tonic", "Tonic", "Guard", "Charm"] {
        game.play(act!(0, attach_tool, card: card));
    }
    game.play(act!(0, pass));
    assert_eq!(game.active(0)["tools"], json!(["Gadget", "Guard", "Charm"]));
    game.play(act!(1, draw));
    game.next_turn(1);
    assert_eq!(game.active(0)["tools"], json!(["Gadget", "Charm"]));
    assert_eq!(game.count(0, "discard"), 3);
}

#[test]
fn a_sender_may_still_declare_that_discard() {
    let mut game = mirror(&STANDARD, catalogue(), "Cindrel");
    game.play(json!([act!(0, attach_tool, card: "Disc"), act!(0, attack, name: "Whirr")]));
    let discard = act!(0, move, from: "attached", to: "discard", cards: ["Disc"]);
    for ending in [act!(1, draw), act!(0, checkup, effects: [discard])] {
        let mut game = game.clone();
        game.play(ending);
        assert_eq!((game.active(0)["tools"].take(), game.count(0, "discard")), (json!([]), 1));
    }
}

#[test]
fn a_name_is_knocked_out_at_the_most_hp_of_its_printings() {
    let hit = |rules, amount: u16| {
        let mut game = mirror(rules, catalogue(), "Tadlet");
        game.item(json!([act!(1, damage, amount: amount)]));
        game
    };
    assert_eq!(hit(&STANDARD, 70).asks("take_prizes"), [0]);
    assert_eq!(hit(&STANDARD, 60).asks("knock_out"), [1]);
    hit(&STANDARD, 60).play(act!(1, knock_out));
    assert_eq!(hit(&STANDARD, 50).asks("knock_out"), [0; 0]);
    hit(&STANDARD, 50).irregular(act!(1, knock_out), "pokemon.knock_out.damage");
    assert_eq!(hit(&STANDARD_1, 70).asks("knock_out"), [1]);
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn real_cards_with_flawed_data_play_as_printed() {
    let cards: Arc<dyn AnyCatalogue> =
        Arc::new(Catalogue::new(corpus::catalogue().iter().cloned()));
    let game = |rules, active| mirror(rules, cards.clone(), active);
    for fossil in ["rsv10pt5-79", "swsh12-165", "Unidentified Fossil"] {
        let mut game = game(&STANDARD, "Froakie");
        game.play(act!(0, bench, card: fossil));
        assert_eq!(game.side(0)["bench"][1]["hp"], 60);
    }
    for archen in ["rsv10pt5-50", "rsv10pt5-131"] {
        game(&STANDARD, "Antique Plume Fossil").play(act!(0, evolve, card: archen));
    }

    let mut dp = game(&DP, "Froakie");
    for card in ["dp6-136", "dp1-109", "PlusPower", "dp4-99"] {
        dp.play(act!(0, attach_tool, card: card));
    }
    dp.play(json!([act!(0, attack, name: "Evoluter"), act!(1, draw)]));
    assert_eq!(dp.active(0)["tools"], json!(["dp6-136", "dp4-99"]));

    let mut standard = game(&STANDARD, "Froakie");
    standard.item(json!([act!(1, damage, amount: 70)]));
    assert_eq!(standard.asks("take_prizes"), [0]);
}
