//! Where the client's order is not that of the rules, or a line is missing or means something else.

use super::traps::{active, after, codes, game, hands};
use super::*;

/// Bo has had a turn with these plays, and it is Ann's turn again.
fn after_bos(plays: &str, then: &str) -> Table {
    after(&format!(
        "Ann ended their turn.\nBo's Turn\nBo drew a card.\n{plays}\nBo ended their turn.\nAnn's Turn\nAnn drew a card.\n{then}"
    ))
}

#[test]
fn any_opening_line_may_be_missing() {
    let whole = game("Ann ended their turn.");
    for missing in ["Bo drew 7 cards", "Ann chose heads", "Ann won the", "Bo decided to"] {
        let lines = whole.lines().filter(|line| !line.trim().starts_with(missing));
        let text = lines.collect::<Vec<_>>().join("\n");
        let imported = import(&text.replace("Old Quarry\n        - 7 drawn cards.", "Old Quarry"));
        assert_eq!((faults(&imported), hands(table(&imported))), (vec![], [6, 5]), "{missing}");
    }
}

#[test]
fn a_knock_out_and_its_prize_come_in_any_order() {
    let lines = [
        "Bo's Zappup was Knocked Out!",
        "Lightning Energy was discarded from Bo's Zappup.",
        "Ann took a Prize card.",
        "Galewit was added to Ann's hand.",
        "Bo's Mossmole is now in the Active Spot.",
    ];
    for order in
        [[0, 1, 2, 3, 4], [3, 2, 1, 0, 4], [2, 3, 0, 1, 4], [1, 0, 4, 3, 2], [3, 0, 2, 1, 4]]
    {
        let lines = order.map(|at| lines[at]).join("\n");
        let table =
            after(&format!("Ann's Sproutle used Thump on Bo's Zappup for 60 damage.\n{lines}"));
        let knows_prize = table.sides[Seat(0)].hand.known().any(|card| card.as_str() == "demo-19");
        assert_eq!((table.sides[Seat(1)].discard.count(), knows_prize), (2, true), "{order:?}");
    }
}

#[test]
fn a_tool_strikes_back_before_the_knock_outs_that_the_log_lists_first() {
    let table = after_bos(
        "Bo attached Burr to Zappup in the Active Spot.",
        "Ann's Sproutle used Thump on Bo's Zappup for 60 damage.
        Bo's Zappup was Knocked Out!
        - 2 cards were discarded from Bo's Zappup.
        • Lightning Energy, Burr
        Ann's Sproutle was Knocked Out!
        Grass Energy was discarded from Ann's Sproutle.
        Burr was activated.
        - Bo put 7 damage counters on Bo's Sproutle.
        Ann took a Prize card.
        Bo took a Prize card.",
    );
    assert_eq!([0, 1].map(|seat| table.sides[Seat(seat)].prizes.count()), [5, 5]);
}

#[test]
fn a_card_that_takes_a_pokemons_place_keeps_its_energy() {
    let table = after(
        "Ann played Odd Gadget.
        - Ann moved Ann's Fluffin to the Active Spot.
        - Ann moved Ann's Sproutle to the discard pile.",
    );
    assert_eq!((active(&table, 0).beneath.len(), active(&table, 0).energy.len()), (0, 1));
    assert_eq!(active(&table, 0).card.as_str(), "en:Fluffin");
}

#[test]
fn an_attack_may_be_borrowed_from_a_card_that_the_play_itself_discards() {
    let table = after(
        "Ann's Sproutle used Lucky Dip on Bo's Zappup for 20 damage.
        - Ann discarded Pipwit.
        - Ann chose Gust
        Bo's Turn",
    );
    assert_eq!((table.sides[Seat(0)].bench.len(), table.sides[Seat(0)].deck.count()), (1, 44));
}

#[test]
fn a_stadium_that_an_unknown_attack_discards_may_be_played_again() {
    for attack in ["Bo's Zappup used Odd Trick.", "Bo played Zappup."] {
        let table = after(&format!(
            "Ann played Old Quarry to the Stadium spot.\nAnn ended their turn.
            Bo's Turn\nBo drew a card.\n{attack}\n- Bo discarded Old Quarry.
            Ann's Turn\nAnn drew Old Quarry.\nAnn played Old Quarry to the Stadium spot."
        ));
        assert_eq!(hands(&table)[1], 6, "{attack}");
    }
}

#[test]
fn two_cards_can_be_one_stadium() {
    let table = after_bos(
        "Bo attached Long Wall to Long Wall.\nBo played Long Wall to the Stadium spot.",
        "Ann played Old Quarry to the Stadium spot.\n- Bo discarded 2 cards.\n• Long Wall, Long Wall",
    );
    assert_eq!((hands(&table)[1], table.sides[Seat(1)].discard.count()), (4, 2));
}

#[test]
fn cards_that_are_listed_under_one_pokemon_leave_those_that_had_them() {
    let table = after_bos(
        "Bo attached Burr to Zappup in the Active Spot.\nBo attached Padded Vest to Mossmole on the Bench.",
        "Ann played Odd Gadget.\n- 2 cards were discarded from Bo's Mossmole.\n• Padded Vest, Burr",
    );
    assert!(table.sides[Seat(1)].in_play().all(|it| it.tools.is_empty()));
}

#[test]
fn a_second_tool_goes_on_the_pokemon_that_has_none() {
    let attach = "Bo attached Padded Vest to Mossmole on the Bench.";
    let table = after_bos(&format!("Bo played Mossmole to the Bench.\n{attach}\n{attach}"), "");
    assert!(table.sides[Seat(1)].bench.iter().all(|it| it.tools.len() == 1));
}

#[test]
fn a_stadium_that_a_search_finds_is_played_from_the_hand() {
    let table = after(
        "Ann played Rummage.\n- Ann drew 2 cards.\n- Ann drew Old Quarry and played it to the Stadium spot.",
    );
    assert_eq!((table.stadium().is_some(), hands(&table)[0]), (true, 7));
}

#[test]
fn a_pokemon_that_is_discarded_alone_is_the_one_with_nothing_attached() {
    let table = after_bos(
        "Bo attached Padded Vest to Mossmole on the Bench.
        Bo played Mossmole to the Bench.
        Bo played Broom.
        - Bo discarded Mossmole.",
        "",
    );
    let bench = &table.sides[Seat(1)].bench;
    assert_eq!(Vec::from_iter(bench.iter().map(|it| it.tools.len())), [1]);
}

#[test]
fn a_knock_out_before_the_attack_is_on_the_bench_if_nobody_is_promoted() {
    let table = after_bos(
        "Bo played Zappup to the Bench.\nBo attached Lightning Energy to Zappup on the Bench.",
        "Ann played Odd Gadget.
        - Ann put 20 damage counters on Bo's Zappup.
        Bo's Zappup was Knocked Out!
        Lightning Energy was discarded from Bo's Zappup.
        Ann took a Prize card.
        Ann's Sproutle used Odd Trick on Bo's Zappup for 10 damage.",
    );
    assert_eq!((active(&table, 1).damage, table.sides[Seat(1)].bench.len()), (10, 1));
}

#[test]
fn a_retreat_is_over_before_a_knock_out_that_follows_it() {
    let imported = import(&game(
        "Ann retreated Sproutle to the Bench.
        - Grass Energy was discarded from Ann's Sproutle.
        Ann's Pipwit is now in the Active Spot.
        Ann's Sproutle was Knocked Out!
        Bo took a Prize card.",
    ));
    let side = &table(&imported).sides[Seat(0)];
    assert_eq!((imported.gaps.len(), side.active.is_some(), side.bench.len()), (0, true, 0));
}

#[test]
fn a_stadium_acts_on_each_pokemon_that_one_search_has_benched() {
    let hurts = |first| {
        codes(&format!(
            "Ann played Rummage.\n- Ann drew 3 cards.
            Ann played Scree to the Stadium spot.\nAnn played Whistle.
            - Ann drew Plod and played it to the Bench.
            - Ann drew Hasty and played it to the Bench.
            Scree was activated.\n- Ann put 2 damage counters on Ann's {first}.
            Scree was activated.\n- Ann put 2 damage counters on Ann's Hasty.
            Ann ended their turn."
        ))
    };
    assert_eq!(hurts("Plod"), [""; 0]);
    assert_eq!(hurts("Pipwit"), ["31: pokemon.text.target"]);
}

#[test]
fn an_attacker_leaves_the_active_spot_though_a_knock_out_comes_before_the_promotion() {
    let table = after(
        "Ann played Sproutle to the Bench.
        Ann's Sproutle used Bolt Hole on Bo's Zappup for 60 damage.
        - Ann moved Ann's 2 cards to their hand.
        • Sproutle, Grass Energy
        Bo's Zappup was Knocked Out!
        Lightning Energy was discarded from Bo's Zappup.
        Ann took a Prize card.
        Bo's Mossmole is now in the Active Spot.
        Ann's Pipwit is now in the Active Spot.",
    );
    assert_eq!(active(&table, 0).id.as_str(), "pipwit#1");
}

#[test]
fn a_guess_at_whose_energy_was_moved_is_no_fault_of_the_player() {
    let table = after(
        "Ann attached Grass Energy to Pipwit on the Bench.
        Ann ended their turn.\nBo's Turn\nBo drew a card.\nBo ended their turn.
        Ann's Turn\nAnn drew a card.
        Ann played Rummage.\n- Ann drew 3 cards.
        Ann attached Fire Energy to Pipwit on the Bench.
        Ann played Plod to the Bench.
        Ann played Funnel.
        - Ann attached Grass Energy to Plod on the Bench.
        - Ann attached Fire Energy to Plod on the Bench.
        Ann ended their turn.",
    );
    assert_eq!(table.sides[Seat(0)].bench[1].energy.len(), 2);
}

#[test]
fn of_two_copies_of_a_tool_the_one_that_can_take_the_energy_acts() {
    let table = after_bos(
        "Bo attached Heirloom to Zappup in the Active Spot.
        Bo attached Heirloom to Mossmole on the Bench.",
        "Ann's Sproutle used Thump on Bo's Zappup for 60 damage.
        Heirloom was activated.
        - Bo attached Lightning Energy to Mossmole on the Bench.
        Bo's Zappup was Knocked Out!
        Heirloom was discarded from Bo's Zappup.
        Ann took a Prize card.
        Bo's Mossmole is now in the Active Spot.",
    );
    assert_eq!(active(&table, 1).energy.len(), 1);
}
