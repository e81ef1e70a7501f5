"""The table's menu: the owner's controls, taking a seat, and how to invite someone."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from wc_core.components import MAX_SEATS
from wc_net.protocol import commands as c
from wc_net.protocol.messages import Stage
from wc_tui.client.destination import invitation
from wc_tui.client.table_session import TableSession
from wc_tui.screens.dialogs import Item, Menu
from wc_tui.screens.menus import code_note
from wc_tui.text import wording

if TYPE_CHECKING:
    from wc_tui.shell import Shell

_CLOCKS = (0, 15, 30, 60, 120)
_ITEM_KEYS = "123456789abcd"


class TableMenu(Menu):
    widest = 76

    def __init__(self, shell: Shell, table_session: TableSession) -> None:
        super().__init__(shell, table_session.latest.table.title, self._controls, self._facts)
        self._table_session = table_session

    def _facts(self) -> list[str]:
        _, table = self._, self._table_session.latest.table
        owner = next((seat.name for seat in table.seats if seat.owner), "")
        facts = [_("Rules: {rules}. Owner: {owner}.", rules=wording.rules_name(_, table.variants), owner=owner)]
        if table.watchers:
            facts.append(_("Watching: {names}", names=", ".join(table.watchers)))
        return [*facts, *filter(None, [invitation(self.session.me, table)]), *code_note(self.shell)]

    def _send(self, command: c.Command) -> Callable[[], None]:
        return partial(self.session.ask, command)

    def _controls(self) -> list[Item]:
        _, update = self._, self._table_session.latest
        table, switch = update.table, (_("off"), _("on"))
        clock = next((seconds for seconds in _CLOCKS if seconds > table.clock), 0)
        items = [] if update.mine else self._free_seats()
        if self._table_session.is_owner and table.stage is Stage.PLAYING:
            label = _("Go on") if table.paused else _("Pause")
            items.append(Item("p", label, self._send(c.Configure(paused=not table.paused))))
        items += [
            Item(
                "c",
                _("Turn clock"),
                self._send(c.Configure(clock=clock)),
                _("{seconds} s", seconds=table.clock) if table.clock else switch[0],
            ),
            Item("o", _("Odds and hints"), self._send(c.Configure(odds=not table.odds)), switch[table.odds]),
            Item("v", _("Private"), self._send(c.Configure(private=not table.code)), table.code or switch[0]),
        ]
        if self._table_session.is_owner:
            items += [Item("g", _("Give a seat to a bot or a watcher"), self._pick_seat)]
            items += [Item("x", _("Remove someone"), self._pick_to_remove)]
        return items

    def _free_seats(self) -> list[Item]:
        _, table = self._, self._table_session.latest.table
        items = [
            Item(str(at + 1), _("Take over from {name}", name=seat.name), self._send(c.Sit(at)))
            for at, seat in enumerate(table.seats)
            if seat.bot
        ]
        free = table.stage is not Stage.PLAYING and len(table.seats) < MAX_SEATS
        return [*[Item("f", _("Take a free seat"), self._send(c.Sit()))] * free, *items]

    def _pick(self, title: str, options: Sequence[tuple[str, Callable[[], None]]]) -> None:
        items = [Item(key, label, action) for key, (label, action) in zip(_ITEM_KEYS, options, strict=False)]
        self.shell.open(Menu(self.shell, title, lambda: items))

    def _pick_seat(self) -> None:
        update = self._table_session.latest
        seats = [
            (s.name, partial(self._pick_heir, at)) for at, s in enumerate(update.table.seats) if at not in update.mine
        ]
        self._pick(self._("Whose seat?"), seats)

    def _pick_heir(self, seat: int) -> None:
        watchers = [(name, self._send(c.GiveSeat(seat, name))) for name in self._table_session.latest.table.watchers]
        self._pick(self._("To whom?"), [(self._("A bot"), self._send(c.GiveSeat(seat))), *watchers])

    def _pick_to_remove(self) -> None:
        update = self._table_session.latest
        waiting = update.table.stage is not Stage.PLAYING
        seats = [
            seat.name
            for at, seat in enumerate(update.table.seats)
            if (at != update.mine[0] if waiting else not seat.bot and at not in update.mine)
        ]
        # The latest to come is the likeliest to be unwelcome.
        names = [*seats, *reversed(update.table.watchers)]
        self._pick(self._("Remove someone"), [(name, self._send(c.Remove(name))) for name in names])
