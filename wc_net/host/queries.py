"""Handles the commands that change nothing, and only ask about turns and past games."""

from wc_core.record import write_record
from wc_net.host import stats
from wc_net.host.daily import DailyRaces
from wc_net.host.guest import Guest
from wc_net.host.lobby import LobbyFeed
from wc_net.host.people import People
from wc_net.host.reviews import Reviews
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Refusal, require
from wc_net.protocol.messages import GameRecord, Lobby
from wc_net.storage import games, seasons
from wc_net.storage.store import Store


class Queries:
    """Answers guests' questions about turns, history, seasons, records and reviews."""

    def __init__(
        self, store: Store, connected: People, lobby: LobbyFeed, reviews: Reviews, daily_races: DailyRaces
    ) -> None:
        self._store = store
        self._people = connected
        self._lobby = lobby
        self._reviews = reviews
        self._daily_races = daily_races

    def send_turns(self, guest: Guest, _command: c.AskTurns) -> None:
        """Send the tables at which it is this guest's turn.

        It needs no `hello`, which would replace the player's other connection.
        """
        player = guest.player if guest.is_identified else self._people.recognise(guest.peer.key)
        own = self._lobby.listings_for(player.id) if player else []
        guest.send(Lobby(tuple(table for table in own if table.your_turn)))

    def send_history(self, guest: Guest, _command: c.AskHistory) -> None:
        """Send the guest their past games and the leaderboard."""
        guest.send(stats.history(self._store, guest.player))

    def send_season(self, guest: Guest, command: c.AskSeason) -> None:
        """Send the standings of the season that was asked for."""
        require(command.number <= seasons.count(self._store), Code.NO_SUCH_SEASON)
        guest.send(stats.season(self._store, command.number))

    def send_record(self, guest: Guest, command: c.AskRecord) -> None:
        """Send the record of a finished game."""
        self._daily_races.require_may_see(guest.player.id, games.day_of(self._store, command.game))
        record = games.record(self._store, command.game)
        if record is None:
            raise Refusal(Code.NO_SUCH_GAME)
        guest.send(GameRecord(command.game, write_record(record).encode(), games.stood_in(self._store, command.game)))

    def send_review(self, guest: Guest, command: c.AskReview) -> None:
        """Send the review of a finished game, in parts, as it is worked out."""
        self._daily_races.require_may_see(guest.player.id, games.day_of(self._store, command.game))
        self._reviews.ask(guest, command.game)
