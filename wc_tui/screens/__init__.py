"""The screens, and which of them a player's state calls for."""
