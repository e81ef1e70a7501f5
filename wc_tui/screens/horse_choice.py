"""What the bets and the race share: the cursor on a horse, and hints."""

from collections.abc import Hashable

from textual.binding import Binding

from wc_core.actions import Bet
from wc_core.components import HORSES
from wc_core.view import View
from wc_net.protocol.errors import Code
from wc_net.protocol.messages import Hint, Update
from wc_tui.client import hints
from wc_tui.client.app_state import AppState
from wc_tui.drawing import bars, players, talk
from wc_tui.drawing.line import EMPTY, Line, gap, join, text
from wc_tui.screens.table import TableScreen
from wc_tui.text import wording
from wc_tui.text.i18n import N_
from wc_tui.text.names import player_name
from wc_tui.widgets.commentary_log import CommentaryLog
from wc_tui.widgets.horse_cards import MoneyPanel
from wc_tui.widgets.key_bar import ShownKey
from wc_tui.widgets.track import HorseClicked

HORSE_KEYS = (
    Binding("down", "step(1)", N_("horse"), key_display="1-7"),
    Binding("up", "step(-1)"),
    *(Binding(str(digit), f"pick({digit})") for digit in range(10)),
    Binding("h", "explain_no_hints"),
)


def _token(update: Update, seat: int) -> Line:
    """Draw a player's mark on their colour, for the title bar."""
    mark = players.mark_of(seat, update.table.seats[seat])
    return players.token(mark).fit(3, "^", f"on {players.colour(mark, on_grass=True)}")


class HorseChoiceScreen(TableScreen):
    """A screen on which the player picks a horse when it is their turn."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.horse: int | None = None
        """The horse under the cursor. It is None after the digit of a wrong horse, so that Enter plays no other."""
        self.purses = MoneyPanel()
        self.commentary = CommentaryLog()
        self._cursor_set_for: Hashable = None
        self._hint_followed: Hint | None = None

    @property
    def view(self) -> View:
        assert self.scene.view
        return self.scene.view

    @property
    def to_play(self) -> bool:
        """Whether the scene on this screen is the player's turn."""
        return self.table_session.to_play and self.scene is self.table_session.playback.scene

    @property
    def is_choosing(self) -> bool:
        """Whether the player is to pick a horse, and not only to roll."""
        return self.to_play and bool(self.view.choices)

    @property
    def cursor(self) -> int | None:
        """The horse to draw the cursor on, if any."""
        return self.horse if self.is_choosing else None

    @property
    def shows_odds(self) -> bool:
        return self.update.has_odds and self.table_session.prefers_odds

    @property
    def rows_for_a_long_prompt(self) -> int:
        """How many rows a long hint, or a mode's prompt, takes. The commentary gives way, and then the money."""
        prompt = self.mode.prompt(self.table_session) or self.hint_line()
        return len(bars.prompt_lines(prompt, self.body_width)) - 1

    @property
    def has_horses_out_of_view(self) -> bool:
        """Whether the window has no room for some of the horses."""
        raise NotImplementedError

    def move_cursor(self, horse: int | None, chip: int | None = None) -> None:
        """Put the cursor on a horse, and in the bet panel on a chip too."""
        self.horse = horse

    def why_not(self, horse: int) -> str:
        """Return the reason why the player cannot pick this horse."""
        raise NotImplementedError

    def turn_label(self) -> str:
        """Return the words in the title bar that say that it is the player's turn."""
        raise NotImplementedError

    def before_show(self) -> None:
        """Put the cursor on the default choice at the start of a turn, and on a hint's choice when one comes."""
        table_session = self.table_session
        turn = (id(table_session), self.update.seq)
        if self.is_choosing and self._cursor_set_for != turn:
            self._cursor_set_for = turn
            choice = table_session.default_choice(self.view)
            self.move_cursor(choice.horse, choice.chip if isinstance(choice, Bet) else None)
        hint = table_session.hint
        if hint and hint is not self._hint_followed:
            self._hint_followed = hint
            self.move_cursor(hint.horse, hint.chip)

    def own_status(self) -> Line:
        update = self.update
        status = self.countdown()
        if self.to_play:
            turn = self.view.turn or 0
            name = f"{update.table.seats[turn].name}: " if len(update.mine) > 1 else ""
            return status + _token(update, turn) + text(f" {name}{self.turn_label()} ", "goldink on gold bold")
        if len(update.mine) == 1:
            return status + text(self._("you") + " ", "haze") + _token(update, update.mine[0])
        return status if update.mine else status + text(self._("watching") + " ", "haze")

    def hint_line(self) -> Line:
        """Return the hint and its reasons, while the cursor is on the hint's horse."""
        hint = self.table_session.hint
        if hint is None or hint.horse != self.horse:
            return EMPTY
        phrases = hints.hint(self.view, self.update.table.seats, hint, covered=self.table_session.covered)
        return join(gap(1) + talk.draw_phrase(self._, said) for said in phrases)

    def waiting_line(self, template: str) -> Line:
        """Return a prompt about the player whose turn it is, and whether they are away. `template` takes their name."""
        seat = self.update.table.seats[self.view.turn or 0]
        line = text(" " + self._(template, name=player_name(seat)), "dim")
        if absence := players.away_status(self._, seat):
            line += text(f" ({absence})", "bad")
        return line

    def pick_a_horse_line(self) -> Line:
        """Return the prompt that lists the horses which can be picked."""
        horses = ", ".join(map(str, self._open_horses()))
        return text(" " + self._("Pick a horse: {horses}.", horses=horses), "accent bold")

    def _open_horses(self) -> list[int]:
        """Return the horses that the player can pick, in order."""
        return sorted({choice.horse for choice in self.view.choices})

    def is_own_key_offered(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "explain_no_hints":
            return self.is_choosing and not self.update.has_odds and self.local_place is None
        return self.is_choosing

    def action_step(self, direction: int) -> None:
        """Move the cursor to the next or the previous horse that can be picked."""
        horses = self._open_horses()
        if direction < 0:
            horses.reverse()
        following = horses.index(self.horse) + 1 if self.horse in horses else 0
        self.move_cursor(horses[following % len(horses)])

    def action_pick(self, horse: int) -> None:
        """Put the cursor on a horse, or say why that one cannot be picked."""
        if horse in self._open_horses():
            self.move_cursor(horse)
        else:
            self.move_cursor(None)
            self.session.on_notice(self.why_not(horse) if horse in HORSES else self._("The horses are 1 to 7."))

    def needs_a_button(self, key: ShownKey) -> bool:
        """Keep the button that steps through the horses, if some of them cannot be tapped."""
        return super().needs_a_button(key) or (key.action.startswith("step") and self.has_horses_out_of_view)

    def on_mouse_scroll_down(self) -> None:
        self._reveal_horse(-1)

    def on_mouse_scroll_up(self) -> None:
        self._reveal_horse(0)

    def _reveal_horse(self, index: int) -> None:
        """Bring the other horses into view, by putting the cursor on the first or the last that can be picked."""
        if self.is_choosing and self.has_horses_out_of_view:
            self.move_cursor(self._open_horses()[index])
            self.session.changed()

    def on_horse_clicked(self, event: HorseClicked) -> None:
        if self.is_choosing:
            self.action_pick(event.horse)
        else:
            self.skip_animation()

    def action_explain_no_hints(self) -> None:
        self.session.on_notice(wording.refusal(self._, Code.ODDS_OFF))
