"""Formatting what the commands print, as text, JSON or CSV. Nothing here reads or writes anything."""
