"""How the app answers what an action asks of the player: with a dialog or a notice."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from textual.app import App

from wc_net.protocol.commands import Command
from wc_net.protocol.errors import Code
from wc_net.protocol.messages import History, Profile
from wc_tui.actions.action import ActionError, Frontend, PlayerAction, UsageError
from wc_tui.actions.arguments import shown_table
from wc_tui.actions.prompts import Confirmation, Menu, MenuItem, TextQuestion, fixed_menu
from wc_tui.actions.reviews import review_past_game
from wc_tui.client.app_state import AppState
from wc_tui.client.phrase import Phrase
from wc_tui.client.table_session import TableSession
from wc_tui.dialogs.dialog import open_dialog
from wc_tui.dialogs.help import Help, explained_payout_table
from wc_tui.dialogs.history import HistoryDialog
from wc_tui.dialogs.menu import dialog_for
from wc_tui.dialogs.profile import ProfileDialog
from wc_tui.dialogs.prompt import ChatLine, Prompt
from wc_tui.dialogs.qr_code import QrCodeDialog
from wc_tui.dialogs.reader import Reader
from wc_tui.drawing import talk
from wc_tui.drawing.line import Line
from wc_tui.text import wording
from wc_tui.text.i18n import Translator
from wc_tui.widgets.key_bar import KeyBar
from wc_tui.widgets.lines import Lines


def _whole_log(width: int, _: Translator, table_session: TableSession, _version: object) -> list[Line]:
    """Draw a table's log. `_version` is there so that it is drawn again when it changes."""
    return talk.draw_log(width, _, table_session.log)


class AppFrontend(Frontend):
    """The `Frontend` of the Textual app."""

    def __init__(self, app: App[Any], state: AppState) -> None:
        super().__init__(state)
        self._app = app
        self._settings = state.session.settings

    def perform(self, action: PlayerAction, *arguments: str) -> None:
        self._attempt(action.run, self, *arguments)

    def _attempt(self, step: Callable[..., object] | None, *arguments: object) -> None:
        """Run one step of an action. The state may have changed while a dialog was open, so any step can fail."""
        try:
            if step:
                step(*arguments)
        except ActionError as error:
            self.tell([str(error)])
        except UsageError:
            self.tell([wording.refusal(self._, Code.NOT_NOW)])

    def send(self, command: Command, *, back_to: PlayerAction | None = None) -> None:
        def answered(refusal: str | None) -> None:
            if back_to and not refusal:
                self.perform(back_to)

        self.session.send(command, answered)

    def tell(self, lines: Iterable[str]) -> None:
        self.session.on_notice(" ".join(lines))

    def tell_if_unseen(self, words: str) -> None:
        """Do nothing, since the player can see it."""

    def ask_text(self, question: TextQuestion, then: Callable[[str], object]) -> None:
        kind = ChatLine if question.is_chat else Prompt
        open_dialog(self._app, kind(self._settings, question), partial(self._attempt, then))

    def confirm(self, question: Confirmation, then: Callable[[], object]) -> None:
        answers = [MenuItem("n", self._(question.no), None), MenuItem("y", self._(question.yes), then)]
        self.open_menu(fixed_menu(question.title, answers, [question.note] if question.note else []))

    def open_menu(self, menu: Menu) -> None:
        open_dialog(self._app, dialog_for(self.session, menu), lambda item: self._attempt(item.run))

    def show_link(self, url: str | None, notes: Sequence[str]) -> None:
        open_dialog(self._app, QrCodeDialog(self._settings, url, notes))

    def show_phrases(self, title: str, phrases: Callable[[], Sequence[Phrase]]) -> None:
        open_dialog(self._app, Reader(self._settings, title, lambda: Lines(talk.draw_log, self._, tuple(phrases()))))

    def show_help(self) -> None:
        open_dialog(self._app, Help(self.session, self._app.screen.query_one(KeyBar).keys))

    def show_log(self) -> None:
        table_session = shown_table(self)

        def lines() -> Lines:
            return Lines(_whole_log, self._, table_session, table_session.log_version)

        open_dialog(self._app, Reader(self._settings, self._("What was said"), lines, from_end=True))

    def show_odds(self) -> None:
        table_session = shown_table(self)
        table_session.prefers_odds = not table_session.prefers_odds

    def show_payout_table(self) -> None:
        scene = shown_table(self).playback.scene
        table = scene.update.table
        race = scene.view.race if scene.view else 1
        lines = Lines(explained_payout_table, self._, race, table.variants, table.sprint)
        open_dialog(self._app, Reader(self._settings, self._("Payout table"), lambda: lines))

    def show_history(self, history: History) -> None:
        open_dialog(self._app, HistoryDialog(self.session, history), partial(review_past_game, self))

    def show_profile(self, history: History, profile: Profile) -> None:
        open_dialog(self._app, ProfileDialog(self._settings, history, profile), self.perform)
