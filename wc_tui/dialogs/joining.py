"""Asking where to go, and what to do if it needs a code or is not there."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from typing import Any

from msgspec.structs import replace
from textual.app import App

from wc_net import text
from wc_net.invitation import MAX_LENGTH, read_invitation
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code
from wc_tui.client.destination import join_command
from wc_tui.client.session import Session
from wc_tui.dialogs.dialog import open_dialog
from wc_tui.dialogs.menu import Item, Menu
from wc_tui.dialogs.prompt import Prompt


def ask_where_to_join(app: App[Any], session: Session, suggestion: str = "") -> None:
    _ = session.settings.translator
    note = _("Type a name or a code, or paste an invitation.")
    prompt = Prompt(session.settings, _("Join by name or code"), note, MAX_LENGTH, suggestion)
    open_dialog(app, prompt, lambda words: join(app, session, replace(join_command(words), make=False)))


def join(app: App[Any], session: Session, command: c.Join) -> None:
    """Go to a table or a tournament, and ask the player for whatever is missing."""

    def answered(refusal: str | None) -> None:
        if refusal == Code.CODE_NEEDED:
            _ask_for_the_code(app, session, command)
        elif refusal == Code.NO_SUCH_TABLE and not command.may_make:
            # The menu says more than the refusal's notice does.
            session.on_notice("")
            _offer_something_else(app, session, command.table)

    session.ask(command, answered)


def _ask_for_the_code(app: App[Any], session: Session, command: c.Join) -> None:
    _ = session.settings.translator
    prompt = Prompt(session.settings, _("Private table"), _("Type its code."), MAX_LENGTH)
    open_dialog(app, prompt, lambda code: join(app, session, replace(command, code=code)))


def _offer_something_else(app: App[Any], session: Session, typed: str) -> None:
    _ = session.settings.translator
    title = text.clean(read_invitation(typed).words, text.MAX_TITLE)
    items: list[Item[Callable[[], None]]] = []
    if nearest := _nearest(session, title):
        name, shown = nearest
        go = partial(join, app, session, replace(join_command(name), make=False))
        items.append(Item("j", _("Join {table}", table=shown), go))
    items.append(Item("t", _("Type it again"), partial(ask_where_to_join, app, session, typed)))
    if text.slug(title):
        items.append(Item("n", _("Make a table called {table}", table=title), partial(session.ask, c.NewTable(title))))
        note = _("No table or tournament is called {table}.", table=title)
    else:
        note = _("That names no table.")
    open_dialog(app, Menu(session.settings, _("Not found"), items, [note]), lambda act: act())


def _nearest(session: Session, title: str) -> tuple[str, str] | None:
    """Return the name and title of the listed table or tournament that is most like this, if any is."""
    if session.lobby is None:
        return None
    titles = {each.name: each.title for each in session.lobby.tournaments}
    titles |= {each.name: each.title for each in session.lobby.tables}
    wanted = text.slug(title)
    begun = [name for name in titles if wanted and name.startswith(wanted)]
    names = get_close_matches(wanted, titles, n=1) or begun
    return (names[0], titles[names[0]]) if names else None
