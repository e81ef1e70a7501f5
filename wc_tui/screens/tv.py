"""The two screens that only a TV has. During a game, it has the table's own screens in `TvMode`."""

from textual.app import ComposeResult

from wc_net.protocol.errors import Code
from wc_net.protocol.messages import Stage, TableInfo
from wc_tui.actions import lists
from wc_tui.client import directions
from wc_tui.client.app_state import AppState
from wc_tui.client.directions import Directions
from wc_tui.drawing import bars
from wc_tui.drawing.line import EMPTY, Line, text
from wc_tui.drawing.tv import TvInvitation, count_pages_in_the_draw, invitation_picture, tournament_board
from wc_tui.screens.bindings import bindings_for
from wc_tui.screens.game import GameScreen
from wc_tui.text import tournament as words
from wc_tui.text import wording
from wc_tui.widgets.drawing import Drawing


class TvInvitationScreen(GameScreen):
    """Shows the room how to join, before there is a table, in a waiting room, and before a tournament starts."""

    BINDINGS = bindings_for((), lists.TV)

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        assert state.tv
        self._tv = state.tv
        self._picture = Drawing()

    def compose_body(self) -> ComposeResult:
        yield self._picture

    @property
    def _table(self) -> TableInfo | None:
        table_session = self._tv.table_session
        return table_session.playback.scene.update.table if table_session else None

    def heading(self) -> tuple[str, ...]:
        tournament = self._tv.tournament
        if self._table:
            return (self._table.title,)
        return (tournament.title, words.progress(self._, tournament)) if tournament else ()

    def prompt(self) -> Line:
        _ = self._
        if self._tv.refusal == Code.CODE_NEEDED:
            return text(" " + _("That table is private. Give its code after its name."), "bad bold")
        if self._tv.refusal:
            return text(" " + wording.refusal(_, self._tv.refusal), "bad bold")
        if self._tv.tournament:
            return text(" " + words.describe_status(_, self._tv.tournament), "dim")
        waiting = _("The game starts when everyone is ready.") if self._table else _("Waiting for a table to open.")
        return text(f" {waiting}", "dim")

    def _invitation(self) -> TvInvitation:
        """Return the invitation to the tournament or the table that the TV follows, or else to the lobby."""
        me = self._tv.me
        table = self._table
        if tournament := self._tv.tournament:
            return TvInvitation(directions.to_tournament(me, tournament.name), tournament=tournament)
        if table:
            link = directions.to_table(me, table.name, table.code).link
            # The command is written out for the whole room, so it must not have the code.
            command = directions.to_table(me, table.name).command_parts
            return TvInvitation(Directions(link, command), bool(table.code), table.seats)
        return TvInvitation(directions.to_table(me, self._tv.awaited) if self._tv.awaited else directions.to_lobby(me))

    def show_body(self) -> None:
        self._picture.draw(invitation_picture, self._, self._invitation(), self.body_rows - 1, self.settings.ascii_only)


class TvTournamentScreen(GameScreen):
    """Shows a tournament's draw, standings and ceremony, as the TV's schedule says."""

    BINDINGS = bindings_for((), lists.TV)

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        assert state.tv
        self._schedule = state.tv.schedule
        self._board = Drawing("hall")
        self.read_state()

    def compose_body(self) -> ComposeResult:
        yield self._board

    def read_state(self) -> None:
        assert self.session.tournament
        self._tournament = self.session.tournament

    def heading(self) -> tuple[str, ...]:
        return self._tournament.title, words.progress(self._, self._tournament)

    def prompt(self) -> Line:
        if self._tournament.stage is Stage.FINISHED:
            return EMPTY
        status = text(" " + words.describe_status(self._, self._tournament), "dim")
        ways = directions.to_tournament(self.session.me, self._tournament.name)
        if self._tournament.has_a_round_to_come and ways.lines and not self.mode.side_width(self.app.size):
            return status + text(" " + self._("Late? Join for the next round:") + f" {ways.lines[0]}", "info")
        return status

    def before_show(self) -> None:
        """Tell the schedule how many pages the draw takes on this screen."""
        prompt_rows = len(bars.prompt_lines(self.prompt(), self.body_width))
        size = (self.body_width, self.body_rows + 1 - prompt_rows)
        pages = count_pages_in_the_draw(size, self._, self._tournament, self.settings.ascii_only)
        self._schedule.pages_in_the_draw = pages

    def show_body(self) -> None:
        schedule = self._schedule
        ascii_only = self.settings.ascii_only
        self._board.draw(tournament_board, self._, self._tournament, schedule.shows_the_draw, schedule.page, ascii_only)
