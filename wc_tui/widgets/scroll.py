"""Provide the container for text that scrolls."""

from textual.binding import Binding
from textual.containers import VerticalScroll

from wc_tui.text.i18n import N_

SCROLL_KEYS = (
    Binding("down,j", "by_lines(1)", N_("scroll"), key_display="↑↓ k j"),
    Binding("up,k", "by_lines(-1)"),
    Binding("pagedown,space", "by_pages(1)"),
    Binding("pageup", "by_pages(-1)"),
    Binding("home", "scroll_home"),
    Binding("end", "scroll_end"),
)


class ScrollArea(VerticalScroll, inherit_bindings=False):
    """A container that scrolls vertically by the game's keys, with no animation."""

    BINDINGS = [*SCROLL_KEYS]

    @property
    def has_more(self) -> bool:
        """Return whether there is more below what is visible."""
        return self.scroll_y < self.max_scroll_y

    def action_by_lines(self, lines: int) -> None:
        """Scroll down by some lines, or up if the number is negative."""
        self.scroll_relative(y=lines, animate=False, immediate=True)

    def action_by_pages(self, pages: int) -> None:
        """Scroll down by some pages, or up if the number is negative. Successive pages overlap by one line."""
        self.action_by_lines(pages * (self.size.height - 1))
