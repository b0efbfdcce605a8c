//! Registers entrants and their deck lists. Names and lists are kept outside the events, so that
//! they can be erased.

use std::collections::BTreeMap;

use chrono::Datelike;
use matchbook_domain::tournament::{Deck, Division, EntrantId, Entry, Stage};
use matchbook_domain::{Digest, Seat};
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;
use uuid::Uuid;

use super::transaction::TournamentTransaction;
use crate::names;
use crate::problem::{ALREADY_ENTERED, INVALID_REQUEST, Problem, Result, UNKNOWN_REFERENCE};
use crate::store::{bindings, entrants, players};

const MAX_LIST: usize = 32 << 10;

/// A deck list for each side, by the side's name.
#[derive(ToSchema)]
struct DecksBySide(#[expect(dead_code)] BTreeMap<String, String>);

/// Either a `name` or the id of a `player`.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Registration {
    name: Option<String>,
    player: Option<Uuid>,
    /// With a `name`: their id in the game's organised play, by which they are known again.
    external_id: Option<String>,
    /// With a `name`. It gives the division, and masks a child's surname in public.
    birth_year: Option<i16>,
    /// By birth year when left out, and `masters` when there is none.
    division: Option<Division>,
    /// Ranks them below punctual players on the same points.
    late: bool,
    /// How many of the first rounds they win without playing.
    earned_byes: u8,
    /// The deck list, as people type or export it.
    deck: Option<String>,
    /// In a game with sides, the list for each side by its name.
    #[schema(value_type = DecksBySide)]
    decks: BTreeMap<String, String>,
    /// What the deck is called, for win rates by deck.
    deck_name: Option<String>,
    /// Takes a list that breaks a deck rule. Each of its matches then flags that.
    allow_illegal_deck: bool,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DeckRegistration {
    entrant: EntrantId,
    deck: Option<String>,
    #[serde(default)]
    #[schema(value_type = DecksBySide)]
    decks: BTreeMap<String, String>,
    deck_name: Option<String>,
    #[serde(default)]
    allow_illegal_deck: bool,
}

/// A deck list as its note holds it. Without the salt, anyone could check a guessed list against
/// the public hash.
#[derive(Serialize, Deserialize)]
pub struct SaltedList {
    pub salt: String,
    pub text: String,
}

fn check_masked(division: Division, birth_year: Option<i16>) -> Result<()> {
    if division < Division::Masters && birth_year.is_none() {
        let rule = "A junior or senior needs a `birth_year`, which masks their name in public.";
        return Err(INVALID_REQUEST.because(rule));
    }
    Ok(())
}

impl TournamentTransaction<'_> {
    pub async fn register(&mut self, sent: Registration) -> Result<()> {
        let (id, date) = (self.listing.id, self.listing.date);
        let player = self.person(&sent).await?;
        if let Some(entrant) = entrants::number_of(&mut *self.db, id, player).await? {
            return Err(ALREADY_ENTERED.because(format!("This player is entrant {}.", entrant.0)));
        }
        let born = entrants::birth_year(&mut *self.db, player).await?;
        let by_age = born.map(|year| Division::of(year.into(), date));
        let division = sent.division.or(by_age).unwrap_or(Division::Masters);
        check_masked(division, born)?;
        let Registration { late, earned_byes, deck, decks, deck_name, allow_illegal_deck, .. } =
            sent;
        let binding = bindings::bind_entrant(&mut self.db, player).await?;
        let entry = Entry { division, late, earned_byes, lot: rand::random() };
        let entrant = self.draft.enter_bound(entry, Some(binding))?;
        entrants::add(&mut self.db, id, entrant, player).await?;
        self.keep_decks(DeckRegistration { entrant, deck, decks, deck_name, allow_illegal_deck })
            .await
    }

    pub async fn check_new_division(&mut self, id: EntrantId, division: Division) -> Result<()> {
        let (tournament, game) = (self.listing.id, self.listing.ruleset.game());
        let people = entrants::people(&mut *self.db, tournament, game, Some(&[id])).await?;
        let Some(person) = people.get(&id).filter(|it| !it.player.erased) else { return Ok(()) };
        check_masked(division, entrants::birth_year(&mut *self.db, person.player.id).await?)
    }

    async fn person(&mut self, sent: &Registration) -> Result<Uuid> {
        let years = 1900..=self.at.year();
        if sent.birth_year.is_some_and(|year| !years.contains(&year.into())) {
            return Err(INVALID_REQUEST.because("`birth_year` is between 1900 and this year."));
        }
        let name = sent.name.as_deref().map(|name| names::clean("name", name)).transpose()?;
        match (name, sent.player, &sent.external_id, sent.birth_year) {
            (Some(name), None, None, born) => Ok(players::create(&mut *self.db, &name, born).await?.id),
            (Some(name), None, Some(id), born) => {
                let (kind, id) = (self.listing.ruleset.game(), names::clean("external_id", id)?);
                Ok(players::by_alias(&mut self.db, kind, &id, &name, born).await?)
            }
            (None, Some(id), None, None) => match players::find(&mut *self.db, id).await? {
                Some(player) => Ok(player.id),
                None => Err(UNKNOWN_REFERENCE.because(format!("There is no player {id}."))),
            },
            _ => Err(INVALID_REQUEST.because(
                "`register` takes either `player`, or `name` with any `external_id` and `birth_year`.",
            )),
        }
    }

    pub async fn register_deck(&mut self, sent: DeckRegistration) -> Result<()> {
        self.draft.known(sent.entrant)?;
        if sent.deck.is_none() && sent.decks.is_empty() && sent.deck_name.is_none() {
            return Err(
                INVALID_REQUEST.because("`register_deck` takes `deck`, `decks` or `deck_name`.")
            );
        }
        self.keep_decks(sent).await
    }

    async fn keep_decks(&mut self, sent: DeckRegistration) -> Result<()> {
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
        let mut lists: Vec<_> = deck.map(|text| (None, text)).into_iter().collect();
        for (side, text) in decks {
            let seat = (0..).map(Seat).zip(sides).find(|(_, name)| **name == side);
            lists.push((Some(seat.ok_or_else(misfit)?.0), text));
        }
        for (seat, text) in lists {
            self.check_list(seat.unwrap_or(Seat(0)), &text, allow_illegal_deck)?;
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

    /// Checks a list by registering it in a trial match, so the rules are those of the real
    /// matches.
    fn check_list(&self, seat: Seat, text: &str, flag: bool) -> Result<()> {
        if text.len() > MAX_LIST {
            return Err(
                INVALID_REQUEST.because(format!("A deck list is at most {MAX_LIST} bytes."))
            );
        }
        let mut trial =
            self.opening(Uuid::nil(), self.draft.settings.table_size, Stage::Swiss, None)?;
        let action = json!({"type": "register_deck", "seat": seat, "deck": text});
        let judged = self.sending(flag, |sender| trial.then(&[action.into()], sender));
        judged.map_err(|refusal| Problem { expected: None, ..refusal.into() })
    }
}
