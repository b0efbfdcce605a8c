-- The admin's rules for naming decks. A ruleset without a row has the built-in ones.
CREATE TABLE archetype_rules (
    ruleset text PRIMARY KEY,
    rules   jsonb NOT NULL
);
