//! Enters a log's statements as actions, reading the table as it goes.

mod attacks;
mod board;
mod draft;
mod effects;
mod ending;
mod excuses;
mod gaps;
mod moves;
mod reassign;
mod setup;
mod targets;
mod turn;

use matchbook_core::{
    CardId, CardRef, Decided, Digest, Match, Opening, ReadError, Refusal, Rules, Ruleset, Seat,
    Sender, Verdict,
};
use serde_json::json;
use smol_str::SmolStr;
use uuid::Uuid;

use self::draft::Draft;
use self::excuses::Unread;
use super::glossary::Glossary;
use super::lookahead::Printed;
use super::routes::Routes;
use super::script::script;
use super::statement::{LogLine, Name, Statement, blocks};
use super::translate::to_english;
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
        options: json!({"consequences": "stated", "card_text": "read", "tiebreak": "sudden_death"}),
        higher_seed: None,
        binding,
    };
    let outcome = STANDARD.open(stream, &opening, sender).map_err(unopened)?;
    let catalogue = Rules::<Pokemon>::typed(sender.catalogue).map_err(unopened)?;
    let translated =
        (!log.wording.is_english()).then(|| to_english(&log.entries, log.wording, catalogue));
    let entries = translated.as_ref().unwrap_or(&log.entries);
    let glossary = Glossary::new(log.wording, catalogue, entries);
    let entries = script(entries, &glossary);
    let mut importer = Importer {
        outcome,
        sender,
        printed: glossary.printed(&entries),
        glossary,
        draft: None,
        gaps: Vec::new(),
        line: 0,
        rest: &entries,
        block: Block::default(),
        unread: Vec::new(),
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
    importer.close();
    Ok((importer.outcome, importer.gaps))
}

struct Importer<'a, 's> {
    outcome: Decided,
    sender: &'a mut Sender<'s>,
    glossary: Glossary<'s>,
    printed: Printed,
    draft: Option<Draft>,
    gaps: Vec<Gap>,
    line: u32,
    /// The entry being entered, and all after it.
    rest: &'a [LogLine],
    block: Block,
    unread: Vec<Unread>,
    /// The lower stages of the Pokémon last Knocked Out.
    fallen: Vec<SmolStr>,
    in_checkup: bool,
}

/// What the effects under one main line have in common.
#[derive(Default)]
struct Block {
    /// The card whose text acts, when it is not the one just played.
    source: Option<CardRef>,
    routes: Routes,
    /// The line of the play, and those of its effects.
    lines: Vec<LogLine>,
    /// A line named the wrong player.
    reassigned: bool,
    /// The log does not name the cause.
    unexplained: bool,
    /// The Pokémon whose damage has been entered. One text changes each of them only once.
    damaged: Vec<(Seat, PokemonId)>,
    /// Cards that left play with their Pokémon, and that the log goes on to list.
    departed: Vec<SmolStr>,
    /// The Pokémon that the last effect was on.
    subject: Option<(Seat, PokemonId)>,
}

impl Block {
    /// The name of the Pokémon whose text it is, if that takes cards from no other.
    fn own_pokemon(&self) -> Option<&SmolStr> {
        let (Statement::Use { pokemon, .. } | Statement::Hit { pokemon, .. }) =
            &self.lines.first()?.said
        else {
            return None;
        };
        (self.routes.is_read && !self.routes.reaches_others).then_some(&pokemon.key)
    }

    fn shuffles(&self) -> bool {
        self.lines.iter().any(|it| matches!(it.said, Statement::Shuffle { .. }))
    }
}

impl Importer<'_, '_> {
    fn begin(&mut self, entry: &LogLine) {
        let is_new = !entry.sub && entry.said != Statement::Detail;
        if is_new || entry.said.is_cause() {
            self.close();
        }
        self.line = entry.line;
        if is_new {
            self.block = Block::default();
        }
        let card = match &entry.said {
            Statement::Play { card, .. }
            | Statement::Stadium { card, .. }
            | Statement::Activate { card }
            | Statement::Use { pokemon: card, .. }
            | Statement::Hit { pokemon: card, .. } => card,
            _ => return,
        };
        let texts = self.glossary.texts(self.rest);
        self.block.routes = Routes::of(&texts);
        self.block.lines = blocks(self.rest).next().unwrap_or_default().to_vec();
        if !self.block.routes.is_read {
            let wording = texts.iter().find(|(text, _)| !text.is_read()).and_then(|it| it.1);
            let is_attack = matches!(entry.said, Statement::Hit { .. } | Statement::Use { .. });
            let (card, wording) = (self.card(card), wording.map(str::to_owned));
            self.unread.push(Unread { card, wording, is_attack });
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

    /// The match with the play that is still being read.
    fn so_far(&self) -> &dyn Match {
        &**self.draft.as_ref().map_or(&self.outcome.after, |draft| &draft.after)
    }

    fn table(&self) -> &Table {
        self.so_far().table::<Pokemon>().expect("the match was opened as a Pokémon match")
    }

    fn side(&self, seat: Seat) -> &Side {
        &self.table().sides[seat]
    }

    /// The folded name of a card on the table.
    fn key(&self, card: &CardId) -> SmolStr {
        let cards = self.so_far().cards::<Pokemon>();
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
        self.close();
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
        self.settle(verdict);
    }

    fn settle(&mut self, verdict: Verdict<Decided>) {
        match verdict {
            Ok(outcome) => self.keep(outcome),
            Err(refusal) => self.gap(refusal.message, Default::default()),
        }
    }
}
