"""The review's report: chances through the game, luck and accuracy, the moments that mattered, and the die."""

from collections import Counter

from wc_core import review
from wc_core.actions import Bet, Choice, Roll
from wc_core.components import DIE, Symbol
from wc_tui.client.game_review import GameReview
from wc_tui.client.phrase import Phrase, Term, Value, horse_name, phrase
from wc_tui.drawing import players, talk
from wc_tui.drawing.bars import heading
from wc_tui.drawing.line import EMPTY, Line, flow, gap, join, paragraph, text, wrap
from wc_tui.text.i18n import N_, Translator
from wc_tui.text.names import PlayerName
from wc_tui.text.wording import SYMBOLS

_LEVELS = " ▁▂▃▄▅▆▇█"
_NAMED = 3
_SCORES = ((N_("luck"), 6), (N_("gave away"), 11), (N_("accuracy"), 10))
SCORES_EXPLAINED = N_(
    "Luck adds up the chance of winning that each roll gave, and can pass 100%. "
    "Gave away adds up what choices cost. Always the best is an accuracy of 100%."
)
_ROOM_FOR_SCORES_BESIDE = 72


def moments(past: GameReview, seat: int) -> list[int]:
    """The steps that the report names, in the order in which it numbers them."""
    if past.progress < 1:
        return []
    turns = [at for at, _seat in review.turning_points(past.assessments, _NAMED)]
    best = review.best(past.assessments, seat)
    return turns + review.costliest(past.assessments, seat, _NAMED) + ([] if best is None else [best])


def report(_: Translator, past: GameReview, seat: int, width: int, height: int) -> list[Line]:
    lines = _chart(_, past, seat, width, max(1, min(4, (height - 18) // len(past.record.players))))
    if past.progress < 1:
        cells = min(30, width - 22)
        bar = text("━" * round(cells * past.progress), "accent").fit(cells, fill="on select")
        lines += [EMPTY, text(_("Working it out:") + " ") + bar + text(f" {past.progress:.0%}", "dim")]
        return [*lines, EMPTY, *_tally(_, past, width)]
    lines += _scores_alone(_, past, width) if width < _ROOM_FOR_SCORES_BESIDE else []
    lines += [*paragraph(_(SCORES_EXPLAINED), width, "dim"), heading(_("Turning points"), width)]
    turns = review.turning_points(past.assessments, _NAMED)
    for number, (at, gainer) in enumerate(turns, 1):
        lines += _numbered(number, talk.spoken(_, turning_point(past, at, gainer)), width)
    lines.append(heading(_("Costliest choices: {name}", name=past.record.players[seat]), width))
    mistakes = review.costliest(past.assessments, seat, _NAMED)
    for number, at in enumerate(mistakes, len(turns) + 1):
        lines += _numbered(number, talk.spoken(_, mistake(past, at)), width)
    if not mistakes:
        lines.append(text(_("None worth naming."), "good"))
    if (best := review.best(past.assessments, seat)) is not None:
        lines.append(heading(_("Best choice"), width))
        lines += _numbered(len(turns) + len(mistakes) + 1, talk.spoken(_, best_choice(past, best)), width)
    return [*lines, *_tally(_, past, width)]


def _numbered(number: int, line: Line, width: int) -> list[Line]:
    first, *rest = wrap(line, width - 2)
    return [text(f"{number} ", "accent bold") + first, *(gap(2) + line for line in rest)]


def scores(past: GameReview, seat: int) -> dict[str, str]:
    """By their names, untranslated."""
    found, accuracy = past.assessments, review.accuracy(past.assessments, seat)
    luck = round(100 * review.luck(found, seat))
    figures = (
        f"{luck:+}%" if luck else "0%",
        f"{review.given_away(found, seat):.0%}",
        "-" if accuracy is None else f"{accuracy:.0%}",
    )
    return {name: figure for (name, _width), figure in zip(_SCORES, figures, strict=True)}


def _heads(_: Translator) -> Line:
    return join(text(_(name), "dim").fit(width, ">") for name, width in _SCORES)


def _scores(past: GameReview, seat: int) -> Line:
    figures = list(scores(past, seat).values())
    styles = {"+": "good", "-": "bad"}.get(figures[0][0], "dim"), "", "info bold"
    return join(text(*each).fit(width, ">") for *each, (_name, width) in zip(figures, styles, _SCORES, strict=True))


def _scores_alone(_: Translator, past: GameReview, width: int) -> list[Line]:
    room = max(4, width - len(_heads(_)))
    names = (
        players.mark(seat) + gap(1) + players.short_name(name, room - 2)
        for seat, name in enumerate(past.record.players)
    )
    return [gap(room) + _heads(_), *(name.fit(room) + _scores(past, seat) for seat, name in enumerate(names))]


def _chart(_: Translator, past: GameReview, chosen: int, width: int, rows: int) -> list[Line]:
    widest = 3 + max(len(text(name)) for name in past.record.players)
    label = max(5, min(widest, width // 4))
    totals = _heads(_) if width >= _ROOM_FOR_SCORES_BESIDE else EMPTY
    cells, done = width - label - len(totals), past.assessments
    steps = [round(x * (len(past.steps) - 1) / (cells - 1)) for x in range(cells)]
    races = [len(past.steps[at][1].races) for at in steps]
    spans = {race: races.count(race) for race in sorted(set(races))}
    ticks = {race: _("race {race}", race=race) if min(spans.values()) > 8 else str(race) for race in spans}
    axis = join(text(f"│{ticks[race]}", "dim").cut_or_pad(span) for race, span in spans.items())
    lines = [heading(_("Chance of winning the game"), width), gap(label) + axis + totals]
    for seat, name in enumerate(past.record.players):
        style = players.colour(seat)
        eighths = [round(done[at].chances[seat] * 8 * rows) if at < len(done) else 0 for at in steps]
        for row in reversed(range(rows)):
            bars = text("".join(_LEVELS[max(0, min(8, level - 8 * row))] for level in eighths), style).on("panel")
            if row:
                lines.append(text("100% " if row == rows - 1 else "", "dim").fit(label, ">") + bars)
            else:
                sums = _scores(past, seat) if len(totals) else EMPTY
                who = players.short_name(name, label - 2, f"{style} bold")
                lines.append((players.mark(seat) + text("▸" if seat == chosen else " ") + who).fit(label) + bars + sums)
    return lines


def turning_point(past: GameReview, at: int, gainer: int) -> Phrase:
    action, before, names = past.steps[at][0], past.view(at - 1), past.record.players
    values: dict[str, Value] = {
        "race": past.view(at).race,
        "player": PlayerName(names[before.turn or 0], stand_in=at in past.stood_in),
        "name": names[gainer],
    }
    values |= {key: f"{past.assessments[step].chances[gainer]:.0%}" for key, step in (("was", at - 1), ("now", at))}
    if isinstance(action, Roll) and isinstance(move := past.steps[at + 1][0], Choice):
        line = N_("Race {race}: {player} rolls a {symbol} for {horse}. {name} goes from {was} to {now}.")
        return phrase(line, symbol=Term(SYMBOLS[action.symbol]), horse=horse_name(before, move.horse), **values)
    if not isinstance(action, Choice):
        return phrase(N_("Race {race}: the horses are in the gates. {player} starts."), **values)
    bet = N_("Race {race}: {player} backs {horse}. {name} goes from {was} to {now}.")
    moved = N_("Race {race}: {player} moves {horse}. {name} goes from {was} to {now}.")
    return phrase(bet if isinstance(action, Bet) else moved, horse=horse_name(before, action.horse), **values)


def mistake(past: GameReview, at: int) -> Phrase:
    bet = N_("Race {race}: {chip} on {horse} gave away {cost}. Better: {units} on {other}.")
    return past.verdict(at, bet, N_("Race {race}: moving {horse} gave away {cost}. Better: {other}."))


def coming_mistake(past: GameReview, at: int) -> Phrase:
    bet = N_("Next, {name} bets {chip} on {horse}, which gives away {cost}. Better: {units} on {other}.")
    return past.verdict(at, bet, N_("Next, {name} moves {horse}, which gives away {cost}. Better: {other}."))


def best_choice(past: GameReview, at: int) -> Phrase:
    bet = N_("Race {race}: {chip} on {horse} gained {gain} over a typical choice.")
    return past.verdict(at, bet, N_("Race {race}: moving {horse} gained {gain} over a typical choice."))


def _tally(_: Translator, past: GameReview, width: int) -> list[Line]:
    rolls = Counter(action.symbol for action, _game, _events in past.steps if isinstance(action, Roll))
    counts = (
        text(f"{_(SYMBOLS[symbol])} ")
        + text(str(rolls[symbol]), "bold")
        + text(f" ({rolls.total() * DIE.count(symbol) / len(DIE):.0f})", "dim")
        for symbol in Symbol
    )
    return [heading(_("Rolls (and how many to expect)"), width), *flow(counts, width, 3)]
