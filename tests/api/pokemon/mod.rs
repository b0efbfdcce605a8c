mod card_data;
mod theme_decks;
