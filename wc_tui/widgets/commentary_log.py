"""The end of what has been said at a table."""

from itertools import islice

from textual.geometry import Size

from wc_tui.client.phrase import Phrase
from wc_tui.client.table_session import TableSession
from wc_tui.drawing import talk
from wc_tui.drawing.line import Line
from wc_tui.text.i18n import Translator
from wc_tui.widgets.drawing import Drawing

# Where there are only a row or two, what a person says stays for this many lines of commentary.
_CHAT_OUTLASTS = 4


def _latest(
    size: Size, _: Translator, table_session: TableSession, _edition: object, banner: Phrase | None
) -> list[Line]:
    if banner:
        return [talk.banner(_, banner, size.width), *talk.latest(_, table_session.log, size.width, size.height - 1)]
    if size.height > 2:
        return talk.latest(_, table_session.log, *size)
    # With so little room, the start of each phrase says more than its end.
    recent = list(islice((said for said in reversed(table_session.log) if said.tone != "roll"), _CHAT_OUTLASTS))
    kept = sorted(range(len(recent)), key=lambda age: recent[age].tone != "chat")[: size.height]
    whole = ((recent[age], talk.spoken(_, recent[age])) for age in sorted(kept, reverse=True))
    return [line if len(line) <= size.width else talk.in_brief(_, said) for said, line in whole]


def _chat(size: Size, _: Translator, table_session: TableSession, _edition: object) -> list[Line]:
    recent = [said for said in islice(reversed(table_session.log), size.height) if said.tone in ("chat", "note")]
    return talk.latest(_, recent[::-1], *size)


class CommentaryLog(Drawing):
    def show(self, _: Translator, table_session: TableSession, banner: Phrase | None = None) -> None:
        self.draw(_latest, _, table_session, table_session.edition, banner)

    def show_chat(self, _: Translator, table_session: TableSession) -> None:
        """Only what people have said and done since the race ended."""
        self.draw(_chat, _, table_session, table_session.edition)
