"""How a payout and a finished game are put into words and order, on screens and in plain text alike."""

from collections.abc import Sequence

from wc_core.components import FINE, HORSES, Variant
from wc_core.payout import Payout, places
from wc_core.view import View
from wc_tui.text.i18n import N_, Translator, dollars
from wc_tui.text.wording import PLACES


def working(_: Translator, view: View, payout: Payout, horse: int) -> tuple[str, str, int]:
    """A horse's place, the sum that gives what each unit on it earns or pays, and that amount."""
    doubled, each = " ×2" if payout.factor > 1 else "", earnings(payout).get(horse, 0)
    for place, prize in zip(PLACES, payout.prizes, strict=True):
        if prize.horse != horse:
            continue
        if not prize.count:
            return _(place), _("no units on it"), 0
        slips = Variant.BETTING_SLIPS in view.variants
        one, many = (
            (N_("1 chip on it"), N_("{n} chips on it")) if slips else (N_("1 unit on it"), N_("{n} units on it"))
        )
        words = f"{_(one if prize.count == 1 else many, n=prize.count)}: {dollars(prize.rate)}"
        if prize.pace:
            words += " + " + _("{bonus} pace", bonus=dollars(prize.pace))
        if prize.pace or doubled:
            words += f"{',' if prize.pace and doubled else ''}{doubled} = {dollars(each)}"
        return _(place), _("{sum} a unit", sum=words), each
    if horse == payout.last:
        words = dollars(FINE) + (f"{doubled} = {dollars(-each)}" if doubled else "")
        return _("Last"), _("fine {sum} a unit", sum=words), each
    return "", "", 0


def earnings(payout: Payout) -> dict[int, int]:
    """What a unit earns on each of the first three, and then loses on the last."""
    paid = {prize.horse: (prize.rate + prize.pace) * payout.factor for prize in payout.prizes}
    return paid | {payout.last: -FINE * payout.factor}


def payout_order(payout: Payout) -> list[int]:
    placed = earnings(payout)
    return [*placed, *(horse for horse in HORSES if horse not in placed)]


def verdict(_: Translator, view: View, names: Sequence[str]) -> str:
    winners, amount = [names[seat] for seat in view.winners], dollars(max(view.money))
    if len(winners) > 1:
        return _("{names} share the win, with {amount}!", names=" & ".join(winners), amount=amount)
    return _("{name} wins, with {amount}!", name="".join(winners), amount=amount)


def ranking(view: View) -> list[tuple[int, int]]:
    """Each seat with its place, from 0. Equals share one."""
    return sorted((place - 1, seat) for seat, place in enumerate(places(view.money)))
