//! The demo cards, and more invented texts for the logs in these tests.

use std::sync::{Arc, LazyLock};

use super::*;
use crate::demo;

/// Sproutle has all of these, at no cost.
const ATTACKS: [(&str, u16, &str); 14] = [
    (
        "Lucky Dip",
        0,
        "Discard the top card of your deck, and if that card is a Basic Pokémon, choose 1 of its attacks and use it as this attack.",
    ),
    ("Cause Asleep", 20, "Your opponent's Active Pokémon is now Asleep."),
    ("Cause Paralyzed", 20, "Your opponent's Active Pokémon is now Paralyzed."),
    ("Dig Under", 0, "Discard the top 2 cards of your opponent's deck."),
    ("Gale", 0, "Your opponent shuffles their hand into their deck and draws 4 cards."),
    ("Chew", 0, "Discard an Energy from your opponent's Active Pokémon."),
    ("Rinse", 0, "Put an Energy attached to your opponent's Active Pokémon into their hand."),
    ("Mimic", 0, "Choose 1 of your Benched Pokémon's attacks and use it as this attack."),
    ("Quake", 0, "Discard a Stadium in play."),
    (
        "Hoard",
        60,
        "If your opponent's Pokémon is Knocked Out by damage from this attack, take 1 more Prize card.",
    ),
    ("Thump", 60, ""),
    ("Bolt Hole", 60, "Put this Pokémon and all attached cards into your hand."),
    (
        "Brace",
        10,
        "During your opponent's next turn, this Pokémon takes 10 less damage from attacks (after applying Weakness and Resistance).",
    ),
    ("Hourglass", 20, "The sands run backwards, so take another turn after this one."),
];

const TRAINERS: [(&str, &str); 8] = [
    ("Broom", "Discard 1 of your Benched Pokémon and all attached cards."),
    (
        "Shears",
        "Each player discards cards from their hand until they have 5 cards in their hand. Your opponent discards first.",
    ),
    ("Scoop", "Put 1 of your Benched Pokémon and all attached cards into your hand."),
    ("Restart", "Shuffle your hand into your deck. Then, draw 2 cards."),
    (
        "Whistle",
        "Search your deck for up to 2 Basic Pokémon and put them onto your Bench. Then, shuffle your deck.",
    ),
    ("Funnel", "Move up to 2 Energy from 1 of your Pokémon to another of your Pokémon."),
    ("Rummage", "Draw 3 cards."),
    ("Sweeper", "Draw 3 cards. Then, do a little dance. Discard a Stadium in play."),
];

/// Each is a Basic Pokémon with this Ability and the attack Splash.
const POKEMON: [(&str, &str); 4] = [
    ("Twitch", "This Pokémon may use an attack it has twice."),
    ("Hasty", "This Pokémon can evolve during your first turn or the turn you play it."),
    (
        "Dodger",
        "If any damage is done to this Pokémon by attacks, flip a coin. If heads, prevent that damage.",
    ),
    ("Plod", "This Pokémon has no Weakness."),
];

pub fn cards() -> &'static dyn AnyCatalogue {
    static CARDS: LazyLock<Arc<dyn AnyCatalogue>> = LazyLock::new(|| {
        let attack = |&(name, damage, wording): &(&str, u16, &str)| match wording {
            "" => json!({"name": name, "cost": [], "damage": damage}),
            _ => {
                json!({"name": name, "cost": [], "damage": damage, "text": true, "wording": wording})
            }
        };
        let demo = |name| json!(demo::cards().into_iter().find(|it| it.name() == name).unwrap());
        let (mut sproutle, mut pipwit) = (demo("Sproutle"), demo("Pipwit"));
        sproutle["facts"]["attacks"].as_array_mut().unwrap().extend(ATTACKS.iter().map(attack));
        let snipe = ("Snipe", 30, "This attack can be used even if this Pokémon is on the Bench.");
        let shed = ("Shed", 0, "Put an Energy attached to this Pokémon in the Lost Zone.");
        pipwit["facts"]["attacks"].as_array_mut().unwrap().extend([snipe, shed].iter().map(attack));
        let trainers = TRAINERS.map(|(name, wording)| {
            json!({"id": name, "name": name, "facts": {"kind": "item", "wording": wording}})
        });
        let pokemon = POKEMON.map(|(name, wording)| {
            let mut card = demo("Zappup");
            (card["id"], card["name"]) = (name.into(), name.into());
            card["facts"]["attacks"] = json!([attack(&("Splash", 10, ""))]);
            card["facts"]["abilities"] =
                json!([{"name": "Knack", "kind": "ability", "wording": wording}]);
            card
        });
        let wording = "If the Pokémon this card is attached to is damaged by an attack from your opponent's Pokémon (even if this Pokémon is Knocked Out), put 7 damage counters on the Attacking Pokémon.";
        let burr =
            json!({"id": "Burr", "name": "Burr", "facts": {"kind": "tool", "wording": wording}});
        let wording = "Whenever any player puts a Basic Pokémon onto their Bench during their turn, place 2 damage counters on that Pokémon.";
        let scree = json!({"id": "Scree", "name": "Scree", "facts": {"kind": "stadium", "wording": wording}});
        let wording = "When your Active Pokémon is Knocked Out by damage from an attack from your opponent's Pokémon, you may move a Basic Energy from that Pokémon to the Pokémon this card is attached to.";
        let heirloom = json!({"id": "Heirloom", "name": "Heirloom", "facts": {"kind": "tool", "wording": wording}});
        let mut grown = demo("Voltound");
        (grown["id"], grown["name"]) = ("Grown".into(), "Grown".into());
        grown["facts"]["evolves_from"] = "Hasty".into();
        let all =
            [&[sproutle, pipwit, grown, burr, scree, heirloom][..], &trainers, &pokemon].concat();
        STANDARD.extend_catalogue(&*STANDARD.demo_catalogue(), &all).unwrap()
    });
    &**CARDS
}
