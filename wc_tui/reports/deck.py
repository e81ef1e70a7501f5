"""A deck of horses as CSV, and a report on how evenly matched its horses are."""

from statistics import median

from msgspec.structs import astuple

from wc_core.chance import gives_diverse_fields
from wc_core.components import DIE, Card
from wc_tui.decks.header import COLUMNS
from wc_tui.files.spreadsheet import csv_bytes

# A horse is reported if its average move differs from the median horse's by more than this fraction.
_TOLERANCE = 0.1


def deck_csv(cards: tuple[Card, ...]) -> bytes:
    """Return a CSV file of these horses, which can be read back as a deck."""
    return csv_bytes([COLUMNS, *map(astuple, cards)])


def balance_text(cards: tuple[Card, ...]) -> str:
    """Return lines that name each horse that is too strong or too weak, and any variant that the deck rules out."""
    typical = median(map(_average_move, cards))
    lines = [
        f"{len(cards)} horses. The middle one averages {typical:.1f} spaces a roll, and the rulebook's all average 5."
    ]
    outliers = [card for card in cards if _is_outlier(card, typical)]
    for card in sorted(outliers, key=_average_move, reverse=True):
        average = _average_move(card)
        fault = "strong" if average > typical else "weak"
        lines.append(f"Too {fault}: {card.name}, at {average:.1f}.")
    if not outliers:
        lines.append(f"All are within {_TOLERANCE:.0%} of that.")
    if not gives_diverse_fields(cards):
        lines.append("It cannot be used with the diverse field, which needs three sets of seven different head values.")
    return "\n".join(lines)


def _average_move(card: Card) -> float:
    """Return how many spaces a horse moves, averaged over the faces of the die."""
    return sum(map(card.speed, DIE)) / len(DIE)


def _is_outlier(card: Card, typical: float) -> bool:
    """Return whether a horse's average move is further from the typical one than the tolerance allows."""
    deviation = abs(_average_move(card) / typical - 1)
    # Rounding keeps a floating-point error from reporting a horse that is exactly at the limit.
    return round(deviation, 6) > _TOLERANCE
