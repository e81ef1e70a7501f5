"""Provide the widget that shows the latest commentary and chat at a table."""

from collections.abc import Reversible
from itertools import islice

from textual.geometry import Size

from wc_tui.client.phrase import Phrase
from wc_tui.client.table_session import TableSession
from wc_tui.drawing import talk
from wc_tui.drawing.line import Line, fit_height, text, wrap
from wc_tui.text.i18n import Translator
from wc_tui.widgets.drawing import Drawing

_MAX_SHORT_LOG_ROWS = 2
# In a short log, what a person says stays up for as long as it is among this many latest phrases.
_CHAT_LIFETIME = 4


def _draw_log(
    size: Size, _: Translator, table_session: TableSession, _edition: object, banner: Phrase | None
) -> list[Line]:
    """Draw the end of the log, under the banner if there is one. `_edition` only causes a redraw when it changes."""
    if banner:
        lines = talk.draw_log_end(_, table_session.log, size.width, size.height - 1)
        return [talk.draw_banner(_, banner, size.width), *lines]
    if size.height <= _MAX_SHORT_LOG_ROWS:
        return _draw_short_log(size, _, table_session.log)
    return talk.draw_log_end(_, table_session.log, size.width, size.height)


def _draw_log_above(
    size: Size, _: Translator, table_session: TableSession, edition: object, footer: Line
) -> list[Line]:
    """Draw the end of the log, with `footer` in the last row."""
    log_size = Size(size.width, size.height - 1)
    return [*fit_height(_draw_log(log_size, _, table_session, edition, None), log_size.height), footer]


def _draw_short_log(size: Size, _: Translator, log: Reversible[Phrase]) -> list[Line]:
    """Draw one phrase in each row, preferring chat. They are not wrapped, since a start says more than an end."""
    newest_first = list(islice((phrase for phrase in reversed(log) if phrase.tone != "roll"), _CHAT_LIFETIME))
    ages_chat_first = sorted(range(len(newest_first)), key=lambda age: newest_first[age].tone != "chat")
    lines = []
    for age in sorted(ages_chat_first[: size.height], reverse=True):
        line = talk.draw_phrase(_, newest_first[age])
        if len(line) > size.width:
            line = talk.draw_brief_phrase(_, newest_first[age])
        if len(line) > size.width:
            # A cut within a word would turn "space 26" into "space 2".
            line = wrap(line, size.width - 1)[0] + text("…", "dim")
        lines.append(line)
    return lines


def _draw_chat(size: Size, _: Translator, table_session: TableSession, _edition: object) -> list[Line]:
    """Draw the chat and notes among the latest phrases. `_edition` only causes a redraw when it changes."""
    newest_first = islice(reversed(table_session.log), size.height)
    chat = [phrase for phrase in newest_first if phrase.tone in ("chat", "note")]
    return talk.draw_log_end(_, chat[::-1], size.width, size.height)


class CommentaryLog(Drawing):
    """The widget that shows the end of a table's log of commentary and chat."""

    _has_footer = False

    def show(self, _: Translator, table_session: TableSession, banner: Phrase | None = None) -> None:
        """Show as much of the end of the log as fits, under `banner` if that is given."""
        self._has_footer = False
        self.draw(_draw_log, _, table_session, table_session.log_version, banner)

    def is_too_short_for(self, _: Translator, phrase: Phrase) -> bool:
        """Return whether the log, as it is now shown, has no room for all of a phrase."""
        rows = self.size.height - (1 if self._has_footer else 0)
        rows_for_one_phrase = rows if rows > _MAX_SHORT_LOG_ROWS else min(rows, 1)
        return self.size.width > 0 and len(talk.draw_log(self.size.width, _, [phrase])) > rows_for_one_phrase

    def show_above(self, _: Translator, table_session: TableSession, footer: Line) -> None:
        """Show as much of the end of the log as fits above `footer`."""
        self._has_footer = True
        self.draw(_draw_log_above, _, table_session, table_session.log_version, footer)

    def show_chat(self, _: Translator, table_session: TableSession) -> None:
        """Show only what people have lately said and done, with no commentary."""
        self.draw(_draw_chat, _, table_session, table_session.log_version)
