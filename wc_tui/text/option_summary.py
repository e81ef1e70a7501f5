"""A table's options in sentences."""

from collections.abc import Iterator

from wc_net.protocol.options import OPTIONS, TableOptions
from wc_tui.text.i18n import N_, Translator
from wc_tui.text.options import OptionValue

_DEFAULTS = TableOptions()
_OWN_SENTENCES = {"odds": N_("Odds and hints are on."), "wait": N_("This table waits for absent players.")}


def option_summary(_: Translator, options: TableOptions) -> Iterator[str]:
    """Yield a sentence for each option that is not at its default, other than the rules of the game."""
    for name, option in OPTIONS.items():
        value = getattr(options, name)
        if name in ("variants", "sprint") or value == getattr(_DEFAULTS, name):
            continue
        if name in _OWN_SENTENCES:
            yield _(_OWN_SENTENCES[name])
        else:
            yield _("{option}: {value}.", option=_(option.label), value=OptionValue(name, value))
