"""Starting a game or a tournament from the lobby, and the choices for it."""

from functools import partial

from wc_core.bots import Level
from wc_core.components import Variant, sorted_variants
from wc_net import text
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code
from wc_tui.actions.action import ActionError, Frontend, PlayerAction, items_of
from wc_tui.actions.arguments import read_level, read_number, read_switch, write_switch
from wc_tui.actions.conditions import is_alone, unless
from wc_tui.actions.options import on_or_off
from wc_tui.actions.prompts import Menu, MenuItem, TextQuestion
from wc_tui.client.app_state import AppState
from wc_tui.client.session import Session
from wc_tui.text import wording
from wc_tui.text.i18n import N_

LEVEL_USAGE = "[" + "|".join(Level) + "]"


def bot_level_name(state: AppState) -> str:
    """Return the level of new bots, in the player's language."""
    return state.translator(wording.LEVELS[state.bot_level])


GATHER = PlayerAction(
    "play", lambda ui: ui.send(c.Gather(ui.state.bot_level)), N_("Play with the others"), when=unless(is_alone)
)


def _quick_game_label(state: AppState) -> str:
    template = N_("Quick sprint against {level} bots") if state.sprint else N_("Quick game against {level} bots")
    return state.translator(template, level=bot_level_name(state))


QUICK_GAME = PlayerAction(
    "quick",
    lambda ui, level="": ui.send(c.QuickGame(read_level(ui, level), ui.state.sprint, ui.state.variants)),
    _quick_game_label,
    keys="g",
    usage=LEVEL_USAGE,
)


def usual_game(state: AppState) -> PlayerAction:
    """Return what Enter does in the lobby: on a host it plays with the others, and in `play` against bots."""
    return QUICK_GAME if state.alone else GATHER


def _set_bot_level(ui: Frontend, level: str = "") -> None:
    """Set the level of the bots that the player adds from now on. With no level, step to the next one.

    It is also the level of the bots that will fill a table of theirs which starts by itself.
    """
    levels = list(Level)
    following = levels[(levels.index(ui.state.bot_level) + 1) % len(levels)]
    ui.state.bot_level = read_level(ui, level or following)
    table_session = ui.session.table_session
    if table_session and table_session.is_owner and table_session.latest.table.gathering:
        ui.send(c.Configure(level=ui.state.bot_level))


def _bot_level_item(ui: Frontend) -> list[MenuItem]:
    """Return the menu item that shows the level of new bots, and steps it."""
    return [BOT_LEVEL.item(ui, value=bot_level_name(ui.state))]


BOT_LEVEL = PlayerAction(
    "level",
    _set_bot_level,
    N_("Level of new bots"),
    keys="d",
    usage="|".join(Level),
    value=bot_level_name,
    menu_items=_bot_level_item,
)


def _free_title(session: Session) -> str:
    """Return the player's name as a table's title, with a number after it if a listed table has that title."""
    name = session.me.name if session.me else ""
    taken = {table.title for table in session.lobby.tables} if session.lobby else set()
    title = name
    number = 1
    while title in taken:
        number += 1
        title = f"{name} {number}"
    return title


def _make_table(ui: Frontend, title: str = "", *, private: bool) -> None:
    """Make a table and sit at it, asking for its title if none was given."""
    if title:
        ui.send(c.NewTable(title, private, ui.state.sprint, ui.state.variants))
        return
    _ = ui._
    heading = _("New private table") if private else _("New table")
    note = _("Name the table. Friends join it by this name.")
    question = TextQuestion(heading, note, text.MAX_TITLE, _free_title(ui.session))
    ui.ask_text(question, partial(_make_table, ui, private=private))


def _make_private_table(ui: Frontend, title: str = "") -> None:
    """Make a private table. "on" and "off" are refused as titles, since at a table they are this verb's arguments."""
    if title.lower() in ("on", "off"):
        raise ActionError(wording.refusal(ui._, Code.NOT_AT_TABLE))
    _make_table(ui, title, private=True)


NEW_TABLE = PlayerAction("new", partial(_make_table, private=False), N_("New table"), keys="n", usage="[TITLE]")
NEW_PRIVATE_TABLE = PlayerAction(
    "private",
    _make_private_table,
    N_("New private table"),
    keys="p",
    usage="[TITLE]",
    when=unless(is_alone),
)


def _make_tournament(ui: Frontend, title: str = "") -> None:
    """Make a tournament that the player organises, asking for its title if none was given."""
    if title:
        ui.session.send_and_leave_table(c.NewTournament(title))
        return
    _ = ui._
    note = _("Name the tournament. You choose its rounds, rules and clock next.")
    ui.ask_text(TextQuestion(_("New tournament"), note, text.MAX_TITLE, _("Club Cup")), partial(_make_tournament, ui))


NEW_TOURNAMENT = PlayerAction("organise", _make_tournament, N_("New tournament"), keys="e", usage="[TITLE]")


def _set_sprint(ui: Frontend, word: str) -> None:
    """Say whether the games that the player sets up are sprints."""
    ui.state.sprint = read_switch(word)


def _toggle_variant(ui: Frontend, number: str) -> None:
    """Turn the variant with this number on or off, for the games that the player sets up."""
    variant = list(Variant)[read_number(number, len(Variant)) - 1]
    ui.state.variants = sorted_variants({*ui.state.variants} ^ {variant})


def _rule_label(ui: Frontend, words: wording.RuleWords) -> str:
    """Return a rule's name, with a few words on what it does."""
    return f"{ui._(words.name)}: {ui._(words.summary)}"


def _sprint_item(ui: Frontend) -> list[MenuItem]:
    is_on = ui.state.sprint
    label = _rule_label(ui, wording.SPRINT)
    return [_SPRINT.item(ui, write_switch(not is_on), key="r", label=label, value=on_or_off(ui, is_on))]


def _variant_items(ui: Frontend) -> list[MenuItem]:
    items = []
    for number, variant in enumerate(Variant, 1):
        label = _rule_label(ui, wording.VARIANTS[variant])
        value = on_or_off(ui, variant in ui.state.variants)
        items.append(_VARIANT.item(ui, str(number), key=str(number), label=label, value=value))
    return items


_SPRINT = PlayerAction("sprint", _set_sprint, usage="on|off", menu_items=_sprint_item)
_VARIANT = PlayerAction("variant", _toggle_variant, usage="1-4", menu_items=_variant_items)
_ACTIONS = (QUICK_GAME, NEW_TABLE, NEW_PRIVATE_TABLE, BOT_LEVEL, _SPRINT, _VARIANT, NEW_TOURNAMENT)


def _open_menu(ui: Frontend) -> None:
    ui.open_menu(Menu(lambda: ui._("New game"), lambda: items_of(ui, _ACTIONS)))


NEW_GAME_MENU = PlayerAction("setup", _open_menu, N_("New game: rules, bots, tables"), keys="a", contains=_ACTIONS)
