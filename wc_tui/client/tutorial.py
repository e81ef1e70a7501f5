"""The tutorial's race. Its dice are fixed, but every action goes through the real rules."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from wc_core.actions import Action, Bet, Choice, Deal, Move, Roll
from wc_core.components import CARDS, Symbol
from wc_core.events import Event
from wc_core.rules import apply
from wc_core.state import Game
from wc_core.view import view_of
from wc_net.protocol import commands as c
from wc_net.protocol.messages import SeatInfo, Stage, TableInfo, Update
from wc_tui.client.settings import Settings
from wc_tui.client.table_session import TableSession, Then
from wc_tui.text.i18n import N_

_FIELD = ("Sysonby", "Regret", "Busher", "Citation", "Zev", "Colin", "Alsab")
_ROLLS = {"h": Symbol.HEAD, "m": Symbol.HELMET, "s": Symbol.SADDLE, "u": Symbol.HORSESHOE}
_RIVALS_PAUSE = 0.9


def _turns(notation: str) -> tuple[Action, ...]:
    return tuple(action for turn in notation.split() for action in (Roll(_ROLLS[turn[0]]), Move(int(turn[1]))))


@dataclass(frozen=True)
class Step:
    """The coach's words. They wait for the pupil's `action`, or with none for Enter, and `rivals` follow."""

    words: str
    action: Action | None = None
    rivals: tuple[Action, ...] = ()
    hurried: bool = False


_HEAD, _SADDLE = Roll(Symbol.HEAD), Roll(Symbol.SADDLE)
STEPS = (
    Step(
        N_(
            "A card shows how far a horse goes for each die symbol. Half of all rolls are heads, so 4 Citation is "
            "steady. Bet your 2 on it."
        ),
        Bet(4, 2),
        (Bet(2, 2), Bet(4, 1)),
    ),
    Step(
        N_(
            "Clover backs Citation too. An ally helps it along, but thins its payout: $250 a unit now, not $350. Have"
            " 3 Busher to yourself."
        ),
        Bet(3, 1),
        (Bet(1, 1), Bet(5, 2)),
    ),
    Step(N_("Each chip goes on a different horse. Put your last on 6 Colin."), Bet(6, 1), (Bet(5, 1), Bet(1, 1))),
    Step(N_("They're off! On your turn you roll first, and only then pick a horse. Roll."), _HEAD),
    Step(N_("A head is Citation's best symbol: 7 spaces. That is a good move, so make it."), Move(4), _turns("u1 u5")),
    Step(N_("Each horse moves once in a round, whoever backed it. Roll again."), _HEAD),
    Step(
        N_(
            "Dusty has 2 on Regret, which leaps 20 on a helmet. Spoil that: move it now, on a head, and it gains just"
            " 1."
        ),
        Move(2),
        _turns("h3 h6"),
    ),
    Step(N_("Only 7 Alsab has yet to move in this round, and nobody may pass. Roll."), _SADDLE),
    Step(
        N_(
            "Alsab should reach space 6, but Sysonby stands there. It is blocked (✕), and falls back to the next free "
            "space."
        ),
        Move(7),
        _turns("m1 h4"),
    ),
    Step(N_("A new round, and your ally Clover has moved Citation for you. Roll."), _SADDLE),
    Step(
        N_("The first horse to reach space 18 takes the pace chip, worth $100 more a unit. Busher can get there."),
        Move(3),
    ),
    Step(
        N_("The race goes on until three horses are home. Press Enter to skip to the end."),
        rivals=_turns(
            "h5 h2 m6 h7 h2 h5 h3 h1 h4 h7 h6 h5 h3 h2 h4 s1 h7 h6 m2 m3 m1 h5 h4 u7 m6 h2 h4 u6 s5 m1 s7 s3 h2 h1 s5"
            " h6 h7 h1"
        ),
        hurried=True,
    ),
    Step(
        N_(
            "Alone on Busher, your 1 earns almost as much as your 2. Last place is fined. "
            "Race 3 pays double, and then the richest wins."
        )
    ),
)


class Tutorial:
    """Stands in for a host, so that the real screens can show it."""

    def __init__(self, settings: Settings, name: str, changed: Callable[[], None], astray: Callable[[], None]) -> None:
        self.settings, self._changed, self._astray = settings, changed, astray
        self.at = 0
        seats = (SeatInfo(name), SeatInfo("Dusty", bot="steady"), SeatInfo("Clover", bot="steady"))
        self._table = TableInfo("tutorial", settings.translator("Tutorial"), Stage.PLAYING, seats, game="tutorial")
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

    def changed(self) -> None:
        action = STEPS[self.at].action
        self.table_session.suggestion = action if isinstance(action, Choice) else None
        self._changed()

    def ask(self, command: c.Command, then: Then | None = None, *, quiet: bool = False) -> None:
        expected = STEPS[self.at].action
        if then:
            then(None)
        if expected and command == self._as_command(expected):
            self.advance()
        else:
            self._astray()

    def advance(self) -> None:
        step = STEPS[self.at]
        self.at += 1
        if step.hurried:
            events = [self._apply(action) for action in step.rivals][-1]
            self.table_session.hear(self._update(events))
        else:
            self._waiting = [*filter(None, [step.action]), *step.rivals]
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
