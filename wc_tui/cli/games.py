"""The command `winners-circle games`."""

from argparse import Namespace

from wc_tui.cli.folder import chosen_folder
from wc_tui.cli.output import write_bytes, write_text
from wc_tui.data_folder.saved_games import list_games
from wc_tui.errors import DONE
from wc_tui.reports.games import games_csv, games_json, games_text


def run(arguments: Namespace) -> int:
    """Print or save the list of games in the data folder."""
    folder = chosen_folder(arguments)
    games = list_games(folder)
    if arguments.json:
        write_text(games_json(games), arguments.output)
    elif arguments.csv:
        write_bytes(games_csv(games), arguments.output)
    elif games:
        write_text(games_text(games), arguments.output)
    else:
        write_text(f"No games yet in {folder}.", arguments.output)
    return DONE
