//! The client tells of Knock Outs, and of what comes with them, in any order. This puts them into
//! the order of the rules: texts that act on the damage, Knock Outs, Prizes, then promotions.

use matchbook_pokemon_text::program::{Cause, Moment};

use super::glossary::Glossary;
use super::statement::{LogLine, Statement as S, blocks};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Reaction,
    KnockOut,
    Prize,
    Promotion,
    /// A card acts at the end of the turn.
    Later,
}

type Block<'a> = &'a [LogLine];

pub(super) fn in_order(entries: &[LogLine], glossary: &Glossary) -> Vec<LogLine> {
    let (mut ordered, mut run) = (Vec::with_capacity(entries.len()), Vec::new());
    let mut is_retreating = false;
    for block in blocks(entries) {
        // The Pokémon that a retreat brings up is not promoted, even if a Knock Out follows.
        let ends_retreat = is_retreating && matches!(block[0].said, S::NowActive { .. });
        is_retreating = matches!(block[0].said, S::Retreat { .. });
        match stage(block, &run, glossary).filter(|_| !ends_retreat) {
            Some(stage) => run.push((stage, block)),
            None => {
                ordered.extend(sorted(std::mem::take(&mut run)));
                ordered.extend_from_slice(block);
            }
        }
    }
    ordered.extend(sorted(run));
    ordered
}

/// `None` for a block that is no part of an aftermath.
fn stage(block: Block, run: &[(Stage, Block)], glossary: &Glossary) -> Option<Stage> {
    let has_fallen = |wanted: &dyn Fn(&S) -> bool| run.iter().any(|(_, it)| wanted(&it[0].said));
    Some(match &block[0].said {
        S::KnockOut { .. } | S::DiscardFrom { .. } => Stage::KnockOut,
        S::Prizes { .. } | S::PrizeCard { .. } => Stage::Prize,
        S::NowActive { .. } if block.len() == 1 => Stage::Promotion,
        S::Activate { .. } | S::Use { .. } if reacts(block, glossary) => Stage::Reaction,
        S::Use { owner, pokemon, .. }
            if glossary.texts(block).iter().all(|(text, _)| !text.is_read()) =>
        {
            let is_user = |said: &S| matches!(said, S::KnockOut { owner: whose, pokemon: it, .. } if (whose, &it.key) == (owner, &pokemon.key));
            return has_fallen(&is_user).then_some(Stage::Reaction);
        }
        S::Activate { .. } => match run.last() {
            // It sends the cards of that Knock Out elsewhere.
            Some((Stage::KnockOut, _)) => Stage::KnockOut,
            Some(_) => Stage::Later,
            None => return None,
        },
        _ => return None,
    })
}

/// Whether its text acts on an attack's damage or on a Knock Out. With no text to go by, a card
/// that puts damage counters does.
fn reacts(block: Block, glossary: &Glossary) -> bool {
    let texts = glossary.texts(block);
    let mut plays = texts.iter().filter_map(|(text, _)| text.program()).flat_map(|it| &it.plays);
    let is_unknown = matches!(block[0].said, S::Activate { .. })
        && texts.iter().all(|(text, _)| !text.is_read());
    plays.any(|it| {
        matches!(it.cause, Cause::Triggered(Moment::Damaged(..) | Moment::KnockedOut(..)))
    }) || is_unknown && block.iter().any(|it| matches!(it.said, S::Counters { .. }))
}

fn sorted(mut run: Vec<(Stage, Block)>) -> Vec<LogLine> {
    if run.iter().any(|(_, it)| matches!(it[0].said, S::KnockOut { .. })) {
        run.sort_by_key(|(stage, _)| *stage);
        // A line of cards belongs after the line that it completes, unless one came before it.
        for at in (0..run.len()).rev() {
            let is_head = |(_, head): &(Stage, Block)| completes(&run[at].1[0].said, &head[0].said);
            if let Some(head) = run.iter().position(is_head).filter(|&head| head > at) {
                run[at..=head].rotate_left(1);
            }
        }
    }
    run.into_iter().flat_map(|(_, block)| block.iter().cloned()).collect()
}

fn completes(cards: &S, head: &S) -> bool {
    match (cards, head) {
        (S::PrizeCard { .. }, S::Prizes { .. }) => true,
        (
            S::DiscardFrom { owner, pokemon, .. },
            S::KnockOut { owner: whose, pokemon: fallen, .. },
        ) => (owner, &pokemon.key) == (whose, &fallen.key),
        _ => false,
    }
}
