"""What every screen has in common."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wc_net import text as rules_of_text
from wc_tui.drawing.bars import Keys, framed, key_bar, title_bar
from wc_tui.drawing.line import EMPTY, Line, centred, text
from wc_tui.text.i18n import Translator

if TYPE_CHECKING:
    from wc_tui.shell import Shell

STEPS = {"up": -1, "down": 1}


class Screen:
    """It fills the window, or as an overlay it is drawn over the screens below it."""

    typing = False
    """Whether letters are text here, and not commands."""

    def __init__(self, shell: Shell) -> None:
        self.shell, self.session = shell, shell.session

    @property
    def _(self) -> Translator:
        return self.session.settings.translator

    def draw(self, below: list[Line], width: int, height: int) -> list[Line]:
        """The whole window. `below` is what the screens under this one drew."""
        raise NotImplementedError

    def press(self, key: str) -> bool:
        """Act on a key: a character, or a name such as "enter". Returns whether it meant anything here."""
        return False

    def paste(self, words: str) -> None:
        """Only a screen that takes text has a use for a paste."""

    def keys(self) -> Keys:
        """This screen's own keys, the most useful first."""
        return ()

    def closed(self) -> None:
        """The screen has gone for good."""

    def key_line(self, width: int) -> Line:
        _ = self._
        return key_bar(width, (*self.keys(), ("?", _("help")), ("^C" if self.typing else "q", _("leave"))))

    def page(
        self,
        width: int,
        height: int,
        title: tuple[str, ...],
        body: list[Line],
        prompt: Line = EMPTY,
        status: Line = EMPTY,
    ) -> list[Line]:
        """The usual frame: a title, a body in the middle of the window, a prompt and the keys."""
        spare = max(0, height - 3 - len(body))
        top = title_bar(width, (self._("Winner's Circle"), *title), status)
        return framed(top, [*[EMPTY] * (spare * 2 // 5), *centred(body, width)], prompt, self.key_line(width), height)


class Field:
    """A line of text being typed. A suggestion in it is replaced by the first character."""

    def __init__(self, limit: int, suggestion: str = "") -> None:
        self.value, self.untouched, self._limit = suggestion, True, limit

    def press(self, key: str) -> bool:
        if key == "backspace":
            self.value, self.untouched = self.value[:-1], False
        elif key == "ctrl+u":
            self.value, self.untouched = "", False
        elif len(key) == 1:
            self.insert(key)
        else:
            return False
        return True

    def insert(self, words: str) -> None:
        words = rules_of_text.inert(words[: self._limit * 2].replace("\r", " ").replace("\n", " ").replace("\t", " "))
        self.value, self.untouched = (("" if self.untouched else self.value) + words)[: self._limit], False

    def draw(self, width: int) -> Line:
        line = text(self.value, "bold") + CARET
        return line.cut(max(0, len(line) - width)).fit(width).on("select")


CARET = text("_", "accent on select bold")
