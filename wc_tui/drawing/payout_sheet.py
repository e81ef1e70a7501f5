"""Draw a race's payout: what each horse pays, what each player gets, and why."""

from collections.abc import Iterator

from wc_core.components import PLACES, Variant
from wc_core.payout import Payout, PlacedBet
from wc_core.view import View
from wc_tui.client import reasons
from wc_tui.client.animation import Scene
from wc_tui.client.phrase import horse_name
from wc_tui.drawing import art, order, players, talk
from wc_tui.drawing.line import EMPTY, Line, flow, gap, join, paragraph, text, wrap
from wc_tui.drawing.purses import gain_or_loss
from wc_tui.text.i18n import Translator, dollars, signed_dollars
from wc_tui.text.names import player_name
from wc_tui.text.results import earnings_per_unit, explain_rate, explain_rate_briefly, payout_order
from wc_tui.text.wording import RANKS

_MIN_WIDTH_FOR_BET_COLUMNS = 74
_RANK_WIDTH = 5
# A horse's name starts after its rank, its badge and a space.
_NAME_INDENT = 9
_BET_WIDTH = 10
_GAIN_WIDTH = 10
_MONEY_WIDTH = 8


def _gain_or_loss(amount: int, suffix: str = "") -> Line:
    """Draw a signed amount of money, in the colour of a gain, a loss or neither."""
    return gain_or_loss(amount, signed_dollars(amount) + suffix)


class _PayoutSections:
    """A drawer of each section of the payout sheet, for one frame of its animation."""

    def __init__(self, _: Translator, scene: Scene, view: View, payout: Payout, width: int) -> None:
        self._translator = _
        self._scene = scene
        self._view = view
        self._payout = payout
        self._width = width
        self._seats = scene.update.table.seats
        self._per_unit = earnings_per_unit(payout)
        self._revealed_horses = payout_order(payout)[: scene.turned]
        self._bets = tuple(self._bet_as_shown(bet) for bet in view.bets)
        self._marks = players.marks_of(self._seats)
        self._has_bet_columns = width >= _MIN_WIDTH_FOR_BET_COLUMNS

    def _bet_as_shown(self, bet: PlacedBet) -> PlacedBet:
        """Return a bet with its chip face down if bets are hidden and the animation has not reached its horse."""
        if Variant.HIDDEN_BETS in self._view.variants and bet.horse not in self._revealed_horses:
            return PlacedBet(bet.seat, bet.horse, None)
        return bet

    def _rank_of(self, horse: int) -> int:
        """Return the index in `RANKS` of one of the first three horses, or of the last."""
        index = list(self._per_unit).index(horse)
        return index if index < PLACES else len(RANKS) - 1

    def horse_rows(self) -> Iterator[Line]:
        """Yield each horse that pays or is fined, with the working of what a unit on it gets.

        If the table of players has no columns for their chips, those go beside the horse, and the working below it.
        """
        _ = self._translator
        for horse in self._per_unit:
            line = order.rank_tag(_, self._rank_of(horse)).fit(_RANK_WIDTH)
            line += talk.badge_and_name(_, horse_name(self._view, horse), "bold")
            line = line.fit(_NAME_INDENT + order.HORSE_NAME_WIDTH + 2)
            room = self._width - len(line)
            if self._has_bet_columns:
                yield line + self._working(horse, room)
            else:
                yield line + players.chips_on_horse(self._bets, self._marks, horse, room)
                working = self._working(horse, self._width - _RANK_WIDTH)
                yield gap(min(_RANK_WIDTH, self._width - len(working))) + working

    def _working(self, horse: int, width: int) -> Line:
        """Draw how much a unit on a horse earns and why, in the fullest words that fit, once it is revealed."""
        if horse not in self._revealed_horses:
            return EMPTY
        _ = self._translator
        place, calculation, _per_unit = explain_rate(_, self._view, self._payout, horse)
        brief = explain_rate_briefly(_, self._view, self._payout, horse)
        wordings = [calculation, brief, brief.replace(" + ", "+").replace(" = ", "=")]
        if self._has_bet_columns:
            wordings.insert(0, f"{place}, {calculation}")
        lines = [text(words, "dim") for words in wordings]
        return next((line for line in lines if len(line) <= width), lines[-1])

    def unplaced_horses(self) -> list[Line]:
        """Draw the horses that neither pay nor are fined, with the chips on them."""
        _ = self._translator
        horses = payout_order(self._payout)[len(self._per_unit) :]
        entries = (
            talk.horse_badge(horse) + gap(1) + players.chips_on_horse(self._bets, self._marks, horse, 0)
            for horse in horses
        )
        return flow([text(_("Also ran"), "dim"), *entries], self._width, 2)

    def _bet_cell(self, seat: int, horse: int) -> Line:
        """Draw a seat's chip on a horse, and once that is revealed what it won or lost."""
        bet = next((bet for bet in self._bets if bet.seat == seat and bet.horse == horse), None)
        if bet is None:
            return text("·", "faint")
        cell = text(players.chip_face(bet), f"{players.colour(self._marks[seat])} bold")
        if horse in self._revealed_horses and bet.units:
            cell += gap(1) + _gain_or_loss(bet.units * self._per_unit[horse])
        return cell

    def _cannot_pay_fine(self, seat: int) -> bool:
        """Return whether a seat had too little money to pay the whole of its fine."""
        return self._payout.fined[seat] < self._payout.owed[seat]

    def player_table(self) -> Iterator[Line]:
        """Yield a heading, and a row for each player with their bets, their gain in this race and their money."""
        _ = self._translator
        view = self._view
        counted = self._scene.counted
        horses = list(self._per_unit) if self._has_bet_columns else []
        name_width = self._width - len(horses) * _BET_WIDTH - _GAIN_WIDTH - _MONEY_WIDTH

        def table_row(name: Line, bets: list[Line], gain: Line, money: Line) -> Line:
            bet_cells = join(bet.fit(_BET_WIDTH, ">") for bet in bets)
            return name.fit(name_width) + bet_cells + gain.fit(_GAIN_WIDTH, ">") + money.fit(_MONEY_WIDTH, ">")

        headings = [text(_(RANKS[self._rank_of(horse)]) + " ", "dim") + talk.horse_badge(horse) for horse in horses]
        yield table_row(EMPTY, headings, text(_("This race"), "dim"), text(_("Money"), "dim"))
        money_before = view.purses[-2] if len(view.purses) > 1 else (0,) * view.seats
        for seat, info in enumerate(self._seats):
            gain = view.money[seat] - money_before[seat]
            footnote_mark = "*" if self._cannot_pay_fine(seat) else ""
            line = table_row(
                players.mark_and_name(_, seat, info, name_width),
                [self._bet_cell(seat, horse) for horse in horses],
                _gain_or_loss(gain, footnote_mark) if counted else EMPTY,
                text(dollars(money_before[seat] + round(gain * counted, -1)), "accent bold"),
            )
            yield line.on("panel") if seat in self._scene.update.mine else line

    def footnote(self) -> list[Line]:
        """Draw the note about fines that could not be paid, or no lines if all were."""
        _ = self._translator
        if not any(map(self._cannot_pay_fine, range(self._view.seats))):
            return []
        return paragraph(_("* Too little money to pay all the fine."), self._width, "dim")

    def explanations(self, *, brief: bool) -> list[Line]:
        """Draw the sentence that explains the result of each player at this keyboard.

        A watcher gets the one for the race's biggest winner. If `brief`, horses are shown without their names.
        """
        _ = self._translator
        own_seats = self._scene.update.mine
        payout = self._payout
        biggest_winner = max(range(self._view.seats), key=lambda seat: payout.won[seat] - payout.fined[seat])
        draw_phrase = talk.draw_brief_phrase if brief else talk.draw_phrase
        lines: list[Line] = []
        for seat in own_seats or [biggest_winner]:
            player = None if len(own_seats) == 1 else player_name(self._seats[seat])
            sentence = join(draw_phrase(_, part) for part in reasons.explain_result(self._view, seat, player))
            lines += wrap(sentence, self._width)
        return lines


def draw_payout_sheet(_: Translator, scene: Scene, width: int, rows: int, *, ascii_only: bool) -> list[Line]:
    """Draw a race's payout, with as many of the optional sections as fit in `rows`.

    The height stays the same throughout the animation.
    """
    view = scene.view
    assert view and view.payout
    sections = _PayoutSections(_, scene, view, view.payout, width)
    table = list(sections.player_table())
    horses = list(sections.horse_rows())
    free_rows = rows - len(table) - len(horses)
    explanations = sections.explanations(brief=False)
    if len(explanations) > free_rows - 2:
        explanations = sections.explanations(brief=True)
    if len(explanations) > free_rows:
        explanations = []
    free_rows -= len(explanations)

    def take_if_room(lines: list[Line]) -> list[Line]:
        """Reserve rows for a section and return it, or return no lines if it does not fit."""
        nonlocal free_rows
        if len(lines) > free_rows:
            return []
        free_rows -= len(lines)
        return lines

    footnote = take_if_room(sections.footnote())
    above_table = take_if_room([EMPTY])
    above_explanations = take_if_room([EMPTY])
    unplaced = take_if_room(sections.unplaced_horses())
    podium = take_if_room([*art.draw_podium(_, view.podium, width, ascii_only=ascii_only), EMPTY])
    if scene.counted < 1:
        explanations = [EMPTY] * len(explanations)
        footnote = [EMPTY] * len(footnote)
    return [*podium, *horses, *unplaced, *above_table, *table, *footnote, *above_explanations, *explanations]
