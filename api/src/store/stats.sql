-- Follows the definitions of `access` and of `finished`, which holds history rows.
, games AS (
    SELECT game, g.first, g.outcome
    FROM finished, jsonb_to_recordset(games) AS g (first boolean, outcome text)
), tallies AS (
    -- Flips and dice are moves, so they count only once the match's moves are public.
    SELECT game, tally FROM finished, access
    WHERE tally IS NOT NULL
        AND (all_decks OR EXISTS (SELECT FROM public_decks p WHERE p.match = finished.match))
), named AS (
    SELECT game, kind, name, count(*), win_record(array_agg(outcome)) AS record
    FROM (
        SELECT game, outcome, 'side' AS kind, side AS name FROM finished WHERE side IS NOT NULL
        UNION ALL
        SELECT game, outcome, 'deck', deck FROM finished JOIN seats USING (match, seat), access
        WHERE deck IS NOT NULL
            AND (all_decks OR EXISTS (SELECT FROM public_decks p WHERE p.match = seats.match))
    ) names
    GROUP BY game, kind, name
), lists AS (
    SELECT game, kind,
        jsonb_agg(record || jsonb_build_object('name', name) ORDER BY count DESC, name) AS list
    FROM named GROUP BY game, kind
)
SELECT jsonb_build_object(
    'game', game,
    'overall', win_record(array_agg(outcome)),
    'going_first', (SELECT win_record(array_agg(g.outcome)) FROM games g WHERE g.game = f.game AND first),
    'going_second', (SELECT win_record(array_agg(g.outcome)) FROM games g WHERE g.game = f.game AND NOT first),
    'by_side', coalesce((SELECT list FROM lists l WHERE l.game = f.game AND kind = 'side'), '[]'),
    'by_deck', coalesce((SELECT list FROM lists l WHERE l.game = f.game AND kind = 'deck'), '[]'),
    'luck', (
        SELECT jsonb_build_object(
            'matches', count(*),
            'mulligans', coalesce(sum((tally -> 'mulligans')::bigint), 0),
            'heads', coalesce(sum((tally -> 'heads')::bigint), 0),
            'tails', coalesce(sum((tally -> 'tails')::bigint), 0),
            'dice', (
                SELECT jsonb_agg(total ORDER BY face) FROM generate_series(0, 5) AS face, LATERAL (
                    SELECT coalesce(sum((d.tally -> 'dice' -> face)::bigint), 0) AS total
                    FROM tallies d WHERE d.game = f.game
                ) totals
            )
        )
        FROM tallies t WHERE t.game = f.game
    )
)
FROM finished f GROUP BY game ORDER BY game
