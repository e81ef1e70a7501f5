"""The daily race's results in words."""

from wc_net.protocol.practice import DailyResults, DailyScore
from wc_tui.client.phrase import Phrase, Term, Value, phrase
from wc_tui.text.i18n import N_, dollars
from wc_tui.text.wording import ORDINALS


def _place_and_money(score: DailyScore) -> dict[str, Value]:
    return {"place": Term(ORDINALS[score.place - 1]), "money": dollars(score.money)}


def against_champion(results: DailyResults) -> Phrase:
    """Say how `champion` did in the player's seat."""
    if results.champion is None:
        return phrase(N_("The champion is still playing your seat."), "note")
    return phrase(N_("In your seat, the champion came {place} with {money}."), **_place_and_money(results.champion))


def streak(results: DailyResults) -> Phrase:
    """Say how many days in a row the player has finished the race."""
    return phrase(N_("Days in a row: {streak}."), streak=results.streak)


def line_to_share(results: DailyResults) -> Phrase | None:
    """Return the line to paste into a chat, which names no horse, or None if the player has no score."""
    if results.you is None:
        return None
    template = N_("Winner's Circle {day}: {place}, {money}, streak {streak}")
    return phrase(template, "chat", day=results.day, streak=results.streak, **_place_and_money(results.you))


def report(results: DailyResults) -> list[Phrase]:
    """Return all that there is to say about a day's race."""
    if not results.played:
        return [phrase(N_("Play the race first, so that nothing is spoiled.")), streak(results)]
    lines = [phrase(N_("You gave up your first try."), "note")]
    if results.you:
        lines = [
            phrase(N_("On your first try, you came {place} with {money}."), "big", **_place_and_money(results.you))
        ]
    lines += [against_champion(results), streak(results)]
    if shared := line_to_share(results):
        lines += [phrase(""), phrase(N_("To paste into a chat:"), "note"), shared]
    lines += [phrase(""), phrase(N_("On this host:"), "note")]
    for score in results.table:
        rank = 1 + sum(other.money > score.money for other in results.table)
        tone = "big" if score == results.you else ""
        lines.append(
            phrase(N_("{rank}. {name}: {money}"), tone, rank=rank, name=score.name, money=dollars(score.money))
        )
    return lines
