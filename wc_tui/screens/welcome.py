"""The first screens: while the host has yet to answer, and where a newcomer gives their name."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from wc_net.codes import looks_like_code
from wc_net.text import MAX_NAME
from wc_tui.client.settings import AUTO
from wc_tui.client.visit import Visit
from wc_tui.dialogs.dialog import open_dialog
from wc_tui.dialogs.prompt import rejoin_prompt
from wc_tui.drawing.line import EMPTY, Line, gap, join, paragraph, text
from wc_tui.screens.page import VisitPage
from wc_tui.text import rulebook
from wc_tui.text.i18n import LANGUAGES, N_, Translator
from wc_tui.widgets.drawing import Caption, Drawing
from wc_tui.widgets.group import Group
from wc_tui.widgets.key_bar import HELP_AND_LEAVE
from wc_tui.widgets.masthead import Masthead
from wc_tui.widgets.text_field import TextField


class Connecting(VisitPage):
    BINDINGS = [*HELP_AND_LEAVE]

    def compose_body(self) -> ComposeResult:
        yield Masthead()

    def show_body(self) -> None:
        self.query_one(Masthead).show(self.settings.ascii_only)


def _small_print(size: Size, _: Translator, languages: list[str], chosen: str, code: str | None) -> list[Line]:
    offered = (
        text(f"{number} ", "accent bold")
        + (text(f"[{name}]") if language == chosen else text(f" {name} " if size.width > 45 else name, "dim"))
        for number, (language, name) in enumerate(LANGUAGES.items(), 1)
        if language in languages
    )
    lines = [join(offered, gap(3 if size.width > 45 else 1)), EMPTY] if len(languages) > 1 else []
    if code:
        note = _("If your line drops, the code {code} gets your seat back. Have a code already? Press 4.", code=code)
        lines += paragraph(note, min(size.width - 2, 60), "info")
    lines += paragraph(_(rulebook.CREDIT), size.width - 2, "dim")
    return [line.fit(size.width, "^") for line in lines]


class Welcome(VisitPage):
    BINDINGS = [
        Binding("enter", "come_in", N_("come in"), priority=True),
        Binding("right", "step_language(1)", N_("language"), key_display="1-3", priority=True),
        Binding("left", "step_language(-1)", priority=True),
        Binding("tab", "next_language", N_("language"), key_display="Tab"),
        *(Binding(str(at), f"language('{language}')", priority=True) for at, language in enumerate(LANGUAGES, 1)),
        Binding("4", "rejoin", N_("rejoin code"), priority=True),
        *HELP_AND_LEAVE,
    ]
    AUTO_FOCUS = "TextField"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._masthead, self._label, self._small_print = Masthead(), Caption(), Drawing()
        self._field = TextField(MAX_NAME, self.session.me.name if self.session.me else "", commands="1234?")

    def compose_body(self) -> ComposeResult:
        yield self._masthead
        yield Group(self._label, self._field, id="name")
        yield self._small_print

    @property
    def _languages(self) -> list[str]:
        return [language for language in self.settings.values("language") if language != AUTO]

    def show_body(self) -> None:
        _, me = self._, self.session.me
        self._masthead.show(self.settings.ascii_only)
        self._field.purpose = _("Your name")
        self._label.show(text(_("Welcome! Your name:") + " ", "bold"))
        self._small_print.draw(_small_print, _, self._languages, self.settings["language"], me.code if me else None)

    def on_click(self, event: events.Click) -> None:
        x, y = event.screen_offset - self._small_print.region.offset
        if event.widget is self._small_print and y <= 1:
            numbers = [cell for cell in self._small_print.line_at(0).cells[: x + 1] if cell.isdigit()]
            self.action_language(list(LANGUAGES)[int(numbers[-1]) - 1] if numbers else "")
            self.session.changed()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "step_language":
                return self._field.untouched and len(self._languages) > 1
            case "next_language":
                return len(self._languages) > 1
        return True

    def action_come_in(self) -> None:
        session = self.session
        name = self._field.value.strip() or (session.me.name if session.me else "")
        if not session.waiting:
            (session.rejoin if looks_like_code(name) else session.introduce)(name)

    def action_language(self, language: str) -> None:
        if language in self._languages:
            self.settings.chosen["language"] = language

    def action_step_language(self, direction: int) -> None:
        languages = self._languages
        self.action_language(languages[(languages.index(self.settings["language"]) + direction) % len(languages)])

    def action_next_language(self) -> None:
        self.action_step_language(1)

    def action_rejoin(self) -> None:
        open_dialog(self.app, rejoin_prompt(self.settings), self.session.rejoin)
