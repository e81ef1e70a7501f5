"""What a person types is shown as plain text everywhere, and never acts as markup or as an escape sequence."""

import re

import pytest
from msgspec.structs import replace

from tests.harness.games import record
from tests.harness.host import play, until
from tests.harness.marks import slow_cases
from tests.harness.player import AppPlayer, press_enter
from tests.harness.reviews import store_fake_review
from wc_net.protocol import commands as c
from wc_net.protocol import frames
from wc_net.protocol import messages as m

# The first has several kinds at once: a tag that closes nothing, a style, and three ways of formatting.
MARKUP = ["[/][b]{0}%s$ink", "[@click=app.quit]x", "\\[link=//x]:ox:"]
WITH_MARKUP = pytest.mark.parametrize("words", [MARKUP[0], *slow_cases(*MARKUP[1:])])
ESCAPES = "\x1b]0;t\x07\x9b2J\u202e"
# This matches every escape sequence that the app itself writes.
OUR_SEQUENCES = re.compile(
    r"\x1b\[(?:[0-9;]*[mHC]|2J|2[23];2t|\?(?:1049|25|7|2004|1000|1006)[hl])"
    r"|\x1b\][29];(?:Your turn! )?Winner's Circle\x1b\\"
)


def assert_no_foreign_escapes(player):
    """Check that the app is still running, and has written no control characters but its own."""
    rest = OUR_SEQUENCES.sub("", player.terminal.output.decode())
    assert not re.search("[\x00-\x1f\x7f-\x9f\u202e]", rest)
    assert not player.task.done()


async def assert_shown_as_text(player, words, *keys):
    """Press `keys`, wait for these words, and check that nothing on the screen has become a link or an action."""
    await player.press(*keys)
    await player.sees(words)
    styles = (player.app.screen.get_style_at(x, y) for y in range(0, 50, 7) for x in range(0, 200, 23))
    with player.app._context():
        assert not any(style.link or "@click" in style.meta for style in styles)


@WITH_MARKUP
async def test_markup_in_names_titles_and_chat_is_shown_as_typed(harness, words):
    name = words[:16]
    eve = await harness.guest(words, c.NewTable(words))
    watcher = await harness.guest("w" + words, c.Join(eve.table.name, watch=True))
    ann = await AppPlayer.arrive(harness, "ann", size=(200, 50))
    await assert_shown_as_text(ann, name, *name)
    await assert_shown_as_text(ann, words, "ctrl+u", "enter")
    await assert_shown_as_text(ann, name, "1", "enter")
    await assert_shown_as_text(ann, f"Watching: {watcher.me.name}")
    await assert_shown_as_text(ann, f"Say: {words}", "t", *words)
    await assert_shown_as_text(ann, f"<ann> {words}", "enter")
    await assert_shown_as_text(ann, f"─ {words} ─", "m")
    await assert_shown_as_text(ann, f"Owner: {name}")
    await eve.do(c.Say(words + ESCAPES), c.Configure(sprint=True), c.Ready())
    await assert_shown_as_text(ann, f"<{name}> {words}]0;t2J", "z", "l")
    await ann.press("z")
    seen = set()
    while ann.screen != "Standings":
        await ann.press("enter")
        await play([eve], lambda: not eve.update.actions or eve.view.winners)
        await ann.settles()
        if ann.screen not in seen:
            seen.add(ann.screen)
            await assert_shown_as_text(ann, name[:13])
    assert seen >= {"Bets", "Race", "Payout", "Standings"}
    store_fake_review(harness, eve.table.game)
    await assert_shown_as_text(ann, name[:12], "e")
    await assert_shown_as_text(ann, name, "enter")
    await assert_shown_as_text(ann, f"against {name}", "z", "z", "q", "l", "h")
    assert_no_foreign_escapes(ann)


@WITH_MARKUP
async def test_markup_in_ones_own_name_and_in_the_owners_menus_is_shown_as_typed(harness, words):
    name = words[:16]
    harness.host.services.shared_keyboard = True
    ann = await AppPlayer.arrive(harness, words, alone=True)
    await assert_shown_as_text(ann, f"Your name: {name}")
    await assert_shown_as_text(ann, name, "enter")
    await assert_shown_as_text(ann, f"│ {name}", "s", "n")
    await assert_shown_as_text(ann, f"│ {name}", "escape", "n")
    await ann.press("enter")
    watcher = await harness.guest("w" + words, c.Join(ann.table_session.latest.table.name, watch=True))
    await ann.press("2", "n", *"x" + words[:15], "enter")
    await assert_shown_as_text(ann, f"2  {watcher.me.name}", "m", "x")
    await assert_shown_as_text(ann, f"1  x{words[:15]}")
    await ann.press("z", "b")
    await assert_shown_as_text(ann, f"2  {watcher.me.name}", "m", "g", "1")
    await ann.press("z")
    await press_enter([ann], lambda player: player.screen == "HandOver")
    await assert_shown_as_text(ann, words[:15])
    assert_no_foreign_escapes(ann)


async def test_escapes_from_a_hostile_host_or_an_edited_record_do_not_reach_the_terminal(harness):
    unclean = "[/]" + ESCAPES
    ann = await AppPlayer.arrive(harness, "ann", "friday", size=(200, 50))
    update = ann.table_session.latest
    table = replace(
        update.table, title=unclean, watchers=(unclean,), code=unclean, seats=(m.SeatInfo(unclean, owner=True),)
    )
    for message in (
        replace(ann.session.me, name=unclean, code=unclean),
        replace(update, table=table),
        m.Chat(unclean, unclean),
    ):
        ann.session.connection.feed(frames.encode(message))
    ann.session.connection.feed(frames.encode(m.Error(unclean)))
    await assert_shown_as_text(ann, "refused: [/]")
    for keys in ("m", "zs", "n"):
        await assert_shown_as_text(ann, "[/]]0;t2J", *keys)
    await ann.press("escape")
    with ann.app._context():
        ann.state.open_review(replace(record("game-classic"), players=(unclean, "b")), 0)
    await until(lambda: ann.screen == "Review")
    await assert_shown_as_text(ann, "[/]]0;t2J", "enter")
    assert_no_foreign_escapes(ann)
