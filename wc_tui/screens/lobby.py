"""The lobby: ways to start, and the open tables."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from wc_core.components import MAX_SEATS
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code
from wc_net.protocol.messages import Listing, Stage
from wc_net.text import MAX_TITLE
from wc_tui.client.destination import join_command
from wc_tui.drawing.bars import Keys, heading, row
from wc_tui.drawing.line import EMPTY, Line, beside, tall, text
from wc_tui.screens.base import STEPS, Field, Screen
from wc_tui.screens.dialogs import Item, Question
from wc_tui.screens.history import open_history
from wc_tui.screens.menus import code_note
from wc_tui.screens.tutorial import Tutorial
from wc_tui.screens.welcome import ask_for_rejoin_code, masthead
from wc_tui.text import wording

if TYPE_CHECKING:
    from wc_tui.shell import Shell


class Lobby(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        # An item's key or a table's name, so that the cursor stays put while the list changes.
        self._cursor: Item | Listing | None = None

    def _items(self) -> list[Item]:
        _, shell = self._, self.shell
        quick = _("Quick game against {level} bots", level=_(wording.LEVELS[shell.bot_level]))
        items = [
            Item("g", quick, lambda: self.session.ask(c.QuickGame(shell.bot_level))),
            Item("d", _("Change the bots' level"), shell.next_bot_level),
            Item("n", _("New table"), partial(self._new_table, private=False)),
        ]
        if not shell.alone:
            items += [
                Item("p", _("New private table"), partial(self._new_table, private=True)),
                Item("j", _("Join by name or code"), self._join_by_name),
            ]
        items.append(Item("t", _("Tutorial: learn in two minutes"), lambda: shell.take_detour(Tutorial(shell))))
        items.append(Item("h", _("Your games and the leaderboard"), partial(open_history, shell)))
        if self.session.me and self.session.me.code:
            items.append(Item("r", _("I have a rejoin code"), partial(ask_for_rejoin_code, shell)))
        return items

    def _tables(self) -> tuple[Listing, ...]:
        return self.session.lobby.tables if self.session.lobby else ()

    def _index(self, rows: list[Item | Listing]) -> int:
        def name(entry: Item | Listing | None) -> tuple[bool, str]:
            return (True, entry.key) if isinstance(entry, Item) else (False, entry.name if entry else "")

        return next((at for at, entry in enumerate(rows) if name(entry) == name(self._cursor)), 0)

    def keys(self) -> Keys:
        _ = self._
        tables = [("1-9", _("table")), ("w", _("watch"))] if self._tables() else []
        return [("Enter", _("choose")), ("↑↓", _("pick")), *tables, ("s", _("settings"))]

    def draw(self, below: list[Line], width: int, height: int) -> list[Line]:
        _, inner = self._, min(width - 2, 112)
        items, tables = self._items(), self._tables()
        cursor = self._index([*items, *tables])
        horses = height >= 32 or len(tables) <= 3
        body = [EMPTY, *masthead(self.shell, inner, horses=horses)] if height >= 24 else []
        rows = [text(f"{item.key}  ", "accent bold") + text(item.label) for item in items]
        half = -(-len(rows) // 2) if inner >= 72 else len(rows)
        each = inner // 2 if inner >= 72 else inner
        rows = [row(line, each, at == cursor) for at, line in enumerate(rows)]
        body += [EMPTY, *beside((rows[:half], each), (rows[half:], inner - each)), EMPTY, heading(_("Tables"), inner)]

        room = max(1, min(height - 3 - len(body), 16))
        top = max(0, cursor - len(items) - room + 1)
        listed = [
            row(self._listing(at + 1, table, inner - 1), inner, at == cursor - len(items))
            for at, table in enumerate(tables[top : top + room], top)
        ]
        body += tall(listed or [text(" " + _("None yet. Start one, and it will show here."), "dim")], room)
        me = self.session.me
        prompt = text(" " + " ".join(code_note(self.shell)), "info")
        return self.page(width, height, (_("Lobby"),), body, prompt, text(f"{me.name if me else ''} ", "barink"))

    def _listing(self, number: int, table: Listing, width: int) -> Line:
        _, seats = self._, len(table.players) + table.bots
        if table.mine:
            state = text(_("your seat is kept"), "accent bold")
        elif not table.present:
            state = text(_("all away"), "dim")
        elif table.stage is Stage.PLAYING:
            state = text(_("race {race} of 3", race=table.race), "info")
        else:
            state = text(_("{free} free", free=MAX_SEATS - seats), "good" if seats < MAX_SEATS else "dim")
        people = ", ".join(table.players) + (" + " + _("bots: {bots}", bots=table.bots) if table.bots else "")
        title = text(f"{number}  " if number < 10 else "   ", "accent bold") + text(table.title, "bold")
        return title.fit(min(29, width // 3)) + text(" ") + state.fit(19) + text(people, "dim")

    def press(self, key: str) -> bool:
        items, tables = self._items(), self._tables()
        rows: list[Item | Listing] = [*items, *tables]
        at = self._index(rows)
        chosen = rows[at] if key == "enter" else next((item for item in items if item.key == key), None)
        if key in STEPS:
            self._cursor = rows[(at + STEPS[key]) % len(rows)]
        elif key in tuple("123456789"[: len(tables)]):
            self._cursor = tables[int(key) - 1]
        elif self.session.waiting or self.session.offline:
            return chosen is not None
        elif isinstance(chosen, Item):
            chosen.action()
        elif chosen:
            self._join(c.Join(chosen.name))
        elif key == "w" and tables:
            picked = rows[at]
            self._join(c.Join((picked if isinstance(picked, Listing) else tables[0]).name, watch=True))
        else:
            return False
        return True

    def _new_table(self, *, private: bool) -> None:
        _, me = self._, self.session.me
        title = _("New private table") if private else _("New table")
        note = _("Name the table. Friends join it by this name.")
        field = Field(MAX_TITLE, self._free_title(me.name if me else ""))
        self.shell.open(
            Question(self.shell, title, note, field, lambda name: self.session.ask(c.NewTable(name, private)))
        )

    def _free_title(self, name: str) -> str:
        taken = {table.title for table in self._tables()}
        return next(title for n in range(1, len(taken) + 2) if (title := f"{name} {n}" if n > 1 else name) not in taken)

    def _join_by_name(self) -> None:
        _ = self._
        note = _("Type the table's name, and after it the code if it is private.")
        question = Question(
            self.shell, _("Join by name or code"), note, Field(60), lambda w: self._join(join_command(w))
        )
        self.shell.open(question)

    def _join(self, join: c.Join) -> None:
        def answered(refusal: str | None) -> None:
            if refusal == Code.CODE_NEEDED:
                _, again = self._, lambda code: self._join(c.Join(join.table, code, join.watch))
                self.shell.open(Question(self.shell, _("Private table"), _("Type its code."), Field(20), again))

        self.session.ask(join, answered)
