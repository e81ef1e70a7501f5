"""The rules as one pure function: a game and an action give the next game and its events."""

from enum import StrEnum

from msgspec.structs import replace

from wc_core import track
from wc_core.actions import Action, Bet, Deal, Move, Roll
from wc_core.components import HOME, HORSES, PACE_POSITION, PLACES, Variant
from wc_core.events import BetPlaced, CameHome, Dealt, Event, Moved, PaceTaken, RaceEnded, Rolled
from wc_core.payout import PlacedBet, pay_out
from wc_core.state import Game, Phase, Race, Turn


class Rule(StrEnum):
    """The ways in which an action can be illegal."""

    GAME_OVER = "game-over"
    RACE_OVER = "race-over"
    RACE_NOT_OVER = "race-not-over"
    BETS_OPEN = "bets-open"
    BETS_CLOSED = "bets-closed"
    NOT_ROLLED = "not-rolled"
    ALREADY_ROLLED = "already-rolled"
    FIELD_SIZE = "field-size"
    CARD_USED = "card-used"
    EQUAL_HEADS = "equal-heads"
    STARTER_NOT_RICHEST = "starter-not-richest"
    NO_SUCH_HORSE = "no-such-horse"
    NO_SUCH_CHIP = "no-such-chip"
    ALREADY_BACKED = "already-backed"
    ALREADY_MOVED = "already-moved"
    ALREADY_HOME = "already-home"


class RuleError(ValueError):
    """An action is illegal, because it breaks `rule`."""

    def __init__(self, rule: Rule) -> None:
        super().__init__(rule)
        self.rule = rule


Outcome = tuple[Game, tuple[Event, ...]]


def apply(game: Game, action: Action) -> Outcome:
    """Play an action for the seat whose turn it is, and return the new game and its events, or raise RuleError."""
    phase = game.phase
    if isinstance(action, Deal):
        _require(phase is not Phase.FINISHED, Rule.GAME_OVER)
        _require(phase in (Phase.DEALING, Phase.PAYOUT), Rule.RACE_NOT_OVER)
        return _deal(game, action)
    seat = game.turn
    if seat is None:
        raise RuleError(Rule.RACE_OVER)
    if isinstance(action, Bet):
        _require(phase is Phase.BETTING, Rule.BETS_CLOSED)
        return _bet(game, seat, action)
    _require(phase is not Phase.BETTING, Rule.BETS_OPEN)
    if isinstance(action, Roll):
        _require(phase is Phase.ROLLING, Rule.ALREADY_ROLLED)
        race = replace(game.race, roll=action.symbol)
        return _with_race(game, race), (Rolled(seat, action.symbol),)
    return _move(game, seat, action)


def _require(condition: bool, rule: Rule) -> None:
    """Raise a RuleError for `rule` unless the condition holds."""
    if not condition:
        raise RuleError(rule)


def _with_race(game: Game, race: Race) -> Game:
    """Return the game with its current race replaced."""
    return replace(game, races=(*game.races[:-1], race))


def _deal(game: Game, deal: Deal) -> Outcome:
    """Check a deal, and start a race with it."""
    _require(len(deal.field) == len(HORSES), Rule.FIELD_SIZE)
    names = [card.name for race in game.races for card in race.field]
    names += [card.name for card in deal.field]
    _require(len(set(names)) == len(names), Rule.CARD_USED)
    if Variant.DIVERSE_FIELD in game.variants:
        _require(len({card.head for card in deal.field}) == len(HORSES), Rule.EQUAL_HEADS)
    _require(deal.starter in game.richest, Rule.STARTER_NOT_RICHEST)
    race = Race(deal.field, deal.starter, track.gates(game.variants))
    return replace(game, races=(*game.races, race)), (Dealt(deal.starter),)


def _bet(game: Game, seat: int, bet: Bet) -> Outcome:
    """Check a bet, and place it."""
    race = game.race
    _require(bet.horse in HORSES, Rule.NO_SUCH_HORSE)
    _require(bet.chip in game.hand(seat), Rule.NO_SUCH_CHIP)
    backed = [placed.horse for placed in race.bets if placed.seat == seat]
    _require(bet.horse not in backed, Rule.ALREADY_BACKED)
    race = replace(race, bets=(*race.bets, PlacedBet(seat, bet.horse, bet.chip)))
    shown = None if Variant.HIDDEN_BETS in game.variants else bet.chip
    return _with_race(game, race), (BetPlaced(seat, bet.horse, shown),)


def _move(game: Game, seat: int, move: Move) -> Outcome:
    """Check a move and make it. It may take the pace chip, bring the horse home, and end the race."""
    race = game.race
    horse = move.horse
    if race.roll is None:
        raise RuleError(Rule.NOT_ROLLED)
    _require(horse in HORSES, Rule.NO_SUCH_HORSE)
    _require(horse not in race.podium, Rule.ALREADY_HOME)
    _require(horse not in race.moved, Rule.ALREADY_MOVED)

    start = race.positions[horse - 1]
    speed = race.field[horse - 1].speed(race.roll)
    end = track.landing(race.positions, horse, speed, game.variants)
    events: list[Event] = [Moved(seat, horse, start, track.aim(start, speed), end)]
    race = replace(
        race,
        positions=(*race.positions[: horse - 1], end, *race.positions[horse:]),
        turns=(*race.turns, Turn(race.roll, horse)),
        moved=(*race.moved, horse),
        roll=None,
    )
    if race.pace is None and end >= PACE_POSITION:
        race = replace(race, pace=horse)
        events.append(PaceTaken(horse))
    if end == HOME:
        race = replace(race, podium=(*race.podium, horse))
        events.append(CameHome(horse, len(race.podium)))
    if not race.movable:
        # Every running horse has moved once, so a new round begins.
        race = replace(race, moved=())
    if len(race.podium) < PLACES:
        return _with_race(game, race), tuple(events)
    last = _last_horse(race)
    return _settle(game, race, last), (*events, RaceEnded(last))


def _last_horse(race: Race) -> int:
    """Return the horse that is furthest back. Of several on one space, it is the one that arrived there latest."""
    # Horses tie only on a crowded track, where every move arrives somewhere new.
    arrival_turn = {turn.horse: number for number, turn in enumerate(race.turns)}
    return min(HORSES, key=lambda horse: (race.positions[horse - 1], -arrival_turn[horse]))


def _settle(game: Game, race: Race, last: int) -> Game:
    """Pay out a finished race, and return the game with that payout and each seat's new money."""
    payout = pay_out(
        race=len(game.races),
        bets=race.bets,
        podium=race.podium,
        pace=race.pace,
        last=last,
        money=game.money,
        variants=game.variants,
    )
    money = payout.added_to(game.money)
    return replace(_with_race(game, replace(race, payout=payout)), purses=(*game.purses, money))
