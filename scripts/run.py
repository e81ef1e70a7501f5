"""`py scripts\\run.py`: what scripts/run does, for Windows, which has no POSIX shell."""

import os
import signal
import subprocess
import sys
from pathlib import Path

root = Path(__file__).resolve().parents[1]
venv = Path(os.environ.get("WINNERS_CIRCLE_VENV", root / ".venv"))
python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
wanted, installed = root / "scripts/requirements.txt", venv / "requirements.txt"

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("winners-circle: this needs Python 3.11 or later.")
if not (venv / "made").exists():
    print(f"Setting up {venv}. This happens once.", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", venv]):
        sys.exit(f"winners-circle: cannot make {venv}.")
    (venv / "made").touch()
if not installed.exists() or installed.read_bytes() != wanted.read_bytes():
    if subprocess.call([python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", wanted]):
        sys.exit("winners-circle: cannot install the packages in scripts/requirements.txt.")
    installed.write_bytes(wanted.read_bytes())
game = subprocess.Popen([python, "-P", "-m", "wc_tui", *sys.argv[1:]], env=os.environ | {"PYTHONPATH": str(root)})
# Ctrl+C reaches the game too, and is the game's to answer.
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.exit(game.wait())
