"""The first screens: while the host has yet to answer, and where a newcomer gives their name."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from wc_net.codes import looks_like_code
from wc_net.text import MAX_NAME
from wc_tui.actions import lists
from wc_tui.actions.account import REJOIN
from wc_tui.client.app_state import AppState
from wc_tui.client.settings import AUTO
from wc_tui.drawing.line import EMPTY, Line, gap, join, padded, paragraph, text
from wc_tui.screens.bindings import bindings_for
from wc_tui.screens.game import GameScreen
from wc_tui.text import rulebook
from wc_tui.text.i18n import LANGUAGES, N_, Translator
from wc_tui.widgets.drawing import Caption, ClickableDrawing, Drawing
from wc_tui.widgets.group import Group
from wc_tui.widgets.key_bar import ShownKey, working_keys
from wc_tui.widgets.masthead import Masthead
from wc_tui.widgets.text_field import TextField

_LANGUAGE_KEYS = "123"
_REJOIN_KEY = "4"
_WIDTH_FOR_GAPS = 46
_WIDEST_NOTE = 60


class ConnectingScreen(GameScreen):
    """Shows the game's name until the host has said where the player is."""

    BINDINGS = bindings_for((), lists.LOGGING_IN, lists.TV)

    def compose_body(self) -> ComposeResult:
        yield Masthead()

    def show_body(self) -> None:
        self.query_one(Masthead).show(self.settings.ascii_only)


def _language_entries(width: int, languages: dict[str, str], chosen: str, with_keys: bool) -> dict[str, Line]:
    """Draw each of these languages, by its key, with the chosen one in brackets. They include the space between."""
    is_wide = width >= _WIDTH_FOR_GAPS or not with_keys
    entries = {}
    for key, language in languages.items():
        name = LANGUAGES[language]
        shown = text(f"[{name}]") if language == chosen else text(f" {name} " if is_wide else name, "dim")
        if with_keys:
            shown = text(f"{key} ", "accent bold") + shown
        entries[key] = gap(1) + shown + gap(1) if is_wide else shown + gap(1)
    return entries


def _language_rows(size: Size, entries: tuple[Line, ...], is_touch: bool) -> list[Line]:
    """Draw the languages side by side, in two rows."""
    line = join(entries).fit(size.width, "^")
    return padded([line]) if is_touch else [line, EMPTY]


def _small_print(size: Size, _: Translator, code: str | None) -> list[Line]:
    """Draw what is under the languages: the player's rejoin code and the game's credit."""
    lines = []
    if code:
        note = _("If your line drops, the code {code} gets your seat back. Have a code already? Press 4.", code=code)
        lines += paragraph(note, min(size.width - 2, _WIDEST_NOTE), "info")
    lines += paragraph(_(rulebook.CREDIT), size.width - 2, "dim")
    return [line.fit(size.width, "^") for line in lines]


class WelcomeScreen(GameScreen):
    """Asks a newcomer for their name, and offers a choice of language."""

    OWN_KEYS = (
        Binding("enter", "log_in", N_("come in"), priority=True),
        Binding("right", "step_language(1)", N_("language"), key_display="1-3", priority=True),
        Binding("left", "step_language(-1)", priority=True),
        Binding("tab", "next_language", N_("language"), key_display="Tab"),
        *(Binding(key, f"pick_language('{key}')", priority=True) for key in _LANGUAGE_KEYS),
        Binding(f"{_REJOIN_KEY},f2", "rejoin", N_("rejoin code"), priority=True),
    )
    BINDINGS = bindings_for(OWN_KEYS, lists.LOGGING_IN)
    AUTO_FOCUS = "TextField"

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._masthead = Masthead()
        self._label = Caption()
        self._small_print = Drawing()
        self._language_list = ClickableDrawing(self._language_key_at, self.action_pick_language)
        if self.settings.in_browser:
            self._field = TextField(MAX_NAME)
        else:
            self._field = TextField(MAX_NAME, self._suggested_name, commands=f"{_LANGUAGE_KEYS}{_REJOIN_KEY}?")

    def compose_body(self) -> ComposeResult:
        yield self._masthead
        yield Group(self._label, self._field, id="name")
        if len(self._languages) > 1:
            yield self._language_list
        yield self._small_print

    @property
    def _suggested_name(self) -> str:
        return self.session.me.name if self.session.me else ""

    @property
    def _languages(self) -> list[str]:
        """The languages that this terminal can show."""
        return [language for language in self.settings.values("language") if language != AUTO]

    @property
    def _languages_by_key(self) -> dict[str, str]:
        """The three languages that are on show. With more than that, the arrows bring the others into view."""
        languages = self._languages
        chosen = languages.index(self.settings["language"])
        first = max(0, chosen + 1 - len(_LANGUAGE_KEYS))
        return dict(zip(_LANGUAGE_KEYS, languages[first:], strict=False))

    def offered_keys(self) -> Iterable[ShownKey]:
        """Leave out the keys that the text field takes as text."""
        return working_keys(self, super().offered_keys())

    def show_body(self) -> None:
        _ = self._
        code = self.session.me.code if self.session.me else None
        self._masthead.show(self.settings.ascii_only)
        self._field.purpose = _("Your name")
        self._label.show(text(_("Welcome! Your name:") + " ", "bold"))
        self._language_list.draw(_language_rows, tuple(self._language_entries().values()), self.settings.is_touch)
        self._small_print.draw(_small_print, _, code)

    def _language_entries(self) -> dict[str, Line]:
        """Draw the languages that are on show, by their keys. In a browser digits are text, so no key is drawn."""
        with_keys = not self.settings.in_browser
        return _language_entries(self.body_width, self._languages_by_key, self.settings["language"], with_keys)

    def _language_key_at(self, x: int, _y: int) -> str | None:
        """Return the key of the language that is drawn at this column, or None."""
        keys_by_column = [key for key, entry in self._language_entries().items() for _cell in entry.cells]
        column = x - (self._language_list.size.width - len(keys_by_column)) // 2
        return keys_by_column[column] if 0 <= column < len(keys_by_column) else None

    def is_own_key_offered(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "step_language":
                return self._field.untouched and len(self._languages) > 1
            case "next_language":
                return len(self._languages) > 1
        return True

    def action_log_in(self) -> None:
        """Give the host what was typed, which is a name or a rejoin code."""
        if self.session.waiting:
            return
        typed = self._field.value.strip() or self._suggested_name
        if looks_like_code(typed):
            self.session.rejoin(typed)
        else:
            self.session.log_in_as(typed)

    def action_pick_language(self, key: str) -> None:
        """Choose the language that is shown with this key."""
        if language := self._languages_by_key.get(key):
            self.settings.chosen["language"] = language
            self.session.changed()

    def action_step_language(self, direction: int) -> None:
        """Choose the next or the previous language."""
        languages = self._languages
        index = languages.index(self.settings["language"]) + direction
        self.settings.chosen["language"] = languages[index % len(languages)]

    def action_next_language(self) -> None:
        """Choose the next language. Unlike the arrows, Tab does that even while a name is being typed."""
        self.action_step_language(1)

    def action_rejoin(self) -> None:
        self.perform(REJOIN)
