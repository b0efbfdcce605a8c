//! Registers deck lists. They are kept outside the events, so that they can be erased.

use std::collections::BTreeMap;

use matchbook_domain::tournament::{Deck, EntrantId, Event, Settings, Stage};
use matchbook_domain::{AnyCatalogue, Digest, Refusal, Seat};
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;
use uuid::Uuid;

use super::transaction::TournamentTransaction;
use super::{Current, TournamentEvent};
use crate::names;
use crate::problem::{INVALID_REQUEST, ListProblem, Problem, Result};
use crate::service::named_decks::{MAX_LIST, name_in};
use crate::service::{Service, blocking};
use crate::store::tournaments::Listing;
use crate::store::{entrants, named_decks, players};

/// A deck list for each side, by the side's name.
#[derive(ToSchema)]
pub(super) struct DecksBySide(#[expect(dead_code)] BTreeMap<String, String>);

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DeckRegistration {
    pub(super) entrant: EntrantId,
    pub(super) deck: Option<String>,
    #[serde(default)]
    #[schema(value_type = DecksBySide)]
    pub(super) decks: BTreeMap<String, String>,
    pub(super) deck_name: Option<String>,
    #[serde(default)]
    pub(super) allow_illegal_deck: bool,
}

/// A deck list as its note holds it. Without the salt, anyone could check a guessed list against
/// the public hash.
#[derive(Serialize, Deserialize)]
pub struct SaltedList {
    pub salt: String,
    pub text: String,
}

/// One entrant's list, or in a game with sides one of their lists.
pub(super) struct List {
    pub entrant: EntrantId,
    pub seat: Option<Seat>,
    pub text: String,
}

/// All that the deck check finds in the lists, on the tournament's date.
pub(super) fn problems_of(
    lists: &[List],
    listing: &Listing,
    settings: &Settings,
    catalogue: &dyn AnyCatalogue,
) -> Vec<ListProblem> {
    let Listing { ruleset, date, .. } = *listing;
    let mut found = Vec::new();
    for List { entrant, seat, text } in lists {
        let side = seat.and_then(|seat| ruleset.sides().get(seat.index()).copied());
        // A list that cannot be read at all is refused for that reason.
        let report = ruleset.check_deck(text.as_bytes(), &settings.options, catalogue);
        let legality = ruleset.check_legality(text.as_bytes(), &settings.options, catalogue, date);
        let problems = (report.into_iter().flat_map(|report| report.problems))
            .chain(legality.unwrap_or_default().problems);
        found.extend(problems.map(|problem| ListProblem { entrant: *entrant, side, problem }));
    }
    found
}

impl Service {
    /// The problems of the lists that these events registered. They are worked out from what was
    /// stored, so that a retry gets the same answer.
    pub(super) async fn deck_problems(
        &self,
        id: Uuid,
        events: &[TournamentEvent],
    ) -> Result<Vec<ListProblem>> {
        let registered = |event: &TournamentEvent| match event.envelope.data {
            Event::DeckRegistered { entrant, deck } => Some((entrant, deck)),
            _ => None,
        };
        let decks: Vec<_> = events.iter().filter_map(registered).collect();
        if decks.is_empty() {
            return Ok(Vec::new());
        }
        let notes: Vec<_> = decks.iter().map(|(_, deck)| deck.note).collect();
        let notes = self.deck_lists(&notes).await?;
        let list = |(entrant, deck): (EntrantId, Deck)| {
            let SaltedList { text, .. } = serde_json::from_str(notes.get(&deck.note)?).ok()?;
            Some(List { entrant, seat: deck.seat, text })
        };
        let lists: Vec<_> = decks.into_iter().filter_map(list).collect();
        let Current { listing, state } = self.tournament(id).await?;
        let catalogue = self.catalogue(listing.ruleset, Some(state.settings.catalogue)).await?;
        blocking(move || Ok(problems_of(&lists, &listing, &state.settings, &*catalogue))).await
    }
}

impl TournamentTransaction<'_> {
    pub async fn register_deck(&mut self, sent: DeckRegistration) -> Result<()> {
        self.draft.known(sent.entrant)?;
        if sent.deck.is_none() && sent.decks.is_empty() && sent.deck_name.is_none() {
            return Err(
                INVALID_REQUEST.because("`register_deck` takes `deck`, `decks` or `deck_name`.")
            );
        }
        // During a merge, the list could be filed under the duplicate and escape a later erasure.
        players::lock(&mut self.db).await?;
        self.keep_decks(sent).await
    }

    pub async fn keep_decks(&mut self, sent: DeckRegistration) -> Result<()> {
        let DeckRegistration { entrant, deck, decks, deck_name, allow_illegal_deck } = sent;
        let (id, sides) = (self.listing.id, self.listing.ruleset.sides());
        let misfit = || match sides {
            [] => INVALID_REQUEST.because("This game has no sides, and takes one `deck`."),
            _ => INVALID_REQUEST
                .because(format!("This game takes `decks`, by side: {}.", sides.join(", "))),
        };
        if deck.is_some() && !sides.is_empty() {
            return Err(misfit());
        }
        let mut lists = Vec::from_iter(deck.map(|text| List { entrant, seat: None, text }));
        for (side, text) in decks {
            let seat = (0..).map(Seat).zip(sides).find(|(_, name)| **name == side);
            lists.push(List { entrant, seat: Some(seat.ok_or_else(misfit)?.0), text });
        }
        for List { text, .. } in &mut lists {
            let game = self.listing.ruleset.game();
            if let Some(name) = name_in(text.as_bytes())
                && let Some(list) = named_decks::list_of(&mut *self.db, game, &name).await?
            {
                *text = list;
            }
        }
        self.check_lists(&lists, allow_illegal_deck)?;
        for List { seat, text, .. } in lists {
            let salt = const_hex::encode(rand::random::<[u8; 16]>());
            let (note, text) = (Uuid::now_v7(), json!(SaltedList { salt, text }).to_string());
            let commitment = Digest::of(text.as_bytes());
            self.draft.register_deck(entrant, Deck { seat, note, commitment })?;
            if !entrants::add_deck_list(&mut self.db, id, entrant, note, &text).await? {
                return Err(INVALID_REQUEST.because("An erased player cannot have a deck list."));
            }
        }
        if let Some(name) = deck_name {
            entrants::name_deck(&mut self.db, id, entrant, &names::clean("deck_name", &name)?)
                .await?;
        }
        Ok(())
    }

    /// Checks each list by registering it in a trial match, so the rules are those of the real
    /// matches.
    fn check_lists(&self, lists: &[List], flag: bool) -> Result<()> {
        if lists.iter().any(|list| list.text.len() > MAX_LIST) {
            return Err(
                INVALID_REQUEST.because(format!("A deck list is at most {MAX_LIST} bytes."))
            );
        }
        let settings = &self.draft.settings;
        let refused = |refusal: Refusal| {
            let found = problems_of(lists, &self.listing, settings, &*self.catalogue);
            Problem { expected: None, deck_problems: Some(found.into()), ..refusal.into() }
        };
        for List { seat, text, .. } in lists {
            let mut trial = self.opening(Uuid::nil(), settings.table_size, Stage::Swiss, None)?;
            let seat = seat.unwrap_or(Seat(0));
            let action = json!({"type": "register_deck", "seat": seat, "deck": text});
            self.sending(flag, |sender| trial.then(&[action.into()], sender)).map_err(refused)?;
            if !flag {
                let Listing { ruleset, date, .. } = self.listing;
                let legality = ruleset.check_legality(
                    text.as_bytes(),
                    &settings.options,
                    &*self.catalogue,
                    date,
                )?;
                legality.enforce().map_err(refused)?;
            }
        }
        Ok(())
    }
}
