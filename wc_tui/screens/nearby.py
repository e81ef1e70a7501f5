"""The live list of hosts nearby, which `join` shows before there is any connection."""

from collections.abc import Mapping
from typing import Protocol

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size
from textual.message import Message

from wc_tui.client.settings import Settings
from wc_tui.drawing.bars import heading
from wc_tui.drawing.line import Line, paragraph, text
from wc_tui.screens.base import BaseScreen
from wc_tui.text.i18n import N_, Translator
from wc_tui.widgets.choices import Choices
from wc_tui.widgets.drawing import Drawing
from wc_tui.widgets.lines import ListRow

SEARCH_SECONDS = 3
NONE_FOUND = N_(
    "No host found yet. Check that it is running, on the same network, and without --no-announce. Guest Wi-Fi and "
    "firewalls often block discovery. You can always give the address that the host printed: winners-circle join "
    "ADDRESS"
)


class ListedHost(Protocol):
    """What discovery knows of a host."""

    @property
    def name(self) -> str: ...
    @property
    def address(self) -> str: ...
    @property
    def port(self) -> int: ...
    @property
    def others(self) -> tuple[str, ...]: ...


def _heading(size: Size, _: Translator, note: str) -> list[Line]:
    return [heading(_("Hosts nearby"), size.width), *(paragraph(_(note), size.width, "dim") if note else ())]


def _host_row(width: int, number: int, host: ListedHost) -> list[Line]:
    name = text(f"{number}  ", "accent bold") + text(host.name, "bold").fit(26)
    return [name + text(f"{host.address}:{host.port}", "dim")]


class NearbyScreen(BaseScreen):
    """Lists the hosts that have announced themselves. It posts `Chosen` when the player picks one."""

    BINDINGS = [
        Binding("enter", "select", N_("join")),
        Binding("down", "step(1)", N_("pick"), key_display="↑↓ 1-9"),
        *(Binding(str(number), f"pick({number})") for number in range(1, 10)),
        Binding("q,ctrl+c,escape", "app.quit", N_("leave")),
    ]
    AUTO_FOCUS = "Choices"

    class Chosen(Message):
        """The player has picked a host."""

        def __init__(self, host: ListedHost) -> None:
            super().__init__()
            self.host = host

    def __init__(self, settings: Settings, hosts: Mapping[str, ListedHost]) -> None:
        super().__init__(settings)
        self._hosts = hosts
        self._note = N_("Looking for hosts on this network...")
        self._heading = Drawing()
        self._list = Choices()

    def compose_body(self) -> ComposeResult:
        yield from (self._heading, self._list)

    def on_mount(self) -> None:
        self.set_timer(SEARCH_SECONDS, self._explain_none_found)

    def _explain_none_found(self) -> None:
        """Replace the note with the likely reasons why no host has been found."""
        self._note = NONE_FOUND
        self.show()

    def show_body(self) -> None:
        self._heading.draw(_heading, self._, "" if self._hosts else self._note)
        self._list.show(
            {key: ListRow(_host_row, number, host) for number, (key, host) in enumerate(self._hosts.items(), 1)}
        )

    def action_pick(self, number: int) -> None:
        """Put the cursor on the host that has this number."""
        if number <= self._list.option_count:
            self._list.pick(number - 1)

    @on(Choices.OptionSelected)
    def _handle_selection(self, event: Choices.OptionSelected) -> None:
        if host := self._hosts.get(event.option_id or ""):
            self.post_message(self.Chosen(host))
