//! Registers entrants. Their names are kept outside the events, so that they can be erased.

use std::collections::BTreeMap;

use chrono::Datelike;
use matchbook_domain::Role;
use matchbook_domain::people::last_adult_birth_year;
use matchbook_domain::tournament::{Division, EntrantId, Entry};
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::decks::{DeckRegistration, DecksBySide};
use super::transaction::TournamentTransaction;
use crate::access::Caller;
use crate::names;
use crate::problem::{ALREADY_ENTERED, INVALID_REQUEST, Result, UNKNOWN_REFERENCE};
use crate::service::now;
use crate::service::people::{self, Newcomer};
use crate::store::entrants::{self, EnteredAs};
use crate::store::players::{self, Player};
use crate::store::{aliases, bindings, hosts};

/// Either a `name` or the id of a `player`.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Registration {
    name: Option<String>,
    player: Option<Uuid>,
    /// With a `name`: their id in the game's organised play, by which they are known again.
    /// The id of someone of another name is refused.
    external_id: Option<String>,
    /// With a `name`. It gives the division, and masks a child's surname in public.
    birth_year: Option<i16>,
    /// By birth year when left out, and `masters` when there is none.
    division: Option<Division>,
    /// Ranks them below punctual players on the same points.
    late: bool,
    /// How many of the first rounds they win without playing.
    earned_byes: u8,
    /// The deck list as people type or export it, or the name of one of the game's named lists.
    deck: Option<String>,
    /// In a game with sides, the list for each side by its name.
    #[schema(value_type = DecksBySide)]
    decks: BTreeMap<String, String>,
    /// What the deck is called, for win rates by deck.
    deck_name: Option<String>,
    /// Takes a list that breaks a deck rule. Each of its matches then flags that.
    allow_illegal_deck: bool,
}

/// What an organiser says about a person.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Details {
    pub name: Option<String>,
    pub birth_year: Option<i16>,
    pub external_id: Option<String>,
}

impl Details {
    pub fn checked(self) -> Result<Self> {
        if self.birth_year.is_some_and(|year| !(1900..=now().year()).contains(&year.into())) {
            return Err(INVALID_REQUEST.because("A birth year is between 1900 and this year."));
        }
        let clean = |subject, text: Option<String>| {
            text.map(|it| names::clean_as(subject, &it)).transpose()
        };
        Ok(Self {
            name: clean("A name", self.name)?,
            birth_year: self.birth_year,
            external_id: clean("A player ID", self.external_id)?,
        })
    }
}

impl TournamentTransaction<'_> {
    pub async fn register(&mut self, sent: Registration) -> Result<()> {
        let Registration { name, birth_year, external_id, late, earned_byes, .. } = sent;
        let details = Details { name, birth_year, external_id }.checked()?;
        let entrant = self.enter(sent.player, details, sent.division, (late, earned_byes)).await?;
        let Registration { deck, decks, deck_name, allow_illegal_deck, .. } = sent;
        self.keep_decks(DeckRegistration { entrant, deck, decks, deck_name, allow_illegal_deck })
            .await
    }

    /// Enters the `player`, or else the person whom the `details` give.
    pub async fn enter(
        &mut self,
        player: Option<Uuid>,
        details: Details,
        division: Option<Division>,
        (late, earned_byes): (bool, u8),
    ) -> Result<EntrantId> {
        let birth_year = details.birth_year;
        let (player, entered_as) = self.person(player, details).await?;
        self.check_not_entered(player.id).await?;
        let division = self.division_for(&player, division, birth_year)?;
        let binding = bindings::bind_entrant(&mut self.db, player.id).await?;
        let entry = Entry { division, late, earned_byes, lot: rand::random() };
        let entrant = self.draft.enter_bound(entry, Some(binding))?;
        entrants::add(&mut self.db, self.listing.id, entrant, &player, &entered_as).await?;
        Ok(entrant)
    }

    pub async fn check_not_entered(&mut self, player: Uuid) -> Result<()> {
        let id = self.listing.id;
        let Some(entrant) = entrants::number_of(&mut *self.db, id, player).await? else {
            return Ok(());
        };
        let entered = entrants::people(&mut *self.db, id, Some(&[entrant])).await?.remove(&entrant);
        let name = entered.map_or(entrant.to_string(), |mut person| {
            person.player.show_to(Caller(Some(self.grant)), self.listing.scope());
            person.player.name
        });
        Err(ALREADY_ENTERED.because(format!("{name} is entered already.")))
    }

    /// The division that was asked for, or else that of the birth year. An adult's year from
    /// elsewhere does not count, since it could put a child among the juniors unmasked.
    pub fn division_for(
        &self,
        player: &Player,
        asked: Option<Division>,
        birth_year: Option<i16>,
    ) -> Result<Division> {
        let date = self.listing.date;
        let known = player.birth_year.map(i32::from);
        let known = known.filter(|&year| year > last_adult_birth_year(date.year()));
        let born = birth_year.map(i32::from).or(known);
        let by_age = born.map(|year| Division::of(year, date));
        let division = asked.or(by_age).unwrap_or(Division::Masters);
        if division < Division::Masters && born.is_none() {
            let rule = "A junior or senior needs a birth year, which masks their name in public.";
            return Err(INVALID_REQUEST.because(rule));
        }
        Ok(division)
    }

    async fn person(&mut self, id: Option<Uuid>, details: Details) -> Result<(Player, EnteredAs)> {
        let (tournament, kind) = (self.listing.id, self.listing.ruleset.game());
        match (id, details) {
            (None, Details { name: Some(name), birth_year, external_id }) => {
                let newcomer = Newcomer { name: &name, birth_year, added_by: Some(tournament) };
                let player = match &external_id {
                    Some(id) => people::by_id(&mut self.db, kind, id, newcomer).await?,
                    None => newcomer.add(&mut self.db).await?,
                };
                Ok((player, EnteredAs { name: Some(name), external_id }))
            }
            (Some(id), details) if details == Details::default() => {
                players::lock(&mut self.db).await?;
                let player = (players::find(&mut *self.db, id).await?)
                    .ok_or_else(|| UNKNOWN_REFERENCE.because(format!("There is no player {id}.")))?;
                let own = hosts::entered_as(&mut *self.db, self.grant.host, kind, player.id);
                if let Some(entered_as) = own.await? {
                    return Ok((player, entered_as));
                }
                // Anyone can read a player's id, so knowing it gives an organiser nothing more.
                let name = player.name_known_to(self.grant.role, tournament);
                let external_id = match self.grant.role {
                    Role::Admin => aliases::of(&mut self.db, kind, player.id).await?.into_iter().next(),
                    _ => None,
                };
                Ok((player, EnteredAs { name, external_id }))
            }
            _ => Err(INVALID_REQUEST.because(
                "`register` takes either `player`, or `name` with any `external_id` and `birth_year`.",
            )),
        }
    }
}
