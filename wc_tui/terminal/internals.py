"""Every use that this project makes of Textual's private API. docs/architecture.md lists the tests."""

import sys
from typing import Any

from textual.app import App


def strip_down(app: App[Any]) -> None:
    """Leave out the tooltip and the toast rack, which each screen would otherwise mount and style."""
    app._disable_tooltips = app._disable_notifications = True


def leave_output_alone(app: App[Any]) -> None:
    """An app captures the process's output. Many would restore it out of order, and no worker can start meanwhile."""
    app._capture_stdout, app._capture_stderr = sys.stdout, sys.stderr  # type: ignore[assignment]


def write(app: App[Any], data: str) -> None:
    """Send escape sequences to the terminal without going through the compositor."""
    if app._driver is not None and app.is_running:
        app._driver.write(data)
        app._driver.flush()


class QuietApp(App[None], inherit_css=False, inherit_bindings=False):
    failure: Exception | None = None

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print the app's local variables on the host, and then return as if all were well."""
        self.failure = self.failure or error
        self._close_messages_no_wait()

    def _set_pointer_shape(self, shape: str) -> None:
        """There is no mouse, and an old terminal would print the sequence that this sends."""
