-- Projects the match $1 at position $2, from its summary $3 and the rows $4 of its seats.
WITH summarised AS (
    INSERT INTO summaries (match, seq, summary, open_since)
    VALUES ($1, $2, $3, (SELECT opened_at FROM matches WHERE id = $1 AND $3::jsonb -> 'result' = 'null'))
    ON CONFLICT (match) DO UPDATE
    SET seq = excluded.seq, summary = excluded.summary, open_since = excluded.open_since
), withdrawn AS (
    INSERT INTO search_queue (match, withdraws) VALUES ($1, true)
), seated AS (
    SELECT match, seat, player, opened_at, ruleset, game, tournament
    FROM seats JOIN matches ON matches.id = seats.match
    WHERE match = $1 AND player IS NOT NULL AND NOT void
        AND NOT EXISTS (SELECT FROM tournaments t WHERE t.id = matches.tournament AND test)
), met AS (
    INSERT INTO meetings (match, player, opponent, opened_at)
    SELECT $1, own.player, other.player, own.opened_at
    FROM seated own JOIN seated other ON other.player <> own.player
    ON CONFLICT DO NOTHING
)
INSERT INTO histories
    (match, seat, player, opened_at, ruleset, game, tournament, outcome, side, games, tally)
SELECT match, seat, player, opened_at, ruleset, game, tournament, outcome, side, games, tally
FROM seated
JOIN jsonb_to_recordset($4) AS r (seat smallint, outcome text, side text, games jsonb, tally jsonb)
    USING (seat)
ON CONFLICT (match, seat) DO UPDATE
SET outcome = excluded.outcome, side = excluded.side, games = excluded.games, tally = excluded.tally
