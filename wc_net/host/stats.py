"""Builds the messages about past games: a player's history and profile, the leaderboard and seasons."""

from wc_core import scoring
from wc_core.ratings import GAMES_UNTIL_SURE
from wc_net.protocol.messages import History, PastGame, PlayerSummary, RatingPoint, RivalRecord, Standing
from wc_net.protocol.tournaments import Placing, Season, Title
from wc_net.storage import games, results, seasons, tables, tournaments
from wc_net.storage.results import RatingRow
from wc_net.storage.rows import Player
from wc_net.storage.seasons import TotalRow
from wc_net.storage.store import Store

_MAX_LISTED = 20
_MAX_CHART_POINTS = 60
_MAX_TITLES = 50
_MAX_DROPPED_LISTED = 20
_MAX_SEASON_PLACINGS = 200


def history(store: Store, player: Player) -> History:
    """Return a player's latest games and totals, with the leaderboard, the season and the tournament winners."""
    latest = results.latest(store, player.id, _MAX_LISTED)
    past_games = tuple(_past_game(store, row) for row in latest)
    played, won = results.played_and_won(store, player.id)
    you = _standing(player.name, played, won, results.rating_row(store, player.id))
    leaders = tuple(_standing(row.name, row.games, row.wins, row) for row in results.leaders(store, _MAX_LISTED))
    return History(you, past_games, leaders, season(store), _titles(store))


def summary(store: Store, player: Player) -> PlayerSummary:
    """Return how many games, seats and tournaments a player has, and their rating, to show before a merge."""
    played, _won = results.played_and_won(store, player.id)
    rated = results.rating_row(store, player.id)
    return PlayerSummary(
        name=player.name,
        games=played,
        seats=len(tables.of_player(store, player.id)),
        tournaments=len(tournaments.entered_by(store, player.id)),
        rating=rated.shown if rated else None,
    )


def _standing(name: str, games: int, wins: int, rated: RatingRow | None) -> Standing:
    """Return one row of the leaderboard. `rated` is None for a player who has no rating."""
    if rated is None:
        return Standing(name, games, wins)
    return Standing(name, games, wins, rated.shown, unsure=rated.games < GAMES_UNTIL_SURE)


def ratings_over_time(store: Store, player: str) -> tuple[RatingPoint, ...]:
    """Return a player's rating after each of their latest rated games, for a chart."""
    return tuple(RatingPoint(*row) for row in results.ratings_over_time(store, player, _MAX_CHART_POINTS))


def rivals(store: Store, player: str) -> tuple[RivalRecord, ...]:
    """Return how often a player has finished ahead of, behind and level with each of their rivals."""
    return tuple(RivalRecord(*row) for row in results.rivals(store, player, _MAX_LISTED))


def season(store: Store, number: int = 0, *, listed: int | None = _MAX_SEASON_PLACINGS) -> Season:
    """Return a season's standings, cut to `listed` rows unless that is None. Season 0 means the present one."""
    count = seasons.count(store)
    number = number or count
    # Two players may have one name, so they are ranked by their numbers in this list.
    totals = seasons.totals(store, number)
    ranked = scoring.ranked((str(at), each.share, each.money, each.games) for at, each in enumerate(totals))
    standings = tuple(_season_placing(totals[int(each.who)], each.place) for each in ranked[:listed])
    title, counted, best = seasons.find(store, number)
    return Season(number, count, title, standings, _titles(store, number), counted, best)


def _past_game(store: Store, row: results.ResultRow) -> PastGame:
    """Return one of a player's results as their history lists it."""
    bots = tuple(games.bots(store, row.game))
    return PastGame(
        row.game, row.ended, row.players, row.seat, row.place, row.money, row.unfinished, bots, row.is_practice
    )


def _season_placing(total: TotalRow, place: int) -> Placing:
    """Return one row of a season's standings."""
    best_dropped = sorted(total.dropped, reverse=True)[:_MAX_DROPPED_LISTED]
    dropped = tuple(map(scoring.points, best_dropped))
    points = scoring.points(total.share)
    has_cardboard = total.cardboard_games > 0
    return Placing(total.name, place, points, total.money, total.games, corrected=has_cardboard, dropped=dropped)


def _titles(store: Store, season: int | None = None) -> tuple[Title, ...]:
    """Return the winners of the latest tournaments, in one season or in all."""
    return tuple(Title(*row) for row in tournaments.winners(store, season, _MAX_TITLES))
