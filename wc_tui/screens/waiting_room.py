"""The waiting room: seats, bots and variants."""

from collections.abc import Hashable

from wc_core.components import MAX_SEATS, MIN_SEATS, Variant
from wc_net.protocol import commands as c
from wc_net.protocol.messages import SeatInfo
from wc_net.text import MAX_NAME
from wc_tui.client.destination import invitation
from wc_tui.client.session import BEST_WITH
from wc_tui.drawing import talk
from wc_tui.drawing.bars import Keys, heading
from wc_tui.drawing.line import EMPTY, Line, beside, tall, text, wrap
from wc_tui.screens.base import Field
from wc_tui.screens.dialogs import Question
from wc_tui.screens.menus import code_note
from wc_tui.screens.table import TableScreen
from wc_tui.screens.welcome import masthead
from wc_tui.text import wording

_VARIANT_KEYS = dict(zip("1234", Variant, strict=True))


class WaitingRoom(TableScreen):
    def choice(self) -> Hashable:
        return "ready"

    def keys(self) -> Keys:
        _, update = self._, self.update
        if not update.mine:
            return [("Enter", _("take a seat")), *self.shared_keys()]
        keys = [("u", _("not ready")) if update.table.seats[update.mine[0]].ready else ("Enter", _("ready"))]
        if self.table_session.is_owner:
            keys += [("b", _("add bot")), ("x", _("remove bot")), *[("n", _("add person"))] * self.shell.alone]
            return [
                *keys,
                *self.shared_keys()[:2],
                ("f", _("fill with bots")),
                ("d", _("bots' level")),
                ("1-4", _("variant")),
                ("c", _("preset")),
                *self.shared_keys()[2:],
            ]
        return [*keys, *self.shared_keys()]

    def compose(self, width: int, height: int) -> list[Line]:
        _, table, inner = self._, self.update.table, min(width - 2, 112)
        roomy = height >= 24
        seats = [self._seat(at, seat, inner) for at, seat in enumerate(table.seats)]
        seats += [text(f" {at + 1}  " + _("free"), "faint") for at in range(len(seats), MAX_SEATS)]
        level = _("d: new bots are {level}", level=_(wording.LEVELS[self.shell.bot_level]))
        body = [*masthead(self.shell, inner, horses=True), EMPTY] if height >= 34 else [EMPTY] * roomy
        body += [self._heading(_("Seats"), level, inner), *seats, *[EMPTY] * roomy]
        body += [self._heading(_("Rules: {rules}", rules=self._preset()), _("c: Classic or Bluff"), inner)]
        body += [*self._variants(inner), *[EMPTY] * roomy]
        if line := invitation(self.session.me, table):
            body += wrap(text(_("Invite:") + " ", "dim") + text(line, "info bold"), inner)
        body += wrap(text(self._options(), "dim"), inner)[:2]
        room = max(0, min(8, height - 3 - len(body)))
        body += tall(talk.latest(_, self.table_session.log, inner, room), room)
        prompt = self.hold_up() or text(" " + self._prompt(), "bold")
        return self.page(width, height, (table.title, _("Waiting room")), body, prompt)

    def _heading(self, title: str, hint: str, width: int) -> Line:
        aside = text(f" {hint}", "dim") if self.table_session.is_owner else EMPTY
        return heading(title, width - len(aside)) + aside

    def _preset(self) -> str:
        variants = self.update.table.variants
        return self._(wording.PRESETS[variants]) if variants in wording.PRESETS else self._("your own")

    def _seat(self, at: int, seat: SeatInfo, width: int) -> Line:
        _, mine = self._, at in self.update.mine
        notes = [_("you")] * mine + [_("owner")] * seat.owner + [_("program")] * seat.program
        if seat.bot:
            notes = [_("{level} bot", level=_(wording.LEVELS.get(seat.bot, "")))]
        if self.update.table.games:
            notes.append(_("wins: {wins}", wins=seat.wins))
        state = text("✓ " + _("ready"), "good") if seat.ready else text(_("not ready"), "dim")
        name = text(f" {at + 1}  ", "dim") + text(seat.name, "accent bold" if mine else "bold")
        state = text(_("away"), "bad") if seat.away else state
        return name.fit(22 if width < 60 else 28) + state.fit(11) + text(", ".join(notes), "dim")

    def _variants(self, width: int) -> list[Line]:
        _, chosen = self._, self.update.table.variants
        names = [
            text(f" {key} ", "accent bold")
            + text(
                ("[✓] " if variant in chosen else "[ ] ") + _(wording.VARIANTS[variant][0]),
                "good bold" if variant in chosen else "",
            )
            for key, variant in _VARIANT_KEYS.items()
        ]
        if width < 68:
            return names
        return beside((names, 23), ((text(_(words), "dim") for _name, words in wording.VARIANTS.values()), width - 23))

    def _options(self) -> str:
        _, table = self._, self.update.table
        options = [_("Odds and hints are on.")] * table.odds
        options += [_("Turn clock: {seconds} s.", seconds=table.clock)] * bool(table.clock)
        options += code_note(self.shell)
        options += [_("Watching: {names}", names=", ".join(table.watchers))] * bool(table.watchers)
        return " ".join(options)

    def _prompt(self) -> str:
        _, update = self._, self.update
        seats = update.table.seats
        if not update.mine:
            return _("You are watching.")
        fill = (
            " " + _("Best with four or more: f adds bots.")
            if self.table_session.is_owner and len(seats) < BEST_WITH
            else ""
        )
        if not seats[update.mine[0]].ready:
            return _("Press Enter when you are ready.") + fill
        if len(seats) < MIN_SEATS:
            return _("Waiting for another player.") + fill
        return _("Waiting for {names}.", names=", ".join(seat.name for seat in seats if not seat.ready)) + fill

    def choose(self, key: str) -> bool:
        if key == "enter" and not self.update.mine:
            bot = next((at for at, seat in enumerate(self.update.table.seats) if seat.bot), None)
            self.session.ask(c.Sit(bot if len(self.update.table.seats) == MAX_SEATS else None))
        elif key == "enter" and self.table_session.offered:
            self.table_session.act(self.table_session.offered[0])
        return key == "enter"

    def press_shared(self, key: str) -> bool:
        table, ask, level = self.update.table, self.session.ask, self.shell.bot_level
        bots = [seat.name for seat in table.seats if seat.bot]
        if key in ("u", "escape") and self.update.mine:
            ask(c.Ready(ready=False))
        elif key in _VARIANT_KEYS:
            ask(c.Configure(variants=tuple({*table.variants} ^ {_VARIANT_KEYS[key]})))
        elif key == "c":
            ask(c.Configure(variants=wording.BLUFF if table.variants == wording.CLASSIC else wording.CLASSIC))
        elif key == "b":
            ask(c.AddBot(level))
        elif key == "f":
            self.session.fill_with_bots(level)
        elif key == "x" and bots:
            ask(c.Remove(bots[-1]))
        elif key == "d":
            self.shell.next_bot_level()
        elif key == "n" and self.shell.alone:
            _ = self._
            note = _("Who else will play at this keyboard?")
            self.shell.open(
                Question(self.shell, _("Their name"), note, Field(MAX_NAME), lambda n: ask(c.AddCompanion(n)))
            )
        else:
            return super().press_shared(key)
        return True
