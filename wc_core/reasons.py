"""Why one choice beats another: a fact that the player can see, which holds of the one and not of the other.

Each rule is a question about a choice and its rival choice. It is a reason only if its answer changes when the two
are swapped, so no reason is merely true of the better choice.
"""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from wc_core import track
from wc_core.actions import Bet, Choice
from wc_core.bots.steady import interest
from wc_core.components import DIE, HOME, HORSES, PACE_POSITION, RACES, Variant
from wc_core.view import Landing, View

_GOOD_HEAD_SPEED = 5
_TELLING_LEAD_AT_THE_START = 2
# A move counts as long or short if it differs from the horse's average by at least this many spaces.
_TELLING_SPACES = 1


class Theme(StrEnum):
    """A part of playing well. Puzzles and mistakes are sorted by these."""

    BETTING = "betting"
    GOOD_ROLL = "good-roll"
    WASTING = "wasting"
    BLOCKING = "blocking"
    PACE = "pace"
    FINE = "fine"
    FINISH = "finish"
    LAST_RACE = "last-race"


class Reason(StrEnum):
    """A kind of reason. The tables below have the test of each."""

    BRINGS_HOME = "brings-home"
    TAKES_PACE = "takes-pace"
    LEAVES_LAST = "leaves-last"
    OTHER_BRINGS_RIVAL_HOME = "other-brings-rival-home"
    OTHER_GIVES_RIVAL_PACE = "other-gives-rival-pace"
    HOLDS_LEADER_BACK = "holds-leader-back"
    IS_BLOCKED = "is-blocked"
    OTHER_IS_BLOCKED = "other-is-blocked"
    GOOD_ROLL = "good-roll"
    WASTES_ROLL = "wastes-roll"
    BLOCKS_RIVAL = "blocks-rival"
    SAVES_OWN = "saves-own"
    OTHER_HELPS_RIVAL = "other-helps-rival"
    BETTER_ROLL = "better-roll"
    WASTES_MORE = "wastes-more"
    HOLDS_NEARER_BACK = "holds-nearer-back"
    BLUFFS = "bluffs"
    BIGGER_CHIP = "bigger-chip"
    KEEPS_BIGGER_CHIP = "keeps-bigger-chip"
    BETTER_HEAD = "better-head"
    STARTS_AHEAD = "starts-ahead"
    MORE_HELPERS = "more-helpers"
    PAYS_MORE = "pays-more"


def landing_of(view: View, horse: int) -> Landing:
    """Return where a horse that can move would land."""
    return next(landing for landing in view.landings if landing.horse == horse)


def spaces_gained(view: View, horse: int) -> int:
    """Return how far a horse would really move, after any blocking."""
    return landing_of(view, horse).end - view.positions[horse - 1]


def average_speed(view: View, horse: int) -> float:
    """Return the spaces that a horse moves on average, over the faces of the die."""
    return sum(map(view.field[horse - 1].speed, DIE)) / len(DIE)


def better_faces(view: View, horse: int) -> int:
    """Return how many of the die's six faces would take a horse further than this move does."""
    return sum(view.field[horse - 1].speed(face) > spaces_gained(view, horse) for face in DIE)


def rival_backers(view: View, horse: int) -> int:
    """Return how many rivals have a chip on a horse."""
    return sum(1 for bet in view.bets if bet.horse == horse and bet.seat != view.seat)


def rival_to_beat(view: View) -> int:
    """Return the richest rival's seat."""
    return max((seat for seat in range(view.seats) if seat != view.seat), key=view.money.__getitem__)


def horse_blocked_by(view: View, horse: int) -> int | None:
    """Return a rivals' horse, yet to move in this round, that a head would take to where this move ends."""
    end = landing_of(view, horse).end
    if end == HOME or Variant.CROWDED_TRACK in view.variants or not spaces_gained(view, horse):
        return None
    waiting = (each for each in HORSES if each not in (horse, *view.moved, *view.podium) and _is_rivals(view, each))
    return next(
        (each for each in waiting if track.aim(view.positions[each - 1], view.field[each - 1].head) == end), None
    )


def _units_of(view: View, seat: int | None, horse: int) -> int:
    bet = view.bet(seat, horse)
    return bet.units if bet else 0


def _is_own(view: View, horse: int) -> bool:
    """Return whether the player has more on a horse than their average rival has."""
    return interest(view, horse) > 0


def _is_rivals(view: View, horse: int) -> bool:
    """Return whether the player has less on a horse than their average rival has."""
    return interest(view, horse) < 0


def _surplus(view: View, horse: int) -> float:
    """Return how much further than on average a horse would move. It is negative for a short move."""
    return spaces_gained(view, horse) - average_speed(view, horse)


def _comes_home(view: View, horse: int) -> bool:
    return landing_of(view, horse).end == HOME


def _takes_pace(view: View, horse: int) -> bool:
    return view.pace is None and landing_of(view, horse).end >= PACE_POSITION


def _is_long(view: View, horse: int) -> bool:
    return _surplus(view, horse) >= _TELLING_SPACES


def _is_short(view: View, horse: int) -> bool:
    return _surplus(view, horse) <= -_TELLING_SPACES and not _comes_home(view, horse)


def _is_cut_short(view: View, horse: int) -> bool:
    """Return whether another horse blocks this one, and its move is a short one."""
    landing = landing_of(view, horse)
    return landing.end < landing.aim and _is_short(view, horse)


def _is_good_roll(view: View, horse: int) -> bool:
    return _is_own(view, horse) and _is_long(view, horse)


def _is_waste(view: View, horse: int) -> bool:
    return _is_rivals(view, horse) and _is_short(view, horse)


def _leaves_last(view: View, horse: int) -> bool:
    """Return whether a horse of the player's would leave last place, late enough in the race for that to matter."""
    rearmost_other = min(position for each, position in enumerate(view.positions, 1) if each != horse)
    passes = view.positions[horse - 1] < rearmost_other < landing_of(view, horse).end
    return bool(view.pace and _units_of(view, view.seat, horse)) and passes


def _holds_leader_back(view: View, horse: int) -> bool:
    """Return whether, in the last race, this is a short move of a horse that would pay the richest rival more."""
    pays_leader_more = _units_of(view, rival_to_beat(view), horse) > _units_of(view, view.seat, horse)
    return view.race == RACES and pays_leader_more and _is_short(view, horse)


def _is_better_roll(view: View, horse: int, other: int) -> bool:
    """Return whether both horses are the player's, and the roll is a good one that suits this one better."""
    goes_further = spaces_gained(view, horse) > spaces_gained(view, other)
    return _is_good_roll(view, horse) and _is_own(view, other) and goes_further


def _wastes_more(view: View, horse: int, other: int) -> bool:
    """Return whether both moves waste a rival's roll, and this is the shorter."""
    is_shorter = spaces_gained(view, horse) < spaces_gained(view, other)
    return _is_waste(view, horse) and _is_waste(view, other) and is_shorter


def _holds_nearer_back(view: View, horse: int, other: int) -> bool:
    """Return whether both moves waste a rival's roll, and this horse is the nearer to home."""
    is_nearer = view.positions[horse - 1] > view.positions[other - 1]
    return _is_waste(view, horse) and _is_waste(view, other) and is_nearer


def _has_better_head(view: View, horse: int, other: int) -> bool:
    head = view.field[horse - 1].head
    return head >= _GOOD_HEAD_SPEED and head > view.field[other - 1].head


def _starts_ahead(view: View, horse: int, other: int) -> bool:
    return view.positions[horse - 1] - view.positions[other - 1] >= _TELLING_LEAD_AT_THE_START


_HorseTest = Callable[[View, int, int], bool]
"""A question about two horses: the one that is chosen, and the other."""


class _Rule(NamedTuple):
    """A reason's theme, and its test."""

    theme: Theme
    holds: _HorseTest


# In each table, the most convincing reason is first.
_MOVE_RULES = {
    Reason.BRINGS_HOME: _Rule(Theme.FINISH, lambda view, horse, _: _is_own(view, horse) and _comes_home(view, horse)),
    Reason.TAKES_PACE: _Rule(Theme.PACE, lambda view, horse, _: _is_own(view, horse) and _takes_pace(view, horse)),
    Reason.LEAVES_LAST: _Rule(Theme.FINE, lambda view, horse, _: _leaves_last(view, horse)),
    Reason.OTHER_BRINGS_RIVAL_HOME: _Rule(
        Theme.FINISH, lambda view, _, other: _is_rivals(view, other) and _comes_home(view, other)
    ),
    Reason.OTHER_GIVES_RIVAL_PACE: _Rule(
        Theme.PACE, lambda view, _, other: _is_rivals(view, other) and _takes_pace(view, other)
    ),
    Reason.HOLDS_LEADER_BACK: _Rule(Theme.LAST_RACE, lambda view, horse, _: _holds_leader_back(view, horse)),
    Reason.IS_BLOCKED: _Rule(
        Theme.BLOCKING, lambda view, horse, _: _is_rivals(view, horse) and _is_cut_short(view, horse)
    ),
    Reason.OTHER_IS_BLOCKED: _Rule(
        Theme.BLOCKING, lambda view, _, other: _is_own(view, other) and _is_cut_short(view, other)
    ),
    Reason.GOOD_ROLL: _Rule(Theme.GOOD_ROLL, lambda view, horse, _: _is_good_roll(view, horse)),
    Reason.WASTES_ROLL: _Rule(Theme.WASTING, lambda view, horse, _: _is_waste(view, horse)),
    Reason.SAVES_OWN: _Rule(
        Theme.GOOD_ROLL,
        lambda view, _, other: (
            _is_own(view, other) and _is_short(view, other) and 2 * better_faces(view, other) >= len(DIE)
        ),
    ),
    Reason.OTHER_HELPS_RIVAL: _Rule(
        Theme.WASTING, lambda view, _, other: _is_rivals(view, other) and _is_long(view, other)
    ),
    Reason.BETTER_ROLL: _Rule(Theme.GOOD_ROLL, _is_better_roll),
    Reason.HOLDS_NEARER_BACK: _Rule(Theme.WASTING, _holds_nearer_back),
    Reason.WASTES_MORE: _Rule(Theme.WASTING, _wastes_more),
    Reason.BLOCKS_RIVAL: _Rule(Theme.BLOCKING, lambda view, horse, _: horse_blocked_by(view, horse) is not None),
}
_HORSE_RULES_FOR_A_BET: dict[Reason, _HorseTest] = {
    Reason.BETTER_HEAD: _has_better_head,
    Reason.MORE_HELPERS: lambda view, horse, other: rival_backers(view, horse) > rival_backers(view, other),
    Reason.STARTS_AHEAD: _starts_ahead,
}


def theme_of(reason: Reason) -> Theme:
    """Return the part of playing well that a reason belongs to."""
    return _MOVE_RULES[reason].theme if reason in _MOVE_RULES else Theme.BETTING


def reason_for(view: View, better: Choice, worse: Choice) -> Reason | None:
    """Return the most convincing reason why one of a view's choices beats another, or None if no rule gives one."""
    if isinstance(better, Bet) and isinstance(worse, Bet):
        if better.horse == worse.horse or better.chip == 0:
            return _reason_for_a_chip(better.chip, worse.chip)
        tests = _HORSE_RULES_FOR_A_BET
    else:
        tests = {reason: rule.holds for reason, rule in _MOVE_RULES.items()}
    for reason, holds in tests.items():
        if holds(view, better.horse, worse.horse) and not holds(view, worse.horse, better.horse):
            return reason
    if isinstance(better, Bet) and view.rates(better.horse, better.chip)[0] > view.rates(worse.horse, better.chip)[0]:
        return Reason.PAYS_MORE
    return None


def _reason_for_a_chip(better: int, worse: int) -> Reason | None:
    """Return the reason for betting one chip and not another, or None if they are alike."""
    if better == worse:
        return None
    if better == 0:
        return Reason.BLUFFS
    return Reason.BIGGER_CHIP if better > worse else Reason.KEEPS_BIGGER_CHIP
