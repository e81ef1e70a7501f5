"""Draw a highlight of a race: a close-up of the horse that has taken the pace chip or come home."""

from wc_core.components import PACE_BONUS
from wc_core.payout import factor
from wc_core.view import View
from wc_tui.client.animation import Scene
from wc_tui.drawing import art, lettering, players, talk
from wc_tui.drawing.line import EMPTY, Line, beside, fit_height, flow, gap, text
from wc_tui.text import names
from wc_tui.text.i18n import Translator, signed_dollars

_MIN_WIDTH_FOR_PICTURE = 70
_MIN_HEIGHT_FOR_HUGE_PICTURE = 15
_AMOUNT_WIDTH = 9


def _backer_lines(_: Translator, scene: Scene, view: View, horse: int, covered: bool, width: int) -> list[Line]:
    """List who backed the horse, with what each wins if it is home and all its chips may be shown."""
    bets = sorted((bet for bet in view.bets if bet.horse == horse), key=lambda bet: bet.seat)
    if not bets:
        return [text(_("Nobody backed it."), "haze")]
    per_unit = 0
    if horse in view.podium and not covered and all(bet.chip is not None for bet in bets):
        per_unit = view.rates(horse)[view.podium.index(horse)]
        if horse == view.pace:
            per_unit += PACE_BONUS * factor(view.race)
    entries = [text(_("Backed by"), "haze")]
    for bet in bets:
        entry = players.mark_and_name(
            _, bet.seat, scene.update.table.seats[bet.seat], width - _AMOUNT_WIDTH, on_grass=True
        )
        if per_unit and bet.units:
            entry += text(f" {signed_dollars(per_unit * bet.units)}", "chalk bold")
        entries.append(entry)
    return flow(entries, width, 2)


def _centred_vertically(lines: list[Line], height: int) -> list[Line]:
    """Add empty lines above a block, so that it is in the middle of `height`."""
    return [EMPTY] * ((height - len(lines)) // 2) + lines


def draw_highlight(
    _: Translator, scene: Scene, width: int, height: int, *, covered: bool, ascii_only: bool
) -> list[Line]:
    """Draw the scene's moving horse, its name in large letters, the banner that says what it did, and its backers."""
    view = scene.view
    horse = scene.runner
    assert view and horse
    picture: list[Line] = []
    picture_width = 0
    if width >= _MIN_WIDTH_FOR_PICTURE:
        size = "huge" if height >= _MIN_HEIGHT_FOR_HUGE_PICTURE else "large"
        picture_width = art.HORSE_SIZES[size][0] + 4
        rows = (EMPTY, *art.draw_horse(horse, size, ascii_only=ascii_only, pose=art.STRETCHED), EMPTY)
        picture = [line.fit(picture_width - 1, "^").on("turf") for line in rows]
    text_width = width - picture_width - 2
    caption = [talk.draw_banner(_, scene.banner, text_width)]
    caption += [line.fit(text_width, "^") for line in _backer_lines(_, scene, view, horse, covered, text_width)]
    name = names.translated_horse_name(_, view.field[horse - 1].name)
    large_name = lettering.draw_large_text((name,), text_width, height - len(caption), "gold", ascii_only=ascii_only)
    left = _centred_vertically(picture, height)
    right = fit_height(_centred_vertically(large_name + caption, height), height)
    return [(gap(1) + line).fit(width).on("infield") for line in beside((left, picture_width), (right, text_width))]
