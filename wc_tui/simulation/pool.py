"""Sharing a simulation's games among worker processes."""

from collections.abc import Iterator
from concurrent.futures import BrokenExecutor

from wc_core.bots import Level
from wc_core.simulation import policy
from wc_net import workers
from wc_tui.errors import CommandError
from wc_tui.simulation.plan import SimulationPlan
from wc_tui.simulation.timing import TimedGame, play_timed_game

# At most this many games are queued at a time, so that memory does not grow with the length of the run.
_GAMES_PER_BATCH = 2000
# Between quick bots, one game takes little longer than handing it to a worker.
_QUICK_GAMES_PER_JOB = 10


def play_games(plan: SimulationPlan) -> Iterator[TimedGame]:
    """Play the plan's games on every core, and yield them in order."""
    has_slow_bot = any(level.needs_worker and level in plan.bots for level in Level)
    games_per_job = 1 if has_slow_bot else _QUICK_GAMES_PER_JOB
    pool = workers.process_pool(min(workers.cores(), plan.games))
    try:
        for batch in _split(range(plan.games), _GAMES_PER_BATCH):
            # `pool.map` would cancel futures, and a pool that holds a cancelled one hangs if a worker dies.
            futures = [pool.submit(_play_numbered_games, plan, numbers) for numbers in _split(batch, games_per_job)]
            for future in futures:
                yield from future.result()
    except BrokenExecutor:
        raise CommandError("a worker process was killed, perhaps for lack of memory.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _split(numbers: range, size: int) -> list[range]:
    """Split a range into consecutive ranges of at most `size` numbers."""
    return [numbers[start : start + size] for start in range(0, len(numbers), size)]


def _play_numbered_games(plan: SimulationPlan, numbers: range) -> list[TimedGame]:
    """Play some of the plan's games. Each has its own seed, so it does not matter which worker plays it."""
    policies = [policy(bot) for bot in plan.bots]
    return [
        play_timed_game(policies, plan.variants, f"{plan.seed} {number}", sprint=plan.sprint, cards=plan.cards)
        for number in numbers
    ]
