"""The command `winners-circle standings`."""

from argparse import Namespace

from wc_tui.cli.folder import chosen_folder
from wc_tui.cli.output import write_bytes, write_text
from wc_tui.data_folder.standings import find_season_standings, find_tournament_standings
from wc_tui.errors import BAD_INPUT, DONE, CommandError
from wc_tui.reports.standings import standings_csv, standings_json, standings_text


def run(arguments: Namespace) -> int:
    """Print or save the standings of a tournament, or else of a season."""
    if arguments.tournament and arguments.season:
        raise CommandError("give a tournament or --season, and not both.", BAD_INPUT)
    folder = chosen_folder(arguments)
    if arguments.tournament:
        standings = find_tournament_standings(folder, arguments.tournament)
    else:
        standings = find_season_standings(folder, arguments.season)
    if arguments.json:
        write_text(standings_json(standings.rows), arguments.output)
    elif arguments.csv:
        write_bytes(standings_csv(standings.rows), arguments.output)
    else:
        write_text(standings_text(*standings), arguments.output)
    return DONE
