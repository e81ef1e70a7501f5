"""Shows each player how their game ended, once, even if they were away at the time."""

from contextlib import suppress

from wc_core.view import view_of
from wc_net.host.guest import Guest
from wc_net.host.place import AtTable, InLobby, Place, Unidentified
from wc_net.host.places import Places
from wc_net.host.registry import Tables
from wc_net.host.services import transaction_or_refuse
from wc_net.protocol import commands as c
from wc_net.protocol.messages import Ending, SeatInfo, Stage, TableInfo, Update
from wc_net.storage import endings, games
from wc_net.storage.endings import UnseenEnding
from wc_net.storage.store import Store, Unreadable, WriteFailed


class Endings:
    """Sends `Ending` to a player who returns to a game's table or to the lobby, until they have seen it."""

    def __init__(self, store: Store, all_tables: Tables, places: Places) -> None:
        self._store = store
        self._tables = all_tables
        places.moved.add(self._handle_move)

    def mark_seen(self, guest: Guest, command: c.SawEnding) -> None:
        """Note that the guest has been shown a game's end."""
        with transaction_or_refuse(self._store):
            endings.mark_seen(self._store, guest.player.id, command.game)

    def _handle_move(self, guest: Guest, before: Place) -> None:
        """Send a guest the endings that belong where they now are. Leaving a table counts as having seen its own."""
        place = guest.place
        if isinstance(place, Unidentified):
            return
        unseen = endings.of_player(self._store, guest.player.id)
        left_table = before.table.state.name if isinstance(before, AtTable) else None
        for ending in unseen:
            if ending.table == left_table:
                with suppress(WriteFailed), self._store.transaction():
                    endings.mark_seen(self._store, guest.player.id, ending.game)
            elif _belongs_in(place, ending):
                with suppress(Unreadable):
                    guest.send(Ending(self._last_update(guest.player.id, ending)))

    def _last_update(self, player: str, ending: UnseenEnding) -> Update:
        """Rebuild the update that a player would have had at a game's end. Raises Unreadable if that cannot be done."""
        record = games.record(self._store, ending.game)
        if record is None:
            raise Unreadable("its record is missing")
        details = endings.details(self._store, player, ending.game)
        state = self._tables.state_of(ending.table)
        game = record.game
        seats = tuple(
            SeatInfo(name, seat.bot, wins=seat.wins, mark=seat.mark)
            for name, seat in zip(record.players, details.seats, strict=True)
        )
        table = TableInfo(
            name=ending.table,
            title=state.title if state else ending.table,
            stage=Stage.FINISHED,
            seats=seats,
            game=ending.game,
            games=details.games,
            variants=game.variants,
            sprint=game.sprint,
        )
        return Update(0, table, details.mine, view_of(game, details.mine[0]), result_reason=details.result_reason)


def _belongs_in(place: Place, ending: UnseenEnding) -> bool:
    """Return whether to send an ending in this place: the lobby, or its own table once that has moved on from it."""
    if not isinstance(place, AtTable):
        return isinstance(place, InLobby)
    state = place.table.state
    is_still_on_show = state.game is not None and state.game.id == ending.game
    return state.name == ending.table and not is_still_on_show
