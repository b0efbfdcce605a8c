//! Sentences are read whole, in each language.

use super::*;
use crate::live_log::statement::{Lot, Name, Spot, Statement as S};

const ENGLISH: &str = "Ann drew 7 cards for the opening hand.
    Bo drew 7 cards for the opening hand.";
const LATIN_AMERICAN: &str = "Ann robó 7 cartas de la mano inicial.
    Bo robó 7 cartas de la mano inicial.";
const PORTUGUESE: &str = "Ann comprou 7 cartas para a mão inicial.
    Bo comprou 7 cartas para a mão inicial.";
const ANN: Seat = Seat(0);

fn parse(text: &str) -> LiveLog {
    LiveLog::parse(text.as_bytes()).unwrap()
}

/// The last statement, if every line was read.
fn last(opening: &str, lines: &str) -> Option<S> {
    let mut log = parse(&format!("{opening}\n{lines}"));
    log.entries.pop().filter(|_| log.unread.is_empty()).map(|entry| entry.said)
}

fn name(text: &str) -> Name {
    text.to_owned().into()
}

#[test]
fn spain_and_latin_america_tell_the_same_game_in_their_own_words() {
    let spain = "Preparación
        Ann ha elegido cruz para el lanzamiento de moneda inicial.
        Ann ha ganado el lanzamiento de moneda.
        Ann ha decidido empezar en primer lugar.
        Ann ha robado 7 cartas de la mano inicial.
        Bo ha robado 7 cartas de la mano inicial.
        Ann ha puesto en juego a Sproutle en el Puesto Activo.
        Ann ha puesto en juego a Pipwit en la Banca.
        Bo ha puesto en juego a Zappup en el Puesto Activo.
        Turno de Ann
        Ann ha robado una carta.
        Ann ha jugado Cachivache.
        - Ann ha barajado su baraja.
        Ann ha unido Energía Planta al Sproutle en el Puesto Activo.
        Ann ha retirado a Sproutle a la Banca.
        - Se ha descartado Energía Planta del Sproutle de Ann.
        El Pipwit de Ann pasa a estar en el Puesto Activo.
        Se acabó la luz. Bo ha ganado.";
    let tenses = [
        ("ha elegido", "eligió"),
        ("ha decidido", "decidió"),
        ("ha puesto", "puso"),
        ("ha unido", "unió"),
        ("ha ganado", "ganó"),
        ("ha robado", "robó"),
        ("ha jugado", "jugó"),
        ("ha barajado", "barajó"),
        ("ha retirado", "retiró"),
        ("ha descartado", "descartó"),
    ];
    let older = tenses.iter().fold(spain.to_owned(), |text, (from, to)| text.replace(from, to));
    let later = older.replace("su baraja", "su mazo").replace("pasa a estar", "ahora está");
    for (text, code) in [(spain, "es"), (&older, "es-mx"), (&later, "es-mx")] {
        let log = parse(text);
        assert_eq!((&*log.wording.languages()[0], &log.unread), (code, &vec![]));
        assert_eq!(log.entries, parse(spain).entries);
        let imported = import(text);
        assert_eq!((faults(&imported), winner(&imported)), (vec![], Some(Seat(1))));
    }
}

#[test]
fn lines_that_change_nothing_leave_the_table_as_it_was() {
    let lines = "Bo lost connection and reconnected to the server.
        Ann played Odd Gadget.
        - Mossmole was unaffected.
        - Effects of another card did not affect Zappup.
        - No cards were moved.
        - Ann can no longer use <i>GX</i> attacks.";
    let sides = |lines| format!("{:?}", traps::after(lines).sides);
    assert_eq!(sides(lines), sides("Ann played Odd Gadget."));
}

#[test]
fn a_reveal_takes_its_list_unless_a_card_is_hidden() {
    let revealed = |list| last(ENGLISH, &format!("- Ann revealed 2 cards.\n• {list}"));
    let reveal = |names| Some(S::Reveal { who: ANN, cards: Lot { count: 2, names } });
    assert_eq!(revealed("Pipwit, Field Kit"), reveal(vec![name("Pipwit"), name("Field Kit")]));
    assert_eq!(revealed("Pipwit, (hidden)"), reveal(vec![]));
}

#[test]
fn a_count_of_tails_gives_the_heads() {
    let flips =
        |tails| last(ENGLISH, &format!("Ann flipped 4 coins, and {tails} landed on tails."));
    assert_eq!([flips(1), flips(5)], [Some(S::Flips { who: ANN, count: 4, heads: 3 }), None]);
}

#[test]
fn the_end_of_a_sentence_is_no_part_of_a_name() {
    let card = name("Old Quarry");
    assert_eq!(
        last(ENGLISH, "Ann drew Old Quarry and played it to the Stadium spot."),
        Some(S::DrawToStadium { who: ANN, card: card.clone() })
    );
    assert_eq!(
        last(PORTUGUESE, "Ann jogou Old Quarry como Estádio."),
        Some(S::Stadium { who: ANN, card })
    );
    for line in [
        "Ann drew Old Quarry and played it to the Lost Zone.",
        "Ann drew and kept Old Quarry.",
        "Ann played Old Quarry from Bo's hand.",
        "Ann played (sv1_1) Old Quarry beside (sv1_2) Pipwit.",
    ] {
        assert_eq!(last(ENGLISH, line), None, "{line}");
    }
}

#[test]
fn two_names_part_where_the_pokemon_in_play_begins() {
    let attached = "Ann jogou Pipwit no Banco.\nAnn ligou Energia a Vapor a Pipwit no Banco.";
    let (card, pokemon) = (name("Energia a Vapor"), name("Pipwit"));
    assert_eq!(
        last(PORTUGUESE, attached),
        Some(S::Attach { who: ANN, card, pokemon, spot: Spot::Bench, from: vec![] })
    );
    let discarded = "Ann puso en juego a Pipwit del Norte en la Banca.
        Se descartó Capa del Sur del Pipwit del Norte de Ann.";
    let (cards, pokemon) = (Lot::of(&name("Capa del Sur")), name("Pipwit del Norte"));
    assert_eq!(
        last(LATIN_AMERICAN, discarded),
        Some(S::DiscardFrom { owner: ANN, pokemon, cards, loose: false })
    );
}

#[test]
fn a_player_without_an_opening_hand_is_named_by_another_line() {
    for line in [
        "Bo won the coin toss.",
        "Bo took a mulligan.",
        "Bo played Zappup to the Active Spot.",
        "Turn # 1 - Bo's Turn",
    ] {
        let log = parse(&format!(
            "Ann drew 7 cards for the opening hand.
            Ann played Pipwit to the Active Spot.
            [playerName]'s Turn
            {line}"
        ));
        assert_eq!((log.handles, log.unread), (vec!["Ann".into(), "Bo".into()], vec![]), "{line}");
    }
}
