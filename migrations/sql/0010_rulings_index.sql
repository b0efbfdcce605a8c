-- Finds the matches that have a ruling or review, since only those can have extra time.
CREATE INDEX events_with_rulings ON events (stream)
WHERE position('"extension_minutes"'::bytea IN body) > 0;
