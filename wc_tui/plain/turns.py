"""What plain mode asks at a table: to be ready, to bet, to roll, to move and to go on."""

from collections.abc import Iterator
from functools import partial

from wc_core.actions import Bet
from wc_core.components import HOME
from wc_core.state import Phase
from wc_core.view import Landing, View
from wc_net.protocol import commands as c
from wc_net.protocol.messages import Stage
from wc_net.text import ascii_form
from wc_tui.actions import readouts
from wc_tui.client import directions
from wc_tui.client.phrase import PositionName, horse_name
from wc_tui.client.running_order import money_changes
from wc_tui.client.session import Session
from wc_tui.client.table_session import TableSession
from wc_tui.plain.question import Question, on_enter
from wc_tui.text import gathering
from wc_tui.text.i18n import Translator, signed_dollars
from wc_tui.text.names import player_name, translated_player_name

_YES = ("", "y", "yes")
_NO = ("n", "no")
_MAX_DIGITS = 2


def _numbers(words: list[str]) -> list[int] | None:
    """Return the numbers on a line, after an optional `bet` or `move`. Return None if anything else is on it."""
    if words[:1] in (["bet"], ["move"]):
        words = words[1:]
    if all(word.isdecimal() and len(word) <= _MAX_DIGITS for word in words):
        return [int(word) for word in words]
    return None


class TurnQuestions:
    """Asks for whatever a table offers the player, and remembers a bet until it is confirmed."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._unconfirmed: c.PlaceBet | None = None
        self._unconfirmed_at: TableSession | None = None

    @property
    def _(self) -> Translator:
        return self._session.settings.translator

    def is_confirming(self, table_session: TableSession) -> bool:
        """Return whether the player has named a bet at this table, and has yet to confirm it."""
        return self._unconfirmed_at is table_session and self._unconfirmed is not None

    def question(self, table_session: TableSession) -> Question | None:
        """Return the question for what a table now offers, or None if it offers nothing."""
        _ = self._
        update = table_session.latest
        view = update.view
        if table_session.seat_on_offer is not None:
            return self._offer_of_a_seat(table_session, table_session.seat_on_offer)
        if not table_session.offered or (update.table.tournament and update.table.stage is Stage.FINISHED):
            return None
        verb = "roll" if view and view.phase is Phase.ROLLING else None
        take_the_offer = on_enter(partial(table_session.act, table_session.offered[0]), verb)
        if view is None:
            return Question(("ready", update.table.games), partial(self._waiting_room, table_session), take_the_offer)
        match view.phase:
            case Phase.FINISHED:
                prompt = _("Type rematch, review or lobby, or press Enter to quit.")
                return Question(update.seq, lambda: [prompt], on_enter(self._session.quit))
            case Phase.PAYOUT:
                return Question(update.seq, lambda: [_("Press Enter for the next race.")], take_the_offer)
            case Phase.ROLLING:
                return Question(update.seq, lambda: [_("Your turn. Press Enter to roll.")], take_the_offer)
            case Phase.MOVING:
                lines = partial(self._moves, table_session, view)
                return Question(update.seq, lines, partial(self._take_move, table_session, view))
        return self._bet_question(table_session, view)

    def _offer_of_a_seat(self, table_session: TableSession, seat: int) -> Question:
        """Return the question that offers a bot's seat to someone who came late."""
        bot = player_name(table_session.latest.table.seats[seat])
        prompt = self._("The game has begun. Press Enter to take {name}'s seat.", name=bot)
        return Question(("sit", seat), lambda: [prompt], on_enter(partial(self._session.send, c.Sit(seat))))

    def _waiting_room(self, table_session: TableSession) -> Iterator[str]:
        """Yield the seats, the rules, the invitation and the prompt."""
        _ = self._
        table = table_session.latest.table
        yield from readouts.seats(_, table)
        for line in directions.to_table(self._session.me, table.name, table.code).lines:
            yield _("Invite:") + f" {line}"
        yield from filter(
            None, (gathering.describe_bots(_, table), gathering.describe_start(_, table, table_session.seconds_left))
        )
        if table_session.is_owner and table.gathering:
            yield _("Waiting room. Press Enter when you are ready, or type: start, hold, variant, or help.")
        elif table_session.is_owner:
            yield _("Waiting room. Press Enter when you are ready, or type: bot, fill, variant, or help.")
        else:
            yield _("Waiting room. Press Enter when you are ready, or type help.")

    def _bet_question(self, table_session: TableSession, view: View) -> Question:
        """Return the question that asks for a bet, or the one that confirms it."""
        bet = self._unconfirmed
        if bet and self._unconfirmed_at is table_session and bet.seq == table_session.latest.seq:
            lines = partial(self._terms, table_session, view, bet)
            return Question(bet, lines, partial(self._take_confirmation, table_session, view, bet))
        lines = partial(self._hand, table_session, view)
        return Question(table_session.latest.seq, lines, partial(self._take_bet, table_session, view))

    def _hand(self, table_session: TableSession, view: View) -> Iterator[str]:
        """Yield the prompt for a bet."""
        usual = table_session.default_choice(view)
        assert isinstance(usual, Bet)
        yield self._(
            "Your bet. You hold {hand}. Type a horse and a chip, or press Enter for {chip} on {horse}.",
            hand=", ".join(_chip(table_session, chip) for chip in view.hand),
            chip=_chip(table_session, usual.chip),
            horse=horse_name(view, usual.horse),
        )

    def _take_bet(self, table_session: TableSession, view: View, words: list[str]) -> bool:
        """Take a horse and a chip as the bet to confirm. A horse alone gets the highest chip."""
        numbers = _numbers(words)
        if numbers is None:
            return False
        if not numbers:
            bet = table_session.default_choice(view)
        else:
            bet = Bet(numbers[0], numbers[1] if len(numbers) > 1 else max(view.hand))
        if isinstance(bet, Bet) and bet in view.choices and len(numbers) <= 2:
            self._unconfirmed = c.PlaceBet(table_session.latest.seq, bet.horse, bet.chip)
            self._unconfirmed_at = table_session
        else:
            self._unconfirmed = None
            notice = self._("Pick a horse from 1 to 7 that you have not backed, and a chip that you hold.")
            self._session.on_notice(notice)
        return True

    def _terms(self, table_session: TableSession, view: View, bet: c.PlaceBet) -> Iterator[str]:
        """Yield what a bet would pay, and the prompt to confirm it."""
        _ = self._
        # The amounts would give a covered chip away.
        if not table_session.covered:
            prizes = readouts.prizes(_, view.rates(bet.horse, bet.chip), bet.chip)
            yield _("If nobody else joins in, it pays:") + f" {prizes}."
        yield _(
            "Bet {chip} on {horse}? It is final. Enter confirms, and n goes back.",
            chip=_chip(table_session, bet.chip),
            horse=horse_name(view, bet.horse),
        )

    def _take_confirmation(self, table_session: TableSession, view: View, bet: c.PlaceBet, words: list[str]) -> bool:
        """Place the bet, go back, or take a different bet to confirm in its place."""
        word = ascii_form("".join(words)).lower()
        if word in _YES or word in _NO:
            self._unconfirmed = None
            if word in _YES:
                table_session.act(bet)
            return True
        is_taken = self._take_bet(table_session, view, words)
        if is_taken and self._unconfirmed == bet:
            # The question has not changed, so it would not be said again.
            self._session.on_notice(list(self._terms(table_session, view, bet))[-1])
        return is_taken

    def _moves(self, table_session: TableSession, view: View) -> Iterator[str]:
        """Yield where each horse would land, and the prompt for a move."""
        for landing in view.landings:
            yield " ".join(self._landing(table_session, view, landing))
        usual = horse_name(view, table_session.default_choice(view).horse)
        yield self._("Your move. Type a horse's number, or press Enter for {horse}.", horse=usual)

    def _landing(self, table_session: TableSession, view: View, landing: Landing) -> Iterator[str]:
        """Yield the sentences about one horse that could be moved."""
        _ = self._
        horse = horse_name(view, landing.horse)
        if landing.end == HOME:
            yield _("{horse} would come home.", horse=horse)
        else:
            spaces = landing.end - view.positions[landing.horse - 1]
            yield _(
                "{horse} would gain {spaces}, to {space}.", horse=horse, spaces=spaces, space=PositionName(landing.end)
            )
            yield _("That leaves {left} to go.", left=HOME - landing.end)
        if landing.end < landing.aim:
            yield _("It is blocked.")
        if own_bet := view.bet(view.seat, landing.horse):
            yield _("You have {chip} on it.", chip=_chip(table_session, own_bet.chip))
        seats = table_session.latest.table.seats
        changes = enumerate(money_changes(view, landing, table_session.covered))
        gains = [
            f"{translated_player_name(_, seats[seat])} {signed_dollars(change)}" for seat, change in changes if change
        ]
        if gains:
            yield _("This move:") + f" {', '.join(gains)}."

    def _take_move(self, table_session: TableSession, view: View, words: list[str]) -> bool:
        """Move the horse whose number was typed, or with none the usual horse."""
        numbers = _numbers(words)
        if numbers is None:
            return False
        horse = numbers[0] if numbers else table_session.default_choice(view).horse
        move = c.MoveHorse(table_session.latest.seq, horse)
        if move in table_session.offered:
            table_session.act(move)
        else:
            horses = ", ".join(str(landing.horse) for landing in view.landings)
            self._session.on_notice(self._("You can move one of these: {horses}.", horses=horses))
        return True


def _chip(table_session: TableSession, chip: int | None) -> str:
    """Return one of the player's own chips as it is written, which is "?" while they are covered."""
    return "?" if table_session.covered else str(chip)
