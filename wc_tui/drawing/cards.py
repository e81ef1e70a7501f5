"""The horse cards as a table, for the race: speeds, the move that each would make, and everyone's chips."""

from dataclasses import dataclass, replace
from functools import lru_cache

from wc_core import payout
from wc_core.components import HOME, HORSES, PACE_BONUS, Card, Symbol, Variant
from wc_core.payout import PlacedBet
from wc_core.view import View
from wc_net.protocol.messages import Odds, SeatInfo, Update
from wc_tui.client.running_order import known_bets
from wc_tui.drawing import players
from wc_tui.drawing.art import GLYPHS
from wc_tui.drawing.bars import row
from wc_tui.drawing.line import EMPTY, Line, gap, join, text
from wc_tui.drawing.order import NAME
from wc_tui.drawing.talk import badge
from wc_tui.text import names
from wc_tui.text.i18n import N_, Translator
from wc_tui.text.wording import ORDINALS, SYMBOLS

_BEFORE_SPEEDS = 5 + NAME
_BRIEF_MOVE, _MOVE = 5, 8
_FIGURE = 5
_WIN, _PODIUM, _LAST = N_("win"), N_("top3"), N_("last")


@dataclass(frozen=True)
class _Columns:
    """The cells that each gets. `figures` are odds, or else what a unit pays."""

    speeds: tuple[int, ...]
    move: int
    seats: tuple[int, ...]
    figures: int = 0

    @property
    def width(self) -> int:
        return _BEFORE_SPEEDS + sum(self.speeds) + self.move + sum(self.seats) + self.figures * _FIGURE


@lru_cache(maxsize=256)
def _columns(_: Translator, width: int, seats: tuple[SeatInfo, ...], own: int | None, odds: bool) -> _Columns:
    """From what a phone has room for, each improvement that fits."""
    best = _Columns(
        (2, 3, 3, 3), _BRIEF_MOVE, tuple(int(not odds or at == own) for at in range(len(seats))), figures=odds
    )

    def prefer(columns: _Columns) -> None:
        nonlocal best
        best = columns if columns.width <= width else best

    for cells in (1, 2):
        prefer(replace(best, seats=(cells,) * len(seats)))
    prefer(replace(best, move=_MOVE))
    prefer(replace(best, speeds=tuple(1 + max(2, len(text(_(SYMBOLS[symbol])))) for symbol in Symbol)))
    for figures in (1, 2, 3) if odds else (1, 3):
        prefer(replace(best, figures=figures))
    prefer(replace(best, seats=(3,) * len(seats)))
    prefer(replace(best, seats=tuple(max(4, 1 + players.widest(_, [seat])) for seat in seats)))
    return best


def cards(
    _: Translator,
    update: Update,
    width: int,
    cursor: int | None = None,
    covered: bool = False,
    odds: tuple[Odds, ...] | None = None,
    with_odds: bool = False,
) -> list[Line]:
    """A heading and a row for each horse."""
    view = update.view
    assert view
    columns = _columns(_, width, update.table.seats, view.seat, with_odds)
    margin = gap((width - columns.width) // 2)
    lines = [margin + _heading(_, columns, view.roll, update.table.seats, with_odds)]
    bets = known_bets(view, covered)
    stakes = _stakes(columns, bets, view.race, view.pace, view.variants, with_odds)
    for horse, card, stake in zip(HORSES, view.field, stakes, strict=True):
        resting = horse in view.moved or horse in view.podium
        speeds = _card(_, columns, horse, card, view.roll, resting, horse == view.pace)
        chances = _chances(columns, odds[horse - 1]) if with_odds and odds else EMPTY
        status = _status(_, view, horse, columns.move)
        lines.append(_row(margin, columns, speeds, status, stake, chances, horse == cursor))
    return lines


@lru_cache(maxsize=1024)
def _row(margin: Line, columns: _Columns, card: Line, status: Line, stake: Line, chances: Line, selected: bool) -> Line:
    return margin + row(join((card, status.fit(columns.move, ">"), stake, chances)), columns.width, selected)


def _odds_shown(columns: _Columns) -> tuple[str, ...]:
    return ((), (_WIN,), (_WIN, _LAST), (_WIN, _PODIUM, _LAST))[columns.figures]


@lru_cache(maxsize=512)
def _heading(_: Translator, columns: _Columns, roll: Symbol | None, seats: tuple[SeatInfo, ...], odds: bool) -> Line:
    line = text(_("spaces for:"), "dim").fit(_BEFORE_SPEEDS, ">")
    for symbol, cells in zip(Symbol, columns.speeds, strict=True):
        label = _(SYMBOLS[symbol]) if max(columns.speeds) > 3 else GLYPHS[symbol]
        line += text(label, "goldink on gold bold" if symbol is roll else "dim").fit(cells, ">")
    line += text(_("move") + " " * (columns.move > _BRIEF_MOVE), "dim").fit(columns.move, ">")
    for at, cells in enumerate(columns.seats):
        line += (players.named(_, at, seats[at]) if cells > 3 else players.mark(at)).fit(cells, ">")
    if odds:
        return line + join(text(_(label), "info").fit(_FIGURE, ">") for label in _odds_shown(columns))
    label = _("a unit pays") if columns.figures > 1 else _("pays")
    return line + text(label, "dim").fit(columns.figures * _FIGURE, ">")


@lru_cache(maxsize=1024)
def _card(
    _: Translator, columns: _Columns, horse: int, card: Card, roll: Symbol | None, resting: bool, pace: bool
) -> Line:
    name = text(names.of_horse(_, card.name), "dim" if resting else "").fit(NAME)
    line = badge(horse) + text("◆" if pace else " ", "accent") + name
    for symbol, cells in zip(Symbol, columns.speeds, strict=True):
        style = "accent bold" if symbol is roll and not resting else "dim" if resting else ""
        line += text(str(card.speed(symbol)), style).fit(cells, ">")
    return line


def _status(_: Translator, view: View, horse: int, cells: int) -> Line:
    if horse in view.podium:
        return text(_(ORDINALS[view.podium.index(horse)]) + " ", "accent bold")
    if horse in view.moved:
        return text(_("moved") + " " if cells == _MOVE else "✓ ", "dim")
    landing = next((landing for landing in view.landings if landing.horse == horse), None)
    if landing is None:
        return EMPTY
    if landing.end == HOME and cells == _MOVE:
        return text(_("home!") + " ", "good bold")
    words, blocked = f"+{landing.end - view.positions[horse - 1]}", landing.end < landing.aim
    if cells == _MOVE:
        words += f"→{landing.end:<2}" if landing.end > 0 else "   "
    if landing.end == HOME:
        return text(words + "★", "good bold")
    return text(words + ("✕" if blocked else " "), "bad" if blocked else "")


@lru_cache(maxsize=1024)
def _stakes(
    columns: _Columns,
    bets: tuple[PlacedBet, ...],
    race: int,
    pace: int | None,
    variants: tuple[Variant, ...],
    odds: bool,
) -> tuple[Line, ...]:
    """For each horse, the chips on it and what a unit pays."""
    lines = []
    for horse in HORSES:
        on_it = {bet.seat: "?" if bet.chip is None else str(bet.chip) for bet in bets if bet.horse == horse}
        line = join(
            (text(on_it[at], f"{players.colour(at)} bold") if at in on_it else text("·", "faint")).fit(cells, ">")
            for at, cells in enumerate(columns.seats)
        )
        if on_it and columns.figures and not odds:
            bonus = PACE_BONUS * payout.factor(race) if horse == pace else 0
            rates = " ".join(str(rate + bonus) for rate in payout.rates(bets, horse, race, variants)[: columns.figures])
            line += text(("~" if "?" in on_it.values() else "") + rates, "dim").fit(columns.figures * _FIGURE, ">")
        lines.append(line)
    return tuple(lines)


@lru_cache(maxsize=256)
def _chances(columns: _Columns, odds: Odds) -> Line:
    chances = {_WIN: odds.win, _PODIUM: odds.podium, _LAST: odds.last}
    return join(text(percent(chances[label]), "info").fit(_FIGURE, ">") for label in _odds_shown(columns))


def percent(chance: float) -> str:
    return "·" if chance < 0.006 else "✓" if chance == 1 else f"{min(chance, 0.99):.0%}"
