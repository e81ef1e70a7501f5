"""Tournaments: their entry lists, rounds and standings."""
