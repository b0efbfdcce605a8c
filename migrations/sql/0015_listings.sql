-- An unlisted tournament is out of the public lists. A test is too, and has no history rows.
-- `nudges` counts the changes outside the chain, so that every node can tell its live streams.
ALTER TABLE tournaments
    ADD COLUMN unlisted boolean NOT NULL DEFAULT false,
    ADD COLUMN test     boolean NOT NULL DEFAULT false,
    ADD COLUMN nudges   bigint  NOT NULL DEFAULT 0;
