-- What a tournament lets its players do for themselves.
ALTER TABLE tournaments
    ADD player_reports boolean NOT NULL DEFAULT true,
    ADD player_scoring boolean NOT NULL DEFAULT false,
    ADD deck_deadline timestamptz;

-- What each seat says the result is, until all agree. `since` is the match's position when it last
-- lost a result, or 0, so that a report from before then does not count again.
CREATE TABLE reports (
    match     uuid NOT NULL REFERENCES matches,
    seat      smallint NOT NULL,
    since     integer NOT NULL,
    token     uuid NOT NULL REFERENCES tokens,
    winner    smallint,
    games_won smallint[] NOT NULL,
    PRIMARY KEY (match, seat)
);

-- The players who are waiting for a judge. A row goes when its call is closed.
CREATE TABLE table_calls (
    id         uuid PRIMARY KEY,
    tournament uuid NOT NULL,
    entrant    integer NOT NULL,
    match      uuid NOT NULL REFERENCES matches,
    at         timestamptz NOT NULL,
    UNIQUE (tournament, entrant),
    FOREIGN KEY (tournament, entrant) REFERENCES entrants
);
