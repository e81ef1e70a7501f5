"""The lobby: ways to start, and the open tables."""

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from wc_core.components import MAX_SEATS
from wc_net.protocol import commands as c
from wc_net.protocol.messages import Listing, Stage
from wc_net.protocol.tournaments import TournamentListing
from wc_net.text import MAX_TITLE
from wc_tui.client.phrase import Phrase
from wc_tui.client.visit import Visit
from wc_tui.dialogs.dialog import open_dialog
from wc_tui.dialogs.joining import ask_where_to_join, join
from wc_tui.dialogs.muting import MuteMenu
from wc_tui.dialogs.operator import open_operators_screen
from wc_tui.dialogs.prompt import ChatLine, Prompt, rejoin_prompt
from wc_tui.drawing import bars, talk
from wc_tui.drawing.line import Line, paragraph, text
from wc_tui.screens.history import open_history
from wc_tui.screens.page import VisitPage
from wc_tui.text import tournament, wording
from wc_tui.text.i18n import N_, Translator
from wc_tui.widgets.choices import Choices
from wc_tui.widgets.drawing import Drawing
from wc_tui.widgets.group import Group
from wc_tui.widgets.key_bar import HELP_AND_LEAVE, SETTINGS
from wc_tui.widgets.lines import Row
from wc_tui.widgets.masthead import Masthead

# The menu is read from these.
_WAYS = (
    Binding("g", "quick_game", N_("Quick game against {level} bots"), show=False),
    Binding("d", "bot_level", N_("Change the bots' level"), show=False),
    Binding("n", "new_table", N_("New table"), show=False),
    Binding("p", "new_private_table", N_("New private table"), show=False),
    Binding("e", "new_tournament", N_("New tournament"), show=False),
    Binding("j", "join_by_name", N_("Join by name or code"), show=False),
    Binding("t", "tutorial", N_("Tutorial: learn in two minutes"), show=False),
    Binding("h", "history", N_("Your games and the leaderboard"), show=False),
    Binding("r", "rejoin", N_("I have a rejoin code"), show=False),
)
# No table's name has this in it.
_EVENT = "*"
_ROWS_FOR_A_PARADE_AND_A_CROWD = 32


def _tables_heading(size: Size, _: Translator, empty: bool) -> list[Line]:
    lines = [bars.heading(_("Tables"), size.width)]
    return [*lines, *paragraph(_("None yet. Start one, and it will show here."), size.width, "dim")] if empty else lines


def _listing(width: int, _: Translator, number: int, table: Listing) -> list[Line]:
    seats = len(table.players) + table.bots
    if table.your_turn:
        state = text(" " + _("YOUR TURN") + " ", "goldink on gold bold")
    elif table.mine:
        state = text(_("your seat is kept"), "accent bold")
    elif not table.present:
        state = text(_("all away"), "dim")
    elif table.stage is Stage.PLAYING:
        state = text(wording.race_of(_, table.race, sprint=table.sprint), "info")
    else:
        state = text(_("{free} free", free=MAX_SEATS - seats), "good") if seats < MAX_SEATS else text(_("full"), "dim")
    people = ", ".join(table.players) + (" + " + _("bots: {bots}", bots=table.bots) if table.bots else "")
    return _row(width, number, text(table.title, "bold"), state, people)


def _tournament(width: int, _: Translator, number: int, event: TournamentListing) -> list[Line]:
    state, entrants = text(tournament.progress(_, event), "good"), _("tournament of {count}", count=event.entrants)
    return _row(width, number, text("★ ", "accent") + text(event.title, "bold"), state, entrants)


def _row(width: int, number: int, name: Line, state: Line, people: str) -> list[Line]:
    title = text(f"{number}  " if number < 10 else "   ", "accent bold") + name
    if width < 60:
        return [title.fit(width - len(state) - 2) + text(" ") + state]
    return [title.fit(min(29, width // 3)) + text(" ") + state.fit(19) + text(people, "dim")]


def _chat(size: Size, _: Translator, said: tuple[Phrase, ...]) -> list[Line]:
    return talk.latest(_, said, *size)


class Lobby(VisitPage):
    BINDINGS = [
        Binding("enter", "select", N_("choose")),
        Binding("down", "step(1)", N_("pick"), key_display="↑↓"),
        *(Binding(str(number), f"table({number})", N_("table"), key_display="1-9") for number in range(1, 10)),
        Binding("w", "watch", N_("watch")),
        Binding("c", "chat", N_("chat")),
        Binding("m", "mute", N_("mute")),
        Binding("o", "operate", N_("operator")),
        Binding("o", "try_operating"),
        *_WAYS,
        SETTINGS,
        *HELP_AND_LEAVE,
    ]
    AUTO_FOCUS = "Choices"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._masthead, self._ways = Masthead(), (Choices(), Choices())
        self._heading, self._tables = Drawing("heading"), Choices("tables")
        self._talk = Drawing("lobby-chat")

    def compose_body(self) -> ComposeResult:
        yield self._masthead
        yield Group(*self._ways, id="ways")
        yield self._heading
        yield self._tables
        yield self._talk

    @property
    def _listings(self) -> tuple[Listing, ...]:
        return self.session.lobby.tables if self.session.lobby else ()

    @property
    def _events(self) -> tuple[TournamentListing, ...]:
        return self.session.lobby.tournaments if self.session.lobby else ()

    def heading(self) -> tuple[str, ...]:
        return (self._("Lobby"),)

    def enter_words(self) -> str:
        picked = self.focused.picked if isinstance(self.focused, Choices) else None
        if self.focused is self._tables:
            return self._("Join {table}", table=(picked or "").removeprefix(_EVENT))
        level = self._(wording.LEVELS[self.visit.bot_level])
        return next((self._(way.description, level=level) for way in _WAYS if way.action == picked), "")

    def status(self) -> Line:
        return text(f"{self.session.me.name if self.session.me else ''} ", "barink")

    def prompt(self) -> Line:
        return text(" " + " ".join(self.session.code_note()), "info")

    def show_body(self) -> None:
        if self.session.needs_a_code and self.session.lobby:
            command, self.session.needs_a_code = self.session.needs_a_code, None
            join(self.app, self.session, command)
        _, listings, level = self._, self._listings, self._(wording.LEVELS[self.visit.bot_level])
        room_for_horses = (
            len(listings) + len(self._events) <= 3 or self.app.size.height >= _ROWS_FOR_A_PARADE_AND_A_CROWD
        )
        self._masthead.show(self.settings.ascii_only, horses=room_for_horses)
        ways = [way for way in _WAYS if self.check_action(way.action, ()) is not False]
        half = -(-len(ways) // 2)
        for column, some in zip(self._ways, (ways[:half], ways[half:]), strict=True):
            column.show({way.action: Row(bars.item, way.key, _(way.description, level=level)) for way in some})
        self._heading.draw(_tables_heading, _, not (listings or self._events))
        self._talk.display = bool(self.session.lobby_chat)
        self._talk.draw(_chat, _, tuple(self.session.lobby_chat))
        picked = self._tables.picked
        rows = {_EVENT + event.name: Row(_tournament, _, n, event) for n, event in enumerate(self._events, 1)}
        self._tables.show(
            rows | {each.name: Row(_listing, _, n, each) for n, each in enumerate(listings, len(rows) + 1)}
        )
        if self.focused is self._tables and (picked is None or self._tables.picked != picked):
            # Enter must not join some other table in place of one that has gone.
            self._ways[0].pick(0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action, parameters:
            case "table", (int(number),):
                return number <= len(self._listings) + len(self._events)
            case "watch", _ if not (self._listings or self._events):
                return False
            case "new_private_table" | "join_by_name" | "chat", _ if self.visit.alone:
                return False
            case "mute", _ if not (self.session.lobby_chat or (self.session.me and self.session.me.muting)):
                return False
            case "operate", _ if not self.session.is_operator:
                return False
            case "rejoin", _ if not self.session.code_note():
                return False
        return None if self.session.waiting or self.session.offline else True

    @on(Choices.OptionSelected)
    async def _chosen(self, event: Choices.OptionSelected) -> None:
        if event.option_list is not self._tables:
            await self.run_action(event.option_id or "")
        elif self.check_action("join", ()):
            self._go_to(event.option_id or "", watch=False)

    def _go_to(self, row: str, *, watch: bool) -> None:
        if row.startswith(_EVENT):
            self.session.following.come_to(row.removeprefix(_EVENT))
        else:
            join(self.app, self.session, c.Find(row, watch=watch, make=False))

    def action_chat(self) -> None:
        session = self.session
        open_dialog(self.app, ChatLine(self.settings), lambda words: session.ask(c.Say(words)))

    def action_mute(self) -> None:
        speakers = (
            str(dict(said.values)["player"]) for said in reversed(self.session.lobby_chat) if said.tone == "chat"
        )
        open_dialog(self.app, MuteMenu(self.session, speakers))

    def action_operate(self) -> None:
        open_operators_screen(self.app, self.session)

    def action_try_operating(self) -> None:
        """They may have been made an operator since the lobby was last sent."""
        self.action_operate()

    def action_table(self, number: int) -> None:
        self._tables.pick(number - 1)

    def action_watch(self) -> None:
        picked = self._tables.picked if self.focused is self._tables else None
        self._go_to(picked or (self._listings[0].name if self._listings else _EVENT + self._events[0].name), watch=True)

    def action_quick_game(self) -> None:
        self.session.ask(c.QuickGame(self.visit.bot_level))

    def action_bot_level(self) -> None:
        self.visit.next_bot_level()

    def action_new_table(self, private: bool = False) -> None:
        _, session = self._, self.session
        name, taken = session.me.name if session.me else "", {table.title for table in self._listings}
        free = next(title for n in range(1, len(taken) + 2) if (title := f"{name} {n}" if n > 1 else name) not in taken)
        heading = _("New private table") if private else _("New table")
        prompt = Prompt(self.settings, heading, _("Name the table. Friends join it by this name."), MAX_TITLE, free)
        open_dialog(self.app, prompt, lambda title: session.ask(c.NewTable(title, private)))

    def action_new_private_table(self) -> None:
        self.action_new_table(private=True)

    def action_new_tournament(self) -> None:
        _ = self._
        note = _("Name the tournament. You choose its rounds, rules and clock next.")
        prompt = Prompt(self.settings, _("New tournament"), note, MAX_TITLE, _("Club Cup"))
        open_dialog(self.app, prompt, self.session.following.make)

    def action_join_by_name(self) -> None:
        ask_where_to_join(self.app, self.session)

    def action_tutorial(self) -> None:
        self.visit.start_tutorial()

    def action_history(self) -> None:
        open_history(self.app, self.visit)

    def action_rejoin(self) -> None:
        open_dialog(self.app, rejoin_prompt(self.settings), self.session.rejoin)
