"""All that a player can do, declared once. Key bars, menus, a browser's buttons and plain mode are read from here."""
