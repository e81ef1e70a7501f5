"""Turning a typed line into one of the actions of the player's place."""

from collections.abc import Iterable

from wc_net import codes
from wc_net.text import ascii_form
from wc_tui.actions import lists
from wc_tui.actions.action import PlayerAction, UsageError
from wc_tui.actions.joining import JOIN
from wc_tui.client.app_state import AppState
from wc_tui.plain.frontend import PlainFrontend
from wc_tui.plain.help import usage
from wc_tui.plain.output import Output

_CONFIRMATION = "yes"
_TURN_VERBS = ("bet", "roll", "move")


def _named(verb: str, actions: Iterable[PlayerAction]) -> list[PlayerAction]:
    """Return those of these actions, and of their menus' actions, that have this verb."""
    return [action for action in lists.with_their_menus(actions) if verb in (action.verb, action.short_verb)]


def find_action(state: AppState, verb: str) -> PlayerAction | None:
    """Return the action that a verb means: this place's, else the host place's under it, else one for any place."""
    for entries in (lists.list_for(state), lists.list_at(state.session.place), lists.TYPED_ANYWHERE):
        if actions := _named(verb, lists.actions_in(entries)):
            return next((action for action in actions if action.when(state)), actions[0])
    return None


def split_arguments(action: PlayerAction, rest: str) -> list[str]:
    """Split what follows a verb into its action's arguments. The last argument takes all that is left."""
    names = action.argument_names
    parts = rest.split(action.separator, max(0, len(names) - 1))
    arguments = [part.strip() for part in parts if part.strip()]
    required = [name for name in names if not name.startswith("[")]
    if not len(required) <= len(arguments) <= len(names):
        raise UsageError
    return arguments


def run_command(state: AppState, output: Output, words: list[str]) -> None:
    """Do the action that a line names, or say why that cannot be done."""
    _ = state.translator
    verb = ascii_form(words[0]).lower()
    action = find_action(state, verb)
    if action is None:
        _handle_unknown_verb(state, output, verb, " ".join(words))
        return
    arguments = words[1:]
    ends_with_yes = bool(arguments) and ascii_form(arguments[-1]).lower() == _CONFIRMATION
    is_confirmed = ends_with_yes and (action.takes_a_yes or not action.usage)
    if is_confirmed:
        arguments.pop()
    ui = PlainFrontend(state, output, " ".join([action.verb, *arguments]), is_confirmed=is_confirmed)
    try:
        ui.perform(action, *split_arguments(action, " ".join(arguments)))
    except UsageError:
        output.say([_("Type it like this: {usage}", usage=usage(action))])


def _handle_unknown_verb(state: AppState, output: Output, verb: str, line: str) -> None:
    """Join the table if the line has its code in it. Otherwise say that the verb is for another place, or for none."""
    _ = state.translator
    if codes.written_in(line):
        PlainFrontend(state, output).perform(JOIN, line)
    elif verb in _TURN_VERBS:
        output.say([_("Nothing is asked of you just now.")])
    elif any(_named(verb, lists.actions_in(entries)) for entries in lists.ALL_LISTS):
        output.say([_("That command is for another part of the game. Type help for those that work here.")])
    else:
        output.say([_("That is not a command here. Type help for the list.")])
