"""Help: the keys of the screen that it was opened on, the rules and the payout table."""

import math
from functools import lru_cache

from textual.binding import Binding

from wc_core.components import Variant
from wc_tui.client.session import Session
from wc_tui.dialogs.dialog import LEAVE
from wc_tui.dialogs.reader import READERS_ENTER, READERS_OTHER_KEYS, Reader
from wc_tui.drawing.bars import heading
from wc_tui.drawing.line import EMPTY, Line, beside, paragraph, text
from wc_tui.drawing.money import payout_table
from wc_tui.text import rulebook, wording
from wc_tui.text.i18n import N_, Translator
from wc_tui.text.payout_note import payout_table_note
from wc_tui.widgets.key_bar import ShownKey
from wc_tui.widgets.lines import Lines

_MARKS = N_(
    "On the track, ◇ is where a horse would land, ✕ where another blocks it, and ◆ the pace chip. "
    "●2 is a player's chip on it, and ✓ says that it has moved in this round."
)
_MODEL_MADE = N_("The Chinese text is model-made, as are the horses' and bots' Chinese names.")
_KEY_WIDTH = 7
_COLUMN_WIDTH = 24


class Help(Reader[None], inherit_bindings=False):
    """The help dialog. Its own key closes it."""

    BINDINGS = [*READERS_ENTER, *READERS_OTHER_KEYS, Binding("question_mark,f1", "dismiss"), *LEAVE]

    def __init__(self, session: Session, keys: tuple[ShownKey, ...]) -> None:
        settings = session.settings
        notes = tuple(session.rejoin_code_note())

        def contents() -> Lines:
            _ = settings.translator
            return Lines(_touch_help, _, notes) if settings.is_touch else Lines(_help, _, keys, notes)

        super().__init__(settings, settings.translator("Help"), contents)


def _touch_help(width: int, _: Translator, notes: tuple[str, ...]) -> list[Line]:
    """Draw the help for a touch screen, which begins with the rules, and has no keys."""
    lines = [*_rules(width, _), EMPTY, *_payouts(width, _), *_variants_and_credits(width, _)]
    return lines[1:] + [line for note in notes for line in paragraph(note, width, "info")]


def _help(width: int, _: Translator, keys: tuple[ShownKey, ...], notes: tuple[str, ...]) -> list[Line]:
    """Draw the keys in as many columns as fit, and then the notes and the rules."""
    entries = [text(key.display, "accent bold").fit(_KEY_WIDTH) + text(key.label) for key in keys]
    column_count = max(1, width // _COLUMN_WIDTH)
    rows = max(1, math.ceil(len(entries) / column_count))
    columns = [(entries[first : first + rows], width // column_count) for first in range(0, len(entries), rows)]
    lines = [heading(_("Keys"), width), *beside(*columns)]
    for note in notes:
        lines += paragraph(note, width, "info")
    return [*lines, EMPTY, *_payouts(width, _), *_rules(width, _), *_variants_and_credits(width, _)]


@lru_cache(maxsize=16)
def _payouts(width: int, _: Translator) -> list[Line]:
    """Draw the first race's payout table, under its heading."""
    return [heading(_("Payout table"), width), *explained_payout_table(width, _, 1, ())]


@lru_cache(maxsize=16)
def _rules(width: int, _: Translator) -> list[Line]:
    """Draw each part of the rules, after a blank row."""
    lines: list[Line] = []
    for title, words in rulebook.RULES:
        lines += [EMPTY, heading(_(title), width), *paragraph(_(words), width)]
    return lines


@lru_cache(maxsize=16)
def _variants_and_credits(width: int, _: Translator) -> list[Line]:
    """Draw the end of the help: the variants, the marks on the track, and the credits."""
    lines = [EMPTY, heading(_("Variants"), width)]
    for variant in wording.VARIANTS.values():
        lines += paragraph(f"{_(variant.name)}: {_(variant.description)}", width)
    credits = paragraph(f"{_(rulebook.CREDIT)} {_(_MODEL_MADE)}", width, "dim")
    return [*lines, EMPTY, *paragraph(_(_MARKS), width), EMPTY, *credits]


def explained_payout_table(
    width: int, _: Translator, race: int, variants: tuple[Variant, ...], sprint: bool = False
) -> list[Line]:
    """Draw a race's payout table, with its note."""
    note = payout_table_note(_, race, sprint=sprint)
    return [*payout_table(_, race, variants, width), *paragraph(note, width, "dim")]
