"""Sends alerts to an ntfy server, in the background."""

import asyncio
import contextvars
from collections.abc import Callable, Sequence
from http import HTTPStatus
from typing import NamedTuple

import aiohttp
from yarl import URL

from wc_net.alerts import Alert
from wc_net.log import log

MAX_PENDING = 200
_TIMEOUT_SECONDS = 10
_SECONDS_BEFORE_EACH_TRY = (0, 5, 30, 120)


class NtfyServer(NamedTuple):
    """An ntfy server's address, and the token that lets this host publish to it."""

    url: URL
    token: str | None


class Notification(NamedTuple):
    """An alert in words. `click` is the address that a tap on it opens."""

    title: str
    message: str
    click: str | None


class NtfySender:
    """Posts each alert in a task of its own, with a few tries. Of a run of failures, it logs only the first."""

    def __init__(
        self,
        server: NtfyServer,
        describe: Callable[[Alert], Notification],
        seconds_before_each_try: Sequence[float] = _SECONDS_BEFORE_EACH_TRY,
    ) -> None:
        self._server = server
        self._describe = describe
        self._seconds_before_each_try = seconds_before_each_try
        self._is_failing = False
        self.pending: set[asyncio.Task[None]] = set()

    def url_of(self, topic: str) -> str:
        """Return the address at which a player subscribes to their topic."""
        return str(self._server.url / topic)

    def send(self, alert: Alert, is_wanted: Callable[[], bool]) -> None:
        """Begin to deliver an alert. It is dropped if too many others are still waiting."""
        if len(self.pending) >= MAX_PENDING:
            self._note_failure("too many are waiting")
            return
        # The task gets a fresh context, since the caller's refers to its guest's app and would keep that alive.
        task = asyncio.create_task(self._deliver(alert, is_wanted), context=contextvars.Context())
        self.pending.add(task)
        task.add_done_callback(self.pending.discard)

    async def _deliver(self, alert: Alert, is_wanted: Callable[[], bool]) -> None:
        """Post an alert until the server takes it, it is no longer wanted, or the tries run out."""
        for seconds in self._seconds_before_each_try:
            await asyncio.sleep(seconds)
            if not is_wanted():
                return
            failure = await self._post(alert)
            if failure is None:
                self._is_failing = False
                return
            self._note_failure(failure)

    async def _post(self, alert: Alert) -> str | None:
        """Post an alert once. Return what went wrong, or None if the server took it."""
        fields = {name: value for name, value in self._describe(alert)._asdict().items() if value}
        headers = {"Authorization": f"Bearer {self._server.token}"} if self._server.token else {}
        try:
            async with aiohttp.request(
                "POST",
                self._server.url,
                json={"topic": alert.topic, **fields},
                headers=headers,
                # A redirect would send the topic to an address that the host did not choose.
                allow_redirects=False,
                timeout=aiohttp.ClientTimeout(total=_TIMEOUT_SECONDS),
            ) as response:
                return None if response.status == HTTPStatus.OK else f"it answered with status {response.status}"
        except TimeoutError:
            return "it did not answer"
        except aiohttp.ClientError as error:
            return f"it cannot be reached ({type(error).__name__})"

    def _note_failure(self, cause: str) -> None:
        """Log a failure, unless the last try failed too."""
        if not self._is_failing:
            log.warning("alerts cannot be sent to %s: %s", self._server.url, cause)
        self._is_failing = True
