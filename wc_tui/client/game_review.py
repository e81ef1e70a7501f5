"""A finished game, and the assessment of each of its steps as the host or a worker delivers it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from wc_core.actions import Action, Bet, Choice
from wc_core.record import Record
from wc_core.review import MIN_MISTAKE_COST, Assessment
from wc_core.state import Game
from wc_core.view import View, view_of
from wc_net import jobs
from wc_net.protocol import commands as c
from wc_net.protocol.messages import GameRecord, Review
from wc_net.workers import Priority, Workers
from wc_tui.client.phrase import Phrase, PositionName, Term, Value, horse_name, phrase, race_prefix
from wc_tui.client.session import Session
from wc_tui.text.wording import SYMBOLS

_RETRY_SECONDS = 0.5
_HOST_TIMEOUT_SECONDS = 15
# A best choice is never said to have gained 0%.
_LEAST_GAIN_SHOWN = 0.01


def _is_plausible(assessment: Assessment, action: Action, seats: int) -> bool:
    """Return whether a host's assessment can be of this action."""
    if len(assessment.chances) != seats or len(assessment.luck) not in (0, seats):
        return False
    return isinstance(action, Choice) or (assessment.seat is None and not assessment.cost)


def _chip_of(choice: Choice) -> int:
    """Return a bet's chip, or 0 for a move."""
    return choice.chip if isinstance(choice, Bet) else 0


class GameReview:
    """The review of one game. A step is one action of its record, and is named by its index, `at`."""

    def __init__(self, record: Record, seat: int, session: Session, workers: Workers, sent: GameRecord | None) -> None:
        """`sent` is the host's message, if the record came from one."""
        self.record = record
        self.steps = list(record.steps())
        """Each action, with the game after it and its events."""
        self.game_id = sent.game if sent else None
        """The game's id on the host, if the record came from one."""
        self.stood_in = sent.stood_in if sent else ()
        """The steps that a bot took for a person."""
        self.assessments: list[Assessment] = []
        self.seat = seat
        """The seat whose choices the report is about."""
        self.at = 0
        """The step that the replay has reached."""
        self._session = session
        self._host_has_failed = asyncio.Event()
        if sent:
            self._ask_the_host(sent.game)
        else:
            self._host_has_failed.set()
        self._task = asyncio.create_task(self._compute_locally(workers))

    @property
    def progress(self) -> float:
        """The share of the steps that have been assessed, from 0 to 1."""
        return len(self.assessments) / len(self.steps)

    def game_after(self, at: int) -> Game:
        """Return the game as it stood after this step."""
        return self.steps[at][1]

    def view(self, at: int) -> View:
        """Return a watcher's view after this step, with every chip face up."""
        return view_of(self.game_after(at), None, face_up=True)

    def better(self, at: int) -> Choice | None:
        """Return what should have been chosen at this step, or None if the real choice was not costly."""
        if at >= len(self.assessments) or self.assessments[at].cost < MIN_MISTAKE_COST:
            return None
        better = self.assessments[at].better
        before = self.game_after(at - 1)
        # It may have come from another machine.
        return better if better in view_of(before, before.turn).choices else None

    def verdict(self, at: int, of_a_bet: str, of_a_move: str, tone: str = "") -> Phrase:
        """Describe the choice made at this step, by filling in whichever of the two templates suits it."""
        action = self.steps[at][0]
        assert isinstance(action, Choice)
        assessment = self.assessments[at]
        before = self.view(at - 1)
        better = self.better(at) or action
        return phrase(
            of_a_bet if isinstance(action, Bet) else of_a_move,
            tone,
            when=race_prefix(before),
            name=self.record.players[before.turn or 0],
            chip=_chip_of(action),
            other=horse_name(before, better.horse),
            units=_chip_of(better),
            cost=f"{assessment.cost:.0%}",
            gain=f"{max(_LEAST_GAIN_SHOWN, assessment.gain):.0%}",
            **self.facts_about(at),
        )

    def facts_about(self, at: int) -> dict[str, Value]:
        """Return the horse of the bet or move at this step, and for a move its roll and where it ended."""
        action = self.steps[at][0]
        assert isinstance(action, Choice)
        before = self.view(at - 1)
        facts: dict[str, Value] = {"horse": horse_name(before, action.horse)}
        if before.roll:
            facts["symbol"] = Term(SYMBOLS[before.roll])
            facts["space"] = PositionName(self.game_after(at).race.positions[action.horse - 1])
        return facts

    def stop(self) -> None:
        """Stop computing the review, and stop listening for the host's."""
        self._task.cancel()
        self._session.on_review = lambda part: None

    def _ask_the_host(self, game: str) -> None:
        """Ask the host for the review. It computes each one once, for everyone."""

        def handle_part(part: Review) -> None:
            if part.game == game:
                self._add(part.start, part.assessments)

        def answered(refusal: str | None) -> None:
            if refusal:
                self._host_has_failed.set()

        self._session.on_review = handle_part
        self._session.send(c.AskReview(game), answered, quiet=True)

    def _add(self, start: int, assessments: Sequence[Assessment]) -> None:
        """Keep those of these assessments, which begin at step `start`, that come next after the known ones."""
        for at, assessment in enumerate(assessments, start):
            if at != len(self.assessments) or at >= len(self.steps):
                continue
            if not _is_plausible(assessment, self.steps[at][0], self.record.game.seats):
                self._host_has_failed.set()
                break
            if at in self.stood_in:
                # A stand-in's choice is neither to its player's credit nor to their blame.
                assessment = replace(assessment, seat=None, cost=0)
            self.assessments.append(assessment)
        self._session.changed()

    async def _wait_for_the_host(self) -> None:
        """Return once the host has refused, or has sent nothing new for a while."""
        while not self._host_has_failed.is_set():
            known = len(self.assessments)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._host_has_failed.wait(), _HOST_TIMEOUT_SECONDS)
            if len(self.assessments) == known:
                return

    async def _compute_locally(self, workers: Workers) -> None:
        """Compute the review locally, when the host is absent, refuses or stops answering."""
        await self._wait_for_the_host()
        while self.progress < 1:
            start = len(self.assessments)
            assessments = await workers.run(jobs.assess, self.record, start, priority=Priority.BACKGROUND)
            if assessments:
                self._add(start, assessments)
            else:
                await asyncio.sleep(_RETRY_SECONDS)
