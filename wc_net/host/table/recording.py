"""Stores a game's results and the ratings that follow. Call its functions inside the table's transaction."""

from wc_core import payout, ratings
from wc_core.bots import Level
from wc_core.ratings import Rating, Rival
from wc_core.results import Result, ResultReason, results, rival_place
from wc_core.state import Game
from wc_net.host.table.participants import main_holder, participants
from wc_net.storage import endings, games
from wc_net.storage import results as stored
from wc_net.storage.endings import EndingDetails, FinalSeat
from wc_net.storage.store import Store
from wc_net.storage.table_state import TableState


def results_at(state: TableState, game: Game) -> list[Result]:
    """Return each participant's result, going by the money that each seat has now."""
    return results(game.money, participants(state, game))


def record_end(store: Store, state: TableState, game: Game) -> None:
    """Store the results of those who were still playing when the game finished."""
    finishers = [result for result in results_at(state, game) if not result.participant.has_left]
    _record(store, state, game, finishers)


def record_unseen_endings(store: Store, state: TableState, game: Game) -> None:
    """Note that each person in a game that has just finished has yet to see how it ended.

    A tournament's table is left out, since its players come back to the tournament's standings or its next round.
    """
    if state.policy.has_fixed_seats:
        return
    seats = tuple(
        FinalSeat(None if seat.player else seat.level, mark, seat.wins)
        for seat, mark in zip(state.seats, state.marks, strict=True)
    )
    for person in participants(state, game):
        mine = state.seats_of(person.player)
        if mine and not state.seats[mine[0]].program:
            details = EndingDetails(seats, mine, state.games, person.reason)
            endings.save(store, person.player, state.progress.id, details)


def record_departures(store: Store, before: TableState, after: TableState, game: Game) -> None:
    """Store the results of those who have just left."""
    earlier = {each.player for each in participants(before, game) if each.has_left}
    # Results go by the seats as they were before the leavers gave them up.
    state = before.with_progress(departures=after.progress.departures)
    leavers = [
        result
        for result in results_at(state, game)
        if result.participant.has_left and result.participant.player not in earlier
    ]
    if leavers and _was_never_begun(state, game, leavers[0]):
        games.drop(store, state.progress.id)
        return
    _record(store, state, game, leavers)


def _was_never_begun(state: TableState, game: Game, leaver: Result) -> bool:
    """Return whether the only person in a game among bots gave it up before their first bet."""
    seats = state.seats_of(leaver.participant.player)
    has_bet = len(game.races) > 1 or any(bet.seat in seats for bet in game.race.bets)
    is_alone = len(participants(state, game)) == 1 and not state.policy.has_fixed_seats
    return is_alone and not has_bet and ResultReason.GAVE_UP in leaver.participant.reasons


def _record(store: Store, state: TableState, game: Game, final: list[Result]) -> None:
    """Store these results, each with the rating that follows from it."""
    # Every new rating is worked out from the old ones, before any is stored.
    new_ratings = [_new_rating(store, state, game, result) for result in final]
    for result, rating in zip(final, new_ratings, strict=True):
        stored.save(store, state.progress.id, result, rating)


def _new_rating(store: Store, state: TableState, game: Game, result: Result) -> Rating | None:
    """Return the player's rating after this result, or None if the result may not move it that way."""
    if not (result.rating_may_rise or result.rating_may_fall):
        return None
    before = stored.rating(store, result.participant.player)
    seats = [seat for seat in range(game.seats) if seat != result.participant.seat]
    rivals = [_rival(store, state, game, seat) for seat in seats]
    if result.participant.has_left:
        # Giving up is a loss to everyone, even to those who gave up first.
        rivals = [Rival(rival.rating, 1) for rival in rivals]
    after = ratings.after_game(before, result.rated_place, rivals)
    # A rival who gave up counts as beaten, so the rivals' places do not show whether this seat came last.
    if min(game.money) == game.money[result.participant.seat] < max(game.money):
        after = ratings.at_most(after, before)
    return after if result.rating_may_rise or after.shown < before.shown else None


def _rival(store: Store, state: TableState, game: Game, seat: int) -> Rival:
    """Return the rating and place of another seat, which counts as whoever played most of the game in it."""
    places = payout.places(game.money)
    holder = main_holder(state, seat)
    if isinstance(holder, Level):
        return Rival(ratings.BOTS[holder], places[seat], holder in ratings.WEAK_BOTS)
    rating = stored.rating(store, holder)
    for person in participants(state, game):
        if person.player == holder and person.seat == seat:
            return Rival(rating, rival_place(places, person))
    return Rival(rating, places[seat])
