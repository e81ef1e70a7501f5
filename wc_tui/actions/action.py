"""How an action is declared, and what it can ask of the app or plain mode."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from wc_net.protocol.commands import Command
from wc_net.protocol.messages import History, Profile
from wc_tui.actions.prompts import Confirmation, Menu, MenuItem, TextQuestion
from wc_tui.client.app_state import AppState
from wc_tui.client.phrase import Phrase
from wc_tui.text.i18n import Translator

Condition = Callable[[AppState], bool]
Words = str | Callable[[AppState], str]
"""A message to translate, or a function that returns translated text."""


class ActionError(Exception):
    """An action cannot be done now. The message is for the player, in their language."""


class UsageError(Exception):
    """An action's arguments are wrong: they were mistyped, or the state has changed since their menu was made."""


def always(_state: AppState) -> bool:
    """The condition of an action that is always offered."""
    return True


@dataclass(frozen=True, eq=False)
class PlayerAction:
    """One thing that a player can do."""

    verb: str
    """The word for it in plain mode."""
    run: Callable[..., object]
    """Does it. It gets a `Frontend`, and then a string for each argument that was given."""
    label: Words = ""
    """What a key bar, a button or a menu calls it. A key with no label works, but is not shown."""
    keys: str = ""
    """Textual's names for its keys, with commas between. A digit is passed on as the action's argument."""
    usage: str = ""
    """Its arguments in plain mode, with optional ones in brackets, as in "SEAT [WATCHER]"."""
    separator: str | None = " "
    """What is typed between two of its arguments. With None, all that follows the verb is one argument."""
    when: Condition = always
    """Whether it is offered. Plain mode runs it even if not, so it or the host must refuse, and give the reason."""
    key_display: str | None = None
    """How the key bar writes its keys, if not as the first of them."""
    button: Words = ""
    """What the Enter button says in a browser, if there is more to say than the label."""
    value: Words = ""
    """The present state of what it switches, which its button in a browser shows."""
    short_verb: str = ""
    """A letter that plain mode takes for the verb."""
    is_final: bool = False
    """Whether its key counts only once its screen has been seen, and not while it is merely held down."""
    repeats: bool = False
    """Whether its button is harmless, and meant to be tapped again and again."""
    menu_items: Callable[["Frontend"], Iterable[MenuItem]] | None = None
    """Its items in a menu, if it has several or they show a value."""
    takes_a_yes: bool = False
    """Whether a `yes` after its arguments confirms it in plain mode. An action with no arguments always takes one."""
    contains: tuple["PlayerAction", ...] = ()
    """The actions that the app reaches through this one's menu. Plain mode takes their verbs directly."""

    @cached_property
    def key_names(self) -> list[str]:
        return self.keys.split(",") if self.keys else []

    def label_for(self, state: AppState) -> str:
        """Return the label in the player's language."""
        return _translated(self.label, state)

    def button_for(self, state: AppState) -> str:
        """Return the Enter button's text in the player's language."""
        return _translated(self.button, state)

    def value_for(self, state: AppState) -> str:
        """Return the state of what it switches, in the player's language."""
        return _translated(self.value, state)

    def item(
        self, ui: "Frontend", *arguments: str, key: str | None = None, label: str = "", value: str = ""
    ) -> MenuItem:
        """Return a menu item that does this action with these arguments."""
        return MenuItem(
            self.keys if key is None else key,
            label or self.label_for(ui.state),
            partial(ui.perform, self, *arguments),
            value,
            typed=self._as_typed(arguments),
        )

    @property
    def argument_names(self) -> list[str]:
        """The name of each argument, as `usage` has it."""
        if self.separator is None:
            return [self.usage]
        return [name.strip() for name in self.usage.split(self.separator) if name]

    def _as_typed(self, arguments: tuple[str, ...]) -> str:
        """Return the line for plain mode that has these arguments, and the names of any others that it needs."""
        needed = [name for name in self.argument_names[len(arguments) :] if not name.startswith("[")]
        between = " " if self.separator in (" ", None) else f" {self.separator} "
        return f"{self.verb} {between.join((*arguments, *needed))}".strip()


def _translated(words: Words, state: AppState) -> str:
    return state.translator(words) if isinstance(words, str) else words(state)


def unlabelled(*actions: PlayerAction) -> tuple[PlayerAction, ...]:
    """Return copies of actions whose keys work but are left out of the key bar."""
    return tuple(replace(action, label="") for action in actions)


def keyless(*actions: PlayerAction) -> tuple[PlayerAction, ...]:
    """Return copies of actions for a place in which they can be typed, but have no key."""
    return tuple(replace(action, keys="") for action in actions)


def items_of(ui: "Frontend", actions: Iterable[PlayerAction]) -> list[MenuItem]:
    """Return the menu items of those actions that are now offered."""
    items: list[MenuItem] = []
    for action in actions:
        if not action.when(ui.state):
            continue
        if action.menu_items:
            items += action.menu_items(ui)
        elif action.keys:
            items.append(action.item(ui))
    return items


class Frontend(ABC):
    """How actions deal with a player. The app uses dialogs, and plain mode uses lines of text."""

    def __init__(self, state: AppState) -> None:
        self.state = state
        self.session = state.session

    @property
    def _(self) -> Translator:
        return self.state.translator

    def perform(self, action: PlayerAction, *arguments: str) -> None:
        """Do an action, or tell the player why it cannot be done."""
        try:
            action.run(self, *arguments)
        except ActionError as error:
            self.tell([str(error)])

    @abstractmethod
    def send(self, command: Command, *, back_to: PlayerAction | None = None) -> None:
        """Send a command to the host. If it succeeds, the app opens the menu `back_to` again."""

    @abstractmethod
    def tell(self, lines: Iterable[str]) -> None:
        """Show the player a notice."""

    @abstractmethod
    def tell_if_unseen(self, words: str) -> None:
        """Tell the player something that a screen shows by itself, such as a setting's new value."""

    @abstractmethod
    def ask_text(self, question: TextQuestion, then: Callable[[str], object]) -> None:
        """Get a line of text from the player. `then` is not called if they give none."""

    @abstractmethod
    def confirm(self, question: Confirmation, then: Callable[[], object]) -> None:
        """Call `then` if the player is sure."""

    @abstractmethod
    def open_menu(self, menu: Menu) -> None:
        """Offer a menu's items."""

    @abstractmethod
    def show_link(self, url: str | None, notes: Sequence[str]) -> None:
        """Show an address, with its QR code if there is a screen, and the words that go with it."""

    @abstractmethod
    def show_phrases(self, title: str, phrases: Callable[[], Sequence[Phrase]]) -> None:
        """Show a text that is too long for a notice. A screen follows it as it changes."""

    @abstractmethod
    def show_help(self) -> None:
        """Show what can be done here."""

    @abstractmethod
    def show_log(self) -> None:
        """Show the commentary and chat of the table that the player is looking at."""

    @abstractmethod
    def show_odds(self) -> None:
        """Show each horse's odds. A screen switches its cards between odds and payouts."""

    @abstractmethod
    def show_payout_table(self) -> None:
        """Show what a unit wins, by its horse's place and the number of units on that horse."""

    @abstractmethod
    def show_history(self, history: History) -> None:
        """Show the player's record and past games."""

    @abstractmethod
    def show_profile(self, history: History, profile: Profile) -> None:
        """Show the player's ratings, rivals and devices."""
