"""Asking whether this device's player is to be merged with the one whose code was given."""

from functools import partial

from wc_net.protocol.commands import LinkUse
from wc_tui.actions.action import Frontend
from wc_tui.actions.prompts import Confirmation, MenuItem, fixed_menu
from wc_tui.client.session import PendingMerge
from wc_tui.text import merging


def ask_about_merging(ui: Frontend, merge: PendingMerge) -> None:
    """Offer to be the code's player for now, which Enter chooses, or to merge the two, which is asked about again."""
    _ = ui._
    offer = merge.offer
    use_the_code = partial(ui.session.rejoin, merge.code)
    borrow = _("Be {name} here, just for now", name=offer.owner.name)
    items = [MenuItem("b", borrow, partial(use_the_code, LinkUse.BORROW))]
    if not offer.obstacle:
        label = _("Merge {device} into {owner}", device=offer.device.name, owner=offer.owner.name)
        question = Confirmation(label, merging.warning(_, offer), is_irreversible=True)
        items.append(MenuItem("m", label, partial(ui.confirm, question, partial(use_the_code, LinkUse.LINK))))
    ui.open_menu(fixed_menu(_("Add a device"), items, merging.notes(_, offer)))
