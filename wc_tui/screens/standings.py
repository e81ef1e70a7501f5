"""The winner's circle and the final standings."""

from collections.abc import Hashable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from wc_core.view import View
from wc_net.protocol.messages import Stage, Update
from wc_tui.actions import practice
from wc_tui.actions.action import PlayerAction
from wc_tui.actions.leaving import LEAVE_FINISHED_TABLE
from wc_tui.actions.playing import REMATCH
from wc_tui.client import daily_text
from wc_tui.client.app_state import AppState
from wc_tui.drawing import money, standings, talk
from wc_tui.drawing.line import EMPTY, Line, gap, join, text
from wc_tui.screens.table import TableScreen, table_bindings
from wc_tui.text.i18n import N_, Translator
from wc_tui.widgets.commentary_log import CommentaryLog
from wc_tui.widgets.drawing import Drawing

# Enter has brought people all the way here, so it leaves the standings only after they have stopped pressing it.
_PAUSE_BEFORE_LEAVING_SECONDS = 1.0


def _circle(size: Size, _: Translator, update: Update, view: View, counted: float, ascii_only: bool) -> list[Line]:
    return standings.circle(_, update, view, size, counted, ascii_only)


def _table(size: Size, _: Translator, update: Update, view: View, counted: float) -> list[Line]:
    return standings.table(_, update, view, size.width, counted)


def _chart(size: Size, _: Translator, update: Update, view: View) -> list[Line]:
    return money.draw_money_chart(_, view, update.table.seats, *size)


class StandingsScreen(TableScreen):
    """Shows how a game ended, and offers a rematch."""

    OWN_KEYS = (Binding("enter", "confirm", N_("rematch")), Binding("enter", "lobby", N_("lobby")))
    BINDINGS = table_bindings(OWN_KEYS)

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._circle = Drawing("circle")
        self._table = Drawing()
        self._chart = Drawing("chart")
        self._chat = CommentaryLog()
        self._last_enter_at = state.enter_guard.clock.now()

    def compose_body(self) -> ComposeResult:
        yield from (self._circle, self._table, self._chart, self._chat)

    def own_choice(self) -> Hashable:
        return "leave"

    def likeliest_key(self) -> str:
        """Return the key for a daily race's results, or else for a rematch if the player has a seat for one."""
        if practice.results_at_table(self.state):
            return "d"
        is_offered = any(key.key == REMATCH.keys for key in self.key_bar.keys)
        return REMATCH.keys if is_offered and self.update.mine else "enter"

    def heading(self) -> tuple[str, ...]:
        return self.table_title, self._("Final standings")

    def show_body(self) -> None:
        _ = self._
        view = self.scene.view
        assert view
        self._circle.draw(_circle, _, self.update, view, self.scene.counted, self.settings.ascii_only)
        self._table.draw(_table, _, self.update, view, self.scene.counted)
        self._chart.set_class(view.sprint, "empty")
        self._chart.draw(_chart, _, self.update, view)
        self._chat.show_chat(_, self.table_session)

    def own_prompt(self) -> Line:
        results = practice.results_at_table(self.state)
        if results and results.played and self.local_place is None:
            sentences = (daily_text.against_champion(results), daily_text.streak(results))
            return join(gap(1) + talk.draw_phrase(self._, said, "accent bold") for said in sentences)
        return standings.explain_result(self._, self.update) + self._what_comes_next()

    def _what_comes_next(self) -> Line:
        """Return the prompt for the tournament's standings or a rematch."""
        _ = self._
        latest = self.table_session.latest
        if latest.table.tournament:
            return text(" " + _("Press Enter for the tournament's standings."), "accent bold")
        if self._is_awaited_for_a_rematch:
            ready = ", ".join(seat.name for seat in latest.table.seats if seat.ready and not seat.bot)
            return text(" " + _("Ready for a rematch: {names}. Press Enter to join.", names=ready), "accent bold")
        return text(" " + _("Press r for a rematch."), "dim") if latest.mine else EMPTY

    @property
    def _is_awaited_for_a_rematch(self) -> bool:
        """Whether the player has a seat, and another person has asked for a rematch."""
        latest = self.table_session.latest
        is_someone_ready = any(seat.ready and not seat.bot for seat in latest.table.seats)
        return bool(latest.mine) and latest.table.stage is Stage.WAITING and is_someone_ready

    def is_own_key_offered(self, action: str, parameters: tuple[object, ...]) -> bool:
        return (action == "confirm") == self._is_awaited_for_a_rematch

    def action_confirm(self) -> None:
        """Join the rematch."""
        self._perform_after_a_pause(REMATCH)

    def action_lobby(self) -> None:
        """Offer to go to the lobby."""
        self._perform_after_a_pause(LEAVE_FINISHED_TABLE)

    def _perform_after_a_pause(self, action: PlayerAction) -> None:
        """Do an action for this Enter, unless it follows hard on the last."""
        pressed_at = self.state.enter_guard.pressed_at
        pause = pressed_at - self._last_enter_at
        self._last_enter_at = pressed_at
        if pause >= _PAUSE_BEFORE_LEAVING_SECONDS and self.was_seen():
            self.perform(action)
