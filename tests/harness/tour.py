"""A walk through every screen and dialog, for the tests of their fit and for scripts/pictures."""

import pyte

from tests.harness.player import XTERM, Player
from tests.harness.reviews import keep_review
from tests.harness.venue import play_round, until
from wc_core.components import Variant
from wc_core.events import CameHome
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.storage import people
from wc_tui.client.animation import animate
from wc_tui.client.destination import Destination
from wc_tui.client.pacer import PAYOUT_SECONDS, STANDINGS_SECONDS
from wc_tui.client.tv_programme import DRAW_SECONDS

SIZES = [(40, 20), (40, 44), (80, 24), (120, 30), (120, 40), (200, 50)]
FRIENDS = ("Ann", "Bo", "Priya", "Oskar")
LONGEST = (
    "Maximiliana-Rose",
    "Wolfgang Amadeus",
    "欧阳修司马相如诸葛孔明东方朔上官",
    *(f"Bartholomew-Jo {n}" for n in "234"),
)


def terminal_of(player):
    pyte.Stream(screen := pyte.Screen(*player.terminal.size)).feed(player.terminal.output.decode())
    return screen


async def _shown(player):
    player.app.show_soon()
    await player.settles()


async def _odds(player):
    """Have the odds of this position on screen."""
    at_table = player.table_session
    player.session.ask(c.AskAdvice(at_table.latest.seq), quiet=True)
    await until(lambda: at_table.odds and at_table.odds_at == at_table.latest.seq)


async def _beat(player, scene):
    """Hold one frame of an animation on screen."""
    playback = player.table_session.playback
    rest, playback.scene = playback.scene, scene
    await _shown(player)
    return rest


async def tour(venue, names, size, language="en", *, hidden=False):
    """Yield each screen's name, and the player or TV that shows it."""
    options = {"size": size, "environment": XTERM | {"LANG": language}}
    tv = await Player.come(venue, Destination("", tv=True), **options)
    yield "tv-invitation", tv
    me = await Player.arrive(venue, names[0], **options)
    yield "welcome", me
    await me.press("enter")
    await me.press("t")
    for step in range(40):
        if me.screen == "Lobby":
            break
        yield f"tutorial-{step:02}", me
        await me.press("enter")
        await until(lambda: not me.visit.detour or me.visit.detour.step)
        await me.settles()
    await me.press("n")
    yield "new-table", me
    await me.type("friday\r")
    others = [await venue.guest(name, c.Join("friday")) for name in names[1:]]
    me.session.ask(c.Configure(variants=(Variant.HIDDEN_BETS,) * hidden, odds=False))
    me.session.ask(c.Assist(0))
    watcher = await Player.arrive(venue, "Eve", **options)
    await watcher.press("enter")
    await until(lambda: watcher.session.lobby.tables)
    await watcher.settles()
    yield "lobby", watcher
    watcher.session.quit()
    for other in others:
        await other.do(c.Ready())
    venue.clock.advance(1)
    await until(lambda: tv.table_session)
    await tv.settles()
    yield "tv-waiting", tv
    await me.settles()
    yield "waiting", me
    for name, keys in {
        "menu": "m",
        "assist": "mh",
        "remove": "mx",
        "phrases": "w",
        "settings": "s",
        "help": "?",
        "invitation": "i",
    }.items():
        await me.press(*(key.replace("?", "question_mark") for key in keys))
        yield name, me
        await me.press("escape")
    await me.press("enter")
    async for name, player in _game(venue, me, others, tv):
        yield name, player
    keep_review(venue, me.table_session.latest.table.game)
    await me.press("e")
    await until(lambda: me.visit.detour and me.visit.detour.progress == 1)
    whole = me.visit.detour.assessments
    me.visit.detour.assessments = whole[: len(whole) // 3]
    await _shown(me)
    yield "review", me
    me.visit.detour.assessments = whole
    await _shown(me)
    yield "review-done", me
    await me.press("enter", "t", "h")
    await until(lambda: me.visit.table_session.hint)
    await me.settles()
    yield "second-try", me
    await me.press("z", "z")
    await me.press("z", "q", "l", "h")
    yield "history", me
    await me.press("z")
    with venue.store.transaction():
        people.set_flag(venue.store, people.named(venue.store, names[0])[0].id, people.Flag.OPERATOR, True)
    for name, keys in {"profile": "sp", "link": "sd", "operator": "o"}.items():
        await me.press(*keys)
        yield name, me
        await me.press("escape")
    async for name, player in _tournament(venue, me, others, tv):
        yield name, player


async def _tournament(venue, me, others, tv):
    async def caught_up():
        venue.clock.advance(1)
        await until(lambda: tv.session.following.latest and not tv.session._busy)
        for player in (me, tv):
            await _shown(player)

    venue.clock.advance(STANDINGS_SECONDS)
    await me.press("e")
    await me.type("Midwinter Cup\r")
    await me.press("enter", *"b" * (12 - len(others)))
    me.session.ask(c.Configure(rounds=2, sprint=True))
    for other in others:
        await other.do(c.Enter("midwinter-cup"))
    await caught_up()
    yield "hall-entries", me
    yield "tv-entries", tv
    await me.press("m")
    yield "organise", me
    await me.press("z", "enter", "y")
    await until(lambda: tv.session.following.latest.round)
    await caught_up()
    yield "tv-draw", tv
    me.session.following.withdraw()
    await caught_up()
    yield "hall-playing", me
    me.session.ask(c.Enter("midwinter-cup"))
    await play_round(others)
    await caught_up()
    venue.clock.advance(DRAW_SECONDS)
    await caught_up()
    yield "hall-break", me
    yield "tv-break", tv
    me.session.following.withdraw()
    await caught_up()
    for other in others:
        await other.do(c.Ready())
    await until(lambda: others[0].last(m.Tournament).round == 2)
    await play_round(others)
    await caught_up()
    yield "ceremony", me
    yield "tv-ceremony", tv
    await me.press("q", "l", "h")
    yield "season", me


async def _game(venue, me, others, tv):
    table, shown, before = venue.table(), set(), None
    # Only the screens that are asked for are drawn, which saves most of the time.
    me.session.on_change = tv.session.on_change = lambda: None
    # Only their odds are worked out, or the others would fill the workers' queue.
    me.table_session._ask_odds = lambda: None
    while True:
        await until(lambda: all(each.update.seq == table.state.seq for each in others))
        await until(lambda: me.table_session.latest.seq == tv.table_session.latest.seq == table.state.seq)
        update, race = me.table_session.latest, table.game.race
        mine, name = table.game.turn == 0, None
        if race.payout:
            name = f"payout-{update.view.race}"
        elif mine and len(race.bets) > len(others) and not race.roll and update.view.phase == "betting":
            name = "bets"
        elif mine and race.roll and update.view.race == 2:
            name = "race" if race.pace and len(race.movable) > 2 else "start"
        elif any(isinstance(event, CameHome) for event in update.events):
            name = "moment"
        if name and name not in shown:
            shown.add(name)
            if mine:
                await _odds(me)
            for prefix, player in (("", me), ("tv-", tv)):
                await _shown(player)
                if name == "moment":
                    latest = player.table_session.latest
                    rest = await _beat(player, [b for b in animate(before[player], latest) if b.scene.banner][-1].scene)
                yield prefix + name, player
                if name == "moment":
                    await _beat(player, rest)
        before = {player: player.table_session.latest for player in (me, tv)}
        if race.payout:
            await _shown(me)
            await me.press("enter")
            venue.clock.advance(PAYOUT_SECONDS)
            if update.view.winners:
                for player in (me, tv):
                    player.session.on_change = player.app.show_soon
                    await _shown(player)
                yield "standings", me
                yield "tv-standings", tv
                return
            for other in others:
                await other.do(other.update.actions[0])
        elif mine:
            me.table_session.act(me.table_session.latest.actions[0])
        else:
            mover = others[table.game.turn - 1]
            await mover.do(mover.update.actions[table.game.turn * 5 % len(mover.update.actions)])
        await until(lambda: table.state.seq > update.seq)  # noqa: B023
