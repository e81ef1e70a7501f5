"""A bare asyncssh server that sends back what it gets, with the host's cipher. No SSH app can answer sooner."""

import asyncio

import asyncssh


class EchoSession(asyncssh.SSHServerSession):
    """A shell that sends back every byte."""

    def connection_made(self, chan):
        self.channel = chan

    def shell_requested(self):
        return True

    def session_started(self):
        # A simulated guest waits for this word, which is in the game's key bar.
        self.channel.write(b"leave")

    def data_received(self, data, datatype):
        self.channel.write(data)


class EchoServer(asyncssh.SSHServer):
    """An SSH server that accepts any key."""

    def public_key_auth_supported(self):
        return True

    def validate_public_key(self, username, key):
        return True

    def session_requested(self):
        return EchoSession()


async def main():
    """Listen on a free port, print it as the host does, and serve until killed."""
    key = asyncssh.generate_private_key("ssh-ed25519")
    options = {"encoding": None, "line_editor": False, "encryption_algs": ["aes128-gcm@openssh.com"]}
    server = await asyncssh.listen("127.0.0.1", 0, server_factory=EchoServer, server_host_keys=[key], **options)
    print(f"ssh -p {server.get_port()} 127.0.0.1", flush=True)
    await asyncio.Event().wait()


asyncio.run(main())
