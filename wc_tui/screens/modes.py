"""How the table's screens differ in the tutorial, a replay, a second try, a missed ending and on a TV."""

from collections.abc import Hashable

from textual.geometry import Size
from textual.widget import Widget

from wc_tui.actions.conditions import is_back_for_a_rematch
from wc_tui.client import directions, review_text, table_news
from wc_tui.client.app_state import AppState
from wc_tui.client.local_game import LocalGame
from wc_tui.client.missed_ending import MissedEnding
from wc_tui.client.puzzle import Puzzle, PuzzleStep
from wc_tui.client.replay import Replay
from wc_tui.client.second_try import SecondTry
from wc_tui.client.table_session import TableSession, TableStep
from wc_tui.client.tutorial import Tutorial
from wc_tui.drawing import coach, players, talk
from wc_tui.drawing.line import EMPTY, Line, gap, join, text
from wc_tui.drawing.qr import qr
from wc_tui.drawing.standings import explain_result
from wc_tui.drawing.tv import latecomers_panel
from wc_tui.text import wording
from wc_tui.text.i18n import Translator
from wc_tui.text.names import player_name
from wc_tui.widgets.drawing import MIN_WIDTH, Drawing

# That is two rows of the narrowest window.
_LONGEST_CHANCES_BY_NAME = 70
_LEAST_WIDTH_FOR_A_TABLE = 76
_WIDEST_QR_CODE = 48
_QR_CODE_MARGINS = 2
_QR_CAPTION_ROWS = 3


class Mode:
    """Ordinary play, and the base of the other modes. A method that returns None leaves that part to the screen."""

    css_classes: tuple[str, ...] = ()
    is_tv = False

    def __init__(self, state: AppState) -> None:
        self._state = state

    @property
    def _(self) -> Translator:
        return self._state.translator

    def widgets(self) -> list[Widget]:
        """Return the widgets that this mode adds under the body."""
        return []

    def extra_rows(self, width: int) -> int:
        """Return how many more rows the body has in this mode. It is negative if the mode's widgets take some."""
        return 0

    def side_width(self, window: Size) -> int:
        """Return how many columns this mode's widgets take from the side of a window."""
        return 0

    def show(self, window: Size) -> None:
        """Draw this mode's widgets."""

    def heading(self, parts: tuple[str, ...]) -> tuple[str, ...]:
        """Return the parts of a table screen's title, of which a narrow window keeps the last."""
        return parts

    def status(self, countdown: Line) -> Line | None:
        """Return what is at the right of the title."""
        return None

    def prompt(self, table_session: TableSession) -> Line | None:
        """Return the prompt. In ordinary play, that is the reason why nobody can play just now, if there is one."""
        _ = self._
        table = table_session.latest.table
        if table.trouble:
            return _warning(wording.refusal(_, table.trouble))
        if table_session.open_vote:
            return self._vote_line(table_session, "big", text(" " + _("y agrees, and n refuses."), "accent bold"))
        if table_session.seat_on_offer is not None:
            bot = player_name(table.seats[table_session.seat_on_offer])
            return text(" " + _("The game has begun. Press Enter to take {name}'s seat.", name=bot), "accent bold")
        if table_session.can_take_over:
            return _warning(_("The table has stalled. You can take it over with m."))
        if table_session.is_owner and table.stalled:
            return _warning(_("The others have waited long, and may take over the table."))
        if table_session.is_owner and table.paused:
            return _warning(_("Paused. Go on with m."))
        if table.paused:
            return _warning(_("Paused. The table's owner can go on with m."))
        return None

    def after_prompt(self, table_session: TableSession) -> Line:
        """Return what follows the screen's own prompt: how a vote stands, or what can be done for a latecomer."""
        update = table_session.latest
        if update.table.question:
            return self._vote_line(table_session, "note")
        if not update.table.latecomers:
            return EMPTY
        if table_session.is_owner:
            names = ", ".join(update.table.latecomers)
            return text(" " + self._("{names} came late: d deals again.", names=names), "info bold")
        if update.late:
            return text(" " + self._("Until the first roll, the owner can deal again with you in."), "info")
        return EMPTY

    def _vote_line(self, table_session: TableSession, tone: str, keys: Line = EMPTY) -> Line:
        """Return what the table's vote is about, any `keys` for it, who has yet to answer, and how long they have."""
        table = table_session.latest.table
        assert table.question
        request = table_news.describe_vote(table.question, tone)
        progress = table_news.describe_vote_progress(table.question, table, table_session.seconds_to_vote)
        return gap(1) + talk.draw_phrase(self._, request) + keys + gap(1) + talk.draw_phrase(self._, progress)

    def open_choice(self) -> Hashable:
        """Return a value that names the choice which Enter would now make."""
        return None

    def horse_to_look_at(self) -> int | None:
        """Return the horse that the bet panel marks while there is no cursor."""
        return None


def _warning(words: str) -> Line:
    return text(" " + words, "bad bold")


class TutorialMode(Mode):
    """A coach speaks under the body."""

    css_classes = ("coached",)

    def __init__(self, state: AppState, tutorial: Tutorial) -> None:
        super().__init__(state)
        self._tutorial = tutorial
        self._coach = Drawing("coach")

    def widgets(self) -> list[Widget]:
        return [self._coach]

    def extra_rows(self, width: int) -> int:
        return -coach.rows_needed(self._, width)

    def show(self, window: Size) -> None:
        self._coach.draw(coach.speech_panel, self._, self._tutorial.lesson)

    def prompt(self, table_session: TableSession) -> Line | None:
        if self._tutorial.waits_for_enter:
            return text(" " + self._("Press Enter to go on."), "accent bold")
        return None

    def open_choice(self) -> Hashable:
        return self._tutorial.lesson if self._tutorial.waits_for_enter else None

    def horse_to_look_at(self) -> int | None:
        return self._tutorial.lesson.horse if self._tutorial.lesson else None


class ReplayMode(Mode):
    """The title counts the steps, and the prompt has what the review knows."""

    def __init__(self, state: AppState, replay: Replay) -> None:
        super().__init__(state)
        self._review = replay.review

    def status(self, countdown: Line) -> Line:
        return text(f"{self._review.at + 1}/{len(self._review.steps)} ", "barink")

    def prompt(self, table_session: TableSession) -> Line:
        """Return a warning if the next choice was costly, and otherwise each player's chance of winning."""
        review = self._review
        if review.better(review.at + 1):
            return gap(1) + talk.draw_phrase(self._, review_text.coming_mistake(review, review.at + 1), "bad")
        if review.at >= len(review.assessments):
            return text(" " + self._("Working it out:") + f" {review.progress:.0%}", "dim")
        by_name = text(" " + "  ".join(review_text.winning_chances(review)), "info")
        if len(by_name) <= _LONGEST_CHANCES_BY_NAME:
            return by_name
        chances = enumerate(review.assessments[review.at].chances)
        return join(gap(1) + players.mark(seat) + text(f"{chance:.0%}", "info") for seat, chance in chances)


class LocalGameMode(Mode):
    """In a second try, or after a puzzle, the prompt gives the result at the end."""

    def __init__(self, state: AppState, game: LocalGame) -> None:
        super().__init__(state)
        self._game = game

    def heading(self, parts: tuple[str, ...]) -> tuple[str, ...]:
        """Put the table's title last, since it is all that says that this is not a real game."""
        title, *rest = parts
        return *rest, title

    def prompt(self, table_session: TableSession) -> Line | None:
        if self._game.is_over and not table_session.playback.animating:
            return text(" " + self._game.outcome, "accent bold")
        return None


class PuzzleMode(LocalGameMode):
    """After the answer, the prompt says whether it was right, and Enter goes on to the next puzzle."""

    def __init__(self, state: AppState, puzzle: Puzzle) -> None:
        super().__init__(state, puzzle)
        self._puzzle = puzzle

    def prompt(self, table_session: TableSession) -> Line | None:
        if self._puzzle.step is not PuzzleStep.ANSWERED:
            return super().prompt(table_session)
        verdict = (
            text(" " + self._("Right!"), "good bold") if self._puzzle.is_solved else _warning(self._("Not the best."))
        )
        return verdict + text(" " + self._("Press Enter to go on."), "accent bold")

    def open_choice(self) -> Hashable:
        return "next puzzle" if self._puzzle.step is PuzzleStep.ANSWERED else None


class MissedEndingMode(Mode):
    """The standings lead on to wherever the player is on the host."""

    def prompt(self, table_session: TableSession) -> Line | None:
        if table_session.step is not TableStep.STANDINGS:
            return None
        if is_back_for_a_rematch(self._state):
            words = self._("Press r for a rematch, or Enter for the waiting room.")
        else:
            words = self._("Press Enter to go on.")
        return explain_result(self._, table_session.latest) + text(" " + words, "accent bold")


class TvMode(Mode):
    """There is no key bar, and nothing asks for a key. While a running tournament takes entries, its QR code is up."""

    css_classes = ("tv",)
    is_tv = True

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._latecomers = Drawing("latecomers")
        self._latecomers.display = False

    def widgets(self) -> list[Widget]:
        return [self._latecomers]

    def _latecomers_link(self) -> str:
        """Return the link that enters a tournament which has begun, or "" if there is none or it is too late."""
        session = self._state.session
        tournament = session.tournament
        if tournament and tournament.round and tournament.has_a_round_to_come:
            return directions.to_tournament(session.me, tournament.name).link or ""
        return ""

    def _latecomers_code(self, window: Size) -> tuple[Line, ...]:
        """Return that link's QR code, or no lines if there is no link or no room beside the rest."""
        link = self._latecomers_link()
        if not link:
            return ()
        least_width = _LEAST_WIDTH_FOR_A_TABLE if self._state.table_session else MIN_WIDTH
        width = min(_WIDEST_QR_CODE, window.width - least_width - _QR_CODE_MARGINS)
        return qr(link, width, window.height - _QR_CAPTION_ROWS, ascii_only=self._state.session.settings.ascii_only)

    def side_width(self, window: Size) -> int:
        code = self._latecomers_code(window)
        return len(code[0]) + _QR_CODE_MARGINS if code else 0

    def show(self, window: Size) -> None:
        code = self._latecomers_code(window)
        self._latecomers.display = bool(code)
        if code:
            self._latecomers.styles.width = self.side_width(window)
            self._latecomers.draw(latecomers_panel, self._, self._latecomers_link(), code)

    def extra_rows(self, width: int) -> int:
        return 1

    def status(self, countdown: Line) -> Line:
        return countdown

    def prompt(self, table_session: TableSession) -> Line | None:
        table = table_session.latest.table
        if table_session.step is TableStep.STANDINGS:
            return EMPTY
        if table.paused or table.trouble:
            return _warning(self._("The game is paused."))
        return EMPTY if table_session.step is TableStep.PAYOUT else None


def mode_for(state: AppState) -> Mode:
    """Return the mode for where the player is."""
    match place := state.place:
        case Tutorial():
            return TutorialMode(state, place)
        case Replay():
            return ReplayMode(state, place)
        case SecondTry():
            return LocalGameMode(state, place)
        case Puzzle():
            return PuzzleMode(state, place)
        case MissedEnding():
            return MissedEndingMode(state)
    return TvMode(state) if state.tv else Mode(state)
