-- Fills an empty, migrated database with the rows that 1,000,000 reported matches among 20,000
-- players would leave, for looking at query plans. There are no events, so use a throwaway one.
-- Player 0 is in every tenth match.
SET session_replication_role = replica;
CREATE FUNCTION pg_temp.id(kind integer, n bigint) RETURNS uuid LANGUAGE sql IMMUTABLE
    AS $$ SELECT (lpad(to_hex(kind), 8, '0') || lpad(to_hex(n), 24, '0'))::uuid $$;

INSERT INTO players (id, name, words, masked_words)
SELECT pg_temp.id(1, n), 'Player ' || n, 'player ' || n, 'player ' || left(n::text, 1)
FROM generate_series(0, 19999) AS n;

INSERT INTO matches (id, ruleset, game, opened_at, visibility)
SELECT pg_temp.id(2, n), 'pokemon-dp', 'pokemon', timestamptz '2020-01-01' + n * interval '1 min', 'live'
FROM generate_series(1, 1000000) AS n;

INSERT INTO streams SELECT id, 2, sha256('') FROM matches;

INSERT INTO summaries SELECT id, 2, '{"games": [], "seats": [], "result":
    {"outcome": "win", "winner": 0, "reason": "reported", "games_won": [1, 0]}}' FROM matches;

INSERT INTO seats (match, seat, player)
SELECT pg_temp.id(2, n), seat, pg_temp.id(1, CASE
    WHEN seat = 1 THEN 10000 + abs(hashint4(n) % 10000)
    WHEN n % 10 = 0 THEN 0
    ELSE n % 9973
END)
FROM generate_series(1, 1000000) AS n, generate_series(0, 1) AS seat;

INSERT INTO histories (match, seat, player, opened_at, ruleset, game, outcome)
SELECT match, seat, player, opened_at, ruleset, game, (ARRAY['win', 'loss'])[seat + 1]
FROM seats JOIN matches ON id = match;

INSERT INTO meetings (match, player, opponent, opened_at)
SELECT match, own.player, other.player, opened_at
FROM histories own JOIN seats other USING (match) WHERE own.seat <> other.seat;

ANALYZE;
