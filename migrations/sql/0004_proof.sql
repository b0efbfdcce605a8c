-- The public half of every key that a node has started with, so that old ones outlive a rotation.
CREATE TABLE public_keys (
    key           bytea PRIMARY KEY,
    first_used_at timestamptz NOT NULL DEFAULT now()
);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON public_keys
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- Judges' looks at live secrets. They stay out of the match's stream, where the players would see
-- them and a mere read would move the head.
CREATE TABLE looks (
    id        uuid PRIMARY KEY,
    match     uuid NOT NULL REFERENCES matches,
    token     uuid NOT NULL,
    at        timestamptz NOT NULL,
    seq       integer NOT NULL,
    following boolean NOT NULL,
    role      text NOT NULL,
    viewer    text NOT NULL
);
CREATE INDEX ON looks (match, id);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON looks
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
