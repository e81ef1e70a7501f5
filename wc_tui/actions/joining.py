"""Going to a table or a tournament."""

from difflib import get_close_matches
from functools import partial

from msgspec.structs import replace

from wc_net import text
from wc_net.invitation import MAX_LENGTH, read_invitation
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code
from wc_tui.actions.action import Frontend, PlayerAction
from wc_tui.actions.arguments import followed_tournament, read_number
from wc_tui.actions.conditions import is_alone, unless
from wc_tui.actions.new_game import NEW_TABLE
from wc_tui.actions.prompts import MenuItem, TextQuestion, fixed_menu
from wc_tui.client.destination import join_command
from wc_tui.client.session import Session
from wc_tui.text.i18n import N_


def _join(ui: Frontend, words: str = "") -> None:
    """Go to the table or tournament that these words name, making a table if there is none. Without words, ask."""
    if words:
        ui.send(join_command(words))
    else:
        _ask_where_to_join(ui)


JOIN = PlayerAction(
    "join", _join, N_("Join by name or code"), keys="j", usage="TABLE [CODE]", separator=None, when=unless(is_alone)
)


def _watch(ui: Frontend, words: str) -> None:
    """Watch the table that these words name. In a tournament, a number is that of a table in the draw."""
    tournament = ui.session.tournament
    if tournament and words.isdecimal():
        table = tournament.tables[read_number(words, len(tournament.tables)) - 1]
        ui.send(c.Join(table.name, watch=True))
    else:
        ui.send(join_command(words, watch=True))


WATCH = PlayerAction("watch", _watch, usage="TABLE [CODE]", separator=None)


def _enter(ui: Frontend, name: str = "") -> None:
    """Enter a tournament, or go back to one's game in it. With no name, it is the tournament that is followed."""
    followed = ui.session.tournament
    if name and (followed is None or text.slug(name) != followed.name):
        ui.session.go_to_tournament(name, enter=True)
    else:
        ui.send(c.Enter(followed_tournament(ui).name))


ENTER = PlayerAction("enter", _enter, usage="[TOURNAMENT]")
FOLLOW = PlayerAction("follow", lambda ui, name: ui.session.go_to_tournament(name), usage="TOURNAMENT")


def join_or_ask(ui: Frontend, command: c.Join) -> None:
    """Go to a table or a tournament, and ask the player for whatever turns out to be missing."""

    def answered(refusal: str | None) -> None:
        if refusal == Code.CODE_NEEDED:
            _ask_for_the_code(ui, command)
        elif refusal == Code.NO_SUCH_TABLE and not command.may_make:
            # The menu says more than the refusal's notice does, so the notice is cleared.
            ui.tell([])
            _offer_something_else(ui, command.table)

    ui.session.send(command, answered)


def _join_existing(ui: Frontend, words: str) -> None:
    """Go to what these words name, and never make a table."""
    join_or_ask(ui, replace(join_command(words), make=False))


def _ask_where_to_join(ui: Frontend, suggestion: str = "") -> None:
    """Ask for a name, a code or an invitation, and go there."""
    _ = ui._
    note = _("Type a name or a code, or paste an invitation.")
    ui.ask_text(TextQuestion(_("Join by name or code"), note, MAX_LENGTH, suggestion), partial(_join_existing, ui))


def _ask_for_the_code(ui: Frontend, command: c.Join) -> None:
    """Ask for a private table's code, and send the command again with it."""
    question = TextQuestion(ui._("Private table"), ui._("Type its code."), MAX_LENGTH)
    ui.ask_text(question, lambda code: join_or_ask(ui, replace(command, code=code)))


def _offer_something_else(ui: Frontend, typed: str) -> None:
    """Say that nothing has this name, and offer the nearest name, another try, or a new table."""
    _ = ui._
    title = text.clean(read_invitation(typed).words, text.MAX_TITLE)
    items = []
    if nearest := _nearest(ui.session, title):
        name, its_title = nearest
        items.append(MenuItem("j", _("Join {table}", table=its_title), partial(_join_existing, ui, name)))
    items.append(MenuItem("t", _("Type it again"), partial(_ask_where_to_join, ui, typed)))
    if text.slug(title):
        items.append(NEW_TABLE.item(ui, title, label=_("Make a table called {table}", table=title)))
        note = _("No table or tournament is called {table}.", table=title)
    else:
        note = _("That names no table.")
    ui.open_menu(fixed_menu(_("Not found"), items, [note]))


def _nearest(session: Session, title: str) -> tuple[str, str] | None:
    """Return the name and title of the listed table or tournament that is most like this, if any is."""
    if session.lobby is None:
        return None
    titles = {each.name: each.title for each in session.lobby.tournaments}
    titles |= {each.name: each.title for each in session.lobby.tables}
    wanted = text.slug(title)
    longer_names = [name for name in titles if wanted and name.startswith(wanted)]
    names = get_close_matches(wanted, titles, n=1) or longer_names
    return (names[0], titles[names[0]]) if names else None
