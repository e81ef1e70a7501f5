"""Which screen a table calls for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wc_core.components import Variant
from wc_core.state import Phase
from wc_tui.client.table_session import TableSession
from wc_tui.screens.base import Screen
from wc_tui.screens.bets import BetPanel
from wc_tui.screens.handover import HandOver
from wc_tui.screens.payout import PayoutScreen
from wc_tui.screens.race import Race
from wc_tui.screens.standings import Standings
from wc_tui.screens.table import TableScreen
from wc_tui.screens.waiting_room import WaitingRoom

if TYPE_CHECKING:
    from wc_tui.shell import Shell


def screen_for(shell: Shell, table_session: TableSession, current: Screen | None) -> TableScreen:
    """The current screen if it is still the right one, so that it keeps its cursor."""
    kind = _kind(table_session)
    return (
        current if isinstance(current, kind) and current.table_session is table_session else kind(shell, table_session)
    )


def _kind(table_session: TableSession) -> type[TableScreen]:
    update, view = table_session.playback.scene.update, table_session.playback.scene.view
    if view is None:
        return WaitingRoom
    if view.payout:
        return Standings if table_session.standings_of == update.table.game else PayoutScreen
    secrets_to_keep = len(update.mine) > 1 and Variant.HIDDEN_BETS in view.variants
    if secrets_to_keep and view.seat not in (None, table_session.at_keyboard):
        return HandOver
    return BetPanel if view.phase is Phase.BETTING else Race
