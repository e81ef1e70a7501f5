"""Short secrets that people read out and type: rejoin codes and the codes of private tables."""

import re
import secrets

from wc_net.text import ascii_form

# Without 0, 1, I, L and O, which are easily taken for each other.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_SHAPE = re.compile(f"[2-9][{_ALPHABET}]{{3}}[-\u2010-\u2015\u2212\u30fc][{_ALPHABET}]{{4}}", re.IGNORECASE)


def new_code() -> str:
    # A digit comes first, so that no pair of words looks like a code.
    return normal(secrets.choice(_ALPHABET[:8]) + "".join(secrets.choice(_ALPHABET) for _ in range(7)))


def normal(typed: str) -> str:
    """A code in its one stored form, however it was typed."""
    letters = "".join(char for char in ascii_form(typed[:64]).upper() if char.isascii() and char.isalnum())
    return f"{letters[:4]}-{letters[4:]}"


def looks_like_code(text: str) -> bool:
    return _SHAPE.fullmatch(ascii_form(text[:64])) is not None
