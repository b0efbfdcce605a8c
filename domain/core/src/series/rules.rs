//! The rules that hold in every game.

crate::rules! {
    FINISHED = "match.finished": "Nothing more is played once a match has its result.";
    SEAT = "match.seat": "An action names only seats that the match has.";
    CONCEDED = "match.conceded": "A seat that has conceded takes no further part.";
    RESULT = "match.result": "A result has a winner exactly when it is a win, and a known reason. Its reason and score do not contradict it.";
    DECK_FIXED = "match.deck_fixed": "A seat registers its deck list once, before the first game. Staff may replace it.";
    DECK_UNREADABLE = "match.deck_unreadable": "A deck list is text that the game's reader understands.";
    CARD = "match.card": "A card has a name of 1 to 120 characters, and one id has one set of facts.";
    LENGTH = "match.length": "A match holds at most 100,000 events and 2,000 different cards, and each seat may enter only its share. Staff can still give a result or a ruling.";
    CORRECTION = "match.correction": "A correction concerns a play that is on the table, and leaves every later one possible. Only a judge corrects a match whose result is confirmed.";
    TAKE_BACK = "match.take_back": "A seat asks to take back the last play, if that is its own and no judge is concerned with it. Staff grant the request or, outside a tournament, all the other seats. A declined request is not made again.";
    DISPUTE = "match.dispute": "A dispute concerns events of the match and is ruled on once. Each seat has at most 20 open at a time, as have the scorers and the judges.";
    REWIND = "match.rewind": "A ruling rewinds to the end of an action that no correction has replaced, and not out of the game of a penalty that stands.";
    REPAIR = "match.repair": "A repair needs a game in progress.";
    APPEAL = "match.appeal": "A ruling is appealed once, and is then upheld or overturned. It can also be overturned without an appeal.";
    PENALTY = "match.penalty": "A ruling gives a seat at most one penalty, and two disputes about the same plays do not give it twice.";
    NO_RESULT = "match.no_result": "A result is confirmed or amended only once the match has one. A seat confirms it once.";
    PRIZE_PENALTY = "match.prize_penalty": "A Prize penalty needs a game that has Prizes and has not ended.";
}
