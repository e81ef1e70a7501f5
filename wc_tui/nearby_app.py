"""The app that `join` runs first when it is given no host: a live list of the hosts nearby."""

from collections.abc import Mapping

from wc_tui.client.settings import Settings
from wc_tui.screens.nearby import ListedHost, NearbyScreen
from wc_tui.terminal.base_app import BaseApp
from wc_tui.terminal.driver import TerminalDevice


class NearbyApp(BaseApp):
    """Shows `hosts` as they change, and exits once the player has picked one or given up."""

    def __init__(
        self, settings: Settings, hosts: Mapping[str, ListedHost], terminal: TerminalDevice | None = None
    ) -> None:
        super().__init__(settings, terminal)
        self._hosts = hosts
        self.chosen: ListedHost | None = None

    def on_mount(self) -> None:
        self.push_screen(NearbyScreen(self.settings, self._hosts))

    def sync_screens(self) -> None:
        if isinstance(self.screen, NearbyScreen) and self.screen.is_mounted:
            self.screen.sync()

    def on_nearby_screen_chosen(self, message: NearbyScreen.Chosen) -> None:
        self.chosen = message.host
        self.exit()
