"""The race: on the oval, in lanes, or squeezed onto a phone."""

from collections.abc import Hashable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from wc_core import track
from wc_core.components import HOME
from wc_core.view import Landing
from wc_net.protocol import commands as c
from wc_tui.client.animation import Scene
from wc_tui.client.phrase import Phrase, Spot, Term, Value, horse_name, phrase
from wc_tui.client.running_order import outlook
from wc_tui.client.visit import Visit
from wc_tui.dialogs.dialog import open_dialog
from wc_tui.dialogs.menu import confirm
from wc_tui.drawing import art, course, talk
from wc_tui.drawing.course import Course, Plan
from wc_tui.drawing.line import EMPTY, Line, gap, text
from wc_tui.screens.course import COURSE_KEYS, HORSE_KEYS, CoursePage
from wc_tui.screens.table import ANSWER_KEYS
from wc_tui.text.i18n import N_, Translator
from wc_tui.text.names import of_horse
from wc_tui.text.wording import ORDINALS, SYMBOLS
from wc_tui.widgets.drawing import MIN_WIDTH, Drawing
from wc_tui.widgets.group import Group
from wc_tui.widgets.horse_cards import HorseCards
from wc_tui.widgets.track import Track

RACE_KEYS = (
    Binding("enter", "move", N_("move")),
    Binding("enter,space", "roll", N_("roll")),
    *HORSE_KEYS,
    Binding("right,tab", "step(1)"),
    Binding("left", "step(-1)"),
)
# An Enter that comes sooner than this after the die has settled was meant to hurry it.
_REACTION = 0.2
_WIDTH_FOR_THE_DIE = 60


def _die(size: Size, _: Translator, scene: Scene) -> tuple[Line, ...]:
    return course.die(_, scene, size=0)[: size.height]


class Race(CoursePage):
    BINDINGS = [*ANSWER_KEYS, *RACE_KEYS, Binding("u", "take_back", N_("take back")), *COURSE_KEYS]
    DEFAULT_CLASSES = "race"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._track, self._cards, self._die = Track(), HorseCards(), Drawing("die")
        self._plan: Plan | None = None

    def compose_body(self) -> ComposeResult:
        yield self._track
        yield Group(self._cards, self.purses, Group(self._die, self.talk, id="talk"), id="below")

    def plan(self) -> Plan:
        return course.plan_for(max(MIN_WIDTH, self.app.size.width), self.rows)

    @property
    def _cramped(self) -> bool:
        """Whether the window has no room for the die."""
        plan = self.plan()
        return not plan.shape and (not plan.rail or self.app.size.width < _WIDTH_FOR_THE_DIE)

    def show_horses(self) -> None:
        _, view, at_table, plan = self._, self.view, self.table_session, self.plan()
        if plan != self._plan:
            self._plan = plan
            self.set_class(bool(plan.shape), "oval", update=False)
            self.set_class(bool(plan.shape) and plan.cards and plan.spare < course.TALK, "flat", update=False)
            self.set_class(not plan.cards, "no-cards", update=False)
            self.update_node_styles()
        if self._die.display != (with_die := not (plan.shape or self._cramped)):
            self._die.display = with_die
        now = outlook(view, self.scene.runner, at_table.covered)
        shown = Course(_, self.scene, view, now, plan, self.cursor, at_table.covered, self.settings.ascii_only)
        self._track.show(shown)
        self._cards.show(shown, at_table.odds, self.with_odds)
        self.purses.show(_, shown.purses, min(plan.purses, plan.purses + plan.spare - self.rows_for_a_hint))
        self._die.draw(_die, _, self.scene)
        self.talk.show(_, at_table)

    def choice(self) -> Hashable:
        return self.update.seq if self.to_play else None

    def why_not(self, horse: int) -> str:
        line = N_("{horse} is home.") if horse in self.view.podium else N_("{horse} has already moved in this round.")
        return self._(line, horse=horse_name(self.view, horse))

    def enter_words(self) -> str:
        horse = self.cursor and of_horse(self._, self.view.field[self.cursor - 1].name)
        return self._("Move {horse}", horse=horse) if horse else ""

    def call_to_play(self) -> str:
        return self._("YOUR MOVE") if self.choosing else self._("YOUR ROLL")

    def prompt(self) -> Line:
        _, view, scene = self._, self.view, self.scene
        if hold_up := self.hold_up():
            return hold_up
        if scene.tumbling:
            return text(f" {art.GLYPHS[scene.tumbling]} …", "dim") if self._cramped else self._about_to_roll()
        if scene.runner:
            return text(" " + _("Blocked! It falls back."), "bad bold") if scene.blocked else EMPTY
        if view.roll is None:
            return self._about_to_roll()
        rolled = text(f" {art.GLYPHS[view.roll]} {_(SYMBOLS[view.roll]).upper()} ", "bold")
        if not self.choosing:
            return rolled + self.waiting_for(N_("{name} is choosing a horse."))
        landing = next((landing for landing in view.landings if landing.horse == self.horse), None)
        if landing is None:
            return rolled + self.ask_for_a_horse()
        return self.hint_line() or rolled + gap(1) + talk.spoken(_, self._move_in_words(landing))

    def _about_to_roll(self) -> Line:
        if self.to_play:
            return text(" " + self._("Your turn. Press Enter to roll."), "accent bold")
        return EMPTY if self.view.turn in self.update.mine else self.waiting_for(N_("{name} is about to roll."))

    def _move_in_words(self, landing: Landing) -> Phrase:
        view = self.view
        values: dict[str, Value] = {"horse": horse_name(view, landing.horse), "space": Spot(landing.end)}
        values["spaces"] = landing.end - view.positions[landing.horse - 1]
        line = N_("Move {horse} by {spaces}, to {space}?")
        blocker = track.blocker(view.positions, landing.aim) if landing.end < landing.aim else None
        if landing.end == HOME:
            line, values["place"] = N_("Bring {horse} home {place}?"), Term(ORDINALS[min(len(view.podium), 2)])
        elif blocker and not self.has_class("-narrow"):
            line, values["other"] = N_("Move {horse}? {other} blocks it: to {space}."), horse_name(view, blocker)
        return phrase(line, "big", **values)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "move":
                return self.choosing and self.horse is not None
            case "take_back":
                return self.table_session.latest.may_take_back
            case "roll":
                return self.to_play and not self.choosing
        return super().check_action(action, parameters)

    def action_take_back(self) -> None:
        _, table, mine = self._, self.table_session.latest.table, self.table_session.latest.mine
        people = [
            seat
            for at, seat in enumerate(table.seats)
            if at not in mine and not (seat.bot or seat.program or seat.stand_in)
        ]
        if people or not self.table_session.latest.rating_may_rise:
            self.session.ask(c.TakeBack())
        else:
            note = _("Only bots are here to agree, so this game will not raise your rating.")
            open_dialog(
                self.app, confirm(self.settings, _("Take back your move?"), note, c.TakeBack()), self.session.ask
            )

    def action_roll(self) -> None:
        if self.was_seen():
            self.table_session.act(self.table_session.offered[0])

    def action_move(self) -> None:
        move = c.MoveHorse(self.update.seq, self.horse or 0)
        self.commit(lambda: self.table_session.act(move), seen_for=_REACTION)
