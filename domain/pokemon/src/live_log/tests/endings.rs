//! A line that names a winner finishes the match.

use super::*;

fn result(text: &str) -> Option<(Option<Seat>, String)> {
    let summary = import(text).outcome.after.summary();
    let reason = json!(summary.games)[0]["reason"].as_str()?.to_owned();
    Some((summary.result?.winner, reason))
}

#[test]
fn a_win_that_the_table_cannot_show_has_the_reason_of_its_line() {
    for (words, reason) in [
        ("You ran out of time", "time"),
        ("You were inactive too long", "inactivity"),
        ("Opponent used Mr. Pip's Last Word attack", "card_effect"),
        ("Opponent used Big Finish to win the game", "card_effect"),
        ("- You conceded", "concession"),
        ("The moon fell down", "unstated"),
        ("", "unstated"),
    ] {
        let text = traps::game(&format!("{words}. Bo wins."));
        assert_eq!(result(&text), Some((Some(Seat(1)), reason.into())), "{words}");
        assert_eq!(faults(&import(&text)), [""; 0], "{words}");
    }
}

#[test]
fn an_unknown_reason_is_taken_from_the_table() {
    let (play, _) = SAMPLE.trim_end().rsplit_once('\n').unwrap();
    let text = format!("{play}\nThe moon fell down. Moss wins.");
    assert_eq!(result(&text), Some((Some(Seat(0)), "no_pokemon".into())));
}

#[test]
fn any_ending_finishes_the_match_after_any_line() {
    let reasons = [
        "All Prize cards taken",
        "No Benched Pokémon for backup",
        "Your deck ran out of cards",
        "You ran out of time",
        "The moon fell down",
    ];
    let lines: Vec<_> = SAMPLE.trim_end().lines().collect();
    for (cut, reason) in (1..lines.len()).flat_map(|cut| reasons.map(|reason| (cut, reason))) {
        let text = format!("{}\n{reason}. Mossy_9 wins.", lines[..cut].join("\n"));
        let handles = LiveLog::parse(text.as_bytes()).unwrap().handles;
        let named = winner(&import(&text)).map(|seat| &*handles[seat.index()]);
        assert_eq!(named, Some("Mossy_9"), "{text}");
    }
}
