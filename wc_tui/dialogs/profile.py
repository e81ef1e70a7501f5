"""The dialog with a player's profile: their progress, their rivals, their latest games and their devices."""

from typing import NamedTuple

from textual.binding import Binding

from wc_net.protocol.messages import History, Profile
from wc_tui.actions.account import IN_THE_PROFILE
from wc_tui.actions.action import PlayerAction
from wc_tui.client.settings import Settings
from wc_tui.dialogs.dialog import HELP_AND_LEAVE
from wc_tui.dialogs.reader import READERS_ENTER, READERS_OTHER_KEYS, Reader
from wc_tui.drawing.bar_chart import EIGHTHS_IN_A_ROW, bar_row
from wc_tui.drawing.bars import heading
from wc_tui.drawing.line import EMPTY, Line, paragraph, text
from wc_tui.text import profile as profile_words
from wc_tui.text.i18n import Translator
from wc_tui.text.practice import bots_ratings, progress_lines
from wc_tui.widgets.lines import Lines

_CHART_ROWS = 4
_AXIS_WIDTH = 6
_WIDEST_BAR = 3
_GAMES_SHOWN = 5
_ACTIONS = {action.verb: action for action in IN_THE_PROFILE if action.keys}


class _Point(NamedTuple):
    """One game's figure for a chart, and when that game ended."""

    ended: float
    figure: float


def _chart(_: Translator, points: list[_Point], width: int, figure_format: str) -> list[Line]:
    """Draw a bar for each of the latest figures that fit, with the first and last dates under them."""
    if not points:
        return []
    room = width - _AXIS_WIDTH
    points = points[-room:]
    low = min(each.figure for each in points)
    high = max(each.figure for each in points)
    bar_width = min(_WIDEST_BAR, room // len(points))
    tallest = EIGHTHS_IN_A_ROW * _CHART_ROWS
    heights = [1 + round((each.figure - low) / (high - low or 1) * (tallest - 1)) for each in points]
    rows = _CHART_ROWS if high > low else 1
    labels = {rows - 1: f"{high:{figure_format}} ", 0: f"{low:{figure_format}} "}
    lines = []
    for row in reversed(range(rows)):
        bars = bar_row(heights, row, bar_width)
        lines.append(text(labels.get(row, ""), "dim").fit(_AXIS_WIDTH, ">") + text(bars, "info"))
    days = dict.fromkeys(profile_words.day(_, each.ended) for each in (points[0], points[-1]))
    return [*lines, text(" " * _AXIS_WIDTH + " → ".join(days), "dim")]


def _profile(width: int, _: Translator, history: History, profile: Profile) -> list[Line]:
    """Draw the whole profile."""

    def section(title: str, lines: list[Line]) -> list[Line]:
        return [EMPTY, heading(title, width), *(lines or [text(_("None yet."), "dim")])]

    def wrapped(entries: list[str]) -> list[Line]:
        return [line for entry in entries for line in paragraph(entry, width)]

    ratings = [_Point(each.ended, each.rating) for each in profile.ratings]
    accuracies = [_Point(each.ended, each.accuracy) for each in profile.accuracies]
    scale = bots_ratings(_)
    if history.you.unsure:
        scale += " " + _("A rating with a ? is from only a few games.")
    return [
        *paragraph(profile_words.standing(_, history.you), width, "bold"),
        *paragraph(scale, width, "dim"),
        *wrapped(list(progress_lines(_, profile))),
        *section(_("Rating over time"), _chart(_, ratings, width, ".1f")),
        *section(_("Accuracy over time"), _chart(_, accuracies, width, ".0%")),
        *section(_("Rivals"), wrapped([profile_words.rival(_, each) for each in profile.rivals])),
        *section(_("Your games"), wrapped([profile_words.past_game(_, each) for each in history.games[:_GAMES_SHOWN]])),
        *section(_("Devices"), wrapped([profile_words.device(_, each) for each in profile.devices])),
    ]


class ProfileDialog(Reader[PlayerAction], inherit_bindings=False):
    """Its result is the action, such as making a new code, whose key closed it."""

    BINDINGS = [
        *READERS_ENTER,
        *(Binding(action.keys, f"choose('{verb}')", str(action.label)) for verb, action in _ACTIONS.items()),
        *READERS_OTHER_KEYS,
        *HELP_AND_LEAVE,
    ]
    RARE_KEYS = (_ACTIONS["erase"].keys,)

    def __init__(self, settings: Settings, history: History, profile: Profile) -> None:
        title = settings.translator("Your profile")
        super().__init__(settings, title, lambda: Lines(_profile, settings.translator, history, profile))

    def action_choose(self, verb: str) -> None:
        self.dismiss(_ACTIONS[verb])
