"""Define `Phrase`, a message that is translated only when it is shown, so that a change of language changes the log."""

from collections.abc import Iterator
from functools import lru_cache
from string import Formatter

from msgspec import Struct

from wc_core.components import HOME
from wc_core.view import View
from wc_tui.text import names
from wc_tui.text.i18n import Translatable, Translator


class HorseName(Translatable, frozen=True):
    """A horse in a phrase. As plain text it is its name and number, such as "Regret (3)"."""

    number: int
    name: str

    def text(self, _: Translator) -> str:
        return f"{names.translated_horse_name(_, self.name)} ({self.number})"


class Term(Translatable, frozen=True):
    """A value in a phrase that is itself a message to translate, such as the name of a die's symbol."""

    message: str

    def text(self, _: Translator) -> str:
        return _(self.message)


class PositionName(Translatable, frozen=True):
    """A track position in a phrase. Behind the start it is "gate 1", since "space 36" would sound like the end."""

    position: int

    def text(self, _: Translator) -> str:
        if self.position == HOME:
            return _("the finish")
        return _("space {n}", n=self.position) if self.position > 0 else _("gate {n}", n=1 - self.position)


class RacePrefix(Translatable, frozen=True):
    """The words with which a phrase says which race it is about. With no `race`, as in a sprint, there are none."""

    race: int | None

    def text(self, _: Translator) -> str:
        return _("Race {race}: ", race=self.race) if self.race else ""


class DateAndTime(Translatable, frozen=True):
    """A Unix time in a phrase, such as "12-25 21:05" in the reader's zone."""

    unix_time: float

    def text(self, _: Translator) -> str:
        return f"{_.time(self.unix_time):%m-%d %H:%M}"


Value = str | int | Translatable


class Phrase(Struct, frozen=True, gc=False, cache_hash=True):
    """An untranslated message, with the values for its placeholders."""

    template: str
    values: tuple[tuple[str, Value], ...]
    tone: str
    """Its kind, which chooses its colour: "", "big", "good", "bad", "chat", "note" or "roll"."""

    def is_chat_of(self, names: tuple[str, ...]) -> bool:
        """Return whether this is a chat message from one of these people."""
        return self.tone == "chat" and dict(self.values).get("player") in names

    def parts(self, _: Translator) -> Iterator[str | HorseName]:
        """Yield the translated phrase in pieces. Horses are left as they are, so that they can be drawn as badges."""
        values = dict(self.values)
        for literal, name, _spec, _conversion in Formatter().parse(_.template(self.template)):
            yield literal
            value = values[name] if name else ""
            if isinstance(value, HorseName):
                yield value
            elif isinstance(value, Translatable):
                yield value.text(_)
            else:
                yield str(value)

    def text(self, _: Translator) -> str:
        """Return the translated phrase as plain text."""
        return "".join(part if isinstance(part, str) else part.text(_) for part in self.parts(_))


class Quoted(Translatable, frozen=True):
    """One phrase as a value in another."""

    said: Phrase

    def text(self, _: Translator) -> str:
        return self.said.text(_)


# Everyone at a table has the same phrases in their log, and the cache lets them share one copy.
@lru_cache(maxsize=1024, typed=True)
def phrase(template: str, tone: str = "", /, **values: Value) -> Phrase:
    """Make a phrase from a template that is marked with `N_`, a tone, and the values for the placeholders."""
    return Phrase(template, tuple(values.items()), tone)


def horse_name(view: View, horse: int) -> HorseName:
    """Return the horse with this number in the present race, as a value for a phrase."""
    return HorseName(horse, view.field[horse - 1].name)


def race_prefix(view: View) -> RacePrefix:
    """Return the start of a phrase about this view's race."""
    return RacePrefix(None if view.sprint else view.race)
