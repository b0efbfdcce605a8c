//! The table as the API shows it.

use matchbook_core::{CardId, HiddenZoneView, Seat, Sight};
use serde::Serialize;
use utoipa::ToSchema;

use super::facts::{Allegiance, Keyword, Kind};
use super::pending::{Attack, Contest, Damage, Open, Roll, Trigger, Window};
use super::stats::Stats;
use super::table::{FaceDown, Lasting, SetUp};
use super::{Arena, InPlay, StarWars, Step, UnitId, Zone};

/// A Star Wars table, as far as the viewer knows it.
#[derive(Serialize, ToSchema)]
#[schema(as = StarWarsTable)]
pub struct View {
    turn: u16,
    step: Step,
    /// Whose exchange, set-up, build step or retreat step it is.
    current: Seat,
    dark: Seat,
    /// Whose battle step it is.
    arena: Option<Arena>,
    /// Space, Ground and Character.
    arenas: Vec<ArenaView>,
    sides: Vec<SideView>,
    /// The window in which a player is to play or pass.
    window: Option<Window>,
    /// All the open windows and unresolved plays, oldest first.
    open: Vec<Open>,
    attack: Option<Attack>,
    /// The latest roll, with its rerolls.
    roll: Option<Roll>,
    /// Damage that is waiting for its dice or its window.
    queued: Vec<Damage>,
    triggers: Vec<Trigger>,
    contest: Option<Contest>,
    modifiers: Vec<Lasting>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = StarWarsArenaView)]
struct ArenaView {
    arena: Arena,
    controller: Option<Seat>,
    location: Option<CardView>,
    /// Both sides' units.
    units: Vec<CardView>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = StarWarsSide)]
struct SideView {
    seat: Seat,
    side: Allegiance,
    force: u16,
    build_points: Option<u16>,
    setup: SetUp,
    deck: HiddenZoneView,
    hand: HiddenZoneView,
    discard: HiddenZoneView,
    removed: HiddenZoneView,
    set_aside: HiddenZoneView,
    /// The face-up cards in the build zone.
    build_zone: Vec<CardView>,
    face_down: Vec<FaceDown>,
}

/// A card or stack in play, with its numbers as they are now. An unknown number is null.
#[derive(Serialize, ToSchema)]
#[schema(as = StarWarsUnit)]
struct CardView {
    #[serde(flatten)]
    card: InPlay,
    name: String,
    speed: Option<i32>,
    power: Option<i32>,
    health: Option<i32>,
    keywords: Vec<Keyword>,
    /// Its Pilots and Equipment.
    attached: Vec<Attached>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = StarWarsAttached)]
struct Attached {
    id: UnitId,
    kind: Kind,
    card: CardId,
    name: String,
    tapped: bool,
    damage: u16,
}

pub(super) fn view(sight: &Sight<StarWars>) -> View {
    let (table, stats) = (sight.table, Stats::new(sight.table, sight.cards));
    let arena = |arena| ArenaView {
        arena,
        controller: stats.controller(arena),
        location: table.location_in(arena).map(|it| card(stats, it)),
        units: table.units_in(arena).map(|it| card(stats, it)).collect(),
    };
    View {
        turn: table.turn,
        step: table.step,
        current: table.current,
        dark: table.dark,
        arena: table.arena,
        arenas: Arena::ALL.map(arena).into(),
        sides: Seat::all(2).map(|seat| side(stats, seat)).collect(),
        window: table.window().cloned(),
        open: table.open.clone(),
        attack: table.attack.clone(),
        roll: table.roll.clone(),
        queued: table.queued.clone(),
        triggers: table.triggers.clone(),
        contest: table.contest.clone(),
        modifiers: table.modifiers.clone(),
    }
}

fn side(stats: Stats, seat: Seat) -> SideView {
    let side = &stats.table.sides[seat];
    let [deck, hand, discard, removed, set_aside] = Zone::ALL.map(|zone| side.pile(zone).view());
    let is_here = |it: &&InPlay| it.controller == seat && it.in_build_zone && it.on.is_none();
    SideView {
        seat,
        side: stats.table.allegiance(seat),
        force: side.force,
        build_points: side.build_points,
        setup: side.setup,
        deck,
        hand,
        discard,
        removed,
        set_aside,
        build_zone: stats.table.in_play.iter().filter(is_here).map(|it| card(stats, it)).collect(),
        face_down: side.face_down.clone(),
    }
}

fn card(stats: Stats, it: &InPlay) -> CardView {
    let on_pilots = stats.table.attached_to(&it.id).flat_map(|on| stats.table.attached_to(&on.id));
    let attached = stats.table.attached_to(&it.id).chain(on_pilots).map(|on| Attached {
        id: on.id.clone(),
        kind: on.kind,
        card: on.card.clone(),
        name: stats.cards.name(&on.card).to_owned(),
        tapped: on.tapped,
        damage: on.damage,
    });
    CardView {
        card: it.clone(),
        name: stats.cards.name(&it.card).to_owned(),
        speed: stats.speed(it),
        power: stats.power(it),
        health: stats.health(it),
        keywords: stats.keywords(it),
        attached: attached.collect(),
    }
}
