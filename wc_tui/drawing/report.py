"""Draw a review's report: chances through the game, luck and accuracy, the moments that mattered, and the rolls.

A step is the index of one action in the game's record.
"""

from collections import Counter

from wc_core import review
from wc_core.actions import Bet, Choice, Roll
from wc_core.components import DIE, Symbol
from wc_tui.client.game_review import GameReview
from wc_tui.client.phrase import Phrase, Term, Value, horse_name, phrase
from wc_tui.drawing import players, talk
from wc_tui.drawing.bars import heading
from wc_tui.drawing.line import EMPTY, Line, flow, gap, join, paragraph, text, wrap
from wc_tui.text.i18n import N_, Translator
from wc_tui.text.names import PlayerName
from wc_tui.text.wording import SYMBOLS

SCORES_EXPLAINED = N_(
    "Luck adds up the chance of winning that each roll gave, and can pass 100%. "
    "Gave away adds up what choices cost. Always the best is an accuracy of 100%."
)
_SCORE_WIDTHS = {N_("luck"): 6, N_("gave away"): 11, N_("accuracy"): 10}
_MIN_WIDTH_FOR_SCORES_BESIDE_CHART = 72
# The block at index n fills n eighths of its cell.
_EIGHTH_BLOCKS = " ▁▂▃▄▅▆▇█"
_MOMENTS_PER_LIST = 3
_ROWS_OUTSIDE_CHART = 18
_MAX_CHART_ROWS_PER_PLAYER = 4
_MIN_WIDTH_FOR_RACE_LABEL = 9


def moments(game_review: GameReview, seat: int) -> list[int]:
    """Return the steps that the report lists, in the order of their numbers. There are none until it is complete."""
    if game_review.progress < 1:
        return []
    assessments = game_review.assessments
    steps = [step for step, _seat in review.turning_points(assessments, _MOMENTS_PER_LIST)]
    steps += review.costliest_choices(assessments, seat, _MOMENTS_PER_LIST)
    best_step = review.best_choice(assessments, seat)
    if best_step is not None:
        steps.append(best_step)
    return steps


def report(_: Translator, game_review: GameReview, seat: int, width: int, height: int) -> list[Line]:
    """Draw the whole report on one seat's game, with a progress bar in place of what is not yet worked out."""
    rows_per_player = (height - _ROWS_OUTSIDE_CHART) // len(game_review.record.players)
    rows_per_player = max(1, min(_MAX_CHART_ROWS_PER_PLAYER, rows_per_player))
    lines = _win_chance_chart(_, game_review, seat, width, rows_per_player)
    if game_review.progress < 1:
        lines += [EMPTY, _progress_bar(_, game_review.progress, width), EMPTY]
    else:
        if width < _MIN_WIDTH_FOR_SCORES_BESIDE_CHART:
            lines += _score_table(_, game_review, width)
        lines += paragraph(_(SCORES_EXPLAINED), width, "dim")
        lines += _moment_lists(_, game_review, seat, width)
    return lines + _roll_counts(_, game_review, width)


def _progress_bar(_: Translator, progress: float, width: int) -> Line:
    """Draw how much of the review has been worked out. `progress` runs from 0 to 1."""
    bar_width = min(30, width - len("Working it out:  100% "))
    bar = text("━" * round(bar_width * progress), "accent").fit(bar_width, fill="on select")
    return text(_("Working it out:") + " ") + bar + text(f" {progress:.0%}", "dim")


def _moment_lists(_: Translator, game_review: GameReview, seat: int, width: int) -> list[Line]:
    """Draw the game's turning points, and the seat's costliest and best choices, numbered in one sequence."""
    assessments = game_review.assessments
    lines = [heading(_("Turning points"), width)]
    turning_points = review.turning_points(assessments, _MOMENTS_PER_LIST)
    for number, (step, gaining_seat) in enumerate(turning_points, 1):
        lines += _numbered_entry(_, number, turning_point(game_review, step, gaining_seat), width)
    lines.append(heading(_("Costliest choices: {name}", name=game_review.record.players[seat]), width))
    mistakes = review.costliest_choices(assessments, seat, _MOMENTS_PER_LIST)
    for number, step in enumerate(mistakes, len(turning_points) + 1):
        lines += _numbered_entry(_, number, mistake(game_review, step), width)
    if not mistakes:
        lines.append(text(_("None worth naming."), "good"))
    best_step = review.best_choice(assessments, seat)
    if best_step is not None:
        lines.append(heading(_("Best choice"), width))
        number = len(turning_points) + len(mistakes) + 1
        lines += _numbered_entry(_, number, best_choice(game_review, best_step), width)
    return lines


def _numbered_entry(_: Translator, number: int, description: Phrase, width: int) -> list[Line]:
    """Draw a phrase after its number, wrapped with a hanging indent."""
    first, *rest = wrap(talk.draw_phrase(_, description), width - 2)
    return [text(f"{number} ", "accent bold") + first, *(gap(2) + line for line in rest)]


def scores(game_review: GameReview, seat: int) -> dict[str, str]:
    """Return a seat's luck, what it gave away and its accuracy, as percentages by their untranslated labels."""
    assessments = game_review.assessments
    luck = round(100 * review.luck(assessments, seat))
    accuracy = review.accuracy(assessments, seat)
    return {
        "luck": f"{luck:+}%" if luck else "0%",
        "gave away": f"{review.given_away(assessments, seat):.0%}",
        "accuracy": "-" if accuracy is None else f"{accuracy:.0%}",
    }


def _score_headings(_: Translator) -> Line:
    """Draw the headings of the three columns of scores."""
    return join(text(_(label), "dim").fit(width, ">") for label, width in _SCORE_WIDTHS.items())


def _score_cells(game_review: GameReview, seat: int) -> Line:
    """Draw a seat's three scores, to go under `_score_headings`."""
    figures = scores(game_review, seat)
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
    heights_in_eighths = [round(value * 8 * rows) for value in values]
    lines = []
    for rows_below in reversed(range(rows)):
        blocks = (_EIGHTH_BLOCKS[max(0, min(8, height - 8 * rows_below))] for height in heights_in_eighths)
        lines.append(text("".join(blocks), style).on("panel"))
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


def turning_point(game_review: GameReview, step: int, gaining_seat: int) -> Phrase:
    """Describe what happened at a step, and how it changed one seat's chance of winning."""
    action = game_review.steps[step][0]
    before = game_review.view(step - 1)
    player_names = game_review.record.players
    values: dict[str, Value] = {
        "race": game_review.view(step).race,
        "player": PlayerName(player_names[before.turn or 0], stand_in=step in game_review.stood_in),
        "name": player_names[gaining_seat],
        "was": f"{game_review.assessments[step - 1].chances[gaining_seat]:.0%}",
        "now": f"{game_review.assessments[step].chances[gaining_seat]:.0%}",
    }
    if isinstance(action, Roll):
        move = game_review.steps[step + 1][0]
        if isinstance(move, Choice):
            template = N_("Race {race}: {player} rolls a {symbol} for {horse}. {name} goes from {was} to {now}.")
            return phrase(template, symbol=Term(SYMBOLS[action.symbol]), horse=horse_name(before, move.horse), **values)
    if not isinstance(action, Choice):
        return phrase(N_("Race {race}: the horses are in the gates. {player} starts."), **values)
    if isinstance(action, Bet):
        template = N_("Race {race}: {player} backs {horse}. {name} goes from {was} to {now}.")
    else:
        template = N_("Race {race}: {player} moves {horse}. {name} goes from {was} to {now}.")
    return phrase(template, horse=horse_name(before, action.horse), **values)


def mistake(game_review: GameReview, step: int) -> Phrase:
    """Describe a costly choice in the past tense, with what would have been better."""
    for_a_bet = N_("Race {race}: {chip} on {horse} gave away {cost}. Better: {units} on {other}.")
    for_a_move = N_("Race {race}: moving {horse} gave away {cost}. Better: {other}.")
    return game_review.verdict(step, for_a_bet, for_a_move)


def coming_mistake(game_review: GameReview, step: int) -> Phrase:
    """Describe a costly choice that is about to be made, for someone who is stepping through the game."""
    for_a_bet = N_("Next, {name} bets {chip} on {horse}, which gives away {cost}. Better: {units} on {other}.")
    for_a_move = N_("Next, {name} moves {horse}, which gives away {cost}. Better: {other}.")
    return game_review.verdict(step, for_a_bet, for_a_move)


def best_choice(game_review: GameReview, step: int) -> Phrase:
    """Describe a good choice, with what it gained over a typical one."""
    for_a_bet = N_("Race {race}: {chip} on {horse} gained {gain} over a typical choice.")
    for_a_move = N_("Race {race}: moving {horse} gained {gain} over a typical choice.")
    return game_review.verdict(step, for_a_bet, for_a_move)
