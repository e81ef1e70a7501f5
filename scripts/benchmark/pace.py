"""How long a person who plays alone against bots waits for each choice, and for the review."""

import asyncio
import statistics
import time

from benchmark.guests import new_login
from benchmark.servers import running_server
from tests.harness.player import AppPlayer
from wc_net.ssh.connect import ConnectOptions, connect_to_host
from wc_net.workers import Workers
from wc_tui.client.destination import Destination
from wc_tui.client.game_review import GameReview

# A quicker Enter is acted on only after a pause, in case it is being held down.
_THINKING_SECONDS = 1.05
_POLL_SECONDS = 0.01


async def _start_solo_game(server):
    """Return an app that has just asked for a game against bots."""
    login = new_login()
    connection = await connect_to_host(ConnectOptions("127.0.0.1", server.port, keys=[login.key]))
    player = AppPlayer(connection, Workers(), Destination(login.name))
    await player.sees("Your name")
    await player.press("enter", "g")
    return player


def _is_asked_something(player):
    """Return whether the player's screen offers a choice that is not about to be made for them."""
    table_session = player.table_session
    return table_session.is_choosing or (table_session.offered and table_session.playback.scene.view.payout)


async def _time_the_review(player):
    """Open the review from the final standings, and return the seconds until all of it is there."""
    began = time.monotonic()
    await player.press("e")
    while not (isinstance(player.state.place, GameReview) and player.state.place.progress == 1):
        await asyncio.sleep(_POLL_SECONDS)
    return time.monotonic() - began


async def measure_solo_pace():
    """Play a game against bots at normal speed with Enter alone, and print the presses and the waits between them."""
    async with running_server("ours") as server:
        player = await _start_solo_game(server)
        waits = []
        while player.screen != "Standings":
            began = time.monotonic()
            while not _is_asked_something(player):
                await asyncio.sleep(_POLL_SECONDS)
            waits.append(time.monotonic() - began)
            await asyncio.sleep(_THINKING_SECONDS)
            await player.press("enter")
        review_seconds = await _time_the_review(player)
        player.session.quit()
        await player.task
    median = statistics.median(waits)
    print(f"solo game: {len(waits)} presses, with a median wait of {median:.1f} s and a longest of {max(waits):.1f} s")
    print(f"its review was whole {review_seconds:.2f} s after it was asked for")
