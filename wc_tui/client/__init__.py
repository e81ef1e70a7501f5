"""What a player knows and is shown, whether on the full app or in plain mode."""
