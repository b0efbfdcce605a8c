use std::collections::HashMap;

use actix_web::get;
use actix_web::web::{Data, Json, Path};
use matchbook_domain::Digest;
use matchbook_domain::tournament::{self, Division, EntrantId, Participation};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use crate::access::Caller;
use crate::http::page::{Limit, Page, Positions};
use crate::http::query::Query;
use crate::problem::{Problem, Result};
use crate::service::{Current, Listing, Person, SaltedList, Service};

pub fn routes(config: &mut ServiceConfig) {
    config.service(list_entrants).service(get_entrant);
}

/// Who an entrant is.
#[derive(Default, Serialize, ToSchema)]
#[schema(as = EntrantName)]
pub(super) struct Who {
    pub player: Uuid,
    /// For the public, a child's surname is cut to its initial.
    pub name: String,
    /// For staff.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub external_id: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = NamedEntrant)]
pub(super) struct Named {
    entrant: EntrantId,
    #[serde(flatten)]
    who: Who,
}

/// Some of a tournament's entrants, as one caller may know them.
pub(super) struct Names {
    people: HashMap<EntrantId, Person>,
    is_staff: bool,
}

impl Names {
    pub async fn of(
        service: &Service,
        caller: Caller,
        listing: &Listing,
        wanted: impl IntoIterator<Item = EntrantId>,
    ) -> Result<Self> {
        let wanted: Vec<_> = wanted.into_iter().collect();
        let mut people = service.entrants(listing, &wanted).await?;
        people.values_mut().for_each(|person| person.player.show_to(caller, listing.scope()));
        Ok(Self { people, is_staff: caller.within(listing.scope()).is_some() })
    }

    pub fn who(&self, id: EntrantId) -> Who {
        let who = self.people.get(&id).map(|person| Who {
            player: person.player.id,
            name: person.player.name.clone(),
            external_id: person.external_id.clone().filter(|_| self.is_staff),
        });
        who.unwrap_or_default()
    }

    pub fn named(&self, entrant: EntrantId) -> Named {
        Named { entrant, who: self.who(entrant) }
    }

    pub fn all(&self, entrants: &[EntrantId]) -> Vec<Named> {
        entrants.iter().map(|&id| self.named(id)).collect()
    }
}

#[derive(Serialize, ToSchema)]
struct Entrant {
    #[serde(flatten)]
    named: Named,
    division: Division,
    #[serde(flatten)]
    participation: Participation,
    late: bool,
    earned_byes: u8,
    has_deck_list: bool,
    /// For staff, and for anyone once the decks are released.
    #[serde(skip_serializing_if = "Option::is_none")]
    deck_name: Option<String>,
}

impl Entrant {
    fn new(entrant: &tournament::Entrant, names: &Names, is_released: bool) -> Self {
        let person = names.people.get(&entrant.id).filter(|_| names.is_staff || is_released);
        Self {
            named: names.named(entrant.id),
            division: entrant.entry.division,
            participation: match names.is_staff {
                true => entrant.participation,
                false => entrant.participation.public(),
            },
            late: entrant.entry.late,
            earned_byes: entrant.entry.earned_byes,
            has_deck_list: !entrant.decks.is_empty(),
            deck_name: person.and_then(|person| person.deck_name.clone()),
        }
    }
}

/// A tournament's entrants
#[utoipa::path(tag = "tournaments", params(Positions), responses(
    (status = 200, description = "In order of entry.", body = Page<Entrant>),
))]
#[get("/v1/tournaments/{id}/entrants")]
async fn list_entrants(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<Positions>,
) -> Result<Json<Page<Entrant>>> {
    let Current { listing, state } = service.tournament(*id).await?;
    let page = Limit::new(query.limit)?.slice(&state.entrants, query.after);
    let names = Names::of(&service, caller, &listing, page.items.iter().map(|e| e.id)).await?;
    Ok(Json(page.map(|entrant| Entrant::new(entrant, &names, state.are_decks_released))))
}

#[derive(Serialize, ToSchema)]
struct EntrantWithDecks {
    #[serde(flatten)]
    entrant: Entrant,
    /// For staff, and for anyone once the decks are released. Otherwise null.
    #[schema(required)]
    decks: Option<Vec<RegisteredList>>,
}

#[derive(Serialize, ToSchema)]
struct RegisteredList {
    side: Option<String>,
    text: String,
    salt: String,
    /// In the tournament's log: the SHA-256 of `{"salt":…,"text":…}` as compact JSON.
    commitment: Digest,
}

/// An entrant, with their deck lists
#[utoipa::path(tag = "tournaments", responses(
    (status = 200, description = "The entrant.", body = EntrantWithDecks),
))]
#[get("/v1/tournaments/{id}/entrants/{entrant}")]
async fn get_entrant(
    service: Data<Service>,
    caller: Caller,
    path: Path<(Uuid, u32)>,
) -> Result<Json<EntrantWithDecks>> {
    let Current { listing, state } = service.tournament(path.0).await?;
    let entrant = state.entrant(EntrantId(path.1)).ok_or_else(|| Problem::not_found("entrant"))?;
    let names = Names::of(&service, caller, &listing, [entrant.id]).await?;
    let mut decks = None;
    if names.is_staff || state.are_decks_released {
        let notes: Vec<_> = entrant.decks.iter().map(|deck| deck.note).collect();
        let notes = service.deck_lists(&notes).await?;
        let lists = entrant.decks.iter().filter_map(|deck| {
            let SaltedList { salt, text } = serde_json::from_str(notes.get(&deck.note)?).ok()?;
            let side = deck.seat.and_then(|seat| state.settings.sides.get(seat.index()).cloned());
            Some(RegisteredList { side, text, salt, commitment: deck.commitment })
        });
        decks = Some(lists.collect());
    }
    let entrant = Entrant::new(entrant, &names, state.are_decks_released);
    Ok(Json(EntrantWithDecks { entrant, decks }))
}
