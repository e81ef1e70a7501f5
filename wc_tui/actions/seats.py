"""Who sits where: taking a seat, adding bots and companions, and giving away or taking someone's seat."""

from functools import partial

from wc_core.components import BEST_NUMBER_OF_SEATS, MAX_SEATS
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code
from wc_net.protocol.messages import SeatInfo, Stage, TableInfo
from wc_net.text import MAX_NAME
from wc_tui.actions.action import ActionError, Frontend, PlayerAction
from wc_tui.actions.arguments import followed_tournament, read_level, read_number, table_on_host
from wc_tui.actions.new_game import LEVEL_USAGE
from wc_tui.actions.options import on_or_off
from wc_tui.actions.prompts import Confirmation, Menu, MenuItem, TextQuestion, digit_key, fixed_menu
from wc_tui.text import wording
from wc_tui.text.i18n import N_
from wc_tui.text.names import player_name, translated_player_name

_ITEM_KEYS = "123456789abcd"


def _sit(ui: Frontend, number: str = "") -> None:
    """Take the bot's seat that has this number, or with no number the first seat that is open."""
    if number:
        ui.send(c.Sit(read_number(number, MAX_SEATS) - 1))
    else:
        open_seats = table_on_host(ui).open_seats
        ui.send(c.Sit(open_seats[0] if open_seats else None))


def _open_seat_items(ui: Frontend) -> list[MenuItem]:
    """Return a menu item for each seat that a watcher could take."""
    table_session = table_on_host(ui)
    items = []
    for seat in table_session.open_seats:
        if seat is None:
            items.append(SIT.item(ui, key="f", label=ui._("Take a free seat")))
        else:
            label = ui._("Take over from {name}", name=player_name(table_session.latest.table.seats[seat]))
            items.append(SIT.item(ui, str(seat + 1), key=str(seat + 1), label=label))
    return items


SIT = PlayerAction("sit", _sit, N_("take a seat"), usage="[SEAT]", menu_items=_open_seat_items)
ADD_BOT = PlayerAction(
    "bot",
    lambda ui, level="": ui.send(c.AddBot(read_level(ui, level))),
    N_("add bot"),
    keys="b",
    usage=LEVEL_USAGE,
    repeats=True,
)


def _remove_bot(ui: Frontend) -> None:
    """Remove the bot that was added last."""
    bots = [seat.name for seat in table_on_host(ui).latest.table.seats if seat.bot]
    if not bots:
        raise ActionError(ui._("This table has no bots."))
    ui.send(c.Remove(bots[-1]))


REMOVE_BOT = PlayerAction("unbot", _remove_bot, N_("remove bot"), keys="x", repeats=True)


def _fill_with_bots(ui: Frontend) -> None:
    """Add bots until the table has four seats, or one bot if it has that many already."""
    table_session = table_on_host(ui)
    missing = BEST_NUMBER_OF_SEATS - len(table_session.latest.table.seats)
    # Anyone but the owner will be refused, and should be told so only once.
    count = max(1, missing) if table_session.is_owner else 1
    for _ in range(count):
        ui.session.send(c.AddBot(ui.state.bot_level))


FILL = PlayerAction("fill", _fill_with_bots, N_("fill with bots"), keys="f")


def _add_companion(ui: Frontend, name: str = "") -> None:
    """Seat another person at this keyboard, asking for their name if it was not given."""
    if name:
        ui.send(c.AddCompanion(name))
    else:
        question = TextQuestion(ui._("Their name"), ui._("Who else will play at this keyboard?"), MAX_NAME)
        ui.ask_text(question, partial(_add_companion, ui))


ADD_COMPANION = PlayerAction("companion", _add_companion, N_("add person"), keys="n", usage="NAME")


def _unseat(ui: Frontend, seat: SeatInfo | None, command: c.Remove | c.GiveSeat) -> None:
    """Send a command that takes someone's seat. In a running game that has a price, so it is confirmed first."""
    _ = ui._
    if seat is None or seat.bot or table_on_host(ui).latest.table.stage is not Stage.PLAYING:
        ui.send(command)
        return
    question = Confirmation(
        _("Unseat {name}?", name=seat.name),
        _("This game will then not raise your rating. A turn clock moves a slow player on at no cost."),
        yes=N_("Yes, take their seat"),
        no=N_("No, let them stay"),
    )
    ui.confirm(question, partial(ui.send, command))


def _seat_named(ui: Frontend, table: TableInfo, name: str) -> SeatInfo | None:
    """Return the seat with this name, if any. A name that nobody has may be a bot's in the player's language."""
    by_name = {seat.name: seat for seat in table.seats}
    if name in by_name or name in table.watchers:
        return by_name.get(name)
    return next((seat for seat in table.seats if translated_player_name(ui._, seat) == name), None)


def _remove(ui: Frontend, name: str = "") -> None:
    """Remove someone from the table. With no name, offer those who can be removed."""
    update = table_on_host(ui).latest
    if name:
        seat = _seat_named(ui, update.table, name)
        _unseat(ui, seat, c.Remove(seat.name if seat else name))
        return
    if update.table.stage is Stage.PLAYING:
        seats = [seat for at, seat in enumerate(update.table.seats) if at not in update.mine and not seat.bot]
    else:
        seats = [seat for at, seat in enumerate(update.table.seats) if at not in update.mine[:1]]
    labels = {seat.name: translated_player_name(ui._, seat) for seat in seats}
    # The latest to come is the likeliest to be unwelcome.
    labels |= {watcher: watcher for watcher in reversed(update.table.watchers)}
    items = [REMOVE.item(ui, each, key=key, label=labels[each]) for key, each in zip(_ITEM_KEYS, labels, strict=False)]
    ui.open_menu(fixed_menu(ui._("Remove someone"), items))


REMOVE = PlayerAction("remove", _remove, N_("Remove someone"), keys="x", usage="[NAME]")


def companion_items(ui: Frontend) -> list[MenuItem]:
    """Return a menu item that removes each other person at this keyboard."""
    update = table_on_host(ui).latest
    names = [update.table.seats[seat].name for seat in update.mine[1:]]
    return [REMOVE.item(ui, name, label=ui._("Remove {name}", name=name)) for name in names]


def _remove_entrant(ui: Frontend, name: str = "") -> None:
    """Remove someone from the tournament. With no name, offer its entrants, the latest first."""
    if name:
        ui.send(c.Remove(name))
        return
    entrants = enumerate(reversed(followed_tournament(ui).standings), 1)
    items = [REMOVE_ENTRANT.item(ui, each.name, key=digit_key(number), label=each.name) for number, each in entrants]
    ui.open_menu(fixed_menu(ui._("Remove someone"), items))


REMOVE_ENTRANT = PlayerAction("remove", _remove_entrant, N_("Remove someone"), keys="x", usage="[NAME]")


def _seat_index(ui: Frontend, table: TableInfo, word: str) -> int:
    """Return the index of the seat that has this number, if someone is in it."""
    number = read_number(word, MAX_SEATS)
    if number > len(table.seats):
        raise ActionError(wording.refusal(ui._, Code.NO_SUCH_SEAT))
    return number - 1


def _give_seat(ui: Frontend, number: str = "", watcher: str = "") -> None:
    """Give the seat with this number to a watcher, or else to a bot. With no number, offer the seats."""
    update = table_on_host(ui).latest
    if number:
        at = _seat_index(ui, update.table, number)
        _unseat(ui, update.table.seats[at], c.GiveSeat(at, watcher or None))
        return
    others = [at for at in range(len(update.table.seats)) if at not in update.mine]
    items = [
        MenuItem(
            key,
            translated_player_name(ui._, update.table.seats[at]),
            partial(_offer_takers, ui, at),
            typed=f"give {at + 1}",
        )
        for key, at in zip(_ITEM_KEYS, others, strict=False)
    ]
    ui.open_menu(fixed_menu(ui._("Whose seat?"), items))


def _offer_takers(ui: Frontend, seat: int) -> None:
    """Ask who is to have a seat: a bot, or one of the watchers."""
    table = table_on_host(ui).latest.table
    number = str(seat + 1)
    watchers = [name for name in table.watchers if name not in table.tvs]
    items = [GIVE_SEAT.item(ui, number, key=_ITEM_KEYS[0], label=ui._("A bot"))]
    for key, name in zip(_ITEM_KEYS[1:], watchers, strict=False):
        items.append(GIVE_SEAT.item(ui, number, name, key=key, label=name))
    ui.open_menu(fixed_menu(ui._("To whom?"), items))


GIVE_SEAT = PlayerAction("give", _give_seat, N_("Give a seat away"), keys="g", usage="[SEAT] [WATCHER]")


def _toggle_assistance(ui: Frontend, number: str = "") -> None:
    """Give the seat with this number odds and hints, or take them away. With no number, offer the people."""
    _ = ui._
    table_session = table_on_host(ui)
    if number:
        table = table_session.latest.table
        at = _seat_index(ui, table, number)
        ui.send(c.Assist(at, not table.seats[at].helped))
        return

    def items() -> list[MenuItem]:
        return [
            ASSIST.item(ui, str(n), key=str(n), label=seat.name, value=on_or_off(ui, seat.helped))
            for n, seat in enumerate(table_session.latest.table.seats, 1)
            if not seat.bot
        ]

    note = _("Everyone sees who has them. A game with such help earns that player no rating.")
    ui.open_menu(Menu(lambda: _("Odds and hints for one player"), items, lambda: [note]))


ASSIST = PlayerAction("assist", _toggle_assistance, N_("Odds and hints for one player"), keys="h", usage="[SEAT]")
