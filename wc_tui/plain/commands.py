"""The words that can be typed at any time in plain mode."""

from collections.abc import Iterable, Iterator

from wc_core.bots import Level
from wc_core.components import MAX_SEATS, PAYOUT_TABLE, Variant
from wc_net import codes
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code
from wc_net.text import MAX_CHAT, ascii_form
from wc_tui.client import narration
from wc_tui.client.destination import join_command
from wc_tui.client.session import Session
from wc_tui.client.settings import OPTIONS
from wc_tui.client.table_session import TableSession
from wc_tui.plain import club, options, questions, tournament
from wc_tui.text import rulebook, wording
from wc_tui.text.i18n import LANGUAGES, N_, Translator, dollars
from wc_tui.text.names import of_seat

_HELP = (
    (
        N_("An empty line takes the usual choice. In a game:"),
        "positions, bets, money, cards, odds, hint (p, b, m, c, o, h)",
    ),
    (
        N_("At a table:"),
        "say TEXT, phrase [NUMBER], cheer, groan, seats, sit [SEAT], companion NAME, takeback, agree, refuse, "
        "claim, takeover, rematch, lobby",
    ),
    (
        N_("For the table's owner:"),
        "bot [LEVEL], fill, variant [1-4], remove NAME, give SEAT [WATCHER], assist SEAT, pause, resume, "
        + options.usage(in_a_tournament=False),
    ),
    (
        N_("In the lobby:"),
        "quick [LEVEL], tutorial, join TABLE [CODE], watch TABLE [CODE], private TABLE, tables, say TEXT, rejoin CODE",
    ),
    (N_("Anywhere:"), "rules, code, name NAME, language en|zh_CN|zh_TW, set auto-roll|auto-move on|off, help, quit"),
)
_SHORT = {"p": "positions", "b": "bets", "m": "money", "c": "cards", "o": "odds", "h": "hint", "q": "quit", "?": "help"}


def obey(
    session: Session, about: club.ClubWords, table_session: TableSession | None, words: list[str]
) -> Iterable[str]:
    """Do what the words say, and return what there is to tell."""
    _ = session.settings.translator
    first = ascii_form(words[0]).lower()
    verb, rest = _SHORT.get(first, first), " ".join(words[1:])[:MAX_CHAT]
    if (told := tournament.obey(session, verb, rest)) is not None:
        return told
    if command := _as_command(verb, rest):
        session.ask(command)
    elif about.obey(verb, rest):
        pass
    elif verb == "quit":
        session.quit()
    elif verb == "rejoin" and rest:
        session.rejoin(rest)
    elif verb in ("language", "set") and _set(session, *([verb, *words[1:]] if verb == "language" else words[1:])):
        return [session.settings.translator("Done.")]
    elif verb == "help":
        return [f"{_(place)} {commands}." for place, commands in (*_HELP, *tournament.HELP, *club.HELP)]
    elif verb == "rules":
        return _rules(_)
    elif verb == "code":
        return session.code_note() or [_("You are known by your key, and need no code.")]
    elif verb == "tables":
        return list(questions.tables(_, session)) or [_("None yet. Start one, and it will show here.")]
    elif table_session and (lines := _at_table(session, table_session, verb, rest)) is not None:
        return lines
    elif codes.written_in(typed := " ".join(words)):
        session.ask(join_command(typed))
    else:
        return [_("That is not a command here. Type help for the list.")]
    return []


def _number(word: str, most: int) -> int | None:
    return int(word) if word.isdecimal() and len(word) < 4 and int(word) <= most else None


def _as_command(verb: str, rest: str) -> c.Command | None:
    first, _space, others = rest.partition(" ")
    seat = _number(first, MAX_SEATS)
    level = Level(rest or Level.STEADY) if not rest or rest in list(Level) else None
    commands: dict[str, c.Command | None] = {
        "quick": c.QuickGame(level) if level else None,
        "join": join_command(rest) if rest else None,
        "watch": join_command(rest, watch=True) if rest else None,
        "private": c.NewTable(rest, private=True),
        "name": c.Rename(rest),
        "lobby": c.Browse(),
        "say": c.Say(rest),
        "cheer": c.React("cheer"),
        "groan": c.React("groan"),
        "sit": c.Sit(seat - 1 if seat else None),
        "takeback": c.TakeBack(),
        "agree": c.Answer(True),
        "refuse": c.Answer(False),
        "claim": c.Claim(),
        "companion": c.AddCompanion(rest),
        "takeover": c.TakeOver(),
        "ready": c.Ready(),
        "rematch": c.Ready(),
        "bot": c.AddBot(level) if level else None,
        "give": c.GiveSeat(seat - 1, others or None) if seat else None,
        "pause": c.Configure(paused=True),
        "resume": c.Configure(paused=False),
    }
    return commands.get(verb) or options.as_command(verb, rest)


def _set(session: Session, name: str = "", value: str = "", *_more: str) -> bool:
    value = next((code for code in LANGUAGES if code.lower() == value.lower().replace("-", "_")), value)
    known = name in OPTIONS and value in OPTIONS[name][1]
    if known:
        session.settings.chosen[name] = value
        session.save_settings()
    return known


def _rules(_: Translator) -> Iterator[str]:
    for title, words in rulebook.RULES:
        yield f"{_(title)}: {_(words)}"
    yield _("Payout table") + " (1, 2, 3, 4, 5+):"
    for place, rates in zip(wording.PLACES, PAYOUT_TABLE, strict=True):
        yield f"{_(place)}: {', '.join(map(dollars, rates))}."


def _at_table(session: Session, table_session: TableSession, verb: str, rest: str) -> Iterable[str] | None:
    _, table, view = session.settings.translator, table_session.latest.table, table_session.latest.view
    names = [of_seat(_, seat) for seat in table.seats]
    if verb == "seats":
        return questions.seats(_, table_session)
    if verb == "remove":
        session.ask(c.Remove(table.seats[names.index(rest)].name if rest in names else rest))
        return []
    if verb == "assist" and (number := _number(rest, len(names))):
        session.ask(c.Assist(number - 1, not table.seats[number - 1].helped))
        return []
    if verb == "phrase" and (number := _number(rest, len(wording.QUICK_PHRASES))):
        name, words = list(wording.QUICK_PHRASES.items())[number - 1]
        session.ask(c.Say(_(words), name))
        return []
    if verb == "phrase":
        return [f"phrase {n}: {_(words)}" for n, words in enumerate(wording.QUICK_PHRASES.values(), 1)]
    if verb == "fill":
        session.fill_with_bots(Level.STEADY)
        return []
    if verb == "variant" and (number := _number(rest, len(Variant))):
        session.ask(c.toggle_variant(table.variants, list(Variant)[number - 1]))
        return []
    if verb == "variant":
        return [f"variant {n}: {_(name)}. {_(words)}" for n, (name, words) in enumerate(wording.VARIANTS.values(), 1)]
    if view is None:
        return None
    if verb == "hint":
        return [] if table_session.ask_hint() else [_(wording.HINT_WARNING)]
    if verb == "odds":
        return (
            narration.odds(_, view, table_session.odds) if table_session.odds else [wording.refusal(_, Code.ODDS_OFF)]
        )
    answers = {
        "positions": narration.positions(_, view),
        "bets": narration.bets(_, view, names),
        "money": narration.money(_, view, names),
        "cards": narration.field(_, view),
    }
    return answers.get(verb)
