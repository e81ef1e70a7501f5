"""Draw a race in lanes. Each horse's rows are its card, its lane and its tap target at once."""

from functools import lru_cache
from typing import NamedTuple

from wc_core import payout, track
from wc_core.components import HOME, HORSES, PACE_BONUS, Variant
from wc_core.payout import PlacedBet
from wc_net.protocol.messages import Odds
from wc_tui.client.running_order import known_bets
from wc_tui.drawing import horse_rows, lanes, order, players
from wc_tui.drawing.horse_rows import CARD_WIDTH
from wc_tui.drawing.lanes import Lane, LaneSize
from wc_tui.drawing.line import Line, gap, text
from wc_tui.drawing.race_frame import RaceFrame
from wc_tui.drawing.talk import horse_badge
from wc_tui.text.i18n import Translator, dollars, percent
from wc_tui.text.wording import ORDINALS

_RANK_WIDTH = 4
_TO_GO_WIDTH = 3
_CHIPS_INDENT = 5
_HORSES_UNDER_A_HIGHLIGHT = 3


class _Figures(NamedTuple):
    """The words for a horse's chances, or for what it pays."""

    brief: str = ""
    fuller: tuple[str, ...] = ()
    """Longer forms, the longest first."""


def draw_board(frame: RaceFrame, width: int) -> list[Line]:
    """Draw the heading and the horses' rows. A highlight covers some of the other horses for a moment."""
    size = _lane_size(frame, width)
    bets = known_bets(frame.view, frame.covered)
    marks = players.marks_of(frame.scene.update.table.seats)
    shown = _horses_in_view(frame)
    lines: list[Line] = []
    for horse in shown:
        lines += _horse_rows(frame, size, horse, bets, marks, width)
    if highlight := frame.draw_highlight(width, _HORSES_UNDER_A_HIGHLIGHT * frame.plan.rows_per_horse):
        is_runner_near_the_top = frame.scene.runner in shown[: len(shown) - _HORSES_UNDER_A_HIGHLIGHT]
        top = len(lines) - len(highlight) if is_runner_near_the_top else 0
        lines[top : top + len(highlight)] = highlight
    return [_heading(frame, size, width), *lines]


def horse_at(frame: RaceFrame, y: int) -> int | None:
    """Return the horse whose rows include this one, or None."""
    shown = _horses_in_view(frame)
    index = (y - 1) // frame.plan.rows_per_horse
    return shown[index] if 0 <= index < len(shown) else None


def _horses_in_view(frame: RaceFrame) -> range:
    """Return the horses that have room: all of them, or those around the one that matters now."""
    yet_to_move = (horse for horse in HORSES if horse not in frame.view.moved)
    horse = frame.cursor or frame.scene.runner or next(yet_to_move, 1)
    return horse_rows.horses_in_view(frame.plan.horses_shown, horse)


def _lane_size(frame: RaceFrame, width: int) -> LaneSize:
    """Return the size of the lanes, which take all that the cards and the ranks leave."""
    plan = frame.plan
    lane_width = width - _RANK_WIDTH
    if not plan.is_stacked:
        lane_width -= CARD_WIDTH
    if plan.lane_rows == 1:
        lane_width -= _TO_GO_WIDTH
    return LaneSize(lane_width, plan.lane_rows, frame.ascii_only)


def _heading(frame: RaceFrame, size: LaneSize, width: int) -> Line:
    """Draw the die's symbols above the speeds, and the rail if the lanes are beside the cards."""
    _ = frame.translator
    line = horse_rows.draw_heading(_, frame.view.roll)
    if frame.plan.is_stacked:
        return _with_to_go_label(_, line, width, "dim")
    rail = lanes.draw_rail(_, size, pace_is_taken=frame.view.pace is not None)
    return _with_to_go_label(_, line + rail, width, "haze on infield")


@lru_cache(maxsize=64)
def _with_to_go_label(_: Translator, line: Line, width: int, style: str) -> Line:
    """Return a heading that fills the width, and ends with the label for the spaces to go."""
    label = text(_("to go"), style)
    return line.fit(width, fill=style).over(width - len(label), label)


def _horse_rows(
    frame: RaceFrame, size: LaneSize, horse: int, bets: tuple[PlacedBet, ...], marks: tuple[int, ...], width: int
) -> tuple[Line, ...]:
    """Draw one horse's card, its lane, its rank and its spaces to go."""
    _ = frame.translator
    view = frame.view
    is_selected = horse == frame.cursor
    is_stacked = frame.plan.is_stacked
    figures = _figures(frame, horse, bets)
    notes = figures.fuller if is_selected else ()
    if is_stacked and figures.brief:
        notes += (figures.brief,)
    name_and_speeds = horse_rows.draw_name_and_speeds(
        _,
        horse,
        view.field[horse - 1],
        roll=view.roll,
        has_moved=horse in view.moved or horse in view.podium,
        is_selected=is_selected,
    )
    lane = lanes.draw_lane(size, _lane(frame, horse, notes))
    standing = _standing(_, frame.outlook.order.index(horse), _position_at_rest(frame, horse), size.rows)
    background = horse_rows.background_of(horse, is_selected=is_selected)
    if is_stacked:
        chips = players.chips_on_horse(bets, marks, horse, width - CARD_WIDTH - 1)
        return _card_above_lane(name_and_speeds, chips, background, lane, standing)
    figure = text(figures.brief, "info" if frame.with_odds else "dim")
    chips = players.chips_on_horse(bets, marks, horse, CARD_WIDTH - _CHIPS_INDENT - len(figure) - 1)
    return _card_beside_lane(name_and_speeds, chips, figure, background, lane, standing)


def _position_at_rest(frame: RaceFrame, horse: int) -> int:
    """Return where a horse last stood still. Like its rank, its spaces to go change only when it has landed."""
    scene = frame.scene
    is_mid_move = scene.runner is not None and scene.banner is None
    view = scene.update.view if is_mid_move and scene.update.view else frame.view
    return view.positions[horse - 1]


def _lane(frame: RaceFrame, horse: int, notes: tuple[str, ...]) -> Lane:
    """Gather what one horse's lane shows."""
    view = frame.view
    scene = frame.scene
    landing = next((each for each in view.landings if each.horse == horse), None)
    is_cut_short = landing is not None and landing.end < landing.aim
    return Lane(
        horse,
        view.positions[horse - 1],
        pace_is_taken=view.pace is not None,
        has_pace_chip=horse == view.pace,
        is_running=horse == scene.runner,
        is_blocked=scene.blocked and horse == scene.runner,
        landing=landing,
        blocker=track.blocker(view.positions, landing.aim) if landing and is_cut_short else None,
        is_selected=horse == frame.cursor,
        notes=notes,
    )


@lru_cache(maxsize=512)
def _standing(_: Translator, rank: int, position: int, rows: int) -> tuple[Line, ...]:
    """Draw what ends a lane: the spaces that its horse has to go, and its rank."""
    to_go = text("★" if position == HOME else str(HOME - position), "chalk bold")
    tag = order.rank_tag(_, rank).fit(_RANK_WIDTH, ">")
    lines = (to_go.fit(_RANK_WIDTH, ">"), tag) if rows > 1 else (tag + to_go.fit(_TO_GO_WIDTH, ">"),)
    return tuple(line.on("infield") for line in lines)


@lru_cache(maxsize=1024)
def _card_beside_lane(
    name_and_speeds: Line,
    chips: Line,
    figure: Line,
    background: str,
    lane: tuple[Line, ...],
    standing: tuple[Line, ...],
) -> tuple[Line, ...]:
    """Join a horse's parts for a wide window, where the card has its chips under its name."""
    indent = min(_CHIPS_INDENT, CARD_WIDTH - len(chips) - len(figure) - 1)
    second_row = (gap(indent) + chips).fit(CARD_WIDTH - len(figure)) + figure
    card = (name_and_speeds, second_row)
    return tuple(left.on(background) + turf + right for left, turf, right in zip(card, lane, standing, strict=True))


@lru_cache(maxsize=1024)
def _card_above_lane(
    name_and_speeds: Line, chips: Line, background: str, lane: tuple[Line, ...], standing: tuple[Line, ...]
) -> tuple[Line, ...]:
    """Join a horse's parts for a narrow window, where the card is one row that ends with its chips."""
    rows = [turf + right for turf, right in zip(lane, standing, strict=True)]
    width = len(rows[0])
    if len(name_and_speeds) + len(chips) >= width:
        name_and_speeds = horse_rows.with_shorter_name(name_and_speeds, width - len(chips) - 1)
    card = name_and_speeds + (gap(1) + chips).fit(width - len(name_and_speeds))
    return (card.on("select" if background == "select" else "paper"), *rows)


def _figures(frame: RaceFrame, horse: int, bets: tuple[PlacedBet, ...]) -> _Figures:
    """Return a horse's chances if the player has asked for those, and otherwise what a unit on it pays."""
    view = frame.view
    if not frame.with_odds:
        return _payouts(frame.translator, bets, horse, view.race, view.variants, has_pace_chip=horse == view.pace)
    if frame.odds is None or horse in view.podium:
        return _Figures()
    return _chances(frame.translator, frame.odds[horse - 1], can_win=not view.podium)


@lru_cache(maxsize=256)
def _chances(_: Translator, odds: Odds, *, can_win: bool) -> _Figures:
    """Put into words a horse's chances of winning, of being in the first three and of being last."""
    win = f"{_('win')} {percent(odds.win)}"
    top_three = f"{_('top3')} {percent(odds.podium)}"
    others = f"{top_three} {_('last')} {percent(odds.last)}"
    if not can_win:
        return _Figures(top_three, (others,))
    return _Figures(win, (f"{win} {others}", others))


@lru_cache(maxsize=1024)
def _payouts(
    _: Translator,
    bets: tuple[PlacedBet, ...],
    horse: int,
    race: int,
    variants: tuple[Variant, ...],
    *,
    has_pace_chip: bool,
) -> _Figures:
    """Put into words what a unit on a horse would earn for each place. Face-down chips make that an estimate."""
    chips = [bet.chip for bet in bets if bet.horse == horse]
    if not chips:
        return _Figures()
    bonus = PACE_BONUS * payout.factor(race) if has_pace_chip else 0
    prefix = "~" if None in chips else ""
    amounts = [prefix + dollars(rate + bonus) for rate in payout.rates(bets, horse, race, variants)]
    by_place = [f"{_(ordinal)} {amount}" for ordinal, amount in zip(ORDINALS, amounts, strict=False)]
    return _Figures(_("pays {amount}", amount=amounts[0]), (" ".join(by_place), " ".join(amounts)))


def draw_starting_line_up(_: Translator, positions: tuple[int, ...], width: int, *, ascii_only: bool) -> list[Line]:
    """Draw the whole track before a race, with each horse in its gate and its spaces to go."""
    badge_width = len(horse_badge(1))
    size = LaneSize(width - badge_width - _RANK_WIDTH, 2, ascii_only)
    rail = gap(badge_width).on("infield") + lanes.draw_rail(_, size, pace_is_taken=False)
    lines = [_with_to_go_label(_, rail, width, "haze on infield")]
    for horse, position in zip(HORSES, positions, strict=True):
        upper, lower = lanes.draw_lane(size, Lane(horse, position))
        to_go = text(str(HOME - position), "chalk bold").fit(_RANK_WIDTH, ">")
        lines.append((horse_badge(horse) + upper + to_go).on("infield"))
        lines.append((gap(badge_width) + lower + gap(_RANK_WIDTH)).on("infield"))
    return lines
