//! Matches between the bots, watched action by action.

use std::collections::BTreeMap;
use std::sync::Arc;

use matchbook_core::{
    AnyCatalogue, Bot as _, CardId, Choice, Decided, DeckList, Game as _, InputKind, Match,
    Opening, Refusal, Ruleset, Verdict,
};
use matchbook_testkit::{sample, sender_as};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use uuid::Uuid;

use super::*;
use crate::bot::Bot;
use crate::{Facts, Zone};

const MOST_ACTIONS: usize = 3000;

pub fn opening(card_text: &str) -> Opening {
    let options = json!({"card_text": card_text});
    Opening { seats: 2, best_of: 1, options, higher_seed: None, binding: None }
}

/// One game, as a judge sees it.
pub struct Watched {
    catalogue: Arc<dyn AnyCatalogue>,
    decks: Vec<DeckList<Facts>>,
    /// Each action, with the match before it and the events that it gave.
    pub steps: Vec<(Box<dyn Match>, Value, Vec<EventView>)>,
    pub last: Box<dyn Match>,
    /// The cards that seat 0 truly holds after each event, by its `seq`.
    pub hands: BTreeMap<u32, Vec<CardId>>,
}

impl Watched {
    /// Plays the game, and panics if an action or an offer is refused, or a card goes astray.
    pub fn play(
        (rules, card_text): (&'static Rules<Pokemon>, &str),
        catalogue: &Arc<dyn AnyCatalogue>,
        lists: &[Vec<u8>],
        seed: u64,
    ) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let cards = Rules::<Pokemon>::typed(&**catalogue).unwrap();
        let decks = lists.iter().map(|list| Pokemon::read_deck(list, cards).unwrap().0).collect();
        let mut judge = sender_as(Viewer::Judge, false, &**catalogue, &mut rng);
        let last = rules.open(Uuid::nil(), &opening(card_text), &mut judge).unwrap().after;
        let mut game = Self {
            catalogue: catalogue.clone(),
            decks,
            steps: Vec::new(),
            last,
            hands: BTreeMap::new(),
        };
        for seat in 0..2 {
            let lines = game.decks[seat].entries.iter();
            let lines =
                Vec::from_iter(lines.map(|it| json!({"card": it.card.id(), "count": it.count})));
            game.enter(act!(seat, register_deck, cards: lines));
        }
        let mut bot = game.last.looking_ahead(|it| Bot::new(it, &game.decks, &mut rng)).unwrap();
        while game.last.summary().games.iter().all(|it| it.reason.is_none()) {
            assert!(game.steps.len() < MOST_ACTIONS, "the game does not end\n{}", game.story());
            let prompt = game.last.prompt();
            game.check_offers(&prompt.choices, &mut rng);
            let action = game.last.looking_ahead(|it| bot.next(it, &prompt, &mut rng)).unwrap();
            game.enter(json!(action));
            let (sight, events) = (game.last.sight().unwrap(), &game.steps.last().unwrap().2);
            for event in events.chunks(1) {
                bot.observe(&sight, event, &mut rng);
                let hand = bot.pile(Seat(0), Zone::Hand).iter().map(|card| card.id().clone());
                game.hands.insert(event[0].seq, hand.collect());
            }
            game.check_piles(&bot);
        }
        game
    }

    pub fn send(&self, to: &dyn Match, action: &Value) -> Verdict<Decided> {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let mut judge = sender_as(Viewer::Judge, false, &*self.catalogue, &mut rng);
        to.decide(&[action.clone().into()], &mut judge)
    }

    pub fn events(&self) -> impl DoubleEndedIterator<Item = &EventView> {
        self.steps.iter().flat_map(|step| &step.2)
    }

    fn accepted(&self, what: &str, action: &Value) -> Decided {
        self.send(&*self.last, action).unwrap_or_else(|refusal| {
            panic!("{what} is refused: {}\n{action}\n{}", refusal.message, self.story())
        })
    }

    fn enter(&mut self, action: Value) {
        let Decided { after, events, .. } = self.accepted("the bot's action", &action);
        self.steps.push((std::mem::replace(&mut self.last, after), action, events));
    }

    /// The latest events, and the prompt.
    fn story(&self) -> String {
        let mut lines: Vec<_> = self.events().rev().take(8).map(|it| it.text.clone()).collect();
        lines.reverse();
        format!("{}\n> {}", lines.join(" "), self.last.prompt().text)
    }

    /// Every offered answer is accepted, and so is another offer that is whole.
    fn check_offers(&self, choices: &[Choice], rng: &mut ChaCha8Rng) {
        let is_waiting = self.last.table::<Pokemon>().unwrap().is_waiting();
        let is_asking = choices.iter().any(|choice| choice.kind() == "answer");
        assert_eq!(is_waiting, is_asking, "a question is lost\n{}", self.story());
        let is_whole = |choice: &&Choice| is_asking || choice.inputs.iter().all(|it| it.optional);
        let offers = choices.iter().filter(is_whole).filter_map(|choice| filled(choice, rng));
        let offers: Vec<_> = offers.collect();
        for offer in offers.sample(rng, if is_asking { offers.len() } else { 1 }) {
            // A suggested card is one of the deck list, whose copies may all be elsewhere.
            let is_elsewhere =
                |it: Refusal| it.code.starts_with("pokemon.card.") && offer["from"].is_null();
            if offer["cards"].is_null() || !self.send(&*self.last, offer).is_err_and(is_elsewhere) {
                self.accepted("an offer", offer);
            }
        }
    }

    /// The bot's hidden piles have the recorded sizes, and with the open cards they make the deck.
    fn check_piles(&self, bot: &Bot) {
        let table = self.last.table::<Pokemon>().unwrap();
        for (seat, side) in table.sides.each().filter(|(_, it)| it.face_down.is_empty()) {
            let mut found: Vec<&CardId> = side.cards_in_play().collect();
            found.extend(side.discard.known().chain(side.lost_zone.known()));
            for zone in [Zone::Deck, Zone::Hand, Zone::Prizes] {
                let (pile, size) = (bot.pile(seat, zone), side.pile(zone).unwrap().count());
                assert_eq!(
                    pile.len(),
                    usize::from(size),
                    "{zone} is out of step\n{}",
                    self.story()
                );
                found.extend(pile.iter().map(|card| card.id()));
            }
            let mut listed: Vec<_> = self.decks[seat.index()].cards().map(|it| it.id()).collect();
            found.sort();
            listed.sort();
            assert!(found == listed, "a card has gone astray\n{}", self.story());
        }
    }
}

/// The offer with some value for each input that it needs, unless that takes several cards.
fn filled(choice: &Choice, rng: &mut ChaCha8Rng) -> Option<Value> {
    let mut action = choice.action.clone();
    for input in choice.inputs.iter().filter(|input| !input.optional) {
        let value = match &input.takes {
            InputKind::Number { min, max } => json!(rng.random_range(*min..=*max)),
            InputKind::Coins { min, .. } => json!(vec!["tails"; usize::from(*min)]),
            InputKind::OneOf { options } => options.choose(rng).unwrap().value.clone(),
            InputKind::ManyOf { min, max, options } => {
                let count = rng.random_range(*min..=*max).into();
                options.sample(rng, count).map(|it| it.value.clone()).collect()
            }
            InputKind::Cards { min: 1, suggestions, .. } => json!([suggestions.choose(rng)?]),
            _ => return None,
        };
        action.insert(input.field.to_string(), value);
    }
    Some(action.into())
}

pub fn demo_games(card_text: &str, seeds: u64) -> impl Iterator<Item = Watched> {
    let rulesets = [(&DP, crate::Edition::Dp), (&STANDARD, crate::Edition::Standard)];
    (0..seeds).flat_map(move |seed| {
        rulesets.map(|(rules, edition)| {
            let lists: Vec<_> = Pokemon::demo_decks(edition).into_iter().map(Vec::from).collect();
            Watched::play((rules, card_text), &rules.demo_catalogue(), &lists, seed)
        })
    })
}

#[test]
fn the_bots_play_the_demo_cards_by_their_text_and_declare_nothing() {
    for game in demo_games("read", sample(2, 50)) {
        assert!(game.events().any(|event| event.kind == "asked"));
        let declared = game.events().find(|event| json!(event.basis) == "declared");
        assert_eq!(declared.map(|event| &event.text), None);
    }
}

#[test]
fn the_bots_also_finish_a_game_whose_text_is_declared() {
    for game in demo_games("declared", sample(2, 50)) {
        assert!(game.events().any(|event| event.kind == "knocked_out"));
        assert!(game.events().all(|event| event.kind != "asked"));
    }
}

/// A game in which each deck is four of this invented Pokémon, and Energy.
fn mirror_match(name: &str, facts: Value) -> Watched {
    let mut card = creature(name, facts);
    card["id"] = format!("{}-1", name.to_lowercase()).into();
    let cards = crate::demo::cards().into_iter().chain([serde_json::from_value(card).unwrap()]);
    let catalogue: Arc<dyn AnyCatalogue> = Arc::new(matchbook_core::Catalogue::new(cards));
    let lists = [(); 2].map(|()| Vec::from(format!("4 {name}\n56 Fire Energy")));
    Watched::play((&STANDARD, "read"), &catalogue, &lists, 0)
}

#[test]
fn a_game_ends_though_nobody_can_attack_and_a_text_refills_the_decks() {
    let text = "Once during your turn, you may put a card from your hand on top of your deck.";
    let abilities = json!([{"name": "Knack", "kind": "ability", "wording": text}]);
    let game = mirror_match("Idler", json!({"attacks": [], "abilities": abilities}));
    let ended = game.last.summary().games.pop().unwrap();
    assert_eq!(ended.reason.as_deref(), Some("deck_out"));
    assert!(game.events().any(|event| event.turn > 150));
}

#[test]
fn a_bot_uses_an_ability_of_the_hand_only_while_it_holds_the_card() {
    let text = "Once during your turn, if this Pokémon is in your hand, you may put this Pokémon onto your Bench.";
    let abilities = json!([{"name": "Knack", "kind": "ability", "wording": text}]);
    // Its attack puts other copies in the discard pile, and unnamed cards in the hand.
    let dig = tricky(10, "Discard the top 9 cards of your deck. Draw a card.");
    let attacks = &dig["cards"][0]["facts"]["attacks"];
    let game = mirror_match("Eager", json!({"attacks": attacks, "abilities": abilities}));
    assert!(game.steps.iter().any(|step| step.0.prompt().offers("use_ability").count() > 0));
    assert!(game.events().all(|event| event.kind != "ability_used"));
}
