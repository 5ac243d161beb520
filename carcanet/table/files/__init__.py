"""A game's record, key and chat on disk, and the games that can be resumed from them."""
