"""Draw the end of a game: the winner's circle, and the final standings."""

from random import Random

from wc_core.view import View
from wc_net.protocol.messages import Update
from wc_tui.client.phrase import horse_name, phrase
from wc_tui.drawing import art, money, players, talk
from wc_tui.drawing.bars import heading
from wc_tui.drawing.line import EMPTY, Line, flow, gap, join, paragraph, text
from wc_tui.text import names
from wc_tui.text.i18n import N_, Translator, dollars
from wc_tui.text.results import announce_winners, ranking
from wc_tui.text.wording import ORDINALS, RESULT_REASONS

_CONFETTI = (("·", "chalk"), ("★", "gold"), ("•", "coat6"), ("·", "coat1"), ("•", "coat7"))
_CONFETTI_DENSITY = 0.05
_CONFETTI_FRAMES = 8
_MAX_CAPTION_LINES = 2
_PLACE_WIDTH = 5
_MONEY_WIDTH = 8
_MIN_BAR_WIDTH = 8


def draw_confetti(rng: Random, width: int) -> Line:
    """Draw a row of grass with confetti scattered on it."""
    cells = (text(*rng.choice(_CONFETTI)) if rng.random() < _CONFETTI_DENSITY else gap(1) for _x in range(width))
    return join(cells).on("infield")


def _winner_caption(_: Translator, update: Update, view: View, width: int) -> list[Line]:
    """Draw the sentence that says which horse won the last race, and who backed it."""
    horse = view.podium[0]
    backers = tuple(sorted(bet.seat for bet in view.bets if bet.horse == horse and bet.units))
    template = N_("{horse} won race {race} for") if backers else N_("{horse} won race {race}, unbacked.")
    sentence = talk.draw_phrase(_, phrase(template, race=view.race, horse=horse_name(view, horse)), "chalk")
    backer_names = [players.mark_and_name(_, seat, update.table.seats[seat], width, on_grass=True) for seat in backers]
    marks = players.marks_of(update.table.seats)
    lines = flow([sentence, *backer_names], width, 1)
    if len(lines) > _MAX_CAPTION_LINES:
        lines = flow([sentence, players.tokens(tuple(marks[seat] for seat in backers))], width, 1)
    return [line.fit(width, "^").on("infield") for line in lines]


def circle(
    _: Translator, update: Update, view: View, size: tuple[int, int], counted: float, ascii_only: bool
) -> list[Line]:
    """Draw the last race's winner in a ring of flowers, among confetti, above a caption.

    The confetti moves as `counted`, the progress of counting up the money, runs from 0 to 1.
    """
    width, height = size
    rng = Random(round(counted * _CONFETTI_FRAMES))
    caption = _winner_caption(_, update, view, width)
    lawn = art.draw_winners_circle(view.podium[0], width, max(0, height - len(caption)), ascii_only=ascii_only)
    lines = [draw_confetti(rng, width).over((width - len(row)) // 2, row) for row in lawn]
    return lines + caption


def explain_result(_: Translator, update: Update) -> Line:
    """Draw why the game counts for less than usual for this player, or nothing if it does not."""
    reason = RESULT_REASONS.get(update.result_reason)
    return text(" " + _(reason), "info") if reason else EMPTY


def table(_: Translator, update: Update, view: View, width: int, counted: float) -> list[Line]:
    """Draw who won, and a row for each player with their place and money, and a bar if there is room.

    `counted` runs from 0 to 1 while the money counts up.
    """
    seats = update.table.seats
    announcement = announce_winners(_, view, [names.translated_player_name(_, seat) for seat in seats])
    lines = [line.fit(width, "^").on("gold") for line in paragraph(announcement, width, "goldink bold")]
    lines += [EMPTY, heading(_("Final standings"), width)]
    is_rematch = update.table.games > 1
    wins = [text(" " + _("wins: {wins}", wins=seat.wins), "dim") if is_rematch else EMPTY for seat in seats]
    free_width = width - _PLACE_WIDTH - _MONEY_WIDTH - max(map(len, wins))
    name_width = min(players.widest_name(_, seats), free_width)
    bar_width = free_width - name_width - 1
    has_bars = bar_width >= _MIN_BAR_WIDTH
    for place, seat in ranking(view):
        line = text(_(ORDINALS[place]), "accent bold" if place == 0 else "dim").fit(_PLACE_WIDTH)
        line += players.mark_and_name(_, seat, seats[seat], name_width).fit(name_width)
        line += text(dollars(round(view.money[seat] * counted, -1)), "bold").fit(_MONEY_WIDTH, ">")
        if has_bars:
            line += gap(1) + money.money_bar(view, seat, bar_width, counted).fit(bar_width)
        lines.append(line + wins[seat])
    if has_bars and not view.sprint:
        lines.append(money.money_bar_legend(_).fit(width, ">"))
    return lines
