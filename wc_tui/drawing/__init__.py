"""Lines of styled cells, and pure functions that draw the game in them."""
