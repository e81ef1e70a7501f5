"""The end of a game: the winner's circle, and the players in order."""

from random import Random

from wc_core.view import View
from wc_net.protocol.messages import Update
from wc_tui.drawing import art, money
from wc_tui.drawing.bars import heading
from wc_tui.drawing.line import EMPTY, Line, gap, join, text
from wc_tui.text.i18n import Translator, dollars
from wc_tui.text.results import ranking, verdict
from wc_tui.text.wording import ORDINALS

_CONFETTI = (("·", "chalk"), ("★", "gold"), ("•", "coat6"), ("·", "coat1"), ("•", "coat7"))


def circle(view: View, width: int, height: int, counted: float, ascii_only: bool) -> list[Line]:
    """The last race's winner in a ring of flowers, under confetti."""
    rng, lines = Random(round(counted * 8)), []
    for part in art.winners_circle(view.podium[0] if view.podium else 1, height, ascii_only=ascii_only):
        specks = (text(*rng.choice(_CONFETTI)) if rng.random() < 0.05 else gap(1) for _cell in range(width))
        lines.append(join(specks).on("infield").over((width - len(part)) // 2, part))
    return lines


def table(_: Translator, update: Update, view: View, width: int, counted: float) -> list[Line]:
    names = [seat.name for seat in update.table.seats]
    title = text(verdict(_, view, names), "goldink bold").fit(width, "^").on("gold")
    lines = [title, EMPTY, heading(_("Final standings"), width)]
    for place, seat in ranking(view):
        line = text(_(ORDINALS[place]), "accent bold" if place == 0 else "dim").fit(6)
        line += text(names[seat], "accent bold" if seat in update.mine else "bold").fit(17 if width > 60 else 11)
        line += text(dollars(round(view.money[seat] * counted, -1)), "good bold").fit(7, ">") + gap(1)
        wins = EMPTY
        if update.table.games > 1:
            wins = text(" " + _("wins: {wins}", wins=update.table.seats[seat].wins), "dim").fit(10, ">")
        room = width - len(line) - len(wins)
        lines.append(line + money.money_chart(view, seat, room, counted).fit(room) + wins)
    return [*lines, money.chart_key(_).fit(width, ">")]
