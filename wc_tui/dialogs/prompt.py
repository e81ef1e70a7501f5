"""Dialogs that take a line of text."""

from textual.app import ComposeResult
from textual.binding import Binding

from wc_net.text import MAX_CHAT
from wc_tui.client.settings import Settings
from wc_tui.dialogs.dialog import BACK, Dialog
from wc_tui.drawing import bars
from wc_tui.drawing.line import text
from wc_tui.text.i18n import N_
from wc_tui.widgets.drawing import Caption
from wc_tui.widgets.key_bar import HELP_AND_LEAVE
from wc_tui.widgets.lines import Lines, Prose
from wc_tui.widgets.text_field import TextField

_LONGEST_CODE = 20


class _Typed(Dialog[str]):
    AUTO_FOCUS = "TextField"
    field: TextField

    def action_submit(self) -> None:
        self.dismiss(self.field.value.strip() or None)


class Prompt(_Typed):
    BINDINGS = [Binding("enter", "submit", N_("done"), priority=True), BACK, *HELP_AND_LEAVE]

    def __init__(self, settings: Settings, heading: str, note: str, limit: int, suggestion: str = "") -> None:
        super().__init__(settings)
        self._fixed_heading, self._note = heading, Prose("notes")
        self._note.show(Lines(bars.notes, [note]))
        # A question mark asks for help until there is something for it to be part of.
        self.field = TextField(limit, suggestion, commands="?")
        self.field.purpose = heading

    def heading(self) -> str:
        return self._fixed_heading

    def compose_body(self) -> ComposeResult:
        yield self._note
        yield self.field


def rejoin_prompt(settings: Settings) -> Prompt:
    _ = settings.translator
    note = _("Type your rejoin code, or the code from Add a device on your other one.")
    return Prompt(settings, _("Rejoin code"), note, _LONGEST_CODE)


class ChatLine(_Typed):
    """It takes the place of the prompt, so the race stays in view."""

    BINDINGS = [Binding("enter", "submit", N_("send"), priority=True), BACK, *HELP_AND_LEAVE]

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.field = TextField(MAX_CHAT)
        self.field.purpose = self._("Say:")

    def compose_body(self) -> ComposeResult:
        label = Caption()
        label.show(text(" " + self._("Say:") + " ", "info bold"))
        yield label
        yield self.field
