"""What the screens at a table share: the scene that they draw, and the guard on final choices."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import islice

from textual.binding import Binding, BindingType

from wc_core.payout import factor
from wc_net.protocol.messages import Update
from wc_tui.actions import lists
from wc_tui.actions.action import PlayerAction
from wc_tui.client.app_state import AppState
from wc_tui.client.phrase import Phrase
from wc_tui.drawing.line import EMPTY, Line
from wc_tui.screens.bindings import bindings_for
from wc_tui.screens.game import GameScreen
from wc_tui.widgets.commentary_log import CommentaryLog

# Commentary may have followed a message by the time that the screen is drawn.
_PHRASES_SEARCHED_FOR_CHAT = 4


def table_bindings(own_keys: Sequence[Binding] = ()) -> list[BindingType]:
    """Return the `BINDINGS` of a screen at a table, for every mode."""
    local_lists = (lists.TUTORIAL, lists.REPLAY, lists.SECOND_TRY, lists.PUZZLE, lists.MISSED_ENDING)
    return bindings_for(own_keys, lists.TOURNAMENTS_TABLE, *local_lists, lists.TV)


class TableScreen(GameScreen):
    """A screen for one part of a game. Its mode has the first say on the prompt, the status and what Enter chooses."""

    BINDINGS = table_bindings()

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.read_state()
        self._shown_choice: Hashable = None
        self._choice_shown_at = 0.0
        self._keys_drawn_for: object = None

    def read_state(self) -> None:
        assert self.state.table_session
        self.table_session = self.state.table_session
        self.scene = self.table_session.playback.scene

    @property
    def update(self) -> Update:
        """The host's update that the scene belongs to. During an animation there may be later ones."""
        return self.scene.update

    @property
    def table_title(self) -> str:
        """What the table is called. A daily race's has only its date for a title."""
        table = self.update.table
        if table.daily is None:
            return table.title
        return self._("Daily race: practice") if table.daily.practice else self._("Daily race")

    def heading(self) -> tuple[str, ...]:
        _ = self._
        view = self.scene.view
        title = self.table_title
        if view is None or self.update.table.daily:
            return (title,)
        if view.sprint:
            return title, _("Sprint")
        race = _("Race {race} of 3", race=view.race)
        if factor(view.race) > 1:
            race += " " + _("×2 double")
        return title, race

    def title_parts(self) -> tuple[str, ...]:
        parts = self.mode.heading(self.heading())
        tournament = self.session.tournament
        if tournament and tournament.held and tournament.has_a_round_to_come and self.update.table.tournament:
            return *parts[:-1], self._("{heading}, then on hold", heading=parts[-1])
        return parts

    def status(self) -> Line:
        status = self.mode.status(self.countdown())
        return self.own_status() if status is None else status

    def own_status(self) -> Line:
        """Return the status, for when the mode has none."""
        return EMPTY

    def prompt(self) -> Line:
        prompt = self.mode.prompt(self.table_session)
        return self.own_prompt() + self.mode.after_prompt(self.table_session) if prompt is None else prompt

    def own_prompt(self) -> Line:
        """Return the prompt, for when the mode has none."""
        return EMPTY

    def cut_chat(self) -> Phrase | None:
        recent = islice(reversed(self.table_session.log), _PHRASES_SEARCHED_FOR_CHAT)
        latest = next((said for said in recent if said.tone == "chat"), None)
        if latest is None:
            return None
        is_cut = any(log.is_too_short_for(self._, latest) for log in self.query(CommentaryLog))
        return latest if is_cut else None

    def seconds_left(self) -> float | None:
        return self.table_session.seconds_left

    def seconds_ticking(self) -> float | None:
        return self.table_session.seconds_to_vote or self.seconds_left()

    def show_keys(self) -> None:
        """Draw the key bar if anything that decides it has changed. That is half of the cost of moving the cursor."""
        table_session = self.table_session
        own_keys = [shown for mark in lists.ScreenKeys for shown in self.offered_own_keys(mark)]
        table_state = (table_session.latest, self.update, table_session.offered, table_session.covered)
        switches = (
            self.state.bot_level,
            table_session.prefers_odds,
            table_session.hint,
            self.session.daily_results,
            table_session.playback.is_up_to_date,
        )
        deciding = (
            dict(self.settings.chosen),
            self.session.me,
            table_state,
            switches,
            self.mode.open_choice(),
            own_keys,
        )
        if deciding != self._keys_drawn_for:
            self._keys_drawn_for = deciding
            super().show_keys()

    def after_show(self) -> None:
        """Note when a new choice came on screen."""
        super().after_show()
        choice = self._open_choice()
        if choice != self._shown_choice:
            self._shown_choice = choice
            self._choice_shown_at = self.state.enter_guard.clock.now()

    def own_choice(self) -> Hashable:
        """Return a value that names the choice which Enter would now make, or None if there is none."""
        return None

    def _open_choice(self) -> Hashable:
        """Return the choice that the player can see, or None if there is a dialog, an animation or a newer scene."""
        playback = self.table_session.playback
        if not self.is_active or self.scene is not playback.scene or playback.animating:
            return None
        return self.mode.open_choice() or self.own_choice()

    def was_seen(self, seconds: float = 0) -> bool:
        """Return whether the choice had been on screen for this long when the key was pressed."""
        if self._shown_choice is None or self._shown_choice != self._open_choice():
            return False
        needed = seconds if self.settings.animation_scale else 0
        return self.state.enter_guard.pressed_at >= self._choice_shown_at + needed

    def make_final_choice(self, choose: Callable[[], object], *, seen_for: float = 0) -> None:
        """Make a choice that cannot be taken back, unless the key came too soon or is merely held down."""
        if not self.was_seen(seen_for):
            return
        choice = self._shown_choice

        def choose_if_still_open() -> None:
            if self.is_running and choice == self._open_choice():
                choose()
                self.session.changed()

        if self.settings.animation_scale:
            self.state.enter_guard.unless_held(choose_if_still_open)
        else:
            choose()

    def perform(self, action: PlayerAction, *arguments: str) -> None:
        if action.is_final:
            self.make_final_choice(partial(self.frontend.perform, action, *arguments))
        else:
            super().perform(action, *arguments)

    def on_key(self) -> None:
        self.skip_animation()

    def skip_animation(self) -> None:
        if self.table_session.playback.animating:
            self.table_session.playback.skip()
