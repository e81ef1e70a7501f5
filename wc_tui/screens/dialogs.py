"""Overlays: a menu, a question with a typed answer, and a text to scroll through."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wc_tui.drawing.bars import Keys, box, row
from wc_tui.drawing.line import EMPTY, Line, gap, paragraph, tall, text
from wc_tui.screens.base import STEPS, Field, Screen

if TYPE_CHECKING:
    from wc_tui.shell import Shell


class Dialog(Screen):
    title = ""
    widest = 64

    def body(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def draw(self, below: list[Line], width: int, height: int) -> list[Line]:
        outer = min(self.widest, width)
        panel = box(self.title, self.body(outer - 4, height - 4)[: height - 4], outer)
        lines = [*below[:-1], self.key_line(width)]
        for y, line in enumerate(panel, (height - len(panel)) // 2):
            lines[y] = lines[y].fit(width).over((width - outer) // 2, line)
        return lines

    def close(self) -> None:
        self.shell.close(self)

    def press(self, key: str) -> bool:
        if key == "escape":
            self.close()
        return key == "escape"


@dataclass(frozen=True)
class Item:
    key: str
    label: str
    action: Callable[[], object]
    value: str = ""
    """An item that shows a value changes it, and leaves the menu open."""


class Menu(Dialog):
    def __init__(
        self,
        shell: Shell,
        title: str,
        items: Callable[[], Sequence[Item]],
        notes: Callable[[], Sequence[str]] = tuple,
    ) -> None:
        super().__init__(shell)
        self.title, self._items, self._notes = title, items, notes
        self._cursor = 0

    def items(self) -> list[Item]:
        return [*self._items(), Item("z", self._("Back"), lambda: None)]

    def keys(self) -> Keys:
        return [("Enter", self._("choose")), ("↑↓", self._("pick")), ("Esc", self._("back"))]

    def body(self, width: int, height: int) -> list[Line]:
        items = self.items()
        self._cursor = min(self._cursor, len(items) - 1)
        notes = [line for note in self._notes() for line in paragraph(note, width, "dim")]
        rows = []
        for index, item in enumerate(items):
            value = text(item.value, "info") + gap(1)
            label = text(f"{item.key}  ", "accent bold") + text(item.label)
            rows.append(row(label.fit(width - 1 - len(value)) + value, width, index == self._cursor))
        return [*[*notes, EMPTY][: max(0, height - len(rows)) * bool(notes)], *rows]

    def press(self, key: str) -> bool:
        items = self.items()
        if key in STEPS:
            self._cursor = (self._cursor + STEPS[key]) % len(items)
            return True
        for index, item in enumerate(items):
            if key.lower() == item.key or (
                index == self._cursor and (key == "enter" or (key == "right" and item.value))
            ):
                self._cursor = index
                if not item.value:
                    self.close()
                item.action()
                return True
        return super().press(key)


class Question(Dialog):
    typing = True

    def __init__(self, shell: Shell, title: str, note: str, field: Field, answer: Callable[[str], object]) -> None:
        super().__init__(shell)
        self.title, self._note, self._field, self._answer = title, note, field, answer

    def keys(self) -> Keys:
        return [("Enter", self._("done")), ("Esc", self._("back"))]

    def body(self, width: int, height: int) -> list[Line]:
        return [*paragraph(self._note, width, "dim"), EMPTY, self._field.draw(width)]

    def paste(self, words: str) -> None:
        self._field.insert(words)

    def press(self, key: str) -> bool:
        if key == "enter":
            self.close()
            if self._field.value.strip():
                self._answer(self._field.value.strip())
            return True
        # A question mark asks for help until there is something for it to be part of.
        return not (key == "?" and self._field.untouched) and (self._field.press(key) or super().press(key))


class Reader(Dialog):
    widest = 84

    def __init__(
        self, shell: Shell, title: str, lines: Callable[[int], Sequence[Line]], *, from_end: bool = False
    ) -> None:
        super().__init__(shell)
        self.title, self._lines = title, lines
        self._top, self._page, self._more = (10**6 if from_end else 0), 1, False

    def keys(self) -> Keys:
        _ = self._
        return [("Enter", _("more") if self._more else _("back")), ("↑↓ k j", _("scroll")), ("Esc", _("back"))]

    def body(self, width: int, height: int) -> list[Line]:
        lines = self._lines(width - 2)
        self._page = height = min(height, max(1, len(lines)))
        self._top = max(0, min(self._top, len(lines) - height))
        self._more = self._top + height < len(lines)
        shown = [line.fit(width - 1) for line in tall(lines[self._top :], height)]
        shown[0] += text("↑" * bool(self._top), "accent bold")
        shown[-1] += text("↓" * self._more, "accent bold")
        return shown

    def press(self, key: str) -> bool:
        pages = {"pageup": -1, "pagedown": 1, " ": 1, "home": -1000, "end": 1000} | ({"enter": 1} if self._more else {})
        if key in pages:
            self._top += pages[key] * (self._page - 1)
        elif step := (STEPS | {"k": -1, "j": 1}).get(key):
            self._top += step
        elif key in ("enter", "escape", "z"):
            self.close()
        else:
            return False
        return True
