"""Lines of styled cells, the palettes that colour them, and their way to a terminal."""
