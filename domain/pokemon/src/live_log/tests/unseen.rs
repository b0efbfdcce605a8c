//! Card text and shapes of line that none of the real logs has.

use matchbook_testkit::sample;

use super::traps::{active, after, codes, game, hands};
use super::*;
use crate::live_log::statement::Statement::NowActive;

#[test]
fn a_stadium_is_taken_from_play_and_not_from_a_pile() {
    for (text, hand) in [
        ("Bo played Sweeper.\n- Bo drew 3 cards.\n- Bo discarded Old Quarry.", 8),
        (
            "Bo played Odd Gadget.
            - Bo moved Bo's Camp Cook to the discard pile.
            - Ann moved Ann's Old Quarry to the Lost Zone.",
            5,
        ),
    ] {
        let table = after(&format!(
            "Ann played Old Quarry to the Stadium spot.
            Ann ended their turn.\nBo's Turn\nBo drew a card.\n{text}"
        ));
        assert_eq!((table.stadium(), hands(&table)), (None, [5, hand]), "{text}");
        assert_eq!(table.sides[Seat(0)].deck.count(), 45, "{text}");
    }
}

#[test]
fn a_read_text_takes_the_stadium_of_either_player() {
    let table = after(
        "Ann played Old Quarry to the Stadium spot.\nAnn's Sproutle used Quake.\n- Bo discarded Old Quarry.",
    );
    assert_eq!((table.stadium(), hands(&table)), (None, [5, 5]));
}

#[test]
fn text_about_the_opponent_is_theirs_though_its_player_is_named() {
    let wind = after(
        "Ann's Sproutle used Gale.
        - Ann moved Ann's 5 cards to their deck.
        - Ann drew 4 cards.",
    );
    assert_eq!(hands(&wind), [6, 4]);
}

#[test]
fn a_card_is_taken_from_the_player_who_has_it() {
    for text in [
        "Ann's Sproutle used Chew.\n- Lightning Energy was discarded from Ann's Zappup.",
        "Ann's Sproutle used Rinse.\n- Ann moved Ann's Lightning Energy to their hand.",
    ] {
        assert_eq!(active(&after(text), 1).energy, [], "{text}");
    }
}

#[test]
fn both_hands_are_trimmed_though_one_player_is_named() {
    let table = after(
        "Ann played Odd Gadget.
        - Ann drew 3 cards.
        - Bo drew 2 cards.
        Ann played Shears.
        - Ann discarded 2 cards.
        • Voltound, Voltound
        - Ann discarded 2 cards.
        • Camp Cook, Old Quarry",
    );
    assert_eq!(hands(&table), [5, 5]);
}

#[test]
fn a_copied_attack_brings_its_text() {
    let lost = after(
        "Ann's Sproutle used Mimic.
        - Ann chose Shed
        - Ann moved Ann's Grass Energy to the Lost Zone.",
    );
    assert_eq!(active(&lost, 0).energy, []);
}

/// Bo's turn, with this Pokémon newly Active.
fn with_active(name: &str, plays: &str) -> String {
    format!(
        "Ann ended their turn.\nBo's Turn\nBo drew a card.\nBo played {name} to the Bench.
        Bo retreated Zappup to the Bench.\n- Lightning Energy was discarded from Bo's Zappup.\nBo's {name} is now in the Active Spot.\n{plays}"
    )
}

#[test]
fn a_second_attack_needs_its_text() {
    let twice = |name| {
        let hit = format!("Bo's {name} used Splash on Ann's Sproutle for 10 damage.\n");
        codes(&with_active(name, &hit.repeat(2)))
    };
    assert_eq!(twice("Twitch"), [""; 0]);
    assert_eq!(twice("Plod"), ["32: pokemon.attack.once_per_turn"]);
}

#[test]
fn an_attack_that_cannot_be_followed_may_still_have_its_lasting_effect() {
    let splash = |name, meanwhile, damage| {
        let found = codes(&with_active(
            name,
            &format!(
                "Bo ended their turn.\nAnn's Turn\nAnn drew a card.
                Ann's Sproutle used Brace on Bo's {name} for 10 damage.\n{meanwhile}
                Bo's Turn\nBo drew a card.
                Bo's {name} used Splash on Ann's Sproutle for {damage} damage.\nAnn's Turn"
            ),
        ));
        found.iter().filter(|it| it.ends_with("attack.damage")).count()
    };
    let gap = "- Fire Energy was discarded from Bo's Plod.";
    assert_eq!([0, 10, 20].map(|damage| splash("Plod", "", damage)), [0, 1, 1]);
    assert_eq!([0, 10, 20].map(|damage| splash("Plod", gap, damage)), [0, 0, 1]);
    assert_eq!([0, 10, 20].map(|damage| splash("Dodger", "", damage)), [0, 0, 1]);
}

#[test]
fn a_tool_can_let_a_sleeping_pokemon_attack() {
    after(&with_active(
        "Dozer",
        "Bo attached Windup Arm to Dozer in the Active Spot.
        Bo's Dozer used Doze Off.
        - Bo's Dozer is now Asleep.
        Bo's Dozer used Roll on Ann's Sproutle for 10 damage.",
    ));
}

#[test]
fn an_attack_can_come_from_the_bench() {
    let table = after("Ann's Pipwit used Snipe on Bo's Zappup for 30 damage.");
    assert_eq!((active(&table, 1).damage, active(&table, 0).id.as_str()), (30, "sproutle#1"));
}

#[test]
fn an_extra_turn_outlasts_later_card_text() {
    let table = after(
        "Ann's Sproutle used Hourglass on Bo's Zappup for 20 damage.
        Bo's Zappup used Counterattack.
        - Bo put 3 damage counters on Ann's Sproutle.
        Ann's Turn\nAnn drew Pipwit.",
    );
    assert_eq!((table.turn, table.current), (4, Seat(0)));
}

#[test]
fn a_time_out_ends_the_turn_only_as_its_last_line() {
    let table = after(
        "Ann didn't take an action in time.
        Ann's Sproutle used Odd Trick.
        Bo's Zappup was Knocked Out!
        Bo didn't take an action in time.
        Bo's Mossmole is now in the Active Spot.
        Ann took a Prize card.
        Bo's Turn\nBo drew a card.\nBo didn't take an action in time.",
    );
    assert!(table.turn_is_over() && table.turn == 4);
}

#[test]
fn card_text_may_come_between_a_retreat_and_the_new_active_pokemon() {
    let table = after(
        "Ann retreated Sproutle to the Bench.
        Ann's Sproutle used Odd Trick.
        - Ann drew Galewit.
        Ann's Pipwit is now in the Active Spot.",
    );
    assert_eq!(active(&table, 0).id.as_str(), "pipwit#1");
}

#[test]
fn a_pokemon_can_take_the_place_of_the_active_one() {
    let table = after(
        "Ann's Sproutle used Transformative Start.
        - Ann discarded 2 cards.
        • Sproutle, Grass Energy
        - Ann played Fluffin to the Active Spot.
        - Ann shuffled their deck.
        Ann's Fluffin is now in the Active Spot.",
    );
    assert_eq!((active(&table, 0).id.as_str(), hands(&table)), ("fluffin#1", [6, 5]));
}

#[test]
fn a_hand_may_have_the_cards_of_either_pokemon_that_could_have_gone_back_to_it() {
    let shuffles = |count| {
        codes(&format!(
            "Ann ended their turn.\nBo's Turn\nBo drew a card.
            Bo attached Padded Vest to Mossmole on the Bench.
            Bo played Mossmole to the Bench.
            Bo played Scoop.\n- Bo moved Bo's Mossmole to their hand.
            Bo played Restart.\n- Bo shuffled {count} cards into their deck.\n- Bo drew 2 cards.
            Bo ended their turn."
        ))
    };
    assert_eq!([3, 4].map(shuffles), [[""; 0]; 2]);
    assert_eq!(shuffles(2).len(), 1);
}

#[test]
fn several_cards_drawn_without_a_cause_are_flagged() {
    let turn = "Ann ended their turn.\nBo's Turn\nBo drew 2 cards.";
    assert_eq!(codes(turn), ["26: pokemon.draw.once_per_turn"]);
}

#[test]
fn a_title_may_read_like_a_statement() {
    for title in ["Round 3. Moss wins.", "Moss's Turn", "Moss chose Sproutle\nnotes"] {
        let imported = import(&format!("{title}\n{SAMPLE}"));
        assert_eq!((faults(&imported), winner(&imported)), (vec![], Some(Seat(0))), "{title}");
    }
}

#[test]
fn no_text_vanishes_behind_a_weakness_or_an_ending() {
    let noted = import(&SAMPLE.replace("Lightning Weakness.", "Lightning Weakness. Ouch"));
    assert_eq!(noted.unread.iter().map(|it| it.line).collect::<Vec<_>>(), [34]);
    let two_games = format!("{SAMPLE}{}", game(""));
    assert_eq!(LiveLog::parse(two_games.as_bytes()).unwrap_err().line, Some(54));
}

/// The log up to each `step`th main line, where a player concedes. Gives the faults.
fn concede_anywhere(text: &str, step: usize, catalogue: &dyn AnyCatalogue) -> Vec<String> {
    let log = LiveLog::parse(text.as_bytes()).unwrap();
    let lines: Vec<_> = text.lines().collect();
    // A retreat and its new Active Pokémon are written at once.
    let is_break = |pair: &&[LogLine]| !pair[1].sub && !matches!(pair[1].said, NowActive { .. });
    let breaks = log.entries.windows(2).filter(is_break).map(|pair| pair[1].line as usize);
    let mut found = Vec::new();
    for line in breaks.step_by(step) {
        let winner = &log.handles[0];
        let text = format!("{}\nOpponent conceded. {winner} wins.", lines[..line - 1].join("\n"));
        let imported = import_with(&LiveLog::parse(text.as_bytes()).unwrap(), catalogue).unwrap();
        assert!(imported.outcome.after.summary().result.is_some(), "{text}");
        found.extend(faults(&imported).iter().map(|it| format!("cut at {line}, {it}")));
    }
    found
}

#[test]
fn a_player_can_concede_at_any_line() {
    assert_eq!(concede_anywhere(SAMPLE, 1, &*STANDARD.demo_catalogue()), [""; 0]);
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn a_player_can_concede_anywhere_in_a_real_log() {
    let english = figures::real_logs().iter().filter(|real| real.log.wording.is_english());
    let english: Vec<_> = english.step_by(sample(6, 1)).collect();
    let found = figures::in_parallel(&english, |real| {
        let found = concede_anywhere(&real.text, 23, corpus::catalogue());
        found.iter().map(|it| format!("{}: {it}", real.file())).collect::<Vec<_>>()
    });
    assert_eq!(found.concat(), [""; 0]);
}

/// A log without ids names no printings, so cards of the same names from other years must do no harm.
#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn card_data_that_lacks_a_logs_sets_gives_no_violation() {
    let logs: Vec<_> = figures::real_logs().iter().step_by(sample(4, 1)).collect();
    let mut found = Vec::new();
    for lacking in [&["sv", "me", "zsv", "rsv"][..], &["swsh", "pgo", "me"]] {
        let kept = (corpus::catalogue().iter())
            .filter(|card| !lacking.iter().any(|set| card.id().as_str().starts_with(set)));
        let catalogue = Catalogue::new(kept.cloned());
        found.extend(figures::in_parallel(&logs, |real| {
            let imported = import_with(&real.log, &catalogue).unwrap();
            let new = faults(&imported).into_iter().filter(|it| it.contains(": pokemon."));
            new.map(|it| format!("{} without {lacking:?}: {it}", real.file())).collect::<Vec<_>>()
        }));
    }
    assert!(found.concat().is_empty(), "{}", found.concat().join("\n"));
}
