-- Where the matches $1 stand. `horizon` is the one that `service/reading.rs` gives the public.
SELECT m.id, m.ruleset, s.seq, summary, visibility = 'delayed' AS is_delayed,
    greatest(1, CASE
        WHEN visibility = 'live' THEN s.seq
        WHEN visibility = 'delayed' THEN coalesce((
            SELECT min(seq) - 1 FROM events WHERE stream = m.id AND at > now() - interval '15 minutes'
        ), s.seq)
        WHEN visibility = 'after_event' AND coalesce(
            (SELECT finished FROM tournaments t WHERE t.id = m.tournament),
            summary -> 'result' <> 'null'
        ) THEN s.seq
    END) AS horizon
FROM matches m,
LATERAL (SELECT seq FROM streams WHERE id = m.id OFFSET 0) s,
LATERAL (SELECT summary FROM summaries WHERE match = m.id OFFSET 0) summarised
WHERE m.id = ANY($1) AND NOT void
