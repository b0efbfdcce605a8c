-- Appends to many streams at once. Each succeeds or fails alone: its events and its idempotency
-- key are inserted only if its head moved. The token is checked here, so that a node's cached
-- grant cannot outlive a revocation. In FROM, `unnest` would first copy each array to a table.
WITH moved AS (
    UPDATE streams
    SET seq = a.seq, hash = a.hash
    FROM (
        SELECT unnest($1::uuid[]), unnest($2::integer[]), unnest($3::bytea[]),
            unnest($4::integer[]), unnest($5::bytea[]), unnest($7::uuid[]), unnest($8::text[]),
            unnest($9::bytea[]), generate_series(1, cardinality($1::uuid[]))
    ) AS a (stream, old_seq, old_hash, seq, hash, token, key, request, n)
    WHERE streams.id = a.stream AND streams.seq = a.old_seq AND streams.hash = a.old_hash
        AND NOT EXISTS (SELECT FROM tokens t WHERE t.id = a.token AND t.revoked_at IS NOT NULL)
        AND NOT EXISTS (SELECT FROM idempotency_keys k WHERE k.token = a.token AND k.key = a.key)
    RETURNING a.n, a.stream, a.old_seq, a.seq, a.token, a.key, a.request
), stored AS (
    INSERT INTO events (stream, at, seq, hash, body, action, secret)
    SELECT ($1::uuid[])[e.n], ($6::timestamptz[])[e.n], e.seq, e.hash, e.body, e.action, e.secret
    FROM (
        SELECT unnest($10::integer[]), unnest($11::integer[]), unnest($12::bytea[]),
            unnest($13::bytea[]), unnest($14::bytea[]), unnest($15::bytea[])
    ) AS e (n, seq, hash, body, action, secret)
    WHERE e.n = ANY (ARRAY(SELECT n FROM moved))
), used AS (
    INSERT INTO idempotency_keys (token, key, request, stream, first_seq, last_seq)
    SELECT token, key, request, stream, old_seq + 1, seq FROM moved WHERE key IS NOT NULL
)
SELECT n FROM moved
