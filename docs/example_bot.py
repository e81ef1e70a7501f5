"""Play one game as a bot that backs the steadiest horses, and gives them the good rolls.

Usage: example_bot.py HOST PORT TABLE
"""

import asyncio
import sys

import wc_net

# Every horse moves this many spaces on an average roll.
AVERAGE_MOVE = 5
# Helping one of its own horses matters twice as much as holding back another.
OWN_HORSE_WEIGHT = 2
OTHER_HORSE_WEIGHT = -1


def score(update: wc_net.Update, action: object) -> float:
    """Return how good an action is. Rolling and saying "ready" are not real choices, so they score 0."""
    view = update.view
    if view is None:
        return 0
    if isinstance(action, wc_net.PlaceBet):
        # Half of all rolls are heads, so a horse with a high head value is a steady one.
        card = view.field[action.horse - 1]
        return card.head * action.chip
    if isinstance(action, wc_net.MoveHorse):
        start = view.positions[action.horse - 1]
        end = next(landing.end for landing in view.landings if landing.horse == action.horse)
        gain = end - start - AVERAGE_MOVE
        is_own_horse = any(bet.seat == view.seat and bet.horse == action.horse for bet in view.bets)
        weight = OWN_HORSE_WEIGHT if is_own_horse else OTHER_HORSE_WEIGHT
        return gain * weight
    return 0


async def main(host: str, port: str, table: str) -> None:
    """Join the table, take the best action whenever any is offered, and print the winners at the end."""
    async with wc_net.connect(host, int(port), name="Example") as client:
        await client.join(table)
        async for update in client.updates():
            if update.view and update.view.winners:
                winners = [update.table.seats[seat].name for seat in update.view.winners]
                print("Won by", *winners)
                return
            if update.actions:
                best = max(update.actions, key=lambda action: score(update, action))
                await client.act(best)


asyncio.run(main(*sys.argv[1:]))
