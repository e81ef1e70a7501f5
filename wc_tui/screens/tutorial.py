"""The tutorial: the real screens, with a coach speaking over them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wc_tui.client.tutorial import STEPS, Lesson
from wc_tui.drawing.bars import Keys
from wc_tui.drawing.line import Line, gap, paragraph, tall, text
from wc_tui.screens.at_table import screen_for
from wc_tui.screens.base import Screen
from wc_tui.screens.table import TableScreen

if TYPE_CHECKING:
    from wc_tui.shell import Shell

_PASSED_ON = ("enter", "up", "down", "left", "right", "tab", " ", "c", "n", "y", "p", *"1234567")


class Tutorial(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._lesson = Lesson(
            shell.settings, self.session.me.name if self.session.me else "", shell.changed, self._astray
        )
        self._inner: TableScreen | None = None

    def _astray(self) -> None:
        self.shell.notify(self._("That is a legal choice, but this lesson follows the coach's."))

    def keys(self) -> Keys:
        _ = self._
        return [("Enter", _("go on")), ("z", _("end the tutorial")), ("1-7", _("horse"))]

    def draw(self, below: list[Line], width: int, height: int) -> list[Line]:
        self._inner = screen_for(self.shell, self._lesson.table_session, self._inner)
        lines = [*self._inner.draw(below, width, height)[:-1], self.key_line(width)]
        if step := self._lesson.step:
            count = text(f" {self._lesson.at + 1}/{len(STEPS)} ", "goldink bold")
            words = paragraph(self._(step.words), min(width, 110) - len(count) - 1, "goldink")
            coach = tall([count + words[0], *(gap(len(count)) + line for line in words[1:])], max(3, len(words)))
            # The coach keeps clear of the prompt, which in a narrow window may take two lines.
            wrapped = any("on panel" in style for style in lines[-3].styles[:1])
            bottom = height - 1 - (step.action is not None) * (1 + wrapped)
            lines[bottom - len(coach) : bottom] = [line.fit(width).on("gold") for line in coach]
        return lines

    def press(self, key: str) -> bool:
        step = self._lesson.step
        if key in ("z", "escape") or (key == "enter" and step is STEPS[-1]):
            self.shell.close_detour()
        elif key == "enter" and step and not step.action:
            self._lesson.advance()
        else:
            return key in _PASSED_ON and self._inner is not None and self._inner.press(key)
        return True

    def closed(self) -> None:
        self._lesson.stop()
