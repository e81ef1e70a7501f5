"""A reason holds of the better choice and not of the worse, by the rules themselves."""

from itertools import permutations

from tests.harness.games import VARIANT_SETS, random_game
from wc_core.actions import Bet
from wc_core.components import DIE, HOME, Variant
from wc_core.reasons import Reason, reason_for
from wc_core.review import RankedChoice
from wc_core.rules import apply
from wc_core.view import view_of
from wc_net.protocol.messages import Hint, SeatInfo
from wc_tui.client import hints
from wc_tui.text.i18n import LANGUAGES, translator

SEATS = [SeatInfo(str(seat)) for seat in range(4)]


class Outcome:
    """What one choice does, found by playing it. It shares no code with the reasons."""

    def __init__(self, game, choice):
        self.before = game.race
        self.after = apply(game, choice)[0].race
        self.horse = choice.horse
        self.chip = getattr(choice, "chip", None)
        self.card = game.race.field[choice.horse - 1]
        self.start = self.before.positions[choice.horse - 1]
        self.end = self.after.positions[choice.horse - 1]
        self.spaces = self.end - self.start
        self.average = sum(map(self.card.speed, DIE)) / 6
        self.view = view_of(game, game.turn)
        self.units = [
            sum(bet.units for bet in self.view.bets if (bet.seat, bet.horse) == (seat, choice.horse))
            for seat in range(4)
        ]
        self.own_units = self.units[game.turn]
        rivals_mean = (sum(self.units) - self.own_units) / 3
        self.is_own = self.own_units > rivals_mean
        self.is_rivals = self.own_units < rivals_mean
        self.is_short = self.spaces < self.average and self.end != HOME
        self.is_long = self.spaces > self.average
        self.takes_pace = self.before.pace is None and self.after.pace == self.horse
        self.is_blocked = bool(game.race.roll) and self.spaces < self.card.speed(game.race.roll) and self.end != HOME
        self.backers = sum(bet.horse == choice.horse for bet in self.before.bets)
        rivals = [seat for seat in range(4) if seat != game.turn]
        self.leaders_units = self.units[max(rivals, key=game.money.__getitem__)]

    @property
    def wastes(self):
        return self.is_rivals and self.is_short

    @property
    def blocks(self):
        ends = (position + card.head for position, card in zip(self.before.positions, self.before.field, strict=True))
        return self.end in ends


# Each says what must be so of the better choice, `a`, and the worse, `b`.
CLAIMS = {
    Reason.BRINGS_HOME: lambda a, b: a.is_own and a.end == HOME,
    Reason.TAKES_PACE: lambda a, b: a.is_own and a.takes_pace,
    Reason.LEAVES_LAST: lambda a, b: (
        a.own_units and a.start == min(a.before.positions) and a.end > min(a.after.positions)
    ),
    Reason.OTHER_BRINGS_RIVAL_HOME: lambda a, b: b.is_rivals and b.end == HOME,
    Reason.OTHER_GIVES_RIVAL_PACE: lambda a, b: b.is_rivals and b.takes_pace,
    Reason.HOLDS_LEADER_BACK: lambda a, b: (
        a.view.race == 3 and a.leaders_units > a.own_units and a.spaces <= a.average - 1
    ),
    Reason.IS_BLOCKED: lambda a, b: a.wastes and a.is_blocked and a.spaces <= a.average - 1,
    Reason.OTHER_IS_BLOCKED: lambda a, b: b.is_own and b.is_blocked and b.spaces <= b.average - 1,
    Reason.GOOD_ROLL: lambda a, b: a.is_own and a.spaces >= a.average + 1,
    Reason.WASTES_ROLL: lambda a, b: a.wastes and a.spaces <= a.average - 1,
    Reason.SAVES_OWN: lambda a, b: (
        b.is_own
        and b.is_short
        and b.spaces <= b.average - 1
        and sum(b.card.speed(face) > b.spaces for face in DIE) >= 3
    ),
    Reason.OTHER_HELPS_RIVAL: lambda a, b: b.is_rivals and b.spaces >= b.average + 1,
    Reason.BETTER_ROLL: lambda a, b: a.is_own and b.is_own and a.is_long and a.spaces > b.spaces,
    Reason.HOLDS_NEARER_BACK: lambda a, b: a.wastes and b.wastes and a.start > b.start,
    Reason.WASTES_MORE: lambda a, b: a.wastes and b.wastes and a.spaces < b.spaces,
    Reason.BLUFFS: lambda a, b: a.chip == 0,
    Reason.BIGGER_CHIP: lambda a, b: a.horse == b.horse and a.chip > b.chip,
    Reason.KEEPS_BIGGER_CHIP: lambda a, b: a.horse == b.horse and a.chip < b.chip,
    Reason.BETTER_HEAD: lambda a, b: a.card.head > b.card.head,
    Reason.STARTS_AHEAD: lambda a, b: a.start > b.start,
    Reason.MORE_HELPERS: lambda a, b: a.backers > b.backers,
    Reason.PAYS_MORE: lambda a, b: (
        a.view.rates(a.horse, 1)[0] > a.view.rates(b.horse, 1)[0] or sum(a.units) < sum(b.units)
    ),
}


def pairs_of_choices():
    """Yield a view, each ordered pair of its choices, and their outcomes, over many random games."""
    for seed, variants in enumerate(VARIANT_SETS[:8]):
        for _action, game, _events in random_game(4, variants, seed):
            view = view_of(game, game.turn)
            outcomes = {choice: Outcome(game, choice) for choice in view.choices}
            for better, worse in permutations(view.choices, 2):
                yield view, better, worse, outcomes[better], outcomes[worse]


def test_each_reason_holds_of_the_better_choice_and_not_of_the_worse_and_has_words_in_each_language():
    seen = set()
    for view, better, worse, better_outcome, worse_outcome in pairs_of_choices():
        reason = reason_for(view, better, worse)
        if reason is Reason.BLOCKS_RIVAL:
            assert better_outcome.blocks
            assert Variant.CROWDED_TRACK not in view.variants
        elif reason:
            assert CLAIMS[reason](better_outcome, worse_outcome), reason
            assert not CLAIMS[reason](worse_outcome, better_outcome), reason
        if reason:
            assert reason_for(view, worse, better) is not reason
        if reason not in seen:
            seen.add(reason)
            said = hints.why(view, SEATS, better, worse)
            assert len({said.text(translator(language)) for language in LANGUAGES}) > 1
    assert seen == {*Reason, None}


def hint_text(*chances):
    """Return the hint for a first bet, whose choices have these chances, the best first."""
    _deal, game, _events = next(iter(random_game(4, (), 0)))
    view = view_of(game, game.turn)
    ranking = tuple(RankedChoice(horse, chance, 2) for horse, chance in enumerate(chances, 1))
    assert Bet(1, 2) in view.choices
    return " ".join(said.text(translator("en")) for said in hints.hint(view, SEATS, Hint(1, 2, 0, 0, ranking)))


def test_a_hint_says_how_much_it_matters():
    assert "(31%, next 24%)" in hint_text(0.31, 0.24, 0.1)
    assert "hardly matters" in hint_text(0.25, 0.245, 0.24)
    assert "horse 2 is about as good" in hint_text(0.25, 0.249, 0.1)
