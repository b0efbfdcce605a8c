-- A tournament's sign-up link. Its secret is made from `salt` and the secret of the token
-- `issued_by`, and only its hash is kept.
CREATE TABLE sign_up_links (
    tournament uuid PRIMARY KEY REFERENCES tournaments,
    id uuid NOT NULL,
    hash bytea NOT NULL,
    salt bytea NOT NULL,
    issued_by uuid NOT NULL,
    is_open boolean NOT NULL
);

-- `hash` is that of the token which the player holds, and which works once they are accepted.
CREATE TABLE sign_ups (
    id uuid PRIMARY KEY,
    tournament uuid NOT NULL REFERENCES tournaments,
    hash bytea NOT NULL,
    status text NOT NULL DEFAULT 'waiting',
    name text,
    external_id text,
    birth_year smallint,
    created_at timestamptz NOT NULL DEFAULT now(),
    CHECK (status = 'waiting' OR num_nonnulls(name, external_id, birth_year) = 0)
);
CREATE INDEX ON sign_ups (tournament) WHERE status = 'waiting';

-- For finding the entries under a name.
CREATE INDEX ON entrants (masked_words);
