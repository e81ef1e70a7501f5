"""One stay at a table, as a player or a watcher."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from typing import Protocol

from wc_core.actions import Choice
from wc_core.components import MAX_SEATS, Variant
from wc_core.state import Phase
from wc_net.protocol import commands as c
from wc_net.protocol.messages import Advice, Chat, Happening, Hint, Odds, Recap, Stage, Update, VoteInfo
from wc_tui.client import catching_up, commentary
from wc_tui.client.phrase import Phrase, phrase
from wc_tui.client.playback import Playback
from wc_tui.client.settings import Settings
from wc_tui.text.i18n import N_

_LOG_KEPT = 400
_SHOW_FORCED_ROLL = 0.7

Then = Callable[[str | None], None]
"""Called with the host's answer to a command: None if it was obeyed, and otherwise the refusal's code."""


class Link(Protocol):
    """Where a table session's commands go, and whom it tells of changes."""

    settings: Settings

    def ask(self, command: c.Command, then: Then | None = None, *, quiet: bool = False) -> None: ...

    def changed(self) -> None: ...


class TableSession:
    def __init__(self, link: Link, first: Update) -> None:
        self._link = link
        self.latest = first
        self.log: deque[Phrase] = deque(maxlen=_LOG_KEPT)
        self.said = 0
        """How many phrases there have ever been."""
        self.wipes = 0
        self.odds: tuple[Odds, ...] | None = None
        self.odds_at = first.seq
        """Advice about any earlier state is late, and is ignored."""
        self.missed: tuple[Phrase, ...] = ()
        """What happened in the player's absence, until it has been put before them."""
        self.covered = False
        self.at_keyboard: int | None = None
        """With several people at one keyboard, the seat whose chips may show."""
        self.standings_of: str | None = None
        """The game whose last payout has been dismissed."""
        self.suggestion: Choice | None = None
        """Where the cursor starts, if not on the usual choice."""
        self.playback = Playback(first, link.settings, self.add_phrase, self._on_scene)
        self._heard_at = time.monotonic()
        self._hint: tuple[int, Hint] | None = None
        self._answered: c.Offered | None = None
        self._advised = -1
        self._warned_in: str | None = None
        self._automatic: asyncio.TimerHandle | None = None

    @property
    def offered(self) -> tuple[c.Offered, ...]:
        """What this player may do now, once it is on screen and until they have done it."""
        return self.latest.actions if self.playback.current and not self._answered else ()

    @property
    def to_play(self) -> bool:
        return bool(self.offered) and isinstance(self.offered[0], c.Play)

    @property
    def can_take_over(self) -> bool:
        return any(self.latest.table.seats[seat].may_take_over for seat in self.latest.mine)

    @property
    def open_seats(self) -> list[int | None]:
        """The seats that a watcher could take now: None for a free one, and then bots'."""
        table, view = self.latest.table, self.latest.view
        chips_are_hidden = view and view.turn is not None and Variant.HIDDEN_BETS in table.variants
        deserted = table.stage is Stage.PLAYING and all(seat.bot or seat.away for seat in table.seats)
        if self.latest.mine or chips_are_hidden or deserted or table.tournament:
            return []
        free = table.stage is not Stage.PLAYING and len(table.seats) < MAX_SEATS
        return [*([None] if free else []), *(at for at, seat in enumerate(table.seats) if seat.bot)]

    @property
    def edition(self) -> tuple[int, int]:
        """It changes whenever the log does."""
        return self.said, self.wipes

    @property
    def question(self) -> VoteInfo | None:
        """What this player has yet to answer."""
        asked = self.latest.table.question
        return asked if asked and set(asked.awaited) & set(self.latest.mine) else None

    @property
    def is_owner(self) -> bool:
        return any(self.latest.table.seats[seat].owner for seat in self.latest.mine)

    @property
    def seconds_left(self) -> float | None:
        deadline = self.latest.deadline
        return None if deadline is None else max(0.0, deadline - (time.monotonic() - self._heard_at))

    @property
    def hint(self) -> Hint | None:
        return self._hint[1] if self._hint and self._hint[0] == self.latest.seq and self.to_play else None

    def hear(self, message: Update | Chat | Advice | Recap) -> None:
        if isinstance(message, Update):
            view, before = message.view, self.latest.view
            if not (message.has_odds and view and before and view.race == before.race):
                self.odds, self.odds_at = None, message.seq
            self.latest, self._heard_at = message, time.monotonic()
            if self._answered not in message.actions:
                self._answered = None
            self.playback.push(message)
        elif isinstance(message, Chat):
            self.add_phrase(commentary.chat(message))
        elif isinstance(message, Recap):
            self._catch_up(message.missed)
        elif self.latest.has_odds and message.seq >= self.odds_at:
            self.odds, self.odds_at = message.odds, message.seq
            if message.hint:
                self._hint = message.seq, message.hint

    def _catch_up(self, missed: tuple[Happening, ...]) -> None:
        if not (missed and self.latest.table.seats):
            return
        said = list(catching_up.retold(missed, self.latest.table.seats))
        for each in (phrase(N_("While you were away:"), "note"), *said):
            self.add_phrase(each)
        # A phone that slept through a few moves needs only the log.
        if self.latest.table.wait or any(each.stand_in or each.money for each in missed):
            self.missed = tuple(said)

    def act(self, action: c.Offered) -> None:
        def settled(refusal: str | None) -> None:
            if self._answered is action:
                self._answered = None

        self._answered = action
        self._link.ask(action, settled)

    def dismiss_payout(self) -> None:
        for action in self.offered:
            if isinstance(action, c.NextRace):
                self.act(action)
        self.playback.release()

    def celebrate(self) -> None:
        """From the last payout to the standings."""
        self.standings_of = self.playback.scene.update.table.game
        self.playback.celebrate()

    def rematch(self) -> None:
        if self.latest.mine and self.latest.table.stage is not Stage.PLAYING:
            self._link.ask(c.Ready())
        self.playback.release()

    def ask_hint(self) -> bool:
        """Ask for a hint. Returns False, and asks nothing, if the player must first be told what one costs."""
        game = self.latest.table.game
        if self.latest.rating_may_rise and self._warned_in != game:
            self._warned_in = game
            return False
        self._link.ask(c.AskAdvice(self.latest.seq, hint=True))
        return True

    def forget_chat(self, names: tuple[str, ...] | None = None) -> None:
        """Of these people, or of everyone."""
        kept = (said for said in self.log if not (said.tone == "chat" if names is None else said.is_chat_of(names)))
        self.log = deque(kept, maxlen=_LOG_KEPT)
        self.wipes += 1

    def stop(self) -> None:
        self.playback.close()
        if self._automatic:
            self._automatic.cancel()

    def add_phrase(self, said: Phrase) -> None:
        self.log.append(said)
        self.said += 1

    def _on_scene(self) -> None:
        if self.playback.current:
            self._ask_odds()
            self.play_automatically()
        self._link.changed()

    def _ask_odds(self) -> None:
        update = self.latest
        if not (update.has_odds and update.view and update.view.turn is not None) or self._advised == update.seq:
            return
        # The die is about to be acted on, so the odds from before it was rolled will do.
        if update.view.phase is not Phase.MOVING or self.odds is None:
            self._advised = update.seq
            self._link.ask(c.AskAdvice(update.seq), quiet=True)

    def play_automatically(self) -> None:
        settings, offered = self._link.settings, self.offered
        if self._automatic:
            self._automatic.cancel()
        # A roll would end the player's own request to take a move back.
        if len(offered) != 1 or self.latest.table.question:
            return
        only = offered[0]
        if isinstance(only, c.RollDie) and settings.is_on("auto-roll"):
            self.act(only)
        elif isinstance(only, c.MoveHorse) and settings.is_on("auto-move"):
            self._automatic = asyncio.get_running_loop().call_later(
                _SHOW_FORCED_ROLL * settings.scale, lambda: self.act(only) if only in self.offered else None
            )
