"""Define the Textual themes. Each role in a palette becomes a variable of the same name in app.tcss."""

from textual.theme import Theme

from wc_tui.drawing import palette


def _make_theme(name: str) -> Theme:
    """Return the Textual theme that has the true colours of the palette with this name."""
    colours = {role: shades[0] for role, shades in palette.THEMES[name].items()}
    return Theme(
        name,
        primary=colours["bar"],
        accent=colours["accent"],
        success=colours["good"],
        error=colours["bad"],
        foreground=colours["ink"],
        background=colours["paper"],
        surface=colours["paper"],
        panel=colours["panel"],
        dark=name != "light",
        variables=colours,
    )


THEMES = tuple(map(_make_theme, palette.THEMES))
