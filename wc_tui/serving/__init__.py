"""Runs the apps of many guests in the host's process."""
