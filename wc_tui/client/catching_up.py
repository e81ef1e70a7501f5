"""Tell a player who comes back to a table what happened while they were away."""

from collections.abc import Iterator, Sequence

from wc_core.components import HOME
from wc_core.events import BetPlaced, CameHome, Moved, PaceTaken
from wc_net.protocol.messages import Happening, SeatInfo
from wc_tui.client import commentary
from wc_tui.client.phrase import HorseName, Phrase, PositionName, phrase
from wc_tui.text.i18n import N_, dollars
from wc_tui.text.names import player_name


def describe_missed_events(missed: Sequence[Happening], seats: Sequence[SeatInfo]) -> Iterator[Phrase]:
    """Yield phrases that describe the events that a player missed, with a heading for each new race."""
    race = missed[0].race
    for happening in missed:
        if happening.race != race:
            race = happening.race
            yield phrase(N_("Race {race} of 3"), "big", race=race)
        yield from _describe_happening(happening, seats)


def _describe_happening(happening: Happening, seats: Sequence[SeatInfo]) -> Iterator[Phrase]:
    """Yield the phrases for one missed event. The end of a race also lists everyone's money."""
    event = happening.event
    if isinstance(event, BetPlaced | Moved):
        player = player_name(seats[event.seat % len(seats)], stand_in=happening.stand_in)
        horse = HorseName(event.horse, happening.horse)
        if isinstance(event, BetPlaced):
            yield commentary.describe_bet(event, player, horse)
        else:
            template = N_("{player} brings {horse} home.") if event.end == HOME else commentary.PLAIN_MOVE
            yield phrase(
                template, player=player, horse=horse, spaces=event.end - event.start, space=PositionName(event.end)
            )
    elif isinstance(event, PaceTaken | CameHome):
        yield commentary.describe_highlight(event, HorseName(event.horse, happening.horse))
    else:
        yield phrase(N_("{horse} trails in last."), "bad", horse=HorseName(event.last, happening.horse))
        for seat, money in zip(seats, happening.money, strict=False):
            yield phrase(N_("{player} has {money}."), "good", player=player_name(seat), money=dollars(money))
