//! Senders can describe cards of their own, so no text may panic, hang or make a huge program.

use matchbook_testkit::{fuzz, sample};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::tests::{SLAM, read};
use crate::TextKind;

const KINDS: [TextKind; 6] = [
    SLAM,
    TextKind::Attack { damage: 0 },
    TextKind::Ability,
    TextKind::Trainer,
    TextKind::Stadium,
    TextKind::Attached,
];

const SENTENCES: &[&str] = &[
    "Flip 9 coins.",
    "Flip a coin. If heads, you may draw 9999 cards.",
    "Flip a coin. If tails, this attack does nothing.",
    "This attack does 9999 more damage for each damage counter on Mossback.",
    "For each card in your hand, for each heads, heal 9999 damage from this Pokémon.",
    "If the Defending Pokémon already has any damage counters on it, it is now Burned.",
    "Before doing damage, discard 2 Fairy or Metal Energy from this Pokémon.",
    "Search your deck for up to 9 Basic Pokémon or 2 Item cards and discard them.",
    "Then, shuffle your deck.",
    "If you do, switch this Pokémon with 1 of your Benched Pokémon.",
    "If you can't, this attack does nothing.",
    "If you go first, draw 9 cards instead.",
    "Or, if a Stadium is in play, discard it.",
    "Ignore this effect if you go second.",
    "You can't add more than 9999 damage in this way.",
    "Choose 1 or both: • Draw 9 cards. • Each player draws 9 cards.",
    "Once during your turn, you may look at the top 9 cards of either player's deck.",
    "During your opponent's next turn, if this Pokémon is Knocked Out, take 127 more Prize cards.",
    "The Fairy Pokémon this card is attached to gets +9999 HP and can't retreat.",
    "Put 9999 damage counters on 1 of your Pokémon.",
    "You can't use this Ability on a Pokémon that would be Knocked Out.",
    "Draw a card for each type of Basic Energy attached to all of your Pokémon.",
];

const ODD_WORDS: &[&str] = &["(", ")", ".", "•", "'s", "É’", "0", "-", "{", "\"", "LV.", "FireÉ"];

/// A few sentences, in which some words are then dropped, repeated or replaced.
fn garbled(random: &mut ChaCha8Rng) -> String {
    let sentences: Vec<_> =
        (0..random.random_range(1..5)).flat_map(|_| SENTENCES.choose(random)).collect();
    let mut words: Vec<_> = sentences.iter().flat_map(|it| it.split(' ')).collect();
    for _ in 0..random.random_range(0..3) {
        let from = random.random_range(0..=words.len());
        let to = words.len().min(from + random.random_range(0..6));
        let other = match random.random_range(0..4) {
            0 => Vec::new(),
            1 => words[from..to].repeat(random.random_range(2..12)),
            2 => Vec::from_iter(ODD_WORDS.choose(random).copied()),
            _ => SENTENCES.choose(random).unwrap().split(' ').skip(to - from).collect(),
        };
        words.splice(from..to, other);
    }
    words.join(" ")
}

/// Reads the text as each kind, and says whether any made a program.
fn is_read(text: &str) -> bool {
    let programs: Vec<_> = KINDS.into_iter().flat_map(|kind| read(kind, text)).collect();
    for program in &programs {
        assert!(program.to_string().len() < 50 * text.len() + 50, "{text}");
    }
    !programs.is_empty()
}

#[test]
fn a_garbled_text_is_unread_or_makes_a_small_program_that_can_be_said() {
    let (mut random, count) = (ChaCha8Rng::seed_from_u64(1), sample(500, 30_000));
    let read = (0..count).filter(|_| is_read(&garbled(&mut random))).count();
    println!("{read} of {count} garbled texts were read");
    assert!(read * 20 > count);
}

/// These faults also fall inside words and numbers.
#[test]
fn a_damaged_sentence_is_unread_or_makes_a_small_program_that_can_be_said() {
    let (mut count, mut read) = (0, 0);
    for bytes in fuzz::mutants(&SENTENCES.join("\n"), sample(300, 30_000)) {
        let sheet = String::from_utf8_lossy(&bytes);
        for text in sheet.lines().filter(|line| !line.is_empty() && !SENTENCES.contains(line)) {
            (count, read) = (count + 1, read + usize::from(is_read(text)));
        }
    }
    println!("{read} of {count} damaged sentences were read");
    assert!(read * 50 > count);
}

#[test]
fn no_text_hangs_or_overflows_a_small_stack() {
    let units = [
        "If you go first, ",
        "you may ",
        "for each heads, ",
        "a card that evolves from ",
        "(",
        ")",
        "É.",
        "Pokémon that is a ",
        "A or B, ",
        "9999 ",
        "during this turn, if this Pokémon is Knocked Out, ",
        "this Pokémon 's ",
        "Energy attached to Pokémon that has ",
        "Choose 1: • ",
        "Flip a coin. If heads, flip a coin. ",
        "Draw a card. Ignore this effect if you go first. ",
        "Ignore this effect if you go first. ",
    ];
    let all = move || {
        for (unit, start) in
            units.iter().flat_map(|it| ["", "Draw a card. ", "Discard "].map(|start| (it, start)))
        {
            for times in [12, 40, 1000] {
                let text = format!("{start}{}sing.", unit.repeat(times));
                assert!(read(SLAM, &text).is_err() && read(TextKind::Ability, &text).is_err());
            }
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(all).unwrap().join().unwrap();
}
