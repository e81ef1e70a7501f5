"""Hosting and joining games."""
