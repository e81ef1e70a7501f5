"""Draw a review's report: chances through the game, luck and accuracy, the moments that mattered, and the rolls.

A step is the index of one action in the game's record.
"""

from collections import Counter
from itertools import count
from typing import NamedTuple

from wc_core.actions import Roll
from wc_core.components import DIE, Symbol
from wc_tui.client import review_text
from wc_tui.client.game_review import GameReview
from wc_tui.client.phrase import Phrase
from wc_tui.client.review_text import Moment
from wc_tui.drawing import players, talk
from wc_tui.drawing.bar_chart import EIGHTHS_IN_A_ROW, bar_row
from wc_tui.drawing.bars import heading
from wc_tui.drawing.line import EMPTY, Line, flow, gap, join, paragraph, text, wrap
from wc_tui.text.i18n import N_, Translator
from wc_tui.text.wording import SYMBOLS

_SCORE_WIDTHS = {N_("luck"): 6, N_("gave away"): 11, N_("accuracy"): 10}
_MIN_WIDTH_FOR_SCORES_BESIDE_CHART = 72
_ROWS_OUTSIDE_CHART = 18
_MAX_CHART_ROWS_PER_PLAYER = 4
_MIN_WIDTH_FOR_RACE_LABEL = 9


class Block(NamedTuple):
    """Some of the report's lines, and the number of the moment that they describe, if they describe one."""

    lines: list[Line]
    moment: int | None = None


def report(
    _: Translator, game_review: GameReview, seat: int, width: int, height: int, *, is_touch: bool
) -> list[Block]:
    """Draw the whole report on one seat's game, with a progress bar in place of what is not yet worked out."""
    rows_per_player = (height - _ROWS_OUTSIDE_CHART) // len(game_review.record.players)
    rows_per_player = max(1, min(_MAX_CHART_ROWS_PER_PLAYER, rows_per_player))
    lines = _win_chance_chart(_, game_review, seat, width, rows_per_player)
    if game_review.progress < 1:
        lines += [EMPTY, _progress_bar(_, game_review.progress, width), EMPTY]
        moments = []
    else:
        if width < _MIN_WIDTH_FOR_SCORES_BESIDE_CHART:
            lines += _score_table(_, game_review, width)
        lines += paragraph(" ".join(review_text.notes_on_scores(_, game_review, seat)), width, "dim")
        moments = _moment_lists(_, game_review, seat, width, is_touch=is_touch)
    return [Block(lines), *moments, Block(_roll_counts(_, game_review, width))]


def _progress_bar(_: Translator, progress: float, width: int) -> Line:
    """Draw how much of the review has been worked out. `progress` runs from 0 to 1."""
    bar_width = min(30, width - len("Working it out:  100% "))
    bar = text("━" * round(bar_width * progress), "accent").fit(bar_width, fill="on select")
    return text(_("Working it out:") + " ") + bar + text(f" {progress:.0%}", "dim")


def _moment_lists(_: Translator, game_review: GameReview, seat: int, width: int, *, is_touch: bool) -> list[Block]:
    """Draw the game's turning points, and the seat's costliest and best choices, numbered in one sequence."""
    numbers = count(1)

    def section(title: str, moments: list[Moment]) -> list[Block]:
        blocks = [Block([heading(title, width)])]
        for moment in moments:
            number = next(numbers)
            lines = _marked_entry(_, "▸" if is_touch else str(number), moment.description, width)
            blocks.append(Block([*lines, EMPTY] if is_touch else lines, number))
        return blocks

    blocks = section(_("Turning points"), review_text.turning_points(game_review))
    mistakes = review_text.mistakes(game_review, seat)
    blocks += section(_("Costliest choices: {name}", name=game_review.record.players[seat]), mistakes)
    if not mistakes:
        blocks.append(Block([text(_("None worth naming."), "good")]))
    if best := review_text.best_choices(game_review, seat):
        blocks += section(_("Best choice"), best)
    return blocks


def _marked_entry(_: Translator, mark: str, description: Phrase, width: int) -> list[Line]:
    """Draw a phrase after its number or an arrow, wrapped with a hanging indent."""
    first, *rest = wrap(talk.draw_phrase(_, description), width - 2)
    return [text(f"{mark} ", "accent bold") + first, *(gap(2) + line for line in rest)]


def _score_headings(_: Translator) -> Line:
    """Draw the headings of the three columns of scores."""
    return join(text(_(label), "dim").fit(width, ">") for label, width in _SCORE_WIDTHS.items())


def _score_cells(game_review: GameReview, seat: int) -> Line:
    """Draw a seat's three scores, to go under `_score_headings`."""
    figures = review_text.scores(game_review, seat)
    luck_sign = figures["luck"][0]
    styles = {"luck": {"+": "good", "-": "bad"}.get(luck_sign, "dim"), "gave away": "", "accuracy": "info bold"}
    return join(text(figures[label], styles[label]).fit(width, ">") for label, width in _SCORE_WIDTHS.items())


def _score_table(_: Translator, game_review: GameReview, width: int) -> list[Line]:
    """Draw everyone's scores as a table, for a screen that is too narrow to have them beside the chart."""
    headings = _score_headings(_)
    name_width = max(4, width - len(headings))
    lines = [gap(name_width) + headings]
    for seat, name in enumerate(game_review.record.players):
        label = players.mark(seat) + gap(1) + players.shorten_name(name, name_width - 2)
        lines.append(label.fit(name_width) + _score_cells(game_review, seat))
    return lines


def _race_axis(_: Translator, game_review: GameReview, column_steps: list[int]) -> Line:
    """Draw the chart's axis, which marks where each race starts. `column_steps` has the step that each column shows."""
    columns_per_race = Counter(len(game_review.steps[step][1].races) for step in column_steps)
    has_room_for_words = min(columns_per_race.values()) >= _MIN_WIDTH_FOR_RACE_LABEL
    axis = EMPTY
    for race, columns in sorted(columns_per_race.items()):
        label = _("race {race}", race=race) if has_room_for_words else str(race)
        axis += text(f"│{label}", "dim").cut_or_pad(columns)
    return axis


def _win_chance_chart(
    _: Translator, game_review: GameReview, selected_seat: int, width: int, rows_per_player: int
) -> list[Line]:
    """Draw each player's chance of winning through the game as an area chart, with their scores if those fit."""
    player_names = game_review.record.players
    assessments = game_review.assessments
    widest_label = 3 + max(len(text(name)) for name in player_names)
    label_width = max(len("100% "), min(widest_label, width // 4))
    score_headings = _score_headings(_) if width >= _MIN_WIDTH_FOR_SCORES_BESIDE_CHART else EMPTY
    chart_width = width - label_width - len(score_headings)
    last_step = len(game_review.steps) - 1
    column_steps = [round(x * last_step / (chart_width - 1)) for x in range(chart_width)]
    lines = [
        heading(_("Chance of winning the game"), width),
        gap(label_width) + _race_axis(_, game_review, column_steps) + score_headings,
    ]
    for seat, name in enumerate(player_names):
        colour = players.colour(seat)
        chances = [assessments[step].chances[seat] if step < len(assessments) else 0 for step in column_steps]
        *upper_rows, bottom_row = _area_chart(chances, rows_per_player, colour)
        for index, row in enumerate(upper_rows):
            lines.append(text("100% " if index == 0 else "", "dim").fit(label_width, ">") + row)
        label = players.mark(seat) + text("▸" if seat == selected_seat else " ")
        label += players.shorten_name(name, label_width - 2, f"{colour} bold")
        score_cells = _score_cells(game_review, seat) if score_headings else EMPTY
        lines.append(label.fit(label_width) + bottom_row + score_cells)
    return lines


def _area_chart(values: list[float], rows: int, style: str) -> list[Line]:
    """Draw a column for each value from 0 to 1, in a chart that is `rows` high."""
    heights_in_eighths = [round(value * EIGHTHS_IN_A_ROW * rows) for value in values]
    lines = []
    for rows_below in reversed(range(rows)):
        lines.append(text(bar_row(heights_in_eighths, rows_below), style).on("panel"))
    return lines


def _roll_counts(_: Translator, game_review: GameReview, width: int) -> list[Line]:
    """Draw how often each symbol was rolled in the game, and how often it would be on average."""
    rolls = Counter(action.symbol for action, _game, _events in game_review.steps if isinstance(action, Roll))
    entries = []
    for symbol in Symbol:
        expected = rolls.total() * DIE.count(symbol) / len(DIE)
        count = text(str(rolls[symbol]), "bold")
        entries.append(text(f"{_(SYMBOLS[symbol])} ") + count + text(f" ({expected:.0f})", "dim"))
    return [heading(_("Rolls (and how many to expect)"), width), *flow(entries, width, 3)]
