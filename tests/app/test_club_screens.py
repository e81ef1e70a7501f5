"""The club's features, through the app and plain mode."""

import re

from tests.harness.player import XTERM, Player, at_table, on_my_move, press_enter
from tests.harness.reviews import keep_review
from tests.harness.ssh import key_of
from tests.harness.venue import on_turn, play, until
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m

CODE = re.compile(r"\d\w{3}-\w{4}")


async def test_a_device_is_added_from_the_settings_and_dropped_from_the_profile(venue):
    ann = await at_table(venue)
    await ann.press("s", "d")
    laptop = await Player.arrive(venue, "ann", key="laptop")
    await laptop.type("4", CODE.search(ann.text)[0] + "\r")
    await laptop.sees("YOUR BET")
    await laptop.press("s", "p")
    assert (laptop.text.count("SSH key"), "no rating yet" in laptop.text) == (2, True)
    await laptop.press("d", "1", "y", "s", "p")
    assert laptop.text.count("SSH key") == 1
    await laptop.press("e", "enter")
    assert not laptop.task.done()
    await laptop.press("s", "p", "e", "y")
    assert await laptop.task == "erased"


async def test_a_newcomer_with_an_absent_players_name_is_asked_and_the_table_answers(venue):
    dana = await venue.guest("dana", c.Join("friday"), c.Ready(), key=None)
    ann = await Player.arrive(venue, "ann", "friday")
    await ann.press("enter")
    await venue.drop(dana)
    stranger = await Player.arrive(venue, "dana", key=None)
    await stranger.press("enter")
    assert "Someone called dana" in stranger.text
    await stranger.press("enter")
    assert stranger.screen == "Lobby"
    back = await Player.arrive(venue, "dana", "friday", key=None)
    await back.press("a")
    await ann.sees("says that they are dana")
    await ann.press("y")
    await until(lambda: back.table_session.latest.mine == (0,))


async def test_a_take_back_is_asked_and_answered_with_keys(venue):
    ann, bo = [await Player.arrive(venue, name, "friday") for name in ("ann", "bo")]
    await press_enter([ann, bo], lambda _player: "YOUR MOVE" in ann.text)
    assert "take back" not in ann.text
    await ann.press("enter", "u")
    await bo.sees("ann asks to take back a move. y agrees")
    await bo.press("y")
    await ann.sees("YOUR MOVE")
    await bo.sees("ann takes back a move")


async def test_alone_a_take_back_says_what_it_costs(venue):
    ann = await on_my_move(venue)
    await ann.press("enter")
    await ann.sees("YOUR ROLL")
    await ann.press("u")
    assert "Only bots are here to agree" in ann.text
    await ann.press("y")
    await ann.sees("YOUR MOVE")


async def test_someone_who_returns_is_shown_what_their_bot_did(venue):
    ann, bo = await venue.game("ann", "bo")
    await bo.do(c.Browse())
    await play([ann], lambda: ann.view.turns and ann.update.actions)
    back = await Player.arrive(venue, "bo")
    await back.sees("While you were away")
    assert ("bo's bot bets 2 on" in back.text, "bo bets" in back.text, "ann bets" in back.text) == (True, False, True)


async def test_your_turn_is_in_the_lobby_the_title_and_a_notification(venue):
    people = await venue.game("ann", "bo", setup=[c.Configure(wait=True)])
    await on_turn(people, people[0])
    bo, old = await Player.arrive(venue, "bo"), await Player.arrive(venue, "ann", environment=XTERM | {"TERM": "vt100"})
    await bo.press("q", "l")
    assert b"Your turn!" not in bo.terminal.output
    await old.press("enter", "enter")
    venue.clock.advance(1)
    await bo.sees("YOUR TURN")
    assert re.findall(rb"\x1b\](\d);Your turn!", bo.terminal.output) == [b"2", b"9"]
    await bo.press("q", "y")
    await bo.task
    assert (b"\x1b[23;2t" in bo.terminal.output, b"\x1b]" in old.terminal.output) == (True, False)


async def test_the_operators_screen_and_the_door(venue):
    await venue.operator("op")
    op, troll = await Player.arrive(venue, "op"), await venue.guest("troll", c.NewTable("rude"), c.Say("rude words"))
    await op.press("o", "k")
    new = await Player.arrive(venue, "new", "friday")
    await new.sees("have to knock")
    await op.sees("new is knocking")
    await op.press("r", "1", "y")
    await new.sees("Waiting room")
    await op.type("a", "Pizza!\r")
    await new.sees("op announces: Pizza!")
    number = re.search(r"(\d)  troll \(rude\)", op.text)[1]
    await op.press(number, "b", "y")
    await until(lambda: troll.gone)
    await op.sees("Unban troll")


async def test_the_lobby_is_as_it_was_until_someone_speaks_and_a_wipe_clears_the_screen(venue):
    op, ann = await venue.operator("op"), await Player.arrive(venue, "ann")
    await ann.press("enter")
    assert not re.search("operator|mute|knock", ann.text)
    troll = await venue.guest("troll", c.Browse(), c.Say("rude words"))
    await ann.sees("<troll> rude words")
    await op.do(c.WipeChat("troll"))
    await until(lambda: "rude" not in ann.text)
    await troll.do(c.Say("more"))
    await ann.sees("more")
    await ann.type("m", "1", "z", "c", "peace\r")
    await ann.sees("<ann> peace")
    assert "<troll>" not in ann.text


async def test_two_at_one_keyboard_at_a_hosted_table(venue):
    bo = await venue.guest("bo", c.Join("friday"), c.Ready())
    ann = await Player.arrive(venue, "ann", "friday")
    await ann.type("n", "kid\r", "\r")
    await play([bo], lambda: not bo.update.actions)
    await press_enter([ann], lambda player: "kid: YOUR BET" in player.text)
    assert [seat.name for seat in bo.table.seats] == ["bo", "ann", "kid"]


async def test_turns_over_ssh(serve, tmp_path):
    venue = await serve()
    people = await venue.game("ann", "bo")
    await on_turn(people, people[0])
    answers = []
    for name in ("ann", "bo"):
        key_of(name).write_private_key(tmp_path / name)
        (tmp_path / name).chmod(0o600)
        answers.append(await venue.ssh(name, "turns", key=tmp_path / name))
    assert (answers, people[0].gone) == ([(0, b"friday: race 1 of 3\n"), (0, b"")], False)


async def test_in_plain_mode(serve):
    venue = await serve()
    window = await venue.window("ann", "plain", size=(200, 60))
    await window.sees("Type your name")
    cues = re.compile(rb"[Pp]ress Enter|Enter confirms")
    answered = 0
    while b"Type rematch" not in window.output:
        window.send("\r")
        answered += 1
        await until(lambda answered=answered: len(cues.findall(window.output)) > answered)
    ((game,),) = venue.store.query("SELECT id FROM games")
    keep_review(venue, game)
    bo = await venue.guest("bo", c.Browse())
    for typed, answer in [
        ("lobby", "Lobby."),
        ("history", "against Dusty, Clover, Pepper"),
        ("leaders", "1: ann: rating"),
        ("review 9", "no finished game"),
        ("profile", "Rating over time"),
        ("link", "as a rejoin code"),
        ("club", "Only an operator"),
        ("say hello", "<ann> hello"),
        ("mute bo", "Done."),
        ("erase", "erase yes"),
        ("review", "Costliest choices: ann"),
    ]:
        window.send(typed + "\r")
        await window.sees(answer)
    assert bo.last(m.Chat).text == "hello"


async def test_the_erase_dialog_says_what_keeps_the_name_even_on_the_smallest_screen(venue):
    ann = await Player.arrive(venue, "ann", "friday", size=(40, 20))
    await ann.press("s", "p", "e")
    assert ".vN" in ann.text
    assert "them." in ann.text
