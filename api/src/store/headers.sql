-- The headers of some matches. It follows a definition of `wanted (id, n)`: their ids and order.
SELECT m.*, streams.seq, streams.hash, summaries.summary, seats, decks,
    named > 0 AND EXISTS (SELECT FROM public_decks WHERE match = m.id) AS decks_are_public
FROM wanted
JOIN matches m USING (id)
JOIN streams USING (id)
LEFT JOIN summaries ON summaries.match = m.id,
LATERAL (
    SELECT jsonb_agg(coalesce((
            SELECT person FROM entered_people e
            WHERE e.tournament = m.tournament AND e.player = seats.player LIMIT 1
        ), to_jsonb(players)) ORDER BY seat) AS seats,
        array_agg(deck ORDER BY seat) AS decks, count(deck) AS named
    FROM seats LEFT JOIN players ON players.id = seats.player WHERE seats.match = m.id
) seated
ORDER BY n
