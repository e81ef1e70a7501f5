"""What a game counts for. Ratings, seasons, tournaments and a table's wins all use these results.

The rule is that what you did can cost you. It never saves you from a loss, and never changes what someone else gets.
docs/results.md has the same cases as a table.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from wc_core import payout, scoring
from wc_core.scoring import Score


class ResultReason(StrEnum):
    """A reason why a player's result is not the plain one. If several apply, the earliest here is shown."""

    GAVE_UP = "gave-up"
    REMOVED = "removed"
    PLAYED_UNDER_HALF = "played-under-half"
    DAILY = "daily"
    OWN_DECK = "own-deck"
    SHARED_KEYBOARD = "shared-keyboard"
    JOINED_LATE = "joined-late"
    SECOND_SEAT = "second-seat"
    REMOVED_A_RIVAL = "removed-a-rival"
    TOOK_BACK = "took-back"
    HAD_HELP = "had-help"


_LEFT = frozenset({ResultReason.GAVE_UP, ResultReason.REMOVED})
_EARNS_NOTHING = _LEFT | {ResultReason.PLAYED_UNDER_HALF}
# Each was settled before the player's first move, or by someone else. So none can be chosen to escape a loss.
_NEVER_RATED = frozenset(
    {
        ResultReason.REMOVED,
        ResultReason.DAILY,
        ResultReason.OWN_DECK,
        ResultReason.SHARED_KEYBOARD,
        ResultReason.JOINED_LATE,
    }
)


@dataclass(frozen=True)
class Participant:
    """A person who has a seat in a game, or who started it and has left."""

    player: str
    seat: int
    reasons: frozenset[ResultReason] = frozenset()

    @property
    def reason(self) -> ResultReason | None:
        """Return the one reason to show, or None if the result is the plain one."""
        return next((reason for reason in ResultReason if reason in self.reasons), None)

    @property
    def has_left(self) -> bool:
        """Return whether they gave up their seat or were removed from it."""
        return not self.reasons.isdisjoint(_LEFT)

    @property
    def earns_nothing(self) -> bool:
        """Return whether they forfeit their season and tournament scores, by leaving or by playing under half."""
        return not self.reasons.isdisjoint(_EARNS_NOTHING)


@dataclass(frozen=True)
class Result:
    """What one game counts for, for one participant."""

    participant: Participant
    place: int
    money: int
    season_share: int
    """The share of the other people whom they beat, in parts of `scoring.FULL_SHARE`."""
    tournament_score: Score | None
    rated_place: int
    """The place that the rating goes by. It is the seat's real place, even if `place` is last."""
    rating_may_rise: bool
    rating_may_fall: bool

    @property
    def has_won(self) -> bool:
        """Return whether they took or shared first place, and had not left."""
        return self.place == 1 and not self.participant.has_left


def results(money: Sequence[int], participants: Sequence[Participant]) -> list[Result]:
    """Return each participant's result, given each seat's money.

    The results are final once the game is over. Someone who leaves gets theirs at once, from the money at that
    moment, since the game may never end.
    """
    places = payout.places(money)
    last_place = len(money)
    seat_scores = scoring.scores(money)
    season_shares = _season_shares(places, participants)
    all_results = []
    for participant in participants:
        reasons = participant.reasons
        own_money = money[participant.seat]
        rated_place = last_place if ResultReason.GAVE_UP in reasons else places[participant.seat]
        earns = not participant.earns_nothing
        if ResultReason.REMOVED in reasons:
            # They keep the place where they stood, behind anyone who was level with them.
            place = sum(other >= own_money for other in money)
        elif earns:
            place = rated_place
        else:
            place = last_place
        all_results.append(
            Result(
                participant,
                place=place,
                money=0 if ResultReason.PLAYED_UNDER_HALF in reasons else own_money,
                season_share=season_shares[participant.player] if earns else 0,
                tournament_score=seat_scores[participant.seat] if earns else None,
                rated_place=rated_place,
                rating_may_rise=not reasons,
                rating_may_fall=reasons.isdisjoint(_NEVER_RATED),
            )
        )
    return all_results


def _season_shares(places: Sequence[int], participants: Sequence[Participant]) -> dict[str, int]:
    """Return, by player, the share of the other people whom they beat.

    Bots do not count, or a season would go to whoever played the most games against them.
    """
    # Someone who took a seat near the end was no more a rival than the bot that had it.
    joined_near_the_end = {ResultReason.JOINED_LATE, ResultReason.PLAYED_UNDER_HALF}
    rivals = [each for each in participants if not joined_near_the_end.issubset(each.reasons)]
    # A lower place is better, so the places are negated.
    shares = scoring.shares([-rival_place(places, rival) for rival in rivals])
    return {rival.player: share for rival, share in zip(rivals, shares, strict=True)}


def rival_place(places: Sequence[int], rival: Participant) -> int:
    """Return a person's place as their rivals' results count it. One who gave up is behind every seat."""
    return len(places) + 1 if ResultReason.GAVE_UP in rival.reasons else places[rival.seat]
