"""Turning the bytes of a person's file into text. Decks, password files and key files are all read here."""

import math
from pathlib import Path

from charset_normalizer import from_bytes

MAX_BYTES = 1 << 20
# A file that fits one of these is taken to be in it. The library accepts the last two only with a byte order mark.
_UNICODE_ENCODINGS = ("utf_8", "utf_32", "utf_16")
# Editors and spreadsheets also save in these. Nothing in a file says which of these it is in.
_OTHER_ENCODINGS = (
    *("cp1252", "cp1250", "cp1251", "mac_roman", "cp850"),
    *("gb18030", "cp950", "cp932", "cp949"),
    *("utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"),
)


def read_small_file(path: Path) -> bytes:
    """Return a file's bytes. Raises OSError, or ValueError with the reason if it is too large."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError("it is larger than 1 MiB")
    return data


def readings(data: bytes) -> list[str]:
    """List the texts that these bytes may be: one if they are Unicode, or else one for each encoding that fits.

    Raises ValueError with the reason if there is none.
    """
    texts: list[str] = []
    for encoding in (*_UNICODE_ENCODINGS, *_OTHER_ENCODINGS):
        # Given several encodings or a threshold, the library leaves out readings that it finds unlikely.
        # On a short text, such as the password "Müller", the right one can be among them.
        for match in from_bytes(data, cp_isolation=[encoding], threshold=math.inf):
            # Files that were joined have several byte order marks, and old programs pad the end of a file.
            text = str(match).replace("\ufeff", "").rstrip("\x1a\x00")
            if "\x00" in text or text in texts:
                continue
            if encoding in _UNICODE_ENCODINGS:
                return [text]
            texts.append(text)
    if not texts:
        raise ValueError("it is not text in any usual encoding. Save it as UTF-8")
    return texts
