"""Runs the simulation for some minutes, with one seed after another, and stops at the first failure."""

import argparse
import itertools
import time

from tests.simulation.machine import accepted, simulate
from wc_net.protocol.commands import COMMANDS

_RUNS_FOR_A_SEED = 10

parser = argparse.ArgumentParser(prog="scripts/simulate-host", description=__doc__)
parser.add_argument("minutes", type=float)
parser.add_argument("--seed", type=int, default=1, help="the first seed")
arguments = parser.parse_args()
end = time.monotonic() + 60 * arguments.minutes
for seed in itertools.count(arguments.seed):
    print(f"seed {seed}", flush=True)
    simulate(seed, _RUNS_FOR_A_SEED)
    if time.monotonic() > end:
        break
rarest = min(COMMANDS, key=accepted.__getitem__)
print(f"Nothing was found in {(seed + 1 - arguments.seed) * _RUNS_FOR_A_SEED} runs.")
print(f"{accepted.total()} commands of {len(accepted)} types were accepted and checked.")
print(f"The rarest was {rarest.__name__}, {accepted[rarest]} times.")
