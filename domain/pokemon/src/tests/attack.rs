use super::*;

fn damage_of(attack: Value, attacker: &str, energy: &[&str], defender: &str) -> Value {
    let mut game = facing(with(attacker, energy, 0), bare(defender));
    game.play(attack);
    game.active(1)["damage"].take()
}

#[test]
fn step_17_an_attack_needs_the_kinds_and_amount_of_energy() {
    let singe = act!(0, attack, name: "Singe");
    for short in [&[FIRE][..], &[WATER, WATER], &[TWIN]] {
        let game = facing(with("Cindrel", short, 0), bare("Drizzlet"));
        game.irregular(singe.clone(), "pokemon.attack.cost");
    }
    assert_eq!(damage_of(singe, "Cindrel", &[WATER, FIRE], "Drizzlet"), 20);
    assert_eq!(damage_of(act!(0, attack, name: "Tumble"), "Fluffin", &[TWIN], "Drizzlet"), 20);
}

#[test]
fn step_17_weakness_and_resistance_apply_as_printed() {
    let ember =
        |defender| damage_of(act!(0, attack, name: "Ember Toss"), "Kilnox", &[FIRE], defender);
    assert_eq!([ember("Fluffin"), ember("Sproutle"), ember("Reefback ex")], [30, 60, 10]);
    assert_eq!(damage_of(act!(0, attack, name: "Bite"), "Brookjaw", &[WATER], "Kilnox"), 50);
    assert_eq!(damage_of(act!(0, attack, name: "Scratch"), "Cindrel", &[FIRE], "Reefback ex"), 0);
}

#[test]
fn step_17_the_attack_and_its_damage_are_those_on_the_card() {
    let game = facing(with("Cindrel", &[FIRE], 0), bare("Drizzlet"));
    game.irregular(act!(0, attack, name: "Firestorm"), "pokemon.attack.unknown");
    game.irregular(act!(0, attack, name: "Scratch", damage: 30), "pokemon.attack.damage");
}

#[test]
fn text_changes_the_damage_before_weakness() {
    let flurry = |base: u16| {
        let attack = act!(0, attack, name: "Cinder Flurry", flips: ["heads"], base_damage: base);
        damage_of(attack, "Ashwing", &[FIRE, FIRE], "Bramblet")
    };
    assert_eq!([flurry(40), flurry(0)], [80, 0]);
}

#[test]
fn damage_to_the_bench_skips_weakness() {
    let mut game = facing(with("Trilobud", &[FIRE], 0), bare("Drizzlet"));
    game.play(act!(0, attack, name: "Stone Sting", target: "Fluffin"));
    assert_eq!(game.side(1)["bench"][0]["damage"], 20);
}

#[test]
fn an_attack_ends_the_turn() {
    let mut game = facing(with("Cindrel", &[FIRE], 0), bare("Drizzlet"));
    game.play(act!(0, attack, name: "Scratch"));
    game.irregular(act!(0, attack, name: "Scratch"), "pokemon.attack.once_per_turn");
    game.irregular(act!(0, bench, card: "Ashwing"), "pokemon.turn.over");
    game.play(act!(1, draw));
}

#[test]
fn step_18_a_knock_out_gives_a_prize_and_the_bench_fills_the_spot() {
    let mut game = facing(with("Cindrel", &[FIRE], 0), with("Drizzlet", &[WATER], 40));
    game.irregular(act!(0, take_prizes, count: 1), "pokemon.prize.count");
    game.impossible(act!(1, promote, pokemon: "Fluffin"), "pokemon.promote.required");

    game.play(act!(0, attack, name: "Scratch"));
    assert_eq!(game.side(1)["discard"]["known"], json!(["demo-8", "demo-34"]));
    assert_eq!(game.asks("take_prizes"), [0]);
    game.irregular(act!(0, take_prizes, count: 2), "pokemon.prize.count");
    let promote = act!(1, promote, pokemon: "Fluffin");
    game.irregular(json!([promote, act!(1, draw)]), "pokemon.prize.owed");

    game.play(act!(0, take_prizes));
    assert_eq!((game.count(0, "prizes"), game.count(0, "hand")), (5, 8));
    game.irregular(act!(1, draw), "pokemon.promote.required");
    game.play(json!([promote, act!(1, draw)]));
    assert_eq!(game.active(1)["name"], "Fluffin");
}

#[test]
fn step_18_an_option_makes_a_knock_out_need_more_damage_than_hp() {
    for (damage, stands) in [(40, true), (50, false)] {
        let (own, other) = (with("Cindrel", &[FIRE], 0), with("Drizzlet", &[], damage));
        let mut game = facing_under(&DP, json!({"knock_out": "above_hp"}), own, other);
        game.play(act!(0, attack, name: "Scratch"));
        assert_eq!(game.active(1).is_object(), stands);
    }
}

#[test]
fn step_18_a_pokemon_with_hp_left_is_not_knocked_out() {
    let game = facing(with("Cindrel", &[FIRE], 0), bare("Drizzlet"));
    game.irregular(act!(0, attack, name: "Scratch", knock_out: true), "pokemon.knock_out.damage");
}

#[test]
fn the_card_says_how_many_prizes_it_gives() {
    for (defender, damage, prizes) in [("Reefback ex", 100, 2), ("Fern Fossil", 40, 1)] {
        let mut game = facing(with("Fluffin", &[TWIN], 0), with(defender, &[], damage));
        game.play(act!(0, attack, name: "Tumble"));
        assert_eq!(game.side(0)["prizes_owed"], prizes);
    }
}

#[test]
fn when_both_active_pokemon_fall_the_next_player_promotes_first() {
    let mut game = facing(with("Cindrel", &[FIRE, FIRE], 40), with("Drizzlet", &[], 40));
    game.play(act!(0, attack, name: "Singe", effects: [act!(0, damage, amount: 10)]));
    game.play(json!([act!(0, take_prizes), act!(1, take_prizes)]));
    game.irregular(act!(0, promote, pokemon: "Fluffin"), "pokemon.promote.order");
    game.play(json!([act!(1, promote, pokemon: "Fluffin"), act!(0, promote, pokemon: "Fluffin")]));
}

#[test]
fn without_card_data_the_sender_states_damage_knock_outs_and_prizes() {
    let mut game = facing(bare("Unheard Of"), bare("Never Seen"));
    let events = game.play(act!(0, attack, name: "Wallop", damage: 70, knock_out: true, prizes: 2));
    assert!(events.iter().any(|event| event.basis == matchbook_core::Basis::Unchecked));
    assert_eq!((game.active(1), game.side(0)["prizes_owed"].take()), (Value::Null, json!(2)));
}

#[test]
fn a_card_described_inline_is_checked_like_any_other() {
    let facts = json!({"kind": "pokemon", "stage": "basic", "hp": 20, "prizes": 3,
        "weakness": [{"type": "fire", "value": "x2"}], "resistance": []});
    let paper = json!({"cards": [{"name": "Paper Crane", "facts": facts}]});
    let mut game = facing(with("Cindrel", &[FIRE], 0), paper);
    game.play(act!(0, attack, name: "Scratch"));
    assert_eq!(game.side(0)["prizes_owed"], 3);
}
