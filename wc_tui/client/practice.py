"""Another try at a finished game, from one of its choices, against bots. Nothing of it is kept."""

import asyncio
from functools import partial
from random import Random

from msgspec.structs import replace

from wc_core import chance
from wc_core.actions import Action, Bet, Deal, Move, Roll
from wc_core.bots import Level, steady
from wc_core.events import Event
from wc_core.payout import places
from wc_core.rules import apply
from wc_core.state import Phase
from wc_core.view import recollection, view_of
from wc_net import jobs
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code
from wc_net.protocol.messages import Advice, SeatInfo, Stage, TableInfo, Update, plays
from wc_net.workers import Workers
from wc_tui.client.game_review import GameReview
from wc_tui.client.phrase import phrase
from wc_tui.client.session import Session
from wc_tui.client.table_session import TableSession, Then
from wc_tui.text import wording
from wc_tui.text.i18n import N_, dollars

_BOTS_PAUSE = 1.0


class Practice:
    """Stands in for a host. The horses and the rolls are the real game's, so only the choices differ."""

    def __init__(self, session: Session, workers: Workers, past: GameReview, at: int) -> None:
        record = past.record
        self._session, self._workers, self._real, self._rng = session, workers, record.game, Random()
        self.settings, self.changed = session.settings, session.changed
        self._game = past.steps[at - 1][1]
        self._seat, self._seq = self._game.turn or 0, 0
        bots = (None if seat == self._seat else Level.CHAMPION for seat in range(self._game.seats))
        seats, title = tuple(map(SeatInfo, record.players, bots)), self.settings.translator("Second try")
        self._table = TableInfo(
            "practice",
            title,
            Stage.PLAYING,
            seats,
            variants=record.game.variants,
            odds=True,
            game="practice",
            sprint=record.game.sprint,
        )
        self._bots: asyncio.Task[None] | None = None
        self._stopped = False
        self.table_session = TableSession(self, self._update(()))
        self._set_the_scene(past, at)
        self.table_session.playback.play()

    def _set_the_scene(self, past: GameReview, at: int) -> None:
        """In one line, which is all that a small screen has room for."""
        if better := past.better(at):
            self.table_session.suggestion = better
            bet = N_("You are {name}, who bet {chip} on {horse}. Better: {units} on {other}.")
            said = past.verdict(at, bet, N_("You are {name}, who moved {horse}. Better: {other}."), "note")
        else:
            who = N_("You are {name}. Champions play the others, with the same rolls.")
            said = phrase(who, "note", name=past.record.players[self._seat])
        self.table_session.add_phrase(said)

    @property
    def outcome(self) -> str:
        _, games = self.settings.translator, (self._game, self._real)
        now, before = (dollars(game.money[self._seat]) for game in games)
        place, was = (_(wording.ORDINALS[places(game.money)[self._seat] - 1]) for game in games)
        line = N_("This time you are {place}, with {now}. In the real game it was {was}, with {before}.")
        return _(line, place=place, now=now, was=was, before=before)

    @property
    def is_over(self) -> bool:
        return self._game.phase is Phase.FINISHED

    def stop(self) -> None:
        self._stopped = True
        self.table_session.stop()
        if self._bots:
            self._bots.cancel()

    def ask(self, command: c.Command, then: Then | None = None, *, quiet: bool = False) -> None:
        # As with a host, the answer comes after the asker has had its turn.
        asyncio.get_running_loop().call_soon(self._obey, command, then)

    def _obey(self, command: c.Command, then: Then | None) -> None:
        if self._stopped:
            return
        if isinstance(command, c.AskAdvice) and command.seq == self._seq and self._game.turn is not None:
            view = recollection(self._game, self._seat)
            hint = command.hint and bool(view.choices)
            self._workers.start(partial(self._advise, hint), jobs.advise, view, self._seq, hint)
        elif command in self._update(()).actions:
            self._play(self._action_for(command))
            self._bots = asyncio.create_task(self._let_the_bots_play())
        if then:
            then(None)

    def _advise(self, hint: bool, advice: Advice | None) -> None:
        if self._stopped:
            return
        if advice:
            self.table_session.hear(advice)
            self.changed()
        elif hint:
            self._session.on_notice(wording.refusal(self.settings.translator, Code.BUSY))

    def _action_for(self, command: c.Command) -> Action:
        if isinstance(command, c.PlaceBet):
            return Bet(command.horse, command.chip)
        return Move(command.horse) if isinstance(command, c.MoveHorse) else self._by_chance()

    def _by_chance(self) -> Action:
        game = self._game
        if game.turn is None:
            real = self._real.races[len(game.races)]
            return Deal(real.field, real.starter if real.starter in game.richest else game.richest[0])
        real_turns = self._real.races[len(game.races) - 1].turns[len(game.race.turns) :]
        return Roll(real_turns[0].roll) if real_turns else chance.roll(self._rng)

    async def _let_the_bots_play(self) -> None:
        while self._game.turn not in (None, self._seat):
            await asyncio.sleep(_BOTS_PAUSE * self.settings.scale)
            if (view := recollection(self._game, self._game.turn)).choices:
                choice = await self._workers.run(jobs.choose, Level.CHAMPION, view, self._rng.getrandbits(64))
                self._play(choice or steady.choose(view))
            else:
                self._play(self._by_chance())

    def _play(self, action: Action) -> None:
        self._game, events = apply(self._game, action)
        self._seq += 1
        self.table_session.suggestion = None
        self.table_session.hear(self._update(events))

    def _update(self, events: tuple[Event, ...]) -> Update:
        view = view_of(self._game, self._seat)
        actions = (c.NextRace(self._seq),) if view.phase is Phase.PAYOUT else ()
        table = replace(self._table, stage=Stage.FINISHED) if view.winners else self._table
        return Update(
            self._seq,
            table,
            (self._seat,),
            view,
            events,
            plays(view, self._seq) if view.turn == self._seat else actions,
        )
