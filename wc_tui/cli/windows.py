"""What Windows keeps elsewhere than other systems do."""

import ctypes
import locale
import sys


def environment() -> dict[str, str]:
    """The variables that a terminal on another system would have set."""
    if sys.platform != "win32":
        return {}
    language = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "en_US")
    return {"COLORTERM": "truecolor", "LANG": language}
