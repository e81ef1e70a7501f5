"""One seat's hidden chips change nothing that anyone else receives."""

from random import Random

from tests.harness.games import VARIANT_SETS, for_all_seats_and_variants
from tests.harness.host import HostHarness
from wc_core import chance
from wc_core.actions import Bet, Move
from wc_core.components import Variant
from wc_core.state import Phase
from wc_core.view import view_of
from wc_net.host.table.table import Table
from wc_net.protocol import frames
from wc_net.protocol.options import TableOptions
from wc_net.storage.rows import Player
from wc_net.storage.table_state import Seat, TableState


class RecordingVisitor:
    """A visitor who keeps every frame that they are sent."""

    tv = is_browser = False

    def __init__(self, name):
        self.player = Player(name, name, key=name)
        self.frames = []

    def send(self, message):
        self.frames.append(frames.encode(message))


def first_race(harness, seats, variants, chips):
    """Return every frame until the payout, for each seat and a watcher, when seat 0 lays its chips in this order."""
    visitors = [RecordingVisitor(f"p{n}") for n in range(seats + 1)]
    rng = Random(seats)
    chips = list(chips)
    table = Table(harness.host.services, TableState("t", "t"), None, lambda table: None)
    for visitor in visitors:
        table.presence.arrive(visitor, wants_a_seat=False)
    seated = tuple(Seat(visitor.player.name, visitor.player.id, ready=True) for visitor in visitors[:-1])
    table.change(TableState("t", "t", TableOptions(variants=variants), owner="p0", seats=seated))
    while (game := table.game).turn is not None:
        if game.phase is Phase.BETTING:
            view = view_of(game, game.turn)
            horse = rng.choice(sorted({choice.horse for choice in view.choices}))
            action = Bet(horse, chips.pop() if game.turn == 0 else rng.choice(view.hand))
        else:
            action = Move(rng.choice(game.race.movable)) if game.race.roll else chance.roll(rng)
        table.change(table.state, action)
    game_id = table.state.game.id.encode()
    return [[frame.replace(game_id, b"") for frame in visitor.frames[:-1]] for visitor in visitors]


@for_all_seats_and_variants([each for each in VARIANT_SETS if Variant.HIDDEN_BETS in each])
async def test_hidden_chips_change_no_byte_for_anyone_else(tmp_path, seats, variants):
    received = []
    for number, chips in enumerate([(0, 1, 1, 2), (1, 2, 0, 1)]):
        harness = HostHarness(tmp_path / str(number))
        received.append(first_race(harness, seats, variants, chips))
        await harness.close()
    assert received[0][0] != received[1][0]
    assert received[0][1:] == received[1][1:]
    assert len(received[0][-1]) > 40
