"""The real SSH server in this process, and asyncssh as a client that a test can bend."""

import asyncio
import codecs
import gc
from functools import cache, partial

import asyncssh
import pyte

from tests.harness.processes import ENVIRONMENT, ssh_command
from tests.harness.venue import Venue, until
from wc_net.entrance import Entrance, ServerOptions
from wc_net.ssh.connect import Call, dial
from wc_net.ssh.server import Server
from wc_net.web.server import WebOptions
from wc_tui.app import GameApp
from wc_tui.cli.web_door import open_web
from wc_tui.serving.ssh import serve


@cache
def key_of(name):
    return asyncssh.generate_private_key("ssh-ed25519")


class Window(asyncssh.SSHClientSession):
    """A guest's terminal."""

    def __init__(self, size, encoding):
        self.screen, self.output, self.closed = pyte.Screen(*size), b"", False
        self._stream, self._fed = pyte.Stream(self.screen), 0
        self._decoder = codecs.getincrementaldecoder(encoding)()

    def connection_made(self, chan):
        self.channel = chan

    def data_received(self, data, datatype):
        self.output += data

    def connection_lost(self, exc):
        self.closed = True

    @property
    def rows(self):
        self._stream.feed(self._decoder.decode(self.output[self._fed :]))
        self._fed = len(self.output)
        return [[self.screen.buffer[y][x].data for x in range(self.screen.columns)] for y in range(self.screen.lines)]

    @property
    def text(self):
        return "\n".join("".join(row).rstrip() for row in self.rows)

    def send(self, keys):
        self.channel.write(keys if isinstance(keys, bytes) else keys.encode())
        return self

    async def sees(self, words):
        await until(lambda: words in self.text, lambda: f"{words!r} is not on\n{self.text}")
        return self


async def open_window(
    ssh, command=None, size=(80, 24), term="xterm-256color", env=None, claimed=None, encoding="utf-8"
):
    session = ssh.create_session(
        lambda: Window(size, encoding), command, term_type=term, term_size=claimed or size, env=env or {}, encoding=None
    )
    return (await session)[1]


def log_in(port, user, address="127.0.0.1", **options):
    options = {"client_keys": None, "password": None, "kbdint_auth": True, "client_factory": _NoQuestions} | options
    local = {"local_addr": (address, 0), "known_hosts": None, "config": None, "agent_path": None}
    return asyncssh.connect("127.0.0.1", port, username=user, **local, **options)


def running_apps():
    return [each for each in gc.get_objects() if issubclass(type(each), GameApp) and vars(each).get("_running")]


class _NoQuestions(asyncssh.SSHClient):
    def kbdint_auth_requested(self):
        return ""


class SshVenue(Venue):
    """A venue whose guests come over SSH."""

    def __init__(self, path, server_options=None, **options):
        super().__init__(path, **options)
        self._web_options, self.web_server = (server_options or {}).pop("web", None), None
        self._server_options, self.port, self._logins = server_options or {}, 0, []

    async def listen(self):
        options = ServerOptions(**{"bind": "127.0.0.1", "port": self.port} | self._server_options)
        self.entrance = Entrance(self.host, options)
        self.server = Server(self.entrance, key_of("host"), partial(serve, self.host.services.workers))
        await self.server.start()
        self.port = self.server.port
        if self._web_options is not None:
            self.web_server = open_web(WebOptions(**{"port": 0} | self._web_options), self.entrance, key_of("host"))
            await self.web_server.start()
            self.url = f"http://127.0.0.1:{self.web_server.port}"
        return self

    async def close(self):
        for ssh in self._logins:
            ssh.abort()
        if self.web_server:
            await self.web_server.stop()
        await self.server.stop()
        await self.entrance.stop()
        await super().close()

    async def restart(self, down_for=0):
        await super().restart(down_for)
        await self.listen()

    async def line(self, key=None, address="127.0.0.1"):
        call = Call("127.0.0.1", self.port, keys=[key_of(key)] if key else [])
        return await dial(call, local_addr=(address, 0))

    async def log_in(self, user="ann", **options):
        self._logins.append(await log_in(self.port, user, **options))
        return self._logins[-1]

    async def window(self, user="ann", command=None, **options):
        return await open_window(await self.log_in(user), command, **options)

    async def ssh(self, user, *words, env=None, stdin=b"", **options):
        """Run the real client to its end: (status, output)."""
        return await run(ssh_command(self.port, user, *words, **options), env, stdin)


async def run(command, env=None, stdin=b""):
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *map(str, command), stdin=pipe, stdout=pipe, stderr=pipe, env=ENVIRONMENT | (env or {}), start_new_session=True
    )
    out, err = await asyncio.wait_for(process.communicate(stdin), 60)
    return process.returncode, out + err
