"""The live list of hosts nearby, which `join` shows before there is any connection."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Protocol

from wc_tui.client.settings import Settings
from wc_tui.drawing.bars import heading, key_bar, row, title_bar
from wc_tui.drawing.line import EMPTY, Line, centred, paragraph, tall, text
from wc_tui.screens.base import STEPS
from wc_tui.text.i18n import N_

PATIENCE = 3
NONE_FOUND = N_(
    "No host found yet. Check that it is running, on the same network, and without --no-announce. Guest Wi-Fi and "
    "firewalls often block discovery. You can always give the address that the host printed: winners-circle join "
    "ADDRESS"
)


class Listed(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def address(self) -> str: ...
    @property
    def port(self) -> int: ...


class NearbyHosts:
    typing = False

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.hosts: Mapping[str, Listed] = {}
        self.chosen: Listed | None = None
        self.on_change: Callable[[], None] = lambda: None
        self.on_bell: Callable[[], None] = lambda: None
        self._cursor, self._looked_long = "", False
        self._done = asyncio.Event()

    async def run(self) -> str:
        await asyncio.wait([done := asyncio.create_task(self._done.wait())], timeout=PATIENCE)
        self._looked_long = True
        self.on_change()
        await done
        return "quit"

    def frame(self, width: int, height: int) -> list[Line]:
        _, inner = self.settings.translator, max(10, min(width - 2, 76))
        rows = [
            row(
                text(f"{at}  ", "accent bold")
                + text(host.name, "bold").fit(26)
                + text(f"{host.address}:{host.port}", "dim"),
                inner,
                key == self._picked,
            )
            for at, (key, host) in enumerate(self.hosts.items(), 1)
        ]
        waiting = paragraph(
            _(NONE_FOUND) if self._looked_long else _("Looking for hosts on this network..."), inner, "dim"
        )
        body = centred([EMPTY, heading(_("Hosts nearby"), inner), *(rows or waiting)], width)
        keys = key_bar(width, (("Enter", _("join")), ("↑↓ 1-9", _("pick")), ("q", _("leave"))))
        lines = [title_bar(width, (_("Winner's Circle"),)), *tall(body, height - 2), keys]
        return [line.fit(width) for line in tall(lines, height)]

    @property
    def _picked(self) -> str:
        return self._cursor if self._cursor in self.hosts else next(iter(self.hosts), "")

    def press(self, key: str) -> None:
        names = list(self.hosts)
        if key in STEPS and names:
            self._cursor = names[(names.index(self._picked) + STEPS[key]) % len(names)]
        elif key in tuple("123456789"[: len(names)]):
            self._cursor = names[int(key) - 1]
        elif key in ("q", "ctrl+c", "escape") or (key == "enter" and names):
            self.chosen = self.hosts[self._picked] if key == "enter" else None
            self._done.set()
        self.on_change()

    def paste(self, words: str) -> None:
        """Nothing here takes text."""
