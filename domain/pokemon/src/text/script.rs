//! Finds the part of a card's program that an event names.

use std::sync::{Arc, LazyLock};

use matchbook_core::{CardId, Cards, name_key};
use matchbook_pokemon_text::program::{
    Cause, Count, Destination, Filter, Lasting, Moment, Owner, Pile, Play, Pokemon, Quoted, Step,
};

use super::library::Text;
use super::{Board, Scope};
use crate::event::{LastingText, Trigger};
use crate::facts::Attack;
use crate::{Event, Facts};

/// What a Bench that has become too large leads to. It is a rule of the game, and no card's text.
pub static OVERFULL_BENCH: LazyLock<Play> = LazyLock::new(|| {
    let pokemon = Pokemon::chosen(Count::ONE, Owner::You, Filter::Benched);
    let says =
        Step::Return { pokemon, to: Destination::Pile(Pile::Discard), attached: Pile::Discard };
    let sentence = Arc::from("A Bench that holds too many Pokémon is discarded down to its size.");
    let steps = vec![Quoted { sentence, says }];
    Play { cause: Cause::Triggered(Moment::Checkup), gates: Vec::new(), steps }
});

/// One thing that a play may be. A name with several printings gives several.
#[derive(Clone, Debug)]
pub struct Script<'c> {
    pub card: CardId,
    /// The attack or Ability. `None` for the card's own text.
    pub name: Option<&'c str>,
    pub attack: Option<&'c Attack>,
    pub text: &'c Text,
    pub play: Option<&'c Play>,
}

impl<'c> Script<'c> {
    pub fn of_attack(card: &CardId, attack: &'c Attack, text: &'c Text) -> Self {
        let play = plays(text).find(|play| play.cause == Cause::Played);
        Self { card: card.clone(), name: Some(&attack.name), attack: Some(attack), text, play }
    }

    /// The name by which a violation calls it.
    pub fn title(&self, cards: &Cards<Facts>) -> String {
        self.name.unwrap_or_else(|| cards.name(&self.card)).to_owned()
    }

    pub fn plays_like(&self, other: &Self) -> bool {
        let numbers = |it: &Self| it.attack.map(|it| (it.cost.as_ref(), it.damage, it.mark));
        let same_play = match (self.play, other.play) {
            (Some(a), Some(b)) => std::ptr::eq(a, b) || a == b,
            (a, b) => a.is_none() && b.is_none(),
        };
        numbers(self) == numbers(other) && self.text.is_same(other.text) && same_play
    }
}

/// All that the play which this event begins may be, and the scope that it starts with. The list is
/// empty, or has an unread text, when something unknown may be meant.
pub fn scripts<'t, 'c: 't>(
    board: &Board<'t, 'c>,
    heading: &Event,
) -> Option<(Vec<Script<'c>>, Scope)> {
    let own = |card: &CardId, wanted: fn(&Cause) -> bool| -> Vec<Script<'c>> {
        let printings = board.printings(card).into_iter();
        let texts = printings.map(|facts| &facts.texts(board.cards.name(card)).own);
        texts.flat_map(|text| of_text(card, None, text, wanted)).collect()
    };
    let (mut found, scope) = match heading {
        Event::TrainerPlayed { seat, card, stays, .. } => {
            let is_played_by = (!stays).then_some(*seat);
            let scope = Scope { is_played_by, ..Scope::new(*seat, card, None) };
            (own(card, |cause| *cause == Cause::Played), scope)
        }
        Event::StadiumUsed { seat, card } => {
            (own(card, |cause| *cause == Cause::Used), Scope::new(*seat, card, None))
        }
        Event::AbilityUsed { seat, card, pokemon, name, .. } => {
            let user = pokemon.as_ref().and_then(|id| board.find(*seat, id));
            let mut scope = Scope::new(*seat, card, pokemon.as_ref());
            let mut found = board.abilities_named(user, card, name.as_deref());
            // What acts by itself is derived, so a player who names nothing means another text.
            if name.is_none()
                && board.setup.options.derives()
                && found.iter().any(Script::is_chosen)
            {
                found.retain(|it| !it.is_triggered());
            }
            board.bind_latest_moment(&found, &mut scope);
            (found, scope)
        }
        Event::Attacked { seat, pokemon, name } => {
            let attacker = board.find(*seat, pokemon)?;
            let mut scope = Scope::new(*seat, &attacker.it.card, Some(pokemon));
            scope.attacking = Some(attacker.as_ref());
            (board.attacks_named(attacker, name), scope)
        }
        Event::Triggered(trigger) => (triggered(board, trigger), board.scope_of(trigger)),
        _ => return None,
    };
    dedup(&mut found);
    Some((found, scope))
}

pub fn dedup(scripts: &mut Vec<Script>) {
    let mut index = 0;
    while index < scripts.len() {
        if scripts[..index]
            .iter()
            .any(|it| it.name == scripts[index].name && it.plays_like(&scripts[index]))
        {
            scripts.remove(index);
        } else {
            index += 1;
        }
    }
}

/// A script for each such play of the text, or one with no play if it has none.
pub fn of_text<'c>(
    card: &CardId,
    name: Option<&'c str>,
    text: &'c Text,
    wanted: fn(&Cause) -> bool,
) -> Vec<Script<'c>> {
    let mut found: Vec<_> = plays(text).filter(|play| wanted(&play.cause)).map(Some).collect();
    if found.is_empty() {
        found.push(None);
    }
    let script = |play| Script { card: card.clone(), name, attack: None, text, play };
    found.into_iter().map(script).collect()
}

fn plays(text: &Text) -> impl Iterator<Item = &Play> {
    text.program().into_iter().flat_map(|program| &program.plays)
}

pub fn first_sentence(play: &Play) -> &str {
    play.steps.first().map_or("", |step| &step.sentence)
}

/// The texts that have this name on any printing of the card, or the card's own.
pub fn texts_named<'c>(
    cards: &'c Cards<Facts>,
    card: &CardId,
    name: Option<&str>,
) -> Vec<(Option<&'c str>, &'c Text)> {
    let key = name.map(name_key);
    let mut found = Vec::new();
    let Some(card) = cards.find(card) else { return found };
    for facts in card.facts().into_iter().flat_map(Facts::each_printing) {
        let texts = facts.texts(card.name());
        let Some(key) = &key else {
            found.push((None, &texts.own));
            continue;
        };
        let attacks = facts.attacks.iter().flatten().map(|it| &it.name).zip(&texts.attacks);
        let abilities = facts.abilities.iter().flatten().map(|it| &it.name).zip(&texts.abilities);
        let named = attacks.chain(abilities).filter(|(_, (other, _))| other == key);
        found.extend(named.map(|(name, (_, text))| (Some(name.as_str()), text)));
    }
    found
}

fn triggered<'t, 'c: 't>(board: &Board<'t, 'c>, trigger: &Trigger) -> Vec<Script<'c>> {
    let card = &trigger.card;
    if trigger.sentence == first_sentence(&OVERFULL_BENCH) {
        let (name, play) = (Some("The rules"), Some(&*OVERFULL_BENCH));
        return vec![Script { card: card.clone(), name, attack: None, text: &Text::Blank, play }];
    }
    let mut found = Vec::new();
    for (name, text) in texts_named(board.cards, card, trigger.name.as_deref()) {
        let steps = plays(text).flat_map(|play| &play.steps);
        let left = steps.flat_map(|step| lastings(&step.says)).flat_map(|it| &it.triggers);
        let is_meant =
            |play: &&Play| play.cause != Cause::Played && first_sentence(play) == trigger.sentence;
        let script =
            |play| Script { card: card.clone(), name, attack: None, text, play: Some(play) };
        found.extend(plays(text).chain(left).filter(is_meant).map(script));
    }
    found
}

/// The rules and triggers that a stored sentence stands for.
pub fn lasting<'c>(cards: &'c Cards<Facts>, stored: &LastingText) -> Option<&'c Lasting> {
    texts_named(cards, &stored.card, stored.name.as_deref()).into_iter().find_map(|(_, text)| {
        lastings_of_sentence(text, &stored.sentence).get(usize::from(stored.part)).copied()
    })
}

pub fn lastings_of_sentence<'c>(text: &'c Text, sentence: &str) -> Vec<&'c Lasting> {
    let steps = plays(text).flat_map(|play| &play.steps).filter(|it| *it.sentence == *sentence);
    steps.flat_map(|step| lastings(&step.says)).collect()
}

pub fn lastings(step: &Step) -> Vec<&Lasting> {
    match step {
        Step::Lasting(lasting) => vec![lasting],
        _ => inner_steps(step).flat_map(lastings).collect(),
    }
}

/// Whether any step of the play passes the test, however deep it lies.
pub fn any_step(play: &Play, test: impl Fn(&Step) -> bool) -> bool {
    fn within(step: &Step, test: &dyn Fn(&Step) -> bool) -> bool {
        test(step) || inner_steps(step).any(|inner| within(inner, test))
    }
    play.steps.iter().any(|step| within(&step.says, &test))
}

fn inner_steps(step: &Step) -> impl Iterator<Item = &Step> {
    let lists: Vec<&Vec<Step>> = match step {
        Step::If(_, yes, no) => vec![yes, no],
        Step::OneOf(options) => options.iter().collect(),
        Step::May(steps)
        | Step::Repeat(_, steps)
        | Step::ForEach(_, steps)
        | Step::As(_, steps)
        | Step::Pay(steps) => vec![steps],
        _ => Vec::new(),
    };
    lists.into_iter().flatten()
}
