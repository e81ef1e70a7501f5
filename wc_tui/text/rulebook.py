"""Hold the rules in brief, as pairs of a title and a paragraph, for the help screen and for plain mode."""

from wc_tui.text.i18n import N_

RULES = (
    (
        N_("The game"),
        N_(
            "Seven horses run three races, and nobody owns one. Back them, then help yours and hinder the rest. "
            "The richest player after race 3 wins, and equals share the win."
        ),
    ),
    (
        N_("Laying down the bets"),
        N_(
            "The richest player starts. In turn, put one of your chips (2, 1 and 1) on a horse, each on a different "
            "one. A chip's number is its units. Betting is free, and final."
        ),
    ),
    (
        N_("Running the race"),
        N_(
            "Roll the die, then move any horse that has not moved in this round, by what its card shows for that "
            "symbol. Half of the die's faces are heads. When all have moved, a new round starts."
        ),
    ),
    (
        N_("Blocking"),
        N_("Horses never share a space. One that would land on another falls back to the nearest free space."),
    ),
    (
        N_("Pace chip"),
        N_("The first horse to reach space 18 takes it. In the first three, that horse pays $100 more a unit."),
    ),
    (
        N_("Payout"),
        N_(
            "The race ends when three horses are home. Each unit on them earns the payout table's amount: the more "
            "units on a horse, the less each earns. Each unit on the last horse is fined $100, though money never "
            "goes below $0. Race 3 doubles everything."
        ),
    ),
)
CREDIT = N_("Winner's Circle is a game by Reiner Knizia. This version is unofficial.")
