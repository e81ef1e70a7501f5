"""Turns an update into the beats of its animation."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from msgspec import structs

from wc_core.components import HORSES, RACES, Symbol
from wc_core.events import CameHome, Dealt, Moved, PaceTaken, RaceEnded, Rolled
from wc_core.view import View
from wc_net.protocol.messages import Update
from wc_tui.client import commentary, table_news
from wc_tui.client.phrase import Phrase
from wc_tui.text.names import player_name

_STRIDE, _LONGEST_GALLOP = 0.085, 0.85
_TUMBLE = 0.09
_MOMENT, _HOMECOMING = 1.3, 2.2
_COUNTS = 8


@dataclass(frozen=True, slots=True)
class Scene:
    """What is on screen. In mid-move `update` is still the one before, and `view` has the horses under way."""

    update: Update
    view: View | None
    tumbling: Symbol | None = None
    runner: int | None = None
    blocked: bool = False
    banner: Phrase | None = None
    turned: int = len(HORSES)
    """At a payout, how many horses have had their chips turned over."""
    counted: float = 1.0
    """How far the money has counted up."""


@dataclass(frozen=True, slots=True)
class Beat:
    scene: Scene
    seconds: float = 0.0
    phrases: tuple[Phrase, ...] = ()
    motion: bool = False
    """Whether it only shows movement, and so may be left out."""


def animate(before: Update | None, update: Update) -> Iterator[Beat]:
    view, names = update.view, [player_name(seat, stand_in=update.stand_in) for seat in update.table.seats]
    rest = Scene(update, view)
    said = tuple(table_news.news(before, update)) if before else ()
    follows = before is not None and before.seq + 1 == update.seq
    shown = before.view if before and follows else None
    scene = rest
    for event in update.events if view else ():
        assert view
        calls = tuple(commentary.call(event, shown, view, names))
        if isinstance(event, Rolled) and before and shown:
            yield from _tumble(Scene(before, shown), event.symbol)
        elif isinstance(event, Moved) and before and shown:
            yield from _gallop(Scene(before, shown, runner=event.horse), shown, event)
            # The old bets stay up, since the new ones may already be turned over.
            after = structs.replace(shown, positions=view.positions, landings=(), pace=view.pace, podium=view.podium)
            scene = Scene(before, after, runner=event.horse)
        elif isinstance(event, PaceTaken | CameHome) or (isinstance(event, Dealt) and view.race == RACES):
            seconds = _HOMECOMING if isinstance(event, CameHome) else _MOMENT
            yield Beat(replace(scene, banner=calls[-1]), seconds, said + calls)
            said = calls = ()
        elif isinstance(event, RaceEnded):
            yield from _pay_out(rest)
        said += calls
    yield Beat(rest, phrases=said)


def _tumble(scene: Scene, symbol: Symbol) -> Iterator[Beat]:
    for face in Symbol:
        if face is not symbol:
            yield Beat(replace(scene, tumbling=face), _TUMBLE, motion=True)


def _gallop(scene: Scene, view: View, move: Moved) -> Iterator[Beat]:
    def at(position: int, seconds: float, blocked: bool) -> Beat:
        positions = (*view.positions[: move.horse - 1], position, *view.positions[move.horse :])
        moving = structs.replace(view, positions=positions, landings=())
        return Beat(Scene(scene.update, moving, runner=move.horse, blocked=blocked), seconds, motion=True)

    stride = min(_STRIDE, _LONGEST_GALLOP / max(1, move.aim - move.start))
    for position in range(move.start + 1, move.aim):
        yield at(position, stride, False)
    for position in range(move.aim, move.end, -1):
        yield at(position, 0.35 if position == move.aim else 0.15, True)


def _pay_out(rest: Scene) -> Iterator[Beat]:
    for turned in range(len(HORSES)):
        yield Beat(replace(rest, turned=turned, counted=0), 0.5 if turned < 4 else 0.2, motion=True)
    yield from count_up(rest)


def count_up(rest: Scene) -> Iterator[Beat]:
    for step in range(_COUNTS):
        yield Beat(replace(rest, counted=step / _COUNTS), 0.09, motion=True)
