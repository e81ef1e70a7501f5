"""A player's settings: what they chose, and otherwise what their own terminal suggests."""

from collections.abc import Mapping

from wc_net.clock import Speed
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
}

_TRUE_COLOUR_TERMS = ("direct", "truecolor", "kitty", "ghostty", "alacritty", "wezterm", "foot")


def suggested_by(environment: Mapping[str, str]) -> dict[str, str]:
    term = environment.get("TERM", "").lower()
    antique = term == "dumb" or (term.startswith("vt") and term[2:3].isdigit())
    if environment.get("NO_COLOR") or antique or term.endswith(("-m", "-mono")):
        colours = "none"
    elif environment.get("COLORTERM") in ("truecolor", "24bit") or any(name in term for name in _TRUE_COLOUR_TERMS):
        colours = "true"
    else:
        colours = "256" if "256" in term else "16"
    # The Linux console's font has no chess knight and no quarter blocks.
    glyphs = "ascii" if antique or term in ("linux", "ansi") else "unicode"
    return {"language": language_of(environment), "colours": colours, "glyphs": glyphs, "speed": Speed.NORMAL}


class Settings:
    def __init__(self, environment: Mapping[str, str]) -> None:
        self.suggested = suggested_by(environment)
        self.chosen: dict[str, str] = {}
        self.still = False
        """Whether there is no screen to animate."""
        self.lateness = 0.1
        """A frame that is this many seconds late gives way, with the rest of its movement, so that keys need not."""

    def choice(self, name: str) -> str:
        """What was chosen, which may be AUTO. A value from some other release counts as the default."""
        values = OPTIONS[name][1]
        return self.chosen[name] if self.chosen.get(name) in values else next(iter(values))

    def __getitem__(self, name: str) -> str:
        choice = self.choice(name)
        return self.suggested[name] if choice == AUTO else choice

    def is_on(self, name: str) -> bool:
        return self.chosen.get(name) == "on"

    def cycle(self, name: str, step: int = 1) -> None:
        values = list(OPTIONS[name][1])
        self.chosen[name] = values[(values.index(self.choice(name)) + step) % len(values)]

    @property
    def translator(self) -> Translator:
        return translator(self["language"])

    @property
    def scale(self) -> float:
        """What animations are stretched by. A host at `instant` waits for nobody's."""
        return 0.0 if self.still or self.suggested["speed"] == Speed.INSTANT else Speed(self["speed"]).scale
