"""The simulation finds nothing wrong with the host as it is, and finds each of some injected faults."""

import pytest
from msgspec.structs import replace

from tests.harness.marks import slow_cases
from tests.simulation.machine import simulate
from wc_core import ratings
from wc_core.view import view_of
from wc_net.host.table import updates
from wc_net.host.tournament import entries
from wc_net.host.tournament.director import Director
from wc_net.host.tournament.tournaments import Tournaments
from wc_net.protocol import commands as c
from wc_net.storage.store import Store


async def test_every_command_has_a_route_that_applies_anywhere(harness):
    assert set(harness.host.routes) == set(c.COMMANDS)
    assert all(routes[-1].applies_to(None, None) for routes in harness.host.routes.values())


@pytest.mark.parametrize("seed", [1, *slow_cases(2, 3, 4, 5)])
def test_every_invariant_holds_under_random_use(seed):
    simulate(seed, runs=6)


# Each of the next functions patches the host to have the fault that the function is named for.


def memory_changes_before_the_commit(monkeypatch):
    monkeypatch.setattr(Store, "after_commit", lambda _store, callback: callback())


def erasing_misses_past_games(monkeypatch):
    write = Store.write
    monkeypatch.setattr(
        Store, "write", lambda store, sql, *values: "game_seats SET name" in sql or write(store, sql, *values)
    )


def linked_entrants_keep_both_seats(monkeypatch):
    def merge_round(tables, old, new, *_others, **_named):
        def moved(seat):
            return replace(seat, entrant=new) if seat.entrant == old else seat

        return tuple(replace(table, seats=tuple(map(moved, table.seats))) for table in tables)

    monkeypatch.setattr(entries, "_merge_round", merge_round)


def a_start_does_not_reconcile(monkeypatch):
    monkeypatch.setattr(Tournaments, "start", lambda _tournaments: None)


def a_director_steps_forever(monkeypatch):
    monkeypatch.setattr(Director, "_run_the_break", lambda director: director.schedule_step())


def every_game_raises_a_rating(monkeypatch):
    monkeypatch.setattr(ratings, "after_game", lambda before, *_others: before._replace(mu=before.mu + 1))
    monkeypatch.setattr(ratings, "at_most", lambda rating, _ceiling: rating)


def watchers_see_a_hand(monkeypatch):
    view_for = updates.view_for

    def leaky(state, game, player):
        return view_of(game, 0) if game and player not in state.players else view_for(state, game, player)

    monkeypatch.setattr(updates, "view_for", leaky)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("inject_fault", "checks"),
    [
        (memory_changes_before_the_commit, {"_require_unchanged", "memory_is_what_is_stored"}),
        (erasing_misses_past_games, {"no_erased_name_is_kept"}),
        (linked_entrants_keep_both_seats, {"nobody_is_entered_twice"}),
        (a_start_does_not_reconcile, {"no_table_is_left_behind", "nobody_is_entered_twice"}),
        (a_director_steps_forever, {"advance"}),
        (every_game_raises_a_rating, {"ratings_rise_only_when_earned"}),
        (watchers_see_a_hand, {"no_chip_is_shown"}),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_an_injected_fault_is_found(monkeypatch, inject_fault, checks):
    inject_fault(monkeypatch)
    with pytest.raises(AssertionError) as failure:
        simulate(1, runs=300)
    assert failure.traceback[-1].name in checks
