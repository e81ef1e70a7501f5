"""The first screen that a newcomer sees."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wc_net.codes import looks_like_code
from wc_net.text import MAX_NAME
from wc_tui.drawing import art
from wc_tui.drawing.bars import Keys
from wc_tui.drawing.line import EMPTY, Line, gap, join, paragraph, text
from wc_tui.screens.base import Field, Screen
from wc_tui.screens.dialogs import Question
from wc_tui.text import rulebook
from wc_tui.text.i18n import LANGUAGES

if TYPE_CHECKING:
    from wc_tui.shell import Shell


def masthead(shell: Shell, width: int, *, horses: bool) -> list[Line]:
    ascii_only = shell.ascii_only
    title = [line.fit(width, "^") for line in art.title(ascii_only=ascii_only or width < 70)]
    return [*title, *art.parade(width, ascii_only=ascii_only)] if horses else title


def ask_for_rejoin_code(shell: Shell) -> None:
    _ = shell.session.settings.translator
    note = _("Type the code that you were shown, to get your name and seat back.")
    shell.open(Question(shell, _("Rejoin code"), note, Field(20), shell.session.rejoin))


class Connecting(Screen):
    def draw(self, below: list[Line], width: int, height: int) -> list[Line]:
        return self.page(width, height, (), masthead(self.shell, min(width, 112), horses=True))


class Welcome(Screen):
    typing = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._name = Field(MAX_NAME, self.session.me.name if self.session.me else "")

    def keys(self) -> Keys:
        _ = self._
        return [("Enter", _("come in")), ("1-3", _("language")), *[("4", _("rejoin code"))] * self._name.untouched]

    def draw(self, below: list[Line], width: int, height: int) -> list[Line]:
        _, me, inner = self._, self.session.me, min(width, 112)
        chosen = self.session.settings["language"]
        languages = (
            text(f"{number} ", "accent bold")
            + text(f"[{name}]" if code == chosen else f" {name} ", "" if code == chosen else "dim")
            for number, (code, name) in enumerate(LANGUAGES.items(), 1)
        )
        lines = [EMPTY, text(_("Welcome! Your name:") + " ", "bold") + self._name.draw(MAX_NAME + 4), EMPTY]
        lines += [join(languages, gap(3)), EMPTY]
        if me and me.code:
            note = _(
                "If your line drops, the code {code} gets your seat back. Have a code already? Press 4.", code=me.code
            )
            lines += paragraph(note, min(inner - 2, 60), "info")
        lines += paragraph(_(rulebook.CREDIT), inner - 2, "dim")
        body = [*masthead(self.shell, inner, horses=True), *(line.fit(inner, "^") for line in lines)]
        return self.page(width, height, (), body)

    def paste(self, words: str) -> None:
        self._name.insert(words)

    def press(self, key: str) -> bool:
        languages, settings = list(LANGUAGES), self.session.settings
        if key == "enter":
            name = self._name.value.strip() or (self.session.me.name if self.session.me else "")
            if not self.session.waiting:
                (self.session.rejoin if looks_like_code(name) else self.session.introduce)(name)
        elif key in ("tab", "right", "left"):
            step = -1 if key == "left" else 1
            settings.chosen["language"] = languages[(languages.index(settings["language"]) + step) % len(languages)]
        elif self._name.untouched and key in ("1", "2", "3"):
            settings.chosen["language"] = languages[int(key) - 1]
        elif self._name.untouched and key == "4":
            ask_for_rejoin_code(self.shell)
        else:
            return key != "?" and self._name.press(key)
        return True
