"""Plain mode's words for a table's options, and for a tournament's."""

from wc_net.protocol import commands as c
from wc_net.protocol.options import MAX_SECONDS, OPTIONS, Option

_SWITCH = {"on": True, "off": False}


def _is_a_switch(option: Option) -> bool:
    return option.choices == (False, True)


def usage(*, in_a_tournament: bool) -> str:
    offered = (each for each in OPTIONS.values() if each.choices and (each.tournament_key or not in_a_tournament))
    return ", ".join((*map(_usage_of, offered), "deck on|off"))


def _usage_of(option: Option) -> str:
    if _is_a_switch(option):
        return f"{option.word} on|off"
    return f"{option.word} SECONDS" if option.is_in_seconds else f"{option.word} NUMBER"


def as_command(verb: str, rest: str) -> c.Configure | None:
    if verb == "deck" and rest in _SWITCH:
        return c.Configure(deck=_SWITCH[rest])
    for name, option in OPTIONS.items():
        if verb == option.word and option.choices and (value := _value(option, rest)) is not None:
            return c.change_option(name, value)
    return None


def _value(option: Option, typed: str) -> int | None:
    if _is_a_switch(option):
        return _SWITCH.get(typed)
    number = typed.partition(" ")[0]
    return int(number) if number.isdecimal() and int(number) <= MAX_SECONDS else None
