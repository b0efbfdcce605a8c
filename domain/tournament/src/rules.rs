use matchbook_core::{Refusal, Rule, Verdict};

pub const FINISHED: Rule =
    Rule::new("tournament.finished", "A finished tournament is not changed.");
pub const ENTRANT: Rule =
    Rule::new("tournament.entrant", "The entrant exists, and their status allows the action.");
pub const DECK_FIXED: Rule =
    Rule::new("tournament.deck_fixed", "A deck list is fixed once its player has been paired.");
pub const RESULTS_OWED: Rule =
    Rule::new("tournament.results_owed", "Every table has a result before play moves on.");
pub const NO_ROUND: Rule = Rule::new("tournament.no_round", "There is a round to act on.");
pub const SEATING: Rule =
    Rule::new("tournament.seating", "Each entrant has one place in a round, within their pod.");
pub const TABLE_IN_USE: Rule =
    Rule::new("tournament.table_in_use", "A table with recorded moves or a result stays seated.");
pub const PLAY_ON: Rule = Rule::new("tournament.play_on", "An elimination match needs a winner.");
pub const LEADER: Rule =
    Rule::new("tournament.leader", "The leader on time is the one that the recorded Prizes give.");
pub const ROUND_STARTED: Rule =
    Rule::new("tournament.round_started", "Nobody is seated late in a round that has started.");
pub const BRACKET: Rule =
    Rule::new("tournament.bracket", "The bracket agrees with the results before play moves on.");
pub const PAIRED_BY_TOM: Rule =
    Rule::new("tournament.paired_by_tom", "An imported tournament changes by importing again.");

pub fn ensure(holds: bool, rule: Rule, fault: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(Refusal::impossible(rule, fault())) }
}
