//! What a case file says of a match that was imported.

use crate::service::Source;

pub(super) fn name(source: Source) -> &'static str {
    match source {
        Source::BattleLog => "A Pokémon TCG Live battle log",
        Source::Notation => "A file in notation",
        Source::Tom => "A TOM file",
    }
}

/// Which events the file gave, and what their times are.
pub(super) fn account(source: Source) -> &'static str {
    match source {
        Source::BattleLog => {
            "The plays were imported from a battle log, so their times are those of the import, \
            and not of the game."
        }
        Source::Notation => {
            "The match was imported from a file in notation, so the times of that file's plays are \
            those of the import, and not of the game."
        }
        Source::Tom => {
            "The pairing was imported from a TOM file, which can give a result but no plays. The \
            times of what it gave are those of an import, and not of the game."
        }
    }
}

/// Why the record may differ from what happened.
pub(super) fn doubt(source: Option<Source>) -> &'static str {
    match source {
        None => {
            "That the record is what happened at the table. People entered the cards, coins and \
            dice, and the times are the service's."
        }
        Some(Source::BattleLog) => {
            "That the game was played as recorded, or when. The service read a battle log that \
            somebody sent it. Such a log is unsigned text, which anyone can edit, and it is not in \
            this file. The match's date is the sender's word, or else the day of the import."
        }
        Some(Source::Notation) => {
            "That the game was played as recorded, or when. The service read a file in notation \
            that somebody sent it, and any later events were entered by people. The match's date \
            is that file's, or else the day of the import."
        }
        Some(Source::Tom) => {
            "That the record is what happened at the table, or when. The pairing and the date are \
            those of a TOM file that somebody sent, which is unsigned and is not in this file. The \
            result is that file's or was entered by people, as were any plays."
        }
    }
}
