"""Provide a container that only lays out its children."""

from textual.widget import Widget


class Group(Widget, inherit_css=False):
    """A container that draws nothing itself. Textual's own containers render and keep a line for each row."""

    BLANK = True
