"""Finding the games that are saved in a data folder."""

from pathlib import Path

from wc_core.record import Record
from wc_net.storage import games
from wc_net.storage.games import GameRow
from wc_net.text import strip_controls
from wc_tui.data_folder.stores import read_only_stores, storage_errors_explained
from wc_tui.errors import BAD_INPUT, CommandError


def list_games(folder: Path) -> list[GameRow]:
    """Return the games of both `host` and `play`, in the order in which they started."""
    found: list[GameRow] = []
    with storage_errors_explained():
        for store in read_only_stores(folder):
            found.extend(games.every_game(store))
    return sorted(found, key=lambda game: game.started)


def find_record(folder: Path, typed_id: str) -> Record:
    """Return the record of the game with this id. Raises CommandError if it is unknown or unfinished."""
    game_id = strip_controls(typed_id).strip().lower()
    with storage_errors_explained():
        for store in read_only_stores(folder):
            if record := games.record(store, game_id):
                return record
            if games.exists(store, game_id):
                message = f"game {game_id} is not finished, and its record would show hidden chips."
                raise CommandError(message, BAD_INPUT)
    raise CommandError(f"there is no game {game_id!r} in {folder}. `winners-circle games` lists them.", BAD_INPUT)
