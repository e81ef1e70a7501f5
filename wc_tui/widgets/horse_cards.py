"""The horse cards, in a race and in the bet panel, and the players' money."""

from textual import events
from textual.geometry import Size
from textual.message import Message

from wc_core.components import HORSES
from wc_net.protocol.messages import Odds, Update
from wc_tui.drawing import bet_board, cards, players
from wc_tui.drawing.bet_card import Betting
from wc_tui.drawing.course import Course
from wc_tui.drawing.line import Line, centred
from wc_tui.text.i18n import Translator
from wc_tui.widgets.drawing import Drawing
from wc_tui.widgets.track import HorseClicked

AllOdds = tuple[Odds, ...] | None


def _first_shown(height: int, update: Update, cursor: int | None) -> int:
    """Under a coach, a phone has rows for only some of the horses."""
    to_move = (horse for horse in HORSES if update.view and horse not in update.view.moved)
    return max(1, min((cursor or next(to_move, 1)) - 1, len(HORSES) + 2 - height))


def _cards(
    size: Size, _: Translator, update: Update, cursor: int | None, covered: bool, odds: AllOdds, with_odds: bool
) -> list[Line]:
    lines = cards.cards(_, update, size.width, cursor, covered, odds, with_odds)
    return [lines[0], *lines[_first_shown(size.height, update, cursor) :]][: size.height]


def _moment(size: Size, shown: Course) -> list[Line]:
    return shown.moment(*size)


class HorseCards(Drawing):
    """With no infield to show a big moment in, they give way to it."""

    def show(self, shown: Course, odds: AllOdds, with_odds: bool) -> None:
        self._shown = shown.scene.update, shown.cursor
        if shown.scene.banner and shown.scene.runner and not shown.plan.shape:
            self.draw(_moment, shown)
        else:
            self.draw(_cards, shown.translator, shown.scene.update, shown.cursor, shown.covered, odds, with_odds)

    def on_click(self, event: events.Click) -> None:
        if event.y and (horse := event.y - 1 + _first_shown(self.size.height, *self._shown)) in HORSES:
            self.post_message(HorseClicked(horse))


def _board(size: Size, betting: Betting, rows: int) -> list[Line]:
    return bet_board.board(betting, size.width, rows)


class ChipClicked(Message):
    def __init__(self, chip: int) -> None:
        super().__init__()
        self.chip = chip


class BetBoard(Drawing):
    def show(self, betting: Betting, rows: int) -> None:
        self._betting, self._rows = betting, rows
        self.draw(_board, betting, rows)

    def on_click(self, event: events.Click) -> None:
        if (chip := bet_board.chip_at(self._lines(self.drawn_size), event.x, event.y)) is not None:
            self.post_message(ChipClicked(chip))
        elif horse := bet_board.horse_at(self._betting, self.size.width, self._rows, event.x, event.y):
            self.post_message(HorseClicked(horse))


def _purses(size: Size, _: Translator, purses: players.Purses, rows: int) -> list[Line]:
    lines = list(players.in_rows(_, purses, size.width, rows)) if rows > 0 else []
    return centred(lines, size.width) if size.width > 100 else lines


class Purses(Drawing):
    def show(self, _: Translator, purses: players.Purses, rows: int) -> None:
        self.draw(_purses, _, purses, rows)
