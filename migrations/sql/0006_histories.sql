-- `words` is the name folded for search, and `masked_words` the same with the surname cut short.
-- A merged or erased player keeps their row, so that its id still leads somewhere.
ALTER TABLE players
    ADD birth_year   smallint,
    ADD words        text NOT NULL DEFAULT '',
    ADD masked_words text COLLATE "C" NOT NULL DEFAULT '',
    ADD merged_into  uuid REFERENCES players,
    ADD erased       boolean NOT NULL DEFAULT false;

CREATE FUNCTION searchable(words text) RETURNS tsvector LANGUAGE sql IMMUTABLE
    AS $$ SELECT array_to_tsvector(string_to_array(words, ' ')) $$;
CREATE INDEX ON players USING gin (searchable(words));
CREATE INDEX ON players (masked_words, id);
CREATE INDEX ON players (merged_into) WHERE merged_into IS NOT NULL;

-- All that is left of an erased player's aliases: their HMAC under the one key below.
CREATE TABLE erased_aliases (
    mac    bytea PRIMARY KEY,
    player uuid NOT NULL REFERENCES players
);
CREATE TABLE erasure_key (key bytea NOT NULL);
INSERT INTO erasure_key VALUES (uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()));

-- `game` is the ruleset's, unless the match only holds the result of another game.
ALTER TABLE matches
    ADD game text NOT NULL DEFAULT '',
    ADD void boolean NOT NULL DEFAULT false;
ALTER TABLE seats ADD deck text;

-- Matches that changed, for what spans streams. A row is deleted once its follower has run, so no
-- reader keeps a position that a late commit could fall behind.
CREATE TABLE follow_ups (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    follower  text NOT NULL,
    match     uuid NOT NULL,
    opened_at timestamptz NOT NULL,
    due       timestamptz NOT NULL DEFAULT '-infinity'
);
CREATE INDEX ON follow_ups (follower, opened_at, match);

-- The tables below are projections.

-- `games` lists the seat's finished games.
ALTER TABLE histories
    ADD game       text NOT NULL DEFAULT '',
    ADD tournament uuid,
    ADD side       text,
    ADD games      jsonb NOT NULL DEFAULT '[]',
    ADD tally      jsonb;

-- A row for each ordered pair of a match's players, so that head to head is one index range.
CREATE TABLE meetings (
    match     uuid NOT NULL,
    player    uuid NOT NULL,
    opponent  uuid NOT NULL,
    opened_at timestamptz NOT NULL,
    PRIMARY KEY (match, player, opponent)
);
CREATE INDEX ON meetings (player, opponent, opened_at, match);

-- A player's rating just after a match.
CREATE TABLE ratings (
    match      uuid NOT NULL,
    player     uuid NOT NULL,
    opened_at  timestamptz NOT NULL,
    rating     float8 NOT NULL,
    deviation  float8 NOT NULL,
    volatility float8 NOT NULL,
    matches    integer NOT NULL,
    game       text NOT NULL,
    PRIMARY KEY (match, player)
);
CREATE INDEX ON ratings (player, game, opened_at, match);

-- Each player's last row of `ratings` in each game.
CREATE TABLE leaderboard (LIKE ratings, PRIMARY KEY (player, game));
CREATE INDEX ON leaderboard (game, rating, player);

CREATE FUNCTION win_record(outcomes text[]) RETURNS jsonb LANGUAGE sql IMMUTABLE AS $$
    SELECT jsonb_build_object(
        'wins', count(*) FILTER (WHERE outcome = 'win'),
        'losses', count(*) FILTER (WHERE outcome = 'loss'),
        'draws', count(*) FILTER (WHERE outcome = 'draw'),
        'win_pct', round(100 * avg((outcome = 'win')::integer), 2)
    )
    FROM unnest(outcomes) AS outcome
$$;

-- A deck's name would help the next opponent, so it waits for the result and for the moves.
CREATE VIEW public_decks AS
SELECT match FROM matches JOIN summaries ON match = id
WHERE summary -> 'result' <> 'null' AND CASE visibility
    WHEN 'never' THEN false
    WHEN 'after_event' THEN tournament IS NULL
        OR tournament IN (SELECT t.id FROM tournaments t WHERE finished)
    ELSE true
END;
