"""Short secrets that people read out and type: rejoin codes, link codes and the codes of private tables."""

import re
import secrets
from itertools import pairwise

from wc_net.text import ascii_form

# The alphabet leaves out 0, 1, I, L and O, which are easily taken for each other.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_CODE = re.compile(f"[2-9][{_ALPHABET}]{{7}}")
_LENGTH = 8
# This matches a code written as one word, or as two words of four characters. Matches may overlap.
_CODE_IN_TEXT = re.compile(rf"(?<![0-9A-Z])(?=([2-9][{_ALPHABET}]{{3}}[\W_]{{0,3}}[{_ALPHABET}]{{4}})(?![0-9A-Z]))")
_CUT_SHORT = re.compile(f"(?<![0-9A-Z])[2-9][{_ALPHABET}]{{3}}-[{_ALPHABET}]{{1,3}}$")
_CODE_PREFIX = re.compile(f"[2-9][{_ALPHABET}]{{3,7}}")
_MAX_TEXT_LENGTH = 500
# Each candidate is a guess at a secret, so only a few are taken from one text.
_MAX_CODES_IN_A_TEXT = 8
_MAX_TYPOS_IN_A_TEXT = 4


def new_code() -> str:
    """Return a new random code, such as "5AWA-DP3M"."""
    # A digit comes first, so that no pair of words looks like a code. On the first screen, 1 to 4 are commands.
    return normalise(secrets.choice("56789") + "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH - 1)))


def normalise(typed: str) -> str:
    """Return a code in its one stored form, however it was typed."""
    letters = _letters_and_digits(typed)
    return f"{letters[:4]}-{letters[4:]}"


def looks_like_code(text: str) -> bool:
    """Return whether the whole text has the shape of a code, in any case or spacing."""
    letters = "".join(filter(str.isalnum, _ascii_upper(text)))
    return _CODE.fullmatch(letters) is not None


def written_in(text: str) -> list[str]:
    """List the words of a text that are written as a code, as "5AWA-DP3M" and "5awa dp3m" are."""
    return [normalise(word) for word in _CODE_IN_TEXT.findall(_ascii_upper(text))][:_MAX_CODES_IN_A_TEXT]


def is_cut_short(text: str) -> bool:
    """Return whether a text ends with an incomplete code that has its dash, as "ann 5AWA-DP" does."""
    return _CUT_SHORT.search(_ascii_upper(text).strip()) is not None


def begins_like_code(text: str) -> bool:
    """Return whether the whole text could be at least the first half of a code, as "5awa dp" could."""
    letters = _letters_and_digits(text)
    return _CODE_PREFIX.fullmatch(letters) is not None and not letters.isdigit()


def possible_in(text: str) -> list[str]:
    """List the codes that a text may hold, likeliest first, even with spaces inside them or none around them."""
    letters = _letters_and_digits(text)
    runs = [letters[at : at + _LENGTH] for at in range(len(letters))]
    found = dict.fromkeys(normalise(each) for each in (*written_in(text), *runs) if looks_like_code(each))
    return list(found)[:_MAX_CODES_IN_A_TEXT]


def possible_typos_in(text: str) -> list[str]:
    """List the words of a text, and the pairs of adjacent words, that could be a code with one typo."""
    words = re.findall("[0-9A-Z]+", _ascii_upper(text))
    pairs = [first + second for first, second in pairwise(words)]
    typos = [each for each in (*words, *pairs) if _could_be_mistyped_code(each)]
    return typos[-_MAX_TYPOS_IN_A_TEXT:]


def _could_be_mistyped_code(word: str) -> bool:
    """Return whether a word has a digit, and is within one character of a code's length and alphabet."""
    strays = sum(char not in _ALPHABET for char in word)
    return abs(len(word) - _LENGTH) <= 1 and strays <= 1 and any(map(str.isdigit, word))


def is_typo_of(word: str, code: str) -> bool:
    """Return whether a word is the code with one character changed, added, left out or moved."""
    return not _deletions(word).isdisjoint(_deletions(_letters_and_digits(code)))


def _deletions(word: str) -> set[str]:
    """Return the word itself, and each string that is made by deleting one of its characters."""
    return {word[:at] + word[at + 1 :] for at in range(len(word) + 1)}


def _ascii_upper(text: str) -> str:
    """Return the start of a text in upper case, with full-width characters and foreign digits as ASCII."""
    # A Japanese keyboard gives this letter for the dash key.
    return ascii_form(text[:_MAX_TEXT_LENGTH]).upper().replace("\u30fc", "-")


def _letters_and_digits(text: str) -> str:
    """Return only a text's ASCII letters and digits, in upper case."""
    return re.sub("[^0-9A-Z]", "", _ascii_upper(text))
