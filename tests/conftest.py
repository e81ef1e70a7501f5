import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.harness.player import Player
from tests.harness.processes import HostProcess, Terminal
from tests.harness.ssh import SshVenue
from tests.harness.venue import Venue
from wc_net.limits import Limits
from wc_net.workers import cores

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """One process more than there are cores, since many tests spend their time waiting for other programs."""
    return cores() + 1


def pytest_collection_finish():
    """Leave everything that has been imported out of later garbage collections, and of searches for objects."""
    gc.collect()
    gc.freeze()
    # At the usual 700, collections take about a fifteenth of the tests' time.
    gc.set_threshold(20_000)


def logged_faults(caplog):
    """The host survives its own faults by logging them, which must not hide them from a test."""
    return [record.exc_info for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
async def venue(request, tmp_path, caplog):
    venue = await SshVenue(tmp_path).listen() if getattr(request, "param", "") == "ssh" else Venue(tmp_path)
    yield venue
    try:
        await Player.all_leave()
    finally:
        await venue.close()
    assert not logged_faults(caplog)


@pytest.fixture
def start_host(tmp_path):
    hosts = []

    def start(*arguments, **options):
        hosts.append(HostProcess(tmp_path, *arguments, **options))
        return hosts[-1]

    yield start
    for host in hosts:
        host.process.kill()
        host.process.wait()
        assert "Traceback" not in host.log, host.log


@pytest.fixture
def terminal():
    terminals = []

    def start(command, **options):
        terminals.append(Terminal(command, **options))
        return terminals[-1]

    yield start
    for each in terminals:
        each.close()


@pytest.fixture
async def serve(tmp_path, caplog):
    """Starts the real SSH server, in this process."""
    venues = []

    async def start(limits=None, **server_options):
        venues.append(await SshVenue(tmp_path, server_options, limits=limits or Limits()).listen())
        return venues[-1]

    yield start
    await Player.all_leave()
    for venue in venues:
        await venue.close()
    assert not logged_faults(caplog)
