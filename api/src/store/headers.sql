-- The headers of some matches. It follows a definition of `wanted (id, n)`: their ids and order.
-- An entry is found by its player alone, or a plan made for a small table would scan the tournament.
SELECT m.*, streams.seq, streams.hash, summaries.summary, seats, decks,
    (SELECT host FROM tournaments t WHERE t.id = m.tournament),
    named > 0 AND EXISTS (SELECT FROM public_decks WHERE match = m.id) AS decks_are_public
FROM wanted
JOIN matches m USING (id)
JOIN streams USING (id)
LEFT JOIN summaries ON summaries.match = m.id,
LATERAL (
    SELECT jsonb_agg(coalesce((
            SELECT person FROM entered_people e
            WHERE e.player = seats.player AND e.tournament IS NOT DISTINCT FROM m.tournament LIMIT 1
        ), to_jsonb(players)) ORDER BY seat) AS seats,
        array_agg(deck ORDER BY seat) AS decks, count(deck) AS named
    FROM seats LEFT JOIN players ON players.id = seats.player WHERE seats.match = m.id
) seated
ORDER BY n
