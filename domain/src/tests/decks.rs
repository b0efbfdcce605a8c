use matchbook_core::{
    AnyCatalogue, Log, Mending, Opening, Reader, Ruleset, Ruling, Sender, Stored, Viewer,
};
use matchbook_testkit::corpus;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use uuid::Uuid;

use super::run::Run;
use crate::decks::{ArchetypeRules, Archetypes, Evidence, Shown, shown};
use crate::games::{self, RULESETS};
use crate::live_log::LiveLog;

const SAMPLE: &str = include_str!("../../pokemon/src/live_log/tests/sample.txt");

fn standard() -> &'static dyn Ruleset {
    games::ruleset("pokemon-standard").unwrap()
}

fn shown_in(ruleset: &'static dyn Ruleset, events: &[Stored]) -> Vec<Shown> {
    shown(Log { ruleset, stream: Uuid::nil(), events }).unwrap()
}

fn imported(text: &[u8], catalogue: &dyn AnyCatalogue) -> Vec<Shown> {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let sender = &mut Sender::offline(catalogue, &mut rng);
    let imported = LiveLog::parse(text).unwrap().import(Uuid::nil(), None, sender).unwrap();
    shown_in(standard(), &imported.outcome.stored)
}

fn plays(seat: &Shown) -> Vec<String> {
    seat.plays.iter().map(|play| format!("{} {}", play.turn, play.card)).collect()
}

fn name(ruleset: &str, deck: Value) -> Option<String> {
    let mut evidence = deck;
    evidence["ruleset"] = ruleset.into();
    let evidence: Evidence = serde_json::from_value(evidence).unwrap();
    ArchetypeRules::built_in(games::ruleset(ruleset).unwrap().game()).archetype(&evidence)
}

/// Each Pokémon's name, copies, attacks and earlier stage.
fn standard_name(pokemon: &[(&str, u16, u16, &str)]) -> Option<String> {
    let cards = pokemon.iter().map(|&(name, copies, attacks, from)| {
        let from = Vec::from_iter(from.split_terminator(','));
        let card =
            json!({"copies": copies, "attacks": attacks, "fights": true, "grows_from": from});
        (name.to_owned(), card)
    });
    name("pokemon-standard", json!({"cards": Value::Object(cards.collect())}))
}

#[test]
fn the_built_in_rules_of_every_ruleset_are_sound() {
    for &ruleset in RULESETS.iter() {
        let rules: Archetypes = serde_json::from_str(ruleset.archetypes()).unwrap();
        assert_eq!(rules.check(ruleset), Ok(()), "{}", ruleset.id());
    }
}

#[test]
fn a_log_gives_each_seats_plays_by_its_own_turns_with_or_without_card_data() {
    for catalogue in [standard().demo_catalogue(), standard().load_catalogue("[]").unwrap()] {
        let seats = imported(SAMPLE.as_bytes(), &*catalogue);
        let unbasic = |seat| plays(seat).join(", ").replace("Basic ", "");
        assert_eq!(
            unbasic(&seats[0]),
            "0 Pipwit, 1 Trail Map, 1 Sproutle, 1 Grass Energy, 1 Old Quarry, 2 Bramblet, \
             2 Grass Energy, 2 Ranger's Advice, 2 Galewit"
        );
        assert_eq!(unbasic(&seats[1]), "0 Zappup, 1 Lightning Energy, 1 Camp Cook");
        assert!(!json!(seats[0].evidence).to_string().contains("Padded Vest"));
    }
}

#[test]
fn a_list_names_a_deck_only_once_it_is_released() {
    let opening =
        Opening { seats: 2, best_of: 1, options: Value::Null, higher_seed: None, binding: None };
    let mut run = Run::open(games::ruleset("pokemon-dp").unwrap(), &opening);
    let deck = include_str!("../../pokemon/src/demo/dp-kiln.txt");
    run.play(Viewer::Judge, &json!({"type": "register_deck", "seat": 0, "deck": deck})).unwrap();
    run.play(Viewer::Judge, &json!({"type": "concede", "seat": 1})).unwrap();
    let evidence = |run: &Run| shown(run.log()).unwrap().remove(0).evidence;
    assert_eq!(json!(evidence(&run))["cards"], json!({}));
    run.play(Viewer::Judge, &json!({"type": "release_secrets"})).unwrap();
    assert_eq!(ArchetypeRules::built_in("pokemon").archetype(&evidence(&run)).unwrap(), "Pyrelord");
}

#[test]
fn a_play_counts_in_every_game_until_it_is_undone() {
    for &ruleset in RULESETS.iter() {
        let mut bots = ruleset.simulate(ruleset.demo_catalogue(), &[], 1, 1).unwrap();
        let mut run = Run::open(ruleset, bots.opening());
        run.live.truncate(1);
        let plays = |run: &Run| shown(run.log()).unwrap().into_iter().flat_map(|it| it.plays);
        while plays(&run).next().is_none() {
            for _ in 0..20 {
                let action = bots.next(&bots.prompt()).unwrap();
                run.play(Viewer::Judge, &action.expect("a card is played before the end")).unwrap();
            }
        }
        let first = plays(&run).map(|play| play.seq).min().unwrap();
        let events = run.log().narrate(&Reader::new(Viewer::Judge)).unwrap().1;
        let rewind_to = Some(events[first as usize - 1].action_seq - 1);
        run.mend(Viewer::Judge, &Mending::Ruling(Ruling { rewind_to, ..Ruling::default() }));
        assert_eq!(plays(&run).next(), None, "{}", ruleset.id());
    }
}

#[test]
fn a_rule_names_a_deck_whose_line_has_only_begun() {
    assert_eq!(standard_name(&[("dreepy", 2, 0, ""), ("Budew", 1, 2, "")]).unwrap(), "Dragapult");
    assert_eq!(standard_name(&[("Dreepy", 1, 0, "")]), None);
}

#[test]
fn a_line_that_only_draws_cards_gives_way_to_the_real_attacker() {
    let engine = [("Dreepy", 4, 0, ""), ("Drakloak", 3, 1, "Dreepy")];
    let attacker = [("Nib", 4, 0, ""), ("Moth", 3, 5, "Nib")];
    assert_eq!(standard_name(&engine).unwrap(), "Dragapult");
    assert_eq!(standard_name(&[engine, attacker].concat()).unwrap(), "Moth");
}

#[test]
fn the_leading_line_names_another_deck_and_support_does_not() {
    let deck = [("Nib", 3, 1, ""), ("Moth ex", 2, 2, "Nib"), ("Fezandipiti ex", 3, 3, "")];
    assert_eq!(standard_name(&deck).unwrap(), "Moth");
    assert_eq!(
        standard_name(&[("Moth V", 2, 0, ""), ("Moth VSTAR", 2, 0, "Moth V")]).unwrap(),
        "Moth"
    );
}

#[test]
fn a_deck_that_showed_too_little_or_no_clear_leader_gets_no_name() {
    assert_eq!(standard_name(&[("Moth ex", 1, 3, "")]), None);
    assert_eq!(standard_name(&[("Nib", 4, 1, ""), ("Wasp ex", 1, 0, "")]), None);
    assert_eq!(standard_name(&[("Moth ex", 2, 2, ""), ("Wasp ex", 2, 2, "")]), None);
    let foreign = json!({"Motte-ex": {"copies": 4, "attacks": 3, "fights": true, "foreign": true}});
    assert_eq!(name("pokemon-standard", json!({"cards": foreign})), None);
}

#[test]
fn a_list_goes_by_its_longest_line_although_nothing_attacked() {
    let card =
        |copies, from: &[&str]| json!({"copies": copies, "fights": true, "grows_from": from});
    let cards = json!({"Nib": card(4, &[]), "Moth": card(3, &["Nib"]), "Wasp": card(4, &[])});
    assert_eq!(name("pokemon-dp", json!({"listed": true, "cards": cards})).unwrap(), "Moth");
}

#[test]
fn a_star_wars_deck_goes_by_its_side_and_most_of_its_units() {
    let unit = |traits| json!({"copies": 4, "fights": true, "traits": traits});
    let cards =
        json!({"A": unit("Imperial Soldier"), "B": unit("Imperial Walker"), "C": unit("Droid")});
    let deck = json!({"side": "dark", "cards": cards});
    assert_eq!(name("star-wars-2005", deck).unwrap(), "Dark Side Imperials");
    let mixed = json!({"A (B)": unit("Imperial"), "B": unit("Droid"), "C": unit("Creature")});
    assert_eq!(name("star-wars-2005", json!({"side": "dark", "cards": mixed})), None);
    let unknown = json!({"side": "dark", "listed": true, "cards": {"A (Starter)": {"copies": 9}}});
    assert_eq!(name("star-wars-2005", unknown), None);
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn nine_in_ten_real_decks_that_showed_six_pokemon_get_an_archetype() {
    let rules = ArchetypeRules::built_in("pokemon");
    let logs = corpus::files("pokemon/live-logs").into_iter().filter(|it| it.0.ends_with(".txt"));
    let (mut decks, mut named) = (0, 0);
    let catalogue = standard().demo_catalogue();
    for seat in logs.flat_map(|(_, text)| imported(&text, &*catalogue)) {
        if seat.evidence.fighters() >= 6 {
            decks += 1;
            named += usize::from(rules.archetype(&seat.evidence).is_some());
        }
    }
    assert!(decks > 50 && named * 10 >= decks * 9, "{named} of {decks}");
}
