"""Another try at a finished game, from one of its choices, against bots. Nothing of it is kept."""

from wc_core.actions import Action, Deal, Roll
from wc_net.workers import Workers
from wc_tui.client.game_review import GameReview
from wc_tui.client.local_game import LocalGame
from wc_tui.client.phrase import Phrase, phrase
from wc_tui.client.session import Session
from wc_tui.text.i18n import N_


class SecondTry(LocalGame):
    """Plays on from just before step `at` of a game, with its real horses and rolls, so only the choices differ."""

    def __init__(self, session: Session, workers: Workers, review: GameReview, at: int) -> None:
        title = session.settings.translator("Second try")
        super().__init__(session, workers, title, review.game_after(at - 1), review.record.players, odds=True)
        self._real_game = review.record.game
        self.table_session.suggestion = review.better(at)
        self.table_session.add_phrase(self._introduction(review, at))
        self._table.start()

    @property
    def outcome(self) -> str:
        """A sentence that compares the player's result with that of the real game."""
        place, now = self._result_in(self._table.game)
        was, before = self._result_in(self._real_game)
        line = N_("This time you are {place}, with {now}. In the real game it was {was}, with {before}.")
        return self._session.settings.translator(line, place=place, now=now, was=was, before=before)

    def _introduction(self, review: GameReview, at: int) -> Phrase:
        """Say who the player is and what they could do better, in the one line that a small screen has room for."""
        if review.better(at):
            bet = N_("You are {name}, who bet {chip} on {horse}. Better: {units} on {other}.")
            return review.verdict(at, bet, N_("You are {name}, who moved {horse}. Better: {other}."), "note")
        line = N_("You are {name}. Champions play the others, with the same rolls.")
        return phrase(line, "note", name=review.record.players[self._seat])

    def _deal_or_roll(self) -> Action:
        """Return the real game's next deal or roll, or a new roll if the real race had ended by this turn."""
        game = self._table.game
        if game.turn is None:
            real_race = self._real_game.races[len(game.races)]
            starter = real_race.starter if real_race.starter in game.richest else game.richest[0]
            return Deal(real_race.field, starter)
        real_turns = self._real_game.races[len(game.races) - 1].turns
        turn = len(game.race.turns)
        return Roll(real_turns[turn].roll) if turn < len(real_turns) else super()._deal_or_roll()
