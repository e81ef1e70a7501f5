"""`winners-circle games`."""

import json
import time
from argparse import Namespace

from wc_net.text import inert
from wc_tui.cli import DONE
from wc_tui.cli.folder import data_folder, explained, stores_to_read


def run(arguments: Namespace) -> int:
    folder = data_folder(arguments)
    with explained():
        games = sorted((game for store in stores_to_read(folder) for game in store.games()), key=lambda g: g.started)
    if arguments.json:
        print(json.dumps([{"id": game.id, "players": game.players, "finished": game.finished} for game in games]))
    elif not games:
        print(f"No games yet in {folder}.")
    for game in [] if arguments.json else games:
        started = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.started))
        state = "finished" if game.finished else "unfinished"
        print(inert(f"{game.id}  {started}  {state:10}  {game.table}: {', '.join(game.players)}"))
    return DONE
