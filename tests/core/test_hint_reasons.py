"""The reason that comes with a hint, checked against the rules."""

import re

from tests.harness.games import VARIANT_SETS, random_game
from wc_core.actions import Bet, Move
from wc_core.components import DIE, HOME, Symbol, Variant
from wc_core.rules import apply
from wc_core.view import view_of
from wc_net.protocol.messages import Hint, SeatInfo
from wc_tui.client import hints
from wc_tui.text.i18n import LANGUAGES, translator


def check_reason(template, values, game, choice):
    """Assert that a reason makes at least one known claim, and that each of its claims is true of the choice."""
    race = game.race
    seat = game.turn
    after_choice, _ = apply(game, choice)
    # A reason is about the chosen horse, unless it names another one.
    horse = values["other"].number if "other" in values else choice.horse
    card = race.field[horse - 1]
    speeds = [card.speed(symbol) for symbol in Symbol]
    mean_speed = sum(map(card.speed, DIE)) / len(DIE)
    chips = {bet.seat: bet.chip for bet in race.bets if bet.horse == horse}
    if Variant.HIDDEN_BETS in game.variants:
        chips = {owner: chip if owner == seat else 1 for owner, chip in chips.items()}
    # The test names each seat by its number.
    named_seat = int(values["name"].name) if "name" in values else None
    if_moved = apply(game, Move(horse))[0].race if race.roll else race
    start = race.positions[horse - 1]
    end = if_moved.positions[horse - 1]
    advance = end - start

    claims = {
        r"^You back it|^Your |would be fined": lambda: chips.get(seat),
        r"\{name\}": lambda: named_seat != seat and chips.get(named_seat),
        r"^Nobody backs|nobody backs|with nobody": lambda: not any(chips.values()),
        r"worst roll": lambda: card.speed(race.roll) == min(speeds),
        r"best roll": lambda: advance == max(speeds),
        r"blocked": lambda: advance < card.speed(race.roll),
        r"stays where|^Your .* is blocked": lambda: advance == 0,
        r"would come home": lambda: end == HOME,
        r"wastes|slows it|holds it back|go only": lambda: advance < mean_speed,
        r"further than|would go .* and help": lambda: advance > mean_speed,
        r"\{spaces\} on a head": lambda: values["spaces"] == card.head,
        r"\{spaces\}(?! on a head)": lambda: values["spaces"] == advance,
        r"brings it home": lambda: end == HOME and str(len(if_moved.podium)) in values["place"].message,
        r"ends the race": lambda: after_choice.turn is None,
        r"pace chip": lambda: race.pace is None and if_moved.pace == horse,
        r"last place": lambda: start == min(race.positions) and end > min(if_moved.positions),
        r"more on it": lambda: chips[named_seat] > chips[seat],
        r"last bet": lambda: after_choice.phase == "rolling",
        r"in front": lambda: sorted(race.positions)[-2] < start,
        r"^A 0": lambda: choice.chip == 0,
        r"on a head,|best chance": lambda: True,
    }
    claims_made = [pattern for pattern in claims if re.search(pattern, template)]
    assert claims_made, template
    for pattern in claims_made:
        assert claims[pattern](), (pattern, template, values)


def test_every_reason_is_true_of_its_position_and_is_translated():
    seats = [SeatInfo(str(seat)) for seat in range(4)]
    templates_seen = set()
    for seed, variants in enumerate(VARIANT_SETS[:8]):
        for _, game, _ in random_game(4, variants, seed):
            view = view_of(game, game.turn)
            for choice in view.choices:
                advice = Hint(choice.horse, choice.chip if isinstance(choice, Bet) else None, 0, 0)
                template, values = next(hints.reasons(view, seats, advice))
                check_reason(template, values, game, choice)
                if template not in templates_seen and len(view.choices) > 1:
                    reason = hints.hint(view, seats, advice)[1]
                    assert len({reason.text(translator(language)) for language in LANGUAGES}) > 1
                    templates_seen.add(template)
    assert len(templates_seen) >= 20
