"""Explain in a sentence why a player won or lost what they did in a race."""

from collections.abc import Iterator

from wc_core.components import PLACES
from wc_core.view import View
from wc_tui.client.phrase import Phrase, Term, horse_name, phrase
from wc_tui.text.i18n import N_, dollars, signed_dollars
from wc_tui.text.names import PlayerName
from wc_tui.text.results import earnings_per_unit
from wc_tui.text.wording import RANKS


def explain_result(view: View, seat: int, player: PlayerName | None = None) -> Iterator[Phrase]:
    """Yield the parts of a sentence such as "You won $700: your 2 on Regret came 1st (+$700).".

    With `player`, the sentence is about them by name. Without, it is addressed to the one in that seat.
    """
    payout = view.payout
    assert payout
    per_unit = earnings_per_unit(payout)
    bets_that_count = []
    for index, horse in enumerate(per_unit):
        bet = view.bet(seat, horse)
        if bet and bet.units:
            place = RANKS[index] if index < PLACES else RANKS[-1]
            bets_that_count.append((bet, place))
    if not bets_that_count:
        if player:
            yield phrase(N_("{player} had no units on the first three."), player=player)
        else:
            yield phrase(N_("You won nothing: none of your units was on the first three."))
        return
    yield _describe_gain(payout.won[seat] - payout.fined[seat], player)
    if player:
        template = N_("{units} on {horse} came {place} ({amount})")
    else:
        template = N_("your {units} on {horse} came {place} ({amount})")
    for number, (bet, place) in enumerate(bets_that_count, 1):
        amount = signed_dollars(bet.units * per_unit[bet.horse])
        yield phrase(template, units=bet.units, horse=horse_name(view, bet.horse), place=Term(place), amount=amount)
        yield phrase(N_(".") if number == len(bets_that_count) else N_("; "))
    if payout.fined[seat] < payout.owed[seat]:
        yield phrase(N_(" Money never goes below $0."), "note")


def _describe_gain(gain: int, player: PlayerName | None) -> Phrase:
    """Return the start of the sentence, which says how much was won or lost in all."""
    if gain > 0:
        template = N_("{player} won {amount}: ") if player else N_("You won {amount}: ")
    elif gain < 0:
        template = N_("{player} lost {amount}: ") if player else N_("You lost {amount}: ")
    else:
        template = N_("{player} broke even: ") if player else N_("You broke even: ")
    return phrase(template, "bad" if gain < 0 else "big", player=player or "", amount=dollars(abs(gain)))
