"""A bet that is being chosen: the chips in hand, what it would pay, and its horse's speeds."""

from typing import NamedTuple

from wc_core.components import DIE, FINE, PACE_BONUS, Symbol
from wc_core.payout import factor
from wc_core.view import View
from wc_tui.client.phrase import horse_name
from wc_tui.drawing import money, talk
from wc_tui.drawing.line import EMPTY, Line, beside, gap, join, text
from wc_tui.text.i18n import Translator, dollars
from wc_tui.text.wording import PLACES, SYMBOLS

_ASIDE = 38


class Stake(NamedTuple):
    """`horse` is None unless one is being chosen."""

    view: View
    horse: int | None
    chip: int
    covered: bool


def terms(_: Translator, stake: Stake, ink: str = "", dim: str = "dim") -> list[Line]:
    view, horse, chip, covered = stake
    picked = view.hand.index(chip) if horse and chip in view.hand and not covered else None
    faces = ["?" if covered else str(each) for each in view.hand]
    hand = (
        text(f"[{face}]", "goldink on gold bold") if at == picked else text(f"({face})", ink)
        for at, face in enumerate(faces)
    )
    chips = text(_("Your chips:") + " ", dim) + join(hand, gap(1)) if view.hand else EMPTY
    if picked is None or horse is None:
        return [chips]
    if not chip:
        return [chips, text(_("A 0 is a bluff: no winnings, no fine."), ink)]
    doubled = chip * factor(view.race)
    guessed = any(bet.chip is None for bet in view.bets if bet.horse == horse)
    amounts = [(_(place), dollars(rate * chip)) for place, rate in zip(PLACES, view.rates(horse, chip), strict=True)]
    amounts += [(_("Pace"), f"+{dollars(PACE_BONUS * doubled)}"), (_("Last"), dollars(-FINE * doubled))]
    return [
        chips,
        text(_("If each face-down chip is a 1, it pays:") if guessed else _("If nobody else joins in, it pays:"), dim),
        join(text(label, dim).fit(8) for label, _amount in amounts),
        join(text(amount, f"{ink} bold").fit(8) for _label, amount in amounts),
    ]


def _speeds(_: Translator, view: View, horse: int) -> list[Line]:
    card = view.field[horse - 1]
    bars = (
        text(_(SYMBOLS[symbol]), "dim").fit(10)
        + text(f"{DIE.count(symbol)}/6 ", "dim")
        + text("━" * card.speed(symbol), "info")
        + text(f" {card.speed(symbol)}", "bold")
        for symbol in Symbol
    )
    return [talk.named(horse_name(view, horse), "bold"), *bars]


def panel(_: Translator, stake: Stake, width: int) -> list[Line]:
    """The terms, and beside them if there is room the horse's speeds or the payout table."""
    view, lines = stake.view, [gap(1) + line for line in terms(_, stake)]
    if width < 2 * _ASIDE:
        return lines
    aside = _speeds(_, view, stake.horse) if stake.horse else [EMPTY, *money.payout_table(_, view.race, view.variants)]
    return beside((lines, width - _ASIDE), (aside, _ASIDE))
