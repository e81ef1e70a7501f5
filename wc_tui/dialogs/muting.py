"""Muting people, for oneself only."""

from collections.abc import Iterable

from wc_net.protocol import commands as c
from wc_tui.client.session import Session
from wc_tui.dialogs.menu import Item, Menu


class MuteMenu(Menu[c.Mute]):
    def __init__(self, session: Session, names: Iterable[str]) -> None:
        _ = session.settings.translator
        super().__init__(
            session.settings, _("Mute someone"), notes=[_("Only you stop hearing them. They are not told.")]
        )
        self._session = session
        self._names = [
            name for name in dict.fromkeys((*names, *self._muted)) if not session.me or name != session.me.name
        ]

    @property
    def _muted(self) -> tuple[str, ...]:
        return self._session.me.muting if self._session.me else ()

    def items(self) -> list[Item[c.Mute]]:
        _, muted = self._, self._muted
        return [
            Item(str(n) * (n < 10), name, c.Mute(name, name not in muted), _("muted") if name in muted else _("heard"))
            for n, name in enumerate(self._names, 1)
        ]

    def change(self, result: c.Mute) -> None:
        self._session.ask(result)
