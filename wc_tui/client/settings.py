"""A player's settings: what they chose, and otherwise what their own terminal suggests."""

from collections.abc import Mapping

from wc_net.clock import Speed
from wc_tui.text.charset import Charset, charset_of, is_antique
from wc_tui.text.i18n import LANGUAGES, N_, Translator, language_of, translator

AUTO = "auto"
_SWITCH = {"off": N_("off"), "on": N_("on")}

# Hosts store these names and values, so they do not change. The first value of each is its default.
OPTIONS: dict[str, tuple[str, dict[str, str]]] = {
    "language": (N_("Language"), {AUTO: N_("automatic"), **LANGUAGES}),
    "theme": (N_("Theme"), {"dark": N_("dark"), "light": N_("light"), "colour-blind": N_("colour-blind safe")}),
    "colours": (
        N_("Colours"),
        {AUTO: N_("automatic"), "true": N_("true colour"), "256": "256", "16": "16", "none": N_("none")},
    ),
    "glyphs": (N_("Characters"), {AUTO: N_("automatic"), "unicode": "Unicode", "ascii": "ASCII"}),
    "speed": (
        N_("Speed"),
        {AUTO: N_("automatic"), "slow": N_("slow"), "normal": N_("normal"), "fast": N_("fast")}
        | {"instant": N_("instant")},
    ),
    "reduced-motion": (N_("Reduced motion"), _SWITCH),
    "bell": (N_("Bell on your turn"), _SWITCH),
    "auto-roll": (N_("Roll automatically"), _SWITCH),
    "auto-move": (N_("Play forced moves"), _SWITCH),
    "mouse": (N_("Mouse"), _SWITCH),
}

# A page has its own switches for sound.
_IN_A_BROWSER = {"colours": "true", "glyphs": "unicode", "bell": "off", "mouse": "on"}
_TRUE_COLOUR_TERMS = ("direct", "truecolor", "kitty", "ghostty", "alacritty", "wezterm", "foot")


def _colours(environment: Mapping[str, str]) -> str:
    term = environment.get("TERM", "").lower()
    if environment.get("NO_COLOR") or term == "dumb" or is_antique(term) or term.endswith(("-m", "-mono")):
        return "none"
    if environment.get("COLORTERM") in ("truecolor", "24bit") or any(name in term for name in _TRUE_COLOUR_TERMS):
        # GNU screen 4 passes on the outer terminal's variables, but not its true colours.
        return "256" if term.startswith("screen") or environment.get("STY") else "true"
    return "256" if "256" in term else "16"


def suggested_by(environment: Mapping[str, str]) -> dict[str, str]:
    plain = environment.get("TERM") == "dumb" or charset_of(environment).repertoire != "utf-8"
    glyphs = "ascii" if plain else "unicode"
    return {
        "language": language_of(environment),
        "colours": _colours(environment),
        "glyphs": glyphs,
        "speed": Speed.NORMAL,
    }


class Settings:
    def __init__(self, environment: Mapping[str, str], *, in_browser: bool = False) -> None:
        self.in_browser = in_browser
        self.fixed = _IN_A_BROWSER if in_browser else {}
        """What is not this guest's to choose."""
        self.suggested = suggested_by(environment)
        self._charset = charset_of(environment)
        term = environment.get("TERM", "").lower()
        self.has_a_title = not (is_antique(term) or term.startswith(("linux", "ansi", "dumb", "cons")) or not term)
        self.chosen: dict[str, str] = {}
        self.still = False
        """Whether there is no screen to animate."""
        self.lateness = 0.1
        """A frame that is this many seconds late gives way, with the rest of its movement, so that keys need not."""

    def choice(self, name: str) -> str:
        """What was chosen, which may be AUTO. A value from some other release counts as the default."""
        values = OPTIONS[name][1]
        if name in self.fixed:
            return self.fixed[name]
        return self.chosen[name] if self.chosen.get(name) in values else next(iter(values))

    def __getitem__(self, name: str) -> str:
        """What is in force."""
        choice = self.choice(name)
        value = self.suggested[name] if choice == AUTO else choice
        return "en" if name == "language" and not self.charset.can_show(value) else value

    def values(self, name: str) -> list[str]:
        """Those that this terminal allows."""
        return [value for value in OPTIONS[name][1] if name != "language" or self.charset.can_show(value)]

    def is_on(self, name: str) -> bool:
        return self.choice(name) == "on"

    def cycle(self, name: str, step: int = 1) -> None:
        values, choice = self.values(name), self.choice(name)
        self.chosen[name] = values[((values.index(choice) if choice in values else 0) + step) % len(values)]

    @property
    def charset(self) -> Charset:
        """Choosing Unicode says that the terminal draws more than its TERM admits."""
        encoding = self._charset.encoding
        return Charset(encoding, encoding) if self.chosen.get("glyphs") == "unicode" else self._charset

    @property
    def ascii_only(self) -> bool:
        """Whether the game's own symbols and pictures are drawn in ASCII."""
        return self["glyphs"] == "ascii" or self._charset.encoding != "utf-8"

    @property
    def translator(self) -> Translator:
        return translator(self["language"])

    @property
    def scale(self) -> float:
        """What animations are stretched by. A host at `instant` waits for nobody's."""
        return 0.0 if self.still or self.suggested["speed"] == Speed.INSTANT else Speed(self["speed"]).scale
