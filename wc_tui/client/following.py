"""A guest's part in the tournament that they follow."""

import time
from collections.abc import Callable
from typing import Protocol

from wc_net.protocol import commands as c
from wc_net.protocol.tournaments import Tournament
from wc_net.protocol.values import Stage
from wc_tui.client.table_session import Then


class Line(Protocol):
    def ask(self, command: c.Command, then: Then | None = None, *, quiet: bool = False) -> None: ...


class Following:
    def __init__(self, line: Line, stand_up: Callable[[], None]) -> None:
        self._line, self._stand_up = line, stand_up
        self.latest: Tournament | None = None
        self._heard_at = 0.0

    def hear(self, news: Tournament | None) -> None:
        self.latest, self._heard_at = news, time.monotonic()

    @property
    def seconds_left(self) -> float | None:
        deadline = self.latest.deadline if self.latest else None
        return None if deadline is None else max(0.0, deadline - (time.monotonic() - self._heard_at))

    @property
    def may_be_ready(self) -> bool:
        now = self.latest
        between_games = now and now.stage is Stage.PLAYING and now.has_a_round_to_come and not now.table
        return bool(now and between_games and now.entered and now.mine and not now.mine.ready)

    def come_to(self, name: str, *, enter: bool = False, then: Then | None = None) -> None:
        """To one's game if it is running, and otherwise to the standings."""

        def followed(refusal: str | None) -> None:
            if refusal:
                self._line.ask(c.Browse())
            elif now := self.latest:
                self._stand_up()
                # An organiser need not play, and may have come back by the same link.
                if now.table or (enter and not (now.entered or now.may_manage) and now.stage is not Stage.FINISHED):
                    self._line.ask(c.Enter(now.name))
            if then:
                then(refusal)

        self._line.ask(c.Follow(name), followed)

    def go_to_the_standings(self) -> None:
        if self.latest:
            self.come_to(self.latest.name)

    def make(self, title: str) -> None:
        self._line.ask(c.NewTournament(title), lambda refusal: None if refusal else self._stand_up())

    def withdraw(self) -> None:
        self._line.ask(c.Withdraw(), lambda refusal: None if refusal else self._stand_up())

    def be_ready(self) -> None:
        # The round may have been drawn meanwhile.
        self._line.ask(c.Ready(), quiet=True)
