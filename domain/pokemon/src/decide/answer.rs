//! Turns an answer to card text into events. The text then judges them as it would any others.

use matchbook_core::{Basis, Refusal, Verdict};

use super::text::{self, Mark};
use super::{Decision, checked_name, effects};
use crate::table::count;
use crate::text::{Ask, CardsAsked, Mode};
use crate::{Answer, Effect, Event, PokemonRef, Target, Zone, rules};

pub(super) fn answer(d: &mut Decision, answer: &Answer) -> Verdict {
    let waiting = d.table().resolving.as_deref().filter(|play| play.waiting);
    let question =
        waiting.and_then(|play| crate::text::run(play, d.cards(), d.setup(), Mode::Open).question);
    let Some(question) = question else {
        return Err(refuse("No card's text is waiting for an answer."));
    };
    if question.seat != answer.seat {
        return Err(refuse(format!("{} asks {}.", question.title, question.seat)));
    }
    let named = answer.pokemon.iter().chain(&answer.from).chain(&answer.to);
    if let Some(gone) =
        named.into_iter().find(|it| d.table().sides[it.seat].pokemon(&it.id).is_none())
    {
        return Err(Refusal::impossible(
            rules::TARGET,
            format!("{} has no {} in play.", gone.seat, gone.id),
        ));
    }
    check_fields(&question.ask, answer)?;
    let (mark, seat) = (Mark::now(d), answer.seat);
    let mut choice = None;
    let mut pokemon = Vec::new();
    let effects = match &question.ask {
        Ask::Choice { options, .. } => {
            let given = answer.choice.as_deref().map(checked_name).transpose()?.unwrap_or_default();
            let Some((value, _)) =
                options.iter().find(|(value, _)| value.eq_ignore_ascii_case(given))
            else {
                let values: Vec<_> = options.iter().map(|(value, _)| value.as_str()).collect();
                return Err(refuse(format!("Give as `choice` one of: {}.", values.join(", "))));
            };
            choice = Some(value.clone());
            Vec::new()
        }
        Ask::Number { .. } => {
            choice = Some(
                answer.count.ok_or_else(|| refuse("Give the number as `count`."))?.to_string(),
            );
            Vec::new()
        }
        Ask::Pokemon { .. } => {
            for one in &answer.pokemon {
                pokemon.extend((!pokemon.contains(one)).then(|| one.clone()));
            }
            Vec::new()
        }
        Ask::Flips(_) if answer.flips.is_empty() => Vec::new(),
        Ask::Flips(_) => vec![Effect::Flip { seat, results: answer.flips.clone() }],
        Ask::Cards(asked) => moved(asked, answer)?,
        &Ask::Exchange { ref pokemon, from, to, .. } => (answer.cards.iter().take(1))
            .map(|card| Effect::Exchange {
                seat: pokemon.seat,
                pokemon: target(pokemon),
                card: card.clone(),
                from,
                to,
            })
            .collect(),
        &Ask::Shown { seat, zone, .. } => {
            vec![Effect::Reveal { seat, zone, cards: answer.cards.clone(), only_to: None }]
        }
        Ask::Counters { from, to, count } => {
            match answer.count.unwrap_or(count.least.try_into().unwrap_or(0)) {
                0 => Vec::new(),
                count => {
                    let to = one_of(to, answer.to.as_ref(), "to")?;
                    vec![match &from[..] {
                        [] => Effect::Counters { seat: to.seat, pokemon: target(to), count },
                        _ => {
                            let from = one_of(from, answer.from.as_ref(), "from")?;
                            let (to_seat, to_pokemon) = (Some(to.seat), target(to));
                            Effect::MoveCounters {
                                seat: from.seat,
                                pokemon: target(from),
                                count,
                                to_seat,
                                to_pokemon,
                            }
                        }
                    }]
                }
            }
        }
    };
    if effects.is_empty() {
        d.emit_as(Basis::Declared, Event::Chose { seat, choice, pokemon });
    }
    effects::apply(d, None, &effects)?;
    text::run(d, mark)
}

/// An answer to another question must not pass for one that declines.
fn check_fields(ask: &Ask, answer: &Answer) -> Verdict {
    let taken: &[&str] = match ask {
        Ask::Choice { .. } => &["choice"],
        Ask::Number { .. } => &["count"],
        Ask::Flips(_) => &["flips"],
        Ask::Pokemon { .. } => &["pokemon"],
        Ask::Exchange { .. } | Ask::Shown { .. } => &["cards"],
        Ask::Cards(_) => &["cards", "count", "from", "to"],
        Ask::Counters { .. } => &["count", "from", "to"],
    };
    let given = [
        ("choice", answer.choice.is_some()),
        ("count", answer.count.is_some()),
        ("flips", !answer.flips.is_empty()),
        ("pokemon", !answer.pokemon.is_empty()),
        ("cards", !answer.cards.is_empty()),
        ("from", answer.from.is_some()),
        ("to", answer.to.is_some()),
    ];
    match given.iter().find(|(field, is_given)| *is_given && !taken.contains(field)) {
        Some((field, _)) => {
            Err(refuse(format!("This question takes `{}`, and no `{field}`.", taken.join("`, `"))))
        }
        None => Ok(()),
    }
}

fn moved(asked: &CardsAsked, answer: &Answer) -> Verdict<Vec<Effect>> {
    let least = asked.count.least.try_into().unwrap_or(0);
    let total = answer.count.unwrap_or(if answer.cards.is_empty() {
        least
    } else {
        count(answer.cards.len())
    });
    if total == 0 {
        return Ok(Vec::new());
    }
    let end = |zone, among, given, field| {
        (zone == Zone::Attached).then(|| one_of(among, given, field)).transpose()
    };
    let giver = end(asked.from, &asked.givers, answer.from.as_ref(), "from")?;
    let receiver = end(asked.to, &asked.receivers, answer.to.as_ref(), "to")?;
    let (seat, cards) = (giver.map_or(asked.seat, |giver| giver.seat), answer.cards.clone());
    if receiver.is_some_and(|receiver| receiver.seat != seat) {
        return Err(refuse("A card goes only on its owner's Pokémon."));
    }
    Ok(match (asked.from, asked.to, receiver) {
        (_, _, Some(_)) if cards.is_empty() => {
            return Err(Refusal::impossible(
                rules::CARD_UNNAMED,
                "Name each card that goes into play.",
            ));
        }
        (from, _, Some(onto)) if asked.evolves => {
            let evolve =
                |card| Effect::Evolve { seat, pokemon: target(onto), card, from: Some(from) };
            cards.into_iter().map(evolve).collect()
        }
        (Zone::DeckTop, Zone::Hand, _) if !asked.shown => {
            vec![Effect::Draw { seat, count: Some(total), cards }]
        }
        (from, to, _) => vec![Effect::Move {
            seat,
            from,
            to,
            count: Some(total),
            all: false,
            cards,
            shown: asked.shown,
            from_pokemon: giver.map(target),
            to_pokemon: receiver.map(target),
            attach_as: None,
        }],
    })
}

fn one_of<'a>(
    among: &'a [PokemonRef],
    given: Option<&'a PokemonRef>,
    field: &str,
) -> Verdict<&'a PokemonRef> {
    match (given, among) {
        (Some(one), _) | (None, [one]) => Ok(one),
        _ => Err(refuse(format!("Give the Pokémon as `{field}`."))),
    }
}

fn target(pokemon: &PokemonRef) -> Target {
    (&pokemon.id).into()
}

fn refuse(fault: impl Into<String>) -> Refusal {
    Refusal::impossible(rules::TEXT_ANSWER, fault)
}
