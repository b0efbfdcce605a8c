use matchbook_core::{Log, Stored, Viewer};
use matchbook_testkit::fuzz::mutants;
use serde_json::{Value, json};

use super::*;
use crate::export::tests::{STREAM, forge, log, signer};
use crate::export::{Writer, write_match};
use crate::games::RULESETS;

fn page(signer: &Signer) -> String {
    let fingerprint = Fingerprint::of(signer.key());
    format!("<!DOCTYPE html>\n<html><head></head><body>\n<p>Pokémon: Ash wins.</p>\n{fingerprint}")
}

fn sealed(signer: &Signer, page: &str, events: &[Stored]) -> String {
    let writer = Writer { signer, epoch: 1 };
    let export = write_match(writer, STREAM, Viewer::Judge, events.to_vec(), false).unwrap();
    seal(signer, STREAM, events.last().unwrap().head(), page, &export)
}

fn sample() -> (Vec<Stored>, String) {
    let events = log(&matchbook_pokemon::DP, 1, 2);
    let file = sealed(&signer(), &page(&signer()), &events);
    (events, file)
}

#[track_caller]
fn complaint(file: impl AsRef<[u8]>) -> String {
    verify(file.as_ref(), &Evidence::default()).map(|it| it.outcome).unwrap_err().to_string()
}

/// The format is a promise to every file that has been handed out.
#[test]
fn the_seal_is_as_the_manual_specifies() {
    let (events, file) = sample();
    let (signed, rest) = file.split_once(r#"<script type="application/json" id="seal">"#).unwrap();
    let (digest, Head { seq, hash }) =
        (Digest::of(signed.as_bytes()), events.last().unwrap().head());
    let signature = signer().sign(&format!("matchbook-case-file-1 {STREAM} {seq} {hash} {digest}"));
    let seal = json!({"matchbook_case_file": 1, "digest": digest, "signature": signature});
    assert_eq!(rest, format!("{seal}</script>\n</body></html>\n"));

    let zeros = Fingerprint::of(matchbook_core::PublicKey([0; 32]));
    assert_eq!(zeros.to_string(), "6668-7aad-f862-bd77-6c8f-c18b-8e9f-8e20");
    assert_eq!(
        " 66687AAD f862:bd77 6c8f–c18b 8e9f 8e20\n".parse::<Fingerprint>().ok(),
        Some(zeros)
    );
}

#[test]
fn a_file_verifies_as_editors_and_mail_programs_save_it() {
    let (_, file) = sample();
    let marked = format!("\u{feff}{file}");
    let copies: [Vec<u8>; 6] = [
        file.replace('\n', "\r\n").into(),
        file.replace('\n', "\r").into(),
        file.trim_end().into(),
        format!("\n{file}\r\n\r\n").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.into(),
    ];
    for copy in copies {
        assert!(is_one(&copy));
        verify(&copy, &Evidence::default()).unwrap();
    }
}

#[test]
fn each_kind_of_change_is_named() {
    let (_, file) = sample();
    let line = file.lines().position(|line| line.starts_with(r#"{"seq":2,"#)).unwrap() + 1;
    for (from, to, cause) in [
        ("Ash wins", "Gary wins", "what it shows is not what was signed"),
        ("<head>", "<head><style>p{display:none}</style>", "what it shows"),
        ("<!DOCTYPE", "<p>Void</p><!DOCTYPE", "what it shows"),
        ("</html>", "</html><p>Void</p>", "what follows its seal"),
        ("</body>", "<p>Void</p></body>", "what follows its seal"),
        (r#""digest""#, r#""more":1,"digest""#, "seal cannot be read"),
        (r#"case_file":1"#, r#"case_file":2"#, "needs a newer Matchbook"),
        (r#"id="seal""#, "", "no seal"),
        (r#"id="export""#, "", "no export"),
        (r#"{"seq":2,"#, r#"{"seq":3,"#, format!("event 2 (line {line})").as_str()),
        ("<html>", r#"<html data-opened="">"#, "a browser has saved"),
    ] {
        let said = complaint(file.replacen(from, to, 1));
        assert!(said.contains(cause), "{to}: {said}");
    }
    assert!(complaint(encoding_rs::WINDOWS_1252.encode(&file).0).contains("another encoding"));
}

#[test]
fn a_seal_holds_only_for_its_own_page_head_and_signer() {
    let (events, file) = sample();
    let (forger, head) = (Signer::new(&[8; 32]), events.last().unwrap().head());
    let writer = Writer { signer: &signer(), epoch: 1 };
    let export = write_match(writer, STREAM, Viewer::Judge, events.clone(), false).unwrap();
    for forged in [
        seal(&forger, STREAM, head, &page(&signer()), &export),
        seal(&signer(), STREAM, events[0].head(), &page(&signer()), &export),
    ] {
        assert!(complaint(forged).contains("did not seal this page"));
    }
    assert!(complaint(sealed(&forger, &page(&signer()), &events)).contains("than it shows"));

    let own = sealed(&forger, &page(&forger), &events);
    let fingerprints = vec![Fingerprint::of(signer().key())];
    let trusting = Evidence { fingerprints, ..Evidence::default() };
    verify(own.as_bytes(), &Evidence::default()).unwrap();
    verify(file.as_bytes(), &trusting).unwrap();
    assert!(verify(own.as_bytes(), &trusting).unwrap_err().cause.contains("another key"));
}

#[test]
fn no_damaged_file_panics_or_passes() {
    let (_, file) = sample();
    for mutant in mutants(&file, matchbook_testkit::sample(400, 20_000)) {
        let is_same = mutant.trim_ascii() == file.trim_ascii().as_bytes();
        let passes = is_one(&mutant) && verify(&mutant, &Evidence::default()).is_ok();
        assert_eq!(passes, is_same, "{}", String::from_utf8_lossy(&mutant));
    }
}

/// The events, with the body of one replaced and the chain made whole again.
fn rechained(events: &[Stored], at: usize, body: String) -> Vec<Stored> {
    let (mut events, mut head) = (events.to_vec(), Head::genesis(STREAM));
    events[at].body = body;
    for event in &mut events {
        head = head.then(&event.body);
        event.hash = head.hash;
    }
    events
}

/// Most damage is caught by a hash. Anyone can hash and sign a file again with a key of their own,
/// and then the damage reaches the replay.
#[test]
fn no_damaged_event_panics_when_it_is_sealed_again() {
    let (actions, stride, each) = matchbook_testkit::sample((20, 3, 3), (80, 1, 20));
    let forger = Signer::new(&[8; 32]);
    let (mut count, mut replayed) = (0, 0);
    for &ruleset in RULESETS.iter() {
        let events = log(ruleset, 3, actions);
        let genuine = sealed(&signer(), &page(&signer()), &events);
        let result = verify(genuine.as_bytes(), &Evidence::default()).unwrap().section.result;
        for (at, event) in events.iter().enumerate().step_by(stride) {
            let body: Value = serde_json::from_str(&event.body).unwrap();
            let spread = format!("{body:#}");
            let bodies = mutants(&spread, 100 * each)
                .filter_map(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
            for damaged in bodies.filter(|it| *it != body).take(each as usize) {
                let events = rechained(&events, at, damaged.to_string());
                let export = forge(&events, Viewer::Judge, &result);
                let head = events.last().unwrap().head();
                let file = seal(&forger, STREAM, head, &page(&forger), &export);
                count += 1;
                match verify(file.as_bytes(), &Evidence::default()) {
                    Ok(verified) => {
                        assert_eq!(verified.section.events, events);
                        replayed += 1;
                    }
                    Err(flaw) => assert!(flaw.event.is_none_or(|seq| seq >= event.seq), "{flaw}"),
                }
            }
        }
    }
    println!("{replayed} of {count} resealed files were replayed to their end");
    assert!(replayed * 50 > count && replayed < count);
}

fn apply(table: &mut Value, patch: &Value) {
    let Some(parts) = patch.as_object() else { return table.clone_from(&patch[0]) };
    for (name, patch) in parts {
        match table {
            Value::Array(items) => apply(&mut items[name.parse::<usize>().unwrap()], patch),
            _ => apply(&mut table[name], patch),
        }
    }
}

#[test]
fn the_steps_give_every_games_table_after_every_event() {
    for &ruleset in RULESETS.iter() {
        let events = log(ruleset, 2, 25);
        let log = Log { ruleset, stream: STREAM, events: &events };
        for stride in [1, 7] {
            let mut steps = tables(log, Viewer::Judge, stride).unwrap().into_iter().peekable();
            let mut table = Value::Null;
            let mut compare = |state: &dyn matchbook_core::Match| {
                let seq = state.head().seq;
                if let Some((_, patch)) = steps.next_if(|(at, _)| *at == seq) {
                    apply(&mut table, &patch);
                }
                if seq as usize % stride == 1 % stride || seq as usize == events.len() {
                    assert_eq!(table, json!(state.state().table), "{} at {seq}", ruleset.id());
                }
            };
            ruleset.walk(STREAM, Viewer::Judge, &events, &mut compare).unwrap();
        }
    }
}
