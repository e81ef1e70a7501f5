"""Reading and writing the files that a user names on the command line. Decks have a package of their own."""
