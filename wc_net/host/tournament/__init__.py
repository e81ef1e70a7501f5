"""Runs tournaments: their entries, rounds and standings."""
