"""The lists of actions: the app and plain mode offer the same things."""

import pytest
from textual.binding import Binding

from tests.harness.plain import PlainPlayer
from tests.harness.reviews import keep_review
from tests.harness.venue import until
from wc_net.protocol.options import OPTIONS, TableOptions
from wc_net.storage import people
from wc_tui.actions import lists
from wc_tui.plain.commands import find_action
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


async def in_the_lobby(venue):
    return await PlainPlayer.arrive(venue, "ann")


async def as_an_operator(venue):
    ann = await in_the_lobby(venue)
    await ann.type("say hello")
    with venue.store.transaction():
        people.set_flag(venue.store, people.named(venue.store, "ann")[0].id, people.Flag.OPERATOR, True)
    return await in_the_lobby(venue)


async def in_the_waiting_room(venue):
    ann = await PlainPlayer.arrive(venue, "ann", "friday")
    await ann.type("bot")
    return ann


async def at_a_bet(venue):
    ann = await in_the_waiting_room(venue)
    await ann.type("sprint on")
    await ann.press_enter_until("Your bet")
    return ann


async def in_a_tournament(venue):
    ann = await in_the_lobby(venue)
    await ann.type("organise cup")
    return ann


async def at_a_tournaments_table(venue):
    ann = await in_a_tournament(venue)
    for line in ("enter", "bot", "bot", "bot", "start"):
        await ann.type(line)
    await until(lambda: ann.session.table_session and ann.session.table_session.to_play)
    return ann


async def in_the_tutorial(venue):
    ann = await in_the_lobby(venue)
    await ann.type("tutorial", "Coach")
    return ann


async def in_a_review(venue):
    ann = await at_a_bet(venue)
    await ann.press_enter_until("Type rematch")
    keep_review(venue, ann.session.table_session.latest.table.game)
    await ann.type("review", "step through")
    return ann


async def in_a_replay(venue):
    ann = await in_a_review(venue)
    await ann.type("", "Step 1 of")
    return ann


async def in_a_second_try(venue):
    ann = await in_a_review(venue)
    await ann.type("retry 1", "Second try")
    return ann


async def knocking(venue):
    operator = await as_an_operator(venue)
    await operator.type("door knock")
    bo = PlainPlayer(await venue.line("bo"), venue.host.services.workers, PlainPlayer.destination("bo"))
    await until(lambda: "have to knock" in bo.output)
    return bo


async def as_a_namesake(venue):
    ann, _bo = await venue.game("ann", "bo")
    await venue.drop(ann)
    newcomer = PlainPlayer(await venue.line(None), venue.host.services.workers, PlainPlayer.destination("ann"))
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
    in_a_review: lists.REVIEW,
    in_a_replay: lists.REPLAY,
    in_a_second_try: lists.SECOND_TRY,
}


def test_every_list_is_tried_below():
    assert set(lists.ALL_LISTS) - set(PLACES.values()) == {lists.LOGGING_IN}


def offered(state, actions):
    """Yield the actions that the app now offers, with those in their menus."""
    for action in actions:
        if action.when(state):
            yield action
            yield from offered(state, action.contains)


@pytest.mark.parametrize("arrive", PLACES, ids=lambda arrive: arrive.__name__)
async def test_plain_mode_has_every_action_that_the_app_offers(venue, arrive):
    player = await arrive(venue)
    assert lists.list_for(player.state) is PLACES[arrive]
    help_words = (await player.type("help")).replace(",", " ").replace(".", " ").split()
    for action in offered(player.state, lists.actions_in(PLACES[arrive])):
        assert find_action(player.state, action.verb).run is action.run, action.verb
        assert action.verb in help_words


@pytest.mark.parametrize("arrive", PLACES, ids=lambda arrive: arrive.__name__)
async def test_every_verb_gets_an_answer_whatever_follows_it(venue, arrive):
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
    player = await arrive(venue)
    for verb in sorted(verbs):
        for line in (verb, f"{verb} 99999 = {{x}}"):
            venue.clock.advance(0.1)
            await player.type(line, "\n")
    assert not player.task.done()


async def test_every_table_option_is_a_command(venue):
    ann = await in_the_waiting_room(venue)
    for name, option in OPTIONS.items():
        if option.choices:
            value = next(choice for choice in option.choices if choice != getattr(TableOptions(), name))
            word = {True: "on", False: "off"}[value] if isinstance(value, bool) else value
            await ann.type(f"{option.word} {word}")
            assert getattr(ann.session.table_session.latest.table, name) == value
