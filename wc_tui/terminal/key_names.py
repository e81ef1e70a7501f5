"""Which key is meant: by each terminal's sequences, and by each keyboard layout's letters."""

import re
from string import ascii_lowercase

from wc_net.text import ascii_form

_CONTROLS = {chr(number): f"ctrl+{letter}" for number, letter in enumerate(ascii_lowercase, 1)}
_CONTROLS |= {"\r": "enter", "\n": "enter", "\t": "tab", "\x7f": "backspace", "\x08": "backspace", "\x1b": "escape"}
_BY_LETTER = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end", "P": "f1", "Z": "shift+tab"}
_BY_NUMBER = {1: "home", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end", 11: "f1"}
# A keypad in application mode, and the Linux console's F1.
_WHOLE = {f"\x1bO{final}": key for final, key in zip("jklmnopqrstuvwxyX", "*+,-./0123456789=", strict=True)}
_WHOLE |= {"\x1bOM": "enter", "\x1b[[A": "f1"}
# rxvt has its own ways to say Shift and Ctrl.
_WHOLE |= {f"\x1b[{final.lower()}": f"shift+{_BY_LETTER[final]}" for final in "ABCD"}
_WHOLE |= {f"\x1bO{final.lower()}": f"ctrl+{_BY_LETTER[final]}" for final in "ABCD"}
_RXVT_ENDINGS = {"$": "shift+", "^": "ctrl+", "@": "ctrl+shift+", "~": ""}
_LETTERED = re.compile(r"\x1b(?:\[|O)(?:1;|(?<=O))?([0-9]{0,2})([A-Z])")
_NUMBERED = re.compile(r"\x1b\[([0-9]{1,2})(?:;([0-9]{1,2}))?([~$^@])")

# What each layout has on the keys of "qwertyuiop asdfghjkl zxcvbnm". A dot is a key that has no letter of its own.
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
_LATIN = {
    theirs: ours
    for layout in reversed(_LAYOUTS)
    for theirs, ours in reversed(list(zip(layout, "qwertyuiop asdfghjkl zxcvbnm", strict=True)))
    if theirs not in ". "
} | {"\u061f": "?"}


def name_of(token: str) -> str | None:
    """The key that one character or one whole sequence stands for. None if the game has no use for it."""
    if token in _CONTROLS or token in _WHOLE:
        return _CONTROLS.get(token) or _WHOLE[token]
    if len(token) == 1:
        return token if token >= " " and not "\x80" <= token < "\xa0" and token != "\ufffd" else None
    if len(token) == 2 or token[1] == "\x1b":
        key = name_of(token[1:])
        return key and f"alt+{as_command(key) if len(key) == 1 else key}"
    if (found := _LETTERED.fullmatch(token)) and found[2] in _BY_LETTER:
        return _modifiers(found[1]) + _BY_LETTER[found[2]]
    if (found := _NUMBERED.fullmatch(token)) and int(found[1]) in _BY_NUMBER:
        return _modifiers(found[2]) + _RXVT_ENDINGS[found[3]] + _BY_NUMBER[int(found[1])]
    return None


def _modifiers(parameter: str | None) -> str:
    held = max(0, int(parameter or 1) - 1)
    # Some terminals call the Alt key Meta.
    return "".join(name for name, bits in (("alt+", 0b1010), ("ctrl+", 0b100), ("shift+", 0b1)) if held & bits)


def as_command(character: str) -> str:
    """The character as a command: in any case, width, layout and script's digits, it means the same."""
    plain = _LATIN.get(character.lower()) or ascii_form(character).lower()
    return plain if len(plain) == 1 else character
