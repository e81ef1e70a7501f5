"""Joining a table by name, code or link, from the app, plain mode, a browser and the TV."""

import pytest

from tests.harness.host import until
from tests.harness.pages import client, page
from tests.harness.player import AppPlayer
from wc_net import codes
from wc_net.protocol import commands as c
from wc_net.storage import tables as stored_tables
from wc_tui.client.destination import Destination, join_command


async def paste_into_join_box(harness, words):
    """Start bo's app, paste these words into the lobby's join box, press Enter, and return the app."""
    bo = await AppPlayer.arrive(harness, "bo")
    await bo.press("enter", "j")
    await bo.type(f"\x1b[200~{words}\x1b[201~", "\r")
    return bo


def table_names(harness):
    """Return the names of all the stored tables, sorted."""
    return sorted(stored_tables.latest(harness.store, -1))


async def test_the_join_box_takes_a_whole_pasted_message(harness):
    ann = await harness.guest("ann", c.NewTable("Secret", private=True))
    link = f"http://192.168.100.105:2280/join/secret#{ann.table.code}"
    bo = await paste_into_join_box(harness, f"We are starting soon, so come and play with us: {link}")
    assert bo.screen == "WaitingRoom"
    assert table_names(harness) == ["secret"]


async def test_an_unknown_name_offers_the_nearest_name_which_enter_takes(harness):
    await harness.guest("ann", c.Join("Friday Night"))
    bo = await paste_into_join_box(harness, "fryday nite")
    assert "No table or tournament is called fryday nite." in bo.text
    assert "Join Friday Night" in bo.text
    await bo.press("enter")
    assert bo.table_session.latest.table.name == "friday-night"
    assert table_names(harness) == ["friday-night"]


async def test_an_unknown_name_offers_no_private_table_and_enter_makes_none(harness):
    await harness.guest("ann", c.NewTable("Secret", private=True))
    bo = await paste_into_join_box(harness, "secrets")
    assert "Join Secret" not in bo.text
    await bo.press("enter", "enter", "enter")
    assert table_names(harness) == ["secret"]


async def test_an_unknown_name_makes_a_table_when_asked(harness):
    bo = await paste_into_join_box(harness, "Quiz night")
    await bo.press("n")
    assert bo.table_session.latest.table.title == "Quiz night"


async def test_a_wrong_code_is_not_offered_as_a_name(harness):
    bo = await paste_into_join_box(harness, "Secret 5AWADP3M")
    assert "That code is not right." in bo.text
    assert bo.dialogs == []


async def test_the_join_box_enters_a_tournament(harness):
    await harness.guest("boss", c.NewTournament("Club Cup"))
    bo = await paste_into_join_box(harness, "club cup")
    await until(lambda: bo.session.tournament and bo.session.tournament.entered)
    assert table_names(harness) == []


async def test_a_rejoin_code_typed_as_a_name_with_no_dash_rejoins(harness):
    ann = await harness.guest("ann", c.Join("friday"), key=None)
    again = await AppPlayer.arrive(harness, "x", key=None)
    await again.type(ann.me.code.replace("-", "").lower() + "\r")
    assert again.session.me.name == "ann"


async def test_a_rejoin_code_whose_first_digit_chose_a_language_does_not_become_a_name(harness, monkeypatch):
    with monkeypatch.context() as fixed:
        fixed.setattr(codes, "new_code", lambda: "2AWA-DP3M")
        await harness.guest("ann", c.Join("friday"), key=None)
    again = await AppPlayer.arrive(harness, "x", key=None)
    await again.type("2AWA-DP3M\r")
    assert again.session.me.name == "x"


@pytest.mark.parametrize("mode", ["", "plain "])
async def test_over_ssh_a_code_alone_leads_to_its_table_and_a_new_table_is_said_to_be_new(serve, mode):
    harness = await serve()
    ann = await harness.guest("ann", c.NewTable("Secret", private=True))
    bo = await harness.window("bo", f"{mode}join {ann.table.code.replace('-', '')}")
    await bo.sees("Secret")
    cy = await harness.window("cy", f"{mode}join friday")
    await cy.sees("friday is a new table.")
    assert table_names(harness) == ["friday", "secret"]


@pytest.mark.parametrize("size", [(40, 20), (80, 24)], ids=str)
async def test_a_new_table_is_said_to_be_new_on_a_small_screen_with_a_qr_code(harness, size):
    harness.web = "http://192.168.1.5:2280"
    ann = await AppPlayer.arrive(harness, "ann", "friday", size=size)
    assert "friday is a new table." in ann.text


async def test_in_plain_mode_a_code_that_was_asked_for_can_be_typed_alone(serve):
    harness = await serve()
    ann = await harness.guest("ann", c.NewTable("Secret", private=True))
    bo = await harness.window("bo", "plain join secret")
    await bo.sees("Lobby.")
    await bo.send(ann.table.code + "\r").sees("Table Secret.")


async def test_a_link_whose_hash_was_escaped_leads_to_its_table(serve):
    harness = await serve(web={})
    ann = await harness.guest("ann", c.NewTable("Secret", private=True))
    async with client() as session, page(session, harness.url, f"/join/secret%23{ann.table.code}") as phone:
        await phone.sees("Your name")
        await phone.press("enter")
        await phone.sees("Waiting room")
        await until(lambda: phone.controls["place"] == f"/join/secret#{ann.table.code}")
    assert table_names(harness) == ["secret"]


async def start_tv(harness, words):
    """Start a TV that is told to follow whatever these words name."""
    return await AppPlayer.start(harness, Destination("", join_command(words, watch=True), tv=True))


async def test_a_tv_follows_a_code_alone(harness):
    ann = await harness.guest("ann", c.NewTable("Secret", private=True))
    tv = await start_tv(harness, ann.table.code)
    await tv.sees("join secret")


async def test_a_tv_never_shows_a_mistyped_code(harness):
    ann = await harness.guest("ann", c.NewTable("Secret", private=True))
    tv = await start_tv(harness, f"secret {ann.table.code[:-1]}")
    await tv.sees("That code is not right.")
    assert ann.table.code[:4].lower().encode() not in tv.terminal.output.lower()
