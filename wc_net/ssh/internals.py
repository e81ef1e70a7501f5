"""Every use that this project makes of what asyncssh does not document. docs/architecture.md lists the tests."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from typing import Any, cast

import asyncssh


async def protocol_factory(options: asyncssh.SSHServerConnectionOptions) -> Callable[[], asyncio.Protocol]:
    """What makes asyncssh's protocol object for one connection, so that the guard can own the socket.

    asyncssh hands this to a tunnel that is to listen for it, so a stand-in tunnel collects it.
    """
    factories: list[Callable[[str, int], asyncio.Protocol]] = []

    class Tunnel:
        async def create_server(self, factory: Callable[[str, int], asyncio.Protocol], *_: object) -> None:
            factories.append(factory)

    await asyncssh.listen(tunnel=cast(Any, Tunnel()), options=options)
    return lambda: factories[0]("", 0)


def intercept_verdicts(
    connection: asyncssh.SSHServerConnection, is_enough: Callable[[], bool], try_next_key: Callable[[], bool]
) -> None:
    """Give a server "partial success" (RFC 4252, section 5.1), which asyncssh has only as a client.

    A method that passed lets the client in only if `is_enough`. One that failed is reported as a partial
    success if `try_next_key`, which has OpenSSH offer its other keys and then start over.
    """
    succeed, fail = connection.send_userauth_success, connection.send_userauth_failure

    async def on_success() -> None:
        if is_enough():
            await succeed()
        else:
            fail(True)

    def on_failure(partial_success: bool) -> None:
        fail(partial_success or try_next_key())

    replacements: dict[str, Callable[..., Awaitable[None] | None]] = {
        "send_userauth_success": on_success,
        "send_userauth_failure": on_failure,
    }
    vars(connection).update(replacements)


def skip_reloading_options(connection: asyncssh.SSHServerConnection) -> None:
    """asyncssh rebuilds its options in a thread at each login, for configuration files that we do not have.

    While it waits, a client could send a second request that overtakes the first.
    """

    async def keep() -> None:
        pass

    vars(connection)["reload_config"] = keep


def keep_only_variables(channel: asyncssh.SSHServerChannel[bytes], names: Collection[str], length: int) -> None:
    """asyncssh stores every environment variable that a client sends, for as long as it sends them."""
    store = channel._process_env_request

    def store_if_wanted(packet: Any) -> bool:
        store(packet)
        channel._env = {name: value[:length] for name, value in channel._env.items() if name.decode("latin-1") in names}
        return True

    vars(channel)["_process_env_request"] = store_if_wanted
