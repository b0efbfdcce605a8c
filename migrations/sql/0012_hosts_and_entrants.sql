-- `host` names someone who opens events of their own. It outlives their token, so that a lost one
-- can be replaced. `entrant` is a number in the token's tournament.
ALTER TABLE tokens ADD host uuid, ADD entrant integer;

ALTER TABLE tournaments ADD host uuid;
CREATE INDEX ON tournaments (host) WHERE host IS NOT NULL;
