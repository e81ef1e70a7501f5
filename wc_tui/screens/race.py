"""The race: in lanes, or in a large window on the oval."""

from collections.abc import Hashable
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from wc_core import track
from wc_core.components import HOME, HORSES
from wc_core.view import Landing
from wc_net.protocol import commands as c
from wc_net.protocol.messages import Update
from wc_tui.client.app_state import AppState
from wc_tui.client.phrase import Phrase, PositionName, Term, horse_name, phrase
from wc_tui.client.running_order import money_changes, order_of_play, outlook
from wc_tui.drawing import art, order, purses, talk
from wc_tui.drawing.line import EMPTY, Line, gap, text
from wc_tui.drawing.race_frame import COMMENTARY_ROWS, RaceFrame, RaceLayout, choose_race_layout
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


def _order_of_play(size: Size, _: Translator, update: Update) -> list[Line]:
    play = order_of_play(update.view) if update.view else None
    return [order.draw_order_of_play(_, play, update.table.seats, update.mine, size.width)] if play else []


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
        self._order = Drawing("order")
        self._shown_plan: RaceLayout | None = None

    def compose_body(self) -> ComposeResult:
        yield self._track
        yield Group(self._cards, Group(self.purses, self._order, self.commentary, id="beside-cards"), id="below")

    @property
    def _landing(self) -> Landing | None:
        """The move that is under the cursor, if there is one."""
        return next((landing for landing in self.view.landings if landing.horse == self.cursor), None)

    @property
    def has_horses_out_of_view(self) -> bool:
        return self._shown_plan is not None and self._shown_plan.horses_shown < len(HORSES)

    def _lay_out(self, plan: RaceLayout) -> None:
        """Set the CSS classes that place the widgets as a plan says."""
        if plan == self._shown_plan:
            return
        self._shown_plan = plan
        self.set_class(bool(plan.shape), "oval", update=False)
        self.set_class(plan.cards and plan.spare <= COMMENTARY_ROWS, "flat", update=False)
        self.set_class(not plan.cards, "no-cards", update=False)
        self.set_class(not plan.order_of_play, "no-order", update=False)
        self.update_node_styles()

    def _frame(self, plan: RaceLayout) -> RaceFrame:
        """Gather all that the race is drawn from."""
        scene = self.scene
        covered = self.table_session.covered
        # The ranks and the money change when a horse has landed, and not with each space that it passes.
        is_mid_move = scene.runner is not None and scene.banner is None
        if is_mid_move and self.update.view:
            if_it_ended_now = outlook(self.update.view, covered=covered)
        else:
            if_it_ended_now = outlook(self.view, scene.runner, covered)
        odds = self.table_session.odds
        ascii_only = self.settings.ascii_only
        return RaceFrame(
            self._, scene, self.view, if_it_ended_now, plan, self.cursor, covered, self.shows_odds, odds, ascii_only
        )

    def show_body(self) -> None:
        _ = self._
        plan = choose_race_layout(self.body_width, self.body_rows, tv=self.mode.is_tv, is_touch=self.settings.is_touch)
        self._lay_out(plan)
        frame = self._frame(plan)
        self._track.show(frame)
        if plan.cards:
            self._cards.show(frame)
        self.purses.show(_, frame.purses, min(plan.purses, plan.purses + plan.spare - self.rows_for_a_long_prompt))
        self._order.draw(_order_of_play, _, self.update)
        if landing := self._landing:
            changes = money_changes(self.view, landing, frame.covered)
            width = self.commentary.size.width or self.body_width - 2
            footer = purses.draw_changes(_, self.update.table.seats, changes, width)
            self.commentary.show_above(_, self.table_session, footer)
        else:
            self.commentary.show(_, self.table_session)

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
        if scene.tumbling:
            return text(f" {art.GLYPHS[scene.tumbling]} …", "dim")
        if scene.runner:
            return text(" " + _("Blocked! It falls back."), "bad bold") if scene.blocked else EMPTY
        if view.roll is None:
            return self._roll_prompt()
        rolled = text(f" {art.GLYPHS[view.roll]} {_(SYMBOLS[view.roll]).upper()} ", "bold")
        if not self.is_choosing:
            return rolled + self.waiting_line(N_("{name} is choosing a horse."))
        landing = self._landing
        if landing is None:
            return rolled + self.pick_a_horse_line()
        if hint := self.hint_line():
            return hint
        question = gap(1) + talk.draw_phrase(_, self._move_in_words(landing))
        if len(rolled + question) > self.body_width:
            return text(f" {art.GLYPHS[view.roll]}", "bold") + question
        return rolled + question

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
        spaces = landing.end - view.positions[landing.horse - 1]
        if self.has_class("-narrow") and not spaces:
            return phrase(N_("Move {horse}? It is blocked."), "big", horse=horse)
        if self.has_class("-narrow"):
            return phrase(N_("Move {horse} by {spaces}?"), "big", horse=horse, spaces=spaces)
        if blocker:
            line = N_("Move {horse}? {other} blocks it: to {space}.")
            return phrase(line, "big", horse=horse, other=horse_name(view, blocker), space=space)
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
