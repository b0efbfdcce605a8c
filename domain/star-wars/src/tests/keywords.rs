use super::*;

fn give(seat: u8, unit: &str, name: &str, value: i8) -> Value {
    text(seat, unit, modify(unit, json!({"keyword": {"name": name, "value": value}})))
}

fn reroll(seat: u8, dice: &[u8], faces: &[u8]) -> Value {
    json!({"type": "reroll", "seat": seat, "dice": dice, "faces": faces})
}

/// The Dark Side has rolled, and the Light Side holds the prevention window.
fn threatened(attacker: &str, defender: &str, dice: &[u8]) -> Game {
    let start = at(&EARLY, "battle", &[attacker], &[defender]);
    after(
        &start,
        json!([
            attack(0, attacker, defender),
            both_pass(),
            roll(0, dice),
            both_pass(),
            by(0, "pass")
        ]),
    )
}

#[test]
fn accuracy_adds_to_each_die_and_makes_no_natural_six() {
    let game = at(&EARLY, "battle", &["Dusk Sniper"], &["Dawn Escort"]);
    let dealt = |game: &Game, dice| {
        damage_on(&after(game, strike(0, "Dusk Sniper", "Dawn Escort", dice)), "dawn-escort-1")
    };
    assert_eq!(dealt(&game, &[5, 3, 2, 1]), 2);
    assert_eq!(dealt(&after(&game, give(0, "Dusk Sniper", "accuracy", 2)), &[1, 1, 1, 1]), 4);
    assert_eq!(dealt(&after(&game, give(0, "Dusk Sniper", "accuracy", -2)), &[5, 4, 4, 4]), 1);
}

#[test]
fn critical_hit_adds_up_and_counts_once_on_the_final_dice() {
    let game = at(&EARLY, "battle", &["Dusk Sniper"], &["Dawn Escort"]);
    let twice = after(&game, strike(0, "Dusk Sniper", "Dawn Escort", &[6, 6, 1, 1]));
    assert_eq!(damage_on(&twice, "dawn-escort-1"), 4);
    let start = json!([
        give(0, "Dusk Sniper", "lucky", 1),
        attack(0, "Dusk Sniper", "Dawn Escort"),
        both_pass(),
        roll(0, &[6, 1, 1, 1])
    ]);
    let lost = after(&after(&game, start), json!([reroll(0, &[0], &[5]), pass_on()]));
    assert_eq!(damage_on(&lost, "dawn-escort-1"), 1);
}

#[test]
fn shields_add_up_and_armor_needs_five_after_accuracy_and_does_not_stack() {
    let mut game = at(&EARLY, "battle", &["Dusk Sniper"], &["Dawn Bulwark"]);
    breach(&game, strike(0, "Dusk Sniper", "Dawn Bulwark", &[1, 1, 1]), "attack.dice");
    game.play(json!([
        give(1, "Dawn Bulwark", "armor", 0),
        strike(0, "Dusk Sniper", "Dawn Bulwark", &[4, 3])
    ]));
    assert_eq!(damage_on(&game, "dawn-bulwark-1"), 1);
}

#[test]
fn no_static_keyword_works_in_the_build_zone() {
    let reach =
        text(0, "Dusk Fighter", modify("Dusk Fighter", json!({"can": "attack_build_zone"})));
    let mut game = at(&EARLY, "battle", &["Dusk Fighter"], &["Dawn Bulwark"]);
    game.play(json!([restate(1, "Dawn Bulwark", "in_build_zone", true), reach]));
    game.play(strike(0, "Dusk Fighter", "Dawn Bulwark", &[4, 4, 1]));
    assert_eq!(damage_on(&game, "dawn-bulwark-1"), 2);
}

#[test]
fn bombard_replaces_the_base_power_and_reaches_only_the_ground() {
    let mut game = at(&EARLY, "battle", &["Dusk Bomber"], &["Vale Speeder", "Vale Medic"]);
    breach(&game, attack(0, "Dusk Bomber", "Vale Medic"), "attack.target");
    breach(&game, strike(0, "Dusk Bomber", "Vale Speeder", &[1, 1, 1]), "attack.dice");
    game.play(json!([
        attack(0, "Dusk Bomber", "Vale Speeder"),
        battle_card(0, "Hard Burn", modify("Dusk Bomber", json!({"power": 1})))
    ]));
    breach(&game, keyword(1, "Vale Speeder", "retaliate"), "ability.keyword");
    game.play(json!([both_pass(), roll(0, &[1, 1, 1])]));
}

#[test]
fn ion_cannon_is_bombard_reversed_and_leaves_out_the_stack_bonus() {
    let mut game = at(&EARLY, "battle", &["Ash Battery"], &["Dawn Escort"]);
    game.play(json!([
        restate(0, "Ash Battery", "cards", vec!["Ash Battery", "Ash Trooper"]),
        hold(1, "Dawn Escort")
    ]));
    breach(&game, strike(0, "Ash Battery", "Dawn Escort", &[1, 1, 1]), "attack.dice");
    game.play(strike(0, "Ash Battery", "Dawn Escort", &[3, 2]));
    assert_eq!(damage_on(&game, "dawn-escort-1"), 1);
}

#[test]
fn each_instance_of_evade_is_paid_for_and_used_once_for_a_source() {
    let evade = keyword(1, "Twin Guard", "evade");
    let mut game = threatened("Lord Morrow (A)", "Twin Guard", &[4, 4, 4, 1, 1]);
    breach(&game, with(keyword(1, "Twin Guard", "deflect"), "value", 1), "ability.keyword");
    breach(&game, with(evade.clone(), "force", 0), "ability.force");
    game.play(json!([evade, by(0, "pass"), evade, by(0, "pass")]));
    breach(&game, evade.clone(), "ability.once");
    game.play(by(1, "pass"));
    assert_eq!((damage_on(&game, "twin-guard-1"), side(&game, 1)["force"].take()), (1, json!(4)));
    let more = json!({"type": "damage", "unit": "Twin Guard", "amount": 1});
    game.play(json!([battle_card(0, "Hard Burn", more), by(0, "pass"), evade, both_pass()]));
    assert_eq!(damage_on(&game, "twin-guard-1"), 1);
}

#[test]
fn evade_needs_its_force_and_its_window_and_does_not_stop_counters() {
    let evade = keyword(1, "Twin Guard", "evade");
    let mut game = threatened("Lord Morrow (A)", "Twin Guard", &[4, 1, 1, 1, 1]);
    breach(
        &game,
        json!([{"type": "resync", "sides": [{"seat": 1, "force": 0}]}, evade]),
        "ability.force",
    );
    let counters = json!({"type": "damage_counters", "unit": "Twin Guard", "amount": 2});
    game.play(json!([by(1, "pass"), battle_card(0, "Hard Burn", counters)]));
    assert_eq!(damage_on(&game, "twin-guard-1"), 3);
    breach(&game, evade, "window.kind");
}

#[test]
fn a_disrupted_evade_prevents_nothing_and_stays_paid() {
    let mut game = at(&LAST, "battle", &["Lord Morrow (A)"], &["Twin Guard"]);
    game.play(json!([
        pass_on(),
        attack(0, "Lord Morrow", "Twin Guard"),
        both_pass(),
        roll(0, &[4, 4, 1, 1, 1]),
        both_pass(),
        by(0, "pass"),
        keyword(1, "Twin Guard", "evade")
    ]));
    assert_eq!(damage_on(&after(&game, pass_on()), "twin-guard-1"), 1);
    game.play(json!([battle_card(0, "Static Burst", json!({"type": "disrupt"})), pass_on()]));
    assert_eq!((damage_on(&game, "twin-guard-1"), side(&game, 1)["force"].take()), (2, json!(5)));
}

#[test]
fn deflect_deals_only_what_it_prevented_in_its_arena_and_can_be_deflected_again() {
    let deflect = |seat, unit, target| with(keyword(seat, unit, "deflect"), "target", target);
    let mut game = threatened("Lord Morrow (B)", "Twin Guard", &[4, 4, 1, 1, 1, 1]);
    game.play(json!([give(1, "Twin Guard", "deflect", 3), {"type": "resync", "sides": [{"seat": 0, "units": [{"cards": ["Ash Trooper"]}]}]}]));
    breach(&game, deflect(1, "Twin Guard", "Ash Trooper"), "ability.keyword");
    game.play(json!([
        deflect(1, "Twin Guard", "Lord Morrow"),
        both_pass(),
        deflect(0, "Lord Morrow", "Twin Guard"),
        pass_on()
    ]));
    assert_eq!([damage_on(&game, "lord-morrow-b-1"), damage_on(&game, "twin-guard-1")], [1, 1]);
}

#[test]
fn enhance_costs_more_and_only_where_it_is_printed() {
    let game = after(
        &at(&EARLY, "battle", &["Dusk Fighter"], &["Dawn Fighter"]),
        attack(0, "Dusk Fighter", "Dawn Fighter"),
    );
    let play = |card, enhance| with(with_card(0, "play_battle", card), "enhance", enhance);
    let force_left = |action| side(&after(&game, action), 0)["force"].take();
    assert_eq!([force_left(play("Hard Burn", false)), force_left(play("Hard Burn", true))], [5, 3]);
    breach(&game, with(play("Hard Burn", true), "force", 2), "ability.force");
    breach(&game, play("Brace", true), "ability.keyword");
}

#[test]
fn lucky_adds_up_into_one_use_for_or_against_its_unit_and_not_on_dice_of_damage() {
    let mut game = at(&EARLY, "battle", &["Dusk Fighter"], &["Dawn Runner"]);
    game.play(json!([attack(0, "Dusk Fighter", "Dawn Runner"), both_pass(), roll(0, &[4, 5, 6])]));
    breach(&game, reroll(0, &[0], &[6]), "ability.keyword");
    game.play(by(0, "pass"));
    let all = reroll(1, &[0, 1, 2], &[1, 1, 4]);
    breach(&game, all.clone(), "ability.keyword");
    game.impossible(reroll(1, &[0, 0], &[1, 1]), "star_wars.attack.reroll");
    game.play(json!([give(1, "Dawn Runner", "lucky", 1), all, both_pass(), both_pass()]));
    assert_eq!(damage_on(&game, "dawn-runner-1"), 1);
    let dice = json!({"type": "dice_of_damage", "unit": "Dawn Runner", "dice": 1});
    game.play(json!([battle_card(0, "Hard Burn", dice), roll(0, &[4]), by(0, "pass")]));
    breach(&game, reroll(1, &[0], &[1]), "ability.keyword");
}

#[test]
fn dice_of_damage_ignore_accuracy_and_critical_hit() {
    let dice = json!([{"type": "dice_of_damage", "unit": "Dawn Escort", "dice": 3}]);
    let mut game = after(
        &at(&EARLY, "build", &["Dusk Sniper"], &["Dawn Escort"]),
        trigger(0, "Dusk Sniper", dice),
    );
    breach(&game, roll(0, &[6, 4]), "attack.dice");
    game.play(json!([roll(0, &[6, 4, 3]), pass_on()]));
    assert_eq!(damage_on(&game, "dawn-escort-1"), 2);
}

#[test]
fn stun_follows_any_damage_that_is_not_prevented_and_ends_with_the_battle() {
    let mut game = at(&EARLY, "battle", &["Ash Walker"], &["Vale Ambusher"]);
    game.play(hold(1, "Vale Ambusher"));
    let power = |game: &Game| unit(game, "vale-ambusher-1")["power"].take();
    game.play(json!([
        attack(0, "Ash Walker", "Vale Ambusher"),
        both_pass(),
        roll(0, &[4, 4, 1, 1, 1]),
        both_pass(),
        by(0, "pass")
    ]));
    let brace = battle_card(1, "Brace", json!({"type": "prevent", "unit": "Vale Ambusher"}));
    assert_eq!(power(&after(&game, json!([brace, both_pass()]))), 4);
    game.play(by(1, "pass"));
    assert_eq!(power(&game), 3);
    game.play(both_pass());
    assert_eq!((power(&game), table(&game)["step"].take()), (json!(4), json!("end_of_turn")));
}

#[test]
fn overload_is_declared_as_power_and_then_as_damage_that_can_be_prevented() {
    let boost = with(modify("Lord Morrow", json!({"power": 2})), "lasts", "attack");
    let burn = json!([{"type": "damage", "unit": "Lord Morrow", "amount": 3}]);
    let mut game = at(&EARLY, "battle", &["Lord Morrow (A)"], &["Twin Guard"]);
    game.play(json!([
        attack(0, "Lord Morrow", "Twin Guard"),
        trigger(0, "Lord Morrow", json!([boost])),
        both_pass(),
        roll(0, &[1; 7]),
        both_pass(),
        both_pass(),
        trigger(0, "Lord Morrow", burn),
        keyword(0, "Lord Morrow", "evade"),
        both_pass()
    ]));
    let unit = unit(&game, "lord-morrow-a-1");
    assert_eq!([&unit["power"], &unit["damage"]], [5, 1]);
}

#[test]
fn reserves_works_in_the_build_zone_and_nowhere_else() {
    let mut game = after(
        &at(&LAST, "build", &[], &["Vale Medic"]),
        json!([by(0, "end_build"), by(1, "draw")]),
    );
    let reserves = with(ability(1, "Vale Medic", "Reserves"), "effects", vec![by(1, "draw")]);
    breach(&game, reserves.clone(), "ability.keyword");
    game.play(json!([restate(1, "Vale Medic", "in_build_zone", true), reserves]));
    assert_eq!(side(&game, 1)["hand"]["count"], 7);
}

#[test]
fn upkeep_is_due_in_the_build_zone_and_aboard_but_not_beneath_a_stack() {
    let game = at(&LAST, "build_roll", &["Dusk Fighter", "Dusk Veteran"], &[]);
    let due =
        |change| after(&game, json!([change, build_roll(1), both_pass()])).table().triggers.len();
    assert_eq!(due(restate(0, "Dusk Veteran", "in_build_zone", true)), 1);
    assert_eq!(due(restate(0, "Dusk Veteran", "on", "Dusk Fighter")), 1);
    assert_eq!(due(restate(0, "Dusk Veteran", "cards", vec!["Dusk Ace", "Dusk Veteran"])), 0);
}

#[test]
fn a_bounty_needs_a_discard_and_comes_once_even_if_its_unit_is_gone() {
    let game = at(&EARLY, "battle", &["Cinder Hunter"], &["Vale Medic"]);
    let next_build = |game: &Game, turn| {
        after(
            game,
            json!([{"type": "resync", "turn": turn, "sides": [{"seat": 0, "in_play": []}]}, build_roll(1), both_pass()]),
        )
    };
    let hunt = |dice| after(&game, strike(0, "Cinder Hunter", "Vale Medic", dice));
    assert_eq!(table(&next_build(&hunt(&[4, 4, 1, 1]), 3))["triggers"], json!([]));
    let mut earned = next_build(&hunt(&[4, 4, 4, 1]), 3);
    earned.play(with(by(0, "resolve"), "effects", vec![with(by(0, "force"), "amount", 2)]));
    assert_eq!(side(&earned, 0)["force"], 8);
    assert_eq!(table(&next_build(&earned, 4))["triggers"], json!([]));
}

#[test]
fn intercept_is_for_another_unit_of_its_arena_and_may_be_paid_to_no_effect() {
    let intercept = keyword(1, "Dawn Escort", "intercept");
    let game =
        at(&EARLY, "battle", &["Dusk Bomber"], &["Dawn Escort", "Dawn Bulwark", "Vale Militia"]);
    let attacked = |target| after(&game, json!([attack(0, "Dusk Bomber", target), by(0, "pass")]));
    breach(&attacked("Dawn Escort"), intercept.clone(), "ability.keyword");
    breach(&attacked("Vale Militia"), intercept.clone(), "ability.keyword");
    // The new defender has no Shields, so all three dice are rolled.
    after(&attacked("Dawn Bulwark"), json!([intercept, both_pass(), roll(0, &[1, 1, 1])]));
    let hidden = text(1, "Dawn Escort", modify("Dawn Escort", json!({"cant": "be_attacked"})));
    let wasted = after(&attacked("Dawn Bulwark"), json!([hidden, intercept, by(0, "pass")]));
    assert_eq!(table(&wasted)["attack"]["target"], "dawn-bulwark-1");
    assert_eq!(side(&wasted, 1)["force"], 5);
    breach(&wasted, intercept, "ability.once");
}

#[test]
fn overkill_counts_remaining_health_and_armor_does_not_reduce_what_moves() {
    let mut game =
        at(&EARLY, "battle", &["Dusk Cruiser"], &["Dawn Fighter", "Dawn Bulwark", "Vale Militia"]);
    game.play(json!([
        restate(1, "Dawn Fighter", "damage", 2),
        hold(1, "Dawn Fighter"),
        strike(0, "Dusk Cruiser", "Dawn Fighter", &[4, 4, 4, 4, 1, 1])
    ]));
    let onto = |target| with(by(0, "overkill"), "target", target);
    breach(&game, onto("Vale Militia"), "attack.overkill");
    assert_eq!(
        damage_on(&after(&game, json!([by(0, "overkill"), both_pass()])), "dawn-bulwark-1"),
        0
    );
    game.play(onto("Dawn Bulwark"));
    let brace =
        battle_card(1, "Brace", json!({"type": "prevent", "unit": "Dawn Bulwark", "amount": 1}));
    game.play(json!([by(0, "pass"), brace, both_pass()]));
    assert_eq!((damage_on(&game, "dawn-bulwark-1"), in_play(&game, "dawn-fighter-1")), (2, None));
}

#[test]
fn retaliate_is_activated_once_and_before_the_roll() {
    let retaliate = keyword(1, "Vale Speeder", "retaliate");
    let mut game = at(&EARLY, "battle", &["Ash Trooper"], &["Vale Speeder"]);
    game.play(json!([
        hold(1, "Vale Speeder"),
        attack(0, "Ash Trooper", "Vale Speeder"),
        by(0, "pass")
    ]));
    breach(&game, json!([retaliate, by(0, "pass"), retaliate]), "ability.once");
    breach(
        &game,
        json!([by(1, "pass"), roll(0, &[1, 1]), by(0, "pass"), retaliate]),
        "window.kind",
    );
}

#[test]
fn hidden_cost_needs_the_keyword_and_an_unrestricted_window_and_opens_no_disrupt_window() {
    let mut game = at(&LAST, "battle", &["Dusk Fighter"], &["Dawn Fighter"]);
    game.play(json!([{"type": "resync", "sides": [{"seat": 1, "face_down": [2]}]}, attack(0, "Dusk Fighter", "Dawn Fighter"), by(0, "pass")]));
    let ambush = |card| with(with_card(1, "deploy", card), "slot", 1);
    breach(&game, ambush("Vale Speeder"), "build.hidden_cost");
    breach(
        &game,
        json!([by(1, "pass"), roll(0, &[1, 1, 1]), by(0, "pass"), ambush("Vale Ambusher")]),
        "turn.order",
    );
    let window = table(&after(&game, ambush("Vale Ambusher")))["window"].take();
    assert_eq!((&window["kind"], &window["holder"]), (&json!("attack"), &json!(0)));
}

#[test]
fn intercept_takes_the_attack_and_overkill_moves_only_the_excess() {
    let mut game = at(&EARLY, "battle", &["Dusk Cruiser"], &["Dawn Fighter", "Dawn Escort"]);
    game.play(json!([
        hold(1, "Dawn Fighter"),
        hold(1, "Dawn Escort"),
        attack(0, "Dusk Cruiser", "Dawn Fighter"),
        by(0, "pass")
    ]));
    let mut intercepted = game.clone();
    intercepted.play(keyword(1, "Dawn Escort", "intercept"));
    assert_eq!(table(&intercepted)["attack"]["target"], "dawn-escort-1");
    game.play(json!([by(1, "pass"), roll(0, &[4, 4, 4, 4, 4, 1]), pass_on()]));
    let overkill =
        |hits| json!({"type": "overkill", "seat": 0, "target": "Dawn Escort", "hits": hits});
    breach(&game, overkill(3), "attack.overkill");
    game.play(json!([overkill(2), pass_on()]));
    assert_eq!(
        (unit(&game, "dawn-fighter-1"), &unit(&game, "dawn-escort-1")["damage"]),
        (Value::Null, &json!(2))
    );
}

#[test]
fn deflected_damage_gets_its_own_window() {
    let mut game = at(&EARLY, "battle", &["Lord Morrow (B)"], &["Sera Vey (A)"]);
    let mut deflect = keyword(0, "Lord Morrow (B)", "deflect");
    deflect["target"] = "Sera Vey (A)".into();
    game.play(json!([
        attack(1, "Sera Vey (A)", "Lord Morrow (B)"),
        both_pass(),
        roll(1, &[4, 4, 1, 1]),
        both_pass(),
        deflect,
        both_pass()
    ]));
    assert_eq!(unit(&game, "lord-morrow-b-1")["damage"], 1);
    assert_eq!(
        table(&game)["window"]["damage"],
        json!([{"seat": 0, "target": "sera-vey-a-1", "amount": 1}])
    );
}

#[test]
fn upkeep_and_an_earned_bounty_fire_as_the_build_step_starts() {
    let mut game = at(&EARLY, "battle", &["Cinder Hunter"], &["Vale Medic"]);
    game.play(json!([{"type": "attack", "seat": 0, "unit": "Cinder Hunter", "target": "Vale Medic", "dice": [4, 4, 4, 4]},
        pass_on(), by(0, "end_turn"), by(0, "draw"), by(1, "draw"), {"type": "build_roll", "seat": 1, "face": 2}, pass_on()]));
    let triggers = &table(&game)["triggers"];
    assert_eq!([&triggers[0]["name"], &triggers[1]["name"]], ["Upkeep", "Bounty"]);
    breach(&game, by(0, "end_build"), "trigger.order");
}

#[test]
fn hidden_cost_deploys_in_a_window_for_force() {
    let mut game = at(&LAST, "battle", &["Dusk Fighter"], &["Dawn Fighter"]);
    game.play(json!([{"type": "resync", "sides": [{"seat": 1, "face_down": [1, 2]}]}, attack(0, "Dusk Fighter", "Dawn Fighter"), by(0, "pass")]));
    let ambush = |slot| json!({"type": "deploy", "seat": 1, "slot": slot, "card": "Vale Ambusher"});
    breach(&game, ambush(1), "build.hidden_cost");
    game.play(ambush(2));
    assert_eq!(table(&game)["sides"][1]["force"], 3);
}

#[test]
fn retaliate_strikes_after_its_unit_is_discarded_and_armor_counts() {
    let mut game = at(&EARLY, "battle", &["Ash Walker"], &["Vale Speeder"]);
    game.play(json!([{"type": "hold", "seat": 1, "unit": "Vale Speeder"}, attack(0, "Ash Walker", "Vale Speeder"), by(0, "pass"),
        {"type": "use_keyword", "seat": 1, "unit": "Vale Speeder", "keyword": "retaliate"},
        both_pass(), roll(0, &[4, 4, 4, 1, 1]), pass_on(), roll(1, &[4, 5]), pass_on()]));
    assert_eq!(
        (unit(&game, "vale-speeder-1"), &unit(&game, "ash-walker-1")["damage"]),
        (Value::Null, &json!(1))
    );
}

#[test]
fn an_unread_ability_is_not_offered_in_the_build_zone() {
    let game = at(&LAST, "build", &["Ash Clerk"], &[]);
    assert_eq!(game.prompt().offers("use_ability").count(), 1);
    let retreated = after(&game, json!([restate(0, "Ash Clerk", "in_build_zone", true)]));
    assert_eq!(retreated.prompt().offers("use_ability").count(), 0);
}
