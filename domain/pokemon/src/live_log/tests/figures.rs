//! The figures in `docs/imports.md`, measured on real logs.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::LazyLock;

use matchbook_core::text;

use super::*;
use crate::Event;
use crate::corpus;

pub(super) struct RealLog {
    pub text: String,
    pub log: LiveLog,
    /// Its row of `expected.tsv`.
    expected: HashMap<String, String>,
    /// With card data, and without.
    pub imports: [Imported; 2],
}

impl RealLog {
    pub fn file(&self) -> &str {
        &self.expected["file"]
    }

    fn read(expected: HashMap<String, String>) -> Self {
        let bytes = corpus::read(&format!("pokemon/live-logs/{}", expected["file"]));
        let log = LiveLog::parse(&bytes).unwrap();
        let imports = [corpus::both_sources(), &Catalogue::new([])]
            .map(|catalogue| import_with(&log, catalogue).unwrap());
        Self { text: text::decode(&bytes).unwrap(), log, expected, imports }
    }

    /// The columns of `expected.tsv` in which the match differs.
    fn differences(&self, imported: &Imported) -> Vec<String> {
        let game = &imported.outcome.after.state().games[0];
        let handle =
            |seat: Option<Seat>| seat.map_or("-", |it| &self.log.handles[it.index()]).to_owned();
        let (mut prizes, mut mulligans, mut knock_outs) = ([0; 2], [0; 2], 0);
        for (_, event) in events(imported) {
            match event {
                Event::PrizesTaken { seat, count } => prizes[seat.index()] += count,
                Event::Mulligan { seat, .. } => mulligans[seat.index()] += 1,
                Event::KnockedOut { .. } => knock_outs += 1,
                _ => {}
            }
        }
        let counts = [
            ("turns", u16::try_from(game.turns).unwrap()),
            ("prizes_one", prizes[0]),
            ("prizes_two", prizes[1]),
            ("mulligans_one", mulligans[0]),
            ("mulligans_two", mulligans[1]),
            ("knockouts", knock_outs + self.echoes()),
        ];
        let names = [("winner", handle(game.winner)), ("first_player", handle(game.first))];
        let all =
            names.into_iter().chain(counts.map(|(column, count)| (column, count.to_string())));
        all.filter(|(column, got)| {
            ![got, "-"].contains(&&*self.expected[*column])
                || self.expected[*column] == "-" && !["-", "0"].contains(&&**got)
        })
        .map(|(column, got)| format!("{}: {column} is {got}", self.file()))
        .collect()
    }

    /// The table counts Knock Out lines. Under Lost City the client writes a second one for the
    /// stages beneath, which is no Knock Out and gives no Prize.
    fn echoes(&self) -> u16 {
        let lines: Vec<_> = self.text.lines().collect();
        let is_echo = |it: &&[&str]| {
            it[0].ends_with("Lost Zone.")
                && it[1].ends_with("Knocked Out!")
                && it[2] == "Lost City was activated."
                && it[3].ends_with("Lost Zone.")
                && it[3].starts_with('-')
        };
        lines.windows(4).filter(is_echo).count().try_into().unwrap()
    }
}

pub(super) fn real_logs() -> &'static [RealLog] {
    static LOGS: LazyLock<Vec<RealLog>> = LazyLock::new(|| {
        let table = text::decode(&corpus::read("pokemon/live-logs/expected.tsv")).unwrap();
        let mut rows = table.lines().map(|row| row.split('\t').map(str::to_owned));
        let columns = rows.next().unwrap();
        let rows: Vec<HashMap<_, _>> = rows.map(|row| columns.clone().zip(row).collect()).collect();
        in_parallel(&rows, |row| RealLog::read(row.clone()))
    });
    &LOGS
}

pub(super) fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| {
        let shares = items.chunks(items.len().div_ceil(threads));
        let work = &work;
        let run = |share| scope.spawn(move || <[T]>::iter(share).map(work).collect::<Vec<_>>());
        let running: Vec<_> = shares.map(run).collect();
        running.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn results_equal_the_expected_table() {
    let logs = real_logs();
    let differences = |real: &RealLog| {
        real.imports.iter().flat_map(|it| real.differences(it)).collect::<Vec<_>>()
    };
    let equal = logs.iter().filter(|real| differences(real).is_empty()).count();
    let echoes: u16 = logs.iter().map(RealLog::echoes).sum();
    println!(
        "1. Results: {equal} of {} logs equal expected.tsv, in whose Knock Outs {echoes} repeated lines are counted",
        logs.len()
    );
    assert_eq!(logs.iter().flat_map(differences).collect::<Vec<_>>(), [""; 0]);
    assert_eq!(logs.len(), 74);
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn untouched_logs_have_no_fault() {
    let mut found = Vec::new();
    for (english, label) in [(true, "English"), (false, "Translated")] {
        let logs: Vec<_> =
            real_logs().iter().filter(|it| it.log.wording.is_english() == english).collect();
        let lines: usize = logs.iter().map(|real| text::numbered(&real.text).count()).sum();
        let read = lines - logs.iter().map(|real| real.log.unread.len()).sum::<usize>();
        let imports = || logs.iter().map(|real| &real.imports[0]);
        let gaps: usize = imports().map(|it| it.gaps.len()).sum();
        let violations = imports().flat_map(|it| &it.outcome.events).flat_map(|it| &it.violations);
        println!(
            "2. {label} logs: {read} of {lines} lines read ({:.3}%), {} violations, {gaps} resyncs",
            100.0 * read as f64 / lines as f64,
            violations.count(),
        );
        for real in logs {
            for (imported, cards) in real.imports.iter().zip(["with", "without"]) {
                let place = |fault| format!("{} {cards} cards, {fault}", real.file());
                found.extend(explained_faults(imported).into_iter().map(place));
            }
        }
    }
    // Only a card's text says whose deck it discards from, so without card data a few piles go wrong.
    let is_blind_gap =
        |fault: &String| fault.contains(" without cards, ") && fault.contains(": gap: ");
    let blind: BTreeSet<_> =
        found.iter().filter(|it| is_blind_gap(it)).map(|it| it[..6].to_owned()).collect();
    println!("2. Logs that have a gap without card data: {}", blind.len());
    assert!(blind.len() <= 4, "{blind:?}");
    found.retain(|fault| !is_blind_gap(fault));
    // A player typed a note after this log.
    found.retain(|fault| !(fault.starts_with("en-060") && fault.ends_with("224: unread")));
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn a_deck_that_runs_out_is_exactly_empty() {
    let deck_outs = real_logs().iter().filter(|real| real.expected["how_won"] == "deck_out");
    let mut left = Vec::new();
    for real in deck_outs {
        let imported = &real.imports[0];
        let loser = winner(imported).unwrap().opponent();
        assert_eq!(imported.gaps, []);
        left.push(table(imported).sides[loser].deck.count());
        println!(
            "2. Deck-out in {}: the loser has {} cards left",
            real.file(),
            left[left.len() - 1]
        );
    }
    assert_eq!(left, [0; 2]);
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn no_turn_begins_on_an_impossible_board() {
    let (mut turns, mut found) = (0, Vec::new());
    for real in real_logs() {
        walk(&real.imports[0], |line, event, table| {
            let mut sight = real.imports[0].outcome.after.sight::<Pokemon>().unwrap();
            sight.table = table;
            let all = table
                .sides
                .each()
                .flat_map(|(seat, side)| side.in_play().map(move |it| (seat, it)));
            for (seat, it) in all.filter(|_| matches!(event, Event::TurnBegan { .. })) {
                let modifiers = crate::in_force::modifiers(&sight, seat, Some(it));
                if crate::hp::range(&sight, seat, it).is_some_and(|hp| it.damage >= hp.most)
                    || it.tool_count(sight.cards)
                        > crate::in_force::limit(&modifiers, crate::Modifier::ExtraTool)
                {
                    found.push(format!("{}:{line}: {it:?}", real.file()));
                }
            }
            turns += usize::from(matches!(event, Event::TurnBegan { .. }));
        });
    }
    println!("2. Turns that begin on an impossible board: {} of {turns}", found.len());
    assert!(found.is_empty(), "{}", found.join("\n"));
}

/// A player who shuffles their hand and puts it under the deck tells us how large it was.
#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn hands_have_the_size_that_later_lines_reveal() {
    let mut left = BTreeMap::new();
    for real in real_logs() {
        let mut put_away = None;
        walk(&real.imports[0], |line, event, after| match event {
            Event::Shuffled { seat, zone: Some(Zone::Hand) } => put_away = Some((line, *seat)),
            Event::Moved(moved) => {
                if let Some((line, seat)) = put_away.filter(|(_, seat)| *seat == moved.seat) {
                    left.insert((real.file(), line), after.sides[seat].hand.count());
                }
            }
            Event::Drew { .. } => put_away = None,
            _ => {}
        });
    }
    let counted = left.len();
    left.retain(|_, left| *left > 0);
    println!("2. Hand sizes: {} of {counted} are as a later line reveals", counted - left.len());
    assert!(counted > 200 && left.is_empty(), "{left:?}");
}
