"""Word a hint, with a reason that a child can follow. Each reason is a fact that the player can see."""

from collections.abc import Iterator, Sequence

from wc_core.components import DIE, HOME, PACE_POSITION, PLACES, Card, Symbol, Variant, chips
from wc_core.payout import PlacedBet
from wc_core.view import Landing, View
from wc_net.protocol.messages import Hint, SeatInfo
from wc_tui.client.phrase import Phrase, Term, Value, horse_name, phrase
from wc_tui.text.i18n import N_
from wc_tui.text.names import player_name
from wc_tui.text.wording import ORDINALS, SYMBOLS

_GOOD_HEAD_SPEED = 5
# A reason is an untranslated template, and the values for its placeholders.
_Reason = tuple[str, dict[str, Value]]


def hint(view: View, seats: Sequence[SeatInfo], advice: Hint, *, covered: bool = False) -> list[Phrase]:
    """Return a phrase that says what to play, and usually a second that says why.

    If `covered`, someone else can see the screen, so nothing is said that would reveal the player's chips.
    """
    horse = horse_name(view, advice.horse)
    if view.roll and len(view.choices) == 1:
        return [phrase(N_("Hint: only {horse} can move."), "chat", horse=horse)]
    template = N_("Hint: move {horse}.") if view.roll else N_("Hint: {chip} on {horse}.")
    if covered:
        return [phrase(template, "chat", horse=horse, chip="?")]
    reason, values = next(reasons(view, seats, advice))
    return [phrase(template, "chat", horse=horse, chip=advice.chip or 0), phrase(reason, "chat", **values)]


def reasons(view: View, seats: Sequence[SeatInfo], advice: Hint) -> Iterator[_Reason]:
    """Yield the reasons for a hint, the most convincing first. There is always at least one."""
    landing = next((landing for landing in view.landings if landing.horse == advice.horse), None)
    if landing:
        yield from _reasons_for_move(view, seats, landing)
    elif not view.roll:
        yield from _reasons_for_bet(view, seats, advice.horse, advice.chip or 0)
    yield N_("Of all your choices, it leaves you the best chance."), {}


def _own_units(view: View, horse: int) -> int:
    """Return the units that the player has on a horse."""
    bet = view.bet(view.seat, horse)
    return bet.units if bet else 0


def _largest_rival_bet(view: View, horse: int) -> PlacedBet | None:
    """Return the rival's bet on a horse that has the most units, or None. Of equal bets it is the poorer rival's."""
    bets = (bet for bet in view.bets if bet.horse == horse and bet.seat != view.seat and bet.units)
    return min(bets, key=lambda bet: (-bet.units, view.money[bet.seat]), default=None)


def _average_speed(card: Card) -> float:
    """Return the spaces that a horse moves on average, over the faces of the die."""
    return sum(map(card.speed, DIE)) / len(DIE)


def _spaces_gained(view: View, landing: Landing) -> int:
    """Return how far a horse would really move, after any blocking."""
    return landing.end - view.positions[landing.horse - 1]


def _reasons_for_bet(view: View, seats: Sequence[SeatInfo], horse: int, chip: int) -> Iterator[_Reason]:
    """Yield reasons to put a chip on a horse. Each assumes that no earlier one applies, so only the first is sound."""
    card = view.field[horse - 1]
    if chip == 0:
        yield N_("A 0 can lose you nothing, and the others may think that you back it."), {}
    if rival_bet := _largest_rival_bet(view, horse):
        rival = player_name(seats[rival_bet.seat])
        if Variant.HIDDEN_BETS in view.variants:
            yield N_("{name} has a chip on it too, and may help it along."), {"name": rival}
        else:
            yield N_("{name} backs it too, and so will help it along."), {"name": rival}
    if len(view.bets) + 1 == view.seats * len(chips(view.variants)):
        yield N_("This is the last bet, so you would share its prize with nobody."), {}
    if card.head >= _GOOD_HEAD_SPEED:
        yield N_("It goes {spaces} on a head, and half of all rolls are heads."), {"spaces": card.head}
    if view.positions[horse - 1] == 0 and Variant.CROWDED_TRACK not in view.variants:
        yield N_("It starts in front, and nobody backs it yet."), {}
    yield N_("Nobody backs it yet, and a horse with fewer backers pays more."), {}


def _reasons_for_move(view: View, seats: Sequence[SeatInfo], landing: Landing) -> Iterator[_Reason]:
    """Yield reasons to move a horse: that it helps the player, that it wastes a rival's turn, or that it is safe."""
    assert view.roll
    card = view.field[landing.horse - 1]
    own_units = _own_units(view, landing.horse)
    rival_bet = _largest_rival_bet(view, landing.horse)
    spaces = _spaces_gained(view, landing)
    speeds = [card.speed(symbol) for symbol in Symbol]
    rolled_speed = card.speed(view.roll)
    is_short_move = spaces < _average_speed(card) and landing.end != HOME
    values: dict[str, Value] = {"spaces": spaces, "symbol": Term(SYMBOLS[view.roll])}
    if rival_bet:
        values["name"] = player_name(seats[rival_bet.seat])

    if own_units:
        yield from _reasons_from_where_own_horse_lands(view, landing, values)
        is_best_roll = rolled_speed == max(speeds) and rolled_speed > min(speeds)
        if is_best_roll and spaces == rolled_speed:
            yield N_("You back it, and a {symbol} is its best roll."), values
        if spaces > _average_speed(card):
            yield N_("You back it, and {spaces} is further than it usually goes."), values
    if landing.end == HOME and len(view.podium) == PLACES - 1:
        yield N_("It is the third horse home, so this ends the race."), values
    if rival_bet and is_short_move and not own_units:
        if not spaces:
            yield N_("It is blocked and stays where it is, so this wastes its turn."), values
        if landing.end < landing.aim:
            yield N_("It is blocked and goes only {spaces}, so this wastes its turn."), values
        if rolled_speed == min(speeds):
            yield N_("A {symbol} is its worst roll, so this wastes its turn."), values
        yield N_("{name} has a chip on it, and going only {spaces} slows it down."), values
    if own_units and rival_bet and is_short_move and rival_bet.units > own_units:
        yield N_("{name} has more on it than you, and this holds it back."), values
    yield from _reasons_against_other_moves(view, seats, landing)
    if not own_units and not rival_bet:
        yield N_("Nobody backs it, so this roll helps none of your rivals."), values
    if own_units and spaces:
        yield N_("You back it, and this takes it {spaces} nearer home."), values


def _reasons_from_where_own_horse_lands(view: View, landing: Landing, values: dict[str, Value]) -> Iterator[_Reason]:
    """Yield a reason if the player's own horse would come home, take the pace chip or leave last place."""
    rearmost_other = min(position for horse, position in enumerate(view.positions, 1) if horse != landing.horse)
    if landing.end == HOME:
        yield N_("You back it, and this brings it home {place}."), {"place": Term(ORDINALS[len(view.podium)])}
    if view.pace is None and landing.end >= PACE_POSITION:
        yield N_("You back it, and this wins it the pace chip."), values
    # Last place matters only late in the race, which is once the pace chip has gone.
    if view.pace and view.positions[landing.horse - 1] < rearmost_other < landing.end:
        yield N_("This gets it out of last place, where you would be fined."), values


def _reasons_against_other_moves(view: View, seats: Sequence[SeatInfo], chosen: Landing) -> Iterator[_Reason]:
    """Yield a reason for each other move that would waste the turn of the player's horse, or help a rival's."""
    for landing in view.landings:
        if landing is chosen:
            continue
        spaces = _spaces_gained(view, landing)
        average = _average_speed(view.field[landing.horse - 1])
        values: dict[str, Value] = {"other": horse_name(view, landing.horse), "spaces": spaces}
        if _own_units(view, landing.horse):
            if not spaces:
                yield N_("Your {other} is blocked, so save it for a better roll."), values
            elif spaces < average and landing.end != HOME:
                yield N_("Your {other} would go only {spaces}, so save it for a better roll."), values
        elif rival_bet := _largest_rival_bet(view, landing.horse):
            values["name"] = player_name(seats[rival_bet.seat])
            if landing.end == HOME and chosen.end != HOME:
                yield N_("If you moved {other}, it would come home and help {name}."), values
            elif spaces > max(average, _spaces_gained(view, chosen)):
                yield N_("If you moved {other}, it would go {spaces} and help {name}."), values
