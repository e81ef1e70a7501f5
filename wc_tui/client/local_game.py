"""A game at a local table, in which one person plays on from some position against `champion` bots."""

import asyncio
from functools import partial
from random import Random

from wc_core import chance
from wc_core.actions import Action
from wc_core.bots import Level, steady
from wc_core.payout import places
from wc_core.state import Game, Phase
from wc_core.view import view_with_history
from wc_net import jobs
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code
from wc_net.protocol.messages import Advice, SeatInfo
from wc_net.workers import Workers
from wc_tui.client.local_table import LocalTable, choice_in
from wc_tui.client.session import Session
from wc_tui.text import wording
from wc_tui.text.i18n import dollars

_BOTS_PAUSE_SECONDS = 1.0


class LocalGame:
    """Plays the bots' turns, and works out advice. The person has the seat whose turn it is at first."""

    def __init__(
        self, session: Session, workers: Workers, title: str, game: Game, names: tuple[str, ...], *, odds: bool
    ) -> None:
        self._session = session
        self._workers = workers
        self._rng = Random()
        self._bots_task: asyncio.Task[None] | None = None
        self._seat = game.turn or 0
        seats = tuple(SeatInfo(name, bot=None if at == self._seat else Level.CHAMPION) for at, name in enumerate(names))
        self._table = LocalTable(
            session,
            title,
            seats,
            game,
            seat=self._seat,
            odds=odds,
            on_command=self._handle_command,
            is_allowed=self._is_allowed,
        )
        self.table_session = self._table.table_session

    @property
    def is_over(self) -> bool:
        return self._table.game.phase is Phase.FINISHED

    @property
    def outcome(self) -> str:
        """A sentence about the player's result, for when the game is over."""
        raise NotImplementedError

    def stop(self) -> None:
        """Cancel the animation and the bots' turns."""
        self._table.stop()
        if self._bots_task:
            self._bots_task.cancel()

    def _is_allowed(self, command: c.Offered) -> bool:
        """Return whether to offer the player a command that the rules allow."""
        return True

    def _result_in(self, game: Game) -> tuple[str, str]:
        """Return the player's place and money in a game, in words."""
        place = places(game.money)[self._seat]
        return self._session.settings.translator(wording.ORDINALS[place - 1]), dollars(game.money[self._seat])

    def _handle_command(self, command: c.Command) -> None:
        if isinstance(command, c.AskAdvice):
            self._compute_advice(command)
        elif command in self.table_session.latest.actions:
            self._play_own_turn(choice_in(command) or self._deal_or_roll())

    def _play_own_turn(self, action: Action) -> None:
        """Play an action of the player's, and then the bots' turns."""
        self.table_session.suggestion = None
        self._table.play(action)
        self._bots_task = asyncio.create_task(self._play_bots_turns())

    def _compute_advice(self, command: c.AskAdvice) -> None:
        """Have a worker compute the odds, and a hint if one is wanted, unless the game has moved on."""
        game = self._table.game
        if command.seq != self._table.seq or game.turn is None:
            return
        view = view_with_history(game, self._seat)
        with_hint = command.hint and bool(view.choices)
        self._workers.start(partial(self._handle_advice, with_hint), jobs.advise, view, command.seq, with_hint)

    def _handle_advice(self, with_hint: bool, advice: Advice | None) -> None:
        """Show a worker's advice. None means that the job failed, which matters only if a hint was wanted."""
        if self._table.is_stopped:
            return
        if advice:
            self.table_session.handle_message(advice)
            self._session.changed()
        elif with_hint:
            self._session.on_notice(wording.refusal(self._session.settings.translator, Code.BUSY))

    def _deal_or_roll(self) -> Action:
        """Return the next race's deal, or the next roll."""
        game = self._table.game
        return chance.deal(game, self._rng) if game.turn is None else chance.roll(self._rng)

    async def _play_bots_turns(self) -> None:
        """Play for the bots until it is the player's turn, or the race is over."""
        table = self._table
        while table.game.turn not in (None, self._seat):
            await asyncio.sleep(_BOTS_PAUSE_SECONDS * self._session.settings.animation_scale)
            view = view_with_history(table.game, table.game.turn)
            if view.choices:
                choice = await self._workers.run(jobs.choose, Level.CHAMPION, view, self._rng.getrandbits(64))
                table.play(choice or steady.choose(view))
            else:
                table.play(self._deal_or_roll())
