mod archetypes;
mod card_data;
mod named_decks;
mod theme_decks;
