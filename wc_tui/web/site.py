"""The HTML and the static files that the web server sends, in the browser's language."""

import hashlib
import html
from functools import cache
from pathlib import Path
from string import Template

import msgspec

from wc_tui.text import wording
from wc_tui.text.i18n import N_, language_of_browser, translator

_HERE = Path(__file__).parent
# `mimetypes` is not used, because on Windows it takes JavaScript's type from the registry.
_MEDIA_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
_SCRIPTS_THAT_MAIN_DOES_NOT_IMPORT = ("login.js", "too-old.js")
_PAGE_TEXTS = {
    "title": N_("Winner's Circle"),
    "yourTurn": N_("Your turn!"),
    "connecting": N_("Connecting…"),
    "offline": N_("Reconnecting… Your seat is kept."),
    "tvOffline": N_("Reconnecting…"),
    "elsewhere": wording.OPENED_ELSEWHERE,
    "playHere": N_("Play here"),
    "waiting": N_("Waiting…"),
    "more": N_("menu"),
    "retry": N_("Try again"),
    "sound": N_("sound"),
    "vibration": N_("vibration"),
    "textSize": N_("text size"),
    "tooOld": N_("This browser is too old for the game. It needs one from 2018 or later."),
    "noSocket": N_(
        "The page loads, but its WebSocket does not connect. A proxy on the way may be removing the Upgrade header."
    ),
    "send": N_("send"),
    "yourAnswer": N_("Your answer. An empty one takes the usual choice."),
    "plain": N_("Plain mode, for screen readers"),
    "screen": N_("The full screen"),
    "noScript": N_("This game needs JavaScript."),
    "password": N_("This host's password:"),
    "wrongPassword": N_("Wrong password. Try again:"),
    "linkCode": N_(
        "This host admits invited SSH keys only. "
        "If you have one, choose Add a device in its settings, and give the code:"
    ),
    "wrongLinkCode": N_(
        "That code is not right, is over ten minutes old, or was given in a browser that has games already. Try again:"
    ),
    "comeIn": N_("come in"),
}


def words_in(language: str) -> dict[str, str]:
    """Return the page's own texts in a language, by name. "language" is that language's tag for HTML."""
    _ = translator(language)
    words = {name: _(english) for name, english in _PAGE_TEXTS.items()}
    words["language"] = language.replace("_", "-")
    return words


def _static_files() -> list[Path]:
    """List the scripts, style sheets, images and the manifest that are served."""
    return sorted(path for path in (_HERE / "static").iterdir() if path.suffix in _MEDIA_TYPES)


@cache
def version() -> str:
    """Return a hash of the static files. A page from before an upgrade sees it change, and loads itself again."""
    return hashlib.sha256(b"".join(map(Path.read_bytes, _static_files()))).hexdigest()[:12]


@cache
def _render(name: str, language: str, prompt: str = "password") -> str:
    """Fill in the HTML template with this name. `prompt` is the name of the text that the login form asks with."""
    words = words_in(language)
    values = {
        **words,
        "words": msgspec.json.encode(words).decode(),
        "version": version(),
        "prompt": words[prompt],
        "inputType": "password" if prompt in ("password", "wrongPassword") else "text",
    }
    template = Template((_HERE / name).read_text(encoding="utf-8"))
    # The scripts are listed up front, or a browser would find each only after reading the one that imports it.
    modules = "\n".join(
        f'<link rel="modulepreload" href="/static/{path.name}">'
        for path in _static_files()
        if path.suffix == ".js" and path.name not in _SCRIPTS_THAT_MAIN_DOES_NOT_IMPORT
    )
    return template.substitute({key: html.escape(value) for key, value in values.items()}, modules=modules)


class Site:
    """The game's page, its login form and its static files. `languages` is an Accept-Language header."""

    def __init__(self) -> None:
        self.files = {path.name: (path.read_bytes(), _MEDIA_TYPES[path.suffix]) for path in _static_files()}

    def page(self, languages: str) -> str:
        """Return the HTML of the game's page."""
        return _render("page.html", language_of_browser(languages))

    def login_form(self, languages: str, *, for_a_code: bool, wrong: bool) -> str:
        """Return the HTML of a form for the password or for a link code. `wrong` says that the last try failed."""
        language = language_of_browser(languages)
        if for_a_code:
            return _render("login.html", language, "wrongLinkCode" if wrong else "linkCode")
        return _render("login.html", language, "wrongPassword" if wrong else "password")
