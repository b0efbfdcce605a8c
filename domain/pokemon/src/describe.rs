//! Events as plain sentences.

use matchbook_core::{CardId, Narrator, Seat};

use super::event::{DrawReason, Duty, Event, Movement, Secret};
use super::table::Table;
use super::{Facts, Lasts, Modifier, PokemonId, TrainerKind, Zone};

pub fn describe(
    table: &Table,
    event: &Event,
    secret: Option<&Secret>,
    narrator: &Narrator<Facts>,
) -> String {
    let hidden = secret.map_or(&[][..], |secret| &secret.cards);
    Teller { table, hidden, narrator }.clause(event) + "."
}

struct Teller<'a> {
    /// The table just before the event.
    table: &'a Table,
    /// The event's hidden cards, as far as the viewer may see them.
    hidden: &'a [CardId],
    narrator: &'a Narrator<'a, Facts>,
}

impl Teller<'_> {
    fn clause(&self, event: &Event) -> String {
        let who = |seat: &Seat| self.narrator.seat(*seat);
        let name = |card: &CardId| self.narrator.card(card).to_owned();
        let own = |seat: &Seat, id: &PokemonId| self.pokemon(*seat, id);
        let whose = |seat: &Seat, id: &PokemonId| format!("{}'s {}", who(seat), own(seat, id));
        let taken = |from: &Option<Zone>| maybe(*from, |zone| format!(" from {zone}"));
        let hidden = self.aside(self.hidden);
        match event {
            Event::Shuffled { seat, zone } => {
                format!("{} shuffles {}", who(seat), zone.unwrap_or(Zone::Deck))
            }
            Event::Cut { seat, piles, shuffled } => {
                let (cutter, owner) = (who(seat), who(&seat.opponent()));
                match (shuffled, piles) {
                    (true, _) => format!("{cutter} shuffles {owner}'s deck"),
                    (false, 0 | 1) => format!("{cutter} declines to cut {owner}'s deck"),
                    (false, _) => format!("{cutter} cuts {owner}'s deck into {piles} piles"),
                }
            }
            Event::Recut { seat, piles } => {
                format!("{} cuts their own deck again, into {}", who(seat), some(*piles, "pile"))
            }
            Event::Drew { seat, count, reason } => {
                format!("{} {}{hidden}", who(seat), drew(*count, *reason))
            }
            Event::Mulligan { seat, cards } => {
                format!("{} shows the hand and takes a mulligan{}", who(seat), self.aside(cards))
            }
            Event::Placed { seat, active, benched } => {
                let placed = match (active, benched) {
                    (true, 0) => "an Active Pokémon".to_owned(),
                    (true, _) => format!("an Active Pokémon and {benched} Benched Pokémon"),
                    (false, _) => format!("{benched} Benched Pokémon"),
                };
                format!("{} places {placed} face down{hidden}", who(seat))
            }
            Event::PrizesSet { seat, count } => {
                format!("{} sets {} aside{hidden}", who(seat), some(*count, "Prize"))
            }
            Event::Tossed { seat, call, result } => {
                let flipper = who(&seat.opponent());
                format!("{} calls {call}, and {flipper} flips {result}", who(seat))
            }
            Event::FirstChosen { seat } => format!("{} goes first", who(seat)),
            Event::TurnedUp { seat, pokemon } => {
                let cards = pokemon.iter().map(|arrival| &arrival.card);
                let bench = self.narrator.list(cards.clone().skip(1));
                let bench = when(!bench.is_empty(), &format!(", with {bench} on the Bench"));
                let active = self.narrator.list(cards.take(1));
                format!("{} turns up {active} as the Active Pokémon{bench}", who(seat))
            }
            Event::TurnBegan { seat, turn } => format!("{} begins turn {turn}", who(seat)),
            Event::Benched { seat, card, from, .. } => {
                format!("{} puts {} on the Bench{}", who(seat), name(card), taken(from))
            }
            Event::EnergyAttached { seat, pokemon, card }
            | Event::ToolAttached { seat, pokemon, card } => {
                format!("{} attaches {} to {}", who(seat), name(card), own(seat, pokemon))
            }
            Event::Evolved { seat, pokemon, card, from } => {
                format!("{} becomes {}{}", whose(seat, pokemon), name(card), taken(from))
            }
            Event::Devolved { seat, pokemon, to } => {
                format!("{} devolves, and its top card goes to {to}", whose(seat, pokemon))
            }
            Event::Exchanged { seat, pokemon, card, from, to } => {
                let (old, new) = (whose(seat, pokemon), name(card));
                format!("{old} goes to {to}, in exchange for {new} from {from}")
            }
            Event::TrainerPlayed { seat, card, .. } => {
                format!("{} plays {}", who(seat), name(card))
            }
            Event::StadiumUsed { seat, card } => format!("{} uses {}", who(seat), name(card)),
            Event::AbilityUsed { seat, card, name: ability, .. } => {
                let ability = ability.as_deref().unwrap_or("an Ability");
                format!("{}'s {} uses {ability}", who(seat), name(card))
            }
            Event::Retreated { seat, to, discarded } => {
                let paid = format!(", discarding {}", self.narrator.list(discarded));
                let paid = when(!discarded.is_empty(), &paid);
                format!("{} retreats for {}{paid}", self.active(*seat), own(seat, to))
            }
            Event::Attacked { seat, pokemon, name } => {
                format!("{} attacks with {name}", whose(seat, pokemon))
            }
            Event::Triggered(it) => {
                let text = it.name.clone().unwrap_or_else(|| name(&it.card));
                format!("{}'s {text} acts: “{}”", who(&it.seat), it.sentence.trim_end_matches('.'))
            }
            Event::Asked { seat } => format!("Card text asks {} for a choice", who(seat)),
            Event::Chose { seat, choice, pokemon } => {
                let pokemon = pokemon.iter().map(|it| whose(&it.seat, &it.id));
                match &choice.iter().cloned().chain(pokemon).collect::<Vec<_>>()[..] {
                    [] => format!("{} declines", who(seat)),
                    chosen => format!("{} chooses {}", who(seat), chosen.join(" and ")),
                }
            }
            Event::TextLasts(it) => {
                let text = it.name.clone().unwrap_or_else(|| name(&it.card));
                let verb = if it.perhaps { "may last" } else { "lasts" };
                let on = maybe(it.on.as_ref(), |on| format!(" on {}", whose(&on.seat, &on.id)));
                format!("{text} {verb}{on}: “{}”", it.sentence.trim_end_matches('.'))
            }
            Event::Passed { seat } => format!("{} passes", who(seat)),
            Event::TurnEnded { seat, .. } => format!("{}'s turn ends", who(seat)),
            Event::Flipped { seat, result, condition } => {
                let cause = maybe(*condition, |it| format!(" for the {it} Pokémon"));
                format!("{} flips {result}{cause}", who(seat))
            }
            Event::Damaged { seat, pokemon, amount, weakness, resistance, computed, sum } => {
                format!(
                    "{} takes {amount} damage{}{}{}{}",
                    whose(seat, pokemon),
                    maybe(sum.as_ref(), |it| format!(" ({it})")),
                    maybe(weakness.filter(|_| sum.is_none()), |it| format!(" (Weakness {it})")),
                    maybe(resistance.filter(|_| sum.is_none()), |it| format!(" (Resistance {it})")),
                    maybe(*computed, |it| format!(", where the cards give {it}")),
                )
            }
            Event::CountersPut { seat, pokemon, count, condition } => {
                let cause = maybe(*condition, |it| format!(" for being {it}"));
                format!("{} gets {}{cause}", whose(seat, pokemon), some(*count, "damage counter"))
            }
            Event::Healed { seat, pokemon, amount } => {
                format!("{} has {amount} damage removed", whose(seat, pokemon))
            }
            Event::ConditionGiven { seat, condition, counters } => {
                let strength = maybe(*counters, |it| format!(", for {}", some(it, "counter")));
                format!("{} is now {condition}{strength}", self.active(*seat))
            }
            Event::Recovered { seat, condition: Some(condition) } => {
                format!("{} is no longer {condition}", self.active(*seat))
            }
            Event::Recovered { seat, condition: None } => {
                format!("{} recovers from all Special Conditions", self.active(*seat))
            }
            Event::KnockedOut { seat, pokemon, prizes } => {
                let worth = maybe(*prizes, |it| format!(", for {}", some(it, "Prize")));
                format!("{} is Knocked Out{worth}", whose(seat, pokemon))
            }
            Event::PrizesOwed { seat, change } => {
                format!("{} is owed {}", who(seat), more_prizes((*change).into()))
            }
            Event::PrizesTaken { seat, count } => {
                format!("{} takes {}{hidden}", who(seat), some(*count, "Prize"))
            }
            Event::PrizesWaived { seat, count } => {
                format!("{} needs {} to win", who(seat), more_prizes(-i16::from(*count)))
            }
            Event::Promoted { seat, pokemon } => {
                format!("{} promotes {} to the Active Spot", who(seat), own(seat, pokemon))
            }
            Event::Switched { seat, pokemon } => {
                format!("{} is switched into the Active Spot", whose(seat, pokemon))
            }
            Event::TextDeclared { seat, source } => {
                let source = source.as_ref().map_or_else(|| "a card".to_owned(), name);
                format!("{} carries out the text of {source}", who(seat))
            }
            Event::Moved(movement) => self.movement(movement),
            Event::Returned { seat, pokemon, to, attached_to } => {
                let rest = format!(", and its attached cards to {attached_to}");
                format!("{} goes to {to}{}", whose(seat, pokemon), when(to != attached_to, &rest))
            }
            Event::Revealed { seat, zone, cards, only_to } => {
                let viewer = maybe(only_to.as_ref(), |it| format!(" to {}", who(it)));
                let cards = self.aside(if cards.is_empty() { self.hidden } else { cards });
                format!("{}'s cards in {zone} are shown{viewer}{cards}", who(seat))
            }
            Event::Modified { seat, pokemon, modifier, lasts, source } => {
                let subject = pokemon.as_ref().map_or_else(|| who(seat), |id| whose(seat, id));
                let cause = maybe(source.as_ref(), |card| format!(" ({})", name(card)));
                format!("{subject} {} {}{cause}", change(*modifier), span(*lasts))
            }
            Event::Lifted { seat, source } => {
                let source = source.as_ref().map_or_else(|| "all cards".to_owned(), name);
                format!("The effects of {source} on {} end", who(seat))
            }
            Event::Skipped { seat, step } => format!("{} leaves out {}", who(seat), duty(*step)),
            Event::Guessed { seat, pokemon, .. } => match pokemon.first() {
                Some(id) => {
                    format!("The source does not say which is meant by {}", whose(seat, id))
                }
                None => format!("The source does not say where {}'s card came from", who(seat)),
            },
            Event::TiebreakBegan { prizes, by_lead } => format!(
                "Both players win at once, so a new game begins with {} each{}",
                some(*prizes, "Prize"),
                when(*by_lead, ", which the first lead in Prizes wins"),
            ),
            Event::TurnRestated { seat, turn, .. } => {
                format!("The turn is restated as turn {turn}, which is {}'s", who(seat))
            }
            Event::SideRestated(side) => format!(
                "{}'s side is restated, with {} in hand, {} in the deck and {} left",
                who(&side.seat),
                some(side.hand, "card"),
                side.deck,
                some(side.prizes, "Prize"),
            ),
        }
    }

    fn movement(&self, movement: &Movement) -> String {
        let Movement { seat, from, to, count, cards, from_pokemon, to_pokemon, .. } = movement;
        let place = |zone: &Zone, pokemon: &Option<PokemonId>| {
            pokemon.as_ref().map_or_else(|| zone.to_string(), |id| self.pokemon(*seat, id))
        };
        let named = self.aside(if cards.is_empty() { self.hidden } else { cards });
        let (who, moved) = (self.narrator.seat(*seat), some(*count, "card"));
        let (from, to) = (place(from, from_pokemon), place(to, to_pokemon));
        format!("{who} moves {moved} from {from} to {to}{named}")
    }

    fn pokemon(&self, seat: Seat, id: &PokemonId) -> String {
        let pokemon = self.table.sides[seat].pokemon(id);
        pokemon.map_or(id.as_str(), |it| self.narrator.card(&it.card)).to_owned()
    }

    fn active(&self, seat: Seat) -> String {
        let active = self.table.sides[seat].active.as_ref();
        let name = active.map_or("Active Pokémon", |it| self.narrator.card(&it.card));
        format!("{}'s {name}", self.narrator.seat(seat))
    }

    fn aside(&self, cards: &[CardId]) -> String {
        when(!cards.is_empty(), &format!(" ({})", self.narrator.list(cards)))
    }
}

fn drew(count: u16, reason: DrawReason) -> String {
    let cards = some(count, "card");
    match reason {
        DrawReason::OpeningHand => format!("draws an opening hand of {cards}"),
        DrawReason::Bonus if count == 0 => "declines to draw for the mulligans".to_owned(),
        DrawReason::Bonus => format!("draws {cards} for the opponent's mulligans"),
        DrawReason::Turn => format!("draws {cards} for the turn"),
        DrawReason::Extra => format!("draws {cards} too many"),
        DrawReason::Effect => format!("draws {cards}"),
    }
}

fn change(modifier: Modifier) -> String {
    let fixed = match modifier {
        Modifier::BenchSize(size) => return format!("has a Bench of {size}"),
        Modifier::Hp(by) => return format!("has {by:+} HP"),
        Modifier::RetreatCost(by) => return format!("pays {by:+} Energy to retreat"),
        Modifier::AttackCost(by) => return format!("needs {by:+} Energy to attack"),
        Modifier::DamageDealt(by) => return format!("deals {by:+} damage"),
        Modifier::DamageTaken(by) => return format!("takes {by:+} damage"),
        Modifier::ExtraEnergy => "may have one more Energy attached",
        Modifier::ExtraSupporter => "may play one more Supporter",
        Modifier::ExtraStadium => "may play one more Stadium",
        Modifier::ExtraRetreat => "may retreat once more",
        Modifier::ExtraAttack => "may attack once more",
        Modifier::ExtraTool => "may have one more Tool attached",
        Modifier::ExtraTurn => "earns another turn",
        Modifier::FirstTurnTrainer => "may play any Trainer, though going first,",
        Modifier::FirstTurnAttack => "may attack, though going first,",
        Modifier::EarlyEvolution => "may evolve at once",
        Modifier::AnyAttack => "may use the attacks of other cards",
        Modifier::DespiteConditions => "may attack and retreat, though Asleep or Paralyzed,",
        Modifier::NoWeakness => "has no Weakness",
        Modifier::NoResistance => "has no Resistance",
        Modifier::PreventDamage => "takes no damage from attacks",
        Modifier::CannotAttack => "cannot attack",
        Modifier::CannotRetreat => "cannot retreat",
        Modifier::CannotPlay(TrainerKind::Item) => "cannot play Items",
        Modifier::CannotPlay(TrainerKind::Supporter) => "cannot play Supporters",
        Modifier::CannotPlay(TrainerKind::Stadium) => "cannot play Stadiums",
    };
    fixed.to_owned()
}

fn span(lasts: Lasts) -> &'static str {
    match lasts {
        Lasts::ThisTurn => "this turn",
        Lasts::NextTurn => "until the next turn ends",
        Lasts::OwnNextTurn => "until the current player's next turn ends",
        Lasts::InPlay => "while the card stays in play",
        Lasts::Game => "for the rest of the game",
    }
}

fn duty(duty: Duty) -> &'static str {
    match duty {
        Duty::Cut => "the cut",
        Duty::Draw => "the turn's draw",
        Duty::ConfusionFlip => "the flip for Confusion",
        Duty::CheckupFlip => "a flip between turns",
        Duty::Prizes => "the Prizes that were owed",
        Duty::Text => "the rest of a card's text",
    }
}

fn more_prizes(change: i16) -> String {
    let direction = if change < 0 { "fewer" } else { "more" };
    some(change.unsigned_abs(), &format!("{direction} Prize"))
}

/// `1 card` or `2 cards`.
fn some(count: impl Into<u16>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", when(count != 1, "s"))
}

fn when(holds: bool, text: &str) -> String {
    if holds { text.to_owned() } else { String::new() }
}

fn maybe<T>(value: Option<T>, text: impl FnOnce(T) -> String) -> String {
    value.map(text).unwrap_or_default()
}
