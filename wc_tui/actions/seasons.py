"""How an operator starts a new season, and chooses its rule."""

from functools import partial

from wc_net.protocol import commands as c
from wc_net.protocol.values import CountedGames
from wc_net.text import MAX_TITLE
from wc_tui.actions.action import Frontend, PlayerAction, UsageError
from wc_tui.actions.arguments import read_number
from wc_tui.actions.prompts import MenuItem, MenuKind, TextQuestion, fixed_menu
from wc_tui.text.i18n import N_

_ALL = "all"
_COUNTS = {
    CountedGames.BETWEEN_PEOPLE: N_("Every game between people"),
    CountedGames.TOURNAMENTS: N_("Only tournaments' games"),
}
_LONGEST_NUMBER = 2


def _begin(ui: Frontend, command: c.NewSeason) -> None:
    """Send the command that starts a season, and say so once it has begun."""

    def answered(refusal: str | None) -> None:
        if not refusal:
            ui.tell([ui._("The new season has begun.")])

    ui.session.send(command, answered)


def _start(ui: Frontend, title: str = "") -> None:
    """Start a season with this title and the usual rule, or with no title ask what is to count."""
    if title:
        _begin(ui, c.NewSeason(title, CountedGames.BETWEEN_PEOPLE))
        return
    items = [
        START_WITH_A_RULE.item(ui, counted, key=str(number), label=ui._(label))
        for number, (counted, label) in enumerate(_COUNTS.items(), 1)
    ]
    ui.open_menu(fixed_menu(ui._("Start a new season"), items, [ui._("What counts?")], MenuKind.WIDE))


def _start_with_a_rule(ui: Frontend, counted: str, best: str = "", title: str = "") -> None:
    """Start a season, after asking for whichever of its number of results and its title were not given."""
    if counted not in _COUNTS:
        raise UsageError
    if not best:
        _ask_how_many(ui, counted)
        return
    count = 0 if best.lower() == _ALL else read_number(best, c.MAX_BEST)
    if title:
        _begin(ui, c.NewSeason(title, CountedGames(counted), count))
        return
    note = ui._("Name it. The present season's table is closed and kept, and ratings carry on.")
    ui.ask_text(
        TextQuestion(ui._("Start a new season"), note, MAX_TITLE), partial(_start_with_a_rule, ui, counted, best)
    )


def _ask_how_many(ui: Frontend, counted: str) -> None:
    """Offer to add up all of each player's results, or their best few."""

    def use_typed(typed: str) -> None:
        if typed.isdecimal() and int(typed):
            _start_with_a_rule(ui, counted, typed)
        else:
            ui.tell([ui._("Type a number from 1 to {most}.", most=c.MAX_BEST)])
            ui.ask_text(question, use_typed)

    question = TextQuestion(ui._("Start a new season"), ui._("How many of each player's games count?"), _LONGEST_NUMBER)
    items = [
        START_WITH_A_RULE.item(ui, counted, _ALL, key="1", label=ui._("The total of all games")),
        MenuItem(
            "2",
            ui._("Each player's best few games"),
            partial(ui.ask_text, question, use_typed),
            typed=f"newseasonby {counted} NUMBER TITLE",
        ),
    ]
    ui.open_menu(fixed_menu(ui._("Start a new season"), items, [ui._("How is it added up?")], MenuKind.WIDE))


START = PlayerAction("newseason", _start, N_("Start a new season"), keys="e", usage="[TITLE]")
START_WITH_A_RULE: PlayerAction = PlayerAction(
    "newseasonby", _start_with_a_rule, usage="people|tournaments all|NUMBER TITLE"
)
