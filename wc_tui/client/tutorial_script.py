"""The tutorial's race: what the coach says, and every bet, roll and move."""

from dataclasses import dataclass

from wc_core.actions import Action, Bet, Move, Roll
from wc_core.components import Symbol
from wc_core.notation import read_actions
from wc_tui.text.i18n import N_

FIELD = ("Sysonby", "Regret", "Busher", "Citation", "Zev", "Colin", "Alsab")
RIVALS = ("Dusty", "Clover")


@dataclass(frozen=True)
class Lesson:
    """One thing that the coach says. It waits for the player's `action`, or with none for Enter.

    Then what is `skipped` happens unseen, and `rivals` play.
    """

    words: str
    action: Action | None = None
    rivals: tuple[Action, ...] = ()
    skipped: tuple[Action, ...] = ()
    horse: int | None = None
    """The horse whose card the player is to look at."""

    @property
    def all_actions(self) -> tuple[Action, ...]:
        """All that happens between this lesson and the next, in order."""
        own = (self.action,) if self.action else ()
        return (*self.skipped, *own, *self.rivals)


_HEAD = Roll(Symbol.HEAD)
_SADDLE = Roll(Symbol.SADDLE)
GOAL = Lesson(
    N_("Bet on horses, then help them round the track. The first three pay. After three races, the richest wins.")
)
CARD = Lesson(
    N_("Each horse has a card. A die is rolled, and the card says how far the horse goes for that face."), horse=4
)
LESSONS = (
    GOAL,
    CARD,
    Lesson(
        N_("Half of all rolls are heads, and 4 Citation goes 7 on a head. Put your 2 chip on it."),
        Bet(4, 2),
        (Bet(2, 2), Bet(4, 1)),
    ),
    Lesson(
        N_("A chip's number is its units. Prizes are paid for each unit, so a 2 wins twice what a 1 does."), horse=4
    ),
    Lesson(
        N_("Coming 1st is called Win, 2nd is Place, and 3rd is Show. Win pays most. Put a 1 on 3 Busher."),
        Bet(3, 1),
        (Bet(1, 1), Bet(5, 2)),
    ),
    Lesson(N_("Clover backs Citation too. The more units are on a horse, the less each one wins."), horse=4),
    Lesson(N_("Each chip goes on a different horse. Put your last on 6 Colin."), Bet(6, 1), (Bet(5, 1), Bet(1, 1))),
    Lesson(N_("The horses start in a queue of gates, behind the line. On your turn, first roll the die."), _HEAD),
    Lesson(
        N_("A head! Now pick a horse. Citation goes 7: 3 past the gates ahead, and 4 on the track."),
        Move(4),
        read_actions("u1 u5"),
    ),
    Lesson(N_("Each horse moves once in a round, and you may move any of them. Roll again."), _HEAD),
    Lesson(
        N_("Dusty backs 2 Regret, which goes just 1 on a head. Move it now, and waste its turn!"),
        Move(2),
        read_actions("h3 h6"),
    ),
    Lesson(N_("Only 7 Alsab has yet to move in this round, and nobody may pass. Roll."), _SADDLE),
    Lesson(
        N_("Alsab should reach space 6, but Sysonby is there. So it is blocked, and stops just behind."),
        Move(7),
        read_actions("m1 h4"),
    ),
    Lesson(N_("A new round, and Clover has moved Citation for you both. Roll."), _SADDLE),
    Lesson(N_("The first horse to space 18 takes the pace chip, which adds $100 a unit. Move 3 Busher."), Move(3)),
    Lesson(
        N_("You know how to race now. Let us skip to the home straight."),
        skipped=read_actions("h5 h2 m6 h7 h2 h5 h3 h1 h4 h7 h6 h5 h3 h2 h4 s1 h7 h6 m2 m3 m1 h5 h4 u7 m6 h2"),
    ),
    Lesson(N_("Citation leads, 5 spaces from home. A head would do it. Roll!"), _HEAD),
    Lesson(N_("A head! Bring Citation home."), Move(4)),
    Lesson(
        N_("Your horse has won! The race ends when three are home. Let us skip to the third."),
        skipped=read_actions("u6 s5 m1 s7 s3 h2 h1 s5 h6 h7"),
        rivals=read_actions("h1"),
    ),
    Lesson(N_("Payday! Your units on the first three earn $950. Each unit on the last horse is fined.")),
    Lesson(N_("A game is three races like this, and the third pays double. You are ready. Good luck!")),
)
