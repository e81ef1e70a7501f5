"""Cleaning and normalising the text that people type: names, titles and chat."""

import re
import secrets
import unicodedata
from collections.abc import Callable

MAX_NAME = 16
MAX_TITLE = 24
MAX_CHAT = 200

_CONTROL_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
# Persian, the Indic scripts and many emoji are spelled with these. They change neither order nor state.
_JOINERS = "\u200c\u200d"
# These count as letters or symbols but are blank on screen, so they would make an invisible name.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
_MAX_MARKS = 4
_MAX_SEQUENTIAL_SUFFIX = 20
_MAX_SUFFIX_JUMP = 5000
# Cleaning drops characters, so it reads this many times its limit. The rest is ignored, to bound the work.
_READ_AHEAD_FACTOR = 8


def strip_controls(text: str) -> str:
    """Remove the control characters that a terminal would act on, and those that reorder the text around them."""
    if text.isprintable():
        return text
    return "".join(char for char in text if char in _JOINERS or unicodedata.category(char) not in _CONTROL_CATEGORIES)


def clean(text: str, limit: int) -> str:
    """Return the text as one tidy line of at most `limit` characters.

    Runs of white space become one space. Control characters, blank letters, and combining marks that are stray or
    piled up are dropped.
    """
    spaced = " ".join(text[: limit * _READ_AHEAD_FACTOR].split())
    kept: list[str] = []
    marks_in_a_row = 0
    for char in unicodedata.normalize("NFC", strip_controls(spaced)):
        is_mark = char in _JOINERS or unicodedata.category(char).startswith("M")
        marks_in_a_row = marks_in_a_row + 1 if is_mark else 0
        previous = kept[-1] if kept else " "
        is_stray = is_mark and (previous == " " or (char in _JOINERS and previous.isascii()))
        if not is_stray and marks_in_a_row <= _MAX_MARKS and char not in _BLANKS:
            kept.append(char)
    return " ".join("".join(kept[:limit]).split()).rstrip(_JOINERS + " ")


def ascii_form(text: str) -> str:
    """Convert full-width characters and the digits of every script to ASCII, for reading keys and codes."""
    return "".join(str(unicodedata.decimal(char, char)) for char in unicodedata.normalize("NFKC", text))


def folded(name: str) -> str:
    """Return a name in a form for comparing, which ignores case, width, joiners and variation selectors.

    The result is stored, and tables are named by it, so this function must not change.
    """
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in plain if char not in _JOINERS and not "\ufe00" <= char <= "\ufe0f")


def unique(name: str, taken: Callable[[str], bool]) -> str:
    """Return the name, with a number added if `taken` says that it is in use."""
    candidate = name
    number = 1
    while taken(candidate):
        number += 1
        # Later numbers jump at random, so that a crowd with one name does not make this a long search.
        if number > _MAX_SEQUENTIAL_SUFFIX:
            number += secrets.randbelow(_MAX_SUFFIX_JUMP)
        suffix = f" {number}"
        candidate = name[: MAX_NAME - len(suffix)].rstrip() + suffix
    return candidate


def slug(title: str) -> str:
    """Turn a title into a table's name, which needs no quoting in a shell: "Friday Night" gives "friday-night"."""
    kept = ""
    for char in folded(clean(title, MAX_TITLE)):
        category = unicodedata.category(char)[0]
        is_letter_or_number = category in "LN"
        is_attached_mark = category == "M" and bool(kept[-1:].strip())
        kept += char if is_letter_or_number or is_attached_mark else " "
    # It is cleaned again, so that a name is its own slug and leads back to its table.
    return clean(kept, MAX_TITLE).replace(" ", "-")


def has_name(title: str, name: str) -> bool:
    """Return whether a title contains a person's name. "Ann's table" and "anns-table" do, and "Annual" does not."""
    wanted = slug(name)
    return bool(wanted and re.search(rf"(?<![a-z0-9]){re.escape(wanted)}s?(?![a-z0-9])", slug(title)))
