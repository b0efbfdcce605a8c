-- `append.sql` for one stream, with the same checks. Given arrays of heads, a pooled connection
-- would plan it anew each time.
WITH moved AS (
    UPDATE streams SET seq = $4, hash = $5
    WHERE id = $1 AND seq = $2 AND hash = $3
        AND NOT EXISTS (SELECT FROM tokens WHERE id = $7 AND revoked_at IS NOT NULL)
        AND NOT EXISTS (SELECT FROM idempotency_keys WHERE token = $7 AND key = $8)
    RETURNING 1 AS n
), stored AS (
    INSERT INTO events (stream, at, seq, hash, body, action, secret)
    SELECT $1, $6, unnest($10::integer[]), unnest($11::bytea[]), unnest($12::bytea[]),
        unnest($13::bytea[]), unnest($14::bytea[])
    FROM moved
), used AS (
    INSERT INTO idempotency_keys (token, key, request, stream, first_seq, last_seq)
    SELECT $7, $8, $9, $1, $2 + 1, $4 FROM moved WHERE $8 IS NOT NULL
)
SELECT n FROM moved
