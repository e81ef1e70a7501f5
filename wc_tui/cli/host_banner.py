"""What `host` prints once it is listening: how friends join, and who may."""

import io
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import segno

from wc_net.server_context import ServerOptions
from wc_net.ssh.server import Server
from wc_tui.launch.console import INVITATION_TO_PLAY
from wc_tui.system.typed_lines import is_in_the_foreground

if TYPE_CHECKING:
    from wc_net.web.server import WebServer

_WHITE_ON_BLACK = "\x1b[97;40m"
_RESET_COLOURS = "\x1b[m"


def print_banner(folder: Path, ssh_server: Server, web_server: "WebServer | None") -> None:
    """Print the ssh commands and the links that lead to the host, its key, who may join, and its data folder."""
    lines = [
        "Winner's Circle is open. Friends join with:",
        "",
        *(f"    ssh -p {ssh_server.port} {address}" for address in ssh_server.server_context.reachable_at()),
        "",
        *_browser_lines(ssh_server, web_server),
        "",
        f"Host key:  {ssh_server.fingerprint} (ED25519)",
        f"Open to:   {_who_may_join(ssh_server.options)}",
        f"Data:      {folder}",
        "Ctrl+C stops the host. Games are saved as they are played.",
        "",
    ]
    if is_in_the_foreground():
        lines += [INVITATION_TO_PLAY, ""]
    print("\n".join(lines), flush=True)


def _who_may_join(options: ServerOptions) -> str:
    """Return words such as "anyone on the local network with the password"."""
    who = "anyone" if options.public else "anyone on the local network"
    credentials = []
    if options.access.keys is not None:
        credentials.append("an invited key")
    if options.access.passwords:
        credentials.append("the password")
    if not credentials:
        return who
    return f"{who} with {' or '.join(credentials)}"


def _browser_lines(ssh_server: Server, web_server: "WebServer | None") -> list[str]:
    """Return the links for browsers, with a QR code on a terminal, or else a line that says why there are none."""
    if web_server is None:
        return ["To let phones and TVs join with a browser, add --web."]
    if not ssh_server.options.access.admits_browsers:
        return ["No browser can come in, unless a player with an invited key adds it as a device, in their settings."]
    # With `--web-url`, every address has the same URL, which is listed once.
    urls = list(dict.fromkeys(map(web_server.url, ssh_server.server_context.reachable_at())))
    lines = ["Or in a browser, and for a TV with /tv at the end:", "", *(f"    {url}" for url in urls)]
    if sys.stdout.isatty():
        lines += ["", _qr_code(urls[0])]
    return lines


def _qr_code(url: str) -> str:
    """Draw a URL as a QR code for this terminal."""
    has_half_blocks = sys.stdout.encoding.lower().startswith("utf")
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=has_half_blocks)
    # segno's half blocks assume a dark terminal, so the colours are set too.
    colours = _WHITE_ON_BLACK if has_half_blocks else ""
    return "\n".join(f"    {colours}{row}{_RESET_COLOURS}" for row in drawing.getvalue().splitlines())
