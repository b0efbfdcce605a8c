//! Events as plain sentences.

use matchbook_core::{CardId, Seat};

use super::battle::{Foe, Side};
use super::components::{ComponentSet, ShipCardKind, Wild};
use super::event::{Chance, Event, Omission, Secret, SideState};
use super::table::{Deck, Step, Table};

type Narrator<'a> = matchbook_core::Narrator<'a, ComponentSet>;

pub(super) fn describe(
    table: &Table,
    event: &Event,
    secret: Option<&Secret>,
    narrator: &Narrator,
) -> String {
    let who = |seat: &Seat| narrator.seat(*seat);
    let battle = table.battle.as_ref();
    let is_gary = battle.is_some_and(|battle| matches!(battle.foe, Foe::Gary { .. }));
    let stranger = if is_gary { "Gary" } else { "the wild side" };
    let side = |side: &Side| {
        battle.and_then(|it| it.fighter(*side)).map_or(stranger.to_owned(), |seat| who(&seat))
    };
    let whose = |seat: &Option<Seat>, pokemon: &CardId| match seat {
        Some(seat) => format!("{}'s {pokemon}", who(seat)),
        None if is_gary => format!("Gary's {pokemon}"),
        None => format!("the wild {pokemon}"),
    };
    let sentence = match event {
        Event::TurnStarted { seat, turn } => format!("Turn {turn} is {}'s", who(seat)),
        Event::Rolled { seat, red, white, .. } => {
            format!("{} rolls {red} on the red die and {white} on the white", who(seat))
        }
        Event::Moved { seat, from, to, onto, .. } => {
            format!("{} moves from space {from} to space {to}, {onto}", who(seat))
        }
        Event::Passed { seat, on } => match on {
            Chance::Battle => format!("{} declines to battle", who(seat)),
            Chance::Teleport => format!("{} declines to teleport", who(seat)),
            Chance::BattleCard => format!("{} plays no battle card", who(seat)),
        },
        Event::Skipped { what } => match what {
            Omission::Draws => "Cards that were due are not drawn".into(),
            Omission::Discards => "Cards beyond the eighth are not discarded".into(),
            Omission::Passes => "The chance to play a battle card is skipped".into(),
            Omission::Step => {
                format!("Play goes on with {} {}", who(&table.current), at(table.step))
            }
        },
        Event::DrawEarned { seat, deck, count, source } => {
            format!("{} is due {}{}", who(seat), deck.cards(*count), by(source))
        }
        Event::DrawLapsed { seat, deck } => format!("{} can take no {deck} card", who(seat)),
        Event::Reshuffled { deck } => format!("The {deck} discards are shuffled into a new deck"),
        Event::MinisDrawn { seat, cards } => format!("{}'s team gains {}", who(seat), list(cards)),
        Event::TrainersDrawn { seat, count } => {
            let named = secret.map_or(&[][..], |Secret::Trainers { cards }| cards);
            format!("{} draws {}{}", who(seat), Deck::Trainers.cards(*count), aside(named))
        }
        Event::TrainersDiscarded { seat, count, cards, source } => {
            let count = Deck::Trainers.cards(*count);
            format!("{} discards {count}{}{}", who(seat), aside(cards), by(source))
        }
        Event::TrainerPlayed { seat, card, .. } => format!("{} plays {card}", who(seat)),
        Event::SsAnneDrawn { seat, card, kind, next } => {
            let kind = match (kind, next) {
                (ShipCardKind::Encounter, _) => "an encounter",
                (ShipCardKind::Teleport, Step::Teleport) => "a teleport",
                (ShipCardKind::Teleport, _) => "a teleport with nobody to jump to",
                (ShipCardKind::Bonus, _) => "a bonus",
            };
            format!("{} draws an S.S. Anne card: {kind}{}", who(seat), aside(card.as_slice()))
        }
        Event::Teleported { seat, from, to } => {
            format!("{} teleports from space {from} to space {to}", who(seat))
        }
        Event::BattleStarted { seat, foe } => match foe {
            Foe::Player { seat: other } => format!("{} battles {}", who(seat), who(other)),
            Foe::Wild { team, .. } => format!("{} battles wild {}", who(seat), wild(team)),
            Foe::Gary { team } => format!("{} battles Gary ({})", who(seat), wild(team)),
        },
        Event::RollerNamed { seat, roller } if is_gary => {
            format!("{} hands Gary's card to {}", who(seat), who(roller))
        }
        Event::RollerNamed { seat, roller } => {
            format!("{} names {} to throw for the wild side", who(seat), who(roller))
        }
        Event::SentOut { seat, pokemon, .. } => format!("{} sends out {pokemon}", who(seat)),
        Event::Thrown { seat, owner, pokemon, balls, .. } => {
            let faces: Vec<_> = balls.iter().map(u8::to_string).collect();
            let faces = if faces.is_empty() { "no dice".to_owned() } else { faces.join(" + ") };
            let pokemon =
                if *owner == Some(*seat) { pokemon.to_string() } else { whose(owner, pokemon) };
            format!("{} throws {faces} for {pokemon}", who(seat))
        }
        Event::Tied { total } => format!("The throws tie at {total}, and are made again"),
        Event::RoundWon { side: winner, total, against, .. } => {
            format!("The round goes to {}, {total} to {against}", side(winner))
        }
        Event::Fainted { seat: None, pokemon, source } if !is_gary => {
            format!("The wild {pokemon} faints{}", by(source))
        }
        Event::Fainted { seat, pokemon, source } => {
            format!("{} faints{}", whose(seat, pokemon), by(source))
        }
        Event::BattleEnded { winner: Some(winner) } => {
            format!("The battle goes to {}", side(winner))
        }
        Event::BattleEnded { winner: None } => "The battle is called off".into(),
        Event::SentToStart { seat } => {
            format!("{} returns to Start, and the team recovers", who(seat))
        }
        Event::Revived { seat, pokemon, source } => {
            format!("{}'s {pokemon} is revived{}", who(seat), by(source))
        }
        Event::Healed { seat, source } => format!("{}'s team recovers{}", who(seat), by(source)),
        Event::MiniReturned { seat, pokemon, source } => {
            format!("{}'s {pokemon} goes back into the deck{}", who(seat), by(source))
        }
        Event::TrainersMoved { seat, to, count, source } => {
            let to = to.as_ref().map_or("the deck".to_owned(), who);
            format!("{} gives {} to {to}{}", who(seat), Deck::Trainers.cards(*count), by(source))
        }
        Event::PawnPlaced { seat, from, to, source } => {
            format!("{}'s pawn goes from space {from} to space {to}{}", who(seat), by(source))
        }
        Event::ReachChanged { spaces, source } => {
            format!("This turn's roll counts {spaces:+}{}", by(source))
        }
        Event::ThrowChanged { side: of, balls, dice: 0, source } => {
            format!("The total of {} counts {balls:+}{}", side(of), by(source))
        }
        Event::ThrowChanged { side: of, dice, source, .. } => {
            format!("The number of dice for {} changes by {dice:+}{}", side(of), by(source))
        }
        Event::ThrowVoided { side: of, source } => {
            format!("The throw for {} is made again{}", side(of), by(source))
        }
        Event::Withdrew { seat } => format!("{}'s pawn leaves the board", who(seat)),
        Event::TurnRestated { seat, turn, step } => {
            let was = match table.step {
                Step::SetUp => "the set-up".to_owned(),
                step => format!("turn {} with {} {}", table.turn, who(&table.current), at(step)),
            };
            format!("Play is restated from {was} to turn {turn} with {} {}", who(seat), at(*step))
        }
        Event::SideRestated { seat, was, now } => {
            format!("{}'s side is restated: {}", who(seat), difference(was, now))
        }
    };
    sentence + "."
}

fn at(step: Step) -> &'static str {
    match step {
        Step::SetUp => "setting up",
        Step::Roll => "yet to roll",
        Step::Move => "yet to move",
        Step::Challenge => "yet to battle or pass",
        Step::DrawSsAnne => "yet to draw an S.S. Anne card",
        Step::Teleport => "yet to teleport or pass",
        Step::Cabin => "yet to battle Gary",
        Step::Battle => "in a battle",
        Step::Done => "having moved",
    }
}

fn difference(was: &SideState, now: &SideState) -> String {
    let parts = |side: &SideState| {
        let team = side.team.iter().filter(|it| !it.fainted).map(|it| &it.card);
        let fainted = side.team.iter().filter(|it| it.fainted).map(|it| &it.card);
        [
            ("space", side.space.to_string()),
            ("standing Pokémon", list(team)),
            ("fainted Pokémon", list(fainted)),
            ("Trainer cards", side.hand.to_string()),
        ]
    };
    let changed = parts(was).into_iter().zip(parts(now)).filter(|(was, now)| was != now);
    let changed: Vec<_> =
        changed.map(|((what, was), (_, now))| format!("{what} from {was} to {now}")).collect();
    if changed.is_empty() { "as recorded".to_owned() } else { changed.join("; ") }
}

fn list<'a>(cards: impl IntoIterator<Item = &'a CardId>) -> String {
    let names: Vec<_> = cards.into_iter().map(CardId::as_str).collect();
    if names.is_empty() { "none".to_owned() } else { names.join(", ") }
}

fn wild(team: &[Wild]) -> String {
    team.iter().map(|wild| wild.name.as_str()).collect::<Vec<_>>().join(", ")
}

fn aside(cards: &[CardId]) -> String {
    if cards.is_empty() { String::new() } else { format!(" ({})", list(cards)) }
}

fn by(source: &Option<CardId>) -> String {
    source.as_ref().map(|card| format!(", by {card}")).unwrap_or_default()
}
