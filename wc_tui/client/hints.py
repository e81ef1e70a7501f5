"""A hint, with a reason that a child can follow. Each reason is a fact of the position, as its player sees it."""

from collections.abc import Iterator, Sequence

from wc_core.components import DIE, HOME, PACE_POSITION, PLACES, Card, Symbol, Variant, chips
from wc_core.view import Landing, View
from wc_net.protocol.messages import Hint, SeatInfo
from wc_tui.client.phrase import Phrase, Term, Value, horse_name, phrase
from wc_tui.text.i18n import N_
from wc_tui.text.names import player_name
from wc_tui.text.wording import ORDINALS, SYMBOLS

_GOOD_HEAD = 5
Reason = tuple[str, dict[str, Value]]


def hint(view: View, seats: Sequence[SeatInfo], advice: Hint, *, covered: bool = False) -> list[Phrase]:
    horse = horse_name(view, advice.horse)
    if view.roll and len(view.choices) == 1:
        return [phrase(N_("Hint: only {horse} can move."), "chat", horse=horse)]
    line = N_("Hint: move {horse}.") if view.roll else N_("Hint: {chip} on {horse}.")
    said = phrase(line, "chat", horse=horse, chip="?" if covered else advice.chip or 0)
    # A reason would tell an onlooker which chips are real.
    if covered:
        return [said]
    words, values = next(reasons(view, seats, advice))
    return [said, phrase(words, "chat", **values)]


def reasons(view: View, seats: Sequence[SeatInfo], advice: Hint) -> Iterator[Reason]:
    """The most telling first."""
    if landing := next((each for each in view.landings if each.horse == advice.horse), None):
        yield from _for_a_move(view, seats, landing)
    elif not view.roll:
        yield from _for_a_bet(view, seats, advice.horse, advice.chip or 0)
    yield N_("Of all your choices, it leaves you the best chance."), {}


def _own(view: View, horse: int) -> int:
    return bet.units if (bet := view.bet(view.seat, horse)) else 0


def _rivals_on(view: View, horse: int) -> list[tuple[int, int]]:
    """Their units and seats, the most units first."""
    bets = (bet for bet in view.bets if bet.horse == horse and bet.seat != view.seat and bet.units)
    return sorted(((bet.units, bet.seat) for bet in bets), key=lambda each: (-each[0], view.money[each[1]]))


def _usual(card: Card) -> float:
    return sum(map(card.speed, DIE)) / len(DIE)


def _for_a_bet(view: View, seats: Sequence[SeatInfo], horse: int, chip: int) -> Iterator[Reason]:
    card, rivals = view.field[horse - 1], _rivals_on(view, horse)
    if chip == 0:
        yield N_("A 0 can lose you nothing, and the others may think that you back it."), {}
    if rivals and Variant.HIDDEN_BETS in view.variants:
        yield N_("{name} has a chip on it too, and may help it along."), {"name": player_name(seats[rivals[0][1]])}
    elif rivals:
        yield N_("{name} backs it too, and so will help it along."), {"name": player_name(seats[rivals[0][1]])}
    if len(view.bets) + 1 == view.seats * len(chips(view.variants)):
        yield N_("This is the last bet, so you would share its prize with nobody."), {}
    if card.head >= _GOOD_HEAD:
        yield N_("It goes {spaces} on a head, and half of all rolls are heads."), {"spaces": card.head}
    if view.positions[horse - 1] == 0 and Variant.CROWDED_TRACK not in view.variants:
        yield N_("It starts in front, and nobody backs it yet."), {}
    yield N_("Nobody backs it yet, and a horse with fewer backers pays more."), {}


def _for_a_move(view: View, seats: Sequence[SeatInfo], landing: Landing) -> Iterator[Reason]:
    assert view.roll
    horse, card, start = landing.horse, view.field[landing.horse - 1], view.positions[landing.horse - 1]
    own, rivals, spaces = _own(view, horse), _rivals_on(view, horse), landing.end - start
    speeds, rolled = [card.speed(symbol) for symbol in Symbol], card.speed(view.roll)
    values: dict[str, Value] = {"spaces": spaces, "symbol": Term(SYMBOLS[view.roll])}
    values |= {"name": player_name(seats[rivals[0][1]])} if rivals else {}
    short = spaces < _usual(card) and landing.end != HOME
    if own:
        yield from _for_ones_own(view, landing, values)
        if rolled == max(speeds) > min(speeds) and spaces == rolled:
            yield N_("You back it, and a {symbol} is its best roll."), values
        if spaces > _usual(card):
            yield N_("You back it, and {spaces} is further than it usually goes."), values
    if landing.end == HOME and len(view.podium) == PLACES - 1:
        yield N_("It is the third horse home, so this ends the race."), values
    if rivals and short and not own:
        if not spaces:
            yield N_("It is blocked and stays where it is, so this wastes its turn."), values
        if landing.end < landing.aim:
            yield N_("It is blocked and goes only {spaces}, so this wastes its turn."), values
        if rolled == min(speeds):
            yield N_("A {symbol} is its worst roll, so this wastes its turn."), values
        yield N_("{name} has a chip on it, and going only {spaces} slows it down."), values
    if own and rivals and short and rivals[0][0] > own:
        yield N_("{name} has more on it than you, and this holds it back."), values
    yield from _for_leaving_the_others(view, seats, landing)
    if not own and not rivals:
        yield N_("Nobody backs it, so this roll helps none of your rivals."), values
    if own and spaces:
        yield N_("You back it, and this takes it {spaces} nearer home."), values


def _for_ones_own(view: View, landing: Landing, values: dict[str, Value]) -> Iterator[Reason]:
    others = [at for horse, at in enumerate(view.positions, 1) if horse != landing.horse]
    if landing.end == HOME:
        yield N_("You back it, and this brings it home {place}."), {"place": Term(ORDINALS[len(view.podium)])}
    if view.pace is None and landing.end >= PACE_POSITION:
        yield N_("You back it, and this wins it the pace chip."), values
    if view.pace and view.positions[landing.horse - 1] < min(others) < landing.end:
        yield N_("This gets it out of last place, where you would be fined."), values


def _for_leaving_the_others(view: View, seats: Sequence[SeatInfo], chosen: Landing) -> Iterator[Reason]:
    gone = chosen.end - view.positions[chosen.horse - 1]
    for landing in (each for each in view.landings if each is not chosen):
        spaces, rivals = landing.end - view.positions[landing.horse - 1], _rivals_on(view, landing.horse)
        values: dict[str, Value] = {"other": horse_name(view, landing.horse), "spaces": spaces}
        usual, own = _usual(view.field[landing.horse - 1]), _own(view, landing.horse)
        if own and not spaces:
            yield N_("Your {other} is blocked, so save it for a better roll."), values
        elif own and spaces < usual and landing.end != HOME:
            yield N_("Your {other} would go only {spaces}, so save it for a better roll."), values
        elif rivals and not own:
            values["name"] = player_name(seats[rivals[0][1]])
            if landing.end == HOME != chosen.end:
                yield N_("If you moved {other}, it would come home and help {name}."), values
            elif spaces > max(usual, gone):
                yield N_("If you moved {other}, it would go {spaces} and help {name}."), values
