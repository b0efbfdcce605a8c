-- Erases the player $1, and the text of the notes and tokens $2. No event is touched.
WITH seated AS (
    SELECT match, seat FROM seats WHERE player = $1
), undecked AS (
    UPDATE seats SET deck = NULL WHERE player = $1
), unentered AS (
    UPDATE entrants SET deck = NULL, name = NULL, masked_words = '', external_id = NULL
    WHERE player = $1
), unnoted AS (
    DELETE FROM notes WHERE player = $1 OR id = ANY($2) OR stream IN (SELECT match FROM seated)
), unlogged AS (
    UPDATE imported_logs SET source = NULL, report = NULL WHERE match IN (SELECT match FROM seated)
), unlabelled AS (
    UPDATE tokens SET label = NULL
    WHERE id = ANY($2) OR holder = $1 OR (match, seat) IN (SELECT * FROM seated)
)
UPDATE players
SET erased = true, name = 'Erased player', words = '', masked_words = '', birth_year = NULL
WHERE id = $1
