"""The floor: a bare asyncssh server that sends back what it gets, with the host's cipher."""

import asyncio

import asyncssh


class Echo(asyncssh.SSHServerSession):
    def connection_made(self, chan):
        self.channel = chan

    def shell_requested(self):
        return True

    def session_started(self):
        self.channel.write(b"leave")

    def data_received(self, data, datatype):
        self.channel.write(data)


class Anyone(asyncssh.SSHServer):
    def public_key_auth_supported(self):
        return True

    def validate_public_key(self, username, key):
        return True

    def session_requested(self):
        return Echo()


async def main():
    key = asyncssh.generate_private_key("ssh-ed25519")
    options = {"encoding": None, "line_editor": False, "encryption_algs": ["aes128-gcm@openssh.com"]}
    server = await asyncssh.listen("127.0.0.1", 0, server_factory=Anyone, server_host_keys=[key], **options)
    print(f"ssh -p {server.get_port()} 127.0.0.1", flush=True)
    await asyncio.Event().wait()


asyncio.run(main())
