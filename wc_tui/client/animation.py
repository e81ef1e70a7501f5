"""Turn an update from the host into the frames that animate it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from msgspec import structs

from wc_core.components import HORSES, PLACES, RACES, Symbol
from wc_core.events import CameHome, Dealt, Moved, PaceTaken, RaceEnded, Rolled
from wc_core.view import View
from wc_net.pace import SOLO_HIGHLIGHT_SCALE, SOLO_TURN_SCALE
from wc_net.protocol.messages import Update
from wc_tui.client import commentary, table_news
from wc_tui.client.phrase import Phrase
from wc_tui.text.names import player_name

# These times are in seconds, at normal speed.
_SECONDS_PER_SPACE = 0.085
_MAX_MOVE_SECONDS = 0.85
_COLLISION_SECONDS = 0.35
_FALL_BACK_SECONDS = 0.15
_DIE_FACE_SECONDS = 0.09
_BANNER_SECONDS = 1.3
_CAME_HOME_BANNER_SECONDS = 2.2
_PAID_HORSE_SECONDS = 0.5
_UNPLACED_HORSE_SECONDS = 0.2
_COUNT_STEP_SECONDS = 0.09
_COUNT_STEPS = 8


@dataclass(frozen=True, slots=True)
class Scene:
    """The state of a table as it is drawn at one moment, which lags behind the host's during an animation."""

    update: Update
    """In the middle of a move, this is still the update from before the move."""
    view: View | None
    """In the middle of a move, this has the horse where it has got to."""
    tumbling: Symbol | None = None
    """The face that the die shows while it is still rolling."""
    runner: int | None = None
    """The horse that is moving, or has just moved."""
    blocked: bool = False
    """Whether that horse is falling back from an occupied space."""
    banner: Phrase | None = None
    """An announcement to show prominently, such as that a horse has won."""
    turned: int = len(HORSES)
    """At a payout, how many horses have had their chips turned over."""
    counted: float = 1.0
    """How far the money has counted up, from 0 to 1."""


@dataclass(frozen=True, slots=True)
class AnimationFrame:
    """One step of an animation: a scene, how long it stays up, and the phrases that it adds to the log."""

    scene: Scene
    seconds: float = 0.0
    phrases: tuple[Phrase, ...] = ()
    motion: bool = False
    """Whether it only shows movement, and so may be left out."""


def animate(before: Update | None, update: Update) -> Iterator[AnimationFrame]:
    """Yield the frames that lead from the previous update to this one. The last shows the new state at rest.

    Rolls and moves are animated only if no update was missed between the two.
    """
    view = update.view
    final_scene = Scene(update, view)
    pending_phrases = tuple(table_news.describe_changes(before, update)) if before else ()
    if view is None:
        yield AnimationFrame(final_scene, phrases=pending_phrases)
        return
    names = [player_name(seat, stand_in=update.stand_in) for seat in update.table.seats]
    previous_view = before.view if before and before.seq + 1 == update.seq else None
    banner_scene = final_scene
    turn_scale = SOLO_TURN_SCALE if update.table.solo else 1
    highlight_scale = SOLO_HIGHLIGHT_SCALE if update.table.solo else 1
    for event in update.events:
        phrases = tuple(commentary.describe_event(event, previous_view, view, names))
        pending_phrases += phrases
        starts_last_race = isinstance(event, Dealt) and view.race == RACES
        if isinstance(event, Rolled) and before and previous_view:
            yield from _scaled(_animate_roll(Scene(before, previous_view), event.symbol), turn_scale)
        elif isinstance(event, Moved) and before and previous_view:
            yield from _scaled(_animate_move(before, previous_view, event), turn_scale)
            # The old bets stay up, since the new ones may already be turned over.
            view_after_move = structs.replace(
                previous_view, positions=view.positions, landings=(), pace=view.pace, podium=view.podium
            )
            banner_scene = Scene(before, view_after_move, runner=event.horse)
        elif isinstance(event, PaceTaken | CameHome) or starts_last_race:
            seconds = _CAME_HOME_BANNER_SECONDS if isinstance(event, CameHome) else _BANNER_SECONDS
            yield AnimationFrame(replace(banner_scene, banner=phrases[-1]), seconds * highlight_scale, pending_phrases)
            pending_phrases = ()
        elif isinstance(event, RaceEnded):
            yield from _animate_payout(final_scene)
    yield AnimationFrame(final_scene, phrases=pending_phrases)


def _scaled(frames: Iterator[AnimationFrame], scale: float) -> Iterator[AnimationFrame]:
    """Yield the frames, each with its time multiplied by `scale`."""
    for frame in frames:
        yield replace(frame, seconds=frame.seconds * scale)


def _animate_roll(scene: Scene, result: Symbol) -> Iterator[AnimationFrame]:
    """Yield frames in which the die shows each face but the one that it will settle on."""
    for face in Symbol:
        if face is not result:
            yield AnimationFrame(replace(scene, tumbling=face), _DIE_FACE_SECONDS, motion=True)


def _animate_move(before: Update, view: View, move: Moved) -> Iterator[AnimationFrame]:
    """Yield frames in which a horse runs a space at a time, and then falls back if it is blocked."""

    def frame_at(position: int, seconds: float, *, blocked: bool) -> AnimationFrame:
        positions = list(view.positions)
        positions[move.horse - 1] = position
        moving_view = structs.replace(view, positions=tuple(positions), landings=())
        return AnimationFrame(Scene(before, moving_view, runner=move.horse, blocked=blocked), seconds, motion=True)

    seconds_per_space = min(_SECONDS_PER_SPACE, _MAX_MOVE_SECONDS / max(1, move.aim - move.start))
    for position in range(move.start + 1, move.aim):
        yield frame_at(position, seconds_per_space, blocked=False)
    for position in range(move.aim, move.end, -1):
        yield frame_at(position, _COLLISION_SECONDS if position == move.aim else _FALL_BACK_SECONDS, blocked=True)


def _animate_payout(scene: Scene) -> Iterator[AnimationFrame]:
    """Yield frames in which each horse's chips are turned over, and then the money counts up."""
    for turned in range(len(HORSES)):
        # The first three horses and the last one are turned first, and there is more to read about them.
        seconds = _PAID_HORSE_SECONDS if turned <= PLACES else _UNPLACED_HORSE_SECONDS
        yield AnimationFrame(replace(scene, turned=turned, counted=0), seconds, motion=True)
    yield from animate_money(scene)


def animate_money(scene: Scene) -> Iterator[AnimationFrame]:
    """Yield frames in which the money counts up towards its new amounts."""
    for step in range(_COUNT_STEPS):
        yield AnimationFrame(replace(scene, counted=step / _COUNT_STEPS), _COUNT_STEP_SECONDS, motion=True)
