use std::collections::HashMap;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

/// What the rounds so far forbid, kept apart from the code under test.
#[derive(Default)]
struct Past {
    met: HashSet<(EntrantId, EntrantId)>,
    byes: HashMap<EntrantId, u8>,
}

impl Past {
    /// Requires the round to keep every pairing rule, and adds it.
    fn check(&mut self, edit: &TournamentEdit, context: &str) {
        let round = edit.rounds.last().unwrap();
        let Pairings { tables, byes, earned_byes, .. } = &round.pairings;
        let context = format!("{context}, round {}", round.number);
        let active = edit.entrants.iter().filter(|entrant| entrant.is_active());
        let (resting, playing): (Vec<_>, Vec<_>) =
            active.partition(|entrant| entrant.entry.earned_byes >= round.number);
        let [resting, playing] =
            [resting, playing].map(|all| Vec::from_iter(all.iter().map(|e| e.id)));
        let mut placed: Vec<_> = round.pairings.seated().chain(byes.iter().copied()).collect();
        placed.sort();
        assert_eq!((&placed, earned_byes), (&playing, &resting), "{context}");
        assert_eq!(byes.len(), playing.len() % 2, "{context}");

        let had = |id: &EntrantId| self.byes.get(id).copied().unwrap_or(0);
        let fewest = playing.iter().map(had).min();
        assert!(byes.iter().all(|id| Some(had(id)) == fewest), "a second bye: {context}");
        let without =
            |bye: &EntrantId| Vec::from_iter(playing.iter().copied().filter(|id| id != bye));
        let mut may_rest =
            playing.iter().filter(|id| Some(had(id)) == fewest && self.can_pair(&without(id)));
        if tables.iter().any(|table| self.met.contains(&(table.seats[0], table.seats[1]))) {
            let is_avoidable =
                if byes.is_empty() { self.can_pair(&playing) } else { may_rest.next().is_some() };
            assert!(!is_avoidable, "a rematch: {context}");
        } else if let [bye] = byes[..] {
            let scores = Scores::new(edit, Some(round.number - 1));
            let lower = playing.iter().filter(|&&id| scores.points(id) < scores.points(bye));
            let mut lower = lower.filter(|id| Some(had(id)) == fewest);
            assert!(!lower.any(|id| self.can_pair(&without(id))), "a high bye: {context}");
        }

        for table in tables {
            self.met.extend([(table.seats[0], table.seats[1]), (table.seats[1], table.seats[0])]);
        }
        byes.iter().chain(earned_byes).for_each(|&id| *self.byes.entry(id).or_default() += 1);
    }

    /// By trying every way.
    fn can_pair(&self, players: &[EntrantId]) -> bool {
        let Some((&first, rest)) = players.split_first() else { return true };
        rest.iter().filter(|&&other| !self.met.contains(&(first, other))).any(|other| {
            self.can_pair(&rest.iter().copied().filter(|id| id != other).collect::<Vec<_>>())
        })
    }
}

fn random_results(edit: &mut TournamentEdit, rng: &mut ChaCha8Rng) {
    for table in last_round(edit).tables {
        let (outcome, winner) = match rng.random_range(0..20) {
            0 => (ResultKind::DoubleLoss, None),
            1..=3 => (ResultKind::Draw, None),
            n => (ResultKind::Win, Some(Seat(n % table.seats.len() as u8))),
        };
        record(edit, table.r#match, outcome, winner);
    }
}

fn random_event(players: u32, seed: u64) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut edit = open(|settings| {
        (settings.rounds, settings.cut) = (Some(rng.random_range(3..=9)), Some(0));
        settings.sides = if rng.random() { vec!["dark".into(), "light".into()] } else { vec![] };
    });
    for _ in 0..players {
        let earned_byes = if rng.random_ratio(1, 12) { rng.random_range(1..=2) } else { 0 };
        edit.enter(Entry { earned_byes, ..entry(rng.random()) }).unwrap();
    }
    let mut past = Past::default();
    while edit.pair_round(None, rng.random()).is_ok() {
        if rng.random_ratio(1, 8) {
            edit.enter(entry(rng.random())).unwrap();
            edit.pair_again(None, rng.random(), &HashSet::new()).unwrap();
        }
        past.check(&edit, &format!("{players} players, seed {seed}"));
        random_results(&mut edit, rng);
        for _ in 0..rng.random_range(0..=1 + players / 10) {
            let entrant = edit.entrants.choose(rng).unwrap();
            let (id, is_active) = (entrant.id, entrant.is_active());
            if is_active { edit.drop_entrant(id) } else { edit.reinstate(id) }.unwrap();
        }
    }
    let active = edit.entrants.iter().filter(|entrant| entrant.is_active()).count();
    assert!(edit.rounds.len() == usize::from(edit.settings.rounds.unwrap()) || active < 2);
    let (tournament, events) = edit.seal();
    assert_eq!(Tournament::replay(Uuid::max(), &events), Ok(tournament));
}

#[test]
fn random_events_of_2_to_200_players_break_no_pairing_rule() {
    (2..=40).chain((41..=200).step_by(3)).for_each(|players| random_event(players, players.into()));
}

#[test]
fn small_events_have_a_rematch_only_when_none_can_be_avoided() {
    (0..600).for_each(|seed| random_event(2 + seed % 9, (1000 + seed).into()));
}

#[test]
fn five_players_with_one_earned_bye_each_rest_once() {
    for seed in 0..100 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut edit = with_players(4, |settings| settings.rounds = Some(5));
        let earner = edit.enter(Entry { earned_byes: 1, ..entry(4) }).unwrap();
        let mut past = Past::default();
        while edit.pair_round(None, rng.random()).is_ok() {
            past.check(&edit, &format!("seed {seed}"));
            random_results(&mut edit, rng);
        }
        assert_eq!(edit.rounds[0].pairings.earned_byes, [earner]);
        assert_eq!(past.byes.into_values().collect::<Vec<_>>(), [1; 5]);
    }
}

#[test]
fn a_band_that_has_run_out_of_opponents_borrows_from_the_one_above() {
    use crate::pairing::{Player, swiss};
    let ids = |range: std::ops::Range<u32>| range.map(EntrantId).collect::<Vec<_>>();
    for stuck in [0..64, 128..192] {
        let player = |id: EntrantId| {
            let met = if stuck.contains(&id.0) { ids(stuck.clone()) } else { vec![] };
            Player { id, points: 200 - id.0, met, byes: 0, lean: 0, last_side: 0 }
        };
        let draw = swiss::pair(
            ids(0..192).into_iter().map(player).collect(),
            &mut ChaCha8Rng::seed_from_u64(0),
        );
        assert_eq!(draw.tables.len(), 96);
        assert!(draw.tables.iter().all(|table| !table.iter().all(|id| stuck.contains(&id.0))));
    }
}

#[test]
fn equal_records_meet_and_the_seed_decides_how() {
    let run = |seed| {
        let mut edit = with_players(256, |_| {});
        for round in 0..4 {
            edit.pair_round(None, seed).unwrap();
            let scores = Scores::new(&edit, Some(round));
            for table in last_round(&edit).tables {
                assert_eq!(scores.points(table.seats[0]), scores.points(table.seats[1]));
            }
            finish_round(&mut edit, |id| id);
        }
        last_round(&edit)
    };
    let first = run(1);
    assert_eq!((first.seed, &first), (Some(1), &run(1)));
    assert_ne!(first.tables, run(2).tables);
}

/// For each entrant, the rounds in seat 0 less those in seat 1.
fn leans(edit: &TournamentEdit) -> Vec<i8> {
    let mut leans = vec![0; edit.entrants.len()];
    for (_, table) in edit.tables() {
        leans[table.seats[0].index()] += 1;
        leans[table.seats[1].index()] -= 1;
    }
    leans
}

#[test]
fn sides_are_balanced() {
    for players in [16, 33, 200] {
        let rng = &mut ChaCha8Rng::seed_from_u64(players.into());
        let mut edit = with_players(players, |settings| {
            (settings.rounds, settings.cut) = (Some(6), Some(0));
            settings.sides = vec!["dark".into(), "light".into()];
        });
        while edit.pair_round(None, rng.random()).is_ok() {
            assert!(leans(&edit).iter().all(|lean| lean.abs() <= 2));
            random_results(&mut edit, rng);
        }
        let lopsided = leans(&edit).iter().filter(|lean| lean.abs() == 2).count();
        assert!(lopsided * 2 <= players as usize, "{lopsided} of {players}");
    }
}

#[test]
fn a_round_robin_has_everyone_meet_once() {
    for players in 2..=13 {
        let mut edit = with_players(players, |settings| settings.format = Format::RoundRobin);
        let mut past = Past::default();
        while edit.pair_round(None, 0).is_ok() {
            let met = past.met.len();
            for pair in seats(&last_round(&edit)) {
                past.met.insert((EntrantId(pair[0].min(pair[1])), EntrantId(pair[0].max(pair[1]))));
            }
            assert_eq!(past.met.len() - met, players as usize / 2);
            finish_round(&mut edit, |id| id);
        }
        assert_eq!(past.met.len() as u32, players * (players - 1) / 2);
        assert!(leans(&edit).iter().all(|lean| lean.abs() <= 1), "{:?}", leans(&edit));
        assert_eq!(order(&edit), (1..=players).collect::<Vec<_>>());
    }
}

#[test]
fn shared_tables_are_even_and_avoid_repeated_meetings() {
    for (players, size) in (2..=60).flat_map(|players| [(players, 3), (players, 4), (players, 6)]) {
        let rng = &mut ChaCha8Rng::seed_from_u64(players.into());
        let mut edit = with_players(players, |settings| {
            (settings.table_size, settings.rounds, settings.cut) = (size, Some(2), Some(0));
        });
        let (mut met, mut repeats) = (HashSet::new(), 0);
        while edit.pair_round(None, rng.random()).is_ok() {
            let tables = seats(&last_round(&edit));
            let sizes: Vec<_> = tables.iter().map(Vec::len).collect();
            assert!(sizes[0] <= size.into() && sizes.iter().all(|&n| n >= 2 && n + 1 >= sizes[0]));
            let mut seated = tables.concat();
            seated.sort();
            assert_eq!(seated, (1..=players).collect::<Vec<_>>());
            for table in &tables {
                let pairs = table.iter().flat_map(|&a| table.iter().map(move |&b| (a, b)));
                repeats += pairs.filter(|&(a, b)| a < b && !met.insert((a, b))).count();
            }
            random_results(&mut edit, rng);
        }
        assert!(repeats == 0 || players <= u32::from(size * (size + 1)), "{players} at {size}");
    }
}
