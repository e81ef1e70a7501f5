"""Draw horses' badges and names, and the phrases of commentary and chat that contain them."""

from collections.abc import Iterable, Reversible
from functools import lru_cache

from wc_tui.client.phrase import HorseName, Phrase
from wc_tui.drawing.line import EMPTY, Line, join, text, wrap
from wc_tui.text import names
from wc_tui.text.i18n import Translator

_STYLES_BY_TONE = {
    "": "",
    "big": "accent bold",
    "good": "good",
    "bad": "bad",
    "chat": "info",
    "note": "dim",
    "roll": "dim",
}


def horse_style(horse: int) -> str:
    """Return the style in which a horse's number is drawn everywhere."""
    return f"cloth{horse} on badge{horse} bold"


def horse_badge(horse: int) -> Line:
    """Draw a horse's number on its colour, three cells wide."""
    return text(f" {horse} ", horse_style(horse))


def badge_and_name(_: Translator, horse: HorseName, style: str = "") -> Line:
    """Draw a horse's badge, followed by its translated name in `style`."""
    return horse_badge(horse.number) + text(f" {names.translated_horse_name(_, horse.name)}", style)


@lru_cache(maxsize=1024)
def draw_phrase(_: Translator, phrase: Phrase, style: str | None = None) -> Line:
    """Draw a phrase, with a badge and a name for each horse. Without `style`, the phrase's tone chooses one."""
    if style is None:
        style = _STYLES_BY_TONE[phrase.tone]
    parts = phrase.parts(_)
    return join(badge_and_name(_, part, style) if isinstance(part, HorseName) else text(part, style) for part in parts)


def draw_brief_phrase(_: Translator, phrase: Phrase, style: str | None = None) -> Line:
    """Draw a phrase with only a badge for each horse. Without `style`, the phrase's tone chooses one."""
    if style is None:
        style = _STYLES_BY_TONE[phrase.tone]
    parts = phrase.parts(_)
    return join(horse_badge(part.number) if isinstance(part, HorseName) else text(part, style) for part in parts)


def draw_banner(_: Translator, phrase: Phrase | None, width: int) -> Line:
    """Draw a phrase in the middle of a gold bar, with horses' names and a star at each end if those fit."""
    if phrase is None:
        return EMPTY
    line = draw_phrase(_, phrase, "goldink bold")
    if len(line) > width:
        line = draw_brief_phrase(_, phrase, "goldink bold")
    star = text("  ★  ", "goldink")
    if len(line) + 2 * len(star) <= width:
        line = star + line + star
    return line.fit(width, "^").on("gold")


def draw_log(width: int, _: Translator, log: Iterable[Phrase]) -> list[Line]:
    """Draw every phrase of a log, wrapped to `width`."""
    return [line for phrase in log for line in wrap(draw_phrase(_, phrase), width)]


def draw_log_end(
    _: Translator, log: Reversible[Phrase], width: int, height: int, style: str | None = None
) -> list[Line]:
    """Draw the last `height` lines of a log. Rolls are left out, since the die shows them."""
    lines: list[Line] = []
    for phrase in reversed(log):
        if len(lines) >= height:
            break
        if phrase.tone != "roll":
            lines = [*wrap(draw_phrase(_, phrase, style), width), *lines]
    return lines[max(0, len(lines) - height) :]
