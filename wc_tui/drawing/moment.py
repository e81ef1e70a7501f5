"""A big moment of a race: its horse, what it did, and who is glad of it."""

from wc_core.components import PACE_BONUS
from wc_core.payout import factor
from wc_core.view import View
from wc_tui.client.animation import Scene
from wc_tui.drawing import art, lettering, players, talk
from wc_tui.drawing.line import EMPTY, Line, beside, flow, gap, tall, text
from wc_tui.text import names
from wc_tui.text.i18n import Translator, signed_dollars

_ROOM_FOR_A_HORSE = 70


def _backers(_: Translator, scene: Scene, view: View, horse: int, covered: bool, width: int) -> list[Line]:
    bets = sorted((bet for bet in view.bets if bet.horse == horse), key=lambda bet: bet.seat)
    if not bets:
        return [text(_("Nobody backed it."), "haze")]
    each = 0
    if horse in view.podium and not covered and all(bet.chip is not None for bet in bets):
        each = view.rates(horse)[view.podium.index(horse)] + (
            PACE_BONUS * factor(view.race) if horse == view.pace else 0
        )
    entries = [
        players.named(_, bet.seat, scene.update.table.seats[bet.seat], width - 9, on_grass=True)
        + text(f" {signed_dollars(each * bet.units)}" if each and bet.units else "", "chalk bold")
        for bet in bets
    ]
    return flow([text(_("Backed by"), "haze"), *entries], width, 2)


def moment(_: Translator, scene: Scene, width: int, height: int, *, covered: bool, ascii_only: bool) -> list[Line]:
    view, horse = scene.view, scene.runner
    assert view and horse
    size = "huge" if height > 14 else "large"
    picture = art.horse(horse, size, ascii_only=ascii_only, pose=1) if width >= _ROOM_FOR_A_HORSE else ()
    side = art.SIZES[size][0] + 4 if picture else 0
    room = width - side - 2
    words = [talk.banner(_, scene.banner, room)]
    words += [line.fit(room, "^") for line in _backers(_, scene, view, horse, covered, room)]
    name = (names.of_horse(_, view.field[horse - 1].name),)
    words = [*lettering.large(name, room, height - len(words), "gold", ascii_only=ascii_only), *words]
    words = tall([*[EMPTY] * ((height - len(words)) // 2), *words], height)
    lawn = [line.fit(side - 1, "^").on("turf") for line in (EMPTY, *picture, EMPTY)] if picture else []
    lawn = [*[EMPTY] * ((height - len(lawn)) // 2), *lawn]
    return [(gap(1) + line).fit(width).on("infield") for line in beside((lawn, side), (words, room))]
