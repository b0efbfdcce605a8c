-- A tournament keeps the name and the outside id that it was given for an entrant, and its staff
-- see only those. `name` is null if it was given none. `masked_words` finds entrants whose public
-- names are the same.
ALTER TABLE entrants
    ADD name         text,
    ADD masked_words text COLLATE "C" NOT NULL DEFAULT '',
    ADD external_id  text;

-- The tournament that added the person. Its organiser may correct them while they play nowhere else.
ALTER TABLE players ADD added_by uuid;

-- Earlier entries keep what their staff could already see.
UPDATE entrants
SET name = p.name, masked_words = p.masked_words, external_id = (
    SELECT min(key) FROM aliases WHERE aliases.player = p.id AND starts_with(t.ruleset, kind)
)
FROM tournaments t, players asked JOIN players p ON p.id = coalesce(asked.merged_into, asked.id)
WHERE t.id = entrants.tournament AND asked.id = entrants.player AND NOT p.erased;

UPDATE players SET added_by = earliest.tournament
FROM (SELECT DISTINCT ON (player) player, tournament FROM entrants ORDER BY player, tournament) earliest
WHERE id = earliest.player;

CREATE INDEX ON entrants (tournament, masked_words);

-- `person` is the row of `players`, with what the tournament calls them as `entry`.
CREATE VIEW entered_people AS
SELECT e.tournament, e.number, e.player, e.deck, e.external_id,
    to_jsonb(p) || jsonb_build_object('entry', jsonb_build_object(
        'name', e.name,
        'number', e.number,
        'has_namesake', (
            SELECT true FROM entrants other
            WHERE other.tournament = e.tournament AND other.masked_words = e.masked_words
                AND other.number <> e.number
            LIMIT 1
        ) IS NOT NULL
    )) AS person
FROM entrants e
JOIN players asked ON asked.id = e.player
JOIN players p ON p.id = coalesce(asked.merged_into, asked.id);
