"""The page and its files, in the browser's language."""

import hashlib
import html
import re
from functools import cache
from pathlib import Path
from string import Template

import msgspec

from wc_tui.text.i18n import N_, language_of, translator

_HERE = Path(__file__).parent
# Not `mimetypes`, which on Windows takes JavaScript's type from the registry.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_WORDS = {
    "title": N_("Winner's Circle"),
    "yourTurn": N_("Your turn!"),
    "connecting": N_("Connecting…"),
    "offline": N_("Reconnecting… Your seat is kept."),
    "tvOffline": N_("Reconnecting…"),
    "elsewhere": N_("You have opened the game in another tab, so your seat is there now."),
    "playHere": N_("Play here"),
    "waiting": N_("Waiting…"),
    "more": N_("menu"),
    "retry": N_("Try again"),
    "sound": N_("sound"),
    "vibration": N_("vibration"),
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


def locale_of(languages: str) -> str:
    """Of a browser's languages, best first, the first that the game has."""
    tags = re.findall(r"(?:^|,)\s*((?:en|zh)\b[a-z-]*)", languages[:200].lower())
    return language_of({"LANG": tags[0] if tags else "en"})


def words_in(language: str) -> dict[str, str]:
    _ = translator(language)
    return {name: _(words) for name, words in _WORDS.items()} | {"language": language.replace("_", "-")}


def _files() -> list[Path]:
    return sorted(path for path in (_HERE / "static").iterdir() if path.suffix in _TYPES)


@cache
def version() -> str:
    """A page from before an upgrade sees that this has changed, and loads itself again."""
    return hashlib.sha256(b"".join(map(Path.read_bytes, _files()))).hexdigest()[:12]


@cache
def _filled(name: str, language: str, prompt: str = "password") -> str:
    words = words_in(language)
    values = words | {"words": msgspec.json.encode(words).decode(), "version": version(), "prompt": words[prompt]}
    values["kind"] = "password" if prompt.lower().endswith("password") else "text"
    template = Template((_HERE / name).read_text(encoding="utf-8"))
    # Named up front, or a browser would find each only after reading the one that imports it.
    modules = "\n".join(
        f'<link rel="modulepreload" href="/static/{path.name}">'
        for path in _files()
        if path.suffix == ".js" and path.stem != "login"
    )
    return template.substitute({key: html.escape(value) for key, value in values.items()}, modules=modules)


class Site:
    def __init__(self) -> None:
        self.files = {path.name: (path.read_bytes(), _TYPES[path.suffix]) for path in _files()}

    def page(self, languages: str) -> str:
        return _filled("page.html", locale_of(languages))

    def door(self, languages: str, *, for_a_code: bool, wrong: bool) -> str:
        prompts = ("linkCode", "wrongLinkCode") if for_a_code else ("password", "wrongPassword")
        return _filled("login.html", locale_of(languages), prompts[wrong])
