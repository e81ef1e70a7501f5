"""The race screen as one would ordinarily write it, from stock widgets.

It is served by the real host in place of the real app, so it has the same SSH server, game, saving and animation.
"""

import sys
from functools import partial

from rich.text import Text
from textual.app import App
from textual.widgets import DataTable, Footer, Header, RichLog, Static

from wc_core.components import HOME, HORSES, Symbol
from wc_net.protocol.commands import MoveHorse
from wc_tui import cli
from wc_tui.cli import host
from wc_tui.client.destination import Destination
from wc_tui.client.session import Session
from wc_tui.client.settings import Settings
from wc_tui.terminal import internals
from wc_tui.terminal.driver import TerminalDriver, window_size

COATS = ("white", "orange3", "dark_red", "grey70", "grey30", "yellow", "red")


class StockApp(App):
    CSS = "#track {height: 7; background: darkgreen} DataTable {height: 8} RichLog {height: 1fr}"
    BINDINGS = (("t", "bell", "chat"), ("question_mark", "bell", "help"), ("q", "quit", "leave"))
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, session, driver):
        super().__init__(driver_class=driver)
        self.session, self.said, self.shown = session, 0, None

    def compose(self):
        yield from (Header(), Static(id="track"), DataTable(cursor_type="row"), Static(id="money"))
        yield from (RichLog(wrap=True, min_width=20), Static(id="prompt"), Footer())

    def on_mount(self):
        self.session.on_change = self.show
        self.run_worker(self.follow())

    async def follow(self):
        await self.session.run()
        self.exit()

    def on_data_table_row_selected(self):
        table_session = self.session.table_session
        wanted = MoveHorse(table_session.latest.seq, self.query_one(DataTable).cursor_row + 1)
        if table_session.offered:
            table_session.act(wanted if wanted in table_session.offered else table_session.offered[0])

    def show(self):
        table_session = self.session.table_session
        if not (self.is_running and table_session and table_session.playback.scene.view):
            return
        table_session.playback.waits_at_payouts = False
        scene = table_session.playback.scene
        if scene is self.shown:
            return
        if not scene.tumbling:
            self.query_one("#track", Static).update(Text("\n").join(self.lane(scene.view, horse) for horse in HORSES))
        roll = scene.tumbling or scene.view.roll or "roll"
        self.query_one("#prompt", Static).update(f"{roll}  {'YOUR MOVE' if table_session.offered else ''}")
        if self.shown is None or self.shown.update is not scene.update:
            self.show_cards(scene.update)
        for said in list(table_session.log)[len(table_session.log) - (table_session.said - self.said) :]:
            if said.tone != "roll":
                self.query_one(RichLog).write(said.text(self.session.settings.translator))
        self.said, self.shown = table_session.said, scene

    @staticmethod
    def lane(view, horse):
        ends = {landing.end for landing in view.landings if landing.horse == horse}
        lane = Text(f"{horse} {view.field[horse - 1].name:14}")
        for position in range(-6, HOME + 1):
            here = position == view.positions[horse - 1]
            mark = str(horse) if here else "o" if position in ends else ":" if position == 18 else "."
            lane.append(mark, f"bold black on {COATS[horse - 1]}" if here else "")
        return lane

    def show_cards(self, update):
        view, table, names = update.view, self.query_one(DataTable), [seat.name for seat in update.table.seats]
        self.title = f"{update.table.title}, race {view.race} of 3"
        self.query_one("#money", Static).update("  ".join(f"{n} ${m}" for n, m in zip(names, view.money, strict=True)))
        ends, rows = {landing.horse: landing.end for landing in view.landings}, []
        for horse in HORSES:
            chips = [bet.chip if (bet := view.bet(seat, horse)) else "." for seat in range(view.seats)]
            speeds = [view.field[horse - 1].speed(symbol) for symbol in Symbol]
            move = "moved" if horse in view.moved else ends.get(horse, "")
            rows.append([str(cell) for cell in (horse, *speeds, move, *chips, " ".join(map(str, view.rates(horse))))])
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
    session = Session(terminal.connection, Settings(terminal.environment), Destination(terminal.user))
    app = StockApp(session, partial(TerminalDriver, terminal=terminal))
    internals.leave_output_alone(app)
    await app.run_async(mouse=False, size=window_size(terminal))
    return 0


if __name__ == "__main__":
    host.serve = serve
    sys.exit(cli.main())
