"""Runs the real SSH server in this process, with asyncssh as a client that a test can control in detail."""

import asyncio
import codecs
import gc
from functools import cache, partial

import asyncssh
import pyte

from tests.harness.host import HostHarness, until
from tests.harness.processes import ENVIRONMENT, ssh_command
from wc_net.server_context import ServerContext, ServerOptions
from wc_net.ssh.connect import ConnectOptions, connect_to_host
from wc_net.ssh.server import Server
from wc_net.web.server import WebOptions
from wc_tui.app import GameApp
from wc_tui.launch.web_server import build_web_server
from wc_tui.serving.ssh import serve


@cache
def key_of(name):
    """Return the SSH private key that goes with this name. It is generated once."""
    return asyncssh.generate_private_key("ssh-ed25519")


class SshTerminal(asyncssh.SSHClientSession):
    """A guest's terminal at the client's end of an SSH session, with all the output that it has received."""

    def __init__(self, size, encoding):
        self.screen = pyte.Screen(*size)
        self.output = b""
        self.closed = False
        self._stream = pyte.Stream(self.screen)
        self._bytes_drawn = 0
        self._decoder = codecs.getincrementaldecoder(encoding)()

    def connection_made(self, chan):
        self.channel = chan

    def data_received(self, data, datatype):
        self.output += data

    def connection_lost(self, exc):
        self.closed = True

    @property
    def rows(self):
        """Bring the screen up to date with the output, and return its characters as a list for each row."""
        self._stream.feed(self._decoder.decode(self.output[self._bytes_drawn :]))
        self._bytes_drawn = len(self.output)
        return [[self.screen.buffer[y][x].data for x in range(self.screen.columns)] for y in range(self.screen.lines)]

    @property
    def text(self):
        """Return the screen's text."""
        return "\n".join("".join(row).rstrip() for row in self.rows)

    def send(self, keys):
        """Type these bytes or this text, and return the terminal."""
        self.channel.write(keys if isinstance(keys, bytes) else keys.encode())
        return self

    async def sees(self, words):
        """Wait until these words are on the screen, and return the terminal."""
        await until(lambda: words in self.text, lambda: f"{words!r} is not on\n{self.text}")
        return self


async def open_window(
    ssh, command=None, size=(80, 24), term="xterm-256color", env=None, claimed=None, encoding="utf-8"
):
    """Open a session with a pty on an SSH connection, and return its `SshTerminal`.

    The server is told that its size is `claimed`, if that is given.
    """
    _channel, window = await ssh.create_session(
        lambda: SshTerminal(size, encoding),
        command,
        term_type=term,
        term_size=claimed or size,
        env=env or {},
        encoding=None,
    )
    return window


def log_in(port, user, address="127.0.0.1", **options):
    """Connect to the server on `port` from a loopback `address`. No key or password is used unless one is given."""
    options = {"client_keys": None, "password": None, "kbdint_auth": True, "client_factory": _KeylessClient} | options
    local = {"local_addr": (address, 0), "known_hosts": None, "config": None, "agent_path": None}
    return asyncssh.connect("127.0.0.1", port, username=user, **local, **options)


def running_apps():
    """Return every app that is running in this process."""
    return [each for each in gc.get_objects() if issubclass(type(each), GameApp) and vars(each).get("_running")]


class _KeylessClient(asyncssh.SSHClient):
    """A client that agrees to keyboard-interactive login, which is how a guest with no key gets in."""

    def kbdint_auth_requested(self):
        return ""


class SshHostHarness(HostHarness):
    """A host whose guests connect over SSH.

    `server_options` has fields of `ServerOptions`. If its "web" has fields of `WebOptions`, a web server runs too.
    """

    def __init__(self, path, server_options=None, **options):
        super().__init__(path, **options)
        self._server_options = server_options or {}
        self._web_options = self._server_options.pop("web", None)
        self._logins = []
        self.web_server = None
        self.port = 0

    async def listen(self):
        """Start the servers, and return this object. After a restart, SSH uses the same port again."""
        options = ServerOptions(**{"bind": "127.0.0.1", "port": self.port} | self._server_options)
        self.server_context = ServerContext(self.host, options)
        self.server = Server(self.server_context, key_of("host"), partial(serve, self.host.services.workers))
        await self.server.start()
        self.port = self.server.port
        if self._web_options is not None:
            self.web_server = build_web_server(
                WebOptions(**{"port": 0} | self._web_options), self.server_context, key_of("host")
            )
            await self.web_server.start()
            self.url = f"http://127.0.0.1:{self.web_server.port}"
        return self

    async def close(self):
        """Drop every login, and stop the servers and the host."""
        for ssh in self._logins:
            ssh.abort()
        if self.web_server:
            await self.web_server.stop()
        await self.server.stop()
        await self.server_context.stop()
        await super().close()

    async def restart(self, down_for=0):
        """Stop the host and its servers, let `down_for` seconds pass, and start them again."""
        await super().restart(down_for)
        await self.listen()

    async def open_connection(self, key=None, address="127.0.0.1"):
        """Open a protocol connection over SSH, with the key that has this name."""
        call = ConnectOptions("127.0.0.1", self.port, keys=[key_of(key)] if key else [])
        return await connect_to_host(call, local_addr=(address, 0))

    async def log_in(self, user="ann", **options):
        """Log in with asyncssh, and return the connection."""
        ssh = await log_in(self.port, user, **options)
        self._logins.append(ssh)
        return ssh

    async def window(self, user="ann", command=None, **options):
        """Log in with no key, run `command` on a pty, and return its `SshTerminal`."""
        return await open_window(await self.log_in(user), command, **options)

    async def ssh(self, user, *words, env=None, stdin=b"", **options):
        """Run the real ssh client to its end, and return its exit status and its output."""
        return await run(ssh_command(self.port, user, *words, **options), env, stdin)


async def run(command, env=None, stdin=b""):
    """Run a command to its end, and return its exit status and its stdout followed by its stderr."""
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *map(str, command), stdin=pipe, stdout=pipe, stderr=pipe, env=ENVIRONMENT | (env or {}), start_new_session=True
    )
    out, err = await asyncio.wait_for(process.communicate(stdin), 60)
    return process.returncode, out + err
