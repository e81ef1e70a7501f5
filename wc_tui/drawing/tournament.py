"""A tournament's standings, its draw, and its ceremony."""

from functools import lru_cache
from random import Random

from wc_net.protocol.tournaments import DrawnTable, Placing, Tournament
from wc_net.protocol.values import Stage
from wc_tui.drawing import lettering
from wc_tui.drawing.bars import heading
from wc_tui.drawing.line import EMPTY, Line, beside, paragraph, text
from wc_tui.drawing.standings import confetti
from wc_tui.text import tournament as words
from wc_tui.text.i18n import Translator, dollars

_FIGURES = 4 + 7 + 9
_LIST_WIDTH, _TABLE_WIDTH = 54, 26
_CUP = ("▄▄█████████▄▄", "█ █████████ █", " ▀█████████▀ ", "    ▀███▀    ", "   ▄▄███▄▄   ")
_ASCII_CUP = (" ___________ ", "(|         |)", "  \\_______/  ", "     | |     ", "   _|___|_   ")


def column_heads(_: Translator, width: int) -> Line:
    return (text(_("points"), "dim").fit(7, ">") + text(_("money"), "dim").fit(9, ">")).fit(width, ">")


@lru_cache(maxsize=1024)
def placing(_: Translator, each: Placing, width: int, own: bool, scored: bool = True) -> Line:
    name = text(each.name, "accent bold" if own else "dim" if each.withdrawn else "bold")
    room, said = width - _FIGURES * scored, words.note(_, each)
    mark = text(" ✓", "good") if each.ready else text(" ·", "bad") if each.away and not each.withdrawn else EMPTY
    note = text(f" {said}", "good" if each.ready and not each.away else "dim")
    name += next((extra for extra in (note, mark) if len(name + extra) <= room), EMPTY)
    if not scored:
        return name.fit(width)
    place = text(f"{each.place:>3} ", "accent bold" if each.place == 1 else "dim")
    figures = text(words.points(each.points), "info bold").fit(7, ">") + text(dollars(each.money), "good").fit(9, ">")
    # A long name needs the room more than the money does.
    return place + (name.fit(room) + figures if len(name) <= room else name.fit(width - 10) + figures.cut(1, 7))


def rows_shown(count: int, width: int, height: int, least: int = _LIST_WIDTH - 12) -> tuple[int, int]:
    """The columns and the rows that the standings take, under their two lines of headings."""
    rows = max(1, height - 2)
    columns = max(1, min(width // least, -(-count // rows)))
    return columns, min(rows, -(-count // columns))


def standings(_: Translator, now: Tournament, width: int, height: int, first: int) -> list[Line]:
    """From row `first`, in as many columns as it needs and has room for."""
    everyone, scored = now.standings, any(each.games for each in now.standings)
    columns, rows = (
        rows_shown(len(everyone), width, height) if scored else rows_shown(len(everyone), width, height + 1, 19)
    )
    each_width = min(_LIST_WIDTH + 12, (width + 3) // columns - 3)
    first = max(0, min(first, len(everyone) - columns * rows))
    shown = [placing(_, each, each_width, each.name == now.you, scored) for each in everyone[first:][: columns * rows]]
    title = _("Standings") if scored else _("Entrants")
    title += f" {first + 1}-{first + len(shown)}/{len(everyone)}" if len(shown) < len(everyone) else ""
    heads = [column_heads(_, each_width)] if scored else []
    blocks = [([*heads, *shown[at : at + rows]], each_width + 3) for at in range(0, len(shown), max(1, rows))]
    body = [line.cut(0, len(line) - 3) for line in beside(*blocks)] if blocks else [text(_("None yet."), "dim")]
    return [heading(title, (each_width + 3) * columns - 3), *body]


def _table(_: Translator, now: Tournament, number: int, table: DrawnTable, width: int) -> list[Line]:
    state = text(words.table_state(_, now, table), "dim" if table.points else "info")
    title = text(_("Table {number}", number=number) + " ", "accent bold")
    scores = [text(words.points(each), "info") for each in table.points] or [EMPTY] * len(table.players)
    names = (
        text(name, "accent bold" if name == now.you else "").fit(width - len(score)) + score
        for name, score in zip(table.players, scores, strict=False)
    )
    return [title + state.fit(width - len(title), ">"), *names]


def draw(_: Translator, now: Tournament, width: int, height: int, page: int = 0) -> list[Line]:
    """Every table with its players. If they do not all fit, a page of them, with the running ones first."""
    widest = max((len(text(name)) for table in now.tables for name in table.players), default=0)
    each = min(width, max(_TABLE_WIDTH - 4, widest + 5))
    across, deep = (width + 3) // (each + 3), max((len(table.players) + 2 for table in now.tables), default=1)
    room, numbered = across * max(1, (height + 1) // deep), list(enumerate(now.tables, 1))
    if len(numbered) > room:
        numbered.sort(key=lambda pair: pair[1].stage is Stage.FINISHED)
        numbered = numbered[page % -(-len(numbered) // room) * room :][:room]
    lines: list[Line] = []
    for at in range(0, len(numbered), across):
        blocks = ((_table(_, now, *pair, each), each + 3) for pair in numbered[at : at + across])
        lines += [*(line.cut(0, len(line) - 3) for line in beside(*blocks)), EMPTY]
    return lines[:-1][:height]


def ceremony(_: Translator, now: Tournament, width: int, height: int, ascii_only: bool) -> list[Line]:
    """The cup and the champion's name, as large as there is room for, under confetti."""
    verdict = [line.fit(width, "^").on("gold") for line in paragraph(words.verdict(_, now), width, "goldink bold")]
    if not now.champions:
        return verdict
    cup = [text(row, "gold") for row in (_ASCII_CUP if ascii_only else _CUP)]
    names = tuple(each.name for each in now.champions)
    large = lettering.large(names, width - 4, height - len(verdict) - len(cup) - 3, "chalk", ascii_only=ascii_only)
    margin = min((len(str(line)) - len(str(line).lstrip()) for line in large if str(line).strip()), default=1) - 1
    parts = [EMPTY, *cup, EMPTY, *([*(line.cut(margin, len(line) - margin) for line in large), EMPTY] if large else [])]
    rng, lines = Random(now.name), []
    for part in parts if len(parts) + len(verdict) <= height else ():
        line = confetti(rng, width)
        lines.append(line.over((width - len(part)) // 2, part) if len(part) else line)
    return [*lines, *verdict]
