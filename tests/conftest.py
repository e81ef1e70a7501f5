"""Defines the fixtures and the pytest settings that all the tests share."""

import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.harness.host import HostHarness
from tests.harness.processes import HostProcess, PtyProcess
from tests.harness.running import all_leave
from tests.harness.ssh import SshHostHarness
from wc_net.limits import Limits
from wc_net.workers import cores

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """Use one process more than there are cores, since many tests spend their time waiting for other programs."""
    return cores() + 1


def pytest_collection_finish():
    """Leave everything that has been imported out of later garbage collections, and of searches for objects."""
    gc.collect()
    gc.freeze()
    # At the usual 700, collections take about a fifteenth of the tests' time.
    gc.set_threshold(20_000)


def logged_faults(caplog):
    """Return the exceptions that were logged during the test.

    The host survives its own faults by logging them, so a test would not otherwise notice one.
    """
    return [record.exc_info for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
async def harness(request, tmp_path, caplog):
    """Provide a host in this process. Guests connect in memory, or over SSH if the test's parameter is "ssh"."""
    over_ssh = getattr(request, "param", "") == "ssh"
    harness = await SshHostHarness(tmp_path).listen() if over_ssh else HostHarness(tmp_path)
    yield harness
    try:
        await all_leave()
    finally:
        await harness.close()
    assert not logged_faults(caplog)


@pytest.fixture
def start_host(tmp_path):
    """Provide a function that starts a `HostProcess`. The test fails if a host prints a traceback."""
    hosts = []

    def start(*arguments, **options):
        host = HostProcess(tmp_path, *arguments, **options)
        hosts.append(host)
        return host

    yield start
    for host in hosts:
        host.process.kill()
        host.process.wait()
        assert "Traceback" not in host.log, host.log


@pytest.fixture
def terminal():
    """Provide a function that runs a command on a pty. The command is killed after the test."""
    terminals = []

    def start(command, **options):
        started = PtyProcess(command, **options)
        terminals.append(started)
        return started

    yield start
    for each in terminals:
        each.close()


@pytest.fixture
async def serve(tmp_path, caplog):
    """Provide a function that starts a host in this process with the real SSH server, and the web server if asked."""
    started = []

    async def start(limits=None, **server_options):
        harness = await SshHostHarness(tmp_path, server_options, limits=limits or Limits()).listen()
        started.append(harness)
        return harness

    yield start
    await all_leave()
    for harness in started:
        await harness.close()
    assert not logged_faults(caplog)
