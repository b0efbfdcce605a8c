-- Follows the definition of `added`, which has the columns of `deck_totals` in their order.
INSERT INTO deck_totals AS t SELECT * FROM added
ON CONFLICT ON CONSTRAINT deck_totals_pkey DO UPDATE
SET plays = t.plays + excluded.plays, wins = t.wins + excluded.wins,
    losses = t.losses + excluded.losses, draws = t.draws + excluded.draws
