"""Which screen a player's place calls for."""

from wc_net.protocol.messages import Lobby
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
from wc_tui.screens.bets import BetsScreen
from wc_tui.screens.game import GameScreen
from wc_tui.screens.handover import HandOverScreen
from wc_tui.screens.identity import IsThatYouScreen, KnockingScreen
from wc_tui.screens.lobby import LobbyScreen, TouchLobbyScreen
from wc_tui.screens.payout import PayoutScreen
from wc_tui.screens.race import RaceScreen
from wc_tui.screens.review import ReviewScreen
from wc_tui.screens.standings import StandingsScreen
from wc_tui.screens.tournament import TournamentScreen
from wc_tui.screens.tutorial import TutorialPictureScreen
from wc_tui.screens.tv import TvInvitationScreen, TvTournamentScreen
from wc_tui.screens.waiting_room import WaitingRoomScreen
from wc_tui.screens.welcome import ConnectingScreen, WelcomeScreen

_LOGIN_SCREENS: dict[LoginStep, type[GameScreen]] = {
    LoginStep.CONNECTING: ConnectingScreen,
    LoginStep.CHOOSING_NAME: WelcomeScreen,
    LoginStep.CONFIRMING_IDENTITY: IsThatYouScreen,
    LoginStep.KNOCKING: KnockingScreen,
}
_TABLE_SCREENS: dict[TableStep, type[GameScreen]] = {
    TableStep.WAITING_ROOM: WaitingRoomScreen,
    TableStep.HAND_OVER: HandOverScreen,
    TableStep.BETS: BetsScreen,
    TableStep.RACE: RaceScreen,
    TableStep.PAYOUT: PayoutScreen,
    TableStep.STANDINGS: StandingsScreen,
}


def screen_for(state: AppState) -> type[GameScreen]:
    """Return the type of screen for where the player is."""
    place = state.place
    if state.tv and state.tv.me:
        return _tv_screen_for(place)
    match place:
        case LoginStep():
            return _LOGIN_SCREENS[place]
        case Lobby():
            return TouchLobbyScreen if state.session.settings.is_touch else LobbyScreen
        case TournamentSession():
            return TournamentScreen
        case TableSession():
            return _TABLE_SCREENS[place.step]
        case GameReview():
            return ReviewScreen
        case Tutorial() if place.is_before_the_table:
            return TutorialPictureScreen
        case Tutorial() | Replay() | SecondTry() | Puzzle() | MissedEnding():
            return _TABLE_SCREENS[place.table_session.step]


def _tv_screen_for(place: Place) -> type[GameScreen]:
    match place:
        case TableSession() if place.step is not TableStep.WAITING_ROOM:
            return _TABLE_SCREENS[place.step]
        case TournamentSession() if place.latest.round:
            return TvTournamentScreen
    return TvInvitationScreen


def is_right_for(screen: GameScreen, state: AppState) -> bool:
    """Return whether a screen is of the right type for where the player is, and was made in the right mode."""
    return type(screen) is screen_for(state) and screen.local_place is state.local_place
