//! What the texts in play, and those that last, make true.

use super::*;

#[test]
fn a_tool_adds_damage_against_the_pokemon_that_it_names() {
    let text = "Attacks used by the Pokémon this card is attached to do 40 more damage to your opponent's Active Water Pokémon (before applying Weakness and Resistance).";
    for (defender, damage) in [("Torrentusk", 70), ("Mossmole", 30)] {
        let mut game = reading(plain(), bare(defender));
        game.play(act!(0, attach_tool, card: (trainer("Harpoon", "tool", text))));
        game.irregular(
            act!(0, attack, name: "Jab", damage: (100 - damage)),
            "pokemon.attack.damage",
        );
        let events = game.play(act!(0, attack, name: "Jab"));
        assert_eq!(game.active(1)["damage"], damage);
        assert_eq!(events[1].text.contains("40 for Harpoon"), damage == 70, "{}", events[1].text);
    }
}

#[test]
fn a_reduction_that_names_no_target_may_soften_a_recoil() {
    let glare = "As long as this Pokémon is in the Active Spot, attacks used by your opponent's Active Pokémon do 20 less damage (before applying Weakness and Resistance).";
    for recoil in [10, 30] {
        let own = tricky(50, "This Pokémon also does 30 damage to itself.");
        let mut game = reading(own, able(glare));
        let effects =
            json!([{"type": "damage", "seat": 0, "pokemon": "Trickster", "amount": recoil}]);
        game.play(act!(0, attack, name: "Trick", effects: effects));
        assert_eq!([0, 1].map(|seat| game.active(seat)["damage"].clone()), [recoil, 30]);
    }
}

#[test]
fn poison_is_unchecked_if_only_some_printings_add_to_it() {
    let text =
        "During Pokémon Checkup, put 2 more damage counters on your opponent's Poisoned Pokémon.";
    for (is_sure, damage, basis) in [(true, 30, "checked"), (false, 10, "unchecked")] {
        let (mut own, mut poisoned) = (able(text), plain());
        let facts = &mut own["cards"][0]["facts"];
        if !is_sure {
            facts["printings"] = json!([facts, creature("Adept", json!({}))["facts"]]);
        }
        poisoned["conditions"] = json!(["poisoned"]);
        let mut game = reading(own, poisoned);
        let events = game.play(json!([act!(0, pass), act!(1, draw)]));
        let put = events.iter().find(|event| event.kind == "counters_put").unwrap();
        assert_eq!((&game.active(1)["damage"], json!(put.basis)), (&json!(damage), json!(basis)));
    }
}

#[test]
fn a_tool_adds_hp_for_as_long_as_it_is_attached() {
    let mut game = reading(plain(), with("Zappup", &[], 30));
    game.next_turn(0);
    game.play(act!(1, attach_tool, card: "Padded Vest"));
    game.next_turn(1);
    game.play(act!(0, attack, name: "Jab"));
    assert_eq!(game.active(1)["damage"], 60);
    game.play(act!(1, draw));
    game.next_turn(1);
    let text = "Discard a Pokémon Tool from 1 of your opponent's Pokémon.";
    let events = game.play(act!(0, play_trainer, card: (trainer("Pliers", "item", text))));
    assert_eq!(kinds(&events), ["trainer_played", "moved", "knocked_out"]);
}

#[test]
fn a_lock_holds_while_its_pokemon_is_active() {
    let text = "As long as this Pokémon is in the Active Spot, your opponent can't play any Item cards from their hand.";
    let mut game = reading(plain(), able(text));
    game.irregular(act!(0, play_trainer, card: "Trail Map"), "pokemon.text.lock");
    let text = "Switch in 1 of your opponent's Benched Pokémon to the Active Spot.";
    game.play(act!(0, play_trainer, card: (trainer("Decoy", "supporter", text))));
    game.play(act!(0, play_trainer, card: "Trail Map"));
}

#[test]
fn a_lasting_effect_holds_for_the_turn_that_it_names() {
    let mut game = reading(with("Brookjaw", &[WATER; 2], 0), with("Mossmole", &[WATER; 2], 0));
    game.play(json!([act!(0, attack, name: "Undertow"), act!(1, draw)]));
    assert_eq!(game.asks("retreat"), [0; 0]);
    game.irregular(act!(1, retreat, to: "Fluffin"), "pokemon.text.lock");
    game.next_turn(1);
    game.next_turn(0);
    game.play(act!(1, retreat, to: "Fluffin"));
}

#[test]
fn a_trigger_acts_by_itself_even_on_a_knock_out() {
    let text = "If this Pokémon is in the Active Spot and is damaged by an attack from your opponent's Pokémon (even if this Pokémon is Knocked Out), put 2 damage counters on the Attacking Pokémon.";
    for damage in [0, 90] {
        let mut spiny = able(text);
        spiny["damage"] = damage.into();
        let mut game = reading(plain(), spiny);
        let events = game.play(act!(0, attack, name: "Jab"));
        assert_eq!(kinds(&events)[..4], ["attacked", "damaged", "triggered", "counters_put"]);
        assert_eq!(kinds(&events).contains(&"knocked_out"), damage == 90);
        assert_eq!(game.active(0)["damage"], 20);
    }
}

#[test]
fn a_promotion_gives_earlier_damage_no_second_chance_to_set_text_off() {
    let text = "If this Pokémon is in the Active Spot and is damaged by an attack from your opponent's Pokémon, put 2 damage counters on the Attacking Pokémon.";
    let spread = "This attack also does 10 damage to each of your opponent's Benched Pokémon.";
    let mut game = reading(tricky(100, spread), plain());
    game.restate(json!({"seat": 1, "bench": [able(text), plain()]}));
    game.play(act!(0, attack, name: "Trick"));
    game.play(act!(0, take_prizes));
    game.play(act!(1, promote, pokemon: "Adept"));
    assert_eq!(json!([game.active(0)["damage"], game.active(1)["damage"]]), json!([0, 10]));
}

#[test]
fn the_end_of_the_turn_gives_an_attack_no_second_chance_to_set_text_off() {
    let text = "Whenever your opponent's Active Pokémon moves to the Bench during their turn, place 2 damage counters on that Pokémon.";
    let gust = "Switch in 1 of your opponent's Benched Pokémon to the Active Spot.";
    let mut game = reading(tricky(0, gust), plain());
    game.restate(json!({"seat": 0, "bench": [able(text)]}));
    game.play(act!(0, attack, name: "Trick"));
    game.play(act!(1, draw));
    let benched = &game.side(1)["bench"][0];
    assert_eq!(json!([benched["name"], benched["damage"]]), json!(["Dummy", 0]));
}

#[test]
fn a_pokemon_that_benches_itself_is_this_pokemon_for_the_rest_of_its_text() {
    let text = "Once during your turn, if this Pokémon is in your hand, you may put it onto your Bench. If you do, put 3 damage counters on this Pokémon.";
    let mut game = reading(plain(), plain());
    game.play(act!(0, use_ability, name: "Knack", card: (able(text)["cards"][0])));
    let benched = &game.side(0)["bench"][1];
    assert_eq!(json!([benched["name"], benched["damage"]]), json!(["Adept", 30]));
}

#[test]
fn a_trigger_that_a_player_may_decline_asks_them() {
    let text = "When you play this Pokémon from your hand onto your Bench during your turn, you may draw 2 cards.";
    let mut game = reading(plain(), plain());
    game.play(act!(0, bench, card: (able(text)["cards"][0])));
    assert_eq!(labels(&game, "answer"), ["Yes", "No"]);
    let mut declined = game.clone();
    declined.play(act!(0, pass));
    game.play(act!(0, answer, choice: "yes"));
    assert_eq!((game.count(0, "hand"), declined.count(0, "hand")), (8, 6));
}

#[test]
fn an_unread_text_in_play_excuses_only_what_it_might_alter() {
    let harder = act!(0, attack, name: "Jab", damage: 50);
    reading(plain(), plain()).irregular(harder.clone(), "pokemon.attack.damage");

    let mut game = reading(plain(), able("On a rainy day, attacks do more damage."));
    let too_many = act!(0, play_trainer, card: "Trail Map", effects: [
        act!(0, move, from: "deck", to: "hand", cards: [FIRE, FIRE], shown: true),
    ]);
    game.irregular(too_many, "pokemon.text.count");
    assert_eq!(bases(&game.play(harder))[1], "unchecked");
}

#[test]
fn damage_in_doubt_is_asked_for_with_the_amount_that_the_read_texts_give() {
    let mut attacker = able("On a rainy day, attacks do more damage.");
    attacker["cards"][0]["facts"]["types"] = json!(["fire"]);
    let mut game = reading(attacker, bare("Oakenhorn ex"));
    game.play(act!(0, attack, name: "Jab"));
    assert_eq!(labels(&game, "answer"), ["Damage done: 60", "Damage done"]);
    for (damage, is_explained) in [(60, true), (70, false)] {
        let events = game.clone().play(act!(0, answer, count: damage));
        assert_eq!(events[1].text.contains("Weakness"), is_explained, "{}", events[1].text);
    }
}

#[test]
fn the_next_draw_is_not_offered_before_a_card_that_gives_hp_is_discarded() {
    let mut brace = trainer("Brace", "tool", "The Pokémon this card is attached to gets +50 HP.");
    brace["facts"]["discarded_after"] = "opponents_turn".into();
    let mut defender = with("Zappup", &[], 30);
    defender["tools"] = json!([brace]);
    let mut game = reading(plain(), defender);
    game.play(act!(0, attack, name: "Jab"));
    assert_eq!(game.asks("draw"), [0; 0]);
    assert_eq!(kinds(&game.play(act!(0, checkup))), ["turn_ended", "moved", "knocked_out"]);
}
