"""Detecting names that people would take for each other, by Unicode's confusables (UTS #39, section 4)."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

# Unicode's Default_Ignorable_Code_Point: characters that draw nothing.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_DIRECTION_MARK = "\u200e"


@cache
def _prototypes() -> dict[int, str]:
    """Map each confusable character to its prototype: the one text that stands for all that look like it."""
    from confusable_homoglyphs.confusables import confusables_data

    def rank(text: str) -> tuple[int, int, str]:
        return -len(confusables_data[text]), -len(text), text

    # The library lists each pair both ways. A prototype is the side that has the most partners.
    prototypes = {}
    for source, partners in confusables_data.items():
        prototype = min(source, partners[0]["c"], key=rank)
        # It wraps right-to-left letters in direction marks.
        source = source.strip(_DIRECTION_MARK)
        prototype = prototype.strip(_DIRECTION_MARK)
        if len(source) == 1 and source != prototype:
            prototypes[ord(source)] = prototype
    return prototypes


def _skeleton(name: str) -> str:
    """Return a name with each confusable character replaced by its prototype."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).translate(_prototypes()))


@lru_cache(maxsize=2048)
def skeletons(name: str) -> tuple[str, str]:
    """Return a name's two skeletons. Two names look alike if they have a skeleton in common.

    One is case-folded before its characters are replaced, and the other only afterwards. Both are needed, since "Ian"
    passes for "ian" in the first way and for "lan" in the second.
    """
    plain = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFKC", name)).split())
    return _skeleton(plain.casefold()).casefold(), _skeleton(plain).casefold()


class LookalikeSet:
    """A set of names, in which `in` is also true of any name that looks like a member."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._skeletons = {skeleton for name in names for skeleton in skeletons(name)}

    def __contains__(self, name: str) -> bool:
        return not self._skeletons.isdisjoint(skeletons(name))

    def add(self, name: str) -> None:
        self._skeletons.update(skeletons(name))
