"""A player's games, rivals and devices in words, for the app and for plain mode alike."""

import time

from wc_net.protocol.messages import DeviceInfo, PastGame, Person, RivalRecord, Standing
from wc_tui.text.i18n import Translator, dollars
from wc_tui.text.wording import ORDINALS


def day(date: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(date))


def figure(each: Standing) -> str:
    """Write a rating, with a question mark if it is from only a few games."""
    if each.rating is None:
        return "·"
    return f"{each.rating:.1f}" + ("?" if each.unsure else "")


def standing(_: Translator, each: Standing) -> str:
    record = _("won {wins} of {games}", wins=each.wins, games=each.games)
    rating = _("no rating yet") if each.rating is None else _("rating {rating}", rating=figure(each))
    return f"{each.name}: {rating}, {record}"


def opponents(_: Translator, game: PastGame) -> str:
    others = (name for at, name in enumerate(game.players) if at != game.seat)
    return _("left before the end") if game.unfinished else _("against {names}", names=", ".join(others))


def past_game(_: Translator, game: PastGame) -> str:
    return f"{day(game.ended)}, {_(ORDINALS[game.place - 1])}, {dollars(game.money)}, {opponents(_, game)}"


def rival(_: Translator, each: RivalRecord) -> str:
    counts = {"ahead": each.ahead, "behind": each.behind, "level": each.level}
    return _("{name}: you were ahead {ahead}, behind {behind}, level {level}", name=each.name, **counts)


def device(_: Translator, each: DeviceInfo) -> str:
    kind = _("SSH key {key}", key=each.fingerprint.removeprefix("SHA256:")[:8]) if each.fingerprint else _("browser")
    used = _("this one") if each.this else _("last used {day}", day=day(each.seen)) if each.seen else ""
    return ", ".join(filter(None, (kind, used)))


def person(_: Translator, each: Person) -> str:
    """For an operator."""
    where = _("knocking") if each.outside else each.table or _("Lobby")
    facts = (where, each.muted and _("muted"), each.operator and _("operator"))
    return f"{each.name} ({', '.join(fact for fact in facts if fact)})"
