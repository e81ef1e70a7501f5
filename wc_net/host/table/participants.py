"""Reading from a table's state who took part in its game, and what each of them did."""

from collections import Counter

from wc_core.bots import Level
from wc_core.results import Participant, Reason
from wc_core.state import Game
from wc_net.storage.rows import TableState

# A bot's seat is still rated as its own after this many moves that `steady` made for it.
_FALLBACKS_OVERLOOKED = 3


def participants(state: TableState, game: Game) -> list[Participant]:
    """List each person who has a seat, or who started the game and has left."""
    players = [departure.player for departure in state.departures] + [seat.player for seat in state.seats]
    found = (participant(state, game, player) for player in dict.fromkeys(players) if player)
    return [each for each in found if each]


def participant(state: TableState, game: Game, player: str) -> Participant | None:
    """Describe one person's part in the game. Someone who left and sat down again counts as having left."""
    for departure in state.departures:
        if departure.player == player:
            how = Reason.REMOVED if departure.taken_by else Reason.GAVE_UP
            return Participant(player, departure.seat, frozenset({how, *_settled_at_the_start(state, player)}))
    return _seated(state, game, player) if player in state.players else None


def _settled_at_the_start(state: TableState, player: str) -> set[Reason]:
    applies = {
        Reason.OWN_DECK: state.deck is not None,
        Reason.SHARED_KEYBOARD: _own_seats(state, player) != list(state.seats_of(player)),
    }
    return {reason for reason, is_so in applies.items() if is_so}


def _own_seats(state: TableState, player: str) -> list[int]:
    """List a player's seats, without those of companions. A companion's follows another from the same device."""
    first_of_each: dict[bool, int] = {}
    for index in state.seats_of(player):
        first_of_each.setdefault(state.seats[index].linked, index)
    return sorted(first_of_each.values())


def _seated(state: TableState, game: Game, player: str) -> Participant:
    own = _own_seats(state, player)
    started = [index for index in own if not state.seats[index].taken_over]
    # Linking two players can leave one with two seats. The worse one counts.
    seat = min(started or own, key=game.money.__getitem__)
    # A game that was stored by 0.2.0 does not say who took a move back.
    is_anonymous_take_back = state.unrated and not state.took_back
    applies = {
        Reason.PLAYED_UNDER_HALF: _has_played_under_half(state, seat),
        Reason.JOINED_LATE: not started,
        Reason.SECOND_SEAT: len(own) > 1,
        Reason.REMOVED_A_RIVAL: any(departure.taken_by == player for departure in state.departures),
        Reason.TOOK_BACK: player in state.took_back or is_anonymous_take_back,
        Reason.HAD_HELP: player in state.advantaged,
    }
    reasons = {reason for reason, is_so in applies.items() if is_so}
    return Participant(player, seat, frozenset(reasons | _settled_at_the_start(state, player)))


def _has_played_under_half(state: TableState, seat: int) -> bool:
    player = state.seats[seat].player
    held = _actions_by_holder(state, seat)[player or ""]
    return 2 * (held - _actions_stood_in(state, seat)) < state.seq - state.began


def main_holder(state: TableState, seat: int) -> str | Level:
    """Return whoever played most of the game in a seat. If that is a bot, it is the weakest bot that played there."""
    actions = _actions_by_holder(state, seat)
    holder, most = actions.most_common(1)[0]
    if not isinstance(holder, Level):
        return Level.STEADY if 2 * _actions_stood_in(state, seat) > most else holder
    # The first few actions may pass before an owner can change a bot.
    played = {level for level in Level if actions[level] > len(state.seats)} | {holder}
    if state.fallbacks.count(seat) > _FALLBACKS_OVERLOOKED:
        played.add(Level.STEADY)
    return next(level for level in Level if level in played)


def _actions_by_holder(state: TableState, seat: int) -> Counter[str | Level]:
    """Count the game's actions, by any seat, while each player or level of bot held this one."""
    now = state.seats[seat]
    actions: Counter[str | Level] = Counter({now.player or now.level: 0})
    for spell in (*state.spells, state.present_spell(seat)):
        if spell and spell.seat == seat:
            actions[spell.player or spell.level] += spell.actions
    return actions


def _actions_stood_in(state: TableState, seat: int) -> int:
    """Count the actions that a bot took for this seat's player, on the scale of `_actions_by_holder`."""
    return sum(index == seat for index, _step in state.stood_in) * len(state.seats)
