"""The end of what has been said at a table."""

from itertools import islice

from textual.geometry import Size

from wc_tui.client.phrase import Phrase
from wc_tui.client.table_session import TableSession
from wc_tui.drawing import talk
from wc_tui.drawing.line import Line
from wc_tui.text.i18n import Translator
from wc_tui.widgets.drawing import Drawing


def _latest(size: Size, _: Translator, table_session: TableSession, _said: int) -> list[Line]:
    return talk.latest(_, table_session.log, *size)


def _chat(size: Size, _: Translator, table_session: TableSession, _said: int) -> list[Line]:
    recent = [said for said in islice(reversed(table_session.log), size.height) if said.tone in ("chat", "note")]
    return talk.latest(_, recent[::-1], *size)


def _in_brief(size: Size, _: Translator, table_session: TableSession, _said: int, banner: Phrase | None) -> list[Line]:
    if banner:
        return [talk.banner(_, banner, size.width)]
    # With so little room, the start of each phrase says more than its end.
    recent = islice((said for said in reversed(table_session.log) if said.tone != "roll"), size.height)
    return [talk.in_brief(_, said) for said in recent][::-1]


class CommentaryLog(Drawing):
    def show(self, _: Translator, table_session: TableSession) -> None:
        self.draw(_latest, _, table_session, table_session.said)

    def show_chat(self, _: Translator, table_session: TableSession) -> None:
        """Only what people have said and done since the race ended."""
        self.draw(_chat, _, table_session, table_session.said)

    def show_in_brief(self, _: Translator, table_session: TableSession, banner: Phrase | None) -> None:
        self.draw(_in_brief, _, table_session, table_session.said, banner)
