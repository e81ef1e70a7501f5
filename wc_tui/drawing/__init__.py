"""Draw the game as lines of styled cells, with pure functions."""
