"""Short secrets that people read out and type: rejoin codes, link codes and the codes of private tables."""

import re
import secrets

from wc_net.text import ascii_form

# Without 0, 1, I, L and O, which are easily taken for each other.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_CODE = re.compile(f"[2-9][{_ALPHABET}]{{7}}")
_LENGTH = 8
# Eight letters and digits that begin as a code does, as one word or as two of four. Matches may overlap.
_WORD = re.compile(r"(?<![0-9A-Z])(?=([2-9][0-9A-Z]{3}([\W_]{0,3})[0-9A-Z]{4})(?![0-9A-Z]))")
_LONGEST_TEXT = 500
# Each is a guess, so one text may not hold many.
_MOST_IN_A_TEXT = 8


def new_code() -> str:
    # A digit comes first, so that no pair of words looks like a code.
    return normal(secrets.choice(_ALPHABET[:8]) + "".join(secrets.choice(_ALPHABET) for _ in range(7)))


def normal(typed: str) -> str:
    """Return a code in its one stored form, however it was typed."""
    letters = _letters(typed)
    return f"{letters[:4]}-{letters[4:]}"


def looks_like_code(text: str) -> bool:
    """Whether the whole text has the shape of a code, in any case or spacing."""
    letters = "".join(filter(str.isalnum, _capitals(text)))
    return _CODE.fullmatch(letters) is not None


def written_in(text: str) -> list[str]:
    """List the words of a text that are written as a code, as "5AWA-DP3M" and "5awa dp3m" are.

    With its dash, one may also have a slip in it, as "5AWA-DP3O" has. "2026-xmas" and "2players" are not codes.
    """
    found = []
    for word, gap in _WORD.findall(_capitals(text)):
        has_a_dash = gap.strip() != ""
        if looks_like_code(word) or (has_a_dash and not word[:4].isdigit()):
            found.append(normal(word))
    return found[:_MOST_IN_A_TEXT]


def possible_in(text: str) -> list[str]:
    """List the codes that a text may hold, likeliest first, even with spaces inside them or none around them."""
    letters = _letters(text)
    runs = [letters[at : at + _LENGTH] for at in range(len(letters))]
    found = dict.fromkeys(normal(each) for each in (*written_in(text), *runs) if looks_like_code(each))
    return list(found)[:_MOST_IN_A_TEXT]


def _capitals(text: str) -> str:
    # A Japanese keyboard gives this letter for the dash key.
    return ascii_form(text[:_LONGEST_TEXT]).upper().replace("\u30fc", "-")


def _letters(text: str) -> str:
    return re.sub("[^0-9A-Z]", "", _capitals(text))
