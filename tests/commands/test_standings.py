"""Which tournament `winners-circle standings` prints."""

import pytest

from wc_net.protocol import commands as c
from wc_tui.cli import main
from wc_tui.text.i18n import ENGLISH, translator
from wc_tui.text.profile import day

WEEK = 7 * 24 * 3600


@pytest.fixture
async def dates(harness):
    """Make two tournaments called "Club Cup", a week apart, and return their dates as they are printed."""
    boss = await harness.guest("boss", c.NewTournament("Club Cup"))
    first = day(translator(ENGLISH), harness.clock.date())
    harness.clock.advance(WEEK)
    await boss.do(c.NewTournament("Club Cup"))
    return first, day(translator(ENGLISH), harness.clock.date())


@pytest.mark.parametrize(
    ("typed", "name", "which"),
    [
        ("Club Cup", "club-cup-2", 1),
        ("club cup", "club-cup-2", 1),
        ("club-cup", "club-cup", 0),
        ("Club Cup 2", "club-cup-2", 1),
    ],
)
async def test_a_title_means_the_latest_and_a_name_means_its_own(harness, dates, capsys, typed, name, which):
    assert main(["standings", typed, "--data-dir", str(harness.path)]) == 0
    assert capsys.readouterr().out.startswith(f"Club Cup ({name}, {dates[which]}): ")


async def test_an_unknown_name_lists_the_tournaments_with_their_dates(harness, dates, capsys):
    assert main(["standings", "other", "--data-dir", str(harness.path)]) == 1
    assert f"club-cup-2 ({dates[1]}), club-cup ({dates[0]})" in capsys.readouterr().err
