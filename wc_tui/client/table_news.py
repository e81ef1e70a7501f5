"""What changes at a table besides the game: who comes and goes, its options, and what it is asked."""

from collections.abc import Iterator

from wc_net.protocol.messages import Stage, TableInfo, Update, VoteInfo, VoteKind
from wc_net.protocol.options import OPTIONS
from wc_tui.client.phrase import Phrase, Term, phrase
from wc_tui.text.i18n import N_
from wc_tui.text.names import player_name
from wc_tui.text.options import OptionValue

_TOLD_IN_OWN_WORDS = ("wait", "take_backs", "odds")


def asking(question: VoteInfo, tone: str = "note") -> Phrase:
    if question.kind == VoteKind.TAKE_BACK:
        return phrase(N_("{player} asks to take back a move."), tone, player=question.name)
    return phrase(N_("A newcomer says that they are {player}, and asks for that seat."), tone, player=question.name)


def news(before: Update, update: Update) -> Iterator[Phrase]:
    was, table = before.table, update.table
    # A tournament brings its players in one by one.
    if not (table.tournament and update.seq <= 1):
        yield from _comings_and_goings(was, table)
    if table.question and not was.question:
        yield asking(table.question)
    if update.taken_back is not None:
        yield phrase(N_("{player} takes back a move."), "big", player=table.seats[update.taken_back].name)
    elif (asked := was.question) and not table.question:
        back = asked.kind == VoteKind.SEAT and any(seat.name == asked.name and not seat.away for seat in table.seats)
        yield from () if back else [phrase(N_("That was not agreed to."), "note")]
    if update.taken_back in update.mine and before.rating_may_rise > update.rating_may_rise:
        yield phrase(N_("Only bots agreed, so this game cannot raise your rating."), "note")
    if table.wait != was.wait:
        line = N_("This table waits for absent players.") if table.wait else N_("Bots stand in for absent players.")
        yield phrase(line, "note")
    if table.take_backs != was.take_backs:
        yield phrase(N_("Take-backs are on.") if table.take_backs else N_("Take-backs are off at this table."), "note")
    # Between games, the waiting room lists the options.
    if table.stage is Stage.PLAYING:
        yield from _changed_options(was, table)


def _changed_options(before: TableInfo, table: TableInfo) -> Iterator[Phrase]:
    for name, option in OPTIONS.items():
        value = getattr(table, name)
        if value != getattr(before, name) and not option.is_a_rule and name not in _TOLD_IN_OWN_WORDS:
            yield phrase(N_("{option}: {value}."), "note", option=Term(option.label), value=OptionValue(name, value))


def _comings_and_goings(before: TableInfo, table: TableInfo) -> Iterator[Phrase]:
    earlier = {seat.name: seat for seat in before.seats}
    for index, seat in enumerate(table.seats):
        was = earlier.get(seat.name)
        if was is None:
            if table.game and table.game == before.game and index < len(before.seats):
                line = N_("{player} takes over from {other}.")
                yield phrase(line, "note", player=player_name(seat), other=player_name(before.seats[index]))
        elif seat.stand_in > was.stand_in:
            yield phrase(N_("A bot plays for {player} until they are back."), "note", player=seat.name)
        elif seat.away != was.away:
            yield phrase(N_("{player} is away.") if seat.away else N_("{player} is back."), "note", player=seat.name)
        if was and seat.taking_over > was.taking_over:
            yield phrase(N_("{player} asks to take the table from its owner."), "note", player=seat.name)
        if was and seat.helped != was.helped:
            line = N_("{player} gets odds, and hints with h.") if seat.helped else N_("{player} plays on without help.")
            yield phrase(line, "note", player=seat.name)
        if was and seat.owner > was.owner:
            yield phrase(N_("{player} now owns the table."), "note", player=seat.name)
    for name in table.watchers:
        # Someone who is removed passes through the watchers on their way out.
        if name not in before.watchers and name not in earlier:
            yield phrase(N_("{player} is watching."), "note", player=name)
    if table.stalled > before.stalled:
        yield phrase(N_("Nothing has happened for three minutes. Those kept waiting can take over the table."), "note")
    if table.paused != before.paused:
        yield phrase(N_("The game is paused.") if table.paused else N_("The game goes on."), "note")
    if table.odds != before.odds and table.game:
        yield phrase(N_("Odds and hints are on.") if table.odds else N_("Odds and hints are off."), "note")
