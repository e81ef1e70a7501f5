"""Decides when a player who is not connected is alerted to their turn, or to the end of their game."""

import secrets
from contextlib import suppress
from functools import partial

from wc_net.alerts import Alert, AlertKind
from wc_net.clock import Timer
from wc_net.host.guest import Guest
from wc_net.host.people import People
from wc_net.host.place import Place, Unidentified
from wc_net.host.places import Places
from wc_net.host.registry import TableChange, Tables
from wc_net.host.services import Services, transaction_or_refuse
from wc_net.host.table.table import Table
from wc_net.host.table.waits import PlayerTurn, turn_of
from wc_net.host.welcome import Welcomer
from wc_net.limits import Buckets
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Refusal, require
from wc_net.protocol.messages import Alerts
from wc_net.protocol.values import Stage
from wc_net.storage import alerts
from wc_net.storage.alerts import Subscription
from wc_net.storage.store import Unreadable, WriteFailed
from wc_net.storage.table_state import TableState

SECONDS_TO_RECONNECT = 5
"""Someone who disconnects during their turn is alerted only after this long, since a reload disconnects too."""
_TOPIC_BYTES = 12
_TESTS_AT_ONCE = 3
_TESTS_PER_SECOND = 1 / 60


def _awaited_turn(table: Table) -> PlayerTurn | None:
    """Return the turn that a table is waiting for a person to take, or None. A paused table waits for nobody."""
    return None if table.state.is_paused else turn_of(table.state, table.game)


class Alerter:
    """Keeps players' subscriptions, and alerts them to what happens at the tables that wait for them."""

    def __init__(
        self, services: Services, all_tables: Tables, connected: People, places: Places, welcomer: Welcomer
    ) -> None:
        self._services = services
        self._store = services.store
        self._tables = all_tables
        self._people = connected
        self._welcomer = welcomer
        self._test_allowances = Buckets(services.clock, _TESTS_AT_ONCE, _TESTS_PER_SECOND)
        self._turns: dict[str, PlayerTurn | None] = {}
        """For each loaded table that waits and whose game is running, its `_awaited_turn` at its last change."""
        self._timers: dict[str, Timer] = {}
        """For each player who has just gone, the timer after which their tables are looked at."""
        self._is_stopped = False
        all_tables.changed.add(self._handle_table_change)
        places.moved.add(self._handle_move)

    def start(self) -> None:
        """Arrange to alert anyone who was connected when the host stopped, and who does not come back."""
        if self._services.alert_sender:
            with suppress(Unreadable):
                for player in alerts.subscribers(self._store):
                    self._look_later(player, self._services.grace)

    def stop(self) -> None:
        """Cancel the timers, and drop any alert that has yet to be delivered."""
        self._is_stopped = True
        for timer in self._timers.values():
            timer.cancel()

    def set_alerts(self, guest: Guest, command: c.SetAlerts) -> None:
        """Turn the guest's alerts on or off, and tell them their topic."""
        sender = self._services.alert_sender
        if sender is None:
            raise Refusal(Code.NO_ALERTS)
        allowance = self._test_allowances[guest.peer.address]
        require(not command.test or allowance.tokens >= 1, Code.TOO_FAST)
        subscription = self._subscription_for(guest.player.id, command) if command.on else None
        with transaction_or_refuse(self._store):
            if subscription:
                self._store.save_player(guest.player)
                alerts.save(self._store, guest.player.id, subscription)
            else:
                alerts.drop(self._store, guest.player.id)
        self._welcomer.send(guest)
        guest.send(Alerts(command.on, sender.url_of(subscription.topic) if subscription else None))
        if command.test and allowance.take():
            self._send(guest.player.id, AlertKind.TEST)

    def _subscription_for(self, player: str, command: c.SetAlerts) -> Subscription:
        """Return the subscription that a command asks for. It keeps the player's topic, unless it is to be renewed."""
        old = alerts.find(self._store, player)
        topic = old.topic if old and not command.renew else f"wc-{secrets.token_hex(_TOPIC_BYTES)}"
        return Subscription(topic, command.language or (old.language if old else ""))

    def _handle_table_change(self, change: TableChange) -> None:
        """Send the alerts that a change at a table calls for."""
        table = change.table
        was_running = change.name in self._turns
        turn_before = self._turns.pop(change.name, None)
        if table is None or change.is_gone or not (self._services.alert_sender and table.state.options.wait):
            return
        state = table.state
        if state.stage is Stage.PLAYING:
            self._turns[change.name] = _awaited_turn(table)
            # Other changes include the player's own going, for which `_handle_move` gives them time to reconnect.
            if self._turns[change.name] != turn_before:
                self._alert_if_awaited(table)
        elif was_running and state.stage is Stage.FINISHED:
            for player in state.players:
                if not self._people.guest_of(player):
                    self._send(player, AlertKind.GAME_OVER, state)

    def _handle_move(self, guest: Guest, _before: Place) -> None:
        """Arrange to look at the tables of someone who has disconnected."""
        if self._services.alert_sender and isinstance(guest.place, Unidentified):
            self._look_later(guest.player.id, SECONDS_TO_RECONNECT)

    def _look_later(self, player: str, seconds: float) -> None:
        """Start, or start again, the timer after which a player is alerted to any turn of theirs."""
        if player in self._timers:
            self._timers[player].cancel()
        self._timers[player] = self._services.clock.after(seconds, partial(self._look_at_tables, player))

    def _look_at_tables(self, player: str) -> None:
        """Alert a player to their turn at each table that is waiting for it."""
        del self._timers[player]
        with suppress(Refusal, Unreadable):
            if alerts.find(self._store, player):
                for table in self._tables.of_player(player):
                    self._alert_if_awaited(table)

    def _alert_if_awaited(self, table: Table) -> None:
        """Alert the player for whom a table is waiting, unless they are connected or were alerted to this turn."""
        state = table.state
        turn = _awaited_turn(table)
        if turn is None or not state.options.wait or self._people.guest_of(turn.player):
            return
        label = f"race {turn.race}, turn {turn.number}"
        with suppress(Unreadable, WriteFailed):
            if alerts.find(self._store, turn.player) and alerts.last_turn(self._store, turn.player, turn.game) != label:
                # It is stored before it is sent, so that a restart cannot repeat it.
                with self._store.transaction():
                    alerts.save_turn(self._store, turn.player, turn.game, label)
                self._send(turn.player, AlertKind.TURN, state, turn)

    def _send(
        self, player: str, kind: AlertKind, table: TableState | None = None, turn: PlayerTurn | None = None
    ) -> None:
        """Send a player an alert, if theirs are on. An alert to a `turn` is not retried once that has been taken."""
        sender = self._services.alert_sender
        subscription = self._subscription(player)
        stored = self._store.player(player) if subscription else None
        if not (sender and subscription and stored):
            return
        chosen = stored.settings.get("language", "auto")
        language = subscription.language if chosen == "auto" else chosen
        about = (table.name, table.title) if table else ()

        def is_wanted() -> bool:
            """Return whether the player still has this topic and this turn, and has not come back by themselves."""
            if self._is_stopped or (kind is not AlertKind.TEST and self._people.guest_of(player)):
                return False
            # A table that is not loaded has not changed.
            if table and turn and self._turns.get(table.name, turn) != turn:
                return False
            now = self._subscription(player)
            return now is not None and now.topic == subscription.topic

        sender.send(Alert(kind, subscription.topic, language, *about), is_wanted)

    def _subscription(self, player: str) -> Subscription | None:
        """Return a player's subscription, or None if they have none that can be read."""
        with suppress(Unreadable):
            return alerts.find(self._store, player)
        return None
