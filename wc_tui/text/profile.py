"""Describe a player's games, rivals and devices, for the app and for plain mode alike."""

from collections import Counter
from itertools import zip_longest

from wc_net.protocol.messages import DeviceInfo, PastGame, Person, RivalRecord, Standing
from wc_net.protocol.values import LOCAL_KEY
from wc_tui.text.i18n import Translator, dollars
from wc_tui.text.wording import LEVELS, ORDINALS

_FINGERPRINT_LENGTH_SHOWN = 8


def day(_: Translator, date: float) -> str:
    """Format a Unix time as the reader's date, such as "2026-12-25"."""
    return f"{_.time(date):%Y-%m-%d}"


def format_rating(player: Standing) -> str:
    """Format a player's rating, with a question mark if it is from only a few games, or as a dot if they have none."""
    if player.rating is None:
        return "·"
    return f"{player.rating:.1f}" + ("?" if player.unsure else "")


def standing(_: Translator, player: Standing) -> str:
    """Describe a player's row of the leaderboard, such as "ann: rating 21.5, won 2 of 5"."""
    wins = _("won {wins} of {games}", wins=player.wins, games=player.games)
    rating = _("no rating yet") if player.rating is None else _("rating {rating}", rating=format_rating(player))
    return f"{player.name}: {rating}, {wins}"


def opponents(_: Translator, game: PastGame) -> str:
    """Say which people and levels of bot a past game was against, or that it was unfinished or practice."""
    if game.unfinished:
        return _("left before the end")
    if game.practice:
        return _("daily race, practice")
    seats = zip_longest(game.players, game.bots[: len(game.players)])
    rivals = [(name, level) for seat, (name, level) in enumerate(seats) if seat != game.seat]
    people = [name for name, level in rivals if level not in LEVELS]
    bot_counts = Counter(level for _name, level in rivals if level in LEVELS)
    bots = [_("{count} × {level}", count=count, level=_(LEVELS[level])) for level, count in bot_counts.items()]
    return _("against {names}", names=", ".join([*people, *bots]))


def past_game(_: Translator, game: PastGame) -> str:
    """Describe a past game by its date, the player's place and money, and their opponents."""
    return f"{day(_, game.ended)}, {_(ORDINALS[game.place - 1])}, {dollars(game.money)}, {opponents(_, game)}"


def rival(_: Translator, record: RivalRecord) -> str:
    """Say how often the player has finished ahead of, behind and level with one rival."""
    return _(
        "{name}: you were ahead {ahead}, behind {behind}, level {level}",
        name=record.name,
        ahead=record.ahead,
        behind=record.behind,
        level=record.level,
    )


def device(_: Translator, info: DeviceInfo) -> str:
    """Describe one of a player's devices: which SSH key or browser it is, and when it was last used."""
    if info.fingerprint == LOCAL_KEY:
        kind = _("the host's own terminal")
    elif info.fingerprint:
        kind = _("SSH key {key}", key=info.fingerprint.removeprefix("SHA256:")[:_FINGERPRINT_LENGTH_SHOWN])
    else:
        kind = info.description or _("browser")
    if info.this:
        return f"{kind}, " + _("this one")
    if info.seen:
        when = f"{_.time(info.seen):%Y-%m-%d %H:%M}"
        return f"{kind}, " + _("last used {day}", day=when)
    return kind


def person(_: Translator, guest: Person) -> str:
    """Describe a guest for an operator, such as "ann (Lobby, muted)"."""
    facts = [_("knocking") if guest.outside else guest.table or _("Lobby")]
    if guest.muted:
        facts.append(_("muted"))
    if guest.operator:
        facts.append(_("operator"))
    return f"{guest.name} ({', '.join(facts)})"
