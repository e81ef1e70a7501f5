"""A person's text is only text, in every place where it is shown."""

import re

import pytest
from msgspec.structs import replace

from tests.harness.games import record
from tests.harness.marks import slow_cases
from tests.harness.player import Player, press_enter
from tests.harness.reviews import keep_review
from tests.harness.venue import play, until
from wc_net.protocol import commands as c
from wc_net.protocol import frames
from wc_net.protocol import messages as m

# The first has several kinds at once: a tag that closes nothing, a style, and three ways of formatting.
MARKUP = ["[/][b]{0}%s$ink", "[@click=app.quit]x", "\\[link=//x]:ox:"]
WITH_MARKUP = pytest.mark.parametrize("words", [MARKUP[0], *slow_cases(*MARKUP[1:])])
ESCAPES = "\x1b]0;t\x07\x9b2J\u202e"
OUR_SEQUENCES = re.compile(
    r"\x1b\[(?:[0-9;]*[mHC]|2J|2[23];2t|\?(?:1049|25|7|2004|1000|1006)[hl])"
    r"|\x1b\][29];(?:Your turn! )?Winner's Circle\x1b\\"
)


def assert_inert(player):
    rest = OUR_SEQUENCES.sub("", player.terminal.output.decode())
    assert not re.search("[\x00-\x1f\x7f-\x9f\u202e]", rest)
    assert not player.task.done()


async def shows(player, words, *keys):
    await player.press(*keys)
    await player.sees(words)
    # A click must find no link or action in it.
    styles = (player.app.screen.get_style_at(x, y) for y in range(0, 50, 7) for x in range(0, 200, 23))
    with player.app._context():
        assert not any(style.link or "@click" in style.meta for style in styles)


@WITH_MARKUP
async def test_markup_in_names_titles_and_chat(venue, words):
    name = words[:16]
    eve = await venue.guest(words, c.NewTable(words))
    watcher = await venue.guest("w" + words, c.Join(eve.table.name, watch=True))
    ann = await Player.arrive(venue, "ann", size=(200, 50))
    await shows(ann, name, *name)
    await shows(ann, words, "ctrl+u", "enter")
    await shows(ann, name, "1", "enter")
    await shows(ann, f"Watching: {watcher.me.name}")
    await shows(ann, f"Say: {words}", "t", *words)
    await shows(ann, f"<ann> {words}", "enter")
    await shows(ann, f"─ {words} ─", "m")
    await shows(ann, f"Owner: {name}")
    await eve.do(c.Say(words + ESCAPES), c.Configure(sprint=True), c.Ready())
    await shows(ann, f"<{name}> {words}]0;t2J", "z", "l")
    await ann.press("z")
    seen = set()
    while ann.screen != "Standings":
        await ann.press("enter")
        await play([eve], lambda: not eve.update.actions or eve.view.winners)
        await ann.settles()
        if ann.screen not in seen:
            seen.add(ann.screen)
            await shows(ann, name[:13])
    assert seen >= {"Bets", "Race", "Payout", "Standings"}
    keep_review(venue, eve.table.game)
    await shows(ann, name[:12], "e")
    await shows(ann, name, "enter")
    await shows(ann, f"against {name}", "z", "z", "q", "l", "h")
    assert_inert(ann)


@WITH_MARKUP
async def test_markup_in_ones_own_name_and_in_the_owners_menus(venue, words):
    name = words[:16]
    venue.host.services.shared_keyboard = True
    ann = await Player.arrive(venue, words, alone=True)
    await shows(ann, f"Your name: {name}")
    await shows(ann, name, "enter")
    await shows(ann, f"│ {name}", "s", "n")
    await shows(ann, f"│ {name}", "escape", "n")
    await ann.press("enter")
    watcher = await venue.guest("w" + words, c.Join(ann.table_session.latest.table.name, watch=True))
    await ann.press("2", "n", *"x" + words[:15], "enter")
    await shows(ann, f"2  {watcher.me.name}", "m", "x")
    await shows(ann, f"1  x{words[:15]}")
    await ann.press("z", "b")
    await shows(ann, f"2  {watcher.me.name}", "m", "g", "1")
    await ann.press("z")
    await press_enter([ann], lambda player: player.screen == "HandOver")
    await shows(ann, words[:15])
    assert_inert(ann)


async def test_text_that_no_host_has_cleaned(venue):
    """As from a hostile host, or from a record that someone has edited."""
    nasty = "[/]" + ESCAPES
    ann = await Player.arrive(venue, "ann", "friday", size=(200, 50))
    update = ann.table_session.latest
    table = replace(update.table, title=nasty, watchers=(nasty,), code=nasty, seats=(m.SeatInfo(nasty, owner=True),))
    for message in (
        replace(ann.session.me, name=nasty, code=nasty),
        replace(update, table=table),
        m.Chat(nasty, nasty),
    ):
        ann.session.connection.feed(frames.encode(message))
    ann.session.connection.feed(frames.encode(m.Error(nasty)))
    await shows(ann, "refused: [/]")
    for keys in ("m", "zs", "n"):
        await shows(ann, "[/]]0;t2J", *keys)
    await ann.press("escape")
    with ann.app._context():
        ann.visit.start_review(replace(record("game-classic"), players=(nasty, "b")), 0)
    await until(lambda: ann.screen == "Review")
    await shows(ann, "[/]]0;t2J", "enter")
    assert_inert(ann)
