"""Plain mode's help, which is read from the lists of actions."""

from collections.abc import Iterable, Iterator

from wc_tui.actions import lists
from wc_tui.actions.action import PlayerAction
from wc_tui.client.app_state import AppState


def usage(action: PlayerAction) -> str:
    """Return how an action is typed, as in "give [SEAT] [WATCHER]"."""
    return f"{action.verb} {action.usage}".strip()


def help_lines(state: AppState) -> Iterator[str]:
    """Yield a line of commands for this place, one for any place, and one for each menu that the player has."""
    _ = state.translator
    anywhere = {(action.verb, action.usage) for action in lists.TYPED_ANYWHERE}
    here = [action for action in lists.actions_in(lists.list_for(state)) if (action.verb, action.usage) not in anywhere]
    listed: set[str] = set()
    yield _("An empty line takes the usual choice.")
    yield from _group(state, _("Here"), here, listed)
    yield from _group(state, _("Anywhere"), lists.TYPED_ANYWHERE, listed)


def _group(state: AppState, title: str, actions: Iterable[PlayerAction], listed: set[str]) -> Iterator[str]:
    """Yield a line of the actions that are offered and not yet in `listed`, and then one for each of their menus."""
    entries = []
    menus = []
    for action in actions:
        if action.verb in listed or not action.when(state):
            continue
        listed.add(action.verb)
        entries.append(f"{usage(action)} ({action.short_verb})" if action.short_verb else usage(action))
        if action.contains:
            menus.append(action)
    if entries:
        yield f"{title}: {', '.join(entries)}."
    for menu in menus:
        yield from _group(state, menu.verb, menu.contains, listed)
