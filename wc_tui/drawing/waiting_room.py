"""The parts of the waiting room: its seats, its variants and its invitation."""

from wc_core.components import BEST_NUMBER_OF_SEATS, MAX_SEATS, Variant
from wc_net.protocol.messages import SeatInfo, TableInfo, Update
from wc_tui.client.directions import Directions
from wc_tui.drawing import players
from wc_tui.drawing.bars import heading
from wc_tui.drawing.line import EMPTY, Line, gap, paragraph, text, wrap
from wc_tui.text import wording
from wc_tui.text.i18n import Translator

SPRINT_KEY = "r"
RULE_KEYS = (*(str(number) for number, _variant in enumerate(Variant, 1)), SPRINT_KEY)
# Beside the widest name, this much room lets a seat's state be in words.
_WIDTH_FOR_STATE_IN_WORDS = 28
_STATE_WIDTH = 11
_TICK_WIDTH = 2
_WIDTH_FOR_A_NAME_COLUMN = 60
_NAME_COLUMN_WIDTH = 20
_WIDTH_FOR_EXPLANATIONS = 68
_VARIANT_NAME_WIDTH = 23
_ROWS_ABOVE_THE_NOTES = 16
# These are a line of news, and the second row of a long prompt.
_ROWS_FOR_NEWS = 2
_MOST_ROWS_OF_NOTES = 2


def heading_with_hint(size: tuple[int, int], title: str, hint: str) -> list[Line]:
    """Draw a heading, with a hint about a key at its right if there is room."""
    width, _height = size
    fits = bool(hint) and len(text(f"{title}  {hint}")) <= width
    aside = text(f" {hint}", "dim") if fits else EMPTY
    return [heading(title, width - len(aside)) + aside]


def _seat_notes(_: Translator, update: Update, index: int, seat: SeatInfo) -> list[str]:
    """Return what there is to say about a seat, the most important first."""
    if seat.bot:
        notes = [_("{level} bot", level=_(wording.LEVELS.get(seat.bot, "")))]
    else:
        facts = {_("you"): index in update.mine, _("owner"): seat.owner, _("program"): seat.program}
        facts[_("hints")] = seat.helped
        notes = [words for words, is_true in facts.items() if is_true]
    if update.table.games:
        notes.append(_("wins: {wins}", wins=seat.wins))
    return notes


def _seat_state(_: Translator, seat: SeatInfo, *, in_words: bool) -> Line:
    """Draw whether a seat's player is ready, or away."""
    if not in_words:
        return (text("✓ ", "good") if seat.ready else text("·", "dim")).fit(_TICK_WIDTH)
    if seat.away:
        state = text("✓ " if seat.ready else "", "good") + text(_("away"), "bad")
    else:
        state = text("✓ " + _("ready"), "good") if seat.ready else text(_("not ready"), "dim")
    return state.fit(_STATE_WIDTH)


def _seat_row(_: Translator, update: Update, index: int, seat: SeatInfo, width: int) -> Line:
    """Draw one seat: its name, its state, and as many of its notes as fit."""
    widest_name = players.widest_name(_, update.table.seats)
    in_words = width >= widest_name + _WIDTH_FOR_STATE_IN_WORDS
    notes = _seat_notes(_, update, index, seat)
    if seat.away and not in_words:
        notes.insert(0, _("away"))
    least_room = _NAME_COLUMN_WIDTH if width >= _WIDTH_FOR_A_NAME_COLUMN else 0
    room = min(max(widest_name, least_room), width // 2)
    line = gap(1) + players.mark_and_name(_, index, seat, room).fit(room + 1) + _seat_state(_, seat, in_words=in_words)
    while notes and len(line + text(", ".join(notes))) > width:
        notes.pop()
    return line + text(", ".join(notes), "dim")


def _free_seat_row(_: Translator, update: Update, index: int, mark: int) -> Line:
    """Draw a free seat, and the bot that would take it at the start if one would."""
    gathering = update.table.gathering
    if gathering and index < BEST_NUMBER_OF_SEATS:
        words = _("free, or a bot: {level}", level=_(wording.LEVELS.get(gathering.level, "")))
        return text(f" {players.MARKS[mark]} {words}", "dim")
    return text(f" {players.MARKS[mark]} " + _("free"), "faint")


def seat_list(size: tuple[int, int], _: Translator, update: Update, hint: str) -> list[Line]:
    """Draw the heading and all six seats, taken or free."""
    width, _height = size
    taken = [_seat_row(_, update, index, seat, width) for index, seat in enumerate(update.table.seats)]
    marks_in_use = players.marks_of(update.table.seats)
    free_marks = [mark for mark in range(MAX_SEATS) if mark not in marks_in_use]
    free = [_free_seat_row(_, update, index, mark) for index, mark in enumerate(free_marks, len(taken))]
    return [*heading_with_hint(size, _("Seats"), hint), *taken, *free]


def rule_list(size: tuple[int, int], _: Translator, table: TableInfo, *, with_keys: bool) -> list[Line]:
    """Draw a row for each variant and then one for the sprint, in the order of `RULE_KEYS`."""
    width, _height = size
    rules = [(wording.VARIANTS[variant], variant in table.variants) for variant in Variant]
    rules.append((wording.SPRINT, table.sprint))
    return [
        _rule_row(width, _, f" {key} " if with_keys else " ", words, is_on)
        for key, (words, is_on) in zip(RULE_KEYS, rules, strict=True)
    ]


def _rule_row(width: int, _: Translator, key: str, words: wording.RuleWords, is_on: bool) -> Line:
    """Draw an optional rule's key, its tick box, its name and what it does."""
    box = text(f"[✓] {_(words.name)}", "good bold") if is_on else text(f"[ ] {_(words.name)}")
    line = text(key, "accent bold") + box
    if width < _WIDTH_FOR_EXPLANATIONS:
        return line + text(f": {_(words.summary)}", "dim")
    return line.fit(_VARIANT_NAME_WIDTH) + text(_(words.description), "dim")


def invitation_and_notes(size: tuple[int, int], _: Translator, ways: Directions, notes: str) -> list[Line]:
    """Draw the link and the ssh command, and then the notes, in the rows that the window has left."""
    width, height = size
    addresses = [text(line, "info bold") for line in ways.lines]
    label = text(_("Invite:") + " ", "dim")
    if addresses:
        # A link that is broken across lines cannot be copied.
        would_break_link = ways.link and len(addresses[0]) <= width < len(label + addresses[0])
        if not would_break_link:
            addresses[0] = label + addresses[0]
    lines = [line for address in addresses for line in wrap(address, width)]
    rows = height - _ROWS_ABOVE_THE_NOTES
    rows_of_notes = min(_MOST_ROWS_OF_NOTES, rows - len(lines) - _ROWS_FOR_NEWS)
    lines += wrap(text(notes, "dim"), width)[: max(0, rows_of_notes)]
    return lines[:rows]


def captioned_qr_code(size: tuple[int, int], _: Translator, code: tuple[Line, ...]) -> list[Line]:
    """Draw a QR code and its caption, in the middle of their column."""
    width, height = size
    caption = [line.fit(width, "^") for line in paragraph(_("Point a phone's camera here."), width)]
    lines = [*code, *caption]
    return [EMPTY] * ((height - len(lines)) // 2) + lines
