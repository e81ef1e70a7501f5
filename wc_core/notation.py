"""A short way to write a race's bets and turns, for games that are shipped with the program."""

from wc_core.actions import Action, Bet, Move, Roll
from wc_core.components import Symbol
from wc_core.state import Race

_SYMBOLS = {"h": Symbol.HEAD, "m": Symbol.HELMET, "s": Symbol.SADDLE, "u": Symbol.HORSESHOE}
_LETTERS = {symbol: letter for letter, symbol in _SYMBOLS.items()}


def read_actions(notation: str) -> tuple[Action, ...]:
    """Return the actions of some bets and turns.

    "2:4" is a 2 on horse 4. "h3" is a head and then a move of horse 3. "u" alone is a horseshoe that is yet to be used.
    """
    actions: list[Action] = []
    for word in notation.split():
        if ":" in word:
            chip, horse = word.split(":")
            actions.append(Bet(int(horse), int(chip)))
            continue
        actions.append(Roll(_SYMBOLS[word[0]]))
        if word[1:]:
            actions.append(Move(int(word[1:])))
    return tuple(actions)


def write_actions(race: Race) -> str:
    """Return a race's bets and turns so far, as `read_actions` takes them."""
    words = [f"{bet.units}:{bet.horse}" for bet in race.bets]
    words += [f"{_LETTERS[turn.roll]}{turn.horse}" for turn in race.turns]
    if race.roll:
        words.append(_LETTERS[race.roll])
    return " ".join(words)
