"""Help: the keys, the rules and the payout table."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from wc_core.components import FINE, PACE_BONUS, Variant
from wc_core.payout import factor
from wc_tui.drawing.bars import Keys, heading
from wc_tui.drawing.line import EMPTY, Line, beside, paragraph, text
from wc_tui.drawing.money import payout_table
from wc_tui.screens.dialogs import Reader
from wc_tui.text import rulebook, wording
from wc_tui.text.i18n import N_, Translator, dollars

if TYPE_CHECKING:
    from wc_tui.shell import Shell

_EVERYWHERE = (
    ("Enter", N_("the usual choice")),
    ("Esc", N_("back")),
    ("s", N_("settings")),
    ("?", N_("help")),
    ("q", N_("leave")),
)
_MARKS = N_("On the track, ◇ is where a horse would land, ✕ where it is blocked, and ◆ the pace chip. A z means away.")


class Help(Reader):
    def __init__(self, shell: Shell, keys: Keys) -> None:
        code = shell.session.me.code if shell.session.me else None
        _ = shell.session.settings.translator
        super().__init__(shell, _("Help"), lambda width: _help(_, width, tuple(keys), code))

    def press(self, key: str) -> bool:
        return super().press("escape" if key == "?" else key)


@lru_cache(maxsize=32)
def _help(_: Translator, width: int, keys: tuple[tuple[str, str], ...], code: str | None) -> list[Line]:
    every = dict(keys) | {key: _(label) for key, label in _EVERYWHERE if key not in dict(keys)}
    entries = [text(key, "accent bold").fit(7) + text(label) for key, label in every.items()]
    count = max(1, width // 24)
    rows = -(-len(entries) // count)
    columns = ((entries[at : at + rows], width // count) for at in range(0, len(entries), rows))
    lines = [heading(_("Keys"), width), *beside(*columns)]
    if code:
        lines += paragraph(_("Your rejoin code is {code}.", code=code), width, "info")
    lines += [EMPTY, heading(_("Payout table"), width), *payouts(_, width, 1, ())]
    for title, words in rulebook.RULES:
        lines += [EMPTY, heading(_(title), width), *paragraph(_(words), width)]
    lines += [EMPTY, heading(_("Variants"), width)]
    for name, words in wording.VARIANTS.values():
        lines += paragraph(f"{_(name)}: {_(words)}", width)
    return [*lines, EMPTY, *paragraph(_(_MARKS), width), EMPTY, *paragraph(_(rulebook.CREDIT), width, "dim")]


def payouts(_: Translator, width: int, race: int, variants: tuple[Variant, ...]) -> list[Line]:
    note = _(
        "For each unit. Pace chip: {bonus} more. Last horse: {fine} fine.",
        bonus=dollars(PACE_BONUS * factor(race)),
        fine=dollars(FINE * factor(race)),
    )
    doubling = _("These are race 3's doubled amounts.") if factor(race) > 1 else _("Race 3 doubles everything.")
    return [*payout_table(_, race, variants), *paragraph(f"{note} {doubling}", width, "dim")]
