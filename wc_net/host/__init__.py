"""The host: people, tables and their timers. It knows no transport."""
