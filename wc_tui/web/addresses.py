"""A page's address: the one that leads back to where a player is, and going back there after a reload."""

import re

from wc_tui.actions.action import Frontend
from wc_tui.actions.practice import PUZZLE
from wc_tui.actions.reviews import fetch_and_review
from wc_tui.client.app_state import AppState
from wc_tui.client.directions import page_path
from wc_tui.client.puzzle import Puzzle
from wc_tui.client.session import Session
from wc_tui.client.tutorial import Tutorial

LOBBY_PATH = "/lobby"
_PUZZLE_PATH = "/puzzle"
_TUTORIAL_PATH = re.compile(r"/tutorial(?:/(?P<lesson>[0-9]{1,3}))?")
_REVIEW_PATH = re.compile(r"/review/(?P<game>[\w-]{1,64})/(?P<seat>[0-9])", re.ASCII)


def path_of(state: AppState) -> str | None:
    """Return the path that a reload should come back to, or None to leave the page's address as it is."""
    if state.tv:
        return None
    if isinstance(state.place, Tutorial):
        return f"/tutorial/{state.place.lesson_number}"
    if isinstance(state.place, Puzzle):
        return _PUZZLE_PATH
    if state.review and state.review.game_id:
        return f"/review/{state.review.game_id}/{state.review.seat + 1}"
    return _path_on_host(state.session)


def _path_on_host(session: Session) -> str | None:
    """Return the path of the player's tournament, their table or the lobby, or None if they are still logging in."""
    tournament = session.tournament
    update = session.table_session.latest if session.table_session else None
    is_watching_a_table = update is not None and not (update.mine or update.late)
    if tournament and not is_watching_a_table:
        return page_path("tournament" if tournament.entered else "watch", tournament.name, None)
    if update:
        return page_path("watch" if is_watching_a_table else "join", update.table.name, update.table.code)
    if session.lobby:
        return LOBBY_PATH
    return "/" if session.is_dropped else None


def open_local_place(ui: Frontend, path: str) -> None:
    """Open the tutorial, the next puzzle or a review, if that is where a path leads."""
    if tutorial := _TUTORIAL_PATH.fullmatch(path):
        ui.state.open_tutorial(int(tutorial["lesson"] or 1))
    elif path == _PUZZLE_PATH:
        ui.perform(PUZZLE)
    elif review := _REVIEW_PATH.fullmatch(path):
        fetch_and_review(ui, review["game"], int(review["seat"]) - 1)
