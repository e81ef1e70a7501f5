"""Whatever is typed or pasted leads to its table, and a code is never published."""

from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wc_net import codes
from wc_net.invitation import read_invitation
from wc_net.limits import GUESS_BURST
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.ssh.target import parse_target
from wc_net.storage import tables as stored_tables

CODE = "5AWA-DP3M"
LINK = "http://192.168.1.5:2280/join/secret"


@pytest.fixture
async def ann(harness, monkeypatch):
    """The owner of the private table "Secret", whose code is CODE."""
    ann = await harness.guest("ann")
    with monkeypatch.context() as fixed:
        fixed.setattr(codes, "new_code", lambda: CODE)
        await ann.do(c.NewTable("Secret", private=True))
    return ann


def tables(harness):
    """Return the names of all stored tables, sorted."""
    return sorted(stored_tables.latest(harness.store, -1))


@pytest.mark.parametrize(
    "typed",
    [
        "Secret 5AWA-DP3M",
        "Secret 5AWADP3M",
        "5AWA-DP3M",
        "5awadp3m",
        " 5awa  dp3m ",
        "5 A W A D P 3 M",
        "5AWA-DP3M secret",
        "secret5awadp3m",
        "secret-5awa-dp3m",
        "secret#5AWA-DP3M",
        "secret%235AWA-DP3M",
        "Secret: 5AWA–DP3M.",
        "５ＡＷＡ－ＤＰ３Ｍ",
        "密码5AWA-DP3M",
        "join secret 5AWA-DP3M",
        "Sercet 5AWA-DP3M",
        "a long name that is not the table's 5AWA-DP3M",
        f"{LINK}#5AWA-DP3M",
        f"{LINK}%235AWA-DP3M",
        f"{LINK}%25235AWA-DP3M",
        f"{LINK}/?utm_source=chat#5AWA-DP3M",
        f"{LINK.upper()}#5awa-dp3m",
        f"Come at 8! <{LINK}#5AWA-DP3M> See you",
        f"The code is 5AWA-DP3M and the link is {LINK}",
        "barn.local:2280/join/secret#5AWA-DP3M",
        "/join/secret#5AWA-DP3M",
        "5AWA-DP3M /join/secret",
        "ssh -t -p 2222 192.168.1.5 join secret 5AWA-DP3M",
        "$ ssh -t -p 2222 bo@barn plain join 'Secret' 5awa dp3m",
        "ssh://barn:2222/secret#5AWA-DP3M",
        "winners-circle join barn secret 5AWA-DP3M",
    ],
)
async def test_a_code_leads_to_its_table_however_it_is_given(harness, ann, typed):
    bo = await harness.guest("bo", c.Join(typed))
    assert bo.table.name == "secret"
    assert bo.update.mine == (1,)
    assert tables(harness) == ["secret"]


@pytest.mark.parametrize(
    "typed",
    [
        "5AWA-DP3N",
        "5awa dp3n",
        "5AWA-DP3O",
        "sawa-dp3m",
        "5AWA-DP3",
        "5AWA-DPM",
        "5AWADP3O",
        "5AAW-DP3M",
        "5AWA-DP",
        "secret-5AWA-DP",
        "secret 5awadp",
        "secret 5AWA",
        "7KQR-M4XZ",
        "Secret 5AWADP3N",
        "Secret 5AWADP3",
        "Secret SAWA-DP3M",
        "5AWA DP33M secret",
        "other 5AWA-DP3N",
        "2345 5AWA-DP3O",
        f"{LINK}#5AWA-DP3N",
        "http://192.168.1.5:2280/link#5AWA-DP3N",
    ],
)
async def test_a_mistyped_code_is_refused_and_makes_no_table(harness, ann, typed):
    bo = await harness.guest("bo")
    assert await bo.ask(c.Join(typed)) == "wrong-code"
    assert tables(harness) == ["secret"]


@pytest.mark.parametrize("typed", ["secret", LINK, "ssh -t barn join secret"])
async def test_a_private_tables_name_alone_needs_its_code_which_may_be_a_pasted_link(harness, ann, typed):
    bo = await harness.guest("bo")
    assert await bo.ask(c.Join(typed)) == "code-needed"
    await bo.do(c.Join(typed, code=f"{LINK}#{CODE}"))
    assert bo.table.name == "secret"


async def test_a_code_finds_its_table_after_a_restart_and_after_it_is_made_public(harness, ann):
    await ann.do(c.AddBot(), c.Ready(), c.Configure(private=False))
    await harness.restart()
    bo = await harness.guest("bo", c.Join(CODE))
    assert bo.table.name == "secret"


async def test_a_player_gets_their_seat_with_a_code_that_has_been_changed(harness, ann):
    await ann.do(c.AddBot(), c.Ready(), c.Configure(private=False), c.Configure(private=True), c.Browse())
    await ann.do(c.Join(f"secret {CODE}"))
    assert ann.update.mine == (0,)
    bo = await harness.guest("bo")
    assert await bo.ask(c.Join(CODE)) == "wrong-code"


async def test_a_code_after_a_name_of_the_greatest_length_is_not_cut_off(harness):
    ann = await harness.guest("ann", c.NewTable("x" * 24, private=True))
    bo = await harness.guest("bo", c.Join(f"{ann.table.name} {ann.table.code}"))
    assert bo.table.name == ann.table.name


@pytest.mark.parametrize(
    "command",
    [c.Join, c.Rename, lambda guess: c.Find(f"x{guess}x", make=False), lambda guess: c.Join(f"{guess} {CODE}")],
)
async def test_every_way_of_trying_a_code_counts_as_a_guess(harness, ann, command):
    eve = await harness.guest("eve")
    for letter in "ABCDEFGH"[:GUESS_BURST]:
        await eve.ask(command(f"7KQR-M4X{letter}"))
    assert await eve.ask(c.Join(CODE)) == "too-many-guesses"


async def test_asking_again_for_a_table_that_is_not_open_is_no_new_guess(harness, ann):
    tv = await harness.guest("tv")
    for _ in range(2 * GUESS_BURST):
        assert await tv.ask(c.Find("race 2 saturday", watch=True)) == "no-such-table"
    await tv.do(c.Join(CODE))


@pytest.mark.parametrize("form", ["{}", "kim{}", "rejoin{}x"])
async def test_a_rejoin_code_makes_no_table(harness, form):
    kim = await harness.guest("kim", key=None)
    bo = await harness.guest("bo")
    assert await bo.ask(c.Join(form.format(kim.me.code))) == "wrong-code"


@pytest.mark.parametrize(
    "title",
    [
        "Secret Santa 2026",
        "secret round 2",
        "sunday22",
        "Friday Night",
        "3rd match",
        "2026-xmas",
        "2players",
        "movie/tv/night",
        "星期五",
        "٣",
    ],
)
async def test_a_new_name_makes_a_table_says_so_and_then_leads_there(harness, ann, title):
    bo = await harness.guest("bo", c.Join(title))
    cy = await harness.guest("cy", c.Join(f"http://barn:2280/join/{quote(bo.table.name)}"))
    assert bo.all(m.TableMade) == [m.TableMade(title)]
    assert cy.table.title == title
    assert cy.all(m.TableMade) == []


@pytest.mark.parametrize("private", [False, True])
async def test_a_table_whose_name_has_the_shape_of_a_code_can_be_made_on_purpose_and_joined(harness, private):
    ann = await harness.guest("ann", c.NewTable("24th June", private))
    bo = await harness.guest("bo", c.Join(f"24th-june {ann.table.code or ''}"))
    assert bo.table.title == "24th June"


@pytest.mark.parametrize(
    "command",
    [
        c.Find("friday", make=False),
        c.Join("http://barn:2280/watch/friday"),
        c.Join("http://barn:2280/"),
        c.Join("ssh -p 2222 barn"),
    ],
)
async def test_no_table_is_made_unless_one_was_asked_for(harness, command):
    bo = await harness.guest("bo")
    assert await bo.ask(command) == "no-such-table"
    assert tables(harness) == []


async def test_a_link_for_watching_takes_no_seat(harness, ann):
    bo = await harness.guest("bo", c.Join(f"http://barn:2280/watch/secret#{CODE}"))
    assert bo.update.mine == ()


@pytest.mark.parametrize("typed", ["CLUB cup", "http://barn/tournament/club-cup", "ssh -t barn tournament club-cup"])
async def test_a_tournament_is_found_by_its_name_or_its_invitation(harness, typed):
    await harness.guest("organiser", c.NewTournament("Club Cup"))
    bo = await harness.guest("bo", c.Find(typed))
    assert bo.all(m.TournamentFound) == [m.TournamentFound("club-cup")]
    assert tables(harness) == []


async def test_a_program_that_joins_a_tournaments_name_gets_a_table(harness):
    await harness.guest("organiser", c.NewTournament("Club Cup"))
    bot = await harness.guest("bot", c.Join("club-cup"))
    assert bot.table.name == "club-cup"


@pytest.mark.parametrize(
    "publish",
    [
        c.NewTable,
        c.NewTournament,
        c.NewSeason,
        c.Rename,
        c.AddCompanion,
        lambda words: c.RenameTable("friday", words),
        lambda words: c.RenamePerson("ann", words),
    ],
)
@pytest.mark.parametrize("kind", ["table", "rejoin", "link"])
async def test_a_working_code_is_refused_in_any_name_or_title(harness, ann, publish, kind):
    keyless = await harness.guest("cy", c.AskLink(), key=None)
    code = {"table": CODE, "rejoin": keyless.me.code, "link": keyless.last(m.Link).code}[kind]
    dana = await harness.operator("dana")
    await dana.do(c.Join("friday"))
    assert await dana.ask(publish("at " + code.lower().replace("-", " "))) == "has-a-code"


@pytest.mark.parametrize("user", [CODE, "secret5awadp3m", f"Secrets {CODE}"])
async def test_a_code_given_as_the_ssh_user_is_not_taken_as_a_name(harness, ann, user):
    assert (await harness.guest(user)).me.name == "guest"


async def test_a_newcomer_who_knocks_with_a_code_is_taken_to_its_table(harness, ann):
    dana = await harness.operator("dana")
    await dana.do(c.Door(knock=True))
    bo = await harness.guest("bo")
    assert await bo.ask(c.Join("5awadp3m")) == "knock"
    await dana.do(c.LetIn("bo"))
    await bo.do(c.Ping())
    assert bo.table.name == "secret"


async def test_a_tables_code_given_as_a_rejoin_code_is_said_to_be_one(harness, ann):
    bo = await harness.guest("bo")
    assert await bo.ask(c.Rejoin(CODE)) == "wrong-code"
    assert bo.last(m.Error).reason == "table-code"


def test_an_ssh_address_keeps_its_code():
    assert parse_target(f"ssh://barn/secret#{CODE}", 2222).table == f"secret {CODE}"


AROUND = st.lists(
    st.sampled_from([*"ab1 #%/?:.é", "/join/", "ssh -t ", "ssh://", "http://", " join "]), max_size=8
).map("".join)


@given(AROUND, AROUND)
def test_a_code_that_could_become_a_name_is_seen_whatever_is_around_it(before, after):
    invitation = read_invitation(f"{before} {CODE} {after}")
    assert CODE in codes.possible_in(invitation.whole) or "5AWA" not in invitation.words
