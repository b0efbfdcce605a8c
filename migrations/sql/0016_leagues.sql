-- A league's table is not stored: it is worked out from its tournaments whenever it is read.
-- `host` is who opened it, unless the admin did.
CREATE TABLE leagues (
    id      uuid PRIMARY KEY,
    name    text NOT NULL,
    host    uuid,
    starts  date,
    ends    date,
    scoring jsonb NOT NULL
);

CREATE TABLE league_events (
    league     uuid NOT NULL REFERENCES leagues ON DELETE CASCADE,
    tournament uuid NOT NULL REFERENCES tournaments,
    PRIMARY KEY (league, tournament)
);
CREATE INDEX ON league_events (tournament);

-- `tournaments` are in order of date.
CREATE VIEW league_listings AS
SELECT * FROM leagues, LATERAL (
    SELECT coalesce(array_agg(t.id ORDER BY t.date, t.id), '{}') AS tournaments
    FROM league_events JOIN tournaments t ON t.id = tournament
    WHERE league = leagues.id
) held;
