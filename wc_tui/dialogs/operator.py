"""The operator's screen: who is here, every table, and what can be done about each."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import App

from wc_net.protocol import commands as c
from wc_net.protocol.messages import Club, Listing, Person
from wc_net.text import MAX_CHAT, MAX_NAME, MAX_TITLE
from wc_tui.client.session import Session
from wc_tui.dialogs.dialog import open_dialog
from wc_tui.dialogs.menu import Item, Menu, confirm
from wc_tui.dialogs.prompt import Prompt
from wc_tui.text import profile

Step = Callable[[], object]


class OperatorMenu(Menu[Step]):
    pass


class _Desk:
    """Each step ends back at the list, fetched afresh."""

    def __init__(self, app: App[Any], session: Session) -> None:
        self._app, self._session, self._ = app, session, session.settings.translator

    def open(self) -> None:
        self._session.fetch(c.AskClub(), Club, self._list)

    def _menu(self, heading: str, items: list[Item[Step]], notes: list[str]) -> None:
        open_dialog(self._app, OperatorMenu(self._session.settings, heading, items, notes), lambda step: step())

    def _do(self, command: c.Command) -> None:
        self._session.ask(command, lambda refusal: None if refusal else self.open())

    def _typed(self, heading: str, note: str, limit: int, command: Callable[[str], c.Command]) -> None:
        open_dialog(
            self._app, Prompt(self._session.settings, heading, note, limit), lambda words: self._do(command(words))
        )

    def _sure(self, heading: str, note: str, command: c.Command) -> None:
        open_dialog(self._app, confirm(self._session.settings, heading, note, command), self._do)

    def _list(self, club: Club) -> None:
        _, here = self._, {each.name for each in club.people}
        announce = partial(self._typed, _("Announce"), _("Everyone on this host will see it."), MAX_CHAT, c.Announce)
        door = _("Let newcomers walk in") if club.knock else _("Make newcomers knock")
        items: list[Item[Step]] = [
            Item("a", _("Announce"), announce),
            Item("k", door, partial(self._do, c.Door(not club.knock))),
            Item("n", _("Someone who is not here"), self._absent),
            Item("e", _("Start a new season"), self._new_season),
            Item("r", _("Refresh"), self.open),
        ]
        rows: list[tuple[str, Step]] = [(profile.person(_, each), partial(self._person, each)) for each in club.people]
        rows += [
            (_("Table {table}: {names}", table=t.title, names=", ".join(t.players)), partial(self._table, t))
            for t in club.tables
        ]
        rows += [(_("Unban {name}", name=name), partial(self._do, c.Unban(name))) for name in club.banned]
        absent = (name for name in club.muted if name not in here)
        rows += [(_("Unmute {name}", name=name), partial(self._do, c.Silence(name, on=False))) for name in absent]
        items += [Item(str(n) * (n < 10), label, step) for n, (label, step) in enumerate(rows, 1)]
        self._menu(_("Operator's screen"), items, [])

    def _new_season(self) -> None:
        _ = self._
        note = _("Name it. The present season's table is closed and kept, and ratings carry on.")
        self._typed(_("Start a new season"), note, MAX_TITLE, c.NewSeason)

    def _absent(self) -> None:
        _ = self._
        prompt = Prompt(self._session.settings, _("Their name"), _("Whom do you mean?"), MAX_NAME)
        open_dialog(self._app, prompt, lambda name: self._person(Person(name, None, False, False, False)))

    def _person(self, person: Person) -> None:
        _, name = self._, person.name
        rename = partial(self._typed, _("Rename"), _("What is {name} to be called?", name=name), MAX_NAME)
        note = _("They lose their seats, and cannot come back as themselves. A new key needs the door to stop it.")
        ban = partial(self._sure, _("Ban {name}?", name=name), note, c.Ban(name))
        items: list[Item[Step]] = [
            Item(
                "m",
                _("Unmute") if person.muted else _("Mute for everyone"),
                partial(self._do, c.Silence(name, not person.muted)),
            ),
            Item("w", _("Wipe their chat"), partial(self._do, c.WipeChat(name))),
            Item("r", _("Rename"), partial(rename, partial(c.RenamePerson, name))),
            Item("b", _("Ban"), ban),
        ]
        if person.outside:
            items = [
                Item("y", _("Let them in"), partial(self._do, c.LetIn(name))),
                Item("n", _("Turn them away"), partial(self._do, c.LetIn(name, agree=False))),
            ]
        self._menu(name, items, [])

    def _table(self, table: Listing) -> None:
        _ = self._
        rename = partial(self._typed, _("Rename"), _("Name the table. Friends join it by this name."), MAX_TITLE)
        close = partial(self._sure, _("Close the table?"), _("A game that is under way there ends with no result."))
        items: list[Item[Step]] = [
            Item("r", _("Rename"), partial(rename, partial(c.RenameTable, table.name))),
            Item("c", _("Close the table"), partial(close, c.CloseTable(table.name))),
        ]
        self._menu(table.title, items, [", ".join(table.players)])


def open_operators_screen(app: App[Any], session: Session) -> None:
    _Desk(app, session).open()
