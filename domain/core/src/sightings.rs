//! The cards that each seat played or showed in a match, for searching it and naming its decks.

use serde::de::IgnoredAny;
use uuid::Uuid;

use super::envelope::Envelope;
use super::{
    Card, CardId, Game, Match, MatchEvent, PerSeat, ReplayError, Rules, Seat, Stored, Viewer,
    replay,
};

/// One card that an event puts in public view.
#[derive(Clone, Debug, PartialEq)]
pub struct Sighting<C = CardId> {
    /// Whose card it is.
    pub seat: Seat,
    pub card: C,
    pub manner: Manner<C>,
    /// That seat's own turn, from 1, or 0 in the set-up.
    pub turn: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Manner<C = CardId> {
    /// It was revealed, discarded or the like.
    Seen,
    Played,
    /// It was played as one of the cards that fight: a Pokémon or a unit.
    Fielded,
    /// It was fielded on this earlier stage of itself.
    GrownFrom(C),
    Attacked,
}

/// What a card's facts say of its place in a deck.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    pub fights: bool,
    /// The names of its earlier stages.
    pub grows_from: Vec<String>,
    /// Words for its kind, which a deck may be built around.
    pub traits: String,
    /// Its name is in another language than the card data.
    pub is_foreign: bool,
}

#[derive(Clone, Debug)]
pub struct ProfiledCard {
    pub name: String,
    pub profile: Profile,
}

#[derive(Clone, Debug)]
pub struct LoggedSighting {
    pub seq: u32,
    pub game: u8,
    /// The side that the seat played at the time.
    pub side: Option<&'static str>,
    pub sighting: Sighting<ProfiledCard>,
}

/// All that the public may know of one seat's deck.
#[derive(Clone, Debug, Default)]
pub struct Exposure {
    pub sightings: Vec<LoggedSighting>,
    /// The registered list with its counts, once staff have released it.
    pub list: Option<Vec<(ProfiledCard, u16)>>,
    /// The side that the seat played last.
    pub side: Option<&'static str>,
}

/// Replays once. Events that were undone do not count.
pub(super) fn exposures<G: Game>(
    rules: &'static Rules<G>,
    stream: Uuid,
    events: &[Stored],
) -> Result<Vec<Exposure>, ReplayError> {
    let viewer = if is_released(events) { Viewer::Released } else { Viewer::Public };
    let undone = replay::undone_in(events);
    let mut found = Vec::new();
    let mut look_ahead = |before: &dyn Match| {
        let (Some(before), Some(next)) =
            (before.typed::<G>(), events.get(before.head().seq as usize))
        else {
            return;
        };
        // The replay reports an event that cannot be read.
        let read = serde_json::from_str::<Envelope<G::Event, IgnoredAny, IgnoredAny>>(&next.body);
        let Some(event) = read.ok().and_then(|envelope| envelope.play) else { return };
        if !replay::is_among(&undone, next.seq) {
            let (table, game) = (&before.play.table, before.play.series.game());
            let sightings = G::sightings(table, &event).into_iter();
            found.extend(sightings.map(|it| (next.seq, game, G::side(table, it.seat), it)));
        }
    };
    let (state, _) = replay::replay(rules, stream, viewer, events, None, &mut look_ahead)?;

    let profiled = |card: &Card<G::Facts>| ProfiledCard {
        name: card.name().to_owned(),
        profile: G::profile(card),
    };
    let by_id = |id: &CardId| profiled(&state.cards.get(id));
    let mut seats = PerSeat::new(state.setup.seats, |seat| Exposure {
        sightings: Vec::new(),
        list: state.play.decks[seat].as_ref().map(|deck| {
            deck.entries.iter().map(|entry| (profiled(&entry.card), entry.count)).collect()
        }),
        side: G::side(&state.play.table, seat),
    });
    for (seq, game, side, Sighting { seat, card, manner, turn }) in found {
        let manner = match manner {
            Manner::Seen => Manner::Seen,
            Manner::Played => Manner::Played,
            Manner::Fielded => Manner::Fielded,
            Manner::GrownFrom(lower) => Manner::GrownFrom(by_id(&lower)),
            Manner::Attacked => Manner::Attacked,
        };
        let sighting = Sighting { seat, card: by_id(&card), manner, turn };
        seats[seat].sightings.push(LoggedSighting { seq, game, side, sighting });
    }
    Ok(seats.iter_mut().map(std::mem::take).collect())
}

fn is_released(events: &[Stored]) -> bool {
    let mut likely = events.iter().filter(|stored| stored.body.contains(r#""secrets_released""#));
    likely.any(|stored| {
        serde_json::from_str::<Envelope<IgnoredAny, MatchEvent, IgnoredAny>>(&stored.body)
            .is_ok_and(|envelope| envelope.record == Some(MatchEvent::SecretsReleased {}))
    })
}
