"""The winner's circle and the final standings."""

from collections.abc import Hashable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from wc_core.view import View
from wc_net.protocol import commands as c
from wc_net.protocol.messages import Stage, Update
from wc_tui.client.visit import Visit
from wc_tui.dialogs.dialog import open_dialog
from wc_tui.dialogs.menu import Item, Menu
from wc_tui.drawing import money, standings
from wc_tui.drawing.line import EMPTY, Line, text
from wc_tui.screens.table import ANSWER_KEYS, LESSER_KEYS, TABLE_KEYS, TablePage
from wc_tui.text import wording
from wc_tui.text.i18n import N_, Translator
from wc_tui.widgets.commentary_log import CommentaryLog
from wc_tui.widgets.drawing import Drawing

# Enter has brought people all the way here, so it asks about leaving only after they have stopped pressing it.
_SETTLE = 1.0


def _circle(size: Size, _: Translator, update: Update, view: View, counted: float, ascii_only: bool) -> list[Line]:
    return standings.circle(_, update, view, size, counted, ascii_only)


def _table(size: Size, _: Translator, update: Update, view: View, counted: float) -> list[Line]:
    return standings.table(_, update, view, size.width, counted)


def _chart(size: Size, _: Translator, update: Update, view: View) -> list[Line]:
    return money.purse_chart(_, view, update.table.seats, *size)


class Standings(TablePage):
    BINDINGS = [
        *ANSWER_KEYS,
        Binding("r", "rematch('seated')", N_("rematch")),
        Binding("r", "rematch('watching')", N_("stay")),
        Binding("e", "review", N_("review")),
        Binding("enter", "tournament", N_("standings")),
        Binding("enter", "lobby", N_("lobby")),
        *TABLE_KEYS,
        *LESSER_KEYS,
    ]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._circle, self._table, self._chart = Drawing("circle"), Drawing(), Drawing("chart")
        self._talk = CommentaryLog()
        self._last_enter = visit.enter.clock.now()

    def compose_body(self) -> ComposeResult:
        yield from (self._circle, self._table, self._chart, self._talk)

    def choice(self) -> Hashable:
        return "over"

    def heading(self) -> tuple[str, ...]:
        return self.update.table.title, self._("Final standings")

    def show_body(self) -> None:
        _, view, counted = self._, self.scene.view, self.scene.counted
        assert view
        self._circle.draw(_circle, _, self.update, view, counted, self.settings.ascii_only)
        self._table.draw(_table, _, self.update, view, counted)
        self._chart.set_class(view.sprint, "empty")
        self._chart.draw(_chart, _, self.update, view)
        self._talk.show_chat(_, self.table_session)

    def prompt(self) -> Line:
        if hold_up := self.hold_up():
            return hold_up
        why = wording.RESULT_REASONS.get(self.update.result_reason)
        return (text(" " + self._(why), "info") if why else EMPTY) + self._what_next()

    def _what_next(self) -> Line:
        _, table = self._, self.table_session.latest.table
        if table.tournament:
            return text(" " + _("Press Enter for the tournament's standings."), "accent bold")
        keen = [seat.name for seat in table.seats if seat.ready and not seat.bot]
        if table.stage is Stage.WAITING and keen:
            return text(" " + _("Ready for a rematch: {names}. Press r to join.", names=", ".join(keen)), "accent bold")
        return text(" " + _("Press r for a rematch."), "dim") if self.table_session.latest.mine else EMPTY

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        in_one = bool(self.update.table.tournament)
        if action == "tournament":
            return in_one
        if action == "rematch":
            return not in_one and parameters[0] == ("seated" if self.table_session.latest.mine else "watching")
        return super().check_action(action, parameters)

    def action_rematch(self) -> None:
        self.table_session.rematch()

    def action_tournament(self) -> None:
        self.commit(self.session.following.go_to_the_standings)

    def action_review(self) -> None:
        self.visit.fetch_review(self.update.table.game or "", next(iter(self.update.mine), 0))

    def action_lobby(self) -> None:
        pressed_at = self.visit.enter.pressed_at
        since, self._last_enter = pressed_at - self._last_enter, pressed_at
        if since < _SETTLE or not self.was_seen():
            return
        if not self.table_session.latest.mine:
            self.session.ask(c.Browse())
            return
        _ = self._
        answers = [Item("n", _("No, stay here"), None), Item("y", _("Yes, go to the lobby"), c.Browse())]
        note = _("That frees your seat for the rematch. The table remembers your wins while it is open.")
        open_dialog(self.app, Menu(self.settings, _("Leave the table?"), answers, [note]), self.session.ask)
