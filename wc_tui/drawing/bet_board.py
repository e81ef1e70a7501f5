"""The bet panel: seven cards in a row or a grid, or on a phone a list with one card open."""

import re
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from wc_core.components import HORSES
from wc_tui.drawing import art, bet_card, money, players
from wc_tui.drawing.bars import row
from wc_tui.drawing.bet_card import Betting
from wc_tui.drawing.line import EMPTY, Line, beside, centred, gap, join, paragraph, text
from wc_tui.drawing.order import NAME
from wc_tui.drawing.talk import badge
from wc_tui.text import names

_NARROWEST, _WIDEST, _FOR_A_SLIP = 16, 26, 18
_FACTS, _SLIP = 8, 7
_CHARACTER = len("all or nothing")


class Grid(NamedTuple):
    columns: int
    cell: int
    """A card's width."""
    height: int
    """A card's."""
    portrait: str | None
    left: int

    def corner(self, index: int) -> tuple[int, int]:
        return self.left + index % self.columns * (self.cell + 1), index // self.columns * self.height


def _grid(betting: Betting, width: int, rows: int) -> Grid | None:
    """None if the cards do not fit."""
    for columns in (7, 4, 3, 2):
        cell, lines = min(_WIDEST, (width - 1) // columns - 1), -(-len(HORSES) // columns)
        for portrait in ("huge", "large", "small", None):
            height = _FACTS + betting.with_odds + (art.SIZES[portrait][1] + (portrait == "huge") if portrait else 0)
            needed = (
                lines * height + (_SLIP + 5 if columns == len(HORSES) else 0) + (6 if portrait and lines > 1 else 0)
            )
            if cell >= (_NARROWEST if columns == len(HORSES) else _FOR_A_SLIP) and needed <= rows:
                return Grid(columns, cell, height, portrait, (width - columns * (cell + 1) + 1) // 2)
    return None


@lru_cache(maxsize=128)
def _side_by_side(blocks: tuple[tuple[Line, ...], ...], grid: Grid, width: int, picked: int | None) -> tuple[Line, ...]:
    edges = [gap(1)] * (len(blocks) + 1)
    if picked is not None:
        edges[picked : picked + 2] = text("▐", "accent"), text("▌", "accent")
    lines = []
    for parts in zip_longest(*blocks, fillvalue=EMPTY):
        cells = (piece for edge, part in zip(edges, parts, strict=False) for piece in (edge, part.fit(grid.cell)))
        lines.append(join((gap(grid.left - 1), *cells, edges[-1])).cut_or_pad(width))
    return tuple(lines)


def board(betting: Betting, width: int, rows: int) -> list[Line]:
    grid = _grid(betting, width, rows)
    if grid is None:
        return _listed(betting, width, rows)
    _, view = betting.translator, betting.view
    blocks = [bet_card.card(betting, horse, grid.cell, grid.portrait) for horse in HORSES]
    in_one_row = grid.columns == len(HORSES)
    if not in_one_row:
        blocks.append((EMPTY, *bet_card.slip(betting, grid.cell)))
    lines: list[Line] = []
    for first in range(0, len(blocks), grid.columns):
        picked = (betting.horse or 0) - 1 - first
        some = tuple(blocks[first : first + grid.columns])
        lines += _side_by_side(some, grid, width, picked if 0 <= picked < grid.columns else None)
    key = _("Cards show the spaces moved for each roll. Half of all rolls are heads.")
    key_lines = [gap(grid.left) + line for line in paragraph(key, width - grid.left, "dim")]
    lines += key_lines if len(lines) + len(key_lines) <= rows else []
    if in_one_row:
        table = [text(_("Each unit pays less, the more there are on its horse:"), "dim"), EMPTY]
        table += money.payout_table(_, view.race, view.variants)
        slip = [(bet_card.slip(betting, 22), 30)] if view.seat is not None else []
        below = centred(beside(*slip, (table, max(map(len, table)))), width)
        lines += [EMPTY, *below, *[EMPTY] * (_SLIP - len(below))]
    return lines


def horse_at(betting: Betting, width: int, rows: int, x: int, y: int) -> int | None:
    grid = _grid(betting, width, rows)
    if grid is None:
        return y + 1 if y + 1 in HORSES and rows >= len(HORSES) + _SLIP else None
    corners = ((horse, *grid.corner(horse - 1)) for horse in HORSES)
    return next((h for h, left, top in corners if 0 <= x - left < grid.cell and 0 <= y - top < grid.height), None)


def chip_at(lines: list[Line], x: int, y: int) -> int | None:
    """A chip is small for a thumb, so the row below it counts too."""
    for line in lines[max(0, y - 1) : y + 1]:
        if chip := re.search(r"[(\[](\d)[)\]]", str(line.cut(max(0, x - 2), x + 3))):
            return int(chip[1])
    return None


def _listed(betting: Betting, width: int, rows: int) -> list[Line]:
    _, view = betting.translator, betting.view
    half = min(_WIDEST, (width - 3) // 2)
    horse = betting.horse or (view.bets[-1].horse if view.bets else HORSES[0])
    facts = [text(_("spaces for each:"), "dim"), *bet_card.speeds(betting, horse, half - 1)]
    facts += [bet_card.backing(betting, horse, half - 1), *bet_card.chance(betting, horse)]
    facts = facts if rows > len(HORSES) + len(facts) or rows < len(HORSES) + _SLIP else facts[1:]
    card = [bet_card.header(betting, horse, half), *((gap(1) + line).fit(half).on("panel") for line in facts)]
    detail = centred(beside((card, half + 2), (bet_card.slip(betting, half), half)), width)
    if rows < len(HORSES) + _SLIP:
        return detail
    lines = [row(_entry(betting, horse, width - 1), width, horse == betting.horse) for horse in HORSES]
    return [*lines, *([EMPTY] if rows > len(HORSES) + len(detail) + 1 else []), *detail]


def _entry(betting: Betting, horse: int, width: int) -> Line:
    name = names.of_horse(betting.translator, betting.view.field[horse - 1].name)
    line = badge(horse) + text(f" {name}").fit(NAME + 2) + bet_card.character(betting, horse).fit(_CHARACTER + 1)
    room, seats = width - len(line), betting.view.seats
    if room < 2 * seats:
        return line + players.tokens(players.backers(betting.bets, horse))
    chips = players.chips(betting.bets, horse, 2 * seats)
    return line + (
        chips.fit(2 * seats + 1) + bet_card.prize(betting, horse) if room > 2 * seats + _NARROWEST else chips
    )
