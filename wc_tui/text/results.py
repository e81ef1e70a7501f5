"""Describe and order a race's payout and a finished game, for the screens and for plain text alike."""

from collections.abc import Sequence

from wc_core.components import FINE, HORSES, Variant
from wc_core.payout import Payout, Prize, places
from wc_core.view import View
from wc_tui.text.i18n import Translator, dollars
from wc_tui.text.wording import PLACES


def explain_rate(_: Translator, view: View, payout: Payout, horse: int) -> tuple[str, str, int]:
    """Return a horse's place, the calculation of what each unit on it earns or costs, and that amount.

    An example is ("Win", "2 units on it: $350 a unit", 350). A horse that neither pays nor is fined gets ("", "", 0).
    """
    doubling = " ×2" if payout.factor > 1 else ""
    per_unit = earnings_per_unit(payout).get(horse, 0)
    for place, prize in zip(PLACES, payout.prizes, strict=True):
        if prize.horse != horse:
            continue
        if not prize.count:
            return _(place), _("no units on it"), 0
        calculation = f"{_describe_count(_, prize.count, view.variants)}: {_arithmetic(_, payout, prize)}"
        return _(place), _("{sum} a unit", sum=calculation), per_unit
    if horse == payout.last:
        calculation = dollars(FINE)
        if doubling:
            calculation += f"{doubling} = {dollars(-per_unit)}"
        return _("Last"), _("fine {sum} a unit", sum=calculation), per_unit
    return "", "", 0


def explain_rate_briefly(_: Translator, view: View, payout: Payout, horse: int) -> str:
    """Return the calculation that `explain_rate` does, in fewer words: "2 units: $350 + $100 pace = $450"."""
    for prize in payout.prizes:
        if prize.horse == horse and prize.count:
            if Variant.BETTING_SLIPS in view.variants:
                count = _("1 chip") if prize.count == 1 else _("{n} chips", n=prize.count)
            else:
                count = _("1 unit") if prize.count == 1 else _("{n} units", n=prize.count)
            return f"{count}: {_arithmetic(_, payout, prize)}"
    _place, calculation, _per_unit = explain_rate(_, view, payout, horse)
    return calculation


def _arithmetic(_: Translator, payout: Payout, prize: Prize) -> str:
    """Return a prize's rate, and if a pace chip or the last race adds to it, how they do and the total."""
    words = dollars(prize.rate)
    if prize.pace:
        words += " + " + _("{bonus} pace", bonus=dollars(prize.pace))
    if payout.factor > 1:
        words += ", ×2" if prize.pace else " ×2"
    if prize.pace or payout.factor > 1:
        words += f" = {dollars(earnings_per_unit(payout)[prize.horse])}"
    return words


def _describe_count(_: Translator, count: int, variants: tuple[Variant, ...]) -> str:
    """Say how many units are on a horse, or with betting slips how many chips."""
    if Variant.BETTING_SLIPS in variants:
        return _("1 chip on it") if count == 1 else _("{n} chips on it", n=count)
    return _("1 unit on it") if count == 1 else _("{n} units on it", n=count)


def earnings_per_unit(payout: Payout) -> dict[int, int]:
    """Return what a unit earns on each of the first three horses, in order, and then its loss on the last horse."""
    earnings = {prize.horse: (prize.rate + prize.pace) * payout.factor for prize in payout.prizes}
    earnings[payout.last] = -FINE * payout.factor
    return earnings


def payout_order(payout: Payout) -> list[int]:
    """Return all the horses in the order in which a payout shows them: the first three, the last, and the rest."""
    paid_or_fined = earnings_per_unit(payout)
    return [*paid_or_fined, *(horse for horse in HORSES if horse not in paid_or_fined)]


def announce_winners(_: Translator, view: View, names: Sequence[str]) -> str:
    """Return the sentence that says who won a game, and with how much. `names` has a name for each seat."""
    winners = [names[seat] for seat in view.winners]
    amount = dollars(max(view.money))
    if len(winners) > 1:
        return _("{names} share the win, with {amount}!", names=" & ".join(winners), amount=amount)
    return _("{name} wins, with {amount}!", name="".join(winners), amount=amount)


def ranking(view: View) -> list[tuple[int, int]]:
    """Return (place, seat) for each seat, the richest first. Places count from 0, and equals share one."""
    return sorted((place - 1, seat) for seat, place in enumerate(places(view.money)))
