"""Runs the real app, with its real driver, on a terminal in memory and against a real host."""

import asyncio
import contextvars

from textual import events
from textual.pilot import Pilot

from tests.harness.host import until
from tests.harness.running import running_players
from wc_core.bots import steady
from wc_net.protocol import commands as c
from wc_tui.app import GameApp
from wc_tui.client.app_state import AppState
from wc_tui.client.destination import Destination
from wc_tui.client.session import Session
from wc_tui.client.settings import Settings
from wc_tui.client.tv import TvSession

XTERM = {"TERM": "xterm-256color"}
_MOST_PRESSES = 20_000


class MemoryTerminal:
    """A terminal that collects what the app writes in `output`. Calling `send` gives the app input."""

    def __init__(self, size):
        self.size = size
        self.output = bytearray()
        self.on_resize = None
        self.send = None

    def write(self, data):
        self.output += data

    def listen(self, on_input):
        self.send = on_input


class AppPlayer:
    """One running app, which a test drives with keys, bytes, clicks or Textual's Pilot.

    With `answered=False`, it does not wait for the host to answer its commands. With `touch`, it is as on a phone.
    """

    def __init__(
        self,
        connection,
        workers,
        destination,
        size=(80, 24),
        environment=XTERM,
        answered=True,
        host_clock=None,
        touch=False,
        **state_options,
    ):
        self._waits_for_answers = answered
        self.terminal = MemoryTerminal(size)
        session_class = TvSession if destination.tv else Session
        settings = Settings(environment, in_browser=touch, is_touch=touch)
        self.session = session_class(connection, settings, destination, clock=host_clock)
        self.state = AppState(self.session, workers, **state_options)
        self.app = GameApp(self.state, self.terminal)
        self.task = asyncio.create_task(self.app.play(), context=contextvars.Context())
        running_players.append(self)

    @classmethod
    async def arrive(cls, harness, name, table=None, *, key="", **options):
        """Start an app as `name`, and join `table` if one is given.

        The SSH key is named after the player, unless `key` is another name, or None for no key.
        """
        if key == "":
            key = name
        return await cls.start(harness, Destination(name, table and c.Join(table)), key, **options)

    @classmethod
    async def start(cls, harness, destination, key=None, **options):
        """Start an app that is bound for `destination`, and wait for its first screen."""
        connection = await harness.open_connection(key)
        player = cls(connection, harness.host.services.workers, destination, host_clock=harness.clock, **options)
        await until(lambda: player.screen not in ("NoneType", "Connecting") or player.task.done())
        await player.settles()
        return player

    @property
    def screen(self):
        """Return the name of the screen that is under any dialogs, such as "Lobby"."""
        return type(self.app.main_screen).__name__.removesuffix("Screen").removeprefix("Touch")

    @property
    def dialogs(self):
        """Return the class names of the open dialogs, with the top one last."""
        return [type(screen).__name__ for screen in self.app.screen_stack[2:]]

    @property
    def table_session(self):
        return self.session.table_session

    @property
    def text(self):
        """Return the text on the terminal."""
        return "\n".join(str(line).rstrip() for line in self.app.cells.rows)

    def _is_idle(self):
        """Return whether the app has nothing left to do. If it has crashed, raise its exception."""
        if self.task.done():
            self.task.result()
            return True
        return not self._has_work_pending() and self._is_drawn()

    def _has_work_pending(self):
        """Return whether any input, answer from the host or Textual message has yet to be handled."""
        app = self.app
        if app.input.busy or app._sync_due or app._is_switching or not app.screen_stack:
            return True
        if self._waits_for_answers and self.session.waiting:
            return True
        nodes = [node for screen in app.screen_stack[1:] for node in screen.walk_children(with_self=True)]
        return any(node.message_queue_size or node._next_callbacks or not node.is_mounted for node in (app, *nodes))

    def _is_drawn(self):
        """Return whether the top screen has been laid out and painted since it last changed."""
        app = self.app
        top = app.screen
        if any(node._layout_required or node._scroll_required for node in top.walk_children(with_self=True)):
            return False
        if app._notice and app._notice not in top._compositor.visible_widgets:
            return False
        return app._displayed is top and not (top._repaint_required or top._dirty_widgets or top._callbacks)

    async def settles(self):
        """Wait until every key has been acted on and answered, and the screen shows the result."""
        await asyncio.sleep(0)
        await until(self._is_idle, lambda: f"the app is still busy:\n{self.text}")

    async def press(self, *keys):
        """Press each key, by its Textual name, and let the app settle after each."""
        for key in keys:
            await self.settles()
            self.app.post_message(events.Key(key, None))
            await self.settles()

    async def type(self, *packets):
        """Send packets of bytes or text as a terminal would, with no pause between them."""
        await self.settles()
        if self.task.done():
            return
        for packet in packets:
            self.terminal.send(packet if isinstance(packet, bytes) else packet.encode())
        await self.settles()

    async def click(self, words, dx=0):
        """Click where these words first appear on the screen, or `dx` cells to the right of that."""
        await self.settles()
        y, line = next((y, line) for y, line in enumerate(self.app.cells.rows) if words in str(line))
        x = next(x for x in range(len(line)) if "".join(line.cells[x:]).startswith(words))
        await self.click_at(x + dx, y)

    async def click_at(self, x, y):
        """Press and release the left mouse button on a cell. The top left one is (0, 0)."""
        await self.type(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    async def resize(self, width, height):
        """Change the terminal's size, and wait for the app to redraw."""
        if self.terminal.size == (width, height):
            return
        self.terminal.size = width, height
        self.app.post_message(events.Resize.from_dimensions((width, height), None))
        await until(lambda: self.app.cells.size == (width, height) or self.task.done())
        await self.settles()

    async def pilot(self, method, *arguments, **options):
        """Call the method of Textual's Pilot that has this name, in the app's context, and return its result."""

        async def run():
            with self.app._context():
                return await getattr(Pilot(self.app), method)(*arguments, **options)

        await self.settles()
        result = await asyncio.create_task(run(), context=contextvars.Context())
        await self.settles()
        return result

    async def sees(self, words):
        """Wait until these words are on the screen and the app has settled."""
        await until(lambda: words in self.text, lambda: f"{words!r} is not on\n{self.text}")
        await self.settles()


async def press_enter(players, stop):
    """Press Enter for each player in turn, until `stop(player)` holds for all of them."""
    for _ in range(_MOST_PRESSES):
        for player in players:
            await player.settles()
        unfinished = [player for player in players if not stop(player)]
        if not unfinished:
            return
        for player in unfinished:
            await player.press("enter")
    raise AssertionError(players[0].text)


async def skip_to(player, stop=lambda view: view.winners):
    """Play as Enter would, until the player can act and `stop` holds for the view.

    To save time, only the last position is drawn, and only its odds are worked out.
    """
    table_session = player.table_session
    await until(lambda: table_session.latest.view)
    player.session.on_change = lambda: None
    table_session._ask_for_odds = lambda: None
    while True:
        await until(lambda: table_session.offered)
        view = table_session.latest.view
        if stop(view):
            break
        if view.payout:
            table_session.dismiss_payout()
        elif view.choices:
            table_session.act(table_session.offered[view.choices.index(steady.choose(view))])
        else:
            table_session.act(table_session.offered[0])
    await _restore_odds(table_session)
    player.session.on_change = player.app.sync_soon
    player.app.sync_soon()
    await player.settles()


async def _restore_odds(table_session):
    """Let a session ask for odds again, and wait for those of the present position if it has any."""
    del table_session._ask_for_odds
    table_session.odds = None
    table_session.odds_at = table_session.latest.seq
    table_session._odds_asked_at = -1
    table_session._ask_for_odds()
    if table_session.latest.has_odds and table_session.latest.view.turn is not None:
        await until(lambda: table_session.odds)


async def skip_to_standings(player):
    """Play the rest of the game, and go on to the final standings."""
    await skip_to(player)
    await press_enter([player], lambda _: player.screen == "Standings")


async def on_my_bet(harness, *setup, **options):
    """Start ann's app at the table "friday" against one bot, and return it when it is her turn to bet.

    The keys in `setup` are pressed in the waiting room.
    """
    ann = await AppPlayer.arrive(harness, "ann", "friday", **options)
    await ann.press(*setup, "b", "enter")
    await ann.sees("YOUR BET")
    return ann


async def on_my_move(harness, when=lambda view: len(view.choices) > 2, **options):
    """Start ann's app against one bot, and return it at her first move for which `when(view)` holds."""
    ann = await on_my_bet(harness, **options)
    await skip_to(ann, lambda view: view.phase == "moving" and when(view))
    return ann
