"""The host's log: a line for each thing that happens, and never a secret."""

import logging

log = logging.getLogger("winners_circle")
# Only the `host` command shows the log. In any other, a line would land in the middle of the screen.
log.addHandler(logging.NullHandler())
