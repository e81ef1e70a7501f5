"""Calling a player to their turn with their terminal's title and notification. Neither holds any guest's text."""

from wc_tui.client.settings import Settings

_SAVE_TITLE, _RESTORE_TITLE, _END = "\x1b[22;2t", "\x1b[23;2t", "\x1b\\"


def call(settings: Settings, *, notify: bool) -> str:
    if not settings.has_a_title:
        return ""
    _ = settings.translator
    words = _("Your turn!") + " " + _("Winner's Circle")
    return f"{_SAVE_TITLE}\x1b]2;{words}{_END}" + (f"\x1b]9;{words}{_END}" if notify else "")


def release(settings: Settings) -> str:
    """A terminal that cannot restore a title is at least left with a true one."""
    name = settings.translator("Winner's Circle")
    return f"\x1b]2;{name}{_END}{_RESTORE_TITLE}" if settings.has_a_title else ""
