"""One horse's card as the bet panel lays it out, and the slip that says what the bet on it would pay."""

from functools import lru_cache
from typing import NamedTuple

from wc_core import payout
from wc_core.components import FINE, PACE_BONUS, Symbol
from wc_core.payout import PlacedBet, factor
from wc_core.view import View
from wc_net.protocol.messages import Odds
from wc_tui.client.running_order import known_bets
from wc_tui.drawing import art, players
from wc_tui.drawing.line import EMPTY, Line, gap, join, paragraph, text
from wc_tui.drawing.talk import silks
from wc_tui.text import names, wording
from wc_tui.text.i18n import Translator, dollars, percent, signed_dollars

_LONGEST_STRIDE = 20


class Betting(NamedTuple):
    """`horse` is the cursor, which is None unless one is being chosen."""

    translator: Translator
    view: View
    horse: int | None
    chip: int
    covered: bool
    with_odds: bool
    odds: tuple[Odds, ...] | None
    ascii_only: bool

    @property
    def bets(self) -> tuple[PlacedBet, ...]:
        return known_bets(self.view, self.covered)

    def pays(self, horse: int, chip: int | None) -> list[str]:
        """For win, place and show: what the chip would earn, or without one what this seat's bet would."""
        view, mine = self.view, self.view.bet(self.view.seat, horse)
        bets = view.bets if chip is None else (*view.bets, PlacedBet(0, horse, chip))
        units = chip if chip is not None else mine.units if mine else 1
        about = "~" if any(bet.chip is None for bet in bets if bet.horse == horse) else ""
        return [about + dollars(rate * units) for rate in payout.rates(bets, horse, view.race, view.variants)]


def _between(left: Line, right: Line, width: int) -> Line:
    return left.fit(width - len(right)) + right


def header(betting: Betting, horse: int, width: int) -> Line:
    name = names.of_horse(betting.translator, betting.view.field[horse - 1].name)
    return text(f" {horse} {name}", silks(horse)).fit(width, fill=silks(horse))


def character(betting: Betting, horse: int) -> Line:
    return text(betting.translator(wording.character(betting.view.field[horse - 1])), "accent")


def speeds(betting: Betting, horse: int, width: int) -> list[Line]:
    _, card, lines = betting.translator, betting.view.field[horse - 1], []
    for symbol in Symbol:
        label = text(f"{art.GLYPHS[symbol]} {_(wording.SYMBOLS[symbol])}", "dim").fit(11)
        spaces, room = card.speed(symbol), width - len(label) - 4
        bar = text(" " + "━" * min(room, -(-spaces * room // _LONGEST_STRIDE)), "info") if room > 4 else EMPTY
        lines.append(label + text(f"{spaces:3}", "bold") + bar)
    return lines


def prize(betting: Betting, horse: int) -> Line:
    """What this player's chip would win: the one that is on the horse, or else the one that is picked."""
    _, view = betting.translator, betting.view
    mine = view.bet(view.seat, horse)
    if view.seat is None:
        return text(_("{amount} a unit", amount=betting.pays(horse, 1)[0]), "good")
    if betting.covered or not (mine or view.hand):
        return EMPTY
    chip = mine.units if mine else betting.chip if betting.chip in view.hand else max(view.hand)
    amount = betting.pays(horse, None if mine else chip)[0]
    stake = text(f"{players.MARKS[view.seat]}{chip}", f"{players.colour(view.seat)} bold")
    return stake + text(" " + (_("wins {amount}", amount=amount) if chip else _("is a bluff")), "good")


def chance(betting: Betting, horse: int) -> list[Line]:
    if not betting.with_odds:
        return []
    _, share = betting.translator, betting.odds and percent(betting.odds[horse - 1].win)
    return [text(_("{chance} to win", chance=share) if share else "", "info")]


def backing(betting: Betting, horse: int, width: int) -> Line:
    _ = betting.translator
    label = text(_("bets") + " ", "dim")
    chips = players.chips(betting.bets, horse, width - len(label))
    if not chips:
        return text(_("no bets yet"), "dim")
    return label + chips if len(label + chips) <= width else chips


def card(betting: Betting, horse: int, width: int, portrait: str | None) -> tuple[Line, ...]:
    return _card(betting if horse == betting.horse else betting._replace(horse=None), horse, width, portrait)


@lru_cache(maxsize=256)
def _card(betting: Betting, horse: int, width: int, portrait: str | None) -> tuple[Line, ...]:
    picked, inner = horse == betting.horse, width - 1
    picture = art.horse(horse, portrait, ascii_only=betting.ascii_only, pose=int(picked)) if portrait else ()
    # The largest fills its height, and would run into a heading of its own colour.
    picture = (EMPTY, *picture) if portrait == "huge" else picture
    facts = [character(betting, horse), *speeds(betting, horse, inner), *chance(betting, horse)]
    facts += [backing(betting, horse, inner), prize(betting, horse)]
    return (
        header(betting, horse, width),
        *(line.fit(width, "^").on("turf") for line in picture),
        *((gap(1) + line).fit(width).on("select" if picked else "panel") for line in facts),
    )


def slip(betting: Betting, width: int) -> list[Line]:
    """The chips in hand, and what the one that is picked would bring."""
    _, view, horse, chip = betting.translator, betting.view, betting.horse, betting.chip
    picked = view.hand.index(chip) if horse and chip in view.hand and view.choices and not betting.covered else None
    faces = ["?" if betting.covered else str(each) for each in view.hand]
    hand = [
        text(f"[{face}]", "goldink on gold bold") if at == picked else text(f"({face})")
        for at, face in enumerate(faces)
    ]
    label = text(_("Chips") + " ", "dim").cut(0, width - 3 * len(hand))
    lines = [label + join(hand, gap(1 if len(label) + 4 * len(hand) <= width + 1 else 0))] if hand else []
    if picked is None or horse is None:
        return lines
    if not chip:
        return [*lines, *paragraph(_("A 0 is a bluff: no winnings, no fine."), width)]
    doubled = chip * factor(view.race)
    places = [f"{_(ordinal)} {_(place)}" for ordinal, place in zip(wording.ORDINALS, wording.PLACES, strict=False)]
    terms = [(place, amount, "good") for place, amount in zip(places, betting.pays(horse, chip), strict=True)]
    terms += [
        (_("pace chip"), signed_dollars(PACE_BONUS * doubled), "good"),
        (_("last"), dollars(-FINE * doubled), "bad"),
    ]
    lines.append(text(_("As the bets stand:"), "dim"))
    return lines + [_between(text(place), text(amount, f"{style} bold"), width) for place, amount, style in terms]
