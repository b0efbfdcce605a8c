mod bases;
mod breaches;
mod cards;
mod endings;
mod figures;
mod languages;
mod order;
mod planted;
mod planting;
mod printed_text;
mod round_trip;
mod sentence_list;
mod traps;
mod unseen;

use matchbook_core::{AnyCatalogue, Basis, Catalogue, Role, Ruleset, Seat, Viewer};
use matchbook_testkit::{fuzz, sample, savings};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::*;
use crate::corpus;
use crate::{Event, Facts, Pokemon, STANDARD, Table, Zone};

/// An invented game with the demo cards.
const SAMPLE: &str = include_str!("sample.txt");

fn import_with(log: &LiveLog, catalogue: &dyn AnyCatalogue) -> Result<Imported, ReadError> {
    let mut sender = Sender {
        role: Role::Admin,
        seat: None,
        token: Uuid::nil(),
        at: Default::default(),
        flag: true,
        catalogue,
        entropy: &mut ChaCha8Rng::seed_from_u64(0),
    };
    log.import(Uuid::nil(), None, &mut sender)
}

fn import(text: &str) -> Imported {
    import_with(&LiveLog::parse(text.as_bytes()).unwrap(), cards::cards()).unwrap()
}

/// Each unread line, gap and violation.
fn faults(imported: &Imported) -> Vec<String> {
    let unread = imported.unread.iter().map(|it| format!("{}: unread", it.line));
    let gaps = imported.gaps.iter().map(|it| format!("{}: gap: {}", it.line, it.cause));
    let violations = imported.outcome.events.iter().flat_map(|event| {
        event.violations.iter().map(|it| format!("{}: {}", event.line.unwrap(), it.code))
    });
    unread.chain(gaps).chain(violations).collect()
}

/// The same, with each violation's message after its code.
fn explained_faults(imported: &Imported) -> Vec<String> {
    let violations = imported.outcome.events.iter().flat_map(|event| &event.violations);
    let mut faults = faults(imported);
    for (fault, violation) in faults.iter_mut().rev().zip(violations.rev()) {
        *fault += &format!(": {}", violation.message);
    }
    faults
}

fn table(imported: &Imported) -> &Table {
    imported.outcome.after.table::<Pokemon>().unwrap()
}

/// The events of play, each with its line.
fn events(imported: &Imported) -> impl Iterator<Item = (u32, Event)> {
    let all = imported.outcome.events.iter();
    all.filter_map(|it| Some((it.line?, serde_json::from_str(it.data.get()).ok()?)))
}

/// Visits each event of play with its line and the table after it.
fn walk(imported: &Imported, mut visit: impl FnMut(u32, &Event, &Table)) {
    let Decided { stored, events, .. } = &imported.outcome;
    let mut state = STANDARD.replay(Uuid::nil(), Role::Admin.viewer(None), &stored[..1]).unwrap();
    for (stored, view) in stored.chunks(1).zip(events).skip(1) {
        state = state.follow(stored, None).unwrap().0;
        if let (Some(line), Ok(event)) = (view.line, serde_json::from_str(view.data.get())) {
            visit(line, &event, state.table::<Pokemon>().unwrap());
        }
    }
}

fn winner(imported: &Imported) -> Option<Seat> {
    imported.outcome.after.summary().result?.winner
}

/// The sample with a line put in, so that it has this number.
fn with_line(number: usize, line: &str) -> String {
    let mut lines: Vec<_> = SAMPLE.lines().collect();
    lines.insert(number - 1, line);
    lines.join("\n")
}

#[test]
fn a_log_becomes_a_finished_match_with_or_without_card_data() {
    let log = LiveLog::parse(SAMPLE.as_bytes()).unwrap();
    assert_eq!(log.handles(), [Some("Moss".into()), Some("Mossy_9".into())]);
    for catalogue in [&*STANDARD.demo_catalogue(), &Catalogue::<Facts>::new([])] {
        let imported = import_with(&log, catalogue).unwrap();
        assert_eq!(faults(&imported), [""; 0]);
        assert_eq!(
            json!(imported.outcome.after.summary().games),
            json!([{"first": 0, "turns": 3, "winner": 0, "reason": "no_pokemon"}])
        );
    }
}

#[test]
fn later_lines_tell_pokemon_of_one_name_apart() {
    let benched_energy = |shed: &str| {
        let table = traps::after(&format!(
            "Ann played Pipwit to the Bench.
            Ann attached Grass Energy to Pipwit on the Bench.
            Ann's Sproutle used Odd Trick.
            Ann's Pipwit was Knocked Out!
            {shed}"
        ));
        table.sides[Seat(0)].bench[0].energy.len()
    };
    assert_eq!(benched_energy(""), 1);
    assert_eq!(benched_energy("Grass Energy was discarded from Ann's Pipwit."), 0);
}

#[test]
fn what_the_log_leaves_out_is_marked_as_inferred() {
    let basis_of_last =
        |turns: &str| import(&traps::game(turns)).outcome.events.pop().unwrap().basis;
    let attaches =
        |text| format!("Ann played {text}.\n- Ann attached Grass Energy to Pipwit on the Bench.");
    assert_eq!(basis_of_last(&attaches("Odd Gadget")), Basis::Inferred);
    assert_eq!(basis_of_last("Ann played Trail Map.\n- Ann drew Grass Energy."), Basis::Checked);
}

#[test]
fn each_effect_is_judged_with_its_play_and_flagged_at_its_own_line() {
    let search = |found| {
        traps::codes(&format!(
            "Ann played Trail Map.\n- Ann drew {found}.\n- Ann shuffled their deck."
        ))
    };
    assert_eq!(search("Grass Energy"), [""; 0]);
    assert_eq!(search("Galewit"), ["25: pokemon.text.kind"]);
    let imported =
        import(&traps::game("Ann played Rummage.\n- Ann drew 4 cards.\nAnn ended their turn."));
    let replayed =
        STANDARD.replay(Uuid::nil(), Viewer::Public, &imported.outcome.stored[..1]).unwrap();
    let (_, views) = replayed.follow(&imported.outcome.stored[1..], Some(&[])).unwrap();
    let flagged = views.iter().filter(|it| !it.violations.is_empty());
    assert_eq!(
        flagged.map(|it| (it.line, it.kind.as_str())).collect::<Vec<_>>(),
        [(Some(25), "drew")]
    );
}

#[test]
fn a_play_that_a_concession_cuts_short_is_no_fault() {
    assert_eq!(traps::codes("Ann played Rummage.\nOpponent conceded. Bo wins."), [""; 0]);
    assert_eq!(
        traps::codes("Ann played Rummage.\nAnn ended their turn."),
        ["24: pokemon.text.unfinished"]
    );
}

#[test]
fn handles_and_hidden_cards_stay_out_of_the_public_record() {
    let stored = import(SAMPLE).outcome.stored;
    assert!(!format!("{stored:?}").contains("Moss"));
    let knows_hand = |viewer| {
        let table = STANDARD.replay(Uuid::nil(), viewer, &stored).unwrap().state();
        json!(table).to_string().contains("Padded Vest")
    };
    let viewers = [Viewer::Seat(Seat(0)), Viewer::Seat(Seat(1)), Viewer::Public];
    assert_eq!(viewers.map(knows_hand), [true, false, false]);
}

#[test]
fn a_fault_is_reported_at_its_line_and_the_match_goes_on() {
    for (line, fault) in [
        (
            "Moss attached Basic Grass Energy to Pipwit in the Active Spot.",
            "25: pokemon.energy.once_per_turn",
        ),
        (
            "Moss attached Padded Vest to Mossmole on the Bench.",
            "25: gap: There is no Mossmole on the Bench for Seat 0.",
        ),
        ("Moss played a tune to their Pokémon.", "25: unread"),
    ] {
        let imported = import(&with_line(25, line));
        assert_eq!(faults(&imported).first().map(String::as_str), Some(fault));
        assert_eq!(winner(&imported), Some(Seat(0)));
    }
}

#[test]
fn a_log_that_stops_early_is_an_open_match() {
    let imported = import(SAMPLE.split("Turn # 2").next().unwrap());
    assert_eq!((faults(&imported), winner(&imported)), (vec![], None));
}

#[test]
fn a_log_reads_the_same_however_it_was_saved() {
    let clean = LiveLog::parse(SAMPLE.as_bytes()).unwrap();
    let said = |log: &LiveLog| log.entries.iter().map(|it| it.said.clone()).collect::<Vec<_>>();
    let pasted = [
        format!("My league game\n\n{SAMPLE}"),
        SAMPLE.replace('\n', "  \n\n"),
        SAMPLE.replace("   •", "-").replace('é', "e"),
        SAMPLE.replace(".\n- 7", ". - 7"),
    ];
    for bytes in savings(SAMPLE).into_iter().chain(pasted.map(String::into_bytes)) {
        let log = LiveLog::parse(&bytes).unwrap();
        assert_eq!((log.fingerprint(), said(&log)), (clean.fingerprint(), said(&clean)));
        assert_eq!(log.unread, []);
    }
    let other =
        LiveLog::parse(SAMPLE.replace("for 60 damage", "for 40 damage").as_bytes()).unwrap();
    assert_ne!(other.fingerprint(), clean.fingerprint());
    assert!(LiveLog::parse(b"4 Sproutle").is_err());
}

/// Each damaged copy is refused, or gives a match that replays with all its cards. Says how many did.
fn check_mutants(text: &str, count: u64, catalogue: &dyn AnyCatalogue) -> usize {
    let check = |bytes: &Vec<u8>| {
        let imported = import_with(&LiveLog::parse(bytes).ok()?, catalogue).ok()?;
        let replayed =
            STANDARD.replay(Uuid::nil(), Viewer::Public, &imported.outcome.stored).unwrap();
        let sides = &replayed.table::<Pokemon>().unwrap().sides;
        assert!(sides.iter().all(|side| side.total() == 60), "{}", String::from_utf8_lossy(bytes));
        Some(())
    };
    fuzz::mutants(text, count).filter(|bytes| check(bytes).is_some()).count()
}

#[test]
fn a_damaged_log_still_gives_a_sound_match() {
    assert!(check_mutants(SAMPLE, 100, &*STANDARD.demo_catalogue()) > 80);
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn a_damaged_real_log_still_gives_a_sound_match() {
    let logs: Vec<_> = figures::real_logs().iter().step_by(sample(9, 1)).collect();
    let imported =
        figures::in_parallel(&logs, |real| check_mutants(&real.text, 1, corpus::catalogue()));
    assert!(imported.iter().sum::<usize>() * 5 > logs.len() * 3);
}
