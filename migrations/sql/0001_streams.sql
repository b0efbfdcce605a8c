-- One head row per stream decides races. Half of each page stays free, so that moving a head
-- touches no index.
CREATE TABLE streams (
    id   uuid PRIMARY KEY,
    seq  integer NOT NULL,
    hash bytea NOT NULL
) WITH (fillfactor = 50);

-- `body` is hashed as it stands. `action` and `secret` open the commitments in it.
CREATE TABLE events (
    stream uuid NOT NULL,
    at     timestamptz NOT NULL,
    seq    integer NOT NULL,
    hash   bytea NOT NULL,
    body   bytea NOT NULL,
    action bytea,
    secret bytea,
    PRIMARY KEY (stream, seq)
);

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION '% is append-only: % is refused', TG_TABLE_NAME, TG_OP
        USING ERRCODE = 'insufficient_privilege';
END
$$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE DELETE OR TRUNCATE ON streams
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- The first answer is made again from the events' range.
CREATE TABLE idempotency_keys (
    token     uuid NOT NULL,
    stream    uuid NOT NULL,
    first_seq integer NOT NULL,
    last_seq  integer NOT NULL,
    key       text NOT NULL,
    request   bytea NOT NULL,
    PRIMARY KEY (token, key)
);

-- Receipts carry the highest. A restore adds one, since positions may then be signed again.
CREATE TABLE epochs (
    epoch    integer PRIMARY KEY,
    began_at timestamptz NOT NULL DEFAULT now()
);
INSERT INTO epochs (epoch) VALUES (1);
