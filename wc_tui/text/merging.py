"""What someone is told when they give a link's code on a device that is another player already."""

from wc_net.protocol.messages import MergeOffer, PlayerSummary
from wc_tui.text import wording
from wc_tui.text.i18n import Translator


def notes(_: Translator, offer: MergeOffer) -> list[str]:
    device, owner = offer.device, offer.owner
    return [
        _("This device is {name}: {holdings}.", name=device.name, holdings=_holdings(_, device)),
        _("The code is for {name}: {holdings}.", name=owner.name, holdings=_holdings(_, owner)),
        *([wording.reason(_, offer.obstacle)] if offer.obstacle else []),
    ]


def warning(_: Translator, offer: MergeOffer) -> str:
    device, owner = offer.device, offer.owner
    words = _(
        "Merge only if both are you. {owner} gets all of it, and {device} is deleted for good.",
        owner=owner.name,
        device=device.name,
    )
    if device.seats and owner.seats:
        words += " " + _("At a shared table, the worse seat counts.")
    return words


def _holdings(_: Translator, player: PlayerSummary) -> str:
    parts = [_("1 game") if player.games == 1 else _("{count} games", count=player.games)]
    if player.rating is not None:
        rating = f"{player.rating:.1f}"
        parts.append(_("rating {rating}", rating=rating))
    if player.seats:
        parts.append(_("1 seat") if player.seats == 1 else _("{count} seats", count=player.seats))
    if player.tournaments:
        parts.append(
            _("1 tournament") if player.tournaments == 1 else _("{count} tournaments", count=player.tournaments)
        )
    return ", ".join(parts)
