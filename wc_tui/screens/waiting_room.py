"""The waiting room: seats, bots and variants."""

from collections.abc import Hashable

from textual.app import ComposeResult
from textual.binding import Binding

from wc_core.components import BEST_NUMBER_OF_SEATS, MIN_SEATS
from wc_net.protocol.errors import Code
from wc_tui.actions.new_game import bot_level_name
from wc_tui.actions.options import OPTION_ACTIONS, VARIANT, preset_name
from wc_tui.client import directions
from wc_tui.client.app_state import AppState
from wc_tui.drawing import waiting_room as parts
from wc_tui.drawing.line import Line, text
from wc_tui.drawing.qr import qr
from wc_tui.screens.table import TableScreen, table_bindings
from wc_tui.text import gathering, wording
from wc_tui.text.options import option_summary
from wc_tui.widgets.commentary_log import CommentaryLog
from wc_tui.widgets.drawing import ClickableDrawing, Drawing
from wc_tui.widgets.group import Group
from wc_tui.widgets.masthead import Masthead

# This follows `#body > *` in app.tcss.
_WIDEST_BODY = 112
_WIDTH_BESIDE_A_QR_CODE = 46


class WaitingRoomScreen(TableScreen):
    """Shows who is at a table and what they will play, until everyone is ready."""

    OWN_KEYS = (Binding("b,x,f,d,c,r,1,2,3,4", "explain_not_owner"),)
    BINDINGS = table_bindings(OWN_KEYS)

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._masthead = Masthead()
        self._seats = Drawing("seats")
        self._rules = Drawing("rules")
        self._variants = ClickableDrawing(self._rule_key_at, self._change_rule, "rule-list")
        self._invitation = Drawing("invitation")
        self._commentary = CommentaryLog()
        self._qr_code = Drawing("code")

    def compose_body(self) -> ComposeResult:
        table = Group(self._seats, self._rules, self._variants, self._invitation, self._commentary, id="table")
        yield self._masthead
        yield Group(table, self._qr_code, id="room")

    def own_choice(self) -> Hashable:
        return "ready"

    def heading(self) -> tuple[str, ...]:
        return self.update.table.title, self._("Waiting room")

    def show_body(self) -> None:
        _ = self._
        table = self.update.table
        preset_hint = _("c: Classic or Bluff") if self.table_session.is_owner else ""
        ways = directions.to_table(self.session.me, table.name, table.code)
        self._masthead.show(self.settings.ascii_only)
        self._seats.draw(parts.seat_list, _, self.update, self._level_hint())
        self._rules.draw(parts.heading_with_hint, _("Rules: {rules}", rules=preset_name(self.state)), preset_hint)
        self._variants.draw(parts.rule_list, _, table, with_keys=not self.settings.is_touch)
        self._invitation.draw(parts.invitation_and_notes, _, ways, " ".join(self._notes()))
        self._commentary.show(_, self.table_session)
        self._show_qr_code(ways.link)

    def _level_hint(self) -> str:
        """Return the words that tell the owner the level of new bots, and its key."""
        if not self.table_session.is_owner:
            return ""
        return self._("d: new bots are {level}", level=bot_level_name(self.state))

    def _show_qr_code(self, url: str | None) -> None:
        """Draw the link's QR code beside the seats, if it fits. `i` shows it in any case."""
        width = min(self.app.size.width, _WIDEST_BODY) - _WIDTH_BESIDE_A_QR_CODE
        code = qr(url, width, self.body_rows - 2, ascii_only=self.settings.ascii_only) if url else ()
        if bool(code) != self.has_class("with-code"):
            self.toggle_class("with-code")
        if code:
            self._qr_code.styles.width = len(code[0])
            self._qr_code.draw(parts.captioned_qr_code, self._, code)

    def _notes(self) -> list[str]:
        """Return the sentences under the invitation: house rules, options, the rejoin code and the watchers."""
        _ = self._
        table = self.update.table
        house_rules = wording.house_rules(_, sprint=False, deck=table.deck)
        notes = [_("House rules: {ours}.", ours=house_rules)] if house_rules else []
        notes += option_summary(_, table)
        notes += self.session.rejoin_code_note()
        if table.watchers:
            notes.append(_("Watching: {names}", names=", ".join(table.watchers)))
        return notes

    def own_prompt(self) -> Line:
        _ = self._
        sentences = [self._what_is_awaited()]
        table = self.update.table
        if table.gathering:
            sentences.append(gathering.describe_start(_, table, self.table_session.seconds_left))
        elif self.table_session.is_owner and len(table.seats) < BEST_NUMBER_OF_SEATS:
            sentences.append(_("Best with four or more: f adds bots."))
        return text(" " + " ".join(filter(None, sentences)), "bold")

    def _what_is_awaited(self) -> str:
        """Return what has to happen before the game can start."""
        _ = self._
        seats = self.update.table.seats
        if not self.update.mine:
            return _("You are watching.")
        if not self.table_session.is_ready:
            return _("Press Enter when you are ready.")
        if self.update.table.gathering and all(seat.ready for seat in seats):
            return _("Waiting for more friends.")
        if len(seats) < MIN_SEATS:
            return _("Waiting for another player.")
        words = _("Waiting for {names}.", names=", ".join(seat.name for seat in seats if not seat.ready))
        if self.table_session.is_owner and any(seat.away and not seat.ready for seat in seats):
            words += " " + _("The table's menu can give a seat to a bot.")
        return words

    def is_own_key_offered(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self.table_session.is_owner

    def action_explain_not_owner(self) -> None:
        self.session.on_notice(wording.refusal(self._, Code.NOT_OWNER))

    def _rule_key_at(self, _x: int, y: int) -> str:
        """Return the key of the rule in this row. On a touch screen a row is too low to tell, so the result is ""."""
        return "" if self.settings.is_touch else parts.RULE_KEYS[y]

    def _change_rule(self, key: str) -> None:
        """Turn the rule that has this key on or off. With no key, open the menu of rules."""
        if key == parts.SPRINT_KEY:
            self.perform(OPTION_ACTIONS["sprint"])
        else:
            self.perform(VARIANT, key)
