//! The rules that hold in every game.

crate::record::rules! {
    FINISHED = "match.finished": "Nothing more is played once a match has its result.";
    SEAT = "match.seat": "An action names only seats that the match has.";
    CONCEDED = "match.conceded": "A seat that has conceded takes no further part.";
    RESULT = "match.result": "A result has a winner exactly when it is a win, and a known reason.";
    DECK_FIXED = "match.deck_fixed": "A seat registers its deck list once, before the first game. Staff may replace it.";
    DECK_UNREADABLE = "match.deck_unreadable": "A deck list is text that the game's reader understands.";
    CARD = "match.card": "A card has a name of 1 to 120 characters, and one id has one set of facts.";
    LENGTH = "match.length": "A match holds at most 100,000 events.";
    PRIZE_PENALTY = "match.prize_penalty": "A Prize penalty needs a game in progress that has Prizes.";
}
