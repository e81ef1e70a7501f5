"""Names the key that was pressed, whichever terminal sent it and whichever keyboard layout is in use."""

import re
from string import ascii_lowercase

from wc_net.text import ascii_form

_CONTROLS = {chr(number): f"ctrl+{letter}" for number, letter in enumerate(ascii_lowercase, 1)}
_CONTROLS |= {"\r": "enter", "\n": "enter", "\t": "tab", "\x7f": "backspace", "\x08": "backspace", "\x1b": "escape"}
# Most sequences name their key by their last letter, as in ESC [ A, or by a number, as in ESC [ 3 ~.
_BY_LETTER = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end", "P": "f1", "Z": "shift+tab"}
_BY_NUMBER = {1: "home", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end", 11: "f1"}
# These come from a keypad in application mode, and from the Linux console's F1.
_EXACT_SEQUENCES = {f"\x1bO{final}": key for final, key in zip("jklmnopqrstuvwxyX", "*+,-./0123456789=", strict=True)}
_EXACT_SEQUENCES |= {"\x1bOM": "enter", "\x1b[[A": "f1"}
# rxvt has its own ways to say Shift and Ctrl.
_EXACT_SEQUENCES |= {f"\x1b[{final.lower()}": f"shift+{_BY_LETTER[final]}" for final in "ABCD"}
_EXACT_SEQUENCES |= {f"\x1bO{final.lower()}": f"ctrl+{_BY_LETTER[final]}" for final in "ABCD"}
_RXVT_ENDINGS = {"$": "shift+", "^": "ctrl+", "@": "ctrl+shift+", "~": ""}
_LETTER_SEQUENCE = re.compile(r"\x1b(?:\[|O)(?:1;|(?<=O))?([0-9]{0,2})([A-Z])")
_NUMBER_SEQUENCE = re.compile(r"\x1b\[([0-9]{1,2})(?:;([0-9]{1,2}))?([~$^@])")
# Some terminals call the Alt key Meta, which has a bit of its own.
_MODIFIER_BITS = {"alt+": 0b1010, "ctrl+": 0b100, "shift+": 0b1}

_QWERTY = "qwertyuiop asdfghjkl zxcvbnm"
# These are the letters on the same keys in Russian, Ukrainian and Belarusian, Greek, Hebrew, Arabic and Korean.
# A dot is a key that has no letter of its own.
_LAYOUTS = (
    "йцукенгшщз фывапролд ячсмить",
    "........ў. .і....... ....і..",
    ".ςερτυθιοπ ασδφγηξκλ ζχψωβνμ",
    "..\u05e7\u05e8\u05d0\u05d8\u05d5\u05df\u05dd\u05e4 \u05e9\u05d3\u05d2\u05db\u05e2\u05d9\u05d7\u05dc\u05da "
    "\u05d6\u05e1\u05d1\u05d4\u05e0\u05de\u05e6",
    "\u0636\u0635\u062b\u0642\u0641\u063a\u0639\u0647\u062e\u062d "
    "\u0634\u0633\u064a\u0628\u0644\u0627\u062a\u0646\u0645 "
    "\u0626\u0621\u0624\u0631.\u0649\u0629",
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ ㅁㄴㅇㄹㅎㅗㅓㅏㅣ ㅋㅌㅊㅍㅠㅜㅡ",
)
_ARABIC_QUESTION_MARK = "\u061f"


def _latin_equivalents() -> dict[str, str]:
    """Map each letter of the other layouts to the Latin letter on its key. A letter's first key is the one used."""
    equivalents = {_ARABIC_QUESTION_MARK: "?"}
    for layout in _LAYOUTS:
        for letter, latin in zip(layout, _QWERTY, strict=True):
            if letter not in ". ":
                equivalents.setdefault(letter, latin)
    return equivalents


_LATIN = _latin_equivalents()


def key_name(token: str) -> str | None:
    """Return the key that one character or one whole sequence stands for, or None if the game has no use for it."""
    if token in _CONTROLS:
        return _CONTROLS[token]
    if token in _EXACT_SEQUENCES:
        return _EXACT_SEQUENCES[token]
    if len(token) == 1:
        return token if _is_text(token) else None
    if len(token) == 2 or token[1] == "\x1b":
        return _with_alt(key_name(token[1:]))
    if match := _LETTER_SEQUENCE.fullmatch(token):
        modifiers, letter = match.groups()
        if letter in _BY_LETTER:
            return _modifier_prefix(modifiers) + _BY_LETTER[letter]
    if match := _NUMBER_SEQUENCE.fullmatch(token):
        number, modifiers, ending = match.groups()
        if int(number) in _BY_NUMBER:
            return _modifier_prefix(modifiers) + _RXVT_ENDINGS[ending] + _BY_NUMBER[int(number)]
    return None


def _is_text(character: str) -> bool:
    """Return whether a character is neither a control nor the mark of bytes that could not be decoded."""
    is_control = character < " " or "\x80" <= character < "\xa0"
    return not is_control and character != "\ufffd"


def _with_alt(key: str | None) -> str | None:
    """Return the name of a key that came after an Escape, which is how terminals send Alt."""
    if key is None:
        return None
    return "alt+" + (fold_character(key) if len(key) == 1 else key)


def _modifier_prefix(parameter: str | None) -> str:
    """Return a prefix such as "ctrl+shift+" for xterm's modifier parameter, which is one more than a bit mask."""
    held = max(0, int(parameter or 1) - 1)
    return "".join(prefix for prefix, bits in _MODIFIER_BITS.items() if held & bits)


def fold_character(character: str) -> str:
    """Return the character that bindings know a key by, in any case, width or layout: `T`, `ｔ` and `е` give `t`."""
    folded = _LATIN.get(character.lower()) or ascii_form(character).lower()
    return folded if len(folded) == 1 else character
