"""A tournament between games: its entrants, standings and tables, and at the end its champion."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from wc_net.protocol.tournaments import Tournament
from wc_net.protocol.values import Stage
from wc_tui.actions import lists, tournaments
from wc_tui.actions.leaving import GO_TO_LOBBY
from wc_tui.client import directions
from wc_tui.client.app_state import AppState
from wc_tui.client.directions import Directions
from wc_tui.drawing import tournament as pictures
from wc_tui.drawing.line import EMPTY, Line, beside, centred, fit_height, paragraph, text
from wc_tui.drawing.qr import qr
from wc_tui.screens.bindings import bindings_for
from wc_tui.screens.game import GameScreen
from wc_tui.text import tournament as words
from wc_tui.text.i18n import N_, Translator
from wc_tui.widgets.drawing import Drawing

_LIST_WIDTH = 44
_WIDTH_FOR_THE_DRAW_BESIDE = 70
_COLUMN_GAP = 3
_LEAST_ROWS_OF_STANDINGS = 7
_MOST_ROWS_OF_CORRECTIONS = 3
_SCROLL_STEP = 5
# Enter has brought people all the way here, and must not take them past the ceremony.
_CEREMONY_SECONDS = 3
# Nor does it count until they have stopped pressing it for this long.
_PAUSE_SECONDS = 1


class _Hall(NamedTuple):
    """All that the screen's body is drawn from."""

    translator: Translator
    tournament: Tournament
    ways: Directions
    code_note: str
    ascii_only: bool


class _Layout(NamedTuple):
    """The room that the standings have, the lines above and below them, and those beside them."""

    room: Size
    above: list[Line]
    below: list[Line]
    side: Sequence[Line]
    side_width: int


def _lay_out(size: Size, hall: _Hall) -> _Layout:
    """Draw all but the standings. The invitation's QR code or the round's draw goes beside them, if either fits."""
    _, tournament, ways, code_note, ascii_only = hall
    width, height = size
    side: Sequence[Line] = qr(ways.link, width - _LIST_WIDTH - 2, height, ascii_only=ascii_only) if ways.link else ()
    side_width = len(side[0]) if side else 0
    if not side and tournament.running and width >= _WIDTH_FOR_THE_DRAW_BESIDE:
        side_width = width - _LIST_WIDTH - _COLUMN_GAP - 1
        side = pictures.draw_round_tables(_, tournament, side_width, height)
    main_width = width - side_width - _COLUMN_GAP if side_width else width
    below = paragraph(_(words.SCORING), main_width, "dim")
    if corrections := words.describe_corrections(_, tournament.corrections):
        below = paragraph(corrections, main_width, "info")[:_MOST_ROWS_OF_CORRECTIONS] + below
    if code_note:
        below += paragraph(code_note, main_width, "info")
    if tournament.stage is Stage.FINISHED:
        above = pictures.ceremony(_, tournament, width, height - len(below) - _LEAST_ROWS_OF_STANDINGS - 2, ascii_only)
    else:
        above = [] if tournament.round else paragraph(words.describe_options(_, tournament), main_width, "dim")
        above += [line for address in ways.lines for line in paragraph(address, main_width, "info bold")]
    if above:
        above = [*above, EMPTY]
    below = [EMPTY, *below]
    return _Layout(Size(main_width, height - len(above) - len(below)), above, below, side, side_width)


def _body(size: Size, hall: _Hall, first: int) -> list[Line]:
    """Draw the standings from row `first`, and all that goes around them."""
    layout = _lay_out(size, hall)
    width, rows = layout.room
    standings = pictures.standings(hall.translator, hall.tournament, width, rows, first)
    if hall.tournament.round:
        standings = centred(standings, width)
    lines = [*layout.above, *fit_height(standings, rows), *layout.below]
    return beside((lines, width + _COLUMN_GAP), (layout.side, layout.side_width)) if layout.side_width else lines


class TournamentScreen(GameScreen):
    """Shows a tournament to someone who is not at one of its tables."""

    OWN_KEYS = (
        Binding("enter", "lobby", N_("lobby")),
        Binding("down,j,pagedown", "scroll_list(1)", N_("scroll"), key_display="↑↓ k j"),
        Binding("up,k,pageup", "scroll_list(-1)"),
    )
    BINDINGS = bindings_for(OWN_KEYS, lists.TOURNAMENT)

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.read_state()
        self._picture = Drawing("hall")
        self._first_row = 0
        self._may_leave_at: float | None = None

    def compose_body(self) -> ComposeResult:
        yield self._picture

    def read_state(self) -> None:
        assert self.session.tournament_session
        self._followed = self.session.tournament_session
        self._tournament = self._followed.latest

    def before_show(self) -> None:
        """Start timing the ceremony when it first appears."""
        if self._tournament.stage is Stage.FINISHED and self._may_leave_at is None:
            self._may_leave_at = self.state.enter_guard.clock.now() + _CEREMONY_SECONDS

    def heading(self) -> tuple[str, ...]:
        return self._tournament.title, words.progress(self._, self._tournament)

    def seconds_left(self) -> float | None:
        return self._followed.seconds_left

    def status(self) -> Line:
        return self.countdown()

    def show_body(self) -> None:
        self._picture.draw(_body, self._hall(), self._first_row)

    def _hall(self) -> _Hall:
        """Gather all that the body is drawn from."""
        tournament = self._tournament
        ways = Directions()
        if tournament.stage is Stage.WAITING:
            ways = directions.to_tournament(self.session.me, tournament.name)
        note = "" if tournament.stage is Stage.FINISHED else " ".join(self.session.rejoin_code_note())
        return _Hall(self._, tournament, ways, note, self.settings.ascii_only)

    def prompt(self) -> Line:
        _ = self._
        tournament = self._tournament
        mine = tournament.mine
        own_place = _("You are number {place}.", place=mine.place) if mine and mine.games else ""
        if tournament.table:
            return _sentences("accent bold", _("Your game is running. Press Enter to go to it."))
        if tournament.is_open_to_a_latecomer:
            return _sentences("accent bold", _(words.LATECOMER))
        if self._followed.may_be_ready and not tournament.held:
            return _sentences("accent bold", own_place, _("Press Enter when you are ready."))
        if tournament.stage is Stage.WAITING and not tournament.entered:
            return _sentences("accent bold", _("Press Enter to play in it."))
        if tournaments.may_start(self.state):
            return _sentences("accent bold", _("Press Enter to start, once everyone is in."))
        is_drawn = any(tournament.you in table.players for table in tournament.tables)
        if tournament.entered and tournament.running and not is_drawn:
            own_place = _("You play from the next round.")
        outlook = "" if tournament.stage is Stage.FINISHED else words.describe_status(_, tournament)
        return _sentences("bold", own_place, outlook)

    def is_own_key_offered(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "lobby":
            return self._tournament.stage is Stage.FINISHED
        return len(self._tournament.standings) > _SCROLL_STEP

    def action_lobby(self) -> None:
        """Go to the lobby, once the ceremony has been seen and the player has stopped pressing Enter."""
        pressed_at = self.state.enter_guard.pressed_at
        if self._may_leave_at is not None and pressed_at >= self._may_leave_at:
            self.perform(GO_TO_LOBBY)
        else:
            self._may_leave_at = pressed_at + _PAUSE_SECONDS

    def action_scroll_list(self, direction: int) -> None:
        """Scroll the standings by a few rows."""
        self._scroll(direction * _SCROLL_STEP)

    def on_mouse_scroll_down(self) -> None:
        self._scroll(1)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-1)

    def _scroll(self, rows: int) -> None:
        """Scroll the standings down by this many rows, or up if it is negative, but not past either end."""
        room = _lay_out(self._picture.drawn_size, self._hall()).room
        last = pictures.count_entrants_out_of_view(self._tournament, *room)
        self._first_row = max(0, min(self._first_row + rows, last))
        self.session.changed()


def _sentences(style: str, *sentences: str) -> Line:
    """Return a prompt made of those of these sentences that are not empty."""
    return text(" " + " ".join(filter(None, sentences)), style)
