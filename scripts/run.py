"""Runs winners-circle from this clone, as scripts/run does, on Windows, which has no POSIX shell.

Start it with `py scripts\\run.py`.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = Path(os.environ.get("WINNERS_CIRCLE_VENV", ROOT / ".venv"))
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def make_venv():
    """Make the virtual environment, unless an earlier run finished making it."""
    marker = VENV / "made"
    if marker.exists():
        return
    print(f"Setting up {VENV}. This happens once.", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", VENV]) != 0:
        sys.exit(f"winners-circle: cannot make {VENV}.")
    marker.touch()


def install_requirements():
    """Install the pinned packages, unless the environment's copy of their list shows that it has them."""
    wanted = ROOT / "scripts/requirements.txt"
    installed = VENV / "requirements.txt"
    if installed.exists() and installed.read_bytes() == wanted.read_bytes():
        return
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", wanted]) != 0:
        sys.exit("winners-circle: cannot install the packages in scripts/requirements.txt.")
    installed.write_bytes(wanted.read_bytes())


def run_game():
    """Run the game with this script's arguments, and return its exit status."""
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    game = subprocess.Popen([PYTHON, "-P", "-m", "wc_tui", *sys.argv[1:]], env=environment)
    # Ctrl+C reaches the game too, which decides what to do about it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return game.wait()


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("winners-circle: this needs Python 3.11 or later.")
    make_venv()
    install_requirements()
    sys.exit(run_game())
