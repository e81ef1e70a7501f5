"""Changing the options of a table or a tournament. Each field of `TableOptions` gets an action by itself."""

from dataclasses import replace
from functools import partial
from typing import TypeVar

import msgspec

from wc_core.components import Variant
from wc_net.protocol import commands as c
from wc_net.protocol.messages import TableInfo, Tournament
from wc_net.protocol.options import OPTION_TYPES, OPTIONS, Option
from wc_tui.actions.action import Condition, Frontend, PlayerAction, UsageError
from wc_tui.actions.arguments import followed_tournament, read_number, read_switch, table_on_host, write_switch
from wc_tui.actions.conditions import is_away_from_lobby
from wc_tui.actions.prompts import Menu, MenuItem
from wc_tui.client.app_state import AppState
from wc_tui.text import wording
from wc_tui.text.i18n import N_
from wc_tui.text.options import OptionValue

_LARGEST_NUMBER = 9999

_Choice = TypeVar("_Choice", bound=int | str)


def _current(ui: Frontend) -> TableInfo | Tournament:
    """Return the options that a `configure` command would change: the player's table's, or else their tournament's."""
    if ui.session.table_session is None and ui.session.tournament:
        return followed_tournament(ui)
    return table_on_host(ui).latest.table


def _is_a_switch(option: Option) -> bool:
    """Return whether an option is on or off, and not a number."""
    return option.choices == (False, True)


def _is_a_word(option: Option) -> bool:
    """Return whether an option's values are words, and not numbers."""
    return isinstance(option.choices[0], str)


def next_choice(choices: tuple[_Choice, ...], value: _Choice) -> _Choice:
    """Return the choice after this value, or after the last one the first. A number may lie between two choices."""
    if value in choices:
        following = choices[choices.index(value) + 1 :]
    else:
        following = tuple(each for each in choices if isinstance(each, int) and isinstance(value, int) and each > value)
    return (*following, *choices)[0]


def _next_argument(ui: Frontend, name: str) -> str:
    """Return the argument that steps an option to its next choice."""
    option = OPTIONS[name]
    current = _current(ui)
    choices = option.choices
    if isinstance(current, Tournament) and option.tournament_choices:
        choices = option.tournament_choices
    value = next_choice(choices, getattr(current, name))
    return write_switch(bool(value)) if _is_a_switch(option) else str(value)


def _read_value(name: str, word: str) -> object:
    """Return a typed word or number, if the option's type allows it."""
    if OPTIONS[name].is_in_seconds and word.lower() == "off":
        return 0
    value = word.lower() if _is_a_word(OPTIONS[name]) else read_number(word, _LARGEST_NUMBER, least=0)
    try:
        return msgspec.convert(value, OPTION_TYPES[name])
    except msgspec.ValidationError:
        raise UsageError from None


def _set_option(name: str, ui: Frontend, word: str = "") -> None:
    """Set an option. With no value, step it to its next choice."""
    word = word or _next_argument(ui, name)
    value = read_switch(word) if _is_a_switch(OPTIONS[name]) else _read_value(name, word)
    ui.send(c.change_option(name, value))


def _option_item(name: str, key: str, ui: Frontend) -> list[MenuItem]:
    """Return the menu item that shows an option's value, and steps it."""
    value = OptionValue(name, getattr(_current(ui), name)).text(ui._)
    return [OPTION_ACTIONS[name].item(ui, _next_argument(ui, name), key=key, value=value)]


def _usage(option: Option) -> str:
    if _is_a_switch(option):
        return "on|off"
    if _is_a_word(option):
        return "|".join(map(str, option.choices))
    return "SECONDS|off" if option.is_in_seconds else "NUMBER"


OPTION_ACTIONS = {
    name: PlayerAction(option.word, partial(_set_option, name), option.label, usage=_usage(option))
    for name, option in OPTIONS.items()
    if option.choices
}


def option_actions(*, rules: bool, when: Condition, in_a_tournament: bool = False) -> tuple[PlayerAction, ...]:
    """Return a menu's actions for the options that are rules, or else for those that are not."""
    actions = []
    for name, action in OPTION_ACTIONS.items():
        option = OPTIONS[name]
        key = option.tournament_key if in_a_tournament else option.key
        if key and option.is_a_rule == rules:
            actions.append(replace(action, when=when, menu_items=partial(_option_item, name, key)))
    return tuple(actions)


def on_or_off(ui: Frontend, is_on: bool) -> str:
    """Return "on" or "off" in the player's language."""
    return ui._("on") if is_on else ui._("off")


def _deck_item(ui: Frontend) -> list[MenuItem]:
    """Return the menu item for the host's own horses, if it has any or they are in use."""
    is_on = bool(_current(ui).deck)
    if not (is_on or (ui.session.me and ui.session.me.deck)):
        return []
    return [DECK.item(ui, write_switch(not is_on), key="e", value=on_or_off(ui, is_on))]


DECK = PlayerAction(
    "deck",
    lambda ui, word: ui.send(c.Configure(deck=read_switch(word))),
    N_("House rule: our own horses"),
    usage="on|off",
    menu_items=_deck_item,
)


def _variant_items(ui: Frontend, *, explained: bool = False) -> list[MenuItem]:
    """Return a menu item for each variant, which shows whether it is on."""
    items = []
    for number, variant in enumerate(Variant, 1):
        words = wording.VARIANTS[variant]
        label = _explained(ui, words) if explained else ui._(words.name)
        value = on_or_off(ui, variant in _current(ui).variants)
        items.append(VARIANT.item(ui, str(number), key=str(number), label=label, value=value))
    return items


def _toggle_variant(ui: Frontend, number: str = "") -> None:
    """Turn the variant with this number on or off. With no number, list them."""
    if number:
        variant = list(Variant)[read_number(number, len(Variant)) - 1]
        ui.send(c.toggle_variant(_current(ui).variants, variant))
    else:
        ui.open_menu(Menu(lambda: ui._("Variants"), partial(_rule_items, ui)))


def _rule_items(ui: Frontend) -> list[MenuItem]:
    """Return the items of the menu of variants, with the sprint. There are none once the player has left."""
    if not is_away_from_lobby(ui.state):
        return []
    (sprint,) = _option_item("sprint", "r", ui)
    return [*_variant_items(ui, explained=True), replace(sprint, label=_explained(ui, wording.SPRINT))]


def _explained(ui: Frontend, words: wording.RuleWords) -> str:
    """Return a rule's name, with what it does."""
    return f"{ui._(words.name)} ({ui._(words.description)})"


VARIANT = PlayerAction("variant", _toggle_variant, N_("variant"), usage="[1-4]", menu_items=_variant_items)


def _switch_preset(ui: Frontend) -> None:
    """Change Classic rules to Bluff, and any others to Classic."""
    is_classic = _current(ui).variants == wording.CLASSIC
    ui.send(c.change_option("variants", wording.BLUFF if is_classic else wording.CLASSIC))


def preset_name(state: AppState) -> str:
    """Return the name of the rules at the table that the player is looking at, such as "Classic"."""
    variants = state.table_session.playback.scene.update.table.variants if state.table_session else wording.CLASSIC
    name = wording.PRESETS.get(variants, N_("your own"))
    return state.translator(name)


def sprint_state(state: AppState) -> str:
    """Return whether the game at the player's table is a sprint, as "on" or "off"."""
    is_on = state.table_session is not None and state.table_session.latest.table.sprint
    return state.translator("on") if is_on else state.translator("off")


PRESET = PlayerAction("preset", _switch_preset, N_("preset"), value=preset_name)
