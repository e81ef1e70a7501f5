"""When the host alerts a player to their turn, and when it does not."""

import pytest

from tests.harness.alerts import KeptAlerts
from tests.harness.host import HostHarness, play, play_until_turn, until
from wc_net.alerts import AlertKind
from wc_net.host.alerts import SECONDS_TO_RECONNECT
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m


@pytest.fixture
async def host(tmp_path):
    """Provide a host whose alerts are kept in `sent`."""
    sender = KeptAlerts()
    harness = HostHarness(tmp_path, alert_sender=sender)
    harness.sent = sender.sent
    yield harness
    await harness.close()


async def bo_is_next(host, *, wait=True):
    """Return two players of a sprint in which it is ann's roll. bo has turned alerts on."""
    ann, bo = await host.game("ann", "bo", setup=[c.Configure(wait=wait, sprint=True)])
    await bo.do(c.SetAlerts(language="zh_TW"))
    await play_until_turn([ann, bo], ann)
    return ann, bo


async def take_turn(player):
    await player.do(player.update.actions[0])
    await player.do(player.update.actions[0])


async def test_without_a_sender_there_is_no_setting(harness):
    ann = await harness.guest("ann")
    assert ann.me.alerts is None
    assert await ann.ask(c.SetAlerts()) == "no-alerts"


async def test_a_topic_is_kept_until_it_is_renewed_and_tests_are_limited(host):
    ann = await host.guest("ann", c.SetAlerts(), c.SetAlerts(test=True), c.SetAlerts(renew=True))
    first, second, renewed = (each.url for each in ann.all(m.Alerts))
    assert first == second
    assert first.endswith(f"/{host.sent[0].topic}")
    assert renewed != first
    assert [await ann.ask(c.SetAlerts(test=True)) for _ in range(3)] == [None, None, "too-fast"]
    await ann.do(c.SetAlerts(on=False))
    assert ann.last(m.Alerts) == m.Alerts(False)
    assert ann.me.alerts is False


async def test_one_turn_gives_one_alert_through_visits_and_a_restart(host):
    ann, bo = await bo_is_next(host)
    await host.drop(bo)
    await take_turn(ann)
    (alert,) = host.sent
    assert (alert.kind, alert.language, alert.table) == (AlertKind.TURN, "zh_TW", "friday")
    await host.restart()
    bo = await host.guest("bo", c.Join("friday"))
    await bo.do(bo.update.actions[0])
    await host.drop(bo)
    ann = await host.guest("ann", c.Join("friday"))
    host.clock.advance(100)
    assert len(host.sent) == 1
    bo = await host.guest("bo", c.Join("friday"))
    await bo.do(bo.update.actions[0])
    await host.drop(bo)
    await take_turn(ann)
    assert len(host.sent) == 2


async def test_someone_who_is_connected_is_alerted_only_once_they_have_been_gone_a_while(host):
    ann, bo = await bo_is_next(host)
    await take_turn(ann)
    await host.drop(bo)
    assert host.sent == []
    host.clock.advance(SECONDS_TO_RECONNECT)
    assert len(host.sent) == 1


@pytest.mark.parametrize(("wait", "last_words"), [(False, c.Ping()), (True, c.SetAlerts(on=False)), (True, c.Erase())])
async def test_there_is_none_at_an_ordinary_table_or_after_turning_them_off_or_erasing(host, wait, last_words):
    ann, bo = await bo_is_next(host, wait=wait)
    await bo.ask(last_words)
    bo.connection.close()
    await ann.do(c.Ping())
    await take_turn(ann)
    host.clock.advance(SECONDS_TO_RECONNECT)
    assert host.sent == []


async def test_the_end_of_the_game_alerts_whoever_is_away(host):
    ann, bo = await bo_is_next(host)
    await ann.do(c.SetAlerts())

    def finishing_moves():
        landings = ann.view.landings if len(ann.view.podium) == 2 else ()
        return [landing.horse for landing in landings if landing.end == 37]

    await play([ann, bo], finishing_moves)
    mover, other = (ann, bo) if ann.update.actions else (bo, ann)
    (horse, *_others) = finishing_moves()
    await host.drop(other)
    await mover.do(c.MoveHorse(mover.update.seq, horse))
    assert [alert.kind for alert in host.sent] == [AlertKind.GAME_OVER]


async def test_there_is_none_while_a_bot_has_yet_to_move_first(host):
    ann = await host.guest("ann", c.Join("friday"), c.Configure(wait=True, speed="normal"), c.AddBot(), c.SetAlerts())
    await ann.do(c.Ready())
    while not ann.update.actions:
        host.clock.advance(1)
        await ann.do(c.Ping())
    await ann.do(ann.update.actions[0])
    await host.drop(ann)
    assert host.sent == []
    await until(lambda: host.clock.advance(1) or host.sent)
    ann = await host.guest("ann", c.Join("friday"))
    assert ann.update.actions
