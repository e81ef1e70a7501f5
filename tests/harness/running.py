"""Keeps the players that a test has started, in the app or in plain mode, so that all can be ended afterwards."""

import asyncio

running_players = []


async def all_leave():
    """End every player's session. If one has crashed, its exception is raised here and fails the test."""
    players = list(running_players)
    running_players.clear()
    for player in players:
        player.session.quit()
    await asyncio.gather(*(player.task for player in players))
