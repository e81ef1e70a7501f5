"""Reading what someone typed or pasted in order to join: a name, a code, a link or an ssh line."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

MAX_LENGTH = 500
_VERB = "(?P<verb>join|watch|tv|tournament)"
_FORMS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        # A page's address, perhaps with a query that a chat app has added.
        rf"(^| |(://|[.:])[^ /]*)/{_VERB}/(?P<words>[^ #?/]*)/?(\?[^ #]*)?",
        r"ssh://[^ /#]*/?(?P<words>[^ #]*)",
        rf"\bssh(\.exe)? (.*? )?{_VERB} (?P<words>.*)",
        r"\bwinners-circle join [^ ]+ (?P<words>.*)",
        # These lead to the lobby, and name no table.
        r"https?://[^ #]*(?P<words>)",
        r"\bssh(\.exe)? -.*(?P<words>)",
    )
)


@dataclass(frozen=True)
class Invitation:
    """Where someone wants to go, as read from the text that they typed or pasted."""

    words: str
    """What names the table or the tournament. It may have a code in it, or be one."""
    verb: str = "join"
    """One of `join`, `watch`, `tv` and `tournament`."""
    rest: str = ""
    """The text around a link, and what follows its #. It may have the code."""

    @property
    def whole(self) -> str:
        """All of the text that may contain a code."""
        return f"{self.words} {self.rest}"

    @property
    def is_to_watch(self) -> bool:
        return self.verb in ("watch", "tv")


def read_invitation(typed: str) -> Invitation:
    """Parse a pasted link or command line. Any other text is taken as a name or a code."""
    text = " ".join(typed[:MAX_LENGTH].split())
    # Some chat apps escape a link's #, once or twice.
    text = re.sub("%(25)?23", "#", text)
    for form in _FORMS:
        if found := form.search(text):
            verb = found.groupdict().get("verb", "join").lower()
            # The match may begin in the middle of a host's name.
            words_before = text[: found.start() + 1].rpartition(" ")[0]
            rest = f"{text[found.end() :]} {words_before}"
            return Invitation(_unescaped(found["words"]), verb, _unescaped(rest).strip())
    return Invitation(text)


def _unescaped(text: str) -> str:
    """Undo URL escaping twice, since some chat apps escape a link again."""
    return unquote(unquote(text))
