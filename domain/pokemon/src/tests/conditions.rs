use super::*;

/// Seat 0's Cindrel can attack and retreat, but for these Special Conditions.
fn suffering(conditions: &[&str]) -> Game {
    suffering_under(&DP, conditions)
}

fn suffering_under(rules: &'static Rules<Pokemon>, conditions: &[&str]) -> Game {
    let mut game = facing_under(rules, Value::Null, with("Cindrel", &[FIRE], 0), bare("Drizzlet"));
    game.item(conditions.iter().map(|it| act!(0, condition, condition: it)).collect());
    game
}

fn flip(result: &str) -> Value {
    act!(0, checkup_flip, result: result)
}

trait Health {
    /// The damage and Special Conditions of seat 0's Active Pokémon.
    fn health(&self) -> Value;
}

impl Health for Game {
    fn health(&self) -> Value {
        let active = self.active(0);
        json!([active["damage"], active["conditions"]])
    }
}

#[test]
fn step_18_poison_puts_a_counter_after_every_turn() {
    let mut game = suffering(&["poisoned"]);
    game.next_turn(0);
    assert_eq!(game.health(), json!([10, ["poisoned"]]));
    game.next_turn(1);
    assert_eq!(game.health(), json!([20, ["poisoned"]]));
}

#[test]
fn card_text_can_strengthen_poison() {
    let mut game = suffering(&["poisoned"]);
    game.item(json!([act!(0, condition, condition: "poisoned", counters: 3)]));
    game.next_turn(0);
    assert_eq!(game.health(), json!([30, ["poisoned"]]));
}

#[test]
fn step_18_a_burn_puts_two_counters_on_tails_and_stays() {
    for (result, damage) in [("heads", 0), ("tails", 20)] {
        let mut game = suffering(&["burned"]);
        game.play(act!(0, pass));
        assert_eq!(game.asks("checkup_flip"), [0]);
        game.irregular(act!(1, draw), "pokemon.checkup.flip");
        game.play(json!([flip(result), act!(1, draw)]));
        assert_eq!(game.health(), json!([damage, ["burned"]]));
    }
}

#[test]
fn in_standard_a_burn_always_puts_two_counters_and_heads_cures_it() {
    for (result, left) in [("heads", json!([])), ("tails", json!(["burned"]))] {
        let mut game = suffering_under(&STANDARD, &["burned"]);
        game.play(json!([act!(0, pass), flip(result)]));
        assert_eq!(game.health(), json!([20, left]));
    }
}

#[test]
fn step_18_heads_wakes_an_asleep_pokemon() {
    for (result, left) in [("heads", json!([])), ("tails", json!(["asleep"]))] {
        let mut game = suffering(&["asleep"]);
        game.play(json!([act!(0, pass), flip(result)]));
        assert_eq!(game.health(), json!([0, left]));
        game.impossible(flip("heads"), "pokemon.checkup.flip");
    }
}

#[test]
fn step_21_an_asleep_or_paralyzed_pokemon_neither_attacks_nor_retreats() {
    for condition in ["asleep", "paralyzed"] {
        let game = suffering(&[condition]);
        assert_eq!((game.asks("attack"), game.asks("retreat")), (vec![], vec![]));
        game.irregular(act!(0, attack, name: "Scratch"), "pokemon.attack.condition");
        game.irregular(act!(0, retreat, to: "Fluffin"), "pokemon.retreat.condition");
    }
}

#[test]
fn step_21_a_confused_attacker_flips_first() {
    for (result, own, other) in [("heads", 0, 10), ("tails", 30, 0)] {
        let mut game = suffering(&["confused"]);
        game.irregular(act!(0, attack, name: "Scratch"), "pokemon.attack.confusion");
        game.play(act!(0, attack, name: "Scratch", confusion_flip: result));
        assert_eq!(game.health(), json!([own, ["confused"]]));
        assert_eq!(game.active(1)["damage"], other);
    }
}

#[test]
fn paralysis_lasts_through_its_owners_next_turn() {
    let mut game = suffering(&[]);
    game.item(json!([act!(1, condition, condition: "paralyzed")]));
    game.next_turn(0);
    assert_eq!(game.active(1)["conditions"], json!(["paralyzed"]));
    game.next_turn(1);
    assert_eq!(game.active(1)["conditions"], json!([]));
}

#[test]
fn step_22_the_checkup_takes_poison_then_burn_then_sleep() {
    let mut game = suffering(&["asleep", "burned", "poisoned"]);
    game.play(act!(0, pass));
    assert_eq!(game.active(0)["damage"], 10);
    game.play(json!([flip("tails"), flip("heads")]));
    assert_eq!(game.health(), json!([30, ["poisoned", "burned"]]));
}

#[test]
fn step_22_the_checkup_waits_for_the_end_of_the_turn() {
    let game = suffering(&["burned"]);
    game.impossible(flip("heads"), "pokemon.checkup.flip");
    game.irregular(act!(1, checkup), "pokemon.turn.order");
    game.impossible(json!([act!(0, pass), act!(1, checkup)]), "pokemon.checkup.order");
}

#[test]
fn step_22_poison_knocks_out_before_the_next_turn() {
    let mut game = facing(with("Cindrel", &[FIRE, FIRE], 0), with("Drizzlet", &[], 20));
    game.play(act!(0, attack, name: "Singe", effects: [act!(1, condition, condition: "poisoned")]));
    assert_eq!(game.active(1)["hp_left"], 10);
    assert!(kinds(&game.play(act!(0, checkup))).contains(&"knocked_out"));
    assert_eq!(game.asks("take_prizes"), [0]);
}

#[test]
fn sleep_confusion_and_paralysis_replace_each_other() {
    let game = suffering(&["poisoned", "asleep", "paralyzed", "confused", "poisoned"]);
    assert_eq!(game.health(), json!([0, ["poisoned", "confused"]]));
}

#[test]
fn retreating_or_evolving_clears_every_condition() {
    let mut game = suffering(&["poisoned", "burned", "confused"]);
    let mut evolved = game.clone();
    evolved.play(act!(0, evolve, card: "Kilnox"));
    assert_eq!(evolved.health(), json!([0, []]));
    game.play(act!(0, retreat, to: "Fluffin"));
    assert_eq!(game.side(0)["bench"][0]["conditions"], json!([]));
}

#[test]
fn a_fossil_gets_no_condition() {
    let game = facing(with("Fluffin", &[FIRE], 0), bare("Fern Fossil"));
    let effects = [act!(1, condition, condition: "asleep")];
    game.irregular(act!(0, attack, name: "Lullaby", effects: effects), "pokemon.condition.fossil");
}

#[test]
fn card_text_can_let_a_paralyzed_pokemon_attack_and_retreat() {
    let mut game = suffering(&["paralyzed"]);
    game.irregular(act!(0, attack, name: "Scratch"), "pokemon.attack.condition");
    game.item(json!([act!(0, modify, modifier: "despite_conditions")]));
    assert_eq!([game.asks("attack"), game.asks("retreat")], [[0], [0]]);
    game.play(act!(0, attack, name: "Scratch"));
}
