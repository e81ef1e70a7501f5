"""The Textual themes. Each role in a palette is a variable of the same name in app.tcss."""

from textual.theme import Theme

from wc_tui.drawing import palette


def _theme(name: str) -> Theme:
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


THEMES = tuple(map(_theme, palette.THEMES))
