"""Hold the words for the codes that the core and the host use, and describe rules, errors and horses."""

from statistics import pstdev
from typing import NamedTuple

from wc_core.components import DIE, Card, Symbol, Variant
from wc_core.results import ResultReason
from wc_net.protocol.errors import Code, Reason
from wc_net.protocol.messages import Error, TableInfo
from wc_tui.text.i18n import N_, Translator

_ALL_OR_NOTHING_SPEED = 13
_POOR_HEAD_SPEED = 2
_STEADY_DEVIATION = 2.2

SYMBOLS = {
    Symbol.HEAD: N_("head"),
    Symbol.HELMET: N_("helmet"),
    Symbol.SADDLE: N_("saddle"),
    Symbol.HORSESHOE: N_("horseshoe"),
}
PLACES = (N_("Win"), N_("Place"), N_("Show"))
ORDINALS = (N_("1st"), N_("2nd"), N_("3rd"), N_("4th"), N_("5th"), N_("6th"))
RANKS = (*ORDINALS, N_("last"))
"""The words for each of the seven positions in a race's running order."""
LEVELS = {"novice": N_("novice"), "steady": N_("steady"), "expert": N_("expert"), "champion": N_("champion")}
SPEEDS = {"slow": N_("slow"), "normal": N_("normal"), "fast": N_("fast"), "instant": N_("instant")}
# The keys are sent over the wire, so they must not change.
QUICK_PHRASES = {
    "good-luck": N_("Good luck!"),
    "ouch": N_("Ouch!"),
    "well-played": N_("Well played!"),
    "thanks": N_("Thank you!"),
    "sorry": N_("Sorry!"),
    "back-soon": N_("Back in a minute."),
    "again": N_("One more game?"),
}


class RuleWords(NamedTuple):
    """The untranslated words for an optional rule: its name, what it does, and the same in a few words."""

    name: str
    description: str
    summary: str


VARIANTS = {
    Variant.DIVERSE_FIELD: RuleWords(
        N_("Diverse field"), N_("All seven horses have different head values."), N_("heads differ")
    ),
    Variant.HIDDEN_BETS: RuleWords(
        N_("Hidden bets"), N_("Chips go face down, and a 0 lets you bluff."), N_("face down")
    ),
    Variant.CROWDED_TRACK: RuleWords(
        N_("Crowded track"), N_("Horses share spaces, so no blocking."), N_("no blocking")
    ),
    Variant.BETTING_SLIPS: RuleWords(
        N_("Betting slips"), N_("Payouts count chips on a horse, not units."), N_("count chips")
    ),
}
SPRINT = RuleWords(N_("Sprint"), N_("A house rule: one race, in place of three."), N_("one race only"))
# A preset is a set of variants that has a name of its own.
CLASSIC = ()
BLUFF = (Variant.HIDDEN_BETS,)
PRESETS = {CLASSIC: N_("Classic"), BLUFF: N_("Bluff")}

# These say why a game counts for less than usual for a player.
RESULT_REASONS: dict[str | None, str] = {
    ResultReason.GAVE_UP: N_("You gave up your seat, so you are in last place."),
    ResultReason.REMOVED: N_("You lost your seat, so this game is not rated for you."),
    ResultReason.PLAYED_UNDER_HALF: N_("You played less than half of this game, so it earns you nothing."),
    ResultReason.DAILY: N_("The daily race is not rated."),
    ResultReason.OWN_DECK: N_("Games with these horses are not rated."),
    ResultReason.SHARED_KEYBOARD: N_("Games at a shared keyboard are not rated."),
    ResultReason.JOINED_LATE: N_("You joined after the start, so this game is not rated for you."),
    ResultReason.SECOND_SEAT: N_("You had two seats, so this game cannot raise your rating."),
    ResultReason.REMOVED_A_RIVAL: N_("You removed a rival, so this game cannot raise your rating."),
    ResultReason.TOOK_BACK: N_("You took a move back, so this game cannot raise your rating."),
    ResultReason.HAD_HELP: N_("You had hints, so this game cannot raise your rating."),
}
HINT_WARNING = N_("With a hint, this game cannot raise your rating. Ask again to have one.")
KNOCKING = N_("Newcomers have to knock here. Wait for an operator to let you in, or give your rejoin code.")
IS_THAT_YOU = N_("Someone called {name} has a seat here, and is away. Is that you?")
TO_BE_THE_SAME_PLAYER = N_("To keep your rating too, choose Add a device in the settings where you played before.")
OPENED_ELSEWHERE = N_("You have opened the game somewhere else, so your seat is there now.")
LINK = N_("On the other device, give {code} as a rejoin code. It works once, for ten minutes.")
ERASING = N_(
    "Your name, devices, games, rating and chat go, and your seats are given up. It cannot be undone. "
    "The host's backups and its .vN copies still keep them."
)

# An error's reason, if it has one, says more exactly than its code why a command was refused.
REASONS: dict[str | None, str] = {
    Reason.HIDDEN_CHIPS: N_("That seat holds hidden chips. Until the payout it can pass only to a bot."),
    Reason.TV: N_("A TV can only watch."),
    Reason.FINAL: N_("Only your latest move can be taken back, until your next roll or the end of the race."),
    Reason.TAKE_BACKS_OFF: N_("Take-backs are off at this table."),
    Reason.ASKED_ENOUGH: N_("That has been asked enough."),
    Reason.TOURNAMENT: N_("That cannot be done at a tournament's table."),
    Reason.TABLE_CODE: N_("That is a table's code. Give it in the lobby, where you join a table."),
    Reason.WAITS: N_("This table waits for its players. Turn that off first."),
    Reason.DEVICE_ADDED: N_("Your other device has been added, and your seat is there now."),
    Reason.BETWEEN_ROUNDS: N_(
        "That entrant has no game just now. Stay here, and ask again once their round has begun."
    ),
    Reason.DAILY: N_("The daily race is the same for everyone, so that cannot be changed."),
    Reason.PLAY_YOUR_OWN_FIRST: N_("That is the daily race. Play your own first, so that nothing is spoiled."),
    Reason.GREETED: N_("The host has been greeted already."),
    Reason.YOURSELF: N_("That is you."),
    Reason.TOO_MANY_MUTED: N_("You have muted too many people. Unmute someone first."),
    Reason.SAME_DEVICE: N_("That code came from this device. Give it on the other one."),
    Reason.DEVICE_IN_USE: N_("You are using that device. Drop it from another one."),
    Reason.DEVICE_IS_OPERATOR: N_(
        "This device is an operator, so it cannot be merged away. Use Add a device here instead."
    ),
    Reason.DEVICE_IS_MUTED: N_("An operator has muted this device, so it cannot be linked."),
    Reason.DEVICE_IS_BANNED: N_("An operator has banned this device, so it cannot be linked."),
    Reason.TWO_TOURNAMENTS: N_(
        "They are playing in different tournaments. One has to withdraw before they can be merged."
    ),
    Reason.KNOCKING: N_("They have not been let in yet."),
    Reason.OPERATOR: N_("An operator cannot be banned or muted."),
    Reason.GAME_RUNNING: N_("That has to wait until this game is over."),
    Reason.NO_GAME: N_("No game is under way."),
    Reason.NO_RACE: N_("No race is under way."),
    Reason.NO_PAYOUT: N_("This race is not over yet."),
    Reason.STALLED: N_("The others have been kept waiting. Play on first."),
    Reason.NOT_STALLED: N_("A table can be taken over once it has kept you waiting for three minutes."),
    Reason.KEYBOARD_FULL: N_("Only two people can share a keyboard here."),
    Reason.SEATED: N_("You have a seat already."),
    Reason.BOT_SEAT: N_("That seat is a bot's."),
    Reason.NOT_ASKED: N_("Nobody is waiting for your answer."),
    Reason.NOT_GATHERING: N_("This table has no countdown. It starts when everyone is ready."),
    Reason.NO_LATECOMER: N_("The cards can be dealt again only for someone who came late, before the first roll."),
    Reason.NOT_ENTERED: N_("You have not entered this tournament."),
    Reason.STARTED: N_("The tournament has started."),
    Reason.NOT_STARTED: N_("The tournament has not started yet."),
    Reason.OVER: N_("The tournament is over."),
    Reason.HELD: N_("The tournament is on hold. Release it first."),
    Reason.ROUND_DRAWN: N_("More rounds than that have been drawn already."),
    Reason.SCORED: N_("That table has been scored. Give its players' names and money to replace its result."),
    Reason.TOO_FEW_NAMES: N_("A result needs at least two players."),
    Reason.AT_ANOTHER_TABLE: N_("One of them was drawn at another table in that round."),
}

_NOT_UNDERSTOOD = N_("The host did not understand that.")
# These are the words for each error code. The last three codes are the client's own.
REFUSALS: dict[str, str] = {
    Code.FRAME_TOO_LARGE: _NOT_UNDERSTOOD,
    Code.FRAME_CUT_SHORT: _NOT_UNDERSTOOD,
    Code.BAD_FRAME: _NOT_UNDERSTOOD,
    Code.BAD_MESSAGE: _NOT_UNDERSTOOD,
    Code.UNKNOWN_TYPE: _NOT_UNDERSTOOD,
    Code.HELLO_FIRST: _NOT_UNDERSTOOD,
    Code.UNSUPPORTED_VERSION: N_("This host speaks another version. Upgrade winners-circle, or use plain ssh."),
    Code.HOST_STOPPED: N_("The host has stopped. Your game is saved, and goes on when the host is back."),
    Code.REPLACED: N_(
        "You connected from somewhere else, so your seat moved there. "
        "To be a second player on one key, connect as guest@."
    ),
    Code.FLOOD: N_("Too much was sent at once, so the host hung up."),
    Code.REMOVED: N_("The owner has removed you from that table."),
    Code.TABLE_CLOSED: N_("That table has closed."),
    Code.BANNED: N_("An operator has banned you from this host."),
    Code.TURNED_AWAY: N_("The operator did not let you in."),
    Code.ERASED: N_("You have been erased from this host."),
    Code.KNOCK: KNOCKING,
    Code.NO_ALERTS: N_("This host sends no alerts. It needs --ntfy."),
    Code.MUTED: N_("An operator has muted you."),
    Code.NOT_OPERATOR: N_("Only an operator can do that."),
    Code.NO_SUCH_PERSON: N_("Nobody here has that name."),
    Code.NO_SUCH_DEVICE: N_("You have no such device."),
    Code.TOO_MANY_DEVICES: N_("You have too many devices. Drop one first."),
    Code.EMPTY_TEXT: N_("Type something first."),
    Code.WRONG_CODE: N_("That code is not right."),
    Code.CODE_NEEDED: N_("That table is private. Ask its players for the code."),
    Code.HAS_A_CODE: N_("That has a secret code in it, which everyone would see. Choose another name."),
    Code.TOO_MANY_GUESSES: N_("Too many wrong codes. Wait ten seconds and try again."),
    Code.TOO_FAST: N_("Not so fast. Try again in a moment."),
    Code.TOO_MANY_TABLES: N_("You have too many unfinished games. Finish one, or give up your seat in it."),
    Code.HOST_FULL: N_("This host has no room for another table."),
    Code.TABLE_EXISTS: N_("There is already a table with that name."),
    Code.NO_SUCH_TABLE: N_("There is no table with that name."),
    Code.NO_SUCH_GAME: N_("There is no finished game with that id."),
    Code.NO_SUCH_SEAT: N_("There is no such seat."),
    Code.NO_SUCH_WATCHER: N_("Nobody here has that name."),
    Code.TABLE_FULL: N_("The table is full."),
    Code.SEAT_TAKEN: N_("That seat belongs to a person. You can take only a bot's."),
    Code.NOBODY_HERE: N_("This game is waiting for its players to come back."),
    Code.NOT_AT_TABLE: N_("You are not at a table."),
    Code.NOT_SEATED: N_("You are watching. Take a seat first."),
    Code.NOT_OWNER: N_("Only the table's owner can do that."),
    Code.NOT_IDLE: N_("They are still playing. A seat is idle 20 seconds into its turn, or once a bot stands in."),
    Code.NOT_NOW: N_("That cannot be done now."),
    Code.NO_SUCH_TOURNAMENT: N_("There is no tournament with that name."),
    Code.NO_SUCH_SEASON: N_("There is no such season."),
    Code.NOT_ORGANISER: N_("Only the organiser can do that."),
    Code.TOO_FEW: N_("A tournament needs four entrants. Bots count."),
    Code.TOURNAMENT_FULL: N_("The tournament is full, at 120 entrants."),
    Code.TOO_LATE: N_("The last round has been drawn, so you can only watch."),
    Code.ENTERED_ELSEWHERE: N_("You are playing in another tournament. Withdraw from that first."),
    Code.TOO_MANY_TOURNAMENTS: N_("Too many tournaments are open. End one first."),
    Code.NO_DECK: N_("This host has no horses of its own. It needs --deck."),
    Code.DECK_NOT_DIVERSE: N_("These horses have too few different heads to give three diverse fields."),
    Code.STALE: N_("The game had already moved on."),
    Code.NOT_YOUR_TURN: N_("It is not your turn."),
    Code.NOT_YOUR_SEAT: N_("That is not your seat."),
    Code.ILLEGAL: N_("The rules do not allow that."),
    Code.PAUSED: N_("The game is paused."),
    Code.ODDS_OFF: N_("Odds and hints are off at this table."),
    Code.BUSY: N_("The host is busy. Try again in a moment."),
    Code.NOT_SAVED: N_("The host cannot save (is its disk full?). Play goes on as soon as it can."),
    Code.UNREADABLE: N_("The host cannot read that saved game."),
    Code.INTERNAL: N_("Something went wrong on the host. Your seat is kept."),
    "lost": N_("The connection to the host was lost."),
    "host-key": N_("The host came back with a different key. Join again to see it."),
    "bad-host": N_("The host sent something that makes no sense, so the connection was closed."),
}


OFFLINE = N_("The line to the host has dropped. Your seat is kept, and this will reconnect by itself.")
TV_OFFLINE = N_("The line to the host has dropped. This will reconnect by itself.")


def error(_: Translator, message: Error) -> str:
    """Describe an error from the host as exactly as it allows: by its reason if it has one, or else its code."""
    if message.reason in REASONS:
        return _(REASONS[message.reason])
    if message.reason == Reason.LINE_DROPPED and message.seconds is not None:
        return _("Their line has just dropped. The seat can be given away in {seconds} s.", seconds=message.seconds)
    if message.reason == Reason.LINE_DROPPED:
        return _("Their line has dropped. The seat can be given away once their turn has waited for them.")
    if message.code == Code.NOT_IDLE and message.seconds is not None:
        return _("They are still playing. The seat can be given away in {seconds} s.", seconds=message.seconds)
    return refusal(_, message.code)


def describe_reason(_: Translator, code: str) -> str:
    """Return the words for a `Reason`. One that this release does not know gets a general refusal."""
    return _(REASONS[code]) if code in REASONS else refusal(_, Code.NOT_NOW)


def refusal(_: Translator, code: str) -> str:
    """Return the words for an error `Code`. One that this release does not know is shown as it is."""
    return _(REFUSALS[code]) if code in REFUSALS else _("The host refused: {code}", code=code)


def rules_name(_: Translator, variants: tuple[Variant, ...], *, sprint: bool = False, deck: str | None = None) -> str:
    """Name a game's rules, by their preset or else their variants, followed by any house rules."""
    variant_names = ", ".join(_(VARIANTS[variant].name) for variant in variants)
    name = _(PRESETS[variants]) if variants in PRESETS else variant_names
    additions = house_rules(_, sprint, deck)
    return _("{rules}, with house rules: {ours}", rules=name, ours=additions) if additions else name


def house_rules(_: Translator, sprint: bool, deck: str | None) -> str:
    """List the rules in use that are not in the rulebook, or return "" if there are none."""
    rules = []
    if sprint:
        rules.append(_("sprint"))
    if deck:
        rules.append(_("the horses of {deck} (not rated)", deck=deck))
    return ", ".join(rules)


def table_rules(_: Translator, table: TableInfo) -> str:
    """Name the rules that a table plays by."""
    return rules_name(_, table.variants, sprint=table.sprint, deck=table.deck)


def race_of(_: Translator, race: int, *, sprint: bool) -> str:
    """Say which race this is, as "race 2 of 3" or "sprint"."""
    return _("sprint") if sprint else _("race {race} of 3", race=race)


def running_style(card: Card) -> str:
    """Return the untranslated words for how a horse runs, such as "steady runner".

    On average all horses go equally far, so they differ in how much they depend on the die.
    """
    speeds = [card.speed(symbol) for symbol in DIE]
    if max(speeds) >= _ALL_OR_NOTHING_SPEED:
        return N_("all or nothing")
    if card.head <= _POOR_HEAD_SPEED:
        return N_("needs luck")
    return N_("steady runner") if pstdev(speeds) < _STEADY_DEVIATION else N_("up and down")
