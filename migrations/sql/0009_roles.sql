-- The token that issued this one. It is nil for the admin token of the data directory, which has no
-- row, and null for a token that is older than this column.
ALTER TABLE tokens ADD issued_by uuid;
CREATE INDEX ON tokens (issued_by);

-- A write that appends no events keeps its `outcome` with its key, in place of a range of events.
-- An outcome holds ids and numbers, and never a name or a token.
ALTER TABLE idempotency_keys
    ALTER stream DROP NOT NULL,
    ALTER first_seq DROP NOT NULL,
    ALTER last_seq DROP NOT NULL,
    ADD outcome jsonb;

-- The finished matches whose deck names, flips and dice are public. Under `delayed`, they wait as
-- long as the event that gave the result does.
CREATE OR REPLACE VIEW public_decks AS
SELECT match FROM matches JOIN summaries ON match = id
WHERE summary -> 'result' <> 'null' AND CASE visibility
    WHEN 'live' THEN true
    WHEN 'delayed' THEN (
        SELECT at <= now() - interval '15 minutes' FROM events
        WHERE stream = summaries.match AND events.seq = summaries.seq
    )
    WHEN 'after_event' THEN tournament IS NULL
        OR tournament IN (SELECT t.id FROM tournaments t WHERE finished)
    ELSE false
END;
