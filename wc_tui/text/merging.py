"""Word the offer to merge two players, which follows a link code on a device that already has a player."""

from wc_net.protocol.messages import MergeOffer, PlayerSummary
from wc_tui.text import wording
from wc_tui.text.i18n import Translator


def notes(_: Translator, offer: MergeOffer) -> list[str]:
    """Return sentences that say who the two players are, and why they cannot be merged if they cannot."""
    sentences = [
        _("This device is {name}: {holdings}.", name=offer.device.name, holdings=_summarise_player(_, offer.device)),
        _("The code is for {name}: {holdings}.", name=offer.owner.name, holdings=_summarise_player(_, offer.owner)),
    ]
    if offer.obstacle:
        sentences.append(wording.describe_reason(_, offer.obstacle))
    return sentences


def warning(_: Translator, offer: MergeOffer) -> str:
    """Return the warning that says what merging does, and that it cannot be undone."""
    words = _(
        "Merge only if both are you. {owner} gets all of it, and {device} is deleted for good.",
        owner=offer.owner.name,
        device=offer.device.name,
    )
    if offer.device.seats and offer.owner.seats:
        words += " " + _("At a shared table, the worse seat counts.")
    return words


def _summarise_player(_: Translator, player: PlayerSummary) -> str:
    """List what a player has, such as "3 games, rating 21.5, 1 seat"."""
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
