"""Text that scrolls."""

from textual.binding import Binding
from textual.containers import VerticalScroll

from wc_tui.text.i18n import N_

SCROLL_KEYS = (
    Binding("down,j", "focused.by_lines(1)", N_("scroll"), key_display="↑↓ k j"),
    Binding("up,k", "focused.by_lines(-1)"),
    Binding("pagedown,space", "focused.by_pages(1)"),
    Binding("pageup", "focused.by_pages(-1)"),
    Binding("home", "focused.scroll_home"),
    Binding("end", "focused.scroll_end"),
)


class Scroll(VerticalScroll, inherit_bindings=False):
    """Its screen binds SCROLL_KEYS, so that they have their place among that screen's keys."""

    @property
    def has_more(self) -> bool:
        return self.scroll_y < self.max_scroll_y

    def action_by_lines(self, lines: int) -> None:
        self.scroll_relative(y=lines, animate=False, immediate=True)

    def action_by_pages(self, pages: int) -> None:
        self.action_by_lines(pages * (self.size.height - 1))
