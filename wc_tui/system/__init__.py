"""This process's surroundings: its standard streams, its environment and its signals."""
