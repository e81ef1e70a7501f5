"""Going over a finished game: its report, and every step of it on the real track."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from wc_core import review
from wc_core.record import Record, RecordError, read_record
from wc_core.state import Phase
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code
from wc_tui.client.game_review import GameReview
from wc_tui.drawing import report, talk
from wc_tui.drawing.bars import Keys, framed, title_bar
from wc_tui.drawing.line import EMPTY, Line, gap, text
from wc_tui.screens.base import STEPS, Screen
from wc_tui.screens.bets import BetPanel
from wc_tui.screens.payout import PayoutScreen
from wc_tui.screens.race import Race
from wc_tui.screens.table import TableScreen
from wc_tui.text import wording

if TYPE_CHECKING:
    from wc_tui.shell import Shell


def open_review(shell: Shell, game: str, seat: int) -> None:
    """Fetch a game's record from the host, and review it."""

    def fetched(refusal: str | None) -> None:
        if refusal or shell.session.record is None:
            return
        try:
            record = read_record(shell.session.record.json)
        except RecordError:
            record = None
        if record and record.game.winners:
            shell.take_detour(Review(shell, record, seat % len(record.players), shell.close_detour))
        else:
            shell.notify(wording.refusal(shell.settings.translator, Code.UNREADABLE))

    shell.session.ask(c.AskRecord(game), fetched)


class Review(Screen):
    def __init__(self, shell: Shell, record: Record, seat: int, leave: Callable[[], None]) -> None:
        super().__init__(shell)
        self._past = GameReview(record, shell.settings, shell.workers, shell.changed)
        self._past.go(0)
        self._seat, self._leave = seat, leave
        self._on_track = False
        self._top = 0
        self._inner: TableScreen | None = None

    def keys(self) -> Keys:
        _ = self._
        if self._on_track:
            return [("Enter →", _("step")), ("b ←", _("step back")), ("r", _("report")), ("1-3", _("race"))]
        return [
            ("Enter", _("step through")),
            ("1-6", _("go there")),
            ("z", _("back")),
            ("w", _("next player")),
            ("↑↓ k j", _("scroll")),
        ]

    def draw(self, below: list[Line], width: int, height: int) -> list[Line]:
        _, past = self._, self._past
        if not self._on_track:
            lines = report.report(_, past, self._seat, min(width - 2, 140), height - 3)
            self._top = max(0, min(self._top, len(lines) - (height - 3)))
            more = text(" ↓ " + _("more"), "accent bold") if self._top + height - 3 < len(lines) else EMPTY
            return self.page(width, height, (_("Review"),), lines[self._top :], more)
        view = past.table_session.playback.scene.view
        assert view
        kind = PayoutScreen if view.payout else BetPanel if view.phase is Phase.BETTING else Race
        if not isinstance(self._inner, kind) or self._inner.table_session is not past.table_session:
            self._inner = kind(self.shell, past.table_session)
        status = text(f"{past.at + 1}/{len(past.steps)} ", "barink")
        top = title_bar(width, (_("Winner's Circle"), *self._inner.title()), status)
        return framed(top, self._inner.compose(width, height)[1:-2], self._verdict(), self.key_line(width), height)

    def _verdict(self) -> Line:
        """What is known about the choice that comes next, or else how the game stands."""
        past, known = self._past, self._past.assessments
        if past.at + 1 < len(known) and known[past.at + 1].cost >= review.WORTH_NAMING:
            return gap(1) + talk.spoken(self._, report.mistake(past, past.at + 1), "bad")
        if past.at >= len(known):
            return text(" " + self._("Working it out:") + f" {past.progress:.0%}", "dim")
        shares = zip(past.record.players, known[past.at].chances, strict=True)
        return text(" " + "  ".join(f"{name} {chance:.0%}" for name, chance in shares), "info")

    def press(self, key: str) -> bool:
        return self._press_on_track(key) if self._on_track else self._press_on_report(key)

    def _press_on_track(self, key: str) -> bool:
        past = self._past
        past.table_session.playback.skip()
        if key in ("enter", "right", " ", "n"):
            past.step(1)
        elif key in ("b", "left", "backspace"):
            past.step(-1)
        elif key in ("1", "2", "3"):
            past.go(next(at for at, (_, game, _) in enumerate(past.steps) if len(game.races) == int(key)))
        elif key in ("home", "end"):
            past.go(0 if key == "home" else len(past.steps))
        elif key in ("r", "z", "escape"):
            self._on_track = False
        else:
            return False
        return True

    def _press_on_report(self, key: str) -> bool:
        moments = {str(number): at for number, at in enumerate(report.moments(self._past, self._seat), 1)}
        if key in moments:
            self._past.go(moments[key] - 1)
        if key in moments or key in ("enter", "right"):
            self._on_track = True
        elif step := (STEPS | {"k": -1, "j": 1}).get(key):
            self._top += step
        elif key == "w":
            self._seat = (self._seat + 1) % len(self._past.record.players)
        elif key in ("z", "escape"):
            self._leave()
        else:
            return False
        return True

    def closed(self) -> None:
        self._past.stop()
