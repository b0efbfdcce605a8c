use matchbook_core::{CardId, Choice, InputKind, Pick, Prompt, Seat};

use super::{likeliest, pokemon};
use crate::components::{Trainer, TrainerKind};
use crate::effect::Effect;
use crate::table::{Deck, Step, Table, card, count};

/// Draws and discards, which come before anything else.
pub(super) fn owed(table: &Table) -> Option<Prompt> {
    let (mut duties, mut choices) = (Vec::new(), Vec::new());
    for seat in table.playing() {
        for deck in [Deck::Minis, Deck::Trainers] {
            let number = table.takes(seat, deck);
            if number > 0 {
                duties.push(format!("{seat} draws {}.", deck.cards(number)));
                choices.push(draw(table, seat, deck, number));
            }
        }
        let excess = table.players[seat].excess();
        if excess > 0 {
            let cards = Deck::Trainers.cards(excess);
            duties.push(format!("{seat} discards {cards}."));
            let named = InputKind::Cards { min: 0, max: excess, suggestions: held(table, seat) };
            let choice = Choice::new("discard", "Discard").by(seat);
            choices.push(choice.accepts("cards", "Cards discarded", named));
        }
    }
    // A lone draw follows from the play before it. Trainer cards need not be named.
    let continues = match &mut choices[..] {
        [] => return None,
        [only] if only.kind() != "discard" && table.step != Step::SetUp => {
            only.declines = only.kind() == "draw_trainers";
            true
        }
        _ => false,
    };
    Some(Prompt { continues, ..Prompt::new(duties.join(" "), choices) })
}

fn draw(table: &Table, seat: Seat, deck: Deck, number: u16) -> Choice {
    let set = table.set().into_iter();
    if deck == Deck::Minis {
        let left = set.flat_map(|set| &set.minis).map(|mini| {
            let left = usize::from(mini.copies).saturating_sub(table.minis_in_teams(&mini.name));
            (left, CardId::new(&mini.name))
        });
        let cards = InputKind::Cards { min: number, max: number, suggestions: likeliest(left) };
        return Choice::new("draw_minis", "Draw mini cards")
            .by(seat)
            .needs("cards", "Pokémon", cards);
    }
    let suggestions = set.flat_map(|set| &set.trainers).map(|it| CardId::new(&it.name)).collect();
    let cards = InputKind::Cards { min: 0, max: number, suggestions };
    Choice::new("draw_trainers", "Draw Trainer cards").by(seat).accepts(
        "cards",
        "Cards drawn",
        cards,
    )
}

/// The set's Trainer cards that the seat may hold, the known ones first.
fn candidates(table: &Table, seat: Seat) -> Vec<&Trainer> {
    let hand = &table.players[seat].hand;
    likeliest(table.set().into_iter().flat_map(|set| &set.trainers).map(|listed| {
        let card = card(&CardId::new(&listed.name));
        let odds = match (hand.known_copies(&card), hand.unknown()) {
            (0, 0) => 0,
            (0, _) => usize::from(listed.copies).saturating_sub(table.trainers_seen(&card)),
            _ => usize::MAX,
        };
        (odds, listed)
    }))
}

fn held(table: &Table, seat: Seat) -> Vec<CardId> {
    if table.set().is_some() {
        return candidates(table, seat).iter().map(|it| CardId::new(&it.name)).collect();
    }
    let mut known: Vec<_> = table.players[seat].hand.known().cloned().collect();
    known.sort();
    known.dedup();
    known
}

pub(super) fn plays(table: &Table, seat: Seat, kind: TrainerKind) -> Vec<Choice> {
    let player = &table.players[seat];
    let play = |label: String| Choice::new("play_trainer", label).by(seat);
    if player.hand.count() == 0 {
        return Vec::new();
    }
    if table.set().is_none() {
        let word = if kind == TrainerKind::Battle { "battle" } else { "special" };
        let card = InputKind::Card { suggestions: held(table, seat) };
        let choice = play(format!("Play a {word} card")).with("kind", kind);
        return vec![with_revival(
            with_effects(choice.needs("card", "Card", card), table, seat),
            table,
            seat,
        )];
    }
    let playable = candidates(table, seat).into_iter().filter(|listed| listed.kind == kind);
    let choices = playable.map(|listed| {
        let mut choice = play(format!("Play {}", listed.name)).with("card", &listed.name);
        let fainted = player.pokemon(true);
        if listed.revive && !fainted.is_empty() {
            choice = choice.needs("pokemon", format!("{} revives", listed.name), pokemon(fainted));
        }
        if listed.text.is_some() { with_effects(choice, table, seat) } else { choice }
    });
    choices.collect()
}

pub(super) fn with_revival(choice: Choice, table: &Table, seat: Seat) -> Choice {
    match table.players[seat].pokemon(true) {
        fainted if fainted.is_empty() => choice,
        fainted => choice.accepts("pokemon", "Pokémon revived", pokemon(fainted)),
    }
}

/// Asks what the text does, with the commonest effects as picks. The action takes any others too.
pub(super) fn with_effects(choice: Choice, table: &Table, seat: Seat) -> Choice {
    let mut options = Vec::new();
    let mut offer = |effect: Effect, label: String| options.push(Pick::new(effect, label));
    if let Some((battle, side)) = table.battle.as_ref().and_then(|it| Some((it, it.side_of(seat)?)))
    {
        for count in 1..=3 {
            offer(Effect::ExtraBalls { side, count }, format!("Add {count} to the Poké Balls"));
        }
        match battle[side].balls {
            Some(_) => offer(Effect::Rethrow { side }, "Throw again".into()),
            None => offer(Effect::ExtraDice { side, count: 1 }, "Throw one more die".into()),
        }
    } else if table.current != seat || matches!(table.step, Step::Roll | Step::Move) {
        for count in 1..=3 {
            offer(Effect::ExtraSpaces { count }, format!("Move up to {count} further"));
        }
    }
    for name in table.players[seat].pokemon(true) {
        offer(Effect::Revive { seat, pokemon: name.to_string() }, format!("Revive {name}"));
    }
    for count in 1..=3 {
        offer(
            Effect::DrawTrainers { seat, count },
            format!("Draw {}", Deck::Trainers.cards(count)),
        );
    }
    offer(Effect::DrawMinis { seat, count: 1 }, "Draw a mini card".into());
    offer(Effect::Heal { seat }, "The whole team recovers".into());
    let picks = InputKind::ManyOf { min: 0, max: count(options.len()).min(4), options };
    let card = choice.action.get("card").and_then(|it| it.as_str()).unwrap_or("the card");
    let label = format!("What {card} does");
    choice.needs("effects", label, picks)
}
