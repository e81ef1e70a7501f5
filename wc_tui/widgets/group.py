"""A container that only lays its children out."""

from textual.widget import Widget


class Group(Widget, inherit_css=False):
    """Vertical and Horizontal also render, and keep, a line for each of their rows."""

    BLANK = True
