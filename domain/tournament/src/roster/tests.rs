use matchbook_testkit::{fuzz, sample};

use super::*;

const SAMPLE: &str = "Name,Player ID,Birth date,Division,Deck\n\
    Ash Ketchum,0012345,2012-02-01,Senior,Kiln\n\
    \"Oak, Gary\",7654321,1999-12-31,,\n\
    Zoé Étienne,,,,Tide Pool\n";

fn try_read(text: impl AsRef<[u8]>) -> Result<Roster, ReadError> {
    Roster::read(text.as_ref(), NaiveDate::from_ymd_opt(2026, 6, 1).unwrap())
}

/// Each person as `name/id/year/deck`.
#[track_caller]
fn people(text: &str) -> Vec<String> {
    let roster = try_read(text).unwrap();
    assert_eq!(roster.problems, [], "{text}");
    let show = |it: Listed| {
        let year = it.birth_year.map(|year| year.to_string());
        let parts = [Some(it.name), it.external_id, year, it.deck_name];
        parts.map(Option::unwrap_or_default).join("/").trim_end_matches('/').to_owned()
    };
    roster.people.into_iter().map(show).collect()
}

fn lines(remarks: &[Remark]) -> Vec<u32> {
    remarks.iter().map(|remark| remark.line).collect()
}

#[test]
fn a_table_reads_the_same_however_it_is_laid_out() {
    for text in [
        "Name,Player ID,Birth year,Deck\nAsh Ketchum,0012345,2012,Kiln\nGary Oak,77,,",
        "sep=;\r\nDeck;DOB;ID;Surname;First name\r\nKiln;01.02.2012;0012345;Ketchum;Ash\r\n;;77;Oak;Gary",
        "Cup, week 3\nPlayers,2\n\n\tPOP ID\tPlayer\tBorn\tArchetype\n\t'0012345\tKetchum, Ash\t2012.0\tKiln\n\t\t\n\t77.0\tOak, Gary\tn/a\t-",
        "ID,What is your name? (required),Player ID,Year of birth,Deck\n1,Ash Ketchum,=\"0012345\",2012,Kiln\n2,Gary Oak,77\nTotal,2",
        "| Vorname | Name | ID | Jahrgang | Deck |\n|---|---|---|---|---|\n| Ash | Ketchum | 0012345 | 2012 | Kiln |\n| Gary | Oak | 77 |",
        "Name,ID,DOB,Deck\nAsh Ketchum,0012345,\"Feb 1, 2012\",Kiln\nID,Name\n77,Gary Oak",
        "Ash Ketchum,0012345,2012,Kiln\nGary Oak,77",
        "Friday night\n\n2/1/2012;Ash Ketchum;Kiln;0012345\n;Gary Oak;;77",
        "1\tAsh\tKetchum\t0012345\t2012\tKiln\n2\tGary\tOak\t77",
        "Ketchum, Ash, 0012345, 2012, Kiln\nOak, Gary, 77",
    ] {
        assert_eq!(people(text), ["Ash Ketchum/0012345/2012/Kiln", "Gary Oak/77"], "{text}");
    }
}

#[test]
fn a_list_of_names_reads_the_same_however_it_is_typed() {
    for text in [
        "Anna van der Berg\nGary Oak Jr.\nMisty",
        "League roster\n\n1. Anna  van der Berg \n2) Gary Oak, Jr.\n\n- Misty\n",
        "van der Berg, Anna\nOak, Gary, Jr.\nMisty",
        "Friday\nName\nvan der Berg, Anna\nGary Oak, Jr.\nMisty",
    ] {
        assert_eq!(people(text), ["Anna van der Berg", "Gary Oak Jr.", "Misty"], "{text}");
    }
    assert_eq!(people("```csv\nFirst,Last\nGary,Player\n```"), ["Gary Player"]);
    assert_eq!(people("Player 1\nPlayer 2"), ["Player 1", "Player 2"]);
    assert_eq!(people("First,Last\n太郎,山田"), ["山田 太郎"]);
}

#[test]
fn a_date_gives_its_year_in_any_usual_spelling() {
    let dates = "2012|2,012|01/02/2012|2012-02-01T00:00:00+0100|1 février 2012|1-Feb-12|2/1/12|\
        01.02.12|02/27/12|2/1/12 0:00|20120201|01022012|40940|2012年2月1日";
    for date in dates.split('|') {
        assert_eq!(people(&format!("Name\tBorn\nAsh\t{date}")), ["Ash//2012"], "{date}");
    }
    assert_eq!(people("Name,Born\nAsh,31/12/99"), ["Ash//1999"]);
}

#[test]
fn a_doubtful_cell_is_a_problem_of_its_line_alone() {
    for (line, cause) in [
        ("Ash,,01/02/12", "could be in 2001 or 2012"),
        ("Ash,,12", "not a year"),
        ("Ash,,2031", "not a year"),
        ("Ash,1.23457E+06", "rounded"),
        ("Ketchum, Ash,2012", "not a player ID"),
        ("Ketchum, Ash,1,2012,", "not a player ID"),
        ("Ash,1,2012,Junior,Kiln", "more cells"),
        ("Ash,,,Cadet", "not a division"),
        (",123", "no name"),
        ("#REF!,123", "not a name"),
        ("Ash 1234567", "column of its own"),
        ("OAK gary", "line 2 too"),
        ("Ash,0077", "Line 2 has the same player ID"),
    ] {
        let roster =
            try_read(format!("Name,ID,Born,Division\nGary Oak,77\n\n{line}\nMisty")).unwrap();
        assert_eq!(roster.people.iter().map(|it| it.line).collect::<Vec<_>>(), [2, 5], "{line}");
        assert_eq!(lines(&roster.problems), [4], "{line}");
        assert!(roster.problems[0].message.contains(cause), "{line}: {:?}", roster.problems);
    }
}

#[test]
fn ids_tell_namesakes_apart_and_may_look_like_years() {
    let read = people("Max Birch,2012\nMax Birch,1234567\nAsh,\"7,654,321\"");
    assert_eq!(read, ["Max Birch/2012", "Max Birch/1234567", "Ash/7654321"]);
}

#[test]
fn what_is_skipped_or_assumed_is_noted() {
    let roster = try_read("Week 3\nName,Age\nAsh,12\nTotal: 1").unwrap();
    assert_eq!(lines(&roster.notes), [1, 2, 4]);
    assert_eq!(lines(&try_read("Misty\nAsh\tKetchum\nGary\tOak").unwrap().notes), [2]);
}

#[test]
fn a_cell_of_several_lines_is_a_deck_list() {
    let roster = try_read("Name,Deck\nAsh,\"4 Cindrel\n56 Fire Energy\"\nGary").unwrap();
    assert_eq!(roster.people[0].deck_list.as_deref(), Some("4 Cindrel\n56 Fire Energy"));
    assert_eq!((&roster.people[0].deck_name, roster.people[1].line), (&None, 4));
}

#[test]
fn a_file_that_would_lose_people_is_refused_whole() {
    assert_eq!(try_read("Ash\n\"Gary\nMisty\nBrock").unwrap_err().line, Some(2));
    assert_eq!(try_read("Ash\n".repeat(MAX_LINES + 1)).unwrap_err().line, Some(2001));
    assert_eq!(try_read("Player ID,Born,Deck\n77,2012,Kiln").unwrap_err().line, Some(1));
    assert!(try_read("Name,ID\n\n").is_err());
}

#[test]
fn a_damaged_roster_is_read_or_refused_and_says_one_thing_of_each_line() {
    let (count, mut read) = (sample(600, 60_000), 0);
    for file in [SAMPLE, "Ketchum, Ash, 12345, 1/2/12\nGary Oak\nMisty\t77\t1 Feb 2012\n"] {
        for bytes in fuzz::mutants(file, count) {
            let Ok(roster) = try_read(&bytes) else { continue };
            read += 1;
            let mut said = lines(&roster.problems);
            said.extend(roster.people.iter().map(|it| it.line));
            said.sort_unstable();
            let text = text::decode(&bytes).unwrap();
            let filled: Vec<_> = text::numbered(&text).map(|(line, _)| line).collect();
            assert!(said.is_sorted_by(|a, b| a < b), "{text}");
            assert!(said.iter().all(|line| filled.contains(line)), "{text}");
            for Listed { name, birth_year, .. } in roster.people {
                assert!(!name.is_empty() && !name.contains(['\n', ',']), "{text}");
                assert!(birth_year.is_none_or(|year| (1900..=2026).contains(&year)), "{text}");
            }
        }
    }
    println!("{read} of {} damaged rosters were read", 2 * count);
    assert!(read > count);
}
