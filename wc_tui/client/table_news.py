"""Describe what changes at a table besides the game: who comes and goes, its options, and its votes."""

import math
from collections.abc import Iterator

from wc_net.protocol.messages import SeatInfo, Stage, TableInfo, Update, VoteInfo, VoteKind
from wc_net.protocol.options import OPTIONS
from wc_tui.client.phrase import Phrase, Term, Value, phrase
from wc_tui.text.i18n import N_
from wc_tui.text.names import player_name
from wc_tui.text.options import OptionValue

# A change to one of these options has a sentence of its own. The others are announced as "Option: value."
_OPTIONS_WITH_OWN_SENTENCE = ("wait", "take_backs", "odds")


def _note(template: str, **values: Value) -> Phrase:
    """Make a phrase in the dim tone that table news has."""
    return phrase(template, "note", **values)


def describe_vote(vote: VoteInfo, tone: str = "note") -> Phrase:
    """Say what a vote is about: taking back a move, or giving a seat back to someone who claims it."""
    if vote.kind == VoteKind.TAKE_BACK:
        return phrase(N_("{player} asks to take back a move."), tone, player=vote.name)
    return phrase(N_("A newcomer says that they are {player}, and asks for that seat."), tone, player=vote.name)


def describe_vote_progress(vote: VoteInfo, table: TableInfo, seconds: float | None) -> Phrase:
    """Say who has yet to answer a vote, and how long they have."""
    names = ", ".join(table.seats[seat].name for seat in vote.awaited)
    if seconds is None:
        return _note(N_("Waiting for {names}."), names=names)
    return _note(N_("Waiting for {names}: {seconds} s."), names=names, seconds=math.ceil(seconds))


def describe_changes(before: Update, after: Update) -> Iterator[Phrase]:
    """Yield a phrase for each change at a table between two updates, apart from the game's own events."""
    # A tournament brings its players in one by one, which is not news.
    is_being_seated = after.table.tournament and after.seq <= 1
    if not is_being_seated:
        yield from _describe_people(before.table, after.table)
        yield from _describe_table_state(before.table, after.table)
    yield from _describe_votes(before, after)
    yield from _describe_options(before.table, after.table)


def _describe_people(before: TableInfo, after: TableInfo) -> Iterator[Phrase]:
    """Yield phrases for the changes to each seat, and for each new watcher."""
    old_seats = {seat.name: seat for seat in before.seats}
    is_same_game = after.game and after.game == before.game
    accounted_for = {seat.name for seat in after.seats}
    if before.stage is Stage.PLAYING and after.stage is Stage.PLAYING and not is_same_game:
        yield phrase(N_("The cards are dealt again, for those who came late."), "big")
    if after.shuffle and after.stage is Stage.PLAYING and not is_same_game:
        yield _note(N_("The seats are drawn by lot: {names}."), names=", ".join(seat.name for seat in after.seats))
    for index, seat in enumerate(after.seats):
        if seat.name in old_seats:
            yield from _describe_seat(old_seats[seat.name], seat, after.stage)
        elif (is_same_game or not after.game) and _was_renamed(before, after, index):
            accounted_for.add(before.seats[index].name)
            yield _note(N_("{other} is now called {player}."), player=seat.name, other=before.seats[index].name)
        elif is_same_game and index < len(before.seats):
            accounted_for.add(before.seats[index].name)
            previous_player = player_name(before.seats[index])
            yield _note(N_("{player} takes over from {other}."), player=player_name(seat), other=previous_player)
        elif not seat.bot:
            yield _note(N_("{player} sits down."), player=seat.name)
    for seat in before.seats:
        if not seat.bot and seat.name not in accounted_for:
            yield _note(N_("{player} has left the table."), player=seat.name)
    for name in after.watchers:
        # Someone who is removed from a seat passes through the watchers on their way out.
        if name not in before.watchers and name not in old_seats:
            yield _note(
                N_("{player} came late.") if name in after.latecomers else N_("{player} is watching."), player=name
            )


def _was_renamed(before: TableInfo, after: TableInfo, index: int) -> bool:
    """Return whether a seat with a new name still has the same person. Only a watcher can be given a person's seat."""
    if len(before.seats) != len(after.seats) or before.seats[index].bot or after.seats[index].bot:
        return False
    return after.seats[index].name not in before.watchers


def _describe_seat(before: SeatInfo, after: SeatInfo, stage: Stage) -> Iterator[Phrase]:
    """Yield phrases for one player going away or coming back, getting help, or claiming or getting the table."""
    if after.stand_in and not before.stand_in:
        yield _note(N_("A bot plays for {player} until they are back."), player=after.name)
    elif after.away and not before.away and stage is Stage.FINISHED:
        yield _note(N_("{player} has left the table."), player=after.name)
    elif after.away != before.away:
        yield _note(N_("{player} is away.") if after.away else N_("{player} is back."), player=after.name)
    if after.taking_over and not before.taking_over:
        yield _note(N_("{player} asks to take the table from its owner."), player=after.name)
    if after.helped and not before.helped:
        yield _note(N_("{player} gets odds, and hints with h."), player=after.name)
    if before.helped and not after.helped:
        yield _note(N_("{player} plays on without help."), player=after.name)
    if after.owner and not before.owner:
        yield _note(N_("{player} now owns the table."), player=after.name)


def _describe_table_state(before: TableInfo, after: TableInfo) -> Iterator[Phrase]:
    """Yield phrases for the game stalling, pausing or going on, and for odds being turned on or off."""
    if after.stalled and not before.stalled:
        yield _note(N_("Nothing has happened for three minutes. Those kept waiting can take over the table."))
    if after.paused != before.paused:
        yield _note(N_("The game is paused.") if after.paused else N_("The game goes on."))
    if before.odds and before.solo and not after.odds and not after.solo:
        yield _note(N_("Odds and hints are off, now that you have company."))
    elif after.odds != before.odds and after.game:
        yield _note(N_("Odds and hints are on.") if after.odds else N_("Odds and hints are off."))


def _describe_votes(before: Update, after: Update) -> Iterator[Phrase]:
    """Yield phrases for a vote that has begun or has failed, and for a move that has been taken back."""
    old_vote = before.table.question
    new_vote = after.table.question
    seats = after.table.seats
    if new_vote and not old_vote:
        yield describe_vote(new_vote)
    if after.taken_back is not None:
        yield phrase(N_("{player} takes back a move."), "big", player=seats[after.taken_back].name)
    elif old_vote and not new_vote:
        claimant_is_here = any(seat.name == old_vote.name and not seat.away for seat in seats)
        was_seat_given_back = old_vote.kind == VoteKind.SEAT and claimant_is_here
        if not was_seat_given_back:
            yield _note(N_("That was not agreed to."))
    if after.taken_back in after.mine and before.rating_may_rise and not after.rating_may_rise:
        yield _note(N_("Only bots agreed, so this game cannot raise your rating."))


def _describe_options(before: TableInfo, after: TableInfo) -> Iterator[Phrase]:
    """Yield a phrase for each table option that has changed, apart from the odds and the game's rules."""
    if after.wait != before.wait:
        yield _note(
            N_("This table waits for absent players.") if after.wait else N_("Bots stand in for absent players.")
        )
    if after.take_backs != before.take_backs:
        yield _note(N_("Take-backs are on.") if after.take_backs else N_("Take-backs are off at this table."))
    if after.stage is not Stage.PLAYING:
        # Between games, the waiting room lists the options.
        return
    for name, option in OPTIONS.items():
        value = getattr(after, name)
        if (
            value not in (None, getattr(before, name))
            and not option.is_a_rule
            and name not in _OPTIONS_WITH_OWN_SENTENCE
        ):
            yield _note(N_("{option}: {value}."), option=Term(option.label), value=OptionValue(name, value))
