"""The race caller. It speaks from public facts only, so everyone at a table hears the same."""

from collections.abc import Iterator, Sequence

from wc_core import track
from wc_core.components import HOME, HORSES, RACES
from wc_core.events import BetPlaced, CameHome, Dealt, Event, Moved, PaceTaken, RaceEnded, Rolled
from wc_core.state import Phase
from wc_core.view import View
from wc_net.protocol.messages import Chat
from wc_tui.client.phrase import HorseName, Phrase, Spot, Term, Value, horse_name, phrase
from wc_tui.text.i18n import N_
from wc_tui.text.names import PlayerName
from wc_tui.text.wording import QUICK_PHRASES, SYMBOLS

PLAIN_MOVE = N_("{player} moves {horse} by {spaces}, to {space}.")
_ORDINARY = (
    PLAIN_MOVE,
    N_("{horse} gains {spaces} for {player}, to {space}."),
    N_("{player} brings {horse} on by {spaces}, to {space}."),
)
_PUSHED = (
    N_("{player} urges {horse} on by {spaces}, to {space}."),
    N_("A good {spaces} for {horse}, as {player} hoped. It is at {space}."),
    N_("{horse} gallops {spaces} for {player}, to {space}."),
)
_HELD_BACK = (
    N_("{player} holds back {horse}: just {spaces}, to {space}."),
    N_("{player} reins in {horse}. Only {spaces}, to {space}."),
    N_("Sabotage! {player} lets {horse} amble {spaces}, to {space}."),
)
_FORCED = (
    N_("{player} has no choice: {horse} gains {spaces}, to {space}."),
    N_("Only {horse} is left for {player}. It gains {spaces}, to {space}."),
)
_BURST = (
    N_("What a burst! {player} sends {horse} on by {spaces}, to {space}!"),
    N_("{horse} flies for {player}: {spaces} spaces, up to {space}!"),
    N_("Look at {horse} go! {player} gets {spaces}, to {space}!"),
)
_RECORD_BURST = (N_("Unbelievable! {player} sends {horse} a full {spaces}, to {space}!"),)
_BLOCKED = (
    N_("{player} runs {horse} into {other}. Back to {space}."),
    N_("{other} shuts out {horse}: {player}'s move ends at {space}."),
)
_BOXED_IN = (N_("{player} picks {horse}: boxed in, at {space}."),)
_FINISHING = (N_("{player} sends {horse} over the line."), N_("{player} brings {horse} home."))
_LEAD = (N_("{horse} takes the lead!"), N_("A new leader: {horse}!"), N_("And {horse} hits the front!"))
_OFF_LAST = (
    N_("A scrap at the back: {horse} leaves {other} in last place."),
    N_("{horse} escapes last place, and now {other} faces the fine."),
)
_HOME = (N_("{horse} wins the race!"), N_("{horse} comes second!"), N_("{horse} takes third place!"))
_REACTIONS = {"cheer": N_("{player} cheers! \\o/"), "groan": N_("{player} groans. >_<")}

_BIG, _HUGE, _GOOD, _POOR = 12, 20, 6, 3
_HOME_STRAIGHT = 27


def call(event: Event, before: View | None, view: View, names: Sequence[PlayerName]) -> list[Phrase]:
    """What is said of one event. `view` is what it led to, and `before` what was shown until then."""
    match event:
        case Dealt():
            line = N_("Race {race}: the horses are in the gates. {player} starts.")
            doubled = (
                [phrase(N_("The last race: every payout and fine is doubled!"), "big")] if view.race == RACES else []
            )
            return [phrase(line, race=view.race, player=names[event.starter]), *doubled]
        case BetPlaced():
            said = bet(event, names[event.seat], horse_name(view, event.horse))
            off = [phrase(N_("The bets are down, and they're off!"), "big")] if view.phase is not Phase.BETTING else []
            return [said, *off]
        case Rolled():
            symbol = Term(SYMBOLS[event.symbol])
            return [phrase(N_("{player} rolls a {symbol}."), "roll", player=names[event.seat], symbol=symbol)]
        case Moved():
            return [_move(event, before, view, names[event.seat]), *_places(event, view)]
        case PaceTaken() | CameHome():
            return [moment(event, horse_name(view, event.horse))]
        case RaceEnded():
            return [phrase(N_("{horse} trails in last."), "bad", horse=horse_name(view, event.last))]


def bet(event: BetPlaced, player: PlayerName, horse: HorseName) -> Phrase:
    line = (
        N_("{player} puts a chip face down on {horse}.")
        if event.chip is None
        else N_("{player} bets {chip} on {horse}.")
    )
    return phrase(line, player=player, chip=event.chip or 0, horse=horse)


def moment(event: PaceTaken | CameHome, horse: HorseName) -> Phrase:
    line = _HOME[event.place - 1] if isinstance(event, CameHome) else N_("{horse} takes the pace chip!")
    return phrase(line, "big", horse=horse)


def face_up(events: Sequence[Event], view: View) -> Iterator[Event]:
    """The events of a game that is over, with the number put back on a face-down chip."""
    return (BetPlaced(e.seat, e.horse, view.bets[-1].chip) if isinstance(e, BetPlaced) else e for e in events)


def _one_of(lines: Sequence[str], view: View) -> str:
    return lines[len(view.turns) % len(lines)]


def _move(move: Moved, before: View | None, view: View, player: PlayerName) -> Phrase:
    spaces = move.end - move.start
    values: dict[str, Value] = {"player": player, "horse": horse_name(view, move.horse)}
    values |= {"spaces": spaces, "space": Spot(move.end)}
    backers = {bet.seat for bet in view.bets if bet.horse == move.horse}
    lines: Sequence[str]
    lines, tone = _ORDINARY, ""
    if move.end == HOME:
        lines = _FINISHING
    elif spaces >= _BIG:
        lines, tone = (_RECORD_BURST if spaces >= _HUGE else _BURST), "good"
    elif spaces == 0:
        lines, tone = _BOXED_IN, "bad"
    elif move.end < move.aim and (other := track.blocker(view.positions, move.aim)):
        lines, tone, values["other"] = _BLOCKED, "bad", horse_name(view, other)
    elif before and len(before.landings) == 1:
        lines = _FORCED
    elif spaces <= _POOR and backers and move.seat not in backers:
        lines, tone = _HELD_BACK, "bad"
    elif spaces >= _GOOD and move.seat in backers:
        lines, tone = _PUSHED, "good"
    return phrase(_one_of(lines, view), tone, **values)


def _places(move: Moved, view: View) -> Iterator[Phrase]:
    others = {horse: view.positions[horse - 1] for horse in HORSES if horse != move.horse}
    front, rear = max(others.values()), min(others, key=others.__getitem__)
    horse = horse_name(view, move.horse)
    # In the first round the lead changes with nearly every move, and means nothing.
    if move.start <= front < move.end < HOME and len(view.turns) > len(HORSES):
        yield phrase(_one_of(_LEAD, view), "big", horse=horse)
    elif move.start < others[rear] < move.end and front >= _HOME_STRAIGHT and not view.payout:
        yield phrase(_one_of(_OFF_LAST, view), horse=horse, other=horse_name(view, rear))


def chat(line: Chat) -> Phrase:
    if line.announcement:
        return phrase(N_("{player} announces: {text}"), "big", player=line.name, text=line.text)
    if line.reaction:
        return phrase(_REACTIONS.get(line.reaction, N_("{player} waves.")), "chat", player=line.name)
    words = Term(QUICK_PHRASES[line.phrase]) if line.phrase in QUICK_PHRASES else line.text
    return phrase(N_("<{player}> {text}"), "chat", player=line.name, text=words)
