"""A table can play a sprint, or use the host's own deck."""

from tests.harness.host import play, until
from wc_core.components import Card, Variant
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.storage.rows import Deck

PONIES = Deck("ponies", tuple(Card(f"Pony {n}", 1 + n % 3, 9, 9, 9) for n in range(21)))


async def test_a_sprint_lasts_through_a_restart_and_is_not_a_variant(harness):
    await harness.game("ann", "bo", setup=[c.Configure(sprint=True)])
    await harness.restart()
    ann, bo = [await harness.guest(name, c.Join("friday")) for name in ("ann", "bo")]
    assert await ann.ask(c.Configure(sprint=False)) == "not-now"
    await play([ann, bo])
    assert ann.view.race == 1
    assert ann.view.payout.factor == 1
    assert ann.table.variants == ()
    assert ann.view.variants == ()


async def test_a_game_with_a_deck_goes_on_without_the_file_and_is_not_rated(harness):
    harness.host.services.deck = PONIES
    await harness.game("ann", "bo", setup=[c.Configure(deck=True)])
    await harness.restart()
    ann, bo = [await harness.guest(name, c.Join("friday")) for name in ("ann", "bo")]
    await play([ann, bo])
    assert {card for update in ann.all(m.Update) for card in update.view.field} == set(PONIES.cards)
    await ann.do(c.AskHistory())
    assert ann.last(m.History).you.rating is None
    assert ann.table.deck == "ponies"


async def test_a_deck_has_to_be_chosen_and_to_suit_the_variants(harness):
    ann = await harness.guest("ann", c.Join("friday"))
    assert await ann.ask(c.Configure(deck=True)) == "no-deck"
    harness.host.services.deck = PONIES
    bo = await harness.guest("bo", c.Join("friday"), c.Ready())
    assert bo.table.deck is None
    await ann.do(c.Configure(deck=True))
    await until(lambda: not bo.seat("bo").ready)
    diverse = (Variant.DIVERSE_FIELD,)
    assert await ann.ask(c.Configure(variants=diverse)) == "deck-not-diverse"
    await ann.do(c.Configure(variants=diverse, deck=False))
    assert await ann.ask(c.Configure(deck=True)) == "deck-not-diverse"
    assert await ann.ask(c.NewTournament("cup", variants=diverse, deck=True)) == "deck-not-diverse"
