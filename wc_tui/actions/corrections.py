"""How an organiser strikes out a table's result, or enters one that was played on cardboard."""

import re
from functools import partial

from wc_core.components import MAX_SEATS
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code
from wc_net.protocol.tournaments import DrawnTable
from wc_net.protocol.values import Stage
from wc_net.text import ascii_form, folded
from wc_tui.actions.action import ActionError, Frontend, PlayerAction
from wc_tui.actions.arguments import followed_tournament, read_number
from wc_tui.actions.conditions import before_the_first_round, unless
from wc_tui.actions.prompts import Confirmation, MenuKind, TextQuestion, digit_key, fixed_menu
from wc_tui.text.i18n import N_

_MOST_TABLES = 99
_LONGEST_RESULT = 200
# This matches "ann 1200" or "ann $1,200", up to a comma or the end. A name may have spaces and digits in it.
_NAME_AND_MONEY = re.compile(r"\s*(?P<name>\S.*?)\s+\$?(?P<money>\d{1,2},\d{3}|\d{1,5})\s*(?:[,;，]|$)")


def read_result(typed: str) -> dict[str, int] | None:
    """Return the money by name in a line such as "ann 1200, bo 850", or None if the line is not like that."""
    money: dict[str, int] = {}
    position = 0
    while position < len(typed):
        found = _NAME_AND_MONEY.match(typed, position)
        if found is None or folded(found["name"]) in map(folded, money):
            return None
        money[found["name"]] = int(found["money"].replace(",", ""))
        position = found.end()
    return money if 0 < len(money) <= MAX_SEATS else None


def _tables(ui: Frontend) -> dict[tuple[int, int], DrawnTable]:
    """Return the tournament's tables by their round and number, the latest round first."""
    tournament = followed_tournament(ui)
    earlier = reversed(list(enumerate(tournament.earlier_rounds, 1)))
    rounds = ((tournament.round, tournament.tables), *earlier)
    return {(round, number): table for round, tables in rounds for number, table in enumerate(tables, 1)}


def _read_position(ui: Frontend, word: str) -> tuple[int, int]:
    """Return the round and the number of a table: "2" is in the latest round, and "1.2" is in round 1."""
    round_word, _dot, number_word = ascii_form(word).rpartition(".")
    round = read_number(round_word, c.MAX_ROUNDS) if round_word else followed_tournament(ui).round
    position = round, read_number(number_word, _MOST_TABLES)
    if position not in _tables(ui):
        raise ActionError(ui._("No such table has been drawn."))
    return position


def _ask_which_table(ui: Frontend, action: PlayerAction) -> None:
    """Offer every table that has been drawn, for this action."""
    items = []
    for count, ((round, number), table) in enumerate(_tables(ui).items(), 1):
        label = ui._(
            "Round {round}, table {number}: {names}", round=round, number=number, names=", ".join(table.players)
        )
        items.append(action.item(ui, f"{round}.{number}", key=digit_key(count), label=label))
    ui.open_menu(fixed_menu(action.label_for(ui.state), items, kind=MenuKind.WIDE))


def _strike(ui: Frontend, word: str = "") -> None:
    """Strike out a table's result, if the organiser confirms."""
    if not word:
        _ask_which_table(ui, STRIKE)
        return
    round, number = _read_position(ui, word)
    names = ", ".join(_tables(ui)[round, number].players)
    note = ui._("{names} score nothing in round {round}, and any game of theirs there ends.", names=names, round=round)
    ui.confirm(
        Confirmation(ui._("Strike it out?"), note, is_irreversible=True), partial(ui.send, c.Strike(number, round))
    )


STRIKE: PlayerAction = PlayerAction(
    "strike",
    _strike,
    N_("Strike out a table's result"),
    keys="x",
    usage="[TABLE]",
    when=unless(before_the_first_round),
    takes_a_yes=True,
)


def _cardboard(ui: Frontend, word: str = "", result: str = "") -> None:
    """Enter a table's result from cardboard. For a table whose game is running, first offer to end that."""
    if not word:
        _ask_which_table(ui, CARDBOARD)
        return
    round, number = _read_position(ui, word)
    table = _tables(ui)[round, number]
    if result:
        _send_result(ui, round, number, result)
    elif table.stage is Stage.PLAYING and not table.correction:
        note = ui._("Its game here ends, and the round waits until you enter the result.")
        question = Confirmation(ui._("Play this table on cardboard?"), note, is_irreversible=True)
        ui.confirm(question, partial(ui.send, c.Cardboard(number, round)))
    else:
        _ask_for_result(ui, round, number)


def _ask_for_result(ui: Frontend, round: int, number: int, typed: str = "") -> None:
    """Ask for a table's names and money. `typed` is an earlier answer to put right."""
    bots = {each.name for each in followed_tournament(ui).standings if each.bot}
    players = [name for name in _tables(ui)[round, number].players if name not in bots]
    example = ", ".join(f"{name} {100 * (len(players) - at)}" for at, name in enumerate(players))
    note = ui._("Type each player's name and final money, like this: {example}", example=example)
    question = TextQuestion(ui._("Result from cardboard"), note, _LONGEST_RESULT, typed)
    ui.ask_text(question, partial(_send_result, ui, round, number))


def _send_result(ui: Frontend, round: int, number: int, typed: str) -> None:
    """Send a typed result. If it cannot be read or is refused, the app asks again with the text still there."""
    money = read_result(typed.strip())

    def answered(refusal: str | None) -> None:
        if refusal and ui.session.tournament and not ui.session.settings.is_text_only:
            _ask_for_result(ui, round, number, typed)

    people = {folded(each.name) for each in followed_tournament(ui).standings if not each.bot}
    if not money:
        ui.tell([ui._("Give each name once, with its money, and commas between: ann 1200, bo 850")])
        answered(Code.BAD_MESSAGE)
    elif unknown := [name for name in money if folded(name) not in people]:
        ui.tell([ui._("No person in this tournament is called {name}.", name=unknown[0])])
        answered(Code.NO_SUCH_PERSON)
    else:
        ui.session.send(c.Cardboard(number, round, money=money), answered)


CARDBOARD: PlayerAction = PlayerAction(
    "cardboard",
    _cardboard,
    N_("A table plays on cardboard"),
    keys="a",
    usage="[TABLE] [RESULT]",
    takes_a_yes=True,
    when=unless(before_the_first_round),
)
