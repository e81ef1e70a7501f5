"""The horse cards as a table, with everyone's chips, and the players with their money."""

import re
from dataclasses import dataclass
from functools import lru_cache

from wc_core import payout
from wc_core.components import DIE, HOME, HORSES, Card, Symbol, Variant
from wc_core.payout import PlacedBet
from wc_core.state import Phase
from wc_core.view import View
from wc_net.protocol.messages import Odds, SeatInfo, Update
from wc_tui.drawing.art import GLYPHS
from wc_tui.drawing.bars import row
from wc_tui.drawing.line import EMPTY, Line, gap, join, text
from wc_tui.drawing.talk import badge
from wc_tui.text.i18n import N_, Translator, dollars
from wc_tui.text.wording import ORDINALS

_SHORT = {Symbol.HEAD: N_("head"), Symbol.HELMET: N_("helm"), Symbol.SADDLE: N_("sadl"), Symbol.HORSESHOE: N_("shoe")}
_STATUS = 8
_TRIPLE, _ODDS = 14, 16


@dataclass(frozen=True)
class _Columns:
    name: int
    speed: int
    seat: int
    pays: int
    odds: bool


@lru_cache(maxsize=256)
def _columns(width: int, seats: int, odds: bool) -> _Columns:
    if width < 76:
        seat = 2 if seats > 4 else 3
        return _Columns(min(14, width - 4 - 12 - _STATUS - seat * seats - (5 if odds else 0)), 3, seat, 0, odds)
    spare = width - 4 - 14 - 20 - _STATUS - (_ODDS if odds else 0)
    pays = _TRIPLE if spare - _TRIPLE >= 4 * seats else 5 if spare - 5 >= 4 * seats and not odds else 0
    return _Columns(14, 5, min(9, (spare - pays) // seats), pays, odds)


def short_name(name: str, width: int, style: str = "") -> Line:
    """A name cut to fit, keeping the number that tells it from its namesake."""
    line = text(name, style)
    if len(line) <= width:
        return line
    number = match[1] if (match := re.search(r" (\d{1,2})$", name)) and width > len(match[1]) else ""
    return line.cut(0, width - len(number)) + text(number, style)


def _name_style(update: Update, seat: int) -> str:
    return "accent bold" if seat in update.mine else "dim" if update.table.seats[seat].away else ""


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
    columns = _columns(width, view.seats, with_odds)
    names = tuple((seat.name, _name_style(update, at)) for at, seat in enumerate(update.table.seats))
    hide = covered and Variant.HIDDEN_BETS in view.variants
    lines = [_heading(_, columns, view.roll, view.phase is Phase.BETTING, names).fit(width)]
    stakes = _stakes(columns, view.seats, view.bets, view.race, view.variants, update.mine, hide)
    for horse, card, stake in zip(HORSES, view.field, stakes, strict=True):
        resting = horse in view.moved or horse in view.podium
        speeds = _card(columns, horse, card, view.roll, resting, horse == view.pace)
        chances = _chances(columns, odds[horse - 1]) if with_odds and odds else EMPTY
        lines.append(_row(width, speeds, _status(_, view, horse), stake, chances, horse == cursor))
    return lines


def die_odds(_: Translator, width: int, seats: int, with_odds: bool) -> Line:
    """The chance of each symbol, to stand under the heading."""
    columns = _columns(width, seats, with_odds)
    faces = (f"{DIE.count(symbol)}/6" if columns.speed > 3 else str(DIE.count(symbol)) for symbol in Symbol)
    label = text(_("chance") if columns.speed > 3 else _("faces of 6"), "dim").fit(4 + columns.name, ">")
    return label + join(text(face, "dim").fit(columns.speed, ">") for face in faces)


@lru_cache(maxsize=1024)
def _row(width: int, card: Line, status: Line, stake: Line, chances: Line, selected: bool) -> Line:
    return row(join((card, status.fit(_STATUS, ">"), stake, chances)), width, selected)


@lru_cache(maxsize=512)
def _heading(
    _: Translator, columns: _Columns, roll: Symbol | None, betting: bool, names: tuple[tuple[str, str], ...]
) -> Line:
    line = gap(4 + columns.name)
    for symbol in Symbol:
        label = _(_SHORT[symbol]) if columns.speed > 3 else GLYPHS[symbol]
        line += text(label, "goldink on gold bold" if symbol is roll else "dim").fit(columns.speed, ">")
    line += text(_("start") if betting else _("move"), "dim").fit(_STATUS, ">")
    line += join(short_name(name, columns.seat - 1, style).fit(columns.seat, ">") for name, style in names)
    if columns.pays:
        line += text(_("a unit pays") if columns.pays == _TRIPLE else _("pays"), "dim").fit(columns.pays, ">")
    if columns.odds:
        labels = [(_("win"), 6), (_("top3"), 5), (_("last"), 5)] if columns.speed > 3 else [(_("win"), 5)]
        line += join(text(label, "info").fit(cells, ">") for label, cells in labels)
    return line


@lru_cache(maxsize=1024)
def _card(columns: _Columns, horse: int, card: Card, roll: Symbol | None, resting: bool, pace: bool) -> Line:
    name = text("◆" if pace else " ", "accent") + text(card.name, "dim" if resting else "")
    line = badge(horse) + name.fit(columns.name)
    for symbol in Symbol:
        style = "accent bold" if symbol is roll and not resting else "dim" if resting else ""
        line += text(str(card.speed(symbol)), style).fit(columns.speed, ">")
    return line


def _status(_: Translator, view: View, horse: int) -> Line:
    position = view.positions[horse - 1]
    if view.phase is Phase.BETTING:
        return text(str(position), "dim")
    if horse in view.podium:
        return text(_(ORDINALS[view.podium.index(horse)]), "accent bold")
    if horse in view.moved:
        return text(_("moved"), "dim")
    for landing in view.landings:
        if landing.horse == horse:
            if landing.end == HOME:
                return text(_("home!"), "good bold")
            blocked = landing.end < landing.aim
            words = (
                f"+{landing.end - position}"
                + (f"→{landing.end:<2}" if landing.end > 0 else "   ")
                + ("✕" if blocked else " ")
            )
            return text(words, "bad" if blocked else "")
    return EMPTY


@lru_cache(maxsize=1024)
def _stakes(
    columns: _Columns,
    seats: int,
    bets: tuple[PlacedBet, ...],
    race: int,
    variants: tuple[Variant, ...],
    mine: tuple[int, ...],
    hide: bool,
) -> tuple[Line, ...]:
    """For each horse, the chips on it and what a unit pays. These stay the same for a whole race."""
    lines = []
    for horse in HORSES:
        on_it = [bet for bet in bets if bet.horse == horse]
        cells = [text("·", "faint")] * seats
        for bet in on_it:
            face = "?" if bet.chip is None or hide else str(bet.chip)
            cells[bet.seat] = text(face, "accent bold" if bet.seat in mine else "bold")
        pays = ""
        # The rates would give a covered chip away.
        if on_it and not hide:
            shown = payout.rates(bets, horse, race, variants)[: 3 if columns.pays == _TRIPLE else 1]
            pays = ("~" if any(bet.chip is None for bet in on_it) else "") + " ".join(map(str, shown))
        lines.append(join(cell.fit(columns.seat, ">") for cell in cells) + text(pays, "dim").fit(columns.pays, ">"))
    return tuple(lines)


@lru_cache(maxsize=256)
def _chances(columns: _Columns, odds: Odds) -> Line:
    chances = [(odds.win, 6), (odds.podium, 5), (odds.last, 5)] if columns.speed > 3 else [(odds.win, 5)]
    return join(text(percent(chance), "info").fit(cells, ">") for chance, cells in chances)


def percent(chance: float) -> str:
    return "·" if chance < 0.006 else "✓" if chance == 1 else f"{min(chance, 0.99):.0%}"


def presence(_: Translator, seat: SeatInfo) -> str:
    return _("away, bot plays") if seat.stand_in else _("away") if seat.away else ""


def purses(_: Translator, update: Update, width: int) -> Line:
    """Everyone's money on one line, with a mark on whoever is to play."""
    view = update.view
    assert view
    each = (width - 1) // view.seats
    entries = []
    for at, seat in enumerate(update.table.seats):
        money = text(f" {dollars(view.money[at])}" if each > 12 else f" ${view.money[at]}", "good")
        mark = text("▸" if at == view.turn else " ", "accent bold")
        away = text(f"({_('away')})" if each >= 19 else "z", "bad") if seat.away else EMPTY
        name = short_name(seat.name, max(1, each - 1 - len(money) - len(away)), _name_style(update, at))
        entries.append((mark + name + away + money).fit(min(each, 26)))
    return join(entries)


def players(_: Translator, update: Update, width: int) -> list[Line]:
    """Everyone's money, a line each."""
    view = update.view
    assert view
    lines = []
    for at, seat in enumerate(update.table.seats):
        note = presence(_, seat) or (_("bot") if seat.bot else _("program") if seat.program else "")
        name = text(seat.name, _name_style(update, at)) + text(f" {note}", "bad" if seat.away else "dim")
        lines.append(
            row(name.fit(width - 9) + text(dollars(view.money[at]), "good").fit(7, ">"), width, at == view.turn)
        )
    return lines
