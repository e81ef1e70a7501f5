"""The horse cards with everyone's chips, and the players' money."""

from textual import events
from textual.geometry import Size

from wc_core.components import HORSES
from wc_net.protocol.messages import Odds, Update
from wc_tui.drawing import cards
from wc_tui.drawing.line import Line
from wc_tui.text.i18n import Translator
from wc_tui.widgets.drawing import Drawing
from wc_tui.widgets.track import HorseClicked

AllOdds = tuple[Odds, ...] | None


def _cards(
    size: Size, _: Translator, update: Update, cursor: int | None, covered: bool, odds: AllOdds, with_odds: bool
) -> list[Line]:
    heading, *rows = cards.cards(_, update, size.width, cursor, covered, odds, with_odds)
    if size.height > 1 + len(rows):
        return [heading, cards.die_odds(_, size.width, len(update.table.seats), with_odds), *rows]
    return [heading, *rows]


class HorseCards(Drawing):
    """Given a row to spare, it shows the chance of each symbol too."""

    def show(
        self, _: Translator, update: Update, cursor: int | None, covered: bool, odds: AllOdds, with_odds: bool
    ) -> None:
        self.draw(_cards, _, update, cursor, covered, odds, with_odds)

    def on_click(self, event: events.Click) -> None:
        if (horse := event.y + 1 + len(HORSES) - self.size.height) in HORSES:
            self.post_message(HorseClicked(horse))


def _purses(size: Size, _: Translator, update: Update) -> list[Line]:
    return cards.players(_, update, size.width) if size.height > 1 else [cards.purses(_, update, size.width)]


class Purses(Drawing):
    """On one line, or a line each."""

    def show(self, _: Translator, update: Update) -> None:
        self.draw(_purses, _, update)
