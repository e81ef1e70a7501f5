"""A person's text, cleaned once where it enters, so that it is only ever text."""

import re
import secrets
import unicodedata
from collections.abc import Callable

MAX_NAME = 16
MAX_TITLE = 24
MAX_CHAT = 200

_DROPPED = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
# Persian, the Indic scripts and many emoji are spelled with these. They change neither order nor state.
_JOINERS = "\u200c\u200d"
# Letters and symbols by category, but blank on screen: they would make an invisible name.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
_MAX_MARKS = 4
_NUMBERED_IN_TURN = 20


def inert(text: str) -> str:
    """The text without anything that a terminal would obey, or that reorders what is around it."""
    if text.isprintable():
        return text
    return "".join(char for char in text if char in _JOINERS or unicodedata.category(char) not in _DROPPED)


def clean(text: str, limit: int) -> str:
    """One tidy line of at most `limit` characters."""
    spaced = " ".join(text[: limit * 8].split())
    kept: list[str] = []
    marks = 0
    for char in unicodedata.normalize("NFC", inert(spaced)):
        attaches = char in _JOINERS or unicodedata.category(char).startswith("M")
        marks = marks + 1 if attaches else 0
        loose = attaches and (not kept or kept[-1] == " " or (char in _JOINERS and kept[-1].isascii()))
        if not loose and marks <= _MAX_MARKS and char not in _BLANKS:
            kept.append(char)
    return " ".join("".join(kept[:limit]).split()).rstrip(_JOINERS + " ")


def ascii_form(text: str) -> str:
    """With full-width characters and the digits of every script as ASCII, for what is read as a key or a code."""
    return "".join(str(unicodedata.decimal(char, char)) for char in unicodedata.normalize("NFKC", text))


def folded(name: str) -> str:
    """Equal for two spellings of one name. It is stored, and tables are named by it, so it does not change."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in plain if char not in _JOINERS and not "\ufe00" <= char <= "\ufe0f")


def unique(name: str, taken: Callable[[str], bool]) -> str:
    """The name, with a number after it if that is needed to tell it apart."""
    candidate, number = name, 1
    while taken(candidate):
        # A crowd of namesakes must not make this a long search.
        number += 1 if number < _NUMBERED_IN_TURN else 1 + secrets.randbelow(5000)
        suffix = f" {number}"
        candidate = name[: MAX_NAME - len(suffix)].rstrip() + suffix
    return candidate


def slug(title: str) -> str:
    """A table's name: its title in a form that a shell passes on unquoted."""
    kept = ""
    for char in folded(clean(title, MAX_TITLE)):
        kind = unicodedata.category(char)[0]
        kept += char if kind in "LN" or (kind == "M" and kept[-1:].strip()) else " "
    # Cleaned again, so that a name is its own slug and leads back to its table.
    return clean(kept, MAX_TITLE).replace(" ", "-")


def has_name(title: str, name: str) -> bool:
    """Whether a title has a person's name in it, as "Ann's table" and "anns-table" have, and "Annual" has not."""
    wanted = slug(name)
    return bool(wanted and re.search(rf"(?<![a-z0-9]){re.escape(wanted)}s?(?![a-z0-9])", slug(title)))
