"""Runs one table: its seats, who is at it, its timers, and what it tells each visitor."""
