"""Hold a player's settings: what they have chosen, and otherwise what their terminal suggests."""

from collections.abc import Mapping

from wc_net.clock import Speed
from wc_tui.text.charset import Charset, charset_of, is_dec_terminal
from wc_tui.text.i18n import ENGLISH, LANGUAGES, N_, Translator, language_of, translator, zone_of
from wc_tui.text.touch import touch_translator
from wc_tui.text.wording import SPEEDS

AUTO = "auto"
_WHEN_ALONE_ON_OR_OFF = {AUTO: N_("when alone"), "on": N_("on"), "off": N_("off")}
_OFF_OR_ON = {"off": N_("off"), "on": N_("on")}

# Each setting has a label, and a label for each of its values. The first value is the default.
# Hosts store the names and the values, so those must not change.
SETTINGS: dict[str, tuple[str, dict[str, str]]] = {
    "language": (N_("Language"), {AUTO: N_("automatic"), **LANGUAGES}),
    "theme": (N_("Theme"), {"dark": N_("dark"), "light": N_("light"), "colour-blind": N_("colour-blind safe")}),
    "colours": (
        N_("Colours"),
        {AUTO: N_("automatic"), "true": N_("true colour"), "256": "256", "16": "16", "none": N_("none")},
    ),
    "glyphs": (N_("Characters"), {AUTO: N_("automatic"), "unicode": "Unicode", "ascii": "ASCII"}),
    "speed": (N_("Speed"), {AUTO: N_("automatic"), **SPEEDS}),
    "reduced-motion": (N_("Reduced motion"), _OFF_OR_ON),
    "bell": (N_("Bell on your turn"), _OFF_OR_ON),
    "auto-roll": (N_("Roll automatically"), _WHEN_ALONE_ON_OR_OFF),
    "auto-move": (N_("Play forced moves"), _WHEN_ALONE_ON_OR_OFF),
    "mouse": (N_("Mouse"), _OFF_OR_ON),
}

# A browser can draw everything, and its page has its own switches for sound.
_FIXED_IN_A_BROWSER = {"colours": "true", "glyphs": "unicode", "bell": "off", "mouse": "on"}
_TRUE_COLOUR_TERMS = ("direct", "truecolor", "kitty", "ghostty", "alacritty", "wezterm", "foot")
_TERMS_WITHOUT_A_TITLE = ("linux", "ansi", "dumb", "cons")


def _colour_depth_of(environment: Mapping[str, str]) -> str:
    """Return the colours that a terminal's variables imply: "true", "256", "16" or "none"."""
    term = environment.get("TERM", "").lower()
    if environment.get("NO_COLOR") or term == "dumb" or is_dec_terminal(term) or term.endswith(("-m", "-mono")):
        return "none"
    if environment.get("COLORTERM") in ("truecolor", "24bit") or any(name in term for name in _TRUE_COLOUR_TERMS):
        # GNU screen 4 passes on the outer terminal's variables, but not its true colours.
        return "256" if term.startswith("screen") or environment.get("STY") else "true"
    return "256" if "256" in term else "16"


def suggested_by(environment: Mapping[str, str]) -> dict[str, str]:
    """Return the value that "automatic" stands for in each setting that has it, given a terminal's variables."""
    can_draw_unicode = environment.get("TERM") != "dumb" and charset_of(environment).repertoire == "utf-8"
    return {
        "language": language_of(environment),
        "colours": _colour_depth_of(environment),
        "glyphs": "unicode" if can_draw_unicode else "ascii",
        "speed": Speed.NORMAL,
    }


class Settings:
    """One player's settings. `settings["theme"]` gives the value that is in force."""

    def __init__(self, environment: Mapping[str, str], *, in_browser: bool = False, is_touch: bool = False) -> None:
        self.in_browser = in_browser
        self.is_touch = is_touch
        """Whether the player has fingers and buttons in place of a keyboard, as on a phone."""
        self.fixed = _FIXED_IN_A_BROWSER if in_browser else {}
        """The settings that this guest cannot change, with their values."""
        self.suggested = suggested_by(environment)
        """The value that "automatic" stands for in each setting."""
        self._charset = charset_of(environment)
        self._zone = zone_of(environment)
        term = environment.get("TERM", "").lower()
        self.has_a_title = bool(term) and not is_dec_terminal(term) and not term.startswith(_TERMS_WITHOUT_A_TITLE)
        """Whether the terminal has a window title that can be set."""
        self.chosen: dict[str, str] = {}
        """The values that the player has picked."""
        self.is_text_only = False
        """Whether nothing is animated, because there is no screen, as in plain mode."""
        self.max_frame_delay = 0.1
        """If a frame is later than this many seconds, the rest of its movement is skipped, so that keys stay quick."""

    def choice(self, name: str) -> str:
        """Return the chosen value of a setting, which may be AUTO. One that this release lacks gives the default."""
        if name in self.fixed:
            return self.fixed[name]
        _label, values = SETTINGS[name]
        default = next(iter(values))
        return self.chosen[name] if self.chosen.get(name) in values else default

    def __getitem__(self, name: str) -> str:
        """Return the value that is in force. It is never a language that the terminal cannot draw.

        It is AUTO only for a setting whose effect depends on the table.
        """
        choice = self.choice(name)
        value = self.suggested.get(name, AUTO) if choice == AUTO else choice
        if name == "language" and not self.charset.can_show(value):
            return ENGLISH
        return value

    def values(self, name: str) -> list[str]:
        """Return the values of a setting that can be chosen on this terminal."""
        _label, values = SETTINGS[name]
        if name == "language":
            return [value for value in values if self.charset.can_show(value)]
        return list(values)

    def is_on(self, name: str) -> bool:
        """Return whether an on-or-off setting is on."""
        return self.choice(name) == "on"

    def cycle(self, name: str, step: int = 1) -> None:
        """Choose a setting's next value, or its previous one if `step` is -1, wrapping around at the ends."""
        values = self.values(name)
        choice = self.choice(name)
        index = values.index(choice) if choice in values else 0
        self.chosen[name] = values[(index + step) % len(values)]

    @property
    def charset(self) -> Charset:
        """Return the terminal's charset. A player who chooses Unicode overrules any limit that TERM implies."""
        encoding = self._charset.encoding
        return Charset(encoding, encoding) if self.chosen.get("glyphs") == "unicode" else self._charset

    @property
    def ascii_only(self) -> bool:
        """Return whether the game's own symbols and pictures are drawn in ASCII."""
        return self["glyphs"] == "ascii" or self._charset.encoding != "utf-8"

    @property
    def translator(self) -> Translator:
        """Return the translator for the language that is in force, and for the player's time zone and device."""
        find_translator = touch_translator if self.is_touch else translator
        return find_translator(self["language"], self._zone)

    @property
    def animation_scale(self) -> float:
        """Return the factor that animations' times are multiplied by.

        It is 0 in plain mode, and at a table whose speed is "instant", which leaves no time for animations.
        """
        if self.is_text_only or self.suggested["speed"] == Speed.INSTANT:
            return 0.0
        return Speed(self["speed"]).scale
