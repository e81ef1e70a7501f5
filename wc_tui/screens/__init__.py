"""Each screen draws itself as lines, and answers keys."""
