"""Draw one horse's card in the bet panel, and the betting slip that says what a bet on it would pay."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from wc_core import payout
from wc_core.components import FINE, PACE_BONUS, Symbol
from wc_core.payout import PlacedBet, factor
from wc_core.view import View
from wc_net.protocol.messages import Odds
from wc_tui.client.running_order import known_bets
from wc_tui.drawing import art, players
from wc_tui.drawing.line import EMPTY, Line, gap, join, paragraph, text
from wc_tui.drawing.talk import horse_style
from wc_tui.text import names, wording
from wc_tui.text.i18n import Translator, dollars, percent, signed_dollars

_SPEED_OF_A_FULL_BAR = 20
_MIN_SPEED_BAR_WIDTH = 5
_SYMBOL_LABEL_WIDTH = 11
_CHIP_WIDTH = len("(2)")


class BetPanelState(NamedTuple):
    """Everything that the bet panel is drawn from."""

    translator: Translator
    view: View
    marks: tuple[int, ...]
    """The number of each seat's mark."""
    horse: int | None
    """The selected horse, or None if the player is not choosing one."""
    chip: int
    """The selected chip."""
    covered: bool
    """Whether the player's own chips are concealed from someone else at the same screen."""
    with_odds: bool
    """Whether there is a row for the odds. It stays blank until `odds` have arrived."""
    odds: tuple[Odds, ...] | None
    ascii_only: bool
    is_touch: bool = False

    @property
    def bets(self) -> tuple[PlacedBet, ...]:
        """Return the bets, with only those chips face up that may be shown."""
        return known_bets(self.view, self.covered)

    def format_winnings(self, horse: int, chip: int | None) -> list[str]:
        """Return what a new chip on the horse would earn for win, place and show, such as "$300".

        With no chip, return what this seat's bet on it would earn. Amounts that face-down chips affect start with "~".
        """
        view = self.view
        if chip is None:
            own_bet = view.bet(view.seat, horse)
            bets = view.bets
            units = own_bet.units if own_bet else 1
        else:
            bets = (*view.bets, PlacedBet(0, horse, chip))
            units = chip
        prefix = "~" if any(bet.chip is None for bet in bets if bet.horse == horse) else ""
        return [prefix + dollars(rate * units) for rate in payout.rates(bets, horse, view.race, view.variants)]


def header_line(betting: BetPanelState, horse: int, width: int) -> Line:
    """Draw the top of a card: the horse's number and name, on its colour."""
    name = names.translated_horse_name(betting.translator, betting.view.field[horse - 1].name)
    return text(f" {horse} {name}", horse_style(horse)).fit(width, fill=horse_style(horse))


def running_style_line(betting: BetPanelState, horse: int) -> Line:
    """Draw the few words that say how a horse runs, such as "steady runner"."""
    return text(betting.translator(wording.running_style(betting.view.field[horse - 1])), "accent")


def start_line(betting: BetPanelState, horse: int) -> Line:
    """Draw how far behind the starting line a horse's gate is."""
    _ = betting.translator
    behind = -betting.view.positions[horse - 1]
    return text(_("starts {spaces} back", spaces=behind) if behind else _("starts first"), "dim")


def speed_lines(betting: BetPanelState, horse: int, width: int) -> list[Line]:
    """Draw a line for each of the die's symbols, with the spaces that the horse moves, and a bar if there is room."""
    _ = betting.translator
    card = betting.view.field[horse - 1]
    full_bar_width = width - _SYMBOL_LABEL_WIDTH - len(" 20 ")
    lines = []
    for symbol in Symbol:
        spaces = card.speed(symbol)
        line = text(f"{art.GLYPHS[symbol]} {_(wording.SYMBOLS[symbol])}", "dim").fit(_SYMBOL_LABEL_WIDTH)
        line += text(f"{spaces:3}", "bold")
        if full_bar_width >= _MIN_SPEED_BAR_WIDTH:
            bar_width = min(full_bar_width, ceil(spaces * full_bar_width / _SPEED_OF_A_FULL_BAR))
            line += text(" " + "━" * bar_width, "info")
        lines.append(line)
    return lines


def winnings_line(betting: BetPanelState, horse: int) -> Line:
    """Draw what the player gets if the horse wins, for their chip on it or else for the selected chip.

    A watcher is shown what one unit would get.
    """
    _ = betting.translator
    view = betting.view
    if view.seat is None:
        return text(_("{amount} a unit", amount=betting.format_winnings(horse, 1)[0]), "good")
    own_bet = view.bet(view.seat, horse)
    if betting.covered or not (own_bet or view.hand):
        return EMPTY
    if own_bet:
        chip = own_bet.units
        amount = betting.format_winnings(horse, None)[0]
    else:
        chip = betting.chip if betting.chip in view.hand else max(view.hand)
        amount = betting.format_winnings(horse, chip)[0]
    outcome = _("wins {amount}", amount=amount) if chip else _("is a bluff")
    return text(f"{chip} {outcome}", "good" if own_bet else "dim")


def win_chance_lines(betting: BetPanelState, horse: int) -> list[Line]:
    """Draw one line with the horse's chance of winning, or no lines if odds are off."""
    if not betting.with_odds:
        return []
    if not betting.odds:
        return [EMPTY]
    _ = betting.translator
    return [text(_("{chance} to win", chance=percent(betting.odds[horse - 1].win)), "info")]


def bets_line(betting: BetPanelState, horse: int, width: int) -> Line:
    """Draw everyone's chips on the horse, after a label if there is room."""
    _ = betting.translator
    label = text(_("bets") + " ", "dim")
    chips = players.chips_on_horse(betting.bets, betting.marks, horse, width - len(label))
    if not chips:
        return text(_("no bets yet"), "dim")
    return label + chips if len(label + chips) <= width else chips


def portrait_rows(portrait_size: str | None) -> int:
    """Return the rows that a horse's portrait takes on a card."""
    if portrait_size is None:
        return 0
    _width, height = art.HORSE_SIZES[portrait_size]
    # The largest picture fills its height, so a blank row parts it from the header, which has the same colour.
    return height + 1 if portrait_size == "huge" else height


def draw_card(betting: BetPanelState, horse: int, width: int, portrait_size: str | None) -> tuple[Line, ...]:
    """Draw a horse's whole card."""
    if horse != betting.horse:
        # The card is the same whichever other horse is selected, so it can stay cached as the selection moves.
        betting = betting._replace(horse=None)
    return _draw_cached_card(betting, horse, width, portrait_size)


@lru_cache(maxsize=256)
def _draw_cached_card(betting: BetPanelState, horse: int, width: int, portrait_size: str | None) -> tuple[Line, ...]:
    """Draw a card's header, its portrait if it has one, and its lines of facts."""
    is_selected = horse == betting.horse
    portrait: tuple[Line, ...] = ()
    if portrait_size:
        pose = art.STRETCHED if is_selected else art.STANDING
        portrait = art.draw_horse(horse, portrait_size, ascii_only=betting.ascii_only, pose=pose)
    blank_rows = [EMPTY] * (portrait_rows(portrait_size) - len(portrait))
    facts = [
        running_style_line(betting, horse),
        start_line(betting, horse),
        *speed_lines(betting, horse, width - 1),
        *win_chance_lines(betting, horse),
        bets_line(betting, horse, width - 1),
        winnings_line(betting, horse),
    ]
    return (
        header_line(betting, horse, width),
        *(line.fit(width, "^").on("turf") for line in (*blank_rows, *portrait)),
        *((gap(1) + line).fit(width).on("select" if is_selected else "panel") for line in facts),
    )


def draw_slip(betting: BetPanelState, width: int) -> list[Line]:
    """Draw the chips in the player's hand, and what the selected chip would win or lose on the selected horse."""
    if not betting.view.hand:
        return []
    return [_hand_line(betting, selected_chip_index(betting), width), *draw_outcomes(betting, width)]


def selected_chip_index(betting: BetPanelState) -> int | None:
    """Return where in the player's hand the selected chip is, or None if no choice of chip is to be shown."""
    view = betting.view
    if not betting.horse or betting.chip not in view.hand or not view.choices or betting.covered:
        return None
    return view.hand.index(betting.chip)


def draw_outcomes(betting: BetPanelState, width: int) -> list[Line]:
    """Draw a heading, and what the selected bet would get for each place, for the pace chip and for coming last."""
    _ = betting.translator
    view = betting.view
    if betting.horse is None or selected_chip_index(betting) is None:
        return []
    if betting.chip == 0:
        return paragraph(_("A 0 is a bluff: no winnings, no fine."), width)
    multiplier = betting.chip * factor(view.race)
    places = [f"{_(ordinal)} {_(place)}" for ordinal, place in zip(wording.ORDINALS, wording.PLACES, strict=False)]
    winnings = betting.format_winnings(betting.horse, betting.chip)
    return [
        text(_("As the bets stand:"), "dim"),
        *(_outcome_line(place, amount, "good", width) for place, amount in zip(places, winnings, strict=True)),
        _outcome_line(_("pace chip"), signed_dollars(PACE_BONUS * multiplier), "good", width),
        _outcome_line(_("last"), dollars(-FINE * multiplier), "bad", width),
    ]


def _hand_line(betting: BetPanelState, selected_index: int | None, width: int) -> Line:
    """Draw the chips in hand, such as "Chips [2] (1) (1)". The spaces and then the label go if room is short."""
    _ = betting.translator
    chips = []
    for index, chip in enumerate(betting.view.hand):
        face = "?" if betting.covered else str(chip)
        chips.append(text(f"[{face}]", "goldink on gold bold") if index == selected_index else text(f"({face})"))
    label = text(_("Chips") + " ", "dim").cut(0, width - _CHIP_WIDTH * len(chips))
    spaced = label + join(chips, gap(1))
    return spaced if len(spaced) <= width else label + join(chips)


def _outcome_line(label: str, amount: str, amount_style: str, width: int) -> Line:
    """Draw a line of the slip, with its label on the left and its amount on the right."""
    right = text(amount, f"{amount_style} bold")
    return text(label).fit(width - len(right)) + right
