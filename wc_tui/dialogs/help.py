"""Help: the keys of the screen that it was opened on, the rules and the payout table."""

from functools import lru_cache

from textual.binding import Binding

from wc_core.components import FINE, PACE_BONUS, Variant
from wc_core.payout import factor
from wc_tui.client.session import Session
from wc_tui.dialogs.reader import READER_KEYS, Reader
from wc_tui.drawing.bars import heading
from wc_tui.drawing.line import EMPTY, Line, beside, paragraph, text
from wc_tui.drawing.money import payout_table
from wc_tui.text import rulebook, wording
from wc_tui.text.i18n import N_, Translator, dollars
from wc_tui.widgets.key_bar import LEAVE, ShownKey
from wc_tui.widgets.lines import Lines

_MARKS = N_(
    "On the track, ◇ is where a horse would land, ✕ where it is blocked, and ◆ the pace chip. "
    "Marks such as ● and ▲ are the players who back it."
)
_MODEL_MADE = N_("The Chinese text is model-made, as are the horses' and bots' Chinese names.")


class Help(Reader, inherit_bindings=False):
    BINDINGS = [*READER_KEYS, Binding("question_mark,f1", "dismiss"), *LEAVE]

    def __init__(self, session: Session, keys: tuple[ShownKey, ...]) -> None:
        settings, notes = session.settings, tuple(session.code_note())
        super().__init__(settings, settings.translator("Help"), lambda: Lines(_help, settings.translator, keys, notes))


def _help(width: int, _: Translator, keys: tuple[ShownKey, ...], notes: tuple[str, ...]) -> list[Line]:
    entries = [text(key.display, "accent bold").fit(7) + text(key.label) for key in keys]
    count = max(1, width // 24)
    rows = max(1, -(-len(entries) // count))
    columns = [(entries[at : at + rows], width // count) for at in range(0, len(entries), rows)]
    lines = [heading(_("Keys"), width), *beside(*columns)]
    return [*lines, *(line for note in notes for line in paragraph(note, width, "info")), *_rules(width, _)]


@lru_cache(maxsize=16)
def _rules(width: int, _: Translator) -> list[Line]:
    lines = [EMPTY, heading(_("Payout table"), width), *payouts(width, _, 1, ())]
    for title, words in rulebook.RULES:
        lines += [EMPTY, heading(_(title), width), *paragraph(_(words), width)]
    lines += [EMPTY, heading(_("Variants"), width)]
    for name, words in wording.VARIANTS.values():
        lines += paragraph(f"{_(name)}: {_(words)}", width)
    credits = paragraph(f"{_(rulebook.CREDIT)} {_(_MODEL_MADE)}", width, "dim")
    return [*lines, EMPTY, *paragraph(_(_MARKS), width), EMPTY, *credits]


def payouts(width: int, _: Translator, race: int, variants: tuple[Variant, ...], sprint: bool = False) -> list[Line]:
    note = _(
        "For each unit. Pace chip: {bonus} more. Last horse: {fine} fine.",
        bonus=dollars(PACE_BONUS * factor(race)),
        fine=dollars(FINE * factor(race)),
    )
    doubling = _("These are race 3's doubled amounts.") if factor(race) > 1 else _("Race 3 doubles everything.")
    return [*payout_table(_, race, variants, width), *paragraph(note if sprint else f"{note} {doubling}", width, "dim")]
