"""Another try at a finished game, from one of its choices, against bots. Nothing of it is kept."""

import asyncio
from functools import partial
from random import Random

from wc_core import chance
from wc_core.actions import Action, Deal, Roll
from wc_core.bots import Level, steady
from wc_core.payout import places
from wc_core.state import Game, Phase
from wc_core.view import view_with_history
from wc_net import jobs
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code
from wc_net.protocol.messages import Advice, SeatInfo
from wc_net.workers import Workers
from wc_tui.client.game_review import GameReview
from wc_tui.client.local_table import LocalTable, choice_in
from wc_tui.client.phrase import Phrase, phrase
from wc_tui.client.session import Session
from wc_tui.text import wording
from wc_tui.text.i18n import N_, dollars

_BOTS_PAUSE_SECONDS = 1.0


class SecondTry:
    """Plays on from just before step `at` of a game, with its real horses and rolls, so only the choices differ."""

    def __init__(self, session: Session, workers: Workers, review: GameReview, at: int) -> None:
        self._session = session
        self._workers = workers
        self._real_game = review.record.game
        self._rng = Random()
        self._bots_task: asyncio.Task[None] | None = None
        game = review.game_after(at - 1)
        self._seat = game.turn or 0
        seats = tuple(
            SeatInfo(name, bot=None if seat == self._seat else Level.CHAMPION)
            for seat, name in enumerate(review.record.players)
        )
        title = session.settings.translator("Second try")
        self._table = LocalTable(
            session, title, seats, game, seat=self._seat, odds=True, on_command=self._handle_command
        )
        self.table_session = self._table.table_session
        self.table_session.suggestion = review.better(at)
        self.table_session.add_phrase(self._introduction(review, at))
        self._table.start()

    @property
    def is_over(self) -> bool:
        return self._table.game.phase is Phase.FINISHED

    @property
    def outcome(self) -> str:
        """A sentence that compares the player's result with that of the real game."""
        place, now = self._result_in(self._table.game)
        was, before = self._result_in(self._real_game)
        line = N_("This time you are {place}, with {now}. In the real game it was {was}, with {before}.")
        return self._session.settings.translator(line, place=place, now=now, was=was, before=before)

    def stop(self) -> None:
        """Cancel the animation and the bots' turns."""
        self._table.stop()
        if self._bots_task:
            self._bots_task.cancel()

    def _result_in(self, game: Game) -> tuple[str, str]:
        """Return the player's place and money in a game, in words."""
        place = places(game.money)[self._seat]
        return self._session.settings.translator(wording.ORDINALS[place - 1]), dollars(game.money[self._seat])

    def _introduction(self, review: GameReview, at: int) -> Phrase:
        """Say who the player is and what they could do better, in the one line that a small screen has room for."""
        if review.better(at):
            bet = N_("You are {name}, who bet {chip} on {horse}. Better: {units} on {other}.")
            return review.verdict(at, bet, N_("You are {name}, who moved {horse}. Better: {other}."), "note")
        line = N_("You are {name}. Champions play the others, with the same rolls.")
        return phrase(line, "note", name=review.record.players[self._seat])

    def _handle_command(self, command: c.Command) -> None:
        if isinstance(command, c.AskAdvice):
            self._compute_advice(command)
        elif command in self.table_session.latest.actions:
            self.table_session.suggestion = None
            self._table.play(choice_in(command) or self._deal_or_roll())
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
        """Return the real game's next deal or roll, or a new roll if the real race had ended by this turn."""
        game = self._table.game
        if game.turn is None:
            real_race = self._real_game.races[len(game.races)]
            starter = real_race.starter if real_race.starter in game.richest else game.richest[0]
            return Deal(real_race.field, starter)
        real_turns = self._real_game.races[len(game.races) - 1].turns
        turn = len(game.race.turns)
        return Roll(real_turns[turn].roll) if turn < len(real_turns) else chance.roll(self._rng)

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
