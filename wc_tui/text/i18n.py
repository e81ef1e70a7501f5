"""Translations. Each guest has their own translator, since one process serves several languages."""

import gettext
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from msgspec import Struct

LANGUAGES = {"en": "English", "zh_CN": "简体中文", "zh_TW": "繁體中文"}
LOCALES = Path(__file__).parents[1] / "locales"
DOMAIN = "messages"


def N_(message: str) -> str:
    """Marks a message that is translated later, where it is shown."""
    return message


# Each guest keeps hundreds of these. They hold no cycles, so the garbage collector is spared looking.
class Worded(Struct, frozen=True, gc=False):
    """A value that is put into words only when it is shown, in the reader's language."""

    def text(self, _: "Translator") -> str:
        raise NotImplementedError


class Translator:
    """By custom it is named `_`. Values are put in after translating, so a person's braces stay braces."""

    def __init__(self, language: str) -> None:
        self._catalogue = gettext.translation(DOMAIN, LOCALES, [language], fallback=language == "en")

    def __call__(self, message: str, /, **values: object) -> str:
        worded = {name: value.text(self) if isinstance(value, Worded) else value for name, value in values.items()}
        return self.template(message).format(**worded)

    def template(self, message: str) -> str:
        return self._catalogue.gettext(message) if message else ""


@cache
def translator(language: str) -> Translator:
    return Translator(language)


def language_of(environment: Mapping[str, str]) -> str:
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "").lower()
    if not locale.startswith("zh"):
        return "en"
    traditional = "hans" not in locale and any(mark in locale for mark in ("hant", "tw", "hk", "mo"))
    return "zh_TW" if traditional else "zh_CN"


def dollars(amount: float) -> str:
    return f"-${-amount:,.0f}" if round(amount) < 0 else f"${abs(amount):,.0f}"


def percent(chance: float) -> str:
    """Never 0%, since a long shot can come in."""
    return "<1%" if chance <= 0.005 else f"{chance:.0%}"


def signed_dollars(amount: float) -> str:
    return ("+" if round(amount) > 0 else "") + dollars(amount)
