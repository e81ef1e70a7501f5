"""The TV follows games by itself. It needs no key press, takes no seat and shows no secret."""

import re
import signal

from tests.harness.browsers import read_qr_codes
from tests.harness.host import play, play_round, until
from tests.harness.photograph import photograph
from tests.harness.player import AppPlayer
from tests.harness.processes import COMMAND, cli, make_key
from tests.harness.tour import terminal_of
from wc_core.components import Variant
from wc_net.clock import Speed
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_tui.client.destination import Destination
from wc_tui.client.pacer import PAYOUT_SECONDS, STANDINGS_SECONDS
from wc_tui.client.tv import DESERTED_SECONDS, RETRY_SECONDS
from wc_tui.client.tv_schedule import DRAW_SECONDS, FINISH_SECONDS, TABLE_SECONDS


def start_tv(harness, *table, key=None, **options):
    """Start a TV. `table` is a name and perhaps a code, and with none the TV chooses what to follow."""
    return AppPlayer.start(harness, Destination("", c.Join(*table) if table else None, tv=True, **options), key)


async def wait_until_it_follows(tv, name):
    """Wait until the TV shows the table with this name."""
    await until(lambda: (tv.table_session and tv.table_session.latest.table.name) == name, lambda: tv.text)
    await tv.settles()


async def advance_until(clock, condition):
    """Advance the clock a second at a time, until `condition` holds."""

    def advance_and_check():
        clock.advance(1)
        return condition()

    await until(advance_and_check)


async def test_it_follows_its_table_from_the_invitation_to_a_rematch_with_no_key(harness):
    tv = await start_tv(harness, "Friday")
    seen = []

    async def shows(words):
        await tv.sees(words)
        seen.append(tv.text)

    await shows("ssh -t -p 2222 192.168.1.5 join friday")
    assert not harness.host.tables.loaded
    people = await harness.game("ann", "bo", setup=[c.Configure(variants=(Variant.HIDDEN_BETS,))])
    harness.clock.advance(RETRY_SECONDS)
    await shows("is choosing a bet")
    for race in (1, 2, 3):
        await play(people, lambda race=race: people[0].view.race == race and people[0].view.turns)
        harness.clock.advance(PAYOUT_SECONDS)
        await shows("If it ended now, about")
        await play(people, lambda: people[0].view.payout)
        double = " ×2 double" if race == 3 else ""
        await shows(f"Race {race} of 3{double}  ·  Payout")
    for person in people:
        await person.do(c.Ready())
    harness.clock.advance(PAYOUT_SECONDS)
    await shows("Final standings")
    harness.clock.advance(STANDINGS_SECONDS)
    await shows("is choosing a bet")
    assert not re.search("Enter|Press|help|code|YOUR", "".join(seen))
    assert [seat.name for seat in people[0].table.seats] == ["ann", "bo"]


async def test_it_shows_the_standings_of_a_table_that_closes_and_then_invites_again(harness):
    ann = await harness.guest("ann", c.QuickGame())
    await play([ann], lambda: ann.view.race == 3)
    tv = await start_tv(harness)
    await wait_until_it_follows(tv, ann.table.name)
    await play([ann])
    await ann.do(c.Browse())
    harness.clock.advance(PAYOUT_SECONDS)
    await tv.sees("Final standings")
    harness.clock.advance(STANDINGS_SECONDS)
    await tv.sees("Waiting for a table")


async def test_with_no_table_named_it_follows_the_liveliest_public_one(harness):
    tv = await start_tv(harness)
    owner = await harness.guest("host", c.NewTable("secret", private=True))
    for name in "vwxyz":
        await harness.guest(name, c.Join("secret", owner.table.code))
    solo = await harness.guest("solo", c.QuickGame())
    harness.clock.advance(1)
    await wait_until_it_follows(tv, solo.table.name)
    people = await harness.game("ann", "bo", "cy")
    harness.clock.advance(1)
    await wait_until_it_follows(tv, "friday")
    await people[0].do(c.Configure(private=True))
    harness.clock.advance(1)
    harness.clock.advance(RETRY_SECONDS)
    await advance_until(harness.clock, lambda: tv.table_session and "friday" not in tv.text)
    await wait_until_it_follows(tv, solo.table.name)
    await harness.drop(solo)
    await until(lambda: tv.table_session.latest.table.seats[0].away)
    harness.clock.advance(DESERTED_SECONDS)
    await tv.sees("Waiting for a table")


async def test_a_private_table_needs_its_code_which_is_never_shown(harness):
    ann = await harness.guest("ann", c.NewTable("friday", private=True))
    without_code = await start_tv(harness, "friday")
    await without_code.sees("Give its code")
    tv = await start_tv(harness, "friday", ann.table.code)
    await tv.sees("● ann")
    assert ann.table.code not in tv.text


async def test_it_is_nobody_and_cannot_be_seated_even_with_a_players_key(harness):
    (ann,) = await harness.game("ann", setup=[c.AddBot()])
    tv = await harness.connect("ann")
    await tv.do(c.Hello((1,), "ann", tv=True), c.Join("friday"))
    refused = [tv.ask(c.Sit(1)), tv.ask(c.QuickGame()), tv.ask(c.Rejoin("ABCD-EFGH")), ann.ask(c.GiveSeat(1, "TV"))]
    assert [await each for each in refused] == ["not-now"] * 4
    assert not ann.disconnected
    assert tv.update.mine == ()
    assert tv.me.code is None
    assert ann.last(m.Error).reason == "tv"


async def test_chat_can_be_turned_off(harness):
    ann, _bo = await harness.game("ann", "bo")
    quiet = await start_tv(harness, "friday", chat=False)
    loud = await start_tv(harness, "friday")
    await wait_until_it_follows(loud, "friday")
    await ann.do(c.Say("rude"))
    await loud.sees("<ann> rude")
    await loud.press("t", "x")
    assert "rude" not in loud.text + quiet.text


async def test_over_ssh_it_needs_a_terminal_and_q_ends_it(serve):
    harness = await serve()
    window = await harness.window("ann", "tv friday --no-chat")
    await window.sees("join friday")
    window.send("q")
    await until(lambda: window.closed)
    status, output = await harness.ssh("ann", "tv")
    assert status == 2
    assert b"ssh -t" in output


def test_join_needs_no_key_press_saves_no_unchecked_key_and_outlasts_the_host(start_host, terminal, tmp_path):
    key = make_key(tmp_path / "key")
    host = start_host("--authorized-keys", f"{key}.pub")
    join = [*COMMAND, "join", f"127.0.0.1:{host.port}", "--identity", key, "--data-dir", tmp_path / "mine"]
    tv = terminal([*join, "--tv"], env={"HOME": str(tmp_path)}).sees("To play, type")
    host.stop(signal.SIGKILL)
    tv.sees("This will reconnect")
    host.start()
    ann = terminal([*join, "friday", "--name", "ann"], env={"HOME": str(tmp_path)})
    ann.sees("Press Enter to accept").send("\r")
    ann.sees("Waiting room")
    tv.sees("● ann")


def test_join_says_what_a_tv_needs():
    assert [cli("join", "127.0.0.1", flag).returncode for flag in ("--tv", "--no-chat")] == [2, 2]


async def test_it_does_not_leave_a_finish_for_a_livelier_table(harness):
    people = await harness.game("ann", "bo")
    await play(people, lambda: people[0].view.race == 3 and len(people[0].view.podium) == 2)
    tv = await start_tv(harness)
    await wait_until_it_follows(tv, "friday")
    for name in "xyz":
        await harness.guest(name, c.Join("other"))
    await people[0].do(c.Configure(speed=Speed.NORMAL))
    await play(people)
    harness.clock.advance(1)
    await until(lambda: any(table.stage == "finished" for table in tv.session._tables))
    await tv.settles()
    assert tv.table_session.playback.animating
    assert tv.table_session.latest.table.name == "friday"
    tv.table_session.playback.skip()
    harness.clock.advance(PAYOUT_SECONDS)
    await tv.sees("Final standings")
    tv.table_session.playback.skip()
    harness.clock.advance(STANDINGS_SECONDS)
    await wait_until_it_follows(tv, "other")


async def test_it_follows_a_tournament_from_the_entries_to_the_ceremony(harness):
    tv = await AppPlayer.start(harness, Destination("", tv=True), size=(120, 40))
    boss = await harness.guest("boss", c.NewTournament("Cup", 1, sprint=True, clock=120))
    people = [await harness.guest(f"guest{n}", c.Enter("cup")) for n in range(8)]
    harness.clock.advance(1)
    await tv.sees("tournament cup")
    await boss.do(c.StartTournament())
    await tv.sees("Table 2")
    for seconds, words in [(DRAW_SECONDS, "Cup #1"), (TABLE_SECONDS, "Tables still"), (12, "Cup #2")]:
        harness.clock.advance(seconds)
        await tv.sees(words)
    await play_round(people)
    await advance_until(harness.clock, lambda: tv.screen == "TvTournament")
    await tv.sees(boss.last(m.Tournament).champions[0].name)
    assert "Final standings" in tv.text


async def start_tournament(harness, people=4, bots=0, rounds=1):
    """Start the tournament "cup", and return its entrants who are people."""
    boss = await harness.guest("boss", c.NewTournament("Cup", rounds, sprint=True, clock=120), *[c.AddBot()] * bots)
    entrants = [await harness.guest(f"guest{n}", c.Enter("cup")) for n in range(people)]
    await boss.do(c.StartTournament())
    return entrants


async def test_it_leaves_a_finished_tournament_although_its_players_stay(harness):
    people = await start_tournament(harness)
    tv = await start_tv(harness)
    await play_round(people)
    await advance_until(harness.clock, lambda: tv.session.tournament and tv.session.tournament.champions)
    await harness.game("ann", "bo")
    await advance_until(harness.clock, lambda: tv.table_session and tv.table_session.latest.table.name == "friday")
    assert tv.session.tournament is None


async def test_it_stays_on_a_game_while_a_tournament_has_no_entrants_and_goes_when_that_starts(harness):
    await harness.game("ann", "bo")
    tv = await start_tv(harness)
    await wait_until_it_follows(tv, "friday")
    boss = await harness.guest("boss", c.NewTournament("Cup"))
    await advance_until(harness.clock, lambda: tv.session._tournaments)
    await tv.settles()
    assert tv.session.tournament is None
    for number in range(4):
        await harness.guest(f"guest{number}", c.Enter("cup"))
    await boss.do(c.StartTournament())
    await advance_until(harness.clock, lambda: tv.session.tournament)


async def test_it_stays_on_the_only_table(harness):
    await start_tournament(harness)
    tv = await start_tv(harness)
    await advance_until(harness.clock, lambda: tv.table_session)
    for _ in range(2):
        harness.clock.advance(TABLE_SECONDS)
        await tv.settles()
        assert tv.session.schedule.table is not None


async def test_it_shows_every_table_of_a_draw(harness):
    await start_tournament(harness, people=16, bots=44)
    tv = await start_tv(harness)
    await tv.sees("Table ")
    seen = set()
    while tv.session.schedule.shows_the_draw:
        seen.update(re.findall(r"Table (\d+)", tv.text))
        harness.clock.advance(DRAW_SECONDS)
        await tv.settles()
    assert len(seen) == 15


async def test_the_latecomers_code_is_up_while_a_round_is_still_to_come(harness):
    harness.web = "http://192.168.1.5:2280"
    people = await start_tournament(harness, rounds=2)
    tv = await AppPlayer.start(harness, Destination("", tv=True), size=(120, 33))
    await tv.sees("Table 1")
    assert read_qr_codes(photograph(terminal_of(tv))) == [f"{harness.web}/tournament/cup"]
    await advance_until(harness.clock, lambda: tv.table_session)
    await tv.sees("is choosing a bet")
    assert read_qr_codes(photograph(terminal_of(tv))) == [f"{harness.web}/tournament/cup"]
    await play_round(people)
    await advance_until(harness.clock, lambda: tv.session.tournament.round == 2)
    await tv.settles()
    assert "Late?" not in tv.text


async def test_it_waits_for_a_finish_but_not_for_ever(harness):
    people = await harness.game("ann", "bo")
    await play(people, lambda: len(people[0].view.podium) == 1)
    tv = await start_tv(harness)
    await wait_until_it_follows(tv, "friday")
    await start_tournament(harness)
    await advance_until(harness.clock, lambda: tv.session._tournaments)
    await tv.settles()
    assert tv.session.tournament is None
    harness.clock.advance(FINISH_SECONDS)
    await tv.sees("Table 1")
