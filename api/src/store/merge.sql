-- Merges the player $2 into $1, and lists the matches whose seats changed. Of two birth years the
-- later one stays, so that a merge cannot unmask a child.
WITH kept AS (
    UPDATE players
    SET birth_year = greatest(birth_year, (SELECT birth_year FROM players WHERE id = $2))
    WHERE id = $1
), merged AS (
    UPDATE players SET merged_into = $1, name = '', words = '', masked_words = '', birth_year = NULL
    WHERE id = $2 OR merged_into = $2
), aliased AS (
    UPDATE aliases SET player = $1 WHERE player = $2
), entered AS (
    UPDATE entrants SET player = $1 WHERE player = $2
), held AS (
    UPDATE tokens SET holder = $1 WHERE holder = $2
), noted AS (
    UPDATE notes SET player = $1 WHERE player = $2
), seated AS (
    UPDATE seats SET player = $1 WHERE player = $2 RETURNING match
)
SELECT match FROM seated ORDER BY match
