"""Every use that this project makes of what asyncssh does not document. docs/architecture.md lists the tests."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from typing import Any, cast

import asyncssh


async def protocol_factory(options: asyncssh.SSHServerConnectionOptions) -> Callable[[], asyncio.Protocol]:
    """Return a function that makes asyncssh's protocol object for one connection, so that we can own the socket.

    asyncssh gives that function only to a tunnel that is to listen for it, so a fake tunnel collects it.
    """
    factories: list[Callable[[str, int], asyncio.Protocol]] = []

    class FakeTunnel:
        """Keeps the factory that it is given, and listens for nothing."""

        async def create_server(self, factory: Callable[[str, int], asyncio.Protocol], *_: object) -> None:
            factories.append(factory)

    await asyncssh.listen(tunnel=cast(Any, FakeTunnel()), options=options)
    # The arguments are the address and port that a tunnel would report.
    return lambda: factories[0]("", 0)


def intercept_verdicts(
    connection: asyncssh.SSHServerConnection, is_enough: Callable[[], bool], try_next_key: Callable[[], bool]
) -> None:
    """Give a server "partial success" (RFC 4252, section 5.1), which asyncssh has only as a client.

    A method that passed lets the client in only if `is_enough`. One that failed is reported as a partial
    success if `try_next_key`, which has OpenSSH offer its other keys and then start over.
    """
    succeed = connection.send_userauth_success
    fail = connection.send_userauth_failure

    async def on_success() -> None:
        if is_enough():
            await succeed()
        else:
            fail(partial_success=True)

    def on_failure(partial_success: bool) -> None:
        fail(partial_success or try_next_key())

    replacements: dict[str, Callable[..., Awaitable[None] | None]] = {
        "send_userauth_success": on_success,
        "send_userauth_failure": on_failure,
    }
    vars(connection).update(replacements)


def skip_reloading_options(connection: asyncssh.SSHServerConnection) -> None:
    """Stop asyncssh from rebuilding its options at each login, for configuration files that we do not have.

    It does that in a thread, and meanwhile a client could send a second request that overtakes the first.
    """

    async def do_nothing() -> None:
        pass

    vars(connection)["reload_config"] = do_nothing


def keep_only_variables(channel: asyncssh.SSHServerChannel[bytes], names: Collection[str], length: int) -> None:
    """Have a channel keep only the environment variables in `names`, each cut to `length` bytes.

    asyncssh would store every variable that a client sends, with no limit.
    """
    store = channel._process_env_request

    def store_if_wanted(packet: Any) -> bool:
        store(packet)
        channel._env = {name: value[:length] for name, value in channel._env.items() if name.decode("latin-1") in names}
        return True

    vars(channel)["_process_env_request"] = store_if_wanted
