"""Choose the race screen's layout, and hold all that one frame of a race is drawn from."""

from functools import lru_cache
from typing import NamedTuple

from wc_core.components import HORSES
from wc_core.view import View
from wc_net.protocol.messages import Odds
from wc_tui.client.animation import Scene
from wc_tui.client.running_order import Outlook
from wc_tui.drawing import oval
from wc_tui.drawing.highlight import draw_highlight
from wc_tui.drawing.line import Line
from wc_tui.drawing.purses import MoneyState
from wc_tui.text.i18n import Translator

COMMENTARY_ROWS = 3
"""The rows that commentary needs."""
_CARD_TABLE_ROWS = 1 + len(HORSES)
_MIN_WIDTH_FOR_CARDS_BESIDE_LANES = 66
# These are a row each for the money, the order of play and the commentary.
_ROWS_UNDER_TALL_LANES = 3
_MAX_MONEY_ROWS = 7


class RaceLayout(NamedTuple):
    """The layout of the race screen: which parts have room, and how many rows they get."""

    shape: oval.OvalShape | None = None
    """The oval's dimensions, or None if the track is drawn as lanes."""
    cards: bool = False
    """Whether a table of the horses' cards goes with the oval. A lane has its horse's card with it."""
    is_stacked: bool = False
    """Whether each card is above its lane, and not beside it."""
    lane_rows: int = 2
    horses_shown: int = len(HORSES)
    """In the tutorial, a small window has room for only some of the lanes."""
    purses: int = 0
    """The rows for the players' money."""
    order_of_play: bool = False
    spare: int = 0
    """The rows that are left for commentary, under all the rest."""

    @property
    def rows_per_horse(self) -> int:
        return self.lane_rows + 1 if self.is_stacked else self.lane_rows


@lru_cache(maxsize=256)
def choose_race_layout(width: int, rows: int, *, tv: bool = False, is_touch: bool = False) -> RaceLayout:
    """Choose the race screen's layout for this much room: an oval if one fits, and otherwise lanes.

    A player always gets the horses' cards. A TV gets the largest oval that fits, and the cards only if room is left.
    A touch screen always gets lanes, since a horse on the oval is too small for a finger.
    """
    shape = oval.largest_shape(width, rows - (1 if tv else _CARD_TABLE_ROWS))
    if shape is None or is_touch:
        return _lanes_layout(width, rows)
    free_rows = rows - shape.height
    has_cards = not tv or free_rows >= _CARD_TABLE_ROWS + COMMENTARY_ROWS
    if has_cards:
        free_rows -= _CARD_TABLE_ROWS
    return RaceLayout(shape, cards=has_cards, order_of_play=has_cards, spare=free_rows)


def _lanes_layout(width: int, rows: int) -> RaceLayout:
    """Lay out the lanes under their heading, and share the rows that are left among the rest."""
    layout = RaceLayout(is_stacked=width < _MIN_WIDTH_FOR_CARDS_BESIDE_LANES)
    if layout.is_stacked and 1 + layout.rows_per_horse * len(HORSES) + _ROWS_UNDER_TALL_LANES > rows:
        layout = layout._replace(lane_rows=1)
    horses_shown = min(len(HORSES), (rows - 1) // layout.rows_per_horse)
    free_rows = rows - 1 - horses_shown * layout.rows_per_horse
    has_order_of_play = free_rows >= _ROWS_UNDER_TALL_LANES
    if has_order_of_play:
        free_rows -= 1
    money_rows = min(free_rows, max(1, free_rows - COMMENTARY_ROWS), _MAX_MONEY_ROWS)
    return layout._replace(
        horses_shown=horses_shown, purses=money_rows, order_of_play=has_order_of_play, spare=free_rows - money_rows
    )


class RaceFrame(NamedTuple):
    """Everything that one frame of a race is drawn from."""

    translator: Translator
    scene: Scene
    view: View
    outlook: Outlook
    plan: RaceLayout
    cursor: int | None
    """The selected horse, if there is one."""
    covered: bool
    """Whether the player's own chips are concealed from someone else at the same screen."""
    with_odds: bool
    """Whether horses show their chances, and not what they pay. Those stay blank until `odds` have arrived."""
    odds: tuple[Odds, ...] | None
    ascii_only: bool

    @property
    def purses(self) -> MoneyState:
        """Return the money that each player would have if the race ended now."""
        seats = self.scene.update.table.seats
        money = self.outlook.money
        return MoneyState(seats, self.view.turn, self.view.money, money, live=True, guessed=self.outlook.guessed)

    def draw_highlight(self, width: int, height: int) -> list[Line]:
        """Draw the close-up of a horse that has just taken the pace chip or come home. Otherwise return no lines."""
        if not (self.scene.banner and self.scene.runner):
            return []
        return draw_highlight(
            self.translator, self.scene, width, height, covered=self.covered, ascii_only=self.ascii_only
        )
