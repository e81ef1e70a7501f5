"""Plain mode's words for a tournament."""

from collections.abc import Hashable, Iterable, Iterator

from wc_core.components import Variant
from wc_net import text
from wc_net.protocol import commands as c
from wc_net.protocol.tournaments import Tournament
from wc_net.protocol.values import Stage
from wc_tui.client.destination import tournament_invitation, tournament_link
from wc_tui.client.session import Session
from wc_tui.plain import options
from wc_tui.text import tournament as words
from wc_tui.text.i18n import N_, Translator

HELP = (
    (N_("In a tournament:"), "enter NAME, follow NAME, standings, draw, watch NUMBER, ready, withdraw"),
    (
        N_("For an organiser:"),
        f"organise TITLE, rounds NUMBER, variant 1-4, {options.usage(in_a_tournament=True)}, "
        "bot [LEVEL], remove NAME, start, end yes",
    ),
)
_TOLD_UNASKED = 12


def obey(session: Session, verb: str, rest: str) -> Iterable[str] | None:
    """None if these words were not for it."""
    _, following, now = session.settings.translator, session.following, session.following.latest
    number = int(rest) if rest.isdecimal() and len(rest) < 3 else 0
    if verb == "organise":
        following.make(rest)
    elif verb == "enter" and now and text.slug(rest) in ("", now.name):
        session.ask(c.Enter(now.name))
    elif verb in ("enter", "follow") and rest:
        following.come_to(rest, enter=verb == "enter")
    elif now is None:
        return None
    elif verb == "standings":
        return [words.terms(_, now), *standings(_, now), _(words.SCORING)]
    elif verb == "draw":
        return _draw(_, now)
    elif verb == "withdraw" and now.table and rest != "yes":
        return [_("That gives up your running game. To do it, type: withdraw yes")]
    elif verb == "withdraw":
        following.withdraw()
    elif command := _as_command(now, verb, rest, number):
        session.ask(command)
    else:
        return None
    return []


def _as_command(now: Tournament, verb: str, rest: str, number: int) -> c.Command | None:
    if verb == "watch" and 0 < number <= len(now.tables):
        return c.Join(now.tables[number - 1].name, watch=True)
    if verb == "variant" and 0 < number <= len(Variant):
        return c.toggle_variant(now.variants, list(Variant)[number - 1])
    if verb == "rounds" and 0 < number <= c.MAX_ROUNDS:
        return c.Configure(rounds=number)
    if verb == "remove":
        return c.Remove(rest)
    return c.StartTournament() if verb == "start" else c.EndTournament() if (verb, rest) == ("end", "yes") else None


def standings(_: Translator, now: Tournament) -> list[str]:
    return [words.placing(_, each) for each in now.standings]


def _draw(_: Translator, now: Tournament) -> Iterator[str]:
    for number, table in enumerate(now.tables, 1):
        yield _("Table {number}", number=number) + f": {', '.join(table.players)}; {words.table_state(_, now, table)}."


def topic(now: Tournament) -> Hashable:
    """It changes when there is news worth reading out."""
    entrants = len(now.standings) if now.may_start else None
    return (
        now.name,
        now.stage,
        now.round,
        bool(now.running),
        now.entered,
        entrants,
        now.variants,
        now.rounds,
        now.sprint,
    )


def news(_: Translator, session: Session, now: Tournament) -> Iterator[str]:
    yield f"{now.title}: {words.progress(_, now)}."
    if now.stage is Stage.WAITING:
        yield words.terms(_, now)
        yield _(words.SCORING)
        ways = tournament_link(session.me, now.name), tournament_invitation(session.me, now.name)
        yield from (_("Invite:") + f" {way}" for way in ways if way)
    elif not now.running:
        told = (each for at, each in enumerate(now.standings) if at < _TOLD_UNASKED or each.name == now.you)
        yield from (words.placing(_, each) for each in told)
    if now.entered and now.running and not now.table and now.has_a_round_to_come:
        yield _("You play from the next round.")
    yield words.outlook(_, now)
