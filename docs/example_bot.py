"""Backs the steadiest horses, and spends good rolls on them. Usage: example_bot.py HOST PORT TABLE"""

import asyncio
import sys

import wc_net


def worth(update: wc_net.Update, action: object) -> float:
    view = update.view
    if view and isinstance(action, wc_net.PlaceBet):
        return view.field[action.horse - 1].head * action.chip
    if view and isinstance(action, wc_net.MoveHorse):
        mine = any(bet.seat == view.seat and bet.horse == action.horse for bet in view.bets)
        end = next(landing.end for landing in view.landings if landing.horse == action.horse)
        return (end - view.positions[action.horse - 1] - 5) * (2 if mine else -1)
    return 0


async def main(host: str, port: str, table: str) -> None:
    async with wc_net.connect(host, int(port), name="Example") as client:
        await client.join(table)
        async for update in client.updates():
            if update.view and update.view.winners:
                print("Won by", *(update.table.seats[seat].name for seat in update.view.winners))
                return
            if update.actions:
                await client.act(max(update.actions, key=lambda action: worth(update, action)))


asyncio.run(main(*sys.argv[1:]))
