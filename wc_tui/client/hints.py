"""Word a hint: what to play, how much it matters, and why it beats the next best choice."""

from collections.abc import Sequence

from wc_core import reasons
from wc_core.actions import Bet, Choice
from wc_core.reasons import Reason
from wc_core.review import MIN_MISTAKE_COST, RankedChoice, Ranking
from wc_core.view import View
from wc_net.protocol.messages import Hint, SeatInfo
from wc_tui.client.phrase import Phrase, Term, Value, horse_name, phrase
from wc_tui.text.i18n import N_, dollars, percent
from wc_tui.text.names import player_name
from wc_tui.text.wording import ORDINALS

# The next best choice is as good as the best, if it is within this much of it.
_AS_GOOD = 0.01
# `other` is the number of the next best choice's horse.
_SENTENCES = {
    Reason.BRINGS_HOME: N_("This brings your horse home {place}."),
    Reason.TAKES_PACE: N_("This wins your horse the pace chip."),
    Reason.LEAVES_LAST: N_("This gets it out of last place, where you would be fined."),
    Reason.OTHER_BRINGS_RIVAL_HOME: N_("Horse {other} would come home, and pay your rivals more than you."),
    Reason.OTHER_GIVES_RIVAL_PACE: N_("Horse {other} would take the pace chip for your rivals."),
    Reason.HOLDS_LEADER_BACK: N_("It goes only {spaces}, and {leader}, your richest rival, needs it."),
    Reason.IS_BLOCKED: N_("Your rivals' horse is blocked, and uses up its move to go {spaces}."),
    Reason.OTHER_IS_BLOCKED: N_("Your horse {other} is blocked, and would go only {other_spaces}."),
    Reason.GOOD_ROLL: N_("It is your horse, and goes {spaces} where it averages {usual}."),
    Reason.WASTES_ROLL: N_("It is your rivals' horse, and goes only {spaces} where it averages {usual}."),
    Reason.SAVES_OWN: N_("Your horse {other} would go only {other_spaces}, and {faces} faces in 6 do better."),
    Reason.OTHER_HELPS_RIVAL: N_("Horse {other} would go {other_spaces}, and help your rivals more than you."),
    Reason.BETTER_ROLL: N_("It goes {spaces}, and your horse {other} only {other_spaces}."),
    Reason.HOLDS_NEARER_BACK: N_("Like horse {other}, it holds your rivals back, and it is nearer home."),
    Reason.WASTES_MORE: N_("Like horse {other}, it holds your rivals back, and it goes less far."),
    Reason.BLOCKS_RIVAL: N_("It stops where your rivals' horse {blocked} would land on a head."),
    Reason.BLUFFS: N_("A 0 costs nothing, and keeps your real chips until you have seen more."),
    Reason.BIGGER_CHIP: N_("This horse is worth your {chip}, and not just your {other_chip}."),
    Reason.KEEPS_BIGGER_CHIP: N_("This keeps your {other_chip} until you have seen more bets."),
    Reason.BETTER_HEAD: N_(
        "On a head, which is half of all rolls, it goes {head} and horse {other} goes {other_head}."
    ),
    Reason.STARTS_AHEAD: N_("It starts {lead} spaces ahead of horse {other}."),
    Reason.MORE_HELPERS: N_("More rivals back it than horse {other}, and they will help it along."),
    Reason.PAYS_MORE: N_("A win on it pays {rate} a unit, and on horse {other} only {other_rate}."),
}
_NO_SIMPLE_REASON = N_("There is no simple reason, but it gives you a better chance than horse {other}.")


def hint(view: View, seats: Sequence[SeatInfo], advice: Hint, *, covered: bool = False) -> list[Phrase]:
    """Return a phrase that says what to play, and usually another that says why, or that it hardly matters.

    If `covered`, someone else can see the screen, so nothing is said that would reveal the player's chips.
    """
    horse = horse_name(view, advice.horse)
    if view.roll and len(view.choices) == 1:
        return [phrase(N_("Hint: only {horse} can move."), "chat", horse=horse)]
    ranking = legal_ranking(view, advice.choices)
    if covered or len(ranking) < 2:
        template = N_("Hint: move {horse}.") if view.roll else N_("Hint: {chip} on {horse}.")
        return [phrase(template, "chat", horse=horse, chip="?" if covered else advice.chip or 0)]
    best, runner_up = ranking[:2]
    if view.roll:
        template = N_("Hint: move {horse} ({best}, next {next}).")
    else:
        template = N_("Hint: {chip} on {horse} ({best}, next {next}).")
    chances = {"best": percent(best.chance), "next": percent(runner_up.chance)}
    return [phrase(template, "chat", horse=horse, chip=advice.chip or 0, **chances), explanation(view, seats, ranking)]


def legal_ranking(view: View, ranking: Ranking) -> Ranking:
    """Return those of a ranking's choices that the view has, since it may have come from another machine."""
    return tuple(each for each in ranking if each.choice in view.choices)


def explanation(view: View, seats: Sequence[SeatInfo], ranking: Ranking) -> Phrase:
    """Say why the first of at least two choices beats the second, or that there is little between them."""
    best, runner_up = ranking[:2]
    if best.chance - ranking[-1].chance < MIN_MISTAKE_COST:
        return phrase(N_("It hardly matters what you choose here."), "chat")
    if best.chance - runner_up.chance >= _AS_GOOD:
        return why(view, seats, best.choice, runner_up.choice)
    if runner_up.chip is None:
        return phrase(N_("Horse {other} is about as good."), "chat", other=runner_up.horse)
    return phrase(N_("A {chip} on horse {other} is about as good."), "chat", chip=runner_up.chip, other=runner_up.horse)


def why(view: View, seats: Sequence[SeatInfo], better: Choice, worse: Choice) -> Phrase:
    """Say why one choice beats another."""
    reason = reasons.reason_for(view, better, worse)
    if isinstance(better, Bet) and isinstance(worse, Bet):
        values = _facts_about_bets(view, better, worse)
    else:
        values = _facts_about_moves(view, seats, better.horse, worse.horse)
    return phrase(_SENTENCES[reason] if reason else _NO_SIMPLE_REASON, "chat", other=worse.horse, **values)


def _facts_about_bets(view: View, better: Bet, worse: Bet) -> dict[str, Value]:
    """Return the values that the sentences about two bets may need."""
    return {
        "chip": better.chip,
        "other_chip": worse.chip,
        "head": view.field[better.horse - 1].head,
        "other_head": view.field[worse.horse - 1].head,
        "lead": view.positions[better.horse - 1] - view.positions[worse.horse - 1],
        "rate": dollars(view.rates(better.horse, better.chip)[0]),
        "other_rate": dollars(view.rates(worse.horse, better.chip)[0]),
    }


def _facts_about_moves(view: View, seats: Sequence[SeatInfo], horse: int, other: int) -> dict[str, Value]:
    """Return the values that the sentences about two moves may need."""
    return {
        "place": Term(ORDINALS[len(view.podium)]),
        "spaces": reasons.spaces_gained(view, horse),
        "other_spaces": reasons.spaces_gained(view, other),
        "usual": f"{reasons.average_speed(view, horse):.2g}",
        "faces": reasons.better_faces(view, other),
        "leader": player_name(seats[reasons.rival_to_beat(view)]),
        "blocked": reasons.horse_blocked_by(view, horse) or 0,
    }


def describe_best(view: View, best: RankedChoice, opening: str) -> Phrase:
    """Name a puzzle's answer, after the words of `opening`, which is a message to translate."""
    template = N_("{opening}move {horse}.") if best.chip is None else N_("{opening}{chip} on {horse}.")
    return phrase(template, "big", opening=Term(opening), chip=best.chip or 0, horse=horse_name(view, best.horse))


def describe_ranked(view: View, ranked: RankedChoice, tone: str = "") -> Phrase:
    """Describe one choice after its chance of winning the game."""
    template = N_("{chance}  {horse}") if ranked.chip is None else N_("{chance}  {chip} on {horse}")
    horse = horse_name(view, ranked.horse)
    return phrase(template, tone, chance=f"{percent(ranked.chance):>4}", chip=ranked.chip or 0, horse=horse)


def ranked_list(view: View, ranking: Ranking, chosen: Choice | None = None) -> list[Phrase]:
    """List every choice with its chance of winning the game. The best and the one that was `chosen` stand out."""
    lines = [phrase(N_("Your chance of winning the game after each choice:"), "note")]
    for index, ranked in enumerate(ranking):
        tone = "bad" if ranked.choice == chosen else ""
        lines.append(describe_ranked(view, ranked, "good" if index == 0 else tone))
    return lines
