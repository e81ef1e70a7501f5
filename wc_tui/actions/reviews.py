"""Looking back at finished games: the player's history, a game's review, its replay and a second try."""

from functools import partial

from wc_core.components import RACES
from wc_core.record import RecordError, read_record
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code
from wc_net.protocol.messages import GameRecord, History, PastGame
from wc_tui.actions.action import ActionError, Frontend, PlayerAction
from wc_tui.actions.arguments import read_number
from wc_tui.actions.prompts import fixed_menu
from wc_tui.client import review_text
from wc_tui.client.app_state import AppState
from wc_tui.client.game_review import GameReview
from wc_tui.client.local_game import LocalGame
from wc_tui.client.replay import Replay
from wc_tui.text import wording
from wc_tui.text.i18n import N_

_LARGEST_NUMBER = 99

HISTORY = PlayerAction(
    "history",
    lambda ui: ui.session.fetch(c.AskHistory(), History, ui.show_history),
    N_("Your games and the leaderboard"),
    keys="h",
)
GO_BACK = PlayerAction("back", lambda ui: ui.state.go_back(), N_("back"), keys="z,escape")


def fetch_and_review(ui: Frontend, game: str, seat: int) -> None:
    """Ask the host for a game's record, and open its review with the report on this seat."""

    def open_review(sent: GameRecord) -> None:
        try:
            record = read_record(sent.json)
        except RecordError:
            record = None
        if record and record.game.winners:
            ui.state.open_review(record, seat % len(record.players), sent)
        else:
            ui.tell([wording.refusal(ui._, Code.UNREADABLE)])

    ui.session.fetch(c.AskRecord(game), GameRecord, open_review)


def review_past_game(ui: Frontend, game: PastGame) -> None:
    """Open the review of one of the games in the player's history."""
    if game.unfinished:
        ui.tell([ui._("That game has not been played out, so it has no review.")])
    else:
        fetch_and_review(ui, game.id, game.seat)


def _review_by_number(ui: Frontend, number: int, history: History) -> None:
    if not history.games:
        ui.tell([ui._("You have not finished a game yet.")])
    elif number > len(history.games):
        ui.tell([wording.refusal(ui._, Code.NO_SUCH_GAME)])
    else:
        review_past_game(ui, history.games[number - 1])


def _review(ui: Frontend, word: str = "") -> None:
    """Review the game with this number in the history. With none, the game that has just ended here, or the latest."""
    ending = ui.session.ending
    table_session = ending.table_session if ending else ui.session.table_session
    update = table_session.playback.scene.update if table_session else None
    if not word and update and update.view and update.view.winners:
        fetch_and_review(ui, update.table.game or "", update.mine[0] if update.mine else 0)
        return
    number = read_number(word or "1", _LARGEST_NUMBER)
    ui.session.fetch(c.AskHistory(), History, partial(_review_by_number, ui, number))


REVIEW = PlayerAction("review", _review, N_("review"), keys="e", usage="[NUMBER]")


def _current_review(ui: Frontend) -> GameReview:
    """Return the review that is open. Only its own places have the actions that call this."""
    assert ui.state.review
    return ui.state.review


def _current_replay(ui: Frontend) -> Replay:
    """Return the replay that the player is in. Only its own list has the actions that call this."""
    assert isinstance(ui.state.place, Replay)
    return ui.state.place


def _costliest_choices(review: GameReview) -> list[int]:
    """Return the steps of the costliest choices that the report names, the worst first."""
    if review.progress < 1:
        return []
    return [moment.step for moment in review_text.mistakes(review, review.seat)]


def _replay_from_moment(ui: Frontend, word: str = "") -> None:
    """Go to just before the moment that has this number in the report. With no number, list the moments."""
    review = _current_review(ui)
    moments = review_text.moments(review)
    if not word:
        items = [
            GO_TO_MOMENT.item(ui, str(n), key=str(n), label=moment.description.text(ui._))
            for n, moment in enumerate(moments, 1)
        ]
        ui.open_menu(fixed_menu(ui._("Review"), items))
        return
    number = read_number(word, _LARGEST_NUMBER)
    if number > len(moments):
        raise ActionError(ui._("The review has no moment with that number."))
    step_before = max(0, moments[number - 1].step - 1)
    if isinstance(ui.state.place, Replay):
        ui.state.place.go_to(step_before)
    else:
        review.at = step_before
        ui.state.open_replay(review)


def _retry_costly_choice(ui: Frontend, word: str = "1") -> None:
    """Start a second try at the costly choice that has this number in the report."""
    review = _current_review(ui)
    choices = _costliest_choices(review)
    number = read_number(word, _LARGEST_NUMBER)
    if number > len(choices):
        raise ActionError(ui._("The review has no costly choice with that number."))
    ui.state.open_second_try(review, choices[number - 1])


def _report_on_next_player(ui: Frontend) -> None:
    review = _current_review(ui)
    review.seat = (review.seat + 1) % len(review.record.players)


REPLAY = PlayerAction("replay", lambda ui: ui.state.open_replay(_current_review(ui)), N_("replay"), keys="enter,right")
GO_TO_MOMENT = PlayerAction(
    "go",
    _replay_from_moment,
    N_("go there"),
    keys="1,2,3,4,5,6,7",
    key_display="1-7",
    usage="[NUMBER]",
    when=lambda state: state.review is not None and bool(review_text.moments(state.review)),
)
RETRY = PlayerAction(
    "retry",
    _retry_costly_choice,
    N_("try again"),
    keys="t",
    usage="[NUMBER]",
    when=lambda state: state.review is not None and bool(_costliest_choices(state.review)),
)
NEXT_PLAYER = PlayerAction("player", _report_on_next_player, N_("next player"), keys="w")


def _is_before_a_choice(state: AppState) -> bool:
    return isinstance(state.place, Replay) and state.place.is_before_a_choice


def _retry_next_choice(ui: Frontend, word: str = "") -> None:
    """Start a second try at the replay's next choice, or at the costly choice that has this number in the report."""
    review = _current_review(ui)
    if word:
        _retry_costly_choice(ui, word)
    elif _is_before_a_choice(ui.state):
        ui.state.open_second_try(review, review.at + 1)
    else:
        raise ActionError(ui._("Nobody has a choice to make at this point."))


STEP_FORWARD = PlayerAction(
    "next",
    lambda ui: _current_replay(ui).step_forward(),
    N_("step"),
    keys="enter,right,space,n",
    key_display="Enter →",
    repeats=True,
)
STEP_BACK = PlayerAction(
    "previous",
    lambda ui: _current_replay(ui).step_back(),
    N_("step back"),
    keys="b,left,backspace",
    key_display="b ←",
    repeats=True,
)
RETRY_NEXT_CHOICE = PlayerAction(
    "retry", _retry_next_choice, N_("try again"), keys="t", usage="[NUMBER]", when=_is_before_a_choice
)


def _go_to_race(ui: Frontend, word: str = "") -> None:
    """Go to the start of the race that has this number. With no number, list the races and the end."""
    if word:
        _current_replay(ui).go_to_race(read_number(word, RACES))
        return
    races = range(1, len(_current_review(ui).record.game.races) + 1)
    items = [GO_TO_RACE.item(ui, str(race), key=str(race), label=ui._("race {race}", race=race)) for race in races]
    items.append(GO_TO_END.item(ui, key="e", label=ui._("the end")))
    ui.open_menu(fixed_menu(ui._("Review"), items))


GO_TO_RACE = PlayerAction(
    "race",
    _go_to_race,
    N_("race"),
    keys="1,2,3",
    key_display="1-3",
    usage="[NUMBER]",
    when=lambda state: state.review is not None and not state.review.record.game.sprint,
)
GO_TO_START = PlayerAction("first", lambda ui: _current_replay(ui).go_to(0), keys="home")
GO_TO_END = PlayerAction("last", lambda ui: _current_replay(ui).go_to(len(_current_review(ui).steps)), keys="end")


def is_local_game_over(state: AppState) -> bool:
    """Return whether a second try, or a puzzle's game, has been played to its end."""
    return isinstance(state.place, LocalGame) and state.place.is_over
