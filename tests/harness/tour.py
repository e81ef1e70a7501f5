"""Visits every screen and dialog, for the tests that they fit and for scripts/pictures."""

import pyte

from tests.harness.host import play_round, until, until_reaches
from tests.harness.player import XTERM, AppPlayer
from tests.harness.reviews import store_fake_review
from wc_core.components import Variant
from wc_core.events import CameHome
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.storage import people
from wc_tui.client.animation import animate
from wc_tui.client.destination import Destination
from wc_tui.client.pacer import PAYOUT_SECONDS, STANDINGS_SECONDS
from wc_tui.client.tv_schedule import DRAW_SECONDS

SIZES = [(40, 20), (40, 44), (80, 24), (120, 30), (120, 40), (200, 50)]
USUAL_NAMES = ("Ann", "Bo", "Priya", "Oskar")
LONGEST_NAMES = (
    "Maximiliana-Rose",
    "Wolfgang Amadeus",
    "欧阳修司马相如诸葛孔明东方朔上官",
    *(f"Bartholomew-Jo {n}" for n in "234"),
)


def terminal_of(player):
    """Return a pyte screen that shows what the player's app has written to its terminal."""
    screen = pyte.Screen(*player.terminal.size)
    pyte.Stream(screen).feed(player.terminal.output.decode())
    return screen


async def tour(harness, names, size, language="en", *, hidden=False, touch=False):
    """Visit every screen, and yield its name and the app that is showing it, which is a player's or the TV's.

    The first of `names` has the app, and the others are protocol clients. `hidden` plays with hidden bets.
    With `touch`, the players have touch screens.
    """
    options = {"size": size, "environment": XTERM | {"LANG": language}}
    tv = await AppPlayer.start(harness, Destination("", tv=True), **options)
    yield "tv-invitation", tv
    options["touch"] = touch
    me = await AppPlayer.arrive(harness, names[0], **options)
    yield "welcome", me
    await _give_name(me, names[0])
    async for stop in _tutorial(me):
        yield stop
    await me.press("n")
    yield "new-table", me
    await me.type("friday\r")
    others = [await harness.guest(name, c.Join("friday")) for name in names[1:]]
    variants = (Variant.HIDDEN_BETS,) if hidden else ()
    me.session.send(c.Configure(variants=variants, odds=False))
    me.session.send(c.Assist(0))
    for part in (
        _lobby(harness, options),
        _waiting_room(harness, me, others, tv),
        _game(harness, me, others, tv),
        _review(harness, me),
        _club(harness, me, names[0]),
        _puzzles(me),
        _tournament(harness, me, others, tv),
    ):
        async for stop in part:
            yield stop


async def _give_name(player, name):
    """Get past the welcome screen, where a terminal suggests the name and a browser does not."""
    await player.type(f"{name}\r" if player.session.settings.in_browser else "\r")


async def _redraw(player):
    """Draw the app's present state, and wait until it is on the screen."""
    player.app.sync_soon()
    await player.settles()


async def _fetch_odds(player):
    """Ask for the odds of the present position, and wait for them."""
    table_session = player.table_session
    player.session.send(c.AskAdvice(table_session.latest.seq), quiet=True)
    await until(lambda: table_session.odds and table_session.odds_at == table_session.latest.seq)


async def _show_scene(player, scene):
    """Hold one frame of an animation on the screen, and return the scene that it replaced."""
    playback = player.table_session.playback
    replaced = playback.scene
    playback.scene = scene
    await _redraw(player)
    return replaced


async def _dialogs(me, keys_by_name):
    """Open each dialog with its keys, yield it, and close it."""
    for name, keys in keys_by_name.items():
        await me.press(*keys)
        yield name, me
        await me.press("escape")


async def _tutorial(me):
    """Yield each step of the tutorial, starting and ending in the lobby."""
    await me.press("t")
    for step in range(40):
        if me.screen == "Lobby":
            break
        yield f"tutorial-{step:02}", me
        await me.press("enter")
        await until(lambda: not me.state.local_place or me.state.local_place.lesson)
        await me.settles()


async def _lobby(harness, options):
    """Yield the lobby as a newcomer sees it, with a table in its list."""
    watcher = await AppPlayer.arrive(harness, "Eve", **options)
    await _give_name(watcher, "Eve")
    await until(lambda: watcher.session.lobby.tables)
    await watcher.settles()
    yield "lobby", watcher
    async for stop in _dialogs(watcher, {"new-game": "a"}):
        yield stop
    watcher.session.quit()


async def _waiting_room(harness, me, others, tv):
    """Yield the waiting room and its dialogs, and then start the game."""
    for other in others:
        await other.do(c.Ready())
    harness.clock.advance(1)
    await until(lambda: tv.table_session)
    await tv.settles()
    yield "tv-waiting", tv
    await me.settles()
    yield "waiting", me
    keys_by_name = {
        "menu": "m",
        "assist": "mh",
        "remove": "mx",
        "phrases": "w",
        "settings": "s",
        "help": ["question_mark"],
        "invitation": "i",
        "payout-table": "p",
        "log": "l",
        "chat": "t",
        "leave": "q",
    }
    async for stop in _dialogs(me, keys_by_name):
        yield stop
    await me.press("enter")


async def _game(harness, me, others, tv):
    """Play a whole game, and yield each of its screens once for the player and once for the TV."""
    table = harness.table()
    shown = set()
    previous_updates = None
    # Only the screens that are asked for are drawn, which saves most of the time.
    me.session.on_change = tv.session.on_change = lambda: None
    # Only their odds are worked out, or the others would fill the workers' queue.
    me.table_session._ask_for_odds = lambda: None
    while True:
        await until(lambda: all(each.update.seq == table.state.seq for each in others))
        await until(lambda: me.table_session.latest.seq == tv.table_session.latest.seq == table.state.seq)
        update = me.table_session.latest
        race = table.game.race
        is_my_turn = table.game.turn == 0
        name = _name_of_position(table.game, update)
        if name and name not in shown:
            shown.add(name)
            if is_my_turn:
                await _fetch_odds(me)
            for prefix, player in (("", me), ("tv-", tv)):
                await _redraw(player)
                if name == "moment":
                    banner = _last_banner(previous_updates[player], player.table_session.latest)
                    replaced = await _show_scene(player, banner)
                    yield prefix + name, player
                    await _show_scene(player, replaced)
                else:
                    yield prefix + name, player
        previous_updates = {player: player.table_session.latest for player in (me, tv)}
        if race.payout:
            await _redraw(me)
            await me.press("enter")
            harness.clock.advance(PAYOUT_SECONDS)
            if update.view.winners:
                break
            for other in others:
                await other.do(other.update.actions[0])
        elif is_my_turn:
            me.table_session.act(me.table_session.latest.actions[0])
        else:
            mover = others[table.game.turn - 1]
            # Each seat picks from a different place in its list, so that they do not all back the same horses.
            await mover.do(mover.update.actions[table.game.turn * 5 % len(mover.update.actions)])
        await until(lambda: table.state.seq > update.seq)  # noqa: B023
    for player in (me, tv):
        player.session.on_change = player.app.sync_soon
        await _redraw(player)
    yield "standings", me
    yield "tv-standings", tv


def _name_of_position(game, update):
    """Return the tour's name for this position, or None if it is not worth showing. `update` is the first seat's."""
    race = game.race
    is_my_turn = game.turn == 0
    if race.payout:
        return f"payout-{update.view.race}"
    everyone_has_bet = len(race.bets) >= game.seats
    if is_my_turn and everyone_has_bet and not race.roll and update.view.phase == "betting":
        return "bets"
    if is_my_turn and race.roll and update.view.race == 2:
        return "race" if race.pace and len(race.movable) > 2 else "start"
    if any(isinstance(event, CameHome) for event in update.events):
        return "moment"
    return None


def _last_banner(before, after):
    """Return the last scene with a banner in the animation between two updates."""
    return [beat.scene for beat in animate(before, after) if beat.scene.banner][-1]


async def _review(harness, me):
    """Yield the review, both unfinished and finished, and a second try. It starts and ends at the standings."""
    store_fake_review(harness, me.table_session.latest.table.game)
    await me.press("e")
    await until(lambda: me.state.local_place and me.state.local_place.progress == 1)
    assessments = me.state.local_place.assessments
    me.state.local_place.assessments = assessments[: len(assessments) // 3]
    await _redraw(me)
    yield "review", me
    me.state.local_place.assessments = assessments
    await _redraw(me)
    yield "review-done", me
    await me.press("enter")
    yield "replay", me
    await me.press("t", "h")
    await until_reaches(lambda: me.state.table_session.hint is not None, True)
    await me.settles()
    yield "second-try", me
    await me.press("z", "z", "z")


async def _club(harness, me, my_name):
    """Go to the lobby, and yield the history, the profile, a device's link and the operator's menu."""
    await me.press("q", "l", "h")
    yield "history", me
    await me.press("z")
    with harness.store.transaction():
        people.set_flag(harness.store, people.named(harness.store, my_name)[0].id, people.Flag.OPERATOR, True)
    async for stop in _dialogs(me, {"profile": "sp", "link": "sd", "operator": "o"}):
        yield stop
    async for stop in _dialogs(me, {"erase": "spe", "devices": "spd", "rename": "sn"}):
        yield stop


async def _puzzles(me):
    """Yield the menu of the daily race and puzzles, a puzzle and its verdict. It starts and ends in the lobby."""
    await me.press("y")
    yield "practice", me
    await me.press("p")
    yield "puzzle", me
    while not me.dialogs:
        await me.press("enter")
    yield "puzzle-verdict", me
    await me.press("escape")
    yield "puzzle-answered", me
    await me.press("z")


async def _tournament(harness, me, others, tv):
    """Run a tournament of two rounds from the lobby, and yield its screens and then the season's."""

    async def catch_up():
        """Let a second pass, and redraw both apps once the TV has the latest standings."""
        harness.clock.advance(1)
        await until(lambda: tv.session.tournament and not tv.session._is_awaiting_answer)
        for player in (me, tv):
            await _redraw(player)

    harness.clock.advance(STANDINGS_SECONDS)
    await me.press("e")
    await me.type("Midwinter Cup\r")
    await me.press("enter", *"b" * (12 - len(others)))
    me.session.send(c.Configure(rounds=2, sprint=True))
    for other in others:
        await other.do(c.Enter("midwinter-cup"))
    await catch_up()
    yield "hall-entries", me
    yield "tv-entries", tv
    await me.press("m")
    yield "organise", me
    await me.press("z", "enter", "y")
    await until(lambda: tv.session.tournament.round)
    await catch_up()
    yield "tv-draw", tv
    me.session.send_and_leave_table(c.Withdraw())
    await catch_up()
    yield "hall-playing", me
    me.session.send(c.Enter("midwinter-cup"))
    await play_round(others)
    await catch_up()
    harness.clock.advance(DRAW_SECONDS)
    await catch_up()
    yield "hall-break", me
    yield "tv-break", tv
    me.session.send(c.Hold())
    me.session.send(c.Strike(2))
    await catch_up()
    yield "hall-held", me
    yield "tv-held", tv
    await me.press("m")
    yield "organiser-in-a-break", me
    await me.press("a")
    yield "which-table", me
    await me.press("1")
    yield "cardboard-result", me
    await me.press("escape")
    me.session.send(c.Hold(on=False))
    me.session.send_and_leave_table(c.Withdraw())
    await catch_up()
    for other in others:
        await other.do(c.Ready())
    await until(lambda: others[0].last(m.Tournament).round == 2)
    await play_round(others)
    await catch_up()
    yield "ceremony", me
    yield "tv-ceremony", tv
    await me.press("q", "l", "h")
    yield "season", me
