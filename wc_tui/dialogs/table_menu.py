"""The table's menu: the owner's controls, taking a seat, and how to invite someone."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any

from textual.app import App

from wc_core.components import MAX_SEATS
from wc_net.protocol import commands as c
from wc_net.protocol.messages import Stage, Update
from wc_tui.client.destination import invitation
from wc_tui.client.session import Session
from wc_tui.client.table_session import TableSession
from wc_tui.dialogs.dialog import Result, open_dialog
from wc_tui.dialogs.menu import Item, Menu
from wc_tui.text import wording

_CLOCKS = (0, 15, 30, 60, 120)
_ITEM_KEYS = "123456789abcd"


class Unfinished(Enum):
    """A command that needs another menu to say who is meant."""

    GIVE_SEAT = auto()
    REMOVE = auto()


Wish = c.Command | Unfinished


class TableMenu(Menu[Wish]):
    def __init__(self, session: Session, table_session: TableSession) -> None:
        super().__init__(session.settings, table_session.latest.table.title)
        self._session, self._table_session = session, table_session

    def notes(self) -> list[str]:
        _, table = self._, self._table_session.latest.table
        owner = next((seat.name for seat in table.seats if seat.owner), "")
        notes = [_("Rules: {rules}. Owner: {owner}.", rules=wording.rules_name(_, table.variants), owner=owner)]
        if table.watchers:
            notes.append(_("Watching: {names}", names=", ".join(table.watchers)))
        if line := invitation(self._session.me, table):
            notes.append(line)
        return notes + self._session.code_note()

    def items(self) -> list[Item[Wish]]:
        _, update, owner = self._, self._table_session.latest, self._table_session.is_owner
        table, off = update.table, _("off")
        clock = next((seconds for seconds in _CLOCKS if seconds > table.clock), 0)
        items = [] if update.mine else self._free_seats()
        if self._table_session.can_take_over:
            items.append(Item("t", _("Take over the table"), c.TakeOver()))
        if owner and table.stage is Stage.PLAYING:
            items.append(Item("p", _("Go on") if table.paused else _("Pause"), c.Configure(paused=not table.paused)))
        items += [
            Item(
                "c",
                _("Turn clock"),
                c.Configure(clock=clock),
                _("{seconds} s", seconds=table.clock) if table.clock else off,
            ),
            Item("o", _("Odds and hints"), c.Configure(odds=not table.odds), _("on") if table.odds else off),
            Item("v", _("Private"), c.Configure(private=not table.code), table.code or off),
        ]
        if owner:
            items.append(Item("g", _("Give a seat to a bot or a watcher"), Unfinished.GIVE_SEAT))
            items.append(Item("x", _("Remove someone"), Unfinished.REMOVE))
        return items

    def _free_seats(self) -> list[Item[Wish]]:
        _, table = self._, self._table_session.latest.table
        items: list[Item[Wish]] = []
        if table.stage is not Stage.PLAYING and len(table.seats) < MAX_SEATS:
            items.append(Item("f", _("Take a free seat"), c.Sit()))
        for at, seat in enumerate(table.seats):
            if seat.bot:
                items.append(Item(str(at + 1), _("Take over from {name}", name=seat.name), c.Sit(at)))
        return items

    def change(self, result: Wish) -> None:
        if not isinstance(result, Unfinished):
            self._session.ask(result)


def _removable(update: Update) -> list[str]:
    waiting = update.table.stage is not Stage.PLAYING
    seats = [
        seat.name
        for at, seat in enumerate(update.table.seats)
        if (at not in update.mine[:1] if waiting else not seat.bot and at not in update.mine)
    ]
    # The latest to come is the likeliest to be unwelcome.
    return [*seats, *reversed(update.table.watchers)]


def _given(command: c.Remove | c.GiveSeat) -> int | None:
    return command.seat if isinstance(command, c.GiveSeat) else None


def open_table_menu(app: App[Any], session: Session, table_session: TableSession) -> None:
    _ = session.settings.translator

    def menu(heading: str, options: Sequence[tuple[str, Result]]) -> Menu[Result]:
        items = [Item(key, label, result) for key, (label, result) in zip(_ITEM_KEYS, options, strict=False)]
        return Menu(session.settings, heading, items)

    def unseat(command: c.Remove | c.GiveSeat) -> None:
        """Taking a person's seat in a running game has a price, so that is asked about."""
        table = table_session.latest.table
        seats = (seat for at, seat in enumerate(table.seats) if command == c.Remove(seat.name) or at == _given(command))
        if table.stage is not Stage.PLAYING or not (people := [seat.name for seat in seats if not seat.bot]):
            session.ask(command)
            return
        note = _("Nobody will gain rating from this game. A turn clock moves a slow player on at no cost.")
        answers = [Item("n", _("No, let them stay"), None), Item("y", _("Yes, take their seat"), command)]
        open_dialog(app, Menu(session.settings, _("Unseat {name}?", name=people[0]), answers, [note]), session.ask)

    def give(seat: int) -> None:
        watchers = [(name, c.GiveSeat(seat, name)) for name in table_session.latest.table.watchers]
        open_dialog(app, menu(_("To whom?"), [(_("A bot"), c.GiveSeat(seat)), *watchers]), unseat)

    def grant(wish: Wish) -> None:
        update = table_session.latest
        if wish is Unfinished.GIVE_SEAT:
            seats = [(seat.name, at) for at, seat in enumerate(update.table.seats) if at not in update.mine]
            open_dialog(app, menu(_("Whose seat?"), seats), give)
        elif wish is Unfinished.REMOVE:
            people = [(name, c.Remove(name)) for name in _removable(update)]
            open_dialog(app, menu(_("Remove someone"), people), unseat)
        else:
            session.ask(wish)

    open_dialog(app, TableMenu(session, table_session), grant)
