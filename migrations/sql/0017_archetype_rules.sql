-- The admin's rules for naming decks. A ruleset without a row has the built-in ones.
CREATE TABLE archetype_rules (
    ruleset text PRIMARY KEY,
    rules   jsonb NOT NULL
);

-- The built-in rules of the node that started last. Every node names decks by these and not by its
-- own, so nodes of two releases agree during an upgrade.
CREATE TABLE built_in_archetypes (
    ruleset text PRIMARY KEY,
    rules   jsonb NOT NULL
);
