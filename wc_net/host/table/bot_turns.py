"""What a bot does on its turn."""

from collections.abc import Callable

from wc_core import bots
from wc_core.actions import Action
from wc_core.bots import Level, steady
from wc_core.state import Game, Phase
from wc_core.view import recollection
from wc_net import jobs
from wc_net.host.services import Services
from wc_net.host.table.take_backs import next_roll
from wc_net.storage.rows import TableState


def decide(services: Services, state: TableState, game: Game, level: Level, then: Callable[[Action], None]) -> None:
    """`then` is called at once, or later if a worker has to think."""
    view, rng = recollection(game, game.turn), services.rng
    if game.phase is Phase.ROLLING:
        then(next_roll(services, state))
    elif len(view.choices) == 1:
        then(view.choices[0])
    elif level.thinks:
        services.workers.start(
            lambda choice: then(choice or steady.choose(view)), jobs.choose, level, view, rng.getrandbits(64)
        )
    else:
        then(bots.choose(level, view, rng))
