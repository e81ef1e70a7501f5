"""Telling the player what happens at a table, as it happens."""

from collections.abc import Iterator

from wc_core.events import Dealt, RaceEnded
from wc_core.view import View
from wc_net.protocol.messages import Hint, Update
from wc_tui.actions import readouts
from wc_tui.client import hints, narration, reasons, table_news
from wc_tui.client.table_session import TableSession
from wc_tui.text import gathering, wording
from wc_tui.text.i18n import Translator
from wc_tui.text.names import player_name, translated_player_name


class TableReporter:
    """Remembers how much of one table has been told."""

    def __init__(self, table_session: TableSession, *, with_cards: bool = True, backlog: int | None = None) -> None:
        """`with_cards` has each race's cards read out. `backlog` limits how much of the log so far is told."""
        self.table_session = table_session
        self._with_cards = with_cards
        self._phrases_told = 0 if backlog is None else max(0, table_session.phrase_count - backlog)
        self._update_told: Update | None = None
        self._hint_told: Hint | None = None
        # There is no screen to hold a payout on.
        table_session.playback.waits_at_payouts = False

    def news(self, _: Translator) -> Iterator[str]:
        """Yield all that has happened since the last call."""
        table_session = self.table_session
        update = table_session.latest
        new_phrases = table_session.phrase_count - self._phrases_told
        self._phrases_told = table_session.phrase_count
        if new_phrases:
            for said in list(table_session.log)[-new_phrases:]:
                yield said.text(_)
        before = self._update_told
        self._update_told = update
        if update is not before:
            yield from self._changes(_, before, update)
        hint = table_session.hint
        if hint and hint is not self._hint_told and update.view:
            self._hint_told = hint
            phrases = hints.hint(update.view, update.table.seats, hint, covered=table_session.covered)
            yield " ".join(said.text(_) for said in phrases)

    def _changes(self, _: Translator, before: Update | None, update: Update) -> Iterator[str]:
        """Yield what the app would show of an update outside its log."""
        table = update.table
        is_a_new_part = before is None or any(isinstance(event, Dealt | RaceEnded) for event in update.events)
        if update.view is None:
            yield from self._waiting_room_changes(_, before, update)
        elif before is None and update.saw_ending:
            yield from narration.standings(_, update.view, [translated_player_name(_, seat) for seat in table.seats])
        elif is_a_new_part and update.view.payout:
            yield from _payout(_, update, update.view)
        elif is_a_new_part and self._with_cards:
            yield from narration.field(_, update.view)
            if before is None and update.view.bets:
                yield from _game_so_far(_, update, update.view)
        if update.view and before and before.table.code != table.code:
            yield readouts.privacy(_, table)
        yield from self._vote_changes(_, before, update)
        if (
            self.table_session.is_owner
            and table.latecomers
            and (not before or before.table.latecomers != table.latecomers)
        ):
            yield _("To deal again with {names} in the game, type: redeal", names=", ".join(table.latecomers))
        if table.trouble and not (before and before.table.trouble):
            yield wording.refusal(_, table.trouble)

    def _waiting_room_changes(self, _: Translator, before: Update | None, update: Update) -> Iterator[str]:
        """Yield the seats and the rules that have changed, and how soon the game starts if that has."""
        table = update.table
        if before is None:
            # A player hears the rest with the waiting room's question, which they are not asked if they are ready.
            if not self.table_session.offered:
                yield " ".join(readouts.seats(_, table))
            return
        old_seats = list(readouts.seat_lines(_, before.table))
        yield from (line for line in readouts.seat_lines(_, table) if line not in old_seats)
        rules = list(readouts.rules_and_options(_, table))
        if rules != list(readouts.rules_and_options(_, before.table)):
            yield " ".join(rules)
        has_changed = table.gathering != before.table.gathering or table.seats != before.table.seats
        if has_changed and (start := gathering.describe_start(_, table, update.deadline)):
            yield start

    def _vote_changes(self, _: Translator, before: Update | None, update: Update) -> Iterator[str]:
        """Yield who has yet to answer the table's vote if that has changed, and at its start how to answer."""
        vote = update.table.question
        old_vote = before.table.question if before else None
        if vote is None or (old_vote and old_vote.awaited == vote.awaited):
            return
        yield table_news.describe_vote_progress(vote, update.table, vote.seconds).text(_)
        if self.table_session.open_vote and not old_vote:
            yield _("Type agree or refuse.")


def _game_so_far(_: Translator, update: Update, view: View) -> Iterator[str]:
    """Yield the race, the bets and the money, for someone who has come in the middle of a race."""
    names = [translated_player_name(_, seat) for seat in update.table.seats]
    yield _("Sprint") if view.sprint else _("Race {race} of 3", race=view.race)
    yield from narration.bets(_, view, names)
    yield from narration.money(_, view, names)


def _payout(_: Translator, update: Update, view: View) -> Iterator[str]:
    """Yield a race's payout, why the player won what they did, and after the last race the final standings."""
    seats = update.table.seats
    names = [translated_player_name(_, seat) for seat in seats]
    yield from narration.payout(_, view, names)
    for seat in update.mine:
        whose = player_name(seats[seat]) if len(update.mine) > 1 else None
        yield "".join(part.text(_) for part in reasons.explain_result(view, seat, whose))
    if view.winners:
        yield from narration.standings(_, view, names)
    if update.result_reason in wording.RESULT_REASONS:
        yield _(wording.RESULT_REASONS[update.result_reason])
