//! Which cards may be played on a day (Tournament Handbook 4.1.3). In doubt, a card is legal.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use chrono::NaiveDate;
use matchbook_core::{Card, Catalogue, DeckEntry, DeckProblem, Legality, name_key};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use utoipa::ToSchema;

use crate::{Edition, Facts, Kind, Options, deck_list, names, rules};

/// Every match of a tournament keeps a copy of its options.
const MAX_NAMES: usize = 200;
const MAX_NAME_LENGTH: usize = 120;

static CALENDAR: LazyLock<Calendar> = LazyLock::new(|| {
    serde_json::from_str(include_str!("rotations.json")).expect("the rotations are valid")
});

/// The dates are those of events in person. Pokémon TCG Live rotates two weeks earlier.
#[derive(Deserialize)]
struct Calendar {
    /// Nearly all cards of later sets have a mark, so there a missing one is a gap in the data.
    first_marked_set: NaiveDate,
    rotations: Vec<Rotation>,
}

#[derive(Deserialize)]
struct Rotation {
    from: NaiveDate,
    lowest_mark: char,
}

/// An organiser's changes to which cards are legal. A tournament that has this option, even an
/// empty one, refuses a list with a card that is not legal on its date.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[schema(as = PokemonLegality)]
pub struct Overrides {
    /// The earliest legal regulation mark, if not that of the day.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lowest_mark: Option<char>,
    /// The names or ids of cards that are not legal, whatever their mark.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub banned: Vec<String>,
    /// The names or ids of cards that are legal, whatever their mark.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub allowed: Vec<String>,
}

impl Overrides {
    pub(crate) fn check(&self) -> Result<(), String> {
        let names = || self.banned.iter().chain(&self.allowed);
        if self.lowest_mark.is_some_and(|mark| !mark.is_ascii_uppercase()) {
            Err("`legality.lowest_mark` is a capital letter".into())
        } else if names().count() > MAX_NAMES {
            Err(format!("`legality` names at most {MAX_NAMES} cards"))
        } else if names()
            .any(|it| it.chars().count() > MAX_NAME_LENGTH || it.contains(char::is_control))
        {
            Err(format!("a card in `legality` is one line of at most {MAX_NAME_LENGTH} characters"))
        } else {
            Ok(())
        }
    }
}

pub(crate) fn check(
    edition: Edition,
    options: &Options,
    list: &[u8],
    catalogue: &Catalogue<Facts>,
    on: NaiveDate,
) -> Legality {
    // The deck check itself reports a list that cannot be read.
    let Ok((deck, _)) = deck_list::read_deck(list, catalogue) else { return Legality::default() };
    let unknown_printings = deck_list::unknown_printings(list, catalogue);
    let overrides = options.legality.clone().unwrap_or_default();
    let rotation = CALENDAR.rotations.iter().rfind(|it| it.from <= on);
    let usual = rotation.map(|it| it.lowest_mark).filter(|_| edition == Edition::Standard);
    let season = overrides.lowest_mark.or(usual).map(|lowest_mark| Season { on, lowest_mark });
    let (banned, allowed) = (Names::new(&overrides.banned), Names::new(&overrides.allowed));
    let problem = |DeckEntry { card, line, .. }: &DeckEntry<Facts>| {
        let cause = if banned.include(card) {
            "the organiser has banned it".to_owned()
        } else if allowed.include(card) || line.is_some_and(|it| unknown_printings.contains(&it)) {
            return None;
        } else {
            season?.excludes(card, catalogue)?
        };
        let print = card.facts().and_then(|facts| facts.print.as_deref());
        let name = print.map_or(card.name().into(), |print| format!("{} {print}", card.name()));
        let message = format!("{name} is not legal on {on}: {cause}.");
        Some(DeckProblem::new(rules::DECK_NOT_LEGAL, message, *line))
    };
    let problems = deck.entries.iter().filter_map(problem).collect();
    Legality { problems, is_enforced: options.legality.is_some() }
}

/// Cards by name or by id.
struct Names<'a> {
    written: &'a [String],
    /// Each written name under its folded forms, so that a card is compared with few of them.
    by_key: Vec<([SmolStr; 2], &'a str)>,
}

impl<'a> Names<'a> {
    fn new(written: &'a [String]) -> Self {
        let keyed = |name: &'a String| ([name_key(name), name_key(&names::plain(name))], &**name);
        Self { written, by_key: written.iter().map(keyed).collect() }
    }

    /// Ids are not folded, which would make `sv1-11` and `sv11-1` one.
    fn include(&self, card: &Card<Facts>) -> bool {
        let mut alike = self.by_key.iter().filter(|(keys, _)| keys.contains(card.key()));
        alike.any(|(_, name)| !names::tells_apart(name, card.name()))
            || self.written.iter().any(|id| id == card.id().as_str())
    }
}

#[derive(Clone, Copy)]
struct Season {
    on: NaiveDate,
    lowest_mark: char,
}

impl Season {
    /// Why the card is not legal, if it is known not to be.
    fn excludes(self, card: &Card<Facts>, catalogue: &Catalogue<Facts>) -> Option<String> {
        let facts = card.facts().filter(|facts| facts.kind != Some(Kind::BasicEnergy))?;
        let printings = catalogue.meant_by(card.name());
        let printings: Vec<&Facts> = printings.iter().map(Card::facts).collect::<Option<_>>()?;
        let is_out = |other: &&Facts| self.fault(other).is_some();
        if card.id().as_str() == card.name() && !printings.is_empty() {
            let cause = "the catalogue has no legal printing of it";
            return printings.iter().all(is_out).then(|| cause.into());
        }
        let fault = self.fault(facts)?;
        let mut reprints = printings.into_iter().filter(|other| may_be_reprint(facts, other));
        reprints
            .all(|it| is_out(&it))
            .then(|| format!("{fault}, and the catalogue has no legal reprint"))
    }

    /// What rules out this one printing.
    fn fault(self, facts: &Facts) -> Option<String> {
        let Self { on, lowest_mark } = self;
        match (facts.regulation_mark, facts.released) {
            (Some(mark), _) if mark.to_ascii_uppercase() < lowest_mark => Some(format!(
                "its regulation mark is {mark}, the lowest legal one is {lowest_mark}"
            )),
            (Some(_), Some(day)) if day > on => Some(format!("its set comes out on {day}")),
            (None, Some(day)) if day < CALENDAR.first_marked_set => {
                Some("it is older than regulation marks".into())
            }
            _ => None,
        }
    }
}

/// Whether two printings of a name may do the same thing. Their words are not compared, because
/// errata and new phrasing change those.
fn may_be_reprint(one: &Facts, other: &Facts) -> bool {
    fn agree<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
        one.zip(other).is_none_or(|(one, other)| one == other)
    }
    let attacks = |facts: &Facts| -> Option<BTreeSet<_>> {
        Some(facts.attacks.as_ref()?.iter().map(|it| name_key(&it.name)).collect())
    };
    one.kind != Some(Kind::Pokemon)
        || agree(one.hp, other.hp) && agree(attacks(one), attacks(other))
}
