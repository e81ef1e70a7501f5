"""The words that go with the payout table."""

from wc_core.components import FINE, PACE_BONUS
from wc_core.payout import factor
from wc_tui.text.i18n import Translator, dollars


def payout_table_note(_: Translator, race: int, *, sprint: bool) -> str:
    """Return the sentences under a race's payout table: the pace chip, the fine and the doubling."""
    note = _(
        "For each unit. Pace chip: {bonus} more. Last horse: {fine} fine.",
        bonus=dollars(PACE_BONUS * factor(race)),
        fine=dollars(FINE * factor(race)),
    )
    if sprint:
        return note
    doubling = _("These are race 3's doubled amounts.") if factor(race) > 1 else _("Race 3 doubles everything.")
    return f"{note} {doubling}"
