//! Reads one line as the actions of one play. Where a name fits several choices, each is tried on
//! a copy of the match, and the line counts only if exactly one of them leads to its end.

use std::cell::Cell;

use matchbook_core::{Choice, InputKind, Match, Prompt, Refusal, Seat};
use serde_json::Value;

use crate::fault::{Miss, Reason};
use crate::inputs::{Words, lead_input};
use crate::line::{Kind, Line, letter};
use crate::names::{self, Name};
use crate::{Context, cards, trial};

/// The most actions in one line. It also bounds the depth of the search.
const MOST_ACTIONS: usize = 60;

type Reading = Result<Vec<Value>, Miss>;

#[derive(Clone, Copy)]
pub struct Play<'a> {
    pub line: &'a Line<'a>,
    pub context: Context<'a>,
    /// The one seat that the sender may act for. Staff act for all.
    pub sender: Option<Seat>,
    /// How many more actions the request may try.
    pub trials: &'a Cell<usize>,
    pub is_lax: bool,
}

/// How far the reading has come.
#[derive(Clone, Copy)]
struct Place<'a> {
    state: &'a dyn Match,
    at: usize,
    /// Whether no word has been read, so that a new play may begin.
    is_fresh: bool,
    actions: usize,
    /// The sentences of the events so far.
    told: &'a str,
}

/// A way into a choice: by its label, or by the first value of its lead input.
struct Opening<'a> {
    choice: &'a Choice,
    name: Name,
    lead: Option<Value>,
}

impl Play<'_> {
    /// What the prompt offers comes first, so an abbreviation need only be unique among that.
    pub fn read(self, state: &dyn Match) -> Reading {
        let start = Place { state, at: 0, is_fresh: true, actions: 0, told: "" };
        self.go_on(start).or_else(|miss| match miss {
            Miss::Words { .. } if !miss.is(Reason::Ambiguous) => {
                Self { is_lax: true, ..self }.go_on(start).map_err(|lax| miss.or(lax))
            }
            _ => Err(miss),
        })
    }

    fn words<'a>(&'a self, place: Place<'a>) -> Words<'a> {
        Words { line: self.line, state: place.state, context: self.context, is_lax: self.is_lax }
    }

    fn go_on(self, place: Place) -> Reading {
        let at = self.line.past(place.at, &[Kind::Comma, Kind::Semicolon]);
        let place = Place { at, ..place };
        let Prompt { text, mut choices, continues } = place.state.prompt();
        choices.retain(|choice| self.sender.is_none_or(|own| choice.seat == Some(own)));
        if !place.is_fresh && (!continues || choices.is_empty()) {
            return self.finish(place);
        }
        let settled = |choice: &&Choice| continues && trial::settled(choice).is_some();
        let declining = choices.iter().filter(|choice| choice.declines).find(settled);
        let others: Vec<_> = choices.iter().filter(|choice| !choice.declines).collect();
        let accepting = others.first().copied().filter(|_| others.len() == 1).filter(settled);
        let pass = |choice: &Choice, at| {
            let action = trial::settled(choice).unwrap_or_default();
            self.take(place, action, Place { at, ..place })
        };
        match (self.line.kind(at), declining.or(accepting)) {
            (None, Some(choice)) if !self.line.is_open => return pass(choice, at),
            (None, _) if !place.is_fresh => return Ok(Vec::new()),
            (Some(Kind::Dash), Some(choice)) => {
                let action = trial::settled(choice).unwrap_or_default();
                return self.take(place, action, Place { at: at + 1, is_fresh: false, ..place });
            }
            _ => {}
        }
        let mut reading = self.choose(place, &choices, (&text, continues));
        if reading.as_ref().is_err_and(|miss| miss.is_stuck_at(at)) {
            // The word may be meant for a later question, so this one went by without a word.
            let silent = [declining, accepting.filter(|_| !place.is_fresh || declining.is_none())];
            let tries = silent.into_iter().flatten().map(|it| (it.label.to_string(), pass(it, at)));
            reading = self
                .only(place, at + 1, tries)
                .unwrap_or(reading.clone())
                .or_else(|later| reading.map_err(|miss| miss.or(later)));
        }
        reading.or_else(|miss| match self.is_lax && !miss.is(Reason::Ambiguous) {
            true => self.unprompted(place, (&text, continues)).map_err(|lax| miss.or(lax)),
            false => Err(miss),
        })
    }

    /// A play that the prompt leaves out, because it is illegal or its card is not yet known.
    fn unprompted(self, place: Place, asked: (&str, bool)) -> Reading {
        let (mut plays, prompt) = (place.state.any_plays(), place.state.prompt());
        // In the middle of a line, a word answers the question and begins no other play.
        plays.retain(|play| place.is_fresh || prompt.offers(play.kind()).next().is_some());
        let plays = self.of_one_seat(place, plays);
        let seat = self.line.seat.or(self.sender).or(plays.first().and_then(|play| play.seat));
        let labels: Vec<_> = plays.iter().map(|play| self.label(play)).collect();
        let found = names::find(self.line, place.at, &labels.iter().collect::<Vec<_>>());
        let by_label = || self.choose(place, &plays, asked);
        let by_card = || self.of_any_card(place, seat);
        // Without a deck list, a card that has not been seen is likelier than an illegal play.
        let has_list = seat.and_then(|seat| place.state.cards_listed(seat)).is_some();
        let [first, second]: [&dyn Fn() -> Reading; 2] =
            match has_list || found.is_some_and(|found| found.is_whole) {
                _ if !place.is_fresh => return by_label(),
                true => [&by_label, &by_card],
                false => [&by_card, &by_label],
            };
        first().or_else(|miss| match miss {
            Miss::Words { reason: Reason::Unknown, .. } => second().map_err(|it| miss.or(it)),
            _ => Err(miss),
        })
    }

    fn of_any_card(self, place: Place, seat: Option<Seat>) -> Reading {
        let words = self.words(place);
        let unknown = || words.missing(place.at, String::new(), Vec::new());
        let (cards, end) = words.any_card(seat, place.at)?.ok_or_else(unknown)?;
        let card = cards[0].as_str().unwrap_or_default();
        let plays = cards::plays_of(place.state, card, self.context.catalogue);
        let plays = self.of_one_seat(place, plays);
        let tries = plays.iter().filter(|play| leads_with_card(play)).map(|play| {
            let reading = self.enter(place, play, end, Some(cards[0].clone()));
            (format!("{}, {}", play.label, self.line.typed(place.at..end)), reading)
        });
        self.only(place, end, tries).unwrap_or_else(|| Err(unknown()))
    }

    /// A play that any seat could make is that of the first, who is to play, unless the line says
    /// whose it is. Who concedes must always be said.
    fn of_one_seat(self, place: Place, mut plays: Vec<Choice>) -> Vec<Choice> {
        plays.retain(|play| self.may_open(place, play));
        let first = plays.first().and_then(|play| play.seat);
        plays.retain(|it| it.seat.is_none() || it.seat == first || it.kind() == "concede");
        plays
    }

    fn may_open(self, place: Place, choice: &Choice) -> bool {
        let seat = self.line.seat.filter(|_| place.is_fresh);
        self.sender.is_none_or(|own| choice.seat == Some(own))
            && seat.is_none_or(|seat| choice.seat.is_none_or(|owing| owing == seat))
    }

    fn choose(self, place: Place, choices: &[Choice], (asks, continues): (&str, bool)) -> Reading {
        let (words, at) = (self.words(place), place.at);
        let choices: Vec<_> = choices.iter().filter(|it| self.may_open(place, it)).collect();
        let openings: Vec<_> =
            choices.iter().flat_map(|choice| self.openings(place, choice, continues)).collect();
        let names: Vec<_> = openings.iter().map(|opening| &opening.name).collect();
        let found = names::find(self.line, at, &names).filter(|found| {
            let first = &openings[found.names[0]];
            let may_be_card = !continues || first.lead.is_some() && leads_with_card(first.choice);
            !may_be_card || !words.spell_another_card(first.choice.seat, at, found)
        });
        let Some(found) = found else {
            // A number, a coin, a die or a card that is not suggested can begin a choice too.
            let is_bare = |choice: &&&Choice| continues || begins_with_chance(choice);
            let tries = choices.iter().filter(is_bare).map(|choice| {
                let (action, end) = words.fill(choice, at, None)?;
                match end > at {
                    true => self.take(place, action, Place { at: end, is_fresh: false, ..place }),
                    false => Err(words.missing(at, String::new(), Vec::new())),
                }
            });
            let labels = choices.iter().filter(is_bare).map(|choice| {
                format!("{}, {}", self.label(choice).long(), self.line.typed(at..at + 1))
            });
            let stuck = words.missing(at, asks.to_owned(), self.spellings(place, openings.iter()));
            let reading = self.only(place, at + 1, labels.zip(tries)).unwrap_or(Err(stuck.clone()));
            return reading.map_err(|miss| stuck.or(miss));
        };
        let meant: Vec<_> = found.names.iter().map(|&index| &openings[index]).collect();
        let spellings = self.spellings(place, meant.iter().copied());
        let is_one_name = meant.iter().all(|it| it.name.short == meant[0].name.short);
        if !is_one_name || self.line.cursor.is_some_and(|cursor| cursor < found.end) {
            words.check_settled(at..found.end, spellings)?;
        }
        let tries = meant.iter().map(|it| {
            let enter = |at| self.enter(place, it.choice, at, it.lead.clone());
            let (mut reading, mut end) = (enter(found.end), found.end);
            // A word may say whose choice it is, although no other has that name.
            while reading.as_ref().is_err_and(|miss| miss.is_stuck_at(end))
                && self.line.word(end).is_some_and(|word| it.name.has_detail(word))
            {
                end += 1;
                reading = enter(end).map_err(|miss| reading.err().into_iter().fold(miss, Miss::or));
            }
            (self.spelling(place, it, &meant), reading)
        });
        self.only(place, found.end, tries)
            .unwrap_or_else(|| Err(words.missing(at, asks.into(), vec![])))
    }

    fn label(self, choice: &Choice) -> Name {
        Name::of_label(&choice.label, self.context.players)
    }

    fn openings<'c>(self, place: Place, choice: &'c Choice, continues: bool) -> Vec<Opening<'c>> {
        let (words, label) = (self.words(place), self.label(choice));
        let leads = match lead_input(choice).map(|(_, input)| (&input.takes, input.optional)) {
            Some((takes, _)) if continues => words.offered(choice.seat, takes),
            Some((InputKind::Card { suggestions }, false)) if leads_with_card(choice) => {
                words.suggested(choice.seat, suggestions).unwrap_or_default()
            }
            _ => Vec::new(),
        };
        let lead = |(name, value): (Name, Value)| (name.within(&label), Some(value));
        let mut names: Vec<_> = leads.into_iter().map(lead).collect();
        // "Attack: Ember" may also be typed as it stands.
        if label.detail.eq_ignore_ascii_case(choice.kind()) {
            names.push((Name::new(&label.detail, &label.short).shy(), None));
        }
        // Otherwise the start of a card's name would also fit "Evolve" with that name after it.
        let is_verb = !continues && leads_with_card(choice) && !names.is_empty();
        names.push((if is_verb { label.by_first_word() } else { label }, None));
        names.into_iter().map(|(name, lead)| Opening { choice, name, lead }).collect()
    }

    fn spellings<'c>(
        self,
        place: Place,
        all: impl Iterator<Item = &'c Opening<'c>>,
    ) -> Vec<String> {
        let all: Vec<_> = all.filter(|it| !it.name.is_shy()).collect();
        let mut spellings = Vec::new();
        for spelling in all.iter().map(|it| self.spelling(place, it, &all)) {
            if !spellings.contains(&spelling) {
                spellings.push(spelling);
            }
        }
        spellings
    }

    /// The words that tell one opening from the others.
    fn spelling(self, place: Place, opening: &Opening, among: &[&Opening]) -> String {
        let Opening { choice, name, .. } = opening;
        let namesakes = || among.iter().filter(|other| other.name.short == name.short);
        let has_twin = namesakes().any(|other| other.name.detail != name.detail);
        let written = if has_twin { name.long() } else { name.short.clone() };
        match choice.seat.filter(|_| place.is_fresh && self.line.seat.is_none()) {
            Some(seat) if namesakes().any(|other| other.choice.seat != choice.seat) => {
                format!("{}: {written}", letter(seat))
            }
            _ => written,
        }
    }

    /// The one reading that succeeds. It is `None` if there was nothing to try.
    fn only(
        self,
        place: Place,
        end: usize,
        tries: impl Iterator<Item = (String, Reading)>,
    ) -> Option<Reading> {
        let (mut spellings, mut read, mut missed) = (Vec::new(), Vec::new(), None::<Miss>);
        let gives =
            |actions: &[Value]| trial::attempt(place.state, actions, self.context.catalogue, true);
        let is_same = |one: &Vec<Value>, other: &Vec<Value>| {
            one == other
                || gives(one)
                    .is_ok_and(|one| gives(other).is_ok_and(|it| trial::is_same(&it, &one)))
        };
        for (spelling, reading) in tries {
            match reading {
                Ok(actions) if read.iter().any(|other| is_same(other, &actions)) => {}
                Ok(actions) => {
                    spellings.push(spelling);
                    read.push(actions);
                }
                Err(miss) => missed = Some(missed.into_iter().fold(miss, |new, old| old.or(new))),
            }
        }
        match (read.pop(), missed) {
            (Some(actions), missed)
                if !missed.as_ref().is_some_and(|it| it.is(Reason::Ambiguous)) =>
            {
                let words = self.words(place);
                let is_alone = spellings.len() == 1;
                let settled =
                    if is_alone { Ok(()) } else { words.check_settled(place.at..end, spellings) };
                Some(settled.map(|()| actions))
            }
            (_, missed) => missed.map(Err),
        }
    }

    fn enter(self, place: Place, choice: &Choice, at: usize, lead: Option<Value>) -> Reading {
        let (action, at) = self.words(place).fill(choice, at, lead)?;
        self.take(place, action, Place { at, is_fresh: false, ..place })
    }

    /// Tries an action at `place`, and reads on from `next`.
    fn take(self, place: Place, action: Value, next: Place) -> Reading {
        let refused = |refusal| Miss::Refused { after: next.at, refusal };
        let left = self.trials.get().checked_sub(1).filter(|_| place.actions < MOST_ACTIONS);
        let too_long = "This takes too many steps to read. Send less at once, or longer names.";
        self.trials.set(left.ok_or_else(|| refused(Refusal::malformed(too_long)))?);
        let mut actions = vec![action];
        let flag = self.line.is_flagged || self.line.cursor.is_some();
        let decided =
            trial::attempt(place.state, &actions, self.context.catalogue, flag).map_err(refused)?;
        let sentences = decided.events.iter().map(|event| event.text.as_str());
        let told = &std::iter::once(place.told).chain(sentences).collect::<Vec<_>>().join(" ");
        let state = &*decided.after;
        actions.extend(self.go_on(Place { state, told, actions: place.actions + 1, ..next })?);
        Ok(actions)
    }

    /// Words may be left over if they say what the play did by itself, such as its only target.
    /// One that the line has used already is not let through, as it may mean one card more.
    fn finish(self, place: Place) -> Reading {
        let told = Name::new(place.told, "");
        let used: Vec<_> = (0..place.at).filter_map(|at| self.line.word(at)).collect();
        let is_new =
            |word: &str| used.iter().all(|it| !it.starts_with(word) && !word.starts_with(it));
        let (mut is_name, mut is_echo) = (false, true);
        for at in place.at..self.line.tokens.len() {
            match self.line.kind(at) {
                Some(Kind::Word(word)) if told.has_word(word) && self.line.cursor != Some(at) => {
                    is_echo = is_name || word.len() > 1 && is_new(word);
                    is_name = true;
                }
                Some(Kind::Comma | Kind::Semicolon | Kind::Dash) => is_name = false,
                _ => is_echo = false,
            }
            if !is_echo {
                let asks = "The play is complete without it.".to_owned();
                return Err(self.words(place).missing(at, asks, Vec::new()));
            }
        }
        Ok(Vec::new())
    }
}

/// Whether the choice plays a card, and so goes by that card's name.
pub fn leads_with_card(choice: &Choice) -> bool {
    let needs_effects = |input: &matchbook_core::Input| {
        !input.optional && matches!(input.takes, InputKind::Effects {})
    };
    lead_input(choice).is_some_and(|(_, input)| {
        matches!(input.takes, InputKind::Card { .. } | InputKind::Cards { .. })
    }) && !choice.inputs.iter().any(needs_effects)
}

fn begins_with_chance(choice: &Choice) -> bool {
    use InputKind::{Coin, Coins, Dice, Die};
    lead_input(choice).is_some_and(|(_, input)| {
        !input.optional && matches!(input.takes, Coin {} | Coins { .. } | Die { .. } | Dice { .. })
    })
}
