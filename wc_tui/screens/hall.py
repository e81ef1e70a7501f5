"""A tournament between games: its entrants, standings and tables, and at the end its champion."""

import math

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from wc_net.protocol import commands as c
from wc_net.protocol.tournaments import MIN_ENTRANTS, Tournament
from wc_net.protocol.values import Stage
from wc_tui.client.destination import tournament_invitation, tournament_link
from wc_tui.client.visit import Visit
from wc_tui.dialogs.dialog import open_dialog
from wc_tui.dialogs.invitation import Scannable
from wc_tui.dialogs.menu import Item, Menu, confirm
from wc_tui.dialogs.tournament_menu import open_tournament_menu
from wc_tui.drawing import tournament as pictures
from wc_tui.drawing.line import EMPTY, Line, beside, centred, paragraph, tall, text
from wc_tui.drawing.qr import qr
from wc_tui.screens.page import VisitPage
from wc_tui.text import tournament as words
from wc_tui.text.i18n import N_, Translator
from wc_tui.widgets.drawing import Drawing
from wc_tui.widgets.key_bar import HELP_AND_LEAVE, SETTINGS

_LIST_WIDTH, _SIDE_BY_SIDE = 44, 70
_ROWS_OF_A_LIST = 7
# Enter has brought people all the way here, and must not take them past the ceremony.
_CEREMONY_SECONDS = 3


def _hall(
    size: Size,
    _: Translator,
    now: Tournament,
    ways: tuple[str | None, ...],
    code_note: str,
    first: int,
    ascii_only: bool,
) -> list[Line]:
    width, height = size
    code = qr(ways[0], width - _LIST_WIDTH - 2, height, ascii_only=ascii_only) if ways and ways[0] else ()
    side = len(code[0]) if code else width - _LIST_WIDTH - 4 if now.running and width >= _SIDE_BY_SIDE else 0
    left = width - side - 3 * bool(side)
    above = [] if now.round else paragraph(words.terms(_, now), left, "dim")
    above += [line for way in ways if way for line in paragraph(way, left, "info bold")]
    below = paragraph(_(words.SCORING), left, "dim")
    below += paragraph(code_note, left, "info") if code_note else []
    if now.stage is Stage.FINISHED:
        above = pictures.ceremony(_, now, width, height - len(below) - _ROWS_OF_A_LIST - 2, ascii_only)
    rows = height - len(above) - len(below) - 1 - bool(above)
    listed = pictures.standings(_, now, left, rows, first)
    listed = centred(listed, left) if now.round else listed
    lines = [*above, *[EMPTY] * bool(above), *tall(listed, rows), EMPTY, *below]
    if not side:
        return lines
    return beside((lines, left + 3), (code or pictures.draw(_, now, side, height), side))


class Hall(VisitPage):
    BINDINGS = [
        Binding("enter", "play", N_("go to your table")),
        Binding("enter", "ready", N_("ready")),
        Binding("enter", "enter('now')", N_("enter")),
        Binding("enter", "start('now')", N_("start")),
        Binding("enter", "watch", N_("watch")),
        Binding("enter", "lobby", N_("lobby")),
        Binding("g", "start('later')", N_("start")),
        Binding("e", "enter('later')", N_("enter")),
        Binding("w", "tables", N_("tables")),
        Binding("m", "menu", N_("organise")),
        Binding("b", "add_bot", N_("add bot")),
        Binding("i", "invite", N_("invite")),
        Binding("x", "withdraw", N_("withdraw")),
        Binding("down,j,pagedown", "scroll_list(1)", N_("scroll"), key_display="↑↓ k j"),
        Binding("up,k,pageup", "scroll_list(-1)"),
        SETTINGS,
        *HELP_AND_LEAVE,
    ]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._following, self._picture = self.session.following, Drawing("hall")
        assert self._following.latest
        self.now, self._first, self._counted = self._following.latest, 0, -1
        self._ended_at = visit.enter.clock.now()

    def compose_body(self) -> ComposeResult:
        yield self._picture

    def follow(self) -> None:
        if self.now.stage is not Stage.FINISHED:
            self._ended_at = self.visit.enter.clock.now()
        self.now = self._following.latest or self.now
        super().follow()

    def heading(self) -> tuple[str, ...]:
        return self.now.title, words.progress(self._, self.now)

    def status(self) -> Line:
        if (seconds := self._following.seconds_left) is None:
            return EMPTY
        if seconds and self._counted != math.ceil(seconds):
            self._counted = math.ceil(seconds)
            self.set_timer(seconds % 1 + 0.01, self.session.changed)
        return text(self._("{seconds} s", seconds=math.ceil(seconds)) + " ", "barink bold")

    @property
    def _ways(self) -> tuple[str | None, str | None]:
        return tournament_link(self.session.me, self.now.name), tournament_invitation(self.session.me, self.now.name)

    def show_body(self) -> None:
        ways = self._ways if self.now.stage is Stage.WAITING else ()
        note = " ".join(self.session.code_note()) if self.now.stage is not Stage.FINISHED else ""
        self._picture.draw(_hall, self._, self.now, ways, note, self._first, self.settings.ascii_only)

    def prompt(self) -> Line:
        _, now, mine = self._, self.now, self.now.mine
        if now.table:
            return text(" " + _("Your game is running. Press Enter to go to it."), "accent bold")
        own = _("You are number {place}.", place=mine.place) if mine and mine.games else ""
        if self._following.may_be_ready:
            return text(" " + " ".join([own, _("Press Enter when you are ready.")]).strip(), "accent bold")
        if self.check_action("enter", ("now",)):
            return text(" " + _("Press Enter to play in it."), "accent bold")
        if self.check_action("start", ("now",)):
            return text(" " + _("Press Enter to start, once everyone is in."), "accent bold")
        late = now.entered and now.running and not any(now.you in table.players for table in now.tables)
        outlook = "" if now.stage is Stage.FINISHED else words.outlook(_, now)
        return text(" " + " ".join([_("You play from the next round.") if late else own, outlook]).strip(), "bold")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        now, waiting = self.now, self.now.stage is Stage.WAITING
        match action, parameters:
            case "play", _:
                return bool(now.table)
            case "ready", _:
                return self._following.may_be_ready
            case "enter", (when,):
                return now.has_a_round_to_come and not now.entered and waiting == (when == "now")
            case "start", (when,):
                return now.may_start and len(now.standings) >= MIN_ENTRANTS and now.entered == (when == "now")
            case "watch" | "tables", _:
                return bool(now.running)
            case "lobby", _:
                return now.stage is Stage.FINISHED
            case "menu", _:
                return now.may_manage and (now.stage is not Stage.FINISHED or self.session.is_operator)
            case "add_bot", _:
                return now.may_manage and waiting
            case "invite", _:
                return now.has_a_round_to_come and any(self._ways)
            case "withdraw", _:
                return now.entered and now.stage is not Stage.FINISHED
            case "scroll_list", _:
                return len(now.standings) > _ROWS_OF_A_LIST - 2
        return True

    def action_play(self) -> None:
        self.session.ask(c.Enter(self.now.name))

    def action_enter(self) -> None:
        self.action_play()

    def action_ready(self) -> None:
        self._following.be_ready()

    def action_start(self) -> None:
        _ = self._
        question = _("Start with {count} entrants?", count=len(self.now.standings))
        note = _("Anyone who comes later plays from the next round.")
        open_dialog(self.app, confirm(self.settings, question, note, c.StartTournament()), self.session.ask)

    def action_watch(self) -> None:
        self.session.ask(c.Join(self.now.running[0].name, watch=True))

    def action_tables(self) -> None:
        _ = self._
        items = [
            Item(str(at) * (at < 10), f"#{at} " + ", ".join(table.players), c.Join(table.name, watch=True))
            for at, table in enumerate(self.now.tables, 1)
            if table in self.now.running
        ]
        open_dialog(self.app, Menu(self.settings, _("Watch a table"), items), self.session.ask)

    def action_lobby(self) -> None:
        pressed_at = self.visit.enter.pressed_at
        since, self._ended_at = pressed_at - self._ended_at, pressed_at - _CEREMONY_SECONDS + 1
        if since >= _CEREMONY_SECONDS:
            self.session.ask(c.Browse())

    def action_menu(self) -> None:
        open_tournament_menu(self.app, self.visit)

    def action_add_bot(self) -> None:
        self.session.ask(c.AddBot(self.visit.bot_level))

    def action_invite(self) -> None:
        url, command = self._ways
        open_dialog(self.app, Scannable(self.settings, url, [command or ""]))

    def action_withdraw(self) -> None:
        _ = self._
        note = _("You keep your points, and can enter again until the last round is drawn.")
        open_dialog(
            self.app, confirm(self.settings, _("Withdraw?"), note, True), lambda _yes: self._following.withdraw()
        )

    def action_scroll_list(self, direction: int) -> None:
        step = _ROWS_OF_A_LIST - 2
        self._first = max(0, min(self._first + direction * step, len(self.now.standings) - step))
