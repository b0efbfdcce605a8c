use matchbook_testkit::fuzz;

use super::*;
use crate::tests::{open, record};
use crate::{EntrantId, Format, Mirrored, Participation, Scores, TournamentEdit};

const SAMPLE: &str = include_str!("sample.tdf");

/// As the service does it. `ids` holds the outside id of each entrant.
fn import(edit: &mut TournamentEdit, ids: &mut Vec<String>, file: &Tdf) -> Mirrored {
    let number = |player: &Player| ids.iter().position(|id| *id == player.id).map(EntrantId::at);
    let known: Vec<_> = file.players.iter().map(number).collect();
    let new = file.players.iter().zip(&known).filter(|(_, known)| known.is_none());
    ids.extend(new.map(|(player, _)| player.id.clone()));
    let mirrored = edit.mirror(file, edit.settings.clone(), &known, &[]);
    for (&id, result) in &mirrored.results {
        record(edit, id, result.outcome, result.winner);
    }
    mirrored
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let file = Tdf::parse(SAMPLE.as_bytes()).unwrap();
    assert_eq!((&*file.name, &*file.players[2].name), ("Pallet & Viridian Cup", "Zoé Léger"));
    assert_eq!(file.players[0].division, Division::Senior);
    assert_eq!(file.players[3].participation, Participation::Dropped { after_round: 1 });
    let padded = format!("\n\n{}\n\n", SAMPLE.replace("</", " </")).into();
    for bytes in matchbook_testkit::savings(SAMPLE).into_iter().chain([padded]) {
        assert_eq!(Tdf::parse(&bytes).as_ref(), Ok(&file));
    }
}

#[test]
fn a_file_that_is_not_quite_xml_still_reads() {
    let file = Tdf::parse(SAMPLE.as_bytes()).unwrap();
    for (from, to) in [
        ("<?xml", "Our cup\n<?xml"),
        ("</tournament>", "</tournament>\n\u{1a}"),
        ("<tournament ", "<tournament xsi:note=\"1 < 2\" "),
        ("<pods>", "<pods><!-- day 1 -- final -->"),
    ] {
        assert!(SAMPLE.contains(from), "{from}");
        assert_eq!(Tdf::parse(SAMPLE.replacen(from, to, 1).as_bytes()).as_ref(), Ok(&file), "{to}");
    }
}

#[test]
fn a_child_has_a_childs_birth_year_whatever_the_file_says() {
    let given = "<birthdate>02/27/2012</birthdate>";
    for (birthdate, year) in
        [(given, 2012), ("", 2010), ("<birthdate>01/01/1970</birthdate>", 2010)]
    {
        let file = Tdf::parse(SAMPLE.replace(given, birthdate).as_bytes()).unwrap();
        let years: Vec<_> = file.players.iter().map(|player| player.birth_year).collect();
        assert_eq!(years, [year, 2000, 1999, 1990].map(Some));
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let entity = "<!DOCTYPE t [<!ENTITY e SYSTEM \"other.txt\">]><tournament ";
    let deep = "<a>".repeat(100_000);
    for (from, to, line, cause) in [
        ("<tournament ", entity, 2, "document type"),
        ("&amp;", "&e;", 4, "entity"),
        ("&amp;", "&#0;", 4, "character"),
        ("</name>", "</nome>", 4, "nome"),
        ("<roundtime>", &deep, 6, "nested 32 deep"),
        ("01/17/2026", "17/01/2026", 9, "MM/DD/YYYY"),
        ("<player userid=\"2\">", "<player userid=\"1\">", 13, "repeats the id 1"),
        ("category=\"9\"", "category=\"7\"", 20, "category is \"7\""),
        ("outcome=\"1\"", "outcome=\"7\"", 25, "a known outcome"),
        ("<player2 userid=\"4\"/>", "<player2 userid=\"5\"/>", 25, "5, who is not among"),
        ("<player2 userid=\"4\"/>", "<player2 userid=\"1\"/>", 25, "paired twice in round 1"),
        ("<player2 userid=\"4\"/>", "", 25, "needs two players"),
        ("number=\"2\"", "number=\"1\"", 28, "repeats the number 1"),
        ("</tournament>\n", "", 52, "<tournament> of line 2"),
    ] {
        let error = Tdf::parse(SAMPLE.replacen(from, to, 1).as_bytes()).unwrap_err();
        assert!(error.line == Some(line) && error.cause.contains(cause), "{from}: {error}");
    }
}

#[test]
fn an_event_from_before_saves_were_noted_knows_an_earlier_one() {
    let parse = |text: &str| Tdf::parse(text.as_bytes()).unwrap();
    let mut edit = open(|settings| settings.format = Format::Tom);
    import(&mut edit, &mut Vec::new(), &parse(SAMPLE));
    edit.mirror_end(&parse(SAMPLE));
    let mut tournament = edit.seal().0;
    tournament.save = None;
    assert!(!tournament.is_ahead_of(&parse(SAMPLE)));
    assert!(tournament.is_ahead_of(&parse(&SAMPLE.replace("outcome=\"3\"", "outcome=\"0\""))));
}

#[test]
fn a_third_place_match_decides_third_place() {
    let table = |outcome, a, b| {
        format!(
            r#"<match outcome="{outcome}"><player1 userid="{a}"/><player2 userid="{b}"/></match>"#
        )
    };
    let round = |number, tables: [String; 2]| {
        format!(
            r#"<round number="{number}" type="1"><matches>{}</matches></round>"#,
            tables.concat()
        )
    };
    let rounds =
        round(1, [table(1, 1, 4), table(2, 3, 2)]) + &round(2, [table(2, 1, 2), table(1, 4, 3)]);
    let start = SAMPLE.split("<rounds>").next().unwrap().replace("2012", "2000");
    let text = format!("{start}<rounds>{rounds}</rounds></pod></pods></tournament>");
    let mut edit = open(|settings| settings.format = Format::Tom);
    import(&mut edit, &mut Vec::new(), &Tdf::parse(text.as_bytes()).unwrap());
    let order: Vec<_> = Scores::new(&edit, None).standings().iter().map(|s| s.entrant.0).collect();
    assert_eq!(order, [2, 1, 4, 3]);
}

#[test]
fn a_damaged_file_is_refused_at_a_line_or_imports_once() {
    let sample = Tdf::parse(SAMPLE.as_bytes()).unwrap();
    let (mut read, mut refused) = (0, 0);
    for bytes in fuzz::mutants(SAMPLE, 4000) {
        let Ok(file) = Tdf::parse(&bytes).inspect_err(|error| assert!(error.line.is_some())) else {
            refused += 1;
            continue;
        };
        read += 1;
        let (mut edit, mut ids) = (open(|settings| settings.format = Format::Tom), Vec::new());
        import(&mut edit, &mut ids, &sample);
        let entrants = import(&mut edit, &mut ids, &file).entrants;
        let head = edit.head;
        import(&mut edit, &mut ids, &file);
        assert_eq!(edit.head, head, "{}", String::from_utf8_lossy(&bytes));
        assert!(edit.differences(&file, &entrants).len() <= file.players.len());
    }
    assert!(read > 200 && refused > 200, "{read} read, {refused} refused");
}
