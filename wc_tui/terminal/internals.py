"""Every use that this project makes of Textual's private API. docs/architecture.md lists the tests."""

import sys
from collections.abc import Iterator
from typing import Any, ClassVar

from textual._compositor import ChopsUpdate, LayoutUpdate
from textual._context import active_app
from textual._styles_cache import StylesCache
from textual.app import App
from textual.await_complete import AwaitComplete
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode
from textual.geometry import Region
from textual.keys import _character_to_key
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

Patch = tuple[int, int, Strip]
"""A strip, after the column and the row at which it goes."""

key_for_character = _character_to_key


def current_theme() -> str:
    """Return the name of the theme of the app that is drawing."""
    return active_app.get().theme


class _SharedStylesheet(Stylesheet):
    """Parses each piece of CSS once for each theme, and not once for each guest."""

    _parsed: ClassVar[dict[tuple[object, ...], list[RuleSet]]] = {}

    def _parse_rules(self, *source: Any, **options: Any) -> list[RuleSet]:
        """Return the rules of one piece of CSS, parsing it only if no app has yet done so for this theme."""
        # Each theme has one dictionary of variables, which is kept for good.
        key = (id(self._variables), *source, *options.values())
        if key not in self._parsed:
            self._parsed[key] = super()._parse_rules(*source, **options)
        return self._parsed[key]

    def reparse(self) -> None:
        """Parse again after a change of theme. Textual would do it in a new stylesheet, which has no cache."""
        self.parse()


class SharedProcessApp(App[None], inherit_css=False, inherit_bindings=False):
    """An app that can share its process with many others.

    Textual's frames go to `take_frame`, and not to the terminal.
    """

    _theme_variables: ClassVar[dict[str, dict[str, str]]] = {}
    failure: Exception | None = None
    """The exception that ended the app, if it crashed."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.stylesheet = _SharedStylesheet(variables=self.get_css_variables())
        # Each screen would otherwise mount and style a tooltip and a toast rack.
        self._disable_tooltips = True
        self._disable_notifications = True
        disable_output_capture(self)
        self._displayed: Screen[Any] | None = None
        """The screen that the latest frame came from."""

    def get_css_variables(self) -> dict[str, str]:
        """Return the current theme's CSS variables, as one dictionary that every app with that theme shares."""
        if self.theme not in self._theme_variables:
            self._theme_variables[self.theme] = super().get_css_variables()
        self.theme_variables = self._theme_variables[self.theme]
        return self.theme_variables

    def start_with_theme(self, name: str) -> None:
        """Set the theme without restyling anything. Call it before anything is mounted, so nothing is styled twice."""
        self.set_reactive(App.theme, name)
        self.stylesheet.set_variables(self.get_css_variables())

    def refresh_css(self, animate: bool = True) -> None:
        """Restyle and redraw everything, but only if the theme has changed. Textual also calls this as it starts."""
        if self.stylesheet._variables is not self.get_css_variables():
            super().refresh_css(animate)
            for screen in self.screen_stack:
                for widget in screen.walk_children(Widget, with_self=True):
                    widget.refresh()

    def take_frame(self, size: tuple[int, int], patches: Iterator[Patch]) -> None:
        """Receive the parts of the screen that Textual has redrawn. `size` is the screen's width and height."""
        raise NotImplementedError

    def write(self, data: str) -> None:
        """Send text straight to the terminal."""
        if self._driver is not None:
            self._driver.write(data)
            self._driver.flush()

    def _display(self, screen: Screen[Any], renderable: object) -> None:
        """Pass a frame from the compositor to `take_frame`, where Textual would write it to the terminal."""
        if isinstance(renderable, LayoutUpdate | ChopsUpdate) and self.is_running and not self._batch_count:
            self._displayed = screen
            self.take_frame(screen._compositor.size, _patches(renderable))

    def exposed_region(self, widget: Widget) -> Region | None:
        """Return where a widget is on the terminal, or None if it is clipped, covered or about to be moved."""
        screen = self._displayed
        if screen is None or screen is not self.screen or screen._layout_required or self._batch_count:
            return None
        visible = screen._compositor.visible_widgets
        region, clip = visible.get(widget, (None, None))
        if region is None or clip is None or not clip.contains_region(region):
            return None
        # The widgets are listed from front to back.
        for other, (other_region, _clip) in visible.items():
            if other is widget:
                break
            if other_region.overlaps(region):
                return None
        return region

    def switch_under(self, old: Screen[Any], new: Screen[Any]) -> AwaitComplete:
        """Replace one screen with another, and keep any dialogs that are open over it.

        Textual's `switch_screen` replaces the top of the stack, which may be a dialog with a draft in it.
        """
        stack = self._screen_stack
        above = stack[stack.index(old) + 1 :]
        del stack[len(stack) - len(above) :]
        switched = self.switch_screen(new)
        stack += above
        return switched

    def _handle_exception(self, error: Exception) -> None:
        """Keep the first exception in `failure`, and end the app.

        Textual would print the app's local variables on the host, and then return as if all were well.
        """
        self.failure = self.failure or error
        self._close_messages_no_wait()

    def _set_pointer_shape(self, shape: str) -> None:
        """Do nothing, since an old terminal would print the sequence that Textual sends."""

    def copy_to_clipboard(self, text: str) -> None:
        """Keep the text for Ctrl+V within the app, and leave the terminal's own clipboard alone."""
        self._clipboard = text


def _patches(update: LayoutUpdate | ChopsUpdate) -> Iterator[Patch]:
    """Yield the strips of a whole frame (a LayoutUpdate), or the changed strips of a partial one."""
    if isinstance(update, LayoutUpdate):
        for y, row in enumerate(update.strips):
            x = 0
            for strip in row:
                yield x, y, strip
                x += strip.cell_length
        return
    for y, start, end in update.spans:
        if y >= len(update.chops):
            continue
        for x, chop in update.chops[y].items():
            if chop is not None and x < end and x + chop.cell_length > start:
                yield x, y, chop


def disable_output_capture(app: App[Any]) -> None:
    """Stop an app from replacing `sys.stdout` and `sys.stderr` while it runs.

    Many apps would restore them out of order, and no worker process can start while they are replaced.
    """
    app._capture_stdout = sys.stdout  # type: ignore[assignment]
    app._capture_stderr = sys.stderr  # type: ignore[assignment]


def screen_strips(screen: Screen[Any]) -> list[Strip]:
    """Return a screen's rows, for a dialog to be drawn over. Textual's own way, through Rich, is many times slower."""
    return screen._compositor.render_strips()


def has_messages_in_flight(app: App[Any]) -> bool:
    """Return whether the app, or any widget that the latest input passes through, still has messages to handle."""
    nodes: list[DOMNode] = [app]
    for target in (app.focused or app.screen, app._mouse_down_widget):
        if target is not None and target.is_running:
            nodes += target.ancestors_with_self
    return any(node.message_queue_size or node._pending_message or node._next_callbacks for node in nodes)


def clear_widget_cache() -> None:
    """Empty Textual's class-level cache of border styles, which keeps widgets alive after their app has ended."""
    StylesCache.get_inner_outer.cache_clear()
