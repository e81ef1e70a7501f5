"""Builds the `Tournament` message, and sends it to a tournament's followers."""

from collections.abc import Mapping, Sequence

from msgspec.structs import asdict, replace

from wc_core import scoring
from wc_net.clock import Timer
from wc_net.host.guest import Guest
from wc_net.host.people import People
from wc_net.host.table.table import Table
from wc_net.host.tournament.director import Director, Timeout
from wc_net.host.tournament.standings import corrected_tables, names, placings
from wc_net.protocol.tournaments import DrawnTable, Tournament
from wc_net.protocol.values import Stage
from wc_net.storage import people, tables
from wc_net.storage.people import Flag
from wc_net.storage.store import Store
from wc_net.storage.tournament_state import RoundTable

# Each follower's screen is redrawn by the host, so a large audience is sent its messages in batches.
_MAX_SENT_AT_ONCE = 24
_BATCH_SIZE = 4
_SECONDS_BETWEEN_BATCHES = 0.04


def may_manage(store: Store, director: Director, player: str) -> bool:
    """Return whether a player is the tournament's organiser or an operator."""
    return player == director.state.organiser or people.has_flag(store, player, Flag.OPERATOR)


def may_start(store: Store, director: Director, player: str) -> bool:
    """Return whether a player may start the tournament now.

    Any entrant may, once the organiser has been away a while.
    """
    stands_in = Timeout.ORGANISER in director.expired and director.state.has_entered(player)
    return director.state.stage is Stage.WAITING and (stands_in or may_manage(store, director, player))


class TournamentSnapshot:
    """How a tournament stands at one moment. It is worked out once, for any number of followers."""

    def __init__(self, store: Store, connected: People, loaded: Mapping[str, Table], director: Director) -> None:
        self._store = store
        self._director = director
        self._loaded = loaded
        state = director.state
        self._names = names(store, state)
        self._seats = {
            player: drawn.table
            for drawn in state.latest_round
            if drawn.table and not drawn.is_scored
            for player in tables.players_at(store, drawn.table) & set(drawn.entrants)
        }
        ready = director.ready if state.stage is Stage.PLAYING and len(state.drawn) < state.rounds else frozenset()
        standings = (
            replace(each, away=not (each.bot or connected.guest_of(who)), ready=who in ready)
            for who, each in placings(store, state, self._names).items()
        )
        organiser = store.player(state.organiser)
        left = director.break_left
        self._shared = Tournament(
            state.name,
            state.title,
            state.stage,
            len(state.drawn),
            state.rounds,
            tuple(map(self._table, state.latest_round)),
            tuple(standings),
            organiser=organiser.name if organiser else "",
            deck=state.deck.title if state.deck else None,
            deadline=None if left is None else round(left, 1),
            held=state.is_on_hold,
            corrections=corrected_tables(state),
            **asdict(state.options),
        )

    def _table(self, drawn: RoundTable) -> DrawnTable:
        """Return a drawn table as clients see it, with its race while it plays, and its points once it is scored."""
        name = drawn.table or ""
        players = tuple(self._names[seat.entrant] for seat in drawn.seats)
        if not drawn.is_scored:
            race = self._loaded[name].state.race if name in self._loaded else 0
            return DrawnTable(name, players, Stage.PLAYING, max(1, race), correction=drawn.correction)
        points = tuple(scoring.points(seat.score.share if seat.score and seat.counts else 0) for seat in drawn.seats)
        return DrawnTable(name, players, Stage.FINISHED, points=points, correction=drawn.correction)

    def message_for(self, player: str) -> Tournament:
        """Return the snapshot as a message for one player, with their own name, table and permissions."""
        is_manager = may_manage(self._store, self._director, player)
        earlier_rounds = self._director.state.drawn[:-1] if is_manager else ()
        return replace(
            self._shared,
            you=self._names.get(player),
            table=self._seats.get(player),
            may_start=may_start(self._store, self._director, player),
            may_manage=is_manager,
            earlier_rounds=tuple(tuple(map(self._table, tables)) for tables in earlier_rounds),
        )


class StandingsBroadcaster:
    """Sends tournaments' snapshots to their followers, in batches if there are many."""

    def __init__(self, store: Store, connected: People, loaded: Mapping[str, Table]) -> None:
        self._store = store
        self._people = connected
        self._loaded = loaded
        self._queued: dict[Guest, Director] = {}
        self._timer: Timer | None = None

    def send_now(self, director: Director, guests: Sequence[Guest]) -> None:
        """Send a tournament's snapshot to these guests at once."""
        if guests:
            snapshot = TournamentSnapshot(self._store, self._people, self._loaded, director)
            for guest in guests:
                self._queued.pop(guest, None)
                guest.send(snapshot.message_for(guest.player.id))

    def send_to_all(self, director: Director, guests: Sequence[Guest]) -> None:
        """Send a tournament's snapshot to these guests: at once if they are few, and otherwise in batches."""
        if len(guests) <= _MAX_SENT_AT_ONCE:
            self.send_now(director, guests)
        else:
            self._queued |= dict.fromkeys(guests, director)
            self._timer = self._timer or self._store.clock.after(0, self._send_batch)

    def stop(self) -> None:
        """Cancel the batches that have yet to be sent."""
        self._queued.clear()
        if self._timer:
            self._timer.cancel()

    def _send_batch(self) -> None:
        """Send a fresh snapshot to the next few queued followers of one tournament, and schedule the next batch."""
        self._queued = {guest: of for guest, of in self._queued.items() if guest.tournament == of.state.name}
        if not self._queued:
            self._timer = None
            return
        director = next(iter(self._queued.values()))
        followers = [guest for guest, of in self._queued.items() if of is director]
        self.send_now(director, followers[:_BATCH_SIZE])
        self._timer = self._store.clock.after(_SECONDS_BETWEEN_BATCHES, self._send_batch)
