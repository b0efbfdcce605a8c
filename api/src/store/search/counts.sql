-- The counts under the topics $2 in the ruleset $1, for all archetypes or for $3. The filters are
-- the player $4, the tournament $5, the league $6 and the dates $7 to $8. The caller sees every
-- match's moves if $9, and otherwise those of the match $10, the tournament $11 or the host $12.
WITH chosen AS NOT MATERIALIZED (
    SELECT * FROM deck_counts
    WHERE ruleset = $1 AND topic = ANY($2) AND ($3::text IS NULL OR archetype_key = $3)
        AND ($4::uuid IS NULL OR match = ANY(ARRAY(SELECT match FROM seats WHERE player = $4))
            AND (match, seat) IN (SELECT match, seat FROM seats WHERE player = $4))
        AND ($5::uuid IS NULL AND listed OR tournament = $5)
        AND ($6::uuid IS NULL
            OR tournament = ANY(ARRAY(SELECT tournament FROM league_tournaments WHERE league = $6)))
        AND ($7::timestamptz IS NULL OR opened_at >= $7)
        AND ($8::timestamptz IS NULL OR opened_at <= $8)
), counted AS (
    SELECT topic, archetype, name, turn, plays, wins, losses, draws, 1 AS sign FROM deck_totals
    WHERE num_nonnulls($4, $5, $6, $7, $8) = 0
        AND ruleset = $1 AND topic = ANY($2) AND ($3 IS NULL OR archetype_key = $3)
        AND audience <> CASE WHEN $9 THEN 'public' ELSE 'staff' END
    UNION ALL
    SELECT topic, archetype, name, turn, plays, wins, losses, draws, 1 FROM chosen
    WHERE num_nonnulls($4, $5, $6, $7, $8) > 0
        AND audience <> CASE WHEN $9 THEN 'public' ELSE 'staff' END
    UNION ALL
    -- Within the caller's own scope, the rows for staff take the place of those for the public.
    SELECT topic, archetype, name, turn, plays, wins, losses, draws,
        CASE audience WHEN 'staff' THEN 1 ELSE -1 END
    FROM chosen
    WHERE NOT $9 AND num_nonnulls($10::uuid, $11::uuid, $12::uuid) > 0 AND audience <> 'everyone'
        AND (match = $10
            OR tournament = ANY(ARRAY(SELECT id FROM tournaments WHERE id = $11 OR host = $12)))
)
SELECT topic, archetype, name, turn, sum(sign * plays)::bigint AS plays,
    sum(sign * wins)::bigint AS wins, sum(sign * losses)::bigint AS losses,
    sum(sign * draws)::bigint AS draws
FROM counted
GROUP BY topic, archetype, name, turn
HAVING sum(sign * (plays + wins + losses + draws)) > 0
