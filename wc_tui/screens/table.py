"""What the screens at a table share: chat and its kin, and the guard on choices."""

import math
from collections.abc import Callable, Hashable

from textual.binding import Binding

from wc_core.components import Variant
from wc_core.payout import factor
from wc_net.protocol import commands as c
from wc_net.protocol.messages import Update
from wc_tui.client import table_news
from wc_tui.client.destination import invitation, link
from wc_tui.client.table_session import TableSession
from wc_tui.client.visit import Visit
from wc_tui.dialogs import help
from wc_tui.dialogs.dialog import open_dialog
from wc_tui.dialogs.invitation import Scannable
from wc_tui.dialogs.menu import Item, Menu
from wc_tui.dialogs.prompt import ChatLine
from wc_tui.dialogs.reader import Reader
from wc_tui.dialogs.table_menu import open_table_menu
from wc_tui.drawing import talk
from wc_tui.drawing.line import EMPTY, Line, gap, text
from wc_tui.screens.page import VisitPage
from wc_tui.text import wording
from wc_tui.text.i18n import N_, Translator
from wc_tui.widgets.key_bar import HELP_AND_LEAVE, SETTINGS
from wc_tui.widgets.lines import Lines

ANSWER_KEYS = (Binding("y", "answer(True)", N_("agree")), Binding("n", "answer(False)", N_("refuse")))
# In two parts, since a short key bar keeps only the first keys, and a screen may have some that come between.
TABLE_KEYS = (
    Binding("v", "cover(True)", N_("cover chips")),
    Binding("v", "cover(False)", N_("uncover chips")),
    Binding("t", "chat", N_("chat")),
    Binding("m", "menu('stays')", N_("table")),
    Binding("m", "menu('could sit')", N_("take a seat")),
    Binding("w", "phrases", N_("phrases")),
)
INVITE = Binding("i", "invite", N_("invite"))
LESSER_KEYS = (
    Binding("a", "react('cheer')", N_("cheer")),
    Binding("g", "react('groan')", N_("groan")),
    INVITE,
    Binding("p", "payout_table", N_("payout table")),
    Binding("l,pageup", "whole_log", N_("log")),
    SETTINGS,
    *HELP_AND_LEAVE,
)


def _whole_log(width: int, _: Translator, table_session: TableSession, _edition: object) -> list[Line]:
    return talk.every_line(width, _, table_session.log)


class TablePage(VisitPage):
    """It keeps the last scene that called for it, since a screen is replaced a little after that is due."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._catch_up()
        self._shown: Hashable = None
        self._shown_at = 0.0
        self._keys_for: Hashable = None
        self._counted: Hashable = None

    def _catch_up(self) -> None:
        assert self.visit.table_session
        self.table_session = self.visit.table_session
        self.scene = self.table_session.playback.scene

    @property
    def update(self) -> Update:
        return self.scene.update

    def follow(self) -> None:
        self._catch_up()
        super().follow()

    def show(self) -> None:
        super().show()
        if self._shown != (choice := self._open_choice()):
            self._shown, self._shown_at = choice, self.visit.enter.clock.now()

    def show_keys(self) -> None:
        # They stay the same from one frame of an animation to the next.
        frame = (
            (self._, id(self.table_session.latest), id(self.update), self.table_session.covered)
            if self.table_session.playback.animating
            else None
        )
        if frame is None or frame != self._keys_for:
            self._keys_for = frame
            super().show_keys()

    def choice(self) -> Hashable:
        """What names the choice that Enter would now make. None if there is none."""
        return None

    def _open_choice(self) -> Hashable:
        playback = self.table_session.playback
        return self.choice() if self.is_active and self.scene is playback.scene and not playback.animating else None

    def was_seen(self, seconds: float = 0) -> bool:
        """Whether the choice had been on screen for this long when the key was pressed."""
        in_time = self.visit.enter.pressed_at >= self._shown_at + (seconds if self.settings.scale else 0)
        return in_time and self._shown is not None and self._shown == self._open_choice()

    def commit(self, act: Callable[[], object], *, seen_for: float = 0) -> None:
        """Make a choice that cannot be taken back, unless the key came too soon or is merely held down."""
        choice = self._shown

        def if_still_open() -> None:
            if self.is_running and choice == self._open_choice():
                act()
                self.session.changed()

        if self.was_seen(seen_for):
            if self.settings.scale:
                self.visit.enter.unless_held(if_still_open)
            else:
                act()

    def on_key(self) -> None:
        if self.table_session.playback.animating:
            self.table_session.playback.skip()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        table, mine = self.update.table, self.update.mine
        if action == "answer":
            return self.table_session.question is not None
        if action == "invite":
            return bool(self.session.me and self.session.me.address) and not table.tournament
        if action == "cover":
            has_secrets = (
                Variant.HIDDEN_BETS in table.variants
                and bool(table.game and mine)
                and not (self.scene.view and self.scene.view.payout)
            )
            return has_secrets and parameters[0] != self.table_session.covered
        return action != "menu" or parameters[0] == ("could sit" if self.table_session.open_seats else "stays")

    def action_answer(self, agree: bool) -> None:
        self.session.ask(c.Answer(agree))

    def action_cover(self, covered: bool) -> None:
        self.table_session.covered = covered

    def action_chat(self) -> None:
        session = self.session
        open_dialog(self.app, ChatLine(self.settings), lambda words: session.ask(c.Say(words)))

    def action_invite(self) -> None:
        me, table = self.session.me, self.update.table
        open_dialog(self.app, Scannable(self.settings, link(me, table.name, table.code), [invitation(me, table) or ""]))

    def action_phrases(self) -> None:
        _ = self._
        phrases = enumerate(wording.QUICK_PHRASES.items(), 1)
        items = [Item(str(number), _(words), c.Say(_(words), name)) for number, (name, words) in phrases]
        menu = Menu(self.settings, _("Quick phrases"), items, [_("Everyone reads them in their own language.")])
        open_dialog(self.app, menu, self.session.ask)

    def action_menu(self) -> None:
        open_table_menu(self.app, self.session, self.table_session)

    def action_react(self, reaction: c.Reaction) -> None:
        self.session.ask(c.React(reaction))

    def action_payout_table(self) -> None:
        _, view, table = self._, self.scene.view, self.update.table
        lines = Lines(help.payouts, _, view.race if view else 1, table.variants, table.sprint)
        open_dialog(self.app, Reader(self.settings, _("Payout table"), lambda: lines))

    def action_whole_log(self) -> None:
        settings, at_table = self.settings, self.table_session

        def lines() -> Lines:
            return Lines(_whole_log, settings.translator, at_table, at_table.edition)

        open_dialog(self.app, Reader(settings, self._("What was said"), lines, from_end=True))

    def heading(self) -> tuple[str, ...]:
        _, view = self._, self.scene.view
        if view is None:
            return (self.update.table.title,)
        race = _("Race {race} of 3", race=view.race) + (" " + _("×2 double") if factor(view.race) > 1 else "")
        return self.update.table.title, _("Sprint") if view.sprint else race

    def countdown(self) -> Line:
        seconds = self.table_session.seconds_left
        if seconds is None:
            return EMPTY
        if seconds and self._counted != (counted := (id(self.table_session.latest), math.ceil(seconds))):
            self._counted = counted
            self.set_timer(seconds % 1 + 0.01, self.session.changed)
        return text(self._("{seconds} s", seconds=math.ceil(seconds)) + " ", "barink bold")

    def hold_up(self) -> Line:
        """Why nobody can play just now, if that is so."""
        table = self.table_session.latest.table
        if table.trouble:
            return text(" " + wording.refusal(self._, table.trouble), "bad bold")
        if question := self.table_session.question:
            asked = talk.spoken(self._, table_news.asking(question, "big"))
            return gap(1) + asked + text(" " + self._("y agrees, and n refuses."), "accent bold")
        if self.table_session.can_take_over:
            return text(" " + self._("The table has stalled. You can take it over with m."), "bad bold")
        if self.table_session.is_owner and table.stalled:
            return text(" " + self._("The others have waited long, and may take over the table."), "bad bold")
        if self.table_session.is_owner and table.paused:
            return text(" " + self._("Paused. Go on with m."), "bad bold")
        if table.paused:
            return text(" " + self._("Paused. The table's owner can go on with m."), "bad bold")
        return EMPTY
