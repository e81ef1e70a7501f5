"""Which screen a player's state calls for."""

from wc_core.components import Variant
from wc_core.state import Phase
from wc_tui.client.game_review import GameReview
from wc_tui.client.table_session import TableSession
from wc_tui.client.tutorial import Tutorial
from wc_tui.client.tv import TvSession
from wc_tui.client.visit import Visit
from wc_tui.screens.bets import Bets
from wc_tui.screens.hall import Hall
from wc_tui.screens.handover import HandOver
from wc_tui.screens.lobby import Lobby
from wc_tui.screens.page import VisitPage
from wc_tui.screens.payout import Payout
from wc_tui.screens.practice import PracticeBets, PracticePayout, PracticeRace
from wc_tui.screens.race import Race
from wc_tui.screens.review import Review, ReviewBets, ReviewPayout, ReviewRace
from wc_tui.screens.standings import Standings
from wc_tui.screens.threshold import IsThatYou, Knocking
from wc_tui.screens.tutorial import TutorialBets, TutorialPayout, TutorialPicture, TutorialRace
from wc_tui.screens.tv import TvBets, TvHall, TvInvitation, TvPayout, TvRace, TvStandings
from wc_tui.screens.waiting_room import WaitingRoom
from wc_tui.screens.welcome import Connecting, Welcome

Kind = type[VisitPage]

_IN_THE_TUTORIAL: dict[Kind, Kind] = {Bets: TutorialBets, Race: TutorialRace, Payout: TutorialPayout}
_IN_A_REVIEW: dict[Kind, Kind] = {Bets: ReviewBets, Race: ReviewRace, Payout: ReviewPayout}
_IN_PRACTICE: dict[Kind, Kind] = {Bets: PracticeBets, Race: PracticeRace, Payout: PracticePayout}
_ON_TV: dict[Kind, Kind] = {Bets: TvBets, Race: TvRace, Payout: TvPayout, Standings: TvStandings}


def page_for(visit: Visit) -> Kind:
    session, detour = visit.session, visit.detour
    if isinstance(session, TvSession) and session.me:
        if session.table_session:
            return _ON_TV.get(_at_table(session.table_session), TvInvitation)
        return TvHall if session.following.latest and session.following.latest.round else TvInvitation
    if visit.practice:
        return _IN_PRACTICE[_at_table(visit.practice.table_session)]
    if isinstance(detour, Tutorial):
        return TutorialPicture if detour.is_before_the_table else _IN_THE_TUTORIAL[_at_table(detour.table_session)]
    if isinstance(detour, GameReview):
        return _IN_A_REVIEW[_at_table(detour.table_session)] if detour.on_track else Review
    if session.table_session:
        return _at_table(session.table_session)
    if session.following.latest:
        return Hall
    if session.in_doubt:
        return IsThatYou
    if session.me and session.me.outside and not session.introducing:
        return Knocking
    return Lobby if session.lobby else Welcome if session.introducing else Connecting


def _at_table(table_session: TableSession) -> Kind:
    update, view = table_session.playback.scene.update, table_session.playback.scene.view
    if view is None:
        return WaitingRoom
    if view.payout:
        return Standings if table_session.standings_of == update.table.game else Payout
    secrets_to_keep = len(update.mine) > 1 and Variant.HIDDEN_BETS in view.variants
    if secrets_to_keep and view.seat not in (None, table_session.at_keyboard):
        return HandOver
    return Bets if view.phase is Phase.BETTING else Race
