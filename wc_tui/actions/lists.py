"""The list of actions for each place.

A list's order is that of the key bar, which keeps its first keys when it is short. Of several actions with one key, or
with one verb, the first that is offered is done.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import Enum, auto

from wc_net.protocol.messages import Lobby
from wc_tui.actions import (
    account,
    chat,
    joining,
    leaving,
    new_game,
    options,
    organising,
    playing,
    practice,
    readouts,
    reviews,
    seats,
    starting,
    tournaments,
)
from wc_tui.actions.action import ActionError, Frontend, PlayerAction, always, keyless, unlabelled
from wc_tui.actions.conditions import (
    all_of,
    at_a_daily_race,
    at_a_tournaments_table,
    before_the_first_round,
    has_guests,
    in_waiting_room,
    is_alone,
    is_back_for_a_rematch,
    is_organiser,
    is_owner,
    on_a_touch_screen,
    showing,
    table_where,
    unless,
)
from wc_tui.actions.operator import OPERATORS_MENU
from wc_tui.actions.settings import SETTINGS_MENU
from wc_tui.actions.table_menu import CLAIM, TABLE_MENU
from wc_tui.client.app_state import AppState, Place
from wc_tui.client.base_session import LoginStep
from wc_tui.client.game_review import GameReview
from wc_tui.client.missed_ending import MissedEnding
from wc_tui.client.puzzle import Puzzle
from wc_tui.client.replay import Replay
from wc_tui.client.second_try import SecondTry
from wc_tui.client.table_session import TableSession, TableStep
from wc_tui.client.tournament_session import TournamentSession
from wc_tui.client.tutorial import Tutorial
from wc_tui.text.i18n import N_


class ScreenKeys(Enum):
    """Marks where in a list a screen's own keys go. They work its cursor, which plain mode does not have."""

    ENTER = auto()
    OTHERS = auto()


ActionList = tuple[PlayerAction | ScreenKeys, ...]

HELP = PlayerAction("help", lambda ui: ui.show_help(), N_("help"), keys="question_mark,f1", short_verb="?")
_HELP_AND_LEAVE = (HELP, leaving.LEAVE_MENU)
_SCREEN_KEYS = (ScreenKeys.ENTER, ScreenKeys.OTHERS)

TYPED_ANYWHERE = keyless(
    *(new_game.QUICK_GAME, joining.JOIN, joining.WATCH, joining.ENTER, joining.FOLLOW, new_game.NEW_TOURNAMENT),
    *(reviews.HISTORY, reviews.REVIEW, readouts.LEADERS, readouts.SEASON, readouts.RULES, chat.SAY, chat.MUTE),
    *(practice.DAILY_RACE, practice.DAILY_RESULTS, practice.PUZZLE, chat.UNMUTE, SETTINGS_MENU, *_HELP_AND_LEAVE),
)
"""What plain mode takes in every place, after that place's own list."""

_GO_ON_AS_A_NEWCOMER = PlayerAction(
    "newcomer", lambda ui: ui.session.go_to_destination(), N_("No, I am someone else"), keys="n"
)
IDENTITY_ANSWERS = (
    _GO_ON_AS_A_NEWCOMER,
    replace(account.REJOIN, label=N_("Yes, and I have my code"), keys="c", when=always),
    replace(CLAIM, label=N_("Yes: ask the table to let me in"), when=always),
)
LOGGING_IN: ActionList = (*_SCREEN_KEYS, *_HELP_AND_LEAVE)
CONFIRMING_IDENTITY: ActionList = (*_SCREEN_KEYS, *unlabelled(*IDENTITY_ANSWERS), *_HELP_AND_LEAVE)
KNOCKING: ActionList = (replace(account.REJOIN, label=N_("rejoin code"), when=always), *_HELP_AND_LEAVE)

LOBBY_MENU = (
    new_game.QUICK_GAME,
    new_game.NEW_GAME_MENU,
    joining.JOIN,
    practice.PRACTICE_MENU,
    PlayerAction("tutorial", lambda ui: ui.state.open_tutorial(), N_("Tutorial: learn in two minutes"), keys="t"),
    reviews.HISTORY,
    replace(account.REJOIN, when=lambda state: bool(state.session.rejoin_code_note())),
)
LOBBY: ActionList = (
    new_game.GATHER,
    readouts.TABLES,
    *_SCREEN_KEYS,
    replace(chat.SAY, keys="c", when=unless(is_alone)),
    replace(chat.MUTE, label=N_("mute"), keys="m", when=lambda state: chat.has_someone_to_mute(state.session)),
    replace(OPERATORS_MENU, label=N_("operator")),
    # They may have been made an operator since the lobby was last sent.
    replace(OPERATORS_MENU, label="", when=always, contains=()),
    *unlabelled(*LOBBY_MENU),
    *unlabelled(new_game.BOT_LEVEL, new_game.NEW_TABLE, new_game.NEW_PRIVATE_TABLE, new_game.NEW_TOURNAMENT),
    SETTINGS_MENU,
    *_HELP_AND_LEAVE,
)

_at_the_standings = showing(TableStep.STANDINGS)
_after_a_daily_race = all_of(_at_the_standings, lambda state: practice.results_at_table(state) is not None)
_may_set_up = all_of(in_waiting_room, is_owner)
_has_bots = table_where(lambda table: any(seat.bot for seat in table.latest.table.seats))
_has_one_seat = table_where(lambda table: len(table.latest.mine) == 1)
_may_invite = all_of(has_guests, unless(at_a_tournaments_table), unless(at_a_daily_race))

TABLE: ActionList = (
    *readouts.GAME_READOUTS,
    playing.AGREE,
    playing.REFUSE,
    replace(playing.REMATCH, when=all_of(_at_the_standings, unless(at_a_tournaments_table))),
    replace(practice.DAILY_RESULTS, label=N_("results"), keys="d", when=_after_a_daily_race),
    replace(practice.SHARE, label=N_("share"), when=all_of(_after_a_daily_race, practice.SHARE.when)),
    replace(reviews.REVIEW, when=_at_the_standings),
    replace(tournaments.GO_TO_STANDINGS, keys="enter", when=all_of(_at_the_standings, at_a_tournaments_table)),
    playing.LEAVE_PAYOUT,
    replace(
        seats.SIT,
        keys="enter",
        when=all_of(in_waiting_room, table_where(lambda table: table.open_seats)),
        is_final=True,
    ),
    replace(seats.SIT, keys="enter", when=table_where(lambda table: table.seat_on_offer is not None)),
    playing.READY,
    starting.START,
    starting.HOLD,
    starting.RELEASE,
    playing.NOT_READY,
    replace(seats.ADD_BOT, when=_may_set_up),
    replace(playing.INVITE, when=all_of(in_waiting_room, _may_invite)),
    replace(seats.REMOVE_BOT, when=all_of(_may_set_up, _has_bots)),
    replace(seats.ADD_COMPANION, when=all_of(in_waiting_room, lambda state: state.alone or _has_one_seat(state))),
    ScreenKeys.ENTER,
    starting.DEAL_AGAIN,
    ScreenKeys.OTHERS,
    playing.TAKE_BACK,
    playing.HINT,
    playing.COVER,
    playing.UNCOVER,
    chat.SAY,
    TABLE_MENU,
    playing.AUTOMATIC_PLAY,
    chat.PHRASE,
    replace(seats.FILL, when=_may_set_up),
    replace(new_game.BOT_LEVEL, label=N_("bots' level"), when=_may_set_up),
    replace(options.VARIANT, keys="1,2,3,4", key_display="1-4", when=_may_set_up),
    replace(options.PRESET, keys="c", when=_may_set_up),
    replace(
        options.OPTION_ACTIONS["sprint"], label=N_("sprint"), keys="r", value=options.sprint_state, when=_may_set_up
    ),
    playing.ODDS,
    chat.CHEER,
    chat.GROAN,
    replace(playing.INVITE, when=_may_invite),
    playing.PAYOUT_TABLE,
    chat.LOG,
    SETTINGS_MENU,
    *_HELP_AND_LEAVE,
)
TOURNAMENTS_TABLE: ActionList = (*readouts.TOURNAMENT_READOUTS, *keyless(tournaments.WITHDRAW), *TABLE)

TOURNAMENT: ActionList = (
    *readouts.TOURNAMENT_READOUTS,
    tournaments.GO_TO_OWN_TABLE,
    tournaments.READY,
    replace(joining.ENTER, label=N_("enter"), keys="enter", when=all_of(tournaments.may_enter, before_the_first_round)),
    replace(tournaments.START, keys="enter", when=all_of(tournaments.may_start, tournaments.is_entered)),
    replace(joining.ENTER, label=N_("enter"), keys="enter", when=tournaments.is_a_latecomer),
    tournaments.WATCH,
    ScreenKeys.ENTER,
    replace(tournaments.START, keys="g", when=all_of(tournaments.may_start, unless(tournaments.is_entered))),
    replace(
        joining.ENTER,
        label=N_("enter"),
        keys="e",
        when=all_of(tournaments.may_enter, unless(before_the_first_round), unless(tournaments.is_a_latecomer)),
    ),
    tournaments.LIST_TABLES,
    organising.ORGANISERS_MENU,
    replace(seats.ADD_BOT, when=all_of(is_organiser, before_the_first_round)),
    tournaments.INVITE,
    tournaments.WITHDRAW,
    ScreenKeys.OTHERS,
    SETTINGS_MENU,
    *_HELP_AND_LEAVE,
)


def _waits_for_enter(state: AppState) -> bool:
    """Return whether the tutorial's coach has said something that needs only be read."""
    return isinstance(state.place, Tutorial) and state.place.waits_for_enter


def _next_lesson(ui: Frontend) -> None:
    """Go on from a lesson that needs only be read. After the last one, end the tutorial."""
    tutorial = ui.state.place
    if not (isinstance(tutorial, Tutorial) and tutorial.waits_for_enter):
        raise ActionError(ui._("Do as the coach says first."))
    if tutorial.is_at_the_end:
        ui.state.go_back()
    else:
        tutorial.advance()


NEXT_LESSON = PlayerAction("next", _next_lesson, N_("go on"), keys="enter", when=_waits_for_enter, is_final=True)
_AT_ANY_LOCAL_TABLE = (playing.PAYOUT_TABLE, SETTINGS_MENU, *keyless(chat.LOG), *_HELP_AND_LEAVE)

TUTORIAL: ActionList = (
    *readouts.GAME_READOUTS,
    NEXT_LESSON,
    ScreenKeys.ENTER,
    replace(reviews.GO_BACK, label=N_("end the tutorial"), keys="z"),
    ScreenKeys.OTHERS,
    replace(reviews.GO_BACK, label="", keys="escape"),
    *_AT_ANY_LOCAL_TABLE,
)
REVIEW: ActionList = (
    reviews.REPLAY,
    reviews.GO_BACK,
    reviews.GO_TO_MOMENT,
    reviews.RETRY,
    reviews.NEXT_PLAYER,
    *_SCREEN_KEYS,
    SETTINGS_MENU,
    *_HELP_AND_LEAVE,
)
REPLAY: ActionList = (
    *readouts.GAME_READOUTS,
    reviews.STEP_FORWARD,
    replace(reviews.GO_BACK, label=N_("report"), keys="r,z,escape"),
    reviews.RETRY_NEXT_CHOICE,
    reviews.STEP_BACK,
    reviews.GO_TO_RACE,
    replace(reviews.GO_TO_RACE, label=N_("go to"), keys="g", key_display=None, when=on_a_touch_screen),
    reviews.GO_TO_START,
    reviews.GO_TO_END,
    *keyless(reviews.GO_TO_MOMENT),
    *_AT_ANY_LOCAL_TABLE,
)
SECOND_TRY: ActionList = (
    *readouts.GAME_READOUTS,
    replace(
        reviews.GO_BACK,
        label=N_("go on"),
        keys="enter",
        when=all_of(reviews.is_local_game_over, showing(TableStep.PAYOUT)),
        button=N_("Review"),
        is_final=True,
    ),
    replace(playing.LEAVE_PAYOUT, when=all_of(unless(reviews.is_local_game_over), showing(TableStep.PAYOUT))),
    *_SCREEN_KEYS,
    playing.HINT,
    # Not Esc, which takes back a bet that is not yet confirmed: one press too many would lose the try.
    replace(reviews.GO_BACK, label=N_("back to the review"), keys="z"),
    playing.ODDS,
    *keyless(reviews.RETRY),
    *_AT_ANY_LOCAL_TABLE,
)
PUZZLE: ActionList = (
    *readouts.GAME_READOUTS,
    practice.NEXT_PUZZLE,
    replace(practice.NEXT_PUZZLE, when=all_of(reviews.is_local_game_over, showing(TableStep.PAYOUT))),
    replace(playing.LEAVE_PAYOUT, when=all_of(unless(reviews.is_local_game_over), showing(TableStep.PAYOUT))),
    ScreenKeys.ENTER,
    replace(reviews.GO_BACK, keys="z"),
    practice.PLAY_ON,
    practice.VERDICT,
    ScreenKeys.OTHERS,
    *_AT_ANY_LOCAL_TABLE,
)
MISSED_ENDING: ActionList = (
    playing.LEAVE_PAYOUT,
    replace(reviews.GO_BACK, label=N_("go on"), keys="enter", when=_at_the_standings, is_final=True),
    replace(playing.REMATCH, when=all_of(_at_the_standings, is_back_for_a_rematch)),
    replace(reviews.REVIEW, when=_at_the_standings),
    *_AT_ANY_LOCAL_TABLE,
)


def _toggle_tv_chat(ui: Frontend) -> None:
    """Show or hide chat on a TV."""
    if tv := ui.state.tv:
        tv.set_chat(not tv.shows_chat)
        ui.tell([ui._("Chat is on.") if tv.shows_chat else ui._("Chat is off.")])


TV: ActionList = (PlayerAction("chat", _toggle_tv_chat, keys="t"), replace(leaving.QUIT, label="", keys="q,ctrl+c"))


def list_for(state: AppState) -> ActionList:
    """Return the list of actions for where the player is."""
    return TV if state.tv else list_at(state.place)


def list_at(place: Place) -> ActionList:
    """Return the list of actions for a place."""
    match place:
        case LoginStep.CONNECTING | LoginStep.CHOOSING_NAME:
            return LOGGING_IN
        case LoginStep.CONFIRMING_IDENTITY:
            return CONFIRMING_IDENTITY
        case LoginStep.KNOCKING:
            return KNOCKING
        case Lobby():
            return LOBBY
        case TournamentSession():
            return TOURNAMENT
        case TableSession():
            return TOURNAMENTS_TABLE if place.latest.table.tournament else TABLE
        case Tutorial():
            return TUTORIAL
        case GameReview():
            return REVIEW
        case Replay():
            return REPLAY
        case SecondTry():
            return SECOND_TRY
        case Puzzle():
            return PUZZLE
        case MissedEnding():
            return MISSED_ENDING


ALL_LISTS = (
    *(LOGGING_IN, CONFIRMING_IDENTITY, KNOCKING, LOBBY, TOURNAMENT, TABLE, TOURNAMENTS_TABLE),
    *(TUTORIAL, REVIEW, REPLAY, SECOND_TRY, PUZZLE, MISSED_ENDING),
)
"""Every list that a person can have, and so all but the TV's."""


def actions_in(entries: Iterable[PlayerAction | ScreenKeys]) -> list[PlayerAction]:
    """Return the actions of a list, without its marks for a screen's keys."""
    return [entry for entry in entries if isinstance(entry, PlayerAction)]


def with_their_menus(actions: Iterable[PlayerAction]) -> Iterator[PlayerAction]:
    """Yield each action, and after it all that can be reached through its menu."""
    for action in actions:
        yield action
        yield from with_their_menus(action.contains)
