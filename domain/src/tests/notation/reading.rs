use matchbook_core::{RefusalKind, Seat, Viewer};
use matchbook_notation::{Context, Fault, Heading, Misreading, Reason, complete, forecast};
use serde_json::{Value, json};

use super::{Run, opening, players, type_in, written};
use crate::games;

const SET_UP: &str = "
    A: call h h
    go first
    a: shuffle and
    gary: shuffle and
    A: place 0
    B: place 0
    A: turn sprout
    B: turn zap
    draw";

fn trainer(name: &str, kind: &str, wording: &str) -> Value {
    json!({"card": {"name": name, "facts": {"kind": kind, "wording": wording}}, "count": 4})
}

fn open() -> Run {
    Run::open(games::ruleset("pokemon-standard").unwrap(), &opening(json!({"card_text": "read"})))
}

/// Ash's third turn, with Sproutle Active and two Pipwit on the Bench.
fn table() -> Run {
    let mut run = open();
    let search = "Search your deck for a Pokémon, reveal it, and put it into your hand. Then, shuffle your deck.";
    let mut cards = vec![
        trainer(
            "Deep Net",
            "item",
            &format!(
                "You can use this card only if you discard 2 other cards from your hand. {search}"
            ),
        ),
        trainer(
            "Lasso",
            "item",
            "Switch in 1 of your opponent's Benched Pokémon to the Active Spot.",
        ),
        trainer("Scout", "supporter", "Draw 3 cards."),
        trainer("Scout Hat", "item", "Draw a card."),
    ];
    let named =
        [("Sproutle", 4), ("Bramblet", 4), ("Pipwit", 4), ("Galewit", 4), ("Grass Energy", 28)];
    cards.extend(named.map(|(card, count)| json!({"card": card, "count": count})));
    run.play(Viewer::Judge, &json!({"type": "register_deck", "seat": 0, "cards": cards})).unwrap();
    let text = SET_UP.replace("B: place 0", "B: place 1").replace("zap", "zap mossm");
    type_in(&mut run, Viewer::Judge, &format!("{text}\npip\npip\npass\ndraw\npass\ndraw")).unwrap();
    run
}

fn told(run: &mut Run, text: &str) -> String {
    let from = run.seq() as usize;
    type_in(run, Viewer::Judge, text).unwrap_or_else(|fault| panic!("{text}: {fault:?}"));
    let events = run.log().narrate(&matchbook_core::Reader::new(Viewer::Judge)).unwrap().1;
    events[from..].iter().map(|event| event.text.as_str()).collect::<Vec<_>>().join(" ")
}

fn misread(text: &str) -> (u32, Misreading) {
    match type_in(&mut table(), Viewer::Judge, text) {
        Err(Fault::Misread { line, misreading }) => (line, misreading),
        other => panic!("{text}: {other:?}"),
    }
}

#[test]
fn a_play_with_its_answers_is_one_line_of_prefixes() {
    let short = told(&mut table(), "deep grass gale bram");
    assert!(short.contains("Grass Energy, Galewit") && short.contains("Bramblet"), "{short}");
    for same in [
        "Deep Net, Grass Energy, Galewit; Bramblet",
        "ASH: net gr ga br  # a remark",
        "play deepnet gr gal br",
    ] {
        assert_eq!(told(&mut table(), same), short, "{same}");
    }
}

#[test]
fn an_ambiguous_word_gets_its_candidates_and_its_place() {
    let (line, fault) = misread("scout hat\n\ngrass pip");
    assert_eq!((line, fault.reason, fault.word), (3, Reason::Ambiguous, 6..9));
    assert_eq!(fault.candidates, ["Pipwit Bench 1", "Pipwit Bench 2"]);
    assert_eq!(misread("sco").1.candidates.len(), 2);
}

#[test]
fn more_words_tell_twins_apart() {
    let tables = ["grass pip b2", "grass b2", "grass pipwit 2", "grass b1"].map(|line| {
        let mut run = table();
        told(&mut run, line);
        run.shown()
    });
    assert!(tables[0] == tables[1] && tables[1] == tables[2] && tables[2] != tables[3]);
}

#[test]
fn a_whole_name_means_its_card_even_when_that_is_illegal() {
    let mut run = table();
    assert!(!told(&mut run, "scout").contains("Hat"));
    let Err(Fault::Refused { refusal, .. }) = type_in(&mut run, Viewer::Judge, "scout") else {
        panic!("a second Supporter was not refused");
    };
    assert_eq!(refusal.kind, RefusalKind::Irregular, "{refusal}");
    told(&mut run, "scout !");
    assert!(written(&run, Viewer::Judge).ends_with("A: Scout\nA: Scout !\n"));
}

#[test]
fn a_line_declines_what_it_leaves_open_unless_it_ends_with_dots() {
    let mut run = table();
    assert!(told(&mut run, "deep grass gale\nbram sprout").contains("Sproutle"));
    let mut run = table();
    told(&mut run, "deep grass gale ...");
    assert!(run.live[0].prompt().continues);
    assert!(!told(&mut run, "bram").contains("Sproutle"));
}

#[test]
fn a_dash_leaves_cards_unnamed() {
    let mut run = table();
    let sentences = told(&mut run, "deep - bram");
    assert!(sentences.contains("Bramblet"));
    assert_ne!(sentences, told(&mut table(), "deep bram"));
}

#[test]
fn a_spare_word_passes_only_if_the_play_did_what_it_says() {
    assert!(told(&mut table(), "lasso mossmole").contains("Mossmole"));
    assert_eq!(misread("lasso galewit").1.reason, Reason::Unknown);
    assert_eq!(misread("pip pip").1.word, 4..7);
}

#[test]
fn a_line_that_stops_short_is_the_one_at_fault() {
    let (line, fault) = misread("grass\npass");
    assert_eq!((line, fault.reason, fault.candidates.len()), (1, Reason::Incomplete, 3));
}

#[test]
fn without_a_deck_list_the_catalogue_knows_the_card_and_its_kind() {
    let mut run = open();
    told(&mut run, SET_UP);
    let sentences = told(&mut run, "stormane\nlightn storm\npadded act");
    assert!(
        sentences.contains("Lightning Energy to Stormane ex") && sentences.contains("Padded Vest"),
        "{sentences}"
    );
}

#[test]
fn a_seat_types_only_its_own_plays() {
    let mut run = open();
    type_in(&mut run, Viewer::Seat(Seat(0)), "call h t").unwrap();
    assert!(type_in(&mut run, Viewer::Seat(Seat(0)), "go first").is_err());
}

#[test]
fn a_line_is_completed_from_the_prompt() {
    let run = table();
    let context = Context { catalogue: &*run.catalogue, players: &players(&run) };
    let after = |line| complete(&*run.live[0], line, context, None);
    assert_eq!((after("dee").start, after("dee").words), (0, vec!["Deep Net".to_owned()]));
    let search = after("deep grass gale ");
    assert!(
        search.words.contains(&"Bramblet".to_owned())
            && !search.words.contains(&"Lasso".to_owned())
    );
    assert_eq!((search.start, after("grass pi").start, after("grass pi").words.len()), (16, 6, 2));
}

#[test]
fn a_forecast_has_the_question_that_does_come_next() {
    let mut run = table();
    told(&mut run, "deep ...");
    let expected = forecast(&*run.live[0], &*run.catalogue).choices[0].then[0].prompt.text.clone();
    told(&mut run, "grass gale ...");
    assert_eq!(expected, run.live[0].prompt().text);
}

#[test]
fn a_heading_names_its_faults() {
    let heading =
        Heading::read("#ruleset : SS-Anne\n# b: Gary\n# A: Ash\n# Table: 4\nroll").unwrap();
    assert_eq!((heading.ruleset.as_str(), heading.players[1].name.as_str()), ("ss-anne", "Gary"));
    assert_eq!(Heading::read("# Ruleset: x\n# A: Ash\n# Date: May").unwrap_err().line, Some(3));
    assert!(Heading::read("# Ruleset: x\n# B: Gary").is_err());
}

#[test]
fn a_word_in_the_middle_of_a_line_begins_no_other_play() {
    let mut run = table();
    assert!(type_in(&mut run, Viewer::Judge, "deep grass gale retreat b1 !").is_err());
}
