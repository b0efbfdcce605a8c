-- Inserts the played cards $1, the decks $2 and the watches $3. `OFFSET 0` forces one index look-up
-- for each row.
WITH cards AS (
    INSERT INTO played_cards (match, opened_at, card, audience)
    SELECT id, (SELECT opened_at FROM matches m WHERE m.id = r.id), card, audience
    FROM jsonb_to_recordset($1) AS r (id uuid, card text, audience text)
), decks AS (
    INSERT INTO shown_decks (match, opened_at, tournament, listed, ruleset, seat, audience,
        archetype, archetype_key, opponent, opponent_key, outcome, games, plays)
    SELECT id, opened_at, tournament,
        NOT EXISTS (SELECT FROM tournaments t WHERE t.id = tournament AND (unlisted OR test) OFFSET 0),
        ruleset, seat, audience, archetype, archetype_key, opponent, opponent_key, outcome, games, plays
    FROM jsonb_to_recordset($2) AS r (id uuid, seat smallint, audience text, archetype text,
        archetype_key text, opponent text, opponent_key text, outcome text, games jsonb, plays jsonb),
    LATERAL (SELECT opened_at, tournament, ruleset FROM matches m WHERE m.id = r.id OFFSET 0) m
)
INSERT INTO search_watches (match, seq, withheld, is_open)
SELECT * FROM jsonb_to_recordset($3) AS r (id uuid, seq integer, withheld integer, is_open boolean)
