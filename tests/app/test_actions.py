"""The lists of actions: the app and plain mode offer the same things."""

import pytest
from textual.binding import Binding

from tests.harness.host import until
from tests.harness.plain import PlainPlayer
from tests.harness.reviews import store_fake_review
from wc_net.protocol.options import OPTIONS, TableOptions
from wc_net.storage import people
from wc_tui.actions import lists
from wc_tui.plain.commands import find_action
from wc_tui.plain.frontend import PlainFrontend
from wc_tui.screens import routes
from wc_tui.screens.game import GameScreen

# These move a cursor, make the choice that is under it, or explain a key that does nothing.
CURSOR_ACTIONS = {
    *("step", "pick", "select", "chip", "bet", "confirm", "cancel", "roll", "move", "watch", "lobby", "take_keyboard"),
    *("by_lines", "by_pages", "scroll_home", "scroll_end", "scroll_list", "explain_no_hints", "explain_not_owner"),
    *("log_in", "rejoin", "step_language", "next_language", "pick_language"),
}
SCREENS = [kind for kind in vars(routes).values() if isinstance(kind, type) and GameScreen in kind.__mro__[1:]]


@pytest.mark.parametrize("screen", SCREENS, ids=lambda screen: screen.__name__)
def test_a_screen_has_no_key_of_its_own_but_for_its_cursor(screen):
    bound = {binding.action.partition("(")[0] for binding in Binding.make_bindings(screen.BINDINGS)}
    assert bound - CURSOR_ACTIONS == {"perform"}


async def in_the_lobby(harness):
    return await PlainPlayer.arrive(harness, "ann")


async def as_an_operator(harness):
    ann = await in_the_lobby(harness)
    await ann.type("say hello")
    with harness.store.transaction():
        people.set_flag(harness.store, people.named(harness.store, "ann")[0].id, people.Flag.OPERATOR, True)
    return await in_the_lobby(harness)


async def in_the_waiting_room(harness):
    ann = await PlainPlayer.arrive(harness, "ann", "friday")
    await ann.type("bot")
    return ann


async def at_a_bet(harness):
    ann = await in_the_waiting_room(harness)
    await ann.type("sprint on")
    await ann.press_enter_until("Your bet")
    return ann


async def in_a_tournament(harness):
    ann = await in_the_lobby(harness)
    await ann.type("organise cup")
    return ann


async def at_a_tournaments_table(harness):
    ann = await in_a_tournament(harness)
    for line in ("enter", "bot", "bot", "bot", "start"):
        await ann.type(line)
    await until(lambda: ann.session.table_session and ann.session.table_session.to_play)
    return ann


async def in_the_tutorial(harness):
    ann = await in_the_lobby(harness)
    await ann.type("tutorial", "Coach")
    return ann


async def in_a_review(harness):
    ann = await at_a_bet(harness)
    await ann.press_enter_until("Type rematch")
    store_fake_review(harness, ann.session.table_session.latest.table.game)
    await ann.type("review", "step through")
    return ann


async def in_a_replay(harness):
    ann = await in_a_review(harness)
    await ann.type("", "Step 1 of")
    return ann


async def in_a_second_try(harness):
    ann = await in_a_review(harness)
    await ann.type("retry 1", "Second try")
    return ann


async def in_a_puzzle(harness):
    ann = await in_the_lobby(harness)
    await ann.type("puzzle", "find the best")
    return ann


async def knocking(harness):
    operator = await as_an_operator(harness)
    await operator.type("door knock")
    bo = PlainPlayer(await harness.open_connection("bo"), harness.host.services.workers, PlainPlayer.destination("bo"))
    await until(lambda: "have to knock" in bo.output)
    return bo


async def as_a_namesake(harness):
    ann, _bo = await harness.game("ann", "bo")
    await harness.drop(ann)
    newcomer = PlainPlayer(
        await harness.open_connection(None), harness.host.services.workers, PlainPlayer.destination("ann")
    )
    await until(lambda: "Is that you?" in newcomer.output)
    return newcomer


PLACES = {
    as_a_namesake: lists.CONFIRMING_IDENTITY,
    knocking: lists.KNOCKING,
    as_an_operator: lists.LOBBY,
    in_the_waiting_room: lists.TABLE,
    at_a_bet: lists.TABLE,
    in_a_tournament: lists.TOURNAMENT,
    at_a_tournaments_table: lists.TOURNAMENTS_TABLE,
    in_the_tutorial: lists.TUTORIAL,
    in_a_puzzle: lists.PUZZLE,
    in_a_review: lists.REVIEW,
    in_a_replay: lists.REPLAY,
    in_a_second_try: lists.SECOND_TRY,
}


def test_every_list_is_tried_below():
    # Plain mode reads a missed ending out, and never stays there.
    assert set(lists.ALL_LISTS) - set(PLACES.values()) == {lists.LOGGING_IN, lists.MISSED_ENDING}


def offered(state, actions):
    """Yield the actions that the app now offers, with those in their menus."""
    for action in actions:
        if action.when(state):
            yield action
            yield from offered(state, action.contains)


@pytest.mark.parametrize("arrive", PLACES, ids=lambda arrive: arrive.__name__)
async def test_plain_mode_has_every_action_that_the_app_offers(harness, arrive):
    player = await arrive(harness)
    assert lists.list_for(player.state) is PLACES[arrive]
    help_words = (await player.type("help")).replace(",", " ").replace(".", " ").split()
    for action in offered(player.state, lists.actions_in(PLACES[arrive])):
        assert find_action(player.state, action.verb).run is action.run, action.verb
        assert action.verb in help_words


@pytest.mark.parametrize("arrive", PLACES, ids=lambda arrive: arrive.__name__)
async def test_every_verb_gets_an_answer_whatever_follows_it(harness, arrive):
    verbs = {action.verb for entries in lists.ALL_LISTS for action in lists.with_their_menus(lists.actions_in(entries))}
    verbs |= {action.verb for action in lists.TYPED_ANYWHERE}
    # These would take the player somewhere else, or keep them waiting for a worker.
    verbs -= {"quit", "lobby", "back", "quick", "join", "new", "private", "organise", "tutorial", "newcomer", "claim"}
    verbs -= {
        "review",
        "replay",
        "go",
        "retry",
        "rematch",
        "hint",
        "ready",
        "tournament",
        "withdraw",
        "enter",
        "follow",
    }
    player = await arrive(harness)
    for verb in sorted(verbs):
        for line in (verb, f"{verb} 99999 = {{x}}"):
            harness.clock.advance(0.1)
            await player.type(line, "\n")
    assert not player.task.done()


async def test_every_table_option_is_a_command(harness):
    ann = await in_the_waiting_room(harness)
    for name, option in OPTIONS.items():
        if option.choices:
            value = next(choice for choice in option.choices if choice != getattr(TableOptions(), name))
            word = {True: "on", False: "off"}[value] if isinstance(value, bool) else value
            await ann.type(f"{option.word} {word}")
            assert getattr(ann.session.table_session.latest.table, name) == value


@pytest.mark.parametrize("arrive", [in_the_waiting_room, at_a_bet, in_a_tournament], ids=lambda arrive: arrive.__name__)
@pytest.mark.parametrize("verb", ["menu", "settings", "leave"])
async def test_each_item_of_a_menu_has_a_key_of_its_own(harness, arrive, verb, monkeypatch):
    ann = await arrive(harness)
    menus = []
    monkeypatch.setattr(PlainFrontend, "open_menu", lambda _self, menu: menus.append(menu))
    await ann.type(verb)
    # Every menu has these three: leave, settings and back.
    keys = ["q", "s", "z", *(item.key for item in menus[0].items())]
    assert sorted(keys) == sorted(set(keys))


def test_each_option_has_a_word_of_its_own():
    words = [option.word for option in OPTIONS.values()]
    assert sorted(words) == sorted(set(words))
