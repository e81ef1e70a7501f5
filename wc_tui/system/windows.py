"""Reading from Windows the settings that other systems put in environment variables."""

import ctypes
import locale
import sys


def environment() -> dict[str, str]:
    """Return the colour depth and the language as a POSIX terminal's variables. Off Windows, there are none."""
    if sys.platform != "win32":
        return {}
    language_id = ctypes.windll.kernel32.GetUserDefaultUILanguage()
    return {"COLORTERM": "truecolor", "LANG": locale.windows_locale.get(language_id, "en_US")}
