"""A player's name, rejoin code, devices and profile."""

from functools import partial

from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code
from wc_net.protocol.messages import History, Link, Profile
from wc_net.text import MAX_NAME
from wc_tui.actions.action import Frontend, PlayerAction
from wc_tui.actions.arguments import read_number
from wc_tui.actions.conditions import has_guests
from wc_tui.actions.prompts import Confirmation, TextQuestion, digit_key, fixed_menu
from wc_tui.text import profile as profile_words
from wc_tui.text import wording
from wc_tui.text.i18n import N_

_LONGEST_CODE = 20
_MOST_DEVICES = 99


def _rename(ui: Frontend, name: str = "") -> None:
    """Change the player's name, asking for the new one if it was not given."""
    if name:
        ui.send(c.Rename(name))
        return
    note = ui._("A game that has started keeps the name that it started with.")
    present_name = ui.session.me.name if ui.session.me else ""
    ui.ask_text(TextQuestion(ui._("Your name"), note, MAX_NAME, present_name), partial(_rename, ui))


RENAME = PlayerAction("name", _rename, N_("Change your name"), keys="n", usage="NAME")


def _rejoin(ui: Frontend, code: str = "") -> None:
    """Become the player whose code this is, asking for the code if it was not given."""
    if code:
        ui.session.rejoin(code)
        return
    note = ui._("Type your rejoin code, or the code from Add a device on your other one.")
    ui.ask_text(TextQuestion(ui._("Rejoin code"), note, _LONGEST_CODE), ui.session.rejoin)


REJOIN = PlayerAction("rejoin", _rejoin, N_("I have a rejoin code"), keys="r", usage="CODE", when=has_guests)


def _tell_code(ui: Frontend) -> None:
    """Remind the player of their rejoin code."""
    ui.tell(ui.session.rejoin_code_note() or [ui._("You are known by your key, and need no code.")])


SHOW_CODE = PlayerAction("code", _tell_code)


def _add_device(ui: Frontend) -> None:
    """Show a code and a link that make another device this player."""

    def show(link: Link) -> None:
        ui.show_link(link.url, [ui._(wording.LINK, code=link.code)])

    ui.session.fetch(c.AskLink(), Link, show)


ADD_DEVICE = PlayerAction("link", _add_device, N_("Add a device"), keys="d", when=has_guests)


def _send_and_tell_new_code(ui: Frontend, command: c.NewCode | c.DropDevice) -> None:
    """Send a command that ends the player's rejoin code, and tell them their new one."""

    def answered(refusal: str | None) -> None:
        if not refusal:
            ui.tell(ui.session.rejoin_code_note() or [ui._("Done.")])

    ui.session.send(command, answered)


def _drop_device(ui: Frontend, word: str) -> None:
    """Make the device that has this number in the profile a stranger, if the player confirms."""
    number = read_number(word, _MOST_DEVICES)

    def confirm(profile: Profile) -> None:
        if number > len(profile.devices):
            ui.tell([wording.refusal(ui._, Code.NO_SUCH_DEVICE)])
            return
        note = ui._("It will be a stranger here, until it is added again.")
        if ui.session.rejoin_code_note():
            note += " " + ui._("It may know your rejoin code, so you get a new one.")
        command = c.DropDevice(profile.devices[number - 1].id)
        ui.confirm(Confirmation(ui._("Drop that device?"), note), partial(_send_and_tell_new_code, ui, command))

    ui.session.fetch(c.AskProfile(), Profile, confirm)


_DROP_DEVICE = PlayerAction("drop", _drop_device, usage="DEVICE")


def _open_devices_menu(ui: Frontend) -> None:
    """Offer to add a device, or to drop any but the one in use."""

    def show(profile: Profile) -> None:
        items = [ADD_DEVICE.item(ui, key="a")]
        for number, device in enumerate(profile.devices, 1):
            if not device.this:
                label = ui._("Drop: {device}", device=profile_words.device(ui._, device))
                items.append(_DROP_DEVICE.item(ui, str(number), key=digit_key(len(items)), label=label))
        ui.open_menu(fixed_menu(ui._("Devices"), items))

    ui.session.fetch(c.AskProfile(), Profile, show)


def _make_new_code(ui: Frontend) -> None:
    """Replace the player's rejoin code, if they confirm."""
    question = Confirmation(
        ui._("Make a new rejoin code?"), ui._("Any rejoin code that you have now will stop working.")
    )
    ui.confirm(question, partial(_send_and_tell_new_code, ui, c.NewCode()))


def _erase(ui: Frontend) -> None:
    """Erase the player from the host, if they confirm."""
    question = Confirmation(ui._("Erase yourself from this host?"), ui._(wording.ERASING), is_irreversible=True)
    ui.confirm(question, partial(ui.send, c.Erase()))


IN_THE_PROFILE = (
    PlayerAction("devices", _open_devices_menu, N_("devices"), keys="d"),
    _DROP_DEVICE,
    PlayerAction("newcode", _make_new_code, N_("new code"), keys="c"),
    PlayerAction("erase", _erase, N_("erase me"), keys="e"),
)


def _show_profile(ui: Frontend) -> None:
    """Fetch the player's history and profile, and show them."""

    def fetch_profile(history: History) -> None:
        ui.session.fetch(c.AskProfile(), Profile, partial(ui.show_profile, history))

    ui.session.fetch(c.AskHistory(), History, fetch_profile)


PROFILE = PlayerAction(
    "profile",
    _show_profile,
    N_("Your profile"),
    keys="p",
    when=lambda state: state.session.me is not None,
    contains=IN_THE_PROFILE,
)
