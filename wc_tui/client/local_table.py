"""A table with no host, for the tutorial, a replay and a second try."""

import asyncio
from collections.abc import Callable

from msgspec.structs import replace

from wc_core.actions import Action, Bet, Choice, Move
from wc_core.events import Event
from wc_core.rules import apply
from wc_core.state import Game, Phase
from wc_core.view import View, view_of
from wc_net.protocol import commands as c
from wc_net.protocol.messages import SeatInfo, Stage, TableInfo, Update, legal_plays
from wc_tui.client import commentary
from wc_tui.client.requests import OnAnswer
from wc_tui.client.session import Session
from wc_tui.client.table_session import TableSession

_NAME = "local"


def choice_in(command: c.Command) -> Choice | None:
    """Return the bet or the move that a command makes, or None if it makes neither."""
    if isinstance(command, c.PlaceBet):
        return Bet(command.horse, command.chip)
    if isinstance(command, c.MoveHorse):
        return Move(command.horse)
    return None


class LocalTable:
    """Applies the real rules to a game, and gives a `TableSession` the updates that a host would send.

    Whoever makes one decides what happens in the game: `on_command` gets the player's commands, and `is_allowed` says
    which of their legal actions to offer. With no `seat`, the player watches with every chip face up.
    """

    def __init__(
        self,
        session: Session,
        title: str,
        seats: tuple[SeatInfo, ...],
        game: Game,
        *,
        seat: int | None = None,
        events: tuple[Event, ...] = (),
        odds: bool = False,
        on_command: Callable[[c.Command], None] = lambda command: None,
        is_allowed: Callable[[c.Offered], bool] = lambda command: True,
    ) -> None:
        """`events` are those that led to `game`."""
        self.settings = session.settings
        self.game = game
        self.seq = 0
        self.is_stopped = False
        self._session = session
        self._seat = seat
        self._on_command = on_command
        self._is_allowed = is_allowed
        self._info = TableInfo(
            _NAME, title, Stage.PLAYING, seats, game=_NAME, variants=game.variants, sprint=game.sprint, odds=odds
        )
        self.table_session = TableSession(self, self._update(events))

    def start(self) -> None:
        """Begin to show the game."""
        self.table_session.playback.play()

    def stop(self) -> None:
        """Stop showing the game, and ignore any command that is still on its way."""
        self.is_stopped = True
        self.table_session.stop()

    def play(self, action: Action, *, stand_in: bool = False) -> None:
        """Apply an action, and show it. `stand_in` says that a bot took it for a person."""
        self._publish(self._apply(action), stand_in)

    def skip(self, actions: tuple[Action, ...]) -> None:
        """Apply any number of actions unseen, and show the state after them with whatever is now allowed."""
        for action in actions:
            self._apply(action)
        self._publish()

    def restart_turn(self) -> None:
        """Show the same game as a new state, which puts the cursor back on the default choice."""
        self.seq += 1
        self._publish()

    def changed(self) -> None:
        """Have the screen updated."""
        self._session.changed()

    def send(self, command: c.Command, on_answer: OnAnswer | None = None, *, quiet: bool = False) -> None:
        """Take a command from the table session. As with a host, it is handled after the caller has returned."""
        asyncio.get_running_loop().call_soon(self._handle_command, command, on_answer)

    def _handle_command(self, command: c.Command, on_answer: OnAnswer | None) -> None:
        if self.is_stopped:
            return
        if isinstance(command, c.RollDie | c.MoveHorse):
            # Only a host's take-backs depend on whether a key was pressed.
            command = replace(command, automatic=False)
        self._on_command(command)
        if on_answer:
            on_answer(None)
        self.changed()

    def _apply(self, action: Action) -> tuple[Event, ...]:
        """Apply an action to the game, and return its events."""
        self.game, events = apply(self.game, action)
        self.seq += 1
        return events

    def _publish(self, events: tuple[Event, ...] = (), stand_in: bool = False) -> None:
        """Give the table session the game's present state."""
        self.table_session.handle_message(self._update(events, stand_in))

    def _update(self, events: tuple[Event, ...], stand_in: bool = False) -> Update:
        """Return the message that a host would send about the game as it is now."""
        view = view_of(self.game, self._seat, face_up=self._seat is None)
        info = replace(self._info, stage=Stage.FINISHED) if view.winners else self._info
        if self._seat is None:
            return Update(self.seq, info, (), view, tuple(commentary.reveal_chips(events, view)), stand_in=stand_in)
        offered = tuple(filter(self._is_allowed, self._legal_commands(view)))
        return Update(self.seq, info, (self._seat,), view, events, offered)

    def _legal_commands(self, view: View) -> tuple[c.Offered, ...]:
        """Return all that the rules let the player do now."""
        if view.phase is Phase.PAYOUT:
            return (c.NextRace(self.seq),)
        return legal_plays(view, self.seq) if view.turn == self._seat else ()
