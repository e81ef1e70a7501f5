"""Dealing and rolling, with a random generator that the caller provides."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from wc_core.actions import Deal, Roll
from wc_core.components import CARDS, DIE, HORSES, RACES, Card, Variant
from wc_core.state import Game


def deal(game: Game, rng: Random, cards: Sequence[Card] = CARDS) -> Deal:
    """Deal the next race from the cards not yet used, and draw its starter from among the richest seats."""
    used = {card.name for race in game.races for card in race.field}
    deck = [card for card in cards if card.name not in used]
    rng.shuffle(deck)
    if Variant.DIVERSE_FIELD in game.variants:
        later_fields = game.length - len(game.races) - 1
        deck = _one_card_per_head(deck, later_fields)
    return Deal(tuple(deck[: len(HORSES)]), rng.choice(game.richest))


def gives_diverse_fields(cards: Sequence[Card]) -> bool:
    """Return whether the deck can give every race of a game seven horses with different head values."""
    return _spare_cards(cards, RACES) >= 0


def _spare_cards(cards: Sequence[Card], fields: int) -> int:
    """Count the usable cards left over after dealing `fields` diverse fields. A negative count is a shortage."""
    cards_by_head = Counter(card.head for card in cards)
    # A diverse field can use only one card of each head value.
    usable = sum(min(count, fields) for count in cards_by_head.values())
    return usable - len(HORSES) * fields


def _one_card_per_head(deck: list[Card], later_fields: int) -> list[Card]:
    """Return the deck's first card of each head value, leaving out those that later fields cannot do without."""
    cards_by_head = Counter(card.head for card in deck)
    spare = _spare_cards(deck, later_fields)
    chosen: dict[int, Card] = {}
    for card in deck:
        if card.head in chosen:
            continue
        if cards_by_head[card.head] > later_fields:
            chosen[card.head] = card
        elif spare > 0:
            chosen[card.head] = card
            spare -= 1
    return list(chosen.values())


def roll(rng: Random) -> Roll:
    """Roll the die."""
    return Roll(rng.choice(DIE))
