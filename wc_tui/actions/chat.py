"""Talking to other people, and muting them."""

from wc_net.protocol import commands as c
from wc_net.text import MAX_CHAT
from wc_tui.actions.action import Frontend, PlayerAction, Words
from wc_tui.actions.arguments import read_number
from wc_tui.actions.conditions import has_guests, in_waiting_room
from wc_tui.actions.prompts import Menu, MenuItem, TextQuestion, digit_key, fixed_menu
from wc_tui.client.app_state import AppState
from wc_tui.client.session import Session
from wc_tui.text import wording
from wc_tui.text.i18n import N_


def _in_company(label: str) -> Words:
    """Return a label that is empty at a table of bots, where the key is not worth showing."""

    def label_for(state: AppState) -> str:
        table_session = state.session.table_session
        # Whatever is said in a host's waiting room is there for those who come later.
        expects_company = in_waiting_room(state) and has_guests(state)
        is_among_bots = table_session is not None and not (table_session.has_company or expects_company)
        return "" if is_among_bots else state.translator(label)

    return label_for


def _say(ui: Frontend, words: str = "") -> None:
    """Say something at the table or in the lobby, asking what if it was not given."""
    if words:
        ui.send(c.Say(words[:MAX_CHAT]))
    else:
        ui.ask_text(TextQuestion(ui._("Say:"), "", MAX_CHAT, is_chat=True), lambda typed: _say(ui, typed))


SAY = PlayerAction("say", _say, _in_company(N_("chat")), keys="t", usage="TEXT")


def _say_phrase(ui: Frontend, number: str = "") -> None:
    """Say the quick phrase with this number, or offer them all."""
    _ = ui._
    phrases = list(wording.QUICK_PHRASES.items())
    if number:
        name, words = phrases[read_number(number, len(phrases)) - 1]
        ui.send(c.Say(_(words), name))
        return
    items = [PHRASE.item(ui, str(n), key=str(n), label=_(words)) for n, (_name, words) in enumerate(phrases, 1)]
    ui.open_menu(fixed_menu(_("Quick phrases"), items, [_("Everyone reads them in their own language.")]))


PHRASE = PlayerAction("phrase", _say_phrase, _in_company(N_("phrases")), keys="w", usage="[NUMBER]")
CHEER = PlayerAction("cheer", lambda ui: ui.send(c.React("cheer")), _in_company(N_("cheer")), keys="a")
GROAN = PlayerAction("groan", lambda ui: ui.send(c.React("groan")), _in_company(N_("groan")), keys="g")
LOG = PlayerAction("log", lambda ui: ui.show_log(), N_("log"), keys="l,pageup")


def _muted(session: Session) -> tuple[str, ...]:
    """Return the names of those whom the player has muted."""
    return session.me.muting if session.me else ()


def _people_nearby(session: Session) -> list[str]:
    """Return the other people at the player's table, or in the lobby those who have spoken, the latest first."""
    if session.table_session is None:
        return [str(dict(said.values)["player"]) for said in reversed(session.lobby_chat) if said.tone == "chat"]
    update = session.table_session.latest
    seated = [seat.name for at, seat in enumerate(update.table.seats) if not seat.bot and at not in update.mine]
    return seated + [name for name in update.table.watchers if name not in update.table.tvs]


def _mute(ui: Frontend, name: str = "") -> None:
    """Mute someone for this player alone, or offer a list of people to mute and unmute."""
    if name:
        ui.send(c.Mute(name))
        return
    _ = ui._
    session = ui.session
    own_name = session.me.name if session.me else None
    # The names are fixed while the menu is open, so that no row moves from under its key.
    names = [each for each in dict.fromkeys((*_people_nearby(session), *_muted(session))) if each != own_name]

    def item(number: int, person: str) -> MenuItem:
        if person in _muted(session):
            return UNMUTE.item(ui, person, key=digit_key(number), label=person, value=_("muted"))
        return MUTE.item(ui, person, key=digit_key(number), label=person, value=_("heard"))

    ui.open_menu(
        Menu(
            title=lambda: _("Mute someone"),
            items=lambda: [item(number, person) for number, person in enumerate(names, 1)],
            notes=lambda: [_("Only you stop hearing them. They are not told.")],
        )
    )


MUTE = PlayerAction("mute", _mute, N_("Mute someone"), usage="[NAME]")
UNMUTE = PlayerAction("unmute", lambda ui, name: ui.send(c.Mute(name, on=False)), usage="NAME")


def has_someone_to_mute(session: Session) -> bool:
    """Return whether the lobby has chat, or the player has muted someone."""
    return bool(session.lobby_chat or _muted(session))
