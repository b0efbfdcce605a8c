//! Checks that a text loses nothing on its way to a program and back to words.
//!
//! The checks know little English, so a text that they point at is only a suspect. No invented
//! text may be one. A few real texts may, so that a new phrase needs no new exception here.

mod mutations;
mod pairs;
mod repeats;
mod texts;
mod words;

use matchbook_pokemon_text::program::{Program, Step};
use regex::Regex;

use self::repeats::{AMENDS, sentences};
use self::texts::{INVENTED, REAL, Read};
use self::words::{dropped_numbers, dropped_words};
use super::{printed, reading};

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).unwrap()
}

/// The sentences that no part of the program quotes.
fn unquoted(text: &str, program: &Program) -> Vec<String> {
    let plays = program.plays.iter().flat_map(|play| {
        let gates = play.gates.iter().map(|it| &it.sentence);
        gates.chain(play.steps.iter().map(|it| &it.sentence))
    });
    let quotes = plays.chain(program.rules.iter().map(|it| &it.sentence));
    let quotes: Vec<_> = quotes.collect();
    let is_quoted = |sentence: &str| {
        let sentence = sentence.trim_start_matches("</i>").trim_start();
        quotes.iter().any(|quote| quote.contains(sentence)) || AMENDS.is_match(sentence)
    };
    sentences(text).into_iter().filter(|it| !is_quoted(it)).map(str::to_owned).collect()
}

/// Prints each text in which `faults` finds something, and fails if they are over that share.
fn assert_at_most<'a>(
    per_thousand: usize,
    texts: impl IntoIterator<Item = &'a Read>,
    faults: impl Fn(&Read) -> Vec<String>,
) {
    let (mut suspects, mut all) = (0, 0);
    for read in texts {
        let faults = faults(read);
        if !faults.is_empty() {
            println!("{faults:?} in {read}\n");
            suspects += 1;
        }
        all += 1;
    }
    println!("{suspects} of {all} texts are suspects");
    assert!(suspects * 1000 <= all * per_thousand, "over {per_thousand} in 1,000 are suspects");
}

/// The numbers, terms and sentences of the text that this program lacks.
fn lost(read: &Read, program: &Program) -> Vec<String> {
    let reading = reading(read.card, program);
    [dropped_numbers(read, &reading), dropped_words(read, &reading), unquoted(read.text, program)]
        .concat()
}

#[test]
fn a_reading_has_every_number_term_and_sentence_of_its_text() {
    assert_at_most(0, &*INVENTED, |read| lost(read, &read.program));
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn a_reading_has_every_number_term_and_sentence_of_its_real_text() {
    assert_at_most(2, &*REAL, |read| dropped_numbers(read, &reading(read.card, &read.program)));
    assert_at_most(20, &*REAL, |read| lost(read, &read.program));
}

#[test]
fn a_program_that_loses_its_last_step_is_noticed() {
    let mut cut = 0;
    for read in &*INVENTED {
        let mut program = read.program.clone();
        let last = program.plays.last_mut().and_then(|play| play.steps.pop());
        if last.is_some_and(|it| it.says != Step::Strike) {
            assert!(!lost(read, &program).is_empty(), "{}", read.text);
            cut += 1;
        }
    }
    assert!(cut >= 8);
}

#[test]
fn a_stadium_holds_for_both_players_and_a_tool_for_its_pokemon() {
    for Read { card, text, program, .. } in &*INVENTED {
        let reading = reading(card, program);
        assert_eq!(
            reading.contains("for both players"),
            text.starts_with("Each Stage 2"),
            "{text}"
        );
        assert_eq!(
            reading.contains("card is attached"),
            text.contains("card is attached"),
            "{text}"
        );
    }
}
