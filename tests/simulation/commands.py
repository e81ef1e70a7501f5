"""Makes a likely command of any type. A field that has no values here is an error, so no command is left out."""

from types import SimpleNamespace

import msgspec

from wc_core.bots import Level
from wc_core.components import Variant
from wc_net.host import permissions
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.protocol.errors import Refusal
from wc_net.protocol.options import OPTIONS
from wc_net.protocol.values import CountedGames


def likely_sender(world, kind, rng):
    """Choose a connected device, which is usually one that may send this type of command."""
    allowed = [device for device in world.connected if _may_send(world, device.guest, kind)]
    return rng.choice(allowed if allowed and rng.random() < 0.9 else world.connected)


def _may_send(world, guest, kind):
    """Return whether a guest may send this type of command, with the values that its fields have by default."""
    defaults = SimpleNamespace(**{field.name: field.default for field in msgspec.structs.fields(kind)})
    route = next(route for route in world.host.routes[kind] if route.applies_to(guest, defaults))
    try:
        permissions.check(world.store, guest, route.permission)
    except Refusal:
        return False
    return True


def likely_command(world, device, kind, rng):
    """Return a command of this type: usually one that the device was offered, and otherwise one with random fields."""
    update = device.last(m.Update)
    offered = [action for action in update.actions if type(action) is kind] if update else []
    if offered and rng.random() < 0.8:
        return rng.choice(offered)
    arguments = {}
    for field in msgspec.structs.fields(kind):
        if field.name != "id" and rng.random() < _chance_of_setting(field):
            arguments[field.name] = rng.choice(_values(world, device, kind, field))
    return kind(**arguments)


def _chance_of_setting(field):
    """Return the probability that a random command gives this field a value."""
    if field.required:
        return 1
    return 0.25 if field.default is None else 0.6


def _values(world, device, kind, field):
    """Return plausible values for one field of a command, from what the host has now."""
    column = world.store.column
    update = device.last(m.Update)
    own_name = device.guest.player.name
    match field.name:
        case "name" | "to" if kind in (c.Hello, c.Rename, c.AddCompanion) or field.name == "to":
            return [world.new_name()]
        case "name" if kind is c.Unban:
            return ["nobody", *column("SELECT name FROM players JOIN flags ON player = id WHERE flag = 'banned'")]
        case "name" | "watcher" if kind in (c.Remove, c.GiveSeat) and device.guest.table:
            return [*(seat.name for seat in update.table.seats), *update.table.watchers]
        case "name" | "watcher":
            seated = [seat.name for seat in update.table.seats] if update else []
            stored = column("SELECT name FROM players WHERE name IS NOT NULL")
            return [*seated, *stored, *(each.guest.player.name for each in world.connected)]
        case "money":
            entrants = column("SELECT name FROM players JOIN entries ON player = id WHERE name IS NOT NULL")
            tables = device.last(m.Tournament).tables if device.last(m.Tournament) else ()
            groups = [entrants[:2], *([name for name in table.players if name in entrants] for table in tables)]
            return [{name: 100 * len(name) * index for index, name in enumerate(group)} for group in groups]
        case "title":
            return ["friday", "", own_name] if kind in (c.NewTable, c.NewTournament) else ["friday", "quiet"]
        case "table":
            return ["friday", own_name, *column("SELECT name FROM tables") * 2]
        case "tournament":
            return column("SELECT name FROM tournaments") or ["cup"]
        case "game":
            return column("SELECT id FROM games") or ["none"]
        case "code" if kind is c.Rejoin:
            return world.codes[-4:] or ["5AWA-DP3M"]
        case "code":
            return ["", "", *column("SELECT code FROM tables WHERE code IS NOT NULL")]
        case "device":
            profile = device.last(m.Profile)
            return [each.id for each in profile.devices] if profile and profile.devices else ["none"]
        case "seq":
            return [update.seq if update else 0]
        case "variants":
            return [(), (Variant.HIDDEN_BETS,), tuple(Variant)]
        case name if name in OPTIONS:
            return OPTIONS[name].choices
        case _ if field.type in (bool, bool | None):
            return [True, False]
    return _FIXED_VALUES[field.name]


_FIXED_VALUES = {
    "versions": [(m.VERSION,)],
    "settings": [{}, {"theme": "light"}],
    "use": list(c.LinkUse),
    "level": [Level.NOVICE, Level.STEADY, Level.EXPERT],
    "rounds": [1, 2],
    "round": [0, 0, 1, 2],
    "counts": list(CountedGames),
    "best": [0, 2],
    "language": ["", "zh_CN", "none"],
    "number": [0, 1, 1, 2],
    "seat": range(5),
    "horse": range(1, 8),
    "chip": [0, 1, 2],
    "text": ["hello", " "],
    "puzzle": ["one", "two"],
    "phrase": ["", "ouch"],
    "reaction": ["cheer", "groan"],
}
