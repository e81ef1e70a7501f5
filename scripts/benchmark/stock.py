"""The race screen as one would ordinarily write it, from stock widgets.

It is served by the real host in place of the real app, so it has the same SSH server, game, saving and animation.
"""

import sys
from functools import partial
from unittest.mock import patch

from rich.text import Text
from textual.app import App
from textual.widgets import DataTable, Footer, Header, RichLog, Static

from wc_core.components import HOME, HORSES, Symbol
from wc_net.protocol.commands import MoveHorse
from wc_tui import cli
from wc_tui.client.destination import Destination
from wc_tui.client.session import Session
from wc_tui.client.settings import Settings
from wc_tui.launch import host
from wc_tui.terminal import internals
from wc_tui.terminal.driver import TerminalDriver, window_size

COATS = ("white", "orange3", "dark_red", "grey70", "grey30", "yellow", "red")
REARMOST_STALL = -6
PACE_SPACE = 18


class StockApp(App):
    """A race screen with the same information as ours, on which Enter plays."""

    CSS = "#track {height: 7; background: darkgreen} DataTable {height: 8} RichLog {height: 1fr}"
    BINDINGS = (("t", "bell", "chat"), ("question_mark", "bell", "help"), ("q", "quit", "leave"))
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, session, driver):
        super().__init__(driver_class=driver)
        self.session = session
        self.phrases_shown = 0
        self.scene_shown = None

    def compose(self):
        yield from (Header(), Static(id="track"), DataTable(cursor_type="row"), Static(id="money"))
        yield from (RichLog(wrap=True, min_width=20), Static(id="prompt"), Footer())

    def on_mount(self):
        self.session.on_change = self.show
        self.run_worker(self.run_session())

    async def run_session(self):
        """Handle the host's messages, and exit when the connection ends."""
        await self.session.run()
        self.exit()

    def on_data_table_row_selected(self):
        """Move the horse under the cursor if that is allowed, and otherwise take the first action offered."""
        table_session = self.session.table_session
        wanted = MoveHorse(table_session.latest.seq, self.query_one(DataTable).cursor_row + 1)
        if table_session.offered:
            table_session.act(wanted if wanted in table_session.offered else table_session.offered[0])

    def show(self):
        """Update the widgets to the animation's current scene."""
        table_session = self.session.table_session
        if not (self.is_running and table_session and table_session.playback.scene.view):
            return
        table_session.playback.waits_at_payouts = False
        scene = table_session.playback.scene
        if scene is self.scene_shown:
            return
        if not scene.tumbling:
            self.query_one("#track", Static).update(Text("\n").join(self.lane(scene.view, horse) for horse in HORSES))
        roll = scene.tumbling or scene.view.roll or "roll"
        self.query_one("#prompt", Static).update(f"{roll}  {'YOUR MOVE' if table_session.offered else ''}")
        if self.scene_shown is None or self.scene_shown.update is not scene.update:
            self.show_cards(scene.update)
        self.show_new_commentary(table_session)
        self.scene_shown = scene

    def show_new_commentary(self, table_session):
        new_count = table_session.phrase_count - self.phrases_shown
        for phrase in list(table_session.log)[len(table_session.log) - new_count :]:
            if phrase.tone != "roll":
                self.query_one(RichLog).write(phrase.text(self.session.settings.translator))
        self.phrases_shown = table_session.phrase_count

    @staticmethod
    def lane(view, horse):
        """Return one horse's row of the track."""
        ends = {landing.end for landing in view.landings if landing.horse == horse}
        lane = Text(f"{horse} {view.field[horse - 1].name:14}")
        for position in range(REARMOST_STALL, HOME + 1):
            if position == view.positions[horse - 1]:
                lane.append(str(horse), f"bold black on {COATS[horse - 1]}")
            elif position in ends:
                lane.append("o")
            elif position == PACE_SPACE:
                lane.append(":")
            else:
                lane.append(".")
        return lane

    @staticmethod
    def card_row(view, horse):
        """Return the cells of one horse's row in the table of cards."""
        ends = {landing.horse: landing.end for landing in view.landings}
        bets = [view.bet(seat, horse) for seat in range(view.seats)]
        chips = [bet.chip if bet else "." for bet in bets]
        speeds = [view.field[horse - 1].speed(symbol) for symbol in Symbol]
        move = "moved" if horse in view.moved else ends.get(horse, "")
        rates = " ".join(map(str, view.rates(horse)))
        return [str(cell) for cell in (horse, *speeds, move, *chips, rates)]

    def show_cards(self, update):
        """Update the title, the players' money and the table of cards."""
        view = update.view
        names = [seat.name for seat in update.table.seats]
        self.title = f"{update.table.title}, race {view.race} of 3"
        purses = [f"{name} ${money}" for name, money in zip(names, view.money, strict=True)]
        self.query_one("#money", Static).update("  ".join(purses))
        rows = [self.card_row(view, horse) for horse in HORSES]
        table = self.query_one(DataTable)
        if not table.columns:
            table.add_columns(
                "#", "head", "helm", "sadl", "shoe", "moves", *(name[-2:] for name in names), "a unit pays"
            )
            table.add_rows(rows)
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                if table.get_cell_at((y, x)) != cell:
                    table.update_cell_at((y, x), cell)


async def serve(_workers, terminal):
    """Run the stock app for one guest, in place of the host's own `serve`."""
    session = Session(terminal.connection, Settings(terminal.environment), Destination(terminal.user))
    app = StockApp(session, partial(TerminalDriver, terminal=terminal))
    internals.disable_output_capture(app)
    await app.run_async(mouse=False, size=window_size(terminal))
    return 0


if __name__ == "__main__":
    # Unlike an assignment, this fails if the host no longer has that name, and so would measure our own app.
    with patch.object(host, "serve", serve):
        sys.exit(cli.main())
