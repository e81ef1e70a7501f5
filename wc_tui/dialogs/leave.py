"""The ways to leave."""

from enum import Enum, auto
from typing import Any

from textual.app import App
from textual.binding import Binding

from wc_net.protocol import commands as c
from wc_net.protocol.messages import Stage
from wc_tui.client.session import Session
from wc_tui.dialogs.dialog import open_dialog
from wc_tui.dialogs.menu import MENU_KEYS, Item, Menu
from wc_tui.dialogs.tournament_menu import offer_to_end
from wc_tui.text.i18n import N_
from wc_tui.widgets.key_bar import HELP


class Way(Enum):
    QUIT = auto()
    LOBBY = auto()
    STANDINGS = auto()
    END = auto()
    GIVE_UP = auto()


class LeaveMenu(Menu[Way], inherit_bindings=False):
    BINDINGS = [
        Binding("n", "dismiss"),
        *MENU_KEYS,
        Binding("s", "app.settings"),
        HELP,
        Binding("q,ctrl+c", "press('y')", N_("leave")),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session.settings, session.settings.translator("Leave?"))
        self._session = session

    @property
    def _playing(self) -> bool:
        at_table = self._session.table_session
        return bool(at_table and at_table.latest.mine and at_table.latest.table.stage is Stage.PLAYING)

    def notes(self) -> list[str]:
        kept = self._("Your seat is kept. If others play on, a bot stands in until you are back.")
        if self._session.table_session and self._session.table_session.latest.table.wait:
            kept = self._("This table waits for absent players.")
        if (now := self._session.following.latest) and now.entered and now.stage is not Stage.FINISHED:
            absent = self._("You stay entered. A game that a bot mostly plays for you scores nothing.")
            return [absent, *self._session.code_note()]
        return [kept, *self._session.code_note()] if self._playing else []

    def items(self) -> list[Item[Way]]:
        _ = self._
        ways = [Item("y", _("Quit"), Way.QUIT)]
        following = self._session.following.latest
        if following and self._session.table_session and not self._playing:
            ways.append(Item("t", _("Go to the tournament's standings"), Way.STANDINGS))
        if following or self._session.table_session:
            ways.append(Item("l", _("Go to the lobby"), Way.LOBBY))
        if self._playing:
            ways.append(Item("g", _("Give up your seat for good"), Way.GIVE_UP))
        if self._playing and following and following.may_manage:
            ways.append(Item("k", _("End the tournament"), Way.END))
        return ways


def _has_not_begun(session: Session) -> bool:
    """Whether the player is alone among bots and has yet to bet, so that giving up costs nothing."""
    update = session.table_session.latest if session.table_session else None
    if update is None or update.view is None or update.table.tournament:
        return False
    is_alone = all(seat.bot or at in update.mine for at, seat in enumerate(update.table.seats))
    return is_alone and update.view.race == 1 and not any(bet.seat in update.mine for bet in update.view.bets)


def offer_to_leave(app: App[Any], session: Session) -> None:
    def leave(way: Way) -> None:
        _ = session.settings.translator
        if way is Way.QUIT:
            session.quit()
        elif way is Way.END:
            offer_to_end(app, session)
        elif way is Way.STANDINGS:
            session.following.go_to_the_standings()
        elif way is Way.LOBBY:
            session.ask(c.Browse())
        else:
            yes = _("Yes") if _has_not_begun(session) else _("Yes, and take last place")
            answers: list[Item[c.Browse]] = [Item("n", _("No, keep it"), None), Item("y", yes, c.Browse(give_up=True))]
            open_dialog(app, Menu(session.settings, _("Give up your seat for good"), answers), session.ask)

    open_dialog(app, LeaveMenu(session), leave)
