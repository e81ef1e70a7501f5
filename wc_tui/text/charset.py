"""Which characters a terminal can be sent, and in which encoding."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

# A guest names their own encoding, so only these are ever looked up.
_ENCODINGS = {
    "utf8": "utf-8",
    **{name: name for name in ("gbk", "gb2312", "gb18030", "big5", "big5hkscs", "eucjp", "euckr", "sjis", "tis620")},
    "euccn": "gb2312",
    "cp936": "gbk",
    "936": "gbk",
    "cp950": "big5",
    "950": "big5",
    "shiftjis": "sjis",
    "koi8r": "koi8-r",
    "koi8u": "koi8-u",
    "cp1251": "cp1251",
    "cp1252": "cp1252",
    "latin1": "iso8859-1",
    **{f"iso8859{part}": f"iso8859-{part}" for part in (*range(1, 11), *range(13, 17))},
}
_CHINESE = {
    "zh_CN": ("utf-8", "gbk", "gb2312", "gb18030"),
    "zh_TW": ("utf-8", "gbk", "gb18030", "big5", "big5hkscs"),
}
_PAIRS = (
    "♞> ◆@ ◇o ★* ✓+ ✕x ×x →> ←< ↑^ ↓v ▸> ·. •* …~ ─- ━= │| ┊: ╭+ ╮+ ╰+ ╯+ ┬+ █# ▚# ▁_ ▂_ ▃- ▄- ▅= ▆= ▇# ◓D ≈~ ΩU"
    " ●O ▲A ■# ▼V ♣& ▐| ▌|"
)
ASCII_TWINS = str.maketrans({pair[0]: pair[1] for pair in _PAIRS.split()})
"""For each of the game's own symbols, the ASCII character that stands in for it."""


@dataclass(frozen=True)
class Charset:
    encoding: str = "utf-8"
    """What is on the line, both ways."""
    repertoire: str = "utf-8"
    """An encoding that holds just what the terminal can draw."""

    def can_show(self, language: str) -> bool:
        return language not in _CHINESE or self.repertoire in _CHINESE[language]

    def cell(self, characters: str, width: int) -> str:
        """One cell's characters if they can be drawn, and otherwise a stand-in of the same width."""
        if self.repertoire == "utf-8" or characters.isascii():
            return characters
        # In these encodings a character is narrow if it has one byte and wide if it has a few, whatever Unicode says.
        length = len(characters.encode(self.repertoire, "ignore"))
        if len(characters) == 1 and (length, width) in ((1, 1), (2, 2), (3, 2), (4, 2)):
            return characters
        bare = unicodedata.normalize("NFKD", characters)[0]
        return bare.ljust(width) if bare.isascii() else "?" * width

    def encode(self, words: str) -> bytes:
        """Running text, with a question mark for whatever cannot be drawn."""
        if self.repertoire != "utf-8":
            words = words.translate(ASCII_TWINS).encode(self.repertoire, "replace").decode(self.repertoire)
        return words.encode(self.encoding, "replace")


def is_antique(term: str) -> bool:
    return term.startswith("vt") and term[2:3].isdigit()


def charset_of(environment: Mapping[str, str]) -> Charset:
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
    named = re.sub(r"[^a-z0-9]", "", locale.partition(".")[2].partition("@")[0].lower())
    encoding = _ENCODINGS.get(named, "ascii") if named else "utf-8"
    term = environment.get("TERM", "").lower()
    if is_antique(term) or term == "ansi":
        return Charset(encoding, "ascii")
    # The Linux console's font has a few hundred characters.
    if term.startswith("linux") and encoding in (*_CHINESE["zh_CN"], *_CHINESE["zh_TW"], "eucjp", "euckr", "sjis"):
        return Charset(encoding, "iso8859-1" if encoding == "utf-8" else "ascii")
    return Charset(encoding, encoding)
