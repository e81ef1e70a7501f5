"""Trains `champion` from nothing. docs/bots.md has the method."""
