"""What happened while a player was away, in the caller's words."""

from collections.abc import Iterator, Sequence

from wc_core.components import HOME
from wc_core.events import BetPlaced, CameHome, Moved, PaceTaken
from wc_net.protocol.messages import Happening, SeatInfo
from wc_tui.client import commentary
from wc_tui.client.phrase import HorseName, Phrase, Spot, phrase
from wc_tui.text.i18n import N_, dollars
from wc_tui.text.names import player_name


def retold(missed: Sequence[Happening], seats: Sequence[SeatInfo]) -> Iterator[Phrase]:
    race = missed[0].race
    for each in missed:
        if each.race != race:
            race = each.race
            yield phrase(N_("Race {race} of 3"), "big", race=race)
        yield from _told(each, seats)


def _told(each: Happening, seats: Sequence[SeatInfo]) -> Iterator[Phrase]:
    event = each.event
    if isinstance(event, BetPlaced | Moved):
        player = player_name(seats[event.seat % len(seats)], stand_in=each.stand_in)
        horse = HorseName(event.horse, each.horse)
        if isinstance(event, BetPlaced):
            yield commentary.bet(event, player, horse)
        else:
            line = N_("{player} brings {horse} home.") if event.end == HOME else commentary.PLAIN_MOVE
            yield phrase(line, player=player, horse=horse, spaces=event.end - event.start, space=Spot(event.end))
    elif isinstance(event, PaceTaken | CameHome):
        yield commentary.moment(event, HorseName(event.horse, each.horse))
    else:
        yield phrase(N_("{horse} trails in last."), "bad", horse=HorseName(event.last, each.horse))
        for seat, money in zip(seats, each.money, strict=False):
            yield phrase(N_("{player} has {money}."), "good", player=player_name(seat), money=dollars(money))
