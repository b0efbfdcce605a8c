-- The salted facts behind each `binding` of an event: who an entrant is, or who sits in a match.
-- They hold players' ids and no name, so erasure leaves them. `digest` is the SHA-256 of `facts`.
CREATE TABLE bindings (
    digest bytea PRIMARY KEY,
    facts  bytea NOT NULL
);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON bindings
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- Each merge of two players, signed by the service. Those from before this table have no signature.
CREATE TABLE merges (
    duplicate uuid PRIMARY KEY REFERENCES players,
    kept      uuid NOT NULL REFERENCES players,
    key       bytea,
    signature text
);
INSERT INTO merges (duplicate, kept) SELECT id, merged_into FROM players WHERE merged_into IS NOT NULL;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON merges
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
