"""What a room can see at a glance, and the help and words that players can give each other."""

import re

import pytest
from msgspec.structs import replace

from tests.harness.games import VARIANT_SETS, random_game, updates
from tests.harness.player import XTERM, Player, at_table, on_my_move, press_enter
from tests.harness.venue import StoppedClock, play, until
from wc_core.components import CARDS, Variant
from wc_core.events import CameHome
from wc_core.view import view_of
from wc_net.host.table.seating import BOT_NAMES
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_tui.client import reasons
from wc_tui.client.animation import animate
from wc_tui.client.pacer import PAYOUT_SECONDS
from wc_tui.client.running_order import outlook
from wc_tui.drawing import players
from wc_tui.drawing.moment import moment
from wc_tui.text import names, wording
from wc_tui.text.i18n import translator

ENGLISH = translator("en")


@pytest.mark.parametrize("variants", VARIANT_SETS, ids="+".join)
def test_if_it_ended_now_is_what_the_rules_pay_when_it_does(variants):
    for seed in range(6):
        before = None
        for action, game, _events in random_game(5, variants, seed):
            view = view_of(game, None, face_up=True)
            if view.payout:
                at_the_line = replace(before, positions=view.positions, podium=view.podium, pace=view.pace)
                now = outlook(at_the_line, action.horse)
                assert (now.order[:3], now.order[-1], now.money) == (view.podium, view.payout.last, view.money)
            before = view


def test_with_hidden_bets_it_uses_only_what_the_viewer_knows():
    game = next(game for _, game, _ in random_game(4, (Variant.HIDDEN_BETS,), 1) if len(game.race.turns) == 20)
    own, watchers = outlook(view_of(game, 0)), outlook(view_of(game, None))
    assert (own.guessed, own == watchers, outlook(view_of(game, 0), covered=True)) == (True, False, watchers)


@pytest.mark.parametrize("size", [(40, 20), (80, 24), (120, 30)], ids=str)
async def test_a_race_shows_who_leads_who_is_last_whose_they_are_and_what_is_at_stake(venue, size):
    ann = await on_my_move(venue, lambda view: len(view.turns) > 14, size=size)
    view, rows = ann.table_session.latest.view, ann.text.splitlines()
    now = outlook(view)
    for horse, rank in ((now.order[0], "1st"), (now.order[-1], "last")):
        row = (
            next(row for row in rows if re.search(rf"{rank} +{horse} ", row))
            if size[0] > 100
            else rows[horse + (size[0] > 40)]
        )
        assert rank in row
        assert all(players.MARKS[bet.seat] in row for bet in view.bets if bet.horse == horse)
    assert (view.money, any(now.money)) == ((0, 0), True)
    assert all(f"${cash:,}" in ann.text or f"${cash}" in ann.text for cash in now.money)
    assert ("gate" in "".join(rows[:9]) and size[0] < 100, "sadl" in ann.text) == (False, False)


def test_a_win_names_its_backers_and_what_they_get():
    every = updates("game-betting-slips")
    at = next(at for at, update in enumerate(every) if any(isinstance(e, CameHome) for e in update.events))
    scene = [beat.scene for beat in animate(every[at - 1], every[at]) if beat.scene.banner][-1]
    shown = " ".join(map(str, moment(ENGLISH, scene, 100, 9, covered=False, ascii_only=False)))
    prize, seats = next(u.view.payout for u in every if u.view.payout).prizes[0], scene.update.table.seats
    backers = [bet for bet in scene.view.bets if bet.horse == prize.horse]
    assert backers
    assert all(f"{seats[b.seat].name} +${b.units * (prize.rate + prize.pace)}" in shown for b in backers)


def test_the_sentence_adds_up_to_what_a_player_won_or_lost():
    openings = set()
    for seed in range(40):
        for view in (view_of(game, 0) for _, game, _ in random_game(4, (), seed) if game.race.payout):
            said = "".join(part.text(ENGLISH) for part in reasons.why(view, 0)).replace(",", "")
            amounts = [int(sign + digits) for sign, digits in re.findall(r"\(([+-])\$(\d+)\)", said)]
            won, owed, fined = view.payout.won[0], view.payout.owed[0], view.payout.fined[0]
            assert (sum(amounts), "below $0" in said) == (won - owed, fined < owed)
            assert won == fined or f"${abs(won - fined)}:" in said
            openings.add(re.match(r"You (won nothing|won|lost|broke)", said)[1])
    assert openings == {"won", "won nothing", "lost", "broke"}


def test_every_horse_and_bot_has_a_chinese_name_and_a_person_keeps_theirs():
    assert (tuple(card.name for card in CARDS), BOT_NAMES) == (names.HORSES, names.BOTS)
    for _ in map(translator, ("zh_CN", "zh_TW")):
        assert len({_(name) for name in (*names.HORSES, *names.BOTS) if not _(name).isascii()}) == 34
        assert (names.of_seat(_, m.SeatInfo("Maple")), names.of_horse(_, "Win")) == ("Maple", "Win")


def test_characters():
    by_name = {card.name: wording.character(card) for card in CARDS}
    assert [by_name[name] for name in ("Sysonby", "Regret", "Alsab", "Whirlaway")] == [
        "steady runner",
        "all or nothing",
        "needs luck",
        "up and down",
    ]


@pytest.mark.parametrize("width", range(40, 130, 7))
def test_someone_who_is_away_is_never_shown_under_another_name(width):
    seats = (m.SeatInfo("mo", away=True), *(m.SeatInfo(name) for name in ("Pepper", "Wolfgang", "Al", "Di", "Cy")))
    for rows in (1, 2, 6):
        shown = " ".join(map(str, players.in_rows(ENGLISH, players.Purses(seats, 0, (0,) * 6, (0,) * 6), width, rows)))
        assert re.search(r"● mo \(away\)|● \(away\)|●\$?0", shown)
        assert rows < 6 or "Wolfgang" in shown


async def test_a_quick_phrase_is_read_in_each_readers_language(venue):
    ann = await Player.arrive(venue, "ann", "friday", environment=XTERM | {"LANG": "zh_CN"})
    bo = await Player.arrive(venue, "bo", "friday")
    old = await venue.guest("cy", c.Join("friday"))
    await bo.press("w", "2")
    await ann.sees("<bo> 哎哟！")
    await ann.press("w", "1")
    await bo.sees("<ann> Good luck!")
    await old.do(c.Say("Howdy", "from-a-later-release"))
    await ann.sees("<cy> Howdy")
    assert [line.text for line in old.all(m.Chat)] == ["Ouch!", "祝好运！", "Howdy"]


async def test_one_player_can_have_help_and_everyone_sees_it(venue):
    ann = await Player.arrive(venue, "ann", "friday")
    kid = await Player.arrive(venue, "kid", "friday")
    await ann.press("m", "h", "2", "z")
    await kid.sees("kid gets odds, and hints")
    await press_enter([ann, kid], lambda player: player.screen == "Bets")
    await kid.sees("% to win")
    assert ("kid (hints)" in ann.text, "% to win" in ann.text) == (True, False)
    await press_enter([ann], lambda player: not player.table_session.latest.actions)
    await kid.sees("YOUR BET")
    await kid.press("h")
    await kid.sees("Hint:")
    refusals = []
    ann.session.ask(c.AskAdvice(ann.table_session.latest.seq), refusals.append)
    kid.session.ask(c.Assist(0), refusals.append)
    await until(lambda: sorted(refusals) == ["not-owner", "odds-off"])


@pytest.mark.parametrize("helped", [False, True])
async def test_help_earns_no_rating_even_if_it_is_taken_away_before_the_end(venue, helped):
    ann, bo = await venue.game("ann", "bo", setup=[c.Assist(0, helped), c.Assist(1, helped)])
    await ann.do(c.Assist(0, on=False), c.Assist(1, on=False))
    await play([ann, bo])
    assert bool(venue.store.query("SELECT 1 FROM ratings WHERE mu - 3 * sigma > 0")) != helped


async def test_enter_on_the_final_screen_asks_and_the_table_remembers_wins(venue):
    bo = await venue.guest("bo", c.Join("friday"), c.Configure(sprint=True), c.Ready())
    ann = await Player.arrive(venue, "ann", "friday", clock=(clock := StoppedClock()))
    while ann.screen != "Standings":
        await ann.press("enter")
        await play([bo], lambda: not bo.update.actions or bo.view.winners)
    view, wins = bo.view, [seat.wins for seat in bo.table.seats]
    assert f"{view.field[view.podium[0] - 1].name} won" in ann.text
    clock.advance(2)
    await ann.press("enter")
    assert (ann.dialogs, bo.seat("ann") is not None) == (["Menu"], True)
    await ann.press("y")
    await until(lambda: ann.screen == "Lobby")
    cy = await venue.guest("cy", c.Join("friday"))
    await bo.do(c.Browse(), c.Join("friday"))
    ann.session.ask(c.Join("friday"))
    await until(lambda: [seat.wins for seat in cy.table.seats] == [0, *wins])


async def test_a_watcher_is_offered_only_a_seat_that_there_is_and_reaches_the_standings(venue):
    people = await venue.game("ann", "bo")
    eve = await Player.arrive(venue, "eve", "friday")
    assert ("m table" in eve.text, "take a seat" in eve.text) == (True, False)
    await eve.press("m")
    assert not re.search("Turn clock|Private|Odds", eve.text)
    await eve.press("z")
    await play(people)
    await eve.sees("Payout")
    venue.clock.advance(PAYOUT_SECONDS)
    await eve.sees("Final standings")


async def test_a_watcher_is_offered_a_bots_seat(venue):
    await at_table(venue)
    eve = await Player.arrive(venue, "eve", "friday")
    assert "m take a seat" in eve.text


async def test_the_leaderboard_says_what_its_numbers_are(venue):
    await play([await venue.guest("bo", c.QuickGame())])
    ann = await Player.arrive(venue, "ann")
    await ann.press("enter", "h")
    assert re.search(r"Leaderboard.*\n.*rating +won.*\n.*bo .*\d\.\d\? +\d/1", ann.text)


async def test_a_hint_does_not_give_a_covered_chip_away(venue):
    ann = await at_table(venue, "2", size=(40, 20))
    assert "Enter bet" in ann.text
    await ann.press("v", "h", "h")
    await ann.sees("Hint: ? on")


async def test_the_waiting_room_tells_of_a_new_turn_clock_once(venue):
    ann = await venue.guest("ann", c.Join("friday"))
    bo = await Player.arrive(venue, "bo", "friday")
    await ann.do(c.Configure(clock=15))
    await bo.sees("Turn clock: 15 s.")
    assert bo.text.count("Turn clock") == 1
