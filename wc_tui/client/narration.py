"""Describe a game in lines of plain text, for `replay` and for plain mode.

Wherever a function takes `names`, that has a name for each seat.
"""

from collections.abc import Iterator, Sequence

from wc_core import track
from wc_core.components import HOME, HORSES, Symbol
from wc_core.events import Dealt, RaceEnded
from wc_core.record import Record
from wc_core.view import View, view_of
from wc_net.protocol.errors import Reason
from wc_net.protocol.messages import Odds
from wc_net.text import strip_controls
from wc_tui.client import commentary
from wc_tui.client.phrase import PositionName, horse_name
from wc_tui.client.running_order import order_of_play, outlook, running_order
from wc_tui.text import wording
from wc_tui.text.i18n import Translator, dollars, percent
from wc_tui.text.names import PlayerName
from wc_tui.text.results import announce_winners, explain_rate, payout_order, ranking


def field(_: Translator, view: View) -> Iterator[str]:
    """Yield a line for each horse, with its four speeds, its running style and where it starts."""
    gates = track.gates(view.variants)
    for horse, card in zip(HORSES, view.field, strict=True):
        speeds = ", ".join(f"{_(wording.SYMBOLS[symbol])} {card.speed(symbol)}" for symbol in Symbol)
        facts = [speeds, _(wording.running_style(card))]
        if gates[horse - 1]:
            facts.append(_("starts {spaces} back", spaces=-gates[horse - 1]))
        yield f"{horse_name(view, horse).text(_)}: {'; '.join(facts)}."


def positions(_: Translator, view: View) -> Iterator[str]:
    """Yield a line for each horse that says where it is, from the first to the last."""
    for place, horse in enumerate(view.podium):
        yield _("{horse} is home, {place}.", horse=horse_name(view, horse), place=_(wording.ORDINALS[place]))
    for horse in running_order(view)[len(view.podium) :]:
        position = view.positions[horse - 1]
        line = _(
            "{horse} is at {space}, {left} from home.",
            horse=horse_name(view, horse),
            space=PositionName(position).text(_),
            left=HOME - position,
        )
        if horse in view.moved:
            line += " " + _("It has moved.")
        if horse == view.pace:
            line += " " + _("It has the pace chip.")
        yield line


def turns(_: Translator, view: View, names: Sequence[str]) -> Iterator[str]:
    """Yield who moves in the rest of the round, who will have no choice, and who opens the next one."""
    play = order_of_play(view)
    if play is None:
        yield wording.describe_reason(_, Reason.NO_RACE)
    else:
        yield _("To move in this round: {names}.", names=", ".join(names[seat] for seat in play.seats))
        yield _("{last} has no choice, and {next} opens the next.", last=names[play.seats[-1]], next=names[play.opener])


def bets(_: Translator, view: View, names: Sequence[str]) -> Iterator[str]:
    """Yield a line for each horse, with everyone's chips on it."""
    for horse in HORSES:
        chips = []
        for bet in view.bets:
            if bet.horse == horse:
                face = _("face down") if bet.chip is None else str(bet.chip)
                chips.append(f"{names[bet.seat]} {face}")
        listing = ", ".join(chips) or _("no chips")
        yield f"{horse_name(view, horse).text(_)}: {listing}."


def odds(_: Translator, view: View, odds_by_horse: Sequence[Odds]) -> Iterator[str]:
    """Yield a line for each horse, with its chances of winning, of being in the first three and of being last."""
    for horse, chances in zip(HORSES, odds_by_horse, strict=True):
        yield _(
            "{horse}: wins {win}, first three {podium}, last {last}.",
            horse=horse_name(view, horse),
            win=percent(chances.win),
            podium=percent(chances.podium),
            last=percent(chances.last),
        )


def money(_: Translator, view: View, names: Sequence[str]) -> Iterator[str]:
    """Yield a line with everyone's money, and during a race another with what they would have if it ended now."""

    def money_line(title: str, amounts: Sequence[int]) -> str:
        listing = ", ".join(f"{name} {dollars(amount)}" for name, amount in zip(names, amounts, strict=True))
        return f"{title}: {listing}."

    yield money_line(_("Money"), view.money)
    if view.turns and not view.payout:
        projected = outlook(view)
        yield money_line(_("If it ended now, about") if projected.guessed else _("If it ended now"), projected.money)


def payout(_: Translator, view: View, names: Sequence[str]) -> Iterator[str]:
    """Yield the lines of a race's payout: what each horse pays, what each bet on it gets, and everyone's money."""
    assert view.payout
    yield _("Payout") + ":"
    for horse in payout_order(view.payout):
        place, calculation, per_unit = explain_rate(_, view, view.payout, horse)
        if not place:
            continue
        yield f"{place}: {horse_name(view, horse).text(_)}, {calculation}."
        for bet in view.bets:
            if bet.horse == horse:
                amount = dollars(bet.units * per_unit)
                yield "  " + _(
                    "{player} has {units}: {amount}.", player=names[bet.seat], units=bet.units, amount=amount
                )
    for name, owed, fined in zip(names, view.payout.owed, view.payout.fined, strict=True):
        if fined < owed:
            yield _("{player} can pay only {paid} of the fine.", player=name, paid=dollars(fined))
    yield from money(_, view, names)


def standings(_: Translator, view: View, names: Sequence[str]) -> Iterator[str]:
    """Yield the lines of a finished game's standings, and a last one that says who won."""
    yield _("Final standings")
    for place, seat in ranking(view):
        yield f"{_(wording.ORDINALS[place])}: {names[seat]}, {dollars(view.money[seat])}."
    yield announce_winners(_, view, names)


def narrate(_: Translator, record: Record) -> Iterator[str]:
    """Yield the lines that tell a whole recorded game, without any character that could control a terminal."""
    return map(strip_controls, _unfiltered_narration(_, record))


def _unfiltered_narration(_: Translator, record: Record) -> Iterator[str]:
    """Yield a record's players and rules, the commentary on each event, and the standings if the game finished."""
    names = record.players
    player_names = [PlayerName(name) for name in names]
    rules = wording.rules_name(_, record.game.variants, sprint=record.game.sprint)
    yield f"{', '.join(names)}. " + _("Rules: {rules}", rules=rules)
    view = None
    for _action, game, events in record.steps():
        before = view
        view = view_of(game, None, face_up=True)
        for event in commentary.reveal_chips(events, view):
            if isinstance(event, Dealt):
                yield ""
            for phrase in commentary.describe_event(event, before, view, player_names):
                yield phrase.text(_)
            if isinstance(event, Dealt):
                yield from (f"  {line}" for line in field(_, view))
            elif isinstance(event, RaceEnded):
                yield from payout(_, view, names)
    yield ""
    if view and view.winners:
        yield from standings(_, view, names)
        return
    yield _("The record stops here, before the end of the game.")
    if view:
        yield from positions(_, view)
