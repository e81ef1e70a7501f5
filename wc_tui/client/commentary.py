"""Turn a game's events and chat into phrases. It uses only public facts, so everyone at a table reads the same."""

from collections.abc import Iterator, Sequence

from wc_core import track
from wc_core.components import HOME, HORSES, RACES
from wc_core.events import BetPlaced, CameHome, Dealt, Event, Moved, PaceTaken, RaceEnded, Rolled
from wc_core.state import Phase
from wc_core.view import View
from wc_net.protocol.messages import Chat
from wc_tui.client.phrase import DateAndTime, HorseName, Phrase, PositionName, Quoted, Term, Value, horse_name, phrase
from wc_tui.text.i18n import N_
from wc_tui.text.names import PlayerName
from wc_tui.text.wording import QUICK_PHRASES, SYMBOLS

# Each kind of move has a few wordings, which take turns.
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
# These are for the first, second and third horses home.
_CAME_HOME = (N_("{horse} wins the race!"), N_("{horse} comes second!"), N_("{horse} takes third place!"))
_REACTIONS = {"cheer": N_("{player} cheers! \\o/"), "groan": N_("{player} groans. >_<")}

# These are the spaces that a move must cover to be of each kind.
_MIN_RECORD_BURST = 20
_MIN_BURST = 12
_MIN_PUSH = 6
_MAX_HELD_BACK = 3
_HOME_STRAIGHT_POSITION = 27


def describe_event(event: Event, before: View | None, view: View, names: Sequence[PlayerName]) -> list[Phrase]:
    """Return the commentary on one event. `view` is the state that it led to, and `before` the one before, if known."""
    match event:
        case Dealt():
            template = N_("Race {race}: the horses are in the gates. {player} starts.")
            phrases = [phrase(template, race=view.race, player=names[event.starter])]
            if view.race == RACES:
                phrases.append(phrase(N_("The last race: every payout and fine is doubled!"), "big"))
            return phrases
        case BetPlaced():
            phrases = [describe_bet(event, names[event.seat], horse_name(view, event.horse))]
            if view.phase is not Phase.BETTING:
                phrases.append(phrase(N_("The bets are down, and they're off!"), "big"))
            return phrases
        case Rolled():
            symbol = Term(SYMBOLS[event.symbol])
            return [phrase(N_("{player} rolls a {symbol}."), "roll", player=names[event.seat], symbol=symbol)]
        case Moved():
            return [_describe_move(event, before, view, names[event.seat]), *_describe_overtaking(event, view)]
        case PaceTaken() | CameHome():
            return [describe_highlight(event, horse_name(view, event.horse))]
        case RaceEnded():
            return [phrase(N_("{horse} trails in last."), "bad", horse=horse_name(view, event.last))]


def describe_bet(event: BetPlaced, player: PlayerName, horse: HorseName) -> Phrase:
    """Say who bet on which horse, and with which chip unless it is face down."""
    if event.chip is None:
        template = N_("{player} puts a chip face down on {horse}.")
    else:
        template = N_("{player} bets {chip} on {horse}.")
    return phrase(template, player=player, chip=event.chip or 0, horse=horse)


def describe_highlight(event: PaceTaken | CameHome, horse: HorseName) -> Phrase:
    """Announce that a horse has taken the pace chip or has come home."""
    template = _CAME_HOME[event.place - 1] if isinstance(event, CameHome) else N_("{horse} takes the pace chip!")
    return phrase(template, "big", horse=horse)


def reveal_chips(events: Sequence[Event], view: View) -> Iterator[Event]:
    """Yield the events of one step of a finished game, with a face-down bet's chip revealed from the face-up view."""
    for event in events:
        if isinstance(event, BetPlaced):
            yield BetPlaced(event.seat, event.horse, view.bets[-1].chip)
        else:
            yield event


def _choose_wording(templates: Sequence[str], view: View) -> str:
    """Choose one of several wordings by the number of the turn, so that everyone gets the same one."""
    return templates[len(view.turns) % len(templates)]


def _describe_move(move: Moved, before: View | None, view: View, player: PlayerName) -> Phrase:
    """Describe a move in words that suit it: a finish, a burst, a block, a forced move, sabotage or a push."""
    spaces = move.end - move.start
    values: dict[str, Value] = {
        "player": player,
        "horse": horse_name(view, move.horse),
        "spaces": spaces,
        "space": PositionName(move.end),
    }
    backers = {bet.seat for bet in view.bets if bet.horse == move.horse}
    blocker = track.blocker(view.positions, move.aim) if move.end < move.aim else None

    def worded(templates: Sequence[str], tone: str = "", **more_values: Value) -> Phrase:
        return phrase(_choose_wording(templates, view), tone, **values, **more_values)

    if move.end == HOME:
        return worded(_FINISHING)
    if spaces >= _MIN_RECORD_BURST:
        return worded(_RECORD_BURST, "good")
    if spaces >= _MIN_BURST:
        return worded(_BURST, "good")
    if spaces == 0:
        return worded(_BOXED_IN, "bad")
    if blocker:
        return worded(_BLOCKED, "bad", other=horse_name(view, blocker))
    if before and len(before.landings) == 1:
        return worded(_FORCED)
    if spaces <= _MAX_HELD_BACK and backers and move.seat not in backers:
        return worded(_HELD_BACK, "bad")
    if spaces >= _MIN_PUSH and move.seat in backers:
        return worded(_PUSHED, "good")
    return worded(_ORDINARY)


def _describe_overtaking(move: Moved, view: View) -> Iterator[Phrase]:
    """Yield a phrase if the move took the lead, or left last place near the end of the race."""
    other_positions = {horse: view.positions[horse - 1] for horse in HORSES if horse != move.horse}
    front_position = max(other_positions.values())
    rear_horse = min(other_positions, key=lambda horse: other_positions[horse])
    took_lead = move.start <= front_position < move.end < HOME
    left_last_place = move.start < other_positions[rear_horse] < move.end
    # In the first round the lead changes with nearly every move, and means nothing.
    is_first_round = len(view.turns) <= len(HORSES)
    horse = horse_name(view, move.horse)
    if took_lead and not is_first_round:
        yield phrase(_choose_wording(_LEAD, view), "big", horse=horse)
    elif left_last_place and front_position >= _HOME_STRAIGHT_POSITION and not view.payout:
        yield phrase(_choose_wording(_OFF_LAST, view), horse=horse, other=horse_name(view, rear_horse))


def chat(message: Chat, *, with_time: bool = False) -> Phrase:
    """Turn a chat message into a phrase. `with_time` puts when it was said before it, if that is known."""
    said = _chat_without_time(message)
    if not with_time or message.said is None:
        return said
    # The speaker's name is among the values so that their chat can be wiped.
    return phrase(
        N_("{time} {line}"), said.tone, time=DateAndTime(message.said), line=Quoted(said), player=message.name
    )


def _chat_without_time(message: Chat) -> Phrase:
    """Turn a chat message into a phrase, whether it is typed text, a quick phrase, a reaction or an announcement."""
    if message.announcement:
        return phrase(N_("{player} announces: {text}"), "big", player=message.name, text=message.text)
    if message.reaction:
        return phrase(_REACTIONS.get(message.reaction, N_("{player} waves.")), "chat", player=message.name)
    words = Term(QUICK_PHRASES[message.phrase]) if message.phrase in QUICK_PHRASES else message.text
    return phrase(N_("<{player}> {text}"), "chat", player=message.name, text=words)
