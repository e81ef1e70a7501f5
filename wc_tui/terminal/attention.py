"""Escape sequences that tell a player of their turn, by their terminal's title and a desktop notification.

They hold only the game's own words, and never any text from a guest.
"""

from wc_tui.client.settings import Settings

_SAVE_TITLE = "\x1b[22;2t"
_RESTORE_TITLE = "\x1b[23;2t"


def _set_title(words: str) -> str:
    return f"\x1b]2;{words}\x1b\\"


def _notify(words: str) -> str:
    return f"\x1b]9;{words}\x1b\\"


def announce_turn(settings: Settings, *, notify: bool) -> str:
    """Return the sequences that save the title, set it to "Your turn!", and also send a notification if asked."""
    if not settings.has_a_title:
        return ""
    _ = settings.translator
    words = _("Your turn!") + " " + _("Winner's Circle")
    return _SAVE_TITLE + _set_title(words) + (_notify(words) if notify else "")


def restore_title(settings: Settings) -> str:
    """Return the sequences that put the title back. A terminal that cannot restore one is left with the game's name."""
    if not settings.has_a_title:
        return ""
    name = settings.translator("Winner's Circle")
    return _set_title(name) + _RESTORE_TITLE
