-- Stores the rows that searches read for matches :from to :to. They have no events, and take their
-- heads and summaries from the matches :finished and :open. Each mix is the same at every size:
-- 24 archetypes and 500 cards, of which a few are common and most are rare; 500 players; four
-- rulesets; a tournament for every other hundred matches; and one match in ten that is not public.
-- Only the first 10,000 include open matches, since play in progress does not grow with the past.
SELECT setseed(0.5);
SET work_mem = '256MB';
CREATE FUNCTION pg_temp.id(kind integer, n integer) RETURNS uuid LANGUAGE sql IMMUTABLE
    AS $$ SELECT (lpad(to_hex(kind), 8, '0') || lpad(to_hex(n), 24, '0'))::uuid $$;

CREATE TEMPORARY TABLE made AS
SELECT pg_temp.id(1, n) AS id, '2020-01-01Z'::timestamptz + n * interval '1 minute' AS at,
    CASE WHEN n / 100 % 2 = 0 THEN pg_temp.id(2, n / 200) END AS tournament,
    CASE n % 50 WHEN 1 THEN 'star-wars-2002' WHEN 2 THEN 'star-wars-2005' WHEN 3 THEN 'pokemon-dp'
        ELSE 'pokemon-standard' END AS ruleset,
    CASE WHEN n % 50 IN (1, 2) THEN 'star-wars' ELSE 'pokemon' END AS game,
    n < 10000 AND n % 100 = 0 AS is_open, n % 10 = 9 AS is_hidden,
    floor(random() * 250)::integer AS player0, 250 + floor(random() * 250)::integer AS player1,
    floor(24 * random() ^ 2)::integer AS deck0, floor(24 * random() ^ 2)::integer AS deck1,
    floor(random() * 2)::integer AS winner, floor(random() * 2)::integer AS starter
FROM generate_series(:from, :to - 1) AS n;

CREATE TEMPORARY TABLE seated AS
SELECT id, at, tournament, ruleset, game, seat, pg_temp.id(3, player) AS player, own, other,
    CASE WHEN is_hidden THEN 'staff' ELSE 'everyone' END AS audience,
    CASE WHEN is_open THEN NULL WHEN seat = winner THEN 'win' ELSE 'loss' END AS outcome,
    seat = starter AS first, floor(500 * random() ^ 3)::integer AS card,
    1 + floor(random() * 4)::integer AS turn
FROM made, LATERAL (VALUES (0, player0, deck0, deck1), (1, player1, deck1, deck0)) s (seat, player, own, other);

-- Checking each foreign key would take most of the time.
SET session_replication_role = replica;
INSERT INTO players (id, name) SELECT pg_temp.id(3, n), 'Bot' FROM generate_series(0, 499) n ON CONFLICT DO NOTHING;
INSERT INTO streams (id, seq, hash)
SELECT c.id, seq, hash FROM (SELECT id FROM made UNION ALL SELECT DISTINCT tournament FROM made) c, streams s
WHERE s.id = :finished AND c.id IS NOT NULL;
INSERT INTO tournaments (id, name, date, ruleset, visibility)
SELECT tournament, 'Friday', min(at), 'pokemon-standard', 'live' FROM made WHERE tournament IS NOT NULL GROUP BY 1;
INSERT INTO matches (id, ruleset, opened_at, tournament, visibility, game)
SELECT id, ruleset, at, tournament, CASE WHEN is_hidden THEN 'never' ELSE 'live' END, game FROM made;
INSERT INTO seats (match, seat, player) SELECT id, seat, player FROM seated;
INSERT INTO summaries (match, seq, summary, open_since)
SELECT id, seq, summary, CASE WHEN is_open THEN at END
FROM made JOIN summaries ON match = CASE WHEN is_open THEN :open::uuid ELSE :finished END;
INSERT INTO histories (match, player, opened_at, seat, ruleset, outcome, game, tournament)
SELECT id, player, at, seat, ruleset, outcome, game, tournament FROM seated;
INSERT INTO search_watches (match, seq, is_open) SELECT id, seq, true FROM made JOIN streams USING (id) WHERE is_open;
INSERT INTO played_cards (match, opened_at, card, audience)
SELECT id, at, 'card' || card, audience FROM seated ON CONFLICT DO NOTHING;
INSERT INTO shown_decks (match, opened_at, tournament, seat, listed, audience, ruleset,
    archetype, archetype_key, opponent, opponent_key, outcome, games, plays)
SELECT id, at, tournament, seat, true, audience, ruleset,
    'Deck ' || own, 'deck' || own, 'Deck ' || other, 'deck' || other, outcome,
    jsonb_build_array(jsonb_build_object('first', first, 'outcome', outcome)),
    jsonb_build_array(jsonb_build_object('card', 'Card ' || card, 'turn', turn, 'times', 1, 'is_earliest', true))
FROM seated;

TRUNCATE deck_totals;
INSERT INTO deck_totals SELECT * FROM missing_totals;
