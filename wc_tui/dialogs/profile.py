"""The dialog with a player's profile: their rating over time, their rivals, their latest games and their devices."""

from textual.binding import Binding

from wc_net.protocol.messages import History, Profile, RatingPoint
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
from wc_tui.widgets.lines import Lines

_CHART_ROWS = 4
_AXIS_WIDTH = 6
_WIDEST_BAR = 3
_GAMES_SHOWN = 5
_ACTIONS = {action.verb: action for action in IN_THE_PROFILE if action.keys}


def _rating_chart(_: Translator, points: tuple[RatingPoint, ...], width: int) -> list[Line]:
    """Draw a bar for each of the latest ratings that fit, with the first and last dates under them."""
    room = width - _AXIS_WIDTH
    points = points[-room:]
    low = min(each.rating for each in points)
    high = max(each.rating for each in points)
    bar_width = min(_WIDEST_BAR, room // len(points))
    tallest = EIGHTHS_IN_A_ROW * _CHART_ROWS
    heights = [1 + round((each.rating - low) / (high - low or 1) * (tallest - 1)) for each in points]
    rows = _CHART_ROWS if high > low else 1
    labels = {rows - 1: f"{high:.1f} ", 0: f"{low:.1f} "}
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

    return [
        *paragraph(profile_words.standing(_, history.you), width, "bold"),
        *section(_("Rating over time"), _rating_chart(_, profile.ratings, width) if profile.ratings else []),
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
