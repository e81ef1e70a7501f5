"""The TV: the table's screens with nothing to press, and a large invitation while it waits."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size

from wc_net.protocol.errors import Code
from wc_net.protocol.messages import Stage, Tournament, Update
from wc_tui.client.destination import invitation_parts, link, tournament_link, tournament_parts
from wc_tui.client.tv import TvSession
from wc_tui.client.visit import Visit
from wc_tui.drawing import art, course, lettering, players
from wc_tui.drawing import tournament as pictures
from wc_tui.drawing.course import Plan
from wc_tui.drawing.line import EMPTY, Line, beside, centred, flow, paragraph, text
from wc_tui.drawing.qr import qr
from wc_tui.screens.bets import Bets
from wc_tui.screens.page import VisitPage
from wc_tui.screens.payout import Payout
from wc_tui.screens.race import Race
from wc_tui.screens.standings import Standings
from wc_tui.screens.table import TablePage
from wc_tui.text import tournament as words
from wc_tui.text import wording
from wc_tui.text.i18n import Translator
from wc_tui.widgets.drawing import MIN_WIDTH, Drawing

_KEYS: list[BindingType] = [Binding("t", "toggle_chat"), Binding("q,ctrl+c", "switch_off", priority=True)]
_BESIDE_A_CODE = 42


class _OnTv(VisitPage, inherit_bindings=False):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        assert isinstance(visit.session, TvSession)
        self.tv = visit.session
        self.add_class("tv", update=False)

    @property
    def rows(self) -> int:
        """It has the key bar's too."""
        return super().rows + 1

    def action_toggle_chat(self) -> None:
        self.tv.set_chat(not self.tv.chat)
        self.tv.on_notice(self._("Chat is on.") if self.tv.chat else self._("Chat is off."))

    def action_switch_off(self) -> None:
        self.tv.quit()


def _large(parts: tuple[str, ...], width: int, height: int, ascii_only: bool) -> list[Line]:
    """Broken into lines in whichever way allows the largest letters."""
    space = " " if " " in parts[0] else ""
    ways = [parts, (space.join(parts[:2]), *parts[2:]), (parts[0], space.join(parts[1:])), (space.join(parts),)]
    drawn = [
        (lettering.large(way, width, height, "accent", ascii_only=ascii_only), len(way)) for way in ways if all(way)
    ]
    return max(drawn, key=lambda each: len(each[0]) / each[1])[0]


class _Ways(NamedTuple):
    """How to come in. The link that is scanned has a private table's code, and what is written does not."""

    command: tuple[str, ...]
    scanned: str | None
    private: bool


def _invitation(
    size: Size, _: Translator, ways: _Ways, to: Update | Tournament | None, rows: int, ascii_only: bool
) -> list[Line]:
    parts, seats = ways.command, to.table.seats if isinstance(to, Update) else ()
    code = qr(ways.scanned, size.width - _BESIDE_A_CODE, rows, ascii_only=ascii_only) if ways.scanned else ()
    width = size.width - (len(code[0]) + 3 if code else 0)
    ticked = (players.named(_, at, seat, width - 2) + text(" ✓" * seat.ready, "good") for at, seat in enumerate(seats))
    above: list[Line] = []
    if ways.scanned:
        above += paragraph(
            _("Point a phone's camera here, or open:") if code else _("In a browser, open:"), width, "bold"
        )
        above += [*paragraph(ways.scanned.partition("#")[0], width, "info bold"), EMPTY]
    above += [text(_("Or in a terminal, type:") if above else _("To play, type:"), "bold")] if parts else []
    below = paragraph(" ".join(parts), width, "info bold")
    below += paragraph(_("Then the table's code, which its players have."), width, "dim") if ways.private else []
    below += [EMPTY, *flow(ticked, width, 4)] if seats else []
    if isinstance(to, Tournament):
        # The latest first, since they are the ones who look for their names.
        entrants = flow((text(each.name, "bold") for each in reversed(to.standings)), width, 3)
        below += [EMPTY, *entrants[: max(2, rows // 5)], EMPTY, *paragraph(_(words.SCORING), width, "dim")]
    parade = [*art.parade(width, ascii_only=ascii_only), EMPTY]
    room = rows - len(above) - len(below) - 2
    parade = parade if room - len(parade) >= (0 if code else 9) else []
    # The way that most people will take gets the large letters.
    site, slash, path = (ways.scanned or "").partition("#")[0].removeprefix("http://").partition("/")
    featured = (site, slash + path) if path else (site,) if site else parts
    large = _large(featured, width - 2, room - len(parade), ascii_only) if featured else []
    large = [EMPTY, *large, EMPTY] if large else []
    said = (*above[:1], *large, *above[1:], *below) if len(above) > 1 and ways.scanned else (*above, *large, *below)
    lines = [*parade, *(line.fit(width, "^") for line in said)][:rows]
    if not code:
        return lines
    above_words, above_code = ([EMPTY] * (gap // 2) for gap in (len(code) - len(lines), len(lines) - len(code)))
    return beside(([*above_words, *lines], width + 1), ([*above_code, *code], len(code[0])))


class TvInvitation(_OnTv):
    """Before there is a table, and in its waiting room."""

    BINDINGS = _KEYS

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._invitation = Drawing()

    def compose_body(self) -> ComposeResult:
        yield self._invitation

    @property
    def _update(self) -> Update | None:
        return self.tv.table_session.playback.scene.update if self.tv.table_session else None

    def heading(self) -> tuple[str, ...]:
        now = self.tv.following.latest
        return (self._update.table.title,) if self._update else (now.title, words.progress(self._, now)) if now else ()

    def prompt(self) -> Line:
        _, refusal = self._, self.tv.refusal
        if refusal:
            why = _("That table is private. Give its code after its name.") if refusal == Code.CODE_NEEDED else ""
            return text(" " + (why or wording.refusal(_, refusal)), "bad bold")
        if now := self.tv.following.latest:
            return text(" " + words.outlook(_, now), "dim")
        waiting = _("The game starts when everyone is ready.") if self._update else _("Waiting for a table to open.")
        return text(f" {waiting}", "dim")

    def show_body(self) -> None:
        _, update = self._, self._update
        me, table = self.tv.me, update.table.name if update else self.tv.awaited
        code = update.table.code if update else None
        ways = _Ways(invitation_parts(me, table), link(me, table, code), bool(code))
        if now := self.tv.following.latest:
            ways = _Ways(tournament_parts(me, now.name), tournament_link(me, now.name), False)
        self._invitation.draw(_invitation, _, ways, update or now, self.rows - 1, self.settings.ascii_only)


def _board(size: Size, _: Translator, now: Tournament, the_draw: bool, page: int, ascii_only: bool) -> list[Line]:
    width, height = size
    if now.stage is Stage.FINISHED:
        above = [*pictures.ceremony(_, now, width, height - 9, ascii_only), EMPTY]
    else:
        title = _("Round {round}", round=now.round)
        above = lettering.large((title,), width, height // 4, "accent", ascii_only=ascii_only)
        above = [*(above or [text(title, "accent bold").fit(width, "^")]), EMPTY]
    below = [EMPTY, *(line.fit(width, "^") for line in paragraph(_(words.SCORING), width - 2, "dim"))]
    rows = height - len(above) - len(below)
    columns, each = pictures.rows_shown(len(now.standings), width - 2, rows)
    first = page % max(1, -(-len(now.standings) // max(1, columns * each))) * columns * each
    body = pictures.draw(_, now, width - 2, rows) if the_draw else pictures.standings(_, now, width - 2, rows, first)
    lines = [*above, *centred(body, width), *below]
    return [*[EMPTY] * ((height - len(lines)) // 2), *lines]


class TvHall(_OnTv):
    """A tournament's draw, standings and ceremony."""

    BINDINGS = _KEYS

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        assert self.tv.following.latest
        self._board, self._now = Drawing("hall"), self.tv.following.latest

    def compose_body(self) -> ComposeResult:
        yield self._board

    def follow(self) -> None:
        self._now = self.tv.following.latest or self._now
        super().follow()

    def heading(self) -> tuple[str, ...]:
        return self._now.title, words.progress(self._, self._now)

    def prompt(self) -> Line:
        return EMPTY if self._now.stage is Stage.FINISHED else text(" " + words.outlook(self._, self._now), "dim")

    def show_body(self) -> None:
        on = self.tv.programme
        self._board.draw(_board, self._, self._now, on.shows_the_draw, on.page, self.settings.ascii_only)


class _AtTable(_OnTv, TablePage):
    def status(self) -> Line:
        return self.countdown()

    def hold_up(self) -> Line:
        table = self.table_session.latest.table
        return text(" " + self._("The game is paused."), "bad bold") if table.paused or table.trouble else EMPTY


class TvBets(_AtTable, Bets):
    BINDINGS = _KEYS


class TvRace(_AtTable, Race):
    BINDINGS = _KEYS

    def plan(self) -> Plan:
        return course.plan_for(max(MIN_WIDTH, self.app.size.width), self.rows, tv=True)


class TvPayout(_AtTable, Payout):
    BINDINGS = _KEYS

    def prompt(self) -> Line:
        return self.hold_up()


class TvStandings(_AtTable, Standings):
    BINDINGS = _KEYS

    def prompt(self) -> Line:
        return EMPTY
