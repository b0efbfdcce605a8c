-- Stores the rows that a history reads for matches :from to :to, as copies of the match :model.
-- They have no events. Each of 100 players meets the next one, so every page is full.
CREATE TEMPORARY TABLE copies AS
SELECT md5(n::text)::uuid AS id, '2020-01-01'::timestamptz + n * interval '1 minute' AS at,
    ARRAY[lpad(to_hex(n % 100), 32, '0'), lpad(to_hex((n + 1) % 100), 32, '0')]::uuid[] AS players
FROM generate_series(:from, :to - 1) AS n;

-- Checking each foreign key would take most of the time.
SET session_replication_role = replica;
INSERT INTO players (id, name) SELECT DISTINCT players[1], 'Bot' FROM copies ON CONFLICT DO NOTHING;
INSERT INTO streams (id, seq, hash) SELECT c.id, seq, hash FROM copies c, streams s WHERE s.id = :model;
INSERT INTO matches (id, ruleset, opened_at, visibility, game)
SELECT c.id, ruleset, at, visibility, game FROM copies c, matches m WHERE m.id = :model;
INSERT INTO seats (match, seat, player) SELECT id, seat, players[seat + 1] FROM copies, seats WHERE match = :model;
INSERT INTO summaries (match, seq, summary) SELECT id, seq, summary FROM copies, summaries WHERE match = :model;
INSERT INTO histories (match, player, opened_at, seat, ruleset, outcome, game, games, tally)
SELECT id, players[seat + 1], at, seat, ruleset, outcome, game, games, tally FROM copies, histories WHERE match = :model;
INSERT INTO meetings (match, player, opponent, opened_at)
SELECT id, players[seat + 1], players[2 - seat], at FROM copies, seats WHERE match = :model;
