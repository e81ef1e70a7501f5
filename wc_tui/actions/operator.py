"""What an operator does: the list of who is here and of every table, and what can be done about each."""

from collections.abc import Callable
from functools import partial

from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code
from wc_net.protocol.messages import Club, Person
from wc_net.text import MAX_CHAT, MAX_NAME, MAX_TITLE
from wc_tui.actions import seasons
from wc_tui.actions.action import Frontend, PlayerAction, UsageError
from wc_tui.actions.prompts import Confirmation, MenuItem, MenuKind, TextQuestion, digit_key, fixed_menu
from wc_tui.text import profile, wording
from wc_tui.text.i18n import N_


def _send(ui: Frontend, command: c.Command) -> None:
    """Send an operator's command, and go back to the operator's menu."""
    ui.send(command, back_to=OPERATORS_MENU)


def _send_with_text(ui: Frontend, words: str, question: TextQuestion, make: Callable[[str], c.Command]) -> None:
    """Send the command that `make` builds from some text, asking for the text if it was not given."""
    if words:
        _send(ui, make(words))
    else:
        ui.ask_text(question, lambda typed: _send(ui, make(typed)))


def _announce(ui: Frontend, words: str = "") -> None:
    question = TextQuestion(ui._("Announce"), ui._("Everyone on this host will see it."), MAX_CHAT)
    _send_with_text(ui, words[:MAX_CHAT], question, c.Announce)


def _set_door(ui: Frontend, word: str) -> None:
    """Make newcomers knock, or let them walk in."""
    if word not in ("knock", "open"):
        raise UsageError
    _send(ui, c.Door(knock=word == "knock"))


def _rename_person(ui: Frontend, name: str, new_name: str = "") -> None:
    question = TextQuestion(ui._("Rename"), ui._("What is {name} to be called?", name=name), MAX_NAME)
    _send_with_text(ui, new_name, question, partial(c.RenamePerson, name))


def _rename_table(ui: Frontend, table: str, title: str = "") -> None:
    question = TextQuestion(ui._("Rename"), ui._("Name the table. Friends join it by this name."), MAX_TITLE)
    _send_with_text(ui, title, question, partial(c.RenameTable, table))


def _ban(ui: Frontend, name: str) -> None:
    note = ui._("They lose their seats, and cannot come back as themselves. A new key needs the door to stop it.")
    ui.confirm(Confirmation(ui._("Ban {name}?", name=name), note), partial(_send, ui, c.Ban(name)))


def _close_table(ui: Frontend, table: str) -> None:
    note = ui._("A game that is under way there ends with no result.")
    ui.confirm(Confirmation(ui._("Close the table?"), note), partial(_send, ui, c.CloseTable(table)))


def _about_a_person(verb: str, label: str, key: str, make: Callable[[str], c.Command]) -> PlayerAction:
    """Return an action that sends the command which `make` builds from a person's name."""
    return PlayerAction(verb, lambda ui, name: _send(ui, make(name)), label, keys=key, usage="NAME")


_ANNOUNCE = PlayerAction("announce", _announce, N_("Announce"), keys="a", usage="TEXT")
_DOOR = PlayerAction("door", _set_door, keys="k", usage="knock|open")
_SILENCE = _about_a_person("silence", N_("Mute for everyone"), "m", c.Silence)
_UNSILENCE = _about_a_person("unsilence", N_("Unmute"), "m", partial(c.Silence, on=False))
_WIPE = _about_a_person("wipe", N_("Wipe their chat"), "w", c.WipeChat)
_LET_IN = _about_a_person("letin", N_("Let them in"), "y", c.LetIn)
_TURN_AWAY = _about_a_person("turnaway", N_("Turn them away"), "n", partial(c.LetIn, agree=False))
_UNBAN = _about_a_person("unban", "", "", c.Unban)
_BAN = PlayerAction("ban", _ban, N_("Ban"), keys="b", usage="NAME")
_RENAME = PlayerAction("rename", _rename_person, N_("Rename"), keys="r", usage="NAME = NEW", separator="=")
_RETITLE = PlayerAction("retitle", _rename_table, N_("Rename"), keys="r", usage="TABLE TITLE")
_CLOSE = PlayerAction("close", _close_table, N_("Close the table"), keys="c", usage="TABLE")


def _open_person_menu(ui: Frontend, name: str = "") -> None:
    """Offer what can be done about one person, asking who is meant if no name was given."""
    if not name:
        question = TextQuestion(ui._("Their name"), ui._("Whom do you mean?"), MAX_NAME)
        ui.ask_text(question, partial(_open_person_menu, ui))
        return

    def show(club: Club) -> None:
        absent = Person(name, table=None, outside=False, muted=name in club.muted, operator=False)
        person = next((each for each in club.people if each.name == name), absent)
        muting = _UNSILENCE if person.muted else _SILENCE
        actions = (_LET_IN, _TURN_AWAY) if person.outside else (muting, _WIPE, _RENAME, _BAN)
        ui.open_menu(fixed_menu(name, [action.item(ui, name) for action in actions], kind=MenuKind.WIDE))

    ui.session.fetch(c.AskClub(), Club, show)


def _open_table_menu(ui: Frontend, name: str) -> None:
    """Offer what can be done about one table."""

    def show(club: Club) -> None:
        table = next((each for each in club.tables if each.name == name), None)
        if table is None:
            ui.tell([wording.refusal(ui._, Code.NO_SUCH_TABLE)])
            return
        items = [_RETITLE.item(ui, name), _CLOSE.item(ui, name)]
        ui.open_menu(fixed_menu(table.title, items, [", ".join(table.players)], MenuKind.WIDE))

    ui.session.fetch(c.AskClub(), Club, show)


_PERSON_MENU = PlayerAction("person", _open_person_menu, N_("Someone who is not here"), keys="n", usage="NAME")
_TABLE_MENU = PlayerAction("table", _open_table_menu, usage="TABLE")


def _club_items(ui: Frontend, club: Club) -> list[MenuItem]:
    """Return the operator's menu: the things to do, and then a numbered item for each person and table."""
    _ = ui._
    if club.knock:
        door = _DOOR.item(ui, "open", label=_("Let newcomers walk in"))
    else:
        door = _DOOR.item(ui, "knock", label=_("Make newcomers knock"))
    refresh = OPERATORS_MENU.item(ui, key="r", label=_("Refresh"))
    items = [_ANNOUNCE.item(ui), door, _PERSON_MENU.item(ui), seasons.START.item(ui), refresh]
    present = {each.name for each in club.people}
    rows = [(_PERSON_MENU, each.name, profile.person(_, each)) for each in club.people]
    for table in club.tables:
        label = _("Table {table}: {names}", table=table.title, names=", ".join(table.players))
        rows.append((_TABLE_MENU, table.name, label))
    rows += [(_UNBAN, name, _("Unban {name}", name=name)) for name in club.banned]
    rows += [(_UNSILENCE, name, _("Unmute {name}", name=name)) for name in club.muted if name not in present]
    for number, (action, name, label) in enumerate(rows, 1):
        items.append(action.item(ui, name, key=digit_key(number), label=label))
    return items


def _open_operators_menu(ui: Frontend) -> None:
    """Fetch who and what is on the host, and offer it as a menu."""

    def show(club: Club) -> None:
        ui.open_menu(fixed_menu(ui._("Operator's screen"), _club_items(ui, club), kind=MenuKind.WIDE))

    ui.session.fetch(c.AskClub(), Club, show)


OPERATORS_MENU: PlayerAction = PlayerAction(
    "club",
    _open_operators_menu,
    N_("Operator's screen"),
    keys="o",
    when=lambda state: state.session.is_operator,
    contains=(
        *(_PERSON_MENU, _SILENCE, _UNSILENCE, _BAN, _UNBAN, _WIPE, _RENAME, _LET_IN, _TURN_AWAY),
        *(_TABLE_MENU, _RETITLE, _CLOSE, _ANNOUNCE, _DOOR, seasons.START, seasons.START_WITH_A_RULE),
    ),
)
