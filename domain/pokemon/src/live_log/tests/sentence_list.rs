//! Fills in each sentence of the client's own list, in each of its languages, and reads it.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;

use super::*;
use crate::live_log::statement::{Ending, Statement};

/// One language's sentences, by key.
type Column = BTreeMap<String, String>;

/// The names to fill in. `source` and `target` are Pokémon in play.
struct Cast {
    handles: [&'static str; 2],
    card: &'static str,
    source: &'static str,
    target: &'static str,
    attack: &'static str,
}

const CASTS: [Cast; 4] = [
    Cast { handles: ["Ann", "Bo"], card: "Kit", source: "Pip", target: "Zap", attack: "Tap" },
    Cast {
        handles: ["9to5_é", "9to5"],
        card: "(sv6-5_38_ph) Gear 3.0 to Go",
        source: "(me1_2) Mr. Pip de Luth's Kit",
        target: "(sv1_20) Zap-ex del Team 2",
        attack: "Hop on My Back",
    },
    Cast {
        handles: ["Ann de Wit's 2", "Ann"],
        card: "Mask del Ogro a Jato à Air an Bord",
        source: "Pip del Team in Blue en Rose para Dois zu Zweit to Go",
        target: "Zap von Nord di Sud de Est a Ovest à Deux",
        attack: "Tap sur Tap su Tap em Tap gegen Tap on Tap",
    },
    Cast {
        handles: ["N", "Hop"],
        card: "N's Tool: No. 1",
        source: "Hop's Pip de N",
        target: "N's Zap von Hop",
        attack: "Wait, What",
    },
];

const CONDITIONS: [&str; 5] = ["asleep", "burned", "confused", "paralyzed", "poisoned"];

fn columns() -> Vec<(String, Column)> {
    let text = String::from_utf8(corpus::read("pokemon/live-sentences.tsv")).unwrap();
    let rows: Vec<Vec<_>> = text.lines().map(|line| line.split('\t').collect()).collect();
    let column = |at: usize| {
        let cell = |row: &Vec<&str>| (row[0].replace("blog_loc_", ""), row[at].to_owned());
        (rows[0][at].to_owned(), rows[1..].iter().map(cell).collect())
    };
    (1..rows[0].len()).map(column).collect()
}

impl Cast {
    /// `words` gives the slots that differ from case to case, and goes before the cast's names.
    fn fill(&self, sentence: &str, words: &[(&str, &str)]) -> String {
        let word = |slot: &str| match slot {
            _ if let Some((_, word)) = words.iter().find(|it| it.0 == slot) => *word,
            "playerName" | "attackingPlayerName" | "sourcePlayerName" => self.handles[0],
            "defendingPlayerName" | "targetPlayerName" | "opponentName" => self.handles[1],
            "cardName" => self.card,
            "targetCardName" | "targetPokemonCardName" => self.target,
            _ if slot.ends_with("CardName") => self.source,
            "attackName" | "selectedOption" => self.attack,
            "energyType" | "pokemonType" => "Grass",
            "numDamage" | "numAdditionalDamage" => "120",
            "numReducedDamage" => "-30",
            "numCoinMeasured" => "1",
            _ if slot.starts_with("num") => "3",
            _ => panic!("{slot} in {sentence}"),
        };
        let pieces = sentence.split(['[', ']']).enumerate();
        pieces.map(|(at, piece)| if at % 2 == 0 { piece } else { word(piece) }).collect()
    }

    /// What a line says, at the end of a set-up in its language.
    fn read(&self, column: &Column, line: &str) -> Vec<Statement> {
        let mut lines = vec![column["phase_setup"].clone()];
        for (handle, pokemon) in self.handles.into_iter().zip([self.source, self.target]) {
            let words = [("playerName", handle), ("cardName", pokemon), ("numCards", "7")];
            let keys = ["draw_opening_hand", "play_to_active"];
            lines.extend(keys.map(|key| self.fill(&column[key], &words)));
        }
        let log = LiveLog::parse(format!("{}\n{line}", lines.join("\n")).as_bytes()).unwrap();
        assert_eq!(log.unread, []);
        log.entries.into_iter().skip(lines.len()).map(|entry| entry.said).collect()
    }

    /// What the sentence of a key means, or `None` for words that only fill a slot.
    #[rustfmt::skip]
    fn meaning(&self, key: &str, coin: &str, condition: &str) -> Option<Vec<Statement>> {
        let Self { card, source, target, attack, .. } = self;
        let (one, three) = (json!({"count": 1, "names": [card]}), json!({"count": 3}));
        let spot = if key.ends_with("active") { "active" } else { "bench" };
        let count = if key.contains("single") { 1 } else { 3 };
        let cards = if key.ends_with("multi") { &three } else { &one };
        let moved = |to| ("move", json!({"owner": 1, "cards": one, "to": to}));
        let returned = |to: Option<&str>| ("return", json!({"cards": one, "to": to}));
        let starts = |prefixes: &[&str]| prefixes.iter().any(|it| key.starts_with(it));
        let (kind, fields) = match key {
            "phase_setup" => ("setup", json!({})),
            "phase_turn" => ("turn", json!({})),
            "phase_checkup" => ("checkup", json!({})),
            "selected_coinface" => ("call", json!({"coin": coin})),
            "won_coin_toss" => ("toss", json!({})),
            "going_first" | "going_second" => ("order", json!({"first": key == "going_first"})),
            "draw_opening_hand" => ("opening_hand", json!({})),
            "drawn_cards_grid_header" | "mulligan_revealed" => ("hand", json!({})),
            _ if starts(&["took_mulligan"]) => ("mulligans", json!({"count": count})),
            _ if starts(&["mulligan_draw"]) => ("bonus", json!({"count": count})),
            "drew_card" => ("draw", json!({"cards": one})),
            _ if starts(&["drew_then_play_bench"]) => ("draw_to_bench", json!({"cards": cards})),
            "drew_then_play_active" => ("draw_to_active", json!({"card": card})),
            "drew_then_play_stadium" => ("draw_to_stadium", json!({"card": card})),
            "drew_then_play_fallback" => ("draw_and_play", json!({"card": card})),
            "generic_reveal" | "reveal_multi" => ("reveal", json!({"cards": cards})),
            "played_card" | "played_to_fallback" => ("play", json!({"card": card})),
            "played_to_stadium" => ("stadium", json!({"card": card})),
            _ if starts(&["play_to", "played_to"]) => ("place", json!({"card": card, "spot": spot})),
            "attach_card_fallback" => ("attach_anywhere", json!({"card": source, "onto": target})),
            _ if starts(&["attach"]) => ("attach", json!({"card": source, "pokemon": target, "spot": spot})),
            "evolved_fallback" => ("evolve_anywhere", json!({"card": target, "pokemon": source})),
            _ if starts(&["evolved"]) => ("evolve", json!({"card": target, "pokemon": source, "spot": spot})),
            "devolved_fallback" => ("devolve_anywhere", json!({"pokemon": source})),
            _ if starts(&["devolved"]) => ("devolve", json!({"pokemon": source, "spot": spot})),
            "retreated" => ("retreat", json!({})),
            "switched_active" => ("switch", json!({"owner": 1, "pokemon": target})),
            "switched_fallback" => ("swap", json!({"pokemon": source, "other_owner": 1, "other": target})),
            "promote_to_active" => ("now_active", json!({"pokemon": card})),
            "used_attack" => ("use", json!({"pokemon": source, "name": attack})),
            _ if starts(&["applied_damage", "weak", "resistant"]) => {
                ("hit", json!({"pokemon": source, "name": attack, "other": target, "damage": 120}))
            }
            _ if starts(&["secondary"]) => ("damage", json!({"owner": 1, "pokemon": target, "damage": 120})),
            _ if starts(&["player_placed"]) => ("counters", json!({"owner": 1, "pokemon": target, "count": count})),
            _ if starts(&["player_moved"]) => {
                ("move_counters", json!({"pokemon": source, "count": count, "other_owner": 1, "other": target}))
            }
            "healed" => ("heal", json!({"pokemon": source, "damage": 120})),
            "healed_dc" => ("heal", json!({"pokemon": source, "damage": 3})),
            "special_condition" => ("afflict", json!({"condition": condition})),
            "remove_condition" => ("recover", json!({"condition": condition})),
            "remove_all_effects" => ("recover", json!({})),
            _ if starts(&["condition_damage"]) => {
                ("condition_damage", json!({"owner": 1, "count": count, "condition": condition}))
            }
            "coin_flip_single" => ("flip", json!({"coin": coin})),
            "coin_flip_multi" => ("flips", json!({"count": 3, "heads": if coin == "heads" { 1 } else { 2 }})),
            _ if starts(&["discarded_from"]) => ("discard", json!({"cards": one})),
            _ if starts(&["discarded_attachment"]) => ("discard_from", json!({"pokemon": source, "cards": cards})),
            "move_on_top_deck" => returned(Some("deck_top")),
            "move_to_bottom_deck" => returned(Some("deck_bottom")),
            "shuffled_card_into_deck" => returned(None),
            _ if let Some(to) = key.strip_prefix("shuffled_card_into_") => returned(Some(to)),
            "move_to_active" | "move_to_bench" => ("move_into_play", json!({"owner": 1, "cards": one, "spot": spot})),
            "move_to_fallback" => ("move_anywhere", json!({"owner": 1, "cards": one})),
            "move_to_lostzone" => moved("lost_zone"),
            _ if let Some(to) = key.strip_prefix("move_to_") => moved(to),
            "shuffled_fallback" => ("shuffle", json!({})),
            _ if let Some(zone) = key.strip_prefix("shuffled_") => ("shuffle", json!({"zone": zone})),
            "knockout" => ("knock_out", json!({"pokemon": card})),
            "took_prize_cards" | "took_single_prize_card" => ("prizes", json!({"count": count})),
            "added_prize" => ("prize_card", json!({"cards": one})),
            "card_activated" => ("activate", json!({"card": card})),
            "performed_action" => ("unnamed", json!({})),
            "selected_option" => ("choose", json!({"text": attack})),
            "manual_end" => ("end_turn", json!({})),
            "timeout" => ("time_out", json!({})),
            "sudden_death" => ("sudden_death", json!({})),
            "end_game" => ("end", json!({})),
            "battle_draw" | "move_blocked" | "oncepergame_used" | "reconnect" | "tera_effect" => ("detail", json!({})),
            _ if starts(&["damage_", "effect_prevention", "export_", "rps_"]) => ("detail", json!({})),
            "heads" | "tails" | "rock" | "paper" | "scissors" | "gx_moves" | "vstar_abilities" => return None,
            "a_card" | "another_card" | "hidden_card" | "number_of_cards" | "unspecified_pokemon" => return None,
            _ if starts(&["an_", "condition_", "match_results"]) => return None,
            _ => panic!("{key} has no meaning"),
        };
        let mut said = json!({"type": kind, "who": 0, "owner": 0});
        said.as_object_mut()?.extend(fields.as_object()?.clone());
        let notes = ["weak", "resistan"].into_iter().filter(|it| kind != "detail" && key.contains(it));
        Some([statement(said)].into_iter().chain(notes.map(|_| Statement::Detail)).collect())
    }
}

fn statement(fields: Value) -> Statement {
    Statement::deserialize(fields).unwrap()
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn every_sentence_has_its_meaning_in_every_language() {
    let (columns, mut sentences) = (columns(), 0);
    for (language, column) in &columns {
        for (key, sentence) in column {
            // Portuguese words a card shuffled into the hand as one shuffled into the deck.
            let deck = "shuffled_card_into_deck";
            let key = if *sentence == column[deck] { deck } else { key };
            for (at, condition) in CONDITIONS.into_iter().enumerate() {
                let (cast, coin) = (&CASTS[at % CASTS.len()], ["heads", "tails"][at % 2]);
                let Some(meaning) = cast.meaning(key, coin, condition) else { continue };
                let words = [
                    ("coinFace", &*column[coin]),
                    ("specialConditionName", &column[&format!("condition_{condition}")]),
                    ("rpsChoice", &column[["rock", "paper", "scissors"][at % 3]]),
                    ("specialMove", &column[["gx_moves", "vstar_abilities"][at % 2]]),
                    ("gameEndReason", "Xyzzy"),
                ];
                let mut lines = vec![cast.fill(sentence, &words)];
                if key.starts_with("player_") {
                    // The list has a card here, where real logs have the player.
                    lines.push(cast.fill(sentence, &[("cardName", cast.handles[0])]));
                }
                for line in lines {
                    assert_eq!(cast.read(column, &line), meaning, "{language}: {line}");
                }
                sentences += usize::from(at == 0);
            }
        }
    }
    assert_eq!((columns.len(), sentences), (7, 7 * 125));
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn the_words_for_unnamed_cards_never_become_names() {
    let cast = &CASTS[0];
    let in_lots = ["drew_card", "generic_reveal", "discarded_from_hand", "discarded_attachment"];
    let moves = ["move_to_hand", "move_to_bench", "move_on_top_deck", "shuffled_card_into_deck"];
    for (_, column) in columns() {
        for key in ["a_card", "another_card", "hidden_card", "number_of_cards"] {
            let words = cast.fill(&column[key], &[]);
            let line = |key: &str| cast.fill(&column[key], &[("cardName", &words)]);
            let count = if key == "number_of_cards" { 3 } else { 1 };
            for line in in_lots.into_iter().chain(moves).map(line) {
                let lot = cast.read(&column, &line)[0].lot().cloned().unwrap();
                assert_eq!((lot.count, lot.names), (count, vec![]), "{line}");
            }
            for line in ["played_card", "card_activated"].map(line) {
                assert_eq!(cast.read(&column, &line), [Statement::Unnamed], "{line}");
            }
        }
    }
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn every_ending_has_its_reason_and_winner() {
    let (columns, cast) = (columns(), &CASTS[1]);
    let reasons =
        columns[0].1.iter().filter_map(|(key, it)| Some((key.split_once("_reason_")?, it)));
    assert_eq!(reasons.clone().count(), 32);
    for ((_, key), reason) in reasons {
        let ending = match key {
            "concede" | "opponent_concede" => Ending::Concession,
            "deck" => Ending::DeckOut,
            "idletimeout" => Ending::Inactivity,
            "timedout" => Ending::Time,
            "pokemon" => Ending::NoPokemon,
            "prize" | "playerkoprize" => Ending::Prizes,
            _ => Ending::CardEffect,
        };
        for (_, column) in &columns {
            let line = cast.fill(&column["end_game"], &[("gameEndReason", reason)]);
            let end = Statement::End { who: Seat(0), ending: Some(ending) };
            assert_eq!(cast.read(column, &line), [end], "{line}");
        }
        let imported = import(&traps::game(&format!("{reason}. Bo wins.")));
        assert_eq!(winner(&imported), Some(Seat(1)), "{reason}");
    }
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn every_translated_name_is_read_whole() {
    let (cast, mut names) = (&CASTS[0], BTreeMap::<String, BTreeSet<(bool, String)>>::new());
    for card in corpus::both_sources().iter() {
        let translations = json!(card.translations());
        for (language, pairs) in translations.as_object().into_iter().flatten() {
            let pairs = pairs.as_object().unwrap().iter();
            let own = pairs.map(|(of, it)| (of == card.name(), it.as_str().unwrap().to_owned()));
            names.entry(language.clone()).or_default().extend(own);
        }
    }
    let handles = cast.handles.map(str::to_owned);
    for (_, column) in columns().into_iter().skip(1) {
        let opening = cast.fill(&column["draw_opening_hand"], &[]);
        let wording = LiveLog::parse(opening.as_bytes()).unwrap().wording;
        let names = &names[&wording.languages()[0]];
        assert!(names.len() > 500);
        for (is_card, name) in names {
            let key = if *is_card { "played_card" } else { "used_attack" };
            let line = cast.fill(&column[key], &[("cardName", name), ("attackName", name)]);
            let read = match wording.read(&line, &handles) {
                Some(Statement::Play { card, .. }) => card.text,
                Some(Statement::Use { name, .. }) => name,
                other => panic!("{line}: {other:?}"),
            };
            assert_eq!(&read, name);
        }
    }
}
