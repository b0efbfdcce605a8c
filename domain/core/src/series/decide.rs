use super::action::DeckLine;
use super::ending::Ending;
use super::event::Copies;
use super::{MatchAction, MatchEvent, MatchResult, MatchSecret, ResultKind, Scope, rules};
use crate::secret::Audience;
use crate::{
    Basis, Decision, DeckEntry, DeckList, DeckProblem, Game, Refusal, Role, Rule, Seat, Verdict,
    Viewer, json,
};

/// The reasons for which staff may end a game or match, besides the game's own.
pub(crate) const ENDINGS: &[&str] = &[
    "reported",
    "concession",
    "agreed_draw",
    "time",
    "inactivity",
    "no_show",
    "bye",
    "penalty",
    "card_effect",
    "unfinished",
    "unstated",
];

const MAX_DECK: u32 = 500;

pub(crate) fn decide<G: Game>(d: &mut Decision<G>, action: &MatchAction) -> Verdict {
    match action {
        MatchAction::RegisterDeck { seat, deck, cards, size: Some(size) } => {
            d.acting_for(None)?;
            if deck.is_some() || !cards.is_empty() || !(1..=MAX_DECK).contains(&(*size).into()) {
                let rule = format!("`size` is from 1 to {MAX_DECK}, and goes with no list.");
                return Err(Refusal::malformed(rule));
            }
            d.emit_match_event(MatchEvent::DeckRegistered { seat: *seat, size: *size });
            Ok(())
        }
        MatchAction::RegisterDeck { seat, deck, cards, size: None } => {
            d.acting_for(Some(*seat))?;
            register_deck(d, *seat, deck.as_deref(), cards)
        }
        MatchAction::Concede { seat, scope } => {
            d.acting_for(Some(*seat))?;
            concede(d, *seat, *scope)
        }
        MatchAction::AgreeDraw { scope } => {
            d.acting_for(None)?;
            agree_draw(d, *scope)
        }
        MatchAction::EndGame { winner, reason } => {
            d.acting_for(None)?;
            known_ending::<G>(reason)?;
            check_agreed_draw(d, reason, winner.is_none())?;
            begin_game(d)?;
            still_in(d, *winner)?;
            d.set_basis(Basis::Declared);
            end_game(d, *winner, reason);
            Ok(())
        }
        MatchAction::ReportResult { outcome, winner, games_won, reason } => {
            d.acting_for(None)?;
            let outcome = outcome.unwrap_or(ResultKind::Win);
            let result = MatchResult {
                outcome,
                losers: losers(d, outcome),
                winner: *winner,
                reason: reason.as_deref().unwrap_or("reported").into(),
                games_won: games_won.clone().unwrap_or_else(|| self::games_won(d)),
            };
            still_open(d)?;
            check_result(d, &result)?;
            if games_won.is_some() {
                check_stated_score(&result)?;
            }
            d.set_basis(Basis::Declared);
            end_match(d, result, "unfinished");
            Ok(())
        }
        MatchAction::ReleaseSecrets {} => {
            d.needs_role(Role::Judge)?;
            d.emit_match_event(MatchEvent::SecretsReleased {});
            Ok(())
        }
    }
}

/// Starts the next game, unless one is in progress.
pub(crate) fn begin_game<G: Game>(d: &mut Decision<G>) -> Verdict {
    still_open(d)?;
    if !d.series().playing {
        d.emit_match_event(MatchEvent::GameStarted { game: d.series().game().saturating_add(1) });
        for (seat, _) in d.series().conceded.clone() {
            G::withdraw(d, seat)?;
        }
    }
    Ok(())
}

/// Ends the game, and the match too if the games so far decide it.
pub(crate) fn end_game<G: Game>(d: &mut Decision<G>, winner: Option<Seat>, reason: &str) {
    if !d.series().playing {
        return;
    }
    d.emit_match_event(MatchEvent::GameEnded { winner, reason: reason.into() });
    let winner = match d.series().ending(d.setup()) {
        Some(Ending::Win(seat)) => Some(seat),
        Some(Ending::Draw) => None,
        None => return,
    };
    d.emit_match_event(MatchEvent::MatchEnded { result: result(d, winner, reason) });
}

pub(super) fn end_match<G: Game>(d: &mut Decision<G>, result: MatchResult, game_reason: &str) {
    if d.series().playing {
        d.emit_match_event(MatchEvent::GameEnded { winner: None, reason: game_reason.into() });
    }
    d.emit_match_event(MatchEvent::MatchEnded { result });
}

fn concede<G: Game>(d: &mut Decision<G>, seat: Seat, scope: Scope) -> Verdict {
    still_open(d)?;
    let between_games = !d.series().playing && d.series().game() > 0;
    if !(between_games && scope == Scope::Match) {
        begin_game(d)?;
    }
    let was_out = d.series().has_conceded(seat);
    if scope == Scope::Game || d.series().has_left(seat) {
        still_in(d, Some(seat))?;
    }
    d.emit_match_event(MatchEvent::Conceded { seat, scope });
    let seats = Seat::all(d.setup().seats);
    let rest: Vec<_> = seats.filter(|&seat| !d.series().has_conceded(seat)).collect();
    match (&rest[..], d.series().playing) {
        (&[last], true) => end_game(d, Some(last), "concession"),
        (&[last], false) => end_match(d, result(d, Some(last), "concession"), "concession"),
        (_, true) if !was_out => G::withdraw(d, seat)?,
        _ => {}
    }
    Ok(())
}

fn agree_draw<G: Game>(d: &mut Decision<G>, scope: Scope) -> Verdict {
    match scope {
        Scope::Game => begin_game(d)?,
        Scope::Match => still_open(d)?,
    }
    d.emit_match_event(MatchEvent::DrawAgreed { scope });
    match scope {
        Scope::Game => end_game(d, None, "agreed_draw"),
        Scope::Match => end_match(d, result(d, None, "agreed_draw"), "agreed_draw"),
    }
    Ok(())
}

fn register_deck<G: Game>(
    d: &mut Decision<G>,
    seat: Seat,
    text: Option<&str>,
    lines: &[DeckLine],
) -> Verdict {
    if d.role() == Role::Seat && (d.series().game() > 0 || d.deck(seat).is_some()) {
        return Err(Refusal::impossible(rules::DECK_FIXED, "Only staff can change the list now."));
    }
    let unreadable = |cause: String| Refusal::impossible(rules::DECK_UNREADABLE, cause);
    let (deck, unread) = match (text, lines) {
        (Some(text), []) => G::read_deck(text.as_bytes(), d.catalogue())
            .map_err(|cause| unreadable(format!("The deck list cannot be read: {cause}.")))?,
        (None, [_, ..]) => (listed_deck(d, seat, lines)?, Vec::new()),
        _ => return Err(Refusal::malformed("`register_deck` takes either `deck` or `cards`.")),
    };
    let size = deck.size();
    if size > MAX_DECK {
        return Err(unreadable(format!("The list has {size} cards; the limit is {MAX_DECK}.")));
    }
    // A match needs no card data, so an unknown card is no fault here.
    let unread = unread.into_iter().filter(|found| found.code != DeckProblem::UNKNOWN_CARD.code);
    for problem in unread.chain(G::check_deck(d.setup().edition, &d.setup().options, &deck)) {
        // The reader quotes the line, which may hold a name and so must stay out of the log.
        let message = match problem.line {
            Some(line) if problem.code == DeckProblem::UNREAD_LINE.code && d.is_flagging() => {
                format!("Line {line} of the list is not a card.")
            }
            _ => problem.message,
        };
        d.irregular_in_secret(Rule::new(problem.code, ""), message)?;
    }
    let lines = (deck.entries.iter())
        .map(|entry| DeckLine { card: entry.card.id().into(), count: entry.count })
        .collect();
    d.kept_as =
        Some(json::raw(&MatchAction::RegisterDeck { seat, deck: None, cards: lines, size: None }));
    let cards = (deck.entries.iter())
        .map(|entry| Copies { card: d.keep(entry.card.clone()).id().clone(), count: entry.count })
        .collect();
    d.emit_match_secret(
        MatchEvent::DeckRegistered { seat, size: u16::try_from(size).unwrap_or(u16::MAX) },
        Audience::of(&[seat]).with(Viewer::Scorer),
        MatchSecret::Deck { cards },
    );
    Ok(())
}

fn listed_deck<G: Game>(
    d: &mut Decision<G>,
    seat: Seat,
    lines: &[DeckLine],
) -> Verdict<DeckList<G::Facts>> {
    let entries =
        lines.iter().filter(|line| line.count > 0).take(MAX_DECK as usize + 1).map(|line| {
            Ok(DeckEntry { card: d.card(seat, &line.card)?, count: line.count, line: None })
        });
    Ok(DeckList { entries: entries.collect::<Verdict<_>>()? })
}

pub(super) fn check_result<G: Game>(d: &Decision<G>, result: &MatchResult) -> Verdict {
    known_ending::<G>(&result.reason)?;
    let (seats, best_of) = (d.setup().seats, d.setup().best_of);
    check_agreed_draw(d, &result.reason, result.outcome == ResultKind::Draw)?;
    let won = &result.games_won;
    let is_won_outright = won.iter().any(|&games| games >= d.setup().majority());
    let tiebreaker_games = u32::from(d.setup().needs_winner() && best_of.is_multiple_of(2));
    let fault = if (result.outcome == ResultKind::Win) != result.winner.is_some() {
        "A win needs a `winner`, and no other outcome has one.".to_owned()
    } else if won.len() != usize::from(seats) {
        format!("`games_won` needs a number for each of the {seats} seats.")
    } else if won.iter().map(|&games| u32::from(games)).sum::<u32>()
        > u32::from(best_of) + tiebreaker_games
    {
        format!("`games_won` adds up to more than a best of {best_of}.")
    } else if result.outcome == ResultKind::Draw && is_won_outright && d.setup().follows_handbook()
    {
        format!("The `outcome` is a draw, but `games_won` wins a best of {best_of}.")
    } else {
        return Ok(());
    };
    Err(Refusal::impossible(rules::RESULT, fault))
}

fn check_agreed_draw<G: Game>(d: &Decision<G>, reason: &str, is_draw: bool) -> Verdict {
    if reason == "agreed_draw" && !is_draw && d.setup().follows_handbook() {
        let fault = "The `reason` is `agreed_draw`, so it must be a draw, with no `winner`.";
        return Err(Refusal::impossible(rules::RESULT, fault));
    }
    Ok(())
}

/// Checks a score that staff typed. One from the record may lack games that nobody recorded.
pub(crate) fn check_stated_score(result: &MatchResult) -> Verdict {
    let loser = result.winner.filter(|&winner| is_behind(&result.games_won, winner));
    match loser.filter(|_| result.reason == "reported") {
        Some(seat) => {
            let fault = format!(
                "{seat} is the `winner`, but is behind in `games_won`, which is in seat order. \
                 If that is right, give a `reason` such as `concession`."
            );
            Err(Refusal::impossible(rules::RESULT, fault))
        }
        None => Ok(()),
    }
}

pub(crate) fn is_behind(games_won: &[u8], seat: Seat) -> bool {
    games_won.get(seat.index()).is_some_and(|own| games_won.iter().any(|other| other > own))
}

fn known_ending<G: Game>(reason: &str) -> Verdict {
    if ENDINGS.contains(&reason) || G::ENDINGS.contains(&reason) {
        return Ok(());
    }
    let known = [ENDINGS, G::ENDINGS].concat().join(", ");
    Err(Refusal::impossible(rules::RESULT, format!("The reason must be one of: {known}.")))
}

fn still_open<G: Game>(d: &Decision<G>) -> Verdict {
    match d.series().result {
        Some(_) => {
            let fault =
                "The match has ended. Undo its last entry, or have a judge amend the result.";
            Err(Refusal::impossible(rules::FINISHED, fault))
        }
        None => Ok(()),
    }
}

fn still_in<G: Game>(d: &Decision<G>, seat: Option<Seat>) -> Verdict {
    match seat.filter(|&seat| d.series().has_conceded(seat)) {
        Some(seat) => Err(Refusal::impossible(rules::CONCEDED, format!("{seat} has conceded."))),
        None => Ok(()),
    }
}

fn games_won<G: Game>(d: &Decision<G>) -> Vec<u8> {
    d.series().games_won(d.setup().seats)
}

pub(super) fn result<G: Game>(d: &Decision<G>, winner: Option<Seat>, reason: &str) -> MatchResult {
    let outcome = if winner.is_some() { ResultKind::Win } else { ResultKind::Draw };
    let (games_won, losers) = (games_won(d), losers(d, outcome));
    MatchResult { outcome, winner, reason: reason.into(), games_won, losers }
}

fn losers<G: Game>(d: &Decision<G>, outcome: ResultKind) -> Vec<Seat> {
    d.series().losers(outcome, d.setup().seats, d.setup().best_of)
}
