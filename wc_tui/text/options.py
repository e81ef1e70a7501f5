"""Put the value of a table option into words."""

from wc_net.protocol.options import OPTIONS
from wc_tui.text.i18n import Translatable, Translator


class OptionValue(Translatable, frozen=True):
    """The value of a table option in a phrase, such as "on", "off" or "30 s"."""

    option: str
    value: int

    def text(self, _: Translator) -> str:
        if self.value is True:
            return _("on")
        if not self.value:
            return _("off")
        return _("{seconds} s", seconds=self.value) if OPTIONS[self.option].is_in_seconds else str(self.value)
