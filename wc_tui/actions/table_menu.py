"""The table's menu: taking a seat, and the owner's controls."""

from dataclasses import replace

from wc_net.protocol import commands as c
from wc_tui.actions import chat, organising, seats
from wc_tui.actions.action import Frontend, PlayerAction, items_of
from wc_tui.actions.arguments import read_switch, table_on_host, write_switch
from wc_tui.actions.conditions import (
    all_of,
    at_a_daily_race,
    has_guests,
    is_game_running,
    is_owner,
    table_on_host_where,
    unless,
)
from wc_tui.actions.options import DECK, option_actions
from wc_tui.actions.prompts import Menu, MenuItem, MenuKind
from wc_tui.client import directions
from wc_tui.client.app_state import AppState
from wc_tui.client.table_session import TableSession
from wc_tui.text import wording
from wc_tui.text.i18n import N_

_is_paused = table_on_host_where(lambda table: table.latest.table.paused)
_may_change_table = all_of(is_owner, unless(at_a_daily_race))
_may_change_rules = all_of(_may_change_table, unless(is_game_running))


def _namesake(state: AppState) -> str | None:
    """Return the absent player whose name this newcomer gave, if there is one."""
    return state.session.me.namesake if state.session.me else None


CLAIM = PlayerAction(
    "claim",
    lambda ui: ui.session.claim_seat(),
    lambda state: state.translator("Ask for {name}'s seat", name=_namesake(state)),
    keys="a",
    when=all_of(lambda state: bool(_namesake(state)), table_on_host_where(lambda table: not table.latest.mine)),
)
_TAKE_OVER = PlayerAction(
    "takeover",
    lambda ui: ui.send(c.TakeOver()),
    N_("Take over the table"),
    keys="t",
    when=table_on_host_where(lambda table: table.can_take_over),
)
_PAUSE = PlayerAction(
    "pause",
    lambda ui: ui.send(c.Configure(paused=True)),
    N_("Pause"),
    keys="p",
    when=all_of(is_owner, is_game_running, unless(_is_paused)),
)
_RESUME = PlayerAction(
    "resume",
    lambda ui: ui.send(c.Configure(paused=False)),
    N_("Go on"),
    keys="p",
    when=all_of(is_owner, is_game_running, _is_paused),
)


def _privacy_item(ui: Frontend) -> list[MenuItem]:
    """Return the menu item that shows a private table's code, and makes the table private or public."""
    code = table_on_host(ui).latest.table.code
    return [_PRIVATE.item(ui, write_switch(not code), key="v", value=code or ui._("off"))]


_PRIVATE = PlayerAction(
    "private",
    lambda ui, word: ui.send(c.Configure(private=read_switch(word))),
    N_("Private"),
    usage="on|off",
    when=_may_change_table,
    menu_items=_privacy_item,
)

_ACTIONS = (
    seats.SIT,
    _TAKE_OVER,
    CLAIM,
    organising.FROM_A_TABLE,
    _PAUSE,
    _RESUME,
    *option_actions(rules=False, when=_may_change_table),
    _PRIVATE,
    *option_actions(rules=True, when=_may_change_rules),
    replace(DECK, when=_may_change_rules),
    replace(seats.ASSIST, when=_may_change_table),
    replace(seats.GIVE_SEAT, when=_may_change_table),
    replace(seats.REMOVE, when=_may_change_table),
    replace(seats.REMOVE, when=all_of(unless(is_owner), unless(is_game_running)), menu_items=seats.companion_items),
    replace(chat.MUTE, keys="u", when=has_guests),
)


def _notes(ui: Frontend, table_session: TableSession) -> list[str]:
    """Return what the menu says above its items: the rules, the owner, the watchers and the invitation."""
    _ = ui._
    table = table_session.latest.table
    rules = wording.table_rules(_, table)
    owner = next((seat.name for seat in table.seats if seat.owner), None)
    if owner:
        notes = [_("Rules: {rules}. Owner: {owner}.", rules=rules, owner=owner)]
    else:
        notes = [_("Rules: {rules}.", rules=rules)]
    if table.clock and not table_session.is_owner:
        notes.append(_("Turn clock: {seconds} s.", seconds=table.clock))
    if table.watchers:
        notes.append(_("Watching: {names}", names=", ".join(table.watchers)))
    command = directions.to_table(ui.session.me, table.name, table.code).command
    if command and not (table.tournament or table.daily):
        notes.append(command)
    return notes + ui.session.rejoin_code_note()


def _open(ui: Frontend) -> None:
    """Open the table's menu."""
    table_session = table_on_host(ui)

    def items() -> list[MenuItem]:
        # The player may be removed from the table while its menu is open.
        return items_of(ui, _ACTIONS) if ui.session.table_session else []

    ui.open_menu(
        Menu(lambda: table_session.latest.table.title, items, lambda: _notes(ui, table_session), MenuKind.WIDE)
    )


def _label(state: AppState) -> str:
    table_session = state.session.table_session
    return state.translator("take a seat") if table_session and table_session.open_seats else state.translator("table")


TABLE_MENU = PlayerAction("menu", _open, _label, keys="m", contains=_ACTIONS)
