//! Reads a battle log's plays, winner and first player from its sentences, without the importer.

use std::collections::{HashMap, HashSet};

/// Sentences that follow a player's name, the most specific first. `*` is the card, and `_` is any
/// words. Where there is no `*`, the next line lists the cards.
#[rustfmt::skip]
const PUTS: &[&str] = &[
    "drew _ cards and played them to the Bench", "drew * and played it to the Bench",
    "played * to the _", "evolved _ to * on the Bench", "evolved _ to * in the Active Spot",
    "hat * gezogen und auf die Bank gelegt", "hat * auf die Bank gelegt",
    "hat * in die Aktive Position gelegt", "hat * auf das Stadion-Feld gespielt", "hat _ zu * entwickelt",
    "robó _ cartas y las puso en juego en la Banca", "robó * y lo puso en juego en la Banca",
    "puso en juego a * en _", "puso en juego la carta de Estadio *", "hizo que _ evolucione a *",
    "a pioché la carte * et l’a jouée sur le Banc", "a joué * sur le _", "a fait évoluer _ en * sur le _",
    "ha pescato _ carte e le ha giocate in panchina", "ha pescato e giocato * in panchina",
    "ha giocato * in panchina", "ha giocato * in posizione attiva", "ha giocato * nello spazio _",
    "ha fatto evolvere _ in panchina in *", "ha fatto evolvere _ in posizione attiva in *",
    "comprou _ cartas e as jogou no Banco", "jogou * no _", "evoluiu _ para * no _",
];
#[rustfmt::skip]
const ATTACHES: &[&str] = &[
    "attached * to _", "hat * an _ angelegt", "unió * al _", "a attaché * à _", "ha assegnato * a _", "ligou * a _",
];
const PLAYS: &[&str] =
    &["played *", "hat * gespielt", "jugó *", "a joué *", "ha giocato *", "jogou *"];
#[rustfmt::skip]
const GOES_FIRST: &[&str] = &[
    "decided to go first", "möchte als Erster dran sein", "decidió empezar en primer lugar", "a décidé de jouer en premier",
];
const GOES_SECOND: &[&str] =
    &["decided to go second", "ha deciso di andare per secondo", "decidiu ser o segundo a jogar"];
const WINS: &[&str] = &["wins", "hat gewonnen", "ganó", "gagne", "ha vinto", "vince", "venceu"];

#[derive(Default)]
pub struct Game {
    pub first: Option<usize>,
    pub winner: Option<usize>,
    pub plays: Vec<Play>,
}

pub struct Play {
    pub seat: usize,
    pub card: String,
    /// The seat's own, or 0 in the set-up.
    pub turn: u64,
    /// Moving an attached card to another Pokémon is printed in the same words.
    pub is_attachment: bool,
}

/// What `*` stands for, if the text fits the pattern. It is empty for a pattern without one.
fn fit<'a>(pattern: &str, text: &'a str) -> Option<&'a str> {
    let Some(hole) = pattern.find(['*', '_']) else { return (pattern == text).then_some("") };
    let text = text.strip_prefix(&pattern[..hole])?;
    (1..=text.len()).filter(|&end| text.is_char_boundary(end)).find_map(|end| {
        let later = fit(&pattern[hole + 1..], &text[end..])?;
        Some(if pattern[hole..].starts_with('*') { &text[..end] } else { later })
    })
}

/// For a translated log, `english` has the name of each card id that may be printed before a name.
pub fn read(log: &str, handles: [&str; 2], english: Option<&HashMap<String, String>>) -> Game {
    let lines: Vec<_> = log.lines().map(|line| line.trim().trim_end_matches('.')).collect();
    let name = |printed: &str| match printed.strip_prefix('(').and_then(|it| it.split_once(") ")) {
        Some((id, name)) => {
            let id = id.replace("-5", "pt5").replace('_', "-");
            english.and_then(|names| names.get(&id)).map_or(name, String::as_str).to_owned()
        }
        None => printed.to_owned(),
    };
    let (mut game, mut on_table) = (Game::default(), HashSet::new());
    let (mut turns, mut user) = (0, None);
    for (number, line) in lines.iter().enumerate() {
        let is_heading =
            ["Turn # _", "_'s Turn", "Tour de _"].iter().any(|it| fit(it, line).is_some());
        turns += u64::from(is_heading);
        user = user.filter(|_| line.starts_with(['-', '•']));
        for (seat, handle) in handles.into_iter().enumerate() {
            let sentence = line.rsplit(". ").next().and_then(|last| last.strip_prefix(handle));
            if sentence.and_then(|it| it.strip_prefix(' ')).is_some_and(|it| WINS.contains(&it)) {
                game.winner = Some(seat);
            }
            let Some(said) = line.trim_start_matches("- ").strip_prefix(&format!("{handle} "))
            else {
                continue;
            };
            if GOES_FIRST.contains(&said) || GOES_SECOND.contains(&said) {
                game.first = Some(if GOES_FIRST.contains(&said) { seat } else { 1 - seat });
            }
            let find = |patterns: &[&str]| patterns.iter().find_map(|pattern| fit(pattern, said));
            let (put, attached) = (find(PUTS), find(ATTACHES));
            let cards: Vec<_> = match put.or(attached).or(find(PLAYS)) {
                None | Some("a card") => continue,
                Some("") => lines[number + 1]
                    .trim_start_matches(['•', '-', ' '])
                    .split(", ")
                    .map(name)
                    .collect(),
                Some(card) => vec![name(card)],
            };
            // The client also says "played" when a Stadium or an Ability is used, and it may credit
            // what follows to the Stadium's owner.
            if put.or(attached).is_none() && on_table.contains(&cards[0]) {
                user = Some(seat);
                continue;
            }
            if put.is_some() {
                on_table.extend(cards.clone());
            }
            let seat = user.unwrap_or(seat);
            let turn = (turns + u64::from(game.first == Some(seat))) / 2;
            let is_attachment = attached.is_some();
            game.plays.extend(cards.into_iter().map(|card| Play {
                seat,
                card,
                turn,
                is_attachment,
            }));
        }
    }
    game
}
