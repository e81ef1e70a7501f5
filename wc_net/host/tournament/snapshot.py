"""What a tournament's followers are told."""

from collections.abc import Mapping, Sequence

from msgspec.structs import asdict, replace

from wc_core import scoring
from wc_net.clock import Timer
from wc_net.host.guest import Guest
from wc_net.host.people import People
from wc_net.host.table.table import Table
from wc_net.host.tournament.director import Director, Timeout
from wc_net.host.tournament.standings import names, placings
from wc_net.protocol.tournaments import DrawnTable, Tournament
from wc_net.protocol.values import Stage
from wc_net.storage import people, tables
from wc_net.storage.people import Flag
from wc_net.storage.store import Store
from wc_net.storage.tournament_state import RoundTable

# Each follower's screen is redrawn by the host, so a crowd is told a few at a time.
_MAX_SENT_AT_ONCE, _BATCH_SIZE, _SECONDS_BETWEEN_BATCHES = 24, 4, 0.04


def may_manage(store: Store, director: Director, player: str) -> bool:
    return player == director.state.organiser or people.has_flag(store, player, Flag.OPERATOR)


def may_start(store: Store, director: Director, player: str) -> bool:
    stands_in = Timeout.ORGANISER in director.expired and director.state.has_entered(player)
    return director.state.stage is Stage.WAITING and (stands_in or may_manage(store, director, player))


class TournamentSnapshot:
    """Worked out once, for any number of readers."""

    def __init__(self, store: Store, connected: People, awake: Mapping[str, Table], director: Director) -> None:
        self._store = store
        self._director = director
        self._awake = awake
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
        organiser, left = store.player(state.organiser), director.break_left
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
            **asdict(state.options),
        )

    def _table(self, drawn: RoundTable) -> DrawnTable:
        name = drawn.table or ""
        players = tuple(self._names[seat.entrant] for seat in drawn.seats)
        if not drawn.is_scored:
            race = self._awake[name].state.race if name in self._awake else 0
            return DrawnTable(name, players, Stage.PLAYING, max(1, race))
        points = tuple(scoring.points(seat.score.share if seat.score and seat.counts else 0) for seat in drawn.seats)
        return DrawnTable(name, players, Stage.FINISHED, points=points)

    def message_for(self, player: str) -> Tournament:
        return replace(
            self._shared,
            you=self._names.get(player),
            table=self._seats.get(player),
            may_start=may_start(self._store, self._director, player),
            may_manage=may_manage(self._store, self._director, player),
        )


class StandingsBroadcaster:
    def __init__(self, store: Store, connected: People, awake: Mapping[str, Table]) -> None:
        self._store, self._people, self._awake = store, connected, awake
        self._queued: dict[Guest, Director] = {}
        self._timer: Timer | None = None

    def send_now(self, director: Director, guests: Sequence[Guest]) -> None:
        if guests:
            snapshot = TournamentSnapshot(self._store, self._people, self._awake, director)
            for guest in guests:
                self._queued.pop(guest, None)
                guest.send(snapshot.message_for(guest.player.id))

    def send_to_all(self, director: Director, guests: Sequence[Guest]) -> None:
        if len(guests) <= _MAX_SENT_AT_ONCE:
            self.send_now(director, guests)
        else:
            self._queued |= dict.fromkeys(guests, director)
            self._timer = self._timer or self._store.clock.after(0, self._send_batch)

    def stop(self) -> None:
        self._queued.clear()
        if self._timer:
            self._timer.cancel()

    def _send_batch(self) -> None:
        self._queued = {guest: of for guest, of in self._queued.items() if guest.tournament == of.state.name}
        if director := next(iter(self._queued.values()), None):
            self.send_now(director, [guest for guest, of in self._queued.items() if of is director][:_BATCH_SIZE])
        self._timer = self._store.clock.after(_SECONDS_BETWEEN_BATCHES, self._send_batch) if director else None
