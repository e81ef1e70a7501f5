"""The organiser's menu."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import App

from wc_core.components import Variant
from wc_net.protocol import commands as c
from wc_net.protocol.tournaments import Tournament
from wc_net.protocol.values import Stage
from wc_tui.client.session import Session
from wc_tui.client.visit import Visit
from wc_tui.dialogs.dialog import open_dialog
from wc_tui.dialogs.menu import Item, Menu, confirm
from wc_tui.dialogs.options import house_rule_items, option_items
from wc_tui.text import wording

_ROUNDS = (1, 2, 3, 4, 5, 6, 8)

Step = Callable[[], object]


class TournamentMenu(Menu[Step]):
    def __init__(self, app: App[Any], visit: Visit, now: Tournament) -> None:
        super().__init__(visit.session.settings, now.title)
        self._owner, self._visit, self._session, self._opened_at = app, visit, visit.session, now

    @property
    def _now(self) -> Tournament:
        return self._session.following.latest or self._opened_at

    def _options(self) -> list[Item[c.Command]]:
        _, now, me = self._, self._now, self._session.me
        rounds = next((each for each in _ROUNDS if each > now.rounds), _ROUNDS[0])
        items: list[Item[c.Command]] = [Item("n", _("Rounds"), c.Configure(rounds=rounds), str(now.rounds))]
        items += option_items(_, now, rules=False)
        items += house_rule_items(_, now, me.deck if me else None)
        for number, variant in enumerate(Variant, 1):
            shown = _("on") if variant in now.variants else _("off")
            label = _(wording.VARIANTS[variant][0])
            items.append(Item(str(number), label, c.toggle_variant(now.variants, variant), shown))
        return items

    def items(self) -> list[Item[Step]]:
        _, ask = self._, self._session.ask
        end: Item[Step] = Item("k", _("End the tournament"), partial(offer_to_end, self._owner, self._session))
        if self._now.stage is not Stage.WAITING:
            return [end]
        return [
            *(Item[Step](o.key, o.label, partial(ask, o.result), o.value) for o in self._options() if o.result),
            Item("d", _("Level of new bots"), self._visit.next_bot_level, _(wording.LEVELS[self._visit.bot_level])),
            Item("x", _("Remove someone"), self._remove),
            end,
        ]

    def change(self, result: Step) -> None:
        result()
        self._session.changed()

    def _remove(self) -> None:
        latest_first = enumerate(reversed(self._now.standings), 1)
        items = [Item(str(at) * (at < 10), each.name, c.Remove(each.name)) for at, each in latest_first]
        open_dialog(self._owner, Menu(self.settings, self._("Remove someone"), items), self._session.ask)


def offer_to_end(app: App[Any], session: Session) -> None:
    _, now = session.settings.translator, session.following.latest
    note = _("It is deleted, with any title that was won.")
    if now and now.stage is Stage.PLAYING:
        note = _("The finished rounds decide it. Games that are still running are dropped.")
    open_dialog(app, confirm(session.settings, _("End the tournament"), note, c.EndTournament()), session.ask)


def open_tournament_menu(app: App[Any], visit: Visit) -> None:
    if now := visit.session.following.latest:
        open_dialog(app, TournamentMenu(app, visit, now), lambda step: step())
