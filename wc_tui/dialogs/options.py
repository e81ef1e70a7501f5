"""The menu items for a table's options, and for a tournament's."""

from wc_net.protocol import commands as c
from wc_net.protocol.messages import TableInfo, Tournament
from wc_net.protocol.options import OPTIONS, Option
from wc_tui.dialogs.menu import Item
from wc_tui.text.i18n import Translator
from wc_tui.text.options import OptionValue


def option_items(_: Translator, now: TableInfo | Tournament, *, rules: bool) -> list[Item[c.Command]]:
    """Return an item for each option that is a rule, or else for each that is not. It steps to the next choice."""
    items = []
    for name, option in OPTIONS.items():
        key, choices = _as_offered(option, now)
        if key and choices and option.is_a_rule == rules:
            value = getattr(now, name)
            following = next((choice for choice in choices if choice > value), choices[0])
            items.append(
                Item[c.Command](
                    key, _(option.label), c.change_option(name, following), OptionValue(name, value).text(_)
                )
            )
    return items


def house_rule_items(_: Translator, now: TableInfo | Tournament, hosts_deck: str | None) -> list[Item[c.Command]]:
    items = option_items(_, now, rules=True)
    if now.deck or hosts_deck:
        label = _("House rule: our own horses")
        items.append(Item("e", label, c.Configure(deck=not now.deck), _("on") if now.deck else _("off")))
    return items


def _as_offered(option: Option, now: TableInfo | Tournament) -> tuple[str | None, tuple[int, ...]]:
    if isinstance(now, Tournament):
        return option.tournament_key, option.tournament_choices or option.choices
    return option.key, option.choices
