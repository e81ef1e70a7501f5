"""Your record, your past games, and the host's leaderboard."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from wc_net.protocol import commands as c
from wc_net.protocol.messages import History, Standing
from wc_tui.drawing.bars import Keys, heading, row
from wc_tui.drawing.line import EMPTY, Line, paragraph, text
from wc_tui.screens.base import STEPS
from wc_tui.screens.dialogs import Dialog
from wc_tui.screens.review import open_review
from wc_tui.text.i18n import dollars
from wc_tui.text.wording import ORDINALS

if TYPE_CHECKING:
    from wc_tui.shell import Shell


def open_history(shell: Shell) -> None:
    def fetched(refusal: str | None) -> None:
        if not refusal and shell.session.history:
            shell.open(HistoryDialog(shell, shell.session.history))

    shell.session.ask(c.AskHistory(), fetched)


class HistoryDialog(Dialog):
    widest = 78

    def __init__(self, shell: Shell, history: History) -> None:
        super().__init__(shell)
        self.title, self._history, self._cursor = self._("Your games and the leaderboard"), history, 0

    def keys(self) -> Keys:
        _ = self._
        return [*[("Enter", _("review")), ("↑↓ 1-9", _("pick"))] * bool(self._history.games), ("z", _("back"))]

    def _standing(self, rank: str, standing: Standing) -> Line:
        style = "accent bold" if standing.name == self._history.you.name else ""
        rating = "" if standing.rating is None else f"{standing.rating:.1f}"
        record = self._("won {wins} of {games}", wins=standing.wins, games=standing.games)
        return (
            text(rank, "dim").fit(4)
            + text(standing.name, style).fit(18)
            + text(rating, "info").fit(7)
            + text(record, "dim")
        )

    def body(self, width: int, height: int) -> list[Line]:
        _, history = self._, self._history
        lines = [self._standing("", history.you)]
        if self.session.me and self.session.me.code:
            lines += paragraph(_("Only players with an SSH key are rated."), width, "dim")
        leaders = history.leaders[: max(3, height - len(lines) - 4 - min(len(history.games), height // 2))]
        room = max(1, height - len(lines) - len(leaders) - 4)
        top = max(0, self._cursor - room + 1)
        lines += [EMPTY, heading(_("Your games"), width)]
        for at, game in list(enumerate(history.games))[top : top + room]:
            line = text(f"{at + 1} " if at < 9 else "  ", "accent bold")
            line += text(time.strftime("%m-%d %H:%M  ", time.localtime(game.ended)), "dim")
            line += text(_(ORDINALS[game.place - 1]), "bold").fit(4) + text(dollars(game.money), "good").fit(7, ">")
            lines.append(row(line + text("  " + ", ".join(game.players), "dim"), width, at == self._cursor))
        lines += [text(_("None yet."), "dim")] * (not history.games)
        lines += [EMPTY, heading(_("Leaderboard"), width)]
        return lines + (
            [self._standing(str(n), each) for n, each in enumerate(leaders, 1)] or [text(_("None yet."), "dim")]
        )

    def press(self, key: str) -> bool:
        games = self._history.games
        if games and key in STEPS:
            self._cursor = (self._cursor + STEPS[key]) % len(games)
        elif key in tuple("123456789"[: len(games)]):
            self._cursor = int(key) - 1
        elif key in ("enter", "z"):
            self.close()
            if games and key == "enter":
                open_review(self.shell, games[self._cursor].id, games[self._cursor].seat)
        else:
            return super().press(key)
        return True
