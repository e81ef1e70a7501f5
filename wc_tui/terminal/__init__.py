"""Runs an app on a terminal, which may be a guest's at the far end of an SSH channel, or this process's own."""
