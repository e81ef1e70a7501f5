"""Why a player won or lost what they did in a race, in a sentence."""

from collections.abc import Iterator

from wc_core.components import PLACES
from wc_core.view import View
from wc_tui.client.phrase import Phrase, Term, horse_name, phrase
from wc_tui.text.i18n import N_, dollars, signed_dollars
from wc_tui.text.names import PlayerName
from wc_tui.text.results import earnings
from wc_tui.text.wording import RANKS

_YOU = (N_("You won {amount}: "), N_("You lost {amount}: "), N_("You broke even: "))
_THEY = (N_("{player} won {amount}: "), N_("{player} lost {amount}: "), N_("{player} broke even: "))


def why(view: View, seat: int, player: PlayerName | None = None) -> Iterator[Phrase]:
    """The sentence, in parts. Without `player` it is said to the one in that seat."""
    payout = view.payout
    assert payout
    each, who = earnings(payout), player or ""
    counting = [(at, bet) for at, horse in enumerate(each) if (bet := view.bet(seat, horse)) and bet.units]
    if not counting:
        yours = N_("You won nothing: none of your units was on the first three.")
        yield phrase(N_("{player} had no units on the first three.") if player else yours, player=who)
        return
    gain = payout.won[seat] - payout.fined[seat]
    opening = (_THEY if player else _YOU)[0 if gain > 0 else 1 if gain < 0 else 2]
    yield phrase(opening, "bad" if gain < 0 else "big", player=who, amount=dollars(abs(gain)))
    theirs, yours = (
        N_("{units} on {horse} came {place} ({amount})"),
        N_("your {units} on {horse} came {place} ({amount})"),
    )
    for at, bet in counting:
        yield phrase(
            theirs if player else yours,
            units=bet.units,
            horse=horse_name(view, bet.horse),
            place=Term(RANKS[at if at < PLACES else -1]),
            amount=signed_dollars(bet.units * each[bet.horse]),
        )
        yield phrase(N_(".") if bet is counting[-1][1] else N_("; "))
    if payout.fined[seat] < payout.owed[seat]:
        yield phrase(N_(" Money never goes below $0."), "note")
