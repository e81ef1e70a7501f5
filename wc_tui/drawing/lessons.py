"""The tutorial's two pictures: what a race is for, and what a card says."""

from wc_core.components import Card, Symbol
from wc_tui.client.phrase import HorseName
from wc_tui.drawing import talk
from wc_tui.drawing.art import SIZES, die, fence, horse
from wc_tui.drawing.line import EMPTY, Line, beside, centred, text
from wc_tui.text.i18n import Translator
from wc_tui.text.wording import ORDINALS


def finish(_: Translator, width: int, height: int, *, ascii_only: bool) -> list[Line]:
    """Four horses racing for the line, each with what its place would mean."""
    size = next((size for size in reversed(SIZES) if 4 * SIZES[size][1] + 2 <= height), "small")
    (wide, high), post = SIZES[size], width - 3
    turf = text(" " * width, "on turf").over(post, text("▚", "coat1 on coat5"))
    places = [text(" " + _("{place} pays", place=_(place)) + " ", "goldink on gold bold") for place in ORDINALS[:3]]
    places.append(text(" " + _("last is fined") + " ", "chalk on alarm bold"))
    lines = []
    for at, (number, label) in enumerate(zip((4, 3, 1, 2), places, strict=True)):
        x = (post - wide - 1) * (12, 10, 8, 1)[at] // 12
        lane = [turf.over(x, row) for row in horse(number, size, ascii_only=ascii_only, pose=1 + at % 2)]
        lane[high // 2] = lane[high // 2].over(x - len(label) - 1 if at < 3 else x + wide + 1, label)
        lines += lane
    rail = [fence(width).on("infield")] if len(lines) + 2 <= height else []
    return [*rail, *lines, *rail]


def card(_: Translator, number: int, speeds: Card, width: int, height: int, *, ascii_only: bool) -> list[Line]:
    """One horse, and how far it goes for each face of the die."""
    across = len(Symbol) if width >= 64 else 2
    size = int(not ascii_only and height >= (14 if across > 2 else 22))
    faces = []
    for symbol in Symbol:
        tile = die(_, symbol, settled=True, size=size)[: None if size else 2]
        spaces = text(_("{n} spaces", n=speeds.speed(symbol)), "accent bold").fit(len(tile[0]), "^")
        faces.append(([*tile, spaces], len(tile[0]) + 3))
    rows = [centred(beside(*faces[first : first + across]), width + 3) for first in range(0, len(faces), across)]
    picture = [line.fit(width, "^").on("turf") for line in horse(number, "large", ascii_only=ascii_only, pose=1)]
    name = talk.named(_, HorseName(number, speeds.name), "bold").fit(width, "^")
    return [*picture, name, *(line.cut_or_pad(width) for row in rows for line in (EMPTY, *row))]
