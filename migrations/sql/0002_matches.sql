-- People stay out of the chain, so that they can be erased.
CREATE TABLE players (
    id   uuid PRIMARY KEY,
    name text NOT NULL
);

-- What other systems call a player. `key` is the value in the form that is compared.
CREATE TABLE aliases (
    kind   text NOT NULL,
    key    text NOT NULL,
    player uuid NOT NULL REFERENCES players,
    PRIMARY KEY (kind, key)
);
CREATE INDEX ON aliases (player, kind);

CREATE TABLE matches (
    id         uuid PRIMARY KEY REFERENCES streams,
    ruleset    text NOT NULL,
    opened_at  timestamptz NOT NULL,
    tournament uuid REFERENCES streams,
    visibility text NOT NULL
);
CREATE INDEX ON matches (opened_at, id);

-- `player` is null for a seat whose player is not known.
CREATE TABLE seats (
    match  uuid NOT NULL REFERENCES matches,
    seat   smallint NOT NULL,
    player uuid REFERENCES players,
    PRIMARY KEY (match, seat)
);
CREATE INDEX ON seats (player);

CREATE TABLE tokens (
    id         uuid PRIMARY KEY,
    hash       bytea NOT NULL UNIQUE,
    role       text NOT NULL,
    match      uuid REFERENCES matches,
    tournament uuid REFERENCES streams,
    seat       smallint,
    label      text,
    created_at timestamptz NOT NULL DEFAULT now(),
    revoked_at timestamptz
);
CREATE INDEX ON tokens (match);
CREATE INDEX ON tokens (tournament);
CREATE INDEX revoked_tokens ON tokens (id) WHERE revoked_at IS NOT NULL;

-- `hash` is the SHA-256 of `cards`.
CREATE TABLE catalogues (
    hash  bytea NOT NULL,
    game  text NOT NULL,
    size  integer NOT NULL,
    cards bytea NOT NULL,
    PRIMARY KEY (hash, game)
);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON catalogues
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- What new matches pin. A game with no row uses its demo cards.
CREATE TABLE current_catalogues (
    game text PRIMARY KEY,
    hash bytea NOT NULL,
    FOREIGN KEY (hash, game) REFERENCES catalogues
);

-- `source` and `report` quote the file, and so hold the players' handles.
CREATE TABLE imported_logs (
    fingerprint bytea PRIMARY KEY,
    match       uuid NOT NULL UNIQUE REFERENCES matches,
    source      bytea,
    report      jsonb
);

-- Free text, which events name by id. It is erased with `player`, or with any player of the match
-- that `stream` is.
CREATE TABLE notes (
    id     uuid PRIMARY KEY,
    stream uuid NOT NULL REFERENCES streams,
    player uuid REFERENCES players,
    text   text NOT NULL
);
CREATE INDEX ON notes (stream);

-- The tables below are projections. `seq` is the position that a row was made from.

CREATE TABLE summaries (
    match   uuid PRIMARY KEY,
    seq     integer NOT NULL,
    summary jsonb NOT NULL
);

CREATE TABLE histories (
    match     uuid NOT NULL,
    player    uuid NOT NULL,
    opened_at timestamptz NOT NULL,
    seat      smallint NOT NULL,
    ruleset   text NOT NULL,
    outcome   text,
    PRIMARY KEY (match, seat)
);
CREATE INDEX ON histories (player, opened_at, match);
