"""Draw a tournament's standings, the tables of its round, and its closing ceremony."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil
from random import Random

from wc_net.protocol.tournaments import DrawnTable, Placing, Tournament
from wc_net.protocol.values import Stage
from wc_tui.drawing import lettering
from wc_tui.drawing.bars import heading
from wc_tui.drawing.line import EMPTY, Line, beside, paragraph, text
from wc_tui.drawing.standings import draw_confetti
from wc_tui.text import tournament as words
from wc_tui.text.i18n import Translator, dollars

_PLACE_WIDTH = 4
_POINTS_WIDTH = 7
_MONEY_WIDTH = 9
_COLUMN_GAP = 3
_HEADING_ROWS = 2
_MIN_STANDINGS_WIDTH = 42
_MAX_STANDINGS_WIDTH = 66
_MIN_ENTRANT_LIST_WIDTH = 19
_MIN_TABLE_WIDTH = 22
_CUP = ("▄▄█████████▄▄", "█ █████████ █", " ▀█████████▀ ", "    ▀███▀    ", "   ▄▄███▄▄   ")
_ASCII_CUP = (" ___________ ", "(|         |)", "  \\_______/  ", "     | |     ", "   _|___|_   ")


def has_room_for_money(entrants: Iterable[Placing], width: int) -> bool:
    """Return whether standings of this width can have a column of money, and still show every name whole."""
    name_width = width - _PLACE_WIDTH - _POINTS_WIDTH - _MONEY_WIDTH
    return all(len(text(entrant.name)) <= name_width for entrant in entrants)


def column_heads(_: Translator, width: int, *, with_money: bool) -> Line:
    """Draw the headings of the points and money columns of the standings."""
    points = text(_("points"), "dim").fit(_POINTS_WIDTH, ">")
    money = text(_("money"), "dim").fit(_MONEY_WIDTH, ">") if with_money else EMPTY
    return (points + money).fit(width, ">")


def _name_with_status(_: Translator, entrant: Placing, width: int, is_own: bool) -> Line:
    """Draw an entrant's name, followed by their status as a word or a symbol if either fits."""
    if is_own:
        style = "accent bold"
    elif entrant.withdrawn:
        style = "dim"
    else:
        style = "bold"
    name = text(entrant.name, style)
    word = text(f" {words.entrant_status(_, entrant)}", "good" if entrant.ready and not entrant.away else "dim")
    if entrant.ready:
        symbol = text(" ✓", "good")
    elif entrant.away and not entrant.withdrawn:
        symbol = text(" ·", "bad")
    else:
        symbol = EMPTY
    return next((name + status for status in (word, symbol) if len(name + status) <= width), name)


@lru_cache(maxsize=1024)
def placing(_: Translator, entrant: Placing, width: int, own: bool, *, with_money: bool, scored: bool = True) -> Line:
    """Draw an entrant's row of the standings, highlighted if it is the reader's `own`.

    Unless a game has been `scored`, the row has no place, points or money.
    """
    if not scored:
        return _name_with_status(_, entrant, width, own).fit(width)
    place = text(f"{entrant.place:>3} ", "accent bold" if entrant.place == 1 else "dim")
    mark = words.CORRECTED_MARK if entrant.corrected else ""
    figures = text(f" {mark}{words.format_points(entrant.points)}", "info bold")
    if with_money:
        figures = figures.fit(_POINTS_WIDTH, ">") + text(dollars(entrant.money), "good").fit(_MONEY_WIDTH, ">")
    name_width = width - len(place) - len(figures)
    return place + _name_with_status(_, entrant, name_width, own).fit(name_width) + figures


def standings_grid_size(
    count: int, width: int, height: int, min_column_width: int = _MIN_STANDINGS_WIDTH
) -> tuple[int, int]:
    """Return the number of columns, and of rows in each, in which the standings of `count` entrants are drawn."""
    max_rows = max(1, height - _HEADING_ROWS)
    columns = max(1, min(width // min_column_width, ceil(count / max_rows)))
    return columns, min(max_rows, ceil(count / columns))


def _side_by_side(blocks: list[list[Line]], block_width: int) -> list[Line]:
    """Place blocks of one width side by side, with a gap between each two."""
    lines = beside(*((block, block_width + _COLUMN_GAP) for block in blocks))
    return [line.cut(0, len(line) - _COLUMN_GAP) for line in lines]


def _is_scored(tournament: Tournament) -> bool:
    """Return whether any of a tournament's games has been scored."""
    return any(entrant.games for entrant in tournament.standings)


def _grid_size_for(tournament: Tournament, width: int, height: int) -> tuple[int, int]:
    """Return the number of columns, and of rows in each, of a tournament's standings or its list of entrants."""
    if _is_scored(tournament):
        return standings_grid_size(len(tournament.standings), width, height)
    # The list has no column headings, which leaves it one more row.
    return standings_grid_size(len(tournament.standings), width, height + 1, _MIN_ENTRANT_LIST_WIDTH)


def count_entrants_out_of_view(tournament: Tournament, width: int, height: int) -> int:
    """Return how many of a tournament's entrants its standings have no room for."""
    columns, rows = _grid_size_for(tournament, width, height)
    return max(0, len(tournament.standings) - columns * rows)


def standings(_: Translator, tournament: Tournament, width: int, height: int, first: int) -> list[Line]:
    """Draw the standings from the entrant at index `first`, in as many columns as are needed and fit.

    Until a game has been scored, it is a plain list of entrants.
    """
    entrants = tournament.standings
    scored = _is_scored(tournament)
    columns, rows = _grid_size_for(tournament, width, height)
    column_width = min(_MAX_STANDINGS_WIDTH, (width + _COLUMN_GAP) // columns - _COLUMN_GAP)
    capacity = columns * rows
    first = max(0, min(first, len(entrants) - capacity))
    with_money = has_room_for_money(entrants, column_width)
    shown = [
        placing(_, entrant, column_width, entrant.name == tournament.you, with_money=with_money, scored=scored)
        for entrant in entrants[first : first + capacity]
    ]
    title = _("Standings") if scored else _("Entrants")
    if len(shown) < len(entrants):
        title += f" {first + 1}-{first + len(shown)}/{len(entrants)}"
    title_line = heading(title, (column_width + _COLUMN_GAP) * columns - _COLUMN_GAP)
    if not shown:
        return [title_line, text(_("None yet."), "dim")]
    headings = [column_heads(_, column_width, with_money=with_money)] if scored else []
    blocks = [headings + shown[start : start + rows] for start in range(0, len(shown), rows)]
    return [title_line, *_side_by_side(blocks, column_width)]


def _draw_table(_: Translator, tournament: Tournament, number: int, table: DrawnTable, width: int) -> list[Line]:
    """Draw one table of the round: its number, its progress, and its players with any points that they have won."""
    title = text(_("Table {number}", number=number) + " ", "accent bold")
    state = text(words.table_state(_, tournament, table), "dim" if table.points else "info")
    lines = [title + state.fit(width - len(title), ">")]
    scores = [text(words.format_points(points), "info") for points in table.points] or [EMPTY] * len(table.players)
    for name, score in zip(table.players, scores, strict=False):
        lines.append(text(name, "accent bold" if name == tournament.you else "").fit(width - len(score)) + score)
    return lines


def _table_grid(tournament: Tournament, width: int, height: int) -> tuple[int, int, int]:
    """Return the width of one of the round's tables, and how many of them fit in a row and on a page."""
    longest_name = max((len(text(name)) for table in tournament.tables for name in table.players), default=0)
    table_width = min(width, max(_MIN_TABLE_WIDTH, longest_name + len(" 33.3")))
    # Each table has a title above its players and a blank row below them.
    table_height = max((len(table.players) + 2 for table in tournament.tables), default=1)
    tables_per_row = (width + _COLUMN_GAP) // (table_width + _COLUMN_GAP)
    return table_width, tables_per_row, tables_per_row * max(1, (height + 1) // table_height)


def count_pages_of_tables(tournament: Tournament, width: int, height: int) -> int:
    """Return how many pages the round's tables take."""
    _table_width, _tables_per_row, tables_per_page = _table_grid(tournament, width, height)
    return ceil(len(tournament.tables) / tables_per_page)


def draw_round_tables(_: Translator, tournament: Tournament, width: int, height: int, page: int = 0) -> list[Line]:
    """Draw the round's tables with their players. If they do not all fit, draw one page, the running ones first."""
    table_width, tables_per_row, tables_per_page = _table_grid(tournament, width, height)
    numbered = list(enumerate(tournament.tables, 1))
    if len(numbered) > tables_per_page:
        numbered.sort(key=lambda pair: pair[1].stage is Stage.FINISHED)
        first = page % count_pages_of_tables(tournament, width, height) * tables_per_page
        numbered = numbered[first : first + tables_per_page]
    blocks = [_draw_table(_, tournament, number, table, table_width) for number, table in numbered]
    lines: list[Line] = []
    for start in range(0, len(blocks), tables_per_row):
        if lines:
            lines.append(EMPTY)
        lines += _side_by_side(blocks[start : start + tables_per_row], table_width)
    return lines[:height]


def _without_margins(lines: list[Line]) -> list[Line]:
    """Trim the blank columns from both sides of centred lines, leaving one."""
    indents = [len(row) - len(row.lstrip()) for row in map(str, lines) if row.strip()]
    margin = min(indents, default=1) - 1
    return [line.cut(margin, len(line) - margin) for line in lines]


def ceremony(_: Translator, tournament: Tournament, width: int, height: int, ascii_only: bool) -> list[Line]:
    """Draw who won the tournament. If there is room, the cup and their name in large letters go above, in confetti."""
    announcement = paragraph(words.announce_champions(_, tournament), width, "goldink bold")
    announcement = [line.fit(width, "^").on("gold") for line in announcement]
    if not tournament.champions:
        return announcement
    cup = [text(row, "gold") for row in (_ASCII_CUP if ascii_only else _CUP)]
    picture = [EMPTY, *cup, EMPTY]
    names = tuple(champion.name for champion in tournament.champions)
    rows_for_names = height - len(announcement) - len(picture) - 1
    large_names = lettering.draw_large_text(names, width - 4, rows_for_names, "chalk", ascii_only=ascii_only)
    if large_names:
        picture += [*_without_margins(large_names), EMPTY]
    if len(picture) + len(announcement) > height:
        return announcement
    rng = Random(tournament.name)
    return [draw_confetti(rng, width).over((width - len(row)) // 2, row) for row in picture] + announcement
