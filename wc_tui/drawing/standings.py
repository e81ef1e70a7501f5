"""The end of a game: the winner's circle, and the players in order."""

from random import Random

from wc_core.view import View
from wc_net.protocol.messages import Update
from wc_tui.client.phrase import horse_name, phrase
from wc_tui.drawing import art, money, players, talk
from wc_tui.drawing.bars import heading
from wc_tui.drawing.line import EMPTY, Line, flow, gap, join, paragraph, text
from wc_tui.text import names
from wc_tui.text.i18n import N_, Translator, dollars
from wc_tui.text.results import ranking, verdict
from wc_tui.text.wording import ORDINALS

_CONFETTI = (("·", "chalk"), ("★", "gold"), ("•", "coat6"), ("·", "coat1"), ("•", "coat7"))
_SHORTEST_BAR = 8


def confetti(rng: Random, width: int) -> Line:
    return join(text(*rng.choice(_CONFETTI)) if rng.random() < 0.05 else gap(1) for _cell in range(width)).on("infield")


def _caption(_: Translator, update: Update, view: View, width: int) -> list[Line]:
    horse = view.podium[0]
    backers = [at for at in range(view.seats) if (bet := view.bet(at, horse)) and bet.units]
    line = N_("{horse} won race {race} for") if backers else N_("{horse} won race {race}, unbacked.")
    said = talk.spoken(_, phrase(line, race=view.race, horse=horse_name(view, horse)), "chalk")
    lines = flow(
        [said, *(players.named(_, at, update.table.seats[at], width, on_grass=True) for at in backers)], width, 1
    )
    if len(lines) > 2:
        lines = flow([said, players.tokens(tuple(backers))], width, 1)
    return [line.fit(width, "^").on("infield") for line in lines]


def circle(
    _: Translator, update: Update, view: View, size: tuple[int, int], counted: float, ascii_only: bool
) -> list[Line]:
    """The last race's winner in a ring of flowers, under confetti, and whose horse it was."""
    (width, height), rng, lines = size, Random(round(counted * 8)), []
    caption = _caption(_, update, view, width)
    for part in art.winners_circle(view.podium[0], width, max(0, height - len(caption)), ascii_only=ascii_only):
        lines.append(confetti(rng, width).over((width - len(part)) // 2, part))
    return [*lines, *caption]


def table(_: Translator, update: Update, view: View, width: int, counted: float) -> list[Line]:
    seats = update.table.seats
    title = paragraph(verdict(_, view, [names.of_seat(_, seat) for seat in seats]), width, "goldink bold")
    lines = [*(line.fit(width, "^").on("gold") for line in title), EMPTY, heading(_("Final standings"), width)]
    wins = [text(" " + _("wins: {wins}", wins=seat.wins) if update.table.games > 1 else "", "dim") for seat in seats]
    figures = 5 + 8 + max(map(len, wins))
    name = min(players.widest(_, seats), width - figures)
    bar = room if (room := width - figures - name - 1) >= _SHORTEST_BAR else 0
    for place, seat in ranking(view):
        line = text(_(ORDINALS[place]), "accent bold" if place == 0 else "dim").fit(5)
        line += players.named(_, seat, seats[seat], name).fit(name)
        line += text(dollars(round(view.money[seat] * counted, -1)), "bold").fit(8, ">")
        lines.append(
            line + (gap(1) + money.money_chart(view, seat, bar, counted).fit(bar) if bar else EMPTY) + wins[seat]
        )
    return [*lines, money.chart_key(_).fit(width, ">")] if bar and not view.sprint else lines
