"""Dialogs that take a line of text."""

from textual.app import ComposeResult
from textual.binding import Binding

from wc_tui.actions.prompts import TextQuestion
from wc_tui.client.settings import Settings
from wc_tui.dialogs.dialog import BACK, HELP_AND_LEAVE, Dialog
from wc_tui.drawing import bars
from wc_tui.drawing.line import text
from wc_tui.text.i18n import N_
from wc_tui.widgets.drawing import Caption
from wc_tui.widgets.lines import Lines, Prose
from wc_tui.widgets.text_field import TextField


class _TextDialog(Dialog[str]):
    """Its result is what was typed, unless that was nothing."""

    AUTO_FOCUS = "TextField"

    def __init__(self, settings: Settings, question: TextQuestion) -> None:
        super().__init__(settings)
        self.question = question
        # Except in chat or a browser, a question mark asks for help until there is something for it to be part of.
        commands = "" if question.is_chat or settings.in_browser else "?"
        self.field = TextField(question.limit, question.suggestion, commands=commands)
        self.field.purpose = question.title

    def action_submit(self) -> None:
        self.dismiss(self.field.value.strip() or None)


class Prompt(_TextDialog):
    """A box with a note and a text field."""

    BINDINGS = [Binding("enter", "submit", N_("done"), priority=True), BACK, *HELP_AND_LEAVE]

    def heading(self) -> str:
        return self.question.title

    def compose_body(self) -> ComposeResult:
        note = Prose("notes")
        note.show(Lines(bars.notes, [self.question.note]))
        yield note
        yield self.field


class ChatLine(_TextDialog):
    """A text field in the prompt's row, so that the race stays in view."""

    BINDINGS = [Binding("enter", "submit", N_("send"), priority=True), BACK, *HELP_AND_LEAVE]

    def compose_body(self) -> ComposeResult:
        label = Caption()
        label.show(text(f" {self.question.title} ", "info bold"))
        yield label
        yield self.field
