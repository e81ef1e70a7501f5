"""Put a table's options into words."""

from collections.abc import Iterator

from wc_net.clock import Speed
from wc_net.protocol.options import OPTIONS, TableOptions
from wc_tui.text.i18n import N_, Translatable, Translator
from wc_tui.text.wording import SPEEDS

_DEFAULTS = TableOptions(speed=Speed.NORMAL)
_OWN_SENTENCES = {"odds": N_("Odds and hints are on."), "wait": N_("This table waits for absent players.")}
# `wording.table_rules` names these.
_NAMED_WITH_THE_RULES = ("variants", "sprint")


class OptionValue(Translatable, frozen=True):
    """The value of a table option in a phrase, such as "on", "off" or "30 s"."""

    option: str
    value: int | str

    def text(self, _: Translator) -> str:
        if isinstance(self.value, Speed):
            return _(SPEEDS[self.value])
        if self.value is True:
            return _("on")
        if self.value is False:
            return _("off")
        if not OPTIONS[self.option].is_in_seconds:
            return str(self.value)
        return _("{seconds} s", seconds=self.value) if self.value else _("off")


def option_summary(_: Translator, options: TableOptions) -> Iterator[str]:
    """Yield a sentence for each option that is not at its default, other than the variants and the sprint."""
    for name, option in OPTIONS.items():
        value = getattr(options, name)
        if name in _NAMED_WITH_THE_RULES or value in (None, getattr(_DEFAULTS, name)):
            continue
        if name in _OWN_SENTENCES:
            yield _(_OWN_SENTENCES[name])
        else:
            yield _("{option}: {value}.", option=_(option.label), value=OptionValue(name, value))
