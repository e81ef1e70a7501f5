"""The exit statuses of `winners-circle`, and the error that ends a command with one."""

DONE = 0
FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130


class CommandError(Exception):
    """A command cannot go on. The message is one line for whoever ran it, and `status` is the exit status."""

    def __init__(self, message: str, status: int = FAILED) -> None:
        super().__init__(message)
        self.status = status
