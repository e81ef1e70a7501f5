"""Draw the lobby: the usual way to play, then the tables, then the menu."""

import math
from functools import lru_cache
from typing import NamedTuple

from wc_core.components import MAX_SEATS
from wc_net.protocol.messages import Listing, Lobby, Stage
from wc_net.protocol.tournaments import TournamentListing
from wc_tui.drawing import bars
from wc_tui.drawing.line import EMPTY, Line, gap, padded, paragraph, text
from wc_tui.text import tournament, wording
from wc_tui.text.i18n import Translator

_WIDTH_FOR_PEOPLE = 60
_WIDTH_FOR_TWO_COLUMNS = 72
_WIDEST_TITLE = 29
_STATE_WIDTH = 19
_MOST_NUMBERED = 9
_MOST_TABLE_ROWS = 16
_ROWS_OF_THE_NOTE = 2
# These are the tables' heading, and a blank row above and below them.
_ROWS_AROUND_THE_TABLES = 3


class MenuRow(NamedTuple):
    """An action's key and label."""

    key: str
    label: str


class LobbyContents(NamedTuple):
    """All that the lobby lists. The cursor counts through the first row, then the listings, and then the menu."""

    first_row: MenuRow
    note: str
    """What choosing the first row would do."""
    listings: tuple[TournamentListing | Listing, ...]
    menu: tuple[MenuRow, ...]


class _Area(NamedTuple):
    """The cells that one row of the lobby covers."""

    columns: range
    rows: range


class _Layout(NamedTuple):
    """The lobby's lines with no cursor, and the area of each row that is in view, by the row's number."""

    lines: tuple[Line, ...]
    areas: dict[int, _Area]


def describe_gathering(_: Translator, lobby: Lobby) -> str:
    """Say where playing with the others would take the reader."""
    table = next((each for each in lobby.tables if each.name == lobby.gather_at), None)
    if table is None:
        return _("Opens a table. Friends who come next will join you.")
    names = ", ".join(table.players)
    if table.mine:
        return _("Back to your seat at {table}.", table=table.title)
    if table.stage is Stage.PLAYING:
        return _("Just begun at {table}: {names}.", table=table.title, names=names)
    return _("Waiting at {table}: {names}.", table=table.title, names=names)


def draw_lobby(_: Translator, contents: LobbyContents, width: int, rows: int, cursor: int) -> list[Line]:
    """Draw the lobby in at most `rows` rows, with the row that has the number `cursor` highlighted."""
    layout = _layout_for(_, contents, width, rows, cursor)
    lines = list(layout.lines)
    area = layout.areas[cursor]
    for y in area.rows:
        lines[y] = _highlighted(lines[y], area.columns, with_arrow=y == area.rows.start)
    return lines


def row_at(_: Translator, contents: LobbyContents, width: int, rows: int, cursor: int, x: int, y: int) -> int | None:
    """Return the number of the row that covers the cell (x, y), or None."""
    areas = _layout_for(_, contents, width, rows, cursor).areas
    return next((number for number, area in areas.items() if x in area.columns and y in area.rows), None)


@lru_cache(maxsize=256)
def _highlighted(line: Line, columns: range, *, with_arrow: bool) -> Line:
    """Return a line with some of its columns highlighted. The first of those is blank, and may get the arrow."""
    row = line.cut(columns.start + 1, columns.stop)
    patch = bars.list_row(row, len(columns), selected=True, with_arrow=with_arrow)
    return line.over(columns.start, patch)


def _layout_for(_: Translator, contents: LobbyContents, width: int, rows: int, cursor: int) -> _Layout:
    """Return the layout with the page of listings that has the cursor, or the nearest page to it."""
    taken = len(_first_row(contents, width)) + _ROWS_AROUND_THE_TABLES + _menu_rows(contents, width)
    page_size = max(1, min(_MOST_TABLE_ROWS, rows - taken))
    nearest_listing = max(0, min(cursor, len(contents.listings)) - 1)
    return _lay_out(_, contents, width, page_size, nearest_listing // page_size)


def _menu_rows(contents: LobbyContents, width: int) -> int:
    """Return how many rows the menu takes, in one column or two."""
    column_count = 2 if width >= _WIDTH_FOR_TWO_COLUMNS else 1
    return math.ceil(len(contents.menu) / column_count)


@lru_cache(maxsize=64)
def _first_row(contents: LobbyContents, width: int) -> tuple[Line, ...]:
    """Draw the usual way to play, and under it what that would do."""
    key, label = contents.first_row
    title = text(f" {key:1}  ", "accent bold") + text(label, "accent bold")
    note = paragraph(contents.note, width - 4, "dim")[:_ROWS_OF_THE_NOTE] if contents.note else []
    return (title, *(gap(4) + line for line in note))


@lru_cache(maxsize=64)
def _lay_out(_: Translator, contents: LobbyContents, width: int, page_size: int, page: int) -> _Layout:
    """Draw every part of the lobby, with one page of its listings."""
    lines = list(_first_row(contents, width))
    areas = {0: _Area(range(width), range(len(lines)))}

    listing_count = len(contents.listings)
    first = page * page_size
    heading = _("Tables")
    if listing_count > page_size:
        heading += f" {first + 1}-{min(first + page_size, listing_count)}/{listing_count}"
    lines += [EMPTY, gap(1) + bars.heading(heading, width - 2)]
    for number, listing in enumerate(contents.listings[first : first + page_size], first + 1):
        areas[number] = _Area(range(width), range(len(lines), len(lines) + 1))
        lines.append(gap(1) + _listing_row(_, number, listing, width - 2))
    if not listing_count:
        lines.append(text(" " + _("None yet."), "dim"))
    # A short last page keeps the menu where it was.
    lines += [EMPTY] * (min(page_size, listing_count) - len(contents.listings[first : first + page_size]) + 1)

    menu_top = len(lines)
    menu_rows = _menu_rows(contents, width)
    column_width = width // math.ceil(len(contents.menu) / menu_rows)
    lines += [gap(width)] * menu_rows
    for index, (key, label) in enumerate(contents.menu):
        column, row = divmod(index, menu_rows)
        x = column * column_width
        y = menu_top + row
        lines[y] = lines[y].over(x + 1, (text(f"{key}  ", "accent bold") + text(label)).fit(column_width - 1))
        areas[1 + listing_count + index] = _Area(range(x, x + column_width), range(y, y + 1))
    return _Layout(tuple(line.fit(width) for line in lines), areas)


def touch_first_row(width: int, contents: LobbyContents) -> list[Line]:
    """Draw the usual way to play and what that would do, for a finger."""
    note = paragraph(contents.note, width, "dim")[:_ROWS_OF_THE_NOTE] if contents.note else []
    return padded([text(contents.first_row.label, "accent bold"), *note])


def touch_listing_row(width: int, _: Translator, listing: TournamentListing | Listing) -> list[Line]:
    """Draw a table or a tournament for a finger: its name and its state, and under those as many people as fit."""
    name, state, people = _name_state_and_people(_, listing)
    if isinstance(listing, Listing) and listing.your_turn:
        # The usual badge has a background, which a padded row cannot have.
        state = text(_("YOUR TURN"), "accent bold")
    first_people, *_others = paragraph(people, width, "dim")
    return padded([name.fit(width - len(state) - 2) + gap(1) + state, first_people])


def _name_state_and_people(_: Translator, listing: TournamentListing | Listing) -> tuple[Line, Line, str]:
    """Return the three things that the lobby says about a table or a tournament."""
    if isinstance(listing, Listing):
        name = text(listing.title, "bold")
        state = _table_state(_, listing)
        people = ", ".join(listing.players)
        if listing.bots:
            people += " + " + _("bots: {bots}", bots=listing.bots)
    else:
        name = text("★ ", "accent") + text(listing.title, "bold")
        state = text(tournament.progress(_, listing), "good")
        people = _("tournament of {count}", count=listing.entrants)
    return name, state, people


def _listing_row(_: Translator, number: int, listing: TournamentListing | Listing, width: int) -> Line:
    """Draw a table's or a tournament's row: its key, its name, its state, and if there is room its people."""
    name, state, people = _name_state_and_people(_, listing)
    key = str(number) if number <= _MOST_NUMBERED else " "
    title = text(f"{key}  ", "accent bold") + name
    if width < _WIDTH_FOR_PEOPLE:
        return title.fit(width - len(state) - 1) + gap(1) + state
    state = state.fit(max(_STATE_WIDTH, len(state) + 1))
    return title.fit(min(_WIDEST_TITLE, width // 3)) + gap(1) + state + text(people, "dim")


def _table_state(_: Translator, table: Listing) -> Line:
    """Draw the one fact about a table that matters most to the reader."""
    free = MAX_SEATS - len(table.players) - table.bots
    if table.your_turn:
        return text(" " + _("YOUR TURN") + " ", "goldink on gold bold")
    if table.mine:
        return text(_("your seat is kept"), "accent bold")
    if not table.present:
        return text(_("all away"), "dim")
    if table.stage is Stage.PLAYING:
        return text(wording.race_of(_, table.race, sprint=table.sprint), "info")
    return text(_("{free} free", free=free), "good") if free > 0 else text(_("full"), "dim")
