"""Your record, your past games, and the host's leaderboard."""

import time
from typing import Any

from textual import on
from textual.app import App, ComposeResult
from textual.binding import Binding

from wc_net.protocol import commands as c
from wc_net.protocol.messages import History, PastGame, Season, Standing
from wc_tui.client.session import Session
from wc_tui.client.visit import Visit
from wc_tui.dialogs.dialog import Dialog, open_dialog
from wc_tui.drawing.bars import heading
from wc_tui.drawing.line import EMPTY, Line, paragraph, text
from wc_tui.drawing.tournament import column_heads, placing
from wc_tui.text import tournament
from wc_tui.text.i18n import N_, Translator, dollars
from wc_tui.text.profile import figure, opponents
from wc_tui.text.wording import ORDINALS
from wc_tui.widgets.choices import Choices
from wc_tui.widgets.key_bar import HELP_AND_LEAVE
from wc_tui.widgets.lines import Lines, Prose, Row
from wc_tui.widgets.scroll import Scroll


def open_history(app: App[Any], visit: Visit) -> None:
    session = visit.session

    def review(game: PastGame) -> None:
        if game.unfinished:
            session.on_notice(session.settings.translator("That game has not been played out, so it has no review."))
        else:
            visit.fetch_review(game.id, game.seat)

    session.fetch(c.AskHistory(), History, lambda history: open_dialog(app, HistoryDialog(session, history), review))


def _columns(width: int, rank: Line, name: Line, rating: Line, won: Line) -> Line:
    return rank.fit(3) + name.fit(min(33, width - 18)) + rating.fit(7, ">") + won.fit(8, ">")


def _standing(_: Translator, width: int, rank: str, standing: Standing, you: Standing) -> Line:
    name = text(standing.name, "accent bold" if standing.name == you.name else "")
    rating = text(figure(standing), "info")
    return _columns(width, text(rank, "dim"), name, rating, text(f"{standing.wins}/{standing.games}"))


def _headings(_: Translator, width: int) -> Line:
    return _columns(width, EMPTY, EMPTY, text(_("rating"), "dim"), text(_("won"), "dim"))


def _you(width: int, _: Translator, history: History) -> list[Line]:
    lines = [_headings(_, width), _standing(_, width, "", history.you, history.you)]
    lines += [EMPTY, heading(_("Your games"), width)]
    return lines if history.games else [*lines, text(_("None yet."), "dim")]


def _game(width: int, _: Translator, number: int, game: PastGame) -> list[Line]:
    line = text(f"{number} " if number < 10 else "  ", "accent bold")
    line += text(time.strftime("%m-%d %H:%M  ", time.localtime(game.ended)), "dim")
    line += text(_(ORDINALS[game.place - 1]), "bold").fit(4) + text(dollars(game.money), "good").fit(7, ">")
    return [line + text("  " + opponents(_, game), "dim") if width > 50 else line]


def _leaders(width: int, _: Translator, history: History, season: Season | None) -> list[Line]:
    if season:
        title, titles, each_width = tournament.season_name(_, season), season.titles, min(width, 52)
        rows = [placing(_, each, each_width, each.name == history.you.name) for each in season.standings]
        rows = (
            [column_heads(_, each_width), *rows, *paragraph(_(tournament.SEASON_SCORING), width, "dim")] if rows else []
        )
    else:
        title, titles = _("all time"), history.titles
        rows = [_standing(_, width, str(rank), each, history.you) for rank, each in enumerate(history.leaders, 1)]
        rows = [_headings(_, width), *rows] if rows else []
        if any(each.unsure for each in history.leaders):
            rows += paragraph(_("A rating with a ? is from only a few games."), width, "dim")
    lines = [EMPTY, heading(_("Leaderboard") + f" · {title}", width), *(rows or [text(_("None yet."), "dim")])]
    roll = [line for each in titles for line in paragraph(tournament.title(_, each), width)]
    return [*lines, EMPTY, heading(_("Tournament winners"), width), *roll] if roll else lines


class HistoryDialog(Dialog[PastGame]):
    """Its result is the game to review."""

    BINDINGS = [
        Binding("enter", "select", N_("review")),
        Binding("enter", "dismiss"),
        Binding("z,escape", "dismiss", N_("back")),
        Binding("down", "step(1)", N_("pick"), key_display="↑↓ 1-9"),
        *(Binding(str(number), f"pick({number})") for number in range(1, 10)),
        Binding("left,p", "season(-1)", N_("seasons"), key_display="←→ p n"),
        Binding("right,n", "season(1)"),
        Binding("pagedown,space,j", "more(1)", N_("more"), key_display="j k"),
        Binding("pageup,k", "more(-1)"),
        Binding("s", "app.settings"),
        *HELP_AND_LEAVE,
    ]
    AUTO_FOCUS = "Choices"

    def __init__(self, session: Session, history: History) -> None:
        super().__init__(session.settings)
        self._session = session
        self._history = history
        has_begun = any(each.points for each in history.season.standings)
        self._season = history.season if has_begun else None
        """None for all time."""
        self._you, self._games, self._leaders = Prose(), Choices(), Prose()
        self._scroll = Scroll(self._leaders, can_focus=False)
        self._games.can_focus = bool(history.games)

    def heading(self) -> str:
        return self._("Your games and the leaderboard")

    def compose_body(self) -> ComposeResult:
        yield from (self._you, self._games, self._scroll)

    def show_body(self) -> None:
        _, history = self._, self._history
        self._you.show(Lines(_you, _, history))
        self._games.show({str(number): Row(_game, _, number, game) for number, game in enumerate(history.games, 1)})
        games = min(len(history.games), self.app.size.height // 4)
        self._scroll.styles.max_height = max(4, self.app.size.height - 8 - max(1, games))
        self._leaders.show(Lines(_leaders, _, history, self._season))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("select", "step") or bool(self._history.games)

    def action_more(self, pages: int) -> None:
        self._scroll.action_by_pages(pages)

    def action_season(self, direction: int) -> None:
        """In a ring: the first season to the present one, and then all time."""

        def show(season: Season | None) -> None:
            self._season = season
            self._session.changed()

        places = self._history.season.seasons + 1
        if number := ((self._season.number if self._season else 0) + direction) % places:
            self._session.fetch(c.AskSeason(number), Season, show)
        else:
            show(None)

    def action_pick(self, number: int) -> None:
        if number <= len(self._history.games):
            self._games.pick(number - 1)

    @on(Choices.OptionSelected)
    def _chosen(self, event: Choices.OptionSelected) -> None:
        self.dismiss(self._history.games[event.option_index])
