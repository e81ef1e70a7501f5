"""The lobby: the usual way to play, the open tables, and everything else."""

from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from wc_net.protocol import commands as c
from wc_net.protocol.messages import Listing, Lobby
from wc_net.protocol.tournaments import TournamentListing
from wc_tui.actions import lists
from wc_tui.actions.action import PlayerAction
from wc_tui.actions.joining import FOLLOW, join_or_ask
from wc_tui.actions.leaving import LEAVE_MENU
from wc_tui.actions.new_game import usual_game
from wc_tui.actions.prompts import MenuItem, fixed_menu
from wc_tui.actions.settings import SETTINGS_MENU
from wc_tui.client.app_state import AppState
from wc_tui.client.phrase import Phrase
from wc_tui.drawing import art, talk
from wc_tui.drawing import lobby as parts
from wc_tui.drawing.line import EMPTY, Line, gap, text
from wc_tui.drawing.lobby import LobbyContents, MenuRow
from wc_tui.screens.bindings import bindings_for
from wc_tui.screens.game import GameScreen
from wc_tui.text.i18n import N_, Translator
from wc_tui.widgets.choices import Choices
from wc_tui.widgets.drawing import ClickableDrawing, Drawing
from wc_tui.widgets.lines import TouchRow, menu_row

_Row = PlayerAction | TournamentListing | Listing

_CHAT_ROWS = 4
_PAGE_ROWS = 8
_NEVER_DISABLED = (lists.HELP.verb, LEAVE_MENU.verb, SETTINGS_MENU.verb)


def _list(size: Size, _: Translator, contents: LobbyContents, rows: int, cursor: int) -> list[Line]:
    return parts.draw_lobby(_, contents, size.width, rows, cursor)


def _chat_and_logo(size: Size, _: Translator, phrases: tuple[Phrase, ...], ascii_only: bool) -> list[Line]:
    """Draw the latest chat, and at the bottom as much of the game's name and horses as there is room for."""
    chat = talk.draw_log_end(_, phrases, size.width - 2, min(_CHAT_ROWS, size.height - 1))
    lines = [EMPTY, *(gap(1) + line for line in chat)]
    free_rows = size.height - len(lines)
    for with_horses in (True, False):
        logo = art.draw_masthead(size.width, ascii_only=ascii_only, horses=with_horses)
        if len(logo) <= free_rows:
            return [*lines, *[EMPTY] * (free_rows - len(logo)), *logo]
    return lines if chat else []


def _identity(row: _Row) -> tuple[type, str]:
    """Return a value that stays the same for a row while its details change."""
    return type(row), row.verb if isinstance(row, PlayerAction) else row.name


class LobbyScreen(GameScreen):
    """Shows one list, whose first row is the usual way to play. It draws its own cursor, which is quicker to move."""

    OWN_KEYS = (
        Binding("enter", "select", N_("choose")),
        Binding("down", "step(1)", N_("pick"), key_display="↑↓"),
        Binding("up", "step(-1)"),
        Binding("pagedown", f"step({_PAGE_ROWS})"),
        Binding("pageup", f"step(-{_PAGE_ROWS})"),
        Binding("home", "pick(0)"),
        *(Binding(str(number), f"pick({number})", N_("table"), key_display="1-9") for number in range(1, 10)),
        Binding("w", "watch", N_("watch")),
    )
    BINDINGS = bindings_for(OWN_KEYS, lists.LOBBY)

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._list = ClickableDrawing(self._row_at, self._choose_row, "lobby")
        self._rest = Drawing("lobby-rest")
        self._rows: list[_Row] = []
        self._cursor = 0
        self._keys_drawn_for: object = None
        self.read_state()

    def compose_body(self) -> ComposeResult:
        yield self._list
        yield self._rest

    def read_state(self) -> None:
        """List the rows. The cursor stays on its row, and if that has gone it goes back to the first."""
        lobby = self.session.lobby or Lobby(())
        first = usual_game(self.state)
        listings: tuple[TournamentListing | Listing, ...] = (*lobby.tournaments, *lobby.tables)
        menu = [action for action in lists.LOBBY_MENU if action is not first and action.when(self.state)]
        picked = _identity(self._rows[self._cursor]) if self._rows else None
        self._rows = [first, *listings, *menu]
        self._cursor = next((at for at, row in enumerate(self._rows) if _identity(row) == picked), 0)
        note = "" if self.state.alone else parts.describe_gathering(self._, lobby)
        self._contents = LobbyContents(self._menu_row(first), note, listings, tuple(map(self._menu_row, menu)))

    def _menu_row(self, action: PlayerAction) -> MenuRow:
        return MenuRow(action.keys, action.label_for(self.state))

    @property
    def _list_rows(self) -> int:
        """The most rows that the list may take. One is blank, above it, and chat keeps two of the rest."""
        return self.body_rows - (3 if self.session.lobby_chat else 1)

    @property
    def _is_disabled(self) -> bool:
        """Whether keys are ignored, so that a second press cannot start a second game before the host answers."""
        return self.session.waiting or self.session.offline

    def heading(self) -> tuple[str, ...]:
        return (self._("Lobby"),)

    def own_enter_button(self) -> str:
        row = self._rows[self._cursor]
        return row.label_for(self.state) if isinstance(row, PlayerAction) else self._("Join {table}", table=row.title)

    def status(self) -> Line:
        return text(f"{self.session.me.name if self.session.me else ''} ", "barink")

    def prompt(self) -> Line:
        return text(" " + " ".join(self.session.rejoin_code_note()), "info")

    def show_body(self) -> None:
        self._show_list()
        self._rest.draw(_chat_and_logo, self._, tuple(self.session.lobby_chat), self.settings.ascii_only)

    def _show_list(self) -> None:
        self._list.draw(_list, self._, self._contents, self._list_rows, self._cursor)

    def show_keys(self) -> None:
        """Draw the key bar if anything that decides it has changed. Moving the cursor never does."""
        session = self.session
        deciding = (self._, session.me, session.lobby, bool(session.lobby_chat))
        if deciding != self._keys_drawn_for:
            self._keys_drawn_for = deciding
            super().show_keys()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_offered = super().check_action(action, parameters)
        always_works = action == "perform" and parameters[0] in _NEVER_DISABLED
        # To Textual, None means that a key is shown but does nothing.
        return None if is_offered and self._is_disabled and not always_works else is_offered

    def is_own_key_offered(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action, parameters:
            case "pick", (int(number),):
                return number <= len(self._contents.listings)
            case "watch", _:
                return bool(self._contents.listings)
        return True

    def _row_at(self, x: int, y: int) -> int | None:
        """Return the number of the row that covers a cell of the list, or None."""
        return parts.row_at(self._, self._contents, self._list.size.width, self._list_rows, self._cursor, x, y)

    def _choose_row(self, number: int) -> None:
        """Choose the row that was clicked."""
        if not self._is_disabled:
            self._cursor = number
            self.action_select()
            self.session.changed()

    def on_mouse_scroll_down(self) -> None:
        self._scroll(1)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-1)

    def _scroll(self, rows: int) -> None:
        """Move the cursor among the tables, which brings other pages of a long list into view."""
        self._cursor = max(0, min(self._cursor + rows, len(self._contents.listings)))
        self.session.changed()

    def action_step(self, rows: int) -> None:
        """Move the cursor by this many rows, wrapping around at the ends."""
        self._cursor = (self._cursor + rows) % len(self._rows)

    def action_pick(self, number: int) -> None:
        """Put the cursor on the row that has this number."""
        self._cursor = number

    def action_select(self) -> None:
        """Do the action under the cursor, or go to the table or the tournament."""
        row = self._rows[self._cursor]
        if isinstance(row, PlayerAction):
            self.perform(row)
        else:
            self._go_to(row, watch=False)

    def action_watch(self) -> None:
        """Watch the table under the cursor, or else the first table, or else the first tournament."""
        row = self._rows[self._cursor]
        if isinstance(row, PlayerAction):
            listings = self._contents.listings
            row = next((each for each in listings if isinstance(each, Listing)), listings[0])
        self._go_to(row, watch=True)

    def _go_to(self, listing: TournamentListing | Listing, *, watch: bool) -> None:
        if isinstance(listing, Listing):
            join_or_ask(self.frontend, c.Find(listing.name, watch=watch, make=False))
        else:
            self.perform(FOLLOW, listing.name)


class TouchLobbyScreen(LobbyScreen):
    """The lobby on a touch screen: one list of tall rows, all of which follows a swipe."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._choices = Choices("lobby")
        # A keyboard still works the screen's own cursor, which the list only shows.
        self._choices.can_focus = False

    def compose_body(self) -> ComposeResult:
        yield self._choices
        yield self._rest

    def _show_list(self) -> None:
        contents = self._contents
        rows = [
            TouchRow(parts.touch_first_row, contents),
            *(TouchRow(parts.touch_listing_row, self._, listing) for listing in contents.listings),
            *(menu_row(key, label, is_touch=True) for key, label in contents.menu),
        ]
        self._choices.styles.max_height = self._list_rows
        self._choices.show({str(number): row for number, row in enumerate(rows)})
        self._choices.highlighted = self._cursor

    @on(Choices.OptionSelected)
    def _handle_selection(self, event: Choices.OptionSelected) -> None:
        if event.option_index < len(self._rows):
            self._choose_row(event.option_index)

    def _scroll(self, rows: int) -> None:
        """Scroll the list, for a swipe that began outside it."""
        self._choices.scroll_relative(y=rows, animate=False, immediate=True)

    def action_watch(self) -> None:
        """Ask which table or tournament to watch, since a tap on a row would join it."""
        listings = self._contents.listings
        if len(listings) == 1:
            self._go_to(listings[0], watch=True)
            return
        items = [MenuItem("", each.title, partial(self._go_to, each, watch=True)) for each in listings]
        self.frontend.open_menu(fixed_menu(self._("Watch which?"), items))
