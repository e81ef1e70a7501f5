"""Coming back to a game, and learning that it is your turn."""

import re

from tests.harness.host import play, play_until_turn, until
from tests.harness.player import XTERM, AppPlayer
from tests.harness.ssh import key_of
from wc_net.protocol import commands as c


async def test_a_newcomer_with_an_absent_players_name_is_asked_and_the_table_answers(harness):
    dana = await harness.guest("dana", c.Join("friday"), c.Ready(), key=None)
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    await ann.press("enter")
    await harness.drop(dana)
    stranger = await AppPlayer.arrive(harness, "dana", key=None)
    await stranger.press("enter")
    assert "Someone called dana" in stranger.text
    await stranger.press("enter")
    assert stranger.screen == "Lobby"
    back = await AppPlayer.arrive(harness, "dana", "friday", key=None)
    await back.press("a")
    await ann.sees("says that they are dana")
    await ann.press("y")
    await until(lambda: back.table_session.latest.mine == (0,))


async def test_someone_who_returns_is_shown_what_their_bot_did(harness):
    ann, bo = await harness.game("ann", "bo")
    await bo.do(c.Browse())
    await play([ann], lambda: ann.view.turns and ann.update.actions)
    back = await AppPlayer.arrive(harness, "bo")
    await back.sees("While you were away")
    assert "bo's bot bets 2 on" in back.text
    assert "bo bets" not in back.text
    assert "ann bets" in back.text


async def test_your_turn_is_in_the_lobby_the_title_and_a_notification(harness):
    people = await harness.game("ann", "bo", setup=[c.Configure(wait=True)])
    await play_until_turn(people, people[0])
    bo = await AppPlayer.arrive(harness, "bo")
    vt100 = await AppPlayer.arrive(harness, "ann", environment=XTERM | {"TERM": "vt100"})
    await bo.press("q", "l")
    assert b"Your turn!" not in bo.terminal.output
    await vt100.press("enter", "enter")
    harness.clock.advance(1)
    await bo.sees("YOUR TURN")
    assert re.findall(rb"\x1b\](\d);Your turn!", bo.terminal.output) == [b"2", b"9"]
    await bo.press("q", "y")
    await bo.task
    assert b"\x1b[23;2t" in bo.terminal.output
    assert b"\x1b]" not in vt100.terminal.output


async def test_the_turns_command_lists_the_tables_that_wait_for_you(serve, tmp_path):
    harness = await serve()
    people = await harness.game("ann", "bo")
    await play_until_turn(people, people[0])
    answers = {}
    for name in ("ann", "bo"):
        key_of(name).write_private_key(tmp_path / name)
        (tmp_path / name).chmod(0o600)
        answers[name] = await harness.ssh(name, "turns", key=tmp_path / name)
    assert answers["ann"] == (0, b"friday: race 1 of 3\n")
    assert answers["bo"] == (0, b"")
    assert not people[0].disconnected
