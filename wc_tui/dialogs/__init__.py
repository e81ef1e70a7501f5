"""Dialogs. Each is dismissed with its result, or with None if the player went back."""
