//! Enters a log's statements as actions, reading the table as it goes.

mod attacks;
mod effects;
mod excuses;
mod gaps;
mod moves;
mod reassign;
mod setup;
mod targets;
mod turn;

use std::collections::BTreeSet;

use matchbook_core::{
    CardId, CardRef, Decided, Digest, Opening, ReadError, Refusal, Rules, Ruleset, Seat, Sender,
    Verdict,
};
use serde_json::json;
use smol_str::SmolStr;
use uuid::Uuid;

use self::excuses::Source;
use super::glossary::Glossary;
use super::lookahead::Hp;
use super::script::{self, script};
use super::statement::{LogLine, Name, Statement};
use super::{Gap, LiveLog};
use crate::{Pokemon, PokemonId, STANDARD, Side, Table};

type AnyAction = matchbook_core::Action<Pokemon>;

/// Each gap costs a resync, and a file with more gaps than this is not the log of one game.
const MAX_GAPS: usize = 200;

pub(super) fn run(
    log: &LiveLog,
    stream: Uuid,
    binding: Option<Digest>,
    sender: &mut Sender,
) -> Result<(Decided, Vec<Gap>), ReadError> {
    let unopened = |refusal: Refusal| ReadError::new(refusal.message);
    let opening = Opening {
        seats: 2,
        best_of: 1,
        // The Live client plays Sudden Death, where a tournament plays a tiebreaker game.
        options: json!({"consequences": "stated", "tiebreak": "sudden_death"}),
        higher_seed: None,
        binding,
    };
    let outcome = STANDARD.open(stream, &opening, sender).map_err(unopened)?;
    let catalogue = Rules::<Pokemon>::typed(sender.catalogue).map_err(unopened)?;
    let glossary = Glossary { wording: log.wording, catalogue };
    let entries = script(&log.entries, glossary);
    let mut importer = Importer {
        outcome,
        sender,
        glossary,
        hp: glossary.hp(&entries),
        gaps: Vec::new(),
        line: 0,
        rest: &entries,
        block: Block::default(),
        this_turn: Vec::new(),
        fallen: Vec::new(),
        in_checkup: false,
    };
    while let Some(entry) = importer.rest.first() {
        importer.begin(entry);
        let read = importer.enter(entry);
        importer.rest = importer.rest.get(read..).unwrap_or_default();
        if importer.gaps.len() > MAX_GAPS {
            let cause = format!("more than {MAX_GAPS} plays up to here cannot have happened");
            return Err(ReadError::at(entry.line, cause));
        }
    }
    Ok((importer.outcome, importer.gaps))
}

struct Importer<'a, 's> {
    outcome: Decided,
    sender: &'a mut Sender<'s>,
    glossary: Glossary<'s>,
    hp: Hp,
    gaps: Vec<Gap>,
    line: u32,
    /// The entry being entered, and all after it.
    rest: &'a [LogLine],
    block: Block,
    /// What has been played or used, in order.
    this_turn: Vec<Source>,
    /// The lower stages of the Pokémon last Knocked Out.
    fallen: Vec<SmolStr>,
    in_checkup: bool,
}

/// What the effects under one main line have in common.
#[derive(Default)]
struct Block {
    /// The card whose text acts, when it is not the one just played.
    source: Option<CardRef>,
    /// The folded name of the card, attack or Ability.
    text: SmolStr,
    /// A line named the wrong player.
    reassigned: bool,
    /// The log does not name the cause.
    unexplained: bool,
    /// The Pokémon whose damage has been entered. The log lists each of them only once.
    damaged: BTreeSet<(Seat, String)>,
    /// Cards that left play with their Pokémon, and that the log goes on to list.
    departed: Vec<SmolStr>,
    /// The Pokémon that the last effect was on.
    subject: Option<(Seat, PokemonId)>,
}

impl Importer<'_, '_> {
    fn begin(&mut self, entry: &LogLine) {
        self.line = entry.line;
        if !entry.sub && entry.said != Statement::Detail {
            self.block = Block::default();
        }
        let card = match &entry.said {
            Statement::Play { card, .. }
            | Statement::Stadium { card, .. }
            | Statement::Use { pokemon: card, .. }
            | Statement::Hit { pokemon: card, .. } => Some(self.card(card)),
            Statement::Choose { .. } => self.this_turn.last().map(|it| it.card.clone()),
            _ => None,
        };
        if let Some(card) = card {
            self.block.text = script::source(&entry.said, self.glossary);
            self.this_turn.push(Source { card, text: self.block.text.clone() });
        }
    }

    /// Enters one entry, or a run that belongs together, and says how many that was.
    fn enter(&mut self, entry: &LogLine) -> usize {
        match entry.said {
            Statement::SuddenDeath => self.sudden_death(),
            Statement::Setup | Statement::Call { .. } | Statement::OpeningHand { .. }
                if self.table().turn == 0 =>
            {
                return self.set_up();
            }
            Statement::Flip { who, coin } if !entry.sub && self.confused_attack(who, coin) => {
                return 2;
            }
            _ if entry.sub => self.effect(&entry.said),
            _ => self.play(&entry.said),
        }
        1
    }

    fn table(&self) -> &Table {
        self.outcome.after.table::<Pokemon>().expect("the match was opened as a Pokémon match")
    }

    fn side(&self, seat: Seat) -> &Side {
        &self.table().sides[seat]
    }

    /// The folded name of a card on the table.
    fn key(&self, card: &CardId) -> SmolStr {
        let cards = self.outcome.after.cards::<Pokemon>();
        cards.map(|cards| cards.get(card).key().clone()).unwrap_or_default()
    }

    fn keys<'c>(&self, cards: impl Iterator<Item = &'c CardId>) -> Vec<SmolStr> {
        cards.map(|card| self.key(card)).collect()
    }

    fn card(&self, name: &Name) -> CardRef {
        self.glossary.card(name)
    }

    fn cards(&self, names: &[Name]) -> Vec<CardRef> {
        names.iter().map(|name| self.card(name)).collect()
    }

    /// What an action would give. Nothing is entered.
    fn judge(&mut self, action: impl Into<AnyAction>) -> Verdict<Decided> {
        self.outcome.after.decide_typed(&action.into(), &[self.line], self.sender)
    }

    fn keep(&mut self, Decided { after, stored, events }: Decided) {
        self.outcome.after = after;
        self.outcome.stored.extend(stored);
        self.outcome.events.extend(events);
    }

    fn try_send(&mut self, action: impl Into<AnyAction>) -> Verdict {
        self.judge(action).map(|outcome| self.keep(outcome))
    }

    /// Enters an action after any card text that it needs, or a gap in its place.
    fn send(&mut self, action: impl Into<AnyAction> + Clone) {
        let mut verdict = self.judge(action.clone());
        if let Some(text) = verdict.as_ref().ok().and_then(|trial| self.excuse(trial)) {
            verdict = self.try_send(text).and_then(|()| self.judge(action.clone()));
        }
        match verdict {
            Ok(outcome) => self.keep(outcome),
            Err(refusal) => self.gap(refusal.message, Default::default()),
        }
    }
}
