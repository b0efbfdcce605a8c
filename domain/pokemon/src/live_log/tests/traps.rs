//! Where the client says less than happened, or something else.

use super::*;
use crate::{Condition, InPlay};

/// Ann exports the log and goes first. These turns follow a quiet first turn of each player.
pub(super) fn game(turns: &str) -> String {
    let opening = "Setup
        Ann chose heads for the opening coin flip.
        Ann won the coin toss.
        Bo decided to go second.
        Ann drew 7 cards for the opening hand.
        - 7 drawn cards.
        • Sproutle, Pipwit, Camp Cook, Field Kit, Grass Energy, Grass Energy, Old Quarry
        Bo drew 7 cards for the opening hand.
        - 7 drawn cards.
        Ann played Sproutle to the Active Spot.
        Ann played Pipwit to the Bench.
        Bo played Zappup to the Active Spot.
        Bo played Mossmole to the Bench.
        Ann's Turn
        Ann drew Grass Energy.
        Ann attached Grass Energy to Sproutle in the Active Spot.
        Ann ended their turn.
        Bo's Turn
        Bo drew a card.
        Bo attached Lightning Energy to Zappup in the Active Spot.
        Bo ended their turn.
        [playerName]'s Turn
        Ann drew a card.";
    format!("{opening}\n{turns}")
}

/// The table after turns that import without a fault.
pub(super) fn after(turns: &str) -> Table {
    let imported = import(&game(turns));
    assert_eq!(faults(&imported), [""; 0]);
    table(&imported).clone()
}

pub(super) fn codes(turns: &str) -> Vec<String> {
    faults(&import(&game(turns)))
}

pub(super) fn active(table: &Table, seat: u8) -> &InPlay {
    table.sides[Seat(seat)].active.as_ref().unwrap()
}

pub(super) fn hands(table: &Table) -> [u16; 2] {
    [0, 1].map(|seat| table.sides[Seat(seat)].hand.count())
}

#[test]
fn counters_go_to_the_opponent_though_the_attacker_is_named() {
    let table = after(
        "Ann's Sproutle used Odd Trick on Bo's Zappup for 40 damage. Bo's Zappup took 20 more damage because of Grass Weakness.
        - Ann put 3 damage counters on Ann's Mossmole.
        - Ann put a damage counter on Ann's Pipwit.",
    );
    assert_eq!([0, 1].map(|seat| table.sides[Seat(seat)].bench[0].damage), [10, 30]);
}

#[test]
fn both_hands_change_though_one_player_is_named() {
    let table = after(
        "Ann played Odd Gadget.
        - Ann shuffled their hand.
        - Ann put 5 cards on the bottom of their deck.
        • Field Kit, Grass Energy, Grass Energy, Old Quarry, Camp Cook
        - Bo shuffled their hand.
        - Ann moved Ann's 5 cards to their deck.
        - Ann drew Galewit.
        - Ann drew 3 cards.",
    );
    assert_eq!(hands(&table), [1, 3]);
}

#[test]
fn a_forced_discard_is_the_opponents() {
    let table = after(
        "Ann's Sproutle used Dig Under.\n- Ann moved Ann's 2 cards to the discard pile.\n• Voltound, Field Kit",
    );
    assert_eq!([0, 1].map(|seat| table.sides[Seat(seat)].discard.count()), [0, 2]);
}

#[test]
fn a_stadium_works_for_its_user_whoever_is_named() {
    let table = after(
        "Ann played Odd Field to the Stadium spot.
        Ann ended their turn.
        Bo's Turn
        Bo drew a card.
        Bo played Odd Field.
        - Ann drew Zappup and played it to the Bench.",
    );
    assert_eq!((table.sides[Seat(1)].bench.len(), hands(&table)), (2, [5, 6]));
}

#[test]
fn a_later_count_of_the_hand_shows_where_an_energy_came_from() {
    for held in [4, 5] {
        let table = after(&format!(
            "Bo's Zappup used Recharge.
            - Bo attached Lightning Energy to Mossmole on the Bench.
            Ann played Field Kit.
            - Bo shuffled their hand.
            - Bo put {held} cards on the bottom of their deck."
        ));
        assert_eq!(hands(&table)[1], 0);
    }
}

#[test]
fn damage_goes_on_the_pokemon_whose_knock_out_needs_it() {
    for (shed, energy_left) in [("", 1), ("Grass Energy was discarded from Ann's Pipwit.", 0)] {
        let table = after(&format!(
            "Ann played Field Kit.
            - Ann drew Pipwit and played it to the Bench.
            Ann attached Grass Energy to Pipwit on the Bench.
            Ann ended their turn.
            Bo's Turn
            Bo drew a card.
            Bo's Zappup used Spark Rain.
            - Ann's Pipwit took 30 damage.
            Ann's Turn
            Ann drew a card.
            Ann ended their turn.
            Bo's Turn
            Bo drew a card.
            Bo's Zappup used Spark Rain.
            - Ann's Pipwit took 30 damage.
            Ann's Pipwit was Knocked Out!
            {shed}"
        ));
        let survivor = &table.sides[Seat(0)].bench[0];
        assert_eq!((survivor.damage, survivor.energy.len()), (0, energy_left));
    }
}

#[test]
fn a_knock_out_without_its_line_still_gives_a_prize() {
    let table = after(
        "Ann's Sproutle used Odd Trick on Bo's Zappup for 20 damage.
        - Ann put 11 damage counters on Bo's Mossmole.
        Mossmole was discarded from Bo's Mossmole.
        Ann took a Prize card.",
    );
    assert_eq!((table.sides[Seat(1)].bench.len(), table.sides[Seat(0)].prizes.count()), (0, 5));
}

#[test]
fn known_text_lifts_a_limit_for_its_own_card_only() {
    let evolve = |basic: &str, into: &str| {
        format!("Bo played {basic} to the Bench.\nBo evolved {basic} to {into} on the Bench.\n")
    };
    let (turn, hasty) =
        ("Ann ended their turn.\nBo's Turn\nBo drew a card.\n", evolve("Hasty", "Grown"));
    after(&format!("{turn}{hasty}"));
    let both = format!("{turn}{hasty}{}", evolve("Pipwit", "Galewit"));
    assert_eq!(codes(&both), ["30: pokemon.evolve.same_turn"]);
}

#[test]
fn an_extra_prize_needs_its_text_and_a_knock_out() {
    let hit = |attack| format!("Ann's Sproutle used {attack} on Bo's Zappup for 60 damage.\n");
    let knock_out = "Bo's Zappup was Knocked Out!\nAnn took 2 Prize cards.";
    after(&(hit("Hoard") + knock_out));
    assert_eq!(codes(&(hit("Thump") + knock_out)), ["26: pokemon.prize.count"]);
    assert_eq!(
        codes("Ann played Rummage.\n- Ann drew 3 cards.\nAnn took a Prize card."),
        ["26: pokemon.prize.count"]
    );
}

#[test]
fn card_data_checks_an_attacks_cost_and_damage() {
    let hit = |attack: &str| {
        codes(&format!("Ann's Sproutle used {attack} damage.\nAnn ended their turn."))
    };
    assert!(
        hit("Spore Puff on Bo's Zappup for 30").contains(&"24: pokemon.attack.cost".to_owned())
    );
    assert_eq!(hit("Leaf Flick on Bo's Zappup for 20"), [""; 0]);
    assert_eq!(hit("Leaf Flick on Bo's Zappup for 10"), ["24: pokemon.attack.damage"]);
}

#[test]
fn a_card_that_the_data_lacks_means_that_other_printings_may_be_missing_too() {
    let hit = "Ann's Sproutle used Leaf Flick on Bo's Zappup for 50 damage.\nAnn ended their turn.";
    assert_eq!(codes(hit), ["24: pokemon.attack.damage"]);
    assert_eq!(codes(&format!("Ann played Odd Gadget.\n{hit}")), [""; 0]);
}

#[test]
fn a_sleeping_or_paralyzed_pokemon_attacks_only_once_it_has_recovered() {
    let turns = |condition: &str, checkup: &str| {
        format!(
            "Ann's Sproutle used Cause {condition} on Bo's Zappup for 20 damage.
            - Bo's Zappup is now {condition}.
            Pokémon Checkup
            {checkup}
            Bo's Turn
            Bo drew a card.
            Bo's Zappup used Nip on Ann's Sproutle for 20 damage."
        )
    };
    after(&turns(
        "Asleep",
        "Bo flipped a coin and it landed on heads. Bo's Zappup is no longer Asleep.",
    ));
    let held = ["30: pokemon.attack.condition"];
    assert_eq!(codes(&turns("Asleep", "Bo flipped a coin and it landed on tails.")), held);
    assert_eq!(codes(&turns("Paralyzed", "")), held);
    let waited = turns(
        "Paralyzed",
        "Bo's Turn\nBo drew a card.\nBo ended their turn.\nPokémon Checkup\nBo's Zappup is no longer Paralyzed.\nAnn's Turn\nAnn drew a card.\nAnn ended their turn.",
    );
    assert_eq!(active(&after(&waited), 0).damage, 20);
}

#[test]
fn a_confused_attacker_flips_first() {
    let flip = |rest: &str| {
        after(&format!(
            "Ann's Sproutle used Odd Trick on Bo's Zappup for 20 damage.
            - Bo's Zappup is now Confused.
            Bo's Turn
            Bo drew a card.
            Bo flipped a coin and it landed on {rest}"
        ))
    };
    let heads = flip("heads.\nBo's Zappup used Nip on Ann's Sproutle for 20 damage.");
    let tails = flip(
        "tails.\n3 damage counters were placed on Bo's Zappup for the Special Condition Confused.",
    );
    let damage = |table: &Table| [0, 1].map(|seat| active(table, seat).damage);
    assert_eq!([damage(&heads), damage(&tails)], [[20, 20], [0, 50]]);
    assert!(tails.turn_is_over() && active(&tails, 1).is(Condition::Confused));
}

#[test]
fn a_tie_is_played_out_in_sudden_death() {
    let knock_outs = ["Ann's Sproutle", "Ann's Pipwit", "Bo's Zappup", "Bo's Mossmole"];
    let knock_outs = knock_outs.map(|pokemon| format!("{pokemon} was Knocked Out!\n")).concat();
    let second_game = game(
        "Ann's Sproutle used Odd Trick.\nBo's Mossmole was Knocked Out!\nAnn took a Prize card.",
    );
    let imported = import(&game(&format!(
        "Ann's Sproutle used Odd Trick.\n{knock_outs}Ann took 2 Prize cards.\nBo took 2 Prize cards.
        Entering Sudden Death.\n{second_game}\nAll Prize cards taken. Ann wins."
    )));
    assert_eq!((faults(&imported), winner(&imported)), (vec![], Some(Seat(0))));
    assert_eq!(imported.outcome.after.summary().games[0].turns, 6);
}

#[test]
fn a_translated_name_is_not_taken_for_an_english_one() {
    let imported = import(
        "Préparation
        Luth a choisi pile pour le lancer de pièce initial.
        Luth a gagné le lancer de pièce.
        Luth a décidé de jouer en premier.
        Luth a pioché 7 cartes pour sa main de départ.
        Zoé a pioché 7 cartes pour sa main de départ.
        Luth a joué (demo_14) Pousse de Luth sur le Poste Actif.
        Zoé a joué Bramblet sur le Poste Actif.
        Tour de Luth
        Luth a pioché une carte.
        Luth a attaché Énergie Plante de base à (demo_14) Pousse de Luth sur le Poste Actif.
        Luth a attaché Énergie Plante de base à (demo_14) Pousse de Luth sur le Poste Actif.
        (demo_14) Pousse de Luth de Luth a été mis K.O.\u{a0}!
        Des mots inconnus. Zoé gagne.",
    );
    assert_eq!(faults(&imported), ["12: pokemon.energy.once_per_turn"]);
    assert!(events(&imported).any(|(_, event)| matches!(event, Event::EnergyAttached { .. })));
    assert_eq!(imported.outcome.after.summary().games[0].reason.as_deref(), Some("no_pokemon"));
}

#[test]
fn a_crowd_of_one_name_is_flagged_without_trying_every_reading() {
    let plays = "Bo played Plod to the Bench.\nBo's Plod took 10 damage.\n".repeat(40);
    let faults = codes(&format!(
        "Bo's Turn\nBo drew a card.\nBo played Rummage.\n- Bo drew 40 cards.\n{plays}"
    ));
    assert_eq!(faults.iter().filter(|it| it.ends_with("pokemon.bench.full")).count(), 36);
}

#[test]
fn a_game_conceded_before_the_toss_names_one_player() {
    let text = "Setup\nOpponent conceded. Ann wins.";
    assert_eq!(LiveLog::parse(text.as_bytes()).unwrap().handles(), [Some("Ann".into()), None]);
    assert_eq!(winner(&import(text)), Some(Seat(0)));
}

#[test]
fn a_translated_log_is_judged_by_the_english_texts_of_its_cards() {
    let translate = |(english, french): (&str, &str)| {
        let mut card = json!(crate::demo::cards().into_iter().find(|it| it.name() == english));
        card["translations"] = json!({"fr": {english: french, "Leaf Flick": "Pichenette"}});
        card
    };
    let cards = [("Sproutle", "Pousse"), ("Zappup", "Chiot"), ("Grass Energy", "Énergie Plante")];
    let catalogue = STANDARD.extend_catalogue(cards::cards(), &cards.map(translate)).unwrap();
    let hit = |damage| {
        let text = format!(
            "Préparation
            Luth a choisi pile pour le lancer de pièce initial.
            Luth a gagné le lancer de pièce.
            Luth a décidé de jouer en premier.
            Luth a pioché 7 cartes pour sa main de départ.
            Zoé a pioché 7 cartes pour sa main de départ.
            Luth a joué Chiot sur le Poste Actif.
            Zoé a joué Pousse sur le Poste Actif.
            Tour de Luth
            Luth a pioché une carte.
            Luth a mis fin à son tour.
            Tour de Zoé
            Zoé a pioché une carte.
            Zoé a attaché Énergie Plante de base à Pousse sur le Poste Actif.
            Pousse de Zoé a utilisé Pichenette sur Chiot de Luth et a infligé {damage} dégâts.
            Tour de Luth"
        );
        faults(&import_with(&LiveLog::parse(text.as_bytes()).unwrap(), &*catalogue).unwrap())
    };
    assert_eq!((hit(20), hit(30)), (vec![], vec!["15: pokemon.attack.damage".to_owned()]));
}
