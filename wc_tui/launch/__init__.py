"""Putting together and running what `host`, `play` and `join` start: a host, its servers, and the app here."""
