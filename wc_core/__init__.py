"""The rules of Winner's Circle, with no I/O.

Only the names in `__all__` are public. docs/record.md shows them in use.
"""

from typing import Any

from wc_core import record as _record
from wc_core.record import RecordError

__all__ = ["RecordError", "replay"]


def replay(data: bytes) -> dict[str, Any]:
    """Check a game record, and return what `winners-circle replay --json` prints for it."""
    return _record.result(_record.read_record(data))
