"""Bets and races, hundreds at once, and the examples that they give the nets."""

from dataclasses import dataclass, replace

import numpy as np

from training import expert, rivals
from training.rivals import Style
from wc_core.bots.forecast import CHANCE_PER_DOLLAR
from wc_core.bots.learned import bet_net, endings, net, race_features, race_net
from wc_core.bots.learned.batches import COUNT, RaceProgress, move_habit
from wc_core.bots.learned.bet_net import CHIPS, BettingState
from wc_core.components import DIE, PACE_BONUS, PLACES

_BET_LAMBDA = 0.6
_BET_NOISE, _RIVALS_NOISE = 0.25, 0.004


@dataclass
class Games:
    """Between races. Seat 0 is the starter."""

    board: object
    betting: np.ndarray
    moving: np.ndarray

    def dealt(self, rng, **options):
        board, count = self.board, len(self.board.me)
        starter = (board.money + rng.random(board.money.shape)).argmax(axis=1)
        seats = np.arange(count)[:, None], (starter[:, None] + np.arange(board.seats)) % board.seats
        turned = {name: getattr(board, name)[seats] for name in ("money", "move_habits", "bet_habits")}
        speeds, empty = rivals.fields(count, board.variants, rng, **options), np.zeros_like(board.units)
        board = replace(
            board, speeds=speeds, units=empty, placed=empty, me=(board.me - starter) % board.seats, **turned
        )
        return Games(board, self.betting[seats], self.moving[seats])

    def settled(self, board, money):
        to_come = board.races_to_come - 1
        return replace(self, board=replace(board, money=money, races_to_come=to_come, factor=1 if to_come else 2))


def _any_of(scores, allowed):
    return np.where(allowed, scores, -np.inf).reshape(len(allowed), -1).argmax(axis=1)


def _judged_bets(weights, now):
    """Every seat's chances after each option, as the seat whose turn it is sees them."""
    races, horses, laid = np.nonzero(now.options)
    seen = replace(now, board=replace(now.board, me=np.full(len(now.order), now.seat)))
    values = np.zeros((len(now.order), COUNT, CHIPS, now.board.seats), np.float32)
    for start in range(0, len(races), 160):
        part = slice(start, start + 160)
        after = seen.take(races[part]).after(horses[part], laid[part])
        values[races[part], horses[part], laid[part]] = bet_net.chances(weights, after)
    return values.reshape(len(values), COUNT * CHIPS, -1)


def _styled_bets(style, now, nets, rng):
    options, board, seat = now.options, now.board, now.seat
    highest = np.arange(CHIPS) * 1e-3
    if style in (Style.NET, Style.EARLIER_NET):
        values = _judged_bets(nets[style], now)[:, :, seat].reshape(options.shape)
        return _any_of(values + rng.gumbel(0, _RIVALS_NOISE, options.shape), options)
    if style == Style.EXPERT:
        everyone, gates = np.arange(len(options)), RaceProgress.at_the_gates(board)
        return expert.choose(
            *expert.describe(board, gates, expert.Beliefs(now), everyone, seat, now.down, -1, rng), options, rng
        )
    if style == Style.RANDOM:
        return _any_of(rng.random(options.shape), options)
    if style == Style.NOVICE:
        appeal = board.speeds[:, :, 0] + board.speeds[:, :, 1:].max(axis=2) / 2 + rng.normal(0, 2, options.shape[:2])
    else:
        appeal = now.steadys[:, seat] + 2.0 * now.to_copy[:, seat] * (style == Style.COPYCAT)
    return _any_of(appeal[:, :, None] + highest, options)


def lay_bets(games, nets, rng, *, explore=True):
    """Returns each state after a bet; and for each bet, what the learner's best one promised where it tried another."""
    now, states, regrets = BettingState(games.board, 0, np.zeros(games.board.units.shape, np.int16)), [], []
    while not now.over:
        mine, chosen = games.board.me == now.seat, np.zeros(len(now.order), np.intp)
        forgone = np.full(games.board.money.shape, np.nan, np.float32)
        for style in Style:
            if len(races := np.flatnonzero((games.betting[:, now.seat] == style) & ~mine)):
                chosen[races] = _styled_bets(style, now.take(races), nets, rng)
        if len(races := np.flatnonzero(mine)):
            values = _judged_bets(nets[Style.NET], own := now.take(races))
            worth = values[:, :, now.seat].reshape(own.options.shape)
            best, tries = _any_of(worth, own.options), explore & (rng.random(len(races)) < _BET_NOISE)
            chosen[races] = np.where(tries, _any_of(worth + rng.gumbel(0, 0.04, worth.shape), own.options), best)
            strayed = chosen[races] != best
            forgone[races[strayed]] = values[strayed, best[strayed]]
        states.append(now := now.after(chosen // CHIPS, chosen % CHIPS))
        regrets.append(forgone)
    return states, regrets


def bet_examples(weights, states, regrets, outcome):
    """TD(lambda), backwards from the chances that the race net gives once all bets are down."""
    target, base = outcome, bet_net.before_the_bets(states[0].board)
    for state, forgone in zip(reversed(states), reversed(regrets), strict=True):
        inputs = np.ascontiguousarray(bet_net.features(state))
        yield inputs, base, target
        own = target if state.over else bet_net.from_scores(net.run(weights, inputs), base)
        target = np.where(np.isnan(forgone), _BET_LAMBDA * target + (1 - _BET_LAMBDA) * own, forgone)


def _net_moves(weights, board, wished, course, ends, worth):
    """`worth` is the mover's, by pace and ending. Without it, the mover plays for its lead in money."""
    races, horses = np.nonzero(course.waiting)
    after = course.take(races).after(horses, ends[races, horses])
    scores = net.run(weights, race_features.features(board, wished, after, races))
    likely, pace = race_net.from_scores(scores, race_net.ruled_out(after))
    values = np.zeros(ends.shape, np.float32)
    if worth is None:
        seat, shares = course.turn % board.seats, race_net.by_horse(likely, pace)
        lead = board.units[:, seat] - (board.units.sum(axis=1) - board.units[:, seat]) / (board.seats - 1)
        earns = (shares[:, :, :-1] * board.rates[races]).sum(axis=2)
        values[races, horses] = (lead[races] * (earns + PACE_BONUS * pace * shares[:, :, :PLACES].sum(axis=2))).sum(
            axis=1
        )
    else:
        spread = np.zeros((*ends.shape, likely.shape[1]), np.float32)
        spread[races, horses] = likely
        values[races, horses] = ((spread @ worth.transpose(0, 2, 1))[races, horses] * pace).sum(axis=1)
    return _any_of(values, course.waiting)


def _plain_moves(style, board, course, gains, rng):
    seat = course.turn % board.seats
    if style == Style.RANDOM:
        return _any_of(rng.random(gains.shape), course.waiting)
    if style == Style.NOVICE:
        own = board.units[:, seat]
        return _any_of(np.where(own, own * (gains + 3), -gains / 3) + rng.normal(0, 2, gains.shape), course.waiting)
    return _any_of(board.interests[:, seat] * gains, course.waiting)


def _expert_moves(board, course, beliefs, races, rolls, rng):
    chosen, down = np.zeros(len(races), np.intp), int(board.placed[0].sum())
    for roll in np.unique(rolls):
        some = np.flatnonzero(rolls == roll)
        told = expert.describe(
            board.take(some), course.take(some), beliefs, races[some], course.turn % board.seats, down, roll, rng
        )
        chosen[some] = expert.choose(*told, course.waiting[some, :, None] & (np.arange(CHIPS) == 0), rng) // CHIPS
    return chosen


def run_races(weights, betting, moving, rng, seen=None):
    """Returns the board with its habits brought up to date, and the money. `seen` gets each turn's races and state."""
    whole = replace(betting.board, move_habits=betting.board.move_habits.copy())
    course, races, beliefs = RaceProgress.at_the_gates(whole), np.arange(len(moving)), expert.Beliefs(betting)
    wished, purses, money = race_features.wishes(whole), endings.purses(whole), whole.money.copy()
    if not whole.hidden:
        lead = purses - purses.mean(axis=2, keepdims=True)
        worth = np.moveaxis(endings.chances(purses, whole.races_to_come) + np.float32(CHANCE_PER_DOLLAR) * lead, 2, 0)
    while len(races):
        board, seat, rows = whole.take(races), course.turn % whole.seats, np.arange(len(races))
        if seen is not None:
            seen.append((races, race_features.features(board, wished[races], course, rows), race_net.ruled_out(course)))
        going = ~course.over
        if not going.all():
            done = course.take(~going)
            slots = np.column_stack([*((done.places == place).argmax(axis=1) for place in (1, 2, 3)), done.last])
            money[races[~going]] = purses[
                races[~going], done.pace, :, (slots[:, None] == endings.ENDINGS).all(axis=2).argmax(axis=1)
            ]
            races, course, board, rows = races[going], course.take(going), board.take(going), rows[: going.sum()]
        rolls = expert.FACES[rng.integers(len(DIE), size=len(races))]
        ends = course.landings(board.speeds[rows, :, rolls][:, :, None], board.crowded)[:, :, 0]
        gains, horses, free = course.gains(ends), course.waiting.argmax(axis=1), course.waiting.sum(axis=1) > 1
        for style in Style:
            if not len(some := np.flatnonzero((moving[races, seat] == style) & free)):
                continue
            theirs, there = board.take(some), course.take(some)
            if style == Style.NET and whole.hidden:
                guess = replace(theirs, units=beliefs.mean_units(races[some], seat))
                horses[some] = _net_moves(weights, guess, race_features.wishes(guess), there, ends[some], None)
            elif style == Style.NET:
                horses[some] = _net_moves(
                    weights, theirs, wished[races[some]], there, ends[some], worth[seat, races[some]]
                )
            elif style == Style.EXPERT:
                horses[some] = _expert_moves(theirs, there, beliefs, races[some], rolls[some], rng)
            else:
                horses[some] = _plain_moves(style, theirs, there, gains[some], rng)
        whole.move_habits[races, seat] += move_habit(board.interests[:, seat] * gains, course.waiting, horses)
        if whole.hidden:
            beliefs.see(races, board, seat, gains, course.waiting, horses)
        course = course.after(horses, ends[rows, horses])
    return whole, money


def race_examples(weights, seen, trust):
    """TD(lambda), on each horse's chance of each slot. `trust` is 1 - lambda."""
    targets = np.zeros((len(seen[0][0]), COUNT, endings.SLOTS + 1), np.float32)
    going = np.zeros(len(targets), bool)
    for races, inputs, barred in reversed(seen):
        known = going[races]
        yield inputs[known], barred[known], targets[races[known]]
        own = race_net.by_horse(*race_net.from_scores(net.run(weights, inputs), barred))
        targets[races] = np.where(known[:, None, None], (1 - trust) * targets[races] + trust * own, own)
        going[races] = True
