"""A race's payout: what each horse pays, what each player gets, and why."""

from collections.abc import Iterator

from wc_core.components import PLACES, Variant
from wc_core.payout import Payout, PlacedBet
from wc_core.view import View
from wc_tui.client import reasons
from wc_tui.client.animation import Scene
from wc_tui.client.phrase import horse_name
from wc_tui.drawing import art, order, players, talk
from wc_tui.drawing.line import EMPTY, Line, flow, gap, join, paragraph, text, wrap
from wc_tui.text.i18n import Translator, dollars, signed_dollars
from wc_tui.text.names import player_name
from wc_tui.text.results import earnings, payout_order, working
from wc_tui.text.wording import RANKS

_ROOMY = 74
_STAKE, _SUM = 10, 8


def _amount(value: int, suffix: str = "") -> Line:
    return text(signed_dollars(value) + suffix, "good" if value > 0 else "bad" if value else "dim")


class _Sheet:
    def __init__(self, _: Translator, scene: Scene, view: View, payout: Payout, width: int) -> None:
        self._, self._scene, self._view, self._payout, self._width = _, scene, view, payout, width
        self._each, self._seats = earnings(payout), scene.update.table.seats
        self._turned = payout_order(payout)[: scene.turned]
        hidden = Variant.HIDDEN_BETS in view.variants
        self._bets = [
            b if b.horse in self._turned or not hidden else PlacedBet(b.seat, b.horse, None) for b in view.bets
        ]
        self.roomy = width >= _ROOMY

    def _rank(self, horse: int) -> int:
        at = list(self._each).index(horse)
        return at if at < PLACES else len(RANKS) - 1

    def horses(self, *, with_chips: bool) -> Iterator[Line]:
        _, view = self._, self._view
        for horse, each in self._each.items():
            line = order.tag(_, self._rank(horse)).fit(5) + talk.named(_, horse_name(view, horse), "bold")
            line = line.fit(11 + order.NAME)
            place, sum_, _each = working(_, view, self._payout, horse)
            backed = any(bet.horse == horse and bet.units for bet in view.bets)
            brief = _("{sum} a unit", sum=dollars(each)) if backed else _("no units on it")
            forms = (text(f"{place}, {sum_}", "dim"), text(sum_, "dim"), text(brief, "dim"))
            fitting = next((form for form in forms if len(line + form) <= self._width), forms[-1])
            yield line + fitting if horse in self._turned else line
            if with_chips:
                yield gap(9) + players.chips(self._bets, horse, self._width - 9)

    def also_ran(self) -> list[Line]:
        horses = payout_order(self._payout)[len(self._each) :]
        entries = (talk.badge(horse) + gap(1) + players.chips(self._bets, horse, 0) for horse in horses)
        return flow([text(self._("Also ran"), "dim"), *entries], self._width, 2)

    def _stake(self, seat: int, horse: int) -> Line:
        bet = next((bet for bet in self._bets if (bet.seat, bet.horse) == (seat, horse)), None)
        if bet is None:
            return text("·", "faint")
        chip = text("?" if bet.chip is None else str(bet.chip), f"{players.colour(seat)} bold")
        return chip + gap(1) + _amount(bet.units * self._each[horse]) if horse in self._turned and bet.units else chip

    def _waived(self, seat: int) -> bool:
        return self._payout.fined[seat] < self._payout.owed[seat]

    def table(self) -> Iterator[Line]:
        _, view, counted = self._, self._view, self._scene.counted
        horses = list(self._each) if self.roomy else []
        room = self._width - len(horses) * _STAKE - 2 * _SUM - 2

        def across(name: Line, stakes: list[Line], gain: Line, money: Line) -> Line:
            cells = (stake.fit(_STAKE, ">") for stake in stakes)
            return name.fit(room) + join(cells) + gain.fit(_SUM + 2, ">") + money.fit(_SUM, ">")

        places = [text(_(RANKS[self._rank(horse)]) + " ", "dim") + talk.badge(horse) for horse in horses]
        yield across(EMPTY, places, text(_("This race"), "dim"), text(_("Money"), "dim"))
        before = view.purses[-2] if len(view.purses) > 1 else (0,) * view.seats
        for at, seat in enumerate(self._seats):
            gain = view.money[at] - before[at]
            line = across(
                players.named(_, at, seat, room),
                [self._stake(at, horse) for horse in horses],
                _amount(gain, "*" if self._waived(at) else "") if counted else EMPTY,
                text(dollars(before[at] + round(gain * counted, -1)), "accent bold"),
            )
            yield line.on("panel") if at in self._scene.update.mine else line

    def footnote(self) -> list[Line]:
        if not any(map(self._waived, range(self._view.seats))):
            return []
        return paragraph(self._("* Too little money to pay all the fine."), self._width, "dim")

    def sentences(self, *, brief: bool) -> list[Line]:
        """For whoever is at this keyboard. A watcher is told of the race's biggest winner."""
        _, mine, payout = self._, self._scene.update.mine, self._payout
        best = max(range(self._view.seats), key=lambda seat: payout.won[seat] - payout.fined[seat])
        lines: list[Line] = []
        for seat in mine or [best]:
            parts = reasons.why(self._view, seat, None if len(mine) == 1 else player_name(self._seats[seat]))
            lines += wrap(join((talk.in_brief if brief else talk.spoken)(_, part) for part in parts), self._width)
        return lines


def statement(_: Translator, scene: Scene, width: int, rows: int, *, ascii_only: bool) -> list[Line]:
    """With as much of what is not essential as has room. Its height does not change as the chips are turned."""
    view = scene.view
    assert view and view.payout
    sheet = _Sheet(_, scene, view, view.payout, width)
    table, horses = list(sheet.table()), list(sheet.horses(with_chips=False))
    spare = rows - len(table) - len(horses)
    sentences = sheet.sentences(brief=False)
    sentences = (sentences if len(sentences) <= spare - 2 else sheet.sentences(brief=True))[: max(0, spare)]
    spare -= len(sentences)

    def if_room(lines: list[Line]) -> list[Line]:
        nonlocal spare
        lines = lines if len(lines) <= spare else []
        spare -= len(lines)
        return lines

    footnote, above_table = if_room(sheet.footnote()), if_room([EMPTY])
    if not sheet.roomy and if_room(horses):
        horses = list(sheet.horses(with_chips=True))
    above_sentences, also_ran = if_room([EMPTY]), if_room(sheet.also_ran())
    podium = if_room([*art.podium(_, view.podium, width, ascii_only=ascii_only), EMPTY])
    if scene.counted < 1:
        sentences, footnote = [EMPTY] * len(sentences), [EMPTY] * len(footnote)
    return [*podium, *horses, *also_ran, *above_table, *table, *footnote, *above_sentences, *sentences]
