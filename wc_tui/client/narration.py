"""A game in sentences, for `replay` and for plain mode."""

from collections.abc import Iterator, Sequence

from wc_core.components import HOME, HORSES, Symbol
from wc_core.events import Dealt, RaceEnded
from wc_core.record import Record
from wc_core.view import View, view_of
from wc_net.protocol.messages import Odds
from wc_net.text import inert
from wc_tui.client import commentary
from wc_tui.client.phrase import Spot, horse_name
from wc_tui.client.running_order import outlook, running_order
from wc_tui.text import wording
from wc_tui.text.i18n import Translator, dollars, percent
from wc_tui.text.names import PlayerName
from wc_tui.text.results import payout_order, ranking, verdict, working


def field(_: Translator, view: View) -> Iterator[str]:
    for horse in HORSES:
        speeds = ", ".join(f"{_(wording.SYMBOLS[s])} {view.field[horse - 1].speed(s)}" for s in Symbol)
        yield f"{horse_name(view, horse).text(_)}: {speeds}; {_(wording.character(view.field[horse - 1]))}."


def positions(_: Translator, view: View) -> Iterator[str]:
    for place, horse in enumerate(view.podium):
        yield _("{horse} is home, {place}.", horse=horse_name(view, horse), place=_(wording.ORDINALS[place]))
    for horse in running_order(view)[len(view.podium) :]:
        position = view.positions[horse - 1]
        line = _(
            "{horse} is at {space}, {left} from home.",
            horse=horse_name(view, horse),
            space=Spot(position).text(_),
            left=HOME - position,
        )
        if horse in view.moved:
            line += " " + _("It has moved.")
        if horse == view.pace:
            line += " " + _("It has the pace chip.")
        yield line


def bets(_: Translator, view: View, names: Sequence[str]) -> Iterator[str]:
    for horse in HORSES:
        chips = [
            names[b.seat] + " " + (_("face down") if b.chip is None else str(b.chip))
            for b in view.bets
            if b.horse == horse
        ]
        yield f"{horse_name(view, horse).text(_)}: " + (", ".join(chips) or _("no chips")) + "."


def odds(_: Translator, view: View, chances: Sequence[Odds]) -> Iterator[str]:
    for horse, each in zip(HORSES, chances, strict=True):
        shares = {"win": percent(each.win), "podium": percent(each.podium), "last": percent(each.last)}
        yield _("{horse}: wins {win}, first three {podium}, last {last}.", horse=horse_name(view, horse), **shares)


def money(_: Translator, view: View, names: Sequence[str]) -> Iterator[str]:
    def listed(title: str, amounts: Sequence[int]) -> str:
        return f"{title}: " + ", ".join(f"{n} {dollars(cash)}" for n, cash in zip(names, amounts, strict=True)) + "."

    yield listed(_("Money"), view.money)
    if view.turns and not view.payout:
        now = outlook(view)
        yield listed(_("If it ended now, about") if now.guessed else _("If it ended now"), now.money)


def payout(_: Translator, view: View, names: Sequence[str]) -> Iterator[str]:
    assert view.payout
    yield _("Payout") + ":"
    for horse in payout_order(view.payout):
        place, sum_, each = working(_, view, view.payout, horse)
        if place:
            yield f"{place}: {horse_name(view, horse).text(_)}, {sum_}."
        for bet in view.bets:
            if bet.horse == horse and place:
                yield "  " + _(
                    "{player} has {units}: {amount}.",
                    player=names[bet.seat],
                    units=bet.units,
                    amount=dollars(bet.units * each),
                )
    for name, owed, fined in zip(names, view.payout.owed, view.payout.fined, strict=True):
        if fined < owed:
            yield _("{player} can pay only {paid} of the fine.", player=name, paid=dollars(fined))
    yield from money(_, view, names)


def standings(_: Translator, view: View, names: Sequence[str]) -> Iterator[str]:
    yield _("Final standings")
    for place, seat in ranking(view):
        yield f"{_(wording.ORDINALS[place])}: {names[seat]}, {dollars(view.money[seat])}."
    yield verdict(_, view, names)


def narrate(_: Translator, record: Record) -> Iterator[str]:
    """The whole of a record."""
    return map(inert, _narrate(_, record))


def _narrate(_: Translator, record: Record) -> Iterator[str]:
    names = record.players
    yield f"{', '.join(names)}. " + _(
        "Rules: {rules}", rules=wording.rules_name(_, record.game.variants, sprint=record.game.sprint)
    )
    view = None
    for _action, game, events in record.steps():
        before, view = view, view_of(game, None, face_up=True)
        for event in commentary.face_up(events, view):
            if isinstance(event, Dealt):
                yield ""
            yield from (said.text(_) for said in commentary.call(event, before, view, list(map(PlayerName, names))))
            if isinstance(event, Dealt):
                yield from (f"  {line}" for line in field(_, view))
            elif isinstance(event, RaceEnded):
                yield from payout(_, view, names)
    yield ""
    if view and view.winners:
        yield from standings(_, view, names)
    else:
        yield _("The record stops here, before the end of the game.")
        yield from positions(_, view) if view else ()
