"""Textual bindings for lists of actions."""

from collections.abc import Sequence
from functools import cache

from textual.binding import Binding, BindingType

from wc_tui.actions.action import PlayerAction
from wc_tui.actions.lists import ActionList, ScreenKeys, actions_in
from wc_tui.client.app_state import AppState

# These work even in a text field.
_PRIORITY_KEYS = ("question_mark", "f1", "ctrl+c")


def textual_action(action: PlayerAction, key: str) -> str:
    """Return the Textual action to which one of an action's keys is bound."""
    return f"perform('{action.verb}', '{key}')"


def own_keys_at(mark: ScreenKeys, own_keys: Sequence[Binding]) -> list[Binding]:
    """Return those of a screen's own bindings that go at one of the two marks in a list."""
    wants_enter = mark is ScreenKeys.ENTER
    return [binding for binding in own_keys if binding.key.startswith("enter") == wants_enter]


def bindings_for(own_keys: Sequence[Binding], *lists: ActionList) -> list[BindingType]:
    """Return a screen's `BINDINGS`: its own, and one for each key in each list of actions that it can have."""
    bindings: dict[tuple[str, str], Binding] = {}
    for entries in lists:
        for entry in entries:
            if isinstance(entry, ScreenKeys):
                found = own_keys_at(entry, own_keys)
            else:
                found = [
                    Binding(key, textual_action(entry, key), priority=key in _PRIORITY_KEYS) for key in entry.key_names
                ]
            for binding in found:
                bindings.setdefault((binding.key, binding.action), binding)
    return list(bindings.values())


@cache
def labelled_entries(entries: ActionList) -> ActionList:
    """Return the part of a list that a key bar can show: its marks, and its actions that have a key and a label."""
    return tuple(entry for entry in entries if isinstance(entry, ScreenKeys) or (entry.keys and entry.label))


@cache
def _by_verb_and_key(entries: ActionList) -> dict[tuple[str, str], list[PlayerAction]]:
    """Return a list's actions by each of their verbs and keys."""
    index: dict[tuple[str, str], list[PlayerAction]] = {}
    for action in actions_in(entries):
        for key in action.key_names:
            index.setdefault((action.verb, key), []).append(action)
    return index


def offered_action(state: AppState, entries: ActionList, verb: str, key: str) -> PlayerAction | None:
    """Return the first action of a list that has this verb and key and is now offered, if there is one."""
    candidates = _by_verb_and_key(entries).get((verb, key), ())
    return next((action for action in candidates if action.when(state)), None)
