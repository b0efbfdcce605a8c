//! The texts that are checked: a few invented ones, and all the real ones that are read.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::LazyLock;

use matchbook_core::Card;
use matchbook_pokemon_text::Program;
use serde_json::json;

use crate::corpus::catalogue;
use crate::text::{printed, reading};
use crate::{Facts, tcg_data};

/// A text that is read whole.
pub struct Read {
    pub card: &'static Card<Facts>,
    pub name: &'static str,
    pub text: &'static str,
    /// The number that is printed beside an attack.
    pub damage: Option<u16>,
    pub program: Program,
}

impl fmt::Display for Read {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { card, name, text, damage, program } = self;
        write!(f, "{} ({}), ", card.name(), card.id())?;
        match (damage, card.facts().and_then(|facts| facts.kind)) {
            (Some(damage), _) => write!(f, "{name}, an attack with printed damage {damage}")?,
            (None, Some(kind)) if *name == card.name() => write!(f, "{kind:?}")?,
            (None, _) => write!(f, "{name}")?,
        }
        write!(f, "\nText: {}\nReading: {}", text.replace('\n', " "), reading(card, program))
    }
}

/// Each attack's printed damage and its text.
const ATTACKS: &[(&str, &str)] = &[
    ("40+", "Flip 6 coins. This attack does 70 more damage for each heads. Draw 7 cards."),
    ("40+", "If your opponent's Active Pokémon is Burned, this attack does 130 more damage."),
    ("40+", "Does 40 damage plus 30 more damage for each Fairy Energy attached to Mossback."),
    ("30", "Flip a coin. If tails, this Pokémon is now Confused. Heal 170 damage from it."),
    (
        "30",
        "Discard 5 Metal Energy from this Pokémon. Your opponent's Active Pokémon is now Asleep.",
    ),
    ("", "Put 17 damage counters on 1 of your opponent's Benched Pokémon. Draw 9 cards."),
    (
        "20",
        "This attack also does 30 damage to each of your Benched Water Pokémon. \
         (Don't apply Weakness and Resistance for Benched Pokémon.)",
    ),
    (
        "20",
        "During your opponent's next turn, this Pokémon takes 130 less damage from attacks \
         (after applying Weakness and Resistance).",
    ),
];

const ABILITIES: &[&str] = &[
    "Once during your turn, if this Pokémon is on your Bench, you may draw 9 cards.",
    "As long as this Pokémon is in the Active Spot, your Basic Grass Pokémon have no Retreat Cost.",
    "If this Pokémon is damaged by an attack from your opponent's Pokémon (even if this Pokémon \
     is Knocked Out), put 11 damage counters on the Attacking Pokémon.",
];

/// Each Trainer's subtype and its text.
const TRAINERS: &[(&str, &str)] = &[
    (
        "Item",
        "You can use this card only if you discard 6 other cards from your hand. Search your deck \
         for up to 4 Stage 1 Pokémon with 130 HP or less, reveal them, and put them into your \
         hand. Then, shuffle your deck.",
    ),
    (
        "Supporter",
        "Shuffle your hand into your deck. Then, draw 9 cards. If your opponent has exactly 5 \
         Prize cards remaining, draw 11 cards instead.",
    ),
    ("Pokémon Tool", "The Darkness Pokémon this card is attached to gets +130 HP."),
    ("Stadium", "Each Stage 2 Pokémon in play (both yours and your opponent's) gets +70 HP."),
];

pub static INVENTED: LazyLock<Vec<Read>> = LazyLock::new(|| {
    static CARDS: LazyLock<Vec<Card<Facts>>> = LazyLock::new(invented_cards);
    let read = read_whole(CARDS.iter());
    let mut all = CARDS.iter().flat_map(printed);
    assert_eq!(all.find(|it| it.program.is_err()).map(|it| it.text), None);
    assert_eq!(read.len(), ATTACKS.len() + ABILITIES.len() + TRAINERS.len());
    read
});

pub static REAL: LazyLock<Vec<Read>> = LazyLock::new(|| {
    let read = read_whole(catalogue().iter());
    assert!(read.len() > 1000, "only {} texts are read", read.len());
    read
});

fn invented_cards() -> Vec<Card<Facts>> {
    let pokemon = |part: &str, it| json!({"supertype": "Pokémon", "hp": "90", part: [it]});
    let attacks = ATTACKS.iter().map(|(damage, text)| {
        pokemon("attacks", json!({"name": "Slam", "damage": damage, "text": text}))
    });
    let abilities =
        ABILITIES.iter().map(|text| pokemon("abilities", json!({"name": "Calm", "text": text})));
    let trainers = TRAINERS.iter().map(
        |(subtype, text)| json!({"supertype": "Trainer", "subtypes": [subtype], "rules": [text]}),
    );
    let mut rows: Vec<_> = attacks.chain(abilities).chain(trainers).collect();
    for (number, row) in rows.iter_mut().enumerate() {
        row["id"] = json!(format!("invented-{number}"));
        row["name"] = json!("Mossback");
    }
    tcg_data::read_cards(&[("invented.json".into(), json!(rows).to_string().into())]).cards
}

/// A text that is reprinted counts once for each reading that it has.
fn read_whole(cards: impl Iterator<Item = &'static Card<Facts>>) -> Vec<Read> {
    let (mut read, mut seen) = (Vec::new(), BTreeSet::new());
    for card in cards {
        for it in printed(card) {
            let mut attacks = card.facts().into_iter().flat_map(|it| it.attacks.iter().flatten());
            let damage = attacks.find(|attack| attack.name == it.name).and_then(|it| it.damage);
            if let Ok(program) = &*it.program
                && seen.insert((it.text, program.to_string()))
            {
                read.push(Read {
                    card,
                    name: it.name,
                    text: it.text,
                    damage,
                    program: program.clone(),
                });
            }
        }
    }
    read
}
