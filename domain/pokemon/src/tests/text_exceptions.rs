//! Invented texts that make an exception to what a step or a trigger would do.

use matchbook_core::{Opening, Ruleset};

use super::*;

/// Seat 0 has drawn for turn 3, and has a Water Energy in the discard pile.
fn table() -> Game {
    let trainer = |name, subtype, text| json!({"id": name, "name": name, "supertype": "Trainer", "subtypes": [subtype], "rules": [text]});
    let rows = json!([
        trainer(
            "Greenhouse",
            "Stadium",
            "Prevent all damage counters from being placed on Pokémon that have full HP (both yours and your opponent's) by effects of attacks and Abilities from the opponent's Pokémon."
        ),
        trainer("Thorn", "Item", "Put 3 damage counters on your opponent's Active Pokémon."),
        trainer(
            "Barter",
            "Item",
            "You can use this card only if you discard another card from your hand. Put an Energy card from your discard pile into your hand. (You can't choose a card you discarded with the effect of this card.)"
        ),
        {
            "id": "Mossback", "name": "Mossback", "supertype": "Pokémon", "subtypes": ["Basic"], "hp": "90",
            "abilities": [{"name": "Itch", "type": "Ability", "text": "Once during your turn, you may put 1 damage counter on both Active Pokémon."}],
            "attacks": [{"name": "Spore", "cost": [], "damage": "", "text": "Put 2 damage counters on your opponent's Active Pokémon."}],
        },
        {
            "id": "Burrling", "name": "Burrling", "supertype": "Pokémon", "subtypes": ["Basic"], "hp": "90",
            "abilities": [{"name": "Burr", "type": "Ability", "text": "Whenever your opponent puts a Basic Pokémon from their hand onto their Bench, put 1 damage counter on that Pokémon. The effect of Burr doesn't stack."}],
        },
    ]);
    let cards = STANDARD.read_cards(&[("x.json".into(), rows.to_string().into())]).unwrap().cards;
    let cards = STANDARD.extend_catalogue(&*STANDARD.demo_catalogue(), &cards).unwrap();
    let options = json!({"card_text": "read"});
    let opening = Opening { seats: 2, best_of: 1, options, higher_seed: None, binding: None };
    let mut game = Game::open_with(&STANDARD, &opening, cards);
    let side = |seat| json!({"seat": seat, "hand": 9, "discard": 1, "discard_cards": [WATER], "active": bare("Mossback"), "bench": [bare("Fluffin")]});
    game.play(json!({"type": "resync", "turn": 3, "current": 0, "sides": [side(0), side(1)]}));
    game
}

#[test]
fn a_shield_against_counters_stops_only_those_that_it_names() {
    let damage_after = |stadium: bool, play: &Value| {
        let mut game = table();
        if stadium {
            game.play(act!(0, play_trainer, card: "Greenhouse"));
        }
        game.play(play.clone());
        [0, 1].map(|seat| game.active(seat)["damage"].as_u64().unwrap())
    };
    let plays = [
        (act!(0, attack, name: "Spore"), [0, 20], [0, 0]),
        (act!(0, use_ability, name: "Itch"), [10, 10], [10, 0]),
        (act!(0, play_trainer, card: "Thorn"), [0, 30], [0, 30]),
    ];
    for (play, without, with) in plays {
        assert_eq!(
            [damage_after(false, &play), damage_after(true, &play)],
            [without, with],
            "{play}"
        );
    }
}

#[test]
fn the_card_that_paid_cannot_be_taken_back() {
    let barter = |taken| {
        let pay = act!(0, move, from: "hand", to: "discard", cards: [FIRE]);
        let take = act!(0, move, from: "discard", to: "hand", cards: [taken]);
        act!(0, play_trainer, card: "Barter", effects: [pay, take])
    };
    let mut game = table();
    game.irregular(barter(FIRE), "pokemon.text.kind");
    game.play(barter(WATER));
}

#[test]
fn a_trigger_that_does_not_stack_acts_once_each_time() {
    let mut game = table();
    game.restate(json!({"seat": 1, "active": bare("Burrling"), "bench": [bare("Burrling")]}));
    game.play(json!([act!(0, bench, card: "Cindrel"), act!(0, bench, card: "Drizzlet")]));
    let bench = game.side(0)["bench"].take();
    assert_eq!([&bench[1]["damage"], &bench[2]["damage"]], [10, 10]);
}
