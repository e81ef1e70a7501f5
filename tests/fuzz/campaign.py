"""A coverage-guided run of one target. An input that fails is left in the current folder as crash-*."""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["wc_core", "wc_net", "wc_tui"]):
    from tests.fuzz.targets import TARGETS

if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
    sys.exit(f"usage: scripts/fuzz {'|'.join(TARGETS)} [SECONDS]")
seconds = sys.argv[2] if len(sys.argv) > 2 else 60
target, samples = TARGETS[sys.argv[1]]
with tempfile.TemporaryDirectory() as corpus:
    for number, sample in enumerate(samples):
        Path(corpus, str(number)).write_bytes(sample)
    atheris.Setup([sys.argv[0], corpus, f"-max_total_time={seconds}", "-timeout=2"], target)
    atheris.Fuzz()
