"""SSH: the server that guests reach, and the client that `join` and programs use."""
