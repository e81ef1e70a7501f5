"""The table's menu: the owner's controls, taking a seat, and how to invite someone."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any

from textual.app import App

from wc_net.protocol import commands as c
from wc_net.protocol.messages import Stage, Update
from wc_tui.client.destination import invitation
from wc_tui.client.session import Session
from wc_tui.client.table_session import TableSession
from wc_tui.dialogs.dialog import Result, open_dialog
from wc_tui.dialogs.menu import Item, Menu
from wc_tui.dialogs.muting import MuteMenu
from wc_tui.dialogs.options import house_rule_items, option_items
from wc_tui.text import wording
from wc_tui.text.i18n import Translator
from wc_tui.text.names import of_seat, player_name

_ITEM_KEYS = "123456789abcd"


class Unfinished(Enum):
    """A command that needs another menu to say who is meant."""

    GIVE_SEAT = auto()
    REMOVE = auto()
    ASSIST = auto()
    MUTE = auto()


MenuResult = c.Command | Unfinished


class TableMenu(Menu[MenuResult]):
    def __init__(self, session: Session, table_session: TableSession) -> None:
        super().__init__(session.settings, table_session.latest.table.title)
        self._session, self._table_session = session, table_session

    def notes(self) -> list[str]:
        _, table = self._, self._table_session.latest.table
        owner = next((seat.name for seat in table.seats if seat.owner), "")
        rules = wording.table_rules(_, table)
        notes = [
            _("Rules: {rules}. Owner: {owner}.", rules=rules, owner=owner)
            if owner
            else _("Rules: {rules}.", rules=rules)
        ]
        if not self._table_session.is_owner and table.clock:
            notes.append(_("Turn clock: {seconds} s.", seconds=table.clock))
        if table.watchers:
            notes.append(_("Watching: {names}", names=", ".join(table.watchers)))
        if not table.tournament and (line := invitation(self._session.me, table)):
            notes.append(line)
        return notes + self._session.code_note()

    def items(self) -> list[Item[MenuResult]]:
        _, table = self._, self._table_session.latest.table
        items: list[Item[MenuResult]] = [
            Item("f", _("Take a free seat"), c.Sit())
            if at is None
            else Item(str(at + 1), _("Take over from {name}", name=player_name(table.seats[at])), c.Sit(at))
            for at in self._table_session.open_seats
        ]
        if self._table_session.can_take_over:
            items.append(Item("t", _("Take over the table"), c.TakeOver()))
        mine, me = self._table_session.latest.mine, self._session.me
        if me and me.namesake and not mine:
            items.append(Item("a", _("Ask for {name}'s seat", name=me.namesake), c.Claim()))
        mute: list[Item[MenuResult]] = [Item("u", _("Mute someone"), Unfinished.MUTE)] if me and me.address else []
        if not self._table_session.is_owner:
            companions = (table.seats[at].name for at in mine[1:] if table.stage is not Stage.PLAYING)
            items += (Item[MenuResult]("x", _("Remove {name}", name=name), c.Remove(name)) for name in companions)
            return [*items, *mute]
        if table.stage is Stage.PLAYING:
            items.append(Item("p", _("Go on") if table.paused else _("Pause"), c.Configure(paused=not table.paused)))
        options = option_items(_, table, rules=False)
        options.append(Item("v", _("Private"), c.Configure(private=not table.code), table.code or _("off")))
        if table.stage is not Stage.PLAYING:
            options += house_rule_items(_, table, me.deck if me else None)
        return [
            *items,
            *(Item[MenuResult](each.key, each.label, each.result, each.value) for each in options),
            Item("h", _("Odds and hints for one player"), Unfinished.ASSIST),
            Item("g", _("Give a seat away"), Unfinished.GIVE_SEAT),
            Item("x", _("Remove someone"), Unfinished.REMOVE),
            *mute,
        ]

    def change(self, result: MenuResult) -> None:
        if not isinstance(result, Unfinished):
            self._session.ask(result)


class AssistMenu(Menu[c.Assist]):
    def __init__(self, session: Session, table_session: TableSession) -> None:
        _ = session.settings.translator
        note = _("Everyone sees who has them. A game with such help earns that player no rating.")
        super().__init__(session.settings, _("Odds and hints for one player"), notes=[note])
        self._session, self._table_session = session, table_session

    def items(self) -> list[Item[c.Assist]]:
        return [
            Item(str(at + 1), seat.name, c.Assist(at, not seat.helped), self._("on") if seat.helped else self._("off"))
            for at, seat in enumerate(self._table_session.latest.table.seats)
            if not seat.bot
        ]

    def change(self, result: c.Assist) -> None:
        self._session.ask(result)


def _removable(_: Translator, update: Update) -> list[tuple[str, c.Remove]]:
    waiting = update.table.stage is not Stage.PLAYING
    seats = [
        (of_seat(_, seat), c.Remove(seat.name))
        for at, seat in enumerate(update.table.seats)
        if (at not in update.mine[:1] if waiting else not seat.bot and at not in update.mine)
    ]
    # The latest to come is the likeliest to be unwelcome.
    return [*seats, *((name, c.Remove(name)) for name in reversed(update.table.watchers))]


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
        note = _("This game will then not raise your rating. A turn clock moves a slow player on at no cost.")
        answers = [Item("n", _("No, let them stay"), None), Item("y", _("Yes, take their seat"), command)]
        open_dialog(app, Menu(session.settings, _("Unseat {name}?", name=people[0]), answers, [note]), session.ask)

    def give(seat: int) -> None:
        table = table_session.latest.table
        watchers = [(name, c.GiveSeat(seat, name)) for name in table.watchers if name not in table.tvs]
        open_dialog(app, menu(_("To whom?"), [(_("A bot"), c.GiveSeat(seat)), *watchers]), unseat)

    def grant(result: MenuResult) -> None:
        update = table_session.latest
        if result is Unfinished.GIVE_SEAT:
            seats = [(of_seat(_, seat), at) for at, seat in enumerate(update.table.seats) if at not in update.mine]
            open_dialog(app, menu(_("Whose seat?"), seats), give)
        elif result is Unfinished.REMOVE:
            open_dialog(app, menu(_("Remove someone"), _removable(_, update)), unseat)
        elif result is Unfinished.MUTE:
            others = (seat.name for at, seat in enumerate(update.table.seats) if not seat.bot and at not in update.mine)
            watchers = (name for name in update.table.watchers if name not in update.table.tvs)
            open_dialog(app, MuteMenu(session, [*others, *watchers]))
        elif result is Unfinished.ASSIST:
            open_dialog(app, AssistMenu(session, table_session))
        else:
            session.ask(result)

    open_dialog(app, TableMenu(session, table_session), grant)
