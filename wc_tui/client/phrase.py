"""Something said, kept untranslated until it is shown, so that changing language changes the past too."""

from collections.abc import Iterator
from string import Formatter

from msgspec import Struct

from wc_core.view import View
from wc_tui.text import names
from wc_tui.text.i18n import Translator, Worded


class HorseName(Worded, frozen=True):
    number: int
    name: str

    def text(self, _: Translator) -> str:
        return f"{names.of_horse(_, self.name)} ({self.number})"


class Term(Worded, frozen=True):
    """A value that is itself to be translated."""

    message: str

    def text(self, _: Translator) -> str:
        return _(self.message)


class Spot(Worded, frozen=True):
    """A position. Behind the start it goes by its gate, since "space 36" would sound like the finish."""

    position: int

    def text(self, _: Translator) -> str:
        return _("space {n}", n=self.position) if self.position > 0 else _("gate {n}", n=1 - self.position)


Value = str | int | Worded


class Phrase(Struct, frozen=True, gc=False, cache_hash=True):
    template: str
    values: tuple[tuple[str, Value], ...]
    tone: str

    def is_chat_of(self, names: tuple[str, ...]) -> bool:
        return self.tone == "chat" and dict(self.values).get("player") in names

    def parts(self, _: Translator) -> Iterator[str | HorseName]:
        values = dict(self.values)
        for literal, name, _spec, _conversion in Formatter().parse(_.template(self.template)):
            yield literal
            value = values[name] if name else ""
            yield value if isinstance(value, HorseName) else value.text(_) if isinstance(value, Worded) else str(value)

    def text(self, _: Translator) -> str:
        return "".join(part if isinstance(part, str) else part.text(_) for part in self.parts(_))


def phrase(template: str, tone: str = "", /, **values: Value) -> Phrase:
    return Phrase(template, tuple(values.items()), tone)


def horse_name(view: View, horse: int) -> HorseName:
    return HorseName(horse, view.field[horse - 1].name)
