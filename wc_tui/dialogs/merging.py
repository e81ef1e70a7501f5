"""Asking whether this device's player is to be merged with the one whose code was given."""

from wc_net.protocol.commands import LinkUse
from wc_net.protocol.messages import MergeOffer
from wc_tui.client.settings import Settings
from wc_tui.dialogs.menu import Item, Menu
from wc_tui.text import merging


def merge_menu(settings: Settings, offer: MergeOffer) -> Menu[LinkUse]:
    """Enter alone merges nobody."""
    _ = settings.translator
    items = [Item("b", _("Be {name} here, just for now", name=offer.owner.name), LinkUse.BORROW)]
    if not offer.obstacle:
        label = _("Merge {device} into {owner}", device=offer.device.name, owner=offer.owner.name)
        items.append(Item("m", label, LinkUse.LINK))
    return Menu(settings, _("Add a device"), items, merging.notes(_, offer))
