"""The tutorial's race. Its dice are fixed, but every action goes through the real rules."""

import asyncio
from dataclasses import dataclass

from wc_core.actions import Action, Bet, Choice, Deal, Move, Roll
from wc_core.components import CARDS, Symbol
from wc_core.events import Event
from wc_core.rules import apply
from wc_core.state import Game
from wc_core.view import view_of
from wc_net.protocol import commands as c
from wc_net.protocol.messages import SeatInfo, Stage, TableInfo, Update
from wc_tui.client.session import Session
from wc_tui.client.table_session import TableSession, Then
from wc_tui.text.i18n import N_

_FIELD = ("Sysonby", "Regret", "Busher", "Citation", "Zev", "Colin", "Alsab")
_ROLLS = {"h": Symbol.HEAD, "m": Symbol.HELMET, "s": Symbol.SADDLE, "u": Symbol.HORSESHOE}
_RIVALS_PAUSE = 0.9


def _turns(notation: str) -> tuple[Action, ...]:
    return tuple(action for turn in notation.split() for action in (Roll(_ROLLS[turn[0]]), Move(int(turn[1]))))


@dataclass(frozen=True)
class Step:
    """The coach's words. They wait for the pupil's `action`, or with none for Enter.

    Then what is `skipped` happens unseen, and `rivals` play.
    """

    words: str
    action: Action | None = None
    rivals: tuple[Action, ...] = ()
    skipped: tuple[Action, ...] = ()
    horse: int | None = None
    """The card to look at."""


_HEAD, _SADDLE = Roll(Symbol.HEAD), Roll(Symbol.SADDLE)
GOAL = Step(
    N_("Bet on horses, then help them round the track. The first three pay. After three races, the richest wins.")
)
CARD = Step(
    N_("Each horse has a card. A die is rolled, and the card says how far the horse goes for that face."), horse=4
)
STEPS = (
    GOAL,
    CARD,
    Step(
        N_("Half of all rolls are heads, and 4 Citation goes 7 on a head. Put your 2 chip on it."),
        Bet(4, 2),
        (Bet(2, 2), Bet(4, 1)),
    ),
    Step(N_("A chip's number is its units. Prizes are paid for each unit, so a 2 wins twice what a 1 does."), horse=4),
    Step(
        N_("Coming 1st is called Win, 2nd is Place, and 3rd is Show. Win pays most. Put a 1 on 3 Busher."),
        Bet(3, 1),
        (Bet(1, 1), Bet(5, 2)),
    ),
    Step(N_("Clover backs Citation too. The more units are on a horse, the less each one wins."), horse=4),
    Step(N_("Each chip goes on a different horse. Put your last on 6 Colin."), Bet(6, 1), (Bet(5, 1), Bet(1, 1))),
    Step(N_("The horses start in a queue of gates, behind the line. On your turn, first roll the die."), _HEAD),
    Step(
        N_("A head! Now pick a horse. Citation goes 7: 3 past the gates ahead, and 4 on the track."),
        Move(4),
        _turns("u1 u5"),
    ),
    Step(N_("Each horse moves once in a round, and you may move any of them. Roll again."), _HEAD),
    Step(
        N_("Dusty backs 2 Regret, which goes just 1 on a head. Move it now, and waste its turn!"),
        Move(2),
        _turns("h3 h6"),
    ),
    Step(N_("Only 7 Alsab has yet to move in this round, and nobody may pass. Roll."), _SADDLE),
    Step(
        N_("Alsab should reach space 6, but Sysonby is there. So it is blocked, and stops just behind."),
        Move(7),
        _turns("m1 h4"),
    ),
    Step(N_("A new round, and Clover has moved Citation for you both. Roll."), _SADDLE),
    Step(N_("The first horse to space 18 takes the pace chip, which adds $100 a unit. Move 3 Busher."), Move(3)),
    Step(
        N_("You know how to race now. Let us skip to the home straight."),
        skipped=_turns("h5 h2 m6 h7 h2 h5 h3 h1 h4 h7 h6 h5 h3 h2 h4 s1 h7 h6 m2 m3 m1 h5 h4 u7 m6 h2"),
    ),
    Step(N_("Citation leads, 5 spaces from home. A head would do it. Roll!"), _HEAD),
    Step(N_("A head! Bring Citation home."), Move(4)),
    Step(
        N_("Your horse has won! The race ends when three are home. Let us skip to the third."),
        skipped=_turns("u6 s5 m1 s7 s3 h2 h1 s5 h6 h7"),
        rivals=_turns("h1"),
    ),
    Step(N_("Payday! Your units on the first three earn $950. Each unit on the last horse is fined.")),
    Step(N_("A game is three races like this, and the third pays double. You are ready. Good luck!")),
)


class Tutorial:
    """Stands in for a host, so that the real screens can show it."""

    def __init__(self, session: Session) -> None:
        self._session, self.settings = session, session.settings
        name = session.me.name if session.me else ""
        self.at = 0
        seats = (SeatInfo(name), SeatInfo("Dusty", bot="steady"), SeatInfo("Clover", bot="steady"))
        self._table = TableInfo("tutorial", self.settings.translator("Tutorial"), Stage.PLAYING, seats, game="tutorial")
        self._game, self._seq = Game(len(seats)), 0
        self._waiting: list[Action] = []
        self._timer: asyncio.TimerHandle | None = None
        field = tuple(next(card for card in CARDS if card.name == name) for name in _FIELD)
        self.table_session = TableSession(self, self._update(self._apply(Deal(field, 0))))
        self.table_session.playback.play()

    @property
    def step(self) -> Step | None:
        """What the coach is saying. None while the rivals play."""
        return STEPS[self.at] if not self._waiting and self.table_session.playback.current else None

    @property
    def is_at_the_goal(self) -> bool:
        return STEPS[self.at] is GOAL

    @property
    def is_before_the_table(self) -> bool:
        return STEPS[self.at] in (GOAL, CARD)

    def changed(self) -> None:
        action = STEPS[self.at].action
        self.table_session.suggestion = action if isinstance(action, Choice) else None
        self._session.changed()

    def ask(self, command: c.Command, then: Then | None = None, *, quiet: bool = False) -> None:
        expected = STEPS[self.at].action
        if then:
            then(None)
        if expected and command == self._as_command(expected):
            self.advance()
        else:
            # A new state of the same game puts the cursor back on the coach's choice.
            self._seq += 1
            self.table_session.hear(self._update(()))
            _ = self.settings.translator
            self._session.on_notice(_("That is allowed in a real game. For this lesson, do as the coach says."))

    def advance(self) -> None:
        step = STEPS[self.at]
        self.at += 1
        self._waiting = [*filter(None, [step.action]), *step.rivals]
        for action in step.skipped:
            self._apply(action)
        if step.skipped or not self._waiting:
            self.table_session.hear(self._update(()))
        if self._waiting:
            self._play_next()

    def stop(self) -> None:
        self.table_session.stop()
        if self._timer:
            self._timer.cancel()

    def _play_next(self) -> None:
        events = self._apply(self._waiting.pop(0))
        if self._waiting:
            self._timer = asyncio.get_running_loop().call_later(_RIVALS_PAUSE * self.settings.scale, self._play_next)
        self.table_session.hear(self._update(events))

    def _apply(self, action: Action) -> tuple[Event, ...]:
        self._game, events = apply(self._game, action)
        self._seq += 1
        return events

    def _as_command(self, action: Action) -> c.Play:
        if isinstance(action, Bet):
            return c.PlaceBet(self._seq, action.horse, action.chip)
        return c.MoveHorse(self._seq, action.horse) if isinstance(action, Move) else c.RollDie(self._seq)

    def _update(self, events: tuple[Event, ...]) -> Update:
        action = STEPS[self.at].action
        offered = (self._as_command(action),) if action and not self._waiting else ()
        return Update(self._seq, self._table, (0,), view_of(self._game, 0), events, offered)
