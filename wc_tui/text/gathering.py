"""Put into words what a table that starts by itself is waiting for."""

import math

from wc_core.components import BEST_NUMBER_OF_SEATS
from wc_net.protocol.messages import TableInfo
from wc_tui.text.i18n import Translator
from wc_tui.text.wording import LEVELS


def describe_start(_: Translator, table: TableInfo, seconds: float | None) -> str:
    """Say that the start is held or how soon it is, or return "" if only its players are awaited."""
    if table.gathering and table.gathering.held:
        return _("The start is on hold.")
    if not seconds:
        return ""
    if all(seat.ready for seat in table.seats):
        return _("Starting in {seconds} s.", seconds=math.ceil(seconds))
    return _("Starting in {seconds} s, if all are ready.", seconds=math.ceil(seconds))


def describe_bots(_: Translator, table: TableInfo) -> str:
    """Say which bots would fill the table, or return "" if none would."""
    if table.gathering is None or len(table.seats) >= BEST_NUMBER_OF_SEATS:
        return ""
    return _("The table fills to four with {level} bots.", level=_(LEVELS.get(table.gathering.level, "")))
