"""A player's profile, and what they can do about their devices, their code and themselves."""

from collections.abc import Callable
from typing import Any

from textual.app import App
from textual.binding import Binding

from wc_net.protocol import commands as c
from wc_net.protocol.messages import History, Link, Profile, RatingPoint
from wc_tui.client.session import Session
from wc_tui.dialogs.dialog import open_dialog
from wc_tui.dialogs.invitation import Scannable
from wc_tui.dialogs.menu import Item, Menu, confirm
from wc_tui.dialogs.reader import READER_KEYS, Reader
from wc_tui.drawing.bars import heading
from wc_tui.drawing.line import EMPTY, Line, paragraph, text
from wc_tui.text import profile as words
from wc_tui.text import wording
from wc_tui.text.i18n import N_, Translator
from wc_tui.widgets.key_bar import HELP_AND_LEAVE
from wc_tui.widgets.lines import Lines

_LEVELS = " ▁▂▃▄▅▆▇█"
_ROWS, _AXIS, _GAMES = 4, 6, 5


def _chart(points: tuple[RatingPoint, ...], width: int) -> list[Line]:
    points = points[_AXIS - width :]
    low, high = min(each.rating for each in points), max(each.rating for each in points)
    thick = min(3, (width - _AXIS) // len(points))
    eighths = [1 + round((each.rating - low) / (high - low or 1) * (8 * _ROWS - 1)) for each in points]
    labels = {_ROWS - 1: f"{high:.1f} ", 0: f"{low:.1f} "} if high > low else {0: f"{low:.1f} "}
    bars = ("".join(_LEVELS[max(0, min(8, level - 8 * row))] * thick for level in eighths) for row in range(_ROWS))
    lines = [text(labels.get(row, ""), "dim").fit(_AXIS, ">") + text(bar, "info") for row, bar in enumerate(bars)]
    days = dict.fromkeys(words.day(each.ended) for each in (points[0], points[-1]))
    return [*reversed(lines[: max(labels) + 1]), text(" " * _AXIS + " → ".join(days), "dim")]


def _profile(width: int, _: Translator, history: History, profile: Profile) -> list[Line]:
    def section(title: str, entries: list[str], drawn: list[Line] | None = None) -> list[Line]:
        lines = drawn or [line for entry in entries for line in paragraph(entry, width)]
        return [EMPTY, heading(title, width), *(lines or [text(_("None yet."), "dim")])]

    return [
        *paragraph(words.standing(_, history.you), width, "bold"),
        *section(_("Rating over time"), [], _chart(profile.ratings, width) if profile.ratings else None),
        *section(_("Rivals"), [words.rival(_, each) for each in profile.rivals]),
        *section(_("Your games"), [words.past_game(_, each) for each in history.games[:_GAMES]]),
        *section(_("Devices"), [words.device(_, each) for each in profile.devices]),
    ]


class ProfileDialog(Reader, inherit_bindings=False):
    BINDINGS = [
        *READER_KEYS[:2],
        Binding("d", "devices", N_("devices")),
        Binding("c", "new_code", N_("new code")),
        Binding("e", "erase", N_("erase me")),
        *READER_KEYS[2:],
        *HELP_AND_LEAVE,
    ]

    def __init__(self, session: Session, history: History, profile: Profile) -> None:
        settings = session.settings
        super().__init__(
            settings,
            settings.translator("Your profile"),
            lambda: Lines(_profile, settings.translator, history, profile),
        )
        self._session, self._profile = session, profile

    def _instead(self, open_next: Callable[[App[Any], Session], None]) -> None:
        self.dismiss()
        open_next(self.app, self._session)

    def action_devices(self) -> None:
        profile = self._profile
        self._instead(lambda app, session: _open_devices(app, session, profile))

    def action_new_code(self) -> None:
        self._instead(_offer_a_new_code)

    def action_erase(self) -> None:
        self._instead(_offer_to_erase)


def open_profile(app: App[Any], session: Session) -> None:
    def with_history(history: History) -> None:
        session.fetch(
            c.AskProfile(), Profile, lambda profile: open_dialog(app, ProfileDialog(session, history, profile))
        )

    session.fetch(c.AskHistory(), History, with_history)


def open_link(app: App[Any], session: Session) -> None:
    def show(link: Link) -> None:
        _ = session.settings.translator
        how = _(wording.LINK, code=link.code)
        open_dialog(app, Scannable(session.settings, link.url, [how]))

    session.fetch(c.AskLink(), Link, show)


def _open_devices(app: App[Any], session: Session, profile: Profile) -> None:
    _ = session.settings.translator

    def chosen(command: c.AskLink | c.DropDevice) -> None:
        if isinstance(command, c.AskLink):
            open_link(app, session)
        else:
            note = _("It will be a stranger here, until it is added again.")
            if session.code_note():
                note += " " + _("It may know your rejoin code, so you get a new one.")
            open_dialog(
                app, confirm(session.settings, _("Drop that device?"), note, command), session.ask_and_show_code
            )

    others = enumerate((each for each in profile.devices if not each.this), 1)
    items: list[Item[c.AskLink | c.DropDevice]] = [Item("a", _("Add a device"), c.AskLink())]
    items += [
        Item(str(n) * (n < 10), _("Drop: {device}", device=words.device(_, each)), c.DropDevice(each.id))
        for n, each in others
    ]
    open_dialog(app, Menu(session.settings, _("Devices"), items), chosen)


def _offer_a_new_code(app: App[Any], session: Session) -> None:
    _ = session.settings.translator
    note = _("Any rejoin code that you have now will stop working.")
    question = confirm(session.settings, _("Make a new rejoin code?"), note, c.NewCode())
    open_dialog(app, question, session.ask_and_show_code)


def _offer_to_erase(app: App[Any], session: Session) -> None:
    _ = session.settings.translator
    note = _(wording.ERASING)
    open_dialog(app, confirm(session.settings, _("Erase yourself from this host?"), note, c.Erase()), session.ask)
