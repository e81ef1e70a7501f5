"""The deal, the lot and the die, drawn from whichever generator the caller brings."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from wc_core.actions import Deal, Roll
from wc_core.components import CARDS, DIE, HORSES, RACES, Card, Variant
from wc_core.state import Game


def deal(game: Game, rng: Random, cards: Sequence[Card] = CARDS) -> Deal:
    used = {card.name for race in game.races for card in race.field}
    deck = [card for card in cards if card.name not in used]
    rng.shuffle(deck)
    if Variant.DIVERSE_FIELD in game.variants:
        deck = _diverse(deck, game.length - len(game.races) - 1)
    return Deal(tuple(deck[: len(HORSES)]), rng.choice(game.richest))


def gives_diverse_fields(cards: Sequence[Card]) -> bool:
    return _to_spare(cards, RACES) >= 0


def _to_spare(cards: Sequence[Card], fields: int) -> int:
    """How many usable cards there are beyond those that so many diverse fields need."""
    heads = Counter(card.head for card in cards)
    return sum(min(count, fields) for count in heads.values()) - len(HORSES) * fields


def _diverse(deck: list[Card], fields_to_come: int) -> list[Card]:
    """The first card with each head, except those that later fields cannot do without."""
    heads, spare = Counter(card.head for card in deck), _to_spare(deck, fields_to_come)
    by_head: dict[int, Card] = {}
    for card in deck:
        scarce = heads[card.head] <= fields_to_come
        if card.head not in by_head and (spare > 0 or not scarce):
            by_head[card.head] = card
            spare -= scarce
    return list(by_head.values())


def roll(rng: Random) -> Roll:
    return Roll(rng.choice(DIE))
