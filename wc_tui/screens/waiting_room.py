"""The waiting room: seats, bots and variants."""

from collections.abc import Hashable

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from wc_core.components import MIN_SEATS, Variant
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code
from wc_net.protocol.messages import SeatInfo, Update
from wc_net.text import MAX_NAME
from wc_tui.client.destination import invitation, link
from wc_tui.client.session import BEST_WITH
from wc_tui.client.visit import Visit
from wc_tui.dialogs.dialog import open_dialog
from wc_tui.dialogs.prompt import Prompt
from wc_tui.drawing import players
from wc_tui.drawing.bars import heading
from wc_tui.drawing.line import EMPTY, Line, gap, paragraph, text, wrap
from wc_tui.drawing.qr import qr
from wc_tui.screens.table import ANSWER_KEYS, INVITE, LESSER_KEYS, TABLE_KEYS, TablePage
from wc_tui.text import wording
from wc_tui.text.i18n import N_, Translator
from wc_tui.widgets.choices import Choices
from wc_tui.widgets.commentary_log import CommentaryLog
from wc_tui.widgets.drawing import Drawing
from wc_tui.widgets.group import Group
from wc_tui.widgets.lines import Row
from wc_tui.widgets.masthead import Masthead

_OWNERS_ACTIONS = ("add_bot", "remove_bot", "fill", "bot_level", "variant", "preset", "sprint")
_ROWS_ABOVE_THE_NOTES = 15
_WIDTH_BESIDE_A_CODE = 46


def _heading(size: Size, title: str, hint: str) -> list[Line]:
    aside = text(f" {hint}" if hint and len(text(f"{title}  {hint}")) <= size.width else "", "dim")
    return [heading(title, size.width - len(aside)) + aside]


def _seat(_: Translator, update: Update, at: int, seat: SeatInfo, width: int) -> Line:
    facts = ((N_("you"), at in update.mine), (N_("owner"), seat.owner), (N_("program"), seat.program))
    notes = [_(note) for note, true in (*facts, (N_("hints"), seat.helped)) if true]
    if seat.bot:
        notes = [_("{level} bot", level=_(wording.LEVELS.get(seat.bot, "")))]
    if update.table.games:
        notes.append(_("wins: {wins}", wins=seat.wins))
    roomy = width >= players.widest(_, update.table.seats) + 28
    state = text("✓ " + _("ready") * roomy, "good") if seat.ready else text(_("not ready") if roomy else "·", "dim")
    if seat.away and roomy:
        state = text("✓ " * seat.ready, "good") + text(_("away"), "bad")
    elif seat.away:
        notes.insert(0, _("away"))
    room = min(max(players.widest(_, update.table.seats), 20 * (width >= 60)), width // 2)
    line = gap(1) + players.named(_, at, seat, room).fit(room + 1) + state.fit(11 if roomy else 2)
    while notes and len(line + text(", ".join(notes))) > width:
        notes.pop()
    return line + text(", ".join(notes), "dim")


def seat_lines(size: Size, _: Translator, update: Update, hint: str = "") -> list[Line]:
    seats = [_seat(_, update, at, seat, size.width) for at, seat in enumerate(update.table.seats)]
    free = [text(f" {mark} " + _("free"), "faint") for mark in players.MARKS[len(seats) :]]
    return [*_heading(size, _("Seats"), hint), *seats, *free]


def _variant(width: int, _: Translator, number: int, variant: Variant, chosen: bool) -> list[Line]:
    name, words = wording.VARIANTS[variant]
    line = text(f"{number} ", "accent bold") + (
        text(f"[✓] {_(name)}", "good bold") if chosen else text(f"[ ] {_(name)}")
    )
    return [line.fit(22) + text(_(words), "dim") if width >= 67 else line]


def _notes(size: Size, _: Translator, invite: str | None, url: str | None, notes: str) -> list[Line]:
    ways = [text(way, "info bold") for way in (url, invite) if way]
    label = text(_("Invite:") + " ", "dim")
    # A link that is broken across lines cannot be copied.
    if ways and not (url and len(ways[0]) <= size.width < len(label + ways[0])):
        ways[0] = label + ways[0]
    lines = [line for way in ways for line in wrap(way, size.width)]
    return [*lines, *wrap(text(notes, "dim"), size.width)[:2]][: size.height - _ROWS_ABOVE_THE_NOTES]


def _code(size: Size, _: Translator, code: tuple[Line, ...]) -> list[Line]:
    lines = [*code, *(line.fit(size.width, "^") for line in paragraph(_("Point a phone's camera here."), size.width))]
    return [*[EMPTY] * ((size.height - len(lines)) // 2), *lines]


class WaitingRoom(TablePage):
    BINDINGS = [
        *ANSWER_KEYS,
        Binding("enter", "sit", N_("take a seat")),
        Binding("enter", "ready", N_("ready")),
        Binding("u,escape", "not_ready", N_("not ready")),
        Binding("b", "add_bot", N_("add bot")),
        INVITE,
        Binding("x", "remove_bot", N_("remove bot")),
        Binding("n", "add_person", N_("add person")),
        *TABLE_KEYS,
        Binding("f", "fill", N_("fill with bots")),
        Binding("d", "bot_level", N_("bots' level")),
        *(Binding(str(number), f"variant({number})", N_("variant"), key_display="1-4") for number in range(1, 5)),
        Binding("c", "preset", N_("preset")),
        Binding("r", "sprint", N_("sprint")),
        Binding("b,x,f,d,c,r,1,2,3,4", "not_owner"),
        *(binding for binding in LESSER_KEYS if binding is not INVITE),
    ]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._masthead, self._seats, self._rules = Masthead(), Drawing("seats"), Drawing("rules")
        self._variants, self._notes, self._talk = Choices(), Drawing("invitation"), CommentaryLog()
        self._code = Drawing("code")
        # Enter is for being ready, so the list is worked by its digits, or by a click.
        self._variants.can_focus = False

    def compose_body(self) -> ComposeResult:
        table = Group(self._seats, self._rules, self._variants, self._notes, self._talk, id="table")
        yield self._masthead
        yield Group(table, self._code, id="room")

    def choice(self) -> Hashable:
        return "ready"

    def heading(self) -> tuple[str, ...]:
        return self.update.table.title, self._("Waiting room")

    def show_body(self) -> None:
        _, table, owner = self._, self.update.table, self.table_session.is_owner and not self.settings.in_browser
        level = _("d: new bots are {level}", level=_(wording.LEVELS[self.visit.bot_level]))
        preset = _(wording.PRESETS[table.variants]) if table.variants in wording.PRESETS else _("your own")
        self._masthead.show(self.settings.ascii_only)
        self._seats.draw(seat_lines, _, self.update, level if owner else "")
        self._rules.draw(_heading, _("Rules: {rules}", rules=preset), _("c: Classic or Bluff") if owner else "")
        self._variants.show(
            {
                variant: Row(_variant, _, number, variant, variant in table.variants)
                for number, variant in enumerate(Variant, 1)
            }
        )
        url = link(self.session.me, table.name, table.code)
        self._notes.draw(_notes, _, invitation(self.session.me, table), url, " ".join(self._options()))
        self._talk.show(_, self.table_session)
        self._show_code(url)

    def _show_code(self, url: str | None) -> None:
        """Beside the seats, if it fits. `i` shows it anyway."""
        room = min(self.app.size.width, 112) - _WIDTH_BESIDE_A_CODE, self.rows - 2
        code = qr(url, *room, ascii_only=self.settings.ascii_only) if url else ()
        if bool(code) != self.has_class("with-code"):
            self.toggle_class("with-code")
        if code:
            self._code.styles.width = len(code[0])
            self._code.draw(_code, self._, code)

    def _options(self) -> list[str]:
        _, table = self._, self.update.table
        ours = wording.house_rules(_, table.sprint, table.deck)
        options = [_("House rules: {ours}.", ours=ours)] if ours else []
        if table.odds:
            options.append(_("Odds and hints are on."))
        if table.clock:
            options.append(_("Turn clock: {seconds} s.", seconds=table.clock))
        if table.wait:
            options.append(_("This table waits for absent players."))
        options += self.session.code_note()
        if table.watchers:
            options.append(_("Watching: {names}", names=", ".join(table.watchers)))
        return options

    @property
    def _is_ready(self) -> bool:
        return any(self.update.table.seats[seat].ready for seat in self.update.mine[:1])

    def prompt(self) -> Line:
        _, seats = self._, self.update.table.seats
        if not self.update.mine:
            words = _("You are watching.")
        elif not self._is_ready:
            words = _("Press Enter when you are ready.")
        elif len(seats) < MIN_SEATS:
            words = _("Waiting for another player.")
        else:
            words = _("Waiting for {names}.", names=", ".join(seat.name for seat in seats if not seat.ready))
            if self.table_session.is_owner and any(seat.away and not seat.ready for seat in seats):
                words += " " + _("The table's menu can give a seat to a bot.")
        if self.table_session.is_owner and len(seats) < BEST_WITH:
            words += " " + (
                _("Best with four or more: add bots.")
                if self.settings.in_browser
                else _("Best with four or more: f adds bots.")
            )
        return self.hold_up() or text(" " + words, "bold")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "sit":
                return bool(self.table_session.open_seats)
            case "ready":
                return bool(self.update.mine) and not self._is_ready
            case "not_ready":
                return self._is_ready
            case "remove_bot" if not any(seat.bot for seat in self.update.table.seats):
                return False
            case "add_person":
                return self.visit.alone or len(self.update.mine) == 1
        return self.table_session.is_owner if action in _OWNERS_ACTIONS else super().check_action(action, parameters)

    def action_sit(self) -> None:
        sit = c.Sit(self.table_session.open_seats[0])
        self.commit(lambda: self.session.ask(sit))

    def action_ready(self) -> None:
        self.commit(self._be_ready)

    def _be_ready(self) -> None:
        for action in self.table_session.offered[:1]:
            self.table_session.act(action)

    def action_not_ready(self) -> None:
        self.session.ask(c.Ready(ready=False))

    def action_add_bot(self) -> None:
        self.session.ask(c.AddBot(self.visit.bot_level))

    def action_remove_bot(self) -> None:
        if bots := [seat.name for seat in self.update.table.seats if seat.bot]:
            self.session.ask(c.Remove(bots[-1]))

    def action_fill(self) -> None:
        self.session.fill_with_bots(self.visit.bot_level)

    def action_bot_level(self) -> None:
        self.visit.next_bot_level()

    def action_variant(self, number: int) -> None:
        self.session.ask(c.toggle_variant(self.update.table.variants, list(Variant)[number - 1]))

    @on(Choices.OptionSelected)
    def _variant_clicked(self, event: Choices.OptionSelected) -> None:
        self.action_variant(event.option_index + 1)

    def action_preset(self) -> None:
        classic = self.update.table.variants == wording.CLASSIC
        self.session.ask(c.change_option("variants", wording.BLUFF if classic else wording.CLASSIC))

    def action_sprint(self) -> None:
        self.session.ask(c.change_option("sprint", not self.update.table.sprint))

    def action_not_owner(self) -> None:
        if self.table_session.is_owner:
            return
        self.session.on_notice(wording.refusal(self._, Code.NOT_OWNER))

    def action_add_person(self) -> None:
        _, session = self._, self.session
        prompt = Prompt(self.settings, _("Their name"), _("Who else will play at this keyboard?"), MAX_NAME)
        open_dialog(self.app, prompt, lambda name: session.ask(c.AddCompanion(name)))
