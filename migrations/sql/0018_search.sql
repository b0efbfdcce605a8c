-- Each filter of the list of matches has an index in the list's order.
CREATE INDEX ON matches (ruleset, opened_at, id);
CREATE INDEX ON matches (game, opened_at, id);
CREATE INDEX ON matches (tournament, opened_at, id) WHERE tournament IS NOT NULL;
DROP INDEX matches_tournament_idx;

-- The match's `opened_at` for as long as it has no result.
ALTER TABLE summaries ADD open_since timestamptz;
UPDATE summaries SET open_since = opened_at FROM matches WHERE id = match AND summary -> 'result' = 'null';
CREATE INDEX ON summaries (open_since, match) WHERE open_since IS NOT NULL;

-- The tournaments that lie within their league's dates.
CREATE VIEW league_tournaments AS
SELECT league, tournament
FROM league_events JOIN leagues l ON l.id = league
WHERE (
    SELECT date BETWEEN coalesce(starts, date) AND coalesce(ends, date)
    FROM tournaments t WHERE t.id = tournament
);

-- Matches whose rows below must be made again. Where `withdraws` is set, the old rows may tell
-- what is no longer public, so they are removed before any search is answered.
CREATE TABLE search_queue (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    match     uuid NOT NULL,
    withdraws boolean NOT NULL DEFAULT false
);
CREATE INDEX ON search_queue (match);
CREATE INDEX ON search_queue (id) WHERE withdraws;
INSERT INTO search_queue (match) SELECT id FROM matches ORDER BY opened_at, id;

-- The tables below are projections.

-- Matches whose rows grow old with nothing being queued: by play, or as a delay runs out. The rows
-- were made at position `seq`, and `withheld` is the first event that was still delayed.
CREATE TABLE search_watches (
    match      uuid PRIMARY KEY,
    written_at timestamptz NOT NULL DEFAULT now(),
    seq        integer NOT NULL,
    withheld   integer,
    is_open    boolean NOT NULL
);
CREATE INDEX ON search_watches (is_open, written_at);

CREATE VIEW unsettled_searches AS
SELECT match FROM search_queue UNION ALL SELECT match FROM search_watches;

-- A row's `audience` is `everyone`, or `staff` for those who see moves before they are public, or
-- `public` for all the others, to whom a delayed match has come less far.

-- `card` is a name in the form that is compared.
CREATE TABLE played_cards (
    match     uuid NOT NULL,
    opened_at timestamptz NOT NULL,
    card      text COLLATE "C" NOT NULL,
    audience  text NOT NULL,
    PRIMARY KEY (match, card, audience)
);
CREATE INDEX ON played_cards (card, opened_at, match);

-- The decks that have an archetype. `opponent` is the archetype of the one other deck, or else
-- empty. Each `_key` is a name in the form that is compared. `listed` is false in an unlisted
-- tournament or a test.
CREATE TABLE shown_decks (
    match         uuid NOT NULL,
    opened_at     timestamptz NOT NULL,
    tournament    uuid,
    seat          smallint NOT NULL,
    listed        boolean NOT NULL,
    audience      text NOT NULL,
    ruleset       text NOT NULL,
    archetype     text COLLATE "C" NOT NULL,
    archetype_key text COLLATE "C" NOT NULL,
    opponent      text COLLATE "C" NOT NULL,
    opponent_key  text COLLATE "C" NOT NULL,
    outcome       text,
    games         jsonb NOT NULL,
    plays         jsonb NOT NULL,
    PRIMARY KEY (match, seat, audience)
);
CREATE INDEX ON shown_decks (archetype_key, opened_at, match);
CREATE INDEX ON shown_decks (archetype_key, opponent_key, opened_at, match);
CREATE INDEX ON shown_decks (ruleset, opened_at);
CREATE INDEX ON shown_decks (tournament) WHERE tournament IS NOT NULL;

-- What each deck of a finished match adds to the totals. Under the topics `matches`, `first` and
-- `second`, `name` is the opponent. Under `cards` it is a card, and the deck's outcome is counted
-- only on the earliest turn that it was played.
CREATE VIEW deck_counts AS
SELECT match, seat, opened_at, tournament, listed, ruleset, audience, archetype, archetype_key,
    topic, name, turn, c.plays,
    (c.outcome = 'win')::integer AS wins,
    (c.outcome = 'loss')::integer AS losses,
    (c.outcome = 'draw')::integer AS draws
FROM shown_decks d, LATERAL (
    SELECT 'matches' AS topic, opponent AS name, 0 AS turn, 0 AS plays, d.outcome
    UNION ALL
    SELECT CASE WHEN first THEN 'first' ELSE 'second' END, opponent, 0, 0, g.outcome
    FROM jsonb_to_recordset(games) AS g (first boolean, outcome text)
    UNION ALL
    SELECT 'cards', card, turn, times, CASE WHEN is_earliest THEN d.outcome ELSE '' END
    FROM jsonb_to_recordset(d.plays) AS p (card text, turn integer, times integer, is_earliest boolean)
) c
WHERE d.outcome IS NOT NULL;

-- The sums of the listed rows of `deck_counts`. Room on each page lets a sum change in place.
CREATE TABLE deck_totals (
    plays         bigint NOT NULL,
    wins          bigint NOT NULL,
    losses        bigint NOT NULL,
    draws         bigint NOT NULL,
    turn          integer NOT NULL,
    ruleset       text NOT NULL,
    topic         text NOT NULL,
    audience      text NOT NULL,
    archetype     text COLLATE "C" NOT NULL,
    archetype_key text COLLATE "C" NOT NULL,
    name          text COLLATE "C" NOT NULL,
    PRIMARY KEY (ruleset, topic, archetype_key, archetype, audience, name, turn)
) WITH (fillfactor = 70);

-- What the totals lack, which is nothing unless rows were changed by hand.
CREATE VIEW missing_totals AS
SELECT sum(plays) AS plays, sum(wins) AS wins, sum(losses) AS losses, sum(draws) AS draws,
    turn, ruleset, topic, audience, archetype, archetype_key, name
FROM (
    SELECT plays, wins, losses, draws, turn, ruleset, topic, audience, archetype, archetype_key, name
    FROM deck_counts WHERE listed
    UNION ALL
    SELECT -plays, -wins, -losses, -draws, turn, ruleset, topic, audience, archetype, archetype_key, name
    FROM deck_totals
) counts
GROUP BY turn, ruleset, topic, audience, archetype, archetype_key, name
HAVING (sum(plays), sum(wins), sum(losses), sum(draws)) <> (0, 0, 0, 0);
