"""Chooses a bot's action on its turn."""

from collections.abc import Callable

from wc_core import bots, daily
from wc_core.actions import Action, Choice
from wc_core.bots import Level, steady
from wc_core.state import Game, Phase
from wc_core.view import view_with_history
from wc_net import jobs
from wc_net.host.services import Services
from wc_net.host.table.take_backs import next_roll
from wc_net.storage.table_state import TableState


def decide(
    services: Services, state: TableState, game: Game, level: Level, on_decided: Callable[[Action, bool], None]
) -> None:
    """Choose a bot's action, and call `on_decided` with it: at once, or later if a worker has to think.

    The callback's second argument says whether `steady` chose instead, because no worker answered in time.
    """
    view = view_with_history(game, game.turn)

    def handle_result(choice: Choice | None) -> None:
        on_decided(choice or steady.choose(view), choice is None)

    if game.phase is Phase.ROLLING:
        on_decided(next_roll(services, state, game), False)
    elif len(view.choices) == 1:
        on_decided(view.choices[0], False)
    elif state.daily:
        on_decided(daily.choose(state.daily.day, level, view), False)
    elif level.needs_worker:
        services.workers.start(handle_result, jobs.choose, level, view, services.rng.getrandbits(64))
    else:
        on_decided(bots.choose(level, view, services.rng), False)
