//! Damages a file at random, for the readers' tests.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const NUMBERS: [&str; 8] = ["0", "1", "7", "61", "255", "65535", "-1", "99999999999999999999"];
const SCRAPS: [&str; 14] =
    ["é", "\u{301}", "𝒳", "'", "\"", "(", ") ", "- ", ". ", ", ", "{", "[", "\n", "null"];

/// Copies of `text`, each with a few faults. `MATCHBOOK_FUZZ` multiplies their number.
pub fn mutants(text: &str, count: u64) -> impl Iterator<Item = Vec<u8>> {
    let factor = std::env::var("MATCHBOOK_FUZZ").map_or(1, |factor| factor.parse().unwrap());
    let mut rng = ChaCha8Rng::seed_from_u64(text.len() as u64);
    (0..count * factor).map(move |_| {
        let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
        (0..rng.random_range(1..6)).for_each(|_| mutate(&mut lines, &mut rng));
        let mut bytes = lines.join("\n").into_bytes();
        let at = rng.random_range(0..bytes.len());
        match rng.random_range(0..12) {
            0 => bytes.truncate(at),
            1 => bytes[at] = rng.random(),
            _ => {}
        }
        bytes
    })
}

fn mutate(lines: &mut [String], rng: &mut ChaCha8Rng) {
    let [at, other] = [(); 2].map(|()| rng.random_range(0..lines.len()));
    let donor = lines[other].clone();
    let mut words: Vec<_> = lines[at].split(' ').collect();
    let word = rng.random_range(0..words.len());
    lines[at] = match rng.random_range(0..8) {
        0 => String::new(),
        1 => format!("{donor}\n{}", lines[at]),
        2 => return lines.swap(at, other),
        3 => vec![lines[at].as_str(); rng.random_range(2..12)].join("\n"),
        4 => {
            let number = NUMBERS.choose(rng).unwrap();
            let line = lines[at].replacen(" a ", " 1 ", 1);
            line.replacen(|c: char| c.is_ascii_digit(), number, 1)
        }
        5 => {
            words[word] = donor.split(' ').collect::<Vec<_>>().choose(rng).unwrap();
            words.join(" ")
        }
        6 => {
            words.remove(word);
            words.join(" ")
        }
        _ => {
            let (before, after) =
                lines[at].split_at(lines[at].floor_char_boundary(rng.random_range(0..80)));
            [before, SCRAPS.choose(rng).unwrap(), after].concat()
        }
    };
}
