-- Deck lists that can be given by their name. `key` is the name in the form that is compared.
CREATE TABLE named_decks (
    game text NOT NULL,
    key  text COLLATE "C" NOT NULL,
    name text NOT NULL,
    list text NOT NULL,
    PRIMARY KEY (game, key)
);
