"""The deal, the lot and the die, drawn from whichever generator the caller brings."""

from random import Random

from wc_core.actions import Deal, Roll
from wc_core.components import CARDS, DIE, HORSES, Card, Variant
from wc_core.state import Game


def deal(game: Game, rng: Random) -> Deal:
    used = {card.name for race in game.races for card in race.field}
    deck = [card for card in CARDS if card.name not in used]
    rng.shuffle(deck)
    if Variant.DIVERSE_FIELD in game.variants:
        by_head: dict[int, Card] = {}
        for card in deck:
            by_head.setdefault(card.head, card)
        deck = list(by_head.values())
    return Deal(tuple(deck[: len(HORSES)]), rng.choice(game.richest))


def roll(rng: Random) -> Roll:
    return Roll(rng.choice(DIE))
