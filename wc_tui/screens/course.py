"""What the bet panel and the race screen share: the cursor on a horse, hints, and the oval's layout."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

from wc_core.actions import Choice
from wc_core.bots import steady
from wc_core.components import HORSES
from wc_core.view import View
from wc_net.protocol.messages import Hint
from wc_tui.client import commentary
from wc_tui.client.table_session import TableSession
from wc_tui.drawing import art, cards, oval, talk
from wc_tui.drawing.bars import Keys, framed, title_bar
from wc_tui.drawing.line import EMPTY, Line, beside, centred, gap, text
from wc_tui.screens.base import STEPS
from wc_tui.screens.table import TableScreen

if TYPE_CHECKING:
    from wc_tui.shell import Shell

# The title, the cards, the prompt and the keys.
_AROUND_THE_OVAL = 12
_HORSE_KEYS = tuple(map(str, HORSES))


class CourseScreen(TableScreen):
    def __init__(self, shell: Shell, table_session: TableSession) -> None:
        super().__init__(shell, table_session)
        self.horse = 1
        self._suggested_for = -1
        self._followed: Hint | None = None
        self._with_odds = True
        self._cards: tuple[Hashable, list[Line]] = None, []

    @property
    def view(self) -> View:
        assert self.scene.view
        return self.scene.view

    @property
    def choosing(self) -> bool:
        return self.table_session.to_play and bool(self.view.choices)

    @property
    def cursor(self) -> int | None:
        return self.horse if self.choosing else None

    def point_at(self, horse: int, chip: int | None) -> None:
        self.horse = horse

    def draw(self, below: list[Line], width: int, height: int) -> list[Line]:
        if self.choosing and self._suggested_for != self.update.seq:
            self._suggested_for = self.update.seq
            usual: Choice = self.table_session.suggestion or steady.choose(self.view)
            self.point_at(usual.horse, getattr(usual, "chip", None))
        if (hint := self.table_session.hint) and hint is not self._followed:
            self._followed = hint
            self.point_at(hint.horse, hint.chip)
        return super().draw(below, width, height)

    def pick_horse(self, key: str, steps: dict[str, int] = STEPS) -> bool:
        open_horses = sorted({choice.horse for choice in self.view.choices})
        if key in steps and self.horse in open_horses:
            self.horse = open_horses[(open_horses.index(self.horse) + steps[key]) % len(open_horses)]
        elif key in _HORSE_KEYS and int(key) in open_horses:
            self.horse = int(key)
        elif key in _HORSE_KEYS:
            self.shell.notify(self.why_not(int(key)))
        elif key == "h":
            self.table_session.ask_hint()
        else:
            return False
        return True

    def why_not(self, horse: int) -> str:
        raise NotImplementedError

    def press_shared(self, key: str) -> bool:
        if key == "o" and self.update.table.odds:
            self._with_odds = not self._with_odds
            return True
        return super().press_shared(key)

    def shared_keys(self) -> Keys:
        _ = self._
        odds = [*[("h", _("hint"))] * self.choosing, ("o", _("odds or pays"))] if self.update.table.odds else []
        shared = super().shared_keys()
        return [*odds[:-1], *shared[:2], *odds[-1:], *shared[2:]]

    @property
    def with_odds(self) -> bool:
        return self.update.table.odds and self._with_odds

    def cards(self, width: int) -> list[Line]:
        """A heading, a row for each horse, and everyone's money."""
        # None of it changes while a horse runs, so most frames reuse it.
        shown = (
            self._,
            self.update,
            width,
            self.cursor,
            self.table_session.covered,
            self.table_session.odds,
            self.with_odds,
        )
        if shown != self._cards[0]:
            self._cards = shown, [*cards.cards(*shown), cards.purses(self._, self.update, width)]
        return self._cards[1]

    def hint_line(self) -> Line:
        hint = self.table_session.hint
        if hint is None or hint.horse != self.horse:
            return EMPTY
        return talk.spoken(self._, commentary.hint(self.view, hint))

    def waiting_for(self, doing: str) -> Line:
        seat = self.update.table.seats[self.view.turn or 0]
        note = cards.presence(self._, seat)
        return text(" " + self._(doing, name=seat.name), "dim") + text(f" ({note})" if note else "", "bad")

    def top(self, width: int, yours: str) -> Line:
        _, update = self._, self.update
        status = text(self.countdown(), "barink bold")
        if self.table_session.to_play:
            name = f"{update.table.seats[self.view.turn or 0].name}: " if len(update.mine) > 1 else ""
            status += text(f" {name}{yours} ", "goldink on gold bold")
        elif not update.mine:
            status += text(_("watching") + " ", "haze")
        return title_bar(width, (_("Winner's Circle"), *self.title()), status)

    def frame(self, width: int, height: int, yours: str, body: Sequence[Line], prompt: Line) -> list[Line]:
        return framed(self.top(width, yours), body, self.hold_up() or prompt, self.key_line(width), height)

    def fitting_oval(self, width: int, height: int) -> oval.Oval | None:
        room = height - _AROUND_THE_OVAL
        fits = width >= oval.MIN_WIDTH and room >= oval.MIN_HEIGHT
        return oval.oval(self._, width, room, self.shell.ascii_only) if fits else None

    def round_the_oval(
        self, course: oval.Oval, width: int, height: int, infield: Sequence[Line], under_heading: Line = EMPTY
    ) -> list[Line]:
        """The oval, with the cards and the players under it. The caller is heard wherever there is room."""
        _, log = self._, self.table_session.log
        spare = height - _AROUND_THE_OVAL - course.height
        inner = min(width, max(course.width, 116))
        side = 26 if inner < 150 else 36
        head, *rows, _purses = self.cards(min(inner - side - 2, 116))
        players = cards.players(_, self.update, side)
        lower = beside(
            ([head, under_heading, *rows] if under_heading else [EMPTY, head, *rows], inner - side),
            ([EMPTY, EMPTY, *players], side),
        )
        *_corner, room, depth = course.infield
        if spare >= 4:
            title = [line.fit(room, "^") for line in art.title(ascii_only=self.shell.ascii_only)]
            infield = [*[EMPTY] * ((depth - 9) // 2), *title, *infield]
            lower += [EMPTY, *(gap(1) + line for line in talk.latest(_, log, inner - 2, spare - 1))]
        else:
            infield = [
                *infield,
                EMPTY,
                *(gap(2) + line for line in talk.latest(_, log, room - 4, depth - len(infield) - 1, "chalk")),
            ]
        return [*centred(course.draw(self.scene, self.view, self.cursor, infield), width), *centred(lower, width)]
