"""The race: on the oval, in lanes, or in narrow lanes on a phone."""

from collections.abc import Hashable
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from wc_core import track
from wc_core.components import HOME
from wc_core.view import Landing
from wc_net.protocol import commands as c
from wc_tui.client.animation import Scene
from wc_tui.client.app_state import AppState
from wc_tui.client.phrase import Phrase, PositionName, Term, horse_name, phrase
from wc_tui.client.running_order import outlook
from wc_tui.drawing import art, course, talk
from wc_tui.drawing.course import RaceFrame, RaceLayout
from wc_tui.drawing.line import EMPTY, Line, gap, text
from wc_tui.screens.horse_choice import HORSE_KEYS, HorseChoiceScreen
from wc_tui.screens.table import table_bindings
from wc_tui.text.i18n import N_, Translator
from wc_tui.text.names import translated_horse_name
from wc_tui.text.wording import ORDINALS, SYMBOLS
from wc_tui.widgets.drawing import Drawing
from wc_tui.widgets.group import Group
from wc_tui.widgets.horse_cards import HorseCards
from wc_tui.widgets.track import Track

# An Enter that comes sooner than this after the die has settled was meant to hurry it.
_REACTION_SECONDS = 0.2
_WIDTH_FOR_THE_DIE = 60


def _die(size: Size, _: Translator, scene: Scene) -> tuple[Line, ...]:
    return course.draw_scene_die(_, scene, size=0)[: size.height]


class RaceScreen(HorseChoiceScreen):
    """The player presses Enter to roll, picks a horse, and presses Enter to move it."""

    OWN_KEYS = (
        Binding("enter", "move", N_("move")),
        Binding("enter,space", "roll", N_("roll")),
        *HORSE_KEYS,
        Binding("right,tab", "step(1)"),
        Binding("left", "step(-1)"),
    )
    BINDINGS = table_bindings(OWN_KEYS)
    DEFAULT_CLASSES = "race"

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._track = Track()
        self._cards = HorseCards()
        self._die = Drawing("die")
        self._shown_plan: RaceLayout | None = None

    def compose_body(self) -> ComposeResult:
        yield self._track
        yield Group(self._cards, self.purses, Group(self._die, self.commentary, id="talk"), id="below")

    @property
    def _plan(self) -> RaceLayout:
        """Which parts of the race have room in this window."""
        return course.choose_race_layout(self.body_width, self.body_rows, tv=self.mode.is_tv)

    @property
    def _has_no_room_for_die(self) -> bool:
        plan = self._plan
        return not plan.shape and (not plan.rail or self.app.size.width < _WIDTH_FOR_THE_DIE)

    def _lay_out(self, plan: RaceLayout) -> None:
        """Set the CSS classes that place the widgets as a plan says."""
        is_oval = bool(plan.shape)
        if plan != self._shown_plan:
            self._shown_plan = plan
            self.set_class(is_oval, "oval", update=False)
            self.set_class(is_oval and plan.cards and plan.spare < course.COMMENTARY_ROWS, "flat", update=False)
            self.set_class(not plan.cards, "no-cards", update=False)
            self.update_node_styles()
        # The oval has the die in its infield.
        has_own_die = not (is_oval or self._has_no_room_for_die)
        if self._die.display != has_own_die:
            self._die.display = has_own_die

    def show_body(self) -> None:
        _ = self._
        table_session = self.table_session
        covered = table_session.covered
        plan = self._plan
        self._lay_out(plan)
        if_it_ended_now = outlook(self.view, self.scene.runner, covered)
        race = RaceFrame(
            _, self.scene, self.view, if_it_ended_now, plan, self.cursor, covered, self.settings.ascii_only
        )
        self._track.show(race)
        self._cards.show(race, table_session.odds, self.shows_odds)
        self.purses.show(_, race.purses, min(plan.purses, plan.purses + plan.spare - self.rows_for_a_hint))
        self._die.draw(_die, _, self.scene)
        self.commentary.show(_, table_session)

    def own_choice(self) -> Hashable:
        return self.update.seq if self.to_play else None

    def why_not(self, horse: int) -> str:
        line = N_("{horse} is home.") if horse in self.view.podium else N_("{horse} has already moved in this round.")
        return self._(line, horse=horse_name(self.view, horse))

    def own_enter_button(self) -> str:
        if self.cursor is None:
            return ""
        return self._("Move {horse}", horse=translated_horse_name(self._, self.view.field[self.cursor - 1].name))

    def turn_label(self) -> str:
        return self._("YOUR MOVE") if self.is_choosing else self._("YOUR ROLL")

    def own_prompt(self) -> Line:
        _ = self._
        view = self.view
        scene = self.scene
        if scene.tumbling and self._has_no_room_for_die:
            return text(f" {art.GLYPHS[scene.tumbling]} …", "dim")
        if scene.runner and not scene.tumbling:
            return text(" " + _("Blocked! It falls back."), "bad bold") if scene.blocked else EMPTY
        if scene.tumbling or view.roll is None:
            return self._roll_prompt()
        rolled = text(f" {art.GLYPHS[view.roll]} {_(SYMBOLS[view.roll]).upper()} ", "bold")
        if not self.is_choosing:
            return rolled + self.waiting_line(N_("{name} is choosing a horse."))
        landing = next((landing for landing in view.landings if landing.horse == self.horse), None)
        if landing is None:
            return rolled + self.pick_a_horse_line()
        return self.hint_line() or rolled + gap(1) + talk.draw_phrase(_, self._move_in_words(landing))

    def _roll_prompt(self) -> Line:
        """Return the prompt for before the die has settled."""
        if self.to_play:
            return text(" " + self._("Your turn. Press Enter to roll."), "accent bold")
        if self.view.turn in self.update.mine:
            return EMPTY
        return self.waiting_line(N_("{name} is about to roll."))

    def _move_in_words(self, landing: Landing) -> Phrase:
        """Return the question that describes the move under the cursor."""
        view = self.view
        horse = horse_name(view, landing.horse)
        if landing.end == HOME:
            return phrase(N_("Bring {horse} home {place}?"), "big", horse=horse, place=Term(ORDINALS[len(view.podium)]))
        space = PositionName(landing.end)
        blocker = track.blocker(view.positions, landing.aim) if landing.end < landing.aim else None
        if blocker and not self.has_class("-narrow"):
            line = N_("Move {horse}? {other} blocks it: to {space}.")
            return phrase(line, "big", horse=horse, other=horse_name(view, blocker), space=space)
        spaces = landing.end - view.positions[landing.horse - 1]
        return phrase(N_("Move {horse} by {spaces}, to {space}?"), "big", horse=horse, spaces=spaces, space=space)

    def is_own_key_offered(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "move":
                return self.cursor is not None
            case "roll":
                return self.to_play and not self.is_choosing
        return super().is_own_key_offered(action, parameters)

    def action_roll(self) -> None:
        if self.was_seen():
            self.table_session.act(self.table_session.offered[0])

    def action_move(self) -> None:
        move = c.MoveHorse(self.update.seq, self.horse or 0)
        self.make_final_choice(partial(self.table_session.act, move), seen_for=_REACTION_SECONDS)
