"""Work out which characters a terminal can be sent, and in which encoding."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from wc_tui.text.i18n import LANGUAGES, load_translations

# This maps the encoding in a locale to Python's codec. A guest names the encoding, so no other codec is looked up.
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
_EAST_ASIAN_ENCODINGS = ("gbk", "gb2312", "gb18030", "big5", "big5hkscs", "eucjp", "euckr", "sjis")
# In these encodings a character's bytes decide its width, whatever Unicode says. A longer sequence, such as EUC-KR's
# eight bytes for a rare syllable, is drawn as several characters.
_WIDTHS_BY_BYTE_COUNT = {1: 1, 2: 2, 3: 2, 4: 2}
_SYMBOL_AND_ASCII_PAIRS = (
    "♞> ◆@ ◇o ★* ✓+ ✕x ×x →> ←< ↑^ ↓v ▸> ·. •* …~ ─- ━= │| ┊: ╭+ ╮+ ╰+ ╯+ ┬+ █# ▚# ▁_ ▂_ ▃- ▄- ▅= ▆= ▇# ◓D ≈~ ΩU"
    " ●O ▲A ■# ▼V ♣& ▐| ▌|"
)
ASCII_SUBSTITUTES = str.maketrans({pair[0]: pair[1] for pair in _SYMBOL_AND_ASCII_PAIRS.split()})
"""A table for `str.translate` that replaces each of the game's own symbols with an ASCII character."""


@dataclass(frozen=True)
class Charset:
    """A terminal's encoding, and the characters that it can draw."""

    encoding: str = "utf-8"
    """The encoding of the bytes that are sent and received."""
    repertoire: str = "utf-8"
    """An encoding that holds just the characters that the terminal can draw."""

    def can_show(self, language: str) -> bool:
        """Return whether the terminal can draw every letter of a language's translation."""
        if self.repertoire == "utf-8" or language not in LANGUAGES:
            return True
        return _can_draw_language(self, language)

    def cell(self, characters: str, width: int) -> str:
        """Return one cell's characters if the terminal can draw them, or else a substitute of the same width."""
        if self.repertoire == "utf-8" or characters.isascii():
            return characters
        byte_count = len(characters.encode(self.repertoire, "ignore"))
        if len(characters) == 1 and _WIDTHS_BY_BYTE_COUNT.get(byte_count) == width:
            return characters
        without_accent = unicodedata.normalize("NFKD", characters)[0]
        return without_accent.ljust(width) if without_accent.isascii() else "?" * width

    def encode(self, words: str) -> bytes:
        """Encode running text for the terminal, with a question mark for each character that it cannot draw."""
        if self.repertoire != "utf-8":
            words = words.translate(ASCII_SUBSTITUTES).encode(self.repertoire, "replace").decode(self.repertoire)
        return words.encode(self.encoding, "replace")


def _can_draw_letters(charset: Charset, words: str) -> bool:
    """Return whether a terminal can draw every letter in `words`. Punctuation and symbols are not checked."""
    for letter in filter(str.isalpha, set(words.translate(ASCII_SUBSTITUTES))):
        width = 2 if unicodedata.east_asian_width(letter) in ("W", "F") else 1
        if charset.cell(letter, width) != letter:
            return False
    return True


@cache
def _can_draw_language(charset: Charset, language: str) -> bool:
    """Return whether a terminal can draw the letters of a language's name and of all its translations."""
    # The name is tried first, since it rules out most languages without their files being parsed.
    if not _can_draw_letters(charset, LANGUAGES[language]):
        return False
    return _can_draw_letters(charset, "".join(load_translations(language).values()))


def is_dec_terminal(term: str) -> bool:
    """Return whether a value of TERM names a DEC terminal such as the VT100, which has no colour or Unicode."""
    return term.startswith("vt") and term[2:3].isdigit()


def charset_of(environment: Mapping[str, str]) -> Charset:
    """Return the charset that a terminal's locale variables and TERM imply."""
    locale = environment.get("LC_ALL") or environment.get("LC_CTYPE") or environment.get("LANG", "")
    # A locale has the form language_REGION.encoding@modifier.
    encoding_as_written = locale.partition(".")[2].partition("@")[0]
    encoding_name = re.sub(r"[^a-z0-9]", "", encoding_as_written.lower())
    encoding = _ENCODINGS.get(encoding_name, "ascii") if encoding_name else "utf-8"
    term = environment.get("TERM", "").lower()
    if is_dec_terminal(term) or term == "ansi":
        return Charset(encoding, "ascii")
    if term.startswith("linux"):
        # The Linux console's font has only a few hundred characters.
        if encoding == "utf-8":
            return Charset(encoding, "iso8859-1")
        if encoding in _EAST_ASIAN_ENCODINGS:
            return Charset(encoding, "ascii")
    return Charset(encoding, encoding)
