-- What is kept about a tournament outside its chain. `finished` moves with the stream's head.
-- An imported one is known again by the digest of its TOM id, or of what stands in for an id.
CREATE TABLE tournaments (
    id         uuid PRIMARY KEY REFERENCES streams,
    name       text NOT NULL,
    date       date NOT NULL,
    ruleset    text NOT NULL,
    other_game text,
    visibility text NOT NULL,
    finished   boolean NOT NULL DEFAULT false,
    tom_id     text,
    tom_key    bytea UNIQUE,
    tom_alias  bytea
);
CREATE INDEX ON tournaments (date, id);
CREATE INDEX ON tournaments (tom_alias);

-- Who each entrant number is. `deck` is what they call their deck.
CREATE TABLE entrants (
    tournament uuid NOT NULL REFERENCES tournaments,
    number     integer NOT NULL,
    player     uuid NOT NULL REFERENCES players,
    deck       text,
    PRIMARY KEY (tournament, number)
);
CREATE INDEX ON entrants (player, tournament);

CREATE INDEX ON matches (tournament) WHERE tournament IS NOT NULL;

-- The member of staff who holds a token, whose outside id goes on the penalty report.
ALTER TABLE tokens ADD holder uuid REFERENCES players;
CREATE INDEX ON tokens (holder) WHERE holder IS NOT NULL;
