"""The winner's circle and the final standings."""

from __future__ import annotations

import time
from collections.abc import Hashable
from random import Random
from typing import TYPE_CHECKING

from wc_core.view import View
from wc_net.protocol import commands as c
from wc_net.protocol.messages import Stage
from wc_tui.client.table_session import TableSession
from wc_tui.drawing import art, money, talk
from wc_tui.drawing.bars import Keys, heading
from wc_tui.drawing.line import EMPTY, Line, gap, join, tall, text
from wc_tui.screens.review import open_review
from wc_tui.screens.table import TableScreen
from wc_tui.text.i18n import dollars
from wc_tui.text.results import ranking, verdict
from wc_tui.text.wording import ORDINALS

if TYPE_CHECKING:
    from wc_tui.shell import Shell

# Enter has brought people all the way here, so it leaves only after they have stopped pressing it.
_SETTLE = 1.0
_CONFETTI = (("·", "chalk"), ("★", "gold"), ("•", "coat6"), ("·", "coat1"), ("•", "coat7"))


class Standings(TableScreen):
    def __init__(self, shell: Shell, table_session: TableSession) -> None:
        super().__init__(shell, table_session)
        self._last_enter = time.monotonic()

    def choice(self) -> Hashable:
        return "over"

    def keys(self) -> Keys:
        _ = self._
        return [
            ("r", _("rematch") if self.table_session.latest.mine else _("stay")),
            ("e", _("review")),
            ("Enter", _("lobby")),
            *self.shared_keys(),
        ]

    def press(self, key: str) -> bool:
        if key == "enter":
            since, self._last_enter = time.monotonic() - self._last_enter, time.monotonic()
            if since < _SETTLE:
                self.table_session.playback.skip()
                return True
        return super().press(key)

    def choose(self, key: str) -> bool:
        if key == "enter":
            self.session.ask(c.Browse())
        elif key == "r":
            self.table_session.rematch()
        elif key == "e":
            open_review(self.shell, self.update.table.game or "", next(iter(self.update.mine), 0))
        return key in ("enter", "r", "e")

    def compose(self, width: int, height: int) -> list[Line]:
        _, view, table = self._, self.scene.view, self.update.table
        assert view
        inner = min(width - 2, 112)
        title = text(verdict(_, view, [seat.name for seat in table.seats]), "goldink bold").fit(inner, "^").on("gold")
        rows = [self._standing(view, place, seat, inner) for place, seat in ranking(view)]
        lower = [title, EMPTY, heading(_("Final standings"), inner), *rows, money.chart_key(_).fit(inner, ">")]
        if height >= 34:
            lower += [
                EMPTY,
                *money.purse_chart(_, view, [seat.name for seat in table.seats], inner, min(18, height - 26)),
            ]
        body = [*self._circle(view, inner, min(8, height - 4 - len(lower)) // 2 * 2), *lower]
        room = max(0, min(3, height - 3 - len(body)))
        chat = [said for said in list(self.table_session.log)[-room:] if said.tone == "chat"]
        body += tall(talk.latest(_, chat, inner, room), room)
        return self.page(width, height, (table.title, _("Final standings")), body, self._prompt())

    def _circle(self, view: View, width: int, height: int) -> list[Line]:
        """The last race's winner in a ring of flowers, under confetti."""
        rng, ascii_only = Random(round(self.scene.counted * 8)), self.shell.ascii_only
        lines = []
        for _row in range(height):
            specks = (text(*rng.choice(_CONFETTI)) if rng.random() < 0.05 else gap(1) for _cell in range(width))
            lines.append(join(specks).on("infield"))
        ring = art.winners_circle(view.podium[0] if view.podium else 1, height, ascii_only=ascii_only)
        return [line.over((width - len(part)) // 2, part) for line, part in zip(lines, ring, strict=False)]

    def _standing(self, view: View, place: int, seat: int, width: int) -> Line:
        _, info = self._, self.update.table.seats[seat]
        line = text(_(ORDINALS[place]), "accent bold" if place == 0 else "dim").fit(6)
        line += text(info.name, "accent bold" if seat in self.update.mine else "bold").fit(17 if width > 60 else 11)
        line += text(dollars(round(view.money[seat] * self.scene.counted, -1)), "good bold").fit(7, ">") + gap(1)
        wins = (
            text(" " + _("wins: {wins}", wins=info.wins), "dim").fit(10, ">") if self.update.table.games > 1 else EMPTY
        )
        room = width - len(line) - len(wins)
        return line + money.money_chart(view, seat, room, self.scene.counted).fit(room) + wins

    def _prompt(self) -> Line:
        _, table = self._, self.table_session.latest.table
        keen = [seat.name for seat in table.seats if seat.ready and not seat.bot]
        if table.stage is Stage.WAITING and keen:
            return text(" " + _("Ready for a rematch: {names}. Press r to join.", names=", ".join(keen)), "accent bold")
        return text(" " + _("Press r for a rematch."), "dim") if self.table_session.latest.mine else EMPTY
