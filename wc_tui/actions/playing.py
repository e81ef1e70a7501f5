"""What a player does during a game, other than betting, rolling and moving, which the host offers turn by turn."""

from functools import partial

from wc_core.components import Variant
from wc_core.state import Phase
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Reason
from wc_tui.actions.action import ActionError, Frontend, PlayerAction
from wc_tui.actions.arguments import shown_table, table_on_host, write_switch
from wc_tui.actions.conditions import all_of, at_a_daily_race, in_waiting_room, showing, table_where, unless
from wc_tui.actions.prompts import Confirmation
from wc_tui.client import directions, hints
from wc_tui.client.app_state import AppState
from wc_tui.client.phrase import phrase
from wc_tui.client.settings import AUTO
from wc_tui.client.table_session import TableSession, TableStep
from wc_tui.text import wording
from wc_tui.text.i18n import N_

_AUTOMATIC_SETTINGS = ("auto-roll", "auto-move")

_shows_the_horses = showing(TableStep.BETS, TableStep.RACE)
_is_voting = table_where(lambda table: table.open_vote)
_is_ready = table_where(lambda table: table.is_ready)
_is_seated = table_where(lambda table: table.latest.mine)
_has_odds = table_where(lambda table: table.playback.scene.update.has_odds)

AGREE = PlayerAction("agree", lambda ui: ui.send(c.Answer(True)), N_("agree"), keys="y", when=_is_voting)
REFUSE = PlayerAction("refuse", lambda ui: ui.send(c.Answer(False)), N_("refuse"), keys="n", when=_is_voting)


def _be_ready(ui: Frontend) -> None:
    """Say that the player is ready for the game to start."""
    table_session = table_on_host(ui)
    if c.Ready() in table_session.offered:
        table_session.act(c.Ready())
    else:
        ui.send(c.Ready())


READY = PlayerAction(
    "ready",
    _be_ready,
    N_("ready"),
    keys="enter",
    when=all_of(in_waiting_room, _is_seated, unless(_is_ready)),
    is_final=True,
)
NOT_READY = PlayerAction(
    "unready",
    lambda ui: ui.send(c.Ready(ready=False)),
    N_("not ready"),
    keys="u,escape",
    when=all_of(in_waiting_room, _is_ready),
)


def _invite(ui: Frontend) -> None:
    """Show the link and the ssh command that bring a friend to the player's tournament, or else to their table."""
    if tournament := ui.session.tournament:
        ways = directions.to_tournament(ui.session.me, tournament.name)
    else:
        table = table_on_host(ui).latest.table
        ways = directions.to_table(ui.session.me, table.name, table.code)
    if not ways.lines:
        raise ActionError(ui._("Nobody else can connect to this game."))
    ui.show_link(ways.link, [ways.command])


INVITE = PlayerAction("invite", _invite, N_("invite"), keys="i")


def _take_back(ui: Frontend) -> None:
    """Ask to take back the player's last move. If that would cost them a rating's rise, confirm it first."""
    update = table_on_host(ui).latest
    others = [seat for at, seat in enumerate(update.table.seats) if at not in update.mine]
    are_all_bots = all(seat.bot or seat.program or seat.stand_in for seat in others)
    if are_all_bots and update.rating_may_rise:
        note = ui._("Only bots are here to agree, so this game will not raise your rating.")
        ui.confirm(Confirmation(ui._("Take back your move?"), note), partial(ui.send, c.TakeBack()))
    else:
        ui.send(c.TakeBack())


TAKE_BACK = PlayerAction(
    "takeback",
    _take_back,
    N_("take back"),
    keys="u",
    when=all_of(showing(TableStep.RACE), table_where(lambda table: table.latest.may_take_back)),
)


def _is_automatic(table_session: TableSession | None) -> bool:
    """Return whether both rolls and forced moves are made for the player at a table."""
    return table_session is not None and all(map(table_session.is_automatic, _AUTOMATIC_SETTINGS))


def _toggle_automatic_play(ui: Frontend) -> None:
    """Have rolls and forced moves made for the player, or stop that."""
    table_session = table_on_host(ui)
    turns_on = not _is_automatic(table_session)
    is_the_default = turns_on == table_session.latest.table.solo
    for name in _AUTOMATIC_SETTINGS:
        ui.session.settings.chosen[name] = AUTO if is_the_default else write_switch(turns_on)
    ui.session.save_settings()
    news = N_("Rolls and forced moves are now made for you.") if turns_on else N_("You now make every roll and move.")
    table_session.add_phrase(phrase(news, "note"))
    table_session.play_automatically()


def _automatic_play_label(state: AppState) -> str:
    return state.translator("roll by hand") if _is_automatic(state.table_session) else state.translator("auto roll")


AUTOMATIC_PLAY = PlayerAction(
    "auto", _toggle_automatic_play, _automatic_play_label, keys="f", when=all_of(showing(TableStep.RACE), _is_seated)
)


def _ask_for_hint(ui: Frontend) -> None:
    """Ask for a hint. The first time in a rated game, only say what one costs. Once it is here, list every choice."""
    table_session = shown_table(ui)
    view = table_session.latest.view
    if table_session.hint and view and not table_session.covered:
        phrases = hints.ranked_list(view, hints.legal_ranking(view, table_session.hint.choices))
        ui.show_phrases(ui._("All choices"), lambda: phrases)
        return
    if not table_session.latest.has_odds:
        raise ActionError(wording.refusal(ui._, Code.ODDS_OFF))
    if not table_session.is_choosing:
        raise ActionError(ui._("A hint is for when you have a bet or a move to choose."))
    is_asked = table_session.ask_for_hint()
    ui.tell([] if is_asked else [ui._(wording.HINT_WARNING)])


def _hint_label(state: AppState) -> str:
    has_hint = state.table_session is not None and state.table_session.hint and not state.table_session.covered
    return state.translator("all choices") if has_hint else state.translator("hint")


HINT = PlayerAction(
    "hint",
    _ask_for_hint,
    _hint_label,
    keys="h",
    short_verb="h",
    when=all_of(_shows_the_horses, _has_odds, table_where(lambda table: table.is_choosing)),
)


def _figures_on_show(state: AppState) -> str:
    """Return which of the two kinds of figure the horses show."""
    prefers_odds = state.table_session is not None and state.table_session.prefers_odds
    return state.translator("odds") if prefers_odds else state.translator("pays")


ODDS = PlayerAction(
    "odds",
    lambda ui: ui.show_odds(),
    N_("odds or pays"),
    keys="o",
    short_verb="o",
    value=_figures_on_show,
    when=all_of(_shows_the_horses, _has_odds),
)
PAYOUT_TABLE = PlayerAction("payouts", lambda ui: ui.show_payout_table(), N_("payout table"), keys="p")


def _has_hidden_chips(table_session: TableSession) -> bool:
    """Return whether the player has chips that the others must not see."""
    scene = table_session.playback.scene
    is_paid_out = scene.view is not None and scene.view.payout is not None
    table = scene.update.table
    return Variant.HIDDEN_BETS in table.variants and bool(table.game and scene.update.mine) and not is_paid_out


def _set_covered(ui: Frontend, *, covered: bool) -> None:
    """Keep the player's hidden chips off the screen, or show them again."""
    table_session = shown_table(ui)
    if Variant.HIDDEN_BETS not in table_session.latest.table.variants or not table_session.latest.mine:
        raise ActionError(ui._("You have no hidden chips."))
    table_session.wants_chips_covered = covered


COVER = PlayerAction(
    "cover",
    partial(_set_covered, covered=True),
    N_("cover chips"),
    keys="v",
    when=table_where(lambda table: _has_hidden_chips(table) and not table.covered),
)
UNCOVER = PlayerAction(
    "uncover",
    partial(_set_covered, covered=False),
    N_("uncover chips"),
    keys="v",
    when=table_where(lambda table: _has_hidden_chips(table) and table.covered),
)


def _is_last_payout(table_session: TableSession | None) -> bool:
    view = table_session.playback.scene.view if table_session else None
    return view is not None and view.phase is Phase.FINISHED


def _leave_payout(ui: Frontend) -> None:
    """Go on from a payout, to the next race or to the final standings."""
    table_session = shown_table(ui)
    if _is_last_payout(table_session):
        table_session.show_standings()
    elif table_session.step is TableStep.PAYOUT:
        table_session.dismiss_payout()
    else:
        raise ActionError(wording.describe_reason(ui._, Reason.NO_PAYOUT))


def _what_follows_the_payout(state: AppState) -> str:
    return (
        state.translator("Final standings") if _is_last_payout(state.table_session) else state.translator("Next race")
    )


def _can_leave_payout(table_session: TableSession) -> bool:
    """Return whether going on from a payout would do anything, or the player can only wait for the others."""
    playback = table_session.playback
    is_asked = bool(table_session.offered)
    return is_asked or playback.animating or not playback.is_up_to_date or _is_last_payout(table_session)


LEAVE_PAYOUT = PlayerAction(
    "next",
    _leave_payout,
    N_("go on"),
    keys="enter",
    when=all_of(showing(TableStep.PAYOUT), table_where(_can_leave_payout)),
    button=_what_follows_the_payout,
    is_final=True,
)


def _rematch(ui: Frontend) -> None:
    """Stay at the table for another game."""
    table_session = table_on_host(ui)
    if table_session.is_in_a_game:
        raise ActionError(wording.describe_reason(ui._, Reason.GAME_RUNNING))
    ui.state.close_local_places()
    if ui.session.ending:
        ui.session.dismiss_ending()
    table_session.rematch()


def _rematch_label(state: AppState) -> str:
    if not _is_seated(state):
        return state.translator("stay")
    return state.translator("practise") if at_a_daily_race(state) else state.translator("rematch")


REMATCH = PlayerAction(
    "rematch",
    _rematch,
    _rematch_label,
    keys="r",
)
