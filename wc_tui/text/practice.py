"""Words for puzzles, and for a player's progress."""

from collections.abc import Iterator

from wc_core.bots import Level
from wc_core.ratings import BOTS
from wc_core.reasons import Theme
from wc_net.protocol.messages import Profile
from wc_tui.text.i18n import N_, Translator
from wc_tui.text.wording import LEVELS

THEMES: dict[str, str] = {
    Theme.BETTING: N_("choosing a bet"),
    Theme.GOOD_ROLL: N_("giving your horses their good rolls"),
    Theme.WASTING: N_("wasting a rival's roll"),
    Theme.BLOCKING: N_("blocking"),
    Theme.PACE: N_("the pace chip"),
    Theme.FINE: N_("dodging the fine"),
    Theme.FINISH: N_("the finish"),
    Theme.LAST_RACE: N_("the last race"),
}
GRADES = {"easy": N_("Easy"), "medium": N_("Medium"), "hard": N_("Hard")}


def bots_ratings(_: Translator) -> str:
    """Say what the bots' ratings are, so that a player can place their own."""
    ratings = ", ".join(f"{_(LEVELS[level])} {rating.shown:.0f}" for level, rating in BOTS.items())
    return _("Everyone starts at 0. The bots are rated: {ratings}.", ratings=ratings)


def progress_lines(_: Translator, profile: Profile) -> Iterator[str]:
    """Yield what a player most often gets wrong, which bots they have beaten, and which to try next."""
    if profile.weakness in THEMES:
        yield _("Your commonest mistake is in {theme}.", theme=_(THEMES[profile.weakness]))
    levels = list(Level)
    beaten = [level for level in levels if level in profile.beaten]
    if beaten:
        yield _("Bots that you have beaten: {levels}.", levels=", ".join(_(LEVELS[level]) for level in beaten))
    stronger = levels[levels.index(beaten[-1]) + 1 :] if beaten else levels
    if stronger:
        yield _("Next, try to beat {level} bots, with no hints.", level=_(LEVELS[stronger[0]]))
