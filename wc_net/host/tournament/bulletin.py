"""What a tournament's followers are told."""

from collections.abc import Mapping

from msgspec.structs import replace

from wc_core import scoring
from wc_net.host.identity import People
from wc_net.host.table.table import Table
from wc_net.host.tournament.director import Director, Wait
from wc_net.protocol.tournaments import DrawnTable, Tournament
from wc_net.protocol.values import Stage
from wc_net.storage import people, tournaments
from wc_net.storage.people import Flag
from wc_net.storage.rows import Heat
from wc_net.storage.store import Store


def may_manage(store: Store, director: Director, player: str) -> bool:
    return player == director.state.organiser or people.has_flag(store, player, Flag.OPERATOR)


def may_start(store: Store, director: Director, player: str) -> bool:
    stands_in = Wait.ORGANISER in director.over and director.state.has_entered(player)
    return director.state.stage is Stage.WAITING and (stands_in or may_manage(store, director, player))


class Bulletin:
    """Worked out once, for any number of readers."""

    def __init__(self, store: Store, here: People, awake: Mapping[str, Table], director: Director) -> None:
        self._store, self._director, self._awake, state = store, director, awake, director.state
        self._names = tournaments.names(store, state)
        self._seats = {
            player: heat.table
            for heat in state.heats
            if heat.scores is None
            for player in (awake[heat.table].state.players if heat.table in awake else heat.entrants)
        }
        standings = (
            replace(each, away=not (each.bot or here.guest_of(who)), ready=who in director.ready)
            for who, each in tournaments.standings(state, self._names).items()
        )
        organiser, left = store.player(state.organiser), director.break_left
        self._for_all = Tournament(
            state.name,
            state.title,
            state.stage,
            len(state.drawn),
            state.rounds,
            tuple(map(self._table, state.heats)),
            tuple(standings),
            organiser=organiser.name if organiser else "",
            variants=state.variants,
            sprint=state.sprint,
            deck=state.deck.title if state.deck else None,
            clock=state.clock,
            odds=state.odds,
            take_backs=state.take_backs,
            deadline=None if left is None else round(left, 1),
        )

    def _table(self, heat: Heat) -> DrawnTable:
        players = tuple(self._names[who] for who in heat.entrants)
        if heat.scores is None:
            race = self._awake[heat.table].state.race if heat.table in self._awake else 0
            return DrawnTable(heat.table, players, Stage.PLAYING, max(1, race))
        points = tuple(scoring.points(score.share if score else 0) for score in heat.scores)
        return DrawnTable(heat.table, players, Stage.FINISHED, points=points)

    def to(self, player: str) -> Tournament:
        return replace(
            self._for_all,
            you=self._names.get(player),
            table=self._seats.get(player),
            may_start=may_start(self._store, self._director, player),
            may_manage=may_manage(self._store, self._director, player),
        )
