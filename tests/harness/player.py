"""The real app, with its real driver, on a terminal in memory and a real host."""

import asyncio
import contextvars

from textual import events
from textual.pilot import Pilot

from tests.harness.venue import until
from wc_core.bots import steady
from wc_net.protocol import commands as c
from wc_tui.app import GameApp
from wc_tui.client.destination import Destination
from wc_tui.client.session import Session
from wc_tui.client.settings import Settings
from wc_tui.client.tv import TvSession
from wc_tui.client.visit import Visit

XTERM = {"TERM": "xterm-256color"}


class Device:
    def __init__(self, size):
        self.size, self.output, self.on_resize, self.send = size, bytearray(), None, None

    def write(self, data):
        self.output += data

    def listen(self, on_input):
        self.send = on_input


class Player:
    everyone = []  # noqa: RUF012

    def __init__(
        self,
        connection,
        workers,
        destination,
        size=(80, 24),
        environment=XTERM,
        answered=True,
        host_clock=None,
        **visit,
    ):
        self._answered = answered
        self.terminal = Device(size)
        self.session = (TvSession if destination.tv else Session)(
            connection, Settings(environment), destination, clock=host_clock
        )
        self.visit = Visit(self.session, workers, **visit)
        self.app = GameApp(self.visit, self.terminal)
        self.task = asyncio.create_task(self.app.play(), context=contextvars.Context())
        self.everyone.append(self)

    @classmethod
    async def arrive(cls, venue, name, table=None, *, key="", **options):
        return await cls.come(venue, Destination(name, table and c.Join(table)), name if key == "" else key, **options)

    @classmethod
    async def come(cls, venue, destination, key=None, **options):
        player = cls(await venue.line(key), venue.host.services.workers, destination, host_clock=venue.clock, **options)
        await until(lambda: player.screen not in ("NoneType", "Connecting") or player.task.done())
        await player.settles()
        return player

    @classmethod
    async def all_leave(cls):
        """A crash in any app fails the test here."""
        everyone, cls.everyone[:] = list(cls.everyone), []
        for player in everyone:
            player.session.quit()
        await asyncio.gather(*(player.task for player in everyone))

    @property
    def screen(self):
        """The screen under any dialogs."""
        return type(self.app.page).__name__

    @property
    def dialogs(self):
        return [type(screen).__name__ for screen in self.app.screen_stack[2:]]

    @property
    def table_session(self):
        return self.session.table_session

    @property
    def text(self):
        return "\n".join(str(line).rstrip() for line in self.app.cells.rows)

    def _settled(self):
        app = self.app
        if self.task.done():
            self.task.result()
            return True
        if (
            app.input.busy
            or app._show_due
            or app._switching
            or (self._answered and self.session.waiting)
            or not app.screen_stack
        ):
            return False
        nodes = [node for screen in app.screen_stack[1:] for node in screen.walk_children(with_self=True)]
        if any(node.message_queue_size or node._next_callbacks or not node.is_mounted for node in (app, *nodes)):
            return False
        if any(node._layout_required or node._scroll_required for node in app.screen.walk_children(with_self=True)):
            return False
        top = app.screen
        if app._notice and app._notice not in top._compositor.visible_widgets:
            return False
        return app._displayed is top and not (top._repaint_required or top._dirty_widgets or top._callbacks)

    async def settles(self):
        """Until every key has been acted on and answered, and the screen shows it."""
        await asyncio.sleep(0)
        await until(self._settled, lambda: f"the app is still busy:\n{self.text}")

    async def press(self, *keys):
        for key in keys:
            await self.settles()
            self.app.post_message(events.Key(key, None))
            await self.settles()

    async def type(self, *packets):
        """Bytes, as a terminal would send them."""
        await self.settles()
        for packet in () if self.task.done() else packets:
            self.terminal.send(packet if isinstance(packet, bytes) else packet.encode())
        await self.settles()

    async def click(self, words, dx=0):
        """On the first place where these words are."""
        await self.settles()
        y, line = next((y, line) for y, line in enumerate(self.app.cells.rows) if words in str(line))
        x = next(x for x in range(len(line)) if "".join(line.cells[x:]).startswith(words))
        await self.click_at(x + dx, y)

    async def click_at(self, x, y):
        await self.type(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    async def resize(self, width, height):
        if self.terminal.size == (width, height):
            return
        self.terminal.size = width, height
        self.app.post_message(events.Resize.from_dimensions((width, height), None))
        await until(lambda: self.app.cells.size == (width, height) or self.task.done())
        await self.settles()

    async def pilot(self, method, *arguments, **options):
        """One of Textual's Pilot's methods, run as the app."""

        async def run():
            with self.app._context():
                return await getattr(Pilot(self.app), method)(*arguments, **options)

        await self.settles()
        result = await asyncio.create_task(run(), context=contextvars.Context())
        await self.settles()
        return result

    async def sees(self, words):
        await until(lambda: words in self.text, lambda: f"{words!r} is not on\n{self.text}")
        await self.settles()


async def press_enter(players, stop):
    """Everyone presses nothing but Enter, until `stop` holds for each of them."""
    for _ in range(20_000):
        for player in players:
            await player.settles()
        going = [player for player in players if not stop(player)]
        if not going:
            return
        for player in going:
            await player.press("enter")
    raise AssertionError(players[0].text)


async def skip_to(player, stop=lambda view: view.winners):
    """Play as Enter would, until the player can act and `stop` holds for the view.

    Only the last position is drawn, and only its odds are worked out.
    """
    at_table = player.table_session
    await until(lambda: at_table.latest.view)
    player.session.on_change = lambda: None
    at_table._ask_odds = lambda: None
    while await until(lambda: at_table.offered) and not stop(view := at_table.latest.view):
        if view.payout:
            at_table.dismiss_payout()
        elif view.choices:
            at_table.act(at_table.offered[view.choices.index(steady.choose(view))])
        else:
            at_table.act(at_table.offered[0])
    del at_table._ask_odds
    at_table.odds, at_table.odds_at, at_table._advised = None, at_table.latest.seq, -1
    at_table._ask_odds()
    if at_table.latest.has_odds and view.turn is not None:
        await until(lambda: at_table.odds)
    player.session.on_change = player.app.show_soon
    player.app.show_soon()
    await player.settles()


async def skip_to_standings(player):
    await skip_to(player)
    await press_enter([player], lambda _: player.screen == "Standings")


async def at_table(venue, *setup, **options):
    """Ann's app at "friday", in a game against one bot, when it is her bet."""
    ann = await Player.arrive(venue, "ann", "friday", **options)
    await ann.press(*setup, "b", "enter")
    await ann.sees("YOUR BET")
    return ann


async def on_my_move(venue, when=lambda view: len(view.choices) > 2, **options):
    ann = await at_table(venue, **options)
    await skip_to(ann, lambda view: view.phase == "moving" and when(view))
    return ann
