"""What a player or a watcher knows of one table, for as long as they stay at it."""

import asyncio
import time
from collections import deque
from enum import Enum, auto
from typing import Protocol

from msgspec.structs import replace

from wc_core.actions import Choice
from wc_core.bots import steady
from wc_core.components import MAX_SEATS, Variant
from wc_core.state import Phase
from wc_core.view import View
from wc_net.protocol import commands as c
from wc_net.protocol.messages import Advice, Chat, Happening, Hint, Odds, Recap, Stage, Update, VoteInfo
from wc_tui.client import catching_up, commentary
from wc_tui.client.deadlines import time_left
from wc_tui.client.phrase import Phrase, phrase
from wc_tui.client.playback import Playback
from wc_tui.client.requests import OnAnswer
from wc_tui.client.settings import AUTO, Settings
from wc_tui.text.i18n import N_

_CHAT_REMEMBERED = 40
_LOG_KEPT = 400
# Time to see the die before a forced move is played automatically.
_FORCED_MOVE_SECONDS = 0.6


class TableSource(Protocol):
    """Where a table session's commands go: the session with a host, or a local table."""

    settings: Settings

    def send(self, command: c.Command, on_answer: OnAnswer | None = None, *, quiet: bool = False) -> None: ...

    def changed(self) -> None: ...


class TableStep(Enum):
    """The part of a game that a player is being shown. Each has a screen."""

    WAITING_ROOM = auto()
    HAND_OVER = auto()
    """The keyboard is to pass to another person, whose chips are hidden."""
    BETS = auto()
    RACE = auto()
    PAYOUT = auto()
    STANDINGS = auto()


class TableSession:
    """A table's latest update, its log and its advice. `playback` has the state that is on screen, which may lag."""

    def __init__(self, source: TableSource, first: Update) -> None:
        self._source = source
        self.latest = first
        self.log: deque[Phrase] = deque(maxlen=_LOG_KEPT)
        self.phrase_count = 0
        """How many phrases have ever been added to the log."""
        self.odds: tuple[Odds, ...] | None = None
        self.odds_at = first.seq
        """The number of the state that the odds are for. Advice about any earlier state is late, and is ignored."""
        self.prefers_odds = True
        """Whether the cards show odds, when there are any, and not payouts."""
        self.missed: tuple[Phrase, ...] = ()
        """What happened in the player's absence, until they have been shown it."""
        self.wants_chips_covered = False
        self.seat_at_keyboard: int | None = None
        """With several people at one keyboard, the seat whose chips may show."""
        self.standings_of = first.table.game if first.saw_ending else None
        """The game whose last payout has been dismissed."""
        self.suggestion: Choice | None = None
        """The choice that Enter makes, if it is not the usual one."""
        self.playback = Playback(first, source.settings, self.add_phrase, self._handle_new_scene)
        self._received_at = time.monotonic()
        self._wipe_count = 0
        self._seen_chat_count = 0
        self._latest_chat: deque[Chat] = deque(maxlen=_CHAT_REMEMBERED)
        self._hint: Hint | None = None
        self._hint_at = -1
        self._sent_action: c.Offered | None = None
        self._odds_asked_at = -1
        self._game_reported_seen = self.standings_of
        self._game_warned_of_hints: str | None = None
        self._forced_move_timer: asyncio.TimerHandle | None = None

    @property
    def step(self) -> TableStep:
        """The part of the game that the scene on screen belongs to."""
        update = self.playback.scene.update
        view = self.playback.scene.view
        if view is None:
            return TableStep.WAITING_ROOM
        if view.payout:
            return TableStep.STANDINGS if self.standings_of == update.table.game else TableStep.PAYOUT
        has_secrets_to_keep = len(update.mine) > 1 and Variant.HIDDEN_BETS in view.variants
        if has_secrets_to_keep and view.seat not in (None, self.seat_at_keyboard):
            return TableStep.HAND_OVER
        return TableStep.BETS if view.phase is Phase.BETTING else TableStep.RACE

    @property
    def covered(self) -> bool:
        """Whether the player's hidden chips are kept off the screen, for fear of someone beside them."""
        return self.wants_chips_covered and Variant.HIDDEN_BETS in self.latest.table.variants

    @property
    def offered(self) -> tuple[c.Offered, ...]:
        """What this player may do now, once it is on screen and until they have done it."""
        if self._sent_action or not self.playback.is_up_to_date:
            return ()
        return self.latest.actions

    @property
    def to_play(self) -> bool:
        """Whether the player is to bet, roll or move."""
        return bool(self.offered) and isinstance(self.offered[0], c.Play)

    @property
    def is_choosing(self) -> bool:
        """Whether the player is to bet or move."""
        return self.to_play and not isinstance(self.offered[0], c.RollDie)

    @property
    def is_owner(self) -> bool:
        return any(self.latest.table.seats[seat].owner for seat in self.latest.mine)

    @property
    def is_ready(self) -> bool:
        """Whether the player has a seat, and has said that they are ready to start."""
        return any(self.latest.table.seats[seat].ready for seat in self.latest.mine[:1])

    @property
    def is_in_a_game(self) -> bool:
        """Whether the player has a seat in a game that is under way."""
        return bool(self.latest.mine) and self.latest.table.stage is Stage.PLAYING

    @property
    def can_take_over(self) -> bool:
        """Whether the player may ask to take a stalled table from its owner."""
        return any(self.latest.table.seats[seat].may_take_over for seat in self.latest.mine)

    @property
    def open_seats(self) -> list[int | None]:
        """The seats that a watcher could take now: None for a free one, and then bots'."""
        table = self.latest.table
        view = self.latest.view
        is_playing = table.stage is Stage.PLAYING
        are_chips_hidden = view is not None and view.turn is not None and Variant.HIDDEN_BETS in table.variants
        is_deserted = is_playing and all(seat.bot or seat.away for seat in table.seats)
        if self.latest.mine or are_chips_hidden or is_deserted or table.tournament or table.daily:
            return []
        bots = [index for index, seat in enumerate(table.seats) if seat.bot]
        has_a_free_seat = not is_playing and len(table.seats) < MAX_SEATS
        return [None, *bots] if has_a_free_seat else [*bots]

    @property
    def seat_on_offer(self) -> int | None:
        """The bot's seat that is offered to someone who came to play and found the game under way, if there is one."""
        is_late = self.latest.late and self.latest.table.stage is Stage.PLAYING
        return next(iter(self.open_seats), None) if is_late else None

    @property
    def has_company(self) -> bool:
        """Whether any other person has a seat here, or is watching."""
        table = self.latest.table
        others = (seat for at, seat in enumerate(table.seats) if at not in self.latest.mine)
        return any(not seat.bot for seat in others) or bool(self.latest.mine and table.watchers)

    @property
    def log_version(self) -> tuple[int, int]:
        """A value that changes whenever the log does."""
        return self.phrase_count + self._seen_chat_count, self._wipe_count

    @property
    def open_vote(self) -> VoteInfo | None:
        """The vote that is waiting for this player's answer, if there is one."""
        vote = self.latest.table.question
        if vote and any(seat in vote.awaited for seat in self.latest.mine):
            return vote
        return None

    @property
    def seconds_left(self) -> float | None:
        """How long the host will wait for more players, the turn or the payout, or None if there is no limit."""
        return time_left(self.latest.deadline, self._received_at)

    @property
    def seconds_to_vote(self) -> float | None:
        """How long the host will wait for the answers to a vote, or None if there is no vote."""
        vote = self.latest.table.question
        return time_left(vote.seconds, self._received_at) if vote else None

    @property
    def hint(self) -> Hint | None:
        """The hint for the choice that the player now has, if they have asked for one."""
        return self._hint if self._hint_at == self.latest.seq and self.to_play else None

    def default_choice(self, view: View) -> Choice:
        """Return the bet or move that Enter alone makes."""
        return self.suggestion or steady.choose(view)

    def handle_message(self, message: Update | Chat | Advice | Recap) -> None:
        match message:
            case Update():
                self._handle_update(message)
            case Chat():
                self._handle_chat(message)
            case Recap():
                self._handle_recap(message.missed)
            case Advice():
                self._handle_advice(message)

    def act(self, action: c.Offered, *, automatic: bool = False) -> None:
        """Send one of the offered actions. Nothing more is offered until it has been answered.

        A roll or a move is `automatic` if the player pressed no key for it.
        """

        def answered(_refusal: str | None) -> None:
            if self._sent_action is action:
                self._sent_action = None

        self._sent_action = action
        self._source.send(replace(action, automatic=True) if automatic else action, answered)

    def dismiss_payout(self) -> None:
        """Go on from a payout to the next race."""
        for action in self.offered:
            if isinstance(action, c.NextRace):
                self.act(action)
        self.playback.dismiss_payout()

    def show_standings(self) -> None:
        """Go on from the last payout to the final standings."""
        self.standings_of = self.playback.scene.update.table.game
        self.playback.celebrate()
        self.report_ending_seen()

    def report_ending_seen(self) -> None:
        """Tell the host, once, that the player has been shown how their game ended."""
        update = self.playback.scene.update
        game = update.table.game
        if update.mine and game and game != self._game_reported_seen:
            self._game_reported_seen = game
            self._source.send(c.SawEnding(game), quiet=True)

    def rematch(self) -> None:
        """Leave the final standings, and say that the player is ready for another game if they have a seat."""
        if self.latest.mine and not self.is_in_a_game:
            self._source.send(c.Ready())
        self.playback.dismiss_payout()

    def ask_for_hint(self) -> bool:
        """Ask for a hint. Return False, and ask nothing, if the player must first be told what one costs."""
        game = self.latest.table.game
        if self.latest.rating_may_rise and self._game_warned_of_hints != game:
            self._game_warned_of_hints = game
            return False
        self._source.send(c.AskAdvice(self.latest.seq, hint=True))
        return True

    def _handle_chat(self, chat: Chat) -> None:
        """Add a chat message to the log. One that the player has seen before goes at its start, and is not news."""
        # After a reconnection, the host sends the table's recent chat again.
        identity = replace(chat, earlier=False, seen=False)
        if chat.earlier and identity in self._latest_chat:
            return
        self._latest_chat.append(identity)
        said = commentary.chat(chat, with_time=chat.earlier or self.latest.table.wait)
        if not chat.seen:
            self.add_phrase(said)
        elif len(self.log) < _LOG_KEPT:
            self.log.insert(self._seen_chat_count, said)
            self._seen_chat_count += 1

    def add_phrase(self, said: Phrase) -> None:
        """Add a line of commentary or chat to the log."""
        self.log.append(said)
        self.phrase_count += 1

    def forget_chat(self, names: tuple[str, ...] | None = None) -> None:
        """Delete these people's chat from the log, or everyone's if no names are given."""
        if names is None:
            kept = [said for said in self.log if said.tone != "chat"]
        else:
            kept = [said for said in self.log if not said.is_chat_of(names)]
        self.log = deque(kept, maxlen=_LOG_KEPT)
        self._wipe_count += 1

    def is_automatic(self, setting: str) -> bool:
        """Return whether the setting "auto-roll" or "auto-move" is on here. By default it is in a solo game."""
        choice = self._source.settings.choice(setting)
        return self.latest.table.solo if choice == AUTO else choice == "on"

    def play_automatically(self) -> None:
        """Roll, or play a forced move, if that is all that the player can do and their settings ask for it."""
        if self._forced_move_timer:
            self._forced_move_timer.cancel()
        # A roll would end the player's own request to take a move back.
        if len(self.offered) != 1 or self.latest.table.question:
            return
        (action,) = self.offered
        if isinstance(action, c.RollDie) and self.is_automatic("auto-roll"):
            self.act(action, automatic=True)
        elif isinstance(action, c.MoveHorse) and self.is_automatic("auto-move"):
            delay = _FORCED_MOVE_SECONDS * self._source.settings.animation_scale
            if delay:
                self._forced_move_timer = asyncio.get_running_loop().call_later(delay, self._act_if_offered, action)
            else:
                self.act(action, automatic=True)

    def stop(self) -> None:
        """Cancel the animation and any automatic move."""
        self.playback.close()
        if self._forced_move_timer:
            self._forced_move_timer.cancel()

    def _act_if_offered(self, action: c.Offered) -> None:
        if action in self.offered:
            self.act(action, automatic=True)

    def _handle_update(self, update: Update) -> None:
        """Take on a new state of the table, and queue it for playback."""
        before = self.latest.view
        is_same_game = update.table.game == self.latest.table.game
        is_same_race = update.view is not None and before is not None and update.view.race == before.race
        if not (update.has_odds and is_same_game and is_same_race):
            self.odds = None
            self.odds_at = update.seq
        self.latest = update
        self._received_at = time.monotonic()
        if self._sent_action not in update.actions:
            self._sent_action = None
        self.playback.push(update)

    def _handle_advice(self, advice: Advice) -> None:
        """Keep odds and any hint, unless they are late or no longer allowed."""
        if not self.latest.has_odds or advice.seq < self.odds_at:
            return
        self.odds = advice.odds
        self.odds_at = advice.seq
        if advice.hint:
            self._hint = advice.hint
            self._hint_at = advice.seq

    def _handle_recap(self, missed: tuple[Happening, ...]) -> None:
        """Put what the player missed into the log, and into `missed` if it is worth a dialog."""
        if not (missed and self.latest.table.seats):
            return
        phrases = tuple(catching_up.describe_missed_events(missed, self.latest.table.seats))
        self.add_phrase(phrase(N_("While you were away:"), "note"))
        for said in phrases:
            self.add_phrase(said)
        # A phone that slept through a few moves needs only the log.
        if self.latest.table.wait or any(each.stand_in or each.money for each in missed):
            self.missed = phrases

    def _handle_new_scene(self) -> None:
        """Have a scene shown. If playback has caught up with the table, do what was waiting for that."""
        if self.playback.is_up_to_date:
            self._ask_for_odds()
            self.play_automatically()
        self._source.changed()

    def _ask_for_odds(self) -> None:
        """Ask for the odds of the latest state, if the player may have them and has not asked already."""
        update = self.latest
        if not update.has_odds or update.view is None or update.view.turn is None:
            return
        # The die is about to be acted on, so the odds from before it was rolled will do.
        has_good_odds = update.view.phase is Phase.MOVING and self.odds is not None
        if not has_good_odds and self._odds_asked_at != update.seq:
            self._odds_asked_at = update.seq
            self._source.send(c.AskAdvice(update.seq), quiet=True)
