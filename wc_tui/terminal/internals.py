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
from textual.geometry import Region
from textual.keys import _character_to_key
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

Patch = tuple[int, int, Strip]
"""A strip, after the column and the row at which it goes."""

key_for_character = _character_to_key


def current_theme() -> str:
    """The theme of the app that is drawing."""
    return active_app.get().theme


class _SharedStylesheet(Stylesheet):
    """Parses each piece of CSS once for each theme, and not once for each guest."""

    _parsed: ClassVar[dict[tuple[object, ...], list[RuleSet]]] = {}

    def _parse_rules(self, *source: Any, **options: Any) -> list[RuleSet]:
        # Each theme has one dictionary of variables, which is kept for good.
        key = (id(self._variables), *source, *options.values())
        if key not in self._parsed:
            self._parsed[key] = super()._parse_rules(*source, **options)
        return self._parsed[key]

    def reparse(self) -> None:
        self.parse()


class OneOfMany(App[None], inherit_css=False, inherit_bindings=False):
    """An app that shares its process, and that is handed each frame in place of the terminal."""

    _theme_variables: ClassVar[dict[str, dict[str, str]]] = {}
    failure: Exception | None = None

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.stylesheet = _SharedStylesheet(variables=self.get_css_variables())
        # Each screen would otherwise mount and style a tooltip and a toast rack.
        self._disable_tooltips = self._disable_notifications = True
        leave_output_alone(self)
        self._displayed: Screen[Any] | None = None

    def get_css_variables(self) -> dict[str, str]:
        if self.theme not in self._theme_variables:
            self._theme_variables[self.theme] = super().get_css_variables()
        self.theme_variables = self._theme_variables[self.theme]
        return self.theme_variables

    def start_with_theme(self, name: str) -> None:
        """Before anything is mounted, so that nothing is styled twice."""
        self.set_reactive(App.theme, name)
        self.stylesheet.set_variables(self.get_css_variables())

    def refresh_css(self, animate: bool = True) -> None:
        # Textual asks for this as it starts, too.
        if self.stylesheet._variables is not self.get_css_variables():
            super().refresh_css(animate)
            for screen in self.screen_stack:
                for widget in screen.walk_children(Widget, with_self=True):
                    widget.refresh()

    def take_frame(self, size: tuple[int, int], patches: Iterator[Patch]) -> None:
        raise NotImplementedError

    def write(self, data: str) -> None:
        if self._driver is not None:
            self._driver.write(data)
            self._driver.flush()

    def _display(self, screen: Screen[Any], renderable: object) -> None:
        if isinstance(renderable, LayoutUpdate | ChopsUpdate) and self.is_running and not self._batch_count:
            self._displayed = screen
            self.take_frame(screen._compositor.size, _patches(renderable))

    def exposed_region(self, widget: Widget) -> Region | None:
        """Where a widget is on the terminal, if all of it is there and nothing is about to move it."""
        screen = self._displayed
        if screen is None or screen is not self.screen or screen._layout_required or self._batch_count:
            return None
        visible = screen._compositor.visible_widgets
        region, clip = visible.get(widget, (None, None))
        if region is None or clip is None or not clip.contains_region(region):
            return None
        for other, (other_region, _clip) in visible.items():
            if other is widget:
                break
            if other_region.overlaps(region):
                return None
        return region

    def switch_under(self, old: Screen[Any], new: Screen[Any]) -> AwaitComplete:
        """`switch_screen` replaces the top of the stack, which may be a dialog with a draft in it."""
        stack = self._screen_stack
        above = stack[stack.index(old) + 1 :]
        del stack[len(stack) - len(above) :]
        switched = self.switch_screen(new)
        stack += above
        return switched

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print the app's local variables on the host, and then return as if all were well."""
        self.failure = self.failure or error
        self._close_messages_no_wait()

    def _set_pointer_shape(self, shape: str) -> None:
        """An old terminal would print the sequence that this sends."""

    def copy_to_clipboard(self, text: str) -> None:
        """Ctrl+X and Ctrl+V work within the app, and the terminal's own clipboard is left alone."""
        self._clipboard = text


def _patches(update: LayoutUpdate | ChopsUpdate) -> Iterator[Patch]:
    if isinstance(update, LayoutUpdate):
        for y, row in enumerate(update.strips):
            x = 0
            for strip in row:
                yield x, y, strip
                x += strip.cell_length
        return
    for y, start, end in update.spans:
        for x, chop in update.chops[y].items() if y < len(update.chops) else ():
            if chop is not None and x < end and x + chop.cell_length > start:
                yield x, y, chop


def leave_output_alone(app: App[Any]) -> None:
    """An app captures the process's output. Many would restore it out of order, and no worker can start meanwhile."""
    app._capture_stdout, app._capture_stderr = sys.stdout, sys.stderr  # type: ignore[assignment]


def strips_of(screen: Screen[Any]) -> list[Strip]:
    """A whole screen, for a dialog to be drawn over. Textual's own way, through Rich, takes many times as long."""
    return screen._compositor.render_strips()


def has_messages_in_flight(app: App[Any]) -> bool:
    """Whether anything on an input's way, from the widget that gets it up to the app, still has work to do."""
    targets = app.focused or app.screen, app._mouse_down_widget
    nodes = [
        node for target in targets if target is not None and target.is_running for node in target.ancestors_with_self
    ]
    return any(node.message_queue_size or node._pending_message or node._next_callbacks for node in (*nodes, app))


def forget_widgets() -> None:
    """A class-level cache keeps the widgets that it has served."""
    StylesCache.get_inner_outer.cache_clear()
