"""The dialog with a player's record, their past games, and the host's leaderboards."""

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding

from wc_net.protocol import commands as c
from wc_net.protocol.messages import History, PastGame, Season, Standing
from wc_tui.actions.prompts import digit_key
from wc_tui.client.session import Session
from wc_tui.dialogs.dialog import HELP_AND_LEAVE, SETTINGS, Dialog
from wc_tui.drawing.bars import heading
from wc_tui.drawing.line import EMPTY, Line, gap, padded, paragraph, text, wrap
from wc_tui.drawing.tournament import column_heads, has_room_for_money, placing
from wc_tui.text import tournament
from wc_tui.text.i18n import N_, Translator, dollars
from wc_tui.text.practice import bots_ratings
from wc_tui.text.profile import format_rating, opponents
from wc_tui.text.wording import ORDINALS
from wc_tui.widgets.choices import Choices
from wc_tui.widgets.lines import Lines, ListRow, Prose, TouchRow
from wc_tui.widgets.scroll import ScrollArea

_RANK_WIDTH = 3
_WIDEST_NAME = 33
_RATING_WIDTH = 7
_WINS_WIDTH = 8
_SEASON_WIDTH = 52
_GAMES_INDENT = 6
# The box's edges, the key bar, and the player's own record with its headings.
_ROWS_AROUND_THE_LISTS = 8
_LEAST_LEADERBOARD_ROWS = 4


def _columns(width: int, rank: Line, name: Line, rating: Line, wins: Line) -> Line:
    """Lay out one row of the all-time leaderboard."""
    name_width = min(_WIDEST_NAME, width - _RANK_WIDTH - _RATING_WIDTH - _WINS_WIDTH)
    return rank.fit(_RANK_WIDTH) + name.fit(name_width) + rating.fit(_RATING_WIDTH, ">") + wins.fit(_WINS_WIDTH, ">")


def _standing_row(width: int, rank: str, standing: Standing, you: Standing) -> Line:
    """Draw one player's rating and wins. The reader's own name stands out."""
    name = text(standing.name, "accent bold" if standing.name == you.name else "")
    rating = text(format_rating(standing), "info")
    return _columns(width, text(rank, "dim"), name, rating, text(f"{standing.wins}/{standing.games}"))


def _column_headings(_: Translator, width: int) -> Line:
    return _columns(width, EMPTY, EMPTY, text(_("rating"), "dim"), text(_("won"), "dim"))


def _own_record(width: int, _: Translator, history: History) -> list[Line]:
    """Draw the player's rating and wins, and the heading of their games."""
    lines = [_column_headings(_, width), _standing_row(width, "", history.you, history.you)]
    lines += [EMPTY, heading(_("Your games"), width)]
    return lines if history.games else [*lines, text(_("None yet."), "dim")]


def _game_row(width: int, _: Translator, number: int, game: PastGame) -> list[Line]:
    """Draw one past game after its key."""
    first, *rest = _describe_game(width - 2, _, game)
    return [text(f"{digit_key(number):1} ", "accent bold") + first, *(gap(2) + line for line in rest)]


def _touch_game_row(width: int, _: Translator, game: PastGame) -> list[Line]:
    """Draw one past game for a finger."""
    lines = _describe_game(width, _, game)
    return padded(lines) if len(lines) == 1 else lines


def _describe_game(width: int, _: Translator, game: PastGame) -> list[Line]:
    """Draw a past game's date, the player's place and money, and beside or under those their opponents."""
    line = text(f"{_.time(game.ended):%m-%d %H:%M}  ", "dim")
    line += text(_(ORDINALS[game.place - 1]), "bold").fit(4) + text(dollars(game.money), "good").fit(7, ">")
    rivals = text("  " + opponents(_, game), "dim")
    return [line + rivals] if len(line + rivals) <= width else [line, wrap(rivals, width)[0]]


def _season_rows(width: int, _: Translator, history: History, season: Season) -> list[Line]:
    """Draw a season's standings, or nothing if it has none."""
    if not season.standings:
        return []
    table_width = min(width, _SEASON_WIDTH)
    with_money = has_room_for_money(season.standings, table_width)
    rows = [column_heads(_, table_width, with_money=with_money)]
    for each in season.standings:
        rows.append(placing(_, each, table_width, each.name == history.you.name, with_money=with_money))
        games = paragraph(tournament.season_games(_, season, each), width - _GAMES_INDENT, "dim")
        rows += [gap(_GAMES_INDENT) + line for line in games]
    for note in (*tournament.season_notes(_, season), _(tournament.SEASON_SCORING)):
        rows += paragraph(note, width, "dim")
    return rows


def _all_time_rows(width: int, _: Translator, history: History) -> list[Line]:
    """Draw the best ratings, or nothing if nobody has one."""
    if not history.leaders:
        return []
    rows = [_standing_row(width, str(rank), each, history.you) for rank, each in enumerate(history.leaders, 1)]
    if any(each.unsure for each in history.leaders):
        rows += paragraph(_("A rating with a ? is from only a few games."), width, "dim")
    return [_column_headings(_, width), *rows, *paragraph(bots_ratings(_), width, "dim")]


def _leaderboard(width: int, _: Translator, history: History, season: Season | None) -> list[Line]:
    """Draw a season's leaderboard, or with no season that of all time, and its tournaments' winners."""
    name = tournament.season_name(_, season) if season else _("all time")
    rows = _season_rows(width, _, history, season) if season else _all_time_rows(width, _, history)
    rule = paragraph(tournament.season_rule(_, season), width, "info") if season else []
    lines = [EMPTY, heading(_("Leaderboard") + f" · {name}", width), *rule, *(rows or [text(_("None yet."), "dim")])]
    titles = season.titles if season else history.titles
    if titles:
        lines += [EMPTY, heading(_("Tournament winners"), width)]
    for title in titles:
        lines += paragraph(tournament.title(_, title), width)
    return lines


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
        SETTINGS,
        *HELP_AND_LEAVE,
    ]
    AUTO_FOCUS = "Choices"

    def __init__(self, session: Session, history: History) -> None:
        super().__init__(session.settings)
        self._session = session
        self._history = history
        has_season_begun = any(each.points for each in history.season.standings)
        self._season = history.season if has_season_begun else None
        """The season whose leaderboard is shown, or None for that of all time."""
        self._own_record = Prose()
        self._games = Choices()
        self._games.can_focus = bool(history.games)
        self._leaderboard = Prose()
        self._scroll = ScrollArea(self._leaderboard, can_focus=False)

    def heading(self) -> str:
        return self._("Your games and the leaderboard")

    def compose_body(self) -> ComposeResult:
        yield self._own_record
        yield self._games
        yield self._scroll

    def show_body(self) -> None:
        _ = self._
        history = self._history
        height = self.app.size.height
        self._own_record.show(Lines(_own_record, _, history))
        rows = {str(number): self._row_for(number, game) for number, game in enumerate(history.games, 1)}
        self._games.show(rows)
        # app.tcss gives the games at most a quarter of the height.
        game_rows = max(1, min(2 * len(rows), height // 4))
        self._scroll.styles.max_height = max(_LEAST_LEADERBOARD_ROWS, height - _ROWS_AROUND_THE_LISTS - game_rows)
        self._leaderboard.show(Lines(_leaderboard, _, history, self._season))

    def _row_for(self, number: int, game: PastGame) -> ListRow:
        """Return the row of the list for the game that has this number."""
        if self.settings.is_touch:
            return TouchRow(_touch_game_row, self._, game)
        return ListRow(_game_row, self._, number, game)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("select", "step") or bool(self._history.games)

    def action_more(self, pages: int) -> None:
        """Scroll the leaderboard."""
        self._scroll.action_by_pages(pages)

    def action_season(self, direction: int) -> None:
        """Show the next or the previous leaderboard. They go round: each season in order, and then all time."""
        shown = self._season.number if self._season else 0
        number = (shown + direction) % (self._history.season.seasons + 1)
        if number:
            self._session.fetch(c.AskSeason(number), Season, self._set_season)
        else:
            self._set_season(None)

    def _set_season(self, season: Season | None) -> None:
        self._season = season
        self._session.changed()

    def action_pick(self, number: int) -> None:
        """Highlight the game with this number."""
        if number <= len(self._history.games):
            self._games.pick(number - 1)

    @on(Choices.OptionSelected)
    def _handle_selection(self, event: Choices.OptionSelected) -> None:
        self.dismiss(self._history.games[event.option_index])
