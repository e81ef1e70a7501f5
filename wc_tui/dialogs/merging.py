"""Asking whether this device's player is to be merged with the one whose code was given."""

from functools import partial
from typing import Any

from textual.app import App

from wc_net.protocol.commands import LinkUse
from wc_net.protocol.messages import MergeOffer
from wc_tui.client.session import Session
from wc_tui.dialogs.dialog import open_dialog
from wc_tui.dialogs.menu import Item, Menu, confirm
from wc_tui.text import merging


def ask_about_merging(app: App[Any], session: Session, code: str, offer: MergeOffer) -> None:
    """Offer to be the code's player for now, which Enter chooses, or to merge the two, which is asked about again."""
    _ = session.settings.translator
    items = [Item("b", _("Be {name} here, just for now", name=offer.owner.name), LinkUse.BORROW)]
    merge = _("Merge {device} into {owner}", device=offer.device.name, owner=offer.owner.name)
    if not offer.obstacle:
        items.append(Item("m", merge, LinkUse.LINK))
    use_the_code = partial(session.rejoin, code)

    def chosen(use: LinkUse) -> None:
        if use is LinkUse.LINK:
            open_dialog(app, confirm(session.settings, merge, merging.warning(_, offer), use), use_the_code)
        else:
            use_the_code(use)

    open_dialog(app, Menu(session.settings, _("Add a device"), items, merging.notes(_, offer)), chosen)
