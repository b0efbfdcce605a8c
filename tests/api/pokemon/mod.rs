mod theme_decks;
