"""Horses' names, commentary and chat."""

from collections.abc import Iterable, Reversible
from functools import lru_cache

from wc_tui.client.phrase import HorseName, Phrase
from wc_tui.drawing.line import EMPTY, Line, join, text, wrap
from wc_tui.text import names
from wc_tui.text.i18n import Translator

_TONES = {"": "", "big": "accent bold", "good": "good", "bad": "bad", "chat": "info", "note": "dim", "roll": "dim"}


def silks(horse: int) -> str:
    """The style of a horse's number, everywhere."""
    return f"cloth{horse} on badge{horse} bold"


def badge(horse: int) -> Line:
    return text(f" {horse} ", silks(horse))


def named(_: Translator, horse: HorseName, style: str = "") -> Line:
    return badge(horse.number) + text(f" {names.of_horse(_, horse.name)}", style)


@lru_cache(maxsize=1024)
def spoken(_: Translator, said: Phrase, style: str | None = None) -> Line:
    style = _TONES[said.tone] if style is None else style
    return join(named(_, part, style) if isinstance(part, HorseName) else text(part, style) for part in said.parts(_))


def banner(_: Translator, said: Phrase | None, width: int) -> Line:
    if said is None:
        return EMPTY
    words, stars = spoken(_, said, "goldink bold"), text("  ★  ", "goldink")
    words = words if len(words) <= width else in_brief(_, said, "goldink bold")
    return (stars + words + stars if len(words + stars + stars) <= width else words).fit(width, "^").on("gold")


def in_brief(_: Translator, said: Phrase, style: str | None = None) -> Line:
    """With horses by their numbers alone."""
    style = _TONES[said.tone] if style is None else style
    return join(badge(p.number) if isinstance(p, HorseName) else text(p, style) for p in said.parts(_))


def every_line(width: int, _: Translator, log: Iterable[Phrase]) -> list[Line]:
    return [line for said in log for line in wrap(spoken(_, said), width)]


def latest(_: Translator, log: Reversible[Phrase], width: int, height: int, style: str | None = None) -> list[Line]:
    """The end of the log. Rolls are left out, since the die shows them."""
    lines: list[Line] = []
    for said in reversed(log):
        if len(lines) >= height:
            break
        if said.tone != "roll":
            lines[:0] = wrap(spoken(_, said, style), width)
    return lines[max(0, len(lines) - height) :]
