"""The lobby: ways to start, and the open tables."""

import math

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from wc_core.components import MAX_SEATS
from wc_net.protocol import commands as c
from wc_net.protocol.messages import Listing, Lobby, Stage
from wc_net.protocol.tournaments import TournamentListing
from wc_tui.actions import lists
from wc_tui.actions.joining import FOLLOW, join_or_ask
from wc_tui.actions.leaving import LEAVE_MENU
from wc_tui.actions.prompts import digit_key
from wc_tui.actions.settings import SETTINGS_MENU
from wc_tui.client.app_state import AppState
from wc_tui.client.phrase import Phrase
from wc_tui.drawing import bars, talk
from wc_tui.drawing.line import Line, paragraph, text
from wc_tui.screens.bindings import bindings_for
from wc_tui.screens.game import GameScreen
from wc_tui.text import tournament, wording
from wc_tui.text.i18n import N_, Translator
from wc_tui.widgets.choices import Choices
from wc_tui.widgets.drawing import Drawing
from wc_tui.widgets.group import Group
from wc_tui.widgets.lines import ListRow
from wc_tui.widgets.masthead import Masthead

_MENU = {action.verb: action for action in lists.LOBBY_MENU}
# A tournament's row has this before its name. No table's name has it.
_TOURNAMENT_PREFIX = "*"
# The masthead's horses give way to a longer list, unless the window is this tall.
_MOST_ROWS_UNDER_THE_HORSES = 3
_HEIGHT_FOR_HORSES_AND_A_LONG_LIST = 32
_WIDTH_FOR_PEOPLE = 60
_WIDEST_TITLE = 29
_STATE_WIDTH = 19
_NEVER_DISABLED = (lists.HELP.verb, LEAVE_MENU.verb, SETTINGS_MENU.verb)


def _tables_heading(size: Size, _: Translator, is_empty: bool) -> list[Line]:
    lines = [bars.heading(_("Tables"), size.width)]
    if is_empty:
        lines += paragraph(_("None yet. Start one, and it will show here."), size.width, "dim")
    return lines


def _table_state(_: Translator, table: Listing) -> Line:
    """Draw the one fact about a table that matters most to the reader."""
    free = MAX_SEATS - len(table.players) - table.bots
    if table.your_turn:
        return text(" " + _("YOUR TURN") + " ", "goldink on gold bold")
    if table.mine:
        return text(_("your seat is kept"), "accent bold")
    if not table.present:
        return text(_("all away"), "dim")
    if table.stage is Stage.PLAYING:
        return text(wording.race_of(_, table.race, sprint=table.sprint), "info")
    return text(_("{free} free", free=free), "good") if free > 0 else text(_("full"), "dim")


def _table_row(width: int, _: Translator, number: int, table: Listing) -> list[Line]:
    people = ", ".join(table.players)
    if table.bots:
        people += " + " + _("bots: {bots}", bots=table.bots)
    return _row(width, number, text(table.title, "bold"), _table_state(_, table), people)


def _tournament_row(width: int, _: Translator, number: int, listing: TournamentListing) -> list[Line]:
    name = text("★ ", "accent") + text(listing.title, "bold")
    state = text(tournament.progress(_, listing), "good")
    return _row(width, number, name, state, _("tournament of {count}", count=listing.entrants))


def _row(width: int, number: int, name: Line, state: Line, people: str) -> list[Line]:
    """Lay out a row of the list: its key, its name, its state, and if there is room its people."""
    title = text(f"{digit_key(number):1}  ", "accent bold") + name
    if width < _WIDTH_FOR_PEOPLE:
        return [title.fit(width - len(state) - 2) + text(" ") + state]
    return [title.fit(min(_WIDEST_TITLE, width // 3)) + text(" ") + state.fit(_STATE_WIDTH) + text(people, "dim")]


def _chat(size: Size, _: Translator, phrases: tuple[Phrase, ...]) -> list[Line]:
    return talk.draw_log_end(_, phrases, *size)


class LobbyScreen(GameScreen):
    """Shows the lobby's menu in two columns, and under it the tournaments, the tables and the chat."""

    OWN_KEYS = (
        Binding("enter", "select", N_("choose")),
        Binding("down", "step(1)", N_("pick"), key_display="↑↓"),
        *(Binding(str(number), f"pick({number})", N_("table"), key_display="1-9") for number in range(1, 10)),
        Binding("w", "watch", N_("watch")),
    )
    BINDINGS = bindings_for(OWN_KEYS, lists.LOBBY)
    AUTO_FOCUS = "Choices"

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.read_state()
        self._masthead = Masthead()
        self._menu_columns = (Choices(), Choices())
        self._heading = Drawing("heading")
        self._tables = Choices("tables")
        self._chat = Drawing("lobby-chat")
        self._picked_before_show: str | None = None

    def compose_body(self) -> ComposeResult:
        yield self._masthead
        yield Group(*self._menu_columns, id="ways")
        yield self._heading
        yield self._tables
        yield self._chat

    def read_state(self) -> None:
        self._lobby = self.session.lobby or Lobby(())

    @property
    def _row_count(self) -> int:
        return len(self._lobby.tables) + len(self._lobby.tournaments)

    @property
    def _is_disabled(self) -> bool:
        """Whether keys are ignored, so that a second press cannot start a second game before the host answers."""
        return self.session.waiting or self.session.offline

    def heading(self) -> tuple[str, ...]:
        return (self._("Lobby"),)

    def own_enter_button(self) -> str:
        picked = self.focused.picked if isinstance(self.focused, Choices) else None
        if self.focused is self._tables:
            return self._("Join {table}", table=(picked or "").removeprefix(_TOURNAMENT_PREFIX))
        return _MENU[picked].label_for(self.state) if picked else ""

    def status(self) -> Line:
        return text(f"{self.session.me.name if self.session.me else ''} ", "barink")

    def prompt(self) -> Line:
        return text(" " + " ".join(self.session.rejoin_code_note()), "info")

    def before_show(self) -> None:
        self._picked_before_show = self._tables.picked

    def show_body(self) -> None:
        _ = self._
        is_tall = self.app.size.height >= _HEIGHT_FOR_HORSES_AND_A_LONG_LIST
        self._masthead.show(self.settings.ascii_only, horses=is_tall or self._row_count <= _MOST_ROWS_UNDER_THE_HORSES)
        self._show_menu()
        self._heading.draw(_tables_heading, _, self._row_count == 0)
        self._chat.display = bool(self.session.lobby_chat)
        self._chat.draw(_chat, _, tuple(self.session.lobby_chat))
        rows: dict[str, ListRow] = {}
        for listing in self._lobby.tournaments:
            rows[_TOURNAMENT_PREFIX + listing.name] = ListRow(_tournament_row, _, len(rows) + 1, listing)
        for table in self._lobby.tables:
            rows[table.name] = ListRow(_table_row, _, len(rows) + 1, table)
        self._tables.show(rows)

    def _show_menu(self) -> None:
        """Draw the actions that are offered, with the first half of them in the first column."""
        offered = [action for action in _MENU.values() if action.when(self.state)]
        half = math.ceil(len(offered) / 2)
        for column, actions in zip(self._menu_columns, (offered[:half], offered[half:]), strict=True):
            column.show(
                {action.verb: ListRow(bars.item, action.keys, action.label_for(self.state)) for action in actions}
            )

    def after_show(self) -> None:
        """Move the cursor to the menu if its table has gone, so that Enter does not join some other table."""
        picked = self._picked_before_show
        if self.focused is self._tables and (picked is None or self._tables.picked != picked):
            self._menu_columns[0].pick(0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_offered = super().check_action(action, parameters)
        always_works = action == "perform" and parameters[0] in _NEVER_DISABLED
        # To Textual, None means that a key is shown but does nothing.
        return None if is_offered and self._is_disabled and not always_works else is_offered

    def is_own_key_offered(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action, parameters:
            case "pick", (int(number),):
                return number <= self._row_count
            case "watch", _:
                return self._row_count > 0
        return True

    @on(Choices.OptionSelected)
    def _handle_selection(self, event: Choices.OptionSelected) -> None:
        if self._is_disabled or event.option_id is None:
            return
        if event.option_list is self._tables:
            self._go_to(event.option_id, watch=False)
        else:
            self.perform(_MENU[event.option_id])
        self.session.changed()

    def _go_to(self, row: str, *, watch: bool) -> None:
        """Go to the tournament or the table of a row of the list."""
        if row.startswith(_TOURNAMENT_PREFIX):
            self.perform(FOLLOW, row.removeprefix(_TOURNAMENT_PREFIX))
        else:
            join_or_ask(self.frontend, c.Find(row, watch=watch, make=False))

    def action_pick(self, number: int) -> None:
        """Put the cursor on the row of the list that has this number."""
        self._tables.pick(number - 1)

    def action_watch(self) -> None:
        """Watch the table under the cursor, or else the first table, or else the first tournament."""
        if self.focused is self._tables and self._tables.picked:
            self._go_to(self._tables.picked, watch=True)
        elif self._lobby.tables:
            self._go_to(self._lobby.tables[0].name, watch=True)
        else:
            self.perform(FOLLOW, self._lobby.tournaments[0].name)
