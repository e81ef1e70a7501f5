"""How plain mode answers what an action asks of the player: with lines of text."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from wc_core.components import PAYOUT_TABLE
from wc_core.payout import factor
from wc_net.protocol.commands import Command
from wc_net.protocol.errors import Code
from wc_net.protocol.messages import History, Profile
from wc_tui.actions.action import Frontend, PlayerAction
from wc_tui.actions.arguments import shown_table, shown_view
from wc_tui.actions.prompts import Confirmation, Menu, MenuItem, TextQuestion
from wc_tui.actions.readouts import numbered
from wc_tui.client import narration
from wc_tui.client.app_state import AppState
from wc_tui.client.phrase import Phrase
from wc_tui.plain.help import help_lines
from wc_tui.plain.output import Output
from wc_tui.text import profile as profile_words
from wc_tui.text import wording
from wc_tui.text.i18n import N_, Translator, dollars
from wc_tui.text.payout_note import payout_table_note
from wc_tui.text.practice import bots_ratings, progress_lines

# A screen reader cannot scroll back, so the log is kept to what can be listened to.
_LOG_LINES = 30


def _item_line(_: Translator, item: MenuItem) -> str:
    """Return a menu item as a line, with what to type for it."""
    if item.value:
        return _("{label}: {value}. To change it, type: {typed}", label=item.label, value=item.value, typed=item.typed)
    return f"{item.typed}: {item.label}" if item.typed else item.label


class PlainFrontend(Frontend):
    """The `Frontend` for one typed command. It never waits for another line, so a script's next line stays its own."""

    def __init__(self, state: AppState, output: Output, command: str = "", *, is_confirmed: bool = False) -> None:
        """`command` is what was typed, and `is_confirmed` says that `yes` was typed after it."""
        super().__init__(state)
        self._output = output
        self._command = command
        self._is_confirmed = is_confirmed

    def send(self, command: Command, *, back_to: PlayerAction | None = None) -> None:
        def answered(refusal: str | None) -> None:
            # The session gives no notice of this one, since the app has it on screen.
            if refusal == Code.KNOCK:
                self.tell([self._(wording.KNOCKING)])

        self.session.send(command, answered)

    def tell(self, lines: Iterable[str]) -> None:
        self._output.say(lines)

    def tell_if_unseen(self, words: str) -> None:
        self.tell([words])

    def ask_text(self, question: TextQuestion, then: Callable[[str], object]) -> None:
        if question.suggestion:
            then(question.suggestion)
        else:
            self.tell([question.note])

    def confirm(self, question: Confirmation, then: Callable[[], object]) -> None:
        if self._is_confirmed or not question.is_irreversible:
            then()
            return
        lines = [question.note or question.title]
        if question.yes != N_("Yes"):
            lines.append(self._(question.yes) + "?")
        self.tell([*lines, self._("To do it, type: {verb} yes", verb=self._command)])

    def open_menu(self, menu: Menu) -> None:
        items = [_item_line(self._, item) for item in menu.items()]
        self.tell([menu.title(), *menu.notes(), *(items or [self._("None yet.")])])

    def show_link(self, url: str | None, notes: Sequence[str]) -> None:
        self.tell(filter(None, (*notes, url)))

    def show_phrases(self, title: str, phrases: Callable[[], Sequence[Phrase]]) -> None:
        lines = (said.text(self._).strip() for said in phrases())
        self.tell([title, *filter(None, lines)])

    def show_help(self) -> None:
        self.tell(help_lines(self.state))

    def show_log(self) -> None:
        latest = list(shown_table(self).log)[-_LOG_LINES:]
        self.tell([said.text(self._) for said in latest] or [self._("None yet.")])

    def show_odds(self) -> None:
        view = shown_view(self)
        table_session = shown_table(self)
        if table_session.odds:
            self.tell(narration.odds(self._, view, table_session.odds))
        elif table_session.latest.has_odds:
            self.tell([self._("There are no odds just now. Try again in a moment.")])
        else:
            self.tell([wording.refusal(self._, Code.ODDS_OFF)])

    def show_payout_table(self) -> None:
        _ = self._
        table_session = self.state.table_session
        view = table_session.latest.view if table_session else None
        race = view.race if view else 1
        lines = [_("Payout table") + " (1, 2, 3, 4, 5+):"]
        for place, rates in zip(wording.PLACES, PAYOUT_TABLE, strict=True):
            lines.append(f"{_(place)}: {', '.join(dollars(rate * factor(race)) for rate in rates)}.")
        self.tell([*lines, payout_table_note(_, race, sprint=bool(view and view.sprint))])

    def show_history(self, history: History) -> None:
        games = numbered([profile_words.past_game(self._, game) for game in history.games])
        self.tell([profile_words.standing(self._, history.you) + ".", *games])

    def show_profile(self, history: History, profile: Profile) -> None:
        self.show_history(history)
        self.tell(self._profile_lines(profile))

    def _profile_lines(self, profile: Profile) -> Iterator[str]:
        """Yield the player's progress, rivals and numbered devices."""
        _ = self._
        if profile.ratings:
            ratings = ", ".join(f"{each.rating:.1f}" for each in profile.ratings)
            yield _("Rating over time") + f": {ratings}."
            yield bots_ratings(_)
        if profile.accuracies:
            accuracies = ", ".join(f"{each.accuracy:.0%}" for each in profile.accuracies)
            yield _("Accuracy over time") + f": {accuracies}."
        yield from progress_lines(_, profile)
        for rival in profile.rivals:
            yield profile_words.rival(_, rival) + "."
        yield _("Devices") + ":"
        yield from numbered([profile_words.device(_, each) for each in profile.devices]) or [_("None yet.")]
