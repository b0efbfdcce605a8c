//! Reads the values of a choice's inputs.

use std::ops::Range;

use matchbook_core::{CardId, Choice, Input, InputKind, Match, Pick, Seat, name_key};
use serde_json::{Value, json};

use crate::cards::{self, Options};
use crate::fault::{Miss, Reason};
use crate::line::{Kind, Line};
use crate::names::{self, Found, Name};
use crate::{Context, trial};

/// No card's name has more words.
const LONGEST_NAME: usize = 8;

/// Some values, and the token after their words.
type Read = Result<Option<(Vec<Value>, usize)>, Miss>;

/// A line, as it reads at one table.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub line: &'a Line<'a>,
    pub state: &'a dyn Match,
    pub context: Context<'a>,
    /// Whether the words may name what the prompt does not offer.
    pub is_lax: bool,
}

/// The input that a choice's words may begin with. A count before a list of cards is passed over,
/// since the list gives it.
pub fn lead_input(choice: &Choice) -> Option<(usize, &Input)> {
    let mut open = choice.inputs.iter().enumerate();
    open.find(|(index, input)| trial::only_value(input).is_none() && !is_count(choice, *index))
}

fn is_count(choice: &Choice, index: usize) -> bool {
    let takes = |index: usize| choice.inputs.get(index).map(|input| &input.takes);
    matches!(
        (takes(index), takes(index + 1)),
        (Some(InputKind::Number { .. }), Some(InputKind::Cards { .. }))
    )
}

/// Whether it is a detail that few plays need, and so must not take a word meant for what follows.
fn is_aside(input: &Input) -> bool {
    use InputKind::{Effects, Number, OneOf};
    input.optional && matches!(input.takes, OneOf { .. } | Number { .. } | Effects {})
}

fn bounds(takes: &InputKind) -> Option<(usize, usize)> {
    match *takes {
        InputKind::Cards { min, max, .. }
        | InputKind::Coins { min, max }
        | InputKind::Dice { min, max, .. }
        | InputKind::ManyOf { min, max, .. } => Some((min.into(), max.into())),
        _ => None,
    }
}

impl Words<'_> {
    /// The action that the words from `at` on make of a choice, and the token after them. `lead` is
    /// the first value of the lead input, if that has been read already.
    pub fn fill(
        self,
        choice: &Choice,
        mut at: usize,
        mut lead: Option<Value>,
    ) -> Result<(Value, usize), Miss> {
        let (mut action, mut count) = (choice.action.clone(), None);
        let lead_at = lead_input(choice).map_or(0, |(index, _)| index);
        for (index, input) in choice.inputs.iter().enumerate() {
            let read = lead.take_if(|_| index == lead_at).into_iter().collect();
            let values;
            (values, at) = match lead {
                Some(_) => (Vec::new(), at),
                None => self.values(choice.seat, input, at, read)?,
            };
            let value = match bounds(&input.takes) {
                _ if input.optional && values.is_empty() && count.is_none() => continue,
                Some((least, _)) if values.len() >= least.max(count.is_some().into()) => {
                    action.extend(count.take().map(|field| (field, json!(values.len()))));
                    Some(values.into())
                }
                Some(_) => None,
                None => values.into_iter().next().or_else(|| trial::only_value(input)),
            };
            match value {
                Some(value) => _ = action.insert(input.field.to_string(), value),
                None if is_count(choice, index) => count = Some(input.field.to_string()),
                None => return Err(self.wanting(choice, input, at)),
            }
        }
        Ok((action.into(), at))
    }

    /// What the prompt offers for an input that takes names.
    pub fn offered(self, seat: Option<Seat>, takes: &InputKind) -> Options {
        match takes {
            InputKind::Card { suggestions } | InputKind::Cards { suggestions, .. } => {
                self.suggested(seat, suggestions).unwrap_or_else(|| cards::met(self.state))
            }
            InputKind::OneOf { options } | InputKind::ManyOf { options, .. } => self.picks(options),
            _ => Vec::new(),
        }
    }

    /// With no suggestions, the seat's deck list is meant.
    pub fn suggested(self, seat: Option<Seat>, suggestions: &[CardId]) -> Option<Options> {
        match suggestions {
            [] => cards::listed(self.state, seat),
            _ => Some(cards::named(self.state, suggestions)),
        }
    }

    /// Whether the words are the whole name of a card, and so not short for what was found.
    pub fn spell_another_card(self, seat: Option<Seat>, at: usize, found: &Found) -> bool {
        let listed = cards::listed(self.state, seat);
        let is_card = |key: &str| match &listed {
            Some(listed) => listed.iter().any(|(name, _)| name_key(&name.short) == key),
            None => self.state.meeting(key, self.context.catalogue).is_some(),
        };
        let mut key = String::new();
        let mut words = (at..at + LONGEST_NAME).map_while(|at| Some((at, self.line.word(at)?)));
        words.any(|(last, word)| {
            key += word;
            last + 1 >= found.end + usize::from(found.is_whole)
                && self.line.cursor != Some(last)
                && is_card(&key)
        })
    }

    /// The card that the words name, looking further afield each time that none fits.
    pub fn any_card(self, seat: Option<Seat>, at: usize) -> Read {
        let places: [&dyn Fn() -> Options; 3] = [
            &|| cards::listed(self.state, seat).unwrap_or_default(),
            &|| cards::met(self.state),
            &|| cards::in_catalogue(self.line, at, self.context.catalogue),
        ];
        for (index, place) in places.iter().enumerate() {
            let is_last = index + 1 == places.len();
            if let Some(read) = self.one_of(&place(), at, (!is_last).then_some(seat))? {
                return Ok(Some(read));
            }
        }
        Ok(self.quoted(at))
    }

    /// An ambiguity, if the words fit several things or are still being typed.
    pub fn check_settled(self, tokens: Range<usize>, candidates: Vec<String>) -> Result<(), Miss> {
        if candidates.len() < 2 && !self.line.cursor.is_some_and(|at| tokens.contains(&at)) {
            return Ok(());
        }
        let asks = self.state.prompt().text.into_owned();
        Err(Miss::Words { reason: Reason::Ambiguous, tokens, asks, candidates })
    }

    pub fn missing(self, at: usize, asks: String, candidates: Vec<String>) -> Miss {
        let is_over = matches!(self.line.kind(at), None | Some(Kind::Semicolon));
        let reason = if is_over { Reason::Incomplete } else { Reason::Unknown };
        Miss::Words { reason, tokens: at..at + usize::from(!is_over), asks, candidates }
    }

    fn wanting(self, choice: &Choice, input: &Input, at: usize) -> Miss {
        let offered = self.offered(choice.seat, &input.takes);
        let names = offered.iter().map(|(name, _)| name).filter(|name| !name.is_shy());
        let asks = format!("“{}” needs: {}.", choice.label, input.label);
        self.missing(self.line.past(at, &[Kind::Comma]), asks, names.map(Name::long).collect())
    }

    fn values(
        self,
        seat: Option<Seat>,
        input: &Input,
        mut at: usize,
        mut values: Vec<Value>,
    ) -> Result<(Vec<Value>, usize), Miss> {
        let most = bounds(&input.takes).map_or(1, |(_, most)| most);
        let first = self.line.past(at, &[Kind::Comma]);
        if is_aside(input) && !self.spells_out(input, first) {
            return Ok((values, at));
        }
        while values.len() < most {
            at = self.line.past(at, &[Kind::Comma]);
            match self.line.kind(at) {
                Some(Kind::Dash) => return Ok((values, at + 1)),
                Some(Kind::Field(field)) if input.field.starts_with(field.as_str()) => at += 1,
                _ => match self.value(seat, &input.takes, at)? {
                    Some((more, end)) if values.len() + more.len() <= most => {
                        values.extend(more);
                        at = end;
                    }
                    _ => break,
                },
            }
        }
        Ok((values, at))
    }

    fn spells_out(self, input: &Input, at: usize) -> bool {
        let offered = self.offered(None, &input.takes);
        let names: Vec<_> = offered.iter().map(|(name, _)| name).collect();
        match self.line.kind(at) {
            Some(Kind::Field(_) | Kind::Json(_)) => true,
            Some(Kind::Word(word)) if names.is_empty() => !word.is_empty(),
            _ => names::find(self.line, at, &names).is_some_and(|found| found.is_whole),
        }
    }

    fn value(self, seat: Option<Seat>, takes: &InputKind, at: usize) -> Read {
        let (word, typed) = (self.line.word(at), self.line.typed(at..at + 1));
        let (values, hints): (Option<Vec<Value>>, Vec<String>) = match takes {
            InputKind::Card { .. } | InputKind::Cards { .. } => {
                return match self.one_of(&self.offered(seat, takes), at, Some(seat))? {
                    None if self.is_lax => self.any_card(seat, at),
                    read => Ok(read),
                };
            }
            InputKind::OneOf { options } | InputKind::ManyOf { options, .. } => {
                return self.one_of(&self.picks(options), at, None);
            }
            InputKind::Name {} => {
                let end = (at..).find(|&at| self.line.word(at).is_none()).unwrap_or(at);
                let words = (end > at).then(|| (vec![json!(self.line.typed(at..end))], end));
                return Ok(self.quoted(at).or(words));
            }
            InputKind::Effects {} => match self.line.kind(at) {
                Some(Kind::Json(effects)) => (Some(vec![effects.clone()]), Vec::new()),
                _ => return Ok(None),
            },
            &InputKind::Number { min, max } => {
                let number = word.and_then(|_| typed.parse::<i32>().ok());
                let number = number.filter(|it| self.is_lax || (min..=max).contains(it));
                (number.map(|it| vec![json!(it)]), (min..=max).take(12).map(text).collect())
            }
            InputKind::Coin {} | InputKind::Coins { .. } => {
                (word.and_then(coins), vec![text("heads"), text("tails")])
            }
            InputKind::Die { faces } | InputKind::Dice { faces, .. } => {
                let face = |digit: char| u8::try_from(digit.to_digit(10)?).ok().map(Value::from);
                let dice = word.and_then(|word| word.chars().map(face).collect());
                (dice, faces.iter().map(text).collect())
            }
        };
        if word == Some("") {
            self.check_settled(at..at + 1, hints)?;
        }
        Ok(values.map(|values| (values, at + 1)))
    }

    /// `cards_of` is given if the options are cards, with the seat that they belong to.
    fn one_of(self, options: &Options, at: usize, cards_of: Option<Option<Seat>>) -> Read {
        let names: Vec<_> = options.iter().map(|(name, _)| name).collect();
        let found = names::find(self.line, at, &names)
            .filter(|found| cards_of.is_none_or(|seat| !self.spell_another_card(seat, at, found)));
        let Some(Found { names: meant, end, .. }) = found else { return Ok(None) };
        self.check_settled(at..end, meant.iter().map(|&index| names[index].long()).collect())?;
        Ok(Some((vec![options[meant[0]].1.clone()], end)))
    }

    fn picks(self, picks: &[Pick]) -> Options {
        let name = |pick: &Pick| Name::of_label(&pick.label, self.context.players);
        picks.iter().map(|pick| (name(pick), pick.value.clone())).collect()
    }

    fn quoted(self, at: usize) -> Option<(Vec<Value>, usize)> {
        match self.line.kind(at)? {
            Kind::Quoted(name) => Some((vec![json!(name)], at + 1)),
            _ => None,
        }
    }
}

fn text(value: impl ToString) -> String {
    value.to_string()
}

/// One coin by any start of its side, or several by their letters, as in `hht`.
fn coins(word: &str) -> Option<Vec<Value>> {
    let side = |typed: &str| ["heads", "tails"].into_iter().find(|side| side.starts_with(typed));
    match side(word) {
        Some(side) => Some(vec![json!(side)]),
        None => word.chars().map(|letter| side(&letter.to_string()).map(Value::from)).collect(),
    }
}
