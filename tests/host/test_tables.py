"""Guests make, join and play at tables, through the protocol."""

from tests.harness.host import IN_MEMORY_AND_OVER_SSH, play, until
from wc_core.components import Variant
from wc_core.record import read_record
from wc_net.limits import Limits
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.storage import games as stored_games
from wc_net.storage import tables as stored_tables

pytestmark = IN_MEMORY_AND_OVER_SSH


async def test_a_game_starts_with_two_seats_and_every_person_ready(harness):
    ann = await harness.guest("ann", c.Join("friday"), c.Ready())
    assert ann.table.stage == "waiting"
    bo = await harness.guest("bo", c.Join("Friday"))
    await ann.do(c.AddBot())
    assert ann.table.stage == "waiting"
    await bo.do(c.Ready())
    assert [seat.name for seat in bo.table.seats] == ["ann", "bo", "Dusty"]
    assert bo.view.phase == "betting"


async def test_changing_the_variants_asks_everyone_again(harness):
    ann = await harness.guest("ann", c.Join("friday"))
    bo = await harness.guest("bo", c.Join("friday"), c.Ready())
    assert await bo.ask(c.Configure(variants=())) == "not-owner"
    await ann.do(c.Configure(variants=(Variant.HIDDEN_BETS,)), c.Ready())
    assert ann.table.stage == "waiting"
    assert ann.seat("bo").ready is False


async def test_once_six_seats_are_taken_newcomers_watch(harness):
    ann = await harness.guest("ann", c.Join("friday"), *[c.AddBot()] * 5)
    assert await ann.ask(c.AddBot()) == "table-full"
    bo = await harness.guest("bo", c.Join("friday"))
    assert bo.update.mine == ()
    assert bo.table.watchers == ("bo",)
    await ann.do(c.Remove("Dusty"))
    await bo.do(c.Sit())
    assert bo.update.mine == (5,)


async def test_a_whole_game_ends_in_a_legal_record(harness):
    ann, bo = await harness.game("ann", "bo", setup=[c.AddBot(), c.Configure(variants=tuple(Variant))])
    assert await ann.ask(c.AskRecord(ann.table.game)) == "no-such-game"
    await play([ann, bo])
    await ann.do(c.AskRecord(ann.table.game))
    record = read_record(ann.last(m.GameRecord).json)
    assert record.players == ("ann", "bo", "Dusty")
    assert record.game.money == bo.view.money


async def test_the_host_checks_every_action(harness):
    people = await harness.game("ann", "bo")
    now, other = people if people[0].update.actions else people[::-1]
    before = harness.table().game
    bet = now.update.actions[0]
    assert await other.ask(bet) == "not-your-turn"
    assert await other.ask(c.PlaceBet(bet.seq, 1, 2, seat=now.update.mine[0])) == "not-your-seat"
    assert await now.ask(c.PlaceBet(bet.seq, 1, 0)) == "illegal"
    assert await now.ask(c.RollDie(bet.seq)) == "illegal"
    assert await now.ask(c.PlaceBet(bet.seq + 1, 1, 2)) == "stale"
    assert await now.ask(c.AddCompanion("cy")) in ("not-now", "not-owner")
    assert harness.table().game is before
    assert await now.ask(bet) is None
    assert await now.ask(bet) == "stale"


async def test_tables_run_side_by_side_and_the_lobby_follows(harness):
    cy = await harness.guest("cy", c.Browse())
    assert cy.last(m.Lobby).tables == ()
    people = [await harness.guest(name, c.QuickGame()) for name in ("ann", "bo")]
    harness.clock.advance(1)
    await until(lambda: len(cy.last(m.Lobby).tables) == 2)
    assert [(each.players, each.bots) for each in cy.last(m.Lobby).tables] == [(("ann",), 3), (("bo",), 3)]
    await play(people[:1])
    assert [person.table.stage for person in people] == ["finished", "playing"]


async def test_a_private_table_is_unlisted_and_needs_its_code(harness):
    ann = await harness.guest("ann", c.NewTable("Our Secret", private=True))
    bo = await harness.guest("bo", c.Browse())
    assert bo.last(m.Lobby).tables == ()
    assert await bo.ask(c.Join("our-secret")) == "code-needed"
    assert await bo.ask(c.Join("our-secret", watch=True)) == "code-needed"
    assert await bo.ask(c.Join("our-secret", "2222-2222")) == "wrong-code"
    assert await bo.ask(c.NewTable("our secret")) == "table-exists"
    await bo.do(c.Join("our-secret", ann.table.code.lower().replace("-", " ")))
    assert bo.update.mine == (1,)


async def test_a_watcher_sees_what_is_public_and_can_take_a_bots_seat(harness):
    (ann,) = await harness.game("ann", setup=[c.AddBot(), c.Configure(variants=(Variant.HIDDEN_BETS,))])
    await play([ann], lambda: ann.view.phase == "rolling" and bool(ann.update.actions))
    bo = await harness.guest("bo", c.Join("friday"))
    assert {bet.chip for bet in bo.view.bets} == {None}
    assert bo.view.hand == ()
    assert bo.update.actions == ()
    assert await bo.ask(c.RollDie(bo.update.seq)) == "not-seated"
    assert await bo.ask(c.Sit(0)) == "seat-taken"
    await play([ann], lambda: ann.view.phase == "payout")
    await bo.do(c.Sit(1))
    await play([ann, bo])
    assert stored_games.record(harness.store, ann.table.game).players == ("ann", "bo")


async def test_chat_reaches_everyone_in_any_script_and_is_paced(harness):
    ann, bo = await harness.game("ann", "bo")
    await ann.do(c.Say("加油 \x1b[2Jnaïve\u202e 🐎"), c.React("groan"))
    cy = await harness.guest("cy", c.Join("friday"))
    for person in (bo, cy):
        await until(lambda person=person: len(person.all(m.Chat)) == 2)
        heard = [(line.name, line.text, line.reaction) for line in person.all(m.Chat)]
        assert heard == [("ann", "加油 [2Jnaïve 🐎", None), ("ann", "", "groan")]
    assert [await bo.ask(c.Say("hi")) for _ in range(11)] == [None] * 10 + ["too-fast"]
    harness.clock.advance(1)
    await bo.do(c.Say("hi"))


async def test_a_rematch_keeps_seats_options_and_the_score(harness):
    ann, bo = await harness.game("ann", "bo", setup=[c.Configure(variants=(Variant.CROWDED_TRACK,), clock=30)])
    await play([ann, bo])
    first = ann.table.game
    winners = ann.view.winners
    await ann.do(c.Ready())
    await bo.do(c.Ready())
    assert bo.table.stage == "playing"
    assert bo.table.variants == ("crowded-track",)
    assert bo.table.clock == 30
    assert bo.table.game != first
    assert [seat.wins for seat in bo.table.seats] == [seat in winners for seat in range(2)]
    assert bo.view.money == (0, 0)


async def test_a_seat_in_a_waiting_room_is_freed_and_an_empty_table_closes(harness):
    ann = await harness.guest("ann", c.Join("friday"))
    bo = await harness.guest("bo", c.Join("friday"))
    cy = await harness.guest("cy", c.Join("friday", watch=True))
    await ann.do(c.Browse())
    await until(lambda: [(seat.name, seat.owner) for seat in bo.table.seats] == [("bo", True)])
    await bo.do(c.Browse())
    await until(lambda: cy.last(m.Left) == m.Left("table-closed"))
    assert harness.host.tables.loaded == {}
    assert stored_tables.find(harness.store, "friday") is None


async def test_one_guest_cannot_fill_the_host_with_tables(harness):
    ann = await harness.guest("ann")
    assert [await ann.ask(c.QuickGame()) for _ in range(9)] == [None] * 8 + ["too-many-tables"]
    await ann.do(c.Browse(give_up=True), c.QuickGame())
    assert len(harness.host.tables.loaded) == 8


async def test_a_watcher_never_goes_by_a_seats_name(harness):
    (ann,) = await harness.game("ann", setup=[c.AddBot()])
    eve = await harness.guest("Dusty", c.Join("friday"), c.Say("hi"))
    assert eve.table.watchers == ("Dusty 2",)
    assert eve.last(m.Chat).name == "Dusty 2"
    await ann.do(c.Remove("Dusty 2"))
    await until(lambda: eve.last(m.Left))


async def test_empty_tables_make_room_when_memory_is_full(harness, monkeypatch):
    monkeypatch.setattr(Limits, "tables", 2)
    ann = await harness.guest("ann", *[c.QuickGame()] * 3)
    await harness.guest("bo", c.QuickGame())
    assert await (await harness.guest("cy")).ask(c.QuickGame()) == "host-full"
    assert ann.table.name in harness.host.tables.loaded


async def test_a_move_to_another_table_that_cannot_be_saved_changes_nothing(harness):
    ann = await harness.guest("ann", c.Join("friday"))
    harness.db.execute("PRAGMA query_only = ON")
    assert await ann.ask(c.Join("saturday")) == "not-saved"
    await ann.do(c.Say("still here"), c.Browse())
    harness.db.execute("PRAGMA query_only = OFF")
    bo = await harness.guest("bo", c.Join("friday", watch=True), c.Browse())
    assert bo.last(m.Left) == m.Left("table-closed")
