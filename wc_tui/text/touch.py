"""The messages that suit only a keyboard, each with what a player who has a touch screen is told in its place.

Such a player has a button for each key, and the large one says what comes next.
"""

from functools import cache
from zoneinfo import ZoneInfo

from wc_tui.text.i18n import N_, Translator

ON_A_TOUCH_SCREEN = {
    "Best with four or more: f adds bots.": N_("Best with four or more: add bots."),
    "Bet {chip} on {horse}? It is final. Enter confirms.": N_("Bet {chip} on {horse}? It is final."),
    "If your line drops, the code {code} gets your seat back. Have a code already? Press 4.": N_(
        "If your line drops, the code {code} gets your seat back."
    ),
    "Paused. Go on with m.": N_("Paused. You can go on from the table's menu."),
    "Paused. The table's owner can go on with m.": N_("Paused. The table's owner can go on."),
    "Press Enter for the next race.": N_("Go on when you are ready."),
    "Press Enter for the tournament's standings.": N_("The tournament's standings come next."),
    "Press Enter for the winner's circle.": N_("That was the last race."),
    "Press Enter to go on.": N_("Go on when you are ready."),
    "Press Enter to play in it.": N_("Entries are open to you."),
    "Press Enter to start, once everyone is in.": N_("Start it once everyone is in."),
    "Press Enter when you are ready.": N_("Tap Ready when you are."),
    "Press r for a rematch, or Enter for the waiting room.": N_("How about a rematch?"),
    "Press r for a rematch.": N_("How about a rematch?"),
    "Ready for a rematch: {names}. Press Enter to join.": N_("Ready for a rematch: {names}."),
    "The game has begun. Press Enter to take {name}'s seat.": N_("The game has begun. You can take {name}'s seat."),
    "The next race has begun. Press Enter to join it.": N_("The next race has begun."),
    "The table has stalled. You can take it over with m.": N_("The table has stalled. Its menu lets you take it over."),
    "You are not in this tournament. Press Enter to play from the next round.": N_(
        "You are not in this tournament. You can play from the next round."
    ),
    "Your game is running. Press Enter to go to it.": N_("Your game is running."),
    "Your turn. Press Enter to roll.": N_("Your turn. Roll the die."),
    "c: Classic or Bluff": N_("tap to change"),
    "d: new bots are {level}": N_("new bots are {level}"),
    # Its button also says which of the two is on show.
    "odds or pays": N_("showing"),
    "y agrees, and n refuses.": N_("Do you agree?"),
    "{names} came late: d deals again.": N_("{names} came late: you can deal again."),
    "{player} gets odds, and hints with h.": N_("{player} gets odds and hints."),
}


@cache
def touch_translator(language: str, zone: ZoneInfo | None) -> Translator:
    """Return the translator for players with a touch screen, which names no key."""
    return Translator(language, zone, ON_A_TOUCH_SCREEN)
