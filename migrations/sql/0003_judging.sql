-- Projections of a match's disputes, flags and rulings. `seq` is the event that a row comes from,
-- and `note` is a row of `notes`, which may have been erased.

-- One row for each penalty of a ruling. `judge` is the id of the token that gave it.
CREATE TABLE penalties (
    match      uuid NOT NULL,
    player     uuid,
    judge      uuid NOT NULL,
    note       uuid,
    at         timestamptz NOT NULL,
    seq        integer NOT NULL,
    seat       smallint NOT NULL,
    overturned boolean NOT NULL,
    category   text NOT NULL,
    severity   text NOT NULL,
    penalty    text NOT NULL,
    PRIMARY KEY (match, seq, seat)
);
CREATE INDEX ON penalties (player);

-- What a judge is wanted for: a dispute, a flagged violation or an appeal. It concerns the events
-- from `from_seq` to `to_seq`, and `codes` are the rules that were broken in them.
CREATE TABLE calls (
    match    uuid NOT NULL,
    note     uuid,
    at       timestamptz NOT NULL,
    seq      integer NOT NULL,
    from_seq integer NOT NULL,
    to_seq   integer NOT NULL,
    open     boolean NOT NULL,
    kind     text NOT NULL,
    codes    text[] NOT NULL,
    PRIMARY KEY (match, seq)
);
CREATE INDEX ON calls (at, match, seq) WHERE open;
