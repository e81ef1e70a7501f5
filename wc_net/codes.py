"""Short secrets that people read out and type: rejoin codes, link codes and the codes of private tables."""

import re
import secrets
from itertools import pairwise

from wc_net.text import ascii_form

# Without 0, 1, I, L and O, which are easily taken for each other.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_CODE = re.compile(f"[2-9][{_ALPHABET}]{{7}}")
_LENGTH = 8
# A code as one word, or as two of four. Matches may overlap.
_WORD = re.compile(rf"(?<![0-9A-Z])(?=([2-9][{_ALPHABET}]{{3}}[\W_]{{0,3}}[{_ALPHABET}]{{4}})(?![0-9A-Z]))")
_CUT_SHORT = re.compile(f"(?<![0-9A-Z])[2-9][{_ALPHABET}]{{3}}-[{_ALPHABET}]{{1,3}}$")
_START = re.compile(f"[2-9][{_ALPHABET}]{{3,7}}")
_LONGEST_TEXT = 500
# Each is a guess, so one text may not hold many.
_MOST_IN_A_TEXT = 8
_MOST_SLIPS_IN_A_TEXT = 4


def new_code() -> str:
    # A digit comes first, so that no pair of words looks like a code. On the first screen, 1 to 4 are commands.
    return normal(secrets.choice("56789") + "".join(secrets.choice(_ALPHABET) for _ in range(7)))


def normal(typed: str) -> str:
    """Return a code in its one stored form, however it was typed."""
    letters = _letters(typed)
    return f"{letters[:4]}-{letters[4:]}"


def looks_like_code(text: str) -> bool:
    """Whether the whole text has the shape of a code, in any case or spacing."""
    letters = "".join(filter(str.isalnum, _capitals(text)))
    return _CODE.fullmatch(letters) is not None


def written_in(text: str) -> list[str]:
    """List the words of a text that are written as a code, as "5AWA-DP3M" and "5awa dp3m" are."""
    return [normal(word) for word in _WORD.findall(_capitals(text))][:_MOST_IN_A_TEXT]


def is_cut_short(text: str) -> bool:
    """Whether a text ends with the start of a code and its dash, as "ann 5AWA-DP" does."""
    return _CUT_SHORT.search(_capitals(text).strip()) is not None


def begins_like_code(text: str) -> bool:
    """Whether the whole text could be the first half of a code, or more, as "5awa dp" could."""
    letters = _letters(text)
    return _START.fullmatch(letters) is not None and not letters.isdigit()


def possible_in(text: str) -> list[str]:
    """List the codes that a text may hold, likeliest first, even with spaces inside them or none around them."""
    letters = _letters(text)
    runs = [letters[at : at + _LENGTH] for at in range(len(letters))]
    found = dict.fromkeys(normal(each) for each in (*written_in(text), *runs) if looks_like_code(each))
    return list(found)[:_MOST_IN_A_TEXT]


def possible_slips_in(text: str) -> list[str]:
    """List the words of a text, and the pairs of words, that could be a code with one slip in it."""
    words = re.findall("[0-9A-Z]+", _capitals(text))
    pairs = [first + second for first, second in pairwise(words)]
    slips = [each for each in (*words, *pairs) if _could_be_a_slip(each)]
    return slips[-_MOST_SLIPS_IN_A_TEXT:]


def _could_be_a_slip(word: str) -> bool:
    strays = sum(char not in _ALPHABET for char in word)
    return abs(len(word) - _LENGTH) <= 1 and strays <= 1 and any(map(str.isdigit, word))


def is_slip_for(word: str, code: str) -> bool:
    """Whether a word is the code with one character changed, added, left out or moved."""
    return not _with_one_fewer(word).isdisjoint(_with_one_fewer(_letters(code)))


def _with_one_fewer(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(len(word) + 1)}


def _capitals(text: str) -> str:
    # A Japanese keyboard gives this letter for the dash key.
    return ascii_form(text[:_LONGEST_TEXT]).upper().replace("\u30fc", "-")


def _letters(text: str) -> str:
    return re.sub("[^0-9A-Z]", "", _capitals(text))
