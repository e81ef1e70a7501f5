"""Works out from a table's state who took part in its game, and what each of them did."""

from collections import Counter

from wc_core.bots import Level
from wc_core.results import Participant, ResultReason
from wc_core.state import Game
from wc_net.storage.table_state import TableState

# A bot's seat is still rated as its own after this many moves that `steady` made for it.
_FALLBACKS_ALLOWED = 3


def participants(state: TableState, game: Game) -> list[Participant]:
    """List each person who has a seat, or who started the game and has left."""
    players = [departure.player for departure in state.progress.departures] + [seat.player for seat in state.seats]
    found = (participant(state, game, player) for player in dict.fromkeys(players) if player)
    return [each for each in found if each]


def participant(state: TableState, game: Game, player: str) -> Participant | None:
    """Return one person's part in the game, or None if they had none.

    Someone who left and sat down again counts as having left.
    """
    departures = [departure for departure in state.progress.departures if departure.player == player]
    left_seats = {departure.seat for departure in departures}
    # Linking two players can give one both a seat that they started in, and another's departure.
    plays_on = any(not state.seats[index].taken_over for index in set(state.seats_of(player)) - left_seats)
    gave_up = [departure for departure in departures if departure.gave_up]
    if gave_up:
        return Participant(player, gave_up[0].seat, _reasons_from_the_start(state, player) | {ResultReason.GAVE_UP})
    if departures and not plays_on:
        return Participant(player, departures[0].seat, _reasons_from_the_start(state, player) | {ResultReason.REMOVED})
    return _seated_participant(state, game, player) if player in state.players else None


def _reasons_from_the_start(state: TableState, player: str) -> frozenset[ResultReason]:
    """Return the reasons for a special result that were settled before the game began."""
    reasons = set()
    if state.daily:
        reasons.add(ResultReason.DAILY)
    if state.deck is not None:
        reasons.add(ResultReason.OWN_DECK)
    by_device = _seats_by_device(state, player)
    if by_device and all(len(seats) > 1 for seats in by_device):
        reasons.add(ResultReason.SHARED_KEYBOARD)
    return frozenset(reasons)


def _seats_by_device(state: TableState, player: str) -> list[list[int]]:
    """Group a player's seats by the device that took them. In each group, all but the first are companions'."""
    groups: dict[bool, list[int]] = {}
    for index in state.seats_of(player):
        groups.setdefault(state.seats[index].linked, []).append(index)
    return list(groups.values())


def _seated_participant(state: TableState, game: Game, player: str) -> Participant:
    """Return the part in the game of a player who is still seated: the seat that counts, and any special reasons."""
    own = [seats[0] for seats in _seats_by_device(state, player)]
    started = [index for index in own if not (state.seats[index].taken_over or state.seats[index].reclaimed)]
    # Linking two players can leave one with two seats. The worse one counts.
    seat = min(started or own, key=game.money.__getitem__)
    reasons = {conduct.reason for conduct in state.progress.conduct if conduct.player == player}
    if 2 * _actions_played(state, seat) < _actions_so_far(state):
        reasons.add(ResultReason.PLAYED_UNDER_HALF)
    if not started:
        reasons.add(ResultReason.JOINED_LATE)
    if len(own) > 1:
        reasons.add(ResultReason.SECOND_SEAT)
    return Participant(player, seat, _reasons_from_the_start(state, player) | reasons)


def _actions_so_far(state: TableState) -> int:
    """Count the game's actions, by all seats."""
    return state.seq - state.progress.began


def _actions_played(state: TableState, seat: int) -> int:
    """Count the game's actions while this seat's player held it, and no bot stood in for them."""
    by_holder = _actions_by_holder(state, seat)
    if state.seats[seat].reclaimed:
        held = sum(actions for holder, actions in by_holder.items() if not isinstance(holder, Level))
    else:
        held = by_holder[state.seats[seat].player or ""]
    return held - _actions_stood_in(state, seat, since=_actions_so_far(state) - held)


def main_holder(state: TableState, seat: int) -> str | Level:
    """Return whoever played most of the game in a seat. If that is a bot, it is the weakest bot that played there."""
    actions = _actions_by_holder(state, seat)
    holder, most = actions.most_common(1)[0]
    if not isinstance(holder, Level):
        return Level.STEADY if 2 * _actions_stood_in(state, seat) > most else holder
    # The first few actions may pass before an owner can change a bot.
    played = {level for level in Level if actions[level] > len(state.seats)} | {holder}
    if state.progress.fallbacks.count(seat) > _FALLBACKS_ALLOWED:
        played.add(Level.STEADY)
    return next(level for level in Level if level in played)


def _actions_by_holder(state: TableState, seat: int) -> Counter[str | Level]:
    """Count the game's actions, by any seat, while each player or level of bot held this one."""
    now = state.seats[seat]
    actions: Counter[str | Level] = Counter({now.player or now.level: 0})
    for tenure in (*state.progress.tenures, state.present_tenure(seat)):
        if tenure and tenure.seat == seat:
            actions[tenure.player or tenure.level] += tenure.actions
    return actions


def _actions_stood_in(state: TableState, seat: int, since: int = 0) -> int:
    """Count the actions that a bot took for this seat's player, from action number `since`.

    The count is multiplied by the number of seats, to compare with `_actions_by_holder`, which counts every seat's.
    """
    steps = [step for index, step in state.progress.stood_in if index == seat and step >= since]
    return len(steps) * len(state.seats)
