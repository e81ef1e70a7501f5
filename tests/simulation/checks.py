"""Checks what must be true of a host after any step of the simulation."""

import re
from collections import Counter, defaultdict

from wc_core import scoring
from wc_core.components import Variant
from wc_core.events import BetPlaced
from wc_net.host import stats
from wc_net.host.place import InLobby
from wc_net.host.table import waits
from wc_net.protocol import messages as m
from wc_net.storage import games, people, tables, tournaments

_NAME = re.compile(r"q\d{3}x", re.IGNORECASE)
_RATING_LIMIT = 60
_PLAYER_ID = re.compile(r'"[0-9a-f]{16}"')


def on_disk(world):
    """Return every row, but for the list of who is connected."""
    names = world.store.column("SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'present'")
    return {name: world.store.query(f"SELECT * FROM {name}") for name in names}


def in_memory(world):
    """Return what the host holds in memory about its tables, open tournaments and guests, for comparing later."""
    guests = [device.guest for device in world.connected]
    loaded = world.host.tables.loaded
    return {
        **{("table", name): (table.state, table.game, table.presence.vote) for name, table in loaded.items()},
        **{("tournament", each.state.name): (each.state, each.ready) for each in world.host.tournaments.open},
        # A refused command is how a newcomer knocks.
        **{("guest", guest): (guest.player, guest.is_outside or guest.place, guest.ignored) for guest in guests},
    }


def memory_is_what_is_stored(world):
    """Assert that each loaded table, tournament and player is the same as its stored copy."""
    for name, table in world.host.tables.loaded.items():
        assert table.state == tables.find(world.store, name)
    for name, director in world.host.tournaments._directors.items():
        assert director.state == tournaments.find(world.store, name)
    for device in world.connected:
        player = device.guest.player
        stored = world.store.player(player.id)
        assert device.guest.ignored == people.ignored_by(world.store, player.id)
        if stored:
            assert player.code == stored.code
            assert player.settings == stored.settings
        # Someone with no key may come back to find their name taken.
        if stored and stored.key:
            assert player.name.startswith(stored.name)


def every_player_is_a_foreign_key(world):
    """Assert that no reference to a player dangles, and that no player's id is in stored JSON."""
    assert world.store.query("PRAGMA foreign_key_check") == []
    sql = """SELECT json_remove(state, '$.deck') FROM tables
             UNION ALL SELECT details FROM seats UNION ALL SELECT details FROM table_notes"""
    assert not _PLAYER_ID.search(" ".join(world.store.column(sql)))


def each_guest_is_in_one_place(world):
    """Assert that each guest is a visitor of the table that they are at, and of no other."""
    for device in world.connected:
        at = [table for table in world.host.tables.loaded.values() if device.guest in table.presence.visitors]
        assert at == ([device.guest.table] if device.guest.table else [])


def every_seat_is_visible_to_its_owner(world):
    """Assert that each seat belongs to a stored player who is not banned, and that their lobby lists it."""
    held = defaultdict(set)
    for name in tables.latest(world.store, -1):
        state = tables.find(world.store, name)
        for player in () if state.is_over else state.players:
            held[player].add(name)
    for player, names in held.items():
        assert world.store.player(player)
        assert player not in people.banned(world.store)
        assert set(tables.of_player(world.store, player)) == names
    is_list_up_to_date = world.host._lobby._timer is None
    for device in world.connected:
        if isinstance(device.guest.place, InLobby) and is_list_up_to_date:
            listed = {table.name for table in device.last(m.Lobby).tables if table.mine}
            assert listed == held[device.guest.player.id]


def no_table_is_left_behind(world):
    """Assert that a finished tournament keeps only the tables that someone is still at."""
    sql = 'SELECT tables.name FROM tables JOIN tournaments ON tournaments.name = "group" WHERE tournaments.stage = ?'
    for name in world.store.column(sql, m.Stage.FINISHED):
        assert name in world.host.tables.loaded
        assert world.host.tables.loaded[name].presence.visitors


def nobody_is_entered_twice(world):
    """Assert that nobody is in two open tournaments, or has two seats that count in one round."""
    sql = """SELECT player FROM entries JOIN tournaments ON name = tournament
             WHERE player IS NOT NULL AND NOT withdrawn AND stage != 'finished'"""
    active = world.store.column(sql)
    assert len(active) == len(set(active))
    assert all(map(world.store.player, active))
    assert people.banned(world.store).isdisjoint(active)
    seats = world.store.query("SELECT tournament, round, coalesce(player, bot) FROM round_seats WHERE counts")
    assert len(seats) == len(set(seats))


class ScoreChecker:
    """Compares what is shown with the games' records."""

    def __init__(self):
        self._money = {}

    def _money_in(self, store, game):
        """Return each seat's money at the end of a game, from its record."""
        if game not in self._money:
            record = games.record(store, game)
            self._money[game] = record.game.money
        return self._money[game]

    def tournament_scores_match_the_records(self, world):
        """Assert that stored scores follow from the games' records, and that followers are shown their totals."""
        store = world.store
        totals = defaultdict(Counter)
        sql = """SELECT tournament, game, seat, player, bot, share, money, correction FROM round_seats JOIN round_tables
                 USING (tournament, round, number) WHERE counts AND share IS NOT NULL"""
        for tournament, game, seat, player, bot, share, money, correction in store.query(sql):
            totals[tournament][player or bot] += share
            if correction:
                assert correction == "cardboard"
                continue
            scores = scoring.scores(self._money_in(store, game))
            # Someone who has linked two seats at one table scores for the worse.
            own_seats = store.column("SELECT seat FROM game_seats WHERE game = ? AND player = ?", game, player)
            assert scoring.Score(share, money) in [scores[each] for each in (seat, *own_seats)]
        for device in world.connected:
            if name := device.guest.tournament:
                shown = device.last(m.Tournament)
                counted = (share for who, share in totals[name].items() if who not in people.banned(store))
                assert shown.name == name
                assert sorted(each.points for each in shown.standings if each.games) == sorted(
                    map(scoring.points, counted)
                )

    def results_match_the_records(self, world):
        """Assert that stored places and money follow from the games' records, and that the season adds them up."""
        store = world.store
        sql = "SELECT game, seat, place, money FROM results WHERE NOT early"
        for game, seat, place, money in store.query(sql):
            purses = self._money_in(store, game)
            plain = 1 + sum(other > purses[seat] for other in purses), purses[seat]
            assert (place, money) in (plain, (len(purses), 0))
        sql = f"""SELECT total(results.money) FROM results JOIN games ON games.id = game
                  WHERE season = 1 AND daily IS NULL AND player NOT IN ({people.BANNED_IDS})
                  AND NOT is_struck"""
        (from_games,) = store.column(sql)
        sql = f"""SELECT total(money) FROM round_seats JOIN round_tables USING (tournament, round, number)
                  JOIN players ON id = player
                  WHERE season = 1 AND counts AND name NOT NULL AND player NOT IN ({people.BANNED_IDS})"""
        (from_cardboard,) = store.column(sql)
        assert sum(each.money for each in stats.season(store, 1).standings) == from_games + from_cardboard


def whoever_finished_or_left_has_a_result(world):
    """Assert that everyone who finished a game, or left one, has a stored result for it."""
    sql = """SELECT game, player FROM game_seats JOIN games ON games.id = game JOIN players ON players.id = player
             WHERE ended IS NOT NULL AND players.name IS NOT NULL EXCEPT SELECT game, player FROM results"""
    assert world.store.query(sql) == []
    for table in world.host.tables.loaded.values():
        for departure in table.state.game.departures if table.state.game else ():
            with_a_result = world.store.column("SELECT player FROM results WHERE game = ?", table.state.game.id)
            # Someone may lose a companion's seat, and play on in their own.
            if world.store.player(departure.player) and departure.player not in table.state.players:
                assert departure.player in with_a_result


class PrivacyChecker:
    """Follows whose each name is, and who has seen each face-down chip."""

    def __init__(self):
        self._owners = defaultdict(set)
        self._erased = set()
        self._chips_seen_by = {}
        self._merged_into = {}

    def note_name(self, player, name):
        """Record that this player has used any of the simulation's names that are in `name`."""
        for found in _NAME.findall(name):
            self._owners[found.lower()].add(player)

    def note_names(self, world):
        """Record who has each name now, in storage and among the connected guests."""
        for player, name in world.store.query("SELECT id, name FROM players WHERE name IS NOT NULL"):
            self.note_name(player, name)
        for player, name in world.store.query("SELECT player, name FROM seats WHERE player NOT NULL AND name NOT NULL"):
            self.note_name(player, name)
        for device in world.connected:
            self.note_name(device.guest.player.id, device.guest.player.name)

    def note_merge(self, old, new):
        """Record that the player `old` has been merged into `new`."""
        for owners in self._owners.values():
            if old in owners:
                owners.remove(old)
                owners.add(new)
        self._merged_into = {each: new if into == old else into for each, into in self._merged_into.items()}
        self._merged_into[old] = new

    def note_erasure(self, player):
        """Record that the names which only this player has used must now be gone."""
        self._erased |= {name for name, owners in self._owners.items() if owners == {player}}

    def no_erased_name_is_kept(self, world):
        """Assert that no row of the database has the name of someone who was erased."""
        if self._erased:
            stored = on_disk(world) | {"present": world.store.query("SELECT * FROM present")}
            for table, rows in stored.items():
                kept = self._erased.intersection(map(str.lower, _NAME.findall(repr(rows))))
                assert not kept, f"{kept} is still in {table}"

    def no_chip_is_shown(self, player, update):
        """Assert that an update shows a face-down chip only to its seat, and always to the same person."""
        view = update.view
        if view and view.turn is not None and Variant.HIDDEN_BETS in view.variants:
            assert all(event.chip is None for event in update.events if isinstance(event, BetPlaced))
            for bet in view.bets:
                if bet.chip is not None:
                    assert bet.seat in update.mine
                    seen_by = self._chips_seen_by.setdefault((update.table.game, view.race, bet.seat), player.id)
                    assert self._merged_into.get(seen_by, seen_by) == self._merged_into.get(player.id, player.id)


class ResultChecker:
    """Compares what is stored with what each player was told, and follows their ratings."""

    def __init__(self):
        self._told = {}
        self._shown = {}
        self._rated_games = set()

    def note(self, player, update):
        """Record the first update that tells a player how their game finished."""
        if update.table.stage is m.Stage.FINISHED and update.mine:
            self._told.setdefault((player.id, update.table.game), update)

    def forget(self):
        """Start again, since linking two players replaces a rating, and keeps the worse of two results."""
        self._told.clear()
        self._shown.clear()
        self._rated_games = None

    def are_as_told(self, world):
        """Assert that a player who was told of a plain result has that money, and a rating, stored."""
        for (player, game), update in self._told.items():
            stored = world.store.query("SELECT money, rating FROM results WHERE player = ? AND game = ?", player, game)
            for money, _rating in stored if update.result_reason is None else ():
                assert money == update.view.money[update.mine[0]]
            if update.result_reason is None and world.store.player(player):
                assert stored[0][1] is not None

    def ratings_rise_only_when_earned(self, world):
        """Assert that no new result raises the rating of someone who came last, left, or had a special result."""
        sql = """SELECT player, game, rating,
                     early OR place = (SELECT count(*) FROM game_seats WHERE game = results.game)
                 FROM results WHERE rating IS NOT NULL ORDER BY ended"""
        rows = world.store.query(sql)
        if self._rated_games is None:
            self._rated_games = {(player, game) for player, game, _rating, _is_last in rows}
        for player, game, rating, is_last in rows:
            if (player, game) not in self._rated_games:
                told = self._told.get((player, game))
                may_rise = not is_last and (told is None or told.result_reason is None)
                assert may_rise or rating <= self._shown.get(player, rating) + 1e-9
                assert abs(rating) < _RATING_LIMIT
                self._rated_games.add((player, game))
                self._shown[player] = rating


class TurnClockChecker:
    """Remembers each table's turn clock from one step to the next."""

    def __init__(self):
        self._deadlines = {}

    def never_go_up(self, world):
        """Assert that no clock has gained time during one turn."""
        deadlines = {}
        for table in world.host.tables.loaded.values():
            deadline = table.timers.seconds_shown(waits.TurnClock, waits.PayoutClock)
            if deadline is not None:
                turn = table, table.state.seq, table.state.options, table.presence.supervision, table.state.seats
                deadlines[turn] = deadline
                assert deadlines[turn] <= self._deadlines.get(turn, deadlines[turn])
        self._deadlines = deadlines
