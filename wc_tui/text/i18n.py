"""Find the game's languages, translate messages, and format money and chances.

A language is one `.po` file under `wc_tui/locales`. Each guest has a translator, since one process serves several
languages. Babel is imported only where it is used, so that a process that speaks only English never loads it.
"""

import re
import string
from collections.abc import Mapping
from datetime import datetime
from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from msgspec import Struct

ENGLISH = "en"
LOCALES = Path(__file__).parents[1] / "locales"

# This matches the header "Language-Team: Deutsch <de@example.org>\n", in which the address is optional.
_NAME_HEADER = re.compile(r'^"Language-Team: *([^<\\]*)', re.MULTILINE)
# This matches the start of a locale such as "de", "zh_TW.Big5" or "zh-Hans-HK".
_LOCALE = re.compile(
    r"(?P<language>[a-z]{2,3})(?:[-_](?P<script>[a-z]{4}))?(?:[-_](?P<region>[a-z]{2}|[0-9]{3}))?(?![a-z0-9])",
    re.IGNORECASE | re.ASCII,
)
_MAX_ACCEPT_LANGUAGE_LENGTH = 200
_ROUNDS_TO_ZERO_PERCENT = 0.005


def po_path(language: str) -> Path:
    """Return the path of the `.po` file for a language code such as "zh_TW"."""
    return LOCALES / f"{language}.po"


def _find_languages() -> dict[str, str]:
    """Return each language's name for itself, by language code, with English first.

    The name is in the Language-Team header of the `.po` file. The files are not parsed, since every start runs this.
    """
    names = {ENGLISH: "English"}
    for path in sorted(LOCALES.glob("*.po")):
        code = path.stem
        header = _NAME_HEADER.search(path.read_text(encoding="utf-8", errors="replace"))
        name = header[1].strip() if header else ""
        names[code] = name or code
    return names


LANGUAGES = _find_languages()


def has_same_placeholders(message: str, translation: str) -> bool:
    """Return whether a translation has exactly the `{placeholders}` of its message, and no stray brace."""

    def placeholders(template: str) -> set[str]:
        return {name for _text, name, _spec, _conversion in string.Formatter().parse(template) if name is not None}

    try:
        return placeholders(translation) == placeholders(message)
    except ValueError:
        return False


@cache
def load_translations(language: str) -> Mapping[str, str]:
    """Read a language's `.po` file, once in each process, and return its translations by English message.

    A translation that is empty, is marked as fuzzy or has the wrong placeholders is left out, so English is shown.
    """
    if language == ENGLISH:
        return {}
    from babel.messages.pofile import read_po

    with po_path(language).open("rb") as file:
        catalogue = read_po(file)
    translations = {}
    for entry in catalogue:
        message = entry.id
        translation = entry.string
        if not isinstance(message, str) or not isinstance(translation, str):
            # Only plural forms are not strings, and the game uses none.
            continue
        if message and translation and not entry.fuzzy and has_same_placeholders(message, translation):
            translations[message] = translation
    return translations


def N_(message: str) -> str:
    """Mark a message for `scripts/translations`, and return it unchanged. It is translated where it is shown."""
    return message


# Each guest keeps hundreds of these. They hold no cycles, so the garbage collector need not track them.
class Translatable(Struct, frozen=True, gc=False):
    """The base class of values that are turned into text only when they are shown, in the reader's language."""

    def text(self, _: "Translator") -> str:
        """Return the value as text in the translator's language."""
        raise NotImplementedError


class Translator:
    """A callable that puts messages and times into one kind of reader's words. By custom, an instance is named `_`."""

    def __init__(self, language: str, zone: ZoneInfo | None = None, rewordings: Mapping[str, str] = {}) -> None:
        """Without a `zone`, times are this machine's. `rewordings` gives other messages to use in place of some."""
        self._translations = load_translations(language)
        self._zone = zone
        self._rewordings = rewordings

    def __call__(self, message: str, /, **values: object) -> str:
        """Translate a message, and then fill in its placeholders. Braces within the values stay as they are."""
        texts = {name: value.text(self) if isinstance(value, Translatable) else value for name, value in values.items()}
        return self.template(message).format(**texts)

    def template(self, message: str) -> str:
        """Translate a message, and leave its placeholders unfilled. With no translation, return the English."""
        message = self._rewordings.get(message, message)
        return self._translations.get(message, message)

    def time(self, unix_time: float) -> datetime:
        """Return a Unix time as the reader's own date and time."""
        return datetime.fromtimestamp(unix_time, self._zone)


@cache
def translator(language: str, zone: ZoneInfo | None = None) -> Translator:
    """Return the translator for one of the `LANGUAGES` and a time zone, which all such guests share."""
    return Translator(language, zone)


def zone_of(environment: Mapping[str, str]) -> ZoneInfo | None:
    """Return the time zone that the variable TZ names, such as "Asia/Taipei", or None if it names none."""
    try:
        return ZoneInfo(environment.get("TZ", ""))
    except (ZoneInfoNotFoundError, ValueError, TypeError, OSError):
        return None


def _script_and_region(locale: str) -> tuple[str, str]:
    """Return the script and the region that a locale names or implies, such as ("Hant", "HK") for "zh_HK"."""
    from babel.core import get_global, parse_locale

    parts = _LOCALE.match(locale)
    assert parts
    language = parts["language"].lower()
    script = (parts["script"] or "").title()
    region = (parts["region"] or "").upper()
    likely_locales = get_global("likely_subtags")
    likely_locale = likely_locales.get(f"{language}_{script or region}") or likely_locales.get(language, language)
    _language, likely_region, likely_script, *_variant = parse_locale(likely_locale)
    return script or likely_script or "", region or likely_region or ""


def _closest_language(locale: str) -> str | None:
    """Return the one of the `LANGUAGES` that best suits a locale, or None if the game lacks that language.

    Among the forms of one language, the script matters most and then the region. So "zh_HK" gets "zh_TW".
    """
    parts = _LOCALE.match(locale)
    if not parts:
        return None
    candidates = [code for code in LANGUAGES if code.partition("_")[0] == parts["language"].lower()]
    if len(candidates) <= 1:
        return next(iter(candidates), None)
    wanted_script, wanted_region = _script_and_region(locale)

    def closeness(code: str) -> tuple[bool, bool]:
        script, region = _script_and_region(code)
        return script == wanted_script, region == wanted_region

    return max(candidates, key=closeness)


def language_of(environment: Mapping[str, str]) -> str:
    """Return the language that a terminal's locale variables ask for, or English if the game lacks it."""
    locale = environment.get("LC_ALL") or environment.get("LC_MESSAGES") or environment.get("LANG", "")
    return _closest_language(locale) or ENGLISH


def language_of_browser(accept_language: str) -> str:
    """Return the first language in an Accept-Language header that the game has, or English if it has none."""
    for locale in accept_language[:_MAX_ACCEPT_LANGUAGE_LENGTH].split(","):
        language = _closest_language(locale.strip())
        if language:
            return language
    return ENGLISH


def dollars(amount: float) -> str:
    """Format money in whole dollars, such as "$1,200" or "-$100"."""
    return f"-${-amount:,.0f}" if round(amount) < 0 else f"${abs(amount):,.0f}"


def signed_dollars(amount: float) -> str:
    """Format a gain or a loss, such as "+$300", "$0" or "-$100"."""
    sign = "+" if round(amount) > 0 else ""
    return sign + dollars(amount)


def percent(chance: float) -> str:
    """Format a chance from 0 to 1 as a percentage. It is "<1%" and never "0%", since a long shot can win."""
    return "<1%" if chance <= _ROUNDS_TO_ZERO_PERCENT else f"{chance:.0%}"
