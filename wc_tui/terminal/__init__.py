"""How an app runs on a terminal: a guest's, at the far end of an SSH channel, or this process's own."""
