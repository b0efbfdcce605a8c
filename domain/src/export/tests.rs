use matchbook_core::{Ruleset, Seat, Sender, Signer, Stored, Viewer};
use matchbook_pokemon as pokemon;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;
use uuid::Uuid;

use super::layout::Line;
use super::*;
use crate::games::RULESETS;

pub(crate) const STREAM: Uuid = Uuid::from_u128(0xabc);
const VIEWERS: [Viewer; 5] =
    [Viewer::Public, Viewer::Seat(Seat(0)), Viewer::Scorer, Viewer::Released, Viewer::Judge];

pub(crate) fn signer() -> Signer {
    Signer::new(&[7; 32])
}

/// A match between bots, in which seat 0 concedes if it is still going after so many actions.
pub(crate) fn log(ruleset: &'static dyn Ruleset, seed: u64, actions: usize) -> Vec<Stored> {
    let catalogue = ruleset.demo_catalogue();
    let mut bots = ruleset.simulate(catalogue.clone(), &[], 1, seed).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut admin = Sender::offline(&*catalogue, &mut rng);
    let mut played = ruleset.open(STREAM, bots.opening(), &mut admin).unwrap();
    for _ in 0..actions {
        let Some(action) = bots.next(&played.after.prompt()).unwrap() else { return played.stored };
        played.then(&[action.into()], &mut admin).unwrap();
    }
    let concession = json!({"type": "concede", "seat": 0, "scope": "match"});
    played.then(&[concession.into()], &mut admin).unwrap();
    played.stored
}

fn short_log() -> Vec<Stored> {
    log(&pokemon::DP, 1, 10)
}

fn export(log: &[Stored], viewer: Viewer) -> String {
    write_match(Writer { signer: &signer(), epoch: 1 }, STREAM, viewer, log.to_vec(), false)
        .unwrap()
}

/// Signs whatever it is given, as someone with a key of their own could.
pub(crate) fn forge(events: &[Stored], viewer: Viewer, result: &serde_json::Value) -> String {
    let header = Header::new(Kind::Match, STREAM, viewer, false);
    Writer { signer: &Signer::new(&[8; 32]), epoch: 1 }.section(&header, events, result)
}

fn section(file: impl AsRef<[u8]>) -> Section {
    verify(file.as_ref(), &Evidence::default()).unwrap().remove(0).section
}

#[track_caller]
fn flaw(file: impl AsRef<[u8]>) -> Flaw {
    flaw_given(file, &Evidence::default())
}

#[track_caller]
fn flaw_given(file: impl AsRef<[u8]>, evidence: &Evidence) -> Flaw {
    let file = file.as_ref();
    verify(file, evidence).err().unwrap_or_else(|| panic!("this passed:\n{}", decode(file)))
}

#[test]
fn every_game_verifies_for_every_viewer() {
    for &ruleset in RULESETS.iter() {
        let log = log(ruleset, 2, usize::MAX);
        assert_eq!(section(export(&log, Viewer::Judge)).events, log);
        for viewer in VIEWERS {
            let Section { result, receipt, .. } = section(export(&log, viewer));
            assert!(result.is_object());
            assert_eq!(receipt.hash, log.last().unwrap().hash);
        }
        assert!(!export(&log, Viewer::Public).contains("salt"));
    }
}

#[test]
fn any_edit_of_a_byte_is_caught_at_its_event() {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut edit = |file: &str, at: usize| {
        let (mut bytes, new) = (file.as_bytes().to_vec(), *b" 0aA\"}\\,\xff".choose(&mut rng)?);
        match rng.random_range(0..4) {
            0 => bytes[at] ^= 1 << rng.random_range(0..8),
            1 => bytes[at] ^= 0x20,
            2 => bytes.insert(at, new),
            _ => drop(bytes.remove(at)),
        }
        // The last line end is optional.
        (bytes != file.trim_end().as_bytes()).then(|| flaw(bytes))
    };
    let tiny = export(&log(&pokemon::DP, 1, 0), Viewer::Judge);
    let mut cases: Vec<_> = (0..tiny.len()).map(|at| (tiny.clone(), at)).collect();
    let mut places = ChaCha8Rng::seed_from_u64(1);
    for log in RULESETS.iter().map(|&ruleset| log(ruleset, 3, 8)) {
        for file in VIEWERS.map(|viewer| export(&log, viewer)) {
            cases.extend((0..25).map(|_| (file.clone(), places.random_range(0..file.len()))));
        }
    }
    for (file, at) in cases {
        let seq = file.as_bytes()[..at].iter().filter(|&&byte| byte == b'\n').count();
        let is_event = (1..file.lines().count() - 1).contains(&seq);
        if let Some(flaw) = edit(&file, at).filter(|_| is_event) {
            assert_eq!(flaw.event, Some(seq as u32), "{flaw}");
        }
    }
}

#[test]
fn any_removal_repetition_or_reordering_of_lines_is_caught() {
    let file = export(&short_log(), Viewer::Public);
    let lines: Vec<_> = file.lines().collect();
    let changed = |change: &dyn Fn(&mut Vec<&str>)| {
        let mut lines = lines.clone();
        change(&mut lines);
        flaw(lines.join("\n")).event.map(|seq| seq as usize)
    };
    for at in 0..lines.len() {
        let event = Some(at).filter(|at| (1..lines.len() - 1).contains(at));
        assert_eq!(changed(&|lines| _ = lines.remove(at)), event);
        changed(&|lines| lines.truncate(at));
        changed(&|lines| lines.insert(at, lines[at]));
        for other in at + 1..lines.len() {
            assert_eq!(changed(&|lines| lines.swap(at, other)), event);
        }
    }
    assert!(flaw(file.repeat(2)).cause.contains("after the signed head"));
}

#[test]
fn dropping_or_adding_an_opening_is_caught_even_if_signed_again() {
    let log = short_log();
    assert!(log.iter().any(|event| event.secret.is_some()));
    for viewer in VIEWERS {
        let file = export(&log, viewer);
        let Section { events, result, .. } = section(&file);
        for (at, (shown, whole)) in events.iter().zip(&log).enumerate() {
            let toggle = |shown: &Option<String>, whole: &Option<String>| match shown {
                Some(_) => None,
                None => whole.clone().or(Some("{}".into())),
            };
            for edited in [
                Stored { action: toggle(&shown.action, &whole.action), ..shown.clone() },
                Stored { secret: toggle(&shown.secret, &whole.secret), ..shown.clone() },
            ] {
                let lines = [shown, &edited].map(|event| Line(event).to_string());
                assert_eq!(flaw(file.replace(&lines[0], &lines[1])).event, Some(shown.seq));
                let events = [&events[..at], &[edited], &events[at + 1..]].concat();
                assert_eq!(flaw(forge(&events, viewer, &result)).event, Some(shown.seq));
            }
        }
    }
}

#[test]
fn one_viewers_export_cannot_pass_as_anothers() {
    let log = short_log();
    let (public, judge) = (export(&log, Viewer::Public), export(&log, Viewer::Judge));
    let (events, _) = public.trim_end().rsplit_once('\n').unwrap();
    let spliced = format!("{events}\n{}", judge.lines().last().unwrap());
    assert!(flaw(spliced).cause.contains("signature is bad"));
}

#[test]
fn a_signed_result_must_follow_from_the_events() {
    let Section { events, mut result, .. } = section(export(&short_log(), Viewer::Public));
    result["winner"] = json!(0);
    assert!(flaw(forge(&events, Viewer::Public, &result)).cause.contains("replay gives"));
}

#[test]
fn a_receipt_or_a_key_catches_a_log_that_was_signed_again() {
    let log = short_log();
    let receipt = signer().receipt(STREAM, log[9].head(), 1);
    let holding =
        |receipt: &Receipt| Evidence { receipts: vec![receipt.clone()], ..Evidence::default() };
    let (file, evidence) = (export(&log, Viewer::Public), holding(&receipt));
    assert!(verify(file.as_bytes(), &evidence).is_ok());

    let cut = flaw_given(export(&log[..7], Viewer::Public), &evidence);
    assert_eq!((cut.event, cut.cause.contains("cut short")), (Some(8), true));
    let other = flaw_given(export(&self::log(&pokemon::DP, 2, 10), Viewer::Public), &evidence);
    assert_eq!((other.event, other.cause.contains("rewritten")), (Some(10), true));
    let made_up = Receipt { seq: 9, hash: log[8].hash, ..receipt };
    assert!(flaw_given(&file, &holding(&made_up)).cause.contains("bad signature"));
    let stray = signer().receipt(Uuid::nil(), log[9].head(), 1);
    assert!(flaw_given(&file, &holding(&stray)).cause.contains("another stream"));

    let pinned = Evidence { keys: vec![signer().key()], ..Evidence::default() };
    let Section { events, result, .. } = section(&file);
    assert!(verify(file.as_bytes(), &pinned).is_ok());
    let forged = forge(&events, Viewer::Public, &result);
    assert!(flaw_given(forged, &pinned).cause.contains("another key"));
}

#[test]
fn an_export_verifies_however_it_was_saved() {
    let log = short_log();
    let file = export(&log, Viewer::Judge);
    let marked = format!("\u{feff}{}", file.replace('\n', "\r\n"));
    let savings: [Vec<u8>; 7] = [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.into(),
        file.replace('\n', "\r\r\n").into(),
        file.replace('\n', "\r").into(),
        file.replace('\n', " \n \t\n  ").into(),
        file.trim_end().into(),
        format!("{file}\n\n").into(),
    ];
    for saved in savings {
        assert_eq!(section(saved).events, log);
    }
}

#[test]
fn a_signature_has_one_spelling() {
    let file = export(&short_log(), Viewer::Public);
    let (start, digits) = file.split_at(file.rfind(r#":""#).unwrap() + 2);
    for respelled in [digits.to_uppercase(), format!("0x{digits}")] {
        assert!(flaw(format!("{start}{respelled}")).cause.contains("signature is bad"));
    }
}

#[test]
fn a_newer_format_and_other_files_are_refused_as_such() {
    let newer = flaw(r#"{"matchbook_export":2,"layout":"new"}"#);
    assert!(newer.cause.contains("format 2 needs a newer Matchbook"));
    assert!(flaw(r#"{"status":404}"#).cause.contains("not the header"));
    assert!(flaw("").cause.contains("header is due"));
}

#[test]
fn a_damaged_log_is_not_signed() {
    let mut log = short_log();
    log[4].body.push(' ');
    let writer = Writer { signer: &signer(), epoch: 1 };
    assert_eq!(write_match(writer, STREAM, Viewer::Public, log, false).unwrap_err().event, Some(5));
}
