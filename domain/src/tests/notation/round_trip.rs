use matchbook_core::{Opening, Ruleset, Viewer};
use matchbook_notation::Fault::{Misread, Refused};
use matchbook_notation::{Heading, record};
use matchbook_testkit::{fuzz, sample, sender_as};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Run, players, type_in, written};
use crate::games;

fn simulated(ruleset: &'static dyn Ruleset, seed: u64, most: usize) -> (Run, Opening) {
    let mut bots = ruleset.simulate(ruleset.demo_catalogue(), &[], 1, seed).unwrap();
    let mut run = Run::open(ruleset, bots.opening());
    for _ in 0..most {
        let Some(action) = bots.next(&bots.prompt()).unwrap() else { break };
        run.play(Viewer::Judge, &action).unwrap();
    }
    (run, bots.opening().clone())
}

fn check(id: &str) {
    let ruleset = games::ruleset(id).unwrap();
    let (mut plays, mut in_json) = (0, 0);
    for seed in 0..sample(1, 20) {
        let (run, opening) = simulated(ruleset, seed, usize::MAX);
        for live in run.live.iter().filter(|it| sample(it.viewer() != Viewer::Scorer, true)) {
            let text = written(&run, live.viewer());
            let case = format!("{id}, seed {seed}, for {}:\n{text}", live.viewer());
            if let Some(dir) = std::env::var_os("NOTATION_OUT") {
                std::fs::write(format!("{}/{id}-{seed}-{}", dir.display(), live.viewer()), &text)
                    .unwrap();
            }
            let heading = Heading::read(&text).unwrap();
            assert_eq!(
                (heading.ruleset.as_str(), heading.players.len()),
                (id, opening.seats.into())
            );
            let mut copy =
                Run::open(ruleset, &Opening { options: heading.options, ..opening.clone() });
            type_in(&mut copy, Viewer::Judge, &text)
                .unwrap_or_else(|it| panic!("{it:?} in {case}"));
            // The judge of the copy knows all that was typed, so nothing hidden was.
            assert!(copy.live[0].has_same_table(&**live), "{case}");
            assert_eq!(copy.live[0].cards_met(), live.cards_met(), "{case}");
            plays += text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).count();
            in_json += text.lines().filter(|line| line.starts_with('{')).count();
        }
    }
    println!("{id}: {in_json} of {plays} lines are JSON");
    assert!(in_json * 10 <= plays, "{in_json} of {plays} lines are JSON");
}

#[test]
fn pokemon_dp_reads_back_as_each_viewer_saw_it() {
    check("pokemon-dp");
}

#[test]
fn pokemon_standard_reads_back_as_each_viewer_saw_it() {
    check("pokemon-standard");
}

#[test]
fn star_wars_2002_reads_back_as_each_viewer_saw_it() {
    check("star-wars-2002");
}

#[test]
fn star_wars_2005_reads_back_as_each_viewer_saw_it() {
    check("star-wars-2005");
}

#[test]
fn ss_anne_reads_back_as_each_viewer_saw_it() {
    check("ss-anne");
}

#[test]
fn a_damaged_scoresheet_is_read_or_refused_with_its_line() {
    for &ruleset in games::RULESETS.iter() {
        let (run, opening) = simulated(ruleset, 1, 25);
        for bytes in fuzz::mutants(&written(&run, Viewer::Judge), sample(12, 300)) {
            let text = String::from_utf8_lossy(&bytes);
            let _ = Heading::read(&text);
            let mut copy = Run::open(ruleset, &opening);
            match type_in(&mut copy, Viewer::Judge, &text) {
                Ok(()) => assert!(copy.seq() > 1),
                Err(Misread { line, .. } | Refused { line, .. }) => {
                    assert!(line as usize <= text.lines().count().max(1), "{text}");
                }
            }
        }
    }
}

/// A scoresheet is read only up to its first fault. Here each line is damaged in turn and tried at
/// its own place in the game, so that every prompt gets its share.
#[test]
fn a_damaged_line_is_read_or_refused_wherever_it_stands() {
    let [mut read, mut misread, mut refused] = [0; 3];
    for &ruleset in games::RULESETS.iter() {
        let (run, opening) = simulated(ruleset, 2, sample(35, usize::MAX));
        let (sheet, mut copy) = (written(&run, Viewer::Judge), Run::open(ruleset, &opening));
        let players = players(&copy);
        for line in sheet.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let state = copy.live.iter().find(|state| state.viewer() == Viewer::Judge).unwrap();
            for bytes in fuzz::mutants(&[line; 6].join("\n"), sample(1, 30)) {
                let lines = String::from_utf8_lossy(&bytes);
                for typed in lines.lines().filter(|it| !it.is_empty() && *it != line) {
                    let rng = &mut ChaCha8Rng::seed_from_u64(0);
                    let sender = &mut sender_as(Viewer::Judge, false, &*copy.catalogue, rng);
                    match record(&**state, typed, &players, sender) {
                        Ok(_) => read += 1,
                        Err(Refused { .. }) => refused += 1,
                        Err(Misread { misreading, .. }) => {
                            let (word, length) = (misreading.word, typed.encode_utf16().count());
                            assert!(word.start <= word.end && word.end <= length, "{typed}");
                            misread += 1;
                        }
                    }
                }
            }
            type_in(&mut copy, Viewer::Judge, line).unwrap_or_else(|it| panic!("{it:?}: {line}"));
        }
    }
    println!("Damaged lines: {read} read, {misread} misread, {refused} refused");
    assert!(read > 10 && misread > 10 && refused > 0);
}
