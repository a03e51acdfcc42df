"""Records and pure functions that know of no game."""
